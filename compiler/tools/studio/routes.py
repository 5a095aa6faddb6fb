"""The studio's addresses. They are private to its own page."""

import json
import logging
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.diagnostics.hints import system_error
from cardc.compiler.emit.sheets.drawing.art import MOST_BYTES
from cardc.compiler.emit.sheets.proofs import Progress, card_picture
from cardc.compiler.model import CardSet
from cardc.compiler.tools.studio import reports
from cardc.compiler.tools.studio.actions import actions_of
from cardc.compiler.tools.studio.art import keep_art
from cardc.compiler.tools.studio.editing import ClashError
from cardc.compiler.tools.studio.jobs import Job
from cardc.compiler.tools.studio.messages import json_response, read_body, read_fields
from cardc.compiler.tools.studio.problems import Json
from cardc.compiler.tools.studio.watching import Watcher
from cardc.compiler.tools.studio.workspace import Workspace

_HERE = Path(__file__).parent
#: Not left to `mimetypes`, which on some Windows machines calls scripts plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_THUMBNAIL_DPI = 140
_MOST_GAMES = 10_000
_MOST_PROBLEMS = 100


class Routes:
    def __init__(
        self, workspace: Workspace, watcher: Watcher, token: str, arguments: list[str]
    ) -> None:
        """`arguments` are those that named the set on the command line."""
        self._workspace, self._watcher = workspace, watcher
        self._token, self._arguments = token, arguments
        self._actions = actions_of(workspace)
        #: The latest report of each kind.
        self._made: dict[str, reports.Made] = {}
        shipped = [*(_HERE / "page").iterdir(), _HERE / "codemirror" / "codemirror.js"]
        self._files = {path.name: path for path in shipped if path.suffix in _MEDIA_TYPES}

    def app(self) -> Starlette:
        inner = [
            Route("/page/{name}", self._file),
            Route("/pictures/{name}", self._picture),
            Route("/changes", self._changes),
            Route("/art", self._art, methods=["POST"]),
            Route("/reports/proof", self._proof, methods=["POST"]),
            Route("/reports/balance", self._balance, methods=["POST"]),
            Route("/made/{kind}", self._download),
            Route("/actions/{name}", self._action, methods=["POST"]),
        ]
        return Starlette(
            routes=[Route("/", self._page), Mount(f"/{self._token}", routes=inner)],
            exception_handlers=dict.fromkeys(
                (InputError, ClashError, OSError, ClientDisconnect, Exception), self._failed
            ),
        )

    def _page(self, _: Request) -> Response:
        page = (_HERE / "page" / "index.html").read_text("utf-8")
        return HTMLResponse(page.replace("/TOKEN/", f"/{self._token}/"))

    def _file(self, request: Request) -> Response:
        if (path := self._files.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])

    def _picture(self, request: Request) -> Response:
        name, snapshot = request.path_params["name"], self._workspace.snapshot
        if card := snapshot.pictured.get(name):
            png = card_picture(card, snapshot.card_set, "png", _THUMBNAIL_DPI).data
        elif at_the_table := self._workspace.portraits.pictured.get(name):
            png = card_picture(*at_the_table, "png", _THUMBNAIL_DPI).data
        else:
            raise HTTPException(404)
        return Response(png, 200, {"Cache-Control": "private, max-age=86400"}, "image/png")

    async def _changes(self, _: Request) -> Response:
        events = (f"retry: 1000\ndata: {each}\n\n" async for each in self._watcher.versions())
        return StreamingResponse(events, media_type="text/event-stream")

    async def _action(self, request: Request) -> Response:
        if (action := self._actions.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        return json_response(await run_in_threadpool(action, await read_fields(request)))

    async def _art(self, request: Request) -> Response:
        name, data = request.query_params.get("name", ""), await read_body(request, MOST_BYTES)
        kept = await run_in_threadpool(keep_art, self._workspace.folder, name, data)
        return json_response({"art": kept})

    async def _proof(self, _: Request) -> Response:
        return StreamingResponse(self._making("proof", reports.proof))

    async def _balance(self, request: Request) -> Response:
        fields = await read_fields(request)
        games = fields.get("games", int)
        if not 1 <= games <= _MOST_GAMES:
            message = f"the studio plays from 1 to {_MOST_GAMES:,} games"
            raise refusal("bad-request", message, "cardc sim plays any number")
        make = partial(
            reports.balance,
            games=games,
            decks=fields.several("decks", str),
            format=fields.optional("format", str),
            players=fields.optional("players", int),
            arguments=self._arguments,
        )
        return StreamingResponse(self._making("balance", make))

    async def _making(
        self, kind: str, make: Callable[[CardSet, Progress], reports.Made]
    ) -> AsyncIterator[str]:
        """A line of JSON for each step of progress, and a last one for the outcome."""
        job = Job(lambda progress: make(self._workspace.refresh().card_set, progress))
        try:
            while not (await job.wait() or self._watcher.closing.is_set()):
                yield json.dumps({"done": job.done, "total": job.total}) + "\n"
            if made := job.result():
                self._made[kind] = made
                warnings = map(self._workspace.snapshot.problem, made.warnings[:_MOST_PROBLEMS])
                yield json.dumps({"made": made.file_name, "warnings": list(warnings)}) + "\n"
        except Exception as error:
            if not isinstance(error, InputError):
                logging.getLogger(__name__).exception("The %s could not be made.", kind)
            yield json.dumps(self._explained(error)) + "\n"
        finally:
            job.abandon()

    def _download(self, request: Request) -> Response:
        if (made := self._made.get(request.path_params["kind"])) is None:
            raise HTTPException(404)
        way = "inline" if "inline" in request.query_params else "attachment"
        name = quote(made.file_name, errors="replace")
        disposition = {"Content-Disposition": f"{way}; filename*=UTF-8''{name}"}
        return Response(made.data, 200, disposition, made.media_type)

    def _failed(self, _: Request, error: Exception) -> Response:
        if isinstance(error, ClashError):
            return json_response({"clash": True, "theirs": error.theirs}, 409)
        return json_response(self._explained(error), 400 if isinstance(error, InputError) else 500)

    def _explained(self, error: Exception) -> Json:
        if isinstance(error, OSError | UnicodeEncodeError):
            error = InputError(system_error(error))
        elif not isinstance(error, InputError):
            message = f"this is a fault in cardc, and not in your cards ({error!r})"
            error = refusal("fault", message, "the terminal has the details")
        problem = self._workspace.snapshot.problem
        return {"problems": [problem(each) for each in error.diagnostics[:_MOST_PROBLEMS]]}
