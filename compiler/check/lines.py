"""One typed line to its abilities, or to the one error that says what is wrong with it."""

from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING

from cardc.compiler.check.meaning import CardTypes, Meaning, Owner
from cardc.compiler.check.phrasebook import Example, Likest, working
from cardc.compiler.cores import in_worker
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.limits import MAX_ABILITY_LENGTH
from cardc.compiler.files.records import Text
from cardc.compiler.model import Card, CardSet, Line
from cardc.compiler.model.keywords import expanded, without_reminders
from cardc.compiler.sources.spans import setting
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon import Lexicon
from cardc.grammar.lexicon.words import phrase
from cardc.grammar.reader import Reading, read
from cardc.grammar.tree.shapes import with_quoted

if TYPE_CHECKING:
    from cardc.compiler.check.offers import Offers

#: Trying corrections is slow, and nobody reads further than this in one run.
_MOST_LESSONS = 150
#: Readings, for the lines that several cards have.
_MOST_KEPT = 1000


class LineReader:
    def __init__(self, card_set: CardSet, types: Mapping[str, str | None]) -> None:
        """`types` has the type of each of the set's cards, by name."""
        self._set = card_set
        self._types = CardTypes(types)
        self._lessons = 0
        self._known: dict[object, tuple[tuple[n.Ability, ...], list[ReadingError]]] = {}
        self._remembered: dict[object, tuple[tuple[n.Ability, ...], frozenset[str]]] = {}
        self._unprinted = {key for key, s in card_set.game.stats.items() if s.start is not None}

    def remember(self, card: Card, lines: Iterable[Line]) -> None:
        """These lines of an earlier version of the set still read as they did, with no warning."""
        for text, abilities, speaker in lines:
            key = text.value, speaker, card.name, card.type
            self._remembered[key] = abilities, frozenset(card.record.fields) - self._unprinted

    def line(
        self, text: Text, speaker: Speaker, owner: Owner, teach: bool = True
    ) -> tuple[Line, list[Diagnostic]]:
        """A line with an error has no abilities. Without `teach`, the error is not explained."""
        failed = Line(text, (), speaker)
        manual = setting(text, "manual")
        if len(text.value) > MAX_ABILITY_LENGTH and not manual:
            message = f"an ability can have {MAX_ABILITY_LENGTH:,} characters at most"
            return failed, [
                Diagnostic("too-long", message, text.place, hint="split it into several")
            ]
        if manual and manual.value:
            return Line(text, (n.Manual(manual.value),), speaker), []
        if manual:
            hint = "put the text after the colon"
            return failed, [Diagnostic("empty-ability", "this has no text", text.place, hint=hint)]
        try:
            abilities, doubts = self.checked(text.value, speaker, owner)
        except (ParseError, ReadingError) as error:
            if not teach or in_worker():
                return failed, []
            from cardc.compiler.check.teaching import Teacher

            self._lessons += 1
            tries = self._lessons <= _MOST_LESSONS
            named = speaker._replace(name=owner.name)
            check = partial(self.checked, speaker=named, owner=owner) if tries else None
            teacher = Teacher(text, speaker, owner.lexicon, self._set, check, self._likest)
            lesson = teacher.explain(error)
            compiles = partial(self.compiles, speaker=speaker, owner=owner)
            return failed, [self._offers.added_to(lesson, text, owner, compiles)]
        # A broken keyword's error is shown once, at its definition.
        if any(self._set.keywords[name].broken for name in self._keywords_in(abilities)):
            return failed, []
        warnings = [
            Diagnostic(each.code, each.message, text.place_of(each.span), "warning", hint=each.hint)
            for each in doubts
        ]
        return Line(text, abilities, speaker), warnings

    def checked(
        self, text: str, speaker: Speaker, owner: Owner
    ) -> tuple[tuple[n.Ability, ...], list[ReadingError]]:
        """A line's abilities and its warnings. Raises its error."""
        if remembered := self._remembered.get((text, speaker, owner.name, owner.type)):
            abilities, fields = remembered
            if fields == owner.fields - self._unprinted:
                return abilities, []
        key = text, speaker, owner.type, owner.fields, owner.lexicon
        if (known := self._known.get(key)) is None:
            reading = read(without_reminders(text, owner.lexicon.dialect), owner.lexicon, speaker)
            meaning = Meaning(self._set, self._types, owner, text)
            doubts = [doubt for ability in reading.abilities for doubt in meaning.check(ability)]
            self._check_reminders(reading, speaker, owner)
            if len(self._known) >= _MOST_KEPT:
                self._known.clear()
            known = self._known[key] = reading.abilities, doubts
        return known

    def compiles(self, text: str, speaker: Speaker, owner: Owner) -> bool:
        try:
            return bool(self.checked(text, speaker, owner))
        except (ParseError, ReadingError):
            return False

    @cached_property
    def _offers(self) -> "Offers":
        from cardc.compiler.check.offers import Offers

        return Offers(self._set, self._defines)

    @cached_property
    def _likest(self) -> Likest:
        return Likest(self._set, self.checked)

    def _defines(self, name: str, line: str) -> bool:
        """Whether a new keyword could have this line, on any card that fights or stays."""
        game = self._set.game
        dialect = self._set.lexicon.dialect
        kind = min(dialect.fighting_types or dialect.staying_types or game.types, default=None)
        stats = frozenset(game.types[kind].stats if kind else ())
        owner = Owner("", kind, stats, Lexicon(dialect, keywords=[name] * bool(name)))
        try:
            _, doubts = self.checked(line, Speaker(stays=None, parameter="n"), owner)
        except (ParseError, ReadingError):
            return False
        return all(each.code == "two-readings" for each in doubts)

    def _keywords_in(self, abilities: Iterable[n.Ability]) -> list[str]:
        if not self._set.keywords:
            return []
        return [node.name for node in with_quoted(*abilities) if isinstance(node, n.KeywordUse)]

    def has_manual_text(self, abilities: Iterable[n.Ability]) -> bool:
        for ability in abilities:
            if isinstance(ability, n.KeywordUse):
                lines = self._set.keywords[ability.name].lines
                if any(self.has_manual_text(line.abilities) for line in lines):
                    return True
            elif isinstance(ability, n.Manual):
                return True
        return False

    def _check_reminders(self, reading: Reading, speaker: Speaker, owner: Owner) -> None:
        for use, typed, span in reading.reminders:
            from cardc.compiler.emit.wording import reminder

            keyword = self._set.keywords[use.name]
            if keyword.broken or not keyword.lines:
                continue
            wanted = reminder(use, self._set)
            defined = [ability for line in keyword.lines for ability in line.abilities]
            try:
                said = list(read(typed, owner.lexicon, speaker._replace(stays=None)).abilities)
            except (ParseError, ReadingError):
                said = []
            if phrase(typed.rstrip(". ")) != phrase(wanted.rstrip(".")) and said != expanded(
                defined, use, owner.lexicon.dialect
            ):
                message = f"this reminder does not say what {use.name} does"
                hint = f"leave it out, and this is printed: ({wanted})"
                raise ReadingError("wrong-reminder", message, span, hint, fixes=[f"({wanted})"])


def examples(card_set: CardSet) -> list[Example]:
    """The phrasebook of a set."""
    types = {card.name: card.type for card in card_set.cards if card.type in card_set.game.types}
    return working(card_set, LineReader(card_set, types).checked)
