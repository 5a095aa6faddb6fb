"""Settles what tracks and words leave unsaid, and refuses what cannot be compared."""

from typing import Any

from cardc.grammar.dialect import Dialect, Speaker
from cardc.grammar.errors import ReadingError
from cardc.grammar.lower.scales import scale_of
from cardc.grammar.tree import Node, rewrite_within, walk
from cardc.grammar.tree import nodes as n


def with_scales(ability: n.Ability, dialect: Dialect, speaker: Speaker) -> n.Ability:
    settled: n.Ability = _Scales(dialect, speaker).settle(ability)
    return settled


class _Scales:
    def __init__(self, dialect: Dialect, speaker: Speaker) -> None:
        self._dialect = dialect
        self._is_loop = speaker.part == "value"
        self._known = {name for name, _ in speaker.names}
        self._it = dict(speaker.names).get("it")
        self._last_track: n.Balance | None = None

    def settle(self, node: Any) -> Any:
        node = self._settled(rewrite_within(node, self.settle))
        if not isinstance(node, n.Pick | n.Is):
            self._counts_no_age(node)
        for child in node.children() if not isinstance(node, n.Balance | n.ChangeBalance) else ():
            is_loop = self._is_loop and isinstance(node, n.Keep)
            if isinstance(child, n.Value) and child.how == "each" and not is_loop:
                message = "this needs one value, and names several"
                raise ReadingError(
                    "unclear", message, child.span, 'in a rulebook, use "for each …:"'
                )
        return node

    def _settled(self, node: Any) -> Any:
        dialect = self._dialect
        match node:
            case n.Filter(zones=(), whose=None) if dialect.phases and (
                said := next((each for each in node.qualities if each.kind == "owned"), None)
            ):
                others = tuple(each for each in node.qualities if each != said)
                owner = n.Who("enemy" if said.negated else "you")
                return self._settled(node.but(qualities=others, whose=owner, owned=True))
            case n.Count(n.Filter(owned=True) as owned) | n.Distinct(
                _, n.Filter(owned=True) as owned
            ) if dialect.phases:
                return node.but(filter=owned.but(anywhere=True))
            case n.Holding(what=n.Filter(owned=True) as owned) if dialect.phases:
                return node.but(what=owned.but(anywhere=True))
            case n.StatOf(n.Pick(filter=n.Filter(owned=True) as owned) as cards) if dialect.phases:
                return node.but(cards=cards.but(filter=owned.but(anywhere=True)))
            case n.Keep(name):
                self._known.add(name)
            case n.Parameter(name) if name and name not in self._known:
                message = f'"{name}" has nothing to refer to'
                raise ReadingError("nothing-to-refer-to", message, node.span, "choose one first")
            case n.Word(stat, ""):
                return self._your_place(stat, node)
            case n.Adjust(
                n.Pick("all", filter=n.Filter(whose=None, zones=())) as cards, "price"
            ) if dialect.phases:
                # Cards are paid for wherever the rulebook says, and not only in the hand.
                return node.but(
                    subject=cards.but(filter=cards.filter.but(zones=tuple(dialect.zones)))
                )
            case n.Pick("highest" | "lowest", _, n.Filter(zones=()) as described, _, "slot") if (
                dialect.slotted_zones
            ):
                return node.but(filter=self._in_slots(described))
            case n.Word(stat, word):
                return self._word(stat, word, node)
            case n.Balance(pool=pool, place=place) if pool in dialect.tracks:
                self._last_track = node = node.but(place=place and self._place(node))
            case n.Holding(who, _, than, str(pool)) if pool in dialect.tracks:
                self._last_track = n.Balance(who, pool)
                if isinstance(than, n.Amount):
                    return node.but(than=self._as(dialect.tracks[pool].holds or "", than))
            case n.ChangeBalance(pool=pool) if pool.startswith("track "):
                return self._track_change(node)
            case n.Compare(amount, bound):
                stat = scale_of(amount, dialect)
                return node.but(bound=bound.but(amount=self._as(stat, bound.amount)))
            case n.StatTest(stat, bound) if bound != n.Bound(">=", n.Number(1)):
                return node.but(bound=bound.but(amount=self._as(stat, bound.amount)))
            case n.ChangeStat(_, "set", amount, stat):
                return node.but(amount=self._as(stat, amount))
            case n.Filter(other=True, besides=None) if self._it:
                # In a rulebook, "another card" is another than the one that the block is about.
                it = n.NamedCards("it", self._it == "cards")
                return self._settled(node.but(besides=n.LinkTest(it)))
            case n.Filter(zones=(), among=False, owned=False) if self._names_a_slot(node):
                return self._in_slots(node)
            case n.ForEach(effect, n.Capped()) if getattr(
                effect, "amount", n.Number(1)
            ) != n.Number(1):
                message = '"up to" could limit what is counted, or what comes of it'
                raise ReadingError(
                    "ambiguous", message, node.span, 'say "equal to the number of …"'
                )
            case n.Having(_, than, str(pool)) if than and pool in dialect.tracks:
                return node.but(than=self._as(dialect.tracks[pool].holds or "", than))
            case n.If(condition):
                self._asks_for_no_word(condition)
        return node

    def _counts_no_age(self, node: Node) -> None:
        picks = [
            child
            for child in node.children()
            if isinstance(node, n.Event) and isinstance(child, n.Pick)
        ]
        for child in (*node.children(), *(pick.filter for pick in picks)):
            if any(q.kind in ("oldest", "newest") for q in getattr(child, "qualities", ())):
                message = '"oldest" and "newest" pick a card, and cannot be counted or waited for'
                raise ReadingError("unclear", message, child.span)

    def _your_place(self, stat: str, node: Node) -> n.Balance:
        tracks = [k for k, t in self._dialect.tracks.items() if t.holds == stat and not t.shared]
        if len(tracks) != 1:
            raise ReadingError(
                "unclear", "this does not say from where", node.span, 'say "next to …"'
            )
        return n.Balance(n.Who("you"), tracks[0])

    def _word(self, stat: str, word: str, node: Node) -> n.Word:
        words = self._dialect.scales[stat].words
        found = next((each for each in words if each.casefold() == word.casefold()), None)
        if found is None:
            message = f'there is no {self._dialect.stats[stat].singular} "{word}"'
            raise ReadingError("unknown-word", message, node.span, f"say {', '.join(words[:15])}")
        return n.Word(stat, found).but(span=node.span)

    def _as(self, stat: str, amount: n.Amount) -> n.Amount:
        """An amount that is compared with, or given to, something that holds a stat's words."""
        scales, own = self._dialect.scales, scale_of(amount, self._dialect)
        stat = stat if stat in scales else ""
        if stat and isinstance(amount, n.Word):
            return self._word(stat, amount.word, amount)
        if stat and isinstance(amount, n.Number) and amount.value:
            return self._word(stat, str(amount.value), amount)
        if (
            stat
            and own
            and scales[stat].words[: scales[stat].size] != scales[own].words[: scales[own].size]
        ):
            names = [self._dialect.stats[each].singular for each in (stat, own)]
            raise ReadingError("unclear", "a {} is not a {}".format(*names), amount.span)
        if isinstance(amount, n.Word) and not amount.word.isdecimal():
            raise ReadingError("unclear", f'"{amount.word}" is not a number', amount.span)
        return amount

    def _place(self, node: n.Balance | n.ChangeBalance) -> n.Amount | None:
        track = self._dialect.tracks[node.pool]
        if node.place and not track.per:
            raise ReadingError(
                "unclear", f"there is only one number of {track.spelling.plural}", node.span
            )
        return node.place and self._as(track.per or "", node.place)

    def _track_change(self, change: n.ChangeBalance) -> n.ChangeBalance:
        if change.pool not in self._dialect.tracks:
            if self._last_track is None:
                raise ReadingError("unclear", "this does not say what is added", change.span)
            change = change.but(pool=self._last_track.pool, place=self._last_track.place)
        track = self._dialect.tracks[change.pool]
        if track.per and not change.place:
            word = self._dialect.stats[track.per].singular
            message = f"this does not say in which {word}"
            raise ReadingError(
                "unclear", message, change.span, f'add "in any {word}" or "in every {word}"'
            )
        amount = (
            self._as(track.holds or "", change.amount) if change.change == "set" else change.amount
        )
        return change.but(amount=amount, place=self._place(change))

    def _names_a_slot(self, described: n.Filter) -> bool:
        tested = (getattr(test, "stat", "") for test in described.tests)
        return bool(self._dialect.slotted_zones) and "slot" in tested and described.span != (0, 0)

    def _in_slots(self, described: n.Filter) -> n.Filter:
        zones = tuple(self._dialect.slotted_zones)
        if zones[1:]:
            hint = f'add "in the {self._dialect.zones[zones[0]].singular}"'
            raise ReadingError("ambiguous", "several zones have slots", described.span, hint)
        return described if zones == ("field",) else described.but(zones=zones)

    def _asks_for_no_word(self, condition: n.Condition) -> None:
        tried = [
            getattr(each.amount, "place", None)
            for each in walk(condition)
            if isinstance(each, n.Compare)
        ]
        for node in walk(condition):
            if isinstance(node, n.Value) and node.how == "chosen" and node not in tried:
                message = "a condition cannot try each of these"
                hint = 'name one, or in a rulebook put it under "for each …:"'
                raise ReadingError("unclear", message, node.span, hint)
