import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def imported_by(folder):
    """The packages that a folder's modules import, with `cardc`'s own by their second name."""
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names = [f"{node.module}.{alias.name}" for alias in node.names]
            else:
                continue
            yield from (
                ".".join(name.split(".")[: 1 + name.startswith("cardc.")]) for name in names
            )


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [("runtime", {"cardc.runtime"}), ("grammar", {"cardc.grammar", "inflection", "lark"})],
)
def test_what_is_imported_beyond_the_standard_library(folder, allowed):
    assert set(imported_by(folder)) - sys.stdlib_module_names == allowed


def test_the_shipped_games_are_data():
    assert [path.name for path in (ROOT / "cards").rglob("*.py")] == ["__init__.py"]


def test_every_folder_of_modules_is_a_package():
    tops = ("compiler", "grammar", "runtime")
    folders = {path.parent for top in tops for path in (ROOT / top).rglob("*.py")}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []
