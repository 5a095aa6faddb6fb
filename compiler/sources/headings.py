"""What a spreadsheet's column headings, or a wiki card's parameters, mean."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.games.model import GameDefinition, SheetLayout
from cardc.compiler.games.words import DECK_COLUMN, NOTES
from cardc.compiler.sources.collector import field_names, label_names

Role = Literal["name", "type", "text", "label", "field", "deck", "extra"]


class Meaning(NamedTuple):
    role: Role
    #: The own name of the field or the label, or the key of the extra.
    name: str
    #: It counts only where no other column has this meaning.
    weak: bool = False


NAME, TYPE, TEXT = Meaning("name", "name"), Meaning("type", "type"), Meaning("text", "text")
_COMMON = {
    NAME: "name, names, title",
    TYPE: "type, types, type line",
    TEXT: "text, effect, effects, rules, rule, rules text, rule text, effect text, ability, "
    "abilities, ability text, game text",
    NAME._replace(weak=True): "card, cards",
    TYPE._replace(weak=True): "kind, category",
    TEXT._replace(weak=True): "description, desc, body, wording",
    Meaning("field", "copies"): "number of copies, no of copies, # of copies, num copies",
    Meaning("field", "copies", weak=True): "amount",
}


class Headings:
    def __init__(self, game: GameDefinition, sheet: str = "") -> None:
        self.layout = game.sheets.get(fold(sheet), SheetLayout())
        known = {word: means for means, words in _COMMON.items() for word in words.split(", ")}
        for word, label in label_names(game).items():
            # A bare effect takes the default label anyway, and such a column holds triggers too.
            if not (known.get(word) == TEXT and label == game.default_label):
                known[word] = Meaning("label", label)
        known |= {word: Meaning("field", name) for word, name in field_names(game).items()}
        known |= {"name": NAME, "type": TYPE, "text": TEXT}
        self.meaning = lru_cache(1024)(self._meaning)
        self._known = known
        self._stats = game.stats
        self._by_letters = {_letters(word): meaning for word, meaning in known.items()}
        self._by_letters.pop("", None)  # Headings that are symbols have nothing in common.
        self._mapped = {
            fold(heading): known.get(fold(target)) or _other_use(fold(heading), target)
            for heading, target in {**game.columns, **self.layout.columns}.items()
        }

    def mapped(self, heading: str) -> Meaning | None:
        """What `game.toml` says that it means."""
        return self._mapped.get(fold(heading))

    def _meaning(self, heading: str) -> Meaning:
        folded = fold(heading)
        extra = Meaning("extra", folded)
        if found := self._mapped.get(folded) or self._known.get(folded):
            return found
        # `Card #` and `Card 12` are numbers, not names.
        if len(folded) > 60 or re.fullmatch(r"card\W*[#0-9]+", folded):
            return extra
        letters = _letters(folded)
        if found := self._by_letters.get(letters):
            return found
        if (found := self._by_letters.get(letters.removeprefix("card"))) and not found.weak:
            return found
        # `Level (1-10)` is the level, unless there is a plain `Level` as well.
        if found := self._by_letters.get(_letters(re.sub(r"[(\[].*", "", folded))):
            return found._replace(weak=True)
        found = self._by_letters.get(letters.rstrip("0123456789"))
        return found if found and found.role in ("text", "label") else extra

    def is_essential(self, meaning: Meaning) -> bool:
        """Whether it tells a table of cards from a list of their names, such as a deck."""
        if meaning.role == "field":
            return meaning.name in self._stats
        return meaning.role in ("type", "text", "label")

    def slip_for(self, heading: str, present: Iterable[Meaning]) -> str | None:
        """The heading that this one is probably a misspelling of, among those not present."""
        taken = {meaning[:2] for meaning in present}
        free = (word for word, means in self._known.items() if means[:2] not in taken)
        return closest(heading, (word for word in free if word[0] == fold(heading)[:1]))


def _other_use(heading: str, target: str) -> Meaning:
    if target == DECK_COLUMN:
        return Meaning("deck", heading.removesuffix(" deck"))
    # Under another name, a place that the theme gives to this heading does not apply to it.
    return Meaning("extra", f"{heading} ({NOTES})" if target == NOTES else heading)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)
