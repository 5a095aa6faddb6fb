"""Finds a game's words that could be taken for one another, or for the language's own."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardc.compiler.diagnostics import Place
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games import words
from cardc.compiler.games.document import Node
from cardc.compiler.games.mistakes import Mistakes
from cardc.compiler.games.model import GameDefinition, Term
from cardc.compiler.games.shapes import is_word
from cardc.grammar.lexicon.words import collides

#: What can stand before the colon of any card's line.
_FIELDS = frozenset({*words.CARD_PARTS, "flavour", "manual"})
#: A price is named after what is paid, and a track after what it counts: actions, tricks.
_MAY_SHARE = ({"stat", "resource"}, {"stat", "track"}, {"type", "track"}, {"zone", "track"})
#: What can open a block of a `.cards` file.
_HEADERS = frozenset({"test", "keyword", "game"})


class _Word(NamedTuple):
    text: str
    kind: str
    key: str
    place: Place

    @property
    def owner(self) -> str:
        return f"the {self.kind}" if self.kind == self.key else f'the {self.kind} "{self.key}"'


def check_words(game: GameDefinition, table: Node, files: list[str], mistakes: Mistakes) -> None:
    """`files` runs from the furthest base to the game itself: the later word is the one blamed."""
    order = {file: at for at, file in enumerate(files)}

    def age(word: _Word) -> tuple[int, int]:
        return order.get(word.place.file, -1), word.place.line

    renamed = stand_ins(game)
    spoken = (w for w in _sentence_words(game, table) if (w.kind, w.key) not in renamed)
    in_sentences = sorted(spoken, key=age)
    labels = list(_label_words(game, table))
    before_colons = sorted([*labels, *(w for w in in_sentences if w.kind == "stat")], key=age)
    found = [
        *_reserved([*in_sentences, *labels]),
        *_shared(in_sentences),
        *_shared(before_colons),
    ]
    # A word's plural has the word's place, and would only repeat its error.
    blamed: set[Place] = set()
    for word, reason in found:
        if word.place not in blamed:
            blamed.add(word.place)
            role = (
                f"a {word.kind}"
                if word.text == word.key != word.kind
                else f"a word for {word.owner}"
            )
            message = f'"{word.text}" cannot be {role}: {reason}'
            hint = "choose another word"
            if word.kind == "synonym":
                hint = "a new word goes on the left, and what it stands for on the right"
            mistakes.add("word-collision", message, word.place, hint)


def stand_ins(game: GameDefinition) -> dict[tuple[str, str], str]:
    """What text calls each type and stat whose own word is taken, by kind and key: "type draw".

    A prototype takes its words as they come, so there they may also clash with one another.
    """
    others = [*(zone.term for zone in game.zones.values()), game.points]
    taken = {*_FIELDS, *_HEADERS, *(fold(w) for term in others if term for w in term.spellings)}
    terms = {("type", key): each.term for key, each in game.types.items()}
    terms |= {("stat", key): each.term for key, each in game.stats.items()}
    found: dict[tuple[str, str], str] = {}
    for (kind, key), term in terms.items():
        spellings = set(map(fold, term.spellings if game.prototype else [term.singular]))
        is_odd = any(not is_word(word) or collides(word) for word in spellings)
        if is_odd or (game.prototype and spellings & taken):
            word = " ".join([kind, *re.findall(r"[^\W_]+", key)])
            found[kind, key] = f"{word} {len(found)}" if word in taken or word == kind else word
            spellings = {found[kind, key]}
        taken |= spellings
    return found


def _reserved(all_words: Iterable[_Word]) -> Iterator[tuple[_Word, str]]:
    for word in all_words:
        folded = fold(word.text)
        if word.kind in ("stat", "label") and folded in _FIELDS:
            yield word, "every card can have a field of that name"
        elif word.kind == "type" and folded in _HEADERS:
            yield word, f"a line that starts with it is a {folded} line, not a card"
        elif word.kind not in ("label", "synonym", "track", "state") and collides(folded):
            yield word, "it already means something in the card language"


def _shared(in_order: Iterable[_Word]) -> Iterator[tuple[_Word, str]]:
    first: dict[str, _Word] = {}
    for word in in_order:
        other = first.setdefault(fold(word.text), word)
        is_natural = {other.kind, word.kind} in _MAY_SHARE
        if other.owner != word.owner and not is_natural:
            yield word, f"it already means {other.owner}"


def _sentence_words(game: GameDefinition, table: Node) -> Iterator[_Word]:
    for key, card_type in game.types.items():
        yield from _spellings(card_type.term, "type", key, table.node("types").node(key))
    for key, stat in game.stats.items():
        yield from _spellings(stat.term, "stat", key, table.node("stats").node(key))
    for key, zone in game.zones.items():
        node = table.node("zones").node(key)
        yield from _spellings(zone.term, "zone", key, node)
        if zone.card:
            yield from _spellings(zone.card, "zone", key, node.node("card"))
    for key, track in game.tracks.items():
        yield from _spellings(track.term, "track", key, table.node("tracks").node(key))
    for key, state in game.states.items():
        yield from _spellings(state.term, "state", key, table.node("states").node(key))
    if game.points:
        yield from _spellings(game.points, "points", "points", table.node("points"))
    if game.resource:
        node = table.node("payment").node("resource")
        yield from _spellings(game.resource, "resource", "resource", node)
    for key, node in table.entries("synonyms").items():
        yield _Word(key, "synonym", key, node.key_place)


def _label_words(game: GameDefinition, table: Node) -> Iterator[_Word]:
    for key, label in game.labels.items():
        term = Term(key, label.title, label.synonyms)
        yield from _spellings(term, "label", key, table.node("labels").node(key))


def _spellings(term: Term, kind: str, key: str, node: Node) -> Iterator[_Word]:
    typed = [*map(node.node, ("name", "singular", "plural", "title")), *node.items("synonyms")]
    places = {each.value: each.place for each in reversed(typed) if isinstance(each.value, str)}
    for text in term.spellings:
        yield _Word(text, kind, key, places.get(text) or node.node("name").place)
