"""Gives one thread at a time a transaction, with a memory that matches the file."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from nelsp.errors import InputError, NotUnderstood, StoreError
from nelsp.executive.answering.recent_answers import Ask, RecentAnswers
from nelsp.executive.results.types import Answer
from nelsp.executive.session.documents import Corpus
from nelsp.store.database import Database
from nelsp.store.tables import Tables


class Sessions:
    def __init__(self, database: Database, corpus: Corpus) -> None:
        self._database, self._corpus = database, corpus
        self._lock = threading.RLock()
        self._closed = self._is_busy = False
        self._version = database.version_seen()
        self._recent = RecentAnswers()

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                self._database.connection.close()
                self._corpus.drop_memory()

    @contextmanager
    def open(self, *, write: bool) -> Iterator[Corpus]:
        with self._lock:
            if self._closed:
                raise StoreError("the knowledge base is closed")
            if self._is_busy:
                raise StoreError(
                    "the knowledge base is in the midst of the call that led to this one"
                )
            try:
                self._is_busy = True
                self._begin(write=write)
                yield self._corpus
                self._corpus.conclude(wrote=write)
                self._database.commit()
            except BaseException as error:
                if write or not isinstance(error, InputError | NotUnderstood):
                    self._corpus.drop_memory()
                self._database.abandon(error)
            finally:
                self._is_busy = False

    def answer(self, ask: Ask, question: str, seconds: float | None = None) -> Answer:
        """A question that was answered since the last write gets the same answer."""
        if seconds is not None and not seconds > 0:
            raise InputError(f"seconds must be more than zero, not {seconds}")
        with self.open(write=False) as corpus:
            return self._recent.answer(ask, corpus.memory, question, seconds)

    def _begin(self, *, write: bool) -> None:
        if self._database.reconnect_if_stale():
            self._corpus.tables, self._version = Tables(self._database.connection), -1
        self._database.begin(write=write)
        version, last = self._database.version_seen(), self._version
        if version != last:
            self._corpus.drop_memory()
        if write or version != last:
            self._version, self._recent = version, RecentAnswers()
