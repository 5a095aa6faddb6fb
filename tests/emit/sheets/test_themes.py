"""`[theme]`, and a designer's own template."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from emit.sheets.printed import BLUE, GREEN, RED, WHITE, Pdf, color_at, orchard, tree

from cardc.compiler.emit.sheets.proofs import proof_pdf
from cardc.compiler.emit.sheets.typesetter import TEMPLATES
from cardc.compiler.project.sets import load_sets

OAK = "build/set/png/Oak.png"


@pytest.fixture
def with_template(write_files):
    def write(template, *cards):
        write_files(orchard(*cards, theme='template = "card.svg"') | {"set/card.svg": template})

    return write


@pytest.mark.parametrize(
    ("line", "message", "hint"),
    [
        ('fram = "round"', 'the theme has no setting "fram"', 'did you mean "frame"?'),
        ('colors.tre = "red"', 'no setting "colors.tre"', 'did you mean "colors.tree"?'),
        ('fonts.flavour = "x"', "no setting", "choose from fonts.title, fonts.text"),
        ('paper = "#12"', '"#12" is not a colour', 'write it as "#e5832b"'),
        ('colors.tree = "gren"', '"gren" is not a colour', 'did you mean "green"?'),
        ("frame = 3", "must be text", ""),
        ('pictures.tree = "robot"', "not a style of picture", 'did you mean "robots"?'),
        ('icons.level = "pinecone"', "not a built-in icon", "choose from arrow, bolt"),
        ('size = "huge"', "not a card size", ""),
        ('back = "back.png"', "can't find the file", ""),
        ('template = "../card.svg"', "outside the set's folder", ""),
    ],
)
def test_a_mistake_in_the_theme(write_files, line, message, hint):
    write_files(orchard(theme=line))
    (error,) = load_sets("set")[0].diagnostics
    assert (error.severity, error.place.line) == ("error", 11)
    assert message in error.message and hint in error.hint


def test_checking_loads_nothing_heavy():
    code = "import sys, cardc.compiler.emit.sheets.look.checks; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "cardc.compiler.emit.sheets.look.theme" in loaded.split()
    assert {"typst", "jinja2", "PIL", "uharfbuzz"}.isdisjoint(loaded.split())


def test_a_column_beats_a_tag_and_a_tag_beats_a_type(write_files, cardc):
    files = orchard(tree("Oak"), tree("Elm", "tags: wet"))
    files["set/game.toml"] += 'colors.tree = "#f00"\ncolors.wet = "#00f"'
    write_files(files | {"set/b.csv": "name,type,level,tags,color\nAsh,tree,1,wet,0f0"})
    cardc("print", "set", "--format", "png")
    colors = [color_at(f"build/set/png/{name}.png", 35, 4) for name in ("Oak", "Elm", "Ash")]
    assert colors == [RED, BLUE, GREEN]


@pytest.mark.parametrize("size", ["poker", "bridge", "mini", "tarot", "88x63"])
@pytest.mark.parametrize("game", ["cheese", "gone", "fight", "dvorak"])
def test_each_game_prints_its_aids_and_back_without_warnings(write_files, cardc, game, size):
    write_files({"set.cards": f"game: {game}\n"})
    result = cardc("print", "set.cards", "--aids", "--duplex", "long", "--size", size)
    assert (result.exit_code, "overflow" in result.stderr) == (0, False)
    assert "How to play".casefold() in Pdf().text().casefold()


def test_a_template_draws_the_card(with_template, cardc):
    with_template(
        """
        <rect x="-50" y="-50" width="200" height="60" fill="#f00"/>
        <text x="5" y="40" font-size="4" font-family="Source Sans Pro">{{ card.name }}</text>
        {{ text("Level " ~ card.stats.level, 5, 20, 50, 10) }}
        """,
        tree("<b>Oak & {{ 7 }}"),
    )
    assert cardc("print", "set", "--no-marks").stderr == ""
    assert Pdf().text() == "<b>Oak & {{ 7 }} Level 3"
    # Nothing spills past the card's edge.
    picture = Pdf().picture(per_mm=1)
    assert [picture.getpixel(at) for at in ((40, 20), (80, 20), (40, 10))] == [RED, WHITE, WHITE]


def test_a_whole_svg_document_is_a_template(with_template, cardc):
    with_template("""
        <?xml version="1.0" encoding="UTF-8"?>
        <!-- Saved by a drawing program -->
        <svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm" viewBox="0 0 630 880">
          <rect y="440" width="630" height="440" fill="#00f"/>
        </svg>
    """)
    cardc("print", "set", "--format", "png")
    assert [color_at(OAK, 62, y) for y in (43, 45)] == [WHITE, BLUE]


def test_a_copy_of_the_built_in_template_prints_the_same(write_files, with_template):
    card = tree("Oak", "tags: old", "flavor: Tall.")
    write_files(orchard(card))
    usual = proof_pdf(load_sets("set")[0])
    with_template((TEMPLATES / "card.svg.j2").read_bytes(), card)
    assert proof_pdf(load_sets("set")[0]) == usual


def test_the_template_in_the_manual_works(with_template, cardc):
    manual = (Path(__file__).parents[3] / "docs/printing.md").read_text(encoding="utf-8")
    with_template(re.findall(r"```jinja\n(.*?)```", manual, re.DOTALL)[0])
    assert cardc("print", "set", "--strict").exit_code == 0
    assert "Oak" in Pdf().text()


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ card.nmae }}", 'there is no "nmae" here'),
        ("{{ 1 / 0 }}", "division by zero"),
        ("<rect x=1/>", "its SVG is broken"),
        ('{{ text("a", "1mm", 0, 9, 9) }}', "must be numbers"),
        ('{{ text("a", 0, 0, 9, 9, color="blurple") }}', '"blurple" is not a colour'),
        ('{{ text("a", 0, 0, 9, 9, colour="red") }}', "colour"),
        ('{{ icon("acorn", 0, 0, 9) }}', 'there is no icon "acorn"'),
        ("{{ text.__self__ }}", "templates may not use"),
        ("{{ card.text._paragraphs }}", "templates may not use"),
        ('{% include "../secret.png" %}', "cannot include or extend"),
        ('{{ image("../secret.png", 0, 0, 9, 9) }}', "outside the set's folder"),
        ('<image href="../secret.png"/>', 'it links to "../secret.png"'),
        ('{{ "a" * 1000000000000 }}', "too many times"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "calls itself without end"),
    ],
)
def test_a_mistake_in_a_template_is_told_once_at_its_line(with_template, mistake, said):
    with_template(
        f"{{% for n in range(5) %}}\n<g/>\n{{% endfor %}}\n{mistake}\n<g/>\n",
        tree("Oak"),
        tree("Elm"),
    )
    data, (error,) = proof_pdf(load_sets("set")[0])
    assert (data, Path(error.place.file).name, error.place.line) == (b"", "card.svg", 4)
    assert said in error.message


def test_typst_code_in_a_template_is_only_text(with_template):
    with_template("""{{ text('#read("a.cards")', 5, 5, 50, 9) }} #panic()""")
    assert Pdf(proof_pdf(load_sets("set")[0]).data).text() == '#read("a.cards")'
