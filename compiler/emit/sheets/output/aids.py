"""The cards that help to play a game: its rules, and counters for its points and tracks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardc.compiler.emit.sheets.drawing.easel import Styled
from cardc.compiler.emit.sheets.drawing.painter import Painter
from cardc.compiler.emit.sheets.look.describing import Describer
from cardc.compiler.emit.sheets.look.faces import Face, Paragraph
from cardc.compiler.emit.sheets.look.styling import styled
from cardc.compiler.emit.sheets.output.reference import rules_in_brief
from cardc.compiler.emit.sheets.typesetter import Drawing
from cardc.compiler.emit.wording import Run, rule_lines
from cardc.compiler.emit.wording.rulebook import Section, rules_reference

#: In points, and in millimetres.
_RULEBOOK_SIZE, _INDENT, _GAP = 7, 2.4, 0.5
_NOTHING = {"tracks": (), "lines": (), "size": _RULEBOOK_SIZE}


class Aid(NamedTuple):
    face: Face
    drawing: Drawing
    copies: int


class _Placed(NamedTuple):
    """A line of a rulebook, from the top left of the card's text."""

    text: Styled
    x: float
    y: float
    height: float


def aids(painter: Painter, format_name: str) -> list[Aid]:
    card_set = painter.card_set
    brief = rules_in_brief(card_set.game, format_name, bool(card_set.rulebook.phases))
    lines = [[Run(f"{heading}: ", "label"), Run(text, "plain")] for heading, text in brief]
    lines += [[Run("House rule: ", "label"), *line] for line in rule_lines(card_set)]
    settings = Describer(card_set, painter.theme, painter.report).paragraphs(lines)
    sections = rules_reference(card_set)
    rules = _rulebook(painter, settings, sections) if sections else _references(painter, settings)
    return [*rules, *_counters(painter, format_name)]


def _rulebook(
    painter: Painter, settings: Sequence[Paragraph], sections: list[Section]
) -> Iterator[Aid]:
    """The whole of it, over as many cards as it takes. A heading stays with its first line."""
    easel, theme = painter.easel(painter.size, False), painter.theme
    width, height = easel.extent.width - 11, easel.extent.height - 17.5
    groups: list[list[tuple[Paragraph, float]]] = [*([(line, 0.0)] for line in settings), []]
    for title, entries in sections:
        groups[-1].append((((title.upper(), "label"),), 0))
        for depth, lead, text in entries:
            words = (span for line in styled(text, theme) for span in line)
            groups[-1].append((((f"{lead} ", "label"), *words), min(depth, 6) * _INDENT))
            groups += [[]] if text and not text.endswith(":") else []
    cards: list[list[_Placed]] = [[]]
    y = 0.0
    for group in groups:
        depths = [easel.depth(Styled([line]), width - x, _RULEBOOK_SIZE) for line, x in group]
        if cards[-1] and y + sum(depths) + _GAP * len(group) > height:
            cards.append([])
            y = 0
        for (line, x), needed in zip(group, depths, strict=True):
            y += 2 * _GAP if len(line) == 1 and y and not x else 0
            # What no card could hold gets the room that is left, and an overflow warning.
            room = max(1, min(needed, height + 2 * _GAP - y))
            cards[-1].append(_Placed(Styled([line]), x, y, room))
            y += room + _GAP
    for number, lines in enumerate(cards, 1):
        yield _aid(painter, painter.blank(_title(number, len(cards))), 1, lines=lines)


def _title(number: int, count: int) -> str:
    return "How to play" if count == 1 else f"How to play ({number} of {count})"


def _references(painter: Painter, settings: Sequence[Paragraph]) -> Iterator[Aid]:
    """For a game with no rulebook: its rules in brief, on as many cards as they need."""
    blank = painter.blank("How to play")

    def fits(paragraphs: list[Paragraph]) -> bool:
        _, problems = painter.draw("aid", replace(blank, text=tuple(paragraphs)), _NOTHING)
        return all(problem.code != "overflow" for problem in problems)

    cards: list[list[Paragraph]] = []
    for paragraph in settings:
        if cards and fits([*cards[-1], paragraph]):
            cards[-1].append(paragraph)
        else:
            cards.append([paragraph])
    for number, paragraphs in enumerate(cards, 1):
        face = replace(blank, name=_title(number, len(cards)), text=tuple(paragraphs))
        yield _aid(painter, face, 1)


def _counters(painter: Painter, format_name: str) -> Iterator[Aid]:
    """For the numbers that last. A game with none gets one too, for its cards' own counts."""
    game = painter.card_set.game
    rules = game.formats[format_name].rules
    tracks = [
        track
        for track in game.tracks.values()
        if track.resets == "never" and not (track.holds or track.per)
    ]
    if game.points or not tracks:
        name = game.points.plural if game.points else "counter"
        yield _counter(painter, name, rules.points or 0, rules.min_players)
    for track in tracks:
        copies = 1 if track.shared else rules.min_players
        yield _counter(painter, track.term.plural, max(0, track.start[0]), copies, track.most)


def _counter(painter: Painter, name: str, start: int, copies: int, most: int | None = None) -> Aid:
    """A column for each digit."""
    digits = len(str(most)) if most else max(2, len(str(start * 3 // 2)))
    places = [10**power for power in reversed(range(digits))]
    tracks = [
        [
            (digit * place, digit == start // place % 10)
            for digit in range(10)
            if not most or digit * place <= most
        ]
        for place in places
    ]
    advice = ["Put a marker in each column, and add them up."] * (digits > 1)
    advice.append(f"Start at {start:,}." + (f" The most is {most:,}." if most else ""))
    text = tuple(((line, "plain"),) for line in advice)
    face = replace(painter.blank(name[:1].upper() + name[1:]), text=text)
    return _aid(painter, face, copies, tracks=tracks)


def _aid(painter: Painter, face: Face, copies: int, **more: object) -> Aid:
    drawing, problems = painter.draw("aid", face, _NOTHING | more)
    painter.report(*problems)
    return Aid(face, drawing, copies)
