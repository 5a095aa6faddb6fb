"""Any Other Business: built by cardc. To change it, change the cards and build again."""

from cardc.runtime import (
    Activated,
    CardPool,
    CardType,
    Context,
    DeckList,
    Definition,
    Label,
    OnPlay,
    PlayCost,
    Query,
    Replacement,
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


FORMATS = {
    "standard": Rules(
        (
            Zone("deck", "draw pile", shared=True, seen_by="nobody"),
            Zone("hand", "hand", seen_by="owner", deal=5),
            Zone("field", "field"),
            Zone("discard", "discard pile", shared=True),
        ),
        (THING_TYPE, ACTION_TYPE),
        labels=(Label("action", limit="none", uses="action"),),
        max_players=6,
        turn=TurnRules(empty_deck="reshuffle", hand_limit=5),
    ),
}


class QuorumTrigger(Triggered):
    """At the start of your turn, if you control 8 or more things, you win the game."""

    source = Source("margins.cards", 5)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        if len(ctx.cards("field", ctx.you, kind="thing")) >= 8:
            ctx.win(ctx.you)


class TheClockOnTheWallRule(Standing):
    """This card cannot be targeted."""

    source = Source("margins.cards", 19)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot be targeted")


class TheClockOnTheWallTrigger(Triggered):
    """At the start of your turn, put a minute counter on this card. If this card has 8 or more
    minute counters, you win the game.
    """

    source = Source("margins.cards", 20)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.add_counters(ctx.unmoved(ctx.this), "minute", 1)
        if ctx.counters(ctx.this, "minute") >= 8:
            ctx.win(ctx.you)


class DoodleUprisingTrigger(Triggered):
    """At the start of your turn, if you control 4 or more doodle things, you win the game."""

    source = Source("margins.cards", 35)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        if len(
            [
                card
                for card in ctx.cards("field", ctx.you, kind="thing")
                if ctx.has_tag(card, "doodle")
            ]
        ) >= 4:
            ctx.win(ctx.you)


class TheFilibusterTrigger(Triggered):
    """Whenever you play an action, put a speech counter on this card."""

    source = Source("margins.cards", 48)
    event = "play"

    def matches(self, ctx: Query) -> bool:
        return (
            ctx.event.seat == ctx.you
            and any("action" in card.kinds for card in ctx.card_list(ctx.event.target))
        )

    def resolve(self, ctx: Context) -> None:
        ctx.add_counters(ctx.unmoved(ctx.this), "speech", 1)


class TheFilibusterTrigger2(Triggered):
    """At the start of your turn, if this card has 4 or more speech counters, you win the game."""

    source = Source("margins.cards", 49)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        if ctx.counters(ctx.this, "speech") >= 4:
            ctx.win(ctx.you)


class MeetingAdjournedRequirement(PlayCost):
    """Play only if you control 3 or more motion things."""

    source = Source("margins.cards", 62)

    def ready(self, ctx: Query) -> bool:
        return len(
            [
                card
                for card in ctx.cards("field", ctx.you, kind="thing")
                if ctx.has_tag(card, "motion")
            ]
        ) >= 3


class MeetingAdjournedEffect(OnPlay):
    """You win the game."""

    source = Source("margins.cards", 63)

    def resolve(self, ctx: Context) -> None:
        ctx.win(ctx.you)


class StickFigureTrigger(Triggered):
    """When this card is played, you may play 1 more thing this turn."""

    source = Source("margins.cards", 84)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.adjust(ctx.you, "plays", 1, about="thing", until=Until("end of turn"))


class HorseAllegedlyTrigger(Triggered):
    """When this card is played, draw a card."""

    source = Source("margins.cards", 95)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 1)


class HorseAllegedlyRule(Standing):
    """This card cannot be targeted."""

    source = Source("margins.cards", 96)

    def apply(self, ctx: StandingContext) -> None:
        ctx.mark(ctx.this, "cannot be targeted")


