import json
from pathlib import Path

import pytest
from emit.sheets.printed import GAME, GREEN, Pdf, orchard, saved, tree
from PIL import Image

from cardc.compiler.emit.sheets.look.describing import Describer
from cardc.compiler.emit.sheets.look.theme import read_theme
from cardc.compiler.project.sets import load_sets

PLAYED = "when this is played, "
HEARTS = 'icons.points = "heart"\n'


def printed():
    """The first card's rules, with <icons> and the styles that markup gave."""
    (card_set,) = load_sets("set")
    assert card_set.diagnostics == []
    face = Describer(card_set, read_theme(card_set)[0], print).face(card_set.cards[0])

    def shown(words, style):
        marks = "**" * ("bold" in style) + "_" * ("italic" in style)
        return f"<{words}>" if style in ("icon", "sign") else marks + words + marks

    return ["".join(shown(*span) for span in spans if span[0]) for spans in face.text]


@pytest.mark.parametrize(
    ("typed", "clean", "shown"),
    [
        ("**draw** <i>two</i> cards", "draw 2", "**draw** _2_ cards."),
        ("gain 2 {life}", "gain 2 life", "gain 2 <life>."),
        ("gain 2:heart:", "gain 2 life", "gain 2 <heart>."),
        ("gain [heart][heart]", "gain 2 life", "gain <heart><heart>."),
        ("gain {heart}", "gain 1 life", "gain <heart>."),
        ("gain **2** life", "gain 2 life", "gain **2** <points>life."),
        (r"\ndraw 2", "draw 2", "draw 2 cards."),
    ],
)
def test_rules_with_markup_run_as_they_do_without(write_files, typed, clean, shown):
    write_files(orchard(tree("Oak", PLAYED + typed), tree("Elm", PLAYED + clean), theme=HEARTS))
    assert printed() == [f"When this card is played, {shown}"]
    marked, bare = load_sets("set")[0].cards
    assert marked.status == "ok"
    assert [line.abilities for line in marked.lines] == [line.abilities for line in bare.lines]


def test_a_typed_line_break_parts_abilities_and_keeps_their_label(write_files):
    rows = "name,type,manual,text\nZap,spell,one<br>two,draw 1%nGain 2 life\n"
    write_files({"set/game.toml": GAME, "set/a.csv": rows})
    assert printed() == ["one", "two", "Draw a card.", "Gain 2 life."]


def test_a_mistake_is_marked_where_it_was_typed(write_files):
    write_files(orchard(tree("Oak", f"<b>{PLAYED}</b>**draw** 2 zorbs")))
    (error,) = load_sets("set")[0].diagnostics
    assert error.place.corrected("cards").endswith("**draw** 2 cards")


def test_bold_italics_and_breaks_reach_the_page(write_files, cardc):
    write_files(orchard(tree("Oak", "manual: **Heavy** *leaning* upright", r"flavor: top\nunder")))
    assert cardc("build", "set").exit_code == 0
    pdf = Pdf("build/set/proof.pdf")
    fonts = [pdf.font(word).partition("-")[2] for word in ("Heavy", "leaning", "upright")]
    assert fonts == ["Bold", "It", "Regular"]
    assert pdf.where("under").y > pdf.where("top").y + 3
    (card,) = json.loads(Path("build/set/cards.json").read_text())["cards"]
    assert (card["text"], card["flavor"]) == ("Heavy leaning upright", "top\nunder")


def test_markup_can_be_switched_off(write_files, cardc):
    typed = r"*sigh* {coin} {what}\n<b>x</b>"
    write_files(orchard(tree("Oak", f"flavor: {typed}"), theme="markup = false"))
    assert cardc("build", "set", "--strict").exit_code == 0
    assert typed in Pdf("build/set/proof.pdf").text()


def test_a_picture_in_the_icons_folder_scales_with_the_text(write_files, cardc):
    files = orchard(tree("Oak", "manual: Chop [Wood] now"), tree("Elm", "manual: {wood}"))
    write_files(files | {"set/icons/wood.png": saved(Image.new("RGB", (300, 300), GREEN))})
    assert cardc("print", "set", "--strict").exit_code == 0
    pdf = Pdf()
    small, large = pdf.images()
    word = pdf.where("now")
    assert "wood" not in pdf.text().lower()
    assert pdf.where("Chop").x < small.x < word.x
    assert small.y + small.height == pytest.approx(word.y + word.height, abs=0.5)
    assert small.height < 4 < 10 < large.height


def test_an_unknown_icon_prints_as_typed_with_one_warning(write_files, cardc):
    text = "manual: Pay {coyn} [sic] :this: {see page 2}"
    write_files(orchard(tree("Oak", text), tree("Elm", text)))
    result = cardc("print", "set")
    assert result.stderr.count("warning[") == 1
    assert 'did you mean "{coin}"' in result.stderr
    assert Pdf().text().count(text.removeprefix("manual: ")) == 2


def test_icons_run_in_keywords_house_rules_and_rulebooks(write_files):
    game = 'extends = "deck-builder"\nhouse_rules = ["at the start of your turn, gain 1 {coin}"]'
    cards = 'keyword "Rich"\n  gain **2** {coin}\nverb "cash in"\n  gain 3 [coin]\n'
    write_files({"set/game.toml": game, "set/a.cards": cards})
    (card_set,) = load_sets("set")
    assert card_set.diagnostics == []
    assert card_set.keywords["Rich"].lines[0].source.value == "gain 2 coin"
