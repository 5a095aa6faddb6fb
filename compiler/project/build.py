"""A set's three outputs: its Python, its proof sheets and its list of cards."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardc.compiler.cores import spread
from cardc.compiler.diagnostics import Diagnostic, InputError, Place, has_errors
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.emit.listing import card_json
from cardc.compiler.emit.python import generate
from cardc.compiler.emit.sheets.proofs import Progress, ProofJob
from cardc.compiler.files.staging import Staging
from cardc.compiler.model import CardSet

OUTPUTS = ("effects.py", "proof.pdf", "cards.json")
#: Writing Python while workers draw makes a second copy of every tree in memory.
_MOST_SIDE_BY_SIDE = 5000


class Built(NamedTuple):
    written: bool
    #: The set's own, and those of its layout.
    diagnostics: list[Diagnostic]
    proof: ProofJob | None = None


def build_set(
    card_set: CardSet,
    folder: Path,
    strict: bool = False,
    progress: Progress | None = None,
    earlier: Built | None = None,
) -> Built:
    """Replaces all three files in `folder`, or after an error none of them.

    Pages of an `earlier` build are used again, so only files of cards may have changed since.
    """
    kept = earlier.proof if earlier else None
    if has_errors(card_set.diagnostics):
        return Built(False, card_set.diagnostics, kept)
    job = ProofJob(card_set, kept)
    drawn = spread(job.draw, job.parts)
    is_huge = len(card_set.cards) > _MOST_SIDE_BY_SIDE
    proof = job.finish(drawn, progress) if is_huge else None
    python = generate(card_set)
    cards = [card_json(card, card_set) for card in card_set.cards]
    listed = {"set": card_set.title, "game": card_set.game.title, "cards": cards}
    listing = json.dumps(listed, indent=2, ensure_ascii=False) + "\n"
    proof = proof or job.finish(drawn, progress)
    diagnostics = list(dict.fromkeys(card_set.diagnostics + proof.diagnostics))
    if has_errors(diagnostics) or (strict and diagnostics):
        return Built(False, diagnostics, job)
    contents = (python.encode(), proof.data, listing.encode(errors="replace"))
    with Staging(folder) as staging:
        for name, data in zip(OUTPUTS, contents, strict=True):
            staging.add(name, data)
        staging.commit()
    return Built(True, diagnostics, job)


def refuse_shared_names(sets: Sequence[CardSet]) -> None:
    """Each set needs a folder of its own, also on a disk that ignores case."""
    first: dict[str, CardSet] = {}
    problems = []
    for card_set in sets:
        other = first.setdefault(fold(card_set.name), card_set)
        if other is not card_set:
            message = (
                f'two sets are called "{card_set.name}", so one would overwrite the other: '
                f"{_origin(other)} and {_origin(card_set)}"
            )
            hint = "rename one, or give each to the command by itself, with its own -o"
            problems.append(Diagnostic("duplicate-set", message, Place(""), hint=hint))
    if problems:
        raise InputError(*problems)


def _origin(card_set: CardSet) -> Path:
    alone = (path for path in card_set.files if path.stem == card_set.name)
    has_folder = card_set.folder.resolve().name == card_set.name
    return card_set.folder if has_folder else next(alone, card_set.folder)
