"""Back by Eleven: built by cardc. To change it, change the cards and build again."""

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

THING_TYPE = CardType("thing", ("thing",), stays=True, per_turn=1, fights=True)
ACTION_TYPE = CardType("action", ("action",), per_turn=1)


FORMATS = {
    "standard": Rules(
        (
            Zone("deck", "draw pile", shared=True, seen_by="nobody"),
            Zone("hand", "hand", seen_by="owner", deal=5),
            Zone("field", "field"),
            Zone("discard", "discard pile", shared=True),
        ),
        (THING_TYPE, ACTION_TYPE),
        labels=(
            Label("action", limit="none", uses="action"), Label("ability", limit="none", per_turn=1)
        ),
        points=50,
        points_name="life",
        turn=TurnRules(empty_deck="reshuffle", hand_limit=5),
        battle=BattleRules(
            block="trade",
            attack="level",
            health="level",
            direct="never",
            fatal_damage_costs_points=True,
        ),
        payment=PaymentRules(block="turn", cost="level"),
    ),
    "head start": Rules(
        (
            Zone("deck", "draw pile", shared=True, seen_by="nobody"),
            Zone("hand", "hand", seen_by="owner", deal=5),
            Zone("field", "field"),
            Zone("discard", "discard pile", shared=True),
        ),
        (THING_TYPE, ACTION_TYPE),
        labels=(
            Label("action", limit="none", uses="action"), Label("ability", limit="none", per_turn=1)
        ),
        points=50,
        points_name="life",
        turn=TurnRules(first=4, empty_deck="reshuffle", hand_limit=5),
        battle=BattleRules(
            block="trade",
            attack="level",
            health="level",
            direct="never",
            fatal_damage_costs_points=True,
        ),
        payment=PaymentRules(block="turn", cost="level"),
    ),
}


class NoBedtimeEffect(OnPlay):
    """Draw 3 cards. You lose 3 life."""

    source = Source("actions.cards", 3)

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 3)
        ctx.lose_points(ctx.you, 3)


class CakeForBreakfastEffect(OnPlay):
    """Target thing gains 3 levels until end of turn."""

    source = Source("actions.cards", 14)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="gain levels")
        ctx.change(target, "level", 3, until=Until("end of turn"))


class DoubleDareEffect(OnPlay):
    """Flip a coin. If heads, deal 6 damage to your opponent. Otherwise, you lose 2 life."""

    source = Source("actions.cards", 27)

    def resolve(self, ctx: Context) -> None:
        coin = ctx.flip()
        if coin == "heads":
            ctx.damage(ctx.opponent, 6)
        else:
            ctx.lose_points(ctx.you, 2)


class WaterBombDropEffect(OnPlay):
    """Deal 2 damage to target enemy thing. Draw a card."""

    source = Source("actions.cards", 39)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="damage")
        ctx.damage(target, 2)
        ctx.draw(ctx.you, 1)


class PinkySwearEffect(OnPlay):
    """Your opponent cannot attack during their next turn. Each player draws a card."""

    source = Source("actions.cards", 51)

    def resolve(self, ctx: Context) -> None:
        ctx.mark(ctx.opponent, "cannot attack", until=Until("during next turn"))
        ctx.draw(ctx.players, 1)


class UnlabelledTinEffect(OnPlay):
    """Roll a die and gain that much life. Draw a card."""

    source = Source("actions.cards", 66)

    def resolve(self, ctx: Context) -> None:
        roll = ctx.roll(6)
        ctx.gain_points(ctx.you, roll)
        ctx.draw(ctx.you, 1)


class GrowthSpurtEffect(OnPlay):
    """Fully heal target thing you control. It gains 2 levels."""

    source = Source("actions.cards", 78)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.you, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.you, kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="heal")
        ctx.heal(target)
        ctx.change(target, "level", 2)


