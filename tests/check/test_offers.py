import pytest

from cardc.compiler.check.offers import _well_known
from cardc.compiler.emit.wording import plain_text
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests

FIGHTERS = {
    "cheese": 'cheese "{}"\n  level: 1\n',
    "gone": 'thing "{}"\n  level: 1\n',
    "fight": 'fighting thing "{}"\n  energy: 1\n  attack: 1\n  defense: 1\n',
}


@pytest.fixture
def loaded(write_files):
    def load(game, *texts, more=""):
        cards = [FIGHTERS[game].format(f"C{at}") + f"  {text}\n" for at, text in enumerate(texts)]
        write_files({"x.cards": f"game: {game}\n{''.join(cards)}{more}\n"})
        return load_sets("x.cards")[0]

    return load


@pytest.mark.parametrize("game", FIGHTERS)
def test_every_definition_that_is_offered_makes_its_card_compile(loaded, game):
    uses = [name.replace(" N", " 2") for name, _ in _well_known()["keyword"]]
    offers = {each.card: each.offer for each in loaded(game, *uses).diagnostics if each.offer}
    assert {f"C{uses.index(name)}" for name in ("Taunt", "Flying", "Windfury")} <= offers.keys()
    again = loaded(game, *uses, more="\n".join(offer.text for offer in offers.values()))
    assert [
        each.message for each in again.diagnostics if each.card in offers or not each.card
    ] == []


def test_a_definition_fits_the_game(loaded):
    def offered(game):
        return loaded(game, "target card gains Flying").diagnostics[0].offer.text

    assert offered("fight") == 'keyword "Flying"\n  this cannot be blocked'
    assert "cannot be attacked by cheeses without Flying" in offered("cheese")


def test_a_set_with_a_game_file_is_offered_one_line_for_it(write_files):
    cards = {"set/a.csv": "name,type,level,text\nA,cheese,1,Taunt\n"}
    write_files({"set/game.toml": 'extends = "cheese"', **cards})
    (found,) = load_sets("set")[0].diagnostics
    write_files({"set/game.toml": f'extends = "cheese"\n[keywords]\n{found.hint.splitlines()[-1]}'})
    assert load_sets("set")[0].diagnostics == []


@pytest.mark.parametrize(
    ("text", "flavor", "rules"),
    [
        ("Draw 2 cards. Nice one, Dave!", "Nice one, Dave!", "Draw 2 cards."),
        ("draw a card (smells awful)", "smells awful", "draw a card"),
        ("Whoopee, lunchtime! Draw a card.", "Whoopee, lunchtime!", "Draw a card."),
        ("draw a card - yum yum", "yum yum", "draw a card"),
    ],
)
def test_an_aside_is_an_error_with_an_offer(loaded, text, flavor, rules):
    (found,) = loaded("cheese", text).diagnostics
    assert (found.severity, found.suggestion) == ("error", None)
    assert found.offer == ("flavor", flavor, f"  {rules}")


@pytest.mark.parametrize("rule", ["Then juggle 3 things", "Your opponent must wobble a cheese"])
def test_a_rule_that_cannot_be_read_is_not_taken_for_an_aside(loaded, rule):
    (found,) = loaded("cheese", f"Draw a card. {rule}").diagnostics
    assert found.offer is None


@pytest.mark.parametrize(
    ("text", "declaration"),
    [
        ("marinate an enemy cheese", 'verb "marinate CARD"'),
        ("destroy target frozen cheese", "[states.frozen]"),
        ("gain 3 brine", "[tracks.brine]"),
        ("Brine 2", 'keyword "Brine N"'),
        ("Ripened: draw a card", 'term "Ripened:"'),
    ],
)
def test_an_unknown_word_is_told_how_to_be_declared(loaded, text, declaration):
    (found,) = loaded("cheese", text).diagnostics
    assert declaration in found.hint


def test_check_ends_with_the_causes_of_many_refusals(loaded, cardc):
    loaded("cheese", "Taunt", "Taunt", *[f"Marinate {n} cheese" for n in ("a", "each", "target")])
    summary = cardc("check", "x.cards").stderr.partition("What stops the most cards:")[2]
    assert [line.strip() for line in summary.splitlines() if " cards " in line] == [
        '3 cards use "marinate" (C2, C3 and C4)',
        '2 cards use "Taunt" (C0 and C1)',
    ]
    assert "this must be attacked first" in summary
    loaded("cheese", "Taunt", "Lifelink", "Windfury", "sing", "draw it out slowly")
    summary = cardc("check", "x.cards").stderr.partition("What stops the most cards:")[2]
    assert [line.strip() for line in summary.splitlines() if " cards" in line] == [
        '3 cards use "Taunt", "Lifelink" or "Windfury" (C0, C1 and C2)',
        "2 other cards, for rarer reasons",
    ]
    loaded("cheese", "Taunt", "Taunt")
    assert "What stops" not in cardc("check", "x.cards").stderr


@pytest.mark.parametrize("game", FIGHTERS)
@pytest.mark.parametrize(
    ("text", "header"),
    [
        ("Combo: draw a card", 'term "Combo:"'),
        ("{T}: Draw a card.", 'term "{T}:"'),
        ("T, Discard a card: Draw 2 cards.", 'term "T,"'),
        ("Battlecry: Freeze an enemy card.", 'verb "freeze CARD"'),
        ("Deathrattle: Gain 3 Armor.", 'verb "gain N Armor"'),
    ],
)
def test_labels_and_verbs_are_offered_too(loaded, game, text, header):
    (offer,) = [each.offer for each in loaded(game, text).diagnostics if each.severity == "error"]
    assert offer.text.startswith(header)
    assert loaded(game, text, more=offer.text).cards[0].status == "ok"


def test_a_reminder_defines_a_keyword_that_nothing_else_does(loaded):
    card_set = loaded("cheese", "Rind 3", "Rind 2 (This cheese takes 2 less damage.)")
    assert card_set.diagnostics == []
    assert plain_text(card_set.cards[0], card_set) == "Rind 3 (This card takes 3 less damage.)"


@pytest.mark.parametrize(
    ("texts", "code"),
    [
        (["Rind (This cannot attack.)", "Rind (This cannot be attacked.)"], "wrong-reminder"),
        (["Fanfare (Draw a card.)"], "unknown-word"),
        (["Taunt (Biff me first, chum.)"], "unknown-word"),
        (["Rind 1 (This takes 1 less damage and deals 1 more damage.)"], "unknown-word"),
    ],
)
def test_a_reminder_that_is_unclear_defines_nothing(loaded, texts, code):
    assert [each.code for each in loaded("cheese", *texts).diagnostics] == [code]


def test_a_card_can_speak_of_the_tokens_that_it_makes(loaded):
    text = "Battlecry: Summon two level 1 Spores.\n  Your Spores have +1 level."
    test = 'test "t"\n  your hand: C0\n  do: play C0\n'
    test += "  expect your field: C0 (level 1), 2 x Spore (level 2)"
    card_set = loaded("cheese", text, more=test)
    assert card_set.diagnostics == []
    assert [each.failures for each in run_tests(card_set)] == [()]
