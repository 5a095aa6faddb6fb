"""A row's `makes`: a term that builds nodes from roles.

It is written as a Python expression would be, but is never run as one.
"""

import ast
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from cardc.grammar.lexicon.vocabulary import Noun
from cardc.grammar.lower.context import HELPERS, RECORDS, Context, record
from cardc.grammar.tree import nodes, shapes

Term = Callable[[Context, Mapping[str, Any]], Any]
record(Noun)


@cache
def term(source: str) -> Term:
    return _compiled(ast.parse(source.strip(), mode="eval").body)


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
        case ast.Call(ast.Name(name), arguments, []):
            make, parts = _maker(name), list(map(_compiled, arguments))
            return lambda c, roles: make(c, *[part(c, roles) for part in parts])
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