class FindersKeepersEffect(OnPlay):
    """Take control of target enemy thing with level 3 or less."""

    source = Source("actions.cards", 90)

    def ready(self, ctx: Query) -> bool:
        return bool(
            ctx.targetable(
                [
                    card
                    for card in ctx.cards("field", ctx.enemies, kind="thing")
                    if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 3
                ]
            )
        )

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(
            [
                card
                for card in ctx.cards("field", ctx.enemies, kind="thing")
                if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 3
            ]
        )
        target = ctx.choose(ctx.you, options, purpose="take control of")
        ctx.take_control(ctx.you, target)


class SentToYourRoomEffect(OnPlay):
    """Return target thing to its owner's hand. Its owner loses 2 life."""

    source = Source("actions.cards", 101)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="put into the hand")
        ctx.move(target, "hand")
        ctx.lose_points(ctx.owners(target), 2)


class ThePhoneRingsOnceEffect(OnPlay):
    """Your opponent discards 2 random cards, then loses 3 life."""

    source = Source("actions.cards", 113)

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.at_random(ctx.cards("hand", ctx.opponent), 2)
        ctx.discard(chosen)
        ctx.lose_points(ctx.opponent, 3)


class LeftoverFireworksEffect(OnPlay):
    """Deal 2 damage to each enemy thing."""

    source = Source("actions.cards", 125)

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.cards("field", ctx.enemies, kind="thing"), 2)


class ShowOfHandsEffect(OnPlay):
    """Deal 2 damage to your opponent for each thing you control."""

    source = Source("actions.cards", 138)

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, ctx.capped(2 * len(ctx.cards("field", ctx.you, kind="thing"))))


class SardinesEffect(OnPlay):
    """Summon a thing with level 5 or less from the discard pile."""

    source = Source("actions.cards", 150)

    def resolve(self, ctx: Context) -> None:
        options = ctx.summonable(
            [
                card
                for card in ctx.cards("discard", kind="thing")
                if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 5
            ]
        )
        chosen = ctx.choose(ctx.you, options, purpose="summon")
        ctx.summon(ctx.you, chosen)


class FeedingTheGullsEffect(OnPlay):
    """Create 2 "Gull" tokens."""

    source = Source("actions.cards", 161)

    def resolve(self, ctx: Context) -> None:
        ctx.create(ctx.you, "Gull", 2)


class RunawayMilkFloatEffect(OnPlay):
    """Deal 6 damage to target enemy thing."""

    source = Source("actions.cards", 171)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="damage")
        ctx.damage(target, 6)


class SpringTideEffect(OnPlay):
    """Deal 4 damage to each thing."""

    source = Source("actions.cards", 182)

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.cards("field", kind="thing"), 4)


class TheFirstFrostEffect(OnPlay):
    """Each player loses 6 life. If you have less life than your opponent, your opponent loses 4
    life.
    """

    source = Source("actions.cards", 195)

    def resolve(self, ctx: Context) -> None:
        ctx.lose_points(ctx.players, 6)
        if ctx.points(ctx.you) < ctx.points(ctx.opponent):
            ctx.lose_points(ctx.opponent, 4)


class Scrounge3Trigger(Triggered):
    """When this card is played, look at the top 3 cards of the draw pile and put one of them into
    your hand.
    """

    source = Source("things.cards", 2)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        cards = ctx.top("deck", None, 3)
        ctx.look(ctx.you, cards)
        chosen = ctx.choose(ctx.you, cards, purpose="put into the hand")
        ctx.move(chosen, "hand", seat=ctx.you)


SCROUNGE_3_KEYWORD = Keyword("Scrounge", (Scrounge3Trigger(),))


class Grudge4Trigger(Triggered):
    """When this card is destroyed, deal 4 damage to your opponent."""

    source = Source("things.cards", 5)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, 4)


GRUDGE_4_KEYWORD = Keyword("Grudge", (Grudge4Trigger(),))


class HallMonitorAbility(Activated):
    """Ability: Target enemy thing cannot attack until your next turn."""

    source = Source("things.cards", 40)
    label = "ability"

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing"))
        target = ctx.choose(ctx.you, options)
        ctx.mark(target, "cannot attack", until=Until("start of next turn", ctx.you))


