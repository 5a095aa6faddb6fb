"""Cheesy Breach: built by cardc. To change it, change the cards and build again."""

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

CHEESE_TYPE = CardType("cheese", ("cheese",), stays=True, per_turn=1, fights=True)
POWER_UP_TYPE = CardType("power up", ("power up",), face_down=True)


FORMATS = {
    "standard": Rules(
        (
            Zone("deck", "inventory", seen_by="nobody"),
            Zone("hand", "hand", seen_by="owner", deal=5),
            Zone("field", "field"),
            Zone("discard", "graveyard"),
        ),
        (CHEESE_TYPE, POWER_UP_TYPE),
        labels=(
            Label("once", limit="once"),
            Label("repetitive"),
            Label("forsight", limit="once", from_hand=True),
            Label("extra summon"),
        ),
        points=50,
        points_name="cheesy points",
        turn=TurnRules(
            coin_flip=True,
            first_draws=False,
            first_attacks=False,
            empty_deck="lose",
            looking_shuffles=True,
        ),
        battle=BattleRules(block="compare", attack="level", health="level", ends_plays=True),
    ),
    "speed clash": Rules(
        (
            Zone("deck", "inventory", seen_by="nobody"),
            Zone("hand", "hand", seen_by="owner", deal=5),
            Zone("field", "field"),
            Zone("discard", "graveyard"),
        ),
        (CHEESE_TYPE, POWER_UP_TYPE),
        labels=(
            Label("once", limit="once"),
            Label("repetitive"),
            Label("forsight", limit="once", from_hand=True),
            Label("extra summon"),
        ),
        points=20,
        points_name="cheesy points",
        turn=TurnRules(
            coin_flip=True,
            first_draws=False,
            first_attacks=False,
            empty_deck="lose",
            looking_shuffles=True,
        ),
        battle=BattleRules(block="compare", attack="level", health="level", ends_plays=True),
    ),
}


class BrieForsight(Activated):
    """Forsight Effect: Draw 2 cards."""

    source = Source("cheeses.cards", 15)
    label = "forsight"

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 2)


class RicottaGetGoingTrigger(Triggered):
    """When this card is played, you may play 1 more cheese this turn."""

    source = Source("cheeses.cards", 27)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.adjust(ctx.you, "plays", 1, about="cheese", until=Until("end of turn"))


class FetaAccompliTrigger(Triggered):
    """When this card is played, destroy target enemy cheese with level 3 or less."""

    source = Source("cheeses.cards", 39)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def ready(self, ctx: Query) -> bool:
        return bool(
            ctx.targetable(
                [
                    card
                    for card in ctx.cards("field", ctx.enemies, kind="cheese")
                    if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 3
                ]
            )
        )

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(
            [
                card
                for card in ctx.cards("field", ctx.enemies, kind="cheese")
                if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 3
            ]
        )
        target = ctx.choose(ctx.you, options, purpose="destroy")
        ctx.destroy(target)


class MascarponyRule(Standing):
    """This card may attack twice each turn."""

    source = Source("cheeses.cards", 51)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.this, "attacks", 2, sets=True)


class BurrataPinataRule(Standing):
    """This card must be attacked first."""

    source = Source("cheeses.cards", 64)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "must be attacked first")


class BurrataPinataTrigger(Triggered):
    """When this card is destroyed, draw 2 cards."""

    source = Source("cheeses.cards", 65)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 2)


class CottageIndustryRepetitive(Activated):
    """Repetitive Effect: Create a "Crumb" token."""

    source = Source("cheeses.cards", 78)
    label = "repetitive"

    def resolve(self, ctx: Context) -> None:
        ctx.create(ctx.you, "Crumb", 1)


class StrangeQuarkOnce(Activated):
    """Effect: Swap the levels of this card and target enemy cheese with level 5 or less."""

    source = Source("cheeses.cards", 90)
    label = "once"

    def ready(self, ctx: Query) -> bool:
        return bool(
            ctx.targetable(
                [
                    card
                    for card in ctx.cards("field", ctx.enemies, kind="cheese")
                    if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 5
                ]
            )
        )

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(
            [
                card
                for card in ctx.cards("field", ctx.enemies, kind="cheese")
                if ctx.has_stat(card, "level")
                and ctx.value(card, "level") <= 5
                and card not in ctx.this
            ]
        )
        target = ctx.choose(ctx.you, options)
        ctx.swap_between([*ctx.this, *target], "level")


class ScapegoatsCheeseTrigger(Triggered):
    """Whenever another cheese you control is destroyed, gain 3 cheesy points."""

    source = Source("cheeses.cards", 103)
    event = "destroy"

    def matches(self, ctx: Query) -> bool:
        return any(
            "cheese" in card.kinds and card is not ctx.card and ctx.controller(card) == ctx.you
            for card in ctx.card_list(ctx.event.target)
        )

    def resolve(self, ctx: Context) -> None:
        ctx.gain_points(ctx.you, 3)


class CamembearTrigger(Triggered):
    """When this card is dealt damage, it gains 2 levels."""

    source = Source("cheeses.cards", 115)
    event = "damage"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.change(ctx.unmoved(ctx.this), "level", 2)


class PaneerDeathExperienceForsight(Activated):
    """Forsight Effect: If you have fewer cheesy points than your opponent, gain 7 cheesy points.
    Otherwise, draw a card.
    """

    source = Source("cheeses.cards", 127)
    label = "forsight"

    def resolve(self, ctx: Context) -> None:
        if ctx.points(ctx.you) < ctx.points(ctx.opponent):
            ctx.gain_points(ctx.you, 7)
        else:
            ctx.draw(ctx.you, 1)


class StinkingBishopRepetitive(Activated):
    """Repetitive Effect: Deal damage equal to this card's level to your opponent's cheesy points.
    """

    source = Source("cheeses.cards", 144)
    label = "repetitive"

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, ctx.stat(ctx.this, "level"))


class Pong4Trigger(Triggered):
    """At the end of your turn, deal 4 damage to your opponent's cheesy points."""

    source = Source("cheeses.cards", 2)
    event = "turn end"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, 4)


PONG_4_KEYWORD = Keyword("Pong", (Pong4Trigger(),))


class Pong1Trigger(Triggered):
    """At the end of your turn, deal 1 damage to your opponent's cheesy points."""

    source = Source("cheeses.cards", 2)
    event = "turn end"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.opponent, 1)


PONG_1_KEYWORD = Keyword("Pong", (Pong1Trigger(),))


class EpoissesOnTheBusTrigger(Triggered):
    """When this card is played, return target enemy cheese with level 4 or less to its owner's
    hand.
    """

    source = Source("cheeses.cards", 169)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def ready(self, ctx: Query) -> bool:
        return bool(
            ctx.targetable(
                [
                    card
                    for card in ctx.cards("field", ctx.enemies, kind="cheese")
                    if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 4
                ]
            )
        )

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(
            [
                card
                for card in ctx.cards("field", ctx.enemies, kind="cheese")
                if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 4
            ]
        )
        target = ctx.choose(ctx.you, options, purpose="put into the hand")
        ctx.move(target, "hand")


