"""What every reader does with a card's fields, and with its own mistakes."""

import re
from pathlib import Path
from typing import Literal

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.limits import MAX_CARDS, MAX_COPIES, MAX_MISTAKES
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import COMMON_FIELDS, CardRecord, SourceFile, Text
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.numbers import NumberError, whole_number
from cardc.compiler.sources.spans import cut, joined, shown, single_spaced, unquoted
from cardc.runtime.rules import MAX_NUMBER

_FIELD_SYNONYMS = {
    "tags": ("tag",),
    "flavor": ("flavour", "flavor text", "flavour text", "flavortext", "flavourtext"),
    "art": ("image", "picture", "artwork"),
    "artist": ("illustrator",),
    "copies": ("qty", "quantity", "count"),
}
#: The line by which one card asks for what the setting of that name gives a whole game.
AS_WRITTEN = "wording: as-written"
_SUBTYPE_MARK = re.compile("[-–—:(]")
_EXTRA = re.compile(r'column +("(?:[^"]|"")*+"|“[^”]*”) *:', re.IGNORECASE)


def field_names(game: GameDefinition) -> dict[str, str]:
    """Each folded spelling of a field, with the field's own name. A game's words come first."""
    names = {word: name for name in COMMON_FIELDS for word in _FIELD_SYNONYMS.get(name, ())}
    for word in label_names(game):
        names.pop(word, None)
    names |= {name: name for name in COMMON_FIELDS}
    for name, stat in game.stats.items():
        names |= {fold(word): name for word in (name, *stat.term.spellings)}
    return names


def label_names(game: GameDefinition) -> dict[str, str]:
    """Each folded spelling of a label, with the label's own name."""
    names = {"manual": "manual"}
    for name, label in game.labels.items():
        for word in (name, f"{name} effect", label.title, *label.synonyms):
            names[fold(word)] = name
    return names


def type_names(game: GameDefinition) -> dict[str, str]:
    """Each folded spelling of a card type, with the type's own name."""
    types = game.types.items()
    names = {fold(word): name for name, words in types for word in (name, *words.term.spellings)}
    names |= {name: name for name in game.types}
    forms = {
        form: name
        for word, name in names.items()
        for form in (word.replace(" ", "-"), f"{word} card")
    }
    return names | {form: name for form, name in forms.items() if form not in names}


def split_field(line: Text, names: dict[str, str]) -> tuple[str, Text] | None:
    """The field's own name and its value, if the line sets one."""
    key, colon, _ = line.value.partition(":")
    name = names.get(fold(key)) if colon else None
    return (name, cut(line, len(key) + 1)) if name else None


def split_extra(line: Text) -> tuple[str, Text] | None:
    """The heading and the value of `column "Notes": too strong`."""
    match = _EXTRA.match(line.value)
    heading = unquoted(match[1]) if match else None
    return (heading, cut(line, match.end())) if match and heading else None


