"""Workbooks written as XML, for what no fixture has."""

# ruff: noqa: E501
import io
from zipfile import ZipFile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
#: A cell's `s` is its place here.
STYLES = {
    "plain": (0, 0),
    "bold": (1, 0),
    "struck": (2, 0),
    "percent": (0, 9),
    "month-day": (0, 164),
    "signed": (0, 165),
}


class Xml(str):
    """The rest of a cell's element, from its attributes on."""


def styled(style, value):
    attribute = f's="{list(STYLES).index(style)}"'
    if isinstance(value, str):
        return Xml(f'{attribute} t="inlineStr"><is><t>{value}</t></is>')
    return Xml(f"{attribute}><v>{value}</v>")


def runs(*parts):
    """Each part is text, or a font's XML and text."""
    pairs = [("", part) if isinstance(part, str) else part for part in parts]
    inner = "".join(
        f'<r>{font and f"<rPr>{font}</rPr>"}<t xml:space="preserve">{text}</t></r>'
        for font, text in pairs
    )
    return Xml(f't="inlineStr"><is>{inner}</is>')


def formula(text, value):
    return Xml(f"><f>{text}</f><v>{value}</v>")


def _zipped(parts):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def _sheet(rows, merges):
    body = "".join(
        f'<row r="{number}">'
        + "".join(
            f'<c r="{letter}{number}" {cell if isinstance(cell, Xml) else styled("plain", cell)}</c>'
            for letter, cell in zip("ABCDEFGHIJKL", row, strict=False)
            if cell != ""
        )
        + "</row>"
        for number, row in enumerate(rows, 1)
    )
    merged = "".join(f'<mergeCell ref="{each}"/>' for each in merges)
    return f"<worksheet {MAIN}><sheetData>{body}</sheetData><mergeCells>{merged}</mergeCells></worksheet>"


def xlsx(sheets, merges=(), hidden=(), calculated=True):
    names = list(enumerate(sheets, 1))
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n}" r:id="r{n}" state="{"hidden" if name in hidden else "visible"}"/>'
        for n, name in names
    )
    links = "".join(
        f'<Relationship Id="r{n}" Type="{LINKS}/worksheet" Target="worksheets/{n}.xml"/>'
        for n, _ in names
    )
    styles = "".join(f'<xf fontId="{a}" numFmtId="{b}"/>' for a, b in STYLES.values())
    stale = "" if calculated else '<calcPr fullCalcOnLoad="1"/>'
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="r" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>{listed}</sheets>{stale}</workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": f"<styleSheet {MAIN}><numFmts>"
        '<numFmt numFmtId="164" formatCode="m-d"/><numFmt numFmtId="165" formatCode="+0;-0"/>'
        "</numFmts><fonts><font/><font><b/></font><font><strike/></font></fonts>"
        f"<cellXfs>{styles}</cellXfs></styleSheet>",
    }
    return _zipped(
        parts | {f"xl/worksheets/{n}.xml": _sheet(sheets[name], merges) for n, name in names}
    )


def ods(*rows):
    """Each cell is the XML of its paragraph, or a whole element."""

    def cell(xml):
        whole = f'<table:table-cell office:value-type="string"><text:p>{xml}</text:p></table:table-cell>'
        return xml if xml.startswith("<table:") else whole

    fonts = {"S": 'style:text-line-through-style="solid"', "B": 'fo:font-weight="bold"'}
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties {font}/></style:style>'
        for name, font in fonts.items()
    )
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    content = (
        f"<office:document-content><office:automatic-styles>{styles}</office:automatic-styles>"
        f'<office:body><office:spreadsheet><table:table table:name="Cards">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return _zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})