class MunsterUnderTheBedTrigger(Triggered):
    """When this card is destroyed, your opponent discards a random card."""

    source = Source("cheeses.cards", 183)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.at_random(ctx.cards("hand", ctx.opponent))
        ctx.discard(chosen)


class TaleggioRingleaderRule(Standing):
    """Your other smelly cheeses have +1 level."""

    source = Source("cheeses.cards", 197)

    def apply(self, ctx: StandingContext) -> None:
        ctx.boost(
            [
                card
                for card in ctx.cards("field", ctx.you, kind="cheese")
                if card is not ctx.card and ctx.has_tag(card, "smelly")
            ],
            "level",
            1,
        )


class LimburglarTrigger(Triggered):
    """When this card is played, put a random card from your opponent's hand into your hand."""

    source = Source("cheeses.cards", 209)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.at_random(ctx.cards("hand", ctx.opponent))
        ctx.move(chosen, "hand", seat=ctx.you)


class TheGreatUnwashedTrigger(Triggered):
    """At the start of your turn, you lose 4 cheesy points."""

    source = Source("cheeses.cards", 222)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.lose_points(ctx.you, 4)


class BackOfTheFridgeHorrorRule(Standing):
    """This card has +1 level for each smelly cheese in your graveyard."""

    source = Source("cheeses.cards", 234)

    def apply(self, ctx: StandingContext) -> None:
        ctx.boost(
            ctx.this,
            "level",
            len(
                [
                    card
                    for card in ctx.cards("discard", ctx.you, kind="cheese")
                    if ctx.has_tag(card, "smelly")
                ]
            ),
        )


class ColonelLivarotTrigger(Triggered):
    """When this card attacks, deal 1 damage to each enemy cheese."""

    source = Source("cheeses.cards", 245)
    event = "attack"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.cards("field", ctx.enemies, kind="cheese"), 1)


class PontLEekForsight(Activated):
    """Forsight Effect: Target enemy cheese loses 3 levels."""

    source = Source("cheeses.cards", 259)
    label = "forsight"

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese"))
        target = ctx.choose(ctx.you, options, purpose="lose levels")
        ctx.change(target, "level", -3)


class BlueCheeseTrigger(Triggered):
    """Whenever another cheese is destroyed, put a vein counter on this card."""

    source = Source("cheeses.cards", 275)
    event = "destroy"

    def matches(self, ctx: Query) -> bool:
        return any(
            "cheese" in card.kinds and card is not ctx.card
            for card in ctx.card_list(ctx.event.target)
        )

    def resolve(self, ctx: Context) -> None:
        ctx.add_counters(ctx.unmoved(ctx.this), "vein", 1)


class BlueCheeseRepetitive(Activated):
    """Repetitive Effect: Remove 3 vein counters from this card to take control of target enemy
    cheese.
    """

    source = Source("cheeses.cards", 276)
    label = "repetitive"

    def ready(self, ctx: Query) -> bool:
        return (
            any(ctx.counters([card], "vein") >= 3 for card in ctx.this)
            and bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese")))
        )

    def resolve(self, ctx: Context) -> None:
        if any(ctx.counters([card], "vein") >= 3 for card in ctx.this):
            ctx.add_counters(ctx.this, "vein", -3)
            options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese"))
            target = ctx.choose(ctx.you, options, purpose="take control of")
            ctx.take_control(ctx.you, target)


class GorgonZolaRepetitive(Activated):
    """Repetitive Effect: Target enemy cheese cannot attack until your next turn."""

    source = Source("cheeses.cards", 292)
    label = "repetitive"

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese"))
        target = ctx.choose(ctx.you, options)
        ctx.mark(target, "cannot attack", until=Until("start of next turn", ctx.you))


class RoqueStarTrigger(Triggered):
    """When this card destroys a cheese, draw a card, then gain 2 cheesy points."""

    source = Source("cheeses.cards", 305)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return (
            ctx.event.card is ctx.card
            and any("cheese" in card.kinds for card in ctx.card_list(ctx.event.target))
        )

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 1)
        ctx.gain_points(ctx.you, 2)


class CrumblyTrigger(Triggered):
    """When this card is destroyed, create a "Crumb" token."""

    source = Source("cheeses.cards", 5)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.create(ctx.you, "Crumb", 1)


CRUMBLY_KEYWORD = Keyword("Crumbly", (CrumblyTrigger(),))


class StiltonOnStiltsRule(Standing):
    """This card can attack directly."""

    source = Source("cheeses.cards", 319)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "attacks directly")


class DanishBluesSingerRule(Standing):
    """While you have fewer cheesy points than your opponent, this card has +3 levels."""

    source = Source("cheeses.cards", 334)

    def apply(self, ctx: StandingContext) -> None:
        if ctx.points(ctx.you) < ctx.points(ctx.opponent):
            ctx.boost(ctx.this, "level", 3)


class DoctorPenicilliumRepetitive(Activated):
    """Repetitive Effect: Choose one: target cheese gains 1 level; or target enemy cheese loses 1
    level.
    """

    source = Source("cheeses.cards", 346)
    label = "repetitive"

    def resolve(self, ctx: Context) -> None:
        option = ctx.choose_option(
            ctx.you, ["Target cheese gains 1 level", "Target enemy cheese loses 1 level"]
        )
        if option == 1:
            options = ctx.targetable(ctx.cards("field", kind="cheese"))
            target = ctx.choose(ctx.you, options, purpose="gain levels")
            ctx.change(target, "level", 1)
        elif option == 2:
            options2 = ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese"))
            target2 = ctx.choose(ctx.you, options2, purpose="lose levels")
            ctx.change(target2, "level", -1)


class GooeyTrigger(Triggered):
    """When this card is combined, draw a card."""

    source = Source("cheeses.cards", 8)
    event = "combine"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 1)


GOOEY_KEYWORD = Keyword("Gooey", (GooeyTrigger(),))


class LongArmedMozzarellaTrigger(Triggered):
    """When this card is played, you may combine it with another cheese you control."""

    source = Source("cheeses.cards", 366)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        if ctx.may(ctx.you, "combine it with another cheese you control"):
            options = ctx.combinable(
                [
                    card
                    for card in ctx.cards("field", ctx.you, kind="cheese")
                    if card is not ctx.card and card not in ctx.unmoved(ctx.this)
                ]
            )
            chosen = ctx.choose(ctx.you, options, purpose="combine")
            ctx.combine([*ctx.unmoved(ctx.this), *chosen])


class RacletteAvalancheTrigger(Triggered):
    """When this card is combined, deal 2 damage to each enemy cheese."""

    source = Source("cheeses.cards", 380)
    event = "combine"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.cards("field", ctx.enemies, kind="cheese"), 2)


