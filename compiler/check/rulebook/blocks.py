"""Each kind of block: which settings it takes, and what its lines are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cardc.compiler.check.lines import LineReader
from cardc.compiler.check.rulebook.layers import as_move
from cardc.compiler.check.rulebook.openings import opening_of
from cardc.compiler.check.rulebook.scope import Scope
from cardc.compiler.check.rulebook.steps import ONLY_IF, StepReader, part_of, pattern
from cardc.compiler.check.rulebook.words import zone_called
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files import records
from cardc.compiler.files.records import Rule, Text
from cardc.compiler.model import CardSet
from cardc.compiler.model.rulebook import (
    ANSWERED,
    HouseRule,
    Move,
    Opening,
    Order,
    Phase,
    Score,
    Step,
    Steps,
    nodes_in,
)
from cardc.compiler.sources.spans import cut, joined, setting
from cardc.grammar import nodes as n
from cardc.grammar.tree import contains
from cardc.grammar.tree.shapes import chosen_in

_ORDERS: dict[Order, str] = {
    "at once": "(all )?at once|simultaneously|at the same time|in secret",
    "dropping out": "dropping out|until all but one drop out",
    "alternating": "alternately|alternating|until all pass",
    "in turn": "in turn( order)?",
}
_ORDER = "|".join(_ORDERS.values())
_WHO = pattern(
    rf"(?P<part>.+?)(,? (?P<order>{_ORDER}))?"
    rf"(,? (starting|beginning) with (?P<first>.+?))?(,? (?P<late>{_ORDER}))?\.?"
)
_MOVES = pattern(
    r"(?P<any>any number)|(?P<all>all)|(?P<most>up to |at most )?(exactly )?(?P<part>.+)"
)
_UNTIL = pattern(r"until:? (?P<part>.+?)\.?")
_PER_TURN = pattern(r"(only )?(?P<count>once|twice|\d{1,3} times) (per|each|a) turn\.?")
_LAST_RESORT = pattern(
    r"only if you (have no other|(cannot|can['’]t) make (another|any other)) moves?\.?"
)
_SCORE = pattern(
    r"((?P<low>lowest|fewest) |highest )?(?P<kind>score|tie-?break(er)?):(?P<part>.+?)\.?"
)
_EVERYONE = pattern(r"(everyone|each of them) may answer\.?")
_TRIGGER = pattern(r"(when|whenever|at|after|each time)\b")
_YOU = re.compile(r"\b(you|your|opponents?)\b", re.IGNORECASE)
_RULES = (n.Triggered, n.Standing, n.Replacement)


def check_rulebook(card_set: CardSet, lines: LineReader) -> list[Diagnostic]:
    """Fills in the rulebook, whose verbs and terms have been declared."""
    found: list[Diagnostic] = []
    blocks = _Blocks(card_set, StepReader(card_set, lines, found))
    for rule in card_set.rulebook.blocks:
        blocks.add(rule)
    book = card_set.rulebook
    book.is_cooperative = not book.scores and n.Flow("all lose") in nodes_in(book.all_steps())
    return found


def _said(rule: Rule) -> list[records.Step]:
    return [line for line in rule.steps if setting(line.text, "note") is None]


def _says_you(lines: Sequence[records.Step]) -> bool:
    return any(_YOU.search(line.text.value) or _says_you(line.steps) for line in lines)


class _Blocks:
    def __init__(self, card_set: CardSet, reader: StepReader) -> None:
        self._book = card_set.rulebook
        self._zones = card_set.game.rules.zones
        self._dialect = card_set.lexicon.dialect
        self._reader = reader

    def add(self, rule: Rule) -> None:
        book, lines = self._book, _said(rule)
        if not rule.steps and rule.kind != "term":
            hint = 'indent its lines under it; for one that does nothing, write "nothing happens"'
            self._reader.report("empty-block", f"this {rule.kind} says nothing", rule.name, hint)
        match rule.kind:
            case "setup":
                book.setup += self._reader.steps(lines, Scope())
            case "phase":
                book.phases.append(self._phase(rule, Scope()))
            case "answers":
                book.answers.append(self._answers(rule))
            case "paying":
                book.ways_to_pay += self._paying(rule)
            case "verb" if rule.name.value in book.verbs:
                self._verb(rule)
            case "rule":
                for line in lines:
                    self._rule(line)
            case "ending":
                self._ending(lines)

    def _verb(self, rule: Rule) -> None:
        verb = self._book.verbs[rule.name.value]
        scope = Scope(verb.parameters)
        for roles, pronoun in ((("card", "cards"), None), (("player",), "they")):
            own = [role for _, role in verb.parameters if role in roles]
            if len(own) == 1:
                scope = scope.knowing(pronoun, own[0]) if pronoun else scope.about(own[0])
        lines = []
        for line in rule.steps:
            if (zone := setting(line.text, "from")) is None:
                lines.append(line)
            elif not zone_called(zone.value, self._dialect):
                names = listing([each.singular for each in self._dialect.zones.values()], "or")
                self._reader.report("unknown-name", "this names no zone", zone, f"say {names}")
        steps = self._reader.steps(lines, scope, tests=True)
        self._book.verbs[verb.header] = verb._replace(steps=steps, opening=self._opening(steps, 0))

    def _opening(self, steps: Steps, *most_picks: int) -> Opening:
        opening = opening_of(steps, self._zones, *most_picks)
        for step in steps[opening.tested :]:
            if step.kind == "only if" and all(each.line.abilities for each in steps):
                message = 'this "only if" comes too late to be tested beforehand'
                hint = (
                    "put it above the first line that does something"
                    "\nabove it, a move can choose one thing or two, one at a time; a verb, none"
                )
                self._reader.report("misplaced", message, step.line.source, hint)
        return opening

    def _move(self, rule: Rule, scope: Scope) -> Move:
        limits = {id(line): _PER_TURN.fullmatch(line.text.value) for line in rule.steps}
        counts = [fold(match["count"]).split()[0] for match in limits.values() if match]
        per_turn = min((int({"once": "1", "twice": "2"}.get(c, c)) for c in counts), default=None)
        said = [line for line in _said(rule) if not limits[id(line)]]
        lines = [line for line in said if not _LAST_RESORT.fullmatch(line.text.value)]
        if not lines:
            hint = 'say what it does, or write "nothing happens"'
            self._reader.report("empty-block", "this move says nothing", rule.name, hint)
        steps = self._reader.steps(lines, scope, tests=True)
        opening = self._opening(steps)
        return Move(rule.name.value, rule.name.place, steps, opening, per_turn, lines != said)

    def _moves(self, lines: Sequence[records.Step], scope: Scope) -> tuple[Move, ...]:
        moves: dict[str, Move] = {}
        for rule in filter(None, map(as_move, lines)):
            if fold(rule.name.value) in (*moves, "pass", "end turn"):
                message = f'there is a move called "{rule.name.value}" here already'
                hint = "choose another name; passing needs no move of its own"
                self._reader.report("duplicate-name", message, rule.name, hint)
            moves[fold(rule.name.value)] = self._move(rule, scope)
        return tuple(moves.values())

    def _test(self, text: Text, match: re.Match[str], scope: Scope) -> Step:
        return self._unasked(self._reader.part("condition", part_of(text, match), scope))

    def _unasked(self, step: Step) -> Step:
        """For a line that is worked out again and again, with nobody to ask."""
        tested = [e for e in step.effects if isinstance(e, n.Keep)]
        if any(not isinstance(each, n.Who) or "random" in each.kind for each in chosen_in(*tested)):
            hint = "choose in a step, and mark the choice with a track or a state"
            self._reader.report("unclear", "nothing can be chosen here", step.line.source, hint)
        return step

    def _phase(self, rule: Rule, scope: Scope, in_moves: tuple[tuple[str, str], ...] = ()) -> Phase:
        phase = Phase(rule.name.value, rule.name.place)
        before: list[records.Step] = []
        after: list[records.Step] = []
        settings: list[Text] = []
        has_moved = False
        for line in _said(rule):
            text = line.text
            if as_move(line):
                has_moved = True
                if after:
                    hint = "put it above the first move or below the last, or indent it under one"
                    self._reader.report(
                        "misplaced", "this is between two moves", after[0].text, hint
                    )
                    after.clear()
            elif match := ONLY_IF.fullmatch(text.value):
                phase = phase._replace(only_if=(*phase.only_if, self._test(text, match, scope)))
                if has_moved or before:
                    hint = "put it first; for one move alone, indent it under that move"
                    self._reader.report("misplaced", "this tests the whole phase", text, hint)
            elif not line.steps and (match := _UNTIL.fullmatch(text.value)):
                phase = phase._replace(until=self._test(text, match, scope))
                settings.append(text)
            elif (value := setting(text, "who")) is not None:
                phase = self._who(phase, value, scope)
                settings.append(text)
            elif (value := setting(text, "moves")) is not None:
                phase = self._limit(phase, value, scope)
                settings.append(text)
            else:
                (after if has_moved else before).append(line)
        if settings and not has_moved:
            hint = 'to have steps done by each player, indent them under "each player:"'
            message = "this is about a phase's moves, and this phase has none"
            self._reader.report("misplaced", message, settings[0], hint)
        return phase._replace(
            opening=self._reader.steps(before, scope),
            moves=self._moves(rule.steps, Scope(in_moves)),
            closing=self._reader.steps(after, scope),
        )

    def _who(self, phase: Phase, text: Text, scope: Scope) -> Phase:
        if not (match := _WHO.fullmatch(text.value)):
            self._reader.report("empty-block", "this names nobody", text, "write who: each player")
            return phase
        said = " ".join(fold(match["order"] or match["late"] or "in turn").split())
        order = next(order for order, words in _ORDERS.items() if re.fullmatch(words, said))
        who = self._unasked(self._reader.part("player", part_of(text, match), scope))
        first = cut(text, *match.span("first")) if match["first"] else None
        starter = first and self._unasked(self._reader.part("player", first, scope))
        return phase._replace(who=who, first=starter or None, order=order)

    def _limit(self, phase: Phase, text: Text, scope: Scope) -> Phase:
        if not (match := _MOVES.fullmatch(text.value.rstrip("."))):
            hint = "write a number, up to a number, any number, or all"
            self._reader.report("empty-block", "this does not say how many moves", text, hint)
            return phase
        if not match["part"]:
            return phase._replace(must=bool(match["all"]))
        limit = self._unasked(self._reader.part("amount", part_of(text, match), scope))
        return phase._replace(limit=limit, must=not match["most"])

    def _answers(self, rule: Rule) -> Phase:
        lines = [line for line in rule.steps if not _EVERYONE.fullmatch(line.text.value)]
        phase = self._phase(
            replace(rule, steps=lines), Scope().about("card"), ((ANSWERED, "card"),)
        )
        phase = phase._replace(asks_all=len(lines) < len(rule.steps))
        extras = [*phase.opening, *phase.closing, *filter(None, (phase.limit, phase.until))]
        for step in extras[:1]:
            message = 'answers take only "only if", "who:" and moves'
            self._reader.report("misplaced", message, step.line.source)
        if rule.steps and not phase.moves:
            hint = 'add one: move "Answer": play an instant from your hand'
            self._reader.report("empty-block", "there is no move to answer with", rule.name, hint)
        return phase

    def _paying(self, rule: Rule) -> tuple[Move, ...]:
        for line in _said(rule):
            if not as_move(line):
                self._reader.report("misplaced", "paying takes only moves", line.text)
        moves = self._moves(rule.steps, Scope())
        for move in moves:
            picks = move.opening.picks
            is_read = all(step.line.abilities or step.inner for step in move.steps)
            if is_read and [type(pick) for pick in picks] != [n.Pick]:
                message = "a way to pay must start by choosing one card"
                hint = "for example: tap an untapped land you control"
                self._reader.report("unclear", message, Text(move.name, move.place), hint)
        return moves

    def _rule(self, line: records.Step) -> None:
        step = self._reader.rule(line, Scope())
        abilities = step.line.abilities
        if len(abilities) > 1:
            self._reader.report("unclear", "this is two rules", line.text, "give each a line")
        elif not all(isinstance(ability, _RULES) for ability in abilities):
            hint = 'open with a trigger ("at the start of your turn,"), or say what always holds'
            self._reader.report("misplaced", "this does not say when it happens", line.text, hint)
        elif any(contains(ability, n.This) for ability in abilities):
            message = 'a rule is on no card, so "this" means nothing'
            self._reader.report("nothing-to-refer-to", message, line.text, "say which cards")
        self._book.rules.append(HouseRule(step, _says_you([line])))

    def _ending(self, lines: Sequence[records.Step]) -> None:
        for line in lines:
            text = line.text
            if match := _SCORE.fullmatch(text.value):
                self._score(text, match)
                continue
            if opener := _TRIGGER.match(text.value):
                # "When you have 10 coins" waits for no event.
                as_test = joined([Text("if", text.place), cut(text, opener.end())])
                tried = as_test._replace(value=re.sub("[:,]$", ", you win", as_test.value))
                if not self._reader.reads("step", tried, Scope()):
                    self._rule(line)
                    continue
                line = records.Step(as_test, line.steps)
            for step in self._reader.steps([line], Scope()):
                self._book.endings.append(HouseRule(step, _says_you([line])))

    def _score(self, text: Text, match: re.Match[str]) -> None:
        scores = self._book.scores
        if (fold(match["kind"]) == "score") == bool(scores):
            message = "there is a score already" if scores else "there is no score to be tied"
            hint = 'write one "score:" line, and then any "tie-break:" lines'
            self._reader.report("misplaced", message, text, hint)
        amount = self._unasked(self._reader.part("amount", part_of(text, match), Scope()))
        scores.append(Score(amount, -1 if match["low"] else 1))
