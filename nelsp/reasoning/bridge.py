"""The only way into SWI-Prolog.

Prolog runs on one thread of its own: it allows one query at a time, and tables belong to the
thread that made them.
"""

import atexit
import json
import sys
import threading
from concurrent.futures import Future
from ctypes import byref, c_char_p
from importlib.resources import files
from queue import SimpleQueue
from typing import Any

from nelsp.errors import BackendError

INSTALL_HINT = (
    "Reasoning needs SWI-Prolog 9 or later, which was not found. Install it with "
    "'apt-get install swi-prolog-nox' or 'brew install swi-prolog'."
)


class OutOfBudget(Exception):
    """A prover stopped before it had settled the matter."""


_jobs: SimpleQueue[tuple[str, Future[str]]] = SimpleQueue()
_starting = threading.Lock()
_engine: "Future[_Engine] | None" = None


def request(term: str) -> Any:
    """The result of one request to prolog/requests.pl."""
    engine = _started()
    reply: Future[str] = Future()
    _jobs.put((term, reply))
    try:
        status, *rest = json.loads(reply.result())
    except KeyboardInterrupt:
        if not reply.cancel() and not reply.done():
            engine.interrupt()
        raise
    if status == "budget":
        raise OutOfBudget
    if status == "error":
        raise BackendError(f"SWI-Prolog failed: {''.join(map(chr, rest[0]))}")
    return rest[0]


def _started() -> "_Engine":
    global _engine
    with _starting:
        if _engine is None:
            _engine = Future()
            threading.Thread(target=_serve, args=(_engine,), name="prolog", daemon=True).start()
    return _engine.result()


def _serve(started: "Future[_Engine]") -> None:
    try:
        engine = _Engine()
    except BackendError as error:
        started.set_exception(error)
        return
    started.set_result(engine)
    while True:
        term, reply = _jobs.get()
        if reply.set_running_or_notify_cancel():
            try:
                reply.set_result(engine.reply(term))
            except BackendError as error:
                reply.set_exception(error)


class _Engine:
    def __init__(self) -> None:
        ours, exit_function = "pyswip" not in sys.modules, sys.exit
        try:
            from pyswip import core
        except Exception as error:  # pyswip's own error class cannot be imported without it
            raise BackendError(f"{INSTALL_HINT} ({error})") from error
        if ours:
            # pyswip would shut Prolog down from the main thread, which has no engine.
            atexit.unregister(core.cleanupProlog)
            sys.exit = exit_function
        self._core = core
        self._thread = core.PL_thread_attach_engine(None)
        self._call("use_module", str(files("nelsp") / "prolog" / "requests.pl"), results=0)

    def reply(self, term: str) -> str:
        return self._call("reply", term, results=1, module="nelsp_requests")

    def interrupt(self) -> None:
        """Stop the running request. Called from another thread."""
        core = self._core
        core.PL_thread_attach_engine(None)
        goal = core.PL_new_term_ref()
        signal = "(nb_current(nelsp_busy, true) -> throw(interrupted) ; true)"
        core.PL_chars_to_term(f"thread_signal({self._thread}, {signal})", goal)
        core.PL_call(goal, None)
        core._lib.PL_thread_destroy_engine()

    def _call(self, name: str, text: str, *, results: int, module: str = "user") -> str:
        core = self._core
        frame = core.PL_open_foreign_frame()
        try:
            terms = core.PL_new_term_refs(1 + results)
            core.PL_put_chars(terms, core.PL_STRING | core.REP_UTF8, -1, text.encode())
            predicate = core.PL_predicate(name, 1 + results, module)
            flags = core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION
            if not core.PL_call_predicate(None, flags, predicate, terms):
                raise BackendError(f"SWI-Prolog failed in {name}")
            result = c_char_p()
            core.PL_get_chars(terms + results, byref(result), core.CVT_STRING | core.REP_UTF8)
            return (result.value or b"").decode()
        finally:
            core.PL_discard_foreign_frame(frame)