class FontinaOfYouthRepetitive(Activated):
    """Repetitive Effect: Fully heal target cheese you control. Gain 2 cheesy points."""

    source = Source("cheeses.cards", 394)
    label = "repetitive"

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.you, kind="cheese")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.you, kind="cheese"))
        target = ctx.choose(ctx.you, options, purpose="heal")
        ctx.heal(target)
        ctx.gain_points(ctx.you, 2)


class TheProvoloneRangerRule(Standing):
    """While you control no other cheeses, this card has +2 levels."""

    source = Source("cheeses.cards", 410)

    def apply(self, ctx: StandingContext) -> None:
        if len(
            [card for card in ctx.cards("field", ctx.you, kind="cheese") if card is not ctx.card]
        ) == 0:
            ctx.boost(ctx.this, "level", 2)


class MontereyJackInTheBoxTrigger(Triggered):
    """When this card is destroyed, flip a coin. If heads, return it to your hand."""

    source = Source("cheeses.cards", 423)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        coin = ctx.flip()
        if coin == "heads":
            ctx.move(ctx.unmoved(ctx.this), "hand", seat=ctx.you)


class GruyereHoundTrigger(Triggered):
    """When this card is played, search your inventory for a melty cheese and put it into your hand.
    """

    source = Source("cheeses.cards", 436)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        options = [
            card
            for card in ctx.search(ctx.you, "deck", ctx.you, kind="cheese")
            if ctx.has_tag(card, "melty")
        ]
        chosen = ctx.choose(ctx.you, options, purpose="take")
        ctx.move(chosen, "hand", seat=ctx.you)


class EmmentalArithmeticRule(Standing):
    """This card has +1 level for each other cheese you control."""

    source = Source("cheeses.cards", 449)

    def apply(self, ctx: StandingContext) -> None:
        ctx.boost(
            ctx.this,
            "level",
            len(
                [
                    card
                    for card in ctx.cards("field", ctx.you, kind="cheese")
                    if card is not ctx.card
                ]
            ),
        )


class IndividuallyWrappedSingleForsight(Activated):
    """Forsight Effect: Create a copy of target melty cheese you control."""

    source = Source("cheeses.cards", 460)
    label = "forsight"

    def ready(self, ctx: Query) -> bool:
        return bool(
            ctx.targetable(
                [
                    card
                    for card in ctx.cards("field", ctx.you, kind="cheese")
                    if ctx.has_tag(card, "melty")
                ]
            )
        )

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(
            [
                card
                for card in ctx.cards("field", ctx.you, kind="cheese")
                if ctx.has_tag(card, "melty")
            ]
        )
        target = ctx.choose(ctx.you, options, purpose="copy")
        ctx.copy(ctx.you, target, 1)


class OaxacaYarnForsight(Activated):
    """Forsight Effect: Combine two cheeses you control."""

    source = Source("cheeses.cards", 473)
    label = "forsight"

    def resolve(self, ctx: Context) -> None:
        options = ctx.combinable(ctx.cards("field", ctx.you, kind="cheese"))
        chosen = ctx.choose(ctx.you, options, 2, purpose="combine")
        ctx.combine(chosen)


class UnmeltableHalloumiRule(Standing):
    """This card cannot be targeted."""

    source = Source("cheeses.cards", 492)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot be targeted")


class UnmeltableHalloumiRule2(Standing):
    """This card cannot combine."""

    source = Source("cheeses.cards", 493)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot combine")


class LancashireHotshotTrigger(Triggered):
    """When this card is played, deal 2 damage to target cheese or player."""

    source = Source("cheeses.cards", 522)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def ready(self, ctx: Query) -> bool:
        return bool(
            ctx.targetable(ctx.cards("field", kind="cheese")) or ctx.targetable_players(ctx.players)
        )

    def resolve(self, ctx: Context) -> None:
        target = ctx.choose_any(
            ctx.you,
            ctx.targetable(ctx.cards("field", kind="cheese")),
            ctx.targetable_players(ctx.players),
            "damage",
        )
        ctx.damage(target, 2)


class DoubleGloucesterOnce(Activated):
    """Effect: Double this card's level until end of turn."""

    source = Source("cheeses.cards", 537)
    label = "once"

    def resolve(self, ctx: Context) -> None:
        ctx.scale(ctx.this, "level", "double", until=Until("end of turn"))


class DonManchegoTrigger(Triggered):
    """When this card attacks, flip a coin. If heads, it gains 2 levels. Otherwise, it loses 1
    level.
    """

    source = Source("cheeses.cards", 550)
    event = "attack"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.card is ctx.card

    def resolve(self, ctx: Context) -> None:
        coin = ctx.flip()
        if coin == "heads":
            ctx.change(ctx.unmoved(ctx.this), "level", 2)
        else:
            ctx.change(ctx.unmoved(ctx.this), "level", -1)


class PecorinoCenturionRule(Standing):
    """Your cheeses named "Crumb" have +1 level."""

    source = Source("cheeses.cards", 562)

    def apply(self, ctx: StandingContext) -> None:
        ctx.boost(
            [
                card
                for card in ctx.cards("field", ctx.you, kind="cheese")
                if ctx.is_named(card, "Crumb")
            ],
            "level",
            1,
        )


class PecorinoCenturionTrigger(Triggered):
    """When this card is played, create a "Crumb" token."""

    source = Source("cheeses.cards", 563)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.create(ctx.you, "Crumb", 1)


class GoudaSamaritanTrigger(Triggered):
    """When this card is played, you may discard a card. If you do, summon a cheese with level 3 or
    less from your graveyard.
    """

    source = Source("cheeses.cards", 574)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        did = len(ctx.cards("hand", ctx.you)) >= 1 and ctx.may(ctx.you, "discard a card")
        if did:
            chosen = ctx.choose(ctx.you, ctx.cards("hand", ctx.you), purpose="discard")
            ctx.discard(chosen)
        if did:
            options = ctx.summonable(
                [
                    card
                    for card in ctx.cards("discard", ctx.you, kind="cheese")
                    if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 3
                ]
            )
            chosen2 = ctx.choose(ctx.you, options, purpose="summon")
            ctx.summon(ctx.you, chosen2)


class EdamMadeBackwardsTrigger(Triggered):
    """When this card is played, return a power up from your graveyard to your hand."""

    source = Source("cheeses.cards", 588)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(
            ctx.you, ctx.cards("discard", ctx.you, kind="power up"), purpose="put into the hand"
        )
        ctx.move(chosen, "hand", seat=ctx.you)


