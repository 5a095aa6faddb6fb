import multiprocessing
import os
import signal
import socket
import subprocess
import sys

import pytest

from cardc.compiler.diagnostics import InputError
from cardc.compiler.tools.playtest.sim import cluster, simulate

GAMES = 600


@pytest.fixture(scope="module")
def duel(sample):
    return sample("duel")


@pytest.fixture(scope="module")
def alone(duel):
    return simulate(duel, GAMES, bot="random", seed=5)


def local_cluster(workers):
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        silence_logs=50,
    )


def test_any_number_of_jobs_gives_the_same_report(duel, alone):
    assert simulate(duel, GAMES, bot="random", seed=5, jobs=3) == alone
    assert simulate(duel, 20, jobs=2) == simulate(duel, 20, jobs=1)


def test_another_seed_plays_other_games(duel, alone):
    assert simulate(duel, GAMES, bot="random", seed=6)["decisions"] != alone["decisions"]


def test_a_process_that_dies_fails_the_run(duel):
    before = set(multiprocessing.active_children())

    def kill_a_worker(played):
        for worker in list(set(multiprocessing.active_children()) - before)[:1]:
            worker.kill()

    with pytest.raises(InputError, match="a worker process died"):
        simulate(duel, 100_000, bot="random", jobs=2, progress=kill_a_worker)


def test_dask_gives_the_same_report_even_if_a_worker_dies(duel, alone):
    with local_cluster(2) as own:
        run = {"bot": "random", "seed": 5, "scheduler": own.scheduler_address}
        assert simulate(duel, GAMES, **run) == alone
        doomed = [own.workers[0].process.process]

        def kill_a_worker(played):
            if doomed:
                own.sync(_kill, doomed.pop())

        assert simulate(duel, GAMES, progress=kill_a_worker, **run) == alone
        assert not doomed


async def _kill(process):
    await process.kill()


def test_a_cluster_without_workers_is_not_waited_on_for_ever(duel, monkeypatch):
    monkeypatch.setattr(cluster, "WAIT_FOR_WORKER_SECONDS", 0.2)
    with local_cluster(0) as own, pytest.raises(InputError, match="has no workers"):
        simulate(duel, scheduler=own.scheduler_address)


def test_an_address_with_no_scheduler(duel, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="I can't reach a Dask scheduler"):
            simulate(duel, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_without_dask_its_own_package_is_named(duel, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError) as raised:
        simulate(duel, scheduler="unused")
    assert 'pip install "dask[distributed]"' in raised.value.diagnostics[0].hint


# Each worker runs this again as it starts, and hangs where it is told to.
STUCK = """
import os, sys, time
from cardc.compiler.tools.cli import main
from cardc.compiler.tools.playtest.sim import workers

def hang(*_):
    os.write(1, b"hanging\\n")
    time.sleep(600)

if __name__ == "__main__":
    main(["sim", sys.argv[1], "--jobs", "2", "--games", "12"])
elif sys.argv[2] == "starting":
    hang()
else:
    workers.play_batch = hang
"""


@pytest.mark.parametrize("when", ["starting", "playing"])
def test_one_ctrl_c_stops_every_worker_without_a_traceback(sets, tmp_path, when):
    (tmp_path / "stuck.py").write_text(STUCK)
    run = subprocess.Popen(
        [sys.executable, tmp_path / "stuck.py", sets / "duel", when],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        assert run.stdout.readline() == "hanging\n"
        os.killpg(run.pid, signal.SIGINT)
        # The pipes close only when every worker is gone.
        assert run.communicate(timeout=60)[1] == "\nStopped.\n"
        assert run.returncode == 130
    finally:
        run.kill()
