"""Lark's parser for cards.lark. One table serves every game."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from lark import Lark, Tree
from lark import __version__ as lark_version
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

#: The parser's states, innermost last.
Stack = tuple[int, ...]
#: A rule's name, the numbers of its children, its first terminal, and the one after its last.
Applied = tuple[str, list[Any], int, int]
#: The rules that can fill a slot, or be read alone.
SHAPES = (
    *("line", "clause", "anyone", "cards", "one_kind", "single", "described", "narrowings"),
    *("adjectives", "qualities", "pile", "names", "amount", "term", "changes", "event"),
    *("condition", "bars"),
)


class _FedByHand(Lexer):
    def __init__(self, lexer_conf: object) -> None:
        pass

    def lex(self, *_: Any) -> Iterator[Any]:
        return iter(())


def grammar() -> str:
    text = (Path(__file__).parents[1] / "cards.lark").read_text("utf-8")
    terminals = sorted(set(re.findall(r"\b_?[A-Z][A-Z_]*\b", re.sub("//.*", "", text))))
    return f"{text}\n%declare {' '.join(terminals)}\n"


def _cache_file() -> str | bool:
    """Building the table would be a fifth of a small set's check, so it is kept for the user."""
    with suppress(OSError, RuntimeError):
        home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        folder = Path(home or Path.home() / ".cache") / "cardc"
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            key = sha256(repr((grammar(), SHAPES, lark_version, sys.version_info[:2])).encode())
            return str(folder / f"parser-{key.hexdigest()[:16]}")
    return False


class Table:
    def __init__(self) -> None:
        lark = Lark(
            grammar(),
            parser="lalr",
            lexer=_FedByHand,
            strict=True,
            start=list(SHAPES),
            cache=_cache_file(),
        )
        confs = {name: lark.parse_interactive("", name).parser_state.parse_conf for name in SHAPES}
        self.starts: dict[str, Stack] = {name: (conf.start_state,) for name, conf in confs.items()}
        self._ends = {conf.end_state for conf in confs.values()}
        self._rows: Mapping[int, Mapping[str, tuple[Any, Any]]] = confs["line"].states
        self._callbacks = confs["line"].callbacks
        self.accepts = lru_cache(maxsize=10_000)(self._accepts)
        self.rules = lru_cache(maxsize=2_000)(self._rules)

    def _accepts(self, stack: Stack) -> tuple[dict[str, tuple[str, Stack]], bool]:
        """By each sort that fits next, its terminal and the stack after it; and if it can end."""
        fed = {name: self._feed(stack, name) for name in self._rows[stack[-1]] if name.isupper()}
        can_end = fed.pop("$END", None) is not None
        return {
            t.strip("_").lower(): (t, after) for t, after in sorted(fed.items()) if after
        }, can_end

    def _feed(self, stack: Stack, terminal: str) -> Stack | None:
        rows = self._rows
        while step := rows[stack[-1]].get(terminal):
            action, argument = step
            if action is Shift:
                return (*stack, argument)
            stack = stack[: -len(argument.expansion)]
            stack = (*stack, rows[stack[-1]][argument.origin.name][1])
            if stack[-1] in self._ends and terminal == "$END":
                return stack
        return None

    def _rules(self, shape: str, terminals: tuple[str, ...]) -> tuple[list[Applied], int]:
        """The rules that make a shape of these terminals, in order, and which value is the whole.

        Values are numbered: the terminals, then a gap, and then what each rule has made.
        """
        rows, applied, gap = self._rows, list[Applied](), len(terminals)
        states, values, firsts = list(self.starts[shape]), list[Any](), list[int]()
        for at, terminal in enumerate((*terminals, "$END")):
            while (step := rows[states[-1]][terminal])[0] is not Shift:
                rule = step[1]
                size = len(rule.expansion)
                first, value = firsts[-size], self._callbacks[rule](values[-size:])
                # Lark has dropped the marks and filled the gaps. Its own "_" rules are repeats.
                if type(value) is Tree and value.data[0] != "_":
                    children = [gap if each is None else each for each in value.children]
                    applied.append((str(value.data), children, first, at))
                    value = gap + len(applied)
                del states[-size:]
                states.append(rows[states[-1]][rule.origin.name][1])
                if states[-1] in self._ends and terminal == "$END":
                    return applied, value
                values[-size:], firsts[-size:] = [value], [first]
            states.append(step[1])
            values.append(at)
            firsts.append(at)
        raise AssertionError("The terminals do not end a phrase.")


@cache
def table() -> Table:
    return Table()
