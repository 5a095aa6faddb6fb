"""Lets in only the studio's own page: any other web page can also send requests to this machine."""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"

_HEADERS = {
    # CodeMirror writes its own style sheets into the page.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; frame-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Addresses hold the token.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The page is `/?token=TOKEN`, and all that it loads is under `/TOKEN/`.

    A cookie would not do, since browsers send it to every other port of this machine.
    """

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token
        names = (HOST, "localhost")
        self._hosts = {f"{name}:{port}" for name in names} | set(names if port == 80 else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = self._objection(Request(scope))
        respond = PlainTextResponse(objection, 403) if objection else self._app
        await respond(scope, receive, send_guarded)

    def _objection(self, request: Request) -> str | None:
        host = request.headers.get("host", "").lower()
        if host not in self._hosts:
            return f"The studio answers only at {HOST} and localhost."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The studio answers only its own page."
        first = request.scope["path"].removeprefix("/").partition("/")[0]
        given = first or request.query_params.get("token", "")
        if not compare_digest(given.encode(errors="replace"), self._token.encode()):
            return (
                "This address lacks the studio's token, or has that of an earlier run.\n"
                "Open the whole address that cardc studio printed."
            )
        return None
