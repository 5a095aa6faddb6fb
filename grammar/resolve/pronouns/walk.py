"""Goes through an ability in the order of its words, and links each pronoun to what it means."""

from typing import Any

from cardc.grammar.errors import MisreadingError, ReadingError, typed
from cardc.grammar.resolve.pronouns.antecedents import Mention, nothing
from cardc.grammar.resolve.pronouns.places import among_shown, homeward, those_of_type, usual_place
from cardc.grammar.resolve.pronouns.references import References
from cardc.grammar.resolve.pronouns.scope import Named, Referents, Scope
from cardc.grammar.tree import Node, contains, walk
from cardc.grammar.tree import nodes as n
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ENEMY,
    OPPONENT,
    THEY,
    YOU,
    actor_of,
    affected_by,
    is_mixed,
    is_multiplied,
    is_single,
)

MOST_LOOPS = 8
_WITH_NO_NUMBER = n.Flip | n.Shuffle | n.Cancel | n.Trait | n.Ban | n.Grant | n.Adjust | n.Fate


class Walk(Mention):
    def __init__(self, ability: n.Ability, kinds: Any) -> None:
        super().__init__(kinds)
        self.found = References()
        self._ability, self._better = ability, self.found.better
        self._costs = set(map(id, ability.block if isinstance(ability, n.PlayCost) else ()))
        #: What the present effect has referred to, and what no later one may.
        self._seen: list[int] = []
        self._out_of_reach: set[int] = set()
        #: What is chosen under each side of a coin, and under the side that has not come up.
        self._sides: dict[tuple[int, str], set[int]] = {}
        self._other_side: set[int] = set()
        self._loops = 0
        #: The second of two players who have been compared, neither of them called "you".
        self._rival: Node | None = None
        #: The types that a condition has asked about, and so may be called by name.
        self._asked_for: set[str] = set()
        if event := getattr(ability, "event", None):
            self._trigger(event, ability)
        if condition := getattr(ability, "only_if", None) or getattr(ability, "condition", None):
            self._visit(condition)
            self.scope = Scope()
        self._block(getattr(ability, "block", ()))
        if isinstance(ability, n.KeywordUse):
            self._visit(ability)

    def _set(self, **changes: Any) -> None:
        self.scope = self.scope._replace(**changes)

    def _name(self, *referents: Node, is_shown: bool = False) -> None:
        self._set(cards=(*self.scope.cards, Named(referents, self.verb)))
        if is_shown:
            self._set(shown=self.scope.cards[-1], taken=())

    def _link(self, node: Node, referents: Referents) -> None:
        if not self._out_of_reach.isdisjoint(map(id, referents)):
            hint = "say it straight after what they each do"
            raise ReadingError("ambiguous", "each player has their own of this", node.span, hint)
        if referents and self._other_side.issuperset(map(id, referents)):
            message = "this is named only if the coin falls the other way"
            hint = "choose it before the flip"
            raise ReadingError("nothing-to-refer-to", message, node.span, hint)
        self.found.meant[id(node)] = referents
        self._seen += map(id, referents)

    # Effects

    def _trigger(self, event: n.Event | n.Moment, owner: Node) -> None:
        if isinstance(event, n.Event):
            self._set(event=event)
            for party in filter(None, (event.object, event.subject)):
                self._aside(party)
                self.verb = event.verb
        elif event.whose:
            self._visit(event.whose)
            if event.whose == YOU:
                self._better[id(event)] = event.but(turn="your", whose=None)
            elif self._better.get(id(event.whose)) == YOU:
                self._set(event=event)
                return
            elif self.found.is_several(event.whose):
                hint = "say it of one card or player"
                raise ReadingError("ambiguous", "each has a turn of its own", event.span, hint)
        self.scope = self.scope.under(event, owner)

    def _block(self, block: n.Block) -> None:
        """What several players each do goes on for as long as its pronouns are about them."""
        start, players, inside = 0, set[int](), set[int]()
        for index, effect in enumerate(block):
            before = len(self._seen)
            self._effect(effect)
            seen = set(self._seen[before:])
            if seen & inside:
                self.found.loop_lengths[id(block[start])] = index - start
            if seen & (inside | players):
                inside.update(map(id, walk(effect)))
                continue
            self._out_of_reach |= inside
            start, players, inside = index, set(), set()
            if (actor := actor_of(effect)) and self.found.is_several(actor):
                players = {id(actor), *map(id, self.found.meant.get(id(actor), ()))}
                inside = {id(node) for node in walk(effect) if node != n.This()}
                inside -= set(map(id, walk(actor)))
        self._out_of_reach |= inside

    def _branches(self, *blocks: n.Block) -> None:
        start, ends = self.scope, []
        for block in blocks:
            self.scope = start
            self._block(block)
            ends.append(self.scope)
        self.scope = start.after(ends)

    def _effect(self, effect: n.Effect) -> None:
        self.verb = getattr(effect, "verb", type(effect).__name__.lower())
        self.mark = len(self.scope.cards)
        if isinstance(effect, n.Instruction):
            self._instruction(effect)
            return
        loops = isinstance(effect, n.ForEach) or actor_of(effect) not in (None, YOU)
        self._loops += loops
        if self._loops > MOST_LOOPS:
            raise ReadingError("too-deep", "too many players' choices are nested here", effect.span)
        match effect:
            case n.If():
                self._if(effect)
            case n.May(who, block):
                self._visit(who)
                self._branches(block)
                self._set(done=(effect,))
            case n.Modes(who, options):
                self._visit(who)
                self._branches(*options)
            case n.Cost(costs, block):
                self._costs.update(map(id, costs))
                self._branches(costs + block)
                self._set(done=(effect,))
            case n.Later(event, block):
                outer = self.scope
                self._set(coin=(), done=())
                self._trigger(event, effect)
                self._block(block)
                self.scope = outer
            case n.ForEach(inner, count):
                self._for_each(inner, count)
        self._loops -= loops

    def _if(self, branch: n.If) -> None:
        condition, self.verb = branch.condition, ""
        self._visit(condition)
        for asked in walk(condition):
            self._asked_for.update(asked.types if isinstance(asked, n.Filter) else ())
        done, other_side = self.scope.done, self._other_side
        if isinstance(condition, n.Coin) and not branch.otherwise:
            flip, other = id(self.scope.coin[0]), "tails" if condition.side == "heads" else "heads"
            picks = {id(node) for node in walk(*branch.then) if isinstance(node, n.Pick)}
            self._sides[flip, condition.side] = picks
            self._other_side = self._sides.get((flip, other), set())
        self._branches(branch.then, *filter(None, [branch.otherwise]))
        self._other_side = other_side
        if contains(condition, n.Did):
            self._set(done=done)

    def _for_each(self, effect: n.Effect, count: n.Amount) -> None:
        """The count is about what came before, and the effect's own cards if they are known."""
        before = self.scope
        self._effect(effect)
        after = self.scope
        if isinstance(effect, n.ChangeStat):
            # Both halves of "+1/+1 for each" count the same thing.
            earlier = tuple(each for each in before.numbers if each.first.span != effect.span)
            before = before._replace(numbers=earlier)
        self._set(numbers=before.numbers)
        if not is_multiplied(effect) or isinstance(effect, n.Draw | n.Create | n.Act | n.Move):
            self.scope = before
            if (actor := actor_of(effect)) not in (None, YOU, THEY):
                self._set(player=(actor,))
        self._amount(count)
        self._one_at_a_time(effect, count)
        self.scope = after

    def _instruction(self, effect: n.Instruction) -> None:
        if isinstance(effect, n.Keep):
            # It does nothing, so "if you do" and "that much" pass over it.
            self._visit_each([effect.value])
            return
        verb = effect.change if isinstance(effect, n.ChangeCounters) else self.verb
        self._place(effect)
        if "their" in (getattr(effect, "duration", None) or "") and affected_by(effect) == n.This():  # type: ignore[arg-type]
            hint = 'say "your next turn" or "your opponent\'s next turn"'
            raise ReadingError("ambiguous", "this does not say whose turn", effect.span, hint)
        parts, amount = effect.children(), getattr(effect, "amount", None)
        if isinstance(effect, n.Damage) and effect.source == n.This():
            self._better[id(effect)] = effect.but(source=None)
        if amount and getattr(effect, "amount_last", False):
            parts.sort(key=lambda part: part is amount)
            if not any(isinstance(each, n.It | n.That) or each == THEY for each in walk(amount)):
                self._better[id(effect)] = effect.but(amount_last=False)
        seen = len(self._seen)
        self._visit_each(parts)
        has_pronouns = len(self._seen) > seen
        if has_pronouns:
            self._one_at_a_time(
                effect, *(each for each in parts if isinstance(each, n.Amount | n.Create))
            )
        self._outcome(effect)
        if not isinstance(effect, _WITH_NO_NUMBER):
            is_weak = _is_typed_out(effect) or (has_pronouns and contains(effect, n.ThatMuch))
            number = Named((effect,), "reveal" if verb == "dig" else verb, is_weak)
            self._set(numbers=(*self.scope.numbers, number))
        self._set(done=(effect,))

    def _outcome(self, effect: n.Instruction) -> None:
        """What it brings about that can be spoken of, or undoes that must have been."""
        verb = getattr(self.scope.event, "verb", None)
        match effect:
            case n.Flip():
                self._set(coin=(effect,))
            case n.Move() if better := homeward(effect, self.found):
                self._better[id(effect)] = better
            case n.Act(_, "dig", n.Pick() as found):
                self._set(shown=Named((found.filter,), "reveal"), taken=(found,))
            case n.Transform():
                self._name(effect)
            case n.Draw() | n.Create() | n.Act(verb="combine"):
                self._name(effect, is_shown=not is_single(effect))
            case n.Cancel("damage"):
                ability = self._ability
                if not (isinstance(ability, n.Replacement) and ability.event.verb == "damage"):
                    raise nothing(effect, "that damage", 'open with "if … would take damage,"')
            case n.Cancel("play") if verb == "attack":
                self._better[id(effect)] = effect.but(what="attack")
            case n.Cancel("play") if verb != "play":
                hint = 'cancel an attack or a play: "when your opponent plays …, cancel it"'
                raise nothing(effect, "it", hint)

    def _one_at_a_time(self, effect: n.Effect, *amounts: n.Amount | n.Create) -> None:
        """In "each cheese gains its level", "its" is each one's own."""
        found, sides = self.found, effect.children()
        several = [
            side for side in sides if isinstance(side, n.Cards) and not found.is_single(side)
        ]
        own = {id(each) for side in several for each in found.meant.get(id(side), (side,))}
        for node in walk(*amounts) if own else ():
            if isinstance(node, n.It | n.That) and own.issuperset(map(id, found.to(node))):
                if node.note == Note.TOTAL:
                    message = "each of these cards counts only itself here, not the total"
                    raise ReadingError("unclear", message, node.span, "name the cards to add up")
                found.distributed.add(id(node))

    def _place(self, node: Node) -> None:
        wanted, is_shown = among_shown(node, self.scope) or (None, False)
        if wanted:
            self.found.beside_shown.add(id(wanted))
        if wanted and is_shown:
            self._better[id(wanted)] = wanted.but(whose=None, zones=(), among=True)
        elif usual := usual_place(node, self.scope, id(node) in self._costs):
            self.found.beside_shown.add(id(usual[0]))
            if usual[0].note == Note.UNPLACED:
                self._better.setdefault(id(usual[0]), usual[1])

    # Cards, players, amounts and conditions

    def _visit_each(self, parts: list[Node]) -> None:
        for part in parts:
            (self._amount if isinstance(part, n.Amount) else self._visit)(part)

    def _amount(self, amount: Node) -> None:
        outer, self.in_amount = self.in_amount, True
        self._visit(amount)
        self.in_amount = outer

    def _aside(self, node: Node) -> None:
        """What it names is not what "it" means afterwards."""
        scope = self.scope
        self._visit(node)
        self.scope = scope

    def _visit(self, node: Node) -> None:
        if node.note == Note.PERSONAL:
            self.check_personal(node)
        self.spoke_of_this |= isinstance(node, n.This) or node.note == Note.ALONE
        match node:
            case n.Who() | n.Holder():
                self._player(node)
            case n.Filter():
                self._filter(node)
            case _ if isinstance(node, n.Cards):
                self._cards(node)
            case n.ThatMuch():
                self._look_up(node)
            case n.Coin() if not self.scope.coin:
                raise nothing(node, "heads or tails", "flip a coin first, in the same branch")
            case n.Did() if not self.scope.done:
                raise nothing(node, "if you do", "it must follow an instruction")
            case n.Coin() | n.Did():
                self._link(node, self.scope.coin if isinstance(node, n.Coin) else self.scope.done)
            case n.Happened(event):
                self._aside(event)
            case n.Count(wanted):
                self._place(node)
                self._visit(wanted)
            case n.Bound(_, amount):
                self._amount(amount)
            case n.Holding(player, _, than):
                self._visit_each(node.children())
                self._rival = self._rival if YOU in (player, than) else than
            case n.AnyTarget(wanted):
                self._visit(wanted)
                self._set(cards=())
            case _:
                for child in node.children():
                    self._visit(child)

    def _cards(self, cards: n.Cards) -> None:
        scope = self.scope
        if isinstance(cards, n.It | n.That):
            found = self._look_up(cards)
            is_open = isinstance(cards, n.That) and cards.noun not in self._asked_for
            if is_open and (those := those_of_type(cards, found, scope)):  # type: ignore[arg-type]
                self._better[id(cards)] = those
                self._visit(those)
            elif not self.in_amount:
                self._name(*found.referents)
            return
        self._visit_each(cards.children())
        match cards:
            case n.Pick(filter=wanted):
                is_seen = not is_single(cards) or self.verb in ("look", "reveal")
                self._name(cards, is_shown=is_seen and not wanted.among)
                if wanted.among:
                    self._set(taken=(*self.scope.taken, cards))
                if wanted.whose == ENEMY and is_single(cards):
                    self._set(player=(cards,))
            case n.Culprit() if not isinstance(scope.event, n.Event):
                raise nothing(cards, "the card that did it", "it belongs under a trigger")
            case n.Rest():
                self._among(cards, "the rest")
                if not scope.taken:
                    message = "no card has been picked, so there is no rest"
                    raise MisreadingError(message, cards.span)
                self._name(cards)
            case n.This() if self.in_amount:
                pass
            case _ if not isinstance(cards, n.Within):
                self._name(cards, is_shown=not is_single(cards))

    def _filter(self, wanted: n.Filter) -> None:
        if wanted.among:
            self._among(wanted, "of them")
        elif wanted.other and (named := self.other(wanted)):
            self.found.others[id(wanted)] = named
        for part in wanted.children():
            if part is wanted.beside:
                self.check_beside(part)
                self._amount(part)
            elif part is wanted.attached or part is wanted.besides:
                self._aside(part)
            else:
                self._visit(part)

    def _player(self, player: n.Player) -> None:
        match player:
            case n.Who("they"):
                return self._they(player)
            case n.Who("you" | "enemy"):
                return None
            case n.Who(of=of) if of:
                self._visit(of)
            case n.Holder(n.This() | n.It() as cards, "controller") if self.is_you(player):
                self._better[id(player)] = YOU.but(span=player.span)
                self.found.meant[id(cards)] = (n.This(),)
            case n.Holder(cards):
                self._visit(cards)
                if cards == n.It() and (better := self.holder(player, self.found.to(cards)[0])):
                    self._better[id(player)] = better
        return self._set(player=(player,))

    def _they(self, they: n.Who) -> None:
        if not self.scope.player:
            if they.note == Note.NAMED_BEFORE:
                raise nothing(they, typed(they.span), 'name the player here: "target opponent"')
            if self.scope.others:
                hint = 'name the player: "your opponent"'
                raise MisreadingError('"they" has nobody to refer to', they.span, hint)
            # With nobody and nothing else named, it can only be the other side.
            self._better[id(they)] = OPPONENT.but(span=they.span)
            self._set(player=(self._better[id(they)],))
        meant = self.scope.player[0]
        if self._better.get(id(meant)) == YOU:
            self._better[id(they)] = YOU.but(span=they.span)
        elif meant.note == Note.IMPLIED:
            self._better[id(they)] = meant.but(span=they.span, note=Note.THEY)
            self._set(player=(self._better[id(they)],))
        elif meant is self._rival:
            message = "this could be either of the players who are compared"
            raise ReadingError("ambiguous", message, they.span, "name the player")
        self._link(they, self.scope.player)

    def _among(self, node: Node, word: str) -> None:
        if self.scope.shown is None:
            message = f'"{word}" has no cards to pick from'
            raise MisreadingError(message, node.span, "say which cards, or look at some first")
        if is_mixed(self.scope.shown.first):
            message = f'"{word}" picks from cards, and some of these are players'
            raise ReadingError("unclear", message, node.span, 'say "a …" or "any target"')
        self._link(node, self.scope.shown.referents)
        self.found.taken[id(node)] = self.scope.taken

    def _look_up(self, node: n.It | n.That | n.ThatMuch) -> Named:
        found, better = self.number(node) if isinstance(node, n.ThatMuch) else self.card(node)
        if better != node:
            self._better[id(node)] = better
        self._link(node, found.referents)
        return found


def _is_typed_out(effect: n.Instruction) -> bool:
    """Whether its words already say how much comes of it."""
    cards = getattr(effect, "cards", None)
    amount = getattr(effect, "amount", None) or getattr(cards, "count", None)
    is_one = isinstance(cards, n.This | n.It) and not isinstance(effect, n.ChangeCounters)
    return is_one or isinstance(amount, n.Number) or isinstance(effect, n.Choose)
