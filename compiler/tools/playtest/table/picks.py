"""An answer as the things that it picks, which tell whether a game still goes alike."""

from collections.abc import Sequence

from cardc.runtime import Card, Choice, Move, Result
from cardc.runtime.kernel.choices import Answer, Option, Value


def picks_of(choice: Choice, answer: Answer) -> list[str]:
    return [_asked(choice), *(_name(choice.options[index]) for index in answer)]


def same_answer(choice: Choice, answer: Answer, picks: Sequence[str] | None) -> Answer | None:
    """The answer that picks those things again, wherever they now stand among the options."""
    if choice.allows(answer) and (picks is None or picks_of(choice, answer) == list(picks)):
        return answer
    if picks is None or picks[0] != _asked(choice):
        return None
    names = [_name(option) for option in choice.options]
    if any(names.count(name) != 1 for name in picks[1:]):
        return None
    found = tuple(map(names.index, picks[1:]))
    return found if choice.allows(found) else None


def outcome_of(result: Result | None) -> str:
    if result is None:
        return ""
    return ", ".join(f"player {seat + 1} wins" for seat in result.winners) or result.outcome


def _asked(choice: Choice) -> str:
    return f"player {choice.seat + 1}: {choice.kind}"


def _name(option: Option | Value) -> str:
    if isinstance(option, Move):
        named = [
            _name(part) for part in option.picks or (option.card, option.target) if part is not None
        ]
        return " ".join([option.kind, *named, *[f"({option.ability + 1})"] * bool(option.ability)])
    if isinstance(option, Value):
        return option.text
    if isinstance(option, Card):
        return f"{option.name} #{option.id}"
    if isinstance(option, int):
        return f"player {option + 1}"
    # A hidden card has no name, and a sentence may be worded better one day.
    return option if option and " " not in option else "?"