class FirstAidBadgeAbility(Activated):
    """Ability: Heal target thing by 3. Gain 1 life."""

    source = Source("things.cards", 53)
    label = "ability"

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="heal")
        ctx.heal(target, 3)
        ctx.gain_points(ctx.you, 1)


class ConkerChampionAbility(Activated):
    """Ability: Deal 2 damage to target enemy thing."""

    source = Source("things.cards", 66)
    label = "ability"

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="damage")
        ctx.damage(target, 2)


class TuckShopBaronAbility(Activated):
    """Ability: Discard a card to draw 2 cards."""

    source = Source("things.cards", 78)
    label = "ability"

    def ready(self, ctx: Query) -> bool:
        return len(ctx.cards("hand", ctx.you)) >= 1

    def resolve(self, ctx: Context) -> None:
        if len(ctx.cards("hand", ctx.you)) >= 1:
            chosen = ctx.choose(ctx.you, ctx.cards("hand", ctx.you), purpose="discard")
            ctx.discard(chosen)
            ctx.draw(ctx.you, 2)


class BikeGangRule(Standing):
    """This card may attack twice each turn."""

    source = Source("things.cards", 91)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.this, "attacks", 2, sets=True)


class Prowl2Trigger(Triggered):
    """At the end of your turn, if your opponent controls no things, deal 2 damage to your opponent.
    """

    source = Source("things.cards", 8)
    event = "turn end"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        if len(ctx.cards("field", ctx.opponent, kind="thing")) == 0:
            ctx.damage(ctx.opponent, 2)


PROWL_2_KEYWORD = Keyword("Prowl", (Prowl2Trigger(),))


class TheBabysitterRule(Standing):
    """This card must be attacked first."""

    source = Source("things.cards", 106)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "must be attacked first")


class TheBabysitterRule2(Standing):
    """Your other kid things have +1 level."""

    source = Source("things.cards", 107)

    def apply(self, ctx: StandingContext) -> None:
        ctx.boost(
            [
                card
                for card in ctx.cards("field", ctx.you, kind="thing")
                if card is not ctx.card and ctx.has_tag(card, "kid")
            ],
            "level",
            1,
        )


class LearnerDriverTrigger(Triggered):
    """When this card attacks, flip a coin. If heads, deal 4 damage to your opponent. Otherwise,
    this card loses 1 level.
    """

    source = Source("things.cards", 119)
    event = "attack"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def resolve(self, ctx: Context) -> None:
        coin = ctx.flip()
        if coin == "heads":
            ctx.damage(ctx.opponent, 4)
        else:
            ctx.change(ctx.unmoved(ctx.this), "level", -1)


class ActingMayorAgedTwelveTrigger(Triggered):
    """When this card is played, summon a kid thing with level 4 or less from the discard pile."""

    source = Source("things.cards", 132)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        options = ctx.summonable(
            [
                card
                for card in ctx.cards("discard", kind="thing")
                if ctx.has_tag(card, "kid")
                and ctx.has_stat(card, "level")
                and ctx.value(card, "level") <= 4
            ]
        )
        chosen = ctx.choose(ctx.you, options, purpose="summon")
        ctx.summon(ctx.you, chosen)


class HeadGirlRule(Standing):
    """You may play 1 more thing each turn."""

    source = Source("things.cards", 144)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.you, "plays", 1, about="thing")


class Scrounge2Trigger(Triggered):
    """When this card is played, look at the top 2 cards of the draw pile and put one of them into
    your hand.
    """

    source = Source("things.cards", 2)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        cards = ctx.top("deck", None, 2)
        ctx.look(ctx.you, cards)
        chosen = ctx.choose(ctx.you, cards, purpose="put into the hand")
        ctx.move(chosen, "hand", seat=ctx.you)


SCROUNGE_2_KEYWORD = Keyword("Scrounge", (Scrounge2Trigger(),))


class StaticAnnieAbility(Activated):
    """Ability: Deal 2 damage to your opponent."""

    source = Source("things.cards", 161)
    label = "ability"

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, 2)


