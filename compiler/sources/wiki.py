"""Reads the `{{card|…}}` templates of a Dvorak wiki page."""

import re
from collections.abc import Iterator
from pathlib import Path

import mwparserfromhell
from mwparserfromhell.nodes import Template

from cardc.compiler.diagnostics import Place
from cardc.compiler.diagnostics.limits import MAX_CARDS, MAX_NESTING, MAX_WIKI_CARD_LENGTH
from cardc.compiler.diagnostics.spelling import closest, fold
from cardc.compiler.files.records import CardRecord, SourceFile, Text
from cardc.compiler.files.text import read_text
from cardc.compiler.games.lent_types import LENT_TYPE
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.sources.collector import Collector
from cardc.compiler.sources.headings import Headings, Meaning
from cardc.compiler.sources.spans import joined, setting, shown
from cardc.compiler.sources.wikitext import Page

_CARD = re.compile(r"\{\{\s*+(?:template\s*+:\s*+)?card\s*+(?=\||\}\}|\Z)", re.IGNORECASE)
_LOOKALIKE = re.compile(r"\{\{([^{}|]{1,60})\|\s*+(?:title|type)\s*+=", re.IGNORECASE)
_BRACES = re.compile(r"\{\{|\}\}")
_INCLUSION = re.compile(r"\{\{((?=\s*[:/])[^{}|\n]{1,255}+|[^{}|\n]{1,255}+(?=\}\}))")
_MAGIC_WORD = re.compile(
    r"\s*([!=#-]|(FULL|BASE|SUB)?PAGENAME|DISPLAYTITLE|DEFAULTSORT|(?i:clear)\s*$)"
)
_HIDER = re.compile(r"<!--|<(nowiki|pre)>", re.IGNORECASE)
_OPENER = re.compile(r"\{\{|\}\}|\[\[|\]\]")
# The parser's time grows with the square of the number of tags that are never closed.
_MOST_TAGS = 200
_CORNER = Meaning("extra", "cornervalue")
_EXAMPLE = "{{card|title=Its Name|type=Action|text=Draw a card.}}"


def read_wiki(path: Path, game: GameDefinition) -> SourceFile:
    page = Page(str(path), read_text(path))
    collector = Collector(path, game)
    headings = Headings(game)
    # A page shows a card's copies by repeating it.
    firsts: dict[str, CardRecord] = {}
    for start, end in _card_spans(page, collector):
        markup = page.text[start:end]
        if first := firsts.get(markup):
            copies = Text(str(first.copies + 1), page.place(start, len("{{card")))
            first.fields.pop("copies", None)
            if not first.broken:
                collector.set_field(first, "copies", copies)
            continue
        # Unbalanced '' would otherwise hide the bars between parameters.
        parsed = mwparserfromhell.parse(markup, skip_style_tags=True).nodes
        if len(parsed) == 1 and isinstance(parsed[0], Template):
            card = _read_card(parsed[0], start, page, headings, collector)
            if card and "copies" not in card.fields:
                firsts[markup] = card
        else:
            message = "I can't make out this card's wiki markup"
            hint = "check that its braces, brackets and tags come in pairs"
            collector.report("bad-markup", message, page.place(start, end - start), hint)
    if not collector.source.cards and not collector.source.diagnostics:
        collector.report_no_cards(f"copy the page's source, in which a card is {_EXAMPLE}")
    return collector.source


def _card_spans(page: Page, collector: Collector) -> Iterator[tuple[int, int]]:
    """Where each card starts and ends.

    Each is parsed alone: the parser gives no places, takes a card that is never closed for
    prose, and is slow on a long page of unpaired marks.
    """
    visible = _without_comments(page, collector)
    starts = [match.start() for match in _CARD.finditer(visible)]
    if len(starts) > MAX_CARDS:
        raise collector.too_many_cards(page.place(starts[MAX_CARDS]))
    for other in _LOOKALIKE.finditer(visible):
        if not _CARD.match(visible, other.start()):
            message = f"I skipped the template {shown(other[1].strip())}, which is not a card"
            place = page.place(other.start(1), len(other[1]))
            collector.report("skipped-template", message, place, _EXAMPLE, None, "warning")
    for included in _inclusions(visible):
        message = f"this brings in the page {shown(included[1].strip())}, whose cards I can't see"
        hint = "save that page's source as a .wiki file too, or paste it here"
        place = page.place(included.start(), len(included[0]))
        collector.report("included-page", message, place, hint, None, "warning")
    for start, limit in zip(starts, [*starts[1:], len(visible)], strict=False):
        place = page.place(start, len("{{card"))
        if end := _card_end(visible, start, limit, place, collector):
            yield start, end


def _inclusions(text: str) -> Iterator[re.Match[str]]:
    """The templates with no parameters that stand outside every other, where cards could."""
    depth = 0
    for mark in _BRACES.finditer(text):
        depth = 0 if _CARD.match(text, mark.start()) else depth
        found = _INCLUSION.match(text, mark.start()) if depth == 0 else None
        if found and not (_CARD.match(text, mark.start()) or _MAGIC_WORD.match(found[1])):
            yield found
        depth = max(0, depth + (1 if mark[0] == "{{" else -1))


