"""Stores what a release makes of its own games. Run it with that release installed.

python pin.py ITS_CARDS_FOLDER tests/release/COMMIT
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent


def run(*arguments):
    return subprocess.run([*map(str, arguments)], capture_output=True, check=True).stdout


def cardc(*arguments):
    return run(Path(sys.executable).with_name("cardc"), *arguments)


def pin_game(original, folder, scratch):
    source, built = folder / original.name, scratch / original.name
    shutil.copytree(original, source, ignore=shutil.ignore_patterns("starter.txt"))
    cardc("build", source, "-o", scratch)
    cardc("print", source, "-o", scratch)
    for name in ("effects.py", "cards.json", "printed.json"):
        shutil.copy(built / name, folder)
    for seed, bot in enumerate(("random", "greedy")):
        saved = folder / f"saved-{bot}.json"
        cardc("play", source, "--humans", 0, "--bot", bot, "--seed", seed, "--save", saved)
    report = cardc("sim", source, "--games", 12, "--jobs", 1, "--bot", "random", "--json")
    (folder / "report.json").write_bytes(report)
    (folder / "client.txt").write_bytes(run(sys.executable, HERE / "client.py", built, source))


if __name__ == "__main__":
    cards, pinned = map(Path, sys.argv[1:])
    for game in sorted(cards.glob("*/game.toml")):
        with tempfile.TemporaryDirectory() as temporary:
            pin_game(game.parent, pinned / game.parent.name, Path(temporary))
    (pinned / "surface.txt").write_bytes(run(sys.executable, HERE / "surface.py"))
