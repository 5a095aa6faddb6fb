"""Puts a designer's text on a terminal as text, whatever it holds."""

from rich.console import Console
from rich.text import Text

from cardc.compiler.diagnostics.report import harmless


def plain(text: str, style: str = "") -> Text:
    return Text(harmless(text), style)


def make_console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