class TheBoyWhoHumsTrigger(Triggered):
    """At the end of your turn, deal 1 damage to each enemy thing."""

    source = Source("things.cards", 172)
    event = "turn end"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.cards("field", ctx.enemies, kind="thing"), 1)


class EchoAbility(Activated):
    """Ability: Sacrifice this card to create a copy of target thing."""

    source = Source("things.cards", 185)
    label = "ability"

    def ready(self, ctx: Query) -> bool:
        return (
            any(ctx.is_in(card, "field") for card in ctx.this)
            and bool(ctx.targetable(ctx.cards("field", kind="thing")))
        )

    def resolve(self, ctx: Context) -> None:
        if any(ctx.is_in(card, "field") for card in ctx.this):
            ctx.sacrifice(ctx.you, ctx.this)
            options = ctx.targetable(ctx.cards("field", kind="thing"))
            target = ctx.choose(ctx.you, options, purpose="copy")
            ctx.copy(ctx.you, target, 1)


class MatchstickAbility(Activated):
    """Ability: Deal damage equal to this card's level to target enemy thing. This card loses 2
    levels.
    """

    source = Source("things.cards", 197)
    label = "ability"

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="damage")
        ctx.damage(target, ctx.stat(ctx.this, "level"))
        ctx.change(ctx.this, "level", -2)


class HalfThereHattieRule(Standing):
    """This card cannot be attacked."""

    source = Source("things.cards", 210)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot be attacked")


class HalfThereHattieTrigger(Triggered):
    """At the start of your turn, this card loses 1 level."""

    source = Source("things.cards", 211)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.change(ctx.unmoved(ctx.this), "level", -1)


class TheSleepwalkerTrigger(Triggered):
    """At the end of your turn, deal 3 damage to a random enemy thing."""

    source = Source("things.cards", 224)
    event = "turn end"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.at_random(ctx.cards("field", ctx.enemies, kind="thing"))
        ctx.damage(chosen, 3)


class HeavyKevinTrigger(Triggered):
    """When this card is played, deal 3 damage to each other thing."""

    source = Source("things.cards", 236)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.damage([card for card in ctx.cards("field", kind="thing") if card is not ctx.card], 3)


class TheGirlWhoKnowsTomorrowAbility(Activated):
    """Ability: Look at the top 4 cards of the draw pile and put one of them into your hand."""

    source = Source("things.cards", 250)
    label = "ability"

    def resolve(self, ctx: Context) -> None:
        cards = ctx.top("deck", None, 4)
        ctx.look(ctx.you, cards)
        chosen = ctx.choose(ctx.you, cards, purpose="put into the hand")
        ctx.move(chosen, "hand", seat=ctx.you)


class Grudge5Trigger(Triggered):
    """When this card is destroyed, deal 5 damage to your opponent."""

    source = Source("things.cards", 5)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, 5)


GRUDGE_5_KEYWORD = Keyword("Grudge", (Grudge5Trigger(),))


class ClassHamsterTrigger(Triggered):
    """At the start of your turn, this card gains 2 levels."""

    source = Source("things.cards", 269)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.change(ctx.unmoved(ctx.this), "level", 2)


class Prowl1Trigger(Triggered):
    """At the end of your turn, if your opponent controls no things, deal 1 damage to your opponent.
    """

    source = Source("things.cards", 8)
    event = "turn end"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        if len(ctx.cards("field", ctx.opponent, kind="thing")) == 0:
            ctx.damage(ctx.opponent, 1)


PROWL_1_KEYWORD = Keyword("Prowl", (Prowl1Trigger(),))


class BinFoxTrigger(Triggered):
    """When this card is played, return an action from the discard pile to your hand."""

    source = Source("things.cards", 298)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(
            ctx.you, ctx.cards("discard", kind="action"), purpose="put into the hand"
        )
        ctx.move(chosen, "hand", seat=ctx.you)


