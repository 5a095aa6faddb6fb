from itertools import combinations
from pathlib import Path

import pytest
from emit.sheets.printed import RED, Pdf, color_at, saved
from PIL import Image, ImageChops

from cardc.compiler.emit.sheets.look.columns import unprinted_columns
from cardc.compiler.emit.sheets.look.theme import LAYOUTS
from cardc.compiler.project.sets import load_sets

ROOT = Path(__file__).parents[3]
GAME = """
prototype = true
[stats.cost]
holds = "anything"
[types.card]
optional_stats = ["cost"]
[types.item]
optional_stats = ["cost"]
"""


def sheet(*rows, theme=""):
    return {"set/game.toml": GAME + theme, "set/a.csv": "\n".join(map(",".join, rows)) + "\n"}


def proof(cardc):
    result = cardc("build", "set", "--strict")
    assert result.exit_code == 0, result.output
    return Pdf("build/set/proof.pdf")


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) > 0.1


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("badges", "words"), [(1, 3), (7, 60), (25, 12), (25, 190)])
def test_nothing_is_lost_or_overlaps(write_files, cardc, layout, badges, words):
    columns = [f"B{number:02}" for number in range(badges)]
    values = [f"v{number:02}" for number in range(badges)]
    text = [f"w{number:03}" for number in range(words)]
    theme = f'[theme]\nlayout = "{layout}"\nplaces.badges = {columns}\nplaces.text = ["Rear"]'
    theme += "\nplaces.top_left = []"
    row = ["Oilcan", "item", "2GG", " ".join(text), "Grease", *values]
    write_files(sheet(["name", "type", "cost", "text", "Rear", *columns], row, theme=theme))
    pdf = proof(cardc)
    shown = ["Oilcan", "ITEM", "2GG", "Rear", "Grease", *columns, *values, *text[::-7]]
    boxes = {word: pdf.where(word) for word in shown}
    assert [pair for pair in combinations(shown, 2) if overlap(*map(boxes.get, pair))] == []
    card = pdf.cards()[0]
    assert (card.width, card.height) == (63, 88)
    assert [word for word in shown if not overlap(boxes[word], card)] == []


def test_columns_go_where_they_are_placed(write_files, cardc):
    places = {
        "top_left": "Cost",
        "top_right": "Ne",
        "bottom_left": "Sw",
        "bottom_right": "Se",
        "title": "Alias",
    } | {"strip": ["Wood", "Stone"], "type": "Guild", "footer": "Code", "art": "Photo"}
    theme = "[theme]\n" + "".join(f"places.{key} = {names!r}\n" for key, names in places.items())
    head = [
        "name",
        "type",
        "text",
        "Cost",
        "Ne",
        "Sw",
        "Se",
        "Alias",
        "Wood",
        "Stone",
        "Guild",
        "Code",
        "Photo",
        "Notes",
    ]
    row = [
        "Hidden",
        "item",
        "Rules",
        "91",
        "92",
        "93",
        "94",
        "Shown",
        "95",
        "96",
        "Masons",
        "w007",
        "red.png",
        "secret",
    ]
    write_files(sheet(head, row, theme=theme))
    write_files({"set/red.png": saved(Image.new("RGB", (900, 900), RED))})
    pdf = proof(cardc)
    card = pdf.cards()[0]

    def thirds(word):
        box = pdf.where(word)
        return int((box.x - card.x) / 21), int((box.y - card.y) / 29.4)

    assert [*map(thirds, ("91", "92", "93", "94"))] == [(0, 0), (2, 0), (0, 2), (2, 2)]
    assert pdf.where("91").y < pdf.where("95").y < pdf.where("96").y
    assert pdf.where("95").x < pdf.images()[0].x < pdf.where("Masons").x
    assert pdf.where("Shown").y < pdf.where("Rules").y < pdf.where("w007").y
    assert not any(word in pdf.text() for word in ("Hidden", "secret", "ITEM"))
    assert [name.lower() for name in unprinted_columns(load_sets("set")[0])] == ["notes"]


