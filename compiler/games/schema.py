"""Every key of `game.toml`, and the shape of its value."""

from collections.abc import Iterable

from cardc.compiler.games.shapes import (
    Shape,
    anything,
    choice,
    flag,
    list_of,
    name_or,
    named,
    number,
    number_or_range,
    optional,
    table,
    text,
    word,
    word_or,
)
from cardc.runtime.rules import MAX_NUMBER

MOST_PLAYERS = 12
#: What a type can say of how its cards are printed.
LOOK_KEYS = ("size", "back", "layout", "places")
_CARDS = number(0, 1000)
_LIMIT = optional(number())
_REFERENCE = optional(text)

_TERM = {"name": word, "plural": word, "synonyms": list_of(word)}
_ANY_NUMBER = number(-MAX_NUMBER)
_STAT = {
    "prefix": optional(word),
    "holds": choice("numbers", "anything", "words"),
    "words": list_of(word_or(number())),
    "other_words": list_of(word),
    "start": optional(word_or(number())),
    "paid_in": list_of(text),
    "negative": flag,
}
_TRACK = {
    **_TERM,
    "singular": word,
    "shared": flag,
    "per": _REFERENCE,
    "holds": _REFERENCE,
    "letter": optional(word),
    "start": list_of(word_or(_ANY_NUMBER)),
    "min": optional(_ANY_NUMBER),
    "max": optional(_ANY_NUMBER),
    "wraps": flag,
    "resets": choice("never", "each phase", "each turn", "own turn", "each round"),
    "secret": flag,
}
_STATE = {
    "name": word,
    "synonyms": list_of(word),
    "verb": word,
    "undo": word,
    "opposite": word,
    "one_player": flag,
}
_SHEET = {
    "read": flag,
    "header": optional(number(1, 1_000_000)),
    "type": text,
    "columns": named(text),
}

# What a format can change is kept apart from the words, which every format shares.
_TYPE_RULES = {
    "stays": flag,
    "per_turn": _LIMIT,
    "fights": flag,
    "face_down": flag,
    "answers_destruction": flag,
    "resolves_on_play": flag,
    "trap": flag,
    "in_a_row": flag,
}
_TYPE_WORDS = {
    **_TERM,
    "kind_of": _REFERENCE,
    "stats": list_of(text),
    "optional_stats": list_of(text),
    # The theme checks these.
    **dict.fromkeys(LOOK_KEYS, anything),
    "verb": word,
    "includes_players": flag,
    "unique": flag,
}
_ZONE_RULES = {"shared": flag, "seen_by": choice("all", "owner", "nobody"), "deal": _CARDS}
_ZONE_WORDS = {
    **_TERM,
    "card": name_or(table(_TERM)),
    "cards": list_of(text),
    "slots": number(0, 100),
}
_LABEL_RULES = {
    "limit": choice("once", "each turn", "none"),
    "from_hand": flag,
    "per_turn": _LIMIT,
    "uses": _REFERENCE,
}
_LABEL_WORDS = {"title": word, "synonyms": list_of(word), "is_cost": flag}
_POINTS_RULES = {"start": number(), "lose_at_zero": flag}
_POINTS_WORDS = {**_TERM, "singular": word, "named_in_damage": flag}
_PAYMENT_RULES = {
    "block": choice("none", "turn", "pile", "pool"),
    "cost": _REFERENCE,
    "worth": _REFERENCE,
    "spent": _REFERENCE,
    "start": number(),
    "growth": number(),
    "most": number(),
}
_PAYMENT_WORDS = {"resource": name_or(table(_TERM))}
_TURN = {
    "first": number(1),
    "coin_flip": flag,
    "draw": _CARDS,
    "first_draws": flag,
    "first_attacks": flag,
    "empty_deck": choice("nothing", "lose", "reshuffle", "burn"),
    "hand_limit": _LIMIT,
    "field_limit": _LIMIT,
    "looking_shuffles": flag,
    "cap": number(1),
    "random_first": flag,
}
_BATTLE = {
    "block": choice("none", "compare", "trade", "strike", "defend", "rulebook"),
    "attack": _REFERENCE,
    "health": _REFERENCE,
    "defense": _REFERENCE,
    "direct": choice("never", "unguarded", "always"),
    "on_arrival": flag,
    "ends_plays": flag,
    "attackers": _LIMIT,
    "attack_cost": number(),
    "defend_cost": number(),
    "fatal_damage_costs_points": flag,
    "shields": _REFERENCE,
    "shield_strength": number(1),
    "damage_apart": flag,
}
_READINGS = {
    "damage": optional(text),
    "healing": optional(text),
    "plain_text": choice("default label", "when played"),
    "new_cards": flag,
    "hidden_cards": choice("chosen", "random"),
    "enemy": _REFERENCE,
    "brackets": choice("rules", "reminders"),
    "choices": choice("plain", "targets"),
    "counts_itself": flag,
}
_DECK_LIMIT = {"most": number(), "cards": list_of(text), "stat": _REFERENCE, "at_least": number()}
_DECK = {
    "min": number(),
    "max": optional(number(1)),
    "copies": optional(number(1)),
    "limits": named(table(_DECK_LIMIT)),
}
_PLAYERS = number_or_range(1, MOST_PLAYERS)

