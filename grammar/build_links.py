"""From the parse tree to a flat chain of links: clauses, with what opens and closes each."""

import re
from typing import Any, NamedTuple, cast

from lark import Token

from cardc.grammar import nodes as n
from cardc.grammar.build_changes import Change
from cardc.grammar.build_conditions import negated
from cardc.grammar.build_moves import Predicate
from cardc.grammar.build_prices import Prices
from cardc.grammar.resolve.trailing import with_condition, with_moment, with_trigger
from cardc.grammar.tree import Span


class Rider(NamedTuple):
    """Words before or after a clause that say when, how long or how often."""

    kind: str
    value: Any
    span: Span
    #: The word that it was typed with: "while", "next".
    word: str = ""
    duration: str | None = None
    #: A trigger's second event: "when this attacks or defends".
    also: n.Event | None = None


class Clause(NamedTuple):
    subject: n.Subject | None
    modal: str | None
    predicate: Predicate
    span: Span
    #: Its verb's first word, after any "may".
    verb: str


class Link(NamedTuple):
    openers: tuple[Rider, ...]
    clause: Clause | n.KeywordUse | n.Requirement | n.SummonedOnlyBy
    closers: tuple[Rider, ...]
    span: Span
    #: What joins it to the link before: "and", "then", ".", and so on.
    join: str = "."


