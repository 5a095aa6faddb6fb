"""A forest to nodes, and to a flat chain of clauses: each row makes what it means."""

import re
from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, cast

from cardc.grammar.errors import MisreadingError, ParseError, ReadingError
from cardc.grammar.lexicon import STANDS_FOR, Token, Tokens
from cardc.grammar.lexicon.rows import Row
from cardc.grammar.lexicon.vocabulary import Vocabulary
from cardc.grammar.lexicon.words import Word, form_of, phrase
from cardc.grammar.lower.context import HELPERS, Context, flat
from cardc.grammar.lower.links import Clause, Predicate
from cardc.grammar.lower.terms import check, term
from cardc.grammar.lower.ways import Chooser, Way
from cardc.grammar.parse import Parser, Phrase
from cardc.grammar.parse.table import table
from cardc.grammar.tree import NOWHERE, Node, Span
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import YOU, is_cards, is_player, own

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


class Lowering:
    def __init__(self, tokens: Tokens, vocabulary: Vocabulary, context: Context) -> None:
        self._tokens, self._vocabulary, self._context = tokens, vocabulary, context
        self._chooser = Chooser(tokens)
        self._values: dict[tuple[Way, int], Any] = {}
        self._sound: dict[tuple[Phrase, int], list[Way]] = {}
        #: What was wrong with the phrases that make no sense in any way.
        self._misreadings: list[MisreadingError] = []

    def meanings(self, sort: str) -> list[Any]:
        """What the words can mean as one sort of phrase. Any of these may be an error."""
        if ways := self._ways(Parser(self._tokens, self._vocabulary).whole(sort), 0):
            meanings = [self._value(way, 0) for way in ways]
            # Verbs refer back to this object, and only a sweep for garbage would free that circle.
            self._values.clear()
            return meanings
        # Of wrong ways to cut the line, the one that got furthest is the likeliest to be meant.
        raise max(self._misreadings, key=lambda error: error.span[1])

    def _ways(self, part: Phrase, at: int) -> list[Way]:
        """The best that make sense. Others are lowered only where the likeliest do not."""
        if (part, at) not in self._sound:
            ways = self._chooser.likeliest(part, at)
            if any(isinstance(self._value(way, at), MisreadingError) for way in ways):
                every = self._chooser.every(part, at, self._ways)
                values = {way: self._value(way, at) for way in every}
                sound = [way for way in every if not isinstance(values[way], MisreadingError)]
                if not (ways := self._chooser.best(sound, at)):
                    self._misreadings += values.values()
            self._sound[part, at] = ways
        return self._sound[part, at]

    def _at(self, start: int, end: int) -> Context:
        words, (dialect, speaker, _, you, modal) = self._tokens.words, self._context
        return Context(dialect, speaker, (words[start].start, words[end - 1].end), you, modal)

    def _value(self, way: Way, at: int) -> Any:
        """What the words mean, or the error that says why they are refused."""
        source = way.source
        if type(source) is Row and not (way.parts or source.makes or source.means):
            return source.value
        if (value := self._values.get((way, at))) is not None:
            return value
        parts = []
        for _, offset, inner in way.parts:
            parts.append(part := self._value(inner, at + offset))
            if isinstance(part, ReadingError) and (not value or isinstance(part, MisreadingError)):
                value = part
        try:
            if value:
                pass
            elif isinstance(source, Row):
                roles = {slot[0]: parts[index] for index, slot in enumerate(way.parts)}
                value = self._made(source, at, at + way.size, roles)
            elif isinstance(source, str):
                value = self._reduced(source, way, at, parts)
            elif isinstance(value := self._tokens.found[at][source].value, Node):
                value = _placed(value, self._at(at, at + way.size))
        except ReadingError as error:
            value = error
        self._values[way, at] = value
        return value

    def _reduced(self, shape: str, way: Way, at: int, values: list[Any]) -> Any:
        """From the values of a shape's terminals, by the helper of each rule."""
        terminals, starts, _ = zip(*way.parts, strict=True)
        starts += (way.size,)
        values.append(None)
        rules, result = table().rules(shape, terminals)
        for rule, children, first, end in rules:
            c = self._at(at + starts[first], at + starts[end])
            values.append(_placed(HELPERS[rule](c, *[values[each] for each in children]), c))
        return values[result]

    def _made(self, row: Row, start: int, end: int, roles: dict[str, Any]) -> Any:
        if not (row.makes or row.means):
            return next(iter(roles.values())) if row.value is None else row.value
        c = self._at(start, end)
        if row.sort not in ("verb", "statement"):
            if row.needs:
                check(row, c, roles)
            made = term(row.makes)(c, roles) if row.makes else self._meant(row, 0, c, roles)
            return _placed(made.but(note=Note(row.note)) if row.note else made, c)

        def make(who: n.Subject, span: Span, modal: str | None) -> list[n.Effect]:
            here, all_roles = c._replace(span=span, modal=modal), {**roles, "who": who}
            is_you = own(cast(n.Player, who)) == c.you
            if "own" in roles and is_player(who) and (roles["own"] == "you") != is_you:
                raise here.misread("this names one player, and then speaks of another")
            check(row, here, all_roles)
            made = (
                term(row.makes)(here, all_roles)
                if row.makes
                else self._rewritten(row, here, all_roles)
            )
            effects = flat(c, made)
            return [each.but(note=Note(row.note)) for each in effects] if row.note else effects

        by = term(row.by)(c, roles) if "(" in row.by else row.by
        return Predicate(by, make, form_of(self._tokens.words[start].text), row.marks)

    def _rewritten(self, row: Row, c: Context, roles: Mapping[str, Any]) -> list[n.Effect]:
        """An idiom's clauses, in which "you" is whoever does it."""
        doer = roles["who"] if row.by == "player" else YOU
        c = c._replace(you=own(doer))
        effects: list[n.Effect] = []
        for at in range(len(row.means)):
            clause: Clause = self._meant(row, at, c, roles)
            subject = clause.subject or (c.you if at else doer)
            made = clause.predicate.make(subject, c.span, clause.modal or c.modal)
            effects += [n.May(cast(n.Player, subject), tuple(made))] if clause.is_offer else made
        return effects

    def _meant(self, row: Row, at: int, c: Context, roles: Mapping[str, Any]) -> Any:
        """Read the words that a row stands for, with its roles and the game's zones in place."""
        zones = {key: key for key in c.dialect.zones} | {"shields": c.dialect.shields}
        words, found = list[Word](), list[list[Token]]()
        for index, piece in enumerate(re.split("[{}]", row.means[at])):
            for text in (f"<{piece}>",) if index % 2 else phrase(piece):
                words.append(Word(text, *c.span))
                found.append([Token("digits", int(text), len(words))] if text.isdigit() else [])
            if index % 2:
                role, _, sort = piece.partition(":")
                value = roles[role] if role in roles else zones[role]
                sort = sort or (_sort_of(value) if role in roles else "zone")
                found[-1].append(Token(sort, value, len(words)))
        sort = "clause" if row.sort in ("verb", "statement") else row.sort
        try:
            meanings = Lowering(Tokens(words, found), self._vocabulary.plain, c).meanings(sort)
        except ParseError:
            raise c.refuse("no-such-rule", "this means nothing in this game") from None
        if isinstance(meanings[0], ReadingError):
            raise meanings[0]
        return meanings[0]


def _sort_of(value: object) -> str:
    return STANDS_FOR["player" if is_player(value) else "cards" if is_cards(value) else "amount"]


def _placed(value: Any, c: Context) -> Any:
    return value.but(span=c.span) if isinstance(value, Node) and value.span == NOWHERE else value
