"""Which amounts are words, and of which stat."""

from cardc.grammar.dialect import Dialect
from cardc.grammar.tree import nodes as n


def scale_of(amount: n.Amount, dialect: Dialect) -> str:
    """The stat whose words an amount stands for, or nothing if it is a plain number."""
    match amount:
        case n.Word(stat) | n.Value(stat=stat) | n.Parameter(stat=stat) | n.StatOf(stat=stat):
            return stat if stat in dialect.scales else ""
        case n.Balance(pool=pool) if pool in dialect.tracks:
            return dialect.tracks[pool].holds or ""
        case n.Following(inner) | n.Sum(inner):
            return scale_of(inner, dialect)
    return ""


def place_track(stat: str, dialect: Dialect) -> str | None:
    """The one track that says where among a stat's words each player is."""
    tracks = [key for key, t in dialect.tracks.items() if t.holds == stat and not t.shared]
    return tracks[0] if len(tracks) == 1 else None
