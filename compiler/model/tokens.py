"""A token that is described where it is made, as a card."""

from cardc.compiler.diagnostics import Place
from cardc.compiler.files.records import CardRecord, Text
from cardc.compiler.games.model import GameDefinition
from cardc.compiler.model import Card, Line
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Speaker


def token_card(made: n.Create, game: GameDefinition, place: Place) -> Card:
    """One with no name is called after its type. It has the game's tags that are in its name."""
    words = game.types[made.type]
    name = str(made.model) or words.term.singular.title()
    stats = dict.fromkeys(words.stats, 0) | dict(made.stats)
    tags = tuple(tag for tag in game.tags if tag.casefold() in name.casefold().split())
    lines = tuple(Line(Text(use.name, place), (use,), Speaker()) for use in made.keywords)
    record = CardRecord(Text(name, place), Text(made.type, place), stats, copies=0)
    return Card(name, made.type, stats, tags, lines, "ok", record)


def is_like(card: Card, made: n.Create) -> bool:
    """Whether a card is what a description of a token says. One of the set's may have more."""
    abilities = [ability for line in card.lines for ability in line.abilities]
    has_keywords = all(use in abilities for use in made.keywords)
    has_more = is_token(card) and len(abilities) > len(made.keywords)
    has_stats = dict(made.stats).items() <= card.stats.items()
    return card.type == made.type and has_stats and has_keywords and not has_more


def is_token(card: Card) -> bool:
    """Whether no source has a card of its own for it."""
    return card.record.name.place == card.record.type.place and not card.copies
