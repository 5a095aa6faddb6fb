import pytest

from cardc.compiler.diagnostics import spelling
from cardc.compiler.diagnostics.spelling import Speller, closest


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("BRIE", "Brie"), ("Bire", "Brie"), ("Bree", "Brie"), ("Bxxe", None), ("x", None), ("", None)],
)
def test_a_slip_is_a_letter_or_two(typed, meant):
    assert closest(typed, ["Gouda", "Brie", "y"]) == meant


def test_suggesting_stops_after_a_fixed_amount_of_work(monkeypatch):
    monkeypatch.setattr(spelling, "_MOST_COMPARISONS", 4)
    known = Speller(["Gouda", "Brie"])
    assert [closest("Bire", known) for _ in range(3)] == ["Brie", "Brie", None]
