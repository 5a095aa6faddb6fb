import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sources.reading import game, problems, read

from cardc.compiler.diagnostics.limits import MAX_CARDS, MAX_SOURCE_BYTES
from cardc.compiler.sources import SOURCE_SUFFIXES, collector, read_deck, read_source, wiki

ONE_CARD = {
    ".cards": ("", 'cheese "A"\n'),
    ".csv": ("name,type\n", "A,cheese\n"),
    ".wiki": ("", "{{card|title=A|type=cheese}}\n"),
}


@pytest.mark.parametrize("suffix", SOURCE_SUFFIXES)
def test_the_size_of_a_file(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    with path.open("wb") as file:
        file.truncate(MAX_SOURCE_BYTES + 1)
    (found,) = read_source(path, game()).diagnostics
    assert (found.code, found.place.file) == ("file-too-large", str(path))
    assert "20 MB" in found.message


@pytest.mark.parametrize("suffix", ONE_CARD)
def test_the_number_of_cards(tmp_path, monkeypatch, suffix):
    for module in (collector, wiki):
        monkeypatch.setattr(module, "MAX_CARDS", 5)
    start, card = ONE_CARD[suffix]
    five = "".join(card.replace("A", name) for name in "ABCDE")
    assert len(read(tmp_path / f"a{suffix}", start + five).cards) == 5
    source = read(tmp_path / f"a{suffix}", start + five * 2)
    assert (source.cards, problems(source)[0][:2]) == ([], ("too-many-cards", 6 + bool(start)))


def test_the_size_of_a_deck(tmp_path):
    (tmp_path / "a.deck").write_text("1000 Brie\n" * (MAX_CARDS // 1000) + "Gouda")
    assert problems(read_deck(tmp_path / "a.deck")) == [("too-many-cards", 51, 1)]


@pytest.mark.parametrize(("field", "most"), [("level", 1_000_000), ("copies", 1_000)])
def test_numbers(tmp_path, field, most):
    rows = "".join(f"A,cheese,{number}\n" for number in (most, most + 1, "9" * 9000))
    source = read(tmp_path / "a.csv", f"name,type,{field}\n{rows}")
    assert problems(source) == [("number-too-large", 3, 3), ("number-too-large", 4, 3)]
    assert len(source.diagnostics[1].message) < 120


def test_the_length_of_a_cell(tmp_path):
    source = read(tmp_path / "a.csv", f'name,type,text\nA,cheese,"{"x" * 200_000}"\nB,cheese,')
    assert (problems(source), len(source.cards)) == ([("cell-too-long", 2, 1)], 1)


def test_a_file_of_mistakes_is_given_up_on(tmp_path):
    found = problems(read(tmp_path / "a.cards", "Once upon a time\n" * 5000))
    assert (len(found), found[-1]) == (21, ("too-many-mistakes", 1001, 1))


PIECES = [
    *"\n\n\n\t \xa0,,;\"“”':#|=-(x3é\x0b\u2028",
    *("name,type,level,text\n", "cheese", 'cheese "A"\n', "  level:", "  ", "sep=", "game:"),
    *("{{card|title=A|type=", "|text=", "}}", "{{", "[[", "]]", "<b>", "</b>", "<br>", "<!--"),
    *("-->", "''", "&#1;", "&#xD800;", "\n*", "\n{|", "\n|}", "<nowiki>", "</nowiki>", "[//a b]"),
]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join).map(str.encode) | st.binary())
def test_any_file_gives_cards_or_diagnostics(tmp_path_factory, data):
    folder = tmp_path_factory.getbasetemp()
    for suffix in SOURCE_SUFFIXES:
        source = read(folder / f"any{suffix}", data)
        assert all(card.name.value for card in source.cards)
        assert all(found.place.line >= 1 for found in source.diagnostics)
    assert all(name.value for _, name in read_deck(folder / "any.csv").entries)


def test_the_width_of_a_row(tmp_path):
    text = "name,type\nA,cheese" + "," * 16_382
    assert len(read(tmp_path / "a.csv", text).cards) == 1
    assert problems(read(tmp_path / "a.csv", text + "x")) == [("sheet-too-large", 2, 1)]
