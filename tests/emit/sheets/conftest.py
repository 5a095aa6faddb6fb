from collections.abc import Iterator
from pathlib import Path

import pytest
import typst

from cardc.compiler.emit.sheets.drawing import fonts


@pytest.fixture(autouse=True)
def installed_fonts(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    """An empty folder that stands in for the machine's own fonts."""
    folder, real = tmp_path / ".installed", typst.Fonts

    def stand_in(installed: bool, embedded: bool, folders: tuple[str, ...] = ()) -> typst.Fonts:
        return real(False, embedded, [*folders, *[str(folder)] * installed])

    monkeypatch.setattr(typst, "Fonts", stand_in)
    fonts._kept_library.cache_clear()
    yield folder
    fonts._kept_library.cache_clear()
