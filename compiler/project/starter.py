"""The files of a new set: a game's own starter cards, or plain ones made from its rules."""

import json
import os
import re
from collections.abc import Iterator
from itertools import count, cycle, islice
from pathlib import Path

from cardc.compiler.diagnostics.report import harmless
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import CardRecord
from cardc.compiler.files.text import read_text
from cardc.compiler.games import GAME_FILE, load_game, shipped_games
from cardc.compiler.games.model import STANDARD, DeckRules, GameDefinition
from cardc.compiler.sources.cardfile import parse_cards
from cardc.runtime.rules import DISCARD, FIELD, CardType

#: In the form of a `.cards` file, under a name that keeps it out of the game's own set.
_STARTER = "starter.txt"
_RULEBOOK = "rules.cards"
_SIZES = ("Small", "Quick", "Sturdy", "Clever", "Bold", "Lucky", "Grand", "Ancient")
_USUAL_DECK = 30
_FEWEST_CARDS = 6


def starter_files(folder: Path, game_folder: Path) -> dict[str, str]:
    """The text of each file, by its name in the new set's folder."""
    game = load_game(game_folder)
    own = game_folder / _STARTER
    if own.is_file() and (game_folder / _RULEBOOK).is_file() and not game.bases:
        return _own_copy(folder, game_folder)
    cards = read_text(own) if own.is_file() else _plain_cards(game)
    records = parse_cards(cards, own, game).cards
    return {
        GAME_FILE: _game_file(folder, game_folder, game),
        "cards.cards": cards,
        "first.deck": _deck(records, game),
    }


def _own_copy(folder: Path, game_folder: Path) -> dict[str, str]:
    """A game with a rulebook is copied and not extended, so that deleting a rule removes it."""
    settings = read_text(game_folder / GAME_FILE)
    return {
        GAME_FILE: re.sub(r"(?m)^name = .*", f'name = "{_title(folder)}"', settings, count=1),
        _RULEBOOK: read_text(game_folder / _RULEBOOK),
        "cards.cards": read_text(game_folder / _STARTER),
    }


def _title(folder: Path) -> str:
    words = "".join(c if c.isalnum() else " " for c in folder.resolve().name).split()
    return " ".join(word[0].upper() + word[1:] for word in words) or "My Set"


def _game_file(folder: Path, game_folder: Path, game: GameDefinition) -> str:
    base = game_folder.name
    if game_folder not in shipped_games().values():
        base = Path(os.path.relpath(game_folder.resolve(), folder.resolve())).as_posix()
        base = base if base.startswith(".") else f"./{base}"
    return (
        f"# This set follows the rules of {harmless(game.title)}. You can change any here.\n"
        f"extends = {json.dumps(base, ensure_ascii=False)}\n"
        "\n"
        "# The name that is printed on each card.\n"
        f'set = "{_title(folder)}"\n'
    )


def _deck_size(game: GameDefinition) -> int:
    rules = game.formats[STANDARD].deck
    return max(rules.min, min(_USUAL_DECK, rules.max or _USUAL_DECK))


def _chosen(records: list[CardRecord], game: GameDefinition) -> list[CardRecord]:
    """Takes the cards in turn, for as long as the deck rules allow another."""
    rules, chosen = game.formats[STANDARD].deck, list[CardRecord]()
    for record in islice(cycle(records), _deck_size(game) * len(records)):
        if len(chosen) < _deck_size(game) and _allows(rules, [*chosen, record]):
            chosen.append(record)
    return chosen


def _deck(records: list[CardRecord], game: GameDefinition) -> str:
    names = [record.name.value for record in _chosen(records, game)]
    header = "# A deck to play with: a number of copies and a card's name on each line.\n"
    return header + "".join(f"{names.count(name)} {name}\n" for name in dict.fromkeys(names))


def _allows(rules: DeckRules, deck: list[CardRecord]) -> bool:
    if rules.copies is not None and sum(card is deck[-1] for card in deck) > rules.copies:
        return False
    return all(
        limit.most
        >= sum(
            fold(card.name.value) in map(fold, limit.cards)
            or card.stats.get(limit.stat or "", -1) >= limit.at_least
            for card in deck
        )
        for limit in rules.limits
    )


def _plain_cards(game: GameDefinition) -> str:
    types = [kind for kind in game.rules.types if kind.per_turn != 0] or list(game.rules.types)
    copies = game.formats[STANDARD].deck.copies or _deck_size(game)
    needed = max(_FEWEST_CARDS, len(types), -(-_deck_size(game) // copies))
    cards = list(islice(_variations(game, types), needed))
    # The deck's limits can rule out some of them.
    for more in islice(_variations(game, types), needed, needed * 3):
        records = parse_cards("\n".join(text for _, text in cards), Path(), game).cards
        if len(_chosen(records, game)) == _deck_size(game):
            break
        cards.append(more)
    header = "# Change these cards, add your own, and run cardc check on this folder.\n"
    return "\n".join(
        [header, *(text for _, text in cards), _plain_test(game, types[0], cards[0][0])]
    )


def _variations(game: GameDefinition, types: list[CardType]) -> Iterator[tuple[str, str]]:
    """Names and texts of ever stronger cards of each type in turn."""
    rules = game.rules
    can_be_hurt = rules.battle.shields or (game.points and rules.lose_at_zero)
    effects = ["draw 2", "deal 3 damage to your opponent" if can_be_hurt else "draw 1"]
    effects.append("your opponent discards a card" if can_be_hurt else "you win the game")
    numbered = ((size, kind) for size in count() for kind in types)
    for (size, kind), effect in zip(numbered, cycle(effects)):
        words, again = game.types[kind.name], size // len(_SIZES)
        name = f"{_SIZES[size % len(_SIZES)]} {words.term.singular.title()}"
        name += f" {again + 1}" if again else ""
        lines = [f'{words.term.singular} "{name}"']
        for stat in words.stats:
            # What is paid from a pile must be worth enough for an attack.
            value = size % 5 + (5 if stat == rules.payment.worth else 1)
            lines.append(f"  {stat}: {value}")
        lines.append(f"  when this is played, {effect}" if kind.stays else f"  {effect}")
        yield name, "\n".join(lines) + "\n"


def _plain_test(game: GameDefinition, kind: CardType, name: str) -> str:
    payment = game.rules.payment
    lines = [f'test "{name} can be played"', f"your hand: {name}"]
    if payment.block == "pool":
        lines.append(f"your {payment.resource}: 10")
    elif payment.block == "pile":
        lines.append(f"your {DISCARD}: {name}")
    lines.append(f"do: play {name}")
    # House rules can draw cards of their own.
    if not game.house_rules:
        lines.append("expect your hand: 2 cards")
    lines.append(f"expect your {FIELD}: {name if kind.stays else 'nothing'}")
    return "\n  ".join(lines) + "\n"
