"""What binds to what within a line: its sentences become abilities.

chain.py cuts the line into sentences. Each one opens an ability here, or goes on with the last.
sentences.py makes its effects, and finishing.py completes each ability once the line has ended.
"""

from collections.abc import Sequence
from typing import Any

from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.context import Context
from cardc.grammar.lower.links import Clause, Link, Rider
from cardc.grammar.resolve.binding.alternatives import replacing, with_instead, with_otherwise
from cardc.grammar.resolve.binding.chain import opens_with, sentences_of, span_of, take, take_either
from cardc.grammar.resolve.binding.finishing import Draft, finished
from cardc.grammar.resolve.binding.sentences import block_of
from cardc.grammar.resolve.binding.trailing import about_its_subject
from cardc.grammar.resolve.binding.triggers import opening_trigger, triggered
from cardc.grammar.resolve.pronouns import references_of
from cardc.grammar.tree import Span, contains, rewrite
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    THEY,
    YOU,
    could_stand,
    holds_off_field,
    is_payable,
    leaves,
    subject_of,
)

_WITH_BLOCK = n.Bare | n.Activated | n.Triggered | n.Replacement | n.Standing | n.PlayCost
_GOT = (Note.GET, Note.VERBLESS)
_COULD_STAND = (*_GOT, Note.STATE, Note.BRIEF)


def abilities_in(links: Sequence[Link], c: Context) -> tuple[n.Ability, ...]:
    return _Line(c, []).read(links)


def steps_in(links: Sequence[Link], c: Context) -> n.Block:
    """For a line of a rulebook: nothing is a standing rule, and a trigger is for later."""
    first, *others = _Line(c, [Draft(n.Bare(()))], is_now=True).read(links)
    if others or not isinstance(first, n.Bare):
        span = (others or [first])[0].span
        raise ReadingError("misplaced", "only something to do fits here", span)
    return first.block


