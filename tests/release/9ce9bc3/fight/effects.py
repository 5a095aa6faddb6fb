"""Out of Warranty: built by cardc. To change it, change the cards and build again."""

from cardc.runtime import (
    Activated,
    BattleRules,
    CardPool,
    CardType,
    Context,
    DeckList,
    Definition,
    Keyword,
    Label,
    OnPlay,
    PaymentRules,
    PlayCost,
    Query,
    Rules,
    Source,
    Standing,
    StandingContext,
    Triggered,
    TurnRules,
    Until,
    Zone,
    require_format,
)

require_format(1)

THING_TYPE = CardType("thing", ("thing",), stays=True, per_turn=1)
ACTION_TYPE = CardType("action", ("action",), per_turn=1)
FIGHTING_THING_TYPE = CardType(
    "fighting thing", ("fighting thing", "thing"), stays=True, per_turn=1, fights=True
)
TOTAL_DESTRUCTION_TYPE = CardType(
    "total destruction", ("total destruction", "action"), per_turn=1, answers_destruction=True
)


FORMATS = {
    "standard": Rules(
        (
            Zone("deck", "deck", seen_by="nobody"),
            Zone("hand", "hand", seen_by="owner", deal=5),
            Zone("field", "field"),
            Zone("discard", "discard pile", deal=5),
            Zone("shields", "shields", seen_by="nobody", deal=5),
            Zone("out of play", "out of play pile"),
        ),
        (THING_TYPE, ACTION_TYPE, FIGHTING_THING_TYPE, TOTAL_DESTRUCTION_TYPE),
        labels=(Label("action", limit="none", uses="action"), Label("once per turn")),
        max_players=6,
        turn=TurnRules(empty_deck="burn", hand_limit=7),
        battle=BattleRules(
            block="defend",
            attack="attack",
            defense="defense",
            ends_plays=True,
            attackers=3,
            attack_cost=10,
            defend_cost=5,
            shields="shields",
        ),
        payment=PaymentRules(
            block="pile", resource="energy", cost="cost", worth="energy", spent="out of play"
        ),
    ),
}


class LightweightRule(Standing):
    """Attacking costs 5 less energy for this card."""

    source = Source("fighters.cards", 5)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.this, "attack cost", -5)


LIGHTWEIGHT_KEYWORD = Keyword("Lightweight", (LightweightRule(),))


class LawnEnforcerTrigger(Triggered):
    """When this card is played, put the top card of your deck into your discard pile for each
    fighting thing you control.
    """

    source = Source("fighters.cards", 32)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.move(
            ctx.top("deck", ctx.you, len(ctx.cards("field", ctx.you, kind="fighting thing"))),
            "discard",
            seat=ctx.you,
        )


class TrolleyWithAGrudgeTrigger(Triggered):
    """When this card attacks, flip a coin. If heads, it gains 2 attack until end of turn."""

    source = Source("fighters.cards", 47)
    event = "attack"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def resolve(self, ctx: Context) -> None:
        coin = ctx.flip()
        if coin == "heads":
            ctx.change(ctx.unmoved(ctx.this), "attack", 2, until=Until("end of turn"))


class JunkyardForemanRule(Standing):
    """Your other scrap fighting things have +1 attack."""

    source = Source("fighters.cards", 63)

    def apply(self, ctx: StandingContext) -> None:
        ctx.boost(
            [
                card
                for card in ctx.cards("field", ctx.you, kind="fighting thing")
                if card is not ctx.card and ctx.has_tag(card, "scrap")
            ],
            "attack",
            1,
        )


class VacuumOfPowerTrigger(Triggered):
    """When this card attacks, put a card from your out of play pile into your discard pile."""

    source = Source("fighters.cards", 75)
    event = "attack"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(
            ctx.you, ctx.cards("out of play", ctx.you), purpose="put into the discard pile"
        )
        ctx.move(chosen, "discard", seat=ctx.you)


class TinOpenerTrigger(Triggered):
    """When this card attacks, target enemy fighting thing loses 1 defense."""

    source = Source("fighters.cards", 90)
    event = "attack"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="fighting thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="fighting thing"))
        target = ctx.choose(ctx.you, options, purpose="lose defense")
        ctx.change(target, "defense", -1)


