import pytest

from cardc.compiler.diagnostics import Diagnostic, Place
from cardc.compiler.diagnostics.report import diagnostic_json, render


def marking(line, word):
    return Diagnostic("code", "message", Place("a.cards", 1, line.index(word) + 1, len(word), line))


def test_the_whole_form():
    line = "  repetitive: deal level to cheesy pionts"
    place = Place("cards/a.cards", 14, 29, 13, line)
    hint = 'did you mean "cheesy points"?\nor something else'
    found = Diagnostic("unknown-word", "I don't know that", place, card="Bishop", hint=hint)
    assert render(found).split("\n") == [
        "error[unknown-word]: I don't know that",
        '  ┌─ cards/a.cards:14:29, in "Bishop"',
        "14│   repetitive: deal level to cheesy pionts",
        '  │                             ^^^^^^^^^^^^^ did you mean "cheesy points"?',
        "  = or something else",
    ]


def test_a_cell_is_named_as_the_spreadsheet_shows_it():
    place = Place("a.xlsx", 1207, 4, 4, "then drow 2", 'sheet "Cards", row 1207, column D', 5)
    assert render(Diagnostic("code", "message", place, "warning")).split("\n") == [
        "warning[code]: message",
        '    ┌─ a.xlsx, sheet "Cards", row 1207, column D',
        "1207│ then drow 2",
        "    │      ^^^^",
    ]


@pytest.mark.parametrize(
    ("place", "second_line"),
    [
        (Place(""), "  = hint"),
        (Place("a.csv"), "  ┌─ a.csv"),
        (Place("a.csv", 3), "  ┌─ a.csv:3:1"),
    ],
)
def test_places_with_nothing_to_quote(place, second_line):
    assert render(Diagnostic("code", "message", place, hint="hint")).split("\n")[1] == second_line


@pytest.mark.parametrize(
    ("line", "shown", "marks"),
    [
        ("\ta\toops", "    a   oops", "        ^^^^"),
        ("チーズ oops", "チーズ oops", "       ^^^^"),
        ("e\u0301 oops", "e\u0301 oops", "  ^^^^"),
        ("\x1b[2J oops", "␛[2J oops", "     ^^^^"),
        ("\u202e\x9b oops", "�� oops", "   ^^^^"),
        ("a" * 900 + "oops" + "z" * 900, f"…{'a' * 40}oops{'z' * 56}…", " " * 41 + "^^^^"),
    ],
    ids=["tabs", "wide", "accent", "escape", "direction", "long"],
)
def test_the_mark_stands_under_the_word(line, shown, marks):
    assert render(marking(line, "oops")).split("\n")[2:] == [f" 1│ {shown}", f"  │ {marks}"]


def test_nothing_typed_reaches_the_terminal_as_a_command():
    evil = "\x1b]0;x\x07\r"
    text = render(Diagnostic("code", evil, Place(evil, cell=evil), card=evil, hint=evil))
    assert text.replace("\n", "").isprintable()


def test_json():
    found = Diagnostic("code", "message", Place("a.cards", 2, 3), suggestion="  draw 2")
    assert diagnostic_json(found) == {
        "severity": "error",
        "code": "code",
        "file": "a.cards",
        "line": 2,
        "column": 3,
        "message": "message",
        "suggestion": "  draw 2",
        "hint": None,
        "card": None,
        "cell": None,
    }
