"""Phrases that messages share."""

from collections.abc import Iterable

from cardc.compiler.diagnostics import Diagnostic, Place
from cardc.compiler.diagnostics.spelling import Speller, closest


def unknown(
    code: str,
    message: str,
    typed: str,
    place: Place,
    known: Iterable[str] | Speller,
    otherwise: str = "",
) -> Diagnostic:
    """An error about a name, with the known name that it is a slip for, or else another hint."""
    meant = closest(typed, known)
    if meant is None:
        return Diagnostic(code, message, place, hint=otherwise)
    suggestion = place.corrected(meant) if place.excerpt else None
    return Diagnostic(code, message, place, hint=f'did you mean "{meant}"?', suggestion=suggestion)


def listing(items: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`a, b and c`."""
    shown = list(items)
    if len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(number: int, singular: str, plural: str = "") -> str:
    """`1 card`, `2 cards`."""
    # Every command loads this module, and not all need the grammar.
    from cardc.grammar.lexicon.words import plural_of

    return f"{number:,} {singular if number == 1 else plural or plural_of(singular)}"


def cause_of(error: OSError) -> str:
    """`no space left on device`."""
    if isinstance(error, FileExistsError):
        return "a file of that name is in the way"
    return (error.strerror or str(error)).lower()


def system_error(error: OSError | UnicodeEncodeError) -> Diagnostic:
    if isinstance(error, UnicodeEncodeError):
        line = error.object[: error.end].rpartition("\n")[2]
        message = f"I can't write a name that is not UTF-8 into a file: {line}"
        return Diagnostic("system-error", message, Place(""), hint="rename that file or folder")
    cause = cause_of(error)
    message = f"I can't use {error.filename}: {cause}" if error.filename else cause
    return Diagnostic("system-error", message, Place(""))
