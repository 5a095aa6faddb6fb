"""Draws what one player can see: the players, their fields, and their own hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.tools.playtest.table.layout import Area, Shown, Side, lay_out
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.compiler.tools.playtest.table.styles import plain
from cardc.runtime import Card, Definition, View
from cardc.runtime.rules import FIELD, HAND

_MOST_SPREAD = 30


def board(view: View, narrator: Narrator, titles: Sequence[str], show_hand: bool) -> Group:
    """The viewer is last, as at a table."""
    layout = lay_out(view, narrator)
    own = layout.seats[view.seat]
    panels: list[RenderableType] = []
    for side in (*layout.seats[view.seat + 1 :], *layout.seats[: view.seat], layout.shared, own):
        spread = [a for a in side.zones if a.spread and not (side is own and a.key == HAND)]
        content = Group(_summary(side), *(part for a in spread for part in _spread(a, narrator)))
        if side.seat is not None:
            title = titles[side.seat] + ("" if side.alive else ", out of the game")
            color = "green" if side is own else "red" if side.alive else "dim"
            panels.append(_panel(content, title, color))
        elif spread or side.tracks:
            panels.append(_panel(content, "The table", "cyan"))
        elif side.zones:
            panels.append(Text("  ") + _summary(side))
    for area in own.zones:
        if show_hand and area.key == HAND:
            hand = [each.card for each in area.cards if each.card]
            rows = card_rows(hand, narrator) if hand else Text("empty", "dim")
            panels.append(_panel(rows, f"Your {area.name}", "green"))
    return Group(*panels)


def _summary(side: Side) -> Text:
    parts = [
        plain(
            f"{value} {name}"
            if side.seat is not None and value.replace(",", "").isdigit()
            else f"{name} {value}",
            "bold",
        )
        for name, value in side.tracks
    ]
    # Short, so that a player's line fits in 80 columns.
    short = "" if side.seat is None else " pile"
    counted = [area for area in side.zones if area.key == HAND or not area.spread]
    parts += [plain(f"{area.name.removesuffix(short)} {area.count:,}") for area in counted]
    return Text(" · ").join(parts)


def _spread(area: Area, narrator: Narrator) -> Iterator[RenderableType]:
    zone = narrator.game.zones.get(area.key)
    if zone and area.key not in (FIELD, HAND) and not (zone.slots or zone.cards):
        # Their text is a `card` command away.
        names = [
            each.name + f" ({', '.join(each.notes)})" * bool(each.notes) for each in area.cards
        ]
        yield plain(f"{area.name}: {', '.join(names)}")
        return
    if area.key != FIELD and area.cards:
        yield plain(area.name[0].upper() + area.name[1:], "underline")
    table = _grid()
    for shown in area.cards[:_MOST_SPREAD]:
        table.add_row(*_row(shown, narrator))
    if len(area.cards) > _MOST_SPREAD:
        table.add_row(f"and {len(area.cards) - _MOST_SPREAD:,} more")
    yield table


def _row(shown: Shown, narrator: Narrator) -> list[Text]:
    name = plain(f"{shown.slot}. " if shown.slot else "", "dim")
    name.append(plain(shown.name, "not dim bold" if shown.card else "dim"))
    kind, lines = Text("face down" * shown.face_down, "cyan"), []
    if shown.card:
        kind = kind or _kind(shown.card.definition, shown.stats, narrator)
        lines.append(rules_text(shown.card.definition))
    lines.append(plain(", ".join(shown.notes), "magenta"))
    return [name, kind, Text("\n").join(filter(None, lines))]


def stats_text(card: Definition, now: Mapping[str, int], narrator: Narrator) -> Text:
    """Green where a stat is above its printed value, and red where it is below."""
    parts = []
    for name, words in narrator.stats(now).items():
        change = now[name] - card.stats.get(name, now[name])
        parts.append(plain(words, "green" if change > 0 else "red" if change < 0 else ""))
    return Text(", ").join(parts)


def rules_text(card: Definition) -> Text:
    lines = [plain(line) for line in card.text.splitlines()]
    if card.manual:
        lines.append(Text("Manual text is not carried out here.", "yellow"))
    return Text("\n").join(lines)


def card_rows(cards: Iterable[Card], narrator: Narrator) -> Table:
    table = _grid()
    for card, copies in Counter(card.definition for card in cards).items():
        name = plain(card.name, "bold")
        if copies > 1:
            name.append(f" ×{copies}", "not bold")
        table.add_row(name, _kind(card, card.stats, narrator), rules_text(card))
    return table


def card_panel(card: Definition, narrator: Narrator) -> Panel:
    about = Text(", ").join(
        part
        for part in (
            plain(card.type.name, "cyan"),
            stats_text(card, card.stats, narrator),
            plain(listing(sorted(card.tags))),
        )
        if part
    )
    return _panel(Group(about, rules_text(card)) if card.text else about, card.name, "cyan")


def open_piles(view: View, narrator: Narrator) -> Group:
    """Every pile that the viewer may look through, top card first."""
    panels: list[RenderableType] = []
    for zone in narrator.rules.zones:
        for seat in range(1 if zone.shared else len(view.players)):
            cards = [card for card in view.players[seat].piles.get(zone.key, ()) if card]
            if cards and zone.key != HAND:
                title = narrator.zone(zone.key, seat)
                panels.append(_panel(card_rows(cards, narrator), title[0].upper() + title[1:]))
    return Group(*panels or [Text("No pile has any cards that you may look at.")])


def _kind(card: Definition, stats: Mapping[str, int], narrator: Narrator) -> Text:
    parts = (plain(card.type.name, "cyan"), stats_text(card, stats, narrator))
    return Text(" ").join(filter(None, parts))


def _grid() -> Table:
    table = Table.grid(padding=(0, 2), expand=True)
    table.add_column(max_width=24, overflow="fold")
    table.add_column(max_width=24, overflow="fold")
    table.add_column(ratio=1, overflow="fold")
    return table


def _panel(content: RenderableType, title: str, color: str = "none") -> Panel:
    return Panel(content, title=plain(title, "bold"), title_align="left", border_style=color)
