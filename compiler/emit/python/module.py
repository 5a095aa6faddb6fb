"""The whole of `effects.py`: a set's rules, its effect classes, its cards and its decks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path

from cardc.compiler.diagnostics import Place
from cardc.compiler.emit.python.classes import BASES, ClassWriter, Coded, Origin, heading
from cardc.compiler.emit.python.instructions import Constants
from cardc.compiler.emit.python.layout import (
    INDENT,
    WIDTH,
    Names,
    around,
    bracketed,
    call,
    docstring,
    identifier_words,
    literal,
    tupled,
    wrapped,
)
from cardc.compiler.emit.python.rulebook.blocks import RulebookWriter
from cardc.compiler.emit.python.rulebook.instructions import GameEffects
from cardc.compiler.emit.python.rulebook.steps import give_steps
from cardc.compiler.emit.wording import ability_text, plain_text, wording
from cardc.compiler.emit.wording.rulebook import said
from cardc.compiler.model import Card, CardSet, Line
from cardc.compiler.model.keywords import expanded, on_card
from cardc.compiler.model.piles import starting_piles
from cardc.compiler.model.rulebook import Step
from cardc.compiler.model.tokens import is_like, token_card
from cardc.grammar import nodes as n
from cardc.grammar.tree.shapes import speaks_of_you
from cardc.runtime import __all__ as runtime_names
from cardc.runtime.pool import FORMAT
from cardc.runtime.rules import CardType

_STRINGS = re.compile(r'"""(?:[^"\\]++|\\.|")*?"""|"(?:[^"\\\n]++|\\.)*"')


def _class_words(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in identifier_words(text))


def _constant(text: str, ending: str) -> str:
    words = [*identifier_words(text), ending]
    return "_".join(["THE"] * words[0][0].isdigit() + words).upper()


class Module(Constants):
    def __init__(self, card_set: CardSet) -> None:
        self._set = card_set
        self._dialect = card_set.lexicon.dialect
        self._names = Names(
            *runtime_names, "Iterator", "Sequence", "POOL", "FORMATS", "CARDS", "DECKS"
        )
        #: Classes and keywords, each before its first use.
        self.definitions: list[list[str]] = []
        self._keywords: dict[tuple[n.KeywordUse, bool], str] = {}
        self._granted: dict[str, None] = {}
        self._quotes: dict[n.Quoted, str] = {}
        self._tokens: dict[str, str] = {}
        self._verbs: dict[str, str] = {}
        self._types: dict[CardType, str] = {}
        self._names_given = 0

    def source(self) -> str:
        card_set = self._set
        formats = {name: self._record(each.rules) for name, each in card_set.game.formats.items()}
        playable = [card for card in card_set.cards + card_set.base_cards if card.status != "error"]
        cards = _table("CARDS: list[Definition] = [", map(self.card, playable), "]")
        house: dict[bool, list[str]] = {True: [], False: []}
        for line in card_set.house_rules:
            for ability in line.abilities:
                house[self._is_for_each_player(ability)] += self._coded(
                    ability, line, "House", True
                )
        book = card_set.rulebook
        for rule in () if book.broken else book.rules:
            house[rule.each_player].append(self._rule(rule.step))
        writer = RulebookWriter(
            card_set, self._step_writer, self._class_name, self._source, self.definitions
        )
        rulebook = None if book.broken else writer.rulebook(self.verb)
        piles = {zone: _names(pile) for zone, pile in starting_piles(card_set).items()}
        pool = call(
            "CardPool",
            literal(card_set.title),
            built_for=str(FORMAT),
            formats="FORMATS",
            cards="CARDS",
            decks="DECKS",
            player_rules=_listed(house[True]),
            table_rules=_listed(house[False]),
            granted=_listed(self._granted),
            rulebook=rulebook,
            piles=(
                piles
                and bracketed("{", [around(f"{literal(k)}: ", v) for k, v in piles.items()], "}")
            )
            or None,
        )
        types = [around(f"{name} = ", self._fields(kind)) for kind, name in self._types.items()]
        parts = [
            [line for statement in types for line in wrapped(statement, 0)],
            _table(
                "FORMATS = {",
                (around(f"{literal(name)}: ", code) for name, code in formats.items()),
                "}",
            ),
            *self.definitions,
            cards,
            _table(
                "DECKS: dict[str, DeckList] = {", self._decks({card.name for card in playable}), "}"
            ),
            wrapped(around("POOL = ", pool), 0),
        ]
        texts = ["\n".join(part) for part in parts if part]
        texts[0] = "\n".join([*self._opening(texts), "", texts[0]])
        texts[-1] += "\n"
        return "\n\n\n".join(texts)

    def _opening(self, texts: list[str]) -> list[str]:
        pieces: set[str] = set()
        for text in texts:
            pieces.update(_STRINGS.sub("", text).split())
        used = set(re.findall(r"(?<![\w.])\w+", " ".join(pieces)))
        imports = sorted(
            used.intersection(runtime_names), key=lambda name: (name.islower(), name.lower())
        )
        about = (
            f"{self._set.title}: built by cardc. To change it, change the cards and build again."
        )
        imported = _table("from cardc.runtime import (", imports, ")")
        generic = [name for name in ("Iterator", "Sequence") if name in used]
        standard = [f"from collections.abc import {', '.join(generic)}", ""] if generic else []
        is_wide = any(len(line) > WIDTH for text in texts for line in text.split("\n"))
        return [
            *docstring(about, 0),
            "",
            *["# ruff: noqa: E501", ""] * is_wide,
            *standard,
            "from cardc.runtime import require_format",
            "",
            "try:",
            *(INDENT + line for line in imported),
            "finally:",
            f"{INDENT}# If an older runtime lacks one of these, this says why.",
            f"{INDENT}require_format({FORMAT})",
        ]

    def _record(self, value: object) -> str:
        if isinstance(value, CardType):
            if value not in self._types:
                self._types[value] = self._names.new(_constant(value.name, "type"), "_")
            return self._types[value]
        if hasattr(value, "_fields"):
            return self._fields(value)
        if isinstance(value, tuple):
            return tupled(list(map(self._record, value)))
        return literal(value)

    def _fields(self, record: object) -> str:
        """A record of the rules, with the fields that differ from their defaults."""
        defaults = record._field_defaults  # type: ignore[attr-defined]
        fields = record._asdict().items()  # type: ignore[attr-defined]
        given = [self._record(value) for name, value in fields if name not in defaults]
        changed = [
            around(f"{k}=", self._record(v))
            for k, v in fields
            if k in defaults and v != defaults[k]
        ]
        return call(type(record).__name__, *given, *changed)

    def card(self, card: Card) -> str:
        """Its definition. The classes that this needs are added to `definitions`."""
        kind = next(each for each in self._set.game.rules.types if each.name == card.type)
        abilities: list[str] = []
        summoners: list[str] = []
        price = 0
        for line in card.lines:
            for ability in line.abilities:
                if isinstance(ability, n.SummonedOnlyBy):
                    summoners += ability.names
                paid, rest = _opening_price(ability)
                price += paid
                if rest:
                    abilities += self._coded(rest, line, card.name, kind.stays, ability)
        return call(
            "Definition",
            literal(card.name),
            self._record(kind),
            stats=literal(stats) if (stats := {**card.stats, **card.coded}) else None,
            tags=_listed(map(literal, card.tags)),
            text=literal(plain_text(card, self._set)) if card.lines else None,
            abilities=_listed(abilities),
            price=str(price) if price else None,
            summoned_only_by=_listed(map(literal, summoners)),
            copies=None if card.copies == 1 else str(card.copies),
            manual="True" if card.status == "manual" else None,
        )

    def _coded(
        self,
        ability: n.Ability,
        line: Line,
        owner: str,
        stays: bool,
        whole: n.Ability | None = None,
    ) -> list[str]:
        """The expression for an ability, if it has any code."""
        if isinstance(ability, n.KeywordUse):
            return [self._keyword(ability, stays)]
        if isinstance(ability, n.Manual | n.SummonedOnlyBy):
            return []
        ending = BASES[type(ability)][1] or _class_words(getattr(ability, "label", "")) or "Ability"
        name = self._class_name(owner, ending)
        text = ability_text(whole or ability, line, self._set)
        origin = Origin(text, self._source(line.source.place))
        self._coding = line, owner
        body = self._body(ability, line)
        self.definitions.append(["\n".join(heading(ability, name, origin)), body])
        return [f"{name}()"]

    def _body(self, ability: Coded, line: Line) -> str:
        """Kept with the tree, which outlives a build, unless it names another definition."""
        known, names_given = ability.derived(), self._names_given
        body: str | None = known.get("python")
        if body is None:
            writer = ClassWriter(ability, wording(ability, line.speaker, self._set), self)
            body = "\n".join(writer.body())
            # What its pronouns mean takes more room than the tree, and is needed no more.
            known.clear()
            if names_given == self._names_given:
                known["python"] = body
        return body

    def _class_name(self, owner: str, ending: str) -> str:
        stem = _class_words(owner)
        return self._names.new(("" if stem[:1].isalpha() else "Card") + stem + ending)

    def _source(self, place: Place) -> str:
        file = Path(place.file)
        inside = file.is_relative_to(self._set.folder)
        shown = file.relative_to(self._set.folder).as_posix() if inside else file.name
        return f"Source({literal(shown)}, {place.line})"

    def _step_writer(self, line: Line, can_ask: bool) -> GameEffects:
        writer = GameEffects(line.abilities[0], self._dialect, can_ask)
        writer.words = wording(line.abilities[0], line.speaker, self._set)
        writer.constants, writer.is_rulebook = self, True
        return writer

    def _rule(self, step: Step) -> str:
        """A trigger or a standing rule of the rulebook."""
        ability = step.line.abilities[0]
        assert isinstance(ability, n.Triggered | n.Standing | n.Replacement)
        name = self._class_name("Game", BASES[type(ability)][1])
        writer = ClassWriter(ability, wording(ability, step.line.speaker, self._set), self)
        writer.prepare = partial(give_steps, step, self._step_writer)
        origin = Origin(said((step,)), self._source(step.line.source.place))
        self.definitions.append(heading(ability, name, origin) + writer.body())
        return f"{name}()"

    def verb(self, header: str) -> str:
        self._names_given += 1
        if header not in self._verbs:
            self._verbs[header] = self._class_name(header.lower(), "Verb")
        return self._verbs[header]

    @cached_property
    def _by_name(self) -> dict[str, Card]:
        return {card.name: card for card in self._set.base_cards + self._set.cards}

    def token(self, made: n.Create) -> str:
        """A name will do, unless the set has another token of that name."""
        if not made.stats:
            return literal(made.model)
        self._names_given += 1
        wanted = token_card(made, self._set.game, Place(""))
        if is_like(self._by_name.get(wanted.name, wanted), made):
            return literal(wanted.name)
        code = self.card(wanted)
        if code not in self._tokens:
            name = self._tokens[code] = self._names.new(_constant(wanted.name, "token"), "_")
            self.definitions.append(wrapped(around(f"{name} = ", code), 0))
        return self._tokens[code]

    def granted(self, use: n.KeywordUse | n.Quoted) -> str:
        self._names_given += 1
        name = self._keyword(use, True) if isinstance(use, n.KeywordUse) else self._quoted(use)
        self._granted[name] = None
        return name

    def _quoted(self, quoted: n.Quoted) -> str:
        """As a keyword with no name. The line that gives it stands as its source."""
        line, owner = self._coding
        if quoted not in self._quotes:
            inside = quoted.inside.parts
            codes = [
                code for each in inside for code in self._coded(each, line, f"{owner} gift", True)
            ]
            name = self._quotes[quoted] = self._names.new(_constant(owner, "gift"), "_")
            self.definitions.append(
                wrapped(around(f"{name} = ", call("Keyword", '""', tupled(codes))), 0)
            )
        return self._quotes[quoted]

    def _keyword(self, use: n.KeywordUse, stays: bool) -> str:
        if (use, stays) not in self._keywords:
            title = (
                f"{use.name} {use.amount.value}" if isinstance(use.amount, n.Number) else use.name
            )
            abilities = [
                code
                for line in self._set.keywords[use.name].lines
                for ability in expanded(line.abilities, use, self._dialect)
                for code in self._coded(on_card(ability, stays, self._dialect), line, title, stays)
            ]
            name = self._keywords[use, stays] = self._names.new(_constant(title, "keyword"), "_")
            keyword = call("Keyword", literal(use.name), tupled(abilities))
            self.definitions.append(wrapped(around(f"{name} = ", keyword), 0))
        return self._keywords[use, stays]

    def _is_for_each_player(self, ability: n.Ability) -> bool:
        if isinstance(ability, n.KeywordUse):
            lines = self._set.keywords[ability.name].lines
            return any(self._is_for_each_player(each) for line in lines for each in line.abilities)
        return speaks_of_you(ability)

    def _decks(self, playable: set[str]) -> Iterator[str]:
        for deck in {deck.name: deck for deck in self._set.decks}.values():
            if playable.issuperset(deck.cards):
                listed = call("DeckList", literal(deck.format), _names(Counter(deck.cards)))
                yield around(f"{literal(deck.name)}: ", listed)


def _names(counts: Mapping[str, int]) -> str:
    cards = [literal(k) if c == 1 else f"*[{literal(k)}] * {c}" for k, c in counts.items()]
    return bracketed("[", cards, "]")


def _listed(items: Iterable[str]) -> str | None:
    return bracketed("[", every, "]") if (every := list(items)) else None


def _table(opening: str, items: Iterable[str], closing: str) -> list[str]:
    return [opening, *("\n".join(wrapped(item, 1, ",")) for item in items), closing]


def _opening_price(ability: n.Ability) -> tuple[int, n.Ability | None]:
    """The fixed payment that opens a card's text, which is part of its price, and what is left."""
    if not isinstance(ability, n.Bare | n.PlayCost):
        return 0, ability
    first, *others = ability.block
    if isinstance(first, n.Cost) and len(first.costs) == 1:
        others = [*first.block, *others]
        first = first.costs[0]
    match first:
        case n.ChangeBalance(n.Who("you"), "pay", n.Number(price), "resource"):
            return price, ability.but(block=tuple(others)) if others else None
    return 0, ability
