"""What a template gets for a cell that is blank: nothing as text, and 0 in a sum."""

import operator
from collections.abc import Callable, Collection, Mapping
from typing import Any

import jinja2


def _as_zero(operation: Callable[[Any, Any], Any], swapped: bool = False) -> Any:
    def method(_blank: object, other: Any) -> Any:
        own, other = ("", other) if isinstance(other, str) else (0, other or 0)
        return operation(other, own) if swapped else operation(own, other)

    return method


class Blank(jinja2.Undefined):
    """Still not `defined`, so that a template that tests for the cell goes on as it did."""

    __add__, __radd__ = _as_zero(operator.add), _as_zero(operator.add, True)
    __sub__, __rsub__ = _as_zero(operator.sub), _as_zero(operator.sub, True)
    __truediv__, __floordiv__ = _as_zero(operator.truediv), _as_zero(operator.floordiv)
    __mod__ = _as_zero(operator.mod)
    __lt__, __le__ = _as_zero(operator.lt), _as_zero(operator.le)
    __gt__, __ge__ = _as_zero(operator.gt), _as_zero(operator.ge)

    def __mul__(self, other: Any) -> Any:
        return (other or 0) * 0

    __rmul__ = __mul__

    def __index__(self) -> int:
        return 0

    def __int__(self) -> int:  # type: ignore[override]
        return 0

    def __float__(self) -> float:  # type: ignore[override]
        return 0.0

    def __getitem__(self, _key: object) -> str:  # type: ignore[override]
        return ""

    def __getattr__(self, name: str) -> Any:
        return getattr("", name)


class Cells(dict[str, Any]):
    """A card's filled cells. Those of the set's other columns are blank, and a typo is an error."""

    def __init__(self, filled: Mapping[str, Any], columns: Collection[str]) -> None:
        super().__init__(filled)
        self._columns = columns

    def __missing__(self, column: str) -> Blank:
        if column not in self._columns:
            raise KeyError(column)
        return Blank(name=column)
