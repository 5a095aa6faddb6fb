"""Offers that go with a refusal: a definition of a borrowed keyword, or an aside as flavor."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from cardc.compiler.check.meaning import Owner
from cardc.compiler.check.phrasebook import fillings
from cardc.compiler.diagnostics import Diagnostic, Offer
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Text
from cardc.compiler.model import CardSet
from cardc.compiler.sources.spans import quoted, shown
from cardc.grammar.lexicon.words import phrase, with_articles

#: Where an aside may begin, and the mark that joins it to the rules.
_ASIDE = re.compile(
    r"(?<=[.!?]) +| +(?=\()| +(?:-+|[–—]|//) +|(?:\.\.\.|…) *|[,;] +"
    r"| +(?=(?:because|cuz|coz|bc|since|so|lol|haha)\b)",
    re.IGNORECASE,
)
_EXCUSE = re.compile(r"(because|cuz|coz|bc|so you|so u)\b", re.IGNORECASE)
_MOST_ASIDES = 4
#: For each sort of borrowed word, the block that defines it, and a line in which to try that.
_BLOCKS = {"keyword": "keyword", "opener": "term", "verb": "verb"}
_TRIALS = {"keyword": "{}", "opener": "{} this cannot be targeted", "verb": "{}"}
_BLANKS = re.compile(r"^gain N | (N|CARD)$")
#: What follows a name where it is used as each of these.
_FOLLOWS = {
    "opener": r"\s*[:,]",
    "verb": r"\b",
    "number": r":? *[(+]?\d",
    "keyword": r"\b(?! (an?|target|all|each|it)\b)",
}
#: Words with which a sentence is more likely a rule that could not be read.
_OF_RULES = frozenset(
    phrase(
        "attack attacks can cannot card cards damage destroy destroyed discard draw each if "
        "instead may must only opponent player players target turn turns unless until when "
        "at after before during whenever while death dies die lose loses loss gain gains play "
        "played pay heal forever permanent permanently perm"
    )
)


@cache
def _well_known() -> dict[str, list[tuple[str, list[list[str]]]]]:
    """For keywords, openers and verbs, each name with its definitions."""
    tables = tomllib.loads((Path(__file__).parent / "well_known.toml").read_text("utf-8"))
    return {
        sort: [
            (name, [[each] if isinstance(each, str) else each for each in row["means"]])
            for row in rows
            for name in row["names"]
        ]
        for sort, rows in tables.items()
    }


class Offers:
    def __init__(self, card_set: CardSet, defines: Callable[[str, str], bool]) -> None:
        """`defines` says whether a line compiles cleanly under the header of a new keyword."""
        self._set, self._defines = card_set, cache(defines)

    def added_to(
        self, error: Diagnostic, text: Text, owner: Owner, compiles: Callable[[str], bool]
    ) -> Diagnostic:
        if borrowed := self._borrowed(error, text):
            return borrowed
        if error.suggestion is None and owner.name:
            for rules, aside in self._asides(text.value):
                if compiles(rules) and not compiles(aside):
                    return _with_aside(error, text, rules, aside)
        return error

    def _borrowed(self, error: Diagnostic, text: Text) -> Diagnostic | None:
        marked = phrase(error.place.excerpt[error.place.start :][: error.place.length])
        marked = marked or phrase(text.value)
        book = self._set.rulebook
        defined = {fold(each) for each in (*self._set.keywords, *book.terms, *book.verbs)}
        for sort, rows in _well_known().items():
            for header, definitions in rows:
                name = _BLANKS.sub("", header)
                if not set(marked) & set(phrase(name)):
                    continue
                after = _FOLLOWS["number" if header.endswith(" N") else sort]
                pattern = rf"(?<![\w{{']){re.escape(name)}(?=({after}))"
                if not (found := re.search(pattern, text.value, re.IGNORECASE)):
                    continue
                header += found[1].strip() * (sort == "opener")
                if {fold(name), fold(header)} & defined:
                    continue
                lines = next(self._fitting(sort, name, definitions), None)
                block = lines and "\n  ".join([f"{_BLOCKS[sort]} {quoted(header)}", *lines])
                return replace(
                    error,
                    code="unknown-word",
                    message=f"this game has no keyword called {shown(name)}",
                    place=text.locate(*found.span()),
                    hint=self._how_to_define(sort, header, lines, block),
                    suggestion=None,
                    offer=Offer("definition", block) if block else None,
                    cause=f"use {shown(name)}",
                )
        return None

    def _fitting(self, sort: str, name: str, definitions: list[list[str]]) -> Iterator[list[str]]:
        game = self._set.game
        health = game.stats.get(game.rules.battle.health or "")
        again = (
            each.name
            for each in game.rules.labels
            if each.limit != "once" and not each.from_hand and not game.labels[each.name].is_cost
        )
        words = fillings(game) | {
            "label": next(again, "?"),
            "keyword": name,
            "health": health.term.singular if health else "?",
        }
        for definition in definitions:
            lines = [with_articles(each.format_map(words)) for each in definition]
            trials = (_TRIALS[sort].format(line).replace("CARD", "target card") for line in lines)
            if all(self._defines(name if sort == "keyword" else "", line) for line in trials):
                yield lines

    def _how_to_define(self, sort: str, header: str, lines: list[str] | None, block: object) -> str:
        if not lines:
            return f"say what it does in this game, under: {_BLOCKS[sort]} {quoted(header)}"
        if self._set.folder / "game.toml" not in self._set.files or sort != "keyword":
            return f"to define it, add this to a .cards file:\n{block}"
        meaning = quoted(lines[0]) if len(lines) == 1 else f"[{', '.join(map(quoted, lines))}]"
        line = f"{quoted(header)} = {meaning}"
        return f"to define it, add this line under [keywords] in game.toml:\n{line}"

    @cached_property
    def _rule_words(self) -> set[str]:
        game = self._set.game
        terms = [each.term for each in game.types.values()] + [game.points, game.resource]
        terms += [each.term for each in game.stats.values()]
        terms += [each.term for each in game.zones.values()]
        spellings = [each for term in terms if term for each in term.spellings]
        return {*_OF_RULES, *(phrase(each)[-1] for each in [*spellings, *self._set.keywords])}

    def _asides(self, line: str) -> Iterator[tuple[str, str]]:
        """Ways to part a line into rules and an aside before or after them."""
        cuts = [(line[: cut.start()], line[cut.end() :]) for cut in _ASIDE.finditer(line)]
        ways = [*cuts[::-1][:_MOST_ASIDES], *(cut[::-1] for cut in cuts[:_MOST_ASIDES])]
        for rules, aside in ways:
            bare = aside.strip('()"“” ')
            spelled = self._set.lexicon.unshortened(bare)[0]
            words = {word.text for word in spelled if word.text[-1].isalnum()}
            is_chatty = words - self._set.lexicon.game_words or re.search("[!?(]", aside)
            is_rule = words & self._rule_words and not _EXCUSE.match(bare)
            if rules and is_chatty and words and not (is_rule or re.search(r"\d|->", bare)):
                yield rules, bare


def _with_aside(error: Diagnostic, text: Text, rules: str, aside: str) -> Diagnostic:
    whole = text.locate(0, len(text.value))
    line = whole.corrected(rules) if whole.length == len(text.value) else None
    start = text.value.rfind(aside)
    return replace(
        error,
        message=f"I can read all of this but {shown(aside)}",
        place=text.locate(start, start + len(aside)),
        hint="if it is not a rule, move it to the flavor\n"
        "if it is one, put it another way: `cardc phrases` lists what can be said",
        offer=Offer("flavor", aside, line) if line else None,
        cause="have a remark among their rules",
    )
