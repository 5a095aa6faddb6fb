"""What pyproject.toml cannot say: where the packages are, and how to compile the runtime."""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, find_packages, setup

#: They install as `cardc.cards` and so on.
FOLDERS = ("cards", "compiler", "grammar", "runtime")
COMPILED = ("kernel/*.py", "effects/*.py", "blocks/*.py", "assembly.py", "format1.py")
#: A compiled class can neither be subclassed by built effects, nor extend a tuple.
PLAIN = ("kernel/abilities.py", "effects/rulebook.py", "kernel/records.py", "kernel/choices.py")
MYPY = "mypy>=1.18"


def compiled_runtime() -> list[Extension]:
    if find_spec("mypyc") is None:
        # This is how a build asks pip for more; pip then runs this file again.
        setup(setup_requires=[MYPY], packages=[])
        sys.exit(f"CARDC_MYPYC=1 needs {MYPY} where the build runs.")
    from mypyc.build import mypycify

    # mypy names a module by its folders.
    root = Path("build/mypyc")
    runtime = root / "cardc" / "runtime"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree("runtime", runtime)
    os.environ["MYPYPATH"] = str(root)
    files = {path for pattern in COMPILED for path in runtime.glob(pattern)}
    files -= {runtime / name for name in PLAIN} | set(runtime.glob("*/__init__.py"))
    # An older cardc that is installed must not stand in for the files that stay plain.
    options = ["--config-file=", "--explicit-package-bases", "--no-site-packages"]
    options += sorted(map(str, files))
    return list(
        mypycify(options, opt_level="2", debug_level="0", group_name="cardc.runtime.native")
    )


setup(
    package_dir={f"cardc.{folder}": folder for folder in FOLDERS},
    packages=[f"cardc.{name}" for name in find_packages(include=[f"{f}*" for f in FOLDERS])],
    ext_modules=compiled_runtime() if os.environ.get("CARDC_MYPYC") == "1" else [],
)
