"""Installs the last commit as a user would, from a wheel, a git URL and compiled, and uses it."""

import os
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("cards", "compiler", "grammar", "runtime")


def run(*command: str | Path, cwd: Path, **variables: str) -> str:
    environment = os.environ | {"CARDC_MYPYC": "0"} | variables
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


def build_wheel(scratch: Path) -> Path:
    """From the sdist of a clean clone, so that nothing stale or uncommitted can fill a gap."""
    run("git", "clone", "--quiet", ROOT, "clone", cwd=scratch)
    run(sys.executable, "-m", "build", "--outdir", "dist", "clone", cwd=scratch)
    (wheel,) = (scratch / "dist").glob("*.whl")
    return wheel


def check_files(installed: set[str], clone: Path) -> None:
    """Every committed file of the four packages is there, under `cardc`, and nothing else is."""
    committed = run("git", "ls-files", "-z", *PACKAGES, cwd=clone).split("\0")
    wanted = {f"cardc/{name}" for name in committed if name}
    found = {name for name in installed if ".dist-info/" not in name and "__pycache__" not in name}
    problems = [f"missing: {name}" for name in sorted(wanted - found)]
    problems += [f"unexpected: {name}" for name in sorted(found - wanted)]
    if problems:
        sys.exit(
            "\n".join(["The package does not match the source (see pyproject.toml):", *problems])
        )


def check_install(requirement: str, folder: Path, clone: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    run(programs / "pip", "install", "--quiet", requirement, cwd=folder)
    listing = "import importlib.metadata as m; print(*m.files('cardc'), sep='\\n')"
    files = run(programs / "python", "-c", listing, cwd=folder).splitlines()
    check_files({name for name in files if not name.endswith("/bin/cardc")}, clone)
    for command in ("new", "test", "build"):
        run(programs / "cardc", command, "demo", cwd=folder)
    made = sorted(path.name for path in (folder / "build" / "demo").iterdir())
    if not {"cards.json", "effects.py", "proof.pdf"} <= set(made):
        sys.exit(f"cardc build made only {made}")
    # The help loads every command, and so finds a dependency that is not declared.
    run(programs / "cardc", "--help", cwd=folder)
    print(f"ok: {requirement}")


def check_compiled(folder: Path, plain: Path, clone: Path) -> None:
    """It is compiled, passes the cards' tests, and plays the games that the plain install plays."""
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    run(
        programs / "pip", "install", "--quiet", "--no-cache-dir", clone, cwd=folder, CARDC_MYPYC="1"
    )
    where = "import cardc.runtime.kernel.loop as loop; print(loop.__file__)"
    if run(programs / "python", "-c", where, cwd=folder).strip().endswith(".py"):
        sys.exit("CARDC_MYPYC=1 did not compile the runtime.")
    run(programs / "cardc", "test", clone / "cards", cwd=folder)
    script = clone / "tests" / "benchmark" / "self_play.py"
    digests = {
        run(each / "venv" / "bin" / "python", script, "20", clone / "cards", cwd=folder).split()[-1]
        for each in (folder, plain)
    }
    if len(digests) > 1:
        sys.exit("The compiled runtime plays other games than the plain one.")
    print("ok: CARDC_MYPYC=1")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        wheel, clone = build_wheel(scratch), scratch / "clone"
        with zipfile.ZipFile(wheel) as archive:
            check_files(set(archive.namelist()), clone)
        check_install(str(wheel), scratch / "from-wheel", clone)
        check_install(f"git+{clone.as_uri()}", scratch / "from-git", clone)
        check_compiled(scratch / "compiled", scratch / "from-wheel", clone)


if __name__ == "__main__":
    main()
