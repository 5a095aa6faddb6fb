"""Small sets of the tests' own, so that tuning a shipped deck breaks nothing here."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest

from cardc.compiler.model import CardSet
from cardc.compiler.project.sets import load_sets

SETS = Path(__file__).parent / "sets"


def _checked(path: Path) -> CardSet:
    [card_set] = load_sets(path)
    assert [found.message for found in card_set.diagnostics if found.severity == "error"] == []
    return card_set


@pytest.fixture(scope="session")
def sets() -> Path:
    return SETS


@pytest.fixture(scope="session")
def sample() -> Callable[[str], CardSet]:
    """One of the sets in the folder beside this file."""
    return lambda name: _checked(SETS / name)


@pytest.fixture(scope="session")
def genre() -> Callable[[str], CardSet]:
    """One of the shipped games that have a rulebook."""
    return cache(lambda name: _checked(SETS.parents[3] / "cards" / name))


@pytest.fixture
def set_of(tmp_path: Path) -> Callable[[str], CardSet]:
    def load(text: str) -> CardSet:
        path = tmp_path / "own.cards"
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return _checked(path)

    return load
