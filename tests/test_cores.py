"""In processes of their own, since one that has started a thread never forks."""

import json
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cardc.compiler.emit.python import generate
from cardc.compiler.games.loading import shipped_games
from cardc.compiler.project.sets import load_sets

START = """
import os, sys, time
from cardc.compiler import cores
os.sched_getaffinity = lambda _: {0, 1}
"""
FORKS = sys.platform == "linux"


def run(code, *arguments):
    return subprocess.check_output([sys.executable, "-c", START + code, *arguments], text=True)


def test_results_come_in_order_and_processes_start_only_when_asked():
    code = """
def elsewhere():
    done = list(cores.spread_small(lambda n: (n * n, os.getpid()), range(400)))
    assert [square for square, _ in done] == [n * n for n in range(400)]
    return any(pid != os.getpid() for _, pid in done)
with cores.every_core():
    inside = elsewhere()
print(inside, elsewhere())
"""
    assert run(code).split() == [str(FORKS), "False"]


def test_a_build_is_the_same_on_any_number_of_cores(write_files):
    cards = (f'cheese "C{n}"\n  level: 1\n  forsight: draw {n + 1}\n' for n in range(160))
    write_files({"a.cards": "game: cheese\n" + "".join(cards) + "  flavor: " + "long " * 900})
    code = """
from cardc.compiler.tools.cli import main
os.sched_getaffinity = lambda _: range(int(sys.argv[1]))
sys.stderr = sys.stdout
main(["build", "a.cards", "-o", sys.argv[1]])
"""
    assert [run(code, cores).count("warning[overflow]") for cores in "12"] == [1, 1]
    for name in ("effects.py", "proof.pdf", "cards.json"):
        assert Path("1/a", name).read_bytes() == Path("2/a", name).read_bytes()


def test_the_same_errors_get_advice_on_any_number_of_cores(write_files):
    lines = ["draw 1", "destory target cheese"] * 80
    cards = (f'power up "C{n}"\n  {line}\n' for n, line in enumerate(lines))
    write_files({"a.cards": "game: cheese\n" + "".join(cards)})
    code = """
from cardc.compiler.check import lines
from cardc.compiler.tools.cli import main
lines._MOST_LESSONS = 10
os.sched_getaffinity = lambda _: range(int(sys.argv[1]))
main(["check", "a.cards", "--json"], standalone_mode=False)
"""
    one, two = (json.loads(run(code, cores)) for cores in "12")
    assert len(one["diagnostics"]) == 80
    assert one == two


@pytest.mark.parametrize("game", shipped_games())
def test_cards_mean_the_same_after_crossing_between_processes(game):
    (card_set,) = load_sets(shipped_games()[game])
    before = generate(card_set)
    card_set.cards = pickle.loads(pickle.dumps(card_set.cards))
    card_set.wordings.clear()
    assert generate(card_set) == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_no_worker_outlives_its_parent(stop):
    code = """
def work(n):
    print(n, flush=True)
    time.sleep(600)
try:
    with cores.every_core():
        list(cores.spread(work, range(9)))
except KeyboardInterrupt:
    pass
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", START + code], **pipes) as process:
        process.stdout.readline()
        process.send_signal(stop)
        # The pipes stay open for as long as any worker lives.
        assert process.communicate(timeout=60)[1] == b""
