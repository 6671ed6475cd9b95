"""The only way into SWI-Prolog.

Each theory has a Prolog engine of its own, with its own clauses and tables. An engine runs for a
few milliseconds at a time, so Python keeps the budget and sees Ctrl-C. All run on one thread, as
an engine remembers the C stack that it first ran on.
"""

import atexit
import json
import signal
import sys
import threading
import weakref
from collections.abc import Callable
from ctypes import byref, c_char_p
from functools import cache
from importlib.resources import files
from itertools import count
from queue import SimpleQueue
from typing import Any

from nelsp.errors import BackendError
from nelsp.reasoning.budget import Budget, OutOfBudget

INSTALL_HINT = (
    "Reasoning needs SWI-Prolog 9 or later, which was not found. Install it with "
    "'apt-get install swi-prolog-nox' or 'brew install swi-prolog'."
)
_INFERENCES_PER_PAUSE = 10_000
_STEPS_PER_QUESTION = 200

_Replies = SimpleQueue[str | Exception]
_jobs: SimpleQueue[tuple[str, str, _Replies] | None] = SimpleQueue()
"""Each is an engine's name, a message for it, and where the reply goes. None ends the thread."""
_decode = json.JSONDecoder().raw_decode
_names = count()
_starting = threading.Lock()


class Engine:
    def __init__(self) -> None:
        self._name = str(next(_names))
        self._free: Callable[[], object] | None = None

    def close(self) -> None:
        if self._free:
            self._free()

    def request(self, term: str, budget: Budget, supply: Callable[..., str]) -> list[Any]:
        """The result of a request to prolog/requests.pl. `supply` answers what Prolog asks."""
        if not self._free:
            with _starting:
                _start()
            self._free = weakref.finalize(self, _jobs.put, (self._name, "", _Replies()))
            self._free.atexit = False
        replies = _Replies()
        while True:
            _jobs.put((self._name, term, replies))
            if isinstance(reply := replies.get(), Exception):
                raise reply
            rest: list[Any] = _decode(reply)[0]
            status = rest.pop(0)
            if status == "ok":
                return rest
            if status == "budget":
                raise OutOfBudget
            if status == "error":
                raise BackendError(f"SWI-Prolog failed: {''.join(map(chr, rest[0]))}")
            budget.spend(_INFERENCES_PER_PAUSE if status == "pause" else _STEPS_PER_QUESTION)
            term = f"answer([{'' if status == 'pause' else supply(status, *rest)}])"


@cache
def _start() -> None:
    thread = threading.Thread(target=_serve, name="prolog", daemon=True)
    thread.start()
    atexit.register(thread.join)
    atexit.register(_jobs.put, None)


def _serve() -> None:
    # A freed engine leaves its signal stack in place, so a handler here would corrupt the heap.
    # For the same reason no engine may run on a thread of the caller's. Prolog itself uses SIGUSR2.
    signal.pthread_sigmask(
        signal.SIG_BLOCK, signal.valid_signals() - {signal.SIGUSR2, signal.SIGSEGV}
    )
    prolog = None
    while job := _jobs.get():
        name, message, replies = job
        try:
            prolog = prolog or _Prolog()
            replies.put(prolog.call("exchange", name, message))
        except Exception as error:  # whatever it is, the caller is waiting
            replies.put(error)
    if prolog:
        prolog.detach()


class _Prolog:
    """SWI-Prolog's C interface, as pyswip loads it."""

    def __init__(self) -> None:
        self._is_ours, exit_function = "pyswip" not in sys.modules, sys.exit
        # pyswip encodes the command line for no use, and fails on accents under an ASCII locale.
        command_line, sys.argv = sys.argv, ["nelsp"]
        try:
            from pyswip import core
        except Exception as error:  # pyswip's own error class cannot be imported without it
            raise BackendError(f"{INSTALL_HINT} ({error})") from error
        finally:
            sys.argv = command_line
        if self._is_ours:
            # pyswip would shut Prolog down from the main thread, which has no engine.
            atexit.unregister(core.cleanupProlog)
            sys.exit = exit_function
        if core.PL_VERSION < 9_00_00:
            major, minor = divmod(core.PL_VERSION // 100, 100)
            raise BackendError(
                f"Reasoning needs SWI-Prolog 9 or later, and this is {major}.{minor}. "
                "See https://www.swi-prolog.org/download/stable"
            )
        self._core = core
        self._predicate = cache(core.PL_predicate)
        self._mark = core.buf_mark_t()
        core.PL_thread_attach_engine(None)
        self.call("use_module", str(files("nelsp") / "prolog" / "requests.pl"), replies=False)

    def detach(self) -> None:
        """If the program uses pyswip itself, its shutdown would wait for this thread."""
        if not self._is_ours:
            self._core._lib.PL_thread_destroy_engine()

    def call(self, name: str, *texts: str, replies: bool = True) -> str:
        core, arity = self._core, len(texts) + replies
        # Outside a foreign predicate, nothing else frees the buffers that texts pass through.
        core.PL_mark_string_buffers(byref(self._mark))
        frame = core.PL_open_foreign_frame()
        try:
            terms = core.PL_new_term_refs(arity)
            for n, text in enumerate(texts):
                core.PL_put_chars(terms + n, core.PL_STRING | core.REP_UTF8, -1, text.encode())
            flags = core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION
            if not core.PL_call_predicate(None, flags, self._predicate(name, arity, "user"), terms):
                raise BackendError(f"SWI-Prolog failed in {name}")
            reply = c_char_p()
            core.PL_get_chars(terms + arity - 1, byref(reply), core.CVT_STRING | core.REP_UTF8)
            return (reply.value or b"").decode()
        finally:
            core.PL_discard_foreign_frame(frame)
            core.PL_release_string_buffers_from_mark(self._mark)