class MimoletteCannonballOnce(Activated):
    """Effect: Sacrifice this card to destroy target enemy cheese."""

    source = Source("cheeses.cards", 600)
    label = "once"

    def ready(self, ctx: Query) -> bool:
        return (
            any(ctx.is_in(card, "field") for card in ctx.this)
            and bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese")))
        )

    def resolve(self, ctx: Context) -> None:
        if any(ctx.is_in(card, "field") for card in ctx.this):
            ctx.sacrifice(ctx.you, ctx.this)
            options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese"))
            target = ctx.choose(ctx.you, options, purpose="destroy")
            ctx.destroy(target)


class RedLeicesterSquareRule(Standing):
    """This card cannot attack."""

    source = Source("cheeses.cards", 613)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot attack")


class RedLeicesterSquareRule2(Standing):
    """This card must be attacked first."""

    source = Source("cheeses.cards", 614)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "must be attacked first")


class RedLeicesterSquareTrigger(Triggered):
    """When this card is played, draw a card."""

    source = Source("cheeses.cards", 615)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 1)


class TheComteOfMonteCristoTrigger(Triggered):
    """When this card is destroyed, deal 4 damage to the enemy cheese with the highest level."""

    source = Source("cheeses.cards", 631)
    event = "destroy"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        options = ctx.extreme(ctx.cards("field", ctx.enemies, kind="cheese"), "level", highest=True)
        chosen = ctx.choose(ctx.you, options, purpose="damage")
        ctx.damage(chosen, 4)


class HeirloomTruckleTrigger(Triggered):
    """At the start of your turn, put an age counter on this card. If this card has 4 or more age
    counters, you win the game.
    """

    source = Source("cheeses.cards", 643)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.add_counters(ctx.unmoved(ctx.this), "age", 1)
        if ctx.counters(ctx.this, "age") >= 4:
            ctx.win(ctx.you)


class TheBigCheeseCost(PlayCost):
    """Extra Summon: Discard 2 cards."""

    source = Source("cheeses.cards", 658)

    def ready(self, ctx: Query) -> bool:
        return len(ctx.cards("hand", ctx.you)) >= 2

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(ctx.you, ctx.cards("hand", ctx.you), 2, purpose="discard")
        ctx.discard(chosen)


class TheBigCheeseRule(Standing):
    """Your other cheeses cannot be destroyed by effects."""

    source = Source("cheeses.cards", 659)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(
            [card for card in ctx.cards("field", ctx.you, kind="cheese") if card is not ctx.card],
            "cannot be destroyed by effects",
        )


class BigParmaCost(PlayCost):
    """Extra Summon: Sacrifice a cheese."""

    source = Source("cheeses.cards", 675)

    def ready(self, ctx: Query) -> bool:
        return len(ctx.cards("field", ctx.you, kind="cheese")) >= 1

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(
            ctx.you, ctx.cards("field", ctx.you, kind="cheese"), purpose="sacrifice"
        )
        ctx.sacrifice(ctx.you, chosen)


class BigParmaRepetitive(Activated):
    """Repetitive Effect: Pay 4 cheesy points to draw a card."""

    source = Source("cheeses.cards", 676)
    label = "repetitive"

    def ready(self, ctx: Query) -> bool:
        return ctx.points(ctx.you) >= 4

    def resolve(self, ctx: Context) -> None:
        if ctx.points(ctx.you) >= 4:
            ctx.pay_points(ctx.you, 4)
            ctx.draw(ctx.you, 1)


class BlackCheeseSummonerOnce(Activated):
    """Effect: Sacrifice another cheese to summon "Black Cheese" from your hand or inventory."""

    source = Source("cheeses.cards", 694)
    label = "once"

    def ready(self, ctx: Query) -> bool:
        return len(
            [card for card in ctx.cards("field", ctx.you, kind="cheese") if card is not ctx.card]
        ) >= 1

    def resolve(self, ctx: Context) -> None:
        if len(
            [card for card in ctx.cards("field", ctx.you, kind="cheese") if card is not ctx.card]
        ) >= 1:
            options = [
                card for card in ctx.cards("field", ctx.you, kind="cheese") if card is not ctx.card
            ]
            chosen = ctx.choose(ctx.you, options, purpose="sacrifice")
            ctx.sacrifice(ctx.you, chosen)
            options2 = ctx.summonable(
                [
                    card
                    for card in ctx.cards("hand", ctx.you) + ctx.search(ctx.you, "deck", ctx.you)
                    if ctx.is_named(card, "Black Cheese")
                ]
            )
            chosen2 = ctx.choose(ctx.you, options2, purpose="summon")
            ctx.summon(ctx.you, chosen2)


class BlackCheeseTrigger(Triggered):
    """When this card is summoned, all other cheeses lose 2 levels."""

    source = Source("cheeses.cards", 710)
    event = "summon"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.change(
            [card for card in ctx.cards("field", kind="cheese") if card is not ctx.card],
            "level",
            -2,
        )


class UnderTheGrillEffect(OnPlay):
    """Combine two cheeses you control, then draw a card."""

    source = Source("power-ups.cards", 2)

    def resolve(self, ctx: Context) -> None:
        options = ctx.combinable(ctx.cards("field", ctx.you, kind="cheese"))
        chosen = ctx.choose(ctx.you, options, 2, purpose="combine")
        ctx.combine(chosen)
        ctx.draw(ctx.you, 1)


class CheeseWireEffect(OnPlay):
    """Choose an enemy cheese. It loses levels equal to half its level (rounded up)."""

    source = Source("power-ups.cards", 13)

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(ctx.you, ctx.cards("field", ctx.enemies, kind="cheese"))
        ctx.change(chosen, "level", -((ctx.stat(chosen, "level") + 1) // 2))


class DownhillRaceEffect(OnPlay):
    """Roll a die. Target cheese you control gains that many levels until end of turn."""

    source = Source("power-ups.cards", 23)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.you, kind="cheese")))

    def resolve(self, ctx: Context) -> None:
        roll = ctx.roll(6)
        options = ctx.targetable(ctx.cards("field", ctx.you, kind="cheese"))
        target = ctx.choose(ctx.you, options, purpose="gain levels")
        ctx.change(target, "level", roll, until=Until("end of turn"))


class NothingLeftButDeBrieEffect(OnPlay):
    """Deal 4 damage to each cheese."""

    source = Source("power-ups.cards", 36)

    def resolve(self, ctx: Context) -> None:
        ctx.damage(ctx.cards("field", kind="cheese"), 4)


class CheeseDreamsEffect(OnPlay):
    """Look at the top 4 cards of your inventory and put one of them into your hand."""

    source = Source("power-ups.cards", 48)

    def resolve(self, ctx: Context) -> None:
        cards = ctx.top("deck", ctx.you, 4)
        ctx.look(ctx.you, cards)
        chosen = ctx.choose(ctx.you, cards, purpose="put into the hand")
        ctx.move(chosen, "hand", seat=ctx.you)


