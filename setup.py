"""The four top folders install as `cardc.cards` and so on, which pyproject.toml cannot find."""

from setuptools import find_packages, setup

FOLDERS = ("cards", "compiler", "grammar", "runtime")

setup(
    package_dir={f"cardc.{folder}": folder for folder in FOLDERS},
    packages=[f"cardc.{name}" for name in find_packages(include=[f"{f}*" for f in FOLDERS])],
)
