"""A node's words from its row: the facts that patterns ask for, and the forms of blanks."""

import re
from typing import Any, NamedTuple

from cardc.compiler.emit.wording.english import participle, spaced
from cardc.compiler.emit.wording.nouns import EVERY, Nouns, counter_word, is_numeral
from cardc.compiler.emit.wording.prints import ASIDES, Part, Roles, parts_of, prints_of
from cardc.compiler.sources.spans import quoted
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Spelling
from cardc.grammar.lexicon.own_verbs import particle_of, verb_of
from cardc.grammar.lexicon.rows import english
from cardc.grammar.lexicon.words import plural_of, singular_of
from cardc.grammar.lower.context import HELPERS
from cardc.grammar.tree import Node
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import ONE, OPPONENT, THEY, YOU, is_player, is_yours, own, says_whose

_CHOSEN = ("chosen", "up to", "random", "any number")
_DEEDS = ("attack", "damage", "destroy")


class Clause(NamedTuple):
    #: None where the verb is an order to nobody in particular.
    subject: Any
    #: In its plain form, with all that follows it.
    verb: str
    #: It would read badly as an order, so "you" is said.
    names_you: bool = False
    #: Words that stand before the verb in place of a subject: "your hand limit".
    opening: str = ""
    #: It has not yet said for how long.
    lasts: bool = False


