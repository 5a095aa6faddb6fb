"""Lark's parser for cards.lark. One table serves every game."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree
from lark import __version__ as lark_version
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from cardc.grammar.tree import NOWHERE, Node, Span

#: The parser's states, innermost last.
Stack = tuple[int, ...]


class _FedByHand(Lexer):
    def __init__(self, lexer_conf: object) -> None:
        pass

    def lex(self, *_: Any) -> Iterator[Any]:
        return iter(())


def grammar() -> str:
    text = (Path(__file__).parent / "cards.lark").read_text("utf-8")
    terminals = sorted(set(re.findall(r"\b_?[A-Z][A-Z_]*\b", re.sub("//.*", "", text))))
    return f"{text}\n%declare {' '.join(terminals)}\n"


def _cache_file(text: str) -> str | bool:
    """Building the table takes a second, so it is kept in the user's cache folder."""
    with suppress(OSError, RuntimeError):
        home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
        folder = Path(home or Path.home() / ".cache") / "cardc"
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return str(folder / f"parser-{sha256((text + lark_version).encode()).hexdigest()[:16]}")
    return False


class Table:
    def __init__(self) -> None:
        text = grammar()
        self.lark = Lark(
            text,
            parser="lalr",
            lexer=_FedByHand,
            strict=True,
            cache=_cache_file(text),
        )
        conf = self.lark.parse_interactive("").parser_state.parse_conf
        self.rows: Mapping[int, Mapping[str, tuple[Any, Any]]] = conf.states
        self.start: Stack = (conf.start_state,)
        self._end = conf.end_state
        self._callbacks = conf.callbacks
        self.feed = lru_cache(maxsize=50_000)(self._feed)

    def build(self, tokens: Iterable[Token], builder: Any) -> Any:
        """Parse tokens that are known to fit, calling the builder's method for each rule."""
        rows, callbacks = self.rows, self._callbacks
        states, values, spans = list(self.start), list[Any](), list[Span]()
        for token in (*tokens, Token("$END", "")):
            while (step := rows[states[-1]][token.type])[0] is not Shift:
                rule = step[1]
                size = len(rule.expansion)
                span = builder.span = (spans[-size][0], spans[-1][1])
                builder.child_spans = spans[-size:]
                value = callbacks[rule](values[-size:])
                # Lark has dropped the marks and filled the gaps. Its own "_" rules are repeats.
                if type(value) is Tree and value.data[0] != "_":
                    value = getattr(builder, value.data)(*value.children)
                    if isinstance(value, Node) and value.span == NOWHERE:
                        value = value.but(span=span)
                del states[-size:]
                states.append(rows[states[-1]][rule.origin.name][1])
                if states[-1] == self._end and token.type == "$END":
                    return value
                values[-size:], spans[-size:] = [value], [span]
            states.append(step[1])
            values.append(token)
            spans.append((token.start_pos or 0, token.end_pos or 0))
        raise AssertionError("The tokens do not end a line.")

    def _feed(self, stack: Stack, terminal: str) -> Stack | None:
        """The stack after a terminal, or None if the parser does not accept it there."""
        rows = self.rows
        while step := rows[stack[-1]].get(terminal):
            action, argument = step
            if action is Shift:
                return (*stack, argument)
            if argument.expansion:
                stack = stack[: -len(argument.expansion)]
            stack = (*stack, rows[stack[-1]][argument.origin.name][1])
            if stack[-1] == self._end and terminal == "$END":
                return stack
        return None

    def accepts(self, stack: Stack) -> set[str]:
        return {name for name in self.rows[stack[-1]] if name.isupper() and self.feed(stack, name)}


@cache
def table() -> Table:
    return Table()
