"""Gives one thread at a time a transaction, with a memory that matches the file."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from nelsp.errors import InputError, NotUnderstood, StoreError
from nelsp.executive.documents import Library
from nelsp.executive.memory import Memory
from nelsp.executive.recent_answers import RecentAnswers
from nelsp.executive.results import Answer
from nelsp.store.database import Database


class Sessions:
    def __init__(self, database: Database, library: Library) -> None:
        self._database, self._library = database, library
        self._lock = threading.RLock()
        self._closed = self._is_busy = False
        self._version = database.version_seen()
        self._recent = RecentAnswers()

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                self._database.connection.close()
                self._library.drop_memory()

    @contextmanager
    def open(self, *, write: bool) -> Iterator[Library]:
        with self._lock:
            self._check_open()
            try:
                self._begin(write=write)
                yield self._library
                self._library.conclude(wrote=write)
                self._database.commit()
            except BaseException as error:
                self._abandon(error, wrote=write)
            finally:
                self._is_busy = False

    def answer(self, ask: Callable[[Memory, str], Answer], question: str) -> Answer:
        """A question that was answered since the last write gets the same answer."""
        with self._lock:
            self._check_open()
            try:
                self._begin(write=False)
                if (answer := self._recent.get((ask, question))) is None:
                    answer = ask(self._library.memory, question)
                    self._library.conclude(wrote=False)
                    self._recent.add((ask, question), answer)
                self._database.commit()
            except BaseException as error:
                self._abandon(error, wrote=False)
            finally:
                self._is_busy = False
            return answer

    def _check_open(self) -> None:
        if self._closed:
            raise StoreError("the knowledge base is closed")
        if self._is_busy:
            raise StoreError("the knowledge base is in the midst of the call that led to this one")

    def _begin(self, *, write: bool) -> None:
        self._is_busy = True
        self._database.begin(write=write)
        version, last = self._database.version_seen(), self._version
        if version != last:
            self._library.drop_memory()
        if write or version != last:
            self._version, self._recent = version, RecentAnswers()

    def _abandon(self, error: BaseException, *, wrote: bool) -> NoReturn:
        if wrote or not isinstance(error, InputError | NotUnderstood):
            self._library.drop_memory()
        self._database.abandon(error)