class Prowl3Trigger(Triggered):
    """At the end of your turn, if your opponent controls no things, deal 3 damage to your opponent.
    """

    source = Source("things.cards", 8)
    event = "turn end"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        if len(ctx.cards("field", ctx.opponent, kind="thing")) == 0:
            ctx.damage(ctx.opponent, 3)


PROWL_3_KEYWORD = Keyword("Prowl", (Prowl3Trigger(),))


class TheVicarsGeeseTrigger(Triggered):
    """When this card attacks, deal 2 damage to your opponent."""

    source = Source("things.cards", 311)
    event = "attack"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, 2)


class NineHundredCatsRule(Standing):
    """This card has +2 levels for each other stray thing you control."""

    source = Source("things.cards", 326)

    def apply(self, ctx: StandingContext) -> None:
        ctx.boost(
            ctx.this,
            "level",
            ctx.capped(
                2 * len(
                    [
                        card
                        for card in ctx.cards("field", ctx.you, kind="thing")
                        if card is not ctx.card and ctx.has_tag(card, "stray")
                    ]
                )
            ),
        )


class WhateverLeftTheAquariumTrigger(Triggered):
    """When this card destroys a thing, fully heal this card."""

    source = Source("things.cards", 338)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return (
            ctx.event.card is ctx.card
            and any("thing" in card.kinds for card in ctx.card_list(ctx.event.target))
        )

    def resolve(self, ctx: Context) -> None:
        ctx.heal(ctx.unmoved(ctx.this))


class WhateverLeftTheAquariumTrigger2(Triggered):
    """At the start of your turn, you lose 2 life."""

    source = Source("things.cards", 339)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.lose_points(ctx.you, 2)


class TreehouseRule(Standing):
    """This card cannot attack."""

    source = Source("things.cards", 356)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot attack")


class TreehouseTrigger(Triggered):
    """At the start of your turn, draw a card."""

    source = Source("things.cards", 357)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 1)


class TheLastWarmFreezerRule(Standing):
    """This card cannot attack."""

    source = Source("things.cards", 371)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot attack")


class Grudge6Trigger(Triggered):
    """When this card is destroyed, deal 6 damage to your opponent."""

    source = Source("things.cards", 5)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, 6)


GRUDGE_6_KEYWORD = Keyword("Grudge", (Grudge6Trigger(),))


class LeisureCentreFortRule(Standing):
    """This card cannot attack."""

    source = Source("things.cards", 386)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot attack")


class LeisureCentreFortRule2(Standing):
    """This card takes 2 less damage."""

    source = Source("things.cards", 387)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.this, "damage taken", -2)


class LeisureCentreFortRule3(Standing):
    """You may use 1 more ability each turn."""

    source = Source("things.cards", 388)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.you, "uses", 1, about="ability")


class TheLighthouseRule(Standing):
    """This card cannot attack."""

    source = Source("things.cards", 405)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot attack")


class TheLighthouseTrigger(Triggered):
    """At the end of your turn, deal 3 damage to your opponent."""

    source = Source("things.cards", 406)
    event = "turn end"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, 3)


