"""Text prints as typed, shrinks to fit, and is never lost in silence."""

import json
from pathlib import Path

import pytest
from emit.sheets.printed import Pdf, font_with, orchard, tree

from cardc.compiler.emit.sheets.drawing.fitting import Box, fit
from cardc.compiler.emit.sheets.drawing.fonts import FontLibrary, Style
from cardc.compiler.emit.sheets.proofs import card_picture, proof_pdf
from cardc.compiler.project.sets import load_sets

MARKUP = '#let $x$ * a* _b_ @c <b> \\ // {{ 7*7 }} -- "q" & [d]'
SENTENCE = "Leaves fall and the year turns once again."


def proof():
    made = proof_pdf(load_sets("set")[0])
    return Pdf(made.data), [(each.code, each.card, each.message) for each in made.diagnostics]


def test_what_is_code_in_typst_svg_or_jinja_prints_as_typed(write_files, cardc):
    write_files(orchard(tree("<b>#1 & $2", f"manual: {MARKUP}", f"flavor: {MARKUP}")))
    sheets, problems = proof()
    assert problems == []
    assert sheets.text().count(MARKUP) == 2
    assert "<b>#1 & $2" in sheets.text()
    cardc("print", "set", "--format", "tts")
    (card,) = json.loads(Path("build/set/tts/cards.json").read_text())["ObjectStates"]
    assert (card["Nickname"], card["Description"]) == ("<b>#1 & $2", MARKUP)


@pytest.mark.parametrize("number", ["2", "X"])
def test_a_keyword_keeps_its_number_on_its_line(number):
    paragraph = (("It gains ", "plain"), (f"Ripen {number}", "keyword"), (" now.", "plain"))
    fonts, style = FontLibrary(()), Style("Source Sans Pro", False, False)
    for width in range(14, 32):
        ((_, spans),) = fit([paragraph], Box(width, 50, 9, 9, style), fonts).paragraphs
        assert f"Ripen {number}" in "".join(text for text, _ in spans)


def test_a_card_shows_all_its_fields(write_files):
    fields = ("tags: old, tall", "rarity: rare", "artist: A. Birch", "flavor: Mighty.")
    write_files(orchard(tree("Oak", "when this is played, draw 2", *fields), tree("Elm")))
    assert proof()[0].text() == (
        "3 LEVEL Oak TREE · Old · Tall When this card is played, draw 2 cards. Mighty. "
        "set · Art: A. Birch Rare · 1/2 3 LEVEL Elm TREE set 2/2"
    )


def test_manual_text_is_marked_on_proofs_only(write_files, cardc):
    write_files(orchard(tree("Oak", "manual: Sing.")))
    cardc("print", "set")
    assert "[manual] Sing." in proof()[0].text()
    assert "[manual]" not in Pdf().text()


@pytest.mark.parametrize(("sentences", "size"), [(1, 9.5), (8, 8), (12, 6.5)])
def test_text_shrinks_and_stays_in_its_box(write_files, sentences, size):
    write_files(orchard(tree("Oak", f"flavor: First {' '.join([SENTENCE] * sentences)} Last")))
    sheets, problems = proof()
    assert problems == []
    assert sheets.text().count(SENTENCE) == sentences
    assert sheets.point_size("Last") == pytest.approx(size, abs=0.5)
    card, first, last = sheets.cards()[0], sheets.where("First"), sheets.where("Last")
    assert card.y + 52 < first.y <= last.y < card.y + 80 - last.height
    assert card.x + 5.9 < first.x and last.x + last.width < card.x + 57.1


@pytest.mark.parametrize(
    ("name", "lines", "said"),
    [
        ("Oak", [f"manual: {SENTENCE * 30}"], "the text does not fit, even at 6 pt"),
        ("Oak", [f"manual: Line {n}." for n in range(12)], "the text does not fit"),
        ("Oak", ["manual: " + "W" * 60], "is too long for one line"),
        (SENTENCE * 3, [], "the name does not fit, even at 7.5 pt"),
    ],
    ids=["long text", "twelve lines", "long word", "long name"],
)
def test_overflow_is_a_warning_that_names_the_card(write_files, name, lines, said):
    write_files(orchard(tree(name, *lines)))
    sheets, [(code, card, message)] = proof()
    assert (code, card, said in message) == ("overflow", name, True)
    assert sheets.text().count("W") == 60 or "…" in sheets.text()


def test_a_missing_glyph_is_a_warning(write_files):
    write_files(orchard(tree("Abúhukü 火", "flavor: Ελιά, дуб.")))
    sheets, problems = proof()
    message = 'no font has "火", so a box will print instead'
    assert problems == [("missing-glyph", "Abúhukü 火", message)]
    assert "Ελιά, дуб." in sheets.text()


@pytest.mark.parametrize("folder", ["set/fonts", ".installed"])
def test_other_fonts_fill_in(write_files, folder):
    files = orchard(tree("Abúhukü 火", "flavor: " + "火" * 50))
    write_files(files | {f"{folder}/fire.ttf": font_with("火", "Fire")})
    sheets, problems = proof()
    assert problems == []
    assert sheets.text().count("火") == 51


def test_an_unknown_font_is_a_warning(write_files):
    write_files(orchard(theme='fonts.title = "Fredoka Won"'))
    (warning,) = proof_pdf(load_sets("set")[0]).diagnostics
    assert (warning.code, warning.severity) == ("missing-font", "warning")
    assert (warning.place.line, warning.hint) == (11, 'did you mean "Fredoka One"?')


def test_an_icon_stands_between_a_number_and_its_word(write_files):
    def gap():
        sheets = proof()[0]
        return sheets.where("life").x - sheets.where("Gain").x

    card = tree("Oak", "manual: Gain 2 life.")
    write_files(orchard(card))
    without = gap()
    write_files(orchard(card, theme='icons.life = "heart"'))
    assert gap() - without == pytest.approx(3.5, abs=0.1)


def test_one_card_is_the_same_picture_each_time(write_files):
    write_files(orchard(tree("Oak"), tree("Elm", "flavor: " + "W" * 60)))
    (card_set,) = load_sets("set")
    oak, elm = card_set.cards
    first = card_picture(oak, card_set)
    assert first.data.startswith(b"\x89PNG") and first.diagnostics == []
    assert [each.card for each in card_picture(elm, card_set, "svg").diagnostics] == ["Elm"]
    assert card_picture(oak, card_set) == first
