"""Runs the manual's examples, and holds its lists against the product."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

import cardc.compiler
import cardc.runtime
from cardc.compiler.diagnostics import limits
from cardc.compiler.emit.sheets.drawing import art
from cardc.compiler.project.sets import load_sets
from cardc.compiler.sources import rulebook, wiki
from cardc.compiler.tools.cli import main
from cardc.compiler.tools.playtest.sim import report
from cardc.compiler.tools.playtest.table import saving
from cardc.compiler.tools.playtest.testing.runner import run_tests
from cardc.grammar.errors import MAX_NESTING
from cardc.grammar.resolve import pronouns
from cardc.grammar.tree.shapes import MAX_NUMBER
from cardc.runtime.pool import FORMAT

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(text):
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_tutorial(cardc, write_files):
    write_files({})
    cards, typed, commands = Path("picnic/cards.cards"), {}, 0
    for language, text in blocks(page("tutorial.md")):
        if language == "cards":
            # A card that is shown again has been edited.
            header = text.partition("\n")[0]
            kept = cards.read_text("utf-8").replace(typed.get(header, "\0"), "")
            cards.write_text(f"{kept}\n{text}", "utf-8")
            typed[header] = text
        elif language == "csv":
            Path("boats.csv").write_text(text, "utf-8")
        elif language == "deck":
            Path("picnic/first.deck").write_text(Path("picnic/first.deck").read_text() + text)
        for session in text.split("$ cardc ")[1:]:
            command, *shown = session.splitlines()
            result = cardc(*shlex.split(command))
            assert result.exit_code == ("error[" in session), result.output
            # Whole lines, in order. An ellipsis stands for any text.
            lines = (".*".join(map(re.escape, re.split(" ?… ?", line))) for line in shown)
            assert re.search("(?m)^" + r"\n(?:.*\n)*?".join(lines) + "$", result.output), shown
            commands += 1
    assert commands == 9
    assert len(list(Path("build/picnic").glob("*.pdf"))) == 2


def test_the_first_command_in_the_readme(cardc, tmp_path):
    sheet = re.search(r"cardc build (\S+)", PAGES[0].read_text("utf-8"))[1]
    assert cardc("build", ROOT / sheet, "-o", tmp_path).exit_code == 0
    assert (tmp_path / Path(sheet).stem / "proof.pdf").exists()


@pytest.mark.parametrize(("name", "tests"), [("language.md", 0), ("testing.md", 1)])
def test_whole_files_in_the_manual(write_files, name, tests):
    files = [text for _, text in blocks(page(name)) if text.startswith("game:")]
    assert files
    for text in files:
        write_files({"x.cards": text})
        (card_set,) = load_sets("x.cards")
        assert card_set.diagnostics == []
        assert card_set.cards
        assert [outcome.passed for outcome in run_tests(card_set)] == [True] * tests


def test_every_example_in_the_language_tables_compiles(write_files):
    tables = page("language.md").partition("| Ability |")[2].partition("## Parts")[0]
    cells = [row.split("|")[2] for row in tables.splitlines() if row.startswith("| ")]
    lines = [line for cell in cells for line in re.findall("`(.*?)`", cell)]
    assert len(lines) > 50
    cards = [f'cheese "{number}"\n  level: 1\n  {line}\n' for number, line in enumerate(lines)]
    start = blocks(page("language.md"))[0][1] + 'cheese "Curd"\n  level: 1\n'
    write_files({"x.cards": start + "".join(cards)})
    assert load_sets("x.cards")[0].diagnostics == []


def test_the_python_examples(cardc, write_files):
    write_files({})
    shutil.copytree(ROOT / "cards", "cards")
    assert cardc("build", "cards/cheese").exit_code == 0
    playing, compiling = (text for kind, text in blocks(page("python.md")) if kind == "python")
    assert len(playing.splitlines()) == 10
    loaded = "print([m for m in sys.modules if m.startswith(('lark', 'jinja2', 'cardc.compiler'))])"

    def run(code):
        return subprocess.check_output([sys.executable, "-c", code], text=True)

    assert re.fullmatch(r"win [01] \w+\n\[\]\n", run(playing + loaded))
    assert int(run(compiling)) == len(load_sets("cards/dvorak")[0].cards) > 0


def test_the_public_names_are_those_listed():
    text = page("python.md")
    exported = {
        name
        for each in (cardc.runtime, cardc.compiler)
        for name in each.__all__
        if getattr(each, name)
    }
    heads = re.findall(r"(?m)^\| (`.*?) \|", text)
    others = re.search(r"(?s)__all__`(.*?)Whatever", text)[1]
    promised = set(re.findall(r"`(\w+)", " ".join([*heads, others])))
    # These two are named in the rows of what holds them.
    assert promised | {"Event", "Value"} == exported


def test_the_versions_of_files_are_those_listed():
    listed = re.findall(r"(?m)\| (\d) \|$", page("reference.md"))
    assert list(map(int, listed)) == [FORMAT, saving.VERSION, report.VERSION]


def test_the_limits_are_those_listed():
    rows = re.findall(r"(?m)^\| .* \| (\d.*) \|$", page("reference.md").partition("## Limits")[2])
    figures = [re.findall(r"(\d[\d,]*)( MB| million)?", row) for row in rows]
    assert [[int(n.replace(",", "")) * (10**6 if m else 1) for n, m in row] for row in figures] == [
        [limits.MAX_SOURCE_BYTES],
        [limits.MAX_UNPACKED_BYTES],
        [limits.MAX_SHEET_CELLS],
        [limits.MAX_COLUMNS],
        [limits.MAX_CARDS],
        [limits.MAX_COPIES],
        [limits.MAX_ABILITY_LENGTH, MAX_NESTING],
        [pronouns.walk.MOST_LOOPS],
        [limits.MAX_NESTING],
        [rulebook.MOST_DEPTH],
        [MAX_NUMBER],
        [art.MOST_BYTES, art.MOST_PIXELS],
        [limits.MAX_WIKI_CARD_LENGTH, wiki._MOST_TAGS, limits.MAX_NESTING],
        [limits.MAX_MISTAKES, 20],
    ]


def test_the_commands_and_flags_are_those_listed():
    rows = re.findall(r"^\| `cardc (\w+).*", page("reference.md"), re.MULTILINE)
    context = click.Context(main)
    assert sorted(rows) == sorted(main.list_commands(context))
    for name in rows:
        row = re.search(rf"^\| `cardc {name}\b.*", page("reference.md"), re.MULTILINE)[0]
        options = [p for p in main.get_command(context, name).params if isinstance(p, click.Option)]
        assert {*re.findall(r"`(-[\w-]+)`", row), "--game"} == {f for p in options for f in p.opts}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    text = re.sub(r"(?s)```.*?```", "", path.read_text("utf-8"))
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text):
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        assert target.exists(), link
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else []
        slugs = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
        assert not anchor or anchor in slugs, link
