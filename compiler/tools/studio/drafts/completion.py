"""What to offer at the cursor: it depends on the kind of line that is being typed."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from cardc.compiler.check.cards import tags_of
from cardc.compiler.check.phrasebook import fillings
from cardc.compiler.diagnostics import InputError
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import COMMON_FIELDS, CardRecord
from cardc.compiler.files.text import normalize
from cardc.compiler.model import CardSet
from cardc.compiler.sources.cardfile import Section
from cardc.compiler.sources.collector import field_names, split_field, type_names
from cardc.compiler.sources.spans import joined
from cardc.compiler.tools.studio.drafts.continuations import Continuations, Offer, offers_for
from cardc.compiler.tools.studio.snapshot import Snapshot
from cardc.compiler.tools.studio.text.passages import layout

_MOST_OFFERS = 12
#: Marks the cursor, so that even an empty line has a place in the layout.
_CURSOR = "\ue000"
_MOVES = ("play ", "use ", "attack ", "activate ", "end turn")
_ANSWERS = ("yes", "no", "none", "you", "enemy", "option 1")


def complete(before: str, after: str, snapshot: Snapshot, is_deck: bool = False) -> list[Offer]:
    """Given the text on each side of the cursor, the best first."""
    card_set, before = snapshot.card_set, normalize(before)
    line = before.rpartition("\n")[2]
    if line.lstrip().startswith("#") or not card_set.game.types:
        return []
    if is_deck:
        offers = _in_deck(line, card_set)
    elif not line[:1].isspace():
        kinds = [each.term.singular for each in card_set.game.types.values()]
        offers = offers_for(line, (f'{kind} "' for kind in (*kinds, "test", "keyword")), "")
    else:
        offers = _under_header(before, normalize(after), snapshot)
    return list(islice(_without_repeats(offers), _MOST_OFFERS))


def _without_repeats(offers: Iterable[Offer]) -> Iterator[Offer]:
    """Offers that replace more or less of the line are the same if they leave the same line."""
    seen = set()
    for offer in offers:
        if (added := offer.text[offer.replaces :].strip().casefold()) not in seen:
            seen.add(added)
            yield offer


def _under_header(before: str, after: str, snapshot: Snapshot) -> Iterator[Offer]:
    card_set = snapshot.card_set
    try:
        every = layout(before + _CURSOR + after, card_set.game)
    except InputError:
        return
    number = before.count("\n") + 1
    for section in every:
        for entry in section.entries:
            if any(line.place.line == number for line in entry):
                typed = joined(entry).value.partition(_CURSOR)[0]
                if fold(section.kind.value) == "test":
                    yield from _in_test(typed, card_set)
                else:
                    yield from _in_card(typed, section, snapshot)


def _in_card(typed: str, section: Section, snapshot: Snapshot) -> Iterator[Offer]:
    card_set = snapshot.card_set
    game, names = card_set.game, field_names(card_set.game)
    key, colon, value = typed.partition(":")
    if colon and fold(key) in names:
        yield from _values(names[fold(key)], value, card_set)
        return
    record = CardRecord(section.name, section.kind)
    record.fields = dict(filter(None, (split_field(joined(e), names) for e in section.entries)))
    kind = type_names(game).get(fold(section.kind.value))
    needed = game.types[kind].stats if kind else ()
    optional = (*game.types[kind].optional_stats, *COMMON_FIELDS) if kind else ()

    def fields(wanted: Iterable[str]) -> Iterator[Offer]:
        absent = (name for name in wanted if name not in record.fields)
        words = (game.stats[name].term.singular if name in game.stats else name for name in absent)
        return offers_for(typed, (f"{word}: " for word in words), "field")

    lexicon = card_set.lexicon.knowing(section.name.value, tags_of(record))
    phrases = Continuations(snapshot, lexicon, record, kind).after(typed)
    yield from fields(needed)
    if kind is None or kind in lexicon.dialect.staying_types or typed:
        yield from offers_for(typed, (f"{name}: " for name in game.labels), "label")
    # On an empty line, a few of each sort show what a line can be.
    yield from islice(phrases, 0 if typed else 5)
    yield from fields(sorted(optional, key=lambda name: name not in ("flavor", *game.stats)))
    yield from offers_for(typed, ["manual: "], "printed, never run")
    yield from phrases


def _values(field: str, typed: str, card_set: CardSet) -> Iterator[Offer]:
    """What other cards have in this field."""
    if field == "tags":
        return offers_for(
            re.split("[,;]", typed)[-1].lstrip(), card_set.lexicon.tags.values(), "tag"
        )
    cards = card_set.cards if field in ("rarity", "artist", "art") else []
    return offers_for(typed.lstrip(), filter(None, (card.field(field) for card in cards)), field)


def _in_test(typed: str, card_set: CardSet) -> Iterator[Offer]:
    key, colon, value = typed.partition(":")
    if not colon:
        return offers_for(typed, _test_lines(card_set), "")
    value = value.lstrip()
    if fold(key) in ("do", "cannot"):
        name = re.sub(r"(?i)^(play|use|activate|attack)\s+(.* with\s+)?", "", value)
        return _names(name, card_set) if name != value else offers_for(value, _MOVES, "move")
    if fold(key) == "expect winner":
        return offers_for(value, ("you", "enemy", "draw", "none"), "")
    zones = [
        fold(word) for key, z in card_set.game.zones.items() for word in (key, z.term.singular)
    ]
    item = re.sub(r"^\d+ *x +", "", value.rpartition(",")[2].lstrip())
    if fold(key) == "choose":
        return chain(offers_for(item, _ANSWERS, "answer") if item else (), _names(item, card_set))
    return _names(item, card_set) if fold(key).endswith(tuple(zones)) else iter(())


def _test_lines(card_set: CardSet) -> list[str]:
    game, words = card_set.game, fillings(card_set.game)
    things = [words[key] for key in ("hand", "field", "discard", "deck")]
    things[2:2] = [each.plural for each in (game.points, game.resource) if each]
    states = [f"{seat} {thing}: " for thing in things for seat in ("your", "enemy")]
    steps = ["do: ", "choose: ", "cannot: "]
    expectations = [f"expect {state}" for state in (*states, "winner: ")]
    return [*states[:4], *steps, *expectations, *states[4:], "turn: ", "players: ", "format: "]


def _in_deck(line: str, card_set: CardSet) -> Iterator[Offer]:
    key, colon, value = line.partition(":")
    if colon and fold(key) == "format":
        return offers_for(value.lstrip(), card_set.game.formats, "format")
    return _names(re.sub(r"^\s*(\d+\s*x?\s+)?", "", line), card_set)


def _names(typed: str, card_set: CardSet) -> Iterator[Offer]:
    return offers_for(typed, (card.name for card in card_set.cards + card_set.base_cards), "card")
