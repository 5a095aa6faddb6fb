"""Backs and sizes, on sheets, for shops and in Tabletop Simulator."""

import json
from itertools import combinations
from pathlib import Path

import pytest
from emit.sheets.printed import BLUE, GAME, GREEN, MM, RED, Pdf, orchard, saved, tree
from PIL import Image
from pypdf import PdfReader

COLORS = {"red": RED, "green": GREEN, "blue": BLUE}


def backed(*cards, game=GAME):
    pictures = {
        f"set/{name}.png": saved(Image.new("RGB", (800, 800), c)) for name, c in COLORS.items()
    }
    return orchard(*cards) | pictures | {"set/game.toml": game + 'back = "blue.png"'}


def color(pdf, page, x, y):
    return pdf.picture(page, 1).getpixel((round(x), round(y)))


def typed_backs():
    game = GAME.replace("[types.spell]", '[types.spell]\nback = "green.png"')
    return backed(tree("Oak", "back: red.png"), 'spell "Zap"\n', tree("Elm"), game=game)


@pytest.mark.parametrize("edge", ["long", "short"])
def test_each_back_lies_behind_its_card(write_files, cardc, edge):
    write_files(typed_backs())
    assert cardc("print", "set", "--duplex", edge, "--strict").exit_code == 0
    pdf = Pdf()
    for name, wanted in (("Oak", RED), ("Zap", GREEN), ("Elm", BLUE)):
        x, y, *_ = pdf.where(name)
        assert color(pdf, 1, *((210 - x, y) if edge == "long" else (x, 297 - y))) == wanted


def test_a_back_may_be_a_colour_or_a_word(write_files, cardc):
    write_files(backed(tree("Oak", "back: #00ff00"), tree("Elm", "back: Ace")))
    assert cardc("print", "set", "--duplex", "long").exit_code == 0
    pdf = Pdf()
    x, y, *_ = pdf.where("Oak")
    red, green, blue = color(pdf, 1, 210 - x - 3, y + 3)
    assert green > 200 > 50 > red + blue
    assert sorted(pdf.text(1).split()) == ["Ace", "Orchard"]


def test_sizes_do_not_overlap(write_files, cardc):
    game = GAME.replace("[types.spell]", '[types.spell]\nsize = "mini"')
    cards = tree("Oak", "size: tarot"), 'spell "Zap"\n', tree("Elm"), tree("Ash", "size: tarot")
    write_files(backed(*cards, game=game))
    assert cardc("print", "set", "--duplex", "long").exit_code == 0
    pdf = Pdf()
    fronts = [pdf.cards(page) for page in range(0, len(pdf.pages), 2)]
    sizes = [[tuple(sorted(card[2:])) for card in page] for page in fronts]
    assert sizes == [[(70, 120)] * 2, [(44, 63)], [(63, 88)]]
    for a, b in combinations(fronts[0], 2):
        assert abs(a.x - b.x) >= a.width or abs(a.y - b.y) >= a.height
    assert sorted(pdf.images(3)[0][2:]) == pytest.approx([44, 63], abs=0.1)


def test_columns_that_mean_something_else_stay_ordinary(write_files, cardc):
    rows = "name,type,size,back\nA,spell,mini,red\nB,spell,{},Flip it over.\n"
    reads = '[theme]\ntemplate = "t.svg"'
    for size, theme in (("huge", "[theme]"), ("tarot", reads)):
        write_files(
            {"set/game.toml": GAME.replace("[theme]", theme), "set/a.csv": rows.format(size)}
        )
        write_files({"set/t.svg": '<rect width="63" height="88"/><!-- {{ card.extras.size }} -->'})
        assert cardc("print", "set", "--duplex", "long").exit_code == 0
        assert [card[2:] for card in Pdf().cards()] == [(63, 88)] * 2
        assert Pdf().text(1) == "Orchard Orchard"


@pytest.mark.parametrize("bleed", [0, 2])
def test_fold_over_sheets(write_files, cardc, bleed):
    write_files(typed_backs())
    assert cardc("print", "set", "--fold", "--bleed", bleed, "--no-marks").exit_code == 0
    pdf = Pdf()
    assert len(pdf.pages) == 1
    for front, back, wanted in zip(pdf.cards(), pdf.images(), COLORS.values(), strict=True):
        # Turned, so that four fit. They meet along a long side.
        assert back == pytest.approx(front._replace(y=front.y + 63 + 2 * bleed), abs=0.1)
        assert color(pdf, 0, back.x + 9, back.y + 9) == wanted


