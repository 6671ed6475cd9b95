import json
import math
import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import pytest

import nelsp
from nelsp.errors import BackendError, InputError
from nelsp.workers import Workers

TASKS = """
import os, time
from pathlib import Path

def slow_square(n):
    time.sleep(0.05)
    return n * n, os.getpid()

def die_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        os._exit(9)
    return "survived"

def wait_forever(marker):
    Path(marker).write_text(str(os.getpid()))
    time.sleep(600)
"""


@pytest.fixture
def tasks(tmp_path, monkeypatch):
    (tmp_path / "worker_tasks.py").write_text(TASKS)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delitem(sys.modules, "worker_tasks", raising=False)
    return __import__("worker_tasks")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("jobs", [1, 3, None])
def test_results_come_in_order_from_an_endless_source(jobs):
    with Workers(jobs=jobs) as workers:
        found = list(islice(workers.map(math.factorial, count()), 40))
    assert found == [math.factorial(n) for n in range(40)]


def test_an_error_of_a_task_reaches_the_caller():
    with Workers(jobs=2) as workers, pytest.raises(ValueError, match="negative"):
        list(workers.map(math.factorial, [1, -1]))


@pytest.mark.parametrize("jobs", [0, -1, 1.5, "2", 10**6])
def test_a_senseless_number_of_jobs_is_refused(jobs):
    with pytest.raises(InputError, match="jobs"):
        Workers(jobs=jobs)


def test_the_task_of_a_dead_process_runs_again(tasks, tmp_path):
    with Workers(jobs=2) as workers:
        assert list(workers.map(tasks.die_once, [tmp_path / "died"])) == ["survived"]
        with pytest.raises(BackendError, match="status 3"):
            list(workers.map(os._exit, [3]))


@pytest.mark.parametrize("as_file", [True, False])
def test_a_script_needs_no_main_guard(tmp_path, as_file):
    code = (
        "from nelsp.workers import Workers\nwith Workers(jobs=2) as w: print(*w.map(abs, [-1, -2]))"
    )
    (script := tmp_path / "script.py").write_text(code)
    command = [sys.executable, *([script] if as_file else ["-c", code])]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.stderr) == ("1 2\n", "")


def test_an_interrupt_ends_the_caller_and_its_workers(tasks, tmp_path):
    marker = tmp_path / "pid"
    code = (
        "import sys, worker_tasks\nfrom nelsp.workers import Workers\n"
        "with Workers(jobs=2) as w: list(w.map(worker_tasks.wait_forever, sys.argv[1:]))"
    )
    with subprocess.Popen([sys.executable, "-c", code, marker], stderr=subprocess.PIPE) as caller:
        wait_for(lambda: marker.exists() and marker.read_text())
        caller.send_signal(signal.SIGINT)
        assert caller.communicate(timeout=30)[1].count(b"KeyboardInterrupt") == 1
    with pytest.raises(ProcessLookupError):
        os.kill(int(marker.read_text()), 0)


def test_no_worker_outlives_a_killed_caller():
    code = (
        "import time\nfrom nelsp.workers import Workers\n"
        "workers = Workers(jobs=2); print(*workers.map(abs, [-1]), flush=True); time.sleep(600)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as caller:
        assert caller.stdout.readline() == b"1\n"
        caller.kill()
        # The workers share these pipes, which therefore close only when all have ended.
        assert caller.communicate(timeout=60) == (b"", b"")


@pytest.fixture
def cluster(tasks, tmp_path):
    """A scheduler and two workers on loopback: its address, and the workers by process id."""
    distributed = pytest.importorskip("distributed")
    file, started = tmp_path / "scheduler.json", []

    def start(role, *options):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *local, *options]
        started.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, {process.pid: process for process in started[1:]}
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_cluster_survives_the_loss_of_a_worker(tasks, cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("NELSP_CACHE", str(tmp_path / "cache"))
    address, processes = cluster
    results = []
    with Workers(scheduler=address) as workers:
        for result in workers.map(tasks.slow_square, range(40)):
            results.append(result)
            if len(results) == 12:
                processes[result[1]].kill()
    assert [square for square, _ in results] == [n * n for n in range(40)]
    assert {pid for _, pid in results} == set(processes)
    assert results[-1][1] != results[11][1]
    assert induced(scheduler=address) == induced(jobs=1)
    assert read(tmp_path, scheduler=address) == read(tmp_path, jobs=1)


def read(folder, **options):
    articles = (
        json.dumps({"title": name, "text": f"{name} is a town."}) for name in ("Ulm", "Orm")
    )
    (source := folder / "towns.jsonl").write_text("\n".join(articles))
    with nelsp.KnowledgeBase(theories=()) as kb:
        assert kb.read_all(source, **options).articles == 2
        return kb.export()


def induced(**options):
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.tell(" & ".join(f"cat(c{n}) & mammal(c{n})" for n in range(5)))
        return kb.induce(chains=2, sweeps=6, **options)
