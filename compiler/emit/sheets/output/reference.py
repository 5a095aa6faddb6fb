"""A game's rules in brief, in its own words, worked out from its settings."""

from collections.abc import Iterable, Iterator

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.games.model import GameDefinition
from cardc.runtime.rules import DECK, DISCARD, HAND, Label, Rules

_NO_ATTACKS = ("none", "rulebook")


def rules_in_brief(
    game: GameDefinition, format_name: str, has_phases: bool = False
) -> list[tuple[str, str]]:
    """Headings, each with its sentences. Phases take the place of the standard turn."""
    brief = _Brief(game, game.formats[format_name].rules)
    sections: list[tuple[str, Iterable[str]]]
    if has_phases:
        sections = [("Start", brief.dealt()), ("In play", brief.limits())]
    else:
        sections = [("Start", brief.start()), ("Your turn", brief.turn())]
        sections += [("Paying", brief.paying()), ("Attacking", brief.attacking())]
        sections += [(game.labels[x.name].title, brief.label(x)) for x in brief.rules.labels]
    sections += [("Losing", brief.losing(has_phases))]
    return [(heading, text) for heading, said in sections if (text := " ".join(said))]


class _Brief:
    def __init__(self, game: GameDefinition, rules: Rules) -> None:
        self.game, self.rules = game, rules
        self.zones = {zone.key: zone.name for zone in rules.zones}
        self.points = game.points.plural if game.points else ""

    def dealt(self) -> Iterator[str]:
        rules = self.rules
        have = [f"{rules.points:,} {self.points}"] if rules.points is not None else []
        for zone in rules.zones:
            if zone.deal and (card := self.game.zones[zone.key].card):
                have.append(counted(zone.deal, card.singular, card.plural))
            elif zone.deal:
                where = "hand" if zone.key == HAND else f"the {zone.name}"
                have.append(f"{counted(zone.deal, 'card')} in {where}")
        if have:
            yield f"{listing(have)}."

    def start(self) -> Iterator[str]:
        turn = self.rules.turn
        yield from self.dealt()
        if turn.coin_flip:
            yield "The winner of a coin flip chooses who starts."
        elif turn.random_first:
            yield "A random player starts."
        lacks = ["draw"] * (not turn.first_draws) + ["attack"] * (not turn.first_attacks)
        if lacks:
            yield f"The first turn has no {listing(lacks, 'or')}."
        if turn.first != 1:
            yield f"Count turns from {turn.first}."

    def turn(self) -> Iterator[str]:
        turn = self.rules.turn
        if turn.draw:
            yield f"Draw {turn.draw}."
        plays, hidden = [], []
        for kind in self.rules.types:
            singular, plural, _ = self.game.types[kind.name].term
            if len(kind.kinds) == 1 and kind.per_turn is None:
                plays.append(f"any number of {plural}")
            elif len(kind.kinds) == 1 and kind.per_turn:
                plays.append(f"up to {counted(kind.per_turn, singular, plural)}")
            hidden += [plural] * kind.face_down
        if plays:
            yield f"Play {listing(plays)}."
        if hidden:
            yield f"You may play {listing(hidden)} face down, for later."
        if self.rules.battle.block not in _NO_ATTACKS:
            yield "Then attack." if self.rules.battle.ends_plays else "Attack at any time."
        if turn.hand_limit is not None:
            yield f"Discard down to {turn.hand_limit}."
        yield from self.limits()
        if turn.empty_deck == "burn":
            deck, discard = self.zones[DECK], self.zones[DISCARD]
            yield f"With an empty {deck}, lose a card from your {discard} in place of the draw."

    def limits(self) -> Iterator[str]:
        turn, deck, discard = self.rules.turn, self.zones[DECK], self.zones[DISCARD]
        if turn.field_limit is not None:
            yield f"You may control {counted(turn.field_limit, 'card')} at most."
        if turn.empty_deck == "reshuffle":
            yield f"When the {deck} runs out, shuffle the {discard} to make a new one."

    def paying(self) -> Iterator[str]:
        pay = self.rules.payment
        if pay.block == "turn":
            yield f"A card can be played once the turn's number reaches its {pay.cost}."
            yield "Every player's turn counts."
        elif pay.block == "pile":
            spent = self.zones.get(pay.spent or "")
            yield f"Each card in your {self.zones[DISCARD]} is worth its {pay.worth}."
            if spent:
                yield f"Spent cards go to your {spent}."
        elif pay.block == "pool":
            yield f"Your pool of {pay.resource} starts at {pay.start}. Each turn it grows by"
            yield f"{pay.growth}, up to {pay.most}, and refills. Pay a card's {pay.cost} from it."

    def attacking(self) -> Iterator[str]:
        battle, resource = self.rules.battle, self.rules.payment.resource
        attack, health = battle.attack, battle.health
        if battle.block in _NO_ATTACKS:
            return
        if battle.attackers is not None:
            yield f"With up to {counted(battle.attackers, 'card')} a turn."
        if not battle.on_arrival:
            yield "A card cannot attack on the turn it arrives."
        if battle.attack_cost:
            yield f"The attacker pays {battle.attack_cost} {resource}."
        if battle.defend_cost:
            yield f"The defender pays {battle.defend_cost} {resource} or loses."
        match battle.block:
            case "compare":
                yield f"The higher {attack} destroys the lower, and a tie destroys both."
                if self.points:
                    yield f"An attacker's lead is taken from the opponent's {self.points}."
                yield f"A winning defender loses the attacker's {attack}."
            case "trade":
                yield f"Both cards lose the lower of their two {self.plural(attack)}."
            case "strike":
                yield f"Each card takes the other's {attack} from its {health}."
            case "defend":
                yield f"One card may defend. Damage is {attack} minus {battle.defense}."
        if battle.fatal_damage_costs_points:
            yield f"Damage that destroys the defender costs its player as much in {self.points}."
        if battle.shields:
            yield f"Each {battle.shield_strength} damage breaks one of the"
            yield f"{self.zones[battle.shields]}."
        if battle.block != "defend" and battle.direct != "never":
            who = "A player" if battle.direct == "always" else "A player with no defenders"
            yield f"{who} can be attacked, for the attacker's {attack}."

    def label(self, label: Label) -> Iterator[str]:
        if self.game.labels[label.name].is_cost:
            yield "Do this to play the card."
            return
        if label.limit != "none":
            yield "Use it once." if label.limit == "once" else "Use it once on each of your turns."
        if label.per_turn is not None:
            yield f"Use up to {label.per_turn} a turn, among all your cards."
        if label.uses:
            yield f"Using it takes the turn's {self.game.types[label.uses].term.singular}."
        if label.from_hand:
            yield "Or use it from your hand, then discard the card."

    def losing(self, has_phases: bool) -> Iterator[str]:
        rules = self.rules
        ways = [f"at 0 {self.points}"] if rules.points is not None and rules.lose_at_zero else []
        if rules.battle.shields:
            ways.append(f"with no {self.zones[rules.battle.shields]} left")
        if not has_phases:
            ways += ["when you cannot make your turn's draw"] * (rules.turn.empty_deck == "lose")
            ways.append("when a card or a house rule says so")
        if ways:
            yield f"You lose {listing(ways, 'or')}."

    def plural(self, stat: str | None) -> str:
        return self.game.stats[stat].term.plural if stat else ""