class TheBossWithFangsAction(Activated):
    """Action: Sacrifice this card to destroy target thing."""

    source = Source("margins.cards", 109)
    label = "action"

    def ready(self, ctx: Query) -> bool:
        return (
            any(ctx.is_in(card, "field") for card in ctx.this)
            and bool(ctx.targetable(ctx.cards("field", kind="thing")))
        )

    def resolve(self, ctx: Context) -> None:
        if any(ctx.is_in(card, "field") for card in ctx.this):
            ctx.sacrifice(ctx.you, ctx.this)
            options = ctx.targetable(ctx.cards("field", kind="thing"))
            target = ctx.choose(ctx.you, options, purpose="destroy")
            ctx.destroy(target)


class MarginGremlinAction(Activated):
    """Action: Put a random card from target opponent's hand into your hand."""

    source = Source("margins.cards", 121)
    label = "action"

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable_players(ctx.opponents))

    def resolve(self, ctx: Context) -> None:
        players = ctx.choose(ctx.you, ctx.targetable_players(ctx.opponents))
        chosen = ctx.at_random(ctx.cards("hand", players))
        ctx.move(chosen, "hand", seat=ctx.you)


class CoffeeRingWithLegsReplacement(Replacement):
    """If this card would be destroyed, put it on top of the draw pile instead."""

    source = Source("margins.cards", 132)
    event = "destroy"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.move(ctx.this, "deck")


class LeakyPenAction(Activated):
    """Action: Create an "Ink Blot" token. Discard a card."""

    source = Source("margins.cards", 143)
    label = "action"

    def resolve(self, ctx: Context) -> None:
        ctx.create(ctx.you, "Ink Blot", 1)
        chosen = ctx.choose(ctx.you, ctx.cards("hand", ctx.you), purpose="discard")
        ctx.discard(chosen)


class BiscuitPlateTrigger(Triggered):
    """At the start of your turn, draw a card."""

    source = Source("margins.cards", 157)
    event = "turn start"

    def matches(self, ctx: Query) -> bool:
        return ctx.event.seat == ctx.you

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 1)


class BottomlessBriefcaseRule(Standing):
    """Your hand limit is 8."""

    source = Source("margins.cards", 166)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.you, "hand limit", 8, sets=True)


class BottomlessBriefcaseTrigger(Triggered):
    """When this card is played, draw 2 cards."""

    source = Source("margins.cards", 167)
    event = "play"
    anywhere = True

    def matches(self, ctx: Query) -> bool:
        return ctx.event.target is ctx.card

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 2)


class SwivelChairRule(Standing):
    """You may play 1 more action each turn."""

    source = Source("margins.cards", 177)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.you, "plays", 1, about="action")


class MinuteTakerAction(Activated):
    """Action: Return an action from the discard pile to your hand."""

    source = Source("margins.cards", 188)
    label = "action"

    def resolve(self, ctx: Context) -> None:
        chosen = ctx.choose(
            ctx.you, ctx.cards("discard", kind="action"), purpose="put into the hand"
        )
        ctx.move(chosen, "hand", seat=ctx.you)


class OfficePlantTrigger(Triggered):
    """Whenever another thing you control is destroyed, draw 2 cards."""

    source = Source("margins.cards", 198)
    event = "destroy"

    def matches(self, ctx: Query) -> bool:
        return any(
            "thing" in card.kinds and card is not ctx.card and ctx.controller(card) == ctx.you
            for card in ctx.card_list(ctx.event.target)
        )

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 2)


class RedTapeRule(Standing):
    """Each opponent's hand limit is 3."""

    source = Source("margins.cards", 209)

    def apply(self, ctx: StandingContext) -> None:
        ctx.adjust(ctx.opponents, "hand limit", 3, sets=True)


