"""A row's `makes` and `needs`: terms that build nodes from roles, and tests of those roles.

They are written as Python expressions would be, but are never run as such. A role that was left
out is None, and so is a field that a value lacks.
"""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from cardc.grammar.lexicon.rows import Row
from cardc.grammar.lexicon.vocabulary import Noun
from cardc.grammar.lower.context import HELPERS, RECORDS, Context, record
from cardc.grammar.tree import nodes, shapes

Term = Callable[[Context, Mapping[str, Any]], Any]
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.In: lambda item, items: item in (items or ()),
    ast.NotIn: lambda item, items: item not in (items or ()),
    ast.Add: operator.add,
    ast.Sub: operator.sub,
}
record(Noun)


@cache
def term(source: str) -> Term:
    return _term(ast.parse(source.strip(), mode="eval").body)


@cache
def holds(source: str) -> Term:
    return _test(ast.parse(source.strip(), mode="eval").body)


def check(row: Row, c: Context, roles: Mapping[str, Any]) -> None:
    """Without a code, an error only says that the words must be read in some other way."""
    for source, error in row.needs.items():
        if not holds(source)(c, roles):
            said = {"message": error} if isinstance(error, str) else error
            raise c.refuse(**said) if "code" in said else c.misread(**said)


def _test(tree: ast.expr) -> Term:
    match tree:
        case ast.BoolOp(logic, options):
            tests, joined = list(map(_test, options)), all if isinstance(logic, ast.And) else any
            return lambda c, roles: joined(each(c, roles) for each in tests)
        case ast.UnaryOp(ast.Not(), inner):
            is_so = _test(inner)
            return lambda c, roles: not is_so(c, roles)
    return _term(tree)


def _term(tree: ast.expr) -> Term:
    match tree:
        case ast.Constant(value):
            return lambda c, roles: value
        case ast.Name(name) if name.isupper():
            constant = getattr(shapes, name, None) or getattr(nodes, name)
            return lambda c, roles: constant
        case ast.Name("game"):
            return lambda c, roles: c.dialect
        case ast.Name("speaker"):
            return lambda c, roles: c.speaker
        case ast.Name(name):
            return lambda c, roles: roles.get(name)
        case ast.Attribute(inner, name):
            whole = _term(inner)
            return lambda c, roles: getattr(whole(c, roles), name, None)
        case ast.Tuple(items) | ast.List(items):
            parts, kind = list(map(_term, items)), tuple if type(tree) is ast.Tuple else list
            return lambda c, roles: kind([part(c, roles) for part in parts])
        case ast.BoolOp(ast.Or(), (left, right)):
            first, default = _term(left), _term(right)
            return lambda c, roles: v if (v := first(c, roles)) is not None else default(c, roles)
        case ast.Call(ast.Name(name), arguments, []):
            make, parts = _maker(name), list(map(_term, arguments))
            return lambda c, roles: make(c, *[part(c, roles) for part in parts])
        case ast.IfExp(condition, left, right):
            is_so, first, default = _test(condition), _term(left), _term(right)
            return lambda c, roles: (first if is_so(c, roles) else default)(c, roles)
        case ast.Compare(left, [op], [right]) | ast.BinOp(left, op, right):
            return _operation(_OPERATORS[type(op)], _term(left), _term(right))
        case ast.Subscript(left, right):
            return _operation(operator.getitem, _term(left), _term(right))
        case ast.Call(ast.Name(name), arguments, keywords):
            make, parts = _maker(name), list(map(_term, arguments))
            named = {keyword.arg or "": _term(keyword.value) for keyword in keywords}
            return lambda c, roles: make(
                c, *[part(c, roles) for part in parts], **{k: v(c, roles) for k, v in named.items()}
            )
    raise SyntaxError(f"A row cannot say {ast.unparse(tree)}")


def _operation(operate: Callable[[Any, Any], Any], left: Term, right: Term) -> Term:
    return lambda c, roles: operate(left(c, roles), right(c, roles))


def _maker(name: str) -> Callable[..., Any]:
    """A helper, a record, a function of tree/shapes.py, or a node."""
    if name in HELPERS:
        return HELPERS[name]
    if plain := RECORDS.get(name) or getattr(shapes, name, None):
        return lambda c, *values, **named: plain(*values, **named)
    kind = getattr(nodes, name)
    return lambda c, *values, **named: kind(*values, span=c.span, **named)
