"""A game's words: its types, stats, zones, labels, points and resource."""

from collections.abc import Callable, Iterator

from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import COMMON_FIELDS
from cardc.compiler.games.document import Node
from cardc.compiler.games.mistakes import Mistakes
from cardc.compiler.games.model import LabelWords, SheetLayout, Stat, Term, TypeWords, ZoneWords
from cardc.compiler.games.references import References
from cardc.grammar.lexicon.words import cards_of, plural_of

#: What a column of a spreadsheet can hold, beside a stat and a label's abilities.
CARD_PARTS = ("name", "type", "text", *COMMON_FIELDS)
#: What else it can hold: values for the theme to place, notes, or a deck's count of each card.
OTHER, NOTES, DECK_COLUMN = COLUMN_USES = ("other", "notes", "deck")


def synonyms_of(node: Node) -> tuple[str, ...]:
    return tuple(item.value for item in node.items("synonyms"))


def _term(node: Node, several: Callable[[str], str] = str) -> Term:
    """`several` gives its plural, unless the game does."""
    singular = node.get("name", node.name.lower())
    plural = node.get("plural", several(singular))
    return Term(singular, plural, synonyms_of(node))


def _keyed_term(node: Node, several: Callable[[str], str] = str) -> Term:
    """A renamed type or stat still answers to its key, which inherited text uses."""
    term = _term(node, several)
    if fold(node.name) in map(fold, term.spellings):
        return term
    key = node.name.lower()
    old = dict.fromkeys((key, several(key)))
    return term._replace(synonyms=(*term.synonyms, *old))


def stats(game: Node) -> dict[str, Stat]:
    usual = "anything" if game.get("prototype") else "numbers"
    return {
        key: Stat(_keyed_term(node), node.get("prefix", ""), node.get("holds", usual))
        for key, node in game.entries("stats").items()
    }


def types(game: Node, references: References) -> dict[str, TypeWords]:
    found = {}
    for key, node in game.entries("types").items():
        filled = references.inherited(key)
        needed = references.resolve_all("stat", filled.items("stats"))
        allowed = references.resolve_all("stat", filled.items("optional_stats"))
        if game.get("prototype"):
            allowed = tuple(game.entries("stats"))
        optional = tuple(stat for stat in allowed if stat not in needed)
        found[key] = TypeWords(_keyed_term(node, cards_of), needed, optional)
    return found


def zones(game: Node) -> dict[str, ZoneWords]:
    found = {}
    for key, node in game.entries("zones").items():
        already_plural = node.get("name", key).lower().endswith("s")
        card = node.node("card")
        found[key] = ZoneWords(
            _term(node, str if already_plural else plural_of),
            _term(card, cards_of) if card.get("name") else None,
            tuple(line for item in node.items("cards") for line in item.lines),
            node.get("slots", 0),
        )
    return found


def labels(game: Node) -> dict[str, LabelWords]:
    def title(name: str) -> str:
        return " ".join(part[0].upper() + part[1:] for part in name.split())

    return {
        key: LabelWords(
            node.get("title", title(node.name)), synonyms_of(node), node.get("is_cost", False)
        )
        for key, node in game.entries("labels").items()
    }


def points(game: Node) -> Term | None:
    node = game.node("points")
    if not isinstance(node.value, dict):
        return None
    name = node.get("name", "points")
    singular = node.get("singular", name if node.get("name") else "point")
    return Term(singular, node.get("plural", name), synonyms_of(node))


def resource(game: Node) -> Term | None:
    node = game.node("payment").node("resource")
    return _term(node) if node.get("name") else None


def sheets(game: Node, references: References, mistakes: Mistakes) -> dict[str, SheetLayout]:
    return {
        key: SheetLayout(
            "read" not in node.table or bool(node.get("read")),
            node.node("header").value if "header" in node.table else None,
            references.resolve("type", node.node("type")),
            columns(game, node, mistakes),
        )
        for key, node in game.entries("sheets").items()
    }


def columns(game: Node, holder: Node, mistakes: Mistakes) -> dict[str, str]:
    """The `columns` of `holder`, which is the game or one of its sheets."""
    fields = {part: part for part in (*CARD_PARTS, *COLUMN_USES)} | dict(_field_spellings(game))
    found = {}
    for header, node in holder.entries("columns").items():
        if node.value is None:
            continue
        if fold(node.value) in fields:
            found[header] = fields[fold(node.value)]
            continue
        message = f'a card has no field, stat or label called "{node.value}"'
        hint = f"a column can hold {listing(dict.fromkeys(fields.values()), 'or', most=30)}"
        mistakes.keep(unknown("unknown-name", message, node.value, node.place, fields, hint))
    return found


def _field_spellings(game: Node) -> Iterator[tuple[str, str]]:
    yield "flavour", "flavor"
    for key, label in labels(game).items():
        yield from ((fold(spelling), key) for spelling in (key, label.title, *label.synonyms))
    for key, stat in stats(game).items():
        yield from ((fold(spelling), key) for spelling in stat.term.spellings)