def test_cut_lines_cross_the_page(write_files, cardc):
    write_files(orchard())
    for options, is_drawn in (((), False), (("--cut-lines",), True)):
        assert cardc("print", "set", *options).exit_code == 0
        x = round(Pdf().cards()[0].x * 4)
        foot = Pdf().picture(per_mm=4).crop((x - 2, 1170, x + 2, 1171)).convert("L")
        assert (foot.getextrema()[0] < 255) == is_drawn


def test_a_shop_pdf_has_true_boxes(write_files, cardc):
    write_files(backed(tree("Oak", "copies: 2"), tree("Elm", "size: mini")))
    assert cardc("print", "set", "--shop", "pdf").exit_code == 0
    pages = PdfReader("build/set/cards-shop.pdf").pages
    for page, (width, height) in zip(pages, [(63, 88), (63, 88), (44, 63)], strict=True):
        trim, bleed = ([side * MM for side in page[box]] for box in ("/TrimBox", "/BleedBox"))
        assert trim == pytest.approx([3.175, 3.175, width + 3.175, height + 3.175], abs=0.01)
        assert bleed == pytest.approx([0, 0, width + 6.35, height + 6.35], abs=0.01)
    assert color(Pdf("build/set/cards-shop.pdf"), 0, 1, 1) != (255, 255, 255)
    assert cardc("print", "set", "--shop", "pdf", "--duplex", "long").exit_code == 0
    assert color(Pdf("build/set/cards-shop.pdf"), 5, 1, 1) == BLUE


@pytest.mark.parametrize(
    "options",
    [
        "--fold --duplex long",
        "--shop pdf --fold",
        "--shop pdf --format png",
        "--cut-lines --no-marks",
    ],
)
def test_options_that_contradict(write_files, cardc, options):
    write_files(orchard())
    assert cardc("print", "set", *options.split()).exit_code == 2


def test_pictures_come_with_every_back(write_files, cardc):
    write_files(typed_backs())
    assert cardc("print", "set", "--format", "png").exit_code == 0
    for file, wanted in (("back", BLUE), ("backs/red", RED), ("backs/green", GREEN)):
        assert Image.open(f"build/set/png/{file}.png").getpixel((9, 9))[:3] == wanted


def test_tabletop_simulator_gets_each_back_and_size(write_files, cardc):
    files = typed_backs()
    write_files(files | {"set/a.cards": files["set/a.cards"] + tree("Fir", "size: mini")})
    assert cardc("print", "set", "--format", "tts").exit_code == 0
    deck, small = json.loads(Path("build/set/tts/cards.json").read_text())["ObjectStates"]
    sheet = deck["CustomDeck"]["1"]
    backs = Image.open(sheet["BackURL"].removeprefix("file://"))
    assert (sheet["UniqueBack"], sheet["NumWidth"], sheet["NumHeight"]) == (True, 2, 2)
    cells = backs.resize((2, 2), Image.Resampling.NEAREST)
    assert [cells.getpixel(cell) for cell in ((0, 0), (1, 0), (0, 1))] == [RED, GREEN, BLUE]
    assert small["Nickname"] == "Fir"
    assert small["Transform"]["scaleX"] == pytest.approx(63 / 88, abs=0.001)


def test_a_reprint_for_tabletop_simulator_renames_only_what_changed(write_files, cardc):
    def names(flavor):
        write_files(orchard(tree("Oak", f"flavor: {flavor}")))
        assert cardc("print", "set", "--format", "tts").exit_code == 0
        return sorted(path.name for path in Path("build/set/tts").glob("*.png"))

    first, again, (faces, back) = names("Old."), names("Old."), names("New.")
    assert first == again
    assert (faces != first[0], back) == (True, first[1])


def test_a_new_back_or_icon_is_a_change(write_files, cardc):
    write_files(backed(tree("Oak", "back: red.png"), tree("Elm")))
    assert cardc("print", "set").exit_code == 0
    write_files({"set/red.png": Path("set/green.png").read_bytes()})
    assert "1 card in" in cardc("print", "set", "--changed").output
    write_files({"set/icons/wood.png": Path("set/green.png").read_bytes()})
    assert "2 cards in" in cardc("print", "set", "--changed").output
