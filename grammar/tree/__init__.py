"""What all nodes share: they are frozen, compare by value, and know where they were typed."""

from collections.abc import Callable
from operator import is_, itemgetter
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, dataclass_transform, get_origin

from cardc.grammar.tree.notes import Note

#: The start and end of some words within their line.
Span = tuple[int, int]
NOWHERE: Span = (0, 0)
_Value = TypeVar("_Value")


def _getter(fields: tuple[str, ...]) -> Callable[[dict[str, Any]], tuple[Any, ...]]:
    if len(fields) > 1:
        return itemgetter(*fields)
    return (lambda own: (own[fields[0]],)) if fields else (lambda _: ())


def _is_plain(annotation: object) -> bool:
    return annotation in (str, int, bool, str | None) or get_origin(annotation) is Literal


# Not dataclasses: making seventy of those would take a fifth of the time of `cardc check`.
@dataclass_transform(frozen_default=True)
class Node:
    """Fields are declared in the order in which their words are printed."""

    fields: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[dict[str, Any]] = {}
    #: The fields that can hold nodes.
    _branches: ClassVar[tuple[str, ...]] = ()
    _values: "ClassVar[staticmethod[[dict[str, Any]], tuple[Any, ...]]]"
    #: These two are no part of a node's value.
    span: ClassVar[Span] = NOWHERE
    note: ClassVar[Note] = Note.NONE

    def __init_subclass__(cls) -> None:
        cls.fields = tuple(cls.__annotations__)
        cls._defaults = {name: vars(cls)[name] for name in cls.fields if name in vars(cls)}
        cls._branches = tuple(k for k, kind in cls.__annotations__.items() if not _is_plain(kind))
        cls._values = staticmethod(_getter(cls.fields))
        cls.__match_args__ = cls.fields  # type: ignore[attr-defined, misc]

    def __init__(self, *values: Any, **named: Any) -> None:
        own, fields = self._defaults | named, self.fields
        for at, value in enumerate(values):
            own[fields[at]] = value
        _fill(self, own)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("Nodes are frozen.")

    def values(self) -> tuple[Any, ...]:
        return self._values(self.__dict__)

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return False
        values = self._values
        return values(other.__dict__) == values(self.__dict__)

    def __hash__(self) -> int:
        return hash((type(self), self.values()))

    def __repr__(self) -> str:
        shown = [
            f"{name}={value!r}" if name in self._defaults else repr(value)
            for name, value in zip(self.fields, self.values(), strict=True)
            if name not in self._defaults or value != self._defaults[name]
        ]
        return f"{type(self).__name__}({', '.join(shown)})"

    def but(self, **changes: Any) -> Self:
        """A copy with some fields, or the span, changed."""
        twin, own = object.__new__(type(self)), self.__dict__ | changes
        if "_derived" in own:
            del own["_derived"]
        _fill(twin, own)
        return twin

    def derived(self) -> dict[str, Any]:
        """Room for what has been worked out about this very node. A copy starts without it."""
        found: dict[str, Any] = self.__dict__.setdefault("_derived", {})
        return found

    def __getstate__(self) -> dict[str, Any]:
        # What is derived knows nodes by their ids, which mean nothing in another process.
        return {name: value for name, value in self.__dict__.items() if name != "_derived"}

    def children(self) -> list["Node"]:
        found: list[Node] = []
        for name in self._branches:
            if value := getattr(self, name):
                _collect(value, found)
        return found


_fill: Callable[[Node, dict[str, Any]], None] = vars(Node)["__dict__"].__set__


class Sealed(Generic[_Value]):
    """Parts of a node that `walk` and `rewrite` leave alone: their pronouns are their own."""

    def __init__(self, *parts: _Value) -> None:
        self.parts = parts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sealed) and other.parts == self.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __repr__(self) -> str:
        return f"Sealed{self.parts!r}"


def _collect(value: Any, found: list[Node]) -> None:
    if isinstance(value, Node):
        found.append(value)
    elif type(value) is tuple:
        for item in value:
            _collect(item, found)


def walk(*roots: Node) -> list[Node]:
    """These nodes and all within them, in printed order."""
    found: list[Node] = []
    _descend(roots, found)
    return found


def _descend(value: Any, found: list[Node]) -> None:
    if type(value) is tuple:
        for item in value:
            _descend(item, found)
    elif isinstance(value, Node):
        found.append(value)
        own = value.__dict__
        for name in value._branches:
            if own[name]:
                _descend(own[name], found)


def contains(root: Node, kinds: type | tuple[type, ...]) -> bool:
    return any(isinstance(node, kinds) for node in walk(root))


def rewrite(value: _Value, change: Callable[[Any], Node | None]) -> _Value:
    """Rebuild a node or a tuple of nodes. Where `change` gives a node, it stands in, as it is."""
    if isinstance(value, tuple):
        items = tuple([rewrite(item, change) for item in value])
        return value if all(map(is_, items, value)) else items  # type: ignore[return-value]
    if not isinstance(value, Node):
        return value
    return change(value) or rewrite_within(value, change)  # type: ignore[return-value]


_Node = TypeVar("_Node", bound=Node)


def rewrite_within(node: _Node, change: Callable[[Any], Node | None]) -> _Node:
    changes, own = {}, node.__dict__
    for name in node._branches:
        if (old := own[name]) and (new := rewrite(old, change)) is not old:
            changes[name] = new
    return node.but(**changes) if changes else node
