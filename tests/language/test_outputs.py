import ast
import subprocess
import sys
from pathlib import Path

import pytest
from language.test_properties import random_set

from cardc.compiler.check.lines import examples
from cardc.compiler.check.phrasebook import templates
from cardc.compiler.emit import python
from cardc.compiler.emit.wording import plain_text, printed_lines
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
SOURCES = {
    "language": (DATA / "cases/language.cards", None),
    **{game: (DATA / "typed" / f"{game}.csv", game) for game in ("cheese", "gone", "fight")},
}


def lines_of(name):
    (card_set,) = load_sets(*SOURCES[name])
    return card_set, [card for card in card_set.cards if card.status == "ok" and card.lines]


def typed(card):
    return "\n".join(line.source.value for line in card.lines)


@pytest.mark.parametrize("name", SOURCES)
def test_wording(snapshot, name):
    card_set, cards = lines_of(name)
    assert "\n\n".join(f"{typed(c)}\n{plain_text(c, card_set)}" for c in cards) == snapshot


def test_trees(snapshot):
    _, cards = lines_of("language")
    lines = [line for card in cards for line in card.lines]
    assert "\n\n".join(f"{line.source.value}\n{line.abilities[0]!r}" for line in lines) == snapshot


def test_python(snapshot):
    assert python.generate(load_sets(DATA / "cases/cheese-rules.cards")[0]) == snapshot


@pytest.mark.parametrize(
    ("text", "label", "rest"),
    [
        ("forsight: draw 2", "Forsight Effect:", " Draw 2 cards."),
        ("FORESIGHT EFFECT: Draw two cards.", "Forsight Effect:", " Draw 2 cards."),
        (
            "repetitive: deal level to cheesy points",
            "Repetitive Effect:",
            " Deal damage equal to this card's level to your opponent's cheesy points.",
        ),
        ("ripen 1", "Ripen 1", " (At the start of your turn, this card gains 1 level.)"),
    ],
)
def test_a_label_or_a_keyword_is_set_apart(one_card, text, label, rest):
    card_set = one_card("cheese: cheese", text)
    ((first, second),) = printed_lines(card_set.cards[0], card_set)
    assert (first.text, second.text) == (label, rest)
    assert first.style in ("label", "keyword")


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("each cheese gains levels equal to its level", "equal to their own level."),
        ("deal damage to each cheese equal to its level", "to each cheese equal to its own level."),
        ("destroy all cheeses. draw cards equal to their levels", "equal to their total level."),
        ("when this destroys a cheese, draw cards equal to its level", "this card's level."),
    ],
)
def test_wording_says_whose_stat_is_meant(one_card, text, printed):
    card_set = one_card("cheese: cheese", text)
    assert plain_text(card_set.cards[0], card_set).endswith(printed)


def printings():
    for section in Path(__file__).with_name("wording.txt").read_text("utf-8").split("\n== ")[1:]:
        kind, *lines = filter(None, map(str.strip, section.splitlines()))
        yield pytest.param(kind, lines[::2], lines[1::2], id=kind)


@pytest.mark.parametrize(("kind", "texts", "printed"), list(printings()))
def test_wording_is_a_cards_english(one_card, kind, texts, printed):
    card_sets = [one_card(kind, text) for text in texts]
    assert [plain_text(each.cards[0], each) for each in card_sets] == printed


def test_each_keyword_in_a_list_of_gains_has_its_reminder(one_card):
    card_set = one_card("cheese: power up", "target cheese gains 1 level and Ripen 2 and Wall")
    (runs,) = printed_lines(card_set.cards[0], card_set)
    assert [run.text for run in runs if run.style != "reminder"] == [
        *("Target cheese gains 1 level, ", "Ripen 2", ", and ", "Wall", ".")
    ]
    assert [run.style for run in runs].count("reminder") == 2


def test_wording_as_written(write_files):
    write_files(
        {
            "set/game.toml": 'extends = "cheese"\nwording = "as-written"',
            "set/a.cards": 'cheese "A"\n  level: 1\n  forsight: draw 2',
        }
    )
    (card_set,) = load_sets("set")
    assert printed_lines(card_set.cards[0], card_set) == [
        [("forsight:", "label"), (" draw 2", "plain")]
    ]


def test_words_that_would_read_back_otherwise_are_never_printed(one_card, monkeypatch):
    monkeypatch.setattr("cardc.compiler.emit.wording.nouns.Nouns.measure", lambda *_: "3 cards")
    card_set = one_card("cheese: power up", "draw 2")
    assert plain_text(card_set.cards[0], card_set) == "draw 2"


def test_house_rules_and_synonyms(write_files):
    write_files(
        {
            "set/game.toml": """
                extends = "gone"
                house_rules = ["at the start of your turn, gain 1 life", "things have +1 level"]
                [synonyms]
                melt = "destroy"
                """,
            "set/a.cards": """
                thing "A"
                  level: 1
                  melt target enemy thing
                test "each player's rule holds for each, and the table's rule once"
                  your field: A
                  enemy field: A
                  do: use A
                  do: end turn
                  expect enemy life: 51
                  expect your life: 50
                  expect your field: A (level 2)
                  expect enemy field: nothing
                """,
        }
    )
    assert [outcome.failures for outcome in run_tests(load_sets("set")[0])] == [()]


