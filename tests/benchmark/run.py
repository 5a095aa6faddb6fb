"""Measures cardc beside its peers, in one run. docs/performance.md says how to set it up.

usage: python tests/benchmark/run.py PEERS_PYTHON [MEASURE ...]
"""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
CHEESE = HERE.parents[1] / "cards" / "cheese"
RELEASED_CHEESE = HERE.parent / "release" / "9ce9bc3" / "cheese" / "cheese"
CARDC = Path(sys.executable).with_name("cardc")
sys.path.insert(0, str(HERE.parent))

OPENINGS = ("forsight:", "repetitive:", "once:", "when this is played,", "when this attacks,")
TARGETS = [
    f"{which} {narrowed}".strip()
    for which in (
        "target cheese",
        "target enemy cheese",
        "each enemy cheese",
        "a cheese you control",
    )
    for narrowed in ("", "with level {n} or less", "with level {n} or more")
]
EFFECTS = (
    "draw {n}",
    "discard {n} cards",
    "each player draws {n} cards",
    "your opponent draws {n} cards",
    "deal {n} to cheesy points",
    "gain {n} cheesy points",
    "lose {n} cheesy points",
    "this gains {n} levels",
    "this gains {n} levels until end of turn",
    "your opponent discards {n} cards at random",
    "put the top {n} cards of your deck into your graveyard",
    "return a cheese with level {n} or less from your graveyard to your hand",
    *(f"destroy {target}" for target in TARGETS),
    *(f"{target} loses {{n}} levels" for target in TARGETS),
    *(f"{target} gains {{n}} levels until end of turn" for target in TARGETS),
    *(f"return {target} to its owner's hand" for target in TARGETS),
)


class Usage(NamedTuple):
    cpu: float
    clock: float
    megabytes: float
    output: str


def megabytes_of(pid):
    """With its workers. A page that several share is counted once among them (Linux's PSS)."""
    try:
        folder = Path("/proc", str(pid))
        own = int(re.search(r"^Pss: +(\d+)", (folder / "smaps_rollup").read_text(), re.M)[1])
        workers = " ".join(path.read_text() for path in folder.glob("task/*/children"))
    except (OSError, TypeError):  # It has just ended.
        return 0
    return own / 1024 + sum(map(megabytes_of, workers.split()))


def run(*command, weigh=False):
    """One whole process, with its children. To `weigh` it slows it a little."""
    began, megabytes = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
        while not (ended := os.wait4(process.pid, os.WNOHANG * weigh))[0]:
            megabytes = max(megabytes, megabytes_of(process.pid))
            time.sleep(0.1)
        _, status, usage = ended
        output.seek(0)
        text = output.read()
    if status:
        sys.exit(f"{command} failed:\n{text}")
    cpu = usage.ru_utime + usage.ru_stime
    return Usage(cpu, time.perf_counter() - began, megabytes, text)


def write_cards(count):
    """No two have rules of the same shape, even without their numbers, so no cache can help."""
    rng = random.Random(1)
    shapes = rng.sample(list(product(OPENINGS, EFFECTS, EFFECTS)), count)
    cards = []
    for number, (opening, *effects) in enumerate(shapes):
        first, second = (effect.format(n=rng.randint(2, 8)) for effect in effects)
        cards.append(
            f'cheese "Wheel {number}"\n  level: {rng.randint(1, 9)}\n'
            f"  {opening} {first}, then {second}\n"
            f"  flavor: Matured for {number} days in the dark.\n"
        )
    path = Path(f"cards{count}.cards")
    path.write_text("game: cheese\n\n" + "\n".join(cards))
    return path


def build(peers):
    ours = run(CARDC, "build", write_cards(1000))
    theirs = run(peers, HERE / "protograf_deck.py", 1000)
    return (
        f"1,000 cards by the clock: cardc {ours.clock:.2f} s ({ours.cpu:.2f} s of CPU), "
        f"protograf {theirs.clock:.1f} s: {theirs.clock / ours.clock:.1f} times as fast"
    )


def scale(_):
    small, large = (run(CARDC, "build", write_cards(count), weigh=True) for count in (1000, 10_000))
    return (
        f"10,000 cards: {large.cpu:.1f} s and {large.megabytes:.0f} MB; 1,000: {small.cpu:.2f} s: "
        f"{large.cpu / small.cpu:.1f} times as long"
    )


