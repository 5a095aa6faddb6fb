"""From a run's totals to its report."""

import shlex
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from itertools import accumulate
from math import sqrt

from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.model import CardSet
from cardc.compiler.tools.playtest.bots.instinct import MOST_REPEATS
from cardc.compiler.tools.playtest.seating import is_token, shares_a_deck
from cardc.compiler.tools.playtest.sim import report
from cardc.compiler.tools.playtest.sim.batches import Plan
from cardc.compiler.tools.playtest.sim.estimates import Estimate, Ratio, errors_needed
from cardc.compiler.tools.playtest.sim.tally import TABLE, Tally, seat_name
from cardc.compiler.tools.playtest.table.endings import ending
from cardc.runtime.kernel.records import Result

#: The chance that luck alone gets any card of a run a verdict is at most this.
_RISK = 0.01
#: With enough games every card differs from the average. This much is not worth a verdict.
_TRIFLE = 0.02
#: With fewer draws than this, a standard error is itself too uncertain to go by.
_FEWEST_DRAWS = 30
_HABITS = {
    "greedy": "The greedy bot looks one move ahead, so it underrates combos, patience and bluffs.",
    "planner": "The planner looks a turn ahead, so it underrates long plans, teamwork and bluffs.",
    "random": "The random bot has no plan: it is good at finding loops, and a poor judge of cards.",
}
_OUTCOMES = ("win", "loss", "draw", "unfinished")
_PROBLEMS = ("runaway", "stall", "turn cap")


def summarize(card_set: CardSet, plan: Plan, tally: Tally, play: Sequence[str]) -> report.Report:
    """`play` is the start of a command that plays this set."""
    outcomes: Counter[str] = Counter()
    for (_, outcome), games in tally.outcomes.items():
        outcomes[outcome] += games
    table = tally.seats.pop(TABLE, None)
    if table:
        wins = {TABLE: table.top}
    elif any(len(pairing) > 1 for pairing, _ in tally.outcomes):
        rivals = [deck for each in plan.seatings if len(each.decks) > 1 for deck in each.decks]
        wins = {deck: tally.decks[deck].top for deck in rivals}
    else:
        seats = map(seat_name, range(plan.seating.players))
        wins = {seat: tally.seats[seat].top for seat in seats}
    decks = {deck for pairing, _ in tally.outcomes for deck in pairing}
    cards = _cards(card_set, plan, tally)
    rules = plan.pool.formats[plan.seating.format]
    endings = sorted(tally.endings.items(), key=lambda item: (-item[1], item[0][:], item[0].text))
    return {
        "version": report.VERSION,
        "set": card_set.title,
        "format": plan.seating.format,
        "players": plan.seating.players,
        "bot": plan.bot,
        "seed": plan.seed,
        "games": tally.games,
        "decisions": tally.decisions,
        "wins": {side: round(float(n), 4) if n % 1 else int(n) for side, n in wins.items()},
        "draws": outcomes["draw"],
        "unfinished": outcomes["unfinished"],
        "decks": _rates(tally.decks),
        "seats": _rates(tally.seats),
        "pairings": _pairings(tally),
        "turns": _turns(tally.turns),
        "endings": [
            {
                "outcome": result.outcome,
                "reason": result.reason,
                "cards": list(result.cards),
                "description": ending(result, rules),
                "games": games,
            }
            for result, games in endings
        ],
        "problems": _problems(plan, tally, play),
        "cards": cards,
        "notes": _notes(plan, cards),
        "formats": [seating.format for seating in plan.seatings],
        "left_out": _left_out(card_set, plan, decks, cards),
        "losses": outcomes["loss"],
        "table": table.as_rate() if table else None,
        "shared": tally.shared,
    }


def replay_command(plan: Plan, number: int, play: Sequence[str]) -> str:
    seating, seed = plan.game(number)
    format, players, decks = seating.format, seating.players, seating.decks
    words = [*play, "--humans", "0", "--bot", plan.bot, "--seed", str(seed)]
    if not shares_a_deck(plan.pool.formats[format]):
        decks *= players // len(decks)
    for deck in decks if plan.pool.decks else ():
        words += ["--deck", deck]
    if len(plan.pool.formats) > 1:
        words += ["--format", format]
    if players != plan.pool.formats[format].min_players:
        words += ["--players", str(players)]
    return shlex.join(words)


def _rates(ratios: Mapping[str, Ratio]) -> dict[str, Estimate]:
    return {name: rate for name in sorted(ratios) if (rate := ratios[name].as_rate())}