AWKWARD = [
    "class",
    "3 Cheeses",
    "Époisses",
    "Epoisses",
    "火",
    "On",
    "Activated",
    'Say "cheese" \\',
    '"""; import os #',
    "x" * 300,
    "{{ }} %s\u202e",
]


def test_any_name_reaches_the_python_only_as_data(write_files):
    quoted = ['"' + name.replace('"', '""') + '"' for name in AWKWARD]
    cards = [
        f"cheese {q}\n  level: 1\n  you may create a {q} token\n  manual: {q}\n" for q in quoted
    ]
    write_files({"x.cards": "game: cheese\n" + "".join(cards)})
    (card_set,) = load_sets("x.cards")
    assert card_set.diagnostics == []
    source = python.generate(card_set)
    assert list(python.run_source(source).cards) == [card.name for card in card_set.cards]
    tree = ast.parse(source)
    assert sum(isinstance(node, ast.Import | ast.ImportFrom) for node in ast.walk(tree)) == 2
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    assert len({each.name for each in classes}) == len(AWKWARD)


def test_built_effects_from_a_newer_cardc_are_refused():
    from cardc.runtime import FormatError

    source = python.generate(load_sets(DATA / "cases/dvorak-rules.cards")[0])
    with pytest.raises(FormatError, match="format 3"):
        python.run_source(source.replace("require_format(2)", "require_format(3)"))
    newer = source.replace("require_format(2)", "require_format(3)").replace("Context,", "Novelty,")
    with pytest.raises(FormatError, match="format 3"):
        python.run_source(newer)


@pytest.mark.parametrize("game", ["cheese", "deck-builder", "duel", "gone"])
def test_built_effects_need_no_excuses_from_a_linter(game):
    source = python.generate(load_sets(ROOT / "cards" / game)[0])
    assert "noqa" not in source
    assert max(map(len, source.splitlines())) <= 100


def test_the_same_cards_give_the_same_python_in_any_process():
    code = (
        "import sys; from cardc.compiler import load_sets; from cardc.compiler.emit import python;"
        "print(ascii(python.generate(load_sets(sys.argv[1])[0])))"
    )
    command = [sys.executable, "-c", code, str(DATA / "cases/language.cards")]
    runs = {subprocess.check_output(command, env={"PYTHONHASHSEED": seed}) for seed in "12"}
    assert len(runs) == 1


def test_every_example_in_the_phrasebook_compiles_in_some_game(write_files):
    write_files(
        {"pool/game.toml": (ROOT / "tests/tools/playtest/sets/duel/game.toml").read_bytes()}
    )
    sets = [random_set(game, 0, 0) for game in ("cheese", "gone", "fight")] + load_sets("pool")
    from cardc.compiler.check.phrasebook import _written

    compiled = set()
    for card_set in sets:
        written = [each for each in _written(card_set) if each.topic in templates()]
        working = examples(card_set)
        compiled |= {at for at, example in enumerate(written) if example in working}
    every = [text for texts in templates().values() for text in texts]
    assert [text for at, text in enumerate(every) if at not in compiled] == []


def test_phrases(cardc, write_files):
    write_files({})
    assert "  destroy target enemy cheese\n" in cardc("phrases").stdout
    found = cardc("phrases", "energy", "--game", "fight").stdout
    assert "pay 3 energy: draw 2" in found
    assert "destroy" not in found
    assert 'Did you mean "destroy"?' in cardc("phrases", "destory").stderr


def test_phrases_has_the_games_own_words(cardc, write_files):
    toml = 'extends = "cheese"\n[tracks.coins]\n[tracks.smell]\nshared = true\n[states.ripe]'
    rules = (
        'verb "trade CARD with PLAYER for N coins"\n  PLAYER takes control of it\n  gain N coins'
    )
    write_files({"set/game.toml": toml, "set/rules.cards": rules})
    assert cardc("phrases", "game's words", "--game", "set").stdout.splitlines()[1:] == [
        "  trade a cheese with an opponent for 2 coins",
        "  gain 2 coins",
        "  raise the smell by 2",
        "  target cheese becomes ripe",
    ]


def test_explain(cardc, one_card, snapshot):
    text = "repetitive: discard a card to destroy target enemy cheese\n"
    one_card(
        "cheese: cheese", text + "when this is destroyed, your opponent may sacrifice a cheese"
    )
    assert cardc("explain", "x.cards", "x").stdout == snapshot
    missing = cardc("explain", "x.cards", "Chedar")
    assert (missing.exit_code, 'did you mean "Cheddar"?' in missing.stderr) == (1, True)


def test_stats_come_in_the_order_of_the_game(one_card):
    card_set = one_card("fight: action", "cost: 2")
    assert list(card_set.cards[0].stats) == ["energy", "cost"]
