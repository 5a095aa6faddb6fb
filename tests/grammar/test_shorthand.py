"""Text as people type it in a hurry means what the full sentence does."""

from functools import cache
from pathlib import Path

import pytest

from cardc.compiler.project.sets import load_sets
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon import Lexicon
from cardc.grammar.reader import read


@cache
def lexicon_of(game):
    return load_sets(Path(__file__).parents[2] / "cards" / game)[0].lexicon


def cases(name):
    kind = ""
    for line in (Path(__file__).parent / name).read_text("utf-8").splitlines():
        if line.startswith("== "):
            kind = line[3:]
        elif line and not line.startswith("#"):
            game, _, does = kind.partition(" ")
            fights = {"fights": True, "stands": False}.get(does)
            yield pytest.param(game, Speaker(stays=does != "goes", fights=fights), line, id=line)


@pytest.mark.parametrize(
    ("game", "speaker", "line"),
    [*cases("shorthand.txt"), *cases("loose.txt"), *cases("paraphrases.txt")],
)
def test_it_is_read_in_full_or_refused(game, speaker, line):
    short, full = (each.strip() for each in line.split(" | "))
    if full == "refused":
        with pytest.raises((ParseError, ReadingError)):
            read(short, lexicon_of(game), speaker)
    else:
        assert read(short, lexicon_of(game), speaker) == read(full, lexicon_of(game), speaker)


def test_a_word_of_the_set_is_never_taken_for_shorthand():
    lexicon = Lexicon(lexicon_of("gone").dialect, tags=["bot"])
    (ability,) = read("destroy tgt bot", lexicon, Speaker(stays=False)).abilities
    assert [each.name for each in ability.block[0].cards.filter.qualities] == ["bot"]