def _pairings(tally: Tally) -> list[report.Pairing]:
    sides: dict[tuple[str, ...], dict[str, Ratio]] = {pairing: {} for pairing, _ in tally.outcomes}
    for (pairing, side), ratio in tally.pairings.items():
        sides[pairing][side] = ratio
    return [
        {
            "decks": list(pairing),
            "games": sum(tally.outcomes[pairing, each] for each in _OUTCOMES),
            "draws": tally.outcomes[pairing, "draw"],
            "unfinished": tally.outcomes[pairing, "unfinished"],
            "win_rates": _rates(sides[pairing]),
        }
        for pairing in sorted(sides)
    ]


def _turns(counts: Counter[int]) -> report.Turns:
    lengths = sorted(counts)
    games = counts.total()
    total = sum(length * counts[length] for length in lengths)
    squares = sum(length**2 * counts[length] for length in lengths)
    middle = bisect_left(list(accumulate(counts[length] for length in lengths)), games / 2)
    return {
        "mean": Ratio(games, total, games, squares, total, games).as_mean(),
        "median": lengths[middle],
        "counts": [[length, counts[length]] for length in lengths],
    }


def _problems(plan: Plan, tally: Tally, play: Sequence[str]) -> list[report.Problem]:
    rules = plan.pool.formats[plan.seating.format]
    problems: list[report.Problem] = []
    for sight, number in tally.examples.items():
        if not isinstance(sight, Result):
            reason, cards, games = "repeat", [sight], tally.repeats[sight]
            description = f"{sight} used {MOST_REPEATS} times or more in one turn"
        elif sight.reason in _PROBLEMS:
            reason, cards, games = sight.reason, list(sight.cards), tally.endings[sight]
            description = ending(sight, rules)
        else:
            continue
        problems.append(
            {
                "reason": reason,
                "cards": cards,
                "description": description,
                "games": games,
                "seed": plan.game(number)[1],
                "replay": replay_command(plan, number, play),
            }
        )
    return sorted(problems, key=lambda each: (-each["games"], each["seed"], each["description"]))


def _left_out(
    card_set: CardSet, plan: Plan, decks: Set[str], cards: Sequence[report.CardReport]
) -> report.LeftOut:
    """Of the set's own cards. A token is in no deck, and is not missed."""
    pool = plan.pool
    own = {card.name for card in card_set.cards if not is_token(pool.cards[card.name])}
    return {
        "decks": sorted(pool.decks.keys() - decks),
        "cards": sorted(own - {card["name"] for card in cards}),
    }


def _cards(card_set: CardSet, plan: Plan, tally: Tally) -> list[report.CardReport]:
    pool, base = plan.pool, {card.name for card in card_set.base_cards}
    names = sorted(tally.present)
    effects = {
        name: tally.effect(name)
        for name in names
        if (tally.bought[name] or tally.drawn[name]) >= _FEWEST_DRAWS
    }
    errors = errors_needed(len(effects), _RISK)
    cards: list[report.CardReport] = [
        {
            "name": name,
            "stats": dict(pool.cards[name].stats),
            "text": pool.cards[name].text,
            "manual": pool.cards[name].manual,
            "drawn": tally.drawn[name],
            "played": tally.played[name],
            "stuck": tally.stuck[name],
            "win_rate_drawn": tally.when_drawn[name].as_rate(),
            "win_rate_not_drawn": tally.when_not_drawn[name].as_rate(),
            "effect": _effect(effects[name]) if name in effects else None,
            "verdict": _verdict(effects[name], errors) if name in effects else None,
            "base": name in base,
            "bought": tally.bought[name],
        }
        for name in names
    ]
    return sorted(cards, key=lambda card: -card["effect"]["value"] if card["effect"] else 9)


def _effect(ratio: Ratio) -> Estimate | None:
    # With no decided game there is no scatter, which would pass for certainty.
    return ratio.as_mean() if ratio.top_squared else None


def _verdict(effect: Ratio, errors: float) -> report.Verdict | None:
    if not _effect(effect):
        return None
    # The scatter about no effect at all cannot come out small by luck, as that about the mean can.
    error = max(effect.error, sqrt(effect.top_squared) / effect.bottom)
    if abs(effect.value) - errors * error <= _TRIFLE:
        return None
    return "too strong" if effect.value > 0 else "too weak"


def _notes(plan: Plan, cards: Sequence[report.CardReport]) -> list[str]:
    habit = _HABITS[plan.bot]
    notes = [f"Bots are not people. {habit} Use this to choose what to try at a real table."]
    if manual := sorted(card["name"] for card in cards if card["manual"]):
        notes.append(
            "Manual text never runs, so these cards were played without it: "
            f"{listing(manual, most=50)}."
        )
    return notes
