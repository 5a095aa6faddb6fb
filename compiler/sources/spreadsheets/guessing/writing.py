"""A plan as a `game.toml`, and as a few lines for its designer."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.loading import blank_game
from cardc.compiler.games.model import Stat, Term
from cardc.compiler.games.words import CARD_PARTS, OTHER
from cardc.compiler.sources.headings import Headings
from cardc.compiler.sources.spreadsheets.guessing.columns import BADGE, FOOTER, NOTES, SECTION, STAT
from cardc.compiler.sources.spreadsheets.guessing.plan import Plan
from cardc.compiler.sources.spreadsheets.guessing.sheets import GuessedSheet
from cardc.compiler.sources.spreadsheets.prototype import SHEET_NAME

_PLACES = {"badges": BADGE, "text": SECTION, "footer": FOOTER}
_SAID = {
    **{part: part for part in CARD_PARTS},
    **{STAT: "stats", BADGE: "badges", SECTION: "more text", FOOTER: "small print"},
}


def game_text(plan: Plan, title: str) -> str:
    return "\n".join(_game_lines(plan, title)) + "\n"


def assumptions(plan: Plan) -> Iterator[str]:
    if plan.sheets[0].sheet.name is not None and len(plan.sheets) > 1:
        yield f"  sheets: {listing((_quoted(each.sheet.title) for each in plan.read), most=50)}"
    for holds, said in _SAID.items():
        if labels := plan.labels(holds):
            yield f"  {said}: {listing(map(_quoted, labels), most=50)}"
    for each in plan.read:
        if not each.has_header:
            yield (
                f"I found no header in {each.sheet.described}, so every row is a card. "
                "Add a header row to label the columns."
            )
    if left := [
        f"{_quoted(each.sheet.title)} ({each.reason})" for each in plan.sheets if each.reason
    ]:
        yield f"Sheets left out: {listing(left, most=100)}. To choose, give --sheet NAME for each."


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(text: str) -> str:
    return text if re.fullmatch("[A-Za-z0-9_-]+", text) else _quoted(text)


def _section(comment: str, title: str, lines: Iterable[str]) -> list[str]:
    body = list(lines)
    return (
        ["", *(f"# {line}" for line in comment.splitlines()), f"[{title}]", *body] if body else []
    )


def _mappings(plan: Plan) -> list[dict[str, tuple[str, str]]]:
    """For each sheet that is read: by folded heading, the heading and what `[columns]` says."""
    stats = {key: Stat(Term(key, key)) for key in map(fold, plan.labels(STAT))}
    headings = Headings(replace(blank_game(""), stats=stats))
    placed = {fold(label) for holds in _PLACES.values() for label in plan.labels(holds)}
    found: list[dict[str, tuple[str, str]]] = [{} for _ in plan.read]
    for sheet, mapping in zip(plan.read, found, strict=True):
        for column in sheet.columns:
            if not column.holds:
                continue  # It is empty, and means what it would in any game.
            key, holds = fold(column.label), column.holds
            means_more = headings.meaning(column.label).role != "extra"
            if holds in CARD_PARTS or (holds == NOTES and (means_more or key in placed)):
                mapping.setdefault(key, (column.label, holds))
            else:
                mapping.setdefault(
                    key, (column.label, OTHER if means_more and holds != STAT else "")
                )
    return found


def _game_lines(plan: Plan, title: str) -> Iterator[str]:
    yield f"name = {_quoted(title)}"
    yield ""
    yield "# Every row prints as it was typed. What compiles also runs, and the rest is manual."
    yield "prototype = true"
    yield 'wording = "as-written"'
    mappings = _mappings(plan)
    uses: dict[str, set[str]] = {}
    for key, (_, use) in (item for mapping in mappings for item in mapping.items()):
        uses.setdefault(key, set()).add(use)
    shared = {key: pair for each in mappings for key, pair in each.items() if len(uses[key]) == 1}
    yield from _section(
        f"What a column holds: {', '.join(CARD_PARTS)},\n"
        f'"{NOTES}" to leave it off, or "{OTHER}" to place it under [theme].',
        "columns",
        (f"{_key(label)} = {_quoted(use)}" for label, use in shared.values() if use),
    )
    yield from _section(
        "Columns of numbers. Each prints as a badge, and a card's text can use it.",
        "stats",
        (f"{_key(label)} = {{}}" for label in plan.labels(STAT)),
    )
    yield from _section(
        "With stays = true, a type's cards stay on the table once played.",
        "types",
        (
            f"{_key(kind)} = {'{ stays = true }' if stays else '{}'}"
            for kind, stays in plan.types().items()
        ),
    )
    places = {place: plan.labels(holds) for place, holds in _PLACES.items()}
    places["footer"] += [SHEET_NAME] * plan.needs_sheet_names
    yield from _section(
        "Where other columns print: as labelled badges, as text under their headings, or small.",
        "theme",
        [
            'layout = "auto"',
            *(
                f"places.{place} = [{', '.join(map(_quoted, labels))}]"
                for place, labels in places.items()
                if labels
            ),
        ],
    )
    own = iter(mappings)
    for sheet in plan.sheets:
        columns = (
            [] if sheet.reason else [pair for key, pair in next(own).items() if key not in shared]
        )
        yield from _section(
            "", f"sheets.{_key(sheet.sheet.title)}", _sheet_lines(sheet, plan, columns)
        )


def _sheet_lines(sheet: GuessedSheet, plan: Plan, columns: list[tuple[str, str]]) -> Iterator[str]:
    if sheet.reason:
        yield f"read = false  # {sheet.reason}"
        return
    if not sheet.has_header:
        yield "header = false  # When you add a row of headings, put its number here."
    if kind := plan.usual_type(sheet):
        yield f"type = {_quoted(kind)}"
    yield from (f"columns.{_key(label)} = {_quoted(use)}" for label, use in columns if use)
