"""The only way into SWI-Prolog.

Each theory has a Prolog engine of its own, with its own clauses and tables. An engine runs on the
thread that calls it, a few milliseconds at a time, so Python keeps the budget and sees Ctrl-C.
"""

import atexit
import json
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable
from ctypes import byref, c_char_p, c_void_p
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any

from nelsp.errors import BackendError

INSTALL_HINT = (
    "Reasoning needs SWI-Prolog 9 or later, which was not found. Install it with "
    "'apt-get install swi-prolog-nox' or 'brew install swi-prolog'."
)
_INFERENCES_PER_PAUSE = 10_000

_lock = threading.Lock()
_names = count()
_unwanted: deque[str] = deque()
"""Engines to free. The garbage collector adds to it, and so must not wait for the lock."""


class OutOfBudget(Exception):
    """A prover stopped before it had settled the matter."""


class Engine:
    def __init__(self) -> None:
        self._name = str(next(_names))
        self._release = weakref.finalize(self, _unwanted.append, self._name)
        self._started = False

    def close(self) -> None:
        self._release()
        if self._started:
            with _lock:
                _prolog().free_unwanted()

    def request(self, term: str, inferences: int, supply: Callable[..., str]) -> Any:
        """The result of a request to prolog/requests.pl. `supply` answers what Prolog asks."""
        while True:
            with _lock:
                prolog, self._started = _prolog(), True
                prolog.free_unwanted()
                status, *rest = json.loads(prolog.call("exchange", self._name, term))
            inferences -= _INFERENCES_PER_PAUSE * (status == "pause")
            if status == "ok":
                return rest[0]
            if status == "budget" or inferences < 0:
                raise OutOfBudget
            if status == "error":
                raise BackendError(f"SWI-Prolog failed: {''.join(map(chr, rest[0]))}")
            term = f"answer([{'' if status == 'pause' else supply(status, *rest)}])"


class _Prolog:
    """SWI-Prolog's C interface, as pyswip loads it. The caller holds the lock."""

    def __init__(self) -> None:
        ours, exit_function = "pyswip" not in sys.modules, sys.exit
        try:
            from pyswip import core
        except Exception as error:  # pyswip's own error class cannot be imported without it
            raise BackendError(f"{INSTALL_HINT} ({error})") from error
        if ours:
            # pyswip would shut Prolog down at exit, from a thread that may have no engine.
            atexit.unregister(core.cleanupProlog)
            sys.exit = exit_function
        self._core = core
        core._lib.PL_create_engine.restype = c_void_p
        self._set_engine = core._lib.PL_set_engine
        self._set_engine.argtypes = c_void_p, c_void_p
        self._host = core._lib.PL_create_engine(None)
        """Lent to whichever thread calls, as a thread cannot call Prolog without an engine."""
        if not ours:  # pyswip's shutdown would wait for that engine
            atexit.register(core._lib.PL_destroy_engine, c_void_p(self._host))
        self._predicates: dict[str, Any] = {}
        self.call("use_module", str(files("nelsp") / "prolog" / "requests.pl"), replies=False)

    def free_unwanted(self) -> None:
        while _unwanted:
            self.call("exchange", _unwanted.popleft(), "")

    def call(self, name: str, *texts: str, replies: bool = True) -> str:
        core, before, arity = self._core, c_void_p(), len(texts) + replies
        frame = None
        try:
            self._set_engine(self._host, byref(before))
            frame = core.PL_open_foreign_frame()
            if name not in self._predicates:
                self._predicates[name] = core.PL_predicate(name, arity, "user")
            terms = core.PL_new_term_refs(arity)
            for n, text in enumerate(texts):
                core.PL_put_chars(terms + n, core.PL_STRING | core.REP_UTF8, -1, text.encode())
            flags = core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION
            if not core.PL_call_predicate(None, flags, self._predicates[name], terms):
                raise BackendError(f"SWI-Prolog failed in {name}")
            reply = c_char_p()
            core.PL_get_chars(terms + arity - 1, byref(reply), core.CVT_STRING | core.REP_UTF8)
            return (reply.value or b"").decode()
        finally:
            try:
                if frame:
                    core.PL_discard_foreign_frame(frame)
            finally:
                self._set_engine(before, None)


_prolog = cache(_Prolog)
