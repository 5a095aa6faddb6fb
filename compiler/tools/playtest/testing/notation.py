"""Reads `test` blocks, line by line."""

import re

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.limits import MAX_ABILITY_LENGTH
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Block, Text
from cardc.compiler.model import CardSet
from cardc.compiler.sources.spans import cut, shown
from cardc.compiler.tools.playtest.testing.facts import LINES, SETTINGS, Facts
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
    ActionLine,
    ChooseLine,
    MoveLine,
    PhaseLine,
    Pick,
    Script,
    Step,
    WinnerLine,
)

_VERBS = ("play", "activate", "use", "attack", "end turn")
_MOVES = "a move is play X, play X face down, activate X, use X, attack Y with X or end turn"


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
            refuse("this line needs a colon", line, LINES)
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
        if word in SETTINGS:
            self._setting(word, body, line)
        elif word in ("do", "cannot"):
            self._script.steps.append(self._doing(line, word == "do", body))
        elif word == "choose":
            self._script.steps.append(self._choose(line, body))
        else:
            self._script.steps.append(
                Facts(self._catalog, self._script, self._names).read(line, head, body)
            )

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
        elif word == "setup":
            script.setup = bool(match("yes", body))
            if not (script.setup or match("no", body)):
                refuse("setup is yes or no", body)
        else:
            script.seed = number(body)

    def _doing(self, line: Text, makes: bool, body: Text) -> Step:
        catalog = self._catalog
        if named := self._action(body):
            return ActionLine(line.place, makes, *named)
        if not catalog.phases:
            return self._move(MoveLine(line.place, makes, ""), body)
        if match("pass|end (the )?phase", body):
            return ActionLine(line.place, makes, "pass")
        if match("end (the |your |my )?turn", body):
            return ActionLine(line.place, makes, "end turn")
        if makes and (found := match("phase (.+)", body)):
            return PhaseLine(line.place, self._names.phase(part(body, found, 1)))
        known = [*catalog.moves, "pass", "end turn"]
        verb = cut(body, 0, len(body.value.split()[0]))
        message = f"{self._game.title} has no move called {shown(verb.value)}"
        hint = f"its moves are {listing(known, most=30)}"
        raise InputError(unknown("bad-test", message, verb.value, verb.place, known, hint))

    def _action(self, body: Text) -> tuple[str, tuple[Pick, ...]] | None:
        """A move of the rulebook by its name, and what is picked after that."""
        for name in sorted(self._catalog.moves, key=len, reverse=True):
            if found := match(f'"?{literally(name)}"?(?::? (.+))?', body):
                pieces = self._names.pieces(part(body, found, 1)) if found[1] else []
                return name, tuple(map(self._names.pick, pieces))
        return None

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
        # A card's name may begin with that of a move.
        first = self._names.some_pieces(body)[0]
        if not self._catalog.find(first) and (named := self._action(body)):
            return ChooseLine(line.place, named[1], named[0])
        picks = tuple(map(self._names.pick, self._names.some_pieces(body)))
        return ChooseLine(line.place, picks)


def _head(line: Text) -> str:
    return fold(line.value.partition(":")[0])


def _setting_order(line: Text) -> int:
    return SETTINGS.index(_head(line)) if _head(line) in SETTINGS else len(SETTINGS)


def _checks_something(step: Step) -> bool:
    if isinstance(step, MoveLine | ActionLine):
        return not step.makes
    if isinstance(step, ChooseLine | PhaseLine):
        return False
    return isinstance(step, WinnerLine) or step.expects
