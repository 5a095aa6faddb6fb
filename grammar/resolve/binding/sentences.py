"""What binds to what within one sentence: its links become a block of effects."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, cast

from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.cards import player
from cardc.grammar.lower.context import Context
from cardc.grammar.lower.links import Clause, Link, Rider
from cardc.grammar.lower.making import placed_by
from cardc.grammar.resolve.binding.alternatives import given_again
from cardc.grammar.resolve.binding.chain import opens_with, span_of
from cardc.grammar.resolve.binding.closers import (
    CONDITIONS,
    closed,
    for_each,
    left_out_of,
    offer_in,
)
from cardc.grammar.resolve.binding.riders import delayed, with_duration
from cardc.grammar.resolve.binding.subjects import Subjects
from cardc.grammar.tree import contains, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import YOU, again, is_cards, is_payable, is_player, own

_POINTERS = (n.It, n.That, n.Rest, n.ThatMuch, n.Coin, n.Did, n.Shuffle)
_OR, _USE_A_LIST = ("or", "; or"), 'use "choose one: …; or …"'


def block_of(c: Context, links: Sequence[Link]) -> n.Block:
    return tuple(_Sentence(c).block(links))


class _Sentence:
    def __init__(self, c: Context) -> None:
        self._c, self._subjects = c, Subjects(c)

    def block(self, links: Sequence[Link]) -> list[n.Effect]:
        if not links:
            return []
        if openers := links[0].openers:
            return self._opened(openers[0], [links[0]._replace(openers=openers[1:]), *links[1:]])
        if _clause_of(links[0]).is_offer:
            return self._optional(links)
        end = _next(links, lambda link: _clause_of(link).is_offer or link.openers)
        joins = {link.join for link in links[1 : end + 1]}
        if not joins.isdisjoint(_OR) and joins.isdisjoint(("to", ":")):
            return _as_ultimatum(self._either(links))
        # The effects from `together` on are joined by "and" to the present one.
        effects, together = list[n.Effect](), 0
        for at, link in enumerate(links):
            if at and (link.join in ("to", ":") or (link.join == ";" and is_payable(effects[-1]))):
                return self._paid(effects, together, links[:at], links[at:])
            if at and link.join in _OR:
                raise _ambiguous("a choice of costs is not clear", links, _USE_A_LIST)
            if at == end:
                return effects + self.block(links[at:])
            if link.join not in ("and", ","):
                together = len(effects)
            elif effects and link.join == "and":
                effects[-1] = left_out_of(effects[-1], link.closers)
            made = self._subjects.effects(_clause_of(link), link.join)
            effects += closed(self._c, link, at == len(links) - 1, made)
            effects[-2:] = _as_one_move(effects[-2:])
        return effects

    def _opened(self, rider: Rider, links: list[Link]) -> list[n.Effect]:
        """An opener covers the rest of its sentence."""
        match rider.kind:
            case "guard":
                # "If heads, A, and if tails, B" are two outcomes, not one within the other.
                end = _next(links, lambda link: _is_outcome(opens_with(link, "guard")))
                end = end if _is_outcome(rider) else len(links)
                guarded = n.If(rider.value, tuple(self.block(links[:end])))
                return [guarded.but(span=rider.span, note=rider.note), *self.block(links[end:])]
            case "choose one" if rider.word in ("two", "one or both"):
                return [_several(self._modes(YOU, links), rider)]
            case "choose one":
                who = player(self._c._replace(span=rider.span), rider.word.replace("may", "you"))
                modes = self._modes(who, links)
                return [n.May(YOU, (modes,)) if rider.word == "may" else modes]
            case "may have":
                return self._may(YOU, links)
            case "unless paid":
                return [offer_in(rider), n.If(n.Not(n.Did()), tuple(self.block(links)))]
            case "duration" if trigger := opens_with(links[0], "trigger"):
                first = links[0]._replace(openers=links[0].openers[1:])
                return self._opened(trigger._replace(duration=rider.value), [first, *links[1:]])
            case "duration":
                return with_duration(self.block(links), rider)
            case "for each" if links[1:]:
                message = '"for each" could cover one effect here, or all'
                raise _ambiguous(message, links, 'put "for each …" after each effect')
            case "for each":
                return for_each(self._c, self.block(links), rider)
            case "trigger":
                return [delayed(rider, self.block(links))]
        raise ReadingError("misplaced", "this must open its line or sentence", rider.span)

    def _optional(self, links: Sequence[Link]) -> list[n.Effect]:
        clause, last = _clause_of(links[0]), self._subjects.last
        subject = clause.subject or (again(last) if last and is_player(last) else None)
        who = subject if is_player(subject) else YOU
        acting = own(who) if is_player(subject) else subject
        first = links[0]._replace(clause=clause._replace(subject=acting, modal=None))
        guards = tuple(each for each in first.closers if each.kind in CONDITIONS)
        if links[1:] or not guards:
            return self._may(who, [first, *links[1:]])
        inner = first._replace(closers=tuple(each for each in first.closers if each not in guards))
        return closed(self._c, first._replace(closers=guards), True, self._may(who, [inner]))

    def _may(self, who: n.Player, links: Sequence[Link]) -> list[n.Effect]:
        end = _next(
            links, lambda link: (g := opens_with(link, "guard")) and contains(g.value, n.Did)
        )
        block, joined = tuple(self.block(links[:end])), links[1:end]
        then = next((link for link in joined if link.join == "then"), None)
        if then and not isinstance(block[0], n.Cost):
            later = [each for each in block if each.span[0] >= then.span[0]]
            among = any(isinstance(node, n.Filter) and node.among for node in walk(*later))
            if later and not (among or contains(later[0], _POINTERS)):
                message = (
                    'what follows "then" could happen only if the first part does, or either way'
                )
                hint = 'write "you may … and …" for the one, or "you may …. Then …" for the other'
                raise _ambiguous(message, links, hint)
        if who != YOU and any(x.join == "and" and _clause_of(x).subject == YOU for x in joined):
            message = "your part could happen only if they agree to theirs, or either way"
            hint = 'write "… may …. If they do, you …" for the one, or two sentences for the other'
            raise _ambiguous(message, links, hint)
        if who != YOU and isinstance(block[0], n.Modes):
            message = "only you can be offered an optional choice of effects"
            raise MisreadingError(message, span_of(links))
        return [n.May(who, block).but(span=span_of(links)), *self.block(links[end:])]

    def _paid(
        self, effects: list[n.Effect], together: int, paying: Sequence[Link], rest: Sequence[Link]
    ) -> list[n.Effect]:
        start = len(effects)
        while start > together and is_payable(effects[start - 1]):
            start -= 1
        if start == len(effects) or (rest[0].join == ":" and start > together):
            message = "this gives nothing up, so it cannot be a cost"
            hint = "a cost pays, discards, sacrifices, moves cards or removes counters"
            raise ReadingError("not-a-cost", message, span_of(paying), hint)
        if not is_player(self._subjects.last):
            self._subjects.last = None
        cost = n.Cost(tuple(effects[start:]), tuple(self.block(rest)))
        return [*effects[:start], cost.but(span=(effects[start].span[0], rest[-1].span[1]))]

    def _either(self, links: Sequence[Link]) -> n.Effect:
        """ "A or B": whoever is told to act chooses."""
        if any(link.join not in (*_OR, ",") or link.openers for link in links[1:]):
            raise _ambiguous('"or" among other joins can be read in two ways', links, _USE_A_LIST)
        clause = _clause_of(links[0])
        if isinstance(who := clause.subject, n.Who | n.Holder):
            first = links[0]._replace(clause=clause._replace(subject=own(who)))
            return self._modes(who, [first, *links[1:]])
        if is_cards(who) and who not in (n.This(), n.It()):
            raise MisreadingError("I can't tell who chooses", span_of(links), _USE_A_LIST)
        return self._modes(YOU, links)

    def _modes(self, who: n.Player, links: Sequence[Link]) -> n.Effect:
        is_list = any(link.join in (";", "; or") for link in links[1:])
        options: list[list[Link]] = []
        for link in links:
            if not options or link.join in ((";", "; or") if is_list else ("or", ",")):
                options.append([link._replace(join="or")])
            else:
                options[-1].append(link)
        if not options[1:]:
            message = "a choice needs two or more options"
            raise ReadingError("unclear", message, span_of(links), 'put "; or" between them')
        blocks: list[n.Block] = []
        self._subjects.doer = own(who)
        for option in options:
            self._subjects.last = None if is_list else self._subjects.last
            blocks.append(given_again(self.block(option), blocks[-1] if blocks else ()))
        self._subjects.doer = YOU
        if any(isinstance(node, n.Modes) for block in blocks for node in walk(*block)):
            hint = "list all the options in one"
            raise _ambiguous("a choice within a choice is not clear", links, hint)
        return n.Modes(who, tuple(blocks)).but(span=span_of(links))


def _ambiguous(message: str, links: Sequence[Link], hint: str) -> ReadingError:
    return ReadingError("ambiguous", message, span_of(links), hint)


def _clause_of(link: Link) -> Clause:
    if not isinstance(link.clause, Clause):
        raise MisreadingError("this must be a sentence of its own", link.span)
    return link.clause


def _next(links: Sequence[Link], fits: Callable[[Link], object]) -> int:
    """Where one after the first fits, or else their end."""
    return next((at for at, link in enumerate(links) if at and fits(link)), len(links))


def _is_outcome(guard: Rider | None) -> bool:
    """Whether it asks how a coin or a die fell."""
    return bool(
        guard and (isinstance(guard.value, n.Coin) or n.ThatMuch("roll") in walk(guard.value))
    )


def _as_one_move(effects: list[n.Effect]) -> list[n.Effect]:
    match effects:
        case [
            n.Move(_, taken) as take,
            (n.Move(_, n.It() | n.That(None)) | n.Act(_, "summon", n.It())) as then,
        ] if take.note == Note.TAKE:
            # "Take a card and put it there."
            return [then.but(cards=taken)]
        case [n.Create(zone="field") as made, n.Move(_, n.It() | n.That()) as then]:
            # A token would vanish on its way there.
            return [placed] if (placed := placed_by(made, then)) else effects
    return effects


def _as_ultimatum(modes: n.Effect) -> list[n.Effect]:
    """Whoever cannot pay in "pay 2 or sacrifice this" must not get off by choosing to."""
    match modes:
        case n.Modes(who, ((n.ChangeBalance(change="pay"),) as paid, otherwise)):
            return [n.May(who, paid), n.If(n.Not(n.Did()), otherwise)]
        case n.Modes(who, ((cost,), (n.Act(cards=n.This()) as loss,))) if is_payable(cost):
            return [n.May(who, (cost,)), n.If(n.Not(n.Did()), (loss,))]
    return [modes]


def _several(modes: Any, rider: Rider) -> n.Effect:
    """To choose two options is to choose one pair of them."""
    options, is_two = modes.options, rider.word == "two"
    if len(options) not in ((3, 4) if is_two else (2,)) or any(
        isinstance(each[-1], n.If | n.May | n.Cost | n.Later) for each in options
    ):
        raise MisreadingError("I can't tell which go together", rider.span, 'say "choose one"')
    pairs = tuple(first + second for first, second in combinations(options, 2))
    return cast(n.Effect, modes.but(options=pairs if is_two else options + pairs))
