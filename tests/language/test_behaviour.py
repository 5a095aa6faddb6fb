from pathlib import Path

import pytest
from language.test_properties import misprinted

from cardc.compiler.diagnostics.report import render
from cardc.compiler.emit.wording import plain_text
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests

HERE = Path(__file__).parent
DATA = HERE.parent / "data"


def cases():
    kind = text = ""
    for line in (HERE / "behaviour.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("== "):
            kind = line[3:]
        elif line.startswith("  "):
            yield pytest.param(kind, text.replace(" | ", "\n"), line.strip(), id=text)
        elif line and not line.startswith("#"):
            text = line


def placed(kind, script):
    setup = script.partition("do:")[0].partition("cannot:")[0].partition("expect")[0]
    zone = "field" if kind.endswith(("cheese", "thing")) else "hand"
    return script if "X" in setup else f"your {zone}: X; {script}"


def failures(card_set):
    outcomes = run_tests(card_set)
    assert outcomes
    return "\n".join(render(failure) for each in outcomes for failure in each.failures)


@pytest.mark.parametrize(("kind", "text", "script"), list(cases()))
def test_a_part_does_what_it_says_and_so_does_its_wording(one_card, kind, text, script):
    card_set = one_card(kind, text, placed(kind, script))
    assert "\n".join(map(render, card_set.diagnostics)) == ""
    assert failures(card_set) == ""
    typed = card_set.cards[0]
    printed = one_card(kind, plain_text(typed, card_set)).cards[0]
    assert abilities(printed) == abilities(typed)
    assert misprinted([typed], card_set) == []


@pytest.mark.parametrize(
    ("terse", "full"),
    [
        ("opponent discards 1 at random", "your opponent discards a random card"),
        ("opponent shuffles deck", "your opponent shuffles their inventory"),
        ("opp reveals hand", "your opponent reveals their hand"),
        ("you can't attack next turn", "you cannot attack during your next turn"),
    ],
)
def test_terse_text_means_what_the_full_sentence_does(one_card, terse, full):
    first, second = (one_card("cheese: power up", text).cards[0] for text in (terse, full))
    assert abilities(first) == abilities(second) != []


def abilities(card):
    return [ability for line in card.lines for ability in line.abilities]


@pytest.mark.parametrize("path", sorted((DATA / "cases").glob("*.cards")), ids=lambda p: p.stem)
def test_the_acceptance_cases(path):
    (card_set,) = load_sets(path)
    assert card_set.diagnostics == []
    assert failures(card_set) == ""


@pytest.mark.parametrize(
    ("game", "refused"),
    [
        ("cheese", ["Blue Cheese"]),
        ("gone", []),
        ("fight", []),
    ],
)
def test_typed_cards_compile_and_each_has_a_test(write_files, game, refused):
    write_files(
        {
            "typed/game.toml": f'extends = "{game}"',
            "typed/cards.csv": (DATA / "typed" / f"{game}.csv").read_bytes(),
            "typed/tests.cards": (DATA / "typed" / f"{game}-tests.txt").read_bytes(),
        }
    )
    (card_set,) = load_sets("typed")
    assert [card.name for card in card_set.cards if card.status == "error"] == refused
    assert all("manual:" in found.hint for found in card_set.diagnostics)
    assert failures(card_set) == ""
    tested = {test.name.value for test in card_set.tests}
    assert {card.name for card in card_set.cards if card.lines} - tested == set(refused)


@pytest.mark.parametrize(("game", "fewest"), [("cheese", 53), ("gone", 28), ("fight", 21)])
def test_cards_typed_blind_compile_or_get_an_error(game, fewest):
    (card_set,) = load_sets(DATA / "blind" / f"{game}.csv", game)
    refused = {card.name for card in card_set.cards if card.status == "error"}
    assert refused == {found.card for found in card_set.diagnostics if found.severity == "error"}
    assert len(card_set.cards) - len(refused) >= fewest
