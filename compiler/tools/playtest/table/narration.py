"""A game's log as sentences in the game's own words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.tools.playtest.table.endings import ending
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import Event, Result
from cardc.runtime.rules import Rules, Seat

#: Events that come one for each card, and read better as one sentence.
_BY_THE_CARD = ("discard", "draw", "look", "move", "pay", "reveal")


class Entry(NamedTuple):
    kind: Literal["turn", "move", "effect"]
    sentence: str
    #: A card whose text the reader may not have seen.
    card: Card | None = None


class Narrator:
    def __init__(self, game: GameDefinition, rules: Rules, you: Seat | None) -> None:
        """`you` is the one person at the table, if there is just one."""
        self.game = game
        self.rules = rules
        self.you = you

    def who(self, seat: Seat | None) -> str:
        return "you" if seat == self.you else f"Player {(seat or 0) + 1}"

    def whose(self, seat: Seat | None) -> str:
        return "your" if seat == self.you else f"{self.who(seat)}'s"

    def does(self, seat: Seat | None, verb: str) -> str:
        """`You draw`, or `Player 2 draws`."""
        return f"You {verb}" if seat == self.you else f"{self.who(seat)} {verb}s"

    def zone(self, key: str, seat: Seat | None) -> str:
        zone = next(zone for zone in self.rules.zones if zone.key == key)
        return f"{'the' if zone.shared else self.whose(seat)} {zone.name}"

    def points(self, amount: int) -> str:
        term = self.game.points
        return counted(amount, term.singular, term.plural) if term else counted(amount, "point")

    def stats(self, values: Mapping[str, int]) -> dict[str, str]:
        """By stat, in the game's order: `level 3`, or `E6`."""
        return {
            name: f"{stat.prefix or stat.term.singular + ' '}{values[name]:,}"
            for name, stat in self.game.stats.items()
            if name in values
        }

    def result(self, result: Result) -> str:
        how = ending(result, self.rules)
        if result.outcome == "win":
            loser = "" if result.reason == "card" else "the loser had "
            return f"{self.does(result.winner, 'win')}: {loser}{how}."
        return f"{'A draw' if result.outcome == 'draw' else 'Unfinished'}: {how}."

    def tell(self, log: Sequence[Event]) -> Iterator[Entry]:
        def sameness(numbered: tuple[int, Event]) -> object:
            index, event = numbered
            if event.name in _BY_THE_CARD:
                return event._replace(target=None, amount=0, seen_by=None)
            return index

        for _, group in groupby(enumerate(_worth_telling(log)), sameness):
            events = [event for _, event in group]
            event, sentence = events[0], self._sentence(events)
            if not sentence:
                continue
            if event.name == "turn start":
                yield Entry("turn", sentence)
            elif event.name in ("play", "activate", "use"):
                card = event.target or event.card
                yield Entry("move", f"{sentence}.", None if event.seat == self.you else card)
            else:
                yield Entry("move" if event.name == "attack" else "effect", f"{sentence}.")

    def _sentence(self, events: Sequence[Event]) -> str:
        event = events[0]
        seat, victim, amount, detail = event.seat, event.victim, event.amount, event.detail
        card = event.card.name if event.card else "A house rule"
        target = _cards([each.target for each in events])
        whom = target if victim is None else self.who(victim)
        match event.name:
            case "turn start":
                return f"Turn {amount}: {self.who(seat)}"
            case (
                "turn end"
                | "leave"
                | "lose game"
                | "attack over"
                | "defend over"
                | "destroy player"
                | "lose shield"
            ):
                return ""
            case "draw" | "discard" | "activate" | "sacrifice" | "reveal":
                return f"{self.does(seat, event.name)} {target}"
            case "play":
                return f"{self.does(seat, 'play')} {target} {detail}".rstrip()
            case "use":
                return f"{self.does(seat, 'use')} {card}" + (" from the hand" if amount else "")
            case "summon":
                return f"{self.does(seat, 'summon')} {target}"
            case "attack":
                return f"{self.does(seat, 'attack')} {whom} with {card}"
            case "defend":
                return f"{self.does(seat, 'defend')} with {card}"
            case "damage":
                return f"{card} deals {amount:,} damage to {whom}"
            case "destroy":
                return f"{target} is destroyed"
            case "gain points" | "lose points":
                return f"{self.does(victim, event.name.split()[0])} {self.points(amount)}"
            case "heal":
                return f"{target} is healed by {amount:,}"
            case "combine":
                return f"{self.does(seat, 'combine')} {amount} cards, with {target} on top"
            case "change":
                return f"{target} {self._change(amount, detail)}" if amount else ""
            case "counters":
                counters = counted(abs(amount), f"{detail} counter".strip())
                return f"{target} {'gains' if amount > 0 else 'loses'} {counters}" if amount else ""
            case "control":
                return f"{self.does(seat, 'take')} control of {target}"
            case "move":
                verb = "go" if len(events) > 1 else "goes"
                return f"{_opening(target, event.target)} {verb} to {self.zone(detail, victim)}"
            case "look":
                return f"{self.does(seat, 'look')} at {target}"
            case "shuffle":
                return f"{self.does(seat, 'shuffle')} {self.zone(detail, seat)}"
            case "pay":
                paid = f"{sum(each.amount for each in events):,} {self.rules.payment.resource}"
                return f"{self.does(seat, 'pay')} {paid}" + (f": {target}" if event.target else "")
            case "flip":
                return f"The coin shows {detail}"
            case "roll":
                return f"The die shows {amount}"
            case "trigger":
                # A house rule shows in what it does.
                return f"{card} takes effect" if event.card else ""
            case "replace":
                return f"{card} changes what would have happened"
            case "cancel":
                return f"{card} cancels the {detail}"
            case "skip":
                return f"{self.does(seat, 'skip')} a turn"
            case "fall":
                return f"{self.does(seat, 'leave')} the game" if self.rules.max_players > 2 else ""
        return ""

    def _change(self, amount: int, stat: str) -> str:
        term = self.game.stats[stat].term
        verb = "gains" if amount > 0 else "loses"
        return f"{verb} {counted(abs(amount), term.singular, term.plural)}"


def _worth_telling(log: Sequence[Event]) -> Iterator[Event]:
    """Without the events that only repeat their neighbours."""
    for index, event in enumerate(log):
        before = log[index - 1] if index else event
        if event.name == "summon" and (before.name, before.target) == ("play", event.target):
            continue
        if event.name == "lose points" and before == event._replace(name="damage"):
            continue
        if event.name == "destroy":
            rest = (each for each in log[index:] if each.name != "destroy")
            if next(rest, event).name == "sacrifice":
                continue
        yield event


def _cards(cards: Sequence[Card | None]) -> str:
    names = [card.name for card in cards if card]
    if hidden := len(cards) - len(names):
        names.append("a card" if hidden == 1 else f"{hidden:,} cards")
    return listing(names)


def _opening(phrase: str, card: Card | None) -> str:
    """A card's name keeps its own capitals at the start of a sentence."""
    return phrase if card or not phrase.startswith("a card") else f"A{phrase[1:]}"
