"""Text files, however they were saved."""

import os
import re
import stat
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from types import MappingProxyType

from charset_normalizer import CharsetMatch, from_bytes

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.hints import cause_of
from cardc.compiler.diagnostics.limits import MAX_SOURCE_BYTES
from cardc.compiler.files import write_atomically

#: Those that a file may be in, likeliest first. The ones that are not Unicode have a name to show.
_ENCODINGS = {
    **dict.fromkeys(("utf_8", "utf_32", "utf_16"), ""),
    "cp1252": "Western European (Windows-1252)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    **dict.fromkeys(("utf_16_le", "utf_16_be"), ""),
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook, a Word document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"\x89PNG": "a picture",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
}
_ACCENT = re.compile(rb"[\xc2\xc3\xe2-\xef]")
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_SAVE_AS_UTF8 = 'save it again as UTF-8 text; in a spreadsheet, choose "CSV UTF-8"'


#: Text that an editor has not saved yet, by absolute path. It is read in place of the file.
UNSAVED: ContextVar[Mapping[Path, str]] = ContextVar("unsaved", default=MappingProxyType({}))


def read_text(path: Path) -> str:
    """The file's text, composed and with `\\n` line ends. Raises `InputError`."""
    if (edited := UNSAVED.get().get(Path(os.path.abspath(path)))) is not None:  # noqa: PTH100
        return normalize(edited)
    return normalize(_decode(read_bytes(path), path)[0])


def read_opening(path: Path) -> str:
    """At least the start of the text, even of a file that `read_text` refuses."""
    with suppress(InputError):
        return read_text(path)
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return normalize(file.read(10_000).decode(errors="replace"))
    return ""


def encoding_note(path: Path) -> str | None:
    """A line that says how a text file was read, if it is not Unicode and so was a guess."""
    with suppress(InputError):
        if name := _ENCODINGS.get(_decode(read_bytes(path), path)[1]):
            return f"I read {path.name} as {name}. If its letters look wrong, {_SAVE_AS_UTF8}."
    return None


def write_text(path: Path, text: str) -> None:
    """Save atomically, in the encoding and line ends that the file has. Raises `InputError`.

    A new file is UTF-8, as is one whose old encoding cannot hold the new text.
    """
    old, encoding = _decode(read_bytes(path), path) if path.exists() else ("", "utf_8")
    line_end = re.search(r"\r\n|\r|\n", old)
    text = re.sub(r"\r\n|\r|\n", line_end[0] if line_end else "\n", text)
    text = "\ufeff" * old.startswith("\ufeff") + text
    data = text.encode(encoding, errors="replace")
    if _ENCODINGS.get(encoding) and not _reads_back(data, text, path):
        # The mark tells the Windows program that saved it of the change.
        data = text.encode("utf-8-sig", errors="replace")
    try:
        write_atomically(path, data)
    except OSError as error:
        raise refusal(path, "cannot-write", f"I can't save {path}: {cause_of(error)}") from error


def read_bytes(path: Path) -> bytes:
    """The file's bytes, if it is within the size limit. Raises `InputError`."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise refusal(path, "unreadable-file", f"{path.name} is not an ordinary file")
        if status.st_size > MAX_SOURCE_BYTES:
            raise refusal(
                path,
                "file-too-large",
                f"{path.name} is larger than {MAX_SOURCE_BYTES // 10**6} MB, the most that I read",
                "split it into several files, and keep pictures outside it",
            )
        return path.read_bytes()
    except OSError as error:
        message = f"I can't read {path.name}: {cause_of(error)}"
        raise refusal(path, "unreadable-file", message) from error


def normalize(text: str) -> str:
    """One form for text that looks the same."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def refusal(path: Path, code: str, message: str, hint: str = "", line: int = 1) -> InputError:
    """The error for a file that cannot be read at all."""
    return InputError(Diagnostic(code, message, Place(str(path), line), hint=hint))


def _reads_back(data: bytes, text: str, path: Path) -> bool:
    try:
        return _decode(data, path)[0] == text
    except InputError:
        return False


def _decode(data: bytes, path: Path) -> tuple[str, str]:
    """The text, with its byte-order mark if it has one, and the codec that writes it back."""
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            hint = "save it as plain text, or give it back the ending of its own format"
            raise refusal(path, "not-text", f"{path.name} is {kind}, not plain text", hint)
    data = _in_one_encoding(data)
    # Card text is full of symbols, so no reading is ruled out for looking untidy.
    readings = from_bytes(
        data, cp_isolation=[*_ENCODINGS], threshold=10, preemptive_behaviour=False
    )
    best = min(readings, key=_oddness, default=None)
    if best is None:
        raise refusal(
            path, "bad-encoding", f"I can't make out the letters in {path.name}", _SAVE_AS_UTF8
        )
    encoding = best.encoding
    if encoding in ("utf_16", "utf_32"):
        encoding += "_le" if data.startswith(b"\xff") else "_be"
    text = data.decode(encoding).rstrip("\x1a")  # DOS's end-of-file mark
    if control := CONTROL_CHARACTER.search(text):
        line = normalize(text[: control.start()]).count("\n") + 1
        message = f"{path.name} is not plain text: line {line} holds a control character"
        raise refusal(path, "not-text", message, _SAVE_AS_UTF8, line)
    return text, encoding


def _oddness(reading: CharsetMatch) -> tuple[bool, bool, int]:
    """The library's own first choice takes some valid UTF-8, and "Gruyère", for other things."""
    is_untidy = reading.encoding != "utf_8" and reading.chaos > 0.5
    return str(reading).count("\0") > 1, is_untidy, [*_ENCODINGS].index(reading.encoding)


def _in_one_encoding(data: bytes) -> bytes:
    """Lines pasted from Windows into a UTF-8 file have always opened, and no library reads them."""
    if data.isascii() or b"\0" in data:
        return data
    lines = {line: line.decode(errors="ignore").encode() == line for line in data.splitlines(True)}
    if all(lines.values()) or not any(
        is_utf8 and _ACCENT.search(line) for line, is_utf8 in lines.items()
    ):
        return data
    return b"".join(
        line if lines[line] else line.decode("cp1252", "replace").encode()
        for line in data.splitlines(True)
    )
