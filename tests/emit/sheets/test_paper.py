"""Sheets of cards, measured."""

from pathlib import Path

import pytest
from emit.sheets.printed import Pdf, orchard, tree, trees
from PIL import ImageStat

from cardc.compiler.emit.sheets.output import pdf


@pytest.mark.parametrize(
    ("options", "paper", "card", "on_a_page"),
    [
        ("", (210, 297), (63, 88), 9),
        ("--paper letter", (215.9, 279.4), (63, 88), 9),
        ("--size bridge", (210, 297), (89, 57), 10),
        ("--size mini", (210, 297), (63, 44), 18),
        ("--size tarot", (210, 297), (70, 120), 4),
        ("--size 2.5x3.5in", (210, 297), (63.5, 88.9), 9),
        ("--size 60,3x60,7", (210, 297), (60.3, 60.7), 12),
        ("--bleed 3", (210, 297), (94, 69), 8),
    ],
)
def test_cards_have_their_size(write_files, cardc, options, paper, card, on_a_page):
    write_files(orchard(tree("Oak", "copies: 19")))
    assert cardc("print", "set", *options.split()).exit_code == 0
    sheets = Pdf()
    assert sheets.paper() == paper
    assert [(c.width, c.height) for c in sheets.cards()] == [card] * on_a_page
    assert sheets.text().count("Oak") == 19


def test_the_theme_chooses_the_usual_size(write_files, cardc):
    write_files(orchard(theme='size = "tarot"'))
    cardc("print", "set")
    assert Pdf().cards()[0][2:] == (70, 120)


def test_gutters_part_the_cards_and_the_block_is_centred(write_files, cardc):
    write_files(orchard(*trees(9)))
    cardc("print", "set", "--gutter", "2.5")
    corners = [(x, y) for y in (14, 104.5, 195) for x in (8, 73.5, 139)]
    assert [card[:2] for card in Pdf().cards()] == corners


def test_cut_marks_line_up_with_the_cut_and_not_the_bleed(write_files, cardc):
    def marks_above_the_cards():
        row = Pdf().picture(per_mm=10).convert("L").crop((0, 150, 2100, 151)).tobytes()
        return sorted({round((x + 0.5) / 10) for x, level in enumerate(row) if level < 128})

    write_files(orchard(*trees(3)))
    cardc("print", "set", "--size", "62x86", "--bleed", "1")
    assert marks_above_the_cards() == [10, 72, 74, 136, 138, 200]
    cardc("print", "set", "--no-marks")
    assert marks_above_the_cards() == []


@pytest.mark.parametrize("edge", ["long", "short"])
@pytest.mark.parametrize("bleed", ["0", "3"], ids=["upright", "turned"])
def test_each_back_lies_behind_its_front_the_same_way_up(write_files, cardc, edge, bleed):
    def seen_through(box):
        if edge == "long":
            return box._replace(x=210 - box.x - box.width)
        return box._replace(y=297 - box.y - box.height)

    def upward(lower, upper):
        across, down = upper.x - lower.x, upper.y - lower.y
        return ("x", across > 0) if abs(across) > abs(down) else ("y", down > 0)

    files = orchard(*trees(11))
    files["set/game.toml"] = files["set/game.toml"].replace("Orchard", "Upperworld Lowerworld")
    write_files(files)
    cardc("print", "set", "--duplex", edge, "--bleed", bleed)
    sheets = Pdf()
    assert len(sheets.pages) == 4
    assert len(sheets.cards(2)) == (2 if bleed == "0" else 3)
    for page in (0, 2):
        for front, back in zip(sheets.cards(page), sheets.cards(page + 1), strict=True):
            assert seen_through(back) == pytest.approx(front, abs=0.02)
    back_words = [seen_through(sheets.where(word, 1)) for word in ("Lowerworld", "Upperworld")]
    assert upward(*back_words) == upward(sheets.where("1/11"), sheets.where("Tree00"))


def test_an_offset_moves_only_the_backs(write_files, cardc):
    write_files(orchard())
    cardc("print", "set", "--duplex", "long", "--offset", "1.5,-0.5")
    assert Pdf().cards(0)[0][:2] == (10.5, 16.5)
    assert Pdf().cards(1)[0][:2] == (138, 16)


def test_the_calibration_scales_move_with_the_offset(write_files, cardc):
    write_files(orchard())
    zeros = []
    for offset in ("0,0", "2,-1"):
        assert cardc("print", "set", "--calibrate", "--offset", offset).exit_code == 0
        zeros.append(Pdf("build/set/calibration.pdf").where("-10", page=1))
    assert (zeros[1].x - zeros[0].x, zeros[1].y - zeros[0].y) == pytest.approx((2, -1), abs=0.02)
    assert zeros[0].x + zeros[0].width / 2 == pytest.approx(105 - 10, abs=0.2)
    assert not Path("build/set/cards.pdf").exists()


def test_low_ink_uses_a_fraction_of_the_ink(write_files, cardc):
    def ink(*options):
        cardc("print", "set", "--duplex", "long", *options)
        return [255 - ImageStat.Stat(Pdf().picture(n).convert("L")).mean[0] for n in (0, 1)]

    write_files(orchard(*trees(9)))
    assert all(low < usual / 6 for low, usual in zip(ink("--low-ink"), ink(), strict=True))


def test_a_long_document_is_joined_in_order_and_repeatably(write_files, cardc, monkeypatch):
    monkeypatch.setattr(pdf, "PAGES_AT_ONCE", 1)
    write_files(orchard(*trees(19)))
    cardc("print", "set")
    cardc("print", "set", "-o", "again")
    assert [len(Pdf().cards(page)) for page in range(3)] == [9, 9, 1]
    names = [word for word in Pdf().text().split() if word.startswith("Tree")]
    assert names == [f"Tree{number:02}" for number in range(19)]
    assert Path("again/set/cards.pdf").read_bytes() == Path("build/set/cards.pdf").read_bytes()


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ("--size pokr", 2, 'did you mean "poker"?'),
        ("--size 2.5x3.5", 2, "for inches, write 2.5x3.5in"),
        ("--size 250x250", 1, "does not fit on paper of 210 x 297 mm"),
        ("--bleed nan", 2, "give millimetres from 0 to 20"),
        ("--gutter -1", 2, "give millimetres from 0 to 20"),
        ("--offset 1,1", 2, "needs --duplex"),
        ("--duplex long --offset 1", 2, "right and down"),
        ("--format png --duplex long", 2, "--duplex is only for --format pdf"),
        ("--shop gamecrafter --bleed 1", 2, "--shop sets the size and the bleed"),
        ("-o .", 1, "could overwrite the set's own pictures"),
    ],
)
def test_options_that_cannot_work_are_refused(write_files, cardc, options, status, said):
    write_files(orchard())
    result = cardc("print", "set", *options.split())
    assert (result.exit_code, said in result.stderr) == (status, True)
    assert not Path("build").exists()
