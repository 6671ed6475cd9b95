"""Runs a function over many items: here, in other processes, or on a Dask cluster."""

import os
import resource
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, Pipe
from typing import Any, Self, TypeVar

from nelsp.errors import BackendError, InputError

MAX_JOBS = 256
ATTEMPTS = 3
"""How often a task is started, if its worker keeps dying."""
SECONDS_TO_CONNECT = 10
_TASKS_AHEAD = 4
"""Tasks queued for each worker: enough to keep it busy, and few enough to bound the memory."""
_NICENESS = 2
"""Workers run at a lower priority than the caller, whose serial work is the bottleneck."""
# Unlike multiprocessing's spawn, this never imports the caller's script.
_WORKER = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from nelsp.workers import serve; serve(int(sys.argv[1]))"
)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Workers:
    """`jobs=1` works in this process and `jobs=None` on all cores. `scheduler` is Dask's address.

    A function must be importable, and its result must depend on its item alone: a task may run
    anywhere, and more than once.
    """

    def __init__(self, *, jobs: int | None = 1, scheduler: str | None = None) -> None:
        if jobs is None:
            usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
            jobs = min(len(usable) or os.cpu_count() or 1, MAX_JOBS)
        if not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"jobs must be a whole number from 1 to {MAX_JOBS}, not {jobs!r}")
        self._pool: _Cluster | _Processes | None = None
        if scheduler is not None:
            self._pool = _Cluster(scheduler)
        elif jobs > 1:
            self._pool = _Processes(jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Returns at once. Unfinished tasks are abandoned."""
        if self._pool:
            self._pool.close()

    def map(
        self, function: Callable[[_Item], _Result], items: Iterable[_Item]
    ) -> Iterator[_Result]:
        """The results in the order of the items, which are drawn only a little ahead."""
        if self._pool is None:
            yield from map(function, items)
            return
        pending: deque[Any] = deque()
        try:
            for item in items:
                pending.append(self._pool.submit(function, item))
                if len(pending) >= _TASKS_AHEAD * self._pool.size:
                    yield self._pool.result(pending.popleft())
            while pending:
                yield self._pool.result(pending.popleft())
        finally:
            for task in pending:
                task.cancel()


class LimitExceeded(BackendError):
    """A confined call was stopped. The message completes a sentence about the work."""


class Confined:
    """Makes calls in one other process, which is killed if one takes too long.

    The next call then starts a new process. macOS does not enforce the limit of memory.
    """

    def __init__(self, *, seconds: float, megabytes: int | None = None) -> None:
        self._seconds, self._megabytes = seconds, megabytes
        self._pool = _Processes(1, attempts=1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._pool.close()

    def call(self, function: Callable[[_Item], _Result], item: _Item) -> _Result:
        task = self._pool.submit(partial(_within, self._megabytes, function), item)
        try:
            result: _Result = task.result(self._seconds)
        except TimeoutError:
            self._pool.close()
            self._pool = _Processes(1, attempts=1)
            raise LimitExceeded(f"takes more than {self._seconds:g} s") from None
        except MemoryError:
            raise LimitExceeded(f"takes more than {self._megabytes} MB of memory") from None
        return result


def _within(megabytes: int | None, function: Callable[[_Item], _Result], item: _Item) -> _Result:
    if megabytes:
        with suppress(ValueError):  # the system's own limit is lower
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)
    return function(item)


class _Processes:
    """A process pool. Each thread drives one process, which starts with its first task.

    No library fits: Python's pools rerun the caller's script, and loky's outlive a killed caller.
    """

    def __init__(self, size: int, attempts: int = ATTEMPTS) -> None:
        self.size, self._attempts = size, attempts
        self._threads = ThreadPoolExecutor(size, "nelsp-worker")
        self._running: dict[int, tuple[subprocess.Popen[bytes], Connection]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, function: Callable[[Any], Any], item: object) -> Future[Any]:
        return self._threads.submit(self._run, function, item)

    def result(self, task: Future[Any]) -> Any:
        return task.result()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for process, _ in self._running.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for thread in list(self._running):
            self._stop(thread)

    def _run(self, function: Callable[[Any], Any], item: object) -> Any:
        for _ in range(self._attempts):
            connection = self._connection()
            try:
                connection.send((function, item))
                error, result = connection.recv()
            except (EOFError, OSError):
                code = self._stop(threading.get_ident())
                continue
            if error:
                raise error
            return result
        times = f" {self._attempts} times, last" if self._attempts > 1 else ""
        raise BackendError(f"a worker process died{times} with status {code}")

    def _connection(self) -> Connection:
        with self._lock:
            if self._closed:
                raise BackendError("the workers are closed")
            if (thread := threading.get_ident()) not in self._running:
                ours, theirs = Pipe()
                with theirs:
                    process = subprocess.Popen(
                        [sys.executable, "-c", _WORKER, str(theirs.fileno()), *map(str, sys.path)],
                        stdin=subprocess.DEVNULL,
                        pass_fds=[theirs.fileno()],
                        process_group=0,  # Ctrl-C reaches only the caller, which then closes
                    )
                self._running[thread] = process, ours
            return self._running[thread][1]

    def _stop(self, thread: int) -> int:
        """Ends the thread's process, and returns its exit status."""
        with self._lock:
            process, connection = self._running.pop(thread)
        connection.close()
        process.kill()
        return process.wait()


def serve(descriptor: int) -> None:
    """The main loop of a worker process. It ends when the caller closes the pipe, or dies."""
    os.nice(_NICENESS)
    with Connection(descriptor) as connection, suppress(EOFError, ConnectionError):
        while True:
            function, item = connection.recv()
            try:
                reply = None, function(item)
            except Exception as error:
                connection.send((error, None))
            else:
                connection.send(reply)


class _Cluster:
    """A pool on a Dask cluster. Dask itself runs the tasks of a lost worker again."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise BackendError("a scheduler needs Dask: pip install 'nelsp[dask]'") from None
        if not address.strip():
            raise InputError("the scheduler's address is empty")
        self._address = address
        try:
            self._client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise BackendError(f"cannot reach the scheduler at {address}: {error}") from None
        self.size = max(1, sum(self._client.nthreads().values()))

    def submit(self, function: Callable[[Any], Any], item: object) -> Any:
        return self._client.submit(_Task(function, item).run, pure=False)

    def result(self, task: Any) -> Any:
        from distributed import KilledWorker
        from distributed.client import FutureCancelledError

        try:
            while not task.done():
                with suppress(TimeoutError):
                    task.exception(timeout=SECONDS_TO_CONNECT)
                if not task.done() and not self._client.nthreads():
                    raise BackendError(f"the scheduler at {self._address} has no workers")
            return task.result()
        except (KilledWorker, FutureCancelledError, ConnectionError) as error:
            raise BackendError(f"the cluster at {self._address} failed: {error}") from None

    def close(self) -> None:
        self._client.close()


class _Task:
    """Hides an item from Dask, which would search it for tasks and rebuild its containers."""

    def __init__(self, function: Callable[[Any], Any], item: object) -> None:
        self._function, self._item = function, item

    def run(self) -> Any:
        return self._function(self._item)
