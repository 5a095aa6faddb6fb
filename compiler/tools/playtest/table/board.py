"""Draws what one player can see: the players, their fields, and their own hand."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.compiler.tools.playtest.table.styles import plain
from cardc.runtime.cards import Card, Definition
from cardc.runtime.rules import HAND, Seat
from cardc.runtime.view import FieldCard, View

_MOST_ON_FIELD = 30


def board(view: View, narrator: Narrator, titles: Sequence[str], show_hand: bool) -> Group:
    """The viewer is last, as at a table."""
    seats = len(view.players)
    order = [(view.seat + 1 + offset) % seats for offset in range(seats)]
    panels = [_player(view, seat, narrator, titles[seat]) for seat in order]
    if shared := _counts(view, view.seat, narrator, shared=True):
        panels.insert(-1, plain("  " + " · ".join(shared)))
    if show_hand:
        hand = [card for card in view.players[view.seat].piles[HAND] if card][::-1]
        rows = card_rows(hand, narrator) if hand else Text("empty", "dim")
        panels.append(_panel(rows, f"Your {narrator.game.zones[HAND].term.singular}", "green"))
    return Group(*panels)


def field_names(view: View) -> dict[Card, str]:
    """Cards of one name on one side of the field are numbered, to tell them apart."""
    names = {}
    for player in view.players:
        cards = [placed.card for placed in player.field if placed.card]
        totals, met = Counter(card.name for card in cards), Counter[str]()
        for card in cards:
            met[card.name] += 1
            names[card] = card.name + (f" #{met[card.name]}" if totals[card.name] > 1 else "")
    return names


def stats_text(card: Definition, now: Mapping[str, int], narrator: Narrator) -> Text:
    """Green where a stat is above its printed value, and red where it is below."""
    parts = []
    for name, stat in narrator.game.stats.items():
        if name in now:
            change = now[name] - card.stats.get(name, 0)
            words = f"{stat.prefix or stat.term.singular + ' '}{now[name]:,}"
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


def _player(view: View, seat: Seat, narrator: Narrator, title: str) -> RenderableType:
    player, rules = view.players[seat], narrator.rules
    if not player.alive:
        title += ", out of the game"
    vitals = []
    if rules.points is not None:
        vitals.append(narrator.points(player.points))
    if rules.payment.block in ("pile", "pool"):
        vitals.append(f"{player.funds:,} {rules.payment.resource}")
    parts = [plain(each, "bold") for each in vitals]
    parts += map(plain, _counts(view, seat, narrator, shared=False))
    table, names = _grid(), field_names(view)
    for placed in player.field[:_MOST_ON_FIELD]:
        table.add_row(*_field_row(placed, names, narrator))
    if len(player.field) > _MOST_ON_FIELD:
        table.add_row(f"and {len(player.field) - _MOST_ON_FIELD:,} more")
    color = "green" if seat == view.seat else "red" if player.alive else "dim"
    return _panel(Group(Text(" · ").join(parts), table), title, color)


def _counts(view: View, seat: Seat, narrator: Narrator, shared: bool) -> list[str]:
    player, counts = view.players[seat], []
    for zone in narrator.rules.zones:
        if zone.shared == shared and zone.key in player.piles:
            is_cracked = zone.key == narrator.rules.battle.shields and player.shield_damage
            damage = f" ({player.shield_damage} damage)" if is_cracked else ""
            # Short, so that a player's line fits in 80 columns.
            name = zone.name if shared else zone.name.removesuffix(" pile")
            counts.append(f"{name} {len(player.piles[zone.key]):,}{damage}")
    return counts


def _field_row(placed: FieldCard, names: Mapping[Card, str], narrator: Narrator) -> list[Text]:
    if placed.card is None:
        return [Text("a card", "dim"), Text("face down", "cyan")]
    card = placed.card.definition
    kind = Text("face down", "cyan") if placed.face_down else _kind(card, placed.stats, narrator)
    notes = [counted(n, f"{name} counter".strip()) for name, n in placed.counters.items() if n]
    notes += sorted(placed.keywords - card.kit.keywords)
    if placed.parts:
        notes.append(f"combined with {listing(part.name for part in placed.parts)}")
    lines = [rules_text(card), plain(", ".join(notes), "magenta")]
    return [plain(names[placed.card], "bold"), kind, Text("\n").join(filter(None, lines))]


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
