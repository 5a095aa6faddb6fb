"""A forest to nodes, and to a flat chain of clauses: each row makes what it means."""

import re
from collections.abc import Iterator, Mapping
from importlib import import_module
from itertools import product
from pkgutil import iter_modules
from typing import Any

from cardc.grammar.errors import MisreadingError, ParseError, ReadingError, tangle
from cardc.grammar.lexicon import STANDS_FOR, Token, Tokens
from cardc.grammar.lexicon.rows import Row
from cardc.grammar.lexicon.vocabulary import Vocabulary
from cardc.grammar.lexicon.words import Word, phrase
from cardc.grammar.lower.context import HELPERS, Context, flat
from cardc.grammar.lower.links import Clause, Predicate
from cardc.grammar.lower.terms import term
from cardc.grammar.lower.ways import Leaf, Trail, Way, best, unbeaten
from cardc.grammar.parse import Frame, Parser, Phrase, Step
from cardc.grammar.parse.table import table
from cardc.grammar.tree import NOWHERE, Node, Span
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import YOU, is_cards, is_player, own

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

#: More ways than this to read some words is a tangle that no person could follow.
_MOST_WAYS = 64
_LOOSE = frozenset(("and", "or", ",", "&", "nor", "equal"))
_MODALS = frozenset(("can", "cannot", "cant", "may", "must", "doesn", "doesnt", "don"))


