"""A rulebook as it is printed. Its lines are the designer's own, since they are whole sentences."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardc.compiler.emit.wording.sentences import capitalized
from cardc.compiler.files import records
from cardc.compiler.games.model import GameDefinition, TrackWords
from cardc.compiler.model import CardSet
from cardc.compiler.model.rulebook import Steps
from cardc.compiler.sources.rulebook import rule_header
from cardc.compiler.sources.spans import setting

_TITLES = {
    "setup": "Set-up",
    "phase": "The turn",
    "paying": "Paying",
    "answers": "Answers",
    "rule": "Other rules",
    "ending": "The end",
    "verb": "Words",
    "term": "Words",
}
_RESETS = {"own turn": "at the start of its player's turn"}
_HEADS = {"for each": "for {}:", "times": "repeat {} times:", "only if": "only if {}"}
_HEADS |= {"until": "repeat until {}:", "while": "while {}:"}


class Entry(NamedTuple):
    depth: int
    #: Set in bold, before the text.
    lead: str
    text: str


class Section(NamedTuple):
    title: str
    entries: list[Entry]


def said(steps: Steps) -> str:
    """As one paragraph."""
    return " ".join(map(_sentence, _run_together(steps)))


def _run_together(steps: Steps) -> Iterator[str]:
    for step in steps:
        text = step.line.source.value
        if step.kind != "do":
            yield _HEADS.get(step.kind, "{}:").format(text)
            yield from (line for inner in step.inner for line in _run_together(inner))
            continue
        first, *rest = re.split(",? do the following", text) if step.inner else [text]
        for inner, after in zip(step.inner, rest, strict=False):
            first += f": {'; '.join(line.rstrip('.') for line in _run_together(inner))}{after}"
        yield first


def _sentence(text: str) -> str:
    text = re.sub(r"(?<=\. )[a-z]", lambda letter: letter[0].upper(), capitalized(text))
    return text if text.endswith((".", ":", ",", "!", "?")) else f"{text}."


def rules_reference(card_set: CardSet) -> list[Section]:
    """Empty for a game without a rulebook."""
    blocks = card_set.rulebook.blocks
    sections: dict[str, list[Entry]] = {"Tracks": list(_tracks(card_set.game)) if blocks else []}
    sections |= {title: [] for title in _TITLES.values()}
    phases = [rule for rule in blocks if rule.kind == "phase"]
    for rule in blocks:
        entries, name = list(_entries(rule.steps, 0)), capitalized(rule.name.value)
        if rule.kind == "phase":
            name = f"{phases.index(rule) + 1}. {name}"
        if rule.kind == "term":
            entries = [Entry(0, "", _meaning(line.text)) for line in rule.steps]
        sections[_TITLES[rule.kind]] += _titled(name, entries, 0) if name else entries
    return [Section(title, entries) for title, entries in sections.items() if entries]


def _meaning(text: records.Text) -> str:
    note = setting(text, "note")
    return _sentence(note.value if note else f"short for “{text.value}”")


def _titled(title: str, entries: list[Entry], depth: int) -> list[Entry]:
    """A single line stands beside its title, and several stand under it."""
    lead = title if title.endswith(":") else f"{title}:"
    if len(entries) == 1 and not entries[0].lead:
        return [Entry(depth, lead, entries[0].text)]
    return [Entry(depth, lead, ""), *(each._replace(depth=each.depth + 1) for each in entries)]


def _entries(lines: Sequence[records.Step], depth: int) -> Iterator[Entry]:
    for line in lines:
        header = rule_header(line.text)
        if header and header.kind == "move":
            inner = [*map(records.Step, header.inline), *line.steps]
            yield from _titled(header.name.value, list(_entries(inner, depth)), depth)
        else:
            yield Entry(depth, "", _sentence((setting(line.text, "note") or line.text).value))
            yield from _entries(line.steps, depth + 1)


def _tracks(game: GameDefinition) -> Iterator[Entry]:
    for track in game.tracks.values():
        yield Entry(0, f"{capitalized(track.term.plural)}:", _about(track, game))


def _about(track: TrackWords, game: GameDefinition) -> str:
    words = game.stats[track.holds].words if track.holds else ()
    starts = track.start[:1] if len(set(track.start)) == 1 else track.start
    shown = ", ".join(words[start - 1] if words and start else str(start) for start in starts)
    parts = ["Shared" if track.shared else "Each player's own"]
    if track.per:
        parts[0] += f", one for each {game.stats[track.per].term.singular}"
    if not words or any(starts):
        parts.append(f"starts at {shown}")
    if track.most is not None and not words:
        parts.append(
            f"{track.least} follows {track.most}" if track.wraps else f"at most {track.most}"
        )
    if track.resets != "never":
        parts.append(f"resets {_RESETS.get(track.resets, track.resets)}")
    return f"{'; '.join(parts)}."
