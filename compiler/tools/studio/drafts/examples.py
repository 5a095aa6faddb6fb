"""The phrasebook for one card: the phrases that suit its type, and finish a begun line."""

from collections.abc import Iterator

from cardc.compiler.check.cards import Checker, tags_of
from cardc.compiler.check.meaning import Owner
from cardc.compiler.diagnostics.limits import MAX_ABILITY_LENGTH
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import CardRecord
from cardc.compiler.sources.cardfile import parse_cards
from cardc.compiler.sources.collector import field_names, type_names
from cardc.compiler.tools.studio.problems import Json
from cardc.compiler.tools.studio.snapshot import Snapshot
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError


def phrases_for(snapshot: Snapshot, text: str, line: str) -> Json:
    """`line` is the one with the cursor. Each phrase comes with the whole line that it makes."""
    card_set, begun = snapshot.card_set, line.strip()
    records = parse_cards(text, card_set.folder, card_set.game).cards
    if not records:
        return {"finishes": False, "phrases": []}
    trial = _Trial(snapshot, records[0])
    is_field = fold(begun.partition(":")[0]) in ("manual", *field_names(card_set.game))
    is_rule = line[:1].isspace() and begun[:1] not in ("", "#") and not (is_field and ":" in begun)
    is_begun = is_rule and len(begun) < MAX_ABILITY_LENGTH and trial.doubts(begun) is None
    finishing = list(trial.phrases(begun)) if is_begun else []
    if finishing:
        return {"finishes": True, "phrases": finishing}
    kind = fold(records[0].type.value), frozenset(records[0].fields)
    if kind not in snapshot.suiting:
        snapshot.suiting[kind] = list(trial.phrases(""))
    return {"finishes": False, "phrases": snapshot.suiting[kind]}


class _Trial:
    def __init__(self, snapshot: Snapshot, record: CardRecord) -> None:
        card_set, name = snapshot.card_set, record.name.value
        kind = type_names(card_set.game).get(fold(record.type.value))
        lexicon = card_set.lexicon.knowing(name, tags_of(record))
        self._speaker = Speaker(name, kind in lexicon.dialect.staying_types if kind else None)
        self._owner = Owner(name, kind, frozenset(record.fields), lexicon)
        self._reader, self._examples = Checker(card_set).reader, snapshot.examples

    def phrases(self, begun: str) -> Iterator[Json]:
        for example in self._examples:
            lines = (each for each in _joined(begun, example.text) if self.doubts(each) == 0)
            if line := next(lines, None):
                yield {"topic": example.topic, "text": example.text, "line": line}

    def doubts(self, line: str) -> int | None:
        """How many warnings the line gets, or None if it does not compile."""
        try:
            return len(self._reader.checked(line, self._speaker, self._owner)[1])
        except (ParseError, ReadingError):
            return None


def _joined(begun: str, phrase: str) -> Iterator[str]:
    """The ways for a phrase to go on from what is typed, which may be its own first letters."""
    for start in range(len(begun)):
        is_word = not start or not begun[start - 1].isalnum()
        if is_word and phrase.casefold().startswith(begun[start:].casefold()):
            yield begun + phrase[len(begun) - start :]
    if begun[-1:].isalnum() and begun.split()[-1].casefold() not in ("and", "then", "may", "to"):
        yield f"{begun}, {phrase}"
    yield f"{begun} {phrase}".lstrip()
