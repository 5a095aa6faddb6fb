"""What only laying a card out can show, such as text that overflows. Each look is laid out once."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.emit.sheets.proofs import layout_problems
from cardc.compiler.model import Card, CardSet
from cardc.compiler.tools.studio.problems import Json


class Face(NamedTuple):
    card: Card
    #: What the gallery knows of it.
    tile: Json
    #: Of all that it prints.
    digest: str


class Fit:
    def __init__(self) -> None:
        #: By digest: the line on which the card stood then, and its problems.
        self._found: dict[str, tuple[int, list[Diagnostic]]] = {}

    def among(self, faces: list[Face]) -> "Fit":
        """Without the looks that are gone."""
        kept = Fit()
        kept._found = {f.digest: self._found[f.digest] for f in faces if f.digest in self._found}
        return kept

    def measure(self, faces: list[Face], card_set: CardSet, most: int) -> int:
        """Lays out at `most` so many new looks, and says how many are left."""
        waiting = [face for face in faces if face.digest not in self._found]
        if batch := waiting[:most]:
            problems = layout_problems([face.card for face in batch], card_set)
            for card, _, digest in batch:
                # One that names no card is the template's or the theme's.
                own = [each for each in problems if each.card in (card.name, "")]
                self._found[digest] = card.place.line, own
        return len(waiting) - len(batch)

    def problems(self, faces: list[Face]) -> list[Diagnostic]:
        return list(dict.fromkeys(self._placed(faces)))

    def _placed(self, faces: list[Face]) -> Iterator[Diagnostic]:
        for card, _, digest in faces:
            line, problems = self._found.get(digest, (0, []))
            for each in problems:
                moved = card.place.line - line if each.place.file == card.place.file else 0
                yield replace(each, place=each.place._replace(line=each.place.line + moved))