class SpinCycleTrigger(Triggered):
    """When this card attacks, it gains 1 attack."""

    source = Source("fighters.cards", 107)
    event = "attack"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.change(ctx.unmoved(ctx.this), "attack", 1)


class NutsAndBoltsAction(Activated):
    """Action: Sacrifice this card to deal 1 damage to target opponent."""

    source = Source("fighters.cards", 123)
    label = "action"

    def ready(self, ctx: Query) -> bool:
        return (
            any(ctx.is_in(card, "field") for card in ctx.this)
            and bool(ctx.targetable_players(ctx.opponents))
        )

    def resolve(self, ctx: Context) -> None:
        if any(ctx.is_in(card, "field") for card in ctx.this):
            ctx.sacrifice(ctx.you, ctx.this)
            players = ctx.choose(ctx.you, ctx.targetable_players(ctx.opponents), purpose="damage")
            ctx.damage(players, 1)


class SwarmOfStaplersRule(Standing):
    """This card has +1 attack for each other fighting thing you control."""

    source = Source("fighters.cards", 140)

    def apply(self, ctx: StandingContext) -> None:
        ctx.boost(
            ctx.this,
            "attack",
            len(
                [
                    card
                    for card in ctx.cards("field", ctx.you, kind="fighting thing")
                    if card is not ctx.card
                ]
            ),
        )


class ColdStartRule(Standing):
    """This card cannot attack on the turn it arrives."""

    source = Source("fighters.cards", 8)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot attack on arrival")


COLD_START_KEYWORD = Keyword("Cold Start", (ColdStartRule(),))


class BollardRule(Standing):
    """This card cannot attack."""

    source = Source("fighters.cards", 173)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot attack")


class NightPorterTrigger(Triggered):
    """When this card defends, draw a card."""

    source = Source("fighters.cards", 186)
    event = "defend"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 1)


class PileDriverRule(Standing):
    """Attacking costs 5 more energy for this card."""

    source = Source("fighters.cards", 204)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.this, "attack cost", 5)


class Dynamo1Trigger(Triggered):
    """At the start of your turn, put the top card of your deck into your discard pile."""

    source = Source("fighters.cards", 2)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.move(ctx.top("deck", ctx.you, 1), "discard", seat=ctx.you)


DYNAMO_1_KEYWORD = Keyword("Dynamo", (Dynamo1Trigger(),))


class ElectricFenceTrigger(Triggered):
    """When this card defends, put the top card of your deck into your discard pile."""

    source = Source("fighters.cards", 238)
    event = "defend"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.move(ctx.top("deck", ctx.you, 1), "discard", seat=ctx.you)


class LastYearsChampionRule(Standing):
    """While you have 2 or fewer shields, this card has +2 attack and +1 defense."""

    source = Source("fighters.cards", 256)

    def apply(self, ctx: StandingContext) -> None:
        if len(ctx.cards("shields", ctx.you)) <= 2:
            ctx.boost(ctx.this, "attack", 2)
            ctx.boost(ctx.this, "defense", 1)


class TheWarrantyVoiderTrigger(Triggered):
    """When this card is played, destroy target enemy thing."""

    source = Source("fighters.cards", 273)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="destroy")
        ctx.destroy(target)


class Dynamo2Trigger(Triggered):
    """At the start of your turn, put the top 2 cards of your deck into your discard pile."""

    source = Source("fighters.cards", 2)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.move(ctx.top("deck", ctx.you, 2), "discard", seat=ctx.you)


DYNAMO_2_KEYWORD = Keyword("Dynamo", (Dynamo2Trigger(),))


class HamsterFarmTrigger(Triggered):
    """When this card is played, you may play 1 more thing this turn."""

    source = Source("support.cards", 6)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.adjust(ctx.you, "plays", 1, about="thing", until=Until("end of turn"))


class ExtensionLeadAction(Activated):
    """Action: Put the top 3 cards of your deck into your discard pile."""

    source = Source("support.cards", 20)
    label = "action"

    def resolve(self, ctx: Context) -> None:
        ctx.move(ctx.top("deck", ctx.you, 3), "discard", seat=ctx.you)


