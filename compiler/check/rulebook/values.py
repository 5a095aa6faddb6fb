"""The numbers for which a card's words and costs stand in play."""

import re
from collections import Counter

from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.hints import listing, unknown
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import CardRecord, Text
from cardc.compiler.games.model import GameDefinition, Stat
from cardc.compiler.sources.spans import shown
from cardc.grammar.lexicon.words import indefinite


def coded_stats(
    record: CardRecord, kind: str | None, game: GameDefinition, found: list[Diagnostic]
) -> dict[str, int]:
    allowed = game.types[kind].stats + game.types[kind].optional_stats if kind else ()
    coded: dict[str, int] = {}
    for key, stat in game.stats.items():
        typed = record.fields.get(key)
        if typed and stat.words:
            coded[key] = _word(typed, stat, found)
        elif typed and stat.paid_in:
            coded |= _cost(typed, key, game, found)
        elif not typed and stat.start is not None and key in allowed:
            coded[key] = stat.start
    return coded


def _word(typed: Text, stat: Stat, found: list[Diagnostic]) -> int:
    words = stat.words + stat.other_words
    for number, word in enumerate(words, 1):
        if fold(word) == fold(typed.value):
            return number
    message = f"{shown(typed.value)} is not {indefinite(stat.term.singular)} in this game"
    hint = f"use {listing(words, 'or')}, or add it to the stat's words in game.toml"
    found.append(unknown("unknown-word", message, typed.value, typed.place, words, hint))
    return 0


def _cost(typed: Text, key: str, game: GameDefinition, found: list[Diagnostic]) -> dict[str, int]:
    """`2EE` is 4 in all, of which 2 must be the track whose letter is E. So is `2, 2 ember`."""
    tracks = {key: game.tracks[key] for key in game.stats[key].paid_in if key in game.tracks}
    letters = {fold(track.letter): name for name, track in tracks.items() if track.letter}
    words = {fold(word): name for name, track in tracks.items() for word in track.term.spellings}
    named, lettered = (
        "|".join(map(re.escape, sorted(each, key=len, reverse=True))) or "(?!)"
        for each in (words, letters)
    )
    part = rf"(?:(\d{{1,6}}) *)?({named})\b|(\d{{1,6}})(?!\d)|({lettered})|[ ,+{{}}]"
    text = fold(typed.value)
    if len(text) > 100 or re.sub(part, "", text):
        forms = listing([f"{track.letter or track.term.plural}" for track in tracks.values()], "or")
        hint = f"write a number, with {forms} for each part that must be paid in one kind"
        message = f"I can't read {shown(typed.value)} as a cost"
        found.append(Diagnostic("bad-cost", message, typed.place, hint=hint))
        return {}
    parts: Counter[str] = Counter({key: 0})
    for count, word, plain, letter in re.findall(part, text):
        size = int(count or plain or bool(word or letter))
        parts[key] += size
        if word or letter:
            parts[f"{key} in {words[word] if word else letters[letter]}"] += size
    return dict(parts)
