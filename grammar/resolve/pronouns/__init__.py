"""What "it", "they", "that much" and their like refer to."""

from typing import Any

from cardc.grammar.errors import MisreadingError, ReadingError, typed
from cardc.grammar.resolve.pronouns.antecedents import (
    EventPart,
    Mention,
    Named,
    Referents,
    Scope,
    nothing,
)
from cardc.grammar.resolve.pronouns.places import among_shown, those_of_type, usual_place
from cardc.grammar.tree import Node, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    YOU,
    actor_of,
    affected_by,
    is_multiplied,
    is_single,
)

_MOST_LOOPS = 8


class References:
    """Looks up every pronoun of an ability, or raises the error for the first that fails."""

    def __init__(self, ability: n.Ability, kinds: Any) -> None:
        self._kinds = kinds
        self._to: dict[int, Referents] = {}
        self._taken: dict[int, Referents] = {}
        #: Nodes that the canonical tree has in another form.
        self.better: dict[int, Node] = {}
        #: For an effect that each of several players carries out, how many after it go with it.
        self.loop_lengths: dict[int, int] = {}
        #: Selections that would be taken for others unless they say that they are on the field.
        self.beside_shown: set[int] = set()
        #: Pronouns that stand for each of several cards in turn.
        self.distributed: set[int] = set()
        #: By a description, the cards just named that its "other" leaves out.
        self.others: dict[int, Node] = {}
        self._costs = set(map(id, ability.block if isinstance(ability, n.PlayCost) else ()))
        self._seen: list[int] = []
        self._out_of_reach: set[int] = set()
        #: What is chosen under each side of a coin, and under the side that has not come up.
        self._sides: dict[tuple[int, str], set[int]] = {}
        self._other_side: set[int] = set()
        self._loops = 0
        #: The second of two players who have been compared, neither of them called "you".
        self._rival: Node | None = None
        #: Whether a condition or an amount has been about this card, which "it" can then mean.
        self._spoke_of_this = False
        self._replaces_damage = (
            isinstance(ability, n.Replacement) and ability.event.verb == "damage"
        )
        self._scope = Scope()
        self._verb = ""
        #: How many cards had been named when the present instruction began.
        self._mark = 0
        self._in_amount = False
        #: The types that a condition has asked about, and so may be called by name.
        self._asked_for: set[str] = set()
        if event := getattr(ability, "event", None):
            self._enter(event, ability)
        if condition := getattr(ability, "only_if", None) or getattr(ability, "condition", None):
            self._visit(condition)
            self._scope = Scope()
        self._block(getattr(ability, "block", ()))
        if isinstance(ability, n.KeywordUse):
            self._visit(ability)

    def to(self, node: Node) -> Referents:
        return self._to[id(node)]

    def knows(self, node: Node) -> bool:
        return id(node) in self._to

    def taken_before(self, node: Node) -> Referents:
        return self._taken[id(node)]

    @property
    def referred_to(self) -> set[int]:
        groups = (*self._to.values(), *self._taken.values(), self.others.values())
        return {id(referent) for group in groups for referent in group}

    def is_single(self, cards: Node) -> bool:
        if isinstance(cards, n.Within):
            return self.is_single(cards.cards)
        if isinstance(cards, n.It | n.That):
            return all(map(is_single, self.to(cards)))
        return is_single(cards)

    def is_several(self, player: Node) -> bool:
        if isinstance(player, n.Holder):
            return not self.is_single(player.cards)
        if player == n.Who("they"):
            return any(map(self.is_several, self.to(player)))
        return isinstance(player, n.Who) and player.kind in (
            "each player",
            "each opponent",
            "neighbours",
        )

    def _set(self, **changes: Any) -> None:
        self._scope = self._scope._replace(**changes)

    def _link(self, node: Node, referents: Referents) -> None:
        if any(id(each) in self._out_of_reach for each in referents):
            raise ReadingError(
                "ambiguous",
                "each player has their own of this",
                node.span,
                "say it straight after what they each do",
            )
        if referents and self._other_side.issuperset(map(id, referents)):
            message = "this is named only if the coin falls the other way"
            raise ReadingError(
                "nothing-to-refer-to", message, node.span, "choose it before the flip"
            )
        self._to[id(node)] = referents
        self._seen += map(id, referents)

    def _name(self, *referents: Node) -> None:
        self._set(cards=(*self._scope.cards, Named(referents, self._verb)))

    def _enter(self, event: n.Event | n.Moment, owner: Node) -> None:
        if isinstance(event, n.Moment) and event.whose:
            self._visit(event.whose)
        self._set(event=event)
        if isinstance(event, n.Moment):
            if event.whose == YOU:
                self.better[id(event)] = event.but(turn="your", whose=None)
            elif self.better.get(id(event.whose)) == YOU:
                return
            elif event.whose and self.is_several(event.whose):
                hint = "say it of one card or player"
                raise ReadingError("ambiguous", "each has a turn of its own", event.span, hint)
            if event.turn not in ("your", "your next", "this"):
                self._set(player=(EventPart("seat", None, id(owner)),))
            return
        outer = self._scope
        for is_subject, party in ((False, event.object), (True, event.subject)):
            if party is None:
                continue
            inner, self._scope = self._scope, outer
            self._visit(party)
            self._scope, self._verb = inner, event.verb
            suffers = is_subject == event.passive
            if isinstance(party, n.Who | n.Holder):
                if party != YOU:
                    self._set(
                        player=(EventPart("victim" if suffers else "seat", party, id(owner)),)
                    )
            elif party == n.This():
                self._name(party)
            elif event.together:
                continue  # It goes off for the first of several, which nothing may single out.
            else:
                part = EventPart("target" if suffers else "card", party, id(owner))
                self._name(part)
                if isinstance(party, n.Pick) and party.filter.whose == n.Who("enemy"):
                    self._set(player=(part,))
        is_against_you = (event.subject if event.passive else event.object) == YOU
        if is_against_you and event.verb in ("attack", "destroy player") and not self._scope.player:
            doer = n.Who("attacking" if event.verb == "attack" else "destroyer")
            self._set(player=(doer.but(note=Note.IMPLIED),))
        if event.verb == "attack" and not (event.passive or event.object or self._scope.player):
            self._set(player=(n.Who("defending").but(note=Note.IMPLIED),))
        if event.verb in ("damage", "gain points", "lose points", "heal") and not event.together:
            amount = Named((EventPart("amount", None, id(owner)),), event.verb)
            self._set(numbers=(*self._scope.numbers, amount))

    def _block(self, block: n.Block) -> None:
        loop: tuple[int, set[int], set[int]] | None = None
        for index, effect in enumerate(block):
            self._seen, earlier = [], self._seen
            self._effect(effect)
            seen, self._seen = set(self._seen), earlier + self._seen
            if loop and seen & loop[1]:
                self.loop_lengths[id(block[loop[0]])] = index - loop[0]
            if loop and seen & (loop[1] | loop[2]):
                loop[1].update(map(id, walk(effect)))
                continue
            if loop:
                self._out_of_reach |= loop[1]
                loop = None
            actor = actor_of(effect)
            if actor is not None and self.is_several(actor):
                players = {id(actor), *map(id, self._to.get(id(actor), ()))}
                inside = {id(node) for node in walk(effect) if node != n.This()}
                loop = index, inside - set(map(id, walk(actor))), players
        if loop:
            self._out_of_reach |= loop[1]

    def _branches(self, blocks: tuple[n.Block, ...]) -> None:
        """After a branch, what it named last stands for the same in any other."""
        start, ends = self._scope, []
        for block in blocks:
            self._scope = start
            self._block(block)
            ends.append(self._scope)
        merged: dict[str, Any] = {}
        for name in ("cards", "numbers"):
            size = len(getattr(start, name))
            histories = [h for end in reversed(ends) if len(h := getattr(end, name)) > size]
            merged[name] = getattr(start, name)
            if histories:
                referents = {id(r): r for history in histories for r in history[-1].referents}
                last = histories[0][-1]._replace(referents=tuple(referents.values()))
                merged[name] = (
                    *histories[0][:-1],
                    histories[0][-1] if len(histories) == 1 else last,
                )
        changed = [end for end in reversed(ends) if end.done is not start.done]
        self._scope = start._replace(
            player=next(
                (e.player for e in reversed(ends) if e.player is not start.player), start.player
            ),
            done=tuple(each for end in changed for each in end.done) or start.done,
            shown=ends[0].shown if len(ends) == 1 else start.shown,
            taken=tuple({id(each): each for end in ends for each in end.taken}.values()),
            **merged,
        )

    def _effect(self, effect: n.Effect) -> None:
        self._verb, self._mark = (
            getattr(effect, "verb", type(effect).__name__.lower()),
            len(self._scope.cards),
        )
        actor = actor_of(effect)
        loops = actor is not None and actor != YOU and not isinstance(effect, n.Instruction)
        self._loops += loops or isinstance(effect, n.ForEach)
        if self._loops > _MOST_LOOPS:
            raise ReadingError("too-deep", "too many players' choices are nested here", effect.span)
        match effect:
            case n.If(condition, then, otherwise):
                self._verb = ""
                self._visit(condition)
                for asked in walk(condition):
                    self._asked_for.update(asked.types if isinstance(asked, n.Filter) else ())
                done, other_side = self._scope.done, self._other_side
                if isinstance(condition, n.Coin) and not otherwise:
                    flip = id(self._scope.coin[0])
                    picks = {id(node) for node in walk(*then) if isinstance(node, n.Pick)}
                    self._sides[flip, condition.side] = picks
                    other = "tails" if condition.side == "heads" else "heads"
                    self._other_side = self._sides.get((flip, other), set())
                self._branches((then, otherwise) if otherwise else (then,))
                self._other_side = other_side
                if any(isinstance(node, n.Did) for node in walk(condition)):
                    self._set(done=done)
            case n.May(who, block):
                self._visit(who)
                self._branches((block,))
                self._set(done=(effect,))
            case n.Modes(who, options):
                self._visit(who)
                self._branches(options)
            case n.Cost(costs, block):
                self._costs.update(map(id, costs))
                self._branches((costs + block,))
                self._set(done=(effect,))
            case n.Later(event, block):
                outer = self._scope
                self._set(coin=(), done=())
                self._enter(event, effect)
                self._block(block)
                self._scope = outer
            case n.ForEach(inner, count):
                before = self._scope
                self._effect(inner)
                after = self._scope
                # The count is about what came before. It can also speak of the instruction's own
                # cards, if those are known before it is needed.
                self._set(numbers=before.numbers)
                if not is_multiplied(inner) or isinstance(
                    inner, n.Draw | n.Create | n.Act | n.Move
                ):
                    self._scope = before
                    if actor and actor not in (YOU, n.Who("they")):
                        self._set(player=(actor,))
                self._amount(count)
                self._one_at_a_time(inner, count)
                self._scope = after
            case _:
                self._instruction(effect)
        self._loops -= loops or isinstance(effect, n.ForEach)

    def _instruction(self, effect: n.Instruction) -> None:
        if isinstance(effect, n.Keep):
            # It does nothing, so "if you do" and "that much" pass over it.
            (self._amount if isinstance(effect.value, n.Amount) else self._visit)(effect.value)
            return
        verb = self._verb
        self._place(effect)
        children = effect.children()
        is_own = isinstance(effect, n.Lasting) and affected_by(effect) == n.This()
        if is_own and "their" in (getattr(effect, "duration", None) or ""):
            hint = 'say "your next turn" or "your opponent\'s next turn"'
            raise ReadingError("ambiguous", "this does not say whose turn", effect.span, hint)
        if isinstance(effect, n.Damage) and effect.source == n.This():
            self.better[id(effect)] = effect.but(source=None)
        if isinstance(effect, n.Damage | n.ChangeCounters) and effect.amount:
            others = [child for child in children if child is not effect.amount]
            if effect.amount_last:
                children = [*others, effect.amount]
                if not any(
                    isinstance(x, n.It | n.That) or x == n.Who("they") for x in walk(effect.amount)
                ):
                    self.better[id(effect)] = effect.but(amount_last=False)
        seen = len(self._seen)
        for child in children:
            (self._amount if isinstance(child, n.Amount) else self._visit)(child)
        self._one_at_a_time(effect, *(each for each in children if isinstance(each, n.Amount)))
        uses_number = (
            any(isinstance(node, n.ThatMuch) for node in walk(effect)) and len(self._seen) > seen
        )
        match effect:
            case n.Flip():
                self._set(coin=(effect,))
            case n.Cancel("damage") if not self._replaces_damage:
                raise nothing(effect, "that damage", 'open with "if … would take damage,"')
            case n.Move(_, cards) if effect.note == Note.BACK and (zone := self._top_of(cards)):
                self.better[id(effect)] = effect.but(zone=zone, note=Note.NONE)
            case n.Move(_, cards) if effect.note == Note.BACK and not self._is_from_deck(cards):
                hint = 'say "return … to your hand", "summon …" or "put … on top of your deck"'
                raise MisreadingError("this does not say where it goes back to", effect.span, hint)
            case n.Move(_, n.Pick() as cards, "hand" | "deck", n.Who("they") as whose) if (
                self.knows(whose) and self.to(whose)[0] is cards and not cards.filter.zones
            ):
                # In "return an enemy wolf to their hand", it goes home.
                self.better[id(effect)] = effect.but(whose=None)
            case n.Cancel("play"):
                self._cancel(effect)
            case n.Act(_, "dig", n.Pick() as found):
                self._set(shown=Named((found.filter,), "reveal"), taken=(found,))
            case n.Transform():
                self._name(effect)
            case n.Draw() | n.Create() | n.Act(verb="combine"):
                self._name(effect)
                if not is_single(effect):
                    self._set(shown=self._scope.cards[-1], taken=())
        if isinstance(effect, n.ChangeCounters):
            verb = effect.change
        verb = "reveal" if verb == "dig" else verb
        if not isinstance(
            effect, n.Flip | n.Shuffle | n.Cancel | n.Trait | n.Ban | n.Grant | n.Adjust | n.Fate
        ):
            # A number that is typed out is not what "that much" means, if anything else could be.
            amount = getattr(effect, "amount", None) or getattr(
                getattr(effect, "cards", None), "count", None
            )
            fixed = isinstance(amount, n.Number) or isinstance(
                getattr(effect, "cards", None), n.This | n.It
            )
            fixed = (fixed and not isinstance(effect, n.ChangeCounters)) or isinstance(
                amount, n.Number
            )
            weak = uses_number or fixed or isinstance(effect, n.Choose)
            self._set(numbers=(*self._scope.numbers, Named((effect,), verb + "?" * weak)))
        self._set(done=(effect,))

    def _top_of(self, cards: Node) -> str | None:
        """The shared pile other than the deck, if these were seen on top of one."""
        source = cards.filter if isinstance(cards, n.Pick) else cards
        match self.to(source) if self.knows(source) else ():
            case [n.Pick("top", filter=n.Filter(whose=None, zones=[zone]))] if zone != "deck":
                return str(zone)
        return None

    def _is_from_deck(self, cards: Node) -> bool:
        source = cards.filter if isinstance(cards, n.Pick) else cards
        if self.knows(source):
            return all(map(self._is_from_deck, self.to(source)))
        return isinstance(cards, n.Draw) or getattr(source, "zones", ()) == ("deck",)

    def _one_at_a_time(self, effect: n.Effect, *amounts: n.Amount) -> None:
        """In "each cheese gains its level", "its" is each one's own."""
        sides = effect.children() if amounts else ()
        several = [side for side in sides if isinstance(side, n.Cards) and not self.is_single(side)]
        own = {id(each) for side in several for each in self._to.get(id(side), (side,))}
        for node in walk(*amounts) if own else ():
            if isinstance(node, n.It | n.That) and own.issuperset(map(id, self.to(node))):
                if node.note == Note.TOTAL:
                    message = "each of these cards counts only itself here, not the total"
                    raise ReadingError("unclear", message, node.span, "name the cards to add up")
                self.distributed.add(id(node))

    def _place(self, node: Node) -> None:
        wanted, is_shown = among_shown(node, self._scope) or (None, False)
        if wanted:
            self.beside_shown.add(id(wanted))
        if wanted and is_shown:
            self.better[id(wanted)] = wanted.but(whose=None, zones=(), among=True)
        elif usual := usual_place(node, self._scope, id(node) in self._costs):
            self.beside_shown.add(id(usual[0]))
            if usual[0].note == Note.UNPLACED:
                self.better.setdefault(id(usual[0]), usual[1])

    def _cancel(self, effect: n.Cancel) -> None:
        verb = getattr(self._scope.event, "verb", None)
        if verb == "attack":
            self.better[id(effect)] = effect.but(what="attack")
        elif verb != "play":
            raise nothing(
                effect,
                "it",
                'cancel an attack or a play: "when your opponent plays …, cancel it"',
            )

    def _amount(self, amount: Node) -> None:
        outer, self._in_amount = self._in_amount, True
        self._visit(amount)
        self._in_amount = outer

    def _visit(self, node: Node) -> None:
        scope = self._scope
        if node.note == Note.PERSONAL:
            self._check_personal(node)
        self._spoke_of_this |= isinstance(node, n.This) or node.note == Note.ALONE
        match node:
            case n.It() | n.That():
                found = self._look_up(node)
                is_open = isinstance(node, n.That) and node.noun not in self._asked_for
                if is_open and (those := those_of_type(node, found, scope)):  # type: ignore[arg-type]
                    self.better[id(node)] = those
                    self._visit(those)
                elif not self._in_amount:
                    self._name(*found.referents)
            case n.This() | n.Fighter() | n.Culprit():
                if isinstance(node, n.Culprit) and not isinstance(scope.event, n.Event):
                    raise nothing(node, "the card that did it", "it belongs under a trigger")
                if not (self._in_amount and node == n.This()):
                    self._name(node)
            case n.NamedCards():
                self._name(node)
                if node.several:
                    self._set(shown=self._scope.cards[-1], taken=())
            case n.Host(cards):
                self._visit(cards)
                self._name(node)
            case n.Rest():
                self._among(node, "the rest")
                if not scope.taken:
                    raise MisreadingError("no card has been picked, so there is no rest", node.span)
                self._name(node)
            case n.Holder(n.This() | n.It(), "controller") if self._is_you(node):
                self.better[id(node)] = YOU.but(span=node.span)
                self._to[id(node.cards)] = (n.This(),)
                self._set(player=(node,))
            case n.Who("they") if scope.player and self.better.get(id(scope.player[0])) == YOU:
                self.better[id(node)] = YOU.but(span=node.span)
                self._link(node, scope.player)
            case n.Who("they"):
                if node.note == Note.NAMED_BEFORE and not scope.player:
                    raise nothing(node, typed(node.span), 'name the player here: "target opponent"')
                if not scope.player and all(each.is_this for each in scope.cards):
                    # With nobody and nothing else named, it can only be the other side.
                    self.better[id(node)] = opponent = n.Who("opponent").but(span=node.span)
                    self._set(player=(opponent,))
                if not self._scope.player:
                    raise MisreadingError(
                        '"they" has nobody to refer to',
                        node.span,
                        'name the player: "your opponent"',
                    )
                if self._scope.player[0].note == Note.IMPLIED:
                    said = self._scope.player[0].but(span=node.span, note=Note.THEY)
                    self.better[id(node)] = said
                    self._set(player=(said,))
                if self._scope.player[0] is self._rival:
                    message = "this could be either of the players who are compared"
                    raise ReadingError("ambiguous", message, node.span, "name the player")
                self._link(node, self._scope.player)
            case n.Who(kind, _, _, of):
                if of:
                    self._visit(of)
                if kind not in ("you", "enemy"):
                    self._set(player=(node,))
            case n.ThatMuch():
                self._look_up(node)
            case n.Coin() | n.Did():
                referents = scope.coin if isinstance(node, n.Coin) else scope.done
                if not referents:
                    word, hint = (
                        ("heads or tails", "flip a coin first, in the same branch")
                        if isinstance(node, n.Coin)
                        else ("if you do", "it must follow an instruction")
                    )
                    raise nothing(node, word, hint)
                self._link(node, referents)
            case n.Happened(event):
                self._visit(event)
                self._scope = scope
            case n.Count():
                self._place(node)
                self._visit_parts(node)
            case n.Bound(_, amount):
                self._amount(amount)
            case _:
                self._visit_parts(node)

    def _visit_parts(self, node: Node) -> None:
        if isinstance(node, n.Filter) and node.among:
            self._among(node, "of them")
        elif isinstance(node, n.Filter) and node.other and (named := self._here().other(node)):
            self.others[id(node)] = named
        for child in node.children():
            counted = isinstance(node, n.Pick | n.Holding) and isinstance(child, n.Amount)
            if isinstance(node, n.Filter) and child is node.beside:
                counted = True
                self._check_beside(child)
            scope = self._scope
            (self._amount if counted else self._visit)(child)
            if isinstance(node, n.Filter) and (child is node.attached or child is node.besides):
                # The cards with which others are compared are not what "it" means afterwards.
                self._scope = scope
        if isinstance(node, n.Holding) and node.player != YOU and node.than != YOU:
            self._rival = node.than
        elif isinstance(node, n.Holder):
            self._check_holder(node)
            self._set(player=(node,))
        elif isinstance(node, n.Pick | n.Both):
            self._name(node)
            if isinstance(node, n.Pick) and node.filter.among:
                self._set(taken=(*self._scope.taken, node))
            elif not is_single(node) or self._verb in ("look", "reveal"):
                self._set(shown=self._scope.cards[-1], taken=())
            if isinstance(node, n.Pick) and node.filter.whose == n.Who("enemy") and is_single(node):
                self._set(player=(node,))
        elif isinstance(node, n.AnyTarget):
            self._set(cards=())

    def _check_beside(self, beside: Node) -> None:
        others = [each for each in self._scope.cards if not each.is_this]
        if beside.note == Note.BESIDE and others and all(map(is_single, others[-1].referents)):
            message = "these could be next to this card, or to the one named before"
            hint = 'say "next to this card" or "next to that card"'
            raise ReadingError("ambiguous", message, beside.span, hint)

    def _is_you(self, holder: n.Holder) -> bool:
        """Where no other card has been named, "the controller" is this card's."""
        firsts = [each.referents[0] for each in self._scope.cards if not each.is_this]
        has_rival = any(not (isinstance(each, n.Pick) and each.filter.zones) for each in firsts)
        if holder.note == Note.UNNAMED and has_rival:
            message = "this could be you, or whoever controls the card named before"
            raise ReadingError("ambiguous", message, holder.span, fixes=["you", "its controller"])
        is_lost = holder.cards == n.It() and not (
            self._scope.cards or self._scope.event or self._scope.done or self._spoke_of_this
        )
        return holder.note == Note.UNNAMED or is_lost

    def _check_personal(self, node: Node) -> None:
        """A card calls itself "she", unless another on the field is the only one named yet."""
        firsts = (each.referents[0] for each in self._scope.cards)
        named = (each.about if isinstance(each, EventPart) else each for each in firsts)
        has_rival = any(isinstance(each, n.Pick) and not each.filter.zones for each in named)
        if has_rival and not self._spoke_of_this:
            message = "this could be this card, or the one named before"
            raise ReadingError("ambiguous", message, node.span, 'say "this card" or "that card"')

    def _check_holder(self, holder: n.Holder) -> None:
        """Nobody calls themselves "its owner", so people take this for the other card's."""
        meant = self.to(holder.cards)[0] if holder.cards == n.It() else None
        event, seat = self._scope.event, self._scope.player
        if meant == n.This() and getattr(event, "verb", "") == "lose shield" and seat:
            # The shield was named last, and the event knows it only by its player.
            self.better[id(holder)] = n.Who("they").but(span=holder.span)
        about = meant.about if isinstance(meant, EventPart) else None
        if meant == n.This() or (isinstance(about, n.Pick) and about.filter.whose == YOU):
            firsts = (each.referents[0] for each in self._scope.cards)
            named = [each for each in firsts if each not in (meant, n.This())]
            if named and isinstance(named[-1], EventPart):
                hint = f'say "you", or "that card\'s {holder.role}"'
                raise ReadingError("ambiguous", "the trigger names two cards", holder.span, hint)

    def _among(self, node: Node, word: str) -> None:
        if self._scope.shown is None:
            message = f'"{word}" has no cards to pick from'
            raise MisreadingError(message, node.span, "say which cards, or look at some first")
        self._link(node, self._scope.shown.referents)
        self._taken[id(node)] = self._scope.taken

    def _here(self) -> Mention:
        return Mention(
            self._scope, self._kinds, self._verb, self._mark, self._in_amount, self._spoke_of_this
        )

    def _look_up(self, node: n.It | n.That | n.ThatMuch) -> Named:
        at = self._here()
        found, better = at.number(node) if isinstance(node, n.ThatMuch) else at.card(node)
        if better != node:
            self.better[id(node)] = better
        self._link(node, found.referents)
        return found


def references_of(ability: n.Ability, kinds: Any) -> References:
    """Worked out once for each ability, since every later stage asks."""
    known = ability.derived()
    found: References = known.get("references") or known.setdefault(
        "references", References(ability, kinds)
    )
    return found