class OffPeakTariffRule(Standing):
    """Attacking costs you 3 less energy."""

    source = Source("support.cards", 31)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.you, "attack cost", -3)


class SurgeProtectorRule(Standing):
    """Defending costs you 3 less energy."""

    source = Source("support.cards", 43)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.you, "defend cost", -3)


class RepairShedAction(Activated):
    """Action: Sacrifice this card to put the top card of your deck into your shields."""

    source = Source("support.cards", 55)
    label = "action"

    def ready(self, ctx: Query) -> bool:
        return any(ctx.is_in(card, "field") for card in ctx.this)

    def resolve(self, ctx: Context) -> None:
        if any(ctx.is_in(card, "field") for card in ctx.this):
            ctx.sacrifice(ctx.you, ctx.this)
            ctx.move(ctx.top("deck", ctx.you, 1), "shields", seat=ctx.you)


class ProvingGroundTrigger(Triggered):
    """Whenever you play a fighting thing, draw a card."""

    source = Source("support.cards", 66)
    event = "play"

    def matches(self, ctx: Query) -> bool:
        return (
            ctx.event.seat == ctx.you
            and any("fighting thing" in card.kinds for card in ctx.card_list(ctx.event.target))
        )

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 1)


class PostDestructionRule(Standing):
    """This card stays in play after you fall."""

    source = Source("game.toml", 81)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "outlives its player")


POST_DESTRUCTION_KEYWORD = Keyword("Post-destruction", (PostDestructionRule(),))


class ScorchedEarthRule(Standing):
    """Attacking costs each opponent 3 more energy."""

    source = Source("support.cards", 78)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.opponents, "attack cost", 3)


class HauntedMainframeTrigger(Triggered):
    """At the end of each opponent's turn, that player puts a card from their discard pile out of
    play.
    """

    source = Source("support.cards", 96)
    event = "turn end"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat != ctx.you

    def resolve(self, ctx: Context) -> None:
        for player in ctx.seat_list(ctx.event.seat):
            chosen = ctx.choose(
                player,
                ctx.cards("discard", ctx.seat_list(ctx.event.seat)),
                purpose="put into the out of play pile",
            )
            for player2 in ctx.seat_list(ctx.event.seat):
                ctx.move(chosen, "out of play", seat=player2)


class JumpLeadsEffect(OnPlay):
    """Put the top 2 cards of your deck into your discard pile."""

    source = Source("support.cards", 115)

    def resolve(self, ctx: Context) -> None:
        ctx.move(ctx.top("deck", ctx.you, 2), "discard", seat=ctx.you)


class ReadTheManualEffect(OnPlay):
    """Draw 3 cards, then discard a card."""

    source = Source("support.cards", 126)

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 3)
        chosen = ctx.choose(ctx.you, ctx.cards("hand", ctx.you), purpose="discard")
        ctx.discard(chosen)


class OffAndOnAgainEffect(OnPlay):
    """Put up to 2 cards from your out of play pile into your discard pile."""

    source = Source("support.cards", 138)

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(
            ctx.you,
            ctx.cards("out of play", ctx.you),
            2,
            up_to=True,
            purpose="put into the discard pile",
        )
        ctx.move(chosen, "discard", seat=ctx.you)


class PercussiveMaintenanceEffect(OnPlay):
    """Target fighting thing you control gains 1 attack and 1 defense."""

    source = Source("support.cards", 150)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.you, kind="fighting thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.you, kind="fighting thing"))
        target = ctx.choose(ctx.you, options, purpose="gain attack")
        ctx.change(target, "attack", 1)
        ctx.change(target, "defense", 1)


class OverclockEffect(OnPlay):
    """Your fighting things gain 1 attack until end of turn. Draw a card."""

    source = Source("support.cards", 161)

    def resolve(self, ctx: Context) -> None:
        ctx.change(
            ctx.cards("field", ctx.you, kind="fighting thing"),
            "attack",
            1,
            until=Until("end of turn"),
        )
        ctx.draw(ctx.you, 1)


class MandatoryUpdateEffect(OnPlay):
    """Target opponent cannot attack during their next turn."""

    source = Source("support.cards", 175)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable_players(ctx.opponents))

    def resolve(self, ctx: Context) -> None:
        players = ctx.choose(ctx.you, ctx.targetable_players(ctx.opponents))
        ctx.mark(players, "cannot attack", until=Until("during next turn"))


