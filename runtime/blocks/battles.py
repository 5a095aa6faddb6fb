"""The ways to battle. They share who may attack what, and differ in what an attack does."""

from functools import partial
from itertools import product
from typing import Final

from cardc.runtime.effects.harm import hurt_card, hurt_player
from cardc.runtime.effects.numbers import adjustment, is_proof, limit, number
from cardc.runtime.effects.tracks import lose_points
from cardc.runtime.effects.waiting import was_cancelled
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import Choice, Move
from cardc.runtime.kernel.engine import Engine, Provider
from cardc.runtime.kernel.events import emit, signal, tell
from cardc.runtime.kernel.records import Blame, Event, Result, Subject, happening, record
from cardc.runtime.kernel.settling import resolve_triggers, settle
from cardc.runtime.kernel.standing import has, ledger, stat, table, work_out
from cardc.runtime.kernel.state import MOMENT, State
from cardc.runtime.kernel.terms import FIELD, POINTS, Seat
from cardc.runtime.pool import CardPool
from cardc.runtime.rules import PLAYS_ARE_OVER, Rules

_COSTS: Final = {"attack cost", "attack toll", "attacked cost"}
#: The traits and numbers that change who can attack what.
_ABOUT_ATTACKS: Final = _COSTS | {
    "attackers",
    "attacks",
    "attacks directly",
    "attacks on arrival",
    "can only attack",
    "cannot attack",
    "cannot attack directly",
    "cannot attack on arrival",
    "cannot be attacked",
    "is a free attacker",
    "must be attacked first",
}
_as_move: Final = partial(record, Move)


def install(engine: Engine, pool: CardPool, rules: Rules) -> None:
    engine.providers["attack"] = _Attacks(rules)


def is_forced(state: State, move: Move) -> bool:
    """Whether it is an attack by a card that must attack, and has not yet."""
    return (
        move.kind == "attack"
        and move.card is not None
        and has(state, move.card, "must attack")
        and ("attacks", state.where[move.card][2]) not in state.used
    )


