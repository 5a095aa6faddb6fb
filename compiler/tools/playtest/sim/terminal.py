"""The report as tables in the terminal."""

from collections.abc import Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from cardc.compiler.diagnostics.hints import counted
from cardc.compiler.tools.playtest.sim import phrasing
from cardc.compiler.tools.playtest.sim.estimates import Estimate
from cardc.compiler.tools.playtest.sim.report import Comparison, Report
from cardc.compiler.tools.playtest.table.styles import plain

_VERDICTS = {"too strong": "bold red", "too weak": "bold blue"}
_BAR = 30
_MOST_ROWS = 15
_MOST_CARDS = 200


def show(report: Report, console: Console) -> None:
    console.print(plain(report["set"], "bold"), plain(phrasing.subtitle(report)), sep=": ")
    for part in _parts(report):
        console.print()
        console.print(part)
    for problem in report["problems"][:_MOST_ROWS]:
        console.print()
        games = counted(problem["games"], "game")
        console.print(plain(f"In {games}: {problem['description']}. To watch one:", "yellow"))
        # Unbroken, so that it can be copied.
        console.print(plain(f"  {problem['replay']}"), soft_wrap=True)
    console.print()
    for finding in phrasing.findings(report):
        console.print(plain(finding, "bold"))
    for line in phrasing.left_out(report):
        console.print(plain(line, "yellow"))
    for note in report["notes"]:
        console.print(plain(note))


def _parts(report: Report) -> Iterator[RenderableType]:
    if report["table"]:
        yield _rates("Together", {"the table": report["table"]})
    if report["decks"]:
        yield _rates("Deck", report["decks"])
    if report["seats"]:
        yield _rates("Seat (1 goes first)", report["seats"])
    if len(report["pairings"]) > 1:
        yield _pairings(report)
    yield _endings(report)
    yield plain(f"Length: {phrasing.length(report)}.")
    yield _cards(report)
    yield Text("\n".join(phrasing.key(report)), "dim")
    if "against" in report:
        yield Text("\n").join(map(plain, phrasing.edits(report["against"])))
        yield _changes(report["against"])


def _table(*headings: str) -> Table:
    """A heading that starts with `>` is over numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        if heading.startswith(">"):
            table.add_column(heading[1:], justify="right", no_wrap=True)
        else:
            table.add_column(heading, overflow="fold")
    return table


def _rate(known: Estimate | None) -> Text:
    return Text.assemble(phrasing.rate(known), (f" {phrasing.rate_range(known):>5}", "dim"))


def _rates(heading: str, rates: dict[str, Estimate]) -> Table:
    table = _table(heading, ">Wins", "")
    for name, known in rates.items():
        table.add_row(plain(name), _rate(known), Text("■" * round(known["value"] * _BAR), "cyan"))
    return table


def _pairings(report: Report) -> Table:
    table = _table("Pairing", ">Games", "Side", ">Wins", ">Draws", ">Unfinished")
    pairings = report["pairings"]
    for pairing in pairings[: 3 * _MOST_ROWS]:
        sides = list(pairing["win_rates"].items())[: 1 if report["players"] == 2 else None]
        table.add_row(
            plain(" v ".join(pairing["decks"])),
            f"{pairing['games']:,}",
            Text("\n").join(plain(name) for name, _ in sides),
            Text("\n").join(_rate(known) for _, known in sides),
            f"{pairing['draws']:,}",
            f"{pairing['unfinished']:,}",
        )
    _say_left_out(table, len(pairings))
    return table


def _endings(report: Report) -> Table:
    table = _table("Ending", "", ">Games", ">")
    for ending in report["endings"][:_MOST_ROWS]:
        games = ending["games"]
        share = phrasing.share(games, report["games"])
        table.add_row(ending["outcome"], plain(ending["description"]), f"{games:,}", share)
    _say_left_out(table, len(report["endings"]))
    return table


def _cards(report: Report) -> Table:
    market = phrasing.has_market(report)
    got = "bought" if market else "drawn"
    table = _table(
        "Card",
        f">{got.title()}",
        ">Played",
        ">Stuck",
        f">Wins if\n{got}",
        ">Wins\nif not",
        ">Effect",
    )
    cards = report["cards"]
    if len(cards) > _MOST_CARDS:
        cards = cards[: _MOST_CARDS // 2] + cards[-_MOST_CARDS // 2 :]
    for card in cards:
        style = _VERDICTS.get(card["verdict"] or "", "")
        name = plain(card["name"], style)
        if marks := [mark for mark in (card["verdict"], *phrasing.marks(card)) if mark]:
            name.append(f" ({', '.join(marks)})")
        effect = Text.assemble(
            (phrasing.effect(card["effect"]), style),
            (f" {phrasing.effect_range(card['effect']):>4}", "dim"),
        )
        table.add_row(
            name,
            f"{card['bought' if market else 'drawn']:,}",
            phrasing.share(card["played"], card["drawn"]),
            phrasing.share(card["stuck"], card["drawn"]),
            _rate(card["win_rate_drawn"]),
            _rate(card["win_rate_not_drawn"]),
            effect,
        )
    _say_left_out(table, len(report["cards"]))
    return table


def _changes(against: Comparison) -> Table:
    table = _table("Change", ">Before", ">Now", "")
    for row in phrasing.change_rows(against):
        verdict = Text("a clear change", "bold") if row.clear else Text("could be luck", "dim")
        table.add_row(plain(row.what), row.old, row.new, verdict)
    return table


def _say_left_out(table: Table, total: int) -> None:
    if total > table.row_count:
        table.caption = f"--json and --html have {total - table.row_count:,} more."
