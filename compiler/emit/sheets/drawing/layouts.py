"""Where everything goes on the front of a card. `card.svg.j2` paints what is planned here.

Lengths are millimetres on a poker card, and sizes of type are points.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardc.compiler.emit.sheets.drawing.badges import (
    ROW,
    Coin,
    Pill,
    Rect,
    Shelf,
    coin,
    fixed_shelf,
    shelf,
)
from cardc.compiler.emit.sheets.drawing.easel import READABLE, SMALL_PRINT, Easel, Styled
from cardc.compiler.emit.sheets.look.faces import Badge, Face, Paragraph, Span
from cardc.compiler.emit.sheets.look.styling import styled
from cardc.compiler.emit.sheets.look.theme import CORNERS
from cardc.grammar.lexicon.words import singular_of

#: From the card's edge to its picture and its text panel, and to their foot.
_SIDE, _FOOT = 4.2, 7.9
#: From the panel's edge to its text.
_PADDING = 1.8
#: The least of a picture that is worth showing: a drawn one, and the designer's.
_GLIMPSE, _ART = 13, 22
#: The text is made this large before the picture gets any more room.
_COMFORTABLE = 8.5
_COMPACT = 0.72
_INDEX_WIDTH = 8.6
_SUITS = {"heart": "red", "diamond": "red", "club": "black", "spade": "black"}


class Words(NamedTuple):
    text: str
    box: Rect
    size: float
    least: float
    align: str = "left"


@dataclass
class Plan:
    layout: str
    title: Words | None = None
    art: Rect | None = None
    band: Rect | None = None
    type_line: Words | None = None
    panel: Rect | None = None
    text: Words | None = None
    coins: list[Coin] = field(default_factory=list)
    pills: list[Pill] = field(default_factory=list)
    #: A playing card's rank and suit, which are also printed upside down.
    indices: list[Words] = field(default_factory=list)
    suit_color: str = ""
    footer: str = ""
    flexible: bool = False


def plan(face: Face, easel: Easel) -> Plan:
    return _Planner(face, easel).plan()


class _Planner:
    def __init__(self, face: Face, easel: Easel) -> None:
        self.face, self.easel, self.contents = face, easel, face.contents
        self.flexible = self.contents.flexible
        self.width, self.height = easel.extent
        self.title, self.text = self.contents.title, self.contents.text
        self.loose = list(self.contents.badges.get("badges", ()))
        self.made = Plan(self.contents.layout, footer=self.contents.footer, flexible=self.flexible)
        #: The room that is left, and how far the corners reach into it from above and below.
        self.left, self.right = _SIDE, self.width - _SIDE
        self.top, self.foot = _SIDE, self.height - _FOOT
        self.above, self.below = 0.0, 0.0
        self.band_height = 5.0
        self.text_size = 9.5

    def plan(self) -> Plan:
        if self.made.layout == "playing card":
            self.place_indices()
        self.choose_layout()
        self.place_title(self.place_corners())
        self.place_strip()
        if not (self.made.layout == "landscape" and self.place_side_by_side()):
            self.place_stack()
        return self.made

    def choose_layout(self) -> None:
        layout, has_badges = self.made.layout, any(self.contents.badges.values())
        if layout in ("auto", "text only") and not (self.text or self.face.art or has_badges):
            words = self.title or self.contents.type_line
            self.title, self.text = "", styled(words, self.easel.theme, "plain bold")
            layout = "text only"
        if layout == "auto":
            is_sentence = self.text and not (self.title or self.face.art)
            layout = "text only" if is_sentence else "standard"
        if layout == "playing card" and not (self.text or self.face.art):
            self.text = styled("".join(i.text for i in self.made.indices[-1:]), self.easel.theme)
            self.text_size = 80
        elif layout == "playing card" and not self.face.art:
            self.text_size = 13
        elif layout == "text only":
            self.text_size = 13 if self.title else 22
        elif self.contents.layout == "auto":
            self.text_size = 11
        self.made.layout = layout

    def place_indices(self) -> None:
        given = self.contents.badges.get("top_left")
        for badge in self.loose[:2] if given is None else given:
            suit = singular_of(badge.value)
            words = f"{{{suit}}}" if self.easel.theme.icon(suit) else badge.value
            fits = self.easel.width(words, READABLE, "title") <= _INDEX_WIDTH
            if fits and len(self.made.indices) < 4:
                box = Rect(3.4, 4 + 8 * len(self.made.indices), _INDEX_WIDTH, 8.4)
                self.made.suit_color = _SUITS.get(suit.lower(), self.made.suit_color)
                self.made.indices.append(Words(words, box, 20, SMALL_PRINT, "center"))
                self.loose = [other for other in self.loose if other is not badge]
            elif given:
                self.loose.append(badge)
        self.left, self.right = 12.6, self.width - 12.6

    def place_corners(self) -> dict[str, float]:
        """Gives the width that each takes."""
        wanted = {corner: list(self.contents.badges.get(corner, ())) for corner in CORNERS}
        if self.made.layout == "playing card":
            self.loose += [badge for corner in CORNERS[1:] for badge in wanted[corner]]
            return {}
        if self.loose and "top_right" not in self.contents.badges:
            first = coin(self.loose[0], self.easel, self.flexible)
            if first and first.box.width < 16:
                wanted["top_right"] = [self.loose.pop(0)]
        taken = dict.fromkeys(CORNERS, 0.0)
        for corner, badges in wanted.items():
            for badge in badges:
                made = coin(badge, self.easel, self.flexible)
                beside = sum(taken[other] for other in CORNERS if other[0] == corner[0])
                room = self.width - (28 if corner.startswith("top") and self.title else 8)
                if not made or beside + made.box.width > room:
                    self.loose.append(badge)
                    continue
                x = 3.3 + taken[corner]
                x = x if corner.endswith("left") else self.width - x - made.box.width
                y = 3.3 if corner.startswith("top") else self.height - 17.6
                self.made.coins.append(made._replace(box=made.box._replace(x=x, y=y)))
                taken[corner] += made.box.width + 0.6
        self.above = 15.4 * bool(taken["top_left"] or taken["top_right"])
        self.below = 9.2 * bool(taken["bottom_left"] or taken["bottom_right"])
        return taken

    def place_title(self, taken: dict[str, float]) -> None:
        if not self.title:
            return
        left, right = max(0, taken.get("top_left", 0) - 1), max(0, taken.get("top_right", 0) - 2)
        width, height = self.right - self.left - 2 - left - right, 7.8
        least = 7.5
        if self.flexible:
            least = 5
            needed = self.easel.depth(self.title, width, 8.5, "title")
            if needed > 15:
                needed = max(15, self.easel.depth(self.title, width, 6, "title"))
            height = min(self.height / 4, max(height, needed))
        align = "center" if self.made.layout == "playing card" else "left"
        box = Rect(self.left + 1 + left, 3.4, width, height)
        self.made.title = Words(self.title, box, 12.5, least, align)
        self.top = 3.8 + height

    def place_strip(self) -> None:
        y, widest = max(self.top, self.above) + 0.2, 0.0
        for badge in self.contents.badges.get("strip", ()):
            made = coin(badge, self.easel, True, 0.85)
            if made and made.box.width < 15 and y + made.box.height <= self.foot - self.below:
                self.made.coins.append(made._replace(box=made.box._replace(x=self.left - 0.6, y=y)))
                y, widest = y + made.box.height + 0.7, max(widest, made.box.width)
            else:
                self.loose.append(badge)
        self.left += widest + 0.9 if widest else 0

    def place_side_by_side(self) -> bool:
        """The picture beside the text, unless they need more room than that leaves."""
        left = self.left
        for width in (36, 26) if self.text else ():
            self.left = left + width + 1.6
            pills = shelf(self.loose, width - 0.8, 1, self.easel)
            waist = max(self.top, self.above)
            if self.lowest_waist(7) >= waist and not pills.left_over and pills.height < 28:
                self.made.art = Rect(left, self.top, width, self.foot - self.top)
                self.made.pills = pills.placed(left + width - 0.4, self.foot - self.below)
                self.place_text(waist)
                return True
        self.left = left
        return False

    def place_stack(self) -> None:
        """The picture, then the badges over its foot, the type line, and the text."""
        layout, inner = self.made.layout, self.right - self.left
        usual = 46.4 + (self.height - 88) * 0.55 if self.text else self.height - 12.6
        pills = None if self.flexible else fixed_shelf(self.loose)
        waist = usual
        if pills is None:
            self.flexible = True
            pills = self.choose_shelf(inner - 0.8)
            waist = self.choose_waist(usual, pills)
        self.made.pills = pills.placed(self.right - 1.2 + 0.8 * self.flexible, waist - 0.2)
        if self.shows_picture() and self.is_seen(waist, pills):
            reach = 2 if self.contents.type_line else -0.8 if self.text else 0
            reach = -pills.height - 1 if self.buries(pills) else reach
            self.made.art = Rect(self.left, self.top, inner, waist + reach - self.top)
        if layout == "full art":
            bleed = self.easel.bleed / self.easel.scale
            self.made.art = Rect(-bleed, -bleed, self.width + 2 * bleed, self.height + 2 * bleed)
        self.place_text(waist)

    def shows_picture(self) -> bool:
        layout = self.made.layout
        return layout != "text only" and (layout != "playing card" or bool(self.face.art))

    def is_seen(self, waist: float, pills: Shelf) -> bool:
        """Whether enough of the picture would show."""
        clear = waist - self.top - pills.height * self.buries(pills)
        return clear > 4 if self.face.art or not self.flexible else clear >= _GLIMPSE

    def buries(self, pills: Shelf) -> bool:
        """So many rows go below the picture, not over it."""
        return self.flexible and len(pills.rows) > (2 if self.face.art else 1)

    def choose_shelf(self, width: float) -> Shelf:
        """Badges at full size, or else smaller, or else as the first words of the text."""
        start, text = max(self.top, self.above), self.text
        for scale in (1, _COMPACT) if self.loose else ():
            pills = shelf(self.loose, width, scale, self.easel)
            self.text = self.in_words(pills.left_over) + text
            if start + pills.height <= self.lowest_waist(READABLE + 1.5 * (scale == 1)) and (
                scale < 1 or pills.height <= 4 * ROW
            ):
                return pills
        self.text = self.in_words(self.loose) + text
        return Shelf([], [])

    def in_words(self, badges: list[Badge]) -> tuple[Paragraph, ...]:
        spans: list[Span] = []
        for badge in badges:
            spans += [(" · ", "plain")] if spans else []
            spans += [(f"{badge.name}:\xa0", "label")] if badge.name else []
            for line in styled(badge.value, self.easel.theme):
                spans += [*line, (" ", "plain")]
        return (tuple(spans),) if spans else ()

    def choose_waist(self, usual: float, pills: Shelf) -> float:
        """Where the picture ends and the type line starts."""
        highest = max(self.top, self.above) + pills.height + 0.4 * bool(pills.height)
        if not self.shows_picture():
            return highest
        if self.made.layout == "full art" or not self.text:
            return max(highest, self.lowest_waist(9.5))
        waist = min(max(usual, highest + _GLIMPSE + 4), self.lowest_waist(_COMFORTABLE))
        if self.face.art:
            waist = max(
                waist,
                min(
                    self.top + _ART + pills.height * self.buries(pills), self.lowest_waist(READABLE)
                ),
            )
        elif not self.is_seen(waist, pills):
            return highest
        return max(highest, waist)

    def lowest_waist(self, size: float) -> float:
        """At which the text still fits at this size."""
        width = self.right - self.left - 2 * _PADDING
        line = self.contents.type_line
        needed = self.easel.depth(line, width + 0.4, READABLE, bold=True) + 0.8 if line else 0
        self.band_height = min(self.height / 6, max(5, needed)) if line else 0
        if not self.text:
            return self.foot + 0.3 - self.band_height - self.below
        depth = self.easel.depth(Styled(self.text), width, size)
        return self.foot - self.below - depth - 2.2 - self.band_height

    def place_text(self, waist: float) -> None:
        made, left, inner = self.made, self.left, self.right - self.left
        least = READABLE
        if self.flexible and self.lowest_waist(READABLE) < waist - 0.3:
            least = SMALL_PRINT
        band = self.band_height
        if line := self.contents.type_line:
            made.band = Rect(left - 0.8, waist, inner + 1.6, band)
            box = Rect(left + 1.6, waist + 0.2, inner - 3.2, band - 0.4)
            made.type_line = Words(line, box, 7.5, 5)
        if not self.text:
            return
        top = waist + (2.6 if band else 0)
        made.panel = Rect(left, top, inner, self.foot - top)
        top = waist + band + 0.9
        box = Rect(left + _PADDING, top, inner - 2 * _PADDING, self.foot - self.below - 0.9 - top)
        text = Styled(self.text)
        is_flavor = all(style.startswith("flavor") for spans in self.text for _, style in spans)
        is_brief = self.text_size > 12 and len(text) < 140 and not self.has_headings()
        if all(style == "sign" for spans in self.text for words, style in spans if words.strip()):
            self.text_size, is_brief = max(self.text_size, 40), True
        if self.text_size > 12 and self.lowest_waist(12) > waist + 4 and box.height > 20:
            box = Rect(box.x + 1, box.y + 2, box.width - 2, box.height - 4)
        align = "center" if is_flavor or is_brief else "left"
        made.text = Words(text, box, self.text_size, least, align)

    def has_headings(self) -> bool:
        return any(style == "label" for spans in self.text for _, style in spans)
