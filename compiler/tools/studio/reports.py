"""The two things that take a while to make: proof sheets and the balance report."""

from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, refusal
from cardc.compiler.emit.sheets.output.images import file_stems
from cardc.compiler.emit.sheets.proofs import Progress, proof_pdf
from cardc.compiler.model import CardSet


class Made(NamedTuple):
    file_name: str
    media_type: str
    data: bytes
    warnings: list[Diagnostic]


def proof(card_set: CardSet, progress: Progress) -> Made:
    """Decks are not on the proofs, so their mistakes do not stand in the way."""
    _refuse_errors([d for d in card_set.diagnostics if not d.place.file.lower().endswith(".deck")])
    if not card_set.cards:
        raise refusal("no-cards", "this set has no cards yet", "write one, and save it")
    data, diagnostics = proof_pdf(card_set, progress)
    _refuse_errors(diagnostics)
    return Made(f"{_stem(card_set)}-proof.pdf", "application/pdf", data, diagnostics)


def balance(
    card_set: CardSet,
    progress: Progress,
    games: int,
    decks: list[str],
    format: str | None,
    players: int | None,
    arguments: list[str],
) -> Made:
    """`arguments` name the set in the commands that the report suggests."""
    from cardc.compiler.tools.playtest.sim import EVERY_FORMAT, simulate
    from cardc.compiler.tools.playtest.sim.page import render_page
    from cardc.compiler.tools.playtest.sim.workers import cores

    progress(0, games)
    report = simulate(
        card_set,
        games,
        progress=lambda played: progress(played, games),
        decks=decks,
        format=format or EVERY_FORMAT,
        players=players,
        # One job would be played in this process, and slow down the editor.
        jobs=max(2, cores() - 1),
        set_arguments=arguments,
    )
    page = render_page(report, card_set).encode(errors="replace")
    return Made(f"{_stem(card_set)}-balance.html", "text/html", page, [])


def _refuse_errors(diagnostics: list[Diagnostic]) -> None:
    if errors := [each for each in diagnostics if each.severity == "error"]:
        raise InputError(*errors)


def _stem(card_set: CardSet) -> str:
    return file_stems([card_set.name])[0]
