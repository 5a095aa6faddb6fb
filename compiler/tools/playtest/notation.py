"""Reads `test` blocks, line by line."""

import re
from typing import Literal

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.limits import MAX_ABILITY_LENGTH
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Block, Text
from cardc.compiler.model import CardSet
from cardc.compiler.sources.spans import cut, shown
from cardc.compiler.tools.playtest.names import SEAT, Catalog, Names, match, number, part, refuse
from cardc.compiler.tools.playtest.script import (
    BLANK,
    Cards,
    ChooseLine,
    MoveLine,
    NumberLine,
    Script,
    Step,
    WinnerLine,
    ZoneLine,
)
from cardc.runtime.rules import FIELD, Seat

#: In the order in which they are read: the format says how many can play.
_SETTINGS = ("format", "players", "turn", "seed")
_VERBS = ("play", "activate", "use", "attack", "end turn")
_MOVES = "a move is play X, play X face down, activate X, use X, attack Y with X or end turn"
_LINES = "a test's lines look like these: your hand: …, do: …, choose: …, expect enemy field: …"


def read_tests(card_set: CardSet) -> list[Script]:
    catalog = Catalog(card_set)
    return [_Reader(catalog, block).read() for block in card_set.tests]


class _Reader:
    def __init__(self, catalog: Catalog, block: Block) -> None:
        self._catalog = catalog
        self._game = catalog.game
        self._block = block
        self._script = Script(block.name, players=self._game.rules.min_players)
        self._names = Names(catalog, self._script)

    def read(self) -> Script:
        script = self._script
        for line in sorted(self._block.lines, key=_setting_order):
            try:
                self._forgiving_a_full_stop(line)
            except InputError as error:
                script.mistakes += error.diagnostics
        script.mistakes.sort(key=lambda mistake: mistake.place[1:3])
        if not script.mistakes and not any(map(_checks_something, script.steps)):
            hint = "add a line that starts with expect or cannot"
            message = "this test checks nothing, so it could never fail"
            script.mistakes.append(Diagnostic("bad-test", message, script.name.place, hint=hint))
        return script

    def _forgiving_a_full_stop(self, line: Text) -> None:
        try:
            self._line(line)
        except InputError:
            if not line.value.endswith("."):
                raise
            self._line(cut(line, 0, len(line.value) - 1))

    def _line(self, line: Text) -> None:
        if len(line.value) > MAX_ABILITY_LENGTH:
            refuse(f"a line can have {MAX_ABILITY_LENGTH:,} characters at most", line)
        colon = line.value.find(":")
        if colon < 0:
            refuse("this line needs a colon", line, _LINES)
        head, body = cut(line, 0, colon), cut(line, colon + 1)
        word = fold(head.value)
        if word == "expect" and ":" in body.value:
            colon = line.value.index(":", colon + 1)
            head, body = cut(line, 0, colon), cut(line, colon + 1)
        if not body.value:
            hint = (
                'for an empty zone, write "nothing"' if match(f"(expect )?{SEAT} .+", head) else ""
            )
            refuse("something must follow this colon", cut(line, colon), hint)
        if word in _SETTINGS:
            self._setting(word, body, line)
        elif word in ("do", "cannot"):
            self._script.steps.append(self._move(MoveLine(line.place, word == "do", ""), body))
        elif word == "choose":
            self._script.steps.append(self._choose(line, body))
        else:
            self._script.steps.append(self._state(line, head, body))

    def _setting(self, word: str, body: Text, line: Text) -> None:
        script, formats = self._script, self._game.formats
        for earlier in self._block.lines:
            if earlier.place[:3] == line.place[:3]:
                break
            if _head(earlier) == word:
                refuse(f'"{word}" is set twice in this test', line)
            if _head(earlier) == "do":
                refuse(f'"{word}" says how the test starts', line, "move it above the first do:")
        if word == "format":
            if fold(body.value) not in formats:
                message = f"{self._game.title} has no format called {shown(body.value)}"
                hint = f"it has {listing(formats)}"
                raise InputError(
                    unknown("bad-test", message, body.value, body.place, formats, hint)
                )
            script.format = fold(body.value)
            script.players = formats[script.format].rules.min_players
        elif word == "players":
            rules = formats[script.format].rules
            # Set first, so that a wrong number does not also fault each seat that it allows.
            script.players = number(body)
            if not rules.min_players <= script.players <= rules.max_players:
                span = " to ".join(dict.fromkeys(map(str, (rules.min_players, rules.max_players))))
                script.players = max(script.players, rules.min_players)
                refuse(f"{self._game.title} is for {span} players", body)
        elif word == "turn":
            script.turn = number(body, 1)
        else:
            script.seed = number(body)

    def _move(self, move: MoveLine, body: Text) -> MoveLine:
        if match("end (the |your |my )?turn", body):
            return move._replace(kind="end turn")
        found = match(r"(play|activate|use|attack)(?: (.*))?", body)
        if not found:
            first = body.value.split()[0]
            verb = body if fold(first) == "end" else cut(body, 0, len(first))
            message = f"I don't know the move {shown(verb.value)}"
            raise InputError(unknown("bad-test", message, verb.value, verb.place, _VERBS, _MOVES))
        move, name = move._replace(kind=found[1].lower()), cut(body, found.end(1))
        if move.kind == "attack":
            return self._attack(move, name)
        while not self._catalog.find(name):
            if move.kind == "play" and (more := match(r"(.+) face[-\s]?down", name)):
                move = move._replace(kind="play face down")
            elif move.kind == "use" and (more := match("(.+) from (your |the )?hand", name)):
                move = move._replace(kind="use from hand")
            elif move.kind.startswith("use") and (more := match(r"(.+) ability (\d+)", name)):
                move = move._replace(ability=number(part(name, more, 2), 1) - 1)
            else:
                break
            name = part(name, more, 1)
        return move._replace(card=self._names.card(name).name)

    def _attack(self, move: MoveLine, sides: Text) -> MoveLine:
        # A card's name can have a "with" of its own.
        splits = [
            (cut(sides, 0, found.start()), cut(sides, found.end()))
            for found in re.finditer(r"\swith(?=\s)", sides.value, re.IGNORECASE)
        ]
        if not splits:
            hint = "write attack Y with X, or attack enemy with X"
            refuse("an attack needs its target and its attacker", sides, hint)
        target, attacker = next((s for s in splits if self._catalog.find(s[1])), splits[-1])
        return move._replace(
            target=self._names.cards_or_seat(target), card=self._names.card(attacker).name
        )

    def _choose(self, line: Text, body: Text) -> ChooseLine:
        match fold(body.value):
            case "yes":
                return ChooseLine(line.place, "yes")
            case "no":
                return ChooseLine(line.place, "no")
            case "none" | "nothing":
                return ChooseLine(line.place, "none")
        if found := match(r"option (\d+)", body):
            return ChooseLine(line.place, number(part(body, found, 1), 1))
        picks = tuple(map(self._names.cards_or_seat, self._pieces(body)))
        return ChooseLine(line.place, picks)

    def _pieces(self, body: Text) -> list[Text]:
        return self._names.pieces(body) or refuse("a card's name is missing here", body)

    def _state(self, line: Text, head: Text, body: Text) -> Step:
        """A line that sets, or expects, a zone, a number or the winner."""
        found = match(rf"(?P<expect>expect:? )?(?:the )?(?:(?P<seat>{SEAT}) )?(?P<what>.+)", head)
        if not found:
            refuse("something must stand before this colon", line, _LINES)
        expects, what = bool(found["expect"]), part(head, found, "what")
        word, zones, numbers = fold(what.value), self._zones(), self._numbers()
        if expects and word == "winner" and not found["seat"]:
            return self._winner(line, body)
        if word not in zones and word not in numbers:
            raise InputError(self._unknown_subject(head, what, bool(found["seat"])))
        rules = self._game.formats[self._script.format].rules
        shared = any(zone.shared and zone.key == zones.get(word) for zone in rules.zones)
        if not (found["seat"] or shared):
            refuse(f"whose {what.value} is this?", what, "put your, enemy or player 3 before it")
        seat = self._names.seat(part(head, found, "seat")) if found["seat"] else 0
        if word in zones:
            return self._zone(ZoneLine(line.place, expects, seat, zones[word], (), True), body)
        if numbers[word] == "funds" and rules.payment.block == "pile" and not expects:
            pile = self._game.zones["discard"].term.singular
            refuse(f"{what.value} is the worth of a {pile}", what, f"set your {pile} instead")
        return NumberLine(line.place, expects, seat, numbers[word], number(body))

    def _zones(self) -> dict[str, str]:
        zones = self._game.zones
        by_word = {fold(word): key for key, zone in zones.items() for word in zone.term.spellings}
        return {key: key for key in zones} | by_word

    def _numbers(self) -> dict[str, Literal["points", "funds"]]:
        found: dict[str, Literal["points", "funds"]] = {}
        if points := self._game.points:
            found |= {fold(word): "points" for word in (*points.spellings, "life", "points")}
        if resource := self._game.resource:
            found |= {fold(word): "funds" for word in resource.spellings}
        return found

    def _unknown_subject(self, head: Text, what: Text, has_seat: bool) -> Diagnostic:
        subjects = [*self._zones(), *self._numbers()]
        if has_seat:
            terms = [zone.term.singular for zone in self._game.zones.values()]
            terms += [term.plural for term in (self._game.points, self._game.resource) if term]
            message = f"a player in {self._game.title} has no {shown(what.value)}"
            hint = f"a player has {listing(terms)}"
            return unknown("bad-test", message, what.value, what.place, subjects, hint)
        lines = [f"{seat} {subject}" for seat in ("your", "enemy") for subject in subjects]
        lines += [f"expect {line}" for line in (*lines, "winner")]
        lines += ["do", "cannot", "choose", *_SETTINGS]
        message = f"I don't know what {shown(head.value)} means in a test"
        return unknown("bad-test", message, head.value, head.place, lines, _LINES)

    def _winner(self, line: Text, body: Text) -> WinnerLine:
        winner: Seat | Literal["draw", "none"]
        if match(SEAT, body):
            winner = self._names.seat(body)
        elif fold(body.value) in ("draw", "none"):
            winner = "draw" if fold(body.value) == "draw" else "none"
        else:
            known = ["you", "enemy", "player 3", "draw", "none"]
            message = f"the winner is {listing(known, 'or')}"
            raise InputError(unknown("bad-test", message, body.value, body.place, known))
        return WinnerLine(line.place, winner)

    def _zone(self, line: ZoneLine, body: Text) -> ZoneLine:
        if fold(body.value) == "nothing" or (
            match("none|empty|no cards", body) and not self._catalog.find(body)
        ):
            return line
        listed = []
        mistakes: list[Diagnostic] = []
        for piece in self._pieces(body):
            try:
                listed.append(self._cards_in(line, piece))
            except InputError as error:
                mistakes += error.diagnostics
        if mistakes:
            raise InputError(*mistakes)
        only_counts = [cards.name for cards in listed] == [BLANK] and "blank" not in fold(
            body.value
        )
        return line._replace(cards=tuple(listed), only_counts=only_counts)

    def _cards_in(self, line: ZoneLine, piece: Text) -> Cards:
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


def _head(line: Text) -> str:
    return fold(line.value.partition(":")[0])


def _setting_order(line: Text) -> int:
    return _SETTINGS.index(_head(line)) if _head(line) in _SETTINGS else len(_SETTINGS)


def _checks_something(step: Step) -> bool:
    if isinstance(step, MoveLine):
        return not step.makes
    return isinstance(step, WinnerLine) or (not isinstance(step, ChooseLine) and step.expects)
