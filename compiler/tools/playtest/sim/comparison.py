"""What changed between an earlier run's report and this one."""

import json
from collections.abc import Iterator
from math import hypot
from pathlib import Path
from typing import Any, cast

from cardc.compiler.diagnostics import refusal
from cardc.compiler.tools.playtest.sim.estimates import Estimate, Ratio, error_of, errors_needed
from cardc.compiler.tools.playtest.sim.report import VERSION, Change, Comparison, Report

_RISK = 0.05
_HINT = "make one with: cardc sim PATH --json > old.json"


def read_report(path: Path) -> Report:
    """Raises InputError unless the file holds a report that `compare` can use."""
    try:
        # From bytes, so that the UTF-16 of a redirection in PowerShell is recognized.
        report = json.loads(path.read_bytes(), parse_constant=int)  # NaN is a ValueError.
        if report["version"] > VERSION:
            message = "this report was made by a newer cardc"
            raise refusal("newer-report", message, "upgrade cardc, or run it again", str(path))
        compare(report, report)
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        message = "this is not a report from cardc sim"
        raise refusal("not-a-report", message, _HINT, str(path)) from None
    return cast(Report, report)


def compare(old: Report, new: Report) -> Comparison:
    """The runs are taken as independent. If they share a seed, that errs towards caution."""
    before, after = _printed(old), _printed(new)
    earlier = dict(_figures(old))
    pairs = [(key, was, now) for key, now in _figures(new) if now and (was := earlier.get(key))]
    errors = errors_needed(len(pairs), _RISK)
    changes: list[Change] = [
        {
            "kind": kind,
            "name": name,
            "old": was["value"],
            "new": now["value"],
            "clear": abs(now["value"] - was["value"])
            > errors * hypot(error_of(was), error_of(now)),
        }
        for (kind, name), was, now in pairs
    ]
    return {
        "edited": sorted(name for name in after if before.get(name, after[name]) != after[name]),
        "added": sorted(after.keys() - before.keys()),
        "removed": sorted(before.keys() - after.keys()),
        "warnings": [
            f"The runs differ in their {setting}: {was} then, {now} now."
            for (setting, was), now in zip(
                _settings(old).items(), _settings(new).values(), strict=True
            )
            if was != now
        ],
        "changes": changes,
    }


def _printed(report: Report) -> dict[str, object]:
    return {str(card["name"]): (card["stats"], card["text"]) for card in report["cards"]}


def _settings(report: Report) -> dict[str, object]:
    decks = sorted({deck for pairing in report["pairings"] for deck in pairing["decks"]})
    return {
        "set": report["set"],
        "format": ", ".join(report.get("formats", [report["format"]])),
        "players": report["players"],
        "bot": report["bot"],
        "decks": ", ".join(decks),
    }


def _figures(report: Report) -> Iterator[tuple[tuple[Any, str], Estimate | None]]:
    yield from ((("deck", name), rate) for name, rate in report["decks"].items())
    yield from ((("seat", name), rate) for name, rate in report["seats"].items())
    yield ("table", "the table"), report.get("table")
    yield ("turns", "turns"), report["turns"]["mean"]
    games = report["games"]
    for name, count in (("draws", report["draws"]), ("unfinished", report["unfinished"])):
        yield (name, name), Ratio(games, count, games, count, count, games).as_rate()
    yield from ((("card", card["name"]), card["effect"]) for card in report["cards"])
