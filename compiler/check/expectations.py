"""What a sentence lacks, and what could come next in it, in a designer's words."""

from collections.abc import Callable

from cardc.compiler.check.phrasebook import fillings
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.model import CardSet
from cardc.grammar.errors import ParseError

#: Some sorts of phrase, what a sentence without one does not say, and what one is.
_IDEAS = (
    ("verb", "what happens", "something to do (draw, deal, destroy, gain)"),
    ("opener", "when", "a trigger (when …, at the start of …)"),
    ("bars barred", "what cannot be done", "what cannot be done (attack, be destroyed)"),
    ("happening event", "what sets it off", "what happens (is destroyed, attacks)"),
    ("condition test have control", "what must be so", "a condition (you control a {unit})"),
    ("changes so_much", "what changes", "what changes (2 {stats})"),
    ("destination", "where the cards go", "where it goes (to your hand, on top of your {deck})"),
    ("anyone", "who or what", "a card or a player (target {unit}, your opponent)"),
    ("cards one_kind single", "which cards", "a card (this, target {unit})"),
    ("noun described counted type", "which kind of card", "a kind of card ({unit}, card)"),
    ("player", "which player", "a player (you, your opponent)"),
    ("amount how_many term atom bound", "how much", "an amount (2, the number of {units})"),
    ("pile zone", "which pile", "a pile (your hand, your {discard})"),
    ("turn", "which turn", "a turn (your turn, each turn)"),
    ("property", "which number", "a number of a card or a player (its {stat})"),
    ("feature", "what the card has", "what it has ({stat} 3 or less)"),
    ("counter", "which counter", "a counter (mold counter)"),
    ("name names", "which card", "a card's name in quotes"),
)
_BY_SORT = {f"{{{sort}}}": idea[1:] for idea in _IDEAS for sort in idea[0].split()}
#: Where a sentence could end, much else could come too, and would be no help.
_ENDINGS = (
    "the end of the line",
    "how long (until end of turn)",
    "a condition (if …)",
    'another effect (after "and", "then" or a full stop)',
)


#: Ways to go on, each with what a sentence that needs it does not say.
_COMPLETIONS = (
    (" a {unit}", "which cards"),
    (" {unit}", "which kind of card"),
    (" 2 cards", "how many"),
    (" target {unit}", "which cards"),
    (" a {unit}, draw a card", "what must be so"),
    (" to your {hand}", "where the cards go"),
    (" to your opponent", "who or what it is for"),
    (" to target {unit}", "who or what it is for"),
    (" on this", "which card it goes on"),
    (" to 1", "what it becomes"),
    (" by 1", "by how much"),
    (" 1 {stat}", "what changes"),
    (" attack", "what cannot be done"),
    (", draw a card", "what happens then"),
    (" draw a card", "what happens"),
    (" draw 1; or discard a card", "what the options are"),
    (" draws a card", "what happens"),
    (" cannot attack", "what happens"),
    (" turn, draw a card", "which turn"),
    (" a {unit} is destroyed, draw a card", "what sets it off"),
    (" is destroyed, draw a card", "what sets it off"),
    (" you control a {unit}", "what must be so"),
    (" for a card and put it into your {hand}", "what is searched for"),
)


def completion(
    begun: str, card_set: CardSet, compiles: Callable[[str], bool]
) -> tuple[str, str] | None:
    """What an unfinished sentence does not say, and one way to finish it."""
    words = fillings(card_set.game)
    for ending, idea in () if not begun or compiles(begun) else _COMPLETIONS:
        if compiles(whole := begun + ending.format_map(words)):
            return f"this does not say {idea}", whole
    return None


def lacking(error: ParseError) -> str:
    ideas = [_BY_SORT[part][0] for part in error.missing if part in _BY_SORT]
    return (
        f"this does not say {ideas[0]}" if ideas else "this stops before its sentence is complete"
    )


def expectation(error: ParseError, card_set: CardSet, before: str) -> str:
    words = fillings(card_set.game)
    kinds = [said for sorts, _, said in _IDEAS if error.expected.intersection(sorts.split())][:3]
    if not before.strip():
        labels = [f"{name}:" for name in card_set.game.labels][:3]
        kinds = [f"a label ({' '.join(labels)})"] * bool(labels) + [
            k.format_map(words) for k in kinds[:2]
        ]
        return f"a line starts with {listing(kinds, 'or')}"
    if "full_stop" in error.expected:
        return f"here I expected {listing(_ENDINGS, 'or')}"
    slot = next((part for part in error.missing if part[0] == "{"), None)
    first = " ".join(error.missing[: error.missing.index(slot) if slot else None])
    then = _BY_SORT.get(slot or "", ("", ""))[1]
    # Words alone are only one of many ways to go on, and seldom the one that was meant.
    said = (f'"{first}", and then {then}' if first else then) if then else listing(kinds, "or")
    if not said:
        return "no phrase goes on like this: `cardc phrases` lists those that there are"
    return f"here I expected {said.format_map(words)}"
