"""A game as the grammar needs to know it."""

from cardc.compiler.games.collisions import stand_ins
from cardc.compiler.games.model import SLOT, GameDefinition, Term, TrackWords
from cardc.grammar.dialect import Dialect, Scale, Spelling, State, Track


def _spelling(term: Term, key: str | None = None) -> Spelling:
    """The name that the rules use is always accepted, whatever is printed."""
    extra = () if key is None or key in term.spellings else (key,)
    return Spelling(term.singular, term.plural, term.synonyms + extra)


def _track(track: TrackWords) -> Track:
    bounds = track.least or int(bool(track.holds)), track.most or 0
    wraps = bounds if track.wraps else None
    facts = track.shared, track.per, track.holds, track.letter, wraps, track.resets
    return Track(_spelling(track.term), *facts)


def dialect_of(game: GameDefinition) -> Dialect:
    rules = game.rules
    battle, payment, turn = rules.battle, rules.payment, rules.turn
    worth = game.stats.get(game.resource.singular if game.resource else "")
    renamed = stand_ins(game)
    slots = {key: zone.slots for key, zone in game.zones.items() if zone.slots}
    scales = {
        key: Scale(stat.words + stat.other_words, len(stat.words))
        for key, stat in game.stats.items()
        if stat.words
    }
    if most := max(slots.values(), default=0):
        scales[SLOT] = Scale(tuple(map(str, range(1, most + 1))), most)

    def spelled(kind: str, key: str, term: Term) -> Spelling:
        word = renamed.get((kind, key))
        return (
            Spelling(word, f"{word} cards" if kind == "type" else word)
            if word
            else _spelling(term, key)
        )

    return Dialect(
        types={key: spelled("type", key, words.term) for key, words in game.types.items()},
        stats={key: spelled("stat", key, stat.term) for key, stat in game.stats.items()},
        zones={key: _spelling(words.term) for key, words in game.zones.items()},
        zone_cards={key: _spelling(words.card) for key, words in game.zones.items() if words.card},
        labels={key: (words.title, *words.synonyms) for key, words in game.labels.items()},
        points=game.points and _spelling(game.points),
        resource=game.resource and _spelling(game.resource),
        price_prefix=worth.prefix if worth else "",
        kinds={kind.name: kind.kinds for kind in rules.types},
        staying_types=frozenset(kind.name for kind in rules.types if kind.stays),
        fighting_types=frozenset(kind.name for kind in rules.types if kind.fights),
        destroying_types=frozenset(kind.name for kind in rules.types if kind.answers_destruction),
        shared_zones=frozenset(zone.key for zone in rules.zones if zone.shared),
        default_label=game.default_label,
        cost_labels=frozenset(key for key, words in game.labels.items() if words.is_cost),
        hand_labels=frozenset(label.name for label in rules.labels if label.from_hand),
        two_players=all(each.rules.max_players == 2 for each in game.formats.values()),
        attack=battle.attack,
        health=battle.health,
        defense=battle.defense,
        cost=payment.cost,
        shields=battle.shields,
        spent=payment.spent,
        battle=battle.block,
        traps=frozenset(kind.name for kind in rules.types if kind.trap and not kind.stays),
        face_down=any(kind.face_down for kind in rules.types),
        usual={
            ("attack cost", ""): battle.attack_cost,
            ("attackers", ""): battle.attackers,
            ("attacks", ""): 1,
            ("defend cost", ""): battle.defend_cost,
            ("draws", ""): turn.draw,
            ("field limit", ""): turn.field_limit,
            ("hand limit", ""): turn.hand_limit,
            ("shield strength", ""): battle.shield_strength,
            **{("plays", kind.name): kind.per_turn for kind in rules.types},
            **{("uses", label.name): label.per_turn for label in rules.labels},
        },
        tracks={f"track {key}": _track(track) for key, track in game.tracks.items()},
        states={
            key: State(
                _spelling(state.term), state.opposite, state.verb, state.undo, state.one_player
            )
            for key, state in game.states.items()
        },
        scales=scales,
        costs={key: stat.paid_in for key, stat in game.stats.items() if stat.paid_in},
        slotted_zones=slots,
        readings=game.readings,
    )
