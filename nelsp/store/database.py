"""Opens the SQLite file of a knowledge base."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import NoReturn

from nelsp.errors import StoreError

FORMAT_VERSION = 2
_UPGRADES = {1: "bundles.sql"}
"""The script that takes a file from each version to the next."""
APPLICATION_ID = 0x4E454C53
SECONDS_TO_WAIT_FOR_WRITER = 10
_SECONDS_DEAF = 0.5
"""SQLite waits for a lock this long at a time, during which Ctrl-C has no effect."""
_CACHE_KIB = 200_000
_PAGES_IN_LOG = 16_000
"""With SQLite's usual 1,000, nearly every commit to a large file would wait for the disk."""
_REASONS = {
    "locked": "another process is writing to it; try again when that has finished",
    "malformed": "the file is damaged",
    "not a database": "not a nelsp knowledge base",
    "readonly": "it is read-only, or its folder is, or a -wal or -shm file beside it",
}


class Database:
    def __init__(self, path: Path | None) -> None:
        self.name = str(path or "the knowledge base")
        self._path = path.resolve() if path else None
        self._connect()

    def _connect(self) -> None:
        address = self._path.as_uri() if self._path else ":memory:"
        self._frozen: tuple[int, ...] | None = None
        """The state of a file that is read without locks."""
        if self._path and _is_read_only(self._path):
            # To read with locks, SQLite makes -wal and -shm files. A read-only folder forbids that,
            # and those of a read-only file stay behind. Where a writer has made them, they serve.
            self._frozen = _state_without_log(self._path)
            address += "?mode=ro&immutable=1" if self._frozen else "?mode=ro"
        with self.errors():
            self.connection = sqlite3.connect(
                address,
                uri=True,
                timeout=_SECONDS_DEAF,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            with self.errors():
                # Calling into Python lets it handle Ctrl-C, which then interrupts the statement.
                self.connection.set_progress_handler(lambda: 0, 200_000)
                _patiently(self._prepare)
        except BaseException:
            self.connection.close()
            raise

    def reconnect_if_stale(self) -> bool:
        """Whether there is a new `connection`, as another user has written to a read-only file."""
        if is_stale := self._is_stale():
            self.connection.close()
            self._connect()
        return is_stale

    def _is_stale(self) -> bool:
        return bool(self._path and self._frozen and self._frozen != _state_without_log(self._path))

    @contextmanager
    def errors(self) -> Iterator[None]:
        """Turn SQLite's errors into ours."""
        try:
            yield
        except (sqlite3.Error, StoreError) as error:
            if (reason := str(error)).startswith(self.name):
                raise
            if reason == "interrupted":
                raise KeyboardInterrupt from None
            reason = next((ours for sign, ours in _REASONS.items() if sign in reason), reason)
            raise StoreError(f"{self.name}: {reason}") from error

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        """All or nothing. A reader sees one state of the file throughout."""
        try:
            self.begin(write=write)
            yield
            self.commit()
        except BaseException as error:
            self.abandon(error)

    def begin(self, *, write: bool) -> None:
        """Start a transaction. End it with `commit`, or with `abandon` after any error."""
        if write:
            _patiently(lambda: self.connection.execute("BEGIN IMMEDIATE"))
            self._upgrade()
        else:
            self.connection.execute("BEGIN")

    def commit(self) -> None:
        if self._is_stale():
            raise StoreError(f"{self.name}: another user wrote to it meanwhile; ask again")
        self.connection.execute("COMMIT")  # the connection's own method compiles it each time

    def abandon(self, error: BaseException) -> NoReturn:
        """Roll back, and raise the error that was the cause."""
        with self.errors():
            self.connection.rollback()
            raise error

    def version_seen(self) -> int:
        """Changes when another connection has written."""
        return self._number("PRAGMA data_version")

    def _prepare(self) -> None:
        if self._is_empty():
            self.connection.execute("PRAGMA journal_mode = WAL")
            with self.transaction(write=True):
                if self._is_empty():
                    self._create()
        if self._number("PRAGMA application_id") != APPLICATION_ID:
            raise StoreError(f"{self.name}: not a nelsp knowledge base")
        if (version := self._number("PRAGMA user_version")) > FORMAT_VERSION:
            raise StoreError(f"{self.name}: its format, version {version}, needs a newer nelsp")
        self.connection.execute("PRAGMA foreign_keys = ON")
        self.connection.execute("PRAGMA synchronous = NORMAL")
        self.connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        self.connection.execute(f"PRAGMA wal_autocheckpoint = {_PAGES_IN_LOG}")

    def _create(self) -> None:
        scripts = (file.name for file in files("nelsp.store").iterdir())
        for name in sorted(name for name in scripts if name.endswith(".sql")):
            self._run_script(name)
        self.connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self.connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _upgrade(self) -> None:
        """Only along with a write, so that asking never changes a file."""
        while (version := self._number("PRAGMA user_version")) in _UPGRADES:
            self._run_script(_UPGRADES[version])
            self.connection.execute(f"PRAGMA user_version = {version + 1}")

    def _run_script(self, name: str) -> None:
        # One by one, as executescript would commit first.
        statement = ""
        for line in files("nelsp.store").joinpath(name).read_text("utf-8").splitlines():
            statement += line + "\n"
            if sqlite3.complete_statement(statement):
                self.connection.execute(statement)
                statement = ""

    def _is_empty(self) -> bool:
        tables = self._number("SELECT count(*) FROM sqlite_master")
        return not tables and not self._number("PRAGMA application_id")

    def _number(self, query: str) -> int:
        return int(self.connection.execute(query).fetchone()[0])


def _is_read_only(path: Path) -> bool:
    is_file = os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises for some faults)
    return is_file and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))


def _state_without_log(path: Path) -> tuple[int, ...] | None:
    """What a write would change. None if the file is gone, or a part of it is still in its log."""
    with suppress(OSError):
        if Path(f"{path}-wal").stat().st_size:
            return None
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def _patiently(attempt: Callable[[], object]) -> None:
    """Try again for as long as another process holds the lock, up to the limit."""
    deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_WRITER
    while True:
        try:
            attempt()
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