class Lowering:
    def __init__(self, tokens: Tokens, vocabulary: Vocabulary, context: Context) -> None:
        self._tokens, self._vocabulary, self._context = tokens, vocabulary, context
        self._known: dict[Phrase | Step, list[Way]] = {}
        self._misreadings: list[tuple[Phrase, MisreadingError]] = []

    def meanings(self, sort: str) -> list[Any]:
        """What the words can mean as one sort of phrase. Any of these may be an error."""
        whole = Parser(self._tokens, self._vocabulary).whole(sort)
        if ways := self._ways(whole):
            return [way.value for way in ways]
        # Of wrong ways to cut the line, the one that got furthest is the likeliest to be meant.
        fatal = [error for part, error in self._misreadings if not self._known[part]]
        raise max(fatal, key=lambda error: error.span[1])

    def _at(self, span: Span) -> Context:
        dialect, speaker, _, *rest = self._context
        return Context(dialect, speaker, span, *rest)  # type: ignore[arg-type]

    def _span(self, part: Phrase) -> Span:
        return self._tokens.words[part.start].start, self._tokens.words[part.end - 1].end

    def _ways(self, part: Phrase) -> list[Way]:
        if part not in self._known and len(part.cuts) == 1 and (plain := self._plain(part)):
            self._known[part] = plain
        elif part not in self._known:
            ways: list[Way] = []
            for cut in part.cuts:
                if isinstance(cut, Token):
                    trail = Trail(part.start, (Leaf(part.end, cut.sort),))
                    ways.append(Way(_placed(cut.value, self._span(part)), cut.rank, trail))
                else:
                    ways += self._built(part, cut)
            self._known[part] = best(self._few(ways))
        return self._known[part]

    def _plain(self, part: Phrase) -> list[Way] | None:
        """Half of all phrases are one listed word, or only another sort under a new name."""
        cut = part.cuts[0]
        if not isinstance(cut, Frame) or cut.row.makes or cut.row.means or cut.row.rank:
            return None
        if not cut.slots:
            leaf = Leaf(part.end, cut.row, self._tokens.words[part.start].text in _LOOSE)
            return [Way(cut.row.value, 0, Trail(part.start, (leaf,)))]
        inner = cut.slots[0][1]
        is_same = (inner.start, inner.end, cut.row.value) == (part.start, part.end, None)
        return self._ways(inner) if is_same else None

    def _few(self, ways: list[Way]) -> list[Way]:
        if len(ways) > _MOST_WAYS:
            raise tangle((0, self._tokens.words[-1].end))
        return ways

    def _built(self, part: Phrase, cut: Frame | Step) -> Iterator[Way]:
        is_frame = isinstance(cut, Frame)
        for way in self._filled(part, cut) if isinstance(cut, Frame) else self._paths(cut, part):
            value = next((v for _, v, _ in way.value if isinstance(v, ReadingError)), None)
            try:
                if value is None and is_frame:
                    value = self._made(part, cut.row, {role: v for role, v, _ in way.value})  # type: ignore[union-attr]
                elif value is None:
                    value = table().build(part.sort, way.value, self._reduced)
            except MisreadingError as error:
                self._misreadings.append((part, error))
                continue
            except ReadingError as error:
                value = error
            yield Way(value, way.rank, way.trail)

    def _filled(self, part: Phrase, frame: Frame) -> Iterator[Way]:
        """Each way to fill a row's slots."""
        words = self._tokens.words
        for count, ways in enumerate(product(*[self._ways(inner) for _, inner in frame.slots])):
            if count > _MOST_WAYS:
                raise tangle(self._span(part))
            at, rank, trail, roles = part.start, frame.row.rank, list[Leaf | Trail](), []
            for (role, inner), way in zip(frame.slots, ways, strict=True):
                if inner.start > at:
                    trail.append(Leaf(inner.start, frame.row, words[at].text in _LOOSE))
                trail.append(way.trail)
                roles.append((role, way.value, NOWHERE))
                at, rank = inner.end, rank + way.rank
            if part.end > at:
                trail.append(Leaf(part.end, frame.row, words[at].text in _LOOSE))
            yield Way(roles, rank, Trail(part.start, tuple(trail)))

    def _paths(self, last: Step, part: Phrase) -> list[Way]:
        """Each run of terminals that leads to a step. A long line has too many to recurse."""
        known, work = self._known, [last]
        while work:
            step = work[-1]
            if waiting := [before for before, _, _ in step.back if before not in known]:
                work += waiting
            elif work.pop() not in known:
                paths = [
                    Way(
                        (*path.value, (terminal, way.value, self._span(inner))),
                        path.rank + way.rank,
                        Trail(part.start, (*path.trail.parts, way.trail)),
                    )
                    for before, terminal, inner in step.back
                    for path in known[before]
                    for way in self._ways(inner)
                ]
                start = [Way((), 0, Trail(part.start, ()))]
                known[step] = unbeaten(self._few(paths)) if step.back else start
        return known[last]

    def _reduced(self, rule: str, children: list[Any], span: Span) -> Any:
        return _placed(HELPERS[rule](self._at(span), *children), span)

    def _made(self, part: Phrase, row: Row, roles: dict[str, Any]) -> Any:
        if not (row.makes or row.means):
            return next(iter(roles.values())) if row.value is None else row.value
        c = self._at(self._span(part))
        if row.sort not in ("verb", "statement"):
            made = term(row.makes)(c, roles) if row.makes else self._meant(row, 0, c, roles)
            return _placed(made.but(note=Note(row.note)) if row.note else made, c.span)

        def make(who: n.Subject, span: Span, modal: str | None) -> list[n.Effect]:
            here, all_roles = c._replace(span=span, modal=modal), {**roles, "who": who}
            if "own" in roles and is_player(who) and (roles["own"] == "you") != (who == c.you):
                raise here.misread("this names one player, and then speaks of another")
            made = (
                term(row.makes)(here, all_roles)
                if row.makes
                else self._rewritten(row, here, all_roles)
            )
            effects = flat(c, made)
            return [each.but(note=Note(row.note)) for each in effects] if row.note else effects

        first = self._tokens.words[part.start].text
        form = (
            "modal" if first in _MODALS else "s" if first[-1] == "s" or first == "are" else "plain"
        )
        by = term(row.by)(c, roles) if "(" in row.by else row.by
        return Predicate(by, make, form if first[0].isalnum() else "", row.marks)

    def _rewritten(self, row: Row, c: Context, roles: Mapping[str, Any]) -> list[n.Effect]:
        """An idiom's clauses, in which "you" is whoever does it."""
        doer = roles["who"] if row.by == "player" else YOU
        c = c._replace(you=own(doer))
        effects: list[n.Effect] = []
        for at in range(len(row.means)):
            clause: Clause = self._meant(row, at, c, roles)
            subject = clause.subject or (c.you if at else doer)
            effects += clause.predicate.make(subject, c.span, clause.modal or c.modal)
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
            meanings = Lowering(Tokens(words, found), self._vocabulary, c).meanings(sort)
        except ParseError:
            raise c.refuse("no-such-rule", "this means nothing in this game") from None
        if isinstance(meanings[0], ReadingError):
            raise meanings[0]
        return meanings[0]


def _sort_of(value: object) -> str:
    return STANDS_FOR["player" if is_player(value) else "cards" if is_cards(value) else "amount"]


def _placed(value: Any, span: Span) -> Any:
    return value.but(span=span) if isinstance(value, Node) and value.span == NOWHERE else value
