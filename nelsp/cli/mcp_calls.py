"""Makes the calls of the MCP server, in a process that is killed if one takes too long.

A write that is cut off leaves no trace, as each is one transaction.
"""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import nelsp
from nelsp.errors import NelspError
from nelsp.executive.results.plain_data import plain_data
from nelsp.workers import Confined

MAX_ITEMS = 200
"""Longer lists are cut, so that a result fits a model's context."""
_open_bases: dict[Path, "nelsp.KnowledgeBase"] = {}


class _Call(NamedTuple):
    path: Path
    method: str
    text: str
    options: dict[str, Any]


class Calls:
    """The process keeps the knowledge base open from one call to the next."""

    def __init__(self, path: Path, seconds: float) -> None:
        self._path, self._process = path, Confined(seconds=seconds)
        self._turn = threading.Lock()

    def make(self, method: str, text: str, **options: object) -> Any:
        """Calls a method of `KnowledgeBase`, and gives its result as plain data."""
        with self._turn:  # Waiting for another call does not count against the limit.
            return self._process.call(_make, _Call(self._path, method, text, options))

    def close(self) -> None:
        with self._process, suppress(NelspError):
            if self._turn.acquire(blocking=False):
                self._process.call(_close, self._path)


def shortened(result: dict[str, Any]) -> dict[str, Any]:
    """With its long lists cut. `truncated` then has how many items each of them had."""
    sizes = {k: len(v) for k, v in result.items() if isinstance(v, list) and len(v) > MAX_ITEMS}
    cut = {key: result[key][:MAX_ITEMS] for key in sizes}
    return result | cut | ({"truncated": sizes} if sizes else {})


def _make(call: _Call) -> Any:
    if call.path not in _open_bases:
        _open_bases[call.path] = nelsp.KnowledgeBase(call.path)
    return plain_data(getattr(_open_bases[call.path], call.method)(call.text, **call.options))


def _close(path: Path) -> None:
    if path in _open_bases:
        _open_bases.pop(path).close()
