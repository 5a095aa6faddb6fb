"""A machine that does not co-operate gives a message, and loses nothing."""

import os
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


@pytest.mark.parametrize("arguments", [["--help"], ["check", "a.cards", "--json"], ["phrases"]])
def test_output_that_cannot_be_written(write_files, arguments):
    write_files({"a.cards": UNTIDY})
    command = [sys.executable, "-m", "cardc.compiler.tools.cli", *arguments]
    with Path(os.devnull).open() as unwritable:
        done = subprocess.run(command, stdout=unwritable, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert "bad file descriptor" in done.stderr
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
