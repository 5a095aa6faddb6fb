"""`cardc print`: files for a printer, a print shop or Tabletop Simulator."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from cardc.compiler.diagnostics import Diagnostic, has_errors
from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.emit.sheets.look.sizes import PAPERS, SHOPS, USUAL_BLEED
from cardc.compiler.games.looks import CARD_SIZES, Size, card_size
from cardc.compiler.tools.cli import common
from cardc.compiler.tools.cli.build import output_option, progress_bar, report, strict_option

if TYPE_CHECKING:
    from cardc.compiler.emit.sheets.printing import Order
    from cardc.compiler.model import CardSet

_MOST_MM = 20
_FOR_SHEETS = ("paper", "gutter", "no_marks", "cut_lines", "fold", "offset", "calibrate")
#: The options that only some formats have a use for.
_FORMATS_OF = {
    **dict.fromkeys((*_FOR_SHEETS, "duplex"), ("pdf",)),
    "bleed": ("pdf", "png", "svg"),
    "changed": ("pdf", "png", "svg"),
    "url": ("tts",),
}


def _size(_ctx: click.Context, _option: click.Parameter, typed: str | None) -> Size | None:
    try:
        return None if typed is None else card_size(typed)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _length(_ctx: click.Context, _option: click.Parameter, typed: str) -> float:
    length = _millimetres(typed.replace(",", "."))
    if length is None or length < 0:
        raise click.BadParameter(f"give millimetres from 0 to {_MOST_MM}, such as 3")
    return length


def _offset(_ctx: click.Context, _option: click.Parameter, typed: str) -> tuple[float, float]:
    right, down = map(_millimetres, typed.partition(",")[::2])
    if right is None or down is None:
        raise click.BadParameter(f"give millimetres right and down, up to {_MOST_MM}: 1.5,-0.5")
    return right, down


def _millimetres(typed: str) -> float | None:
    number = re.fullmatch(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*(?:mm)?\s*", typed)
    return float(number[1]) if number and abs(float(number[1])) <= _MOST_MM else None


def _choice(*choices: str) -> "click.Choice[str]":
    return click.Choice(choices, case_sensitive=False)


@click.command("print")
@common.path_argument
@output_option
@click.option(
    "--format",
    "kind",
    type=_choice("pdf", "png", "svg", "tts"),
    help="Sheets (the default), a picture for each card, or Tabletop Simulator's files.",
)
@click.option("--deck", metavar="NAME", help="Print this deck, not the whole set.")
@click.option("--card", "names", metavar="NAME", multiple=True, help="Only this card. Repeatable.")
@click.option("--changed", is_flag=True, help="Only what has changed since it was last printed.")
@click.option("--aids", is_flag=True, help="Add a rules reference and points counters.")
@click.option("--size", metavar="SIZE", callback=_size, help=f"{', '.join(CARD_SIZES)} or 63x88.")
@click.option("--bleed", metavar="MM", default="0", callback=_length, help="Colour past the cut.")
@click.option("--low-ink", is_flag=True, help="Outlines on white.")
@click.option("--paper", type=_choice(*PAPERS), default="a4", show_default=True)
@click.option("--gutter", metavar="MM", default="0", callback=_length, help="Space between cards.")
@click.option("--no-marks", is_flag=True, help="Leave out the cut marks.")
@click.option("--cut-lines", is_flag=True, help="Run the cut marks across the whole page.")
@click.option("--fold", is_flag=True, help="Put each back beside its front, to fold and glue.")
@click.option("--duplex", type=_choice("long", "short"), help="Add backs, flipped on this edge.")
@click.option(
    "--offset", metavar="X,Y", default="0,0", callback=_offset, help="Move backs right and down."
)
@click.option("--calibrate", is_flag=True, help="Write only a page that measures the offset.")
@click.option(
    "--shop", type=_choice(*SHOPS, "pdf"), help="PNGs in this shop's size, or a card a page."
)
@click.option("--url", metavar="URL", help="Where Tabletop Simulator's pictures will be online.")
@common.game_option
@common.sheet_option
@common.manual_option
@strict_option
def command(
    path: Path,
    output: Path,
    game: str | None,
    sheets: tuple[str, ...],
    manual: bool,
    **options: Any,
) -> None:
    """Make files for a printer, a print shop or Tabletop Simulator."""
    from cardc.compiler.project.build import refuse_shared_names

    order = _order(options)
    if order.deck is None and path.suffix.lower() == ".deck":
        order = order._replace(deck=str(path))
    one = order.deck or order.names
    sets = (
        [common.load_one(path, game, manual, sheets)]
        if one
        else common.load(path, game, manual, sheets)
    )
    if options["calibrate"]:
        _calibrate(order, output / sets[0].name)
        return
    refuse_shared_names(sets)
    told: set[Diagnostic] = set()
    printed = [_print(card_set, order, output / card_set.name, told) for card_set in sets]
    if not all(printed):
        raise click.exceptions.Exit(1)


def _order(options: dict[str, Any]) -> "Order":
    from cardc.compiler.emit.sheets.drawing.painter import Finish
    from cardc.compiler.emit.sheets.output.imposition import Sheet
    from cardc.compiler.emit.sheets.printing import Order

    ctx = click.get_current_context()
    given = {name for name in options if ctx.get_parameter_source(name) != ParameterSource.DEFAULT}
    shop = options["shop"]
    usual_kind = "png" if shop in SHOPS else "pdf"
    kind = options["kind"] or usual_kind
    if shop and kind != usual_kind:
        ctx.fail(f"--shop{' pdf' * (shop == 'pdf')} is only for --format {usual_kind}.")
    for name, kinds in _FORMATS_OF.items():
        if name in given and kind not in kinds:
            ctx.fail(f"--{name.replace('_', '-')} is only for --format {listing(kinds, 'or')}.")
    for name in sorted(given.intersection(_FOR_SHEETS)) if shop else ():
        ctx.fail(f"--shop pdf has one card on each page, so leave out --{name.replace('_', '-')}.")
    if {"fold", "duplex"} <= given:
        ctx.fail("--fold puts the backs beside the fronts, so leave out --duplex.")
    if {"cut_lines", "no_marks"} <= given:
        ctx.fail("--cut-lines are cut marks, so leave out --no-marks.")
    if shop in SHOPS and given & {"size", "bleed"}:
        ctx.fail("--shop sets the size and the bleed, so leave out --size and --bleed.")
    if "offset" in given and not given & {"duplex", "calibrate"}:
        ctx.fail("--offset moves the backs, so it needs --duplex long or --duplex short.")
    bleed = USUAL_BLEED if shop and "bleed" not in given else options["bleed"]
    size, bleed = SHOPS.get(shop, (options["size"], bleed))
    paper, marks = PAPERS[options["paper"]], not options["no_marks"]
    for_sheet = ("gutter", "duplex", "offset", "fold", "cut_lines")
    return Order(
        kind,  # type: ignore[arg-type]
        finish=Finish(size, bleed, options["low_ink"]),
        sheet=Sheet(paper, marks=marks, **{name: options[name] for name in for_sheet}),
        for_shop=bool(shop),
        **{name: options[name] for name in ("deck", "names", "changed", "aids", "url", "strict")},
    )


def _print(card_set: "CardSet", order: "Order", folder: Path, told: set[Diagnostic]) -> bool:
    from cardc.compiler.emit.sheets.printing import print_set

    def fails(diagnostics: list[Diagnostic]) -> bool:
        return has_errors(diagnostics) or (order.strict and bool(diagnostics))

    diagnostics, done = card_set.diagnostics, None
    if not fails(diagnostics):
        with progress_bar(card_set.name) as progress:
            printed = print_set(card_set, order, folder, progress)
        diagnostics = list(dict.fromkeys(diagnostics + printed.diagnostics))
        if printed.path:
            done = f"{counted(printed.cards, 'card')} in {printed.path}"
        elif not fails(diagnostics):
            done = "nothing has changed" if order.changed else "there are no cards to print"
    report(card_set, diagnostics, told, done)
    return done is not None


def _calibrate(order: "Order", folder: Path) -> None:
    from cardc.compiler.emit.sheets.output.calibration import calibration_pdf
    from cardc.compiler.files import write_atomically

    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / "calibration.pdf", calibration_pdf(order.sheet))
    click.echo(harmless(f"Print {folder / 'calibration.pdf'} on both sides of one sheet."))
