"""Gives one thread at a time a transaction, with a memory that matches the file."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from nelsp.errors import InputError, NotUnderstood, StoreError
from nelsp.executive.documents import Library
from nelsp.store.database import Database


class Sessions:
    def __init__(self, database: Database, library: Library) -> None:
        self._database, self._library = database, library
        self._lock = threading.RLock()
        self._closed = False
        self._version = database.version_seen()

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                self._database.connection.close()
                self._library.drop_memory()

    @contextmanager
    def open(self, *, write: bool) -> Iterator[Library]:
        with self._lock:
            if self._closed:
                raise StoreError("the knowledge base is closed")
            try:
                with self._database.transaction(write=write):
                    if (version := self._database.version_seen()) != self._version:
                        self._version = version
                        self._library.drop_memory()
                    yield self._library
                    self._library.conclude(wrote=write)
            except BaseException as error:
                if write or not isinstance(error, InputError | NotUnderstood):
                    self._library.drop_memory()
                raise