class SpannerInTheWorksEffect(OnPlay):
    """Destroy target enemy thing."""

    source = Source("support.cards", 189)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="destroy")
        ctx.destroy(target)


class BigMagnetEffect(OnPlay):
    """Take control of target enemy fighting thing with attack 3 or less."""

    source = Source("support.cards", 202)

    def ready(self, ctx: Query) -> bool:
        return bool(
            ctx.targetable(
                [
                    card
                    for card in ctx.cards("field", ctx.enemies, kind="fighting thing")
                    if ctx.has_stat(card, "attack") and ctx.value(card, "attack") <= 3
                ]
            )
        )

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(
            [
                card
                for card in ctx.cards("field", ctx.enemies, kind="fighting thing")
                if ctx.has_stat(card, "attack") and ctx.value(card, "attack") <= 3
            ]
        )
        target = ctx.choose(ctx.you, options, purpose="take control of")
        ctx.take_control(ctx.you, target)


class SparePartsEffect(OnPlay):
    """Summon a fighting thing from your out of play pile."""

    source = Source("support.cards", 214)

    def resolve(self, ctx: Context) -> None:
        options = ctx.summonable(ctx.search(ctx.you, "out of play", ctx.you, kind="fighting thing"))
        chosen = ctx.choose(ctx.you, options, purpose="summon")
        ctx.summon(ctx.you, chosen)


class MeterReadingEffect(OnPlay):
    """Put a random card from target opponent's discard pile out of play, then draw a card."""

    source = Source("support.cards", 225)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable_players(ctx.opponents))

    def resolve(self, ctx: Context) -> None:
        players = ctx.choose(ctx.you, ctx.targetable_players(ctx.opponents))
        chosen = ctx.at_random(ctx.cards("discard", players))
        for player in players:
            ctx.move(chosen, "out of play", seat=player)
        ctx.draw(ctx.you, 1)


class GafferTapeTrigger(Triggered):
    """When you are attacked, prevent the next 3 damage to you."""

    source = Source("support.cards", 239)
    event = "attack"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.victim == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.prevent(ctx.you, 3)


class BananaSkinTrigger(Triggered):
    """When you are attacked, cancel the attack, then return the attacker to its owner's hand."""

    source = Source("support.cards", 254)
    event = "attack"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.victim == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.cancel(ctx.attack)
        ctx.move(ctx.fighter("attacker"), "hand")


class MoonOnAStringEffect(OnPlay):
    """Sacrifice a fighting thing to destroy target opponent."""

    source = Source("support.cards", 272)

    def ready(self, ctx: Query) -> bool:
        return (
            len(ctx.cards("field", ctx.you, kind="fighting thing")) >= 1
            and bool(ctx.destroyable(ctx.targetable_players(ctx.opponents)))
        )

    def resolve(self, ctx: Context) -> None:
        if len(ctx.cards("field", ctx.you, kind="fighting thing")) >= 1:
            chosen = ctx.choose(
                ctx.you, ctx.cards("field", ctx.you, kind="fighting thing"), purpose="sacrifice"
            )
            ctx.sacrifice(ctx.you, chosen)
            players = ctx.choose(
                ctx.you, ctx.destroyable(ctx.targetable_players(ctx.opponents)), purpose="destroy"
            )
            ctx.destroy_players(players)


class AllSwordsAtOnceRequirement(PlayCost):
    """Play only if you control 5 or more fighting things."""

    source = Source("support.cards", 286)

    def ready(self, ctx: Query) -> bool:
        return len(ctx.cards("field", ctx.you, kind="fighting thing")) >= 5


class AllSwordsAtOnceEffect(OnPlay):
    """Destroy target opponent."""

    source = Source("support.cards", 287)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.destroyable(ctx.targetable_players(ctx.opponents)))

    def resolve(self, ctx: Context) -> None:
        players = ctx.choose(
            ctx.you, ctx.destroyable(ctx.targetable_players(ctx.opponents)), purpose="destroy"
        )
        ctx.destroy_players(players)


