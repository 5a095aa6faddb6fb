import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from sources.reading import DATA, TYPED_GAMES, cards, game, problems, read

from cardc.compiler.sources import read_source

BOOKS = DATA / "workbooks"
SHEET = "xl/worksheets/sheet1.xml"
each_format = pytest.mark.parametrize("suffix", [".xlsx", ".ods"])


def edited(name, part, old, new):
    """A fixture with one change to its XML."""
    data = io.BytesIO()
    with ZipFile(BOOKS / name) as source, ZipFile(data, "w", ZIP_DEFLATED) as target:
        assert old.encode() in source.read(part)
        for member in source.namelist():
            content = source.read(member)
            if member == part:
                content = content.replace(old.encode(), new.encode(), 1)
            target.writestr(member, content)
    return data.getvalue()


@each_format
@pytest.mark.parametrize("name", TYPED_GAMES)
def test_a_workbook_gives_the_cards_of_its_csv(name, suffix):
    source = read_source(BOOKS / f"{name}{suffix}", game(name))
    assert source.cards
    assert not source.diagnostics
    assert cards(source) == cards(read_source(DATA / "typed" / f"{name}.csv", game(name)))


@each_format
def test_titles_merged_cells_comments_and_several_sheets(suffix):
    source = read_source(BOOKS / f"untidy{suffix}", game())
    assert cards(source) == [
        ("Brie", "cheese", {"level": 3}, ["forsight: draw 2"]),
        ("Comté", "cheese", {"level": 4}, ["draw 1", "repetitive: deal 1 to cheesy points"]),
        ("Fondue", "power up", {}, ["combine two cheeses you control"]),
    ]
    assert source.cards[0].extras == {"playtest notes": "too strong?"}
    assert source.cards[1].abilities[1].place.cell == 'sheet "Cards", row 7, column F'
    (skipped,) = source.diagnostics
    assert (skipped.code, skipped.severity) == ("skipped-sheet", "warning")
    assert '"Notes"' in skipped.message


@each_format
def test_cells_that_the_spreadsheet_changed(suffix):
    source = read_source(BOOKS / f"mistakes{suffix}", game())
    assert [(found.code, found.place.cell, found.card) for found in source.diagnostics] == [
        ("date-cell", 'sheet "mistakes", row 2, column C', "Dated"),
        ("formula-error", 'sheet "mistakes", row 3, column D', "Plussed"),
        ("bad-number", 'sheet "mistakes", row 4, column C', "Halved"),
    ]
    assert "#NAME?" in source.diagnostics[1].message
    assert cards(source)[3:] == [
        ("Summed", "cheese", {"level": 3}, []),
        ("1984", "cheese", {"level": 3}, ["draw 1"]),
    ]


def test_an_error_that_is_shown_but_not_marked(tmp_path):
    data = edited("mistakes.ods", "content.xml", 'calcext:value-type="error"', "")
    assert ("formula-error", 3, 4) in problems(read(tmp_path / "a.ods", data))


@pytest.mark.parametrize(
    ("name", "part", "text"),
    [
        ("gone.xlsx", "xl/sharedStrings.xml", "gain 5_x000D_\nlife"),
        ("gone.ods", "content.xml", "gain<text:tab/>5<text:line-break/>life"),
    ],
)
def test_other_line_breaks_in_a_cell(tmp_path, name, part, text):
    source = read(tmp_path / name, edited(name, part, "gain 5 life", text), "gone")
    assert ("Last Tin of Peaches", "action", {"level": 1}, ["gain 5", "life"]) in cards(source)


def test_a_formula_saved_without_its_result(tmp_path):
    source = read(tmp_path / "a.xlsx", edited("mistakes.xlsx", SHEET, "2</f><v>3</v>", "2</f><v/>"))
    assert problems(source)[-1] == ("formula-error", 5, 3)
    assert '"=1+2" was not saved' in source.diagnostics[-1].message


@each_format
@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:900] + bytes(200) + data[1100:], "damaged"),
        (lambda data: b"name,type\n", "not a workbook"),
        (lambda data: b"", "empty"),
        (lambda data: b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
    ],
)
def test_files_that_are_not_workbooks(tmp_path, suffix, spoil, says):
    data = spoil((BOOKS / f"gone{suffix}").read_bytes())
    (found,) = read(tmp_path / f"a{suffix}", data).diagnostics
    assert found.code == "bad-workbook"
    assert says in found.message


FAR_ROW = '<row r="1048576"><c r="XFD1048576"{}</row></sheetData>'
FAR_ODS = (
    '<table:table-row table:number-rows-repeated="1000000">'
    '<table:table-cell table:number-columns-repeated="16384"{}</table:table-row></table:table>'
)


@pytest.mark.parametrize(
    ("name", "part", "end", "far", "filled"),
    [
        ("gone.xlsx", SHEET, "</sheetData>", FAR_ROW, "><v>1</v></c>"),
        ("gone.ods", "content.xml", "</table:table>", FAR_ODS, ' office:value="1"/>'),
    ],
)
def test_a_far_cell_counts_only_if_it_is_filled(tmp_path, name, part, end, far, filled):
    (found,) = read(tmp_path / name, edited(name, part, end, far.format(filled))).diagnostics
    assert found.code == "sheet-too-large"
    assert found.place.cell.endswith("column XFD")
    source = read(tmp_path / name, edited(name, part, end, far.format("/>")), "gone")
    assert (len(source.cards), source.diagnostics) == (15, [])


def test_the_unpacked_size_is_bounded(tmp_path):
    data = io.BytesIO((BOOKS / "gone.xlsx").read_bytes())
    with ZipFile(data, "a") as archive:
        archive.writestr("xl/media/picture.bmp", b"")
        archive.getinfo("xl/media/picture.bmp").file_size = 200_000_000
    assert problems(read(tmp_path / "a.xlsx", data.getvalue())) == [("file-too-large", 1, 1)]


def test_repeated_text_counts_each_time(tmp_path):
    rows = (
        '<table:table-row table:number-rows-repeated="500000">'
        f'<table:table-cell office:value-type="string"><text:p>{"x" * 500}</text:p>'
        "</table:table-cell></table:table-row></table:table>"
    )
    data = edited("gone.ods", "content.xml", "</table:table>", rows)
    assert problems(read(tmp_path / "a.ods", data)) == [("file-too-large", 1, 1)]