class _Attacks(Provider):
    def __init__(self, rules: Rules) -> None:
        super().__init__(["attack"])
        self.rules = rules.battle
        # Fields of a tuple are slow to read.
        self.block, self.direct = rules.battle.block, rules.battle.direct
        self.first_attacks = rules.turn.first_attacks
        #: Whether any card that fights may attack once, for nothing, unless a card says otherwise.
        self.is_simple = (
            rules.battle.on_arrival
            and rules.battle.attackers is None
            and not rules.battle.attack_cost
        )

    def offer(self, state: State, seat: Seat, moves: list[Move]) -> bool:
        used, field = state.used, state.piles[FIELD][seat]
        if not field or not (state.turns_taken or self.first_attacks):
            return False
        topics = (state.ledger or work_out(state)).topics
        if self.is_simple and _ABOUT_ATTACKS.isdisjoint(topics):
            attackers = []
            for card in field:
                if card.definition.fights and not (
                    "attackers" in used and ("attacks", state.where[card][2]) in used
                ):
                    attackers.append(card)
            if attackers:
                targets: list[Subject] = []
                for enemy in state.rivals[seat]:
                    targets += self._usual(state, enemy)
                moves += map(_as_move, product(("attack",), attackers, targets, (0,)))
        elif not has(state, seat, "cannot attack"):
            self._offer_with_care(state, seat, moves)
        return "must attack" in topics and any(map(partial(is_forced, state), moves))

    def _offer_with_care(self, state: State, seat: Seat, moves: list[Move]) -> None:
        used = state.used
        is_full = used.get("attackers", 0) >= limit(state, seat, "attackers", self.rules.attackers)
        for card in state.piles[FIELD][seat]:
            made = used.get(("attacks", state.where[card][2]), 0)
            if card.definition.fights and self._may_attack(state, card, made, is_full):
                for enemy in state.rivals[seat]:
                    if self._can_pay(state, seat, card, enemy):
                        for target in _targets(state, card, enemy, self._usual(state, enemy)):
                            moves.append(record(Move, ("attack", card, target, 0)))

    def _may_attack(self, state: State, card: Card, made: int, is_full: bool) -> bool:
        """`is_full` if as many cards have attacked as may."""
        notes = table(state)
        if made >= number(state, card, "attacks", 1) or ("cannot attack", card) in notes:
            return False
        if is_full and not made and ("is a free attacker", card) not in notes:
            return False
        return state.stays[card].arrived != state.turn or (
            ("cannot attack on arrival", card) not in notes
            and (self.rules.on_arrival or ("attacks on arrival", card) in notes)
        )

    def _can_pay(self, state: State, seat: Seat, card: Card, enemy: Seat) -> bool:
        if not self.rules.attack_cost and _COSTS.isdisjoint(ledger(state).topics):
            return True
        if _toll(state, card) > state.tracks[POINTS][seat]:
            return False
        return state.engine.bank.can_pay(state, seat, self._cost(state, card, enemy))

    def _usual(self, state: State, enemy: Seat) -> list[Subject]:
        """What can be attacked on one side, where no card says otherwise."""
        if self.block == "defend":
            return [enemy]
        targets: list[Subject] = []
        for card in state.piles[FIELD][enemy]:
            if card.definition.fights:
                targets.append(card)
        if self.direct == "always" or (self.direct == "unguarded" and not targets):
            targets.append(enemy)
        return targets

    def _cost(self, state: State, card: Card, enemy: Seat) -> int:
        usual = number(state, state.stays[card].seat, "attack cost", self.rules.attack_cost)
        return number(state, enemy, "attacked cost", number(state, card, "attack cost", usual))

    def make(self, state: State, seat: Seat, move: Move) -> None:
        card, target = move.card, move.target
        assert card is not None and target is not None
        at, victim = (None, target) if isinstance(target, int) else (target, None)
        enemy = target if isinstance(target, int) else state.stays[target].seat
        self._declare(state, seat, card, enemy)
        event = state.underway["attack"] = happening("attack", seat, card, at, victim, 0, True)
        began = state.clock
        state.touch(MOMENT)
        emit(state, [event])
        if self.block == "defend" and isinstance(target, int) and _goes_on(state, event, began):
            self._defend(state, card, target)
        goes_on, work = _goes_on(state, event, began), state.work
        if goes_on:
            signal(state, "answer", event)
        # Any answer is work.
        if goes_on and (state.work == work or _goes_on(state, event, began)):
            if "redirect" in state.underway:
                target = state.underway["redirect"].target or target
            if isinstance(target, int):
                self._hit_player(state, card, target, began)
            elif self.block == "compare":
                _compare(state, card, target)
            else:
                _exchange(state, card, target, self.block == "trade")
        resolve_triggers(state)
        _finish(state, event)

    def _declare(self, state: State, seat: Seat, card: Card, enemy: Seat) -> None:
        """Count an attack, and pay for it."""
        used, key = state.used, ("attacks", state.where[card][2])
        found = state.ledger or work_out(state)
        is_another = key not in used and ("is a free attacker", card) not in found.notes
        used["attackers"] = used.get("attackers", 0) + is_another
        used[key] = used.get(key, 0) + 1
        if self.rules.ends_plays:
            used[PLAYS_ARE_OVER] = 1
        if self.rules.attack_cost or not _COSTS.isdisjoint(found.topics):
            toll = _toll(state, card)
            _pay(state, seat, self._cost(state, card, enemy), card, "attack")
            lose_points(state, seat, toll, Blame(seat, card))
        if state.timed:
            state.lapse(lambda until: until.kind == "next attack" and until.seat == seat)

    def _defend(self, state: State, attacker: Card, seat: Seat) -> None:
        """The defender pays or falls, and may name a card to defend."""
        bank, usual = state.engine.bank, number(state, seat, "defend cost", self.rules.defend_cost)
        is_barred = has(state, seat, "cannot defend") or has(state, attacker, "attacks directly")
        prices = {
            card: number(state, card, "defend cost", usual)
            for card in _fighters(state, seat)
            if not (
                is_barred
                or has(state, card, "cannot defend")
                or is_proof(state, attacker, "cannot be blocked", card)
            )
        }
        cards = [card for card in prices if bank.can_pay(state, seat, prices[card])]
        can_go_without = bank.can_pay(state, seat, usual)
        if not (cards or can_go_without):
            state.losing[seat] = Result("win", None, "defense")
            return
        # Where the price depends on the defender, it is paid once that is known.
        pays_first = all(prices[card] == usual for card in cards)
        if pays_first:
            _pay(state, seat, usual, attacker, "defend")
        choice = Choice(seat, "defend", cards, 0 if can_go_without else 1, 1, "defend", attacker)
        answer = state.ask(choice) if cards else ()
        if not pays_first:
            _pay(state, seat, prices[cards[answer[0]]] if answer else usual, attacker, "defend")
        if answer:
            event = Event("defend", seat, cards[answer[0]], attacker, battle=True)
            state.underway["defend"] = event
            state.touch(MOMENT)
            emit(state, [event])

    def _hit_player(self, state: State, card: Card, seat: Seat, began: int) -> None:
        damage, defense = _strength(state, card), state.underway.get("defend")
        defender = defense.card if defense else None
        if defender and _stands(state, defender, began) and not has(state, card, "ignores defense"):
            damage -= max(0, stat(state, defender, state.engine.armor))
        hurt_player(state, seat, damage, _by(state, card))