class MADRule(Standing):
    """This card can be aimed at your destroyer."""

    source = Source("game.toml", 79)
    anywhere = True

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "aims back")


M_A_D_KEYWORD = Keyword("M.A.D.", (MADRule(),))


class DownInFlamesRequirement(PlayCost):
    """Play only if you have 2 or fewer shields."""

    source = Source("support.cards", 303)

    def ready(self, ctx: Query) -> bool:
        return len(ctx.cards("shields", ctx.you)) <= 2


class DownInFlamesEffect(OnPlay):
    """Destroy target opponent."""

    source = Source("support.cards", 304)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.destroyable(ctx.targetable_players(ctx.opponents)))

    def resolve(self, ctx: Context) -> None:
        players = ctx.choose(
            ctx.you, ctx.destroyable(ctx.targetable_players(ctx.opponents)), purpose="destroy"
        )
        ctx.destroy_players(players)


class FeedbackRule(Standing):
    """This card can be aimed at your destroyer and saves you from destruction."""

    source = Source("game.toml", 80)
    anywhere = True

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "aims back")
        ctx.mark(ctx.this, "saves its player")


FEEDBACK_KEYWORD = Keyword("Feedback", (FeedbackRule(),))


class ReturnToSenderRequirement(PlayCost):
    """Play only if an opponent has 20 or more cards in their out of play pile."""

    source = Source("support.cards", 323)

    def ready(self, ctx: Query) -> bool:
        return any(len(ctx.cards("out of play", seat)) >= 20 for seat in ctx.opponents)


class ReturnToSenderEffect(OnPlay):
    """Destroy target opponent."""

    source = Source("support.cards", 324)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.destroyable(ctx.targetable_players(ctx.opponents)))

    def resolve(self, ctx: Context) -> None:
        players = ctx.choose(
            ctx.you, ctx.destroyable(ctx.targetable_players(ctx.opponents)), purpose="destroy"
        )
        ctx.destroy_players(players)


