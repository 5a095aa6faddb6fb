"""Card templates: Jinja2 that writes SVG. A designer's runs in the sandbox.

SVG cannot run code, fetch a package or open a file, as a Typst template could.
"""

import re
import traceback
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any
from xml.parsers import expat

import jinja2
from jinja2.exceptions import SecurityError
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.sandbox import ImmutableSandboxedEnvironment

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.spelling import closest
from cardc.compiler.emit.sheets.drawing.svg import NAMESPACES, Lettering, OutsideLink, read_svg
from cardc.compiler.emit.sheets.look.assets import Asset
from cardc.compiler.emit.sheets.look.colors import darker, lighter, readable_on
from cardc.compiler.emit.sheets.typesetter import TEMPLATES

MOST_CHARACTERS = 50_000_000
_FILTERS = {"darker": darker, "lighter": lighter, "readable_on": readable_on}
_FILE_NAME = "<card template>"
_LINE_MARK = "\x1e"
_ROOT = re.compile(r"(?:\s|<\?xml.*?\?>|<!--.*?-->|<!DOCTYPE[^>]*>)*+<svg\b([^>]*)>", re.DOTALL)


@cache
def built_in(name: str) -> jinja2.Template:
    loader = jinja2.FileSystemLoader(TEMPLATES)
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, auto_reload=False
    )
    environment.filters |= _FILTERS
    return environment.get_template(f"{name}.svg.j2")


class OwnTemplate:
    """A designer's template. Whatever goes wrong is an `InputError` at one of its lines."""

    def __init__(self, asset: Asset) -> None:
        self.file = str(asset.path)
        try:
            self.source = asset.path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError):
            message = f'"{asset.name}" cannot be read as text'
            hint = "save it as UTF-8"
            raise InputError(Diagnostic("bad-template", message, asset.place, hint=hint)) from None
        try:
            self.template = _compile(self.source)
        except jinja2.TemplateSyntaxError as error:
            raise self._error(error.lineno, str(error.message)) from None
        except (RecursionError, SyntaxError):
            raise self._error(1, "it is nested too deeply") from None

    def render(self, variables: Mapping[str, Any], card: str) -> tuple[str, Lettering]:
        """Its SVG for one card."""
        try:
            svg = _nested(_limited(self.template.generate(variables)), variables)
        except InputError:
            raise
        except Exception as error:  # A template can raise anything: `1 / 0`, `"a" + 1`.
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == _FILE_NAME]
            line = lines[-1] if lines else None
            raise self._error(line or 1, *_explained(error, variables), card) from None
        try:
            return svg, read_svg(f"<svg {NAMESPACES}>{svg}</svg>")
        except expat.ExpatError as error:
            line = self._source_line(error.lineno, variables)
            message = f"its SVG is broken: {expat.ErrorString(error.code)}"
            hint = "look for a tag or a quote that is not closed, here or above"
            raise self._error(line, message, hint, card) from None
        except OutsideLink as link:
            line = self._source_line(link.line, variables)
            hint = 'show a file of the set with {{ image("frame.png", x, y, width, height) }}'
            raise self._error(line, f'it links to "{link.target}"', hint, card) from None

    def _source_line(self, output_line: int, variables: Mapping[str, Any]) -> int:
        """The line of the template that wrote a line of the SVG."""
        try:
            marked = _limited(_compile(self.source, marked=True).generate(variables))
        except Exception:  # The marks can upset a template that computes with its own text.
            return 1
        written = "\n".join(marked.split("\n")[:output_line])
        return int(("1", *re.findall(rf"{_LINE_MARK}(\d+){_LINE_MARK}", written))[-1])

    def _error(self, line: int, message: str, hint: str = "", card: str = "") -> InputError:
        lines = self.source.split("\n")
        excerpt = lines[min(line, len(lines)) - 1]
        indent = len(excerpt) - len(excerpt.lstrip())
        place = Place(self.file, line, indent + 1, len(excerpt.strip()), excerpt)
        message = f"the template has a mistake: {message.rstrip('.')}"
        return InputError(Diagnostic("bad-template", message, place, card=card, hint=hint))


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        # Either operator could use up the memory in one step.
        if operator == "**":
            return float(left) ** right
        for repeated, times in ((left, right), (right, left)):
            if isinstance(repeated, str | list | tuple) and len(repeated) * times > 100_000:
                raise ValueError("this repeats something too many times")
        return left * right


class _LineMarks(Extension):
    """Starts each line of output with the number of the line that wrote it."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                lines = enumerate(token.value.split("\n"), token.lineno)
                marked = "\n".join(f"{_LINE_MARK}{n}{_LINE_MARK}{line}" for n, line in lines)
                token = Token(token.lineno, token.type, marked)
            yield token


@lru_cache(maxsize=8)
def _compile(source: str, marked: bool = False) -> jinja2.Template:
    sandbox = _Sandbox(
        autoescape=True, undefined=jinja2.StrictUndefined, extensions=[_LineMarks] * marked
    )
    sandbox.filters |= _FILTERS
    # These would make the same input print differently each time.
    del sandbox.filters["random"], sandbox.globals["lipsum"]
    code = sandbox.compile(source, filename=_FILE_NAME)
    return sandbox.template_class.from_code(sandbox, code, sandbox.make_globals(None))


def _limited(pieces: Iterable[str]) -> str:
    kept, length = [], 0
    for piece in pieces:
        kept.append(piece)
        length += len(piece)
        if length > MOST_CHARACTERS:
            raise ValueError("it writes too much for one card")
    return "".join(kept)


def _nested(svg: str, variables: Mapping[str, Any]) -> str:
    """A whole SVG document, as a drawing program saves it, stretched over the card."""
    root = _ROOT.match(svg)
    if not root:
        return svg
    attributes = re.sub(
        r"""(\s)(?:x|y|width|height|overflow|preserveAspectRatio)=("[^"]*"|'[^']*')""",
        r"\1",
        root[1],
    )
    size = f'width="{variables["width"]}" height="{variables["height"]}"'
    opening = f'<svg {size} overflow="visible" preserveAspectRatio="none"{attributes}>'
    return "\n" * svg.count("\n", 0, root.start(1)) + opening + svg[root.end() :]


def _explained(error: Exception, variables: Mapping[str, Any]) -> tuple[str, str]:
    """A message and a hint, without Python's terms where we know better ones."""
    text = str(error)
    if isinstance(error, SecurityError):
        return "it reaches for something that templates may not use", ""
    if isinstance(error, jinja2.UndefinedError) and (names := re.findall(r"'([^']*)'", text)):
        card = vars(variables["card"])
        known = [*variables, *card, *card["stats"], *card["extras"], *vars(variables["theme"])]
        meant = closest(names[-1], known)
        hint = f'did you mean "{meant}"?' if meant and meant != names[-1] else ""
        return f'there is no "{names[-1]}" here', hint or 'test for it first with "is defined"'
    if "no loader" in text:
        return "a template cannot include or extend another file", ""
    if isinstance(error, RecursionError):
        return "a macro calls itself without end", ""
    return text.removeprefix("Canvas.") or type(error).__name__, ""
