import pytest

from cardc.compiler.check.offers import _well_known
from cardc.compiler.project.sets import load_sets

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
        ("gain 3 armor", "[tracks.armor]"),
        ("Brine 2", 'keyword "Brine N"'),
        ("Inspire: draw a card", 'term "Inspire:"'),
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
    loaded("cheese", "Taunt", "Taunt")
    assert "What stops" not in cardc("check", "x.cards").stderr


def test_a_label_that_is_a_trigger_is_offered_as_a_term(loaded):
    text = "Combo: draw a card"
    (found,) = loaded("cheese", text).diagnostics
    assert found.offer.text.startswith('term "Combo:"')
    assert loaded("cheese", text, more=found.offer.text).diagnostics == []
