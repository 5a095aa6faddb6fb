"""The report as one HTML file that needs nothing else: no scripts, fonts or linked pictures."""

import base64
import io
from collections import Counter
from importlib.resources import files
from math import ceil
from typing import NamedTuple

import jinja2

from cardc.compiler.diagnostics.hints import counted
from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.model import CardSet
from cardc.compiler.tools.playtest.sim import phrasing
from cardc.compiler.tools.playtest.sim.report import Report

_MOST_PICTURES = 120
_MOST_BARS = 40
_DPI = 130


class Bar(NamedTuple):
    """The games whose length in turns was from `first` to `last`."""

    first: int
    last: int
    games: int


def render_page(report: Report, card_set: CardSet) -> str:
    template = files(__package__).joinpath("report.html.j2").read_text(encoding="utf-8")
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: harmless(value) if type(value) is str else value,
    )
    return environment.from_string(template).render(
        report=report,
        title="".join(filter(str.isprintable, " ".join(report["set"].split()))),
        say=phrasing,
        counted=counted,
        bars=_bars(report),
        reach=_reach(report),
        pictures=_pictures(report, card_set),
    )


def _bars(report: Report) -> list[Bar]:
    """Whole rounds, or else the bars would show whose turn games end on."""
    counts, players = report["turns"]["counts"], report["players"]
    width = players * ceil((counts[-1][0] - counts[0][0] + 1) / (players * _MOST_BARS))
    games: Counter[int] = Counter()
    for length, count in counts:
        games[(length - 1) // width] += count
    return [
        Bar(index * width + 1, (index + 1) * width, games[index])
        for index in range(min(games), max(games) + 1)
    ]


def _reach(report: Report) -> int:
    """How many percentage points the chart of effects shows on each side of nothing."""
    effects = [card["effect"] for card in report["cards"] if card["effect"]]
    widest = max((max(-each["low"], each["high"]) for each in effects), default=0)
    return 10 * max(1, ceil(10 * widest))


def _pictures(report: Report, card_set: CardSet) -> dict[str, str]:
    """Data addresses by card name. Of a large set, the cards at both ends of the ranking."""
    from PIL import Image

    from cardc.compiler.emit.sheets.proofs import card_picture

    cards = {card.name: card for card in (*card_set.base_cards, *card_set.cards)}
    names = [card["name"] for card in report["cards"] if card["name"] in cards]
    if len(names) > _MOST_PICTURES:
        names = names[: _MOST_PICTURES // 2] + names[-_MOST_PICTURES // 2 :]
    pictures = {}
    for name in names:
        small = io.BytesIO()
        png = card_picture(cards[name], card_set, "png", _DPI).data
        Image.open(io.BytesIO(png)).save(small, "webp", quality=80)
        pictures[name] = f"data:image/webp;base64,{base64.b64encode(small.getvalue()).decode()}"
    return pictures
