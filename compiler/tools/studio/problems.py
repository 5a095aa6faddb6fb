"""What the studio refuses, and diagnostics as its page reads them."""

import os
from pathlib import Path
from typing import Any

from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.report import diagnostic_json

Json = dict[str, Any]


def file_key(path: str | Path, folder: Path) -> str:
    """How the page names a file: from the set's folder, if it is in there."""
    absolute, home = (Path(os.path.abspath(each)) for each in (path, folder))  # noqa: PTH100
    return absolute.relative_to(home).as_posix() if absolute.is_relative_to(home) else str(path)


def problem_json(diagnostic: Diagnostic, folder: Path) -> Json:
    place = diagnostic.place
    return diagnostic_json(diagnostic) | {
        "file": file_key(place.file, folder) if place.file else "",
        "offer": diagnostic.offer and diagnostic.offer._asdict(),
        "length": place.length,
        "excerpt": place.excerpt,
    }
