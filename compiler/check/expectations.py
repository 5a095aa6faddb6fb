"""What could come next in a sentence, in a designer's words."""

from cardc.compiler.check.phrasebook import fillings
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.model import CardSet

#: By a terminal that stands for each kind of thing. The first few that fit are offered.
_KINDS = {
    "_DRAW": "something to do (draw, deal, destroy, gain)",
    "WHEN": "a trigger (when …, at the start of …)",
    "BARRED": "what cannot be done (attack, be destroyed)",
    "PASSIVE": "what happens (is destroyed, attacks)",
    "HAVE": "a test (has …, controls …)",
    "IS_SO": "a test (is 3 or more)",
    "NUMBER": "an amount (2, the number of {units} you control)",
    "DETERMINER": "a card (this, target {unit})",
    "TYPE": "a kind of card ({unit}, card)",
    "PLAYER": "a player (you, your opponent)",
    "ZONE": "a pile (your hand, your {discard})",
    "_INTO": "where it goes (to your hand, on top of your {deck})",
    "TURN": "a turn (your turn, each turn)",
    "UNIT": "what changes ({stats})",
    "COUNTER": "a counter (mold counter)",
    "NAME": "a card's name in quotes",
    "TOKEN_NAME": "a card's name in quotes",
    "_DAMAGE": '"damage"',
    "_CARDS": '"cards"',
    "_TO": '"to"',
    "_ON": '"on"',
    "_FOR": '"for"',
    "_BY": '"by"',
    "_FROM": '"from"',
    "_THAN": '"than"',
    "_EQUAL_TO": '"equal to"',
}
#: Where a sentence could end, these could come too, and would be no help.
_ENDINGS = {
    "DURATION": "how long (until end of turn)",
    "IF": "a condition (if …)",
    "JOIN": 'another effect (after "and", "then" or a full stop)',
}


def expectation(expected: set[str], card_set: CardSet, before: str) -> str:
    words = fillings(card_set.game)
    if "_FULL_STOP" in expected:
        kinds = [
            "the end of the line",
            *(said for name, said in _ENDINGS.items() if name in expected),
        ]
    else:
        kinds = list(
            dict.fromkeys(
                said.format_map(words) for name, said in _KINDS.items() if name in expected
            )
        )[:3]
    if not before.strip():
        labels = [f"{name}:" for name in card_set.game.labels][:3]
        kinds = [f"a label ({' '.join(labels)})"] * bool(labels) + kinds[:2]
        return f"a line starts with {listing(kinds, 'or')}"
    return f"here I expected {listing(kinds, 'or')}" if kinds else "I can't go on from here"