CARDS: list[Definition] = [
    Definition(
        "Angry Toaster",
        FIGHTING_THING_TYPE,
        stats={"energy": 5, "attack": 2, "defense": 1},
        tags=["scrap"],
        text="Lightweight (Attacking costs 5 less energy for this card.)",
        abilities=[LIGHTWEIGHT_KEYWORD],
    ),
    Definition(
        "Lawn Enforcer",
        FIGHTING_THING_TYPE,
        stats={"energy": 6, "attack": 2, "defense": 2},
        tags=["scrap"],
        text=(
            "When this card is played, put the top card of your deck into your discard pile for "
            "each fighting thing you control."
        ),
        abilities=[LawnEnforcerTrigger()],
    ),
    Definition(
        "Trolley with a Grudge",
        FIGHTING_THING_TYPE,
        stats={"energy": 5, "attack": 2, "defense": 2},
        tags=["scrap"],
        text="When this card attacks, flip a coin. If heads, it gains 2 attack until end of turn.",
        abilities=[TrolleyWithAGrudgeTrigger()],
    ),
    Definition(
        "Junkyard Foreman",
        FIGHTING_THING_TYPE,
        stats={"energy": 5, "attack": 2, "defense": 3},
        tags=["scrap"],
        text="Your other scrap fighting things have +1 attack.",
        abilities=[JunkyardForemanRule()],
    ),
    Definition(
        "Vacuum of Power",
        FIGHTING_THING_TYPE,
        stats={"energy": 6, "attack": 2, "defense": 2},
        tags=["scrap"],
        text=(
            "When this card attacks, put a card from your out of play pile into your discard pile."
        ),
        abilities=[VacuumOfPowerTrigger()],
    ),
    Definition(
        "Tin Opener",
        FIGHTING_THING_TYPE,
        stats={"energy": 5, "attack": 2, "defense": 1},
        tags=["scrap"],
        text="When this card attacks, target enemy fighting thing loses 1 defense.",
        abilities=[TinOpenerTrigger()],
    ),
    Definition(
        "Spin Cycle",
        FIGHTING_THING_TYPE,
        stats={"energy": 7, "attack": 2, "defense": 2},
        tags=["scrap"],
        text="When this card attacks, it gains 1 attack.",
        abilities=[SpinCycleTrigger()],
    ),
    Definition(
        "Nuts and Bolts",
        FIGHTING_THING_TYPE,
        stats={"energy": 10, "attack": 1, "defense": 3},
        tags=["scrap"],
        text="Action: Sacrifice this card to deal 1 damage to target opponent.",
        abilities=[NutsAndBoltsAction()],
    ),
    Definition(
        "Swarm of Staplers",
        FIGHTING_THING_TYPE,
        stats={"energy": 5, "attack": 1, "defense": 1},
        tags=["scrap"],
        text="This card has +1 attack for each other fighting thing you control.",
        abilities=[SwarmOfStaplersRule()],
    ),
    Definition(
        "Sir Clanks-a-Lot",
        FIGHTING_THING_TYPE,
        stats={"energy": 7, "attack": 4, "defense": 3},
        tags=["heavy"],
        text="Cold Start (This card cannot attack on the turn it arrives.)",
        abilities=[COLD_START_KEYWORD],
    ),
    Definition(
        "Bollard",
        FIGHTING_THING_TYPE,
        stats={"energy": 8, "attack": 0, "defense": 4},
        tags=["heavy"],
        text="This card cannot attack.",
        abilities=[BollardRule()],
    ),
    Definition(
        "Night Porter",
        FIGHTING_THING_TYPE,
        stats={"energy": 6, "attack": 2, "defense": 3},
        tags=["heavy"],
        text="When this card defends, draw a card.",
        abilities=[NightPorterTrigger()],
    ),
    Definition(
        "Pile Driver",
        FIGHTING_THING_TYPE,
        stats={"energy": 9, "attack": 6, "defense": 2},
        tags=["heavy"],
        text=(
            "Cold Start (This card cannot attack on the turn it arrives.)\nAttacking costs 5 more "
            "energy for this card."
        ),
        abilities=[COLD_START_KEYWORD, PileDriverRule()],
    ),
    Definition(
        "Walking Substation",
        FIGHTING_THING_TYPE,
        stats={"energy": 10, "attack": 2, "defense": 2},
        tags=["heavy"],
        text=(
            "Dynamo 1 (At the start of your turn, put the top card of your deck into your discard "
            "pile.)"
        ),
        abilities=[DYNAMO_1_KEYWORD],
    ),
    Definition(
        "Electric Fence",
        FIGHTING_THING_TYPE,
        stats={"energy": 6, "attack": 1, "defense": 3},
        tags=["heavy"],
        text="When this card defends, put the top card of your deck into your discard pile.",
        abilities=[ElectricFenceTrigger()],
    ),
    Definition(
        "Last Year's Champion",
        FIGHTING_THING_TYPE,
        stats={"energy": 7, "attack": 3, "defense": 2},
        tags=["heavy"],
        text="While you have 2 or fewer shields, this card has +2 attack and +1 defense.",
        abilities=[LastYearsChampionRule()],
    ),
    Definition(
        "The Warranty Voider",
        FIGHTING_THING_TYPE,
        stats={"energy": 8, "attack": 5, "defense": 3, "cost": 15},
        tags=["heavy"],
        text=(
            "Cold Start (This card cannot attack on the turn it arrives.)\nWhen this card is "
            "played, destroy target enemy thing."
        ),
        abilities=[COLD_START_KEYWORD, TheWarrantyVoiderTrigger()],
    ),
    Definition(
        "Hamster Farm",
        THING_TYPE,
        stats={"energy": 5},
        text=(
            "Dynamo 2 (At the start of your turn, put the top 2 cards of your deck into your "
            "discard pile.)\nWhen this card is played, you may play 1 more thing this turn."
        ),
        abilities=[DYNAMO_2_KEYWORD, HamsterFarmTrigger()],
    ),
    Definition(
        "Extension Lead",
        THING_TYPE,
        stats={"energy": 6},
        text="Action: Put the top 3 cards of your deck into your discard pile.",
        abilities=[ExtensionLeadAction()],
    ),
    Definition(
        "Off-Peak Tariff",
        THING_TYPE,
        stats={"energy": 7},
        text="Attacking costs you 3 less energy.",
        abilities=[OffPeakTariffRule()],
    ),
    Definition(
        "Surge Protector",
        THING_TYPE,
        stats={"energy": 6},
        text="Defending costs you 3 less energy.",
        abilities=[SurgeProtectorRule()],
    ),
    Definition(
        "Repair Shed",
        THING_TYPE,
        stats={"energy": 8},
        text="Action: Sacrifice this card to put the top card of your deck into your shields.",
        abilities=[RepairShedAction()],
    ),
    Definition(
        "Proving Ground",
        THING_TYPE,
        stats={"energy": 5},
        text="Whenever you play a fighting thing, draw a card.",
        abilities=[ProvingGroundTrigger()],
    ),
    Definition(
        "Scorched Earth",
        THING_TYPE,
        stats={"energy": 7},
        text=(
            "Post-destruction (This card stays in play after you fall.)\nAttacking costs each "
            "opponent 3 more energy."
        ),
        abilities=[POST_DESTRUCTION_KEYWORD, ScorchedEarthRule()],
    ),
    Definition(
        "Haunted Mainframe",
        THING_TYPE,
        stats={"energy": 9},
        text=(
            "Post-destruction (This card stays in play after you fall.)\nAt the end of each "
            "opponent's turn, that player puts a card from their discard pile out of play."
        ),
        abilities=[POST_DESTRUCTION_KEYWORD, HauntedMainframeTrigger()],
    ),
    Definition(
        "Jump Leads",
        ACTION_TYPE,
        stats={"energy": 10},
        text="Put the top 2 cards of your deck into your discard pile.",
        abilities=[JumpLeadsEffect()],
    ),
    Definition(
        "Read the Manual",
        ACTION_TYPE,
        stats={"energy": 7},
        text="Draw 3 cards, then discard a card.",
        abilities=[ReadTheManualEffect()],
    ),
    Definition(
        "Off and On Again",
        ACTION_TYPE,
        stats={"energy": 5},
        text="Put up to 2 cards from your out of play pile into your discard pile.",
        abilities=[OffAndOnAgainEffect()],
    ),
    Definition(
        "Percussive Maintenance",
        ACTION_TYPE,
        stats={"energy": 6},
        text="Target fighting thing you control gains 1 attack and 1 defense.",
        abilities=[PercussiveMaintenanceEffect()],
    ),
    Definition(
        "Overclock",
        ACTION_TYPE,
        stats={"energy": 8},
        text="Your fighting things gain 1 attack until end of turn. Draw a card.",
        abilities=[OverclockEffect()],
    ),
    Definition(
        "Mandatory Update",
        ACTION_TYPE,
        stats={"energy": 6},
        text="Target opponent cannot attack during their next turn.",
        abilities=[MandatoryUpdateEffect()],
    ),
    Definition(
        "Spanner in the Works",
        ACTION_TYPE,
        stats={"energy": 7, "cost": 8},
        text="Destroy target enemy thing.",
        abilities=[SpannerInTheWorksEffect()],
    ),
    Definition(
        "Big Magnet",
        ACTION_TYPE,
        stats={"energy": 6, "cost": 12},
        text="Take control of target enemy fighting thing with attack 3 or less.",
        abilities=[BigMagnetEffect()],
    ),
    Definition(
        "Spare Parts",
        ACTION_TYPE,
        stats={"energy": 9},
        text="Summon a fighting thing from your out of play pile.",
        abilities=[SparePartsEffect()],
    ),
    Definition(
        "Meter Reading",
        ACTION_TYPE,
        stats={"energy": 5},
        text="Put a random card from target opponent's discard pile out of play, then draw a card.",
        abilities=[MeterReadingEffect()],
    ),
    Definition(
        "Gaffer Tape",
        ACTION_TYPE,
        stats={"energy": 7},
        text="When you are attacked, prevent the next 3 damage to you.",
        abilities=[GafferTapeTrigger()],
    ),
    Definition(
        "Banana Skin",
        ACTION_TYPE,
        stats={"energy": 5, "cost": 5},
        text=(
            "When you are attacked, cancel the attack, then return the attacker to its owner's "
            "hand."
        ),
        abilities=[BananaSkinTrigger()],
    ),
    Definition(
        "Moon on a String",
        TOTAL_DESTRUCTION_TYPE,
        stats={"energy": 10, "cost": 100},
        text="Sacrifice a fighting thing to destroy target opponent.",
        abilities=[MoonOnAStringEffect()],
    ),
    Definition(
        "All Swords at Once",
        TOTAL_DESTRUCTION_TYPE,
        stats={"energy": 6, "cost": 35},
        text="Play only if you control 5 or more fighting things.\nDestroy target opponent.",
        abilities=[AllSwordsAtOnceRequirement(), AllSwordsAtOnceEffect()],
    ),
    Definition(
        "Down in Flames",
        TOTAL_DESTRUCTION_TYPE,
        stats={"energy": 8, "cost": 70},
        text=(
            "M.A.D. (This card can be aimed at your destroyer.)\nPlay only if you have 2 or fewer "
            "shields.\nDestroy target opponent."
        ),
        abilities=[M_A_D_KEYWORD, DownInFlamesRequirement(), DownInFlamesEffect()],
    ),
    Definition(
        "Return to Sender",
        TOTAL_DESTRUCTION_TYPE,
        stats={"energy": 9, "cost": 50},
        text=(
            "Feedback (This card can be aimed at your destroyer and saves you from "
            "destruction.)\nPlay only if an opponent has 20 or more cards in their out of play "
            "pile.\nDestroy target opponent."
        ),
        abilities=[FEEDBACK_KEYWORD, ReturnToSenderRequirement(), ReturnToSenderEffect()],
    ),
]


