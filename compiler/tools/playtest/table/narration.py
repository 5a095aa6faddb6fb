"""A game's log as sentences in the game's own words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.emit.wording.english import conjugated
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.tools.playtest.table.endings import ending
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import Event, Result
from cardc.runtime.rules import Rules, Seat, Track

#: Events that come one for each card, and read better as one sentence.
_BY_THE_CARD = ("destroy", "discard", "draw", "look", "move", "pay", "reveal", "state")
_PREPOSITIONS = ("with", "to", "on", "from", "at", "for", "in", "up", "down", "out")


class Entry(NamedTuple):
    kind: Literal["turn", "phase", "move", "effect"]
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
        if seat == self.you:
            return f"You {verb}"
        return f"{self.who(seat)} {conjugated(verb, plural=False)}"

    def zone(self, key: str, seat: Seat | None) -> str:
        zone = next(zone for zone in self.rules.zones if zone.key == key)
        return f"{'the' if zone.shared else self.whose(seat)} {zone.name}"

    def shares(self, key: str) -> bool:
        return any(zone.key == key and zone.shared for zone in self.rules.zones)

    def points(self, amount: int) -> str:
        term = self.game.points
        return counted(amount, term.singular, term.plural) if term else counted(amount, "point")

    def stats(self, values: Mapping[str, int]) -> dict[str, str]:
        """By stat, in the game's order: `level 3`, or `E6`."""
        return {
            name: self._word(name, values[name])
            or f"{stat.prefix or stat.term.singular + ' '}{values[name]:,}"
            for name, stat in self.game.stats.items()
            if name in values and (values[name] or not stat.words)
        }

    def _word(self, stat: str, value: int) -> str:
        words = (*self.game.stats[stat].words, *self.game.stats[stat].other_words)
        return words[value - 1] if 0 < value <= len(words) else ""

    def track_value(self, track: Track, value: int) -> str:
        if track.words:
            return track.words[value - 1] if 0 < value <= len(track.words) else "none"
        return f"{value:,}"

    def track_name(self, key: str, amount: int = 2) -> str:
        track = self.game.tracks[key]
        return track.term.singular if amount == 1 or track.holds else track.term.plural

    def result(self, result: Result) -> str:
        how = ending(result, self.rules)
        if result.winner is not None:
            loser = "" if result.reason in ("card", "ending") else "the loser had "
            return f"{self.does(result.winner, 'win')}: {loser}{how}."
        if result.winners:
            return f"{_capital(listing(map(self.who, result.winners)))} win: {how}."
        said = {"draw": "A draw", "loss": "The game is lost", "unfinished": "Unfinished"}
        return f"{said[result.outcome]}: {how}."

    def tell(self, log: Sequence[Event]) -> Iterator[Entry]:
        def sameness(numbered: tuple[int, Event]) -> object:
            index, event = numbered
            if event.name in _BY_THE_CARD:
                return event._replace(target=None, amount=0, seen_by=None)
            return index

        heading, phases = "", {event.detail for event in log if event.name == "phase"}
        for _, group in groupby(enumerate(_worth_telling(log)), sameness):
            events = [event for _, event in group]
            event, sentence = events[0], self._sentence(events)
            if event.name in ("phase", "phase end"):
                # A phase in which nothing happens is not worth a line.
                heading = event.detail if event.name == "phase" and len(phases) > 1 else ""
            if not sentence:
                continue
            if heading:
                yield Entry("phase", heading)
            heading = ""
            if event.name == "turn start":
                yield Entry("turn", sentence)
            elif event.name in ("play", "activate", "use", "make"):
                card = event.target or event.card
                yield Entry("move", f"{sentence}.", None if event.seat == self.you else card)
            else:
                yield Entry(
                    "move" if event.name in ("attack", "by hand") else "effect", f"{sentence}."
                )

    def _sentence(self, events: Sequence[Event]) -> str:
        event = events[0]
        seat, victim, amount, detail = event.seat, event.victim, event.amount, event.detail
        unnamed = "A house rule" if event.source_seen_by is None else "A hidden card"
        card = event.card.name if event.card else unnamed
        target = _cards([each.target for each in events])
        whom = target if victim is None else self.who(victim)
        match event.name:
            case "turn start":
                return f"Turn {amount}: {self.who(seat)}"
            case (
                "turn end"
                | "deed"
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
                # Where no card has health, what the rules take off the table is only tidied away.
                how = "destroyed" if event.card or self.rules.battle.health else "discarded"
                return f"{target} {'are' if len(events) > 1 else 'is'} {how}"
            case "gain points" | "lose points":
                return f"{self.does(victim, event.name.split()[0])} {self.points(amount)}"
            case "heal":
                return f"{target} is healed by {amount:,}"
            case "combine":
                return f"{self.does(seat, 'combine')} {amount} cards, with {target} on top"
            case "change" if self.game.stats[detail].words:
                return ""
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
        return self._rarer_sentence(events, target, whom)

    def _rarer_sentence(self, events: Sequence[Event], target: str, whom: str) -> str:
        event = events[0]
        match event.name:
            case "make":
                said = self.does(event.seat, event.detail[:1].lower() + event.detail[1:])
                is_about_a_card = event.target or event.seen_by is not None
                picks = [target] * bool(is_about_a_card) + ([event.card.name] if event.card else [])
                picks += [self.who(event.victim)] * (event.victim is not None)
                picks += [event.word] * bool(event.word)
                if takes_an_object(event.detail) and is_about_a_card:
                    said += f" {picks.pop(0)}"
                return f"{said}: {listing(picks)}" if picks else said
            case "track":
                return self._track(event)
            case "state":
                verb = "are" if len(events) > 1 or whom == "you" else "is"
                how = "now" if event.amount > 0 else "no longer"
                return f"{_capital(whom)} {verb} {how} {event.detail}"
            case "owner" if event.seat is not None:
                return f"{self.does(event.seat, 'own')} {target} now"
            case "aim" if event.card:
                return f"{event.card.name} is aimed at {whom}"
            case "transform" if event.card:
                return f"{event.card.name} becomes {target}"
            case "create":
                zone = self.zone(event.detail, event.victim)
                return f"{self.does(event.seat, 'make')} {target} in {zone}"
            case "by hand":
                return f"{self.does(event.seat, 'change')} the table by hand"
            case "recast" if event.detail:
                return f"The game goes on with changes to {event.detail}"
            case "link" if event.card and event.target:
                return f"{event.card.name} is {event.detail} to {target}"
            case "reverse":
                return "Play changes direction"
        return ""

    def _track(self, event: Event) -> str:
        track = next(each for each in self.rules.tracks if each.key == event.detail)
        name, now = self.track_name(track.key), self.track_value(track, event.total)
        if not (track.shared or track.words or track.places):
            amount = f"{abs(event.amount):,} {self.track_name(track.key, abs(event.amount))}"
            verb = "gain" if event.amount > 0 else "lose"
            return f"{self.does(event.victim, verb)} {amount} ({now} now)"
        whose = "" if track.shared else f"{self.whose(event.victim)} "
        return _capital(f"{whose}{name}{f' ({event.word})' if event.word else ''}: now {now}")

    def _change(self, amount: int, stat: str) -> str:
        term = self.game.stats[stat].term
        verb = "gains" if amount > 0 else "loses"
        return f"{verb} {counted(abs(amount), term.singular, term.plural)}"


def _worth_telling(log: Sequence[Event]) -> Iterator[Event]:
    """Without the events that only repeat their neighbours."""
    made = None
    for index, event in enumerate(log):
        before = log[index - 1] if index else event
        if event.name == "summon" and (before.name, before.target) == ("play", event.target):
            continue
        if event.name == "make":
            made = event.target or _card_shown(log, index)
            event = event._replace(target=made)
        elif event.name in ("play", "summon") and made and event.target is made:
            made = None
            continue
        if event.name == "lose points" and before == event._replace(name="damage"):
            continue
        if event.name == "destroy":
            rest = (each for each in log[index:] if each.name != "destroy")
            if next(rest, event).name == "sacrifice":
                continue
        yield event


def _card_shown(log: Sequence[Event], index: int) -> Card | None:
    """A move's card was still hidden when the move was made, and may show as it is played."""
    for at in range(index + 1, len(log) if log[index].seen_by is not None else 0):
        if log[at].name in ("play", "summon") and log[at].seat == log[index].seat:
            return log[at].target
        # Paying for it comes first, and may be done by moves.
        if log[at].name in ("phase", "phase end", "turn end", "pass") or (
            log[at].name == "make" and log[at].seen_by is not None
        ):
            break
    return None


def _cards(cards: Sequence[Card | None]) -> str:
    copies = Counter(card.name for card in cards if card)
    names = [name + f" ×{count}" * (count > 1) for name, count in copies.items()]
    if hidden := len(cards) - copies.total():
        names.append("a card" if hidden == 1 else f"{hidden:,} cards")
    return listing(names)


def takes_an_object(move: str) -> bool:
    """Whether a card's name can follow a move's directly: `Attack with`, but not `Pull a Stunt`."""
    return " " not in move or move.split()[-1].lower() in _PREPOSITIONS


def _capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def _opening(phrase: str, card: Card | None) -> str:
    """A card's name keeps its own capitals at the start of a sentence."""
    return phrase if card or not phrase.startswith("a card") else f"A{phrase[1:]}"
