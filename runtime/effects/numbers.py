"""The rules' numbers and immunities, as standing rules and marks have changed them."""

from typing import Final

from cardc.runtime.kernel.cards import Card
from cardc.runtime.kernel.records import NO_EVENT, Subject
from cardc.runtime.kernel.standing import values, work_out
from cardc.runtime.kernel.state import State
from cardc.runtime.kernel.terms import MAX_NUMBER, Seat

_NO_LIMIT: Final = 2 * MAX_NUMBER


def is_proof(state: State, subject: Subject, trait: str, against: Card | None) -> bool:
    """Whether it has a trait, against all cards or against this one."""
    found = state.ledger or work_out(state)
    if trait not in found.topics:
        return False
    if (trait, subject) in found.notes:
        return True
    for card, seat, test in found.notes.get((f"{trait} by", subject), ()) if against else ():
        if test(state.engine.query(state, card, seat, NO_EVENT), against):
            return True
    return False


def number_rule(name: str, about: str, sets: bool) -> str:
    return f"{name} is {about}" if sets else f"{name} {about}"


def adjustment(state: State, subject: Subject, name: str, about: str = "") -> int:
    if name not in (state.ledger or work_out(state)).topics and not (
        type(subject) is Card and subject.kit.own_rules
    ):
        return 0
    total: int = sum(values(state, subject, number_rule(name, about, False)))
    return total


def number(state: State, subject: Subject, name: str, usual: int, about: str = "") -> int:
    """A number of the rules as it is for this card or player: the last one set, then adjusted."""
    if name not in (state.ledger or work_out(state)).topics and not (
        type(subject) is Card and subject.kit.own_rules
    ):
        return usual
    fixed = values(state, subject, number_rule(name, about, True))
    value: int = (fixed[-1] if fixed else usual) + adjustment(state, subject, name, about)
    return max(0, min(value, MAX_NUMBER))


def limit(state: State, seat: Seat, name: str, usual: int | None, about: str = "") -> int:
    """As `number`, for a limit that a game may lack."""
    most = _NO_LIMIT if usual is None else usual
    is_noted = name in (state.ledger or work_out(state)).topics
    return number(state, seat, name, most, about) if is_noted else most
