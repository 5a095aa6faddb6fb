"""What binds to what within one sentence: its links become a block of effects."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, cast

from cardc.grammar.errors import MisreadingError, ReadingError, typed
from cardc.grammar.lower.cards import is_own_name, player
from cardc.grammar.lower.context import Context
from cardc.grammar.lower.links import Clause, Link, Rider
from cardc.grammar.lower.making import placed_by
from cardc.grammar.resolve.binding.amounts import (
    repeated,
    with_limit,
    with_more,
    with_other_amount,
    with_x,
)
from cardc.grammar.resolve.binding.riders import (
    ON_FIELD,
    delayed,
    hoisted,
    with_chooser,
    with_duration,
)
from cardc.grammar.tree import Span, contains, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    THEY,
    YOU,
    actor_of,
    again,
    chosen_in,
    is_cards,
    is_payable,
    is_player,
    is_single,
    own,
    subject_of,
)

_POINTERS = (n.It, n.That, n.Rest, n.ThatMuch, n.Coin, n.Did, n.Shuffle)


def _span(links: Sequence[Link]) -> Span:
    return links[0].span[0], links[-1].span[1]


def _ambiguous(message: str, links: Sequence[Link], hint: str) -> ReadingError:
    return ReadingError("ambiguous", message, _span(links), hint)


def _opens_with_did(link: Link) -> bool:
    return (
        bool(link.openers)
        and link.openers[0].kind == "guard"
        and contains(link.openers[0].value, n.Did)
    )


def _is_outcome(rider: Rider | None = None) -> bool:
    """Whether it asks how a coin or a die fell."""
    if rider is None or rider.kind != "guard":
        return False
    return isinstance(rider.value, n.Coin) or n.ThatMuch("roll") in walk(rider.value)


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


def _as_rule(effect: n.Effect) -> n.Effect:
    """ "Gives your wolves +1 attack" says what a card is like, and not what to do."""
    match effect:
        case n.ChangeStat(n.Pick("all"), "gain" | "lose") | n.Grant(n.Pick("all")):
            return effect.but(note=Note.GET)
    return effect


def _left_out_of(effect: n.Effect, closers: Sequence[Rider]) -> n.Effect:
    """In "A and B this turn", many take the last words to cover A as well."""
    # What begins only on a later turn covers nothing that plainly happens now.
    kinds = {each.kind for each in closers if not str(each.value).startswith(("next", "during"))}
    if isinstance(effect, n.Lasting) and effect.note != Note.BRIEF:
        is_left_out = "duration" in kinds and not effect.duration
    else:
        is_left_out = isinstance(effect, n.Draw | n.ChangeBalance | n.Damage) and bool(
            kinds & {"guard", "for each"}
        )
    return effect.but(note=Note.UNCOVERED) if is_left_out else effect


def _is_of_several(effect: n.Effect) -> bool:
    subject = subject_of(effect)
    if isinstance(subject, n.Who):
        return subject.kind.startswith("each")
    return isinstance(subject, n.Pick | n.Both) and not is_single(subject)


def given_again(block: Sequence[n.Effect], before: Sequence[n.Effect]) -> n.Block:
    """In "give a wolf +1 attack; or +1 health", both are for the wolf."""
    gifts = [each.cards for each in before if isinstance(each, n.ChangeStat | n.Grant)]
    unsaid = [each for each in block if each.note == Note.VERBLESS]
    if not (gifts and unsaid):
        return tuple(block)
    first = next(each for each in block if each.note == Note.VERBLESS)
    return tuple(
        each.but(cards=gifts[0] if each is first else again(gifts[0]), note=Note.GET)
        if each.note == Note.VERBLESS
        else each
        for each in block
    )


class Sentence:
    def __init__(self, c: Context) -> None:
        self._c = c
        #: The last clause's subject, for a next clause that has none.
        self._subject: n.Subject | None = None
        self._clause: Clause | None = None
        #: Who does what has no subject: you, or another player who is choosing among options.
        self._doer: n.Player = YOU

    def block(self, links: Sequence[Link]) -> list[n.Effect]:
        first = links[0]
        if first.openers:
            return self._opened(
                first.openers[0], [first._replace(openers=first.openers[1:]), *links[1:]]
            )
        clause = self._clause_of(first)
        if clause.is_offer:
            return self._optional(links)
        before_openers = next(
            (i for i, link in enumerate(links) if i and self._is_opened(link)), len(links)
        )
        run = links[: before_openers + 1]
        if any(link.join in ("or", "; or") for link in run[1:]) and not any(
            link.join in ("to", ":") for link in run[1:]
        ):
            return _as_ultimatum(self._either(links))
        effects: list[n.Effect] = []
        #: Where the effects joined by "and" to the present one begin.
        together = 0
        for index, link in enumerate(links):
            if index and link.join == ";" and is_payable(effects[-1]):
                link = link._replace(join="to")
            if index and link.join in ("to", ":"):
                return self._paid(effects, together, links[: index + 1], links[index:])
            if index and link.join in ("or", "; or"):
                raise _ambiguous(
                    "a choice of costs is not clear", links, 'use "choose one: …; or …"'
                )
            if index and self._is_opened(link):
                return effects + self.block(links[index:])
            if link.join not in ("and", ","):
                together = len(effects)
            elif effects and link.join == "and":
                effects[-1] = _left_out_of(effects[-1], link.closers)
            effects += self._closed(link, index == len(links) - 1, self._effects(link))
            match effects[-2:]:
                case [n.Move(_, taken) as take, n.Move(_, n.It() | n.That(None)) as then] if (
                    take.note == Note.TAKE
                ):
                    # "Take a card and put it there" is one move.
                    effects[-2:] = [then.but(cards=taken)]
                case [n.Create(zone="field") as made, n.Move(_, n.It() | n.That()) as then]:
                    # A token would vanish on its way there.
                    effects[-2:] = [placed] if (placed := placed_by(made, then)) else [made, then]
        return effects

    def _clause_of(self, link: Link) -> Clause:
        if not isinstance(link.clause, Clause):
            raise MisreadingError("this must be a sentence of its own", link.span)
        return link.clause

    def _is_opened(self, link: Link) -> bool:
        clause = self._clause_of(link)
        return bool(link.openers) or clause.is_offer

    def _opened(self, rider: Rider, links: list[Link]) -> list[n.Effect]:
        """An opener covers the rest of its sentence."""
        match rider.kind:
            case "guard":
                # "If heads, A, and if tails, B" are two outcomes, not one within the other.
                outcomes = [
                    i for i, link in enumerate(links) if i and _is_outcome(*link.openers[:1])
                ]
                end = outcomes[0] if outcomes and _is_outcome(rider) else len(links)
                guarded = n.If(rider.value, tuple(self.block(links[:end])))
                later = self.block(links[end:]) if links[end:] else []
                return [guarded.but(span=rider.span, note=rider.note), *later]
            case "choose one" if rider.word in ("two", "one or both"):
                return [_several(self._modes(YOU, links), rider)]
            case "choose one":
                modes = self._modes(
                    player(self._c._replace(span=rider.span), rider.word.replace("may", "you")),
                    links,
                )
                return [n.May(YOU, (modes,)) if rider.word == "may" else modes]
            case "may have":
                return self._may(YOU, links)
            case "unless paid":
                return [self._offer(rider), n.If(n.Not(n.Did()), tuple(self.block(links)))]
            case "duration" if links[0].openers and links[0].openers[0].kind == "trigger":
                trigger, *others = links[0].openers
                timed = trigger._replace(duration=rider.value)
                return self._opened(timed, [links[0]._replace(openers=tuple(others)), *links[1:]])
            case "duration":
                return with_duration(self.block(links), rider)
            case "for each":
                if len(links) > 1:
                    raise _ambiguous(
                        '"for each" could cover one effect here, or all',
                        links,
                        'put "for each …" after each effect',
                    )
                return self._for_each(self.block(links), rider)
            case "trigger":
                return [delayed(rider, self.block(links))]
        raise ReadingError("misplaced", "this must open its line or sentence", rider.span)

    def _offer(self, unless: Rider) -> n.May:
        payer, verb = unless.value
        paid = [each.but(span=unless.span) for each in verb.make(own(payer), unless.span, None)]
        if not all(map(is_payable, paid)):
            raise MisreadingError("this gives nothing up, so it cannot be a cost", unless.span)
        return n.May(payer, tuple(paid))

    def _for_each(self, effects: list[n.Effect], rider: Rider) -> list[n.Effect]:
        if any(
            isinstance(e, n.If | n.Modes | n.Later | n.Ban | n.Trait | n.Grant) for e in effects
        ):
            raise ReadingError("unclear", 'this cannot be done "for each"', rider.span)
        is_one = self._c.dialect.two_players and getattr(rider.value, "who", None)
        if isinstance(rider.value, n.Tally) and THEY in walk(*effects) and not is_one:
            message = '"for each" only counts the players, so "they" cannot be each in turn'
            hint = 'let them act: "each player sacrifices a …", "each opponent discards a card"'
            raise ReadingError("unclear", message, rider.span, hint)
        return [n.ForEach(effect, rider.value).but(span=effect.span) for effect in effects]

    def _optional(self, links: Sequence[Link]) -> list[n.Effect]:
        clause = self._clause_of(links[0])
        subject = clause.subject or (self._again() if is_player(self._subject) else None)
        who = cast(n.Player, subject) if is_player(subject) else YOU
        acting = own(who) if is_player(subject) else subject
        first = links[0]._replace(clause=clause._replace(subject=acting, modal=None))
        guards = tuple(c for c in first.closers if c.kind in ("guard", "unless paid", "trigger"))
        if len(links) == 1 and guards:
            inner = first._replace(closers=tuple(c for c in first.closers if c not in guards))
            return self._closed(first._replace(closers=guards), True, self._may(who, [inner]))
        return self._may(who, [first, *links[1:]])

    def _may(self, who: n.Player, links: Sequence[Link]) -> list[n.Effect]:
        end = next((i for i, link in enumerate(links) if i and _opens_with_did(link)), len(links))
        block = tuple(self.block(links[:end]))
        then = next((link for link in links[1:end] if link.join == "then"), None)
        if then and not isinstance(block[0], n.Cost):
            later = [e for e in block if e.span[0] >= then.span[0]]
            among = any(isinstance(node, n.Filter) and node.among for node in walk(*later))
            if later and not (among or contains(later[0], _POINTERS)):
                raise _ambiguous(
                    'what follows "then" could happen only if the first part does, or either way',
                    links,
                    'write "you may … and …" for the one, or "you may …. Then …" for the other',
                )
        if who != YOU and any(
            self._clause_of(link).subject == YOU for link in links[1:end] if link.join == "and"
        ):
            raise _ambiguous(
                "your part could happen only if they agree to theirs, or either way",
                links,
                'write "… may …. If they do, you …" for the one, or two sentences for the other',
            )
        if who != YOU and isinstance(block[0], n.Modes):
            raise MisreadingError(
                "only you can be offered an optional choice of effects", _span(links)
            )
        return [
            n.May(who, block).but(span=_span(links)),
            *(self.block(links[end:]) if links[end:] else []),
        ]

    def _paid(
        self, effects: list[n.Effect], together: int, paying: Sequence[Link], rest: Sequence[Link]
    ) -> list[n.Effect]:
        start = len(effects)
        while start > together and is_payable(effects[start - 1]):
            start -= 1
        if start == len(effects) or (rest[0].join == ":" and start > together):
            raise ReadingError(
                "not-a-cost",
                "this gives nothing up, so it cannot be a cost",
                _span(paying[:-1]),
                "a cost pays, discards, sacrifices, moves cards or removes counters",
            )
        self._subject = self._subject if is_player(self._subject) else None
        cost = n.Cost(tuple(effects[start:]), tuple(self.block(rest)))
        return [*effects[:start], cost.but(span=(effects[start].span[0], rest[-1].span[1]))]

    def _either(self, links: Sequence[Link]) -> n.Effect:
        """ "A or B": whoever is told to act chooses."""
        if any(link.join not in ("or", "; or", ",") or link.openers for link in links[1:]):
            raise _ambiguous(
                '"or" among other joins can be read in two ways', links, 'use "choose one: …; or …"'
            )
        clause = self._clause_of(links[0])
        if is_cards(clause.subject) and clause.subject not in (n.This(), n.It()):
            raise MisreadingError(
                "I can't tell who chooses", _span(links), 'use "choose one: …; or …"'
            )
        if not is_player(clause.subject):
            return self._modes(YOU, links)
        who = cast(n.Player, clause.subject)
        return self._modes(
            who, [links[0]._replace(clause=clause._replace(subject=own(who))), *links[1:]]
        )

    def _modes(self, who: n.Player, links: Sequence[Link]) -> n.Effect:
        joins = {link.join for link in links[1:]}
        splitting = {";", "; or"} if joins & {";", "; or"} else {"or", ","}
        options: list[list[Link]] = []
        for link in links:
            if link.join in splitting or not options:
                options.append([])
            options[-1].append(link)
        if len(options) < 2:
            raise ReadingError(
                "unclear",
                "a choice needs two or more options",
                _span(links),
                'put "; or" between them',
            )
        blocks: list[n.Block] = []
        self._doer = own(who)
        for option in options:
            if splitting == {";", "; or"}:
                self._subject = None
            block = self.block([option[0]._replace(join="or"), *option[1:]])
            blocks.append(given_again(block, blocks[-1] if blocks else ()))
        self._doer = YOU
        if any(isinstance(node, n.Modes) for block in blocks for node in walk(*block)):
            raise _ambiguous(
                "a choice within a choice is not clear", links, "list all the options in one"
            )
        return n.Modes(who, tuple(blocks)).but(span=_span(links))

    def _again(self) -> n.Subject | None:
        return self._subject and again(self._subject)

    def _effects(self, link: Link) -> list[n.Effect]:
        clause = self._clause_of(link)
        predicate = clause.predicate
        last = self._clause and self._clause.predicate.marks
        if "gapped" in predicate.marks and "dealing" not in (last or ()):
            raise MisreadingError('a verb is missing here, such as "deal"', clause.span)
        if "verbless" in predicate.marks and link.join == "and" and not clause.subject:
            raise MisreadingError('a verb is missing here, such as "gets"', clause.span)
        subject = clause.subject or self._implied(clause)
        forms = self._clause and self._clause.predicate.form, predicate.form
        is_terse = forms in (("", ""), ("", "plain")) and link.join == "," and not clause.subject
        if is_terse and subject == THEY and self._subject != n.Who("each player"):
            subject = subject.but(note=Note.CARRIED)
        if is_own_name(self._c, subject):
            subject = n.This().but(span=subject.span)
        elif getattr(subject, "how", "") == "bare" and predicate.form == "plain":
            # In "your fish get +1", the verb says that they are several.
            subject = subject.but(how="all")
        if (
            subject == n.This()
            and predicate.by == "player"
            and "cards too" in predicate.marks
            and predicate.form == "s"
        ):
            subject = YOU
        fits = {
            "player": is_player(subject),
            "card": is_cards(subject),
            "source": subject in (YOU, n.This()),
        }.get(
            predicate.by,
            not isinstance(subject, n.AnyTarget) or "any target" in predicate.marks,
        )
        if not fits:
            doer = (
                "a card"
                if predicate.by == "card"
                else "you"
                if predicate.by == "source"
                else "a player"
            )
            raise MisreadingError(f"only {doer} can do this", clause.span)
        made = predicate.make(subject, clause.span, clause.modal)
        effects = [
            each.but(span=clause.span)
            for effect in made
            for each in with_chooser(effect, clause.span)
        ]
        if "verbless" in predicate.marks and not clause.subject and subject == n.This():
            effects = [each.but(note=Note.VERBLESS) for each in effects]
        if predicate.form == "s" and not (clause.subject or self._clause):
            effects = list(map(_as_rule, effects))
        self._subject, self._clause = subject, clause
        picks = [
            node
            for node in walk(*effects)
            if isinstance(node, n.Pick) and node.span != subject.span
        ]
        if picks and is_cards(subject) and subject != n.This():
            # "It" would now mean another card, so the subject must be said again.
            self._subject = n.AnyTarget(n.Filter(), "each player")
        return effects

    def _implied(self, clause: Clause) -> n.Subject:
        """The subject of a clause that has none: the last one, if the verb agrees with it."""
        kind, last = clause.predicate.by, self._clause
        inflected = clause.predicate.form == "s"
        modal = clause.predicate.form == "modal" or clause.modal is not None
        if last and self._subject is not None and kind != "source":
            plain_before = last.predicate.form in ("plain", "")
            agrees = inflected or modal or plain_before
            if is_player(self._subject):
                if agrees and kind != "card" and not (self._subject == YOU and inflected):
                    return cast(n.Subject, self._again())
            elif kind.startswith("card") or (inflected and kind != "player"):
                if isinstance(self._subject, n.AnyTarget) or not (
                    agrees or self._subject == n.This()
                ):
                    raise ReadingError(
                        "ambiguous", "I can't tell who does this", clause.span, "name the card"
                    )
                return cast(n.Subject, self._again())
        if self._doer != YOU and "player" in kind and "dealing" not in clause.predicate.marks:
            return self._doer
        if kind == "card" or (
            kind == "card or player" and (inflected or modal or not clause.predicate.form)
        ):
            return n.This().but(note=Note.UNSAID)
        effect = (
            clause.predicate.make(YOU, clause.span, None)[0] if kind == "card or player" else None
        )
        if effect and not isinstance(effect, n.Damage) and self._c.speaker.stays:
            said = typed(clause.span)
            raise ReadingError(
                "ambiguous",
                "this could be about you, or this card",
                clause.span,
                fixes=[f"you {said}", f"this {said}"],
            )
        return YOU

    def _closed(self, link: Link, is_last: bool, effects: list[n.Effect]) -> list[n.Effect]:
        """A closer covers the effect before it."""
        first, kinds = effects[0], {rider.kind for rider in link.closers}
        if isinstance(first, n.Later) and first.note == Note.ANSWER and kinds == {"unless paid"}:
            return [first.but(block=tuple(self._closed(link, is_last, list(first.block))))]
        before: list[n.Effect] = []
        for rider in link.closers:
            if rider.kind in ("guard", "unless paid", "trigger", "or else") and not is_last:
                raise ReadingError(
                    "ambiguous",
                    "a condition after an effect must end its sentence",
                    rider.span,
                    "put a full stop after it, or put the condition first",
                )
            match rider.kind:
                case "duration":
                    effects = with_duration(effects, rider)
                case "for each":
                    effects = self._for_each(effects, rider)
                case "afterwards" if (
                    rider.word.startswith("afterward")
                    and link.span[0]
                    and isinstance(effects[0], n.Shuffle)
                ):
                    pass  # It comes after what was said before it anyway.
                case "ties":
                    picks = [getattr(node, "how", "") for node in chosen_in(*effects)]
                    if not {"highest", "lowest"} & set(picks) or actor_of(effects[-1]) not in (
                        None,
                        YOU,
                    ):
                        raise MisreadingError("there is no tie here for you to break", rider.span)
                case "where":
                    effects = with_x(effects, rider, self._c.speaker)
                case "if able" if all(isinstance(e, n.Act | n.Move | n.Draw) for e in effects):
                    pass
                case "if there is one" if isinstance(effects[0], n.Act | n.Move) and any(
                    chosen_in(effects[0].cards)
                ):
                    pass
                case "apiece" if _is_of_several(effects[0]):
                    pass
                case "times":
                    effects = repeated(effects, rider)
                case "and more":
                    effects = [with_more(effects, rider)]
                case "limit":
                    effects = with_limit(effects, rider)
                case "or else":
                    change, condition = rider.value
                    chosen, effects, condition = hoisted(effects, condition, rider.span)
                    before += chosen
                    other = with_other_amount(effects, change, rider.span)
                    effects = [n.If(condition, (other,), tuple(effects)).but(span=link.span)]
                case "instead of":
                    self._check_usual(effects, rider)
                case "guard" if (rider.word, rider.value) == ("while", ON_FIELD) and isinstance(
                    subject_of(effects[0]), n.It | n.That
                ):
                    effects = with_duration(effects, rider._replace(value="while this stays"))
                case "guard":
                    chosen, effects, condition = hoisted(effects, rider.value, rider.span)
                    before += chosen
                    effects = [n.If(condition, tuple(effects)).but(span=link.span, note=rider.note)]
                case "unless paid":
                    chosen, effects, offer = hoisted(effects, self._offer(rider), rider.span)
                    before += [*chosen, offer]
                    effects = [n.If(n.Not(n.Did()), tuple(effects))]
                case "trigger":
                    chosen, effects, _ = hoisted(effects, n.It(), rider.span, needed=False)
                    before += chosen
                    effects = [delayed(rider, effects)]
                case _:
                    raise ReadingError("misplaced", "this does not belong here", rider.span)
        return before + effects

    def _check_usual(self, effects: list[n.Effect], rider: Rider) -> None:
        effect = effects[-1]
        if not (
            isinstance(effect, n.Adjust) and effect.change == "set" and effect.note == Note.STATE
        ):
            raise MisreadingError("this replaces no number of the rules", rider.span)
        usual = self._c.dialect.usual.get((effect.number, effect.about))
        if usual is None or rider.value != n.Number(usual):
            known = "there is no such limit" if usual is None else f"that number is {usual}"
            raise ReadingError("wrong-number", f"in this game's rules {known}", rider.span)
