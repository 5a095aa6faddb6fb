"""The words and number styles that the terminal's report and the HTML one share."""

from typing import NamedTuple

from cardc.compiler.diagnostics.hints import counted, listing
from cardc.compiler.tools.playtest.sim.estimates import Estimate
from cardc.compiler.tools.playtest.sim.report import CardReport, Comparison, Report
from cardc.compiler.tools.playtest.sim.tracking import STUCK_AFTER

_EFFECT = (
    "Effect: what drawing a card, in place of another from its deck, adds to the chance of "
    "winning, in percentage points. Verdicts go by this, and not by the plain win rates, which "
    "also reflect the deck and how long the game ran."
)
_TOGETHER = (
    "For a card of the players' deck, the effect is what having its copies in the deck adds. To "
    "measure that, each game was played once more, with a fifth of the cards left out by lot."
)
_PURCHASE = (
    "For a card that is bought, the effect is what buying it adds, in place of another on offer "
    "at about its price. To measure that, the bots made half of their purchases by lot."
)


class ChangeRow(NamedTuple):
    what: str
    old: str
    new: str
    clear: bool


def key(report: Report) -> list[str]:
    counted_games = "were won or lost" if report["table"] else "somebody won"
    shared = counted(report["shared"], "game")
    return [
        _EFFECT,
        *[_TOGETHER] * bool(report["table"]),
        *[_PURCHASE] * has_market(report),
        f"Stuck: held for {STUCK_AFTER} turns or more, and never played.",
        *[f"A shared win is split evenly, as in {shared}."] * bool(report["shared"]),
        f"Win rates count the games that {counted_games}. Ranges are 95% confidence intervals.",
    ]


def has_market(report: Report) -> bool:
    return any(card["bought"] for card in report["cards"])


def subtitle(report: Report) -> str:
    bots = counted(report["players"], f"{report['bot']} bot")
    formats = listing(report["formats"]) + (" formats" if report["formats"][1:] else " format")
    return (
        f"{counted(report['games'], 'game')} {'with' if report['table'] else 'between'} {bots}, "
        f"{formats}, seed {report['seed']}"
    )


def share(count: int, total: int) -> str:
    if not total:
        return "–"
    return "<1%" if 0 < count / total < 0.005 else f"{count / total:.0%}"


def rate(known: Estimate | None) -> str:
    return f"{known['value']:.0%}" if known else "–"


def rate_range(known: Estimate | None) -> str:
    return f"{100 * known['low']:.0f}–{100 * known['high']:.0f}" if known else ""


def effect(known: Estimate | None) -> str:
    return f"{100 * known['value']:+.1f}" if known else "–"


def effect_range(known: Estimate | None) -> str:
    return f"±{50 * (known['high'] - known['low']):.1f}" if known else ""


def length(report: Report) -> str:
    turns = report["turns"]
    shortest, longest = turns["counts"][0][0], turns["counts"][-1][0]
    mean = f", {turns['mean']['value']:.1f} on average" if turns["mean"] else ""
    return f"{shortest:,} to {counted(longest, 'turn')}{mean}; half end by turn {turns['median']:,}"


def findings(report: Report) -> list[str]:
    """What a designer should take away, in a few sentences."""
    found = []
    for verdict in ("too strong", "too weak"):
        if names := [card["name"] for card in report["cards"] if card["verdict"] == verdict]:
            worst_first = names if verdict == "too strong" else names[::-1]
            found.append(f"{verdict.capitalize()}: {listing(worst_first)}.")
    if not found:
        found.append("No card is clearly too strong or too weak. More games can tell finer gaps.")
    if table := report["table"]:
        found.insert(0, f"The table wins {rate(table)} of its games ({rate_range(table)}%).")
    if idle := [c["name"] for c in report["cards"] if c["drawn"] >= 10 and not c["played"]]:
        found.append(f"Never played: {listing(sorted(idle))}.")
    fair = 1 / report["players"]
    for name, known in (report["decks"] | report["seats"]).items():
        # With two sides, one's edge is the other's handicap.
        is_behind = known["high"] < 0.8 * fair and name in report["decks"]
        if known["low"] > 1.2 * fair or (is_behind and len(report["decks"]) > 2):
            who = f"The deck {name}" if name in report["decks"] else name.capitalize()
            found.append(f"{who} wins {rate(known)} of its games, where {fair:.0%} would be even.")
    if report["unfinished"] >= 0.05 * report["games"]:
        found.append(f"{share(report['unfinished'], report['games'])} of games never finished.")
    return found


def left_out(report: Report) -> list[str]:
    """What the run says nothing about, and how to have it played."""
    decks, cards = report["left_out"]["decks"], report["left_out"]["cards"]
    said = []
    if decks:
        said.append(
            f"Not played: {counted(len(decks), 'deck')}, {listing(decks, most=50)}. "
            "To play every deck in its own format, use --format all."
        )
    if cards:
        count = counted(len(cards), "card")
        said.append(f"In no deck that was played: {count}, {listing(cards, most=200)}.")
    return said


def marks(card: CardReport) -> list[str]:
    return ["manual"] * card["manual"] + ["base game"] * card["base"]


def edits(against: Comparison) -> list[str]:
    kinds = {"Edited": against["edited"], "Added": against["added"], "Removed": against["removed"]}
    said = [f"{kind}: {listing(names)}." for kind, names in kinds.items() if names]
    return (said or ["No card's text or stats changed."]) + against["warnings"]


def change_rows(against: Comparison) -> list[ChangeRow]:
    """Every overall figure, and the cards that were edited or have clearly moved."""
    rows = []
    for change in against["changes"]:
        kind, name, pair = change["kind"], change["name"], (change["old"], change["new"])
        if kind == "card":
            if not change["clear"] and name not in against["edited"]:
                continue
            what, (old, new) = f"effect of {name}", (f"{100 * each:+.1f}" for each in pair)
        elif kind == "turns":
            what, (old, new) = "average turns", (f"{each:.1f}" for each in pair)
        else:
            what = f"{name} wins" if kind in ("deck", "seat", "table") else name
            old, new = (f"{each:.1%}" for each in pair)
        rows.append(ChangeRow(what, old, new, change["clear"]))
    return rows
