"""What a rulebook counts and marks: tracks, states, and stats that hold words or costs."""

from collections.abc import Mapping

from cardc.compiler.diagnostics.hints import counted, listing, unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.games.document import Node
from cardc.compiler.games.mistakes import Mistakes
from cardc.compiler.games.model import SLOT, Stat, StateWords, Term, TrackWords
from cardc.compiler.games.references import References
from cardc.compiler.games.words import synonyms_of
from cardc.grammar.lexicon.words import plural_of, singular_of


def with_values(
    stats: Mapping[str, Stat], game: Node, references: References, mistakes: Mistakes
) -> dict[str, Stat]:
    """The stats with their words, starts and means of payment, and `SLOT` if a zone has slots."""
    found = {}
    for key, stat in stats.items():
        node = game.node("stats").node(key)
        words, others = _words(node, mistakes)
        paid_in = references.resolve_all("track", node.items("paid_in"))
        holds = "words" if words or paid_in else stat.holds
        stat = stat._replace(holds=holds, words=words, other_words=others, paid_in=paid_in)
        start = None if node.lacks("start") else _value(node.node("start"), words, mistakes)
        found[key] = stat._replace(start=start, negative=node.get("negative", False))
    if _slots(game):
        found.setdefault(SLOT, Stat(Term(SLOT, "slots")))
    return found


def _words(stat: Node, mistakes: Mistakes) -> tuple[tuple[str, ...], tuple[str, ...]]:
    seen: set[str] = set()
    for item in (*stat.items("words"), *stat.items("other_words")):
        if fold(str(item.value)) in seen:
            mistakes.add("duplicate-key", f'"{item.value}" is listed twice', item.place)
        seen.add(fold(str(item.value)))
    words, others = (tuple(str(i.value) for i in stat.items(k)) for k in ("words", "other_words"))
    return words, others


def _slots(game: Node) -> int:
    return max((zone.get("slots", 0) for zone in game.entries("zones").values()), default=0)


def _value(node: Node, words: tuple[str, ...], mistakes: Mistakes) -> int:
    """A number, or the place of a word among `words`."""
    if node.value is None or (not words and isinstance(node.value, int)):
        return node.value or 0
    if fold(str(node.value)) in (folded := [fold(word) for word in words]):
        return folded.index(fold(str(node.value))) + 1
    wanted = listing([f'"{word}"' for word in words], "or") or "a whole number"
    hint = "" if words else 'for a track that holds a word, name its stat: holds = "colour"'
    message = f'"{node.name}" must be {wanted}'
    mistakes.keep(unknown("bad-value", message, str(node.value), node.place, words, hint))
    return 0


def tracks(
    game: Node, stats: Mapping[str, Stat], references: References, mistakes: Mistakes
) -> dict[str, TrackWords]:
    def worded(node: Node) -> str | None:
        stat = references.resolve("stat", node)
        if stat and not stats[stat].words:
            message = f'"{node.name}" needs a stat that holds words, and "{stat}" has none'
            hint = f'list them under [stats.{stat}]: words = ["North", "South"]'
            mistakes.add("bad-value", message, node.place, hint)
            return None
        return stat

    found: dict[str, TrackWords] = {}
    for key, node in game.entries("tracks").items():
        is_slotted = bool(_slots(game)) and fold(node.get("per", "")) == SLOT
        per = SLOT if is_slotted else worded(node.node("per"))
        holds = worded(node.node("holds")) or (key if key in stats and stats[key].words else None)
        words = stats[holds].words if holds else ()
        places = _slots(game) if is_slotted else len(stats[per].words) if per else 1
        least = None if node.table.get("min") and node.lacks("min") else node.get("min", 0)
        track = TrackWords(
            _term(node),
            node.key_place,
            shared=node.get("shared", False),
            per=per,
            holds=holds,
            letter=node.get("letter", ""),
            start=_starts(node, words, places, mistakes) or (max(least or 0, 0),) * places,
            least=least,
            most=node.get("max", len(words + stats[holds].other_words) if holds else None),
            wraps=node.get("wraps", False),
            resets=node.get("resets", "never"),
            secret=node.get("secret", False),
        )
        _check_bounds(track, node, mistakes)
        if holds and track.wraps:
            track = track._replace(least=1, most=len(words))
        if track.letter and any(fold(track.letter) == fold(t.letter) for t in found.values()):
            message = f'two tracks have the letter "{track.letter}"'
            mistakes.add("word-collision", message, node.node("letter").place)
        found[key] = track
    return found


def _term(node: Node) -> Term:
    name = node.get("name", node.name)
    singular = node.get("singular", singular_of(name))
    regular = (plural_of(name),) if name == singular and "plural" not in node.table else ()
    return Term(singular, node.get("plural", name), (*synonyms_of(node), *regular))


def _starts(node: Node, words: tuple[str, ...], places: int, mistakes: Mistakes) -> tuple[int, ...]:
    starts = tuple(_value(item, words, mistakes) for item in node.items("start"))
    if len(starts) not in (0, 1, places):
        message = f'"start" must be one value, or a list of {counted(places, "value")}'
        hint = 'a list is for a track with one number for each lane or slot: per = "lane"'
        mistakes.add("bad-value", message, node.node("start").place, hint)
        return ()
    return starts * (places if len(starts) == 1 else 1)


def _check_bounds(track: TrackWords, node: Node, mistakes: Mistakes) -> None:
    if track.wraps and None in (track.least, track.most):
        message = 'a track that wraps needs a "max" at which to do so'
        mistakes.add("missing-key", message, node.node("wraps").key_place, "add max = 5")
    if track.least is not None and min(track.start) < track.least:
        message = f"{track.term.plural} cannot start below its min, {track.least}"
        hint = "lower min, or write min = false for no limit"
        mistakes.add("bad-value", message, node.node("start").place, hint)
    elif track.most is not None and max(track.start) > track.most:
        message = f"{track.term.plural} cannot start above its max, {track.most}"
        mistakes.add("bad-value", message, node.node("start").place)


def states(game: Node) -> dict[str, StateWords]:
    found = {}
    for key, node in game.entries("states").items():
        word = node.get("name", key)
        term = Term(word, word, synonyms_of(node))
        opposite = node.get("opposite", f"un{word}")
        found[key] = StateWords(
            term,
            node.key_place,
            node.get("verb", ""),
            node.get("undo", ""),
            opposite,
            node.get("one_player", False),
        )
    return found
