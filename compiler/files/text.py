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

from cardc.compiler.diagnostics import InputError, refusal
from cardc.compiler.diagnostics.hints import cause_of
from cardc.compiler.diagnostics.limits import MAX_SOURCE_BYTES
from cardc.compiler.files import write_atomically

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a workbook, a Word document or a zip archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"\x89PNG": "a picture",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
}
#: Without one of these a file is taken for Western, or else "Déjà Vu" would pass for Russian.
_NEVER_WESTERN = re.compile(rb"[\x81\x8d\x8f\x90\x9d]|[\xc0-\xff]{5}")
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
        if name := _CODE_PAGES.get(_decode(read_bytes(path), path)[1]):
            return f"I read {path.name} as {name}. If its letters look wrong, {_SAVE_AS_UTF8}."
    return None


def write_text(path: Path, text: str) -> None:
    """Save atomically, in the encoding and line ends that the file has. Raises `InputError`.

    A new file is UTF-8, as is one whose old encoding cannot hold the new text.
    """
    old, encoding = _decode(read_bytes(path), path) if path.exists() else ("", "utf-8")
    line_end = re.search(r"\r\n|\r|\n", old)
    text = re.sub(r"\r\n|\r|\n", line_end[0] if line_end else "\n", text)
    text = "\ufeff" * old.startswith("\ufeff") + text
    data = text.encode(encoding, errors="replace")
    if encoding in _CODE_PAGES and not _reads_back(data, text, path):
        # The mark tells the Windows program that saved it of the change.
        data = text.encode("utf-8-sig", errors="replace")
    try:
        write_atomically(path, data)
    except OSError as error:
        message = f"I can't save {path}: {cause_of(error)}"
        raise refusal("cannot-write", message, file=path) from error


def read_bytes(path: Path) -> bytes:
    """The file's bytes, if it is within the size limit. Raises `InputError`."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise refusal("unreadable-file", f"{path.name} is not an ordinary file", file=path)
        if status.st_size > MAX_SOURCE_BYTES:
            raise refusal(
                "file-too-large",
                f"{path.name} is larger than {MAX_SOURCE_BYTES // 10**6} MB, the most that I read",
                "split it into several files, and keep pictures outside it",
                path,
            )
        return path.read_bytes()
    except OSError as error:
        message = f"I can't read {path.name}: {cause_of(error)}"
        raise refusal("unreadable-file", message, file=path) from error


def normalize(text: str) -> str:
    """One form for text that looks the same."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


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
            raise refusal("not-text", f"{path.name} is {kind}, not plain text", hint, path)
    data = _in_one_encoding(data)
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding).rstrip("\x1a")  # DOS's end-of-file mark
    except UnicodeDecodeError:
        message = f"I can't make out the letters in {path.name}"
        raise refusal("bad-encoding", message, _SAVE_AS_UTF8, path) from None
    if control := CONTROL_CHARACTER.search(text):
        line = normalize(text[: control.start()]).count("\n") + 1
        message = f"{path.name} is not plain text: line {line} holds a control character"
        raise refusal("not-text", message, _SAVE_AS_UTF8, path, line)
    return text, encoding


def _encoding_of(data: bytes) -> str:
    """A codec that leaves the byte-order mark in the text."""
    if _is_utf8(data) and b"\0" not in data:
        return "utf-8"  # There is nothing to detect, and chardet takes 0.1 s to start.
    import chardet

    allowed = (*_UNICODE, *(_CODE_PAGES if _NEVER_WESTERN.search(data) else ["cp1252"]))
    found = chardet.detect(
        data.rstrip(b"\x1a"), max_bytes=len(data) + 1, compat_names=False, include_encodings=allowed
    )
    encoding = (found["encoding"] or "utf-8").removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(b"\xff") else "-be"
    return encoding


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _in_one_encoding(data: bytes) -> bytes:
    """For lines pasted from Windows into a UTF-8 file, a mixture that no library reads."""
    if _is_utf8(data) or b"\0" in data:
        return data
    lines = re.split(rb"(^\xef\xbb\xbf|[\r\n])", data)
    utf8 = set(filter(_is_utf8, lines))
    if not any(map(_ACCENT.search, utf8)):
        return data
    return b"".join(
        line if line in utf8 else line.decode("cp1252", "replace").encode() for line in lines
    )
