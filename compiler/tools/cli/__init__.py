"""The `cardc` command. Each subcommand is the `command` of a module, loaded only when it runs."""

import gc
import sys
from importlib import import_module
from typing import Any

import click

from cardc.compiler.diagnostics import InputError
from cardc.compiler.diagnostics.hints import cause_of, system_error
from cardc.compiler.tools.cli.common import forgive_streams, report_failure
from cardc.compiler.tools.cli.interruption import INTERRUPTED, quiet_interruption

__all__ = ["main"]

#: In the order in which a designer meets them.
_MODULES = {
    "new": "new",
    "check": "check",
    "build": "build",
    "test": "test",
    "print": "print_",
    "play": "play",
    "sim": "sim",
    "studio": "studio",
    "import": "import_",
    "fmt": "fmt",
    "phrases": "phrases",
    "explain": "explain",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            command: click.Command = import_module(f"{__name__}.{_MODULES[cmd_name]}").command
            return command
        from cardc.compiler.diagnostics.spelling import closest

        meant = closest(cmd_name, _MODULES)
        if meant and not ctx.resilient_parsing:
            ctx.fail(f"No such command {cmd_name!r}. Did you mean {meant!r}?")
        return None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if args or kwargs.keys() - {"prog_name"}:
            return self.main(*args, **kwargs)  # From a program, whose signals are its own.
        try:
            with quiet_interruption():
                return self.main(**kwargs)
        finally:
            # Python would sweep up every tree before it ends.
            gc.freeze()

    def main(self, *args: Any, **kwargs: Any) -> Any:
        forgive_streams()
        # Trees and games are many small objects with few cycles, so frequent sweeps find nothing.
        gc.set_threshold(50_000, 20)
        try:
            return super().main(*args, **kwargs)
        except OSError as error:
            # The output itself cannot be written, so there is no reporting in the usual way.
            sys.exit(f"cardc cannot write its output: {cause_of(error)}")

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            report_failure(ctx, error.diagnostics)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except (OSError, UnicodeEncodeError) as error:
            report_failure(ctx, [system_error(error)])
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)
        raise click.exceptions.Exit(1)


@click.group("cardc", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardc", message="cardc %(version)s")
def main() -> None:
    """Write a card once, in plain words; print it and play it."""
