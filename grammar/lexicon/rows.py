"""The rows of english/: every phrase of the language, what it means, and how it is printed."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple


class Row:
    """Some ways to say one thing. docs/architecture.md describes the keys."""

    def __init__(
        self,
        sort: str,
        say: str | Sequence[str] = (),
        *,
        value: Any = None,
        makes: str = "",
        means: str | Sequence[str] = (),
        needs: Mapping[str, Any] = {},
        by: str = "source",
        note: str = "",
        marks: Sequence[str] = (),
        rank: int = 0,
        not_before: str = "",
        prints: str | Mapping[str, str] = "",
        examples: Sequence[str] = (),
        topic: str = "",
    ) -> None:
        self.sort = sort
        self.say = say if isinstance(say, str) else "|".join(say)
        #: A row has one of these three, or else passes on what is in its only slot.
        self.value, self.makes = value, makes
        self.means = [means] if isinstance(means, str) else means
        #: Tests of its roles, each with the error for words that fail it.
        self.needs = needs
        self.by, self.note, self.marks = by, note, frozenset(marks)
        #: Of two ways to read some words, the one whose rows' ranks add up to more wins.
        self.rank = rank
        self.not_before = not_before
        #: Words, by the pattern of the nodes that they are for.
        self.prints = {makes: prints} if prints and isinstance(prints, str) else dict(prints or {})
        self.examples, self.topic = examples, topic


class English(NamedTuple):
    macros: dict[str, str]
    rows: list[Row]
    #: Patterns, and the words that each stands for.
    shorthand: dict[str, str]
    #: By sort and value, the words for those values that are not printed as they are.
    printed: dict[str, dict[str, str]]
    #: Rows that are tried only for a line that cannot be read without them.
    loose: list[Row]


@cache
def english() -> English:
    macros: dict[str, str] = {}
    plain, loose = list[Row](), list[Row]()
    shorthand: dict[str, str] = {}
    printed: dict[str, dict[str, str]] = {}
    paths = sorted((Path(__file__).parents[1] / "english").glob("*.toml"))
    files = [tomllib.loads(path.read_text("utf-8")) for path in paths]
    for tables in sorted(files, key=lambda tables: tables.pop("order", 99)):
        topic = tables.pop("topic", "")
        rows, rank = (loose, -2) if tables.pop("loose", False) else (plain, 0)
        macros |= tables.pop("macros", {})
        shorthand |= tables.pop("shorthand", {})
        for sort, words in tables.pop("prints", {}).items():
            printed[sort] = printed.get(sort, {}) | words
        for sort, listed in tables.pop("words", {}).items():
            for value, say in ({sort: listed} if isinstance(listed, str) else listed).items():
                rows.append(
                    Row(sort, say, value=int(value) if value.isdigit() else value, rank=rank)
                )
        for sort, listed in tables.items():
            rows += [Row(sort, **{"topic": topic, **keys}) for keys in listed]
    return English(macros, plain, shorthand, printed, loose)
