"""A row's `makes`: a term that builds nodes from roles, and that finds the roles in a node again.

It is written as a Python expression would be, but is never run as one.
"""

import ast
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from cardc.grammar.lexicon.vocabulary import Noun
from cardc.grammar.lower.context import HELPERS, RECORDS, Context, record
from cardc.grammar.tree import Node, nodes, shapes

Term = Callable[[Context, Mapping[str, Any]], Any]
record(Noun)


@cache
def _parsed(source: str) -> ast.expr:
    return ast.parse(source.strip(), mode="eval").body


@cache
def term(source: str) -> Term:
    return _compiled(_parsed(source))


def _compiled(tree: ast.expr) -> Term:
    match tree:
        case ast.Constant(value):
            return lambda c, roles: value
        case ast.Name(name) if name.isupper():
            constant = getattr(shapes, name)
            return lambda c, roles: constant
        case ast.Name(name):
            return lambda c, roles: roles.get(name)
        case ast.Attribute(ast.Name("game"), name):
            return lambda c, roles: getattr(c.dialect, name)
        case ast.Attribute(inner, name):
            whole = _compiled(inner)
            return lambda c, roles: getattr(whole(c, roles), name, None)
        case ast.Tuple(items) | ast.List(items):
            parts, kind = list(map(_compiled, items)), tuple if type(tree) is ast.Tuple else list
            return lambda c, roles: kind([part(c, roles) for part in parts])
        case ast.BoolOp(ast.Or(), (left, right)):
            first, default = _compiled(left), _compiled(right)
            return lambda c, roles: v if (v := first(c, roles)) is not None else default(c, roles)
        case ast.Call(ast.Name(name), arguments, keywords):
            make, parts = _maker(name), list(map(_compiled, arguments))
            named = {keyword.arg or "": _compiled(keyword.value) for keyword in keywords}
            return lambda c, roles: make(
                c, *[part(c, roles) for part in parts], **{k: v(c, roles) for k, v in named.items()}
            )
    raise SyntaxError(f"A row cannot say {ast.unparse(tree)}")


def _maker(name: str) -> Callable[..., Any]:
    if name in HELPERS:
        return HELPERS[name]
    if name in RECORDS:
        return lambda c, *values, **named: RECORDS[name](*values, **named)
    kind = getattr(nodes, name)
    return lambda c, *values, **named: kind(*values, span=c.span, **named)


def roles_in(node: Node, source: str) -> dict[str, Any] | None:
    """The roles from which a term makes this node, or None if it never does."""
    roles: dict[str, Any] = {}
    return roles if _matches(_parsed(source), node, roles) else None


def _matches(tree: ast.expr, value: Any, roles: dict[str, Any]) -> bool:
    match tree:
        case ast.Constant(constant):
            return bool(value == constant)
        case ast.Name(name) if name.isupper():
            return bool(value == getattr(shapes, name))
        case ast.Name(name):
            return value is not None and roles.setdefault(name, value) == value
        case ast.BoolOp(_, (role, _)):
            return _matches(role, value, roles)
        case ast.Tuple(items):
            return len(items) == len(value) and all(
                _matches(item, each, roles) for item, each in zip(items, value, strict=True)
            )
        case ast.Call(ast.Name(name), arguments) if name in HELPERS:
            # A helper checks its first argument, or fills in its defaults.
            return _matches(arguments[0], value, roles)
        case ast.Call(ast.Name(name), arguments, keywords) if type(value).__name__ == name:
            said = dict(zip(value.fields, arguments, strict=False))
            said |= {keyword.arg: keyword.value for keyword in keywords}
            return all(
                _matches(said[field], each, roles)
                if field in said
                else field == "duration" or each == getattr(type(value), field)
                for field, each in zip(value.fields, value.values(), strict=True)
            )
    return False


@cache
def outline(source: str) -> tuple[str, int]:
    """The kind of node that a term makes, and how many of its parts the term fixes."""
    parts = list(ast.walk(_parsed(source)))
    kinds = [p.id for p in parts if isinstance(p, ast.Name) and p.id[0].isupper()]
    return kinds[0], len(kinds) + sum(isinstance(part, ast.Constant) for part in parts)
