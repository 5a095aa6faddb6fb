"""Running the studio on a port of this machine."""

import asyncio
import errno
import secrets
import socket
import sys
from collections.abc import Callable

import uvicorn

from cardc.compiler.diagnostics import refusal
from cardc.compiler.tools.studio.guard import HOST, Guard
from cardc.compiler.tools.studio.routes import Routes
from cardc.compiler.tools.studio.watching import Watcher
from cardc.compiler.tools.studio.workspace import Workspace


def listen(port: int) -> socket.socket:
    """Port 0 is any free one. Raises InputError."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        hint = "choose another with --port, or leave --port out to get a free one"
        if error.errno == errno.EADDRINUSE:
            message = f"port {port} is in use, perhaps by another cardc studio"
            raise refusal("busy-port", message, hint) from None
        raise refusal("bad-port", f"I am not allowed to listen on port {port}", hint) from None
    # Or else each answer's last packet waits 40 ms, twice as long as a card takes to draw.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    workspace: Workspace,
    listener: socket.socket,
    arguments: list[str],
    announce: Callable[[str], None],
) -> None:
    """Until Ctrl-C. `announce` is given the address once the studio answers there."""
    token, port = secrets.token_hex(16), listener.getsockname()[1]
    watcher = Watcher(workspace)
    # So that typing gets its turn quickly while another thread reads the set again.
    sys.setswitchinterval(0.001)
    config = uvicorn.Config(
        Guard(Routes(workspace, watcher, token, arguments).app(), token, port),
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
    )

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            self.watching = asyncio.create_task(watcher.run())
            announce(f"http://{HOST}:{port}/?token={token}")

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # Open pages listen for changes without end, and would be waited for.
            watcher.close()
            await super().shutdown(sockets)
            await self.watching

    Server(config).run([listener])
