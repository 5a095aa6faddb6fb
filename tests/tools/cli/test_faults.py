"""A machine that does not co-operate gives a message, and loses nothing."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

UNTIDY = 'game: dvorak\nthing   "A"\n      draw 1\n'


def test_fmt_leaves_a_read_only_file(cardc, write_files):
    write_files({"a.cards": UNTIDY})
    Path("a.cards").chmod(0o444)
    result = cardc("fmt", "a.cards")
    assert (result.exit_code, Path("a.cards").read_text()) == (1, UNTIDY)
    assert "I can't save a.cards: it is read-only" in result.stderr


@pytest.mark.parametrize("arguments", [["sim", "--html"], ["play", "--humans=0", "--save"]])
def test_no_game_is_played_for_a_read_only_file(cardc, write_files, arguments):
    write_files({"a.cards": UNTIDY + "      copies: 20\n", "out": ""})
    Path("out").chmod(0o444)
    result = cardc(*arguments, "out", "a.cards")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "I can't use out: it is read-only" in result.stderr


def test_a_file_where_the_report_needs_a_folder(cardc, write_files):
    write_files({"a.cards": UNTIDY})
    result = cardc("sim", "a.cards", "--html", "a.cards/report.html")
    assert "I can't use a.cards: a file of that name is in the way" in result.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["check", "a.cards", "--json"], ["phrases"]])
def test_output_that_cannot_be_written(write_files, arguments):
    write_files({"a.cards": UNTIDY})
    command = [sys.executable, "-m", "cardc.compiler.cli", *arguments]
    with Path(os.devnull).open() as unwritable:
        done = subprocess.run(command, stdout=unwritable, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert "bad file descriptor" in done.stderr
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr


def started(*arguments, before=""):
    code = f"{before}\nfrom cardc.compiler.cli import main\nmain()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", code, *arguments], text=True, **pipes)


def test_a_reader_that_has_gone_gets_no_complaint():
    run = started("phrases")
    run.stdout.close()
    assert (run.stderr.read(), run.wait()) == ("", 1)


def test_closed_streams(write_files):
    write_files({"a.cards": UNTIDY + "      copies: 20\n"})
    closed = "import sys; sys.stdin = sys.stderr = None"
    run = started("sim", "a.cards", "--games=1", "--jobs=1", "--bot=random", before=closed)
    assert ("1 game" in run.stdout.read(), run.wait()) == (True, 0)


AT_AN_IMPORT = """
import signal, sys
class Named:
    def __set_name__(*_): signal.raise_signal(signal.SIGINT)
class Dropped:
    def __del__(_): signal.raise_signal(signal.SIGINT)
sys.addaudithook(lambda event, about: event == "import" and about[0] == "cardc.grammar" and {})
"""


@pytest.mark.parametrize(
    "press", ["signal.raise_signal(signal.SIGINT)", "type('A', (), {'a': Named()})", "Dropped()"]
)
def test_ctrl_c_during_the_imports(press):
    run = started("phrases", before=AT_AN_IMPORT.format(press))
    out, said = run.communicate()
    assert (out, said.replace("Stopped.", "").strip(), run.returncode) == ("", "", 130)


# Like Typst, it does not return to Python for a signal.
IN_TYPST = """
import os, signal, time, typst
class Compiler:
    def __init__(*_, **__): pass
    def compile(*_, **__):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        os.write(1, b"setting\\n")
        time.sleep(600)
typst.Compiler = Compiler
"""


def test_ctrl_c_while_typst_works(write_files):
    write_files({"a.cards": UNTIDY})
    run = started("print", "a.cards", before=IN_TYPST)
    try:
        assert run.stdout.readline() == "setting\n"
        run.send_signal(signal.SIGINT)
        assert (run.communicate(timeout=60)[1], run.returncode) == ("\nStopped.\n", 130)
    finally:
        run.kill()
    assert not Path("build").exists()
