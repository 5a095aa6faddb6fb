"""Pictures of single cards, and Tabletop Simulator's files."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from emit.sheets.printed import BLUE, color_at, orchard, saved, tree, trees
from PIL import Image

from cardc.compiler.emit.sheets.output.images import file_stems


def files_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.mark.parametrize(
    ("options", "pixels"),
    [
        ("--format png", (744, 1039)),
        ("--format png --bleed 3", (815, 1110)),
        ("--shop gamecrafter", (825, 1125)),
        ("--shop makeplayingcards", (822, 1122)),
    ],
)
def test_each_card_is_one_png_at_300_dpi(write_files, cardc, options, pixels):
    write_files(orchard(tree("Oak", "copies: 3"), theme='border = "#00f"'))
    assert cardc("print", "set", *options.split()).exit_code == 0
    assert files_in("build/set/png") == ["Oak.png", "back.png"]
    for path in Path("build/set/png").iterdir():
        with Image.open(path) as image:
            assert (image.size, image.info["dpi"]) == (pixels, pytest.approx((300, 300), abs=0.01))
            rgb = image.convert("RGB")
        assert rgb.getpixel((0, 0)) == rgb.getpixel((pixels[0] - 1, pixels[1] - 1)) == BLUE


def test_an_svg_has_the_size_of_the_card_and_no_markup_of_the_designer(write_files, cardc):
    write_files(orchard(tree("Oak", "flavor: <script>alert(1)</script>")))
    cardc("print", "set", "--format", "svg")
    root = ElementTree.parse("build/set/svg/Oak.svg").getroot()
    points = [float(root.attrib[side].removesuffix("pt")) for side in ("width", "height")]
    assert [round(side * 25.4 / 72, 2) for side in points] == [63, 88]
    assert not [element for element in root.iter() if "script" in element.tag]


def test_file_names_are_safe_and_distinct():
    names = {
        "A/B": "A-B",
        "A:B": "A-B-2",
        "a b": "a-b-3",
        "CON": "CON_",
        "nul?": "nul_",
        "Back": "Back-2",
        "..": "card",
        "../up": "up",
        "Époisses": "Époisses",
        "x" * 300: "x" * 100,
        "x" * 301: "x" * 100 + "-2",
    }
    assert file_stems(names, taken=["back"]) == list(names.values())


def test_the_picture_of_a_card_that_is_gone_goes_too(write_files, cardc):
    write_files(orchard(tree("Oak"), tree("Elm")))
    cardc("print", "set", "--format", "svg")
    write_files(orchard(tree("Oak"), tree("Ash")) | {"build/set/svg/mine.svg": ""})
    cardc("print", "set", "--format", "svg")
    assert files_in("build/set/svg") == ["Ash.svg", "Oak.svg", "back.svg", "mine.svg"]


def test_tabletop_simulator(write_files, cardc):
    cards = [*trees(70), tree("Oak", "copies: 2")]
    files = orchard(*cards, theme='template = "card.svg"\nback = "back.png"')
    files["set/card.svg"] = '<rect width="63" height="88" fill="rgb({{ card.number }},0,0)"/>'
    write_files(files | {"set/back.png": saved(Image.new("RGB", (400, 560), BLUE))})
    assert cardc("print", "set", "--format", "tts", "--url", "https://example.com/a").exit_code == 0

    (deck,) = json.loads(Path("build/set/tts/cards.json").read_text())["ObjectStates"]
    assert deck["Name"] == "DeckCustom"
    assert deck["DeckIDs"] == [*range(100, 169), 200, 201, 201]
    assert [card["CardID"] for card in deck["ContainedObjects"]] == deck["DeckIDs"]
    first, second, back = sorted(Path("build/set/tts").glob("*.png"))
    assert deck["CustomDeck"]["1"] == {
        "FaceURL": f"https://example.com/a/{first.name}",
        "BackURL": f"https://example.com/a/{back.name}",
        "NumWidth": 10,
        "NumHeight": 7,
        "BackIsHidden": True,
        "UniqueBack": False,
    }
    assert color_at(back, 30, 30) == BLUE

    for key, file, numbers in (("1", first, range(1, 70)), ("2", second, (70, 71))):
        sheet = Image.open(file)
        columns, rows = (deck["CustomDeck"][key][name] for name in ("NumWidth", "NumHeight"))
        assert max(sheet.size) <= 4096
        assert (sheet.width % columns, sheet.height % rows) == (0, 0)
        cells = sheet.resize((columns, rows), Image.Resampling.NEAREST)
        colors = [cells.getpixel((x, y)) for y in range(rows) for x in range(columns)]
        assert colors[: len(numbers)] == [(number, 0, 0) for number in numbers]
        assert colors[-1] == BLUE