_TOP = {
    "extends": text,
    "name": text,
    "set": text,
    "players": _PLAYERS,
    "default_label": _REFERENCE,
    "wording": choice("generated", "as-written"),
    "prototype": flag,
    "tags": list_of(word),
    "house_rules": list_of(text),
}
# TOML puts a key in the table above it, which surprises everyone who adds a line at the end.
_BELONGS_ON_TOP = dict.fromkeys(_TOP, "move it to the top of the file, above every [table]")


def _section(*parts: dict[str, Shape]) -> Shape:
    return table({key: shape for part in parts for key, shape in part.items()}, _BELONGS_ON_TOP)


def _in_format(rules: dict[str, Shape], words: Iterable[str]) -> Shape:
    hint = "a format changes rules and decks only; set this outside [formats]"
    return table(rules, _BELONGS_ON_TOP | dict.fromkeys(words, hint))


_FORMAT = {
    "players": _PLAYERS,
    "points": _in_format(_POINTS_RULES, _POINTS_WORDS),
    "types": named(_in_format(_TYPE_RULES, _TYPE_WORDS)),
    "zones": named(_in_format(_ZONE_RULES, _ZONE_WORDS)),
    "labels": named(_in_format(_LABEL_RULES, _LABEL_WORDS)),
    "turn": _section(_TURN),
    "battle": _section(_BATTLE),
    "payment": _in_format(_PAYMENT_RULES, _PAYMENT_WORDS),
    "deck": _section(_DECK),
}

_TABLES = {
    "turn": _TURN,
    "battle": _BATTLE,
    "payment": _PAYMENT_RULES,
    "deck": _DECK,
    "points": _POINTS_RULES,
}

GAME = table(
    {
        **_TOP,
        "points": optional(_section(_POINTS_WORDS, _POINTS_RULES)),
        "stats": named(_section(_TERM, _STAT)),
        "types": named(_section(_TYPE_WORDS, _TYPE_RULES)),
        "zones": named(_section(_ZONE_WORDS, _ZONE_RULES), words=True),
        "labels": named(_section(_LABEL_WORDS, _LABEL_RULES), words=True),
        "tracks": named(_section(_TRACK), words=True),
        "states": named(_section(_STATE), words=True),
        "turn": _section(_TURN),
        "battle": _section(_BATTLE),
        "payment": _section(_PAYMENT_RULES, _PAYMENT_WORDS),
        "deck": _section(_DECK),
        "readings": _section(_READINGS),
        "formats": named(
            _in_format(_FORMAT, ["stats", "keywords", "synonyms", "columns", "theme"])
        ),
        "keywords": named(list_of(text)),
        "synonyms": named(text, words=True),
        "columns": named(text),
        "sheets": named(_section(_SHEET)),
        "theme": anything,
    },
    {key: f"move it under [{name}]" for name, keys in _TABLES.items() for key in keys},
)