class Links(Prices):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        #: The reminders typed after keywords, for the checker to compare with their definitions.
        self.reminders: list[tuple[n.KeywordUse, str, Span]] = []
        #: The spans of the rule being built, one for each symbol that is there. Repeats are one.
        self.child_spans: list[Span] = []

    def start(self, *parts: Any) -> list[Link]:
        joins = [".", *map(str, parts[1::2])]
        return [link._replace(join=join) for link, join in zip(parts[0::2], joins, strict=True)]

    def link(self, *parts: Any) -> Link:
        at = next(index for index, part in enumerate(parts) if not isinstance(part, Rider))
        clause = parts[at]
        if isinstance(clause, Predicate):
            clause = Clause(None, None, clause, self.child_spans[min(at, 1)], "is")
        openers, closers = parts[:at], parts[at + 1 :]
        if any(rider.word == "relative" for rider in openers):
            if not isinstance(clause, Clause) or clause.subject or openers[-1].word != "relative":
                raise self.misread("I can't tell when this happens", 'open with "whenever"')
            clause = clause._replace(subject=n.It())
        if isinstance(clause, Clause) and clause.predicate.says_instead:
            closers = (*closers, self.instead())
        if closers and isinstance(clause, Clause) and clause.subject:
            clause, closers = self._about_subject(clause, clause.subject, closers)
        return Link(openers, clause, closers, self.span)

    def _about_subject(
        self, clause: Clause, subject: n.Subject, closers: tuple[Rider, ...]
    ) -> tuple[Clause, tuple[Rider, ...]]:
        if subject in (n.This(), n.Pick("bare", None, n.Filter(name=self.speaker.name))):
            return clause, closers
        kept = []
        for rider in closers:
            value = rider.value
            if rider.kind == "trigger" and isinstance(value, n.Event):
                subject, value = with_trigger(subject, value, rider.span, self)
            elif rider.kind == "trigger":
                subject, value = with_moment(subject, value)
            elif rider.kind == "guard":
                subject, value = with_condition(subject, value, self)
                if value is None:
                    subject = subject.but(typed_as=rider.word)
                    continue
            kept.append(rider._replace(value=value))
        return clause._replace(subject=subject), tuple(kept)

    def clause(self, subject: n.Subject | None, modal: str | None, predicate: Predicate) -> Clause:
        verb = re.match(r"\w*", self.line[self.child_spans[-2][0] :])
        word = verb[0].casefold() if verb else ""
        return Clause(subject, modal and str(modal), predicate, self.span, word)

    def keyword_line(
        self, name: str, amount: n.Amount | None, reminder: Token | None
    ) -> n.KeywordUse:
        use = n.KeywordUse(str(name), amount).but(span=self.span)
        if reminder is not None:
            self.reminders.append((use, str(reminder), self.child_spans[-2]))
        return use

    keyword = keyword_line

    def requirement(self, word: str, condition: n.Condition) -> n.Requirement:
        return n.Requirement(condition).but(typed_as=str(word))

    def summoned_only_by(self, *names: str) -> n.SummonedOnlyBy:
        return n.SummonedOnlyBy(tuple(map(str, names)))

    def _rider(self, kind: str, value: Any = None, word: str = "") -> Rider:
        return Rider(kind, value, self.span, str(word))

    def label(self, name: str) -> Rider:
        return self._rider("label", str(name))

    def guard(self, word: str, condition: n.Condition) -> Rider:
        if word == "when" and condition.typed_as != "stance":
            raise self.misread(
                '"when" goes with something that happens',
                'for a state of things, say "if" or "while"',
            )
        word = "while" if word == "when" else word
        return self._rider("guard", negated(condition) if word == "unless" else condition, word)

    def guard_by_coin(self, side: str) -> Rider:
        return self._rider("guard", self.coin(side).but(span=self.span))

    def guard_by_roll(self, faces: list[n.Bound]) -> Rider:
        return self._rider("guard", self.rolled(faces))

    def guard_by_turn(self, whose: str) -> Rider:
        return self._rider("guard", self.turn_of(whose), "while")

    def relative_trigger(self, subject: n.Subject, happening: n.Event) -> Rider:
        """What follows "a cheese that attacks this" is said of that cheese."""
        if not isinstance(subject, n.Pick) or subject.target:
            raise self.misread("I can't tell when this happens", 'open with "whenever"')
        return self._rider(
            "trigger", self.event(subject, happening).but(span=self.span), "relative"
        )

    def trigger(self, word: str, event: n.Event, duration: str | None) -> Rider:
        if duration == "each turn" and (word == "first" or "first time" in self.typed.casefold()):
            word, duration = "first each turn", None
        if word == "if" and duration and self.is_past(event):
            raise self.misread("this has happened already")
        if word == "after" and event.verb in ("attack", "defend"):
            event = event.but(after=True)
        return self._rider("trigger", event, word)._replace(duration=duration and str(duration))

    def either_trigger(self, word: str, event: n.Event, happening: n.Event) -> Rider:
        # The second verb of "is played or destroyed" shares the first one's "is".
        is_past = (
            self.line[self.child_spans[3][0] :].split()[0].rstrip(",:").casefold().endswith("ed")
        )
        if word == "next" or (is_past and not happening.passive):
            raise self.misread("I can't tell what this waits for")
        also = self.trigger(word, self.event(event.subject, happening), None).value
        return self.trigger(word, event, None)._replace(also=also.but(span=self.span))

    def play_when(self, event: n.Event) -> Rider:
        if self.speaker.stays:
            raise self.misread(
                "a card that stays on the field is not played in answer", 'open with "when"'
            )
        return self.trigger("every", event, None)

    def in_answer_to(self, cards: n.Cards) -> Rider:
        return self.play_when(
            self.event(n.Who("an opponent"), n.Event(n.This(), "play", False, cards))
        )

    def short_trigger(self, verb: str) -> Rider:
        return self.trigger("every", n.Event(n.This(), cast(n.Verb, str(verb)), True), None)

    def trailing_trigger(self, word: str, event: n.Event) -> Rider:
        if word == "if":
            raise self.misread('a trigger opens with "when"')
        return self.trigger(word, event, None)

    def at_moment(self, moment: n.Moment) -> Rider:
        return self._rider("trigger", moment)

    def replacement(self, word: str, subject: n.Subject, happening: n.Event) -> Rider:
        return self._rider("replacement", self.event(subject, happening).but(span=self.span), word)

    def choose_one(self, who: str) -> Rider:
        return self._rider("choose one", self.who("you" if who == "may" else who), who)

    def may_have(self) -> Rider:
        return self._rider("may have")

    def to_play_this(self) -> Rider:
        return self._rider("to play")

    def duration(self, duration: str) -> Rider:
        if "first time" in self.typed.casefold():
            raise self.misread("this belongs to a trigger that opens its sentence")
        return self._rider("duration", str(duration), self.typed.casefold().rstrip(" ,:-"))

    def for_each(self, size: str | None, count: n.Amount) -> Rider:
        each = self.number(size or "1").value
        if not each:
            raise self.refuse("unclear", "nothing can be counted in groups of 0")
        return self._rider("for each", count if each == 1 else n.Groups(each, count))

    def for_each_of_them(self) -> Rider:
        return self.for_each(None, n.ThatMuch().but(span=self.span))

    def afterwards(self) -> Rider:
        return self._rider("afterwards", None, self.typed.casefold())

    def once_per_game(self) -> Rider:
        return self._rider("once per game")

    def otherwise(self) -> Rider:
        return self._rider("otherwise")

    def instead(self) -> Rider:
        return self._rider("instead")

    def instead_of(self, amount: n.Amount) -> Rider:
        return self._rider("instead of", amount)

    def or_else(self, change: Change, word: str, condition: n.Condition) -> Rider:
        if word != "if":
            raise self.misread('another number goes with "if"')
        return self._rider("or else", (change, condition))

    def where_x_is(self, amount: n.Amount) -> Rider:
        return self._rider("where", amount)

    def stopping_at(self, way: str, amount: n.Amount) -> Rider:
        return self._rider("limit", amount, way)

    def unless_paid(self, player: n.Player, predicate: Predicate) -> Rider:
        if predicate.subject not in ("player", "player or card") or predicate.is_permission:
            raise self.misread("I can't tell what would be paid")
        return self._rider("unless paid", (player, predicate))
