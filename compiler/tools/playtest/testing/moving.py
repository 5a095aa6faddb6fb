"""Makes the moves that a test asks for, or makes sure that they cannot be made."""

from collections.abc import Callable, Sequence

from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.tools.playtest.testing.answers import Answers
from cardc.compiler.tools.playtest.testing.matching import describe_move, fits, fits_move, outcome
from cardc.compiler.tools.playtest.testing.refusals import why_not
from cardc.compiler.tools.playtest.testing.script import (
    ActionLine,
    ChooseLine,
    Failure,
    MoveLine,
    whose,
)
from cardc.runtime import Game, Move
from cardc.runtime.kernel.choices import Chooser


def standard_move(game: Game, line: MoveLine, answers: Answers) -> None:
    state, legal = game.state, game.moves()
    meant = [
        move
        for move in legal
        if line.kind in (move.kind, move.kind.removesuffix(" from hand"))
        and line.card == (move.card.name if move.card else None)
        and line.ability in (None, move.ability)
        and (line.target is None or fits(state, move.target, line.target))
    ]
    if not line.makes:
        _refuse_if_legal(game, meant)
    elif meant:
        # `use X` means the X on the field before one in the hand.
        game.make(min(meant, key=lambda move: move.kind != line.kind), answers.answer)
    else:
        raise _not_legal(game, lambda: why_not(state, line))


def rulebook_move(game: Game, line: ActionLine, answers: Answers) -> None:
    if line.makes:
        _make(game, line, answers)
        return
    # Whether it can be made may show only later in the turn, or in its choices.
    trial = game.copy()
    lenient = Answers(trial.state, lenient=True)
    try:
        _make(trial, line, lenient)
    except Failure:
        return
    if not lenient.waiting:
        raise Failure("this move is legal")


def _make(game: Game, line: ActionLine, answers: Answers) -> None:
    state, turn = game.state, game.state.turns_taken
    if state.result:
        raise _not_legal(game, str)
    if line.name == "end turn":
        while state.turns_taken == turn and not state.result:
            _pass(game, answers.answer)
        return
    if line.name == "pass":
        _pass(game, answers.answer)
        return
    later = state.engine.phases[state.phase :]
    if not any(line.name in phase.makers for phase in later):
        raise _not_legal(game, lambda: "no phase that is left of this turn has this move")
    while not state.result and line.name not in state.engine.phases[state.phase].makers:
        _pass(game, answers.answer)
        if state.turns_taken != turn:
            raise Failure("this move is not legal: its phase did not come in this turn")
    for move in game.moves():
        if move.kind == line.name and fits_move(state, move, line.picks):
            rest = line.picks[len(move.picks) :]
            answers.waiting[:0] = [ChooseLine(line.place, (pick,)) for pick in rest]
            game.make(move, answers.answer)
            return
    raise _not_legal(game, str)


def _pass(game: Game, chooser: Chooser) -> None:
    way_out = [move for move in game.moves() if move.passes]
    if not way_out:
        raise _not_legal(game, lambda: f"a move must be made in {game.state.phase_name}")
    game.make(way_out[0], chooser)


def _refuse_if_legal(game: Game, meant: Sequence[Move]) -> None:
    if meant:
        raise Failure(f"this move is legal: {describe_move(game.state, meant[0])}")


def _not_legal(game: Game, why: Callable[[], str | None]) -> Failure:
    state = game.state
    if state.result:
        return Failure(f"this move comes too late: {outcome(state)}")
    reason = why()
    options = listing(dict.fromkeys(describe_move(state, move) for move in game.moves()), "or")
    has_phases = state.pool.rulebook and state.pool.rulebook.phases
    when = (
        f"in {state.phase_name}, {whose(game.mover)} moves are"
        if has_phases
        else f"on {whose(state.active)} turn now"
    )
    return Failure(
        "this move is not legal" + (f": {reason}" if reason else ""), f"{when}: {options}"
    )
