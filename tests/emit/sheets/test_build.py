"""`cardc build` writes three files together, or none."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import watchfiles
from emit.sheets.printed import Pdf, orchard, tree, trees

from cardc.compiler.emit.sheets import proofs
from cardc.compiler.emit.sheets.drawing.painter import Painter
from cardc.compiler.project.build import build_set
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.cli.build import progress_bar

OAK = tree("Oak", "when this is played, draw 2", "copies: 3")


def output(folder="build/set"):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.fixture
def first_build(write_files, cardc):
    """The output of a build, after which the source has changed."""
    write_files(orchard(OAK))
    cardc("build", "set")
    write_files(orchard(tree("Elm", "when this is played, draw 3")))
    return output()


def test_a_build(write_files, cardc):
    write_files(orchard(OAK, *trees(9)))
    result = cardc("build", "set")
    assert (result.exit_code, result.stderr) == (0, "")
    assert sorted(output()) == ["cards.json", "effects.py", "proof.pdf"]
    compile(output()["effects.py"], "effects.py", "exec")
    oak = json.loads(output()["cards.json"])["cards"][0]
    assert (oak["name"], oak["text"]) == ("Oak", "When this card is played, draw 2 cards.")
    proof = Pdf("build/set/proof.pdf")
    assert [card[2:] for card in proof.cards(0)] == [(63, 88)] * 9
    assert len(proof.cards(1)) == 1


def test_the_same_input_gives_the_same_bytes_in_another_process(write_files, cardc):
    write_files(orchard(OAK, *trees(3)))
    cardc("build", "set")
    command = [
        sys.executable,
        "-m",
        "cardc.compiler.cli",
        "build",
        Path("set").resolve(),
        "-o",
        "b",
    ]
    subprocess.run(
        command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    assert output("b/set") == output()


@pytest.mark.parametrize(
    ("line", "options"),
    [("drow 2", []), ("art: a.png", []), ("flavor: " + "W" * 60, ["--strict"])],
    ids=["text", "art", "strict"],
)
def test_a_failed_build_leaves_the_last_one(first_build, write_files, cardc, line, options):
    write_files(orchard(tree("Elm", line)) | {"set/a.png": b"broken"})
    result = cardc("build", "set", *options)
    assert (result.exit_code, "nothing was written" in result.stderr) == (1, True)
    assert output() == first_build


def test_layout_warnings_are_shown_and_do_not_fail(write_files, cardc):
    write_files(orchard(tree("Elm", "flavor: " + "W" * 60)))
    result = cardc("build", "set")
    assert (result.exit_code, "warning[overflow]" in result.stderr) == (0, True)


def test_a_file_that_cannot_be_replaced_undoes_the_others(first_build, cardc, monkeypatch):
    def replace(source, target, real=Path.replace):
        if target.name == "proof.pdf":
            raise PermissionError(13, "Permission denied")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    result = cardc("build", "set")
    assert (result.exit_code, "proof.pdf: permission denied" in result.stderr) == (1, True)
    assert output() == first_build


def test_ctrl_c_waits_until_all_three_are_replaced(first_build, cardc, monkeypatch):
    def replace(source, target, real=Path.replace):
        signal.raise_signal(signal.SIGINT)
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert cardc("build", "set").exit_code == 130
    finally:
        signal.signal(signal.SIGINT, before)
    assert output().keys() == first_build.keys()
    assert all(b"Elm" in output()[name] for name in ("effects.py", "cards.json"))


def test_two_sets_of_one_name_are_an_error(write_files, cardc):
    write_files({f"all/{path}.cards": "game: dvorak\n" for path in ("a/Promo", "b/promo")})
    result = cardc("build", "all")
    assert (result.exit_code, "error[duplicate-set]" in result.stderr) == (1, True)
    assert not Path("build").exists()


def test_one_broken_set_does_not_stop_another(write_files, cardc):
    card = 'game: dvorak\naction "Go"\n  {} 2\n'
    write_files({"all/a.cards": card.format("drow"), "all/b.cards": card.format("draw")})
    assert cardc("build", "all").exit_code == 1
    assert [path.name for path in Path("build").iterdir()] == ["b"]
    assert cardc("build", "all", "--manual").exit_code == 0


def test_watching_builds_after_each_change_and_outlives_errors(write_files, cardc, monkeypatch):
    def watch(*folders, watch_filter, **_):
        assert folders == (Path("set").resolve(),)
        changed = ("a.cards", "art/a.png", "out", "out/set/proof.pdf", ".git/index", "a.cards~")
        seen = [name for name in changed if watch_filter(None, str(folders[0] / name))]
        assert seen == ["a.cards", "art/a.png"]
        yield set()
        yield set()
        for card in (tree("Elm", "drow 2"), tree("Ash")):
            write_files(orchard(card))
            yield {"a.cards"}

    monkeypatch.setattr(watchfiles, "watch", watch)
    write_files(orchard())
    result = cardc("build", "set", "--watch", "-o", "set/out")
    assert (result.stdout.count("1 card in"), result.stderr.count("Watching")) == (2, 3)
    assert "Ash" in Pdf("set/out/set/proof.pdf").text()


@pytest.mark.parametrize(
    ("terminal", "total", "shown"), [(True, 500, True), (True, 5, False), (False, 500, False)]
)
def test_progress_is_for_long_runs_on_a_terminal(capsys, monkeypatch, terminal, total, shown):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with progress_bar("[orchard]") as advance:
        advance(1, total)
    assert ("[orchard]" in capsys.readouterr().err) == shown


def test_a_rebuild_draws_only_the_pages_that_changed(write_files, monkeypatch):
    monkeypatch.setattr(proofs, "_PAGES_IN_A_PART", 1)
    drawn, front = [], Painter.front
    monkeypatch.setattr(Painter, "front", lambda *args: drawn.append(args[1].name) or front(*args))

    def built(cards, earlier=None):
        drawn.clear()
        write_files(orchard(*cards))
        made = build_set(load_sets("set")[0], Path("out"), earlier=earlier)
        return made, Path("out/proof.pdf").read_bytes()

    edited = [tree("Oak", "flavor: A line that moves the rest."), *trees(10)]
    first, _ = built([tree("Oak"), *trees(10)])
    second, reused = built(edited, first)
    assert drawn == ["Oak", *(f"Tree{number:02}" for number in range(8))]
    assert reused == built(edited)[1]
    built([*edited, tree("Yew")], second)
    assert len(drawn) == 12


def test_watching_redraws_when_a_template_changes(write_files, cardc, monkeypatch):
    def watch(*_, **__):
        yield set()
        write_files({"set/t.svg": "{{ text('after', 5, 5, 50, 9) }}"})
        yield {(watchfiles.Change.modified, "set/t.svg")}

    monkeypatch.setattr(watchfiles, "watch", watch)
    write_files(orchard(theme='template = "t.svg"') | {"set/t.svg": "<g/>"})
    cardc("build", "set", "--watch")
    assert Pdf("build/set/proof.pdf").text() == "after"
