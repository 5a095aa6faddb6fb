"""What binds to what within a line: its sentences become abilities."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from cardc.grammar.errors import MisreadingError, ReadingError
from cardc.grammar.lower.context import Context
from cardc.grammar.lower.links import Clause, Link, Rider
from cardc.grammar.lower.rules import damage_rule
from cardc.grammar.resolve.binding.finishing import finished
from cardc.grammar.resolve.binding.reordering import with_sparing_first
from cardc.grammar.resolve.binding.riders import ONCE_ONLY, hoisted
from cardc.grammar.resolve.binding.sentences import Sentence, given_again
from cardc.grammar.resolve.binding.trailing import about_its_subject, unclear_subject
from cardc.grammar.resolve.pronouns import references_of
from cardc.grammar.tree import Span, contains, rewrite, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    AS_BEFORE,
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
_SURVIVES = n.Trait(n.It(), "cannot be destroyed in battle", None, "this battle")
_FIRST_TIMES: dict[str, Any] = {
    "first": "game",
    "first each turn": "turn",
    "relative first": "turn",
}


def _is_offer(link: Link) -> bool:
    return isinstance(link.clause, Clause) and link.clause.is_offer


def _sentences(links: Sequence[Link]) -> Iterator[list[Link]]:
    sentence: list[Link] = []
    for link in links:
        choosing = any(rider.kind == "choose one" for each in sentence for rider in each.openers)
        # In "you can discard a card; draw 2", the second part depends on the first.
        offered = (
            bool(sentence) and _is_offer(sentence[0]) and all(s.join != ";" for s in sentence[1:])
        )
        depends = offered and not link.openers
        stops = link.join in (".", ". then") or (link.join == ";" and not (choosing or depends))
        otherwise = any(rider.kind == "otherwise" for rider in link.openers[:1])
        if sentence and (stops or otherwise or not isinstance(sentence[-1].clause, Clause)):
            yield sentence
            sentence = []
        sentence.append(link)
    yield sentence


def _take(links: list[Link], kind: str, closing: bool = False) -> Rider | None:
    """Remove a rider from the sentence's opening, or its close."""
    at, side = (-1, "closers") if closing else (0, "openers")
    riders: tuple[Rider, ...] = getattr(links[at], side)
    for found in riders:
        if found.kind == kind:
            changes: dict[str, Any] = {side: tuple(each for each in riders if each is not found)}
            links[at] = links[at]._replace(**changes)
            return found
    return None


def _take_either(links: list[Link], kind: str) -> Rider | None:
    return _take(links, kind) or _take(links, kind, closing=True)


def _check_fragments(links: Sequence[Link]) -> None:
    """A bare verb, or a bare price, makes sense only where it usually stands."""
    for at, link in enumerate(links):
        if not isinstance(clause := link.clause, Clause):
            continue
        if (
            "not alone" in clause.predicate.marks
            and (len(links), link.span) == (1, clause.span)
            and not clause.subject
        ):
            raise ReadingError(
                "unclear", "this does not say how many", link.span, fixes=["draw a card"]
            )
        opens = link.join == ":" or not any(isinstance(each.clause, Clause) for each in links[:at])
        is_first = opens and not clause.subject
        joins = [each.join for each in links[at + 1 : at + 2]]
        # It may be the first of several costs: "{2}, sacrifice this: draw 2".
        joins = (
            [":"] if ":" in (each.join for each in links[at + 1 :]) and joins == [","] else joins
        )
        if "opening" in clause.predicate.marks and not (
            is_first and joins in ([":"], ["."], [","], [])
        ):
            raise MisreadingError('a verb is missing here, such as "pay"', clause.span)