class Collector:
    """Gathers one file's cards. Raises `InputError` once the file is past a limit."""

    def __init__(self, path: Path, game: GameDefinition) -> None:
        self.source = SourceFile(path)
        self.game = game
        self.fields = field_names(game)
        self.labels = label_names(game)
        self.types = type_names(game)
        #: Columns that a `.cards` file sets like fields, unless the game has a use for the word.
        self.looks = {word: word for word in ("size", "back") if word not in self.labels}
        self._errors = 0
        self._marks = {"copies": ["x", "×", "copies", "copy"]}
        for name, stat in game.stats.items():
            self._marks[name] = [fold(word) for word in (stat.prefix, *stat.term.spellings) if word]

    def add_card(self, name: Text, kind: Text) -> CardRecord:
        if len(self.source.cards) >= MAX_CARDS:
            raise self.too_many_cards(name.place)
        card = CardRecord(single_spaced(name), single_spaced(kind), last_line=name.place.line)
        self.source.cards.append(card)
        return card

    def add_line(self, card: CardRecord, line: Text) -> None:
        """A line of a `.cards` file: a field, an extra column or an ability."""
        if field := split_field(line, self.fields):
            self.set_field(card, *field)
        elif extra := split_extra(line):
            self.set_extra(card, *extra)
        elif look := split_field(line, self.looks):
            self.set_extra(card, *look)
        elif fold(line.value) == AS_WRITTEN:
            card.as_written = True
        else:
            card.abilities.append(line)

    def add_rules(
        self, card: CardRecord, line: Text, label: str | None = None, styled: Text | None = None
    ) -> None:
        """A line of rules text, which is a field only where it cannot be anything else.

        `styled` is the same line with its emphasis.
        """
        printed = styled or line
        if label:
            typed, colon, _ = line.value.partition(":")
            if not (colon and self.labels.get(fold(typed)) in (label, "manual")):
                printed = joined([Text(f"{label}:", line.place), printed])
            card.abilities.append(printed)
            return
        field = None if self.game.prototype else split_field(line, self.fields)
        if field and field[0] not in card.fields and self.suits(*field):
            self.set_field(card, *field)
        else:
            card.abilities.append(printed)

    def split_subtypes(self, card: CardRecord) -> None:
        """Make `Action - Weapon` an Action with a tag. Call it once the card's fields are set."""
        if fold(card.type.value) in self.types:
            return
        for mark in _SUBTYPE_MARK.finditer(card.type.value[:80]):
            if fold(card.type.value[: mark.start()]) in self.types:
                rest = cut(card.type, mark.end())
                parts = (part.strip() for part in re.split(r"[,/()]| [-–—] ", rest.value))
                tags = [rest._replace(value=part) for part in parts if part]
                if any(fold(tag.value) in self.types for tag in tags):
                    return  # Two types, not a type and a tag.
                tags += [card.fields["tags"]] if "tags" in card.fields else []
                card.type = cut(card.type, 0, mark.start())
                if tags:
                    card.fields["tags"] = joined(tags, ", ")
                return

    def set_field(self, card: CardRecord, name: str, text: Text) -> None:
        if name in card.fields:
            first = card.fields[name].place
            hint = f"it is also set in {first.cell or f'line {first.line}'}; keep one of the two"
            self.report("duplicate-field", f"{name} is set twice", text.place, hint, card)
        elif name in self._marks:
            card.fields[name] = text
            holds = self._holds(name)
            if holds == "words" and text.value:
                return
            try:
                number = self._number(name, text)
            except NumberError as error:
                if holds == "numbers" or not text.value:
                    self.report(error.code, error.message, text.place, error.hint, card)
                return
            if name == "copies":
                card.copies = number
            else:
                card.stats[name] = number
        elif text.value:
            card.fields[name] = text

    def set_extra(self, card: CardRecord, heading: str, text: Text) -> None:
        if fold(heading) in card.extras:
            message = f"{shown(heading)} is set twice"
            self.report("duplicate-field", message, text.place, "keep one of the two", card)
        elif text.value:
            card.extras[fold(heading)] = text.value

    def report(
        self,
        code: str,
        message: str,
        place: Place,
        hint: str = "",
        card: CardRecord | None = None,
        severity: Literal["error", "warning"] = "error",
    ) -> None:
        """Note a mistake. An error in a card marks the card as broken."""
        name = card.name.value if card else ""
        self.source.diagnostics.append(Diagnostic(code, message, place, severity, name, hint))
        if severity == "error":
            self._errors += 1
            if card:
                card.broken = True
            if self._errors > MAX_MISTAKES:
                raise InputError(*self.source.diagnostics[:20], too_many_mistakes(place))

    def too_many_cards(self, place: Place) -> InputError:
        message = f"{self.source.path.name} holds more than {MAX_CARDS:,} cards"
        hint = "that is the most that one set can have; split it into several sets"
        return InputError(Diagnostic("too-many-cards", message, place, hint=hint))

    def report_no_cards(self, hint: str) -> None:
        path = self.source.path
        message = f"there are no cards in {path.name}"
        self.report("no-cards", message, Place(str(path)), hint, None, "warning")

    def _holds(self, name: str) -> str:
        return self.game.stats[name].holds if name in self.game.stats else "numbers"

    def _number(self, name: str, text: Text) -> int:
        most = MAX_COPIES if name == "copies" else MAX_NUMBER
        stat, marks = self.game.stats.get(name), self._marks[name]
        if stat and re.match("[-−–][0-9]", text.value):
            size = whole_number(text.value[1:], name, most, marks)
            if stat.negative:
                return -size
            message = f"{name} is {shown(text.value)}, but it can't be below 0"
            hint = f"if it can, say so under [stats.{name}]: negative = true"
            raise NumberError("bad-number", message, hint)
        return whole_number(text.value, name, most, marks)

    def suits(self, name: str, text: Text) -> bool:
        """Whether the field can take this value."""
        if name not in self._marks or self._holds(name) != "numbers":
            return bool(text.value)
        try:
            self._number(name, text)
        except NumberError:
            return False
        return True


def too_many_mistakes(place: Place) -> Diagnostic:
    message = f"I stopped reading here, after more than {MAX_MISTAKES:,} mistakes in this file"
    hint = "the first of them are shown; they probably have one cause"
    return Diagnostic("too-many-mistakes", message, place, hint=hint)
