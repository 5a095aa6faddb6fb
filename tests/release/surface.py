"""Prints every command, flag, exported name, and member that built effects may call."""

import inspect
from importlib import import_module
from importlib.metadata import entry_points

import click


def surface():
    (script,) = entry_points(group="console_scripts", name="cardc")
    main = script.load()
    context = click.Context(main)
    for name in main.list_commands(context):
        for parameter in main.get_command(context, name).params:
            if isinstance(parameter, click.Option):
                yield from (f"cardc {name} {flag}" for flag in parameter.opts)
                for choice in getattr(parameter.type, "choices", ()):
                    yield f"cardc {name} {parameter.opts[-1]} {choice}"
    for package in ("cardc.compiler", "cardc.runtime"):
        yield from (f"{package}.{name}" for name in import_module(package).__all__)
    for name in ("Context", "Query", "StandingContext", "Game", "Match"):
        for member, value in inspect.getmembers(getattr(import_module("cardc.runtime"), name)):
            if not member.startswith("_") and inspect.isfunction(value):
                yield f"{name}.{member}"


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
