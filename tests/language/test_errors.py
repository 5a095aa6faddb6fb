import json

import pytest

from cardc.compiler.diagnostics.report import render
from cardc.compiler.project.sets import load_sets

CHEESE, POWER_UP = "cheese: cheese", "cheese: power up"
MISTAKES = {
    "a slip in a phrase": (CHEESE, "repetitive: deal level to cheesy pionts"),
    "a slip in a label": (CHEESE, "forsigt: draw 2"),
    "a slip in a field": (CHEESE, "flavr: Ripe."),
    "a slip in a keyword": (CHEESE, "Rippen 2"),
    "a slip in a tag": (POWER_UP, "destroy all smely cheeses"),
    "a slip in a name": (POWER_UP, 'summon "Chedar" from your hand'),
    "a slip in a bare name": (POWER_UP, "summon Chedar from your hand"),
    "a slip in a counter": (CHEESE, "put a mold counter on this\nremove a mould counter from this"),
    "two slips": (POWER_UP, "drow 2 crads"),
    "words run together": (POWER_UP, "draw2cards"),
    "a word twice": (CHEESE, "when this is is destroyed, draw 1"),
    "a word left out": (POWER_UP, "deal 3 your opponent"),
    "an unknown tag": (POWER_UP, "destroy target stinky cheese"),
    "an unknown card": (POWER_UP, 'create a "Stilton" token'),
    "an unknown keyword": (CHEESE, "Taunt"),
    "an unknown zone": (POWER_UP, "put target cheese into the fridge"),
    "an unknown stat": (POWER_UP, "target cheese gets +2 crunch"),
    "an unknown event": (CHEESE, "when this ripens, draw 2"),
    "known words left over": (POWER_UP, "destroy target cheese if you feel like it"),
    "a trigger alone": (CHEESE, "when this is destroyed"),
    "nothing that fits": (POWER_UP, "sing a song about cheese"),
    "an unfinished sentence": (POWER_UP, "return target cheese"),
    "words after the end": (POWER_UP, "draw 2 cards quickly"),
    "an open quote": (POWER_UP, 'summon "Gouda'),
    "a type that a card may not have": (POWER_UP, "draw a card. summon the cheese"),
    "him, after another card": (CHEESE, "once: choose an enemy cheese and destroy him"),
    "cards that you have": (POWER_UP, "gain 1 cheesy point for each card you have"),
    "a loss that is spared too late": (
        "gone: thing",
        "when this destroys a thing, its owner loses no life",
    ),
    "a fraction": (POWER_UP, "draw 2.5"),
    "it": (CHEESE, "once: gain cheesy points equal to its level"),
    "that much": (POWER_UP, "draw that many cards"),
    "a stat of this": (POWER_UP, "deal level to cheesy points"),
    "a stat of a type": (POWER_UP, "target power up gains 2 levels"),
    "a stat field": (POWER_UP, "level: 2"),
    "one or all": (POWER_UP, "destroy cheese"),
    "from where": (POWER_UP, "summon a cheese"),
    "whose pile": (POWER_UP, "summon a cheese from the graveyard"),
    "exactly or more": (POWER_UP, "if you have 10 cheesy points, draw 1"),
    "whose owner": (CHEESE, "when this destroys a cheese, its owner discards a card"),
    "and with or": (POWER_UP, "if your hand is empty and it is your turn or heads, draw 1"),
    "a keyword's number": (CHEESE, "Ripen"),
    "a keyword that does not fit": (POWER_UP, "Ripen 1"),
    "a wrong reminder": (CHEESE, "Ripen 2 (At the start of your turn, this gains 3 levels.)"),
    "no such rule": ("fight: action", "deal 2 damage to target thing"),
    "a token unlike its card": (POWER_UP, 'create a level 2 "Curd" token'),
    "a counter never placed": (CHEESE, "remove a mold counter from this to draw 1"),
    "a label never used": (POWER_UP, "repetitive: draw 1"),
    "a trigger never set off": (POWER_UP, "when this attacks, draw 1"),
    "no card fits": (POWER_UP, "destroy all cheeses with level 5 or more with level 2 or less"),
    "gains what": (CHEESE, "destroy a cheese and gain its level"),
    "each of what": (POWER_UP, "choose two cheeses. each deals 1 damage to the other"),
    "a use from a pile": (CHEESE, "once: summon this from your inventory"),
    "attacking alone": (CHEESE, "whenever this attacks alone, draw a card"),
    "becoming a target": (CHEESE, "when this becomes the target of a power up, sacrifice it"),
    "an enemy at random": (POWER_UP, "deal 3 damage to a random enemy"),
    "an enemy of either kind": (POWER_UP, "deal 3 damage to an enemy"),
    "a play from a pile": (POWER_UP, "return this from your graveyard to your hand"),
    "which it": (CHEESE, "when this attacks a cheese, destroy it"),
    "a total for each": (POWER_UP, "your cheeses gain levels equal to their total level"),
    "a comment": (POWER_UP, "draw 2  # too good?"),
    "an ability within the flavor": (CHEESE, "flavor: Nice.\n  repetitive: draw 1"),
    "a trigger from the hand": (CHEESE, "forsight: when you are attacked, cancel the attack"),
    "what never befalls a card": ("fight: fighting thing", "this takes 1 less damage"),
    "it, after several": (
        CHEESE,
        "when this attacks, destroy all smelly cheeses. it gains 1 level",
    ),
    "whose hand is counted": (POWER_UP, "opponent draws a card for each card in hand"),
    "whose card is discarded": (POWER_UP, "look at your opponent's hand and discard a card"),
    "whose next turn": (POWER_UP, "you take no damage next turn"),
    "which is summoned": (CHEESE, "enemy cheeses lose 1 level when summoned"),
    "which attack": (CHEESE, "destroy enemy cheeses when they attack"),
    "their offer, your gain": (POWER_UP, "your opponent may draw a card and you gain 6 points"),
    "a counter that sounds like a stat": (CHEESE, "put a level counter on this"),
    "a rule that outlasts its attack": (CHEESE, "when this is attacked, you cannot draw cards"),
    "back to where": (CHEESE, "when this dies, bring it back"),
    "the other side of the coin": (
        POWER_UP,
        "flip a coin. heads: a cheese gains 2 levels. tails: it loses 2 levels",
    ),
    "a limit on what": (CHEESE, "gets +1 level for each other cheese (max 3)"),
    "a stolen shield": ("fight: action", "steal a shield"),
    "too large": (POWER_UP, "draw 1000001"),
    "too long": (POWER_UP, "draw 1. " * 251),
    "too deep": (POWER_UP, "draw " + "twice " * 51 + "1"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_one_mistake_gets_one_message(one_card, snapshot, name):
    kind, text = MISTAKES[name]
    (found,) = one_card(kind, text).diagnostics
    assert f"{render(found)}\nsuggestion: {found.suggestion}" == snapshot
    if found.suggestion:
        corrected = text.replace(found.place.excerpt.strip(), found.suggestion.strip())
        assert one_card(kind, corrected).diagnostics == []


SETS = {
    "types, stats and names": 'chese "A"\n  level: 1\ncheese "B"\n  levle: 1\ncheese "b"\n',
    "a keyword defined by itself": (
        'keyword "Up"\n  Down\nkeyword "Down"\n  Up\nkeyword "Same"\n  this has Same\n'
        'cheese "A"\n  level: 1\n  Up\n'
    ),
    "keywords that cannot be": 'keyword "Draw"\n  draw 1\nkeyword "Idle"\nkeyword "idle"\n  drow\n',
}


@pytest.mark.parametrize("name", SETS)
def test_a_set_shows_all_its_mistakes_in_one_run(write_files, snapshot, name):
    write_files({"x.cards": f"game: cheese\n{SETS[name]}"})
    (card_set,) = load_sets("x.cards")
    assert "\n".join(map(render, card_set.diagnostics)) == snapshot
    assert all(card.status == "error" for card in card_set.cards)


def test_house_rules_and_synonyms_are_checked_at_their_lines(write_files, snapshot):
    write_files(
        {
            "set/game.toml": """
                extends = "dvorak"
                house_rules = ["draw 1", "this cannot attack", "at the end of each turn, drow 1"]
                [synonyms]
                melt = "destory"
                """
        }
    )
    assert "\n".join(map(render, load_sets("set")[0].diagnostics)) == snapshot


def test_text_that_does_not_compile_is_manual_only_when_asked(write_files, cardc):
    write_files({"x.cards": 'game: cheese\npower up "A"\n  sing\npower up "B"\n  manual: Sing!\n'})

    def listed(*flags):
        result = cardc("check", "x.cards", "--json", *flags)
        cards = json.loads(result.stdout)["cards"]
        return result.exit_code, [(card["status"], card["text"]) for card in cards]

    assert listed() == (1, [("error", "sing"), ("manual", "Sing!")])
    assert listed("--manual") == (0, [("manual", "sing"), ("manual", "Sing!")])


@pytest.mark.parametrize(
    "text",
    [
        "draw " + "twice " * 49 + "1",
        "if your hand is empty, " * 49 + "draw 1",
        "draw 1. " * 249,
        "you may discard a card to " * 4 + "draw 1",
        "destroy a cheese " + "with level less than the number of cheeses " * 3,
    ],
    ids=["amounts", "conditions", "sentences", "offers", "descriptions"],
)
def test_text_just_within_the_limits_runs(one_card, text):
    from cardc.compiler.tools.playtest.testing.runner import run_tests

    script = "your hand: X; your field: 8 x Curd; do: play X; expect winner: none"
    card_set = one_card(POWER_UP, text, script)
    assert card_set.diagnostics == []
    assert [outcome.failures for outcome in run_tests(card_set)] == [()]
