"""The phrases for what a game counts and marks: its tracks, states, words, phases and moves."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from cardc.grammar.dialect import Dialect, Spelling
from cardc.grammar.lexicon.patterns import Choice
from cardc.grammar.lexicon.words import collides, phrase, plural_of, singular_of, with_ed, with_s
from cardc.grammar.tree import nodes as n

#: A sort, the value that a phrase of it has, and the ways to say that.
Entry = tuple[str, Any, Choice]

#: The language has these events itself, but in a game with phases only a move brings them about.
FIGHTING = ("attack", "block", "defend", "fight", "battle")


class Letters(NamedTuple):
    """The EE of "add EE"."""

    pool: str
    times: int


def gates(dialect: Dialect) -> dict[str, Choice]:
    """Macros that take no words, and match only in a game that has something; and `$track`."""
    has = {
        "scripted": dialect.phases,
        "has_ending": dialect.shared_wins,
        "has_tracks": dialect.tracks,
        "has_scales": dialect.scales,
        "has_slots": dialect.slotted_zones,
    }
    tracks: Choice = [phrase(w) for t in dialect.tracks.values() for w in t.spelling[:2]]
    return {"track": tracks, **{name: [()] if thing else [] for name, thing in has.items()}}


def own_words(dialect: Dialect, spelled: Callable[[Spelling], Choice]) -> Iterator[Entry]:
    for pool, track in dialect.tracks.items():
        sorts = ["pool", "track", *["placed_track"] * bool(track.per)]
        for sort in sorts + ["shared_track"] * track.shared:
            yield sort, pool, spelled(track.spelling)
        yield "shared_track", pool, [(*phrase(track.spelling.singular), "track")] * track.shared
        for times in range(1, 6) if track.letter else ():
            yield "letter", Letters(pool, times), [phrase(track.letter * times)]
    for key, state in dialect.states.items():
        yield "state", key, spelled(state.spelling)
        yield "title", key, spelled(state.spelling) * state.one_player
        yield "unstate", key, [phrase(state.opposite)]
        yield from _state_verb("sets_state", state.verb, key, f"state {key}")
        yield from _state_verb("clears_state", state.undo, key, f"unstate {key}")
    seen: set[tuple[str, ...]] = set()
    for stat, scale in dialect.scales.items():
        word = dialect.stats[stat]
        yield "scale", stat, [*spelled(word), phrase(plural_of(word.singular))]
        # Where two stats have a word, what it is compared with says which is meant.
        yield from (entry for w in scale.words if phrase(w) not in seen for entry in _word(stat, w))
        seen.update(map(phrase, scale.words))
    for stat, word in dialect.stats.items():
        yield "stats", stat, [phrase(form(word.singular)) for form in (plural_of, singular_of)]
    yield from (("cost", stat, spelled(dialect.stats[stat])) for stat in dialect.costs)
    for name in dialect.phases:
        yield "phase", name, [phrase(name)]
    for first in move_words(dialect):
        # To be kept from playing or drawing means the same in every game.
        if first not in ("play", "draw", "use", "summon"):
            yield "move_word", first, [(first,)]
            yield "moved_word", first, [(with_ed(first),)]
        if first in FIGHTING:
            yield "fights_with", f"move {first}", [(first, "with"), (with_s(first), "with")]


def move_words(dialect: Dialect) -> list[str]:
    """The first word of each move's name, by which cards speak of it."""
    firsts = (word for name in dialect.moves for word in phrase(name)[:1])
    return [word for word in dict.fromkeys(firsts) if word.isalpha()]


def _state_verb(sort: str, verb: str, key: str, event: str) -> Iterator[Entry]:
    if verb:
        first, *rest = phrase(verb)
        forms: Choice = [(first, *rest), (with_s(first), *rest)]
        yield sort, key, forms
        yield "does", event, forms
        for past in ("did", "participle"):
            yield past, event, [(with_ed(first), *rest)]


def _word(stat: str, word: str) -> Iterator[Entry]:
    value = n.Word(stat, word)
    if len(word) == 1 or collides(word):
        # The rank "A" is a word only straight after "rank".
        yield "short_word", value, [phrase(word)] * (not word.isdecimal())
        return
    singular = singular_of(word)
    plural = word if singular != word else plural_of(word)
    yield "word", value, [phrase(form) for form in dict.fromkeys((word, singular, plural))]
    yield "word_noun", (value, False), [phrase(singular)]
    yield "word_noun", (value, True), [phrase(plural)] * (plural != singular)
