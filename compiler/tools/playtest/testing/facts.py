"""Reads a test's lines that set or expect something: a zone, a track, the phase, the winner."""

import re

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Text
from cardc.compiler.sources.spans import cut, shown
from cardc.compiler.tools.playtest.testing.names import (
    SEAT,
    Catalog,
    Names,
    literally,
    match,
    number,
    part,
    refuse,
)
from cardc.compiler.tools.playtest.testing.script import (
    BLANK,
    GAP,
    SCORE,
    Cards,
    ClockLine,
    Fact,
    NumberLine,
    Script,
    StatesLine,
    WinnerLine,
    ZoneLine,
)
from cardc.runtime.rules import FIELD, FUNDS, MAX_NUMBER, POINTS, Seat

#: In the order in which they are read: the format says how many can play.
SETTINGS = ("format", "players", "turn", "seed", "setup")
LINES = "a test's lines look like these: your hand: …, do: …, choose: …, expect enemy field: …"
_CLOCK = ("phase", "round", "direction", "turn", "to move")
_DIRECTIONS = {
    **dict.fromkeys(("clockwise", "normal", "left"), 1),
    **dict.fromkeys(("reversed", "anticlockwise", "counterclockwise", "right"), -1),
}


class Facts:
    def __init__(self, catalog: Catalog, script: Script, names: Names) -> None:
        self._catalog = catalog
        self._game = catalog.game
        self._script = script
        self._names = names

    def read(self, line: Text, head: Text, body: Text) -> Fact:
        found = match(rf"(?P<expect>expect:? )?(?:the )?(?:(?P<seat>{SEAT}) )?(?P<what>.+)", head)
        if not found:
            refuse("something must stand before this colon", line, LINES)
        expects, what = bool(found["expect"]), part(head, found, "what")
        seat = self._names.seat(part(head, found, "seat")) if found["seat"] else None
        word, zones = fold(what.value), self._zones()
        if word in zones:
            rules = self._game.formats[self._script.format].rules
            is_shared = any(zone.shared and zone.key == zones[word] for zone in rules.zones)
            seat = _whose(seat, is_shared, what)
            return self._zone(ZoneLine(line.place, expects, seat, zones[word], (), True), body)
        if counted := self._number(NumberLine(line.place, expects, 0, "", 0), seat, what, body):
            return counted
        if word in ("state", "states") and self._game.states:
            return StatesLine(line.place, expects, _whose(seat, False, what), self._states(body))
        if seat is None and expects and word in ("winner", "winners"):
            return self._winner(line, body)
        if seat is None and word in _CLOCK and (expects or word != "to move"):
            return self._clock(line, expects, word, body)
        raise InputError(self._unknown_subject(head, what, seat is not None))

    def _zones(self) -> dict[str, str]:
        zones = self._game.zones
        by_word = {fold(word): key for key, zone in zones.items() for word in zone.term.spellings}
        return {key: key for key in zones} | by_word

    def _numbers(self) -> dict[str, str]:
        found: dict[str, str] = {"score": SCORE} if self._catalog.phases else {}
        if points := self._game.points:
            found |= {fold(word): POINTS for word in (*points.spellings, "life", "points")}
        if resource := self._game.resource:
            found |= {fold(word): FUNDS for word in resource.spellings}
        for key, track in self._game.tracks.items():
            found |= {fold(word): key for word in (key, *track.term.spellings)}
        return found

    def _number(
        self, line: NumberLine, seat: Seat | None, what: Text, body: Text
    ) -> NumberLine | None:
        key, spot = self._numbers().get(fold(what.value)), 0
        if key is None:
            key, spot = self._placed_track(what)
        if key is None:
            return None
        track = self._game.tracks.get(key)
        line = line._replace(seat=_whose(seat, bool(track and track.shared), what), what=key)
        if track is None:
            rules = self._game.formats[self._script.format].rules
            if key == FUNDS and rules.payment.block == "pile" and not line.expects:
                pile = self._game.zones["discard"].term.singular
                refuse(f"{what.value} is the worth of a {pile}", what, f"set your {pile} instead")
            if key == SCORE and not line.expects:
                refuse("a score is worked out by the ending", what, "set what it counts instead")
            return line._replace(amount=number(body, -MAX_NUMBER if key == SCORE else 0))
        if track.per and not spot:
            words = self._game.stats[track.per].words if track.per in self._game.stats else ()
            example = f"{track.term.plural} in {words[0] if words else f'{track.per} 1'}"
            refuse(f"each {track.per} has its own {track.term.plural}", what, f"write {example}")
        if track.holds:
            return line._replace(spot=spot, amount=self._names.value(track.holds, body))
        least = -MAX_NUMBER if track.least is None else track.least
        most = MAX_NUMBER if track.most is None else track.most
        return line._replace(spot=spot, amount=number(body, least, most))

    def _placed_track(self, what: Text) -> tuple[str | None, int]:
        """`North sandbags`, or `toll of slot 5`."""
        for word, key in self._numbers().items():
            track = self._game.tracks.get(key)
            if track and track.per:
                name, per = literally(word), f"(?:{literally(track.per)} )?"
                found = match(f"{name} (?:in|of|on|at|for) (?:the )?{per}(.+)", what)
                if found := found or match(f"{per}(.+) {name}", what):
                    place = part(what, found, 1)
                    if self._catalog.words.get(track.per):
                        return key, self._names.value(track.per, place)
                    return key, number(place, 1, len(track.start))
        return None, 0

    def _states(self, body: Text) -> frozenset[str]:
        if match("none|nothing", body):
            return frozenset()
        states = set()
        for piece in self._names.pieces(body):
            key, has = self._catalog.states.get(fold(piece.value), ("", False))
            if not has:
                message = f"I don't know the state {shown(piece.value)}"
                known = self._game.states
                raise InputError(unknown("bad-test", message, piece.value, piece.place, known))
            states.add(key)
        return frozenset(states)

    def _clock(self, line: Text, expects: bool, word: str, body: Text) -> ClockLine:
        if word == "phase":
            return ClockLine(line.place, expects, "phase", self._names.phase(body))
        if word == "direction":
            if fold(body.value) not in _DIRECTIONS:
                refuse("the direction is clockwise or reversed", body)
            return ClockLine(line.place, expects, "direction", _DIRECTIONS[fold(body.value)])
        if word == "round":
            return ClockLine(line.place, expects, "round", number(body, 1))
        if word == "turn" and body.value.isdecimal():
            return ClockLine(line.place, expects, "turn", number(body))
        if not match(f"{SEAT}s?", body):
            refuse("I expected a player here", body, "write you, enemy or player 3")
        seat = self._names.seat(body)
        return ClockLine(line.place, expects, "active" if word == "turn" else "mover", seat)

    def _unknown_subject(self, head: Text, what: Text, has_seat: bool) -> Diagnostic:
        subjects = [*self._zones(), *self._numbers()]
        if has_seat:
            terms = [zone.term.singular for zone in self._game.zones.values()]
            terms += [term.plural for term in (self._game.points, self._game.resource) if term]
            terms += [track.term.plural for track in self._game.tracks.values()]
            message = f"a player in {self._game.title} has no {shown(what.value)}"
            hint = f"a player has {listing(terms)}"
            return unknown("bad-test", message, what.value, what.place, subjects, hint)
        lines = [f"{seat} {subject}" for seat in ("your", "enemy") for subject in subjects]
        lines += [*subjects, *_CLOCK] if self._catalog.phases else []
        lines += [f"expect {line}" for line in (*lines, "winner")]
        lines += ["do", "cannot", "choose", *SETTINGS]
        message = f"I don't know what {shown(head.value)} means in a test"
        return unknown("bad-test", message, head.value, head.place, lines, LINES)

    def _winner(self, line: Text, body: Text) -> WinnerLine:
        word = fold(body.value)
        if word in ("draw", "none"):
            return WinnerLine(line.place, "draw" if word == "draw" else "none")
        if word in ("everyone", "nobody"):
            return WinnerLine(
                line.place, frozenset(range(self._script.players * (word == "everyone")))
            )
        if not match(f"{SEAT}(?:(?:, ?|,? and ){SEAT})*", body):
            known = ["you", "enemy", "player 3", "draw", "none"]
            known += ["everyone", "nobody"] if self._catalog.phases else []
            message = f"the winner is {listing(known, 'or')}"
            raise InputError(unknown("bad-test", message, body.value, body.place, known))
        seats = (cut(body, *each.span()) for each in re.finditer(SEAT, body.value, re.IGNORECASE))
        return WinnerLine(line.place, frozenset(map(self._names.seat, seats)))

    def _zone(self, line: ZoneLine, body: Text) -> ZoneLine:
        if fold(body.value) == "nothing" or (
            match("none|empty|no cards", body) and not self._catalog.find(body)
        ):
            return line
        listed = []
        mistakes: list[Diagnostic] = []
        for piece in self._names.some_pieces(body):
            try:
                listed.append(self._cards_in(line, piece))
            except InputError as error:
                mistakes += error.diagnostics
        if mistakes:
            raise InputError(*mistakes)
        zone = self._game.zones[line.zone]
        if zone.slots and sum(cards.copies for cards in listed) > zone.slots:
            refuse(f"the {zone.term.singular} has only {zone.slots} slots", body)
        is_count = [cards.name for cards in listed] == [BLANK] and "blank" not in fold(body.value)
        return line._replace(cards=tuple(listed), only_counts=is_count)

    def _cards_in(self, line: ZoneLine, piece: Text) -> Cards:
        if self._game.zones[line.zone].slots and match("(a )?gap", piece):
            return Cards(GAP)
        cards = self._names.cards(piece)
        field = self._game.zones[FIELD].term.singular
        if line.zone != FIELD:
            if cards.face_down is not None or cards.counters or (cards.stats and not line.expects):
                refuse(f"only a card on the {field} has a state", piece, "leave out the brackets")
        elif cards.name != BLANK and not line.expects:
            typed = self._catalog.cards[fold(cards.name)].type
            for kind in self._game.formats[self._script.format].rules.types:
                if kind.name == typed and cards.face_down and not kind.face_down:
                    refuse(f'"{cards.name}" cannot lie face down, as no {typed} can', piece)
                if kind.name == typed and not (cards.face_down or kind.stays):
                    hint = "add (face down), or put it" if kind.face_down else "put it"
                    message = f'"{cards.name}" does not stay on the {field}'
                    refuse(message, piece, f"{hint} in a hand and play it")
        return cards


def _whose(seat: Seat | None, is_shared: bool, what: Text) -> Seat:
    if seat is None and not is_shared:
        refuse(f"whose {what.value} is this?", what, "put your, enemy or player 3 before it")
    return seat or 0
