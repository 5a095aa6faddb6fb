"""What to print: a deck, some cards, what has changed, and the aids."""

import re
from pathlib import Path

import pytest
from emit.sheets.printed import Pdf, orchard, saved, tree
from PIL import Image

from cardc.compiler.emit.sheets.output.reference import rules_in_brief
from cardc.compiler.emit.wording.rulebook import rules_reference
from cardc.compiler.games.loading import load_game
from cardc.compiler.project.sets import load_sets

OAK, ELM, ASH = tree("Oak", "copies: 2"), tree("Elm"), tree("Ash")


def names_in(stem):
    return re.findall("Oak|Elm|Ash", Pdf(f"build/set/{stem}.pdf").text())


@pytest.mark.parametrize(
    ("arguments", "stem", "names"),
    [
        ("set", "cards", ["Oak", "Oak", "Elm", "Ash"]),
        ("set --deck grove", "grove", ["Elm", "Elm", "Elm", "Oak"]),
        ("set/grove.deck", "grove", ["Elm", "Elm", "Elm", "Oak"]),
        ("set --card ash --card Oak", "selected", ["Ash", "Oak", "Oak"]),
        ("set --deck grove --card Oak", "selected", ["Oak"]),
    ],
)
def test_choosing_cards(write_files, cardc, arguments, stem, names):
    write_files(orchard(OAK, ELM, ASH) | {"set/grove.deck": "3 Elm\n1 Oak"})
    assert cardc("print", *arguments.split()).exit_code == 0
    assert names_in(stem) == names


@pytest.mark.parametrize(
    ("option", "typed", "meant"), [("--deck", "groove", "grove"), ("--card", "Oka", "Oak")]
)
def test_an_unknown_choice_gets_a_suggestion(write_files, cardc, option, typed, meant):
    write_files(orchard() | {"set/grove.deck": "1 Oak"})
    result = cardc("print", "set", option, typed)
    assert (result.exit_code, f'did you mean "{meant}"?' in result.stderr) == (1, True)


def test_changed_prints_new_and_edited_cards_and_further_copies(write_files, cardc):
    write_files(orchard(OAK, ELM))
    cardc("print", "set")
    assert cardc("print", "set", "--changed").stdout == "set: nothing has changed\n"
    write_files(orchard(ASH, OAK, ELM))
    cardc("print", "set", "--changed", "--low-ink")
    assert names_in("changed") == ["Ash"]
    write_files(orchard(ASH, tree("Oak", "copies: 3"), tree("Elm", "flavor: New.")))
    cardc("print", "set", "--changed")
    assert names_in("changed") == ["Oak", "Elm"]


def test_changed_notices_art_and_keeps_formats_apart(write_files, cardc):
    def art(color):
        return {"set/elm.png": saved(Image.new("RGB", (500, 500), color))}

    write_files(orchard(OAK, tree("Elm", "art: elm.png")) | art("red"))
    cardc("print", "set")
    assert "2 cards" in cardc("print", "set", "--changed", "--format", "svg").stdout
    write_files(art("green"))
    assert "1 card " in cardc("print", "set", "--changed", "--format", "svg").stdout
    cardc("print", "set", "--changed")
    assert names_in("changed") == ["Elm"]


def test_a_failed_print_is_not_remembered(write_files, cardc):
    write_files(orchard(tree("Oak", "flavor: " + "W" * 60)))
    assert cardc("print", "set", "--strict").exit_code == 1
    cardc("print", "set", "--changed")
    assert names_in("changed") == ["Oak"]


def test_a_damaged_record_is_a_warning(write_files, cardc):
    write_files(orchard() | {"build/set/printed.json": "[1"})
    assert "every card counts as changed" in cardc("print", "set", "--changed").stderr
    assert names_in("changed") == ["Oak"]


def test_aids_are_a_reference_and_a_counter_for_each_player(write_files, cardc):
    write_files(orchard())
    cardc("print", "set", "--aids")
    assert Pdf().text().count("How to play Start: 25 life") == 1
    assert Pdf().text().count("Start at 25.") == 2
    cardc("print", "set", "--aids", "--format", "svg")
    assert {"How-to-play.svg", "Life.svg"} < {p.name for p in Path("build/set/svg").iterdir()}


@pytest.mark.parametrize(
    ("game", "said", "unsaid"),
    [
        ("cheese", "Your turn: Draw 1.", "1. Start"),
        ("duel", "Start: 16 life. Losing: You lose at 0 life.", "Your turn:"),
    ],
)
def test_a_rulebook_adds_to_the_rules_that_the_game_sets(write_files, cardc, game, said, unsaid):
    toml = f'extends = "{game}"\nhouse_rules = ["at the end of your turn, draw 7 cards"]'
    write_files({"set/game.toml": toml, "set/rules.cards": 'verb "ponder"\n  draw 2 cards'})
    assert cardc("print", "set", "--aids", "--strict").exit_code == 0
    printed = Pdf().text()
    for words in (said, "your turn, draw 7 cards", "Ponder: Draw 2"):
        assert words in printed
    assert unsaid not in printed


@pytest.mark.parametrize(
    ("game", "format_name"),
    [
        ("cheese", "speed clash"),
        ("gone", "standard"),
        ("fight", "standard"),
        ("dvorak", "standard"),
    ],
)
def test_the_rules_in_brief(game, format_name, snapshot):
    brief = rules_in_brief(load_game(game), format_name)
    assert "\n".join(f"{heading}: {text}" for heading, text in brief) == snapshot


@pytest.mark.parametrize("game", ["deck-builder", "party", "duel", "co-op"])
def test_the_aids_hold_the_whole_rulebook(write_files, cardc, game):
    write_files({"set/game.toml": f'extends = "{game}"'})
    assert cardc("print", "set", "--aids", "--strict").exit_code == 0
    printed = Pdf().text().replace(" ", "").replace("\ufffe", "-")
    sections = rules_reference(load_sets("set")[0])
    lines = [entry.lead + entry.text for section in sections for entry in section.entries]
    assert len(lines) > 20
    assert [line for line in lines if line.replace(" ", "") not in printed] == []