class Line:
    def __init__(self, c: Context) -> None:
        self._c = c
        self._dialect = c.dialect
        self._stays = c.speaker.stays
        self._abilities: list[n.Ability] = []
        #: How many effects the last sentence added to the last ability.
        self._last_size = 0
        #: By an ability's position, a second event that sets it off.
        self._also: dict[int, n.Event | None] = {}
        #: And a condition that is part of its trigger, and so covers all of its sentences.
        self._only_if: dict[int, Rider] = {}

    def read(self, links: Sequence[Link]) -> list[n.Ability]:
        limits: dict[int, Rider] = {}
        _check_fragments(links)
        links = [about_its_subject(link, self._c) for link in links]
        for sentence in _sentences(links):
            once = _take_either(sentence, "once per game")
            self._add(sentence, (sentence[0].span[0], sentence[-1].span[1]))
            if once:
                limits[len(self._abilities) - 1] = once
        abilities: list[n.Ability] = []
        for at, ability in enumerate(self._abilities):
            if (guard := self._only_if.get(at)) and isinstance(ability, n.Triggered):
                ability = ability.but(
                    block=(n.If(guard.value, ability.block).but(span=guard.span),)
                )
            if (
                n.Who("an opponent") in walk(*self._abilities[:at])
                and not self._dialect.two_players
            ):
                # "That opponent" would be one whom another ability has found.
                ability = rewrite(self._as_required(ability), _named_before)
            elif at and _names_a_group(getattr(self._abilities[at - 1], "block", ())):
                # "They" would be those cards, and not the other side.
                ability = rewrite(ability, _named_before)
            also = self._also.get(at)
            # Whatever cancels a play cancels a card that is turned face up, too.
            if also and not (
                also.verb == "activate" and (contains(ability, n.Cancel) or at in limits)
            ):
                if at in limits or getattr(ability, "once_per", None):
                    raise ReadingError("unclear", "only one event can be limited", ability.span)
                abilities += [
                    finished(each, self._dialect, self._stays)
                    for each in (ability, ability.but(event=also))
                ]
            else:
                abilities.append(
                    self._limited(finished(ability, self._dialect, self._stays), limits.get(at))
                )
        return [each for ability in abilities for each in with_sparing_first(ability)]

    def _as_required(self, ability: n.Ability) -> n.Ability:
        """After "play only if an opponent has 1 shield", "that opponent" is one who has."""
        players = [node for node in walk(ability) if isinstance(node, n.Who) and node != YOU]
        match self._abilities[0]:
            case n.Requirement(n.Holding(n.Who("an opponent") as who, op, than, what)) if (
                isinstance(ability, n.Bare)
                and players[:1] == [THEY]
                and (isinstance(than, n.Number) or (than == YOU and op in ("<", ">")))
            ):
                who = who.but(having=n.Having(op, None if than == YOU else than, what))  # type: ignore[arg-type]
                return rewrite(ability, lambda node: who if node is players[0] else None)
        return ability

    def effects(self, links: Sequence[Link]) -> n.Block:
        """As steps to carry out now: nothing is a standing rule, and a trigger is for later."""
        self._stays, self._abilities = False, [n.Bare(())]
        first, *others = self.read(links)
        if others or not isinstance(first, n.Bare):
            span = (others or [first])[0].span
            raise ReadingError("misplaced", "only something to do fits here", span)
        return first.block

    def _limited(self, ability: n.Ability, once: Rider | None) -> n.Ability:
        if once is None:
            return ability
        if isinstance(ability, n.Replacement) and self._stays:
            hint = 'say "the first time …", which is once each time that it is on the field'
            raise ReadingError(
                "misplaced", "this cannot be limited to once a game", once.span, hint
            )
        from_hand = getattr(ability, "label", None) in self._dialect.hand_labels
        is_moment = isinstance(getattr(ability, "event", None), n.Moment)
        if (
            not isinstance(ability, n.Activated | n.Triggered)
            or not self._stays
            or from_hand
            or is_moment
        ):
            message = (
                "only an ability that is used on the field, or set off by an event, can be limited"
            )
            raise ReadingError("misplaced", message, once.span)
        return ability.but(once_per="game")

    def _block(self, links: Sequence[Link]) -> n.Block:
        return tuple(Sentence(self._c).block(links))

    def _open(self, ability: n.Ability, span: Span) -> None:
        self._abilities.append(ability.but(span=span))
        self._last_size = len(getattr(ability, "block", ()))

    @property
    def _current(self) -> Any:
        """The ability that another sentence could go on with."""
        last = self._abilities[-1] if self._abilities else None
        return last if isinstance(last, _WITH_BLOCK) else None

    def _add(self, links: list[Link], span: Span) -> None:
        while links[0].openers and links[0].openers[0].kind == "keyword":
            keyword = cast(Rider, _take(links, "keyword"))
            self._open(keyword.value, keyword.span)
        label = _take_either(links, "label")
        if label and (limit := _take_either(links, "label")):
            # "Effect: once per turn, …"
            if label.value not in (limit.value, self._dialect.default_label):
                raise ReadingError("misplaced", "an ability has one label", limit.span)
            label = limit
        if not isinstance(links[0].clause, Clause):
            return self._add_declaration(links[0], label)
        to_play = _take_either(links, "to play")
        if to_play and label and label.value in self._dialect.hand_labels:
            summon = n.Cost(self._block(links), (n.Act(YOU, "summon", n.This()),))
            return self._open(n.Activated(label.value, (summon,)), span)
        if to_play or (label and label.value in self._dialect.cost_labels):
            if label and label.value not in self._dialect.cost_labels:
                raise ReadingError(
                    "misplaced", "a cost of playing the card takes no label", label.span
                )
            return self._open(n.PlayCost(self._block(links), label and label.value), span)
        if _take(links, "otherwise"):
            return self._add_otherwise(self._block(links), span)
        instead = _take_either(links, "instead")
        if replacement := _take(links, "replacement"):
            block = self._block(links)
            if not label and (rule := _as_damage_rule(self._c, replacement, block)):
                return self._open(n.Standing((rule,)), span)
            if replacement.value.verb == "destroy" and block[0] == _SURVIVES:
                instead, block = replacement, block[1:] or (n.Flow("nothing"),)
            instead = instead or (replacement if replacement.word == "answer" else None)
            instead = instead or next((replacement for e in block if e.note == Note.CHANGED), None)
            if label or not (instead or block[0] == n.Cancel("damage")):
                problem = "takes no label" if label else 'needs the word "instead"'
                raise ReadingError("unclear", f"what replaces an event {problem}", span)
            return self._open(
                n.Replacement(replacement.value, block, replacement.word == "first"), span
            )
        if instead:
            return self._add_instead(self._block(links), instead.span)
        if trigger := self._opening_trigger(links, label):
            event = trigger.value
            if [each.span for each in links[0].openers[:1]] == [trigger.span]:
                self._only_if[len(self._abilities)] = cast(Rider, _take(links, "guard"))
            is_attack = getattr(event, "verb", "") in ("attack", "defend") and not trigger.also
            if is_attack and len(links) == 1 and _take(links, "afterwards", True):
                event = event.but(after=True)
            elif is_attack and not event.after:
                _take(links, "beforehand", True)  # That is when it goes off anyway.
            block = self._block(links)
            is_pronoun = getattr(event, "subject", None) in (n.It(), THEY)
            trails = trigger.span[0] > links[0].clause.span[0] and not links[0].clause.subject
            if is_pronoun and trails and _names_a_group(block):
                raise unclear_subject(trigger.span)
            if self._stays is not False and not contains(event, n.This):
                # Where a trigger opens, no other card has been named yet.
                event = (
                    event.but(subject=n.This().but(note=Note.ASSUMED))
                    if getattr(event, "subject", None) == n.It()
                    else event
                )
                if getattr(event, "object", None) == n.It():
                    event = event.but(object=n.This().but(note=Note.ASSUMED))
            if event.note == Note.PAST and trigger.word != "if":
                event = event.but(note=Note.NONE)
            if event.note == Note.EITHER_WAY and not trigger.also:
                event = event.but(note=Note.NONE)
                trigger = trigger._replace(also=event.but(passive=True))
            if event.note == Note.ACTIVATE and not (
                trigger.also or label or trigger.word in _FIRST_TIMES
            ):
                trigger = trigger._replace(also=event.but(verb="activate"))
            if trigger.also and label:
                raise ReadingError("unclear", "a label can limit only one event", label.span)
            self._also[len(self._abilities)] = trigger.also
            once_per = _FIRST_TIMES.get(trigger.word)
            if label and label.word == "limit" and self._dialect.usual.get(("uses", label.value)):
                # This label limits a player's moves, and a trigger is none.
                label, once_per = None, once_per or "turn"
            return self._open(n.Triggered(event, block, label and label.value, once_per), span)
        if self._is_about_the_host(links):
            first, *others = links[0].openers
            links[0] = links[0]._replace(
                openers=(first._replace(duration="while this stays"), *others)
            )
        block = self._block(links)
        if label:
            return self._open(n.Activated(label.value, block), span)
        return self._add_effects(block, links[0].join == ". then", span)

    def _is_about_the_host(self, links: list[Link]) -> bool:
        """Whether it is "when it dies, …" after "attach to …"."""
        is_attached = any(
            each.note == Note.ATTACHED for each in getattr(self._current, "block", ())
        )
        openers = [rider for rider in links[0].openers[:1] if rider.kind == "trigger"]
        return is_attached and any(contains(rider.value, (n.It, n.That)) for rider in openers)

    def _add_declaration(self, link: Link, label: Rider | None) -> None:
        declared = cast(n.Ability, link.clause)
        if link.openers or link.closers:
            raise MisreadingError("this must be a sentence of its own", link.span)
        if isinstance(declared, n.Requirement) and declared.note == Note.USE and self._stays:
            if label:
                return self._open(n.Activated(label.value, (), declared.condition), link.span)
            used = self._current
            if isinstance(used, n.Bare) and self._dialect.default_label:
                used = n.Activated(self._dialect.default_label, used.block).but(span=used.span)
            if not isinstance(used, n.Activated) or used.only_if:
                raise ReadingError(
                    "misplaced", "this must follow the effect that it limits", link.span
                )
            self._abilities[-1] = used.but(only_if=declared.condition)
            return None
        limits_last = (
            declared.note == Note.USE and not label and isinstance(self._current, n.Activated)
        )
        if isinstance(declared, n.Requirement) and limits_last:
            self._abilities[-1] = self._current.but(only_if=declared.condition)
            return None
        if label and (
            label.value not in self._dialect.cost_labels or isinstance(declared, n.KeywordUse)
        ):
            raise ReadingError("misplaced", "this takes no label", label.span, fixes=[""])
        labelled = label and isinstance(declared, n.Requirement)
        return self._open(
            declared.but(label=label.value) if label and labelled else declared, link.span
        )

    def _opening_trigger(self, links: list[Link], label: Rider | None) -> Rider | None:
        """The sentence's trigger, if it begins an ability instead of being left for later."""
        openers = [rider for rider in links[0].openers if rider.kind != "guard"]
        closers = [rider for rider in links[-1].closers if rider.kind == "trigger"]
        leading = bool(openers) and openers[0].kind == "trigger"
        rider = openers[0] if leading else closers[0] if closers else None
        if rider is None or rider.duration or rider.word in ("next", "relative next"):
            return None
        continues = (
            not label and self._current and not isinstance(self._current, n.Standing | n.PlayCost)
        )
        event = rider.value
        if isinstance(event, n.Moment) and event.turn in ONCE_ONLY:
            stands_alone = self._stays is not False and not (label or continues)
            if event.turn == "this" and stands_alone and (leading or len(links) == 1):
                raise ReadingError(
                    "ambiguous",
                    "this could be your turn, or every player's",
                    rider.span,
                    fixes=[
                        f"at the {event.edge} of {whose} turn" + "," * leading
                        for whose in ("your", "each")
                    ],
                )
            return None
        if rider.word in _FIRST_TIMES and self._stays is False:
            return None
        if rider.word == "if" and (label or continues):
            return None
        if continues and (self._stays is False or self._points_back(links, event)):
            return None
        if not leading and len(links) > 1:
            raise ReadingError(
                "ambiguous",
                "this could cover one effect, or all",
                rider.span,
                "put it at the start of the sentence",
            )
        _take(links, "trigger", not leading)
        # Before a trigger, "while" says when it can go off, and not how long its effect lasts.
        openers = [
            each._replace(word="if") if each.word == "while" and each.span < rider.span else each
            for each in links[0].openers
        ]
        links[0] = links[0]._replace(openers=tuple(openers))
        return rider

    def _points_back(self, links: list[Link], event: n.Event | n.Moment) -> bool:
        """Whether a sentence after a moment speaks of what came before it."""
        if not isinstance(event, n.Moment) or event.whose:
            return isinstance(event, n.Moment) or contains(event, (n.It, n.That))
        inner = list(links)
        _take_either(inner, "trigger")
        named = [
            x for x in walk(*self._block(inner)) if isinstance(x, n.It | n.That | n.Pick | n.This)
        ]
        return bool(named) and isinstance(named[0], n.It | n.That)

    def _add_effects(self, block: n.Block, follows: bool, span: Span) -> None:
        current = self._current
        stands = (
            could_stand(block)
            and all(effect.note in _COULD_STAND for effect in leaves(block))
            and (self._stays is not False or holds_off_field(block))
        )
        subjects = [subject_of(effect) for effect in leaves(block)]
        points_back = any(isinstance(s, n.It | n.That) or s == THEY for s in subjects[:1])
        if current is None or isinstance(current, n.PlayCost):
            if self._is_price(block[0]) and all(map(self._is_given_up, block[1:])):
                return self._open(n.PlayCost(block), span)
            if current and self._stays is False and _speaks_of_before(block, self._dialect.kinds):
                self._abilities.pop()
                return self._open(n.Bare((n.Cost(current.block, block),)), span)
            if current and current.label and all(map(is_payable, block)):
                return self._extend(block)
            return self._open(n.Standing(block) if stands else n.Bare(block), span)
        if isinstance(current, n.Standing):
            return self._extend(block) if stands else self._open(n.Bare(block), span)
        if stands and not follows and _is_bonus_of_this(block, current):
            own = rewrite(block, lambda node: n.This() if node == n.It() else None)
            return self._open(n.Standing(own), span)
        if not stands or follows or points_back or not current.block:
            return self._extend(block)
        if all(s == n.This() for s in subjects) and all(e.note not in _GOT for e in leaves(block)):
            return self._open(n.Standing(block), span)
        raise ReadingError(
            "ambiguous",
            "this could be part of the effect before it, or a rule that always holds",
            span,
            'open it with "Then" for the first, or give it a line of its own for the second',
        )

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

    def _extend(self, block: n.Block) -> None:
        self._abilities[-1] = self._current.but(block=self._current.block + block)
        self._last_size = len(block)

    def _add_otherwise(self, block: n.Block, span: Span) -> None:
        current = self._current
        if current is None or not current.block:
            raise ReadingError(
                "misplaced", '"otherwise" must follow a sentence with "if" or "may"', span
            )
        if isinstance(current.block[-1], n.May | n.Cost):
            return self._extend((n.If(n.Not(n.Did()), block),))
        whole = _with_otherwise(current.block, block, span)
        if isinstance(current, n.Standing) and not could_stand(whole):
            raise ReadingError("unclear", "a standing rule cannot turn into an effect", span)
        self._abilities[-1] = current.but(block=whole)
        return None

    def _add_instead(self, block: n.Block, span: Span) -> None:
        """ "A. If so, B instead" is "if so, B. Otherwise, A"."""
        current, guard = self._current, block[-1]
        if (
            current is None
            or len(block) != 1
            or not isinstance(guard, n.If)
            or isinstance(guard.then[-1], n.If)
        ):
            raise ReadingError(
                "unclear",
                "I can't tell what this is instead of",
                span,
                'write "if … would be destroyed, … instead", or "A. If …, B instead"',
            )
        start, end = _replaced(current.block, self._last_size, guard.then)
        kept, usual = current.block[:start], list(current.block[start:end])
        chosen, usual, guard = hoisted(usual, guard, span)
        guard = guard.but(then=_as_long(given_again(guard.then, usual), usual[-1]))
        if isinstance(usual[-1], n.Damage):
            hurt = usual[-1].to
            guard = rewrite(guard, lambda node: hurt if node == AS_BEFORE else None)
        both = guard.but(otherwise=tuple(usual))
        self._abilities[-1] = current.but(block=(*kept, *chosen, both, *current.block[end:]))


