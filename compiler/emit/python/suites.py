"""The statements of a function being written, and the variables that they share."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from cardc.compiler.emit.python.layout import (
    Names,
    Parted,
    around,
    parted,
    without,
    wrapped,
)

Kind = Literal["card", "cards", "seats", "seat", "number", "flag", "side"]

#: What a variable holds where the branch that would have filled it did not run.
EMPTY: dict[Kind, tuple[str, str]] = {
    "card": ("Card", ""),
    "cards": ("list[Card]", "[]"),
    "seats": ("list[int]", "[]"),
    "seat": ("int", "ctx.you"),
    "number": ("int", "0"),
    "flag": ("bool", "False"),
    "side": ("str", '""'),
}


class Suite:
    """A header, such as `if …:`, and the statements under it."""

    def __init__(self, header: str = "", parent: "Suite | None" = None) -> None:
        self.header = header
        self.parent = parent
        self.items: list[str | Suite] = []

    def ancestry(self) -> list["Suite"]:
        return [self, *(self.parent.ancestry() if self.parent else ())]

    def lines(self, depth: int) -> Iterator[str]:
        """Those under the header."""
        for item in self.items or ["pass"]:
            if isinstance(item, str):
                yield from wrapped(item, depth)
                continue
            item = item._merged()
            inner = item.items
            if item.header == "else:" and _is_one_if(inner):
                chain = Suite()
                chain.items = inner
                first, *others = chain.lines(depth)
                yield from (first.replace("if", "elif", 1), *others)
                continue
            is_function = item.header.startswith("def ")
            if is_function and item is not self.items[0]:
                yield ""
            header, body = item.header, list(item.lines(depth + 1))
            loop = re.match(r"for (\w+)", header)
            if loop and not re.search(rf"\b{loop[1]}\b", "\n".join(body)):
                header = header.replace(loop[1], "_", 1)
            yield from wrapped(header, depth) + body
            if is_function:
                yield ""

    def end_as_test(self) -> None:
        """End a function that has so far returned only True."""
        last = self.items[-1]
        last = last._merged() if isinstance(last, Suite) else last
        if isinstance(last, Suite) and last.header[:3] == "if " and last.items == ["return True"]:
            self.items[-1] = around("return ", without("if ", last.header, ":"))
        else:
            self.items.append("return False")

    def drop_unused(self) -> None:
        """Take out the variables that nothing reads, and keep the calls that gave them."""
        words = Counter(re.findall(r"\w+", "\n".join(self.lines(0))))
        if self._drop({word for word, count in words.items() if count == 1}):
            self.drop_unused()

    def _drop(self, unused: set[str]) -> bool:
        items: list[str | Suite] = []
        dropped = False
        for item in self.items:
            if isinstance(item, Suite):
                dropped |= item._drop(unused)
            elif (assigned := re.match(r"(\w+) = ", item)) and assigned[1] in unused:
                dropped = True
                items += [without(assigned[0], item)] * ("ctx." in item)
                continue
            items.append(item)
        self.items = items
        return dropped

    def _merged(self) -> "Suite":
        """`if a: if b:` as `if a and b:`."""
        siblings = self.parent.items if self.parent else []
        after = siblings[siblings.index(self) + 1 :][:1] if self in siblings else []
        has_else = after and isinstance(after[0], Suite) and after[0].header.startswith("el")
        if has_else or not self.header.startswith("if ") or len(self.items) != 1:
            return self
        if not (isinstance(inner := self.items[0], Suite) and inner.header.startswith("if ")):
            return self
        inner = inner._merged()
        both = Suite(
            around("if ", all_of([without("if ", each.header, ":") for each in (self, inner)]), ":")
        )
        both.items = inner.items
        return both


def _is_one_if(items: list[str | Suite]) -> bool:
    headers = [item.header if isinstance(item, Suite) else "" for item in items]
    return bool(headers) and headers[0][:3] == "if " and all(h[:2] == "el" for h in headers[1:])


def _outside_brackets(code: str) -> str:
    kept, depth, quoted, escaped = [], 0, False, False
    for mark in code:
        if quoted:
            quoted, escaped = escaped or mark != '"', mark == "\\" and not escaped
            continue
        quoted = mark == '"'
        depth += (mark in "([{") - (mark in ")]}")
        if not depth:
            kept.append(mark)
    return "".join(kept)


def operand(code: str, *looser: str) -> str:
    """In brackets, if it has one of these operators outside any."""
    if not any(each in code for each in looser):
        return code
    outside = _outside_brackets(code)
    if not any(each in outside for each in looser):
        return code
    return (
        parted(f"({code})", "(", getattr(code, "parts", ()), ")")
        if _is_chain(code)
        else f"({code})"
    )


def _is_chain(code: str) -> bool:
    return isinstance(code, Parted) and (code.opening, code.closing, code.ending) == ("(", ")", "")


def all_of(tests: list[str]) -> str:
    if len(tests) == 1:
        return tests[0]
    return _joined("and", [operand(test, " or ") for test in dict.fromkeys(tests)])


def any_of(tests: list[str]) -> str:
    if len(tests) == 1:
        return tests[0]
    return _joined("or", [operand(test, " and ") for test in tests])


def _joined(logic: str, tests: list[str]) -> str:
    parts = [*tests[:1], *(around(f"{logic} ", test) for test in tests[1:])]
    return parted(" ".join(parts), "(", parts, ")")


def infix(left: str, operator: str, right: str) -> str:
    if len(right) < len(left) // 3 and not _is_chain(left):
        return around("", left, f" {operator} {right}")
    return _joined(operator, [left, right])


def comprehension(opening: str, item: str, loop: str, tests: list[str], closing: str) -> str:
    """`loop` is what follows "for"."""
    parts = [item, f"for {loop}", *([around("if ", all_of(tests))] if tests else [])]
    return parted(f"{opening}{' '.join(parts)}{closing}", opening, parts, closing)


class Variable(NamedTuple):
    name: str
    kind: Kind
    #: Where it is assigned.
    suite: Suite


class Function:
    def __init__(self) -> None:
        self.body = self.suite = Suite()
        self.names = Names("ctx", "self", "card", "seat", "event", "combine", "mend_shield")
        self._declared: dict[str, tuple[Suite, str]] = {}
        #: The inner functions being written, each with the outer variables that it uses.
        self.closures: list[tuple[Suite, dict[str, Kind]]] = []

    def say(self, statement: str) -> None:
        self.suite.items.append(statement)

    def answer(self, tests: list[str]) -> None:
        """Return whether all of these hold."""
        self.say(around("return ", all_of(tests) if tests else "True"))

    @contextmanager
    def under(self, header: str) -> Iterator[Suite]:
        outer = self.suite
        self.suite = Suite(header, outer)
        outer.items.append(self.suite)
        try:
            yield self.suite
        finally:
            self.suite = outer

    @contextmanager
    def closure(self, name: str, context: str, returns: str = "None") -> Iterator[None]:
        """An inner function. Within a loop, it takes the values that variables have now."""
        with self.under("def ") as suite:
            self.closures.append((suite, {}))
            yield
            captured = self.closures.pop()[1]
        in_loop = any(each.header.startswith("for ") for each in suite.ancestry())
        fixed = [f", {v}: {EMPTY[kind][0]} = {v}" for v, kind in captured.items() if in_loop]
        suite.header = f"def {name}(ctx: {context}{''.join(fixed)}) -> {returns}:"

    def assign(self, wanted: str, kind: Kind, value: str, suite: Suite | None = None) -> Variable:
        """A new variable, here or at the top of another suite."""
        variable = Variable(self.names.new(wanted), kind, suite or self.suite)
        typed = f": {EMPTY[kind][0]}" if value == "[]" else ""
        statement = around(f"{variable.name}{typed} = ", value)
        if suite:
            suite.items.insert(0, statement)
        else:
            self.say(statement)
        return variable

    def use(self, variable: Variable) -> str:
        """Its name. If it was assigned in a branch, it is now also given a value before that."""
        name, here = variable.name, self.suite.ancestry()
        for suite, captured in self.closures:
            if suite not in variable.suite.ancestry():
                captured[name] = variable.kind
        home, statement = self._declared.get(name, (variable.suite, ""))
        if home not in here:
            if statement:
                home.items.remove(statement)
            else:
                _drop_annotation(home, name)
            home = next(suite for suite in home.ancestry() if suite in here)
            annotation, empty = EMPTY[variable.kind]
            typed = f": {annotation}" if empty in ("[]", '""') else ""
            home.items.insert(0, statement := f"{name}{typed} = {empty}")
            self._declared[name] = home, statement
        return name

    def is_captured(self, variable: Variable) -> bool:
        return bool(self.closures) and self.closures[-1][0] not in variable.suite.ancestry()


def _drop_annotation(suite: Suite, name: str) -> None:
    for at, item in enumerate(suite.items):
        if isinstance(item, str) and item.startswith(f"{name}: "):
            suite.items[at] = f"{name} = []"
