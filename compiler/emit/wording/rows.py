"""An instruction's words, from the `prints` of the row that reads it.

In "draw {amount:cards}", `amount` is a role that the row finds in the node, and `cards` the form
in which it is worded. A blank that names no role is one of the game's words: {points}.
"""

import re
from functools import cache
from typing import Any, NamedTuple

from cardc.compiler.emit.wording.conditions import Conditions
from cardc.compiler.emit.wording.nouns import counter_word, is_numeral
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Spelling
from cardc.grammar.lexicon.patterns import Slot
from cardc.grammar.lexicon.rows import Row, english
from cardc.grammar.lexicon.vocabulary import frame_of, subject_slot, verb_of
from cardc.grammar.lexicon.words import collides, singular_of
from cardc.grammar.lower.terms import outline, roles_in
from cardc.grammar.tree.shapes import ONE, YOU, is_yours, own

_NOUNS = {"cards": Spelling("card", "cards"), "damage": Spelling("damage", "damage")}
_CHOSEN = ("chosen", "up to", "random", "any number")


class Clause(NamedTuple):
    #: None where the verb is an order to nobody in particular, or `opening` stands in.
    subject: n.Subject | None
    #: In its plain form, with all that follows it.
    verb: str
    #: It would read badly as an order, so "you" is said.
    names_you: bool = False
    #: Words that stand before the verb in place of a subject: "your hand limit".
    opening: str = ""


@cache
def _rows(kind: str) -> list[Row]:
    """Those that print one kind of node, the most particular first."""
    rows = [row for row in english().rows if row.prints and outline(row.node)[0] == kind]
    return sorted(rows, key=lambda row: (-outline(row.node)[1], "standing" not in row.marks))


class Rows(Conditions):
    standing = False
    #: Whether damage is said to be dealt to a player's points.
    names_points = False

    def from_row(self, effect: n.Instruction) -> Clause | None:
        for row in _rows(type(effect).__name__):
            roles = roles_in(effect, row.node)
            if roles is None or ("standing" in row.marks and not self.standing):
                continue
            if "own" not in roles or roles["own"] == own(roles["who"]):
                says_you = "says you" in row.marks or isinstance(effect, n.Trait | n.Ban | n.Adjust)
                return Clause(roles.get("who"), self._filled(row.prints, roles), says_you)
        return None

    def performed(self, effect: n.Perform) -> Clause:
        """A designer's verb prints as its header."""
        frame, arguments = frame_of(effect.verb), iter(effect.arguments)
        words = [self._argument(next(arguments)) if isinstance(p, Slot) else p for p in frame]
        counted = words[words.index("1") + 1 :] if "1" in words and not effect.arguments[1:] else []
        if counted and not any(map(collides, counted)):
            words[-1] = singular_of(words[-1])
        if subject_slot(frame):
            subject: Any = effect.arguments[0]
            return Clause(subject, " ".join([verb_of(effect.verb), *words[2:]]), names_you=True)
        if isinstance(frame[0], Slot):
            return Clause(None, " ".join(words[1:]), opening=words[0])
        return Clause(effect.who, " ".join(words))

    def _argument(self, node: Any) -> str:
        return self.cards(node, "from") if isinstance(node, n.Pick) else self._plain(node)

    def _filled(self, template: str, roles: dict[str, Any]) -> str:
        def blank(found: re.Match[str]) -> str:
            role, _, form = found[1].partition(":")
            if role not in roles:
                return self._game_word(role)
            if isinstance(roles[role], str):
                return self._word(role, roles[role], form)
            if isinstance(roles[role], n.Amount) and form:
                return self._so_much(roles[role], form, roles)
            return self._formed(roles[role], form, roles) if form else self._plain(roles[role])

        return re.sub(r"\{(.+?)\}", blank, template)

    def _game_word(self, name: str) -> str:
        if name == "attacks":
            return self.dialect.stats[self.dialect.attack or ""].plural
        return self.shield_word().singular if name == "shield" else self.pool_word(name).plural

    def _spelling(self, sort: str, name: str) -> Spelling | None:
        match sort:
            case "stat":
                return self.dialect.stats[name]
            case "zone":
                return self.dialect.zones[name]
            case "pool":
                return self.pool_word(name)
            case "counter":
                return counter_word(name)
        return self.dialect.words.get(sort, {}).get(name)

    def _word(self, role: str, name: str, form: str) -> str:
        if form == "effect":
            title = self.dialect.labels[name][0].lower() if name else "effect"
            return f"{name} effect" if name and title == "effect" else title
        word = self._spelling(role if form in ("", "plural") else form, name)
        return name if word is None else word[form == "plural" or role == "pool"]  # type: ignore[return-value]

    def _so_much(self, amount: n.Amount, form: str, roles: dict[str, Any]) -> str:
        """`form` is a noun, or a role that holds one, and before it any "many" or "next"."""
        way, _, noun = form.rpartition(" ")
        word = _NOUNS.get(noun) or self._spelling(noun, roles[noun])
        assert word, form
        if way == "next":
            return "the next " * is_numeral(amount) + self.inline(amount, word)
        if way == "many" and (noun, amount) != ("counter", ONE):
            return self.inline(amount, word)
        return self.measure(amount, word, noun in ("cards", "counter"))

    def _plain(self, value: Any) -> str:
        if isinstance(value, n.Filter):
            return self.described(value, True)
        if isinstance(value, n.Amount):
            return self.amount(value)
        return self.subject(value) if isinstance(value, n.Subject) else str(value)

    def _formed(self, value: Any, form: str, roles: dict[str, Any]) -> str:
        match form:
            case "each":
                return self.each(value)
            case "from":
                return self.cards(value, "from")
            case "from hand" | "from field":
                return self._from_own(value, roles["who"], ("hand",) * (form == "from hand"))
            case "pile":
                return self.pile(value.filter.whose, value.filter.zones)
            case "unplaced":
                return self.pick(value, value.filter.but(whose=None, zones=()))
            case "with" if isinstance(value, n.Both):
                first, *others = map(self.subject, value.members)
                return f"{first} with {' and '.join(others)}"
            case "with" | "those":
                return (
                    "those cards"
                    if (form, value) == ("those", n.It())
                    else self.cards(value, "from")
                )
            case "'s":
                return self.possessive(value)
            case "their":
                return "your" if value == YOU else "their"
            case "they":
                return "you" if value == YOU else "they"
            case "its":
                return "their" if self.is_plural(value) and not self.said_each else "its"
            case "it arrives":
                return "they arrive" if self.is_plural(value) else form
            case "payer":
                owner = "their owners" if self.is_plural(value) else "its owner"
                return "you" if is_yours(value) else owner
            case "die":
                return "a die" if value == 6 else f"a d{value}"
        raise AssertionError(f"No role has a form called {form!r}.")

    def _from_own(self, cards: n.Cards, who: n.Player, zones: tuple[str, ...]) -> str:
        """Without the place that the verb implies."""
        if isinstance(cards, n.Pick) and cards.how in _CHOSEN:
            wanted = cards.filter
            is_plain = id(wanted) not in self.references.beside_shown
            if is_plain and (wanted.whose, wanted.zones) == (own(who), zones):
                return self.pick(cards, wanted.but(whose=None, zones=()))
        return self.cards(cards, "from")