class LactoseIntoleranceEffect(OnPlay):
    """Your opponent sacrifices a cheese, then loses 2 cheesy points."""

    source = Source("power-ups.cards", 59)

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(
            ctx.opponent, ctx.cards("field", ctx.opponent, kind="cheese"), purpose="sacrifice"
        )
        ctx.sacrifice(ctx.opponent, chosen)
        ctx.lose_points(ctx.opponent, 2)


class WhoOpenedTheFridgeEffect(OnPlay):
    """Deal 2 damage to your opponent's cheesy points for each smelly cheese you control. Draw a
    card.
    """

    source = Source("power-ups.cards", 71)

    def resolve(self, ctx: Context) -> None:
        ctx.damage(
            ctx.opponent,
            ctx.capped(
                2 * len(
                    [
                        card
                        for card in ctx.cards("field", ctx.you, kind="cheese")
                        if ctx.has_tag(card, "smelly")
                    ]
                )
            ),
        )
        ctx.draw(ctx.you, 1)


class RindAndRepeatEffect(OnPlay):
    """Summon a cheese with level 4 or less from your graveyard."""

    source = Source("power-ups.cards", 82)

    def resolve(self, ctx: Context) -> None:
        options = ctx.summonable(
            [
                card
                for card in ctx.cards("discard", ctx.you, kind="cheese")
                if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 4
            ]
        )
        chosen = ctx.choose(ctx.you, options, purpose="summon")
        ctx.summon(ctx.you, chosen)


class PloughmansLunchEffect(OnPlay):
    """Choose one: gain 8 cheesy points; or your cheeses gain 1 level."""

    source = Source("power-ups.cards", 92)

    def resolve(self, ctx: Context) -> None:
        option = ctx.choose_option(ctx.you, ["Gain 8 cheesy points", "Your cheeses gain 1 level"])
        if option == 1:
            ctx.gain_points(ctx.you, 8)
        elif option == 2:
            ctx.change(ctx.cards("field", ctx.you, kind="cheese"), "level", 1)


class SmearCampaignEffect(OnPlay):
    """Target enemy cheese loses its effects. It loses 2 levels."""

    source = Source("power-ups.cards", 106)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="cheese"))
        target = ctx.choose(ctx.you, options)
        ctx.mark(target, "has no effects")
        ctx.change(target, "level", -2)


class FreeSamplesEffect(OnPlay):
    """Create 3 "Crumb" tokens. Your opponent draws a card."""

    source = Source("power-ups.cards", 118)

    def resolve(self, ctx: Context) -> None:
        ctx.create(ctx.you, "Crumb", 3)
        ctx.draw(ctx.opponent, 1)


class DutchAuctionEffect(OnPlay):
    """Pay 6 cheesy points to take control of target enemy cheese with level 4 or less."""

    source = Source("power-ups.cards", 128)

    def ready(self, ctx: Query) -> bool:
        return (
            ctx.points(ctx.you) >= 6
            and bool(
                ctx.targetable(
                    [
                        card
                        for card in ctx.cards("field", ctx.enemies, kind="cheese")
                        if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 4
                    ]
                )
            )
        )

    def resolve(self, ctx: Context) -> None:
        if ctx.points(ctx.you) >= 6:
            ctx.pay_points(ctx.you, 6)
            options = ctx.targetable(
                [
                    card
                    for card in ctx.cards("field", ctx.enemies, kind="cheese")
                    if ctx.has_stat(card, "level") and ctx.value(card, "level") <= 4
                ]
            )
            target = ctx.choose(ctx.you, options, purpose="take control of")
            ctx.take_control(ctx.you, target)


class WheyOutEffect(OnPlay):
    """Return a cheese you control to your hand. You may play 1 more cheese this turn."""

    source = Source("power-ups.cards", 139)

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(
            ctx.you, ctx.cards("field", ctx.you, kind="cheese"), purpose="put into the hand"
        )
        ctx.move(chosen, "hand", seat=ctx.you)
        ctx.adjust(ctx.you, "plays", 1, about="cheese", until=Until("end of turn"))


class TheMoonIsMadeOfItRequirement(PlayCost):
    """Play only if you have 10 or fewer cheesy points."""

    source = Source("power-ups.cards", 151)

    def ready(self, ctx: Query) -> bool:
        return ctx.points(ctx.you) <= 10


class TheMoonIsMadeOfItEffect(OnPlay):
    """Take an extra turn."""

    source = Source("power-ups.cards", 152)

    def resolve(self, ctx: Context) -> None:
        ctx.extra_turn(ctx.you)


class ClothesPegEffect(OnPlay):
    """Prevent the next 6 damage to you. Draw a card."""

    source = Source("power-ups.cards", 165)

    def resolve(self, ctx: Context) -> None:
        ctx.prevent(ctx.you, 6)
        ctx.draw(ctx.you, 1)


class NoWheyTrigger(Triggered):
    """When your opponent plays a power up, cancel it, then draw a card."""

    source = Source("power-ups.cards", 180)
    event = "play"
    interrupts = True

    def matches(self, ctx: Query) -> bool:
        return (
            ctx.event.seat not in (None, ctx.you)
            and any("power up" in card.kinds for card in ctx.card_list(ctx.event.target))
        )

    def resolve(self, ctx: Context) -> None:
        ctx.cancel(ctx.event)
        ctx.draw(ctx.you, 1)


class SayCheeseTrigger(Triggered):
    """When an enemy cheese attacks, return it to its owner's hand."""

    source = Source("power-ups.cards", 192)
    event = "attack"

    def matches(self, ctx: Query) -> bool:
        return any(
            "cheese" in card.kinds and ctx.controller(card) != ctx.you
            for card in ctx.card_list(ctx.event.card)
        )

    def resolve(self, ctx: Context) -> None:
        ctx.move(ctx.unmoved(ctx.card_list(ctx.event.card)), "hand")


class UnexpectedlySharpTrigger(Triggered):
    """When a cheese you control is attacked, it gains 3 levels."""

    source = Source("power-ups.cards", 204)
    event = "attack"

    def matches(self, ctx: Query) -> bool:
        return any(
            "cheese" in card.kinds and ctx.controller(card) == ctx.you
            for card in ctx.card_list(ctx.event.target)
        )

    def resolve(self, ctx: Context) -> None:
        ctx.change(ctx.unmoved(ctx.card_list(ctx.event.target)), "level", 3)


