"""The cards that help to play a game: its rules in brief, and a counter for each player."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cardc.compiler.emit.sheets.describing import Describer
from cardc.compiler.emit.sheets.faces import Face, Paragraph
from cardc.compiler.emit.sheets.painter import Painter
from cardc.compiler.emit.sheets.reference import rules_in_brief
from cardc.compiler.emit.sheets.typesetter import Drawing
from cardc.compiler.emit.wording import Run, rule_lines


class Aid(NamedTuple):
    face: Face
    drawing: Drawing
    copies: int


def aids(painter: Painter, format_name: str) -> list[Aid]:
    return [*_references(painter, format_name), _counter(painter, format_name)]


def _references(painter: Painter, format_name: str) -> Iterator[Aid]:
    """As many cards as the rules need."""
    card_set = painter.card_set
    lines = [
        [Run(f"{heading}: ", "label"), Run(text, "plain")]
        for heading, text in rules_in_brief(card_set.game, format_name)
    ]
    lines += [[Run("House rule: ", "label"), *line] for line in rule_lines(card_set)]
    blank = painter.blank("How to play")

    def fits(paragraphs: list[Paragraph]) -> bool:
        _, problems = painter.draw("aid", replace(blank, text=tuple(paragraphs)), {"tracks": []})
        return all(problem.code != "overflow" for problem in problems)

    cards: list[list[Paragraph]] = []
    for paragraph in Describer(card_set, painter.theme, painter.report).paragraphs(lines):
        if cards and fits([*cards[-1], paragraph]):
            cards[-1].append(paragraph)
        else:
            cards.append([paragraph])
    for number, paragraphs in enumerate(cards, 1):
        name = blank.name if len(cards) == 1 else f"{blank.name} ({number} of {len(cards)})"
        yield _aid(painter, replace(blank, name=name, text=tuple(paragraphs)), [], 1)


def _counter(painter: Painter, format_name: str) -> Aid:
    """A column for each digit. A game without points gets one too, for its cards' own counts."""
    game = painter.card_set.game
    rules = game.formats[format_name].rules
    start = rules.points or 0
    places = [10**power for power in reversed(range(max(2, len(str(start * 3 // 2)))))]
    tracks = [
        [(digit * place, digit == start // place % 10) for digit in range(10)] for place in places
    ]
    name = game.points.plural if game.points else "counter"
    advice = ("Put a marker in each column, and add them up.", f"Start at {start:,}.")
    text = tuple(((line, "plain"),) for line in advice)
    face = replace(painter.blank(name[:1].upper() + name[1:]), text=text)
    return _aid(painter, face, tracks, rules.min_players)


def _aid(painter: Painter, face: Face, tracks: list[list[tuple[int, bool]]], copies: int) -> Aid:
    drawing, problems = painter.draw("aid", face, {"tracks": tracks})
    painter.report(*problems)
    return Aid(face, drawing, copies)