class Rows(Nouns):
    standing = False
    #: Whether damage is said to be dealt to a player's points.
    names_points = False

    def from_row(self, node: Node, aside: str = "", **given: Any) -> Clause | None:
        for each in prints_of(type(node).__name__, aside):
            roles = {"node": node, **given}
            if not each.fits(node, roles, self):
                continue
            if "own" in roles and roles["own"] != own(roles["who"]):
                continue
            opening = self._filled(each.opening, roles)
            if (opening or not each.opening) and (words := self._filled(each.words, roles)):
                says_you = "says you" in each.marks
                return Clause(roles.get("who"), words, says_you, opening, "duration" in roles)
        return None

    def say(self, node: Node, aside: str = "", **given: Any) -> str:
        found = self.from_row(node, aside, **given)
        return found.verb if found else ""

    def word(self, sort: str, value: str) -> str:
        """As the sort's table prints it, or else as it is."""
        if sort == "duration" and "*" in value:
            once, _, count = value.partition("*")
            one = self.word(sort, once).replace("one ", f"{count} ")
            return one.replace("next turn", f"next {count} turn") + "s"
        words = english().printed.get(sort, {}).get(value)
        return value if words is None else self._filled(parts_of(words), {})

    # Facts

    def fact(self, name: str, value: Any) -> object:
        match name:
            case "standing" | "names_points":
                return getattr(self, name)
            case "many_players":
                return not self.dialect.two_players
            case "in_turns":
                return not self.dialect.resource
            case "labels_abilities":
                return any("ability" in title.lower() for title, *_ in self.dialect.labels.values())
            case "numeral":
                return is_numeral(value)
            case "designers":
                return "CARD" in value
            case "text":
                return isinstance(value, str)
            case "someone":
                return is_player(value)
            case "shared":
                return value in self.dialect.tracks and self.dialect.tracks[value].shared
            case "one_card":
                return self.references.is_single(value)
            case "a_roll":
                return self.verb_behind(value) == "roll"
            case "fated":
                return value.note == Note.FATE
            case "adjectival":
                after = ("keyword", "trigger", "type", "word")
                return not any(q.kind in after or q.note == Note.NOUN for q in value)
            case "above_usual":
                usual = self.dialect.usual.get((value.number, value.about))
                return usual is not None and getattr(value.amount, "value", usual) >= usual
            case "seen_in_deck":
                return self._is_seen_in_deck(value)
            case "goes_home":
                source = getattr(value.cards, "filter", n.Filter())
                return not value.whose or (source.zones and value.whose == own(source.whose or YOU))
            case "goes_back":
                # What is "returned" to the opponent's hand would be taken for one of their own.
                taken = getattr(value.cards, "filter", None)
                is_anyones = taken and not (taken.zones or says_whose(taken))
                return self._was_played(value.cards) and not (
                    value.whose == OPPONENT and is_anyones
                )
        # In a row's `makes`, a helper checks its first argument or fills in its defaults.
        return HELPERS[name]

    def _is_seen_in_deck(self, cards: object) -> bool:
        pointer = cards.filter if isinstance(cards, n.Pick) else cards
        if not (isinstance(pointer, n.It | n.Rest | n.Filter) and self.references.knows(pointer)):
            return False
        seen = self.references.to(pointer)[0]
        return isinstance(seen, n.Pick) and seen.how == "top" and seen.filter.zones == ("deck",)

    def _was_played(self, cards: object) -> bool:
        if isinstance(cards, n.It | n.That):
            return self._was_played(self.references.to(cards)[0])
        if isinstance(cards, n.Both):
            return any(map(self._was_played, cards.members))
        if isinstance(cards, n.Pick):
            return not (cards.filter.among or {"deck", "hand"} & set(cards.filter.zones))
        return not isinstance(cards, n.Rest)

    # Blanks

    def _filled(self, parts: list[Part], roles: Roles) -> str:
        """Nothing, if a blank that is needed is empty."""
        said = ""
        for pieces, is_optional in parts:
            part = ""
            for words, role, form in pieces:
                if not role or (form == "?" and roles.get(role)):
                    part += words
                elif form != "?" and (blank := self._blank(role, form, roles)):
                    part += words + blank
                elif is_optional:
                    break
                else:
                    return ""
            else:
                said += part
        return said

    def _blank(self, role: str, form: str, roles: Roles) -> str:
        value = roles.get(role, "")
        if value is None:
            return ""
        if isinstance(value, str):
            return self._word(role, form, roles)
        return self._formed(value, form, roles) if form else self.plain(value)

    def plain(self, value: Any) -> str:
        if isinstance(value, int):
            return str(value)
        if isinstance(value, n.Subject):
            return self.subject(value)
        if isinstance(value, n.Amount):
            return self.amount(value)
        if isinstance(value, n.Filter):
            return self.described(value, True)
        if isinstance(value, n.Bound):
            return self.bound(value)
        if isinstance(value, n.Quoted):
            return self.quote(value)
        return self.condition(value) if isinstance(value, n.Condition) else self.say(value)

    def quote(self, given: n.Quoted) -> str:
        raise NotImplementedError

    def _word(self, role: str, form: str, roles: Roles) -> str:
        """Without a form of its own, a word is of the sort that its role is named for."""
        name: str = roles.get(role, "")
        match form:
            case "plural" | "counted":
                word = self._noun(role, roles)
                return word.plural if form == "plural" or roles["plural"] else word.singular
            case "quoted":
                return quoted(name)
            case "ed":
                return name and participle(verb_of(name))
            case "particle":
                words = {particle_of(each) for each in self.own_verbs if verb_of(each) == name}
                return words.pop() if len(words) == 1 else ""
            case "verb" | "undo" | "opposite":
                return str(getattr(self.dialect.states[name], form))
            case "effect":
                title = self.dialect.labels[name][0].lower() if name else "effect"
                return f"{name} effect" if name and title == "effect" else title
        if role not in roles:
            word = self._noun(role, roles)
            return word.plural if role in ("points", "resource") else word.singular
        sort = form or role
        found = self._spelling(sort, name) if name else None
        return self.word(sort, name) if not found else found[sort == "pool"]  # type: ignore[return-value]

    def _spelling(self, sort: str, name: str) -> Spelling | None:
        match sort:
            case "stat" | "scale":
                return self.dialect.stats[name]
            case "zone":
                return self.dialect.zones[name]
            case "pool":
                return self.pool_word(name)
            case "track" | "state":
                return self.pool_word(f"{sort} {name}")
            case "counter":
                return counter_word(name)
            case "type":
                return self.type_word(name)
            case "title":
                title = self.dialect.labels[name][0].lower()
                return Spelling(title, plural_of(title))
        return self.dialect.words.get(sort, {}).get(name)

    def _noun(self, name: str, roles: Roles) -> Spelling:
        """What a role holds, or one of the game's words, or else this very word."""
        game = self.dialect
        if isinstance(held := roles.get(name), n.Filter):
            return self.kind(held)
        if held is not None:
            return self._spelling(name, held) or Spelling(held, plural_of(held))
        match name:
            case "points" | "resource":
                return self.pool_word(name)
            case "money":
                return game.resource or Spelling("", "")
            case "attack" | "health":
                return game.stats.get(getattr(game, name) or "") or Spelling(name, name)
            case "fighter":
                return self.type_word(min(game.fighting_types, default=""))
            case "shield":
                return game.zone_cards.get(game.shields or "") or self.type_word("")
        return game.zones.get(name) or Spelling(singular_of(name), name)

    def _so_much(self, amount: n.Amount, form: str, roles: Roles) -> str:
        """`form` is a noun, and before it any way to count it."""
        way, _, noun = form.rpartition(" ")
        word = self._noun(noun, roles)
        if way in ("less", "fewer"):
            return self.inline(amount, word, {"less": way, "more": "more"}.get(roles["way"], ""))
        if way == "next":
            return "the next " * is_numeral(amount) + self.inline(amount, word)
        if way == "many" and (noun, amount) != ("counter", ONE):
            return self.inline(amount, word)
        return self.measure(amount, word, noun in ("cards", "counter", "shield"))

    def _formed(self, value: Any, form: str, roles: Roles) -> str:
        match form:
            case "from":
                node = roles["node"]
                self.names_opponent = isinstance(node, n.Move) and (node.who, node.whose) == (
                    YOU,
                    THEY,
                )
                words, self.names_opponent = self.cards(value, "from"), False
                return words
            case "each":
                return self.each(value)
            case "leading":
                return self.subject(value, True)
            case "hurt":
                return self.say(value, "targetable") or self.each(value)
            case "from hand" | "from field":
                return self._from_own(value, roles["who"], ("hand",) * (form == "from hand"))
            case "on":
                return self.cards(value, "on")
            case "pile":
                return self._pile_of(value)
            case "unplaced":
                return self.pick(value, value.filter.but(whose=None, zones=()))
            case "nobody's":
                return self.party(value.but(filter=value.filter.but(whose=None)), roles["node"])
            case "party":
                event: Any = getattr(roles["node"], "event", roles["node"])
                return self.party(value, event)
            case "with" if isinstance(value, n.Both):
                first, *others = map(self.subject, value.members)
                return f"{first} with {' and '.join(others)}"
            case "with" | "those":
                is_those = (form, value) == ("those", n.It())
                return "those cards" if is_those else self.cards(value, "from")
            case "singular":
                return self.described(value.but(whose=None), False)
            case "counted" | "types" if isinstance(value, n.Filter):
                return self.described(
                    value if form == "counted" else n.Filter(value.types), roles["plural"]
                )
            case "one":
                return self.pick(n.Pick("chosen", ONE, value), value)
            case "a shield":
                whose = None if value.kind == "a player" else value
                return self._formed(n.Filter(whose=whose, zones=(self.dialect.shields,)), "one", {})  # type: ignore[arg-type]
            case "adjectives":
                return " ".join(map(self.quality, value))
            case "token":
                return self.token(value)
            case "'s":
                return "the" if self.fact("shared", roles.get("pool")) else self.possessive(value)
            case "'s stat" | "'s total stat":
                return self.stat_of(value, roles["stat"], "total" in form, roles.get("printed"))
            case "their" | "they":
                return {"their": "your", "they": "you"}[form] if value == YOU else form
            case "its":
                return "their" if self.is_plural(value) and not self.said_each else "its"
            case "it arrives":
                return "they arrive" if self.is_plural(value) else form
            case "has":
                return "have" if self.is_plural(value) else form
            case "payer":
                owner = "their owners" if self.is_plural(value) else "its owner"
                return "you" if is_yours(value) else owner
            case "players":
                said = self.player(value).removeprefix("each ").removeprefix("your ")
                noun, _, rest = said.partition(" ")
                return spaced(plural_of(noun) if roles["plural"] else noun, rest)
            case "deed":
                match getattr(self.whole, "event", None):
                    case n.Event(victim, verb, True) if verb in _DEEDS and not is_player(victim):
                        return f"{participle(verb)} it"
                return ""
            case "face down":
                qualities = (n.Quality("face down"), *value.filter.qualities)
                return self.party(
                    value.but(filter=value.filter.but(qualities=qualities)), roles["node"]
                )
            case "model":
                # In "a copy of a wolf with level 2", that could be the level of the copy.
                tests = value.filter.tests if isinstance(value, n.Pick) else ()
                words = self.plain(value)
                is_exact = tests and tests[-1].bound.op == "=="
                return re.sub(r"(?<!to) (\d+)$", r" exactly \1", words) if is_exact else words
            case "ordinal":
                rows = (row for row in english().rows if (row.sort, row.value) == (form, value))
                return next((row.say.partition("|")[0] for row in rows), "")
            case "spot":
                return self.place("", value)
            case "many" | "within":
                return self.amount(value, "many" if form == "many" else roles["much"])
            case "counted" | "several":
                return self.counted(value, form == "several" or roles["plural"])
            case "and one":
                return str(value + 1)
            case "slashed":
                return "/".join(map(str, value))
            case "quoted":
                return " or ".join(map(quoted, value))
        if form in ASIDES:
            return self.say(value, form)
        if isinstance(value, n.Bound):
            return self.so_many(value, self._noun(form, roles))
        assert isinstance(value, n.Amount), f"No role has a form called {form!r}."
        return self._so_much(value, form, roles)

    def _pile_of(self, node: Any) -> str:
        """Where some cards are, or where they go."""
        match node:
            case n.Shuffle(_, whose, zone):
                return self.pile(whose, (zone,), EVERY)
            case n.Create(who, zone=zone, whose=whose):
                return self.pile(whose or own(who), (zone,))
            case n.Move(_, _, zone, whose) if whose or zone in self.dialect.shared_zones:
                return self.pile(whose, (zone,))
            case n.Move(_, cards, zone) if self.references.is_single(cards):
                return f"its owner's {self.dialect.zones[zone].singular}"
            case n.Move(_, _, zone):
                return f"their owners' {self.dialect.zones[zone].plural}"
            case n.Event(cards):
                holder = cards.filter.whose if isinstance(cards, n.Pick) else None
                return self.pile(holder, ("discard",))
        place = getattr(node, "filter", node)
        return self.pile(place.whose, place.zones)

    def _from_own(self, cards: n.Cards, who: n.Player, zones: tuple[str, ...]) -> str:
        """Without the place that the verb implies."""
        if isinstance(cards, n.Pick) and cards.how in _CHOSEN:
            wanted = cards.filter
            is_plain = id(wanted) not in self.references.beside_shown
            if is_plain and (wanted.whose, wanted.zones) == (own(who), zones):
                return self.pick(cards, wanted.but(whose=None, zones=()))
        return self.cards(cards, "from")