class EraserEffect(OnPlay):
    """Destroy target enemy thing."""

    source = Source("margins.cards", 220)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="destroy")
        ctx.destroy(target)


class TakingTheCreditRequirement(PlayCost):
    """Play only if an opponent controls more things than you."""

    source = Source("margins.cards", 232)

    def ready(self, ctx: Query) -> bool:
        return any(
            len(ctx.cards("field", seat, kind="thing")) > len(
                ctx.cards("field", ctx.you, kind="thing")
            )
            for seat in ctx.opponents
        )


class TakingTheCreditEffect(OnPlay):
    """Take control of target enemy thing."""

    source = Source("margins.cards", 233)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", ctx.enemies, kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="take control of")
        ctx.take_control(ctx.you, target)


class BrainstormEffect(OnPlay):
    """Draw 3 cards. Each opponent draws a card."""

    source = Source("margins.cards", 247)

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 3)
        ctx.draw(ctx.opponents, 1)


class SorryImLateEffect(OnPlay):
    """Draw a card. If an opponent controls more things than you, you may play 2 more things this
    turn.
    """

    source = Source("margins.cards", 260)

    def resolve(self, ctx: Context) -> None:
        ctx.draw(ctx.you, 1)
        if any(
            len(ctx.cards("field", seat, kind="thing")) > len(
                ctx.cards("field", ctx.you, kind="thing")
            )
            for seat in ctx.opponents
        ):
            ctx.adjust(ctx.you, "plays", 2, about="thing", until=Until("end of turn"))


class CircleBackEffect(OnPlay):
    """Return target thing to its owner's hand, then draw a card."""

    source = Source("margins.cards", 275)

    def ready(self, ctx: Query) -> bool:
        return bool(ctx.targetable(ctx.cards("field", kind="thing")))

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(ctx.cards("field", kind="thing"))
        target = ctx.choose(ctx.you, options, purpose="put into the hand")
        ctx.move(target, "hand")
        ctx.draw(ctx.you, 1)


class FireDrillEffect(OnPlay):
    """Each player sacrifices two things."""

    source = Source("margins.cards", 286)

    def resolve(self, ctx: Context) -> None:
        for player in ctx.each(ctx.players):
            chosen = ctx.choose(
                player, ctx.cards("field", player, kind="thing"), 2, purpose="sacrifice"
            )
            ctx.sacrifice(player, chosen)


class PhotocopierAccidentEffect(OnPlay):
    """Create a copy of target doodle thing."""

    source = Source("margins.cards", 298)

    def ready(self, ctx: Query) -> bool:
        return bool(
            ctx.targetable(
                [card for card in ctx.cards("field", kind="thing") if ctx.has_tag(card, "doodle")]
            )
        )

    def resolve(self, ctx: Context) -> None:
        options = ctx.targetable(
            [card for card in ctx.cards("field", kind="thing") if ctx.has_tag(card, "doodle")]
        )
        target = ctx.choose(ctx.you, options, purpose="copy")
        ctx.copy(ctx.you, target, 1)


class MattersArisingEffect(OnPlay):
    """Summon a thing from the discard pile."""

    source = Source("margins.cards", 308)

    def resolve(self, ctx: Context) -> None:
        options = ctx.summonable(ctx.cards("discard", kind="thing"))
        chosen = ctx.choose(ctx.you, options, purpose="summon")
        ctx.summon(ctx.you, chosen)


class HiddenAgendaEffect(OnPlay):
    """Search the draw pile for a motion thing and put it into your hand."""

    source = Source("margins.cards", 318)

    def resolve(self, ctx: Context) -> None:
        options = [
            card
            for card in ctx.search(ctx.you, "deck", kind="thing")
            if ctx.has_tag(card, "motion")
        ]
        chosen = ctx.choose(ctx.you, options, purpose="take")
        ctx.move(chosen, "hand", seat=ctx.you)