def _fighters(state: State, seat: Seat) -> list[Card]:
    return [card for card in state.piles[FIELD][seat] if card.type.fights]


def _targets(state: State, attacker: Card, enemy: Seat, targets: list[Subject]) -> list[Subject]:
    found = ledger(state)
    notes, topics = found.notes, found.topics
    if ("cannot attack directly", attacker) in notes:
        targets = [target for target in targets if target != enemy]
    elif ("attacks directly", attacker) in notes and enemy not in targets:
        targets = [*targets, enemy]
    if "cannot be attacked" in topics:
        targets = [t for t in targets if not is_proof(state, t, "cannot be attacked", attacker)]
    if ("cannot attack by", attacker) in notes:
        targets = [t for t in targets if not _is_named_by(state, attacker, "cannot attack", t)]
    if ("can only attack by", attacker) in notes:
        targets = [t for t in targets if _is_named_by(state, attacker, "can only attack", t)]
    if "must be attacked first" in topics:
        return [each for each in targets if ("must be attacked first", each) in notes] or targets
    return targets


def _is_named_by(state: State, attacker: Card, trait: str, target: Subject) -> bool:
    return isinstance(target, Card) and is_proof(state, attacker, trait, target)


def _toll(state: State, card: Card) -> int:
    seat = state.stays[card].seat
    return adjustment(state, card, "attack toll") + adjustment(state, seat, "attack toll")


def _pay(state: State, seat: Seat, price: int, card: Card, why: str) -> None:
    if price > 0:
        state.engine.bank.pay(state, seat, price, card, why)


def _goes_on(state: State, attack: Event, began: int) -> bool:
    """Whether, once its triggers have resolved, there is still an attack."""
    resolve_triggers(state)
    card, target = attack.card, attack.target
    if "redirect" in state.underway:
        facing = state.underway["redirect"].target in state.stays
    elif target is None:
        facing = attack.victim in state.alive
    else:
        facing = _stands(state, target, began) and state.stays[target].seat != attack.seat
    return (
        facing
        and card is not None
        and _stands(state, card, began)
        and state.stays[card].seat == attack.seat
        and not (state.cancelled and was_cancelled(state, attack))
    )


def _finish(state: State, event: Event) -> None:
    if "attack over" in state.engine.heard or state.later:
        tell(state, "attack over", event.seat, event.card, event.target, event.victim, 0, True)
    if "defend" in state.underway:
        emit(state, [state.underway["defend"]._replace(name="defend over")])
    if state.timed:
        state.lapse(lambda until: until.kind == "end of attack")
    if state.queue:
        resolve_triggers(state)
    del state.underway["attack"]
    state.underway.pop("defend", None)
    state.underway.pop("redirect", None)
    state.touch(MOMENT)


def _stands(state: State, card: Card, since: int) -> bool:
    return card in state.stays and state.where[card][2] <= since


def _strength(state: State, card: Card) -> int:
    strength = stat(state, card, state.engine.strength)
    return strength if strength > 0 else 0


def _by(state: State, card: Card) -> Blame:
    blame: Blame = record(Blame, (state.holder(card), card, True, 0, None))
    return blame


def _compare(state: State, attacker: Card, defender: Card) -> None:
    """The lower card falls. A winning attacker's lead hits points; a losing one leaves a dent."""
    strength = _strength(state, attacker)
    lead = strength - _strength(state, defender)
    by_attacker, by_defender = _by(state, attacker), _by(state, defender)
    beaten = {}
    if lead >= 0:
        beaten[defender] = by_attacker
        if not is_proof(state, defender, "costs no points", attacker):
            hurt_player(state, state.holder(defender), lead, by_attacker)
    else:
        hurt_card(state, defender, strength, by_attacker)
    if lead <= 0:
        beaten[attacker] = by_defender
    state.blame.update(beaten)
    falling = []
    for card in beaten:
        if not is_proof(state, card, "cannot be destroyed in battle", beaten[card].card):
            falling.append(card)
    settle(state, falling)


def _exchange(state: State, attacker: Card, defender: Card, is_even: bool) -> None:
    """Each deals its strength to the other, or both lose the lower of the two."""
    dealt, recoil = _strength(state, attacker), _strength(state, defender)
    if is_even:
        dealt = recoil = min(dealt, recoil)
    by_defender = _by(state, defender)
    hurt_card(state, defender, dealt, _by(state, attacker))
    if not has(state, attacker, "takes no recoil"):
        hurt_card(state, attacker, recoil, by_defender, is_recoil=True)
