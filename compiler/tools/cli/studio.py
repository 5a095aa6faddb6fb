"""`cardc studio`: an editor with live cards, in the browser."""

from functools import partial
from pathlib import Path

import click

from cardc.compiler.diagnostics import InputError
from cardc.compiler.tools.cli import common

#: The same each time if it can be, since a browser keeps unsaved text by the port.
_USUAL_PORT = 7352


@click.command("studio")
@common.path_argument
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port to listen on; 0 is any free one. Default: {_USUAL_PORT}, if it is free.",
)
@click.option("--no-open", is_flag=True, help="Print the address, but open no browser.")
@common.game_option
@common.sheet_option
def command(
    path: Path, port: int | None, no_open: bool, game: str | None, sheets: tuple[str, ...]
) -> None:
    """Write cards in the browser, and watch them appear."""
    import threading
    import webbrowser

    from cardc.compiler.tools.studio.server import listen, serve
    from cardc.compiler.tools.studio.workspace import Workspace

    workspace = Workspace(path, game, partial(common.load_one, sheets=sheets))
    try:
        listener = listen(_USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        common.say(f"Port {_USUAL_PORT} is in use, so the studio takes another.")
        listener = listen(0)

    def announce(address: str) -> None:
        click.echo(address)
        title = workspace.snapshot.card_set.title
        common.say(f"{title} is open in the studio, at the address above. Press Ctrl-C to stop.")
        if not no_open:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with listener:
        serve(workspace, listener, [str(path), *(["--game", game] if game else [])], announce)
