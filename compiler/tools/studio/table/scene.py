"""What the page draws of a game. All of it comes from one player's view and their choice."""

from collections.abc import Callable, Iterator, Mapping

from cardc.compiler.tools.playtest.seating import ALL_CARDS
from cardc.compiler.tools.playtest.table.layout import Area, Shown, Side, lay_out
from cardc.compiler.tools.playtest.table.menus import Item
from cardc.compiler.tools.playtest.table.saving import HUMAN
from cardc.compiler.tools.studio.problems import Json
from cardc.compiler.tools.studio.table.sitting import Sitting
from cardc.runtime import Card, Move
from cardc.runtime.kernel.choices import Option
from cardc.runtime.rules import FIELD, FUNDS, HAND, POINTS, Seat
from cardc.runtime.view import FieldCard

_MOST_LOGGED = 400
_MOST_SHOWN = 200


class Scene:
    def __init__(self, sitting: Sitting, portrait: Callable[[str], Json]) -> None:
        """`portrait` gives a card's picture and address, by its name."""
        self._sitting, self._portrait, self._narrator = sitting, portrait, sitting.narrator
        self._view = sitting.host.match.view(sitting.viewer or 0)
        self._placed = {p.card: p for each in self._view.players for p in each.field if p.card}
        #: The page knows a card only by its place, so it cannot follow one into hiding.
        self._places: dict[Card, str] = {}

    def json(self) -> Json:
        sitting, view, narrator = self._sitting, self._view, self._narrator
        layout = lay_out(view, narrator)
        scene: Json = {"heading": layout.heading, "question": "", "result": None, "curtain": None}
        scene |= {key: [] for key in ("sides", "items", "picked", "log", "numbers")}
        if sitting.awaited is not None:
            return scene | {"curtain": narrator.who(sitting.awaited)}
        *others, own = [*layout.seats[view.seat + 1 :], *layout.seats[: view.seat + 1]]
        sides = [*others, layout.shared, own]
        scene["sides"] = [self._side(side) for side in sides if side.zones or side.tracks]
        if (menu := sitting.menu) and (choice := sitting.host.match.choice):
            picked = [card for at in menu.picked for card in _cards_of(choice.options[at])]
            items = [
                self._item(item, [choice.options[at] for at in item.picks]) for item in menu.items
            ]
            scene |= {"question": menu.question, "items": items, "picked": self._at(picked)}
            self._share_with_copies(items)
        return scene | {
            "result": view.result and narrator.result(view.result),
            "isWaiting": not (view.result or menu),
            "canUndo": sitting.host.can_undo or bool(menu and menu.picked),
            "canAdjust": sitting.can_adjust,
            "numbers": list(self._numbers()),
            "log": [
                {"kind": kind, "sentence": sentence, "card": card and self._portrait(card.name)}
                for kind, sentence, card in list(narrator.tell(view.log))[-_MOST_LOGGED:]
            ],
        }

    def _side(self, side: Side) -> Json:
        seat, about = side.seat, []
        if seat is not None:
            player, decks = self._sitting.players[seat], self._sitting.seating.decks
            deck = decks[seat] if len(decks) > 1 else ALL_CARDS
            about = ["a bot"] * (player != HUMAN) + [deck] * (deck != ALL_CARDS)
        return {
            "title": "The table" if seat is None else self._narrator.who(seat).capitalize(),
            "about": ", ".join(about + ["out of the game"] * (not side.alive)),
            "isMoving": seat == self._view.mover and not self._view.result,
            "isViewer": seat == self._view.seat,
            "isShared": seat is None,
            "tracks": side.tracks,
            "zones": [self._zone(area, seat) for area in side.zones],
        }

    def _zone(self, area: Area, seat: Seat | None) -> Json:
        is_real = any(zone.key == area.key for zone in self._narrator.rules.zones)
        # Of a pile that nobody may look through, the count says all.
        shown = area.cards if area.spread or any(each.card for each in area.cards) else ()
        cards, position = list[Json](), 0
        for each in shown[:_MOST_SHOWN]:
            cards.append(self._card(each, f"{area.key}/{seat}/{len(cards)}", position))
            position += not cards[-1]["isGap"]
        return {
            "key": area.key,
            "seat": seat or 0,
            "name": area.name,
            "title": self._narrator.zone(area.key, seat) if is_real else area.name,
            "count": area.count,
            "isReal": is_real,
            "isSpread": area.spread,
            "isHand": area.key == HAND,
            "isHeld": area.key == HAND and seat == self._view.seat,
            "isInPlay": area.key == FIELD,
            "cards": cards,
        }

    def _card(self, shown: Shown, place: str, position: int) -> Json:
        card, stats = shown.card, shown.stats
        drawn = {"place": place, "position": position, "slot": shown.slot, "notes": shown.notes}
        drawn |= {"isFaceDown": shown.face_down, "isGap": not card and shown.name == "empty"}
        if card is None:
            return drawn | {"name": "A hidden card", "changes": [], "settings": []}
        self._places[card] = place
        changes = list(self._changes(card, stats))
        settings = list(self._settings(card, self._placed.get(card)))
        notes = [*shown.notes, *["manual"] * card.definition.manual]
        drawn |= {"name": shown.name, "changes": changes, "settings": settings, "notes": notes}
        return self._portrait(card.name) | drawn

    def _changes(self, card: Card, stats: Mapping[str, int]) -> Iterator[Json]:
        """The stats that the card's picture does not show."""
        printed = card.definition.stats
        for name, text in self._narrator.stats(stats).items():
            stat = self._narrator.game.stats[name]
            is_a_place = bool(stat.words) or stat.start is not None
            if stats[name] != printed.get(name) or (
                stat.start is not None and card in self._placed
            ):
                yield {
                    "text": text,
                    "isUp": None if is_a_place else stats[name] > printed.get(name, 0),
                }

    def _settings(self, card: Card, placed: FieldCard | None) -> Iterator[Json]:
        """What can be changed by hand."""

        def setting(kind: str, name: str, label: str, value: int) -> Json:
            return {"kind": kind, "name": name, "label": label, "value": value}

        marks = placed.marks if placed else self._view.marks.get(card, {})
        for state in self._narrator.rules.states:
            yield setting("state", state, state, state in marks)
        if placed:
            for name, stat in self._narrator.game.stats.items():
                if name in placed.own_stats:
                    yield setting("stat", name, stat.term.singular, placed.own_stats[name])
            for name, count in placed.counters.items():
                yield setting("counters", name, f"{name} counters".strip(), count)
            if card.type.face_down:
                yield setting("face", "", "face down", placed.face_down)

    def _numbers(self) -> Iterator[Json]:
        view, narrator, rules = self._view, self._narrator, self._narrator.rules
        holders = [(None, view.tracks), *enumerate(player.tracks for player in view.players)]
        for seat, values in holders:
            whose = "" if seat is None else f"{narrator.whose(seat)} "
            number: Json = {"seat": seat or 0, "position": 0, "words": []}
            if seat is not None and rules.points is not None:
                label, value = whose + rules.points_name, view.players[seat].points
                yield number | {"name": POINTS, "label": label, "value": value}
            if seat is not None and rules.payment.block == "pool":
                label, value = f"{whose}{rules.payment.resource}", view.players[seat].funds
                yield number | {"name": FUNDS, "label": label, "value": value}
            for track in (each for each in rules.tracks if values.get(each.key) is not None):
                held, label = values[track.key], whose + narrator.track_name(track.key)
                words = list(enumerate(("none", *track.words))) if track.words else []
                own = number | {"name": track.key, "words": words}
                if isinstance(held, tuple):
                    for at, (place, value) in enumerate(zip(track.places, held, strict=True), 1):
                        yield own | {"position": at, "label": f"{label} ({place})", "value": value}
                else:
                    yield own | {"label": label, "value": held}

    def _item(self, item: Item, options: list[Option]) -> Json:
        cards = [card for option in options for card in _cards_of(option)]
        clicked = cards[:1] if len(options) == 1 else []
        return {
            "label": item.label,
            "passes": all(isinstance(option, Move) and option.passes for option in options),
            "card": self._portrait(clicked[0].name) if clicked else None,
            # Where a click chooses it, and all that it concerns.
            "places": self._at(clicked),
            "about": self._at(cards),
        }

    def _share_with_copies(self, items: list[Json]) -> None:
        """Copies in one pile are offered once, and a click on any of them will do."""
        offered = {place for item in items for place in item["places"]}
        piles: dict[tuple[str, str], list[str]] = {}
        for card, place in self._places.items():
            if card not in self._placed:
                piles.setdefault((card.name, place.rpartition("/")[0]), []).append(place)
        copies = {place: alike for alike in piles.values() for place in alike}
        for item in items:
            for place in item["places"][:1]:
                item["places"] += [each for each in copies.get(place, ()) if each not in offered]

    def _at(self, cards: list[Card]) -> list[str]:
        return [self._places[card] for card in cards if card in self._places]


def _cards_of(option: Option) -> list[Card]:
    parts = (option.card, option.target, *option.picks) if isinstance(option, Move) else (option,)
    return list(dict.fromkeys(part for part in parts if isinstance(part, Card)))
