from cardc.compiler.diagnostics import Place
from cardc.compiler.diagnostics.hints import cause_of, listing, unknown


def test_a_long_list_is_cut_but_never_by_one():
    assert listing("abc", most=2) == "a, b and c"
    assert listing("abcd", "or", most=2) == "a, b or 2 more"


def test_a_name_that_is_no_slip_gets_the_other_hint():
    place = Place("a.deck", 1, 3, 4, "3 Bire")
    slip, other = (unknown("c", "m", "Bire", place, [name], "add it") for name in ("Brie", "Gouda"))
    assert (slip.hint, slip.suggestion) == ('did you mean "Brie"?', "3 Brie")
    assert (other.hint, other.suggestion) == ("add it", None)


def test_a_system_error_without_a_number():
    assert cause_of(OSError("Too many links")) == "too many links"