class _Line:
    def __init__(self, c: Context, drafts: list[Draft], is_now: bool = False) -> None:
        self._c, self._dialect, self._drafts = c, c.dialect, drafts
        self._stays = False if is_now else c.speaker.stays
        #: How many effects the last sentence added to the last ability.
        self._last_size = 0

    def read(self, links: Sequence[Link]) -> tuple[n.Ability, ...]:
        for sentence in sentences_of([about_its_subject(link, self._c) for link in links]):
            self._c = self._c._replace(span=span_of(sentence))
            once = take_either(sentence, "once per game")
            self._add(sentence)
            self._drafts[-1].once = once or self._drafts[-1].once
        return tuple(finished(self._drafts, self._dialect, self._stays))

    @property
    def _current(self) -> Any:
        """The ability that another sentence could go on with."""
        last = self._drafts[-1].ability if self._drafts else None
        return last if isinstance(last, _WITH_BLOCK) else None

    def _open(self, ability: n.Ability, span: Span | None = None) -> None:
        self._drafts.append(Draft(ability.but(span=span or self._c.span)))
        self._last_size = len(getattr(ability, "block", ()))

    def _change(self, **changes: Any) -> None:
        self._drafts[-1].ability = self._drafts[-1].ability.but(**changes)

    def _extend(self, block: n.Block) -> None:
        self._change(block=self._current.block + block)
        self._last_size = len(block)

    def _add(self, links: list[Link]) -> None:
        c, before = self._c, getattr(self._current, "block", ())
        while keyword := opens_with(links[0], "keyword"):
            take(links, "keyword")
            self._open(keyword.value, keyword.span)
            before = ()
        label = self._label(links)
        if not isinstance(links[0].clause, Clause):
            self._add_declaration(links[0], label)
        elif take_either(links, "to play") or (label and label.value in c.dialect.cost_labels):
            self._add_price(block_of(c, links), label)
        elif take(links, "otherwise"):
            self._add_otherwise(before, block_of(c, links))
        elif replacement := take(links, "replacement"):
            if label:
                raise c.refuse("unclear", "what replaces an event takes no label")
            says_instead = bool(take_either(links, "instead"))
            self._open(replacing(c, replacement, block_of(c, links), says_instead))
        elif instead := take_either(links, "instead"):
            block = block_of(c, links)
            self._change(block=with_instead(before, self._last_size, block, instead.span))
        elif not self._add_trigger(links, label):
            block = block_of(c, _about_the_host(links, before))
            if label:
                self._open(n.Activated(label.value, block))
            else:
                self._add_effects(block, links[0].join == ". then")

    def _label(self, links: list[Link]) -> Rider | None:
        label = take_either(links, "label")
        # There can be two: "Effect: once per turn, …".
        limit = label and take_either(links, "label")
        if label and limit and label.value not in (limit.value, self._dialect.default_label):
            raise ReadingError("misplaced", "an ability has one label", limit.span)
        return limit or label

    def _add_price(self, block: n.Block, label: Rider | None) -> None:
        if label is None or label.value in self._dialect.cost_labels:
            self._open(n.PlayCost(block, label and label.value))
        elif label.value in self._dialect.hand_labels:
            summon = n.Cost(block, (n.Act(YOU, "summon", n.This()),))
            self._open(n.Activated(label.value, (summon,)))
        else:
            raise ReadingError("misplaced", "a cost of playing the card takes no label", label.span)

    def _add_otherwise(self, before: n.Block, block: n.Block) -> None:
        if before and isinstance(before[-1], n.May | n.Cost):
            self._extend((n.If(n.Not(n.Did()), block),))
            return
        self._change(block=with_otherwise(before, block, self._c.span))
        if isinstance(self._current, n.Standing) and not could_stand(self._current.block):
            raise self._c.refuse("unclear", "a standing rule cannot turn into an effect")

    def _add_trigger(self, links: list[Link], label: Rider | None) -> bool:
        c = self._c._replace(speaker=self._c.speaker._replace(stays=self._stays))
        goes_on = not (label or isinstance(self._current, n.Standing | n.PlayCost | None))
        if trigger := opening_trigger(c, links, bool(label), goes_on):
            self._drafts.append(triggered(c, links, trigger, label))
            self._last_size = len(self._current.block)
        return bool(trigger)

    def _add_declaration(self, link: Link, label: Rider | None) -> None:
        declared: Any = link.clause
        if link.openers or link.closers:
            raise MisreadingError("this must be a sentence of its own", link.span)
        is_of_use, used, usual = (
            declared.note == Note.USE,
            self._current,
            self._dialect.default_label,
        )
        if is_of_use and self._stays and label:
            self._open(n.Activated(label.value, (), declared.condition), link.span)
        elif is_of_use and not label and (self._stays or isinstance(used, n.Activated)):
            if isinstance(used, n.Bare) and usual:
                used = n.Activated(usual, used.block).but(span=used.span)
            if not isinstance(used, n.Activated) or used.only_if:
                message = "this must follow the effect that it limits"
                raise ReadingError("misplaced", message, link.span)
            self._drafts[-1].ability = used.but(only_if=declared.condition)
        elif not label:
            self._open(declared, link.span)
        elif label.value in self._dialect.cost_labels and not isinstance(declared, n.KeywordUse):
            is_labelled = isinstance(declared, n.Requirement)
            self._open(declared.but(label=label.value) if is_labelled else declared, link.span)
        else:
            raise ReadingError("misplaced", "this takes no label", label.span, fixes=[""])

    def _add_effects(self, block: n.Block, follows: bool) -> None:
        """A sentence with no label and no trigger."""
        current, effects = self._current, leaves(block)
        stands = (
            all(effect.note in _COULD_STAND for effect in effects)
            and could_stand(block)
            and (self._stays is not False or holds_off_field(block))
        )
        if current is None or isinstance(current, n.PlayCost):
            self._add_first(block, stands)
        elif isinstance(current, n.Standing) and not stands:
            self._open(n.Bare(block))
        elif isinstance(current, n.Standing) or follows or not (stands and current.block):
            self._extend(block)
        elif _is_bonus_of_this(block, current):
            self._open(n.Standing(rewrite(block, lambda x: n.This() if x == n.It() else None)))
        elif isinstance(first := subject_of(effects[0]), n.It | n.That) or first == THEY:
            self._extend(block)
        elif all(subject_of(each) == n.This() and each.note not in _GOT for each in effects):
            self._open(n.Standing(block))
        else:
            message = "this could be part of the effect before it, or a rule that always holds"
            hint = 'open it with "Then" for the first, or give it a line of its own for the second'
            raise self._c.refuse("ambiguous", message, hint)

    def _add_first(self, block: n.Block, stands: bool) -> None:
        """Only a price can have come before it."""
        price = self._current
        if self._is_price(block[0]) and all(map(self._is_given_up, block[1:])):
            self._open(n.PlayCost(block))
        elif price and self._stays is False and _speaks_of_before(block, self._dialect.kinds):
            self._drafts.pop()
            self._open(n.Bare((n.Cost(price.block, block),)))
        elif price and price.label and all(map(is_payable, block)):
            self._extend(block)
        else:
            self._open(n.Standing(block) if stands else n.Bare(block))

    def _is_price(self, effect: n.Effect) -> bool:
        match effect:
            case n.ChangeBalance(n.Who("you"), "pay", _, pool):
                return pool == "resource" or self._stays is False
        return False

    def _is_given_up(self, effect: n.Effect) -> bool:
        """Whether, said in one breath with a price, it can only be more of the price."""
        match effect:
            case n.Act(n.Who("you"), "discard" | "sacrifice") | n.ChangeBalance(
                n.Who("you"), "pay" | "lose"
            ):
                return self._stays is False
            case n.Move(n.Who("you"), n.Pick(filter=n.Filter(whose=n.Who("you"))), zone):
                return self._stays is False and zone in ("discard", self._dialect.spent)
        return False


def _about_the_host(links: list[Link], before: n.Block) -> list[Link]:
    """After "attach to …", "when it dies, …" lasts as long as this card does."""
    trigger = opens_with(links[0], "trigger")
    is_attached = any(each.note == Note.ATTACHED for each in before)
    if not (trigger and is_attached and contains(trigger.value, (n.It, n.That))):
        return links
    openers = trigger._replace(duration="while this stays"), *links[0].openers[1:]
    return [links[0]._replace(openers=openers), *links[1:]]


def _is_bonus_of_this(block: n.Block, before: n.Ability) -> bool:
    """Whether it is "it has +1 level", where only this card has been named."""
    others = (n.Pick, n.Fighter, n.Culprit, n.Draw, n.Create, n.AnyTarget)
    return (
        not contains(before, others)
        and contains(before, n.This)
        and all(
            isinstance(effect, n.ChangeStat)
            and effect.cards == n.It()
            and effect.note == Note.STATE
            for effect in leaves(block)
        )
    )


def _speaks_of_before(block: n.Block, kinds: Any) -> bool:
    try:
        references_of(n.Bare(block), kinds)
    except ReadingError as error:
        return error.code == "nothing-to-refer-to"
    return False