def test_each_type_has_its_own_layout_even_beside_a_template(write_files, cardc):
    files = sheet(["name", "type"], ["Wide", "item"], ["Own", "card"])
    files["set/game.toml"] += 'layout = "landscape"\n[theme]\ntemplate = "t.svg"'
    write_files(files | {"set/t.svg": '<rect width="63" height="88" fill="red"/>'})
    assert cardc("print", "set", "--format", "png").exit_code == 0
    assert Image.open("build/set/png/Wide.png").size == (1039, 744)
    assert (
        color_at("build/set/png/Own.png", 1, 1) == RED != color_at("build/set/png/Wide.png", 1, 1)
    )
    assert cardc("print", "set", "--shop", "gamecrafter").exit_code == 0
    assert Image.open("build/set/png/Wide.png").size == (825, 1125)


def test_a_card_that_is_only_a_sentence_has_large_type(write_files, cardc):
    write_files(sheet(["name", "type"], ["A small accordion", ""], theme='[theme]\nlayout="auto"'))
    pdf = proof(cardc)
    assert pdf.point_size("accordion") >= 18
    assert "CARD" not in pdf.text()


def test_every_type_has_its_own_colour(write_files, cardc):
    kinds = [f"kind {letter}" for letter in "abcdefghijklmnop"]
    files = sheet(["name", "type", "text"], *([kind, kind, "x"] for kind in kinds))
    files["set/game.toml"] += "".join(f'[types."{kind}"]\n' for kind in kinds)
    files["set/game.toml"] += '[theme]\nlayout = "auto"\ntemplate = "t.svg"'
    write_files(files | {"set/t.svg": "{{ text(card.color, 5, 5, 50, 9) }}"})
    assert len(set(proof(cardc).text().split())) == len(kinds)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('layout = "ful art"', 'did you mean "full art"'),
        ('places.top_lft = "cost"', 'did you mean "places.top_left"'),
        ('places.strip = ["Wod"]', 'did you mean "wood"'),
        ("places.strip = 3", "a place takes the headings of columns"),
    ],
)
def test_mistakes_in_a_layout(write_files, cardc, line, said):
    write_files(sheet(["name", "type", "wood"], ["Axe", "item", "1"], theme=f"[theme]\n{line}"))
    result = cardc("check", "set")
    assert said in result.output.lower()
    assert "game.toml:9" in result.output


def test_a_blank_cell_does_not_break_a_template(write_files, cardc):
    template = """{{ image(card.extras.frame, 0, 0, 9, 9) }}{{ icon(card.extras.frame, 0, 0, 9) }}
    {% for _ in range(card.stats.cost) %}{% endfor %}
    {{ text(["is" ~ card.extras.code.upper(), card.stats.cost + 1, card.stats.cost > 0,
             card.extras.code is defined, card.extras.code | default("none")], 5, 5, 50, 70) }}"""
    rows = ["name", "type", "cost", "code", "frame", "text"], ["A", "item", "2", "x"], ["B", "item"]
    files = sheet(*rows, theme='[theme]\ntemplate = "t.svg"')
    write_files(files | {"set/t.svg": template})
    assert proof(cardc).text().replace(" ", "") == "isX3TrueTruex" + "is1FalseFalsenone"
    write_files({"set/t.svg": "{{ card.extras.coed }}"})
    assert 'did you mean "code"' in cardc("build", "set").stderr


@pytest.mark.parametrize("game", ["cheese", "fight"])
def test_the_standard_layout_is_the_template_in_the_manual(write_files, cardc, game):
    name = {"cheese": "Brie", "fight": "Angry Toaster"}[game]
    pictures = []
    for theme in ("", '[theme]\ntemplate = "card.svg"'):
        write_files({"set/game.toml": f'extends = "{game}"\n{theme}'})
        write_files({"set/card.svg": (ROOT / "docs" / "card.svg.j2").read_bytes()})
        assert cardc("print", "set", "--card", name).exit_code == 0
        pictures.append(Pdf("build/set/selected.pdf").picture(per_mm=4))
    assert ImageChops.difference(*pictures).convert("L").getextrema()[1] < 10