def _as_long(block: n.Block, usual: n.Effect) -> n.Block:
    """A change that takes another's place lasts as long, unless it says otherwise."""
    duration = getattr(usual, "duration", None)
    return tuple(
        each.but(duration=duration)
        if type(each) is type(usual) and duration and each.note and not each.duration  # type: ignore[union-attr]
        else each
        for each in block
    )


def _replaced(block: n.Block, last_size: int, instead: n.Block) -> tuple[int, int]:
    """In "deal 1 and draw a card. If so, deal 3 instead", the card is drawn either way."""

    def kind(effect: n.Effect) -> object:
        return type(effect), *(getattr(effect, name, None) for name in ("verb", "who", "stat"))

    alike = [at for at, each in enumerate(block) if [kind(each)] == list(map(kind, instead))]
    return (alike[0], alike[0] + 1) if len(alike) == 1 else (len(block) - last_size, len(block))


def _as_damage_rule(c: Context, replacement: Rider, block: n.Block) -> n.Adjust | None:
    """ "If this would take damage, it takes 1 less" is the rule that it takes 1 less."""
    changes = [
        e
        for e in walk(*block)
        if isinstance(e, n.Adjust) and "damage" in e.number and not e.duration
    ]
    if not changes:
        return None
    event, change = replacement.value, changes[0]
    subject = event.subject
    side = "damage taken" if event.passive else "damage dealt"
    if (
        block != (change,)
        or (event.verb, event.object, replacement.word == "first") != ("damage", None, False)
        or change.number not in (side, "damage")
        or change.subject not in (subject, n.It(), n.That(), THEY)
        or isinstance(subject, n.Both)
    ):
        hint = 'write a standing rule: "this takes 1 less damage"'
        raise ReadingError("unclear", "I can't tell which damage this changes", change.span, hint)
    if isinstance(subject, n.Pick):
        subject = subject.but(how="all", count=None)
    elif isinstance(subject, n.Who) and subject != YOU:
        subject = n.Who("each player" if subject.kind == "a player" else "each opponent")
    return change.but(subject=subject, number=damage_rule(c, event.cause, side))


def _named_before(node: Any) -> n.Player | None:
    return node.but(note=Note.NAMED_BEFORE) if node == THEY else None


def _names_a_group(block: n.Block) -> bool:
    return any(
        isinstance(node, n.Pick) and node.how == "all" and not node.filter.zones
        for node in walk(*block)
    )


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


def _with_otherwise(block: n.Block, otherwise: n.Block, span: Span) -> n.Block:
    last = block[-1]
    if isinstance(last, n.Later):
        return (*block[:-1], last.but(block=_with_otherwise(last.block, otherwise, span)))
    if not isinstance(last, n.If):
        raise ReadingError(
            "misplaced", '"otherwise" must follow a sentence with "if" or "may"', span
        )
    if last.otherwise:
        return (*block[:-1], last.but(otherwise=_with_otherwise(last.otherwise, otherwise, span)))
    if isinstance(last.then[-1], n.If):
        raise ReadingError(
            "ambiguous",
            'this "otherwise" could answer either "if" before it',
            span,
            'join the conditions with "and"',
        )
    return (*block[:-1], last.but(otherwise=otherwise))