CARDS: list[Definition] = [
    Definition(
        "Brie",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["soft"],
        text="Forsight Effect: Draw 2 cards.",
        abilities=[BrieForsight()],
    ),
    Definition(
        "Ricotta Get Going",
        CHEESE_TYPE,
        stats={"level": 2},
        tags=["soft"],
        text="When this card is played, you may play 1 more cheese this turn.",
        abilities=[RicottaGetGoingTrigger()],
    ),
    Definition(
        "Feta Accompli",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["soft"],
        text="When this card is played, destroy target enemy cheese with level 3 or less.",
        abilities=[FetaAccompliTrigger()],
    ),
    Definition(
        "Mascarpony",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["soft"],
        text="This card may attack twice each turn.",
        abilities=[MascarponyRule()],
    ),
    Definition(
        "Burrata Piñata",
        CHEESE_TYPE,
        stats={"level": 2},
        tags=["soft"],
        text="This card must be attacked first.\nWhen this card is destroyed, draw 2 cards.",
        abilities=[BurrataPinataRule(), BurrataPinataTrigger()],
    ),
    Definition(
        "Cottage Industry",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["soft"],
        text="Repetitive Effect: Create a \"Crumb\" token.",
        abilities=[CottageIndustryRepetitive()],
    ),
    Definition(
        "Strange Quark",
        CHEESE_TYPE,
        stats={"level": 1},
        tags=["soft"],
        text="Effect: Swap the levels of this card and target enemy cheese with level 5 or less.",
        abilities=[StrangeQuarkOnce()],
    ),
    Definition(
        "Scapegoat's Cheese",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["soft"],
        text="Whenever another cheese you control is destroyed, gain 3 cheesy points.",
        abilities=[ScapegoatsCheeseTrigger()],
    ),
    Definition(
        "Camembear",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["soft"],
        text="When this card is dealt damage, it gains 2 levels.",
        abilities=[CamembearTrigger()],
    ),
    Definition(
        "Paneer-Death Experience",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["soft"],
        text=(
            "Forsight Effect: If you have fewer cheesy points than your opponent, gain 7 cheesy "
            "points. Otherwise, draw a card."
        ),
        abilities=[PaneerDeathExperienceForsight()],
    ),
    Definition(
        "Stinking Bishop",
        CHEESE_TYPE,
        stats={"level": 5},
        tags=["smelly"],
        text=(
            "Repetitive Effect: Deal damage equal to this card's level to your opponent's cheesy "
            "points."
        ),
        abilities=[StinkingBishopRepetitive()],
    ),
    Definition(
        "Gym Sock Tilsit",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["smelly"],
        text="Pong 4 (At the end of your turn, deal 4 damage to your opponent's cheesy points.)",
        abilities=[PONG_4_KEYWORD],
    ),
    Definition(
        "Époisses on the Bus",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["smelly"],
        text=(
            "Pong 1 (At the end of your turn, deal 1 damage to your opponent's cheesy "
            "points.)\nWhen this card is played, return target enemy cheese with level 4 or less "
            "to its owner's hand."
        ),
        abilities=[PONG_1_KEYWORD, EpoissesOnTheBusTrigger()],
    ),
    Definition(
        "Munster Under the Bed",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["smelly"],
        text="When this card is destroyed, your opponent discards a random card.",
        abilities=[MunsterUnderTheBedTrigger()],
    ),
    Definition(
        "Taleggio Ringleader",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["smelly"],
        text=(
            "Pong 1 (At the end of your turn, deal 1 damage to your opponent's cheesy "
            "points.)\nYour other smelly cheeses have +1 level."
        ),
        abilities=[PONG_1_KEYWORD, TaleggioRingleaderRule()],
    ),
    Definition(
        "Limburglar",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["smelly"],
        text=(
            "When this card is played, put a random card from your opponent's hand into your hand."
        ),
        abilities=[LimburglarTrigger()],
    ),
    Definition(
        "The Great Unwashed",
        CHEESE_TYPE,
        stats={"level": 6},
        tags=["smelly"],
        text="At the start of your turn, you lose 4 cheesy points.",
        abilities=[TheGreatUnwashedTrigger()],
    ),
    Definition(
        "Back-of-the-Fridge Horror",
        CHEESE_TYPE,
        stats={"level": 2},
        tags=["smelly"],
        text="This card has +1 level for each smelly cheese in your graveyard.",
        abilities=[BackOfTheFridgeHorrorRule()],
    ),
    Definition(
        "Colonel Livarot",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["smelly"],
        text="When this card attacks, deal 1 damage to each enemy cheese.",
        abilities=[ColonelLivarotTrigger()],
    ),
    Definition(
        "Pont l'Eek",
        CHEESE_TYPE,
        stats={"level": 2},
        tags=["smelly"],
        text=(
            "Pong 1 (At the end of your turn, deal 1 damage to your opponent's cheesy "
            "points.)\nForsight Effect: Target enemy cheese loses 3 levels."
        ),
        abilities=[PONG_1_KEYWORD, PontLEekForsight()],
    ),
    Definition(
        "Blue Cheese",
        CHEESE_TYPE,
        stats={"level": 6},
        tags=["veined"],
        text=(
            "Whenever another cheese is destroyed, put a vein counter on this card.\nRepetitive "
            "Effect: Remove 3 vein counters from this card to take control of target enemy cheese."
        ),
        abilities=[BlueCheeseTrigger(), BlueCheeseRepetitive()],
    ),
    Definition(
        "Gorgon Zola",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["veined"],
        text="Repetitive Effect: Target enemy cheese cannot attack until your next turn.",
        abilities=[GorgonZolaRepetitive()],
    ),
    Definition(
        "Roque Star",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["veined"],
        text="When this card destroys a cheese, draw a card, then gain 2 cheesy points.",
        abilities=[RoqueStarTrigger()],
    ),
    Definition(
        "Stilton on Stilts",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["veined"],
        text=(
            "Crumbly (When this card is destroyed, create a \"Crumb\" token.)\nThis card can "
            "attack directly."
        ),
        abilities=[CRUMBLY_KEYWORD, StiltonOnStiltsRule()],
    ),
    Definition(
        "Danish Blues Singer",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["veined"],
        text="While you have fewer cheesy points than your opponent, this card has +3 levels.",
        abilities=[DanishBluesSingerRule()],
    ),
    Definition(
        "Doctor Penicillium",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["veined"],
        text=(
            "Repetitive Effect: Choose one: target cheese gains 1 level; or target enemy cheese "
            "loses 1 level."
        ),
        abilities=[DoctorPenicilliumRepetitive()],
    ),
    Definition(
        "Long-Armed Mozzarella",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["melty"],
        text=(
            "Gooey (When this card is combined, draw a card.)\nWhen this card is played, you may "
            "combine it with another cheese you control."
        ),
        abilities=[GOOEY_KEYWORD, LongArmedMozzarellaTrigger()],
    ),
    Definition(
        "Raclette Avalanche",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["melty"],
        text="When this card is combined, deal 2 damage to each enemy cheese.",
        abilities=[RacletteAvalancheTrigger()],
    ),
    Definition(
        "Fontina of Youth",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["melty"],
        text=(
            "Gooey (When this card is combined, draw a card.)\nRepetitive Effect: Fully heal "
            "target cheese you control. Gain 2 cheesy points."
        ),
        abilities=[GOOEY_KEYWORD, FontinaOfYouthRepetitive()],
    ),
    Definition(
        "The Provolone Ranger",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["melty"],
        text="While you control no other cheeses, this card has +2 levels.",
        abilities=[TheProvoloneRangerRule()],
    ),
    Definition(
        "Monterey Jack-in-the-Box",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["melty"],
        text="When this card is destroyed, flip a coin. If heads, return it to your hand.",
        abilities=[MontereyJackInTheBoxTrigger()],
    ),
    Definition(
        "Gruyère Hound",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["melty"],
        text=(
            "When this card is played, search your inventory for a melty cheese and put it into "
            "your hand."
        ),
        abilities=[GruyereHoundTrigger()],
    ),
    Definition(
        "Emmental Arithmetic",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["melty"],
        text="This card has +1 level for each other cheese you control.",
        abilities=[EmmentalArithmeticRule()],
    ),
    Definition(
        "Individually Wrapped Single",
        CHEESE_TYPE,
        stats={"level": 2},
        tags=["processed"],
        text="Forsight Effect: Create a copy of target melty cheese you control.",
        abilities=[IndividuallyWrappedSingleForsight()],
    ),
    Definition(
        "Oaxaca Yarn",
        CHEESE_TYPE,
        stats={"level": 2},
        tags=["melty"],
        text=(
            "Gooey (When this card is combined, draw a card.)\nForsight Effect: Combine two "
            "cheeses you control."
        ),
        abilities=[GOOEY_KEYWORD, OaxacaYarnForsight()],
    ),
    Definition("Cheddar Gorgeous", CHEESE_TYPE, stats={"level": 5}, tags=["hard"]),
    Definition(
        "Unmeltable Halloumi",
        CHEESE_TYPE,
        stats={"level": 5},
        tags=["hard"],
        text="This card cannot be targeted.\nThis card cannot combine.",
        abilities=[UnmeltableHalloumiRule(), UnmeltableHalloumiRule2()],
    ),
    Definition(
        "Caerphilly Does It",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["hard"],
        text="Crumbly (When this card is destroyed, create a \"Crumb\" token.)",
        abilities=[CRUMBLY_KEYWORD],
    ),
    Definition(
        "Lancashire Hotshot",
        CHEESE_TYPE,
        stats={"level": 3},
        tags=["hard"],
        text=(
            "Crumbly (When this card is destroyed, create a \"Crumb\" token.)\nWhen this card is "
            "played, deal 2 damage to target cheese or player."
        ),
        abilities=[CRUMBLY_KEYWORD, LancashireHotshotTrigger()],
    ),
    Definition(
        "Double Gloucester",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["hard"],
        text="Effect: Double this card's level until end of turn.",
        abilities=[DoubleGloucesterOnce()],
    ),
    Definition(
        "Don Manchego",
        CHEESE_TYPE,
        stats={"level": 5},
        tags=["hard"],
        text=(
            "When this card attacks, flip a coin. If heads, it gains 2 levels. Otherwise, it loses "
            "1 level."
        ),
        abilities=[DonManchegoTrigger()],
    ),
    Definition(
        "Pecorino Centurion",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["hard"],
        text=(
            "Your cheeses named \"Crumb\" have +1 level.\nWhen this card is played, create a "
            "\"Crumb\" token."
        ),
        abilities=[PecorinoCenturionRule(), PecorinoCenturionTrigger()],
    ),
    Definition(
        "Gouda Samaritan",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["hard"],
        text=(
            "When this card is played, you may discard a card. If you do, summon a cheese with "
            "level 3 or less from your graveyard."
        ),
        abilities=[GoudaSamaritanTrigger()],
    ),
    Definition(
        "Edam, Made Backwards",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["hard"],
        text="When this card is played, return a power up from your graveyard to your hand.",
        abilities=[EdamMadeBackwardsTrigger()],
    ),
    Definition(
        "Mimolette Cannonball",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["hard"],
        text="Effect: Sacrifice this card to destroy target enemy cheese.",
        abilities=[MimoletteCannonballOnce()],
    ),
    Definition(
        "Red Leicester Square",
        CHEESE_TYPE,
        stats={"level": 6},
        tags=["hard"],
        text=(
            "This card cannot attack.\nThis card must be attacked first.\nWhen this card is "
            "played, draw a card."
        ),
        abilities=[
            RedLeicesterSquareRule(), RedLeicesterSquareRule2(), RedLeicesterSquareTrigger()
        ],
    ),
    Definition(
        "The Comté of Monte Cristo",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["hard"],
        text=(
            "When this card is destroyed, deal 4 damage to the enemy cheese with the highest level."
        ),
        abilities=[TheComteOfMonteCristoTrigger()],
    ),
    Definition(
        "Heirloom Truckle",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["hard"],
        text=(
            "At the start of your turn, put an age counter on this card. If this card has 4 or "
            "more age counters, you win the game."
        ),
        abilities=[HeirloomTruckleTrigger()],
    ),
    Definition(
        "The Big Cheese",
        CHEESE_TYPE,
        stats={"level": 7},
        tags=["hard"],
        text="Extra Summon: Discard 2 cards.\nYour other cheeses cannot be destroyed by effects.",
        abilities=[TheBigCheeseCost(), TheBigCheeseRule()],
    ),
    Definition(
        "Big Parma",
        CHEESE_TYPE,
        stats={"level": 8},
        tags=["hard"],
        text=(
            "Extra Summon: Sacrifice a cheese.\nRepetitive Effect: Pay 4 cheesy points to draw a "
            "card."
        ),
        abilities=[BigParmaCost(), BigParmaRepetitive()],
    ),
    Definition(
        "Black Cheese Summoner",
        CHEESE_TYPE,
        stats={"level": 4},
        tags=["cursed"],
        text=(
            "Effect: Sacrifice another cheese to summon \"Black Cheese\" from your hand or "
            "inventory."
        ),
        abilities=[BlackCheeseSummonerOnce()],
    ),
    Definition(
        "Black Cheese",
        CHEESE_TYPE,
        stats={"level": 10},
        tags=["cursed"],
        text=(
            "Can only be summoned by \"Black Cheese Summoner\".\nWhen this card is summoned, all "
            "other cheeses lose 2 levels."
        ),
        abilities=[BlackCheeseTrigger()],
        summoned_only_by=["Black Cheese Summoner"],
    ),
    Definition("Crumb", CHEESE_TYPE, stats={"level": 1}, tags=["token"], copies=4),
    Definition(
        "Under the Grill",
        POWER_UP_TYPE,
        text="Combine two cheeses you control, then draw a card.",
        abilities=[UnderTheGrillEffect()],
    ),
    Definition(
        "Cheese Wire",
        POWER_UP_TYPE,
        text="Choose an enemy cheese. It loses levels equal to half its level (rounded up).",
        abilities=[CheeseWireEffect()],
    ),
    Definition(
        "Downhill Race",
        POWER_UP_TYPE,
        text="Roll a die. Target cheese you control gains that many levels until end of turn.",
        abilities=[DownhillRaceEffect()],
    ),
    Definition(
        "Nothing Left but De-Brie",
        POWER_UP_TYPE,
        text="Deal 4 damage to each cheese.",
        abilities=[NothingLeftButDeBrieEffect()],
    ),
    Definition(
        "Cheese Dreams",
        POWER_UP_TYPE,
        text="Look at the top 4 cards of your inventory and put one of them into your hand.",
        abilities=[CheeseDreamsEffect()],
    ),
    Definition(
        "Lactose Intolerance",
        POWER_UP_TYPE,
        text="Your opponent sacrifices a cheese, then loses 2 cheesy points.",
        abilities=[LactoseIntoleranceEffect()],
    ),
    Definition(
        "Who Opened the Fridge?",
        POWER_UP_TYPE,
        text=(
            "Deal 2 damage to your opponent's cheesy points for each smelly cheese you control. "
            "Draw a card."
        ),
        abilities=[WhoOpenedTheFridgeEffect()],
    ),
    Definition(
        "Rind and Repeat",
        POWER_UP_TYPE,
        text="Summon a cheese with level 4 or less from your graveyard.",
        abilities=[RindAndRepeatEffect()],
    ),
    Definition(
        "Ploughman's Lunch",
        POWER_UP_TYPE,
        text="Choose one: gain 8 cheesy points; or your cheeses gain 1 level.",
        abilities=[PloughmansLunchEffect()],
    ),
    Definition(
        "Smear Campaign",
        POWER_UP_TYPE,
        text="Target enemy cheese loses its effects. It loses 2 levels.",
        abilities=[SmearCampaignEffect()],
    ),
    Definition(
        "Free Samples",
        POWER_UP_TYPE,
        text="Create 3 \"Crumb\" tokens. Your opponent draws a card.",
        abilities=[FreeSamplesEffect()],
    ),
    Definition(
        "Dutch Auction",
        POWER_UP_TYPE,
        text="Pay 6 cheesy points to take control of target enemy cheese with level 4 or less.",
        abilities=[DutchAuctionEffect()],
    ),
    Definition(
        "Whey Out",
        POWER_UP_TYPE,
        text="Return a cheese you control to your hand. You may play 1 more cheese this turn.",
        abilities=[WheyOutEffect()],
    ),
    Definition(
        "The Moon Is Made of It",
        POWER_UP_TYPE,
        text="Play only if you have 10 or fewer cheesy points.\nTake an extra turn.",
        abilities=[TheMoonIsMadeOfItRequirement(), TheMoonIsMadeOfItEffect()],
    ),
    Definition(
        "Clothes Peg",
        POWER_UP_TYPE,
        text="Prevent the next 6 damage to you. Draw a card.",
        abilities=[ClothesPegEffect()],
    ),
    Definition(
        "No Whey!",
        POWER_UP_TYPE,
        text="When your opponent plays a power up, cancel it, then draw a card.",
        abilities=[NoWheyTrigger()],
    ),
    Definition(
        "Say Cheese!",
        POWER_UP_TYPE,
        text="When an enemy cheese attacks, return it to its owner's hand.",
        abilities=[SayCheeseTrigger()],
    ),
    Definition(
        "Unexpectedly Sharp",
        POWER_UP_TYPE,
        text="When a cheese you control is attacked, it gains 3 levels.",
        abilities=[UnexpectedlySharpTrigger()],
    ),
]


