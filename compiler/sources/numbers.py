"""Whole numbers, as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable

from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.sources.spans import shown

_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_BY_WORD = {word: number for number, word in enumerate(_WORDS.split())}
_PLAIN = re.compile(r"([0-9]+)(?:[.,]0*)?")
_TWO_READINGS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([., '])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]0+)?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?e\+[0-9]{1,2}")
_FRACTION = re.compile(r"[0-9]*[.,][0-9]+|[0-9]+[/⁄][0-9]+")
_DATE = re.compile(
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ t][0-9:]+)?|[0-9]+(?::[0-9]{2})+(?: [ap]m)?"
    r"|(?:[0-9]{1,2}[-. ]+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[- ][0-9]+)?"
)
# These would be normalised to ordinary digits, making 23 of 2³.
_RAISED = re.compile("[²³¹⁰-₉]")
_SHIFTABLE = "0123456789+-()"
_SHIFTED = {1: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾", -1: "₀₁₂₃₄₅₆₇₈₉₊₋₍₎"}
DATE_HINT = "spreadsheets turn entries such as 1/2 into dates: format the cell as text and retype"


class NumberError(ValueError):
    def __init__(self, code: str, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.code, self.message, self.hint = code, message, hint


def shifted(text: str, shift: int) -> str:
    """A superscript (1) or a subscript (-1) in plain text, so that 2³ does not become 23."""
    if not shift or not text.strip() or text in ("st", "nd", "rd", "th"):
        return text
    if set(text) <= {*_SHIFTABLE, " "}:
        return text.translate(str.maketrans(_SHIFTABLE, _SHIFTED[shift]))
    return ("^" if shift > 0 else "_") + text if text[0].isalnum() else text


def whole_number(typed: str, what: str, most: int, marks: Iterable[str] = ()) -> int:
    """The number from 0 to `most` that `typed` gives for `what`. Raises `NumberError`.

    One of the folded `marks` may stand before or after it: the E of E6, the x of 3x.
    """
    if len(typed) < 8 and typed.isascii() and typed.isdigit() and int(typed) <= most:
        return int(typed)
    # A leading apostrophe is how spreadsheets are told that a cell is text.
    text = fold(unicodedata.normalize("NFKC", _RAISED.sub("^", typed))).removeprefix("'")
    if text in _BY_WORD:
        return _BY_WORD[text]
    digits = _unmarked(text, marks).removeprefix("+")
    if _TWO_READINGS.fullmatch(digits):
        whole = re.sub("[.,]", "", digits)
        raise NumberError(
            "ambiguous-number",
            f"{what} is {shown(typed)}, which could be {whole} or a number with decimals",
            f"write it without the separator: {whole} or {digits[:-4]}",
        )
    if _SCIENTIFIC.fullmatch(digits):
        digits = f"{float(digits.replace(',', '.')):f}"
    match = _PLAIN.fullmatch(digits) or _GROUPED.fullmatch(digits)
    if not match:
        raise _not_whole(typed, digits, what)
    digits = re.sub("[^0-9]", "", match[1]).lstrip("0") or "0"
    if len(digits) > len(str(most)) or int(digits) > most:
        raise NumberError(
            "number-too-large",
            f"{what} is {shown(typed)}, and the most allowed is {most:,}",
            "is this an ID or another number in the wrong place?",
        )
    return int(digits)


def _unmarked(text: str, marks: Iterable[str]) -> str:
    for mark in sorted(marks, key=len, reverse=True):
        if text.startswith(mark):
            return re.sub(r"^[.:]? ?", "", text.removeprefix(mark))
        if text.endswith(mark):
            return text.removesuffix(mark).rstrip()
    return text


def _not_whole(typed: str, digits: str, what: str) -> NumberError:
    if _DATE.fullmatch(digits):
        return NumberError("date-cell", f"{what} is {shown(typed)}, a date or a time", DATE_HINT)
    if re.match("-[0-9]", digits):
        return NumberError("bad-number", f"{what} is {shown(typed)}, but it can't be below 0")
    if not typed:
        return NumberError("bad-number", f"{what} needs a number", f"for example, {what}: 3")
    hint = "round it up or down" if _FRACTION.fullmatch(digits) else "write a number, such as 3"
    return NumberError("bad-number", f"{what} must be a whole number, not {shown(typed)}", hint)
