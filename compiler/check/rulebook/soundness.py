"""Mistakes in a rulebook as a whole, which would otherwise show only in a game that never ends."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from cardc.compiler.diagnostics import Diagnostic, Place
from cardc.compiler.diagnostics.hints import unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.model import CardSet
from cardc.compiler.model.piles import asked_for, descriptions
from cardc.compiler.model.rulebook import Phase, Steps, is_payment, nodes_in
from cardc.grammar import nodes as n
from cardc.grammar.tree import Node, walk


def check_soundness(card_set: CardSet) -> Iterator[Diagnostic]:
    """For a set whose cards and rulebook have been read."""
    game, book = card_set.game, card_set.rulebook
    yield from _empty_piles(card_set)
    lines = [line for _, line in card_set.all_lines()]
    if book.broken or not (book.blocks or game.tracks or game.states):
        return
    said = nodes_in(book.all_steps()) + walk(*(a for line in lines for a in line.abilities))
    yield from _endless_verbs(card_set)
    yield from _endless_phases(book.phases)
    if all(line.abilities for line in lines):
        yield from _no_ending(card_set, said)
        yield from _never_changed(card_set, said)


def _ends_game(node: Node) -> bool:
    return (isinstance(node, n.Fate) and node.verb in ("win", "lose", "be destroyed")) or (
        isinstance(node, n.Flow) and node.what in ("end game", "all lose")
    )


def _no_ending(card_set: CardSet, said: list[Node]) -> Iterator[Diagnostic]:
    book, rules = card_set.rulebook, card_set.game.rules
    can_fall = bool(rules.points and rules.lose_at_zero)
    if book.phases and not can_fall and not any(map(_ends_game, said)):
        place = next((r.name.place for r in book.blocks if r.kind == "ending"), None)
        hint = 'under "ending", say when: "if the deck is empty, the game ends"'
        message = "nothing ever ends this game"
        yield Diagnostic("no-ending", message, place or book.phases[-1].place, hint=hint)
    if not book.scores and n.Flow("end game") in said:
        step = next(s for s in book.all_steps() if n.Flow("end game") in nodes_in((s,)))
        message = "the game ends here, but nothing says who then wins"
        hint = 'under "ending", add a line such as "score: your coins"'
        yield Diagnostic("no-winner", message, step.line.source.place, "warning", hint=hint)
    if book.phases and not any(phase.moves for phase in book.phases):
        hint = 'add one under a phase: move "Play": play a card from your hand'
        message = "no phase has a move, so nobody ever has a turn to take"
        yield Diagnostic("no-moves", message, book.phases[0].place, hint=hint)


def _surely(steps: Steps) -> list[n.Effect]:
    """The effects that happen whatever is the case."""
    if any(step.kind == "only if" for step in steps):
        return []
    return [effect for step in steps if step.kind == "do" for effect in step.effects]


def _endless_verbs(card_set: CardSet) -> Iterator[Diagnostic]:
    verbs = card_set.rulebook.verbs
    uses = {
        header: [
            effect.verb
            for effect in _surely(verb.steps)
            if isinstance(effect, n.Perform)
            and not any(isinstance(a, n.Pick) for a in effect.arguments)
        ]
        for header, verb in verbs.items()
    }
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        message = f'the verb "{cycle[0]}" is defined by itself, and would never finish'
        hint = " uses ".join(cycle) if len(cycle) > 2 else "say what it does in other words"
        yield Diagnostic("verb-cycle", message, verbs[cycle[0]].place, hint=hint)


def _leaves(node: Node) -> bool:
    return (
        _ends_game(node)
        or node == n.Cancel("turn")
        or isinstance(node, n.Perform)
        or (isinstance(node, n.Flow) and node.what in ("end phase", "end round", "go to"))
    )


def _endless_phases(phases: list[Phase]) -> Iterator[Diagnostic]:
    for at, phase in enumerate(phases):
        moves = tuple(step for move in phase.moves for step in move.steps)
        is_bounded = phase.limit or phase.until or any(map(_leaves, nodes_in(moves)))
        for move in phase.moves if phase.must and not is_bounded else ():
            sure = _surely(move.steps)
            if sure and not (move.per_turn or move.opening.picks or any(map(is_payment, sure))):
                message = f'there is no way out of "{phase.name}": "{move.name}" can always be made'
                hint = "let players pass (moves: any number), or add a line: until …"
                yield Diagnostic("no-way-out", message, phase.place, hint=hint)
                break
        jumps = [e for e in _surely(phase.opening + phase.closing) if isinstance(e, n.Flow)]
        names = [each.name for each in phases[: at + 1]]
        for jump in jumps if not phase.only_if else ():
            loop = phases[names.index(jump.name) : at + 1] if jump.name in names else []
            steps = [(*p.opening, *p.closing, *(s for m in p.moves for s in m.steps)) for p in loop]
            if loop and not any(_leaves(x) and x is not jump for s in steps for x in nodes_in(s)):
                message = f'"{phase.name}" always goes back to "{jump.name}", so no turn ever ends'
                yield Diagnostic("no-way-out", message, phase.place, hint='put an "if" before it')


def _never_changed(card_set: CardSet, said: list[Node]) -> Iterator[Diagnostic]:
    game = card_set.game
    changed = {node.pool for node in said if isinstance(node, n.ChangeBalance)}
    for key, track in game.tracks.items():
        # Different numbers for each slot or lane are a table to look things up in.
        if f"track {key}" not in changed and len(set(track.start)) == 1:
            message = f"nothing ever changes the track {track.term.plural}"
            hint = "no card and no rule gains, pays or sets it"
            yield _idle(message, track.place, hint)
    entered = {node.state for node in said if isinstance(node, n.SetState) and node.on}
    for key, state in game.states.items():
        if key not in entered:
            message = f"nothing ever becomes {state.term.singular}"
            yield _idle(message, state.place, "no card and no rule sets this state")


def _idle(message: str, place: Place, hint: str) -> Diagnostic:
    return Diagnostic("never-changed", message, place, "warning", hint=hint)


def _empty_piles(card_set: CardSet) -> Iterator[Diagnostic]:
    wanted = [text for zone in card_set.game.zones.values() for text in zone.cards]
    cards = card_set.cards + card_set.base_cards if wanted else []
    known = {word for card in cards for word in descriptions(card, card_set.game)}
    for text in wanted if cards else ():
        if known.isdisjoint(
            (fold(text.value), asked_for(text.value)[0])
        ) and text.place.file.startswith(str(card_set.folder)):
            message = f'no card has the name, type, tag or word "{text.value}"'
            hint = 'to sort cards by a column, make it their tags: [columns] Pile = "tags"'
            yield unknown("unknown-name", message, text.value, text.place, known, hint)
