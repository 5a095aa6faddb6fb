"""What the page sends and what it gets back, as JSON."""

import json
from collections.abc import Callable
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response

from cardc.compiler.diagnostics import refusal
from cardc.compiler.diagnostics.limits import MAX_SOURCE_BYTES
from cardc.compiler.tools.studio.problems import Json
from cardc.compiler.tools.studio.text.passages import Address

T = TypeVar("T", str, int, Json)

#: A whole file, before and after an edit, with room for its escapes.
_MOST_BYTES = 3 * MAX_SOURCE_BYTES


class Fields:
    """A request's JSON object. A field that is missing or of the wrong kind is refused."""

    def __init__(self, fields: Json) -> None:
        self._fields = fields

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self._fields.get(name) is None else self.get(name, kind)

    def get(self, name: str, kind: type[T]) -> T:
        value = self._fields.get(name)
        if isinstance(value, kind) and not isinstance(value, bool):
            return value
        wanted = {str: "text", int: "a whole number", dict: "an object"}[kind]
        raise refusal("bad-request", f'the request needs "{name}", as {wanted}')

    def several(self, name: str, kind: type[T]) -> list[T]:
        """A list that is left out is an empty one."""
        values = self._fields.get(name) or []
        if not isinstance(values, list):
            raise refusal("bad-request", f'the request needs "{name}", as a list')
        return [Fields({name: value}).get(name, kind) for value in values]

    def flag(self, name: str) -> bool:
        return self._fields.get(name) is True

    @property
    def address(self) -> Address:
        """A card that has not been saved yet has no name."""
        name, twin = self.optional("name", str), self.optional("twin", int)
        return Address(self.get("file", str), name or "", twin or 0)


#: Works out the answer to a request, in a thread.
Action = Callable[[Fields], Json]


async def read_fields(request: Request) -> Fields:
    try:
        fields = json.loads(await read_body(request, _MOST_BYTES))
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise refusal("bad-request", "the request must be a JSON object")
    return Fields(fields)


async def read_body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise refusal("too-large", f"this is larger than {most // 10**6} MB")
    return bytes(body)


def json_response(content: Json, status: int = 200) -> Response:
    # As ASCII, since a file's name need not be valid Unicode.
    return Response(json.dumps(content), status, media_type="application/json")