DECKS: dict[str, DeckList] = {
    "doomsday": DeckList(
        "standard",
        [
            *["Bollard"] * 2,
            *["Electric Fence"] * 3,
            *["Walking Substation"] * 3,
            *["Night Porter"] * 2,
            *["Vacuum of Power"] * 2,
            *["Lawn Enforcer"] * 2,
            *["Hamster Farm"] * 2,
            *["Extension Lead"] * 2,
            "Surge Protector",
            "Repair Shed",
            "Scorched Earth",
            "Haunted Mainframe",
            *["Jump Leads"] * 3,
            *["Read the Manual"] * 2,
            *["Off and On Again"] * 2,
            *["Mandatory Update"] * 3,
            "Spanner in the Works",
            "Meter Reading",
            *["Gaffer Tape"] * 2,
            *["Moon on a String"] * 2,
            "Down in Flames",
            "Return to Sender",
        ],
    ),
    "heavy-industry": DeckList(
        "standard",
        [
            *["Sir Clanks-a-Lot"] * 3,
            *["Night Porter"] * 3,
            *["Pile Driver"] * 2,
            *["Walking Substation"] * 3,
            *["Electric Fence"] * 2,
            *["Last Year's Champion"] * 2,
            *["The Warranty Voider"] * 2,
            "Hamster Farm",
            "Off-Peak Tariff",
            "Repair Shed",
            "Haunted Mainframe",
            *["Jump Leads"] * 3,
            *["Read the Manual"] * 2,
            *["Off and On Again"] * 2,
            *["Percussive Maintenance"] * 3,
            *["Big Magnet"] * 2,
            *["Meter Reading"] * 2,
            *["Gaffer Tape"] * 2,
            "Down in Flames",
            "Return to Sender",
        ],
    ),
    "scrapheap": DeckList(
        "standard",
        [
            *["Angry Toaster"] * 3,
            *["Lawn Enforcer"] * 3,
            *["Trolley with a Grudge"] * 2,
            *["Junkyard Foreman"] * 2,
            *["Vacuum of Power"] * 2,
            *["Tin Opener"] * 2,
            "Spin Cycle",
            *["Nuts and Bolts"] * 2,
            *["Swarm of Staplers"] * 2,
            *["Hamster Farm"] * 2,
            "Proving Ground",
            "Scorched Earth",
            *["Jump Leads"] * 3,
            *["Read the Manual"] * 2,
            *["Off and On Again"] * 2,
            *["Overclock"] * 3,
            "Spanner in the Works",
            *["Spare Parts"] * 2,
            *["Banana Skin"] * 2,
            "All Swords at Once",
            "Down in Flames",
        ],
    ),
}


POOL = CardPool("Out of Warranty", formats=FORMATS, cards=CARDS, decks=DECKS)