DECKS: dict[str, DeckList] = {
    "hard-cheese": DeckList(
        "speed clash",
        [
            *["Cheddar Gorgeous"] * 2,
            "Unmeltable Halloumi",
            *["Caerphilly Does It"] * 2,
            *["Lancashire Hotshot"] * 2,
            "Double Gloucester",
            "Don Manchego",
            *["Pecorino Centurion"] * 2,
            "Edam, Made Backwards",
            "The Comté of Monte Cristo",
            "Red Leicester Square",
            "Stilton on Stilts",
            "Cheese Wire",
            "Ploughman's Lunch",
            "Clothes Peg",
            *["Downhill Race"] * 2,
        ],
    ),
    "melting-pot": DeckList(
        "standard",
        [
            *["Long-Armed Mozzarella"] * 3,
            *["Raclette Avalanche"] * 2,
            "Fontina of Youth",
            *["The Provolone Ranger"] * 2,
            *["Monterey Jack-in-the-Box"] * 2,
            "Gruyère Hound",
            *["Emmental Arithmetic"] * 2,
            *["Individually Wrapped Single"] * 2,
            *["Oaxaca Yarn"] * 2,
            *["Ricotta Get Going"] * 2,
            "Cottage Industry",
            "Burrata Piñata",
            *["Camembear"] * 2,
            "Mimolette Cannonball",
            "Gouda Samaritan",
            *["Brie"] * 2,
            "Big Parma",
            "Black Cheese Summoner",
            "Black Cheese",
            *["Under the Grill"] * 2,
            "Cheese Dreams",
            "Free Samples",
            *["Dutch Auction"] * 2,
            "Rind and Repeat",
            "Ploughman's Lunch",
            "Clothes Peg",
            "Unexpectedly Sharp",
        ],
    ),
    "soft-power": DeckList(
        "speed clash",
        [
            *["Brie"] * 2,
            "Ricotta Get Going",
            *["Feta Accompli"] * 2,
            "Mascarpony",
            "Burrata Piñata",
            *["Strange Quark"] * 2,
            "Scapegoat's Cheese",
            *["Camembear"] * 2,
            "Paneer-Death Experience",
            "Danish Blues Singer",
            "Whey Out",
            "The Moon Is Made of It",
            "Say Cheese!",
            "Unexpectedly Sharp",
            "Lactose Intolerance",
            "Smear Campaign",
        ],
    ),
    "stink-tank": DeckList(
        "standard",
        [
            *["Stinking Bishop"] * 2,
            *["Gym Sock Tilsit"] * 2,
            *["Époisses on the Bus"] * 2,
            *["Munster Under the Bed"] * 2,
            *["Taleggio Ringleader"] * 2,
            "Limburglar",
            *["The Great Unwashed"] * 2,
            *["Back-of-the-Fridge Horror"] * 2,
            *["Colonel Livarot"] * 2,
            *["Pont l'Eek"] * 2,
            "Blue Cheese",
            "Gorgon Zola",
            *["Roque Star"] * 2,
            "Danish Blues Singer",
            "Doctor Penicillium",
            *["Brie"] * 2,
            "Red Leicester Square",
            "The Big Cheese",
            "Heirloom Truckle",
            *["Who Opened the Fridge?"] * 2,
            *["Cheese Wire"] * 2,
            "Lactose Intolerance",
            "Smear Campaign",
            "Rind and Repeat",
            "Nothing Left but De-Brie",
            "No Whey!",
            "Say Cheese!",
        ],
    ),
}


POOL = CardPool("Cheesy Breach", formats=FORMATS, cards=CARDS, decks=DECKS)
