"""How a public tuple gains fields, although programs unpack it."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, ClassVar, Self


class WithExtras:
    """A named tuple with more fields than positions, like `os.stat_result`.

    A subclass lists its extra fields with their defaults, and `_replace` sets them.
    """

    __slots__ = ()
    _fields: ClassVar[tuple[Any, ...]]
    _extras: ClassVar[Callable[[Any], object]]

    def __init_subclass__(cls) -> None:
        cls._extras = attrgetter(*cls.__annotations__)

    def _replace(self, **changes: Any) -> Self:
        whole: Any = self
        twin: Self = tuple.__new__(type(whole), map(changes.pop, self._fields, whole))
        if not changes.keys() <= type(self).__annotations__.keys():
            raise ValueError(f"Got unexpected field names: {list(changes)!r}")
        twin.__dict__.update(self.__dict__, **changes)
        return twin

    def __eq__(self: Any, other: Any) -> bool:
        kind = type(self)
        if type(other) is kind and kind._extras(self) != kind._extras(other):
            return False
        return tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        usual = vars(type(self))
        extras = [
            f", {name}={it!r}" for name, it in sorted(vars(self).items()) if it != usual[name]
        ]
        return f"{super().__repr__()[:-1]}{''.join(extras)})"