def _card_end(text: str, start: int, limit: int, place: Place, collector: Collector) -> int | None:
    braces = links = 0
    for mark in _OPENER.finditer(text, start, min(limit, start + MAX_WIKI_CARD_LENGTH)):
        braces += {"{{": 1, "}}": -1}.get(mark[0], 0)
        links = max(0, links + {"[[": 1, "]]": -1}.get(mark[0], 0))
        if braces == 0 and text.count("<", start, mark.end()) > _MOST_TAGS:
            message = f"this card has more than {_MOST_TAGS} tags such as <b>"
            collector.report("too-deep", message, place)
            return None
        if braces == 0:
            return mark.end()
        if braces + links > MAX_NESTING:
            message = f"this card's markup is nested more than {MAX_NESTING} deep"
            collector.report("too-deep", message, place)
            return None
    if limit - start > MAX_WIKI_CARD_LENGTH:
        message = f"this card is not closed within {MAX_WIKI_CARD_LENGTH:,} characters"
    else:
        message = "this card is never closed"
    collector.report("unclosed-card", message, place, "end it with }}")
    return None


def _without_comments(page: Page, collector: Collector) -> str:
    """The page with spaces in place of comments and of examples shown as source."""
    parts: list[str] = []
    done = searched = 0
    never_closed: set[str] = set()
    while opener := _HIDER.search(page.text, searched):
        closer = f"</{opener[1].lower()}>" if opener[1] else "-->"
        searched = opener.end()
        if closer in never_closed:
            continue
        if end := re.compile(closer, re.IGNORECASE).search(page.text, searched):
            parts += (page.text[done : opener.start()], " " * (end.end() - opener.start()))
            done = searched = end.end()
        else:
            never_closed.add(closer)
            place = page.place(opener.start(), len(opener[0]))
            message = f"this {opener[0]} is never closed"
            collector.report("bad-markup", message, place, f"end it with {closer}")
    return "".join(parts) + page.text[done:]


def _read_card(
    template: Template, start: int, page: Page, headings: Headings, collector: Collector
) -> CardRecord | None:
    place = page.place(start, len("{{card"))
    values: list[tuple[Meaning, list[Text]]] = []
    index = start + len("{{") + len(str(template.name))
    for parameter in template.params:
        index += len("|") + len(str(parameter))
        if lines := page.lines(parameter.value, index - len(str(parameter.value))):
            key = parameter.name.strip_code().strip() if parameter.showkey else ""
            values.append((_meaning(key, headings), lines))
    first = {meaning.role: lines for meaning, lines in reversed(values)}
    if "name" not in first:
        if "text" in first:
            collector.report("missing-name", "this card has no title", place, _EXAMPLE)
        else:
            message = "I skipped this card, which has no title and no text"
            collector.report("skipped-template", message, place, "", None, "warning")
        return None
    kind = joined(first["type"]) if "type" in first else Text("", place)
    card = collector.add_card(joined(first["name"]), kind)
    for meaning, lines in values:
        if meaning.role == "field":
            collector.set_field(card, meaning.name, joined(lines))
        elif meaning.role == "extra" and not meaning.name:
            message = f"{shown(lines[0].value)} follows a bar but has no name, such as text="
            hint = "for a bar in a card's text, write {{!}}"
            collector.report("unnamed-value", message, lines[0].place, hint, card)
        elif meaning.role == "extra":
            collector.set_extra(card, meaning.name, joined(lines))
        elif meaning.role in ("name", "type") and lines is not first[meaning.role]:
            message, hint = f"the {meaning.name} is set twice", "keep one of the two"
            collector.report("duplicate-field", message, lines[0].place, hint, card)
    for meaning, lines in values:
        for line in lines if meaning.role in ("text", "label") else ():
            collector.add_rules(card, line, meaning.name if meaning.role == "label" else None)
    collector.split_subtypes(card)
    if fold(card.type.value) not in collector.types and not collector.game.prototype:
        _untype(card, collector)
    for meaning, lines in values:
        if meaning == _CORNER:
            _read_corner(card, joined(lines), collector)
    return card


def _untype(card: CardRecord, collector: Collector) -> None:
    """A wiki takes any word as a type, or none. Such a card prints, with that word as a tag."""
    kind, types = card.type, collector.game.types
    lacks = (
        f"is a {shown(kind.value)}, a type that this game lacks" if kind.value else "has no type"
    )
    message = f"{shown(card.name.value)} {lacks}, so it is printed but cannot be played"
    meant = closest(kind.value, types)
    hint = (
        f'did you mean "{meant}"?' if meant else f"to play it, give it one of: {', '.join(types)}"
    )
    collector.report(
        "unknown-type" if kind.value else "missing-type", message, kind.place, hint, card, "warning"
    )
    if tags := [text for text in (kind, card.fields.get("tags")) if text and text.value]:
        card.fields["tags"] = joined(tags, ", ")
    card.type = kind._replace(value=LENT_TYPE)
    card.abilities = [
        line if setting(line, "manual") else joined([Text("manual:", line.place), line])
        for line in card.abilities
    ]


def _meaning(key: str, headings: Headings) -> Meaning:
    meaning = headings.meaning(key)
    # A wiki's image is a file on the wiki, not one beside the cards.
    if (fold(key) == "image" or meaning.weak) and not headings.mapped(key):
        return Meaning("extra", fold(key))
    return meaning


def _read_corner(card: CardRecord, corner: Text, collector: Collector) -> None:
    """The corner value is the type's only stat, or the stat whose prefix it has."""
    game = collector.game
    kind = collector.types.get(fold(card.type.value))
    stats = game.types[kind].stats if kind else ()
    for stat in stats:
        prefix = fold(game.stats[stat].prefix)
        meant = len(stats) == 1 or (prefix and fold(corner.value).startswith(prefix))
        if meant and stat not in card.fields and collector.suits(stat, corner):
            collector.set_field(card, stat, corner)
            card.extras.pop(_CORNER.name, None)
            return
