"""A choice as a question with numbered options, which a person answers a pick at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.bots.instinct import cheapest_payment
from cardc.compiler.tools.playtest.table.layout import field_names
from cardc.compiler.tools.playtest.table.narration import Narrator, takes_an_object
from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.choices import PASS, Answer, Choice, Move, Option, Value
from cardc.runtime.rules import FIELD, HAND
from cardc.runtime.view import View


class Item(NamedTuple):
    label: str
    #: The options that it adds to the answer. None at all means "that is all".
    picks: Answer
    detail: str = ""


class Menu:
    def __init__(self, choice: Choice, view: View, narrator: Narrator) -> None:
        self._choice = choice
        self.kind = choice.kind
        self._view = view
        self._has_phases = bool(view.phase)
        self._slots = {
            card: slot
            for zone in narrator.rules.zones
            for player in view.players
            for slot, card in enumerate(player.piles.get(zone.key, ()) if zone.slots else (), 1)
        }
        self._narrator = narrator
        self._names = field_names(view)
        self._placed = {
            placed.card: (seat, placed)
            for seat, player in enumerate(view.players)
            for placed in player.field
            if placed.card
        }
        self.picked: list[int] = []
        #: Set once the picks so far make a whole answer.
        self.answer: Answer | None = None

    @property
    def only_answer(self) -> Answer | None:
        """The answer to a choice that leaves nothing to decide. A move is always asked for."""
        if list(self._choice.options) == [PASS]:
            return (0,)
        if self._choice.kind == "move" or self._choice.unseen:
            return None
        answers = self._choice.answers(self._label)
        first = next(answers, None)
        return first if next(answers, None) is None else None

    @property
    def question(self) -> str:
        choice, resource = self._choice, self._narrator.rules.payment.resource
        source = choice.source.name if choice.source else ""
        match choice.kind:
            case "move":
                return f"{self._view.phase}: your move." if self._has_phases else "Your move."
            case "first player":
                return "You won the coin flip. Who goes first?"
            case "answer":
                return f"Answer {source or 'that'} with a card?"
            case "defend":
                return f"Defend against {source} with which card?"
            case "way to pay":
                return f"Pay{f' for {source}' if source else ''} with what?"
            case "pay":
                reason = {"attack": "to attack with", "defend": "to defend against"}
                what = f" {reason.get(choice.purpose, 'for')} {source}" if source else ""
                return f"Pay {choice.price:,} {resource}{what}.{self._so_far()}"
            case "may":
                asked = f"do you want to {choice.purpose.rstrip('.')}?"
            case "option":
                asked = f"choose one{f' ({choice.purpose})' if choice.purpose else ''}."
            case _:
                count = ("up to " if choice.fewest < choice.most else "") + f"{choice.most:,}"
                purpose = f" to {choice.purpose}" if choice.purpose not in ("", "choose") else ""
                asked = f"choose {count}{purpose}.{self._so_far()}"
        return f"{source}: {asked}" if source else asked[0].upper() + asked[1:]

    @property
    def items(self) -> list[Item]:
        choice = self._choice
        items: list[Item] = []
        if choice.price and not self.picked:
            cheapest = cheapest_payment(choice)
            total = sum(choice.worth[index] for index in cheapest)
            items.append(
                Item(f"the least wasteful (worth {total:,})", cheapest, self._list(cheapest))
            )
        labels = set()
        for index, option in enumerate(choice.options):
            label = self._label(option)
            # Copies are listed once, unless several may be picked or they are picked blind.
            is_new = label not in labels or choice.most > 1 or option is None
            if is_new and index not in self.picked:
                labels.add(label)
                items.append(Item(label, (index,), self._detail(option)))
        if choice.fewest <= len(self.picked) and choice.fewest < choice.most and not choice.price:
            if choice.kind == "way to pay":
                items.insert(0, Item("pay in the usual way", ()))
            else:
                items.append(Item("no more" if self.picked else "none", ()))
        return items

    def pick(self, items: Sequence[Item]) -> str | None:
        """Takes these picks, or else says what is wrong with them."""
        choice = self._choice
        picked = self.picked + [index for item in items for index in item.picks]
        if len(set(picked)) < len(picked):
            return "That picks the same card twice."
        if len(picked) > choice.most:
            return f"Type {counted(choice.most - len(self.picked), 'number')} at most."
        if choice.price:
            spare = sum(choice.worth[index] for index in picked) - choice.price
            if unneeded := [index for index in picked if choice.worth[index] <= spare]:
                self.picked = []
                return f"That is enough without {self._list(unneeded[:1])}. Choose again."
            is_whole = spare >= 0
        else:
            is_whole = len(picked) == choice.most or any(not item.picks for item in items)
        self.picked = picked
        if is_whole:
            self.answer = tuple(picked)
        return None

    def _so_far(self) -> str:
        return f" So far: {self._list(self.picked)}." if self.picked else ""

    def _list(self, indexes: Sequence[int]) -> str:
        return listing(self._label(self._choice.options[index]) for index in indexes)

    def _label(self, option: Option | Value) -> str:
        if option is None:
            return "a hidden card"
        if isinstance(option, str):
            return option
        if isinstance(option, Value):
            return option.text
        if isinstance(option, int):
            return self._narrator.who(option)
        if isinstance(option, Move):
            return self._move(option)
        if option in self._placed and not self._narrator.shares(FIELD):
            return f"{self._narrator.whose(self._placed[option][0])} {self._card(option)}"
        return self._card(option)

    def _card(self, card: Card) -> str:
        stats = self._placed[card][1].stats if card in self._placed else card.definition.stats
        payment, battle = self._narrator.rules.payment, self._narrator.rules.battle
        if self._choice.price:
            stats = {name: value for name, value in stats.items() if name == payment.worth}
        elif card in self._placed and not self._has_phases:
            fighting = (battle.attack, battle.health, battle.defense)
            stats = {name: value for name, value in stats.items() if name in fighting}
        slot = [f"slot {self._slots[card]}"] if card in self._slots else []
        shown = ", ".join([*slot, *self._narrator.stats(stats).values()])
        return self._names.get(card, card.name) + (f" ({shown})" if shown else "")

    def _move(self, move: Move) -> str:
        if move.picks:
            # The hand is on the screen, and says the rest.
            hand = self._view.players[self._view.seat].piles[HAND]
            first, *others = (
                pick.name if isinstance(pick, Card) and pick in hand else self._label(pick)
                for pick in move.picks
            )
            joint = " " if takes_an_object(move.kind) else ": "
            return ": ".join([f"{move.kind}{joint}{first}", *others])
        if move.card is None:
            return move.kind
        name = self._names.get(move.card, move.card.name)
        if move.kind == "attack":
            target = self._label(move.target)
            if isinstance(move.target, Card) and self._narrator.rules.max_players == 2:
                target = self._card(move.target)
            return f"attack {target} with {self._card(move.card)}"
        verb, _, manner = move.kind.partition(" ")
        if verb == "use" and (move.ability or len(move.card.definition.kit.activated) > 1):
            name += f", ability {move.ability + 1}"
        return f"{verb} {name} {manner}".rstrip()

    def _detail(self, option: Option) -> str:
        """The text of a card that may not be on the board."""
        if isinstance(option, Card) and option not in self._placed and not self._choice.price:
            return " ".join(option.definition.text.splitlines())
        return ""