CARDS: list[Definition] = [
    Definition(
        "No Bedtime",
        ACTION_TYPE,
        stats={"level": 1},
        text="Draw 3 cards. You lose 3 life.",
        abilities=[NoBedtimeEffect()],
    ),
    Definition(
        "Cake for Breakfast",
        ACTION_TYPE,
        stats={"level": 1},
        text="Target thing gains 3 levels until end of turn.",
        abilities=[CakeForBreakfastEffect()],
    ),
    Definition(
        "Double Dare",
        ACTION_TYPE,
        stats={"level": 2},
        text="Flip a coin. If heads, deal 6 damage to your opponent. Otherwise, you lose 2 life.",
        abilities=[DoubleDareEffect()],
    ),
    Definition(
        "Water Bomb Drop",
        ACTION_TYPE,
        stats={"level": 2},
        text="Deal 2 damage to target enemy thing. Draw a card.",
        abilities=[WaterBombDropEffect()],
    ),
    Definition(
        "Pinky Swear",
        ACTION_TYPE,
        stats={"level": 2},
        text="Your opponent cannot attack during their next turn. Each player draws a card.",
        abilities=[PinkySwearEffect()],
    ),
    Definition(
        "Unlabelled Tin",
        ACTION_TYPE,
        stats={"level": 3},
        text="Roll a die and gain that much life. Draw a card.",
        abilities=[UnlabelledTinEffect()],
    ),
    Definition(
        "Growth Spurt",
        ACTION_TYPE,
        stats={"level": 3},
        text="Fully heal target thing you control. It gains 2 levels.",
        abilities=[GrowthSpurtEffect()],
    ),
    Definition(
        "Finders Keepers",
        ACTION_TYPE,
        stats={"level": 4},
        text="Take control of target enemy thing with level 3 or less.",
        abilities=[FindersKeepersEffect()],
    ),
    Definition(
        "Sent to Your Room",
        ACTION_TYPE,
        stats={"level": 4},
        text="Return target thing to its owner's hand. Its owner loses 2 life.",
        abilities=[SentToYourRoomEffect()],
    ),
    Definition(
        "The Phone Rings Once",
        ACTION_TYPE,
        stats={"level": 5},
        text="Your opponent discards 2 random cards, then loses 3 life.",
        abilities=[ThePhoneRingsOnceEffect()],
    ),
    Definition(
        "Leftover Fireworks",
        ACTION_TYPE,
        stats={"level": 5},
        text="Deal 2 damage to each enemy thing.",
        abilities=[LeftoverFireworksEffect()],
    ),
    Definition(
        "Show of Hands",
        ACTION_TYPE,
        stats={"level": 6},
        text="Deal 2 damage to your opponent for each thing you control.",
        abilities=[ShowOfHandsEffect()],
    ),
    Definition(
        "Sardines",
        ACTION_TYPE,
        stats={"level": 6},
        text="Summon a thing with level 5 or less from the discard pile.",
        abilities=[SardinesEffect()],
    ),
    Definition(
        "Feeding the Gulls",
        ACTION_TYPE,
        stats={"level": 5},
        text="Create 2 \"Gull\" tokens.",
        abilities=[FeedingTheGullsEffect()],
    ),
    Definition(
        "Runaway Milk Float",
        ACTION_TYPE,
        stats={"level": 7},
        text="Deal 6 damage to target enemy thing.",
        abilities=[RunawayMilkFloatEffect()],
    ),
    Definition(
        "Spring Tide",
        ACTION_TYPE,
        stats={"level": 9},
        text="Deal 4 damage to each thing.",
        abilities=[SpringTideEffect()],
    ),
    Definition(
        "The First Frost",
        ACTION_TYPE,
        stats={"level": 12},
        text=(
            "Each player loses 6 life. If you have less life than your opponent, your opponent "
            "loses 4 life."
        ),
        abilities=[TheFirstFrostEffect()],
    ),
    Definition(
        "Paper Round Pip",
        THING_TYPE,
        stats={"level": 1},
        tags=["kid"],
        text=(
            "Scrounge 3 (When this card is played, look at the top 3 cards of the draw pile and "
            "put one of them into your hand.)"
        ),
        abilities=[SCROUNGE_3_KEYWORD],
    ),
    Definition(
        "Somebody's Little Brother",
        THING_TYPE,
        stats={"level": 1},
        tags=["kid"],
        text="Grudge 4 (When this card is destroyed, deal 4 damage to your opponent.)",
        abilities=[GRUDGE_4_KEYWORD],
    ),
    Definition(
        "Hall Monitor",
        THING_TYPE,
        stats={"level": 2},
        tags=["kid"],
        text="Ability: Target enemy thing cannot attack until your next turn.",
        abilities=[HallMonitorAbility()],
    ),
    Definition(
        "First Aid Badge",
        THING_TYPE,
        stats={"level": 2},
        tags=["kid"],
        text="Ability: Heal target thing by 3. Gain 1 life.",
        abilities=[FirstAidBadgeAbility()],
    ),
    Definition(
        "Conker Champion",
        THING_TYPE,
        stats={"level": 3},
        tags=["kid"],
        text="Ability: Deal 2 damage to target enemy thing.",
        abilities=[ConkerChampionAbility()],
    ),
    Definition(
        "Tuck Shop Baron",
        THING_TYPE,
        stats={"level": 3},
        tags=["kid"],
        text="Ability: Discard a card to draw 2 cards.",
        abilities=[TuckShopBaronAbility()],
    ),
    Definition(
        "Bike Gang",
        THING_TYPE,
        stats={"level": 4},
        tags=["kid"],
        text=(
            "This card may attack twice each turn.\nProwl 2 (At the end of your turn, if your "
            "opponent controls no things, deal 2 damage to your opponent.)"
        ),
        abilities=[BikeGangRule(), PROWL_2_KEYWORD],
    ),
    Definition(
        "The Babysitter",
        THING_TYPE,
        stats={"level": 5},
        tags=["kid"],
        text="This card must be attacked first.\nYour other kid things have +1 level.",
        abilities=[TheBabysitterRule(), TheBabysitterRule2()],
    ),
    Definition(
        "Learner Driver",
        THING_TYPE,
        stats={"level": 6},
        tags=["kid"],
        text=(
            "When this card attacks, flip a coin. If heads, deal 4 damage to your opponent. "
            "Otherwise, this card loses 1 level."
        ),
        abilities=[LearnerDriverTrigger()],
    ),
    Definition(
        "Acting Mayor, Aged Twelve",
        THING_TYPE,
        stats={"level": 7},
        tags=["kid"],
        text=(
            "When this card is played, summon a kid thing with level 4 or less from the discard "
            "pile."
        ),
        abilities=[ActingMayorAgedTwelveTrigger()],
    ),
    Definition(
        "Head Girl",
        THING_TYPE,
        stats={"level": 8},
        tags=["kid"],
        text=(
            "You may play 1 more thing each turn.\nScrounge 2 (When this card is played, look at "
            "the top 2 cards of the draw pile and put one of them into your hand.)"
        ),
        abilities=[HeadGirlRule(), SCROUNGE_2_KEYWORD],
    ),
    Definition(
        "Static Annie",
        THING_TYPE,
        stats={"level": 2},
        tags=["changed"],
        text="Ability: Deal 2 damage to your opponent.",
        abilities=[StaticAnnieAbility()],
    ),
    Definition(
        "The Boy Who Hums",
        THING_TYPE,
        stats={"level": 3},
        tags=["changed"],
        text="At the end of your turn, deal 1 damage to each enemy thing.",
        abilities=[TheBoyWhoHumsTrigger()],
    ),
    Definition(
        "Echo",
        THING_TYPE,
        stats={"level": 4},
        tags=["changed"],
        text="Ability: Sacrifice this card to create a copy of target thing.",
        abilities=[EchoAbility()],
    ),
    Definition(
        "Matchstick",
        THING_TYPE,
        stats={"level": 4},
        tags=["changed"],
        text=(
            "Ability: Deal damage equal to this card's level to target enemy thing. This card "
            "loses 2 levels."
        ),
        abilities=[MatchstickAbility()],
    ),
    Definition(
        "Half-There Hattie",
        THING_TYPE,
        stats={"level": 5},
        tags=["changed"],
        text="This card cannot be attacked.\nAt the start of your turn, this card loses 1 level.",
        abilities=[HalfThereHattieRule(), HalfThereHattieTrigger()],
    ),
    Definition(
        "The Sleepwalker",
        THING_TYPE,
        stats={"level": 6},
        tags=["changed"],
        text="At the end of your turn, deal 3 damage to a random enemy thing.",
        abilities=[TheSleepwalkerTrigger()],
    ),
    Definition(
        "Heavy Kevin",
        THING_TYPE,
        stats={"level": 8},
        tags=["changed"],
        text="When this card is played, deal 3 damage to each other thing.",
        abilities=[HeavyKevinTrigger()],
    ),
    Definition(
        "The Girl Who Knows Tomorrow",
        THING_TYPE,
        stats={"level": 7},
        tags=["changed"],
        text=(
            "Ability: Look at the top 4 cards of the draw pile and put one of them into your "
            "hand.\nGrudge 5 (When this card is destroyed, deal 5 damage to your opponent.)"
        ),
        abilities=[TheGirlWhoKnowsTomorrowAbility(), GRUDGE_5_KEYWORD],
    ),
    Definition(
        "Class Hamster",
        THING_TYPE,
        stats={"level": 1},
        tags=["stray"],
        text="At the start of your turn, this card gains 2 levels.",
        abilities=[ClassHamsterTrigger()],
    ),
    Definition(
        "Gull",
        THING_TYPE,
        stats={"level": 2},
        tags=["stray"],
        text=(
            "Prowl 1 (At the end of your turn, if your opponent controls no things, deal 1 damage "
            "to your opponent.)"
        ),
        abilities=[PROWL_1_KEYWORD],
        copies=3,
    ),
    Definition(
        "Bin Fox",
        THING_TYPE,
        stats={"level": 3},
        tags=["stray"],
        text="When this card is played, return an action from the discard pile to your hand.",
        abilities=[BinFoxTrigger()],
    ),
    Definition(
        "The Vicar's Geese",
        THING_TYPE,
        stats={"level": 5},
        tags=["stray"],
        text=(
            "Prowl 3 (At the end of your turn, if your opponent controls no things, deal 3 damage "
            "to your opponent.)\nWhen this card attacks, deal 2 damage to your opponent."
        ),
        abilities=[PROWL_3_KEYWORD, TheVicarsGeeseTrigger()],
    ),
    Definition(
        "Nine Hundred Cats",
        THING_TYPE,
        stats={"level": 6},
        tags=["stray"],
        text=(
            "Prowl 2 (At the end of your turn, if your opponent controls no things, deal 2 damage "
            "to your opponent.)\nThis card has +2 levels for each other stray thing you control."
        ),
        abilities=[PROWL_2_KEYWORD, NineHundredCatsRule()],
    ),
    Definition(
        "Whatever Left the Aquarium",
        THING_TYPE,
        stats={"level": 10},
        tags=["stray"],
        text=(
            "When this card destroys a thing, fully heal this card.\nAt the start of your turn, "
            "you lose 2 life."
        ),
        abilities=[WhateverLeftTheAquariumTrigger(), WhateverLeftTheAquariumTrigger2()],
    ),
    Definition(
        "Treehouse",
        THING_TYPE,
        stats={"level": 3},
        tags=["place"],
        text="This card cannot attack.\nAt the start of your turn, draw a card.",
        abilities=[TreehouseRule(), TreehouseTrigger()],
    ),
    Definition(
        "The Last Warm Freezer",
        THING_TYPE,
        stats={"level": 4},
        tags=["place"],
        text=(
            "This card cannot attack.\nGrudge 6 (When this card is destroyed, deal 6 damage to "
            "your opponent.)"
        ),
        abilities=[TheLastWarmFreezerRule(), GRUDGE_6_KEYWORD],
    ),
    Definition(
        "Leisure Centre Fort",
        THING_TYPE,
        stats={"level": 7},
        tags=["place"],
        text=(
            "This card cannot attack.\nThis card takes 2 less damage.\nYou may use 1 more ability "
            "each turn."
        ),
        abilities=[LeisureCentreFortRule(), LeisureCentreFortRule2(), LeisureCentreFortRule3()],
    ),
    Definition(
        "The Lighthouse",
        THING_TYPE,
        stats={"level": 9},
        tags=["place"],
        text="This card cannot attack.\nAt the end of your turn, deal 3 damage to your opponent.",
        abilities=[TheLighthouseRule(), TheLighthouseTrigger()],
    ),
]


DECKS: dict[str, DeckList] = {
}


POOL = CardPool("Back by Eleven", formats=FORMATS, cards=CARDS, decks=DECKS)
