"""A whole file as it is being typed: its mistakes, what it breaks, and what it would look like."""

from cardc.compiler.diagnostics import Diagnostic, InputError
from cardc.compiler.emit.sheets.proofs import card_picture
from cardc.compiler.games.loading import GAME_FILE
from cardc.compiler.model import CardSet
from cardc.compiler.tools.studio.drafts.decks import deck_json
from cardc.compiler.tools.studio.drafts.previews import png_address
from cardc.compiler.tools.studio.problems import Json, file_key
from cardc.compiler.tools.studio.snapshot import Snapshot

_MOST_PROBLEMS, _MOST_SAMPLES, _SAMPLE_DPI = 50, 4, 130


def preview_file(card_set: CardSet, file: str) -> Json:
    """`card_set` is the set as it would be with the file's unsaved text."""
    snapshot, shown = Snapshot(card_set), dict[str, object]()
    found = list(snapshot.diagnostics)
    for deck in card_set.decks:
        if file_key(deck.path, card_set.folder) == file:
            shown["deck"] = deck_json(deck, card_set)
    if file == GAME_FILE:
        shown["samples"] = _samples(card_set, found)
    problems = []
    for diagnostic in dict.fromkeys(found):
        is_typed = file_key(diagnostic.place.file, card_set.folder) == file
        # A deck breaks nothing else, but a word or a rule can break any card.
        if is_typed or (diagnostic.severity == "error" and "deck" not in shown):
            problems.append(snapshot.problem(diagnostic) | {"typed": is_typed})
    problems.sort(key=lambda each: not each["typed"])
    return shown | {"problems": problems[:_MOST_PROBLEMS]}


def _samples(card_set: CardSet, found: list[Diagnostic]) -> list[Json]:
    """The first card of each type."""
    firsts = {card.type: card for card in reversed(card_set.cards or card_set.base_cards)}
    samples = []
    for card in [firsts[kind] for kind in card_set.game.types if kind in firsts][:_MOST_SAMPLES]:
        try:
            png, problems = card_picture(card, card_set, "png", _SAMPLE_DPI)
        except InputError as error:
            found += error.diagnostics
        else:
            samples.append({"name": card.name, "picture": png_address(png)})
            found += problems
    return samples
