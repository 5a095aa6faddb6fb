"""A designer's own pictures, and the ones that are drawn in their place."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from emit.sheets.printed import BLUE, GREEN, RED, Pdf, color_at, orchard, saved, tree
from PIL import Image

from cardc.compiler.emit.sheets.look.pictures import draw_picture
from cardc.compiler.emit.sheets.look.theme import PICTURES

OAK = "build/set/png/Oak.png"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'


@pytest.fixture
def print_art(write_files, cardc):
    def print_it(name, content=None, theme=""):
        files = orchard(tree("Oak", f"art: {name}", "flavor: Tall."), theme=theme)
        write_files(files | ({} if content is None else {f"set/{name}": content}))
        return cardc("print", "set", "--format", "png")

    return print_it


def stripes(*colors, size):
    strip = Image.new("RGB", (len(colors), 1))
    strip.putdata(colors)
    return strip.resize(size, Image.Resampling.NEAREST)


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_art_is_cropped_and_not_squashed(print_art, kind):
    result = print_art(f"oak.{kind}", saved(stripes(RED, GREEN, BLUE, size=(2400, 500)), kind))
    assert result.stderr == ""
    assert [color_at(OAK, x, 30) for x in (6, 31, 57)] == [GREEN] * 3


def test_a_phone_photo_is_turned_upright(print_art):
    exif = Image.Exif()
    exif[0x0112] = 6  # Turn a quarter clockwise to view.
    print_art("oak.JPG", saved(stripes(RED, BLUE, size=(600, 900)), "jpeg", exif=exif))
    assert [color_at(OAK, 31, y) for y in (16, 42)] == [RED, BLUE]


@pytest.mark.parametrize(
    ("mode", "value", "kind", "color"),
    [("CMYK", (0, 255, 255, 0), "jpeg", RED), ("I;16", 9000, "png", (0, 0, 0))],
)
def test_unusual_colour_modes(print_art, mode, value, kind, color):
    print_art(f"oak.{kind}", saved(Image.new(mode, (700, 500), value), kind))
    assert color_at(OAK, 31, 30) == color


def test_svg_art(print_art):
    print_art("art/oak.svg", SVG.format('<rect width="9" height="9" fill="#00f"/>'))
    assert color_at(OAK, 6, 30) == BLUE


@pytest.mark.parametrize("font", ["", 'font-family="Not Installed"'])
def test_text_in_svg_art_is_kept_whatever_its_font(print_art, cardc, font):
    print_art(
        "oak.svg", SVG.format(f'<text x="1" y="6" font-size="4" fill="#0f0" {font}>H火</text>')
    )
    assert 'no font has "火"' in cardc("print", "set").stderr
    assert GREEN in [color for _, color in Pdf().picture().getcolors(100_000)]


def test_coarse_art_is_a_warning(print_art):
    result = print_art("oak.png", saved(Image.new("RGB", (100, 100))))
    assert result.exit_code == 0
    assert '"oak.png" will print blurred: it has 46 pixels to the inch' in result.stderr
    assert 'in "Oak"' in result.stderr


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("oak.png", None, 'can\'t find the file "oak.png"'),
        ("oak.png", b"not a picture", "is damaged"),
        ("oak.png", saved(Image.effect_noise((99, 99), 50))[:900], "is damaged"),
        ("oak.gif", b"GIF89a", "save it as PNG, JPEG or SVG"),
        ("oak.svg", "<svg><g></svg>", "mismatched tag on line 1"),
        ("oak.svg", "<html/>", "cannot be drawn"),
        ("oak.svg", SVG.format('<image href="../secret.png"/>'), 'links to "../secret.png"'),
        ("../secret.png", saved(Image.new("RGB", (9, 9))), "is outside the set's folder"),
        ("C:\\secret.png", None, "is outside the set's folder"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 15 else "",
)
def test_bad_art_is_an_error_that_names_the_card(print_art, name, content, said):
    result = print_art(name, content)
    assert (result.exit_code, said in result.stderr, 'in "Oak"' in result.stderr) == (1, True, True)
    assert not Path("build").exists()


@pytest.mark.parametrize("link", ["oak.png", "fonts/oak.png"])
def test_a_link_cannot_leave_the_folder(write_files, cardc, link):
    write_files(orchard(tree("Oak", "art: oak.png")) | {"secret.png": b"", "set/fonts/a.txt": b""})
    Path("set", link).symlink_to(Path("secret.png").resolve())
    assert "error[outside-folder]" in cardc("check", "set").stderr


def test_a_misspelled_file_gets_a_suggestion(write_files, cardc):
    write_files(orchard(tree("Oak", "art: art/oak.png")) | {"set/art/oak.jpg": b""})
    assert 'did you mean "art/oak.jpg"?' in cardc("check", "set").stderr


def test_the_theme_brings_a_back_and_icons(write_files, cardc):
    files = orchard(theme='back = "back.png"\nicons.level = "dot.svg"')
    files["set/back.png"] = saved(Image.new("RGB", (700, 1000), RED))
    files["set/dot.svg"] = SVG.format('<circle r="4"/>')
    write_files(files | {"set/b.cards": tree("Elm", "manual: Gain 1 level.")})
    assert cardc("print", "set", "--format", "png", "--bleed", "3").stderr == ""
    assert color_at("build/set/png/back.png", 0.2, 0.2) == RED


@pytest.mark.parametrize("low_ink", [False, True])
@pytest.mark.parametrize("style", PICTURES)
def test_each_name_has_its_own_drawn_picture(style, low_ink):
    pictures = [draw_picture(style, f"Card {n % 40}", "#336699", low_ink) for n in range(41)]
    assert pictures[0] == pictures[40]
    assert len(set(pictures)) >= (10 if low_ink else 40)
    assert all(len(ElementTree.fromstring(picture).findall(".//path")) > 2 for picture in pictures)