def play(peers):
    """The release and a compiled install are looked for beside the peers' environment."""
    beside = peers.parents[2]
    installs = {name: beside / name / "bin" / "python" for name in ("release", "compiled")}
    jobs = {
        name: (python, HERE / "self_play.py", 300, RELEASED_CHEESE)
        for name, python in {"plain": Path(sys.executable), **installs}.items()
        if python.exists()
    }
    jobs |= {
        f"Uno {mode}": (peers, HERE / "rlcard_selfplay.py", 2, mode) for mode in ("env", "raw")
    }
    # In turns, so that a busy moment falls on all alike.
    rounds = [{name: run(*job).output for name, job in jobs.items()} for _ in range(5)]
    speeds = {
        name: median(int(re.search(r"(\d+) decisions/CPU-s", each[name])[1]) for each in rounds)
        for name in jobs
    }
    if "compiled" in jobs and rounds[0]["compiled"].split()[-1] != rounds[0]["plain"].split()[-1]:
        sys.exit("The compiled install played other games than the plain one.")
    pairs = [
        ("plain", "release"),
        ("plain", "Uno env"),
        ("compiled", "plain"),
        ("compiled", "Uno env"),
    ]
    found = [f"{name} {speed:,}" for name, speed in speeds.items()]
    found += [f"{a} / {b} {speeds[a] / speeds[b]:.2f}" for a, b in pairs if {a, b} <= set(speeds)]
    return f"decisions a second: {'; '.join(found)}"


def greedy(peers):
    programs = CARDC, peers.parents[2] / "release" / "bin" / "cardc"
    options = RELEASED_CHEESE, "--games", 200, "--jobs", 1, "--bot", "greedy", "--json"
    rounds = [[run(each, "sim", *options).cpu for each in programs] for _ in range(3)]
    now, then = map(median, zip(*rounds, strict=True))
    return f"200 games: {now:.1f} s, the release {then:.1f} s: {then / now:.2f} times as fast"


def sim(_):
    def simulated(games, jobs):
        return run(CARDC, "sim", CHEESE, "--games", games, "--jobs", jobs, "--json", weigh=True)

    one, two, few = simulated(2000, 1), simulated(2000, 2), simulated(200, 2)
    return (
        f"2,000 games by the clock: one core {one.clock:.1f} s, two {two.clock:.1f} s: "
        f"{one.clock / two.clock:.2f} times as fast; {two.megabytes:.0f} MB, "
        f"and {few.megabytes:.0f} MB for 200 games"
    )


def check(_):
    path = write_cards(100)
    pairs = [
        (run(CARDC, "check", path), run(sys.executable, "-c", "import lark")) for _ in range(15)
    ]
    ours, lark = (median(usage.cpu for usage in side) for side in zip(*pairs, strict=True))
    return f"check of 100 cards {ours:.3f} s, import lark {lark:.3f} s: {ours / lark:.1f} times"


def studio(_):
    from tools.studio.serving import Studio

    path = write_cards(1000)
    server, times = Studio(path, "--no-open", "--port", 0), []
    try:
        for number in range(31):
            text = f'cheese "Wheel 500"\n  level: 3\n  forsight: draw {number + 1}'
            began = time.perf_counter()
            answer = server.ask("preview", file=path.name, name="Wheel 500", dpi=207, text=text)
            times.append(1000 * (time.perf_counter() - began))
            if not answer.json["picture"]:
                sys.exit(f"The studio drew nothing: {answer.body}")
    finally:
        server.stop()
    return f"edit to picture, by the clock: median {median(times):.0f} ms, first {times[0]:.0f} ms"


def save(_):
    """As the page does it: the save, and then the set's new listing."""
    from tools.studio.serving import Studio

    path = write_cards(1000)
    server, times = Studio(path, "--no-open", "--port", 0), []
    card = {"file": path.name, "name": "Wheel 500"}
    try:
        server.ask("set")
        for number in range(15):
            base = server.ask("open-card", **card).json["text"]
            text = f'cheese "Wheel 500"\n  level: 3\n  forsight: draw {number + 2}'
            began = time.perf_counter()
            server.ask("save-card", **card, base=base, text=text)
            listing = server.ask("set")
            times.append(1000 * (time.perf_counter() - began))
            if f"Draw {number + 2} cards" not in listing.json["cards"][500]["text"]:
                sys.exit("The listing lacks the save.")
            time.sleep(1)
    finally:
        server.stop()
    return f"save to listing, by the clock: median {median(times):.0f} ms, most {max(times):.0f} ms"


def watch(_):
    path, times = write_cards(1000), []
    text, listing = path.read_text(), Path("watched") / path.stem / "cards.json"
    command = [CARDC, "build", path, "--watch", "-o", "watched"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        for number in range(500, 506):
            path.write_text(text.replace("for 500 days", f"for {number} years"))
            began = time.perf_counter()
            while not (listing.exists() and f"for {number} years" in listing.read_text()):
                if process.poll() is not None:
                    sys.exit("The watch has ended.")
                time.sleep(0.02)
            times.append(time.perf_counter() - began)
            time.sleep(1)
    finally:
        process.terminate()
    return f"edit to files among 1,000 cards, by the clock: median {median(times[1:]):.2f} s"


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    peers_python = Path(sys.argv[1]).absolute()
    every = build, scale, play, greedy, sim, check, studio, save, watch
    measures = {each.__name__: each for each in every}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[2:] or measures:
            print(f"{name:7}{measures[name](peers_python)}", flush=True)
