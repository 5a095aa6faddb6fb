"""Text files, however they were saved."""

import codecs
import os
import re
import stat
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.limits import MAX_SOURCE_BYTES
from cardc.compiler.files import write_atomically

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook, a Word document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
}
_UTF8_CHARACTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]|[\xe2-\xef][\x80-\xbf]{2}")
# What Cyrillic, Greek, Asian and old Mac text looks like, and Western Windows text does not.
_OTHER_CODE_PAGE = re.compile(
    rb"[\x81\x8d\x8f\x90\x9d]|[\xc0-\xff]{5}|[a-z][\x87\x88\x8a\x8c\x8e\x9f]|[a-z]\xd5[a-z]"
)
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_SAVE_AS_UTF8 = 'save it again as UTF-8 text; in a spreadsheet, choose "CSV UTF-8"'


class _Encoding(NamedTuple):
    name: str
    mark: bytes = b""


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
                data = file.read(10_000)
            return normalize(data.decode(_guess_unicode(data).name, errors="replace"))
    return ""


def write_text(path: Path, text: str) -> None:
    """Save atomically, in the encoding and line ends that the file has. Raises `InputError`.

    A new file is UTF-8, as is one whose old encoding cannot hold the new text.
    """
    old, encoding = _decode(read_bytes(path), path) if path.exists() else ("", _Encoding("utf-8"))
    line_end = re.search(r"\r\n|\r|\n", old)
    text = re.sub(r"\r\n|\r|\n", line_end[0] if line_end else "\n", text)
    data = encoding.mark + text.encode(encoding.name, errors="replace")
    if encoding.name == "cp1252" and not _reads_back(data, text, path):
        # The mark tells the Windows program that saved it of the change.
        data = codecs.BOM_UTF8 + text.encode(errors="replace")
    try:
        write_atomically(path, data)
    except OSError as error:
        raise refusal(path, "cannot-write", f"I can't save {path}: {_cause(error)}") from error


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
        message = f"I can't read {path.name}: {_cause(error)}"
        raise refusal(path, "unreadable-file", message) from error


def normalize(text: str) -> str:
    """One form for text that looks the same."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def refusal(path: Path, code: str, message: str, hint: str = "", line: int = 1) -> InputError:
    """The error for a file that cannot be read at all."""
    return InputError(Diagnostic(code, message, Place(str(path), line), hint=hint))


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def _reads_back(data: bytes, text: str, path: Path) -> bool:
    try:
        return _decode(data, path)[0] == text
    except InputError:
        return False


def _decode(data: bytes, path: Path) -> tuple[str, _Encoding]:
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            hint = "save it as plain text, or give it back the ending of its own format"
            raise refusal(path, "not-text", f"{path.name} is {kind}, not plain text", hint)
    encoding = _guess_unicode(data)
    data = data[len(encoding.mark) :]
    if encoding.name == "utf-8" and b"\0" in data:
        raise refusal(path, "not-text", f"{path.name} is not a text file", _SAVE_AS_UTF8)
    try:
        text = data.decode(encoding.name)
    except UnicodeDecodeError as error:
        if encoding.name != "utf-8":
            message = f"{path.name} is damaged: it starts as Unicode text, then breaks off"
            raise refusal(path, "bad-encoding", message, _SAVE_AS_UTF8) from error
        # Lines pasted together from two programs can leave a file in both encodings.
        mixed = bool(encoding.mark or _UTF8_CHARACTER.search(data))
        lines = enumerate(data.splitlines(keepends=True), 1)
        text = "".join(_decode_line(line, mixed, path, number) for number, line in lines)
        encoding = encoding if mixed else _Encoding("cp1252")
    text = text.rstrip("\x1a")  # DOS's end-of-file mark
    if control := CONTROL_CHARACTER.search(text):
        line = normalize(text[: control.start()]).count("\n") + 1
        message = f"{path.name} is not plain text: line {line} holds a control character"
        raise refusal(path, "not-text", message, _SAVE_AS_UTF8, line)
    return text, encoding


def _guess_unicode(data: bytes) -> _Encoding:
    for mark, name in _MARKS.items():
        if data.startswith(mark):
            return _Encoding(name, mark)
    # In UTF-16 without a mark, every other byte of Western text is zero.
    even, odd = data[:400:2], data[1:400:2]
    for name, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) * 2 > len(high) and low.count(0) * 10 < len(low):
            return _Encoding(name)
    return _Encoding("utf-8")


def _decode_line(line: bytes, try_utf8: bool, path: Path, number: int) -> str:
    if try_utf8 or line.isascii():
        try:
            return line.decode()
        except UnicodeDecodeError:
            pass
    if _OTHER_CODE_PAGE.search(line):
        message = f"I can't make out the letters on line {number} of {path.name}"
        raise refusal(path, "bad-encoding", message, _SAVE_AS_UTF8, number)
    return line.decode("cp1252")
