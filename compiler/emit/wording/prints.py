"""The `prints` of the rows in grammar/english/: which nodes each fits, and the blanks in its words.

A pattern is written like a row's `makes`, and finds the roles in a node again:

    cards               anything, which is then the role `cards`; `_` is anything, unnamed
    cards := PATTERN    a role that must also fit
    Draw(who, ONE)      fields left out have their defaults or, after `...`, any value
    numeral(PATTERN)    a fact that rows.py must find to be so
    'track ' + name     a string that opens so
    game.shields        what the game has for that
    A or B, A and B, not A

Its words have blanks, `{role}` or `{role:form}`, and `node` is the whole. `{role?}` prints nothing.
A part in [brackets] is left out if a blank in it is empty; any other empty blank means that the
words do not fit. The role `who` is the subject, unless a `~` before the verb ends other words
that stand for one. Of those that fit, the most particular pattern is printed, and then the first.
"""

import ast
import re
from collections.abc import Callable, Container
from functools import cache
from typing import Any, NamedTuple

from cardc.grammar.lexicon.rows import english
from cardc.grammar.tree import nodes, shapes

Roles = dict[str, Any]
#: Of a value, the roles found so far, and whatever knows the facts.
Fits = Callable[[Any, Roles, Any], object]
#: The sorts of phrase that word a part of a node, or word it in a second way.
ASIDES = ("allowance", "closer", "counted", "destination", "new_card", "price", "targetable")


class Part(NamedTuple):
    #: Words and then a blank's role and form, which the last may be without.
    pieces: list[tuple[str, str, str]]
    is_optional: bool


class Print(NamedTuple):
    fits: Fits
    opening: list[Part]
    words: list[Part]
    marks: Container[str]


@cache
def prints_of(kind: str, aside: str = "") -> list[Print]:
    """Those for one kind of node, in the order in which to try them."""
    found = []
    for row in english().rows:
        for source, words in row.prints.items():
            if f"{kind}(" in source and aside == (row.sort if row.sort in ASIDES else ""):
                tree = ast.parse(f"({source})", mode="eval").body
                if kind in _kinds(tree):
                    opening, _, rest = words.rpartition("~")
                    each = Print(_fits(tree), parts_of(opening.strip()), parts_of(rest), row.marks)
                    found.append((_particulars(tree), each))
    return [each for _, each in sorted(found, key=lambda pair: -pair[0])]


@cache
def parts_of(words: str) -> list[Part]:
    blanks = re.compile(r"(?=.)([^{]*)(?:\{(\w+):?(.*?)\})?")
    parts = enumerate(re.split(r"[\[\]]", words))
    return [Part(blanks.findall(text), at % 2 == 1) for at, text in parts if text]


def _kinds(tree: ast.expr) -> list[str]:
    match tree:
        case ast.Call(ast.Name(name), arguments):
            return [name] if name[0].isupper() else _kinds(arguments[0])
        case ast.BoolOp(_, options):
            return [kind for option in options for kind in _kinds(option)]
    return []


def _particulars(tree: ast.AST) -> int:
    """How many things it asks of a node."""
    match tree:
        case ast.BoolOp(ast.Or(), options):
            return min(map(_particulars, options))
        case ast.Call(_, arguments, keywords):
            return 1 + sum(map(_particulars, [*arguments, *keywords]))
        case ast.UnaryOp():
            return 1
        case ast.Constant(value):
            return int(value is not ...)
        case ast.Name(name):
            return int(name.isupper())
    return isinstance(tree, ast.Attribute) + sum(map(_particulars, ast.iter_child_nodes(tree)))


def _fits(tree: ast.expr) -> Fits:
    match tree:
        case ast.Constant(constant):
            return lambda value, roles, words: value == constant
        case ast.Name("_"):
            return lambda value, roles, words: True
        case ast.Name(name) if name.isupper():
            fixed = getattr(shapes if hasattr(shapes, name) else nodes, name)
            return lambda value, roles, words: value == fixed
        case ast.Name(name):
            return lambda value, roles, words: (
                (known := roles.setdefault(name, value)) is value or known == value
            )
        case ast.Attribute(ast.Name("game"), name):
            return lambda value, roles, words: value == getattr(words.dialect, name)
        case ast.NamedExpr(role, inner):
            return _fits(ast.BoolOp(ast.And(), [inner, role]))
        case ast.BoolOp(logic, options):
            each, joined = list(map(_fits, options)), all if isinstance(logic, ast.And) else any
            return lambda value, roles, words: joined(fits(value, roles, words) for fits in each)
        case ast.UnaryOp(ast.Not(), inner):
            fits = _fits(inner)
            return lambda value, roles, words: not fits(value, roles, words)
        case ast.BinOp(ast.Constant(str(opening)), ast.Add(), inner):
            fits = _fits(inner)
            return lambda value, roles, words: (
                str(value).startswith(opening) and fits(value[len(opening) :], roles, words)
            )
        case ast.Tuple(items):
            each = list(map(_fits, items))
            return lambda value, roles, words: (
                len(value) == len(each)
                and all(fits(item, roles, words) for fits, item in zip(each, value, strict=True))
            )
        case ast.Call(ast.Name(name), arguments, keywords) if name[0].isupper():
            return _node_fits(getattr(nodes, name), arguments, keywords)
        case ast.Call(ast.Name(name), arguments):
            fits = _fits(arguments[0])
            return lambda value, roles, words: fits(value, roles, words) and words.fact(name, value)
    raise SyntaxError(f"A pattern cannot say {ast.unparse(tree)}")


def _node_fits(kind: Any, arguments: list[ast.expr], keywords: list[ast.keyword]) -> Fits:
    placed = [each for each in arguments if getattr(each, "value", None) is not ...]
    said = dict(zip(kind.fields, placed, strict=False)) | {k.arg: k.value for k in keywords}
    # Whatever lasts says for how long at its end, unless its pattern sees to that.
    if "duration" in kind.fields:
        said.setdefault("duration", ast.Name("duration"))
    unsaid = [name for name in kind.fields if name not in said and placed == arguments]
    fixed = [(name, getattr(kind, name)) for name in unsaid]
    fixed += [(name, each.value) for name, each in said.items() if isinstance(each, ast.Constant)]
    varied = [(name, _fits(each)) for name, each in said.items() if name not in dict(fixed)]

    def fits(value: Any, roles: Roles, words: Any) -> bool:
        if type(value) is not kind:
            return False
        fields = value.__dict__
        for name, constant in fixed:
            if fields[name] != constant:
                return False
        return all(each(fields[name], roles, words) for name, each in varied)

    return fits