class CouldHaveBeenAnEmailEffect(OnPlay):
    """Flip a coin. If heads, target opponent skips their next turn. Otherwise, draw 2 cards."""

    source = Source("margins.cards", 329)

    def resolve(self, ctx: Context) -> None:
        coin = ctx.flip()
        if coin == "heads":
            players = ctx.choose(ctx.you, ctx.targetable_players(ctx.opponents))
            ctx.skip_turn(players)
        else:
            ctx.draw(ctx.you, 2)


class TeamBuildingExerciseEffect(OnPlay):
    """Choose one: create 2 "Ink Blot" tokens; or destroy all things named "Ink Blot"."""

    source = Source("margins.cards", 341)

    def resolve(self, ctx: Context) -> None:
        option = ctx.choose_option(
            ctx.you, ["Create 2 \"Ink Blot\" tokens", "Destroy all things named \"Ink Blot\""]
        )
        if option == 1:
            ctx.create(ctx.you, "Ink Blot", 2)
        elif option == 2:
            ctx.destroy(
                [
                    card
                    for card in ctx.cards("field", kind="thing")
                    if ctx.is_named(card, "Ink Blot")
                ]
            )


CARDS: list[Definition] = [
    Definition(
        "Quorum",
        THING_TYPE,
        tags=["motion"],
        text="At the start of your turn, if you control 8 or more things, you win the game.",
        abilities=[QuorumTrigger()],
    ),
    Definition(
        "The Clock on the Wall",
        THING_TYPE,
        tags=["motion"],
        text=(
            "This card cannot be targeted.\nAt the start of your turn, put a minute counter on "
            "this card. If this card has 8 or more minute counters, you win the game."
        ),
        abilities=[TheClockOnTheWallRule(), TheClockOnTheWallTrigger()],
        copies=2,
    ),
    Definition(
        "Doodle Uprising",
        THING_TYPE,
        tags=["motion"],
        text="At the start of your turn, if you control 4 or more doodle things, you win the game.",
        abilities=[DoodleUprisingTrigger()],
    ),
    Definition(
        "The Filibuster",
        THING_TYPE,
        tags=["motion"],
        text=(
            "Whenever you play an action, put a speech counter on this card.\nAt the start of your "
            "turn, if this card has 4 or more speech counters, you win the game."
        ),
        abilities=[TheFilibusterTrigger(), TheFilibusterTrigger2()],
    ),
    Definition(
        "Meeting Adjourned",
        ACTION_TYPE,
        text="Play only if you control 3 or more motion things.\nYou win the game.",
        abilities=[MeetingAdjournedRequirement(), MeetingAdjournedEffect()],
    ),
    Definition("Ink Blot", THING_TYPE, tags=["doodle"], copies=3),
    Definition(
        "Stick Figure",
        THING_TYPE,
        tags=["doodle"],
        text="When this card is played, you may play 1 more thing this turn.",
        abilities=[StickFigureTrigger()],
        copies=2,
    ),
    Definition(
        "Horse, Allegedly",
        THING_TYPE,
        tags=["doodle"],
        text="When this card is played, draw a card.\nThis card cannot be targeted.",
        abilities=[HorseAllegedlyTrigger(), HorseAllegedlyRule()],
    ),
    Definition(
        "The Boss, with Fangs",
        THING_TYPE,
        tags=["doodle"],
        text="Action: Sacrifice this card to destroy target thing.",
        abilities=[TheBossWithFangsAction()],
    ),
    Definition(
        "Margin Gremlin",
        THING_TYPE,
        tags=["doodle"],
        text="Action: Put a random card from target opponent's hand into your hand.",
        abilities=[MarginGremlinAction()],
    ),
    Definition(
        "Coffee Ring with Legs",
        THING_TYPE,
        tags=["doodle"],
        text="If this card would be destroyed, put it on top of the draw pile instead.",
        abilities=[CoffeeRingWithLegsReplacement()],
    ),
    Definition(
        "Leaky Pen",
        THING_TYPE,
        text="Action: Create an \"Ink Blot\" token. Discard a card.",
        abilities=[LeakyPenAction()],
    ),
    Definition(
        "Biscuit Plate",
        THING_TYPE,
        text="At the start of your turn, draw a card.",
        abilities=[BiscuitPlateTrigger()],
        copies=2,
    ),
    Definition(
        "Bottomless Briefcase",
        THING_TYPE,
        text="Your hand limit is 8.\nWhen this card is played, draw 2 cards.",
        abilities=[BottomlessBriefcaseRule(), BottomlessBriefcaseTrigger()],
    ),
    Definition(
        "Swivel Chair",
        THING_TYPE,
        text="You may play 1 more action each turn.",
        abilities=[SwivelChairRule()],
    ),
    Definition(
        "Minute Taker",
        THING_TYPE,
        text="Action: Return an action from the discard pile to your hand.",
        abilities=[MinuteTakerAction()],
    ),
    Definition(
        "Office Plant",
        THING_TYPE,
        text="Whenever another thing you control is destroyed, draw 2 cards.",
        abilities=[OfficePlantTrigger()],
    ),
    Definition(
        "Red Tape", THING_TYPE, text="Each opponent's hand limit is 3.", abilities=[RedTapeRule()]
    ),
    Definition(
        "Eraser",
        ACTION_TYPE,
        text="Destroy target enemy thing.",
        abilities=[EraserEffect()],
        copies=3,
    ),
    Definition(
        "Taking the Credit",
        ACTION_TYPE,
        text=(
            "Play only if an opponent controls more things than you.\nTake control of target enemy "
            "thing."
        ),
        abilities=[TakingTheCreditRequirement(), TakingTheCreditEffect()],
        copies=2,
    ),
    Definition(
        "Brainstorm",
        ACTION_TYPE,
        text="Draw 3 cards. Each opponent draws a card.",
        abilities=[BrainstormEffect()],
        copies=2,
    ),
    Definition(
        "Sorry I'm Late",
        ACTION_TYPE,
        text=(
            "Draw a card. If an opponent controls more things than you, you may play 2 more things "
            "this turn."
        ),
        abilities=[SorryImLateEffect()],
        copies=3,
    ),
    Definition(
        "Circle Back",
        ACTION_TYPE,
        text="Return target thing to its owner's hand, then draw a card.",
        abilities=[CircleBackEffect()],
        copies=2,
    ),
    Definition(
        "Fire Drill",
        ACTION_TYPE,
        text="Each player sacrifices two things.",
        abilities=[FireDrillEffect()],
    ),
    Definition(
        "Photocopier Accident",
        ACTION_TYPE,
        text="Create a copy of target doodle thing.",
        abilities=[PhotocopierAccidentEffect()],
    ),
    Definition(
        "Matters Arising",
        ACTION_TYPE,
        text="Summon a thing from the discard pile.",
        abilities=[MattersArisingEffect()],
    ),
    Definition(
        "Hidden Agenda",
        ACTION_TYPE,
        text="Search the draw pile for a motion thing and put it into your hand.",
        abilities=[HiddenAgendaEffect()],
    ),
    Definition(
        "Could Have Been an Email",
        ACTION_TYPE,
        text=(
            "Flip a coin. If heads, target opponent skips their next turn. Otherwise, draw 2 cards."
        ),
        abilities=[CouldHaveBeenAnEmailEffect()],
    ),
    Definition(
        "Team-Building Exercise",
        ACTION_TYPE,
        text="Choose one: create 2 \"Ink Blot\" tokens; or destroy all things named \"Ink Blot\".",
        abilities=[TeamBuildingExerciseEffect()],
    ),
]


DECKS: dict[str, DeckList] = {
}


POOL = CardPool("Any Other Business", formats=FORMATS, cards=CARDS, decks=DECKS)
