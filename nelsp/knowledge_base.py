"""The facade. It coordinates, and holds no algorithm."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path
from typing import Self

from nelsp.errors import InputError, NelspError, StoreError
from nelsp.executive import answering, checking
from nelsp.executive.documents import Library, Progress, read_logic_file
from nelsp.executive.results import Answer, Check, Report
from nelsp.executive.settings import open_library
from nelsp.files import checked_text, read_text
from nelsp.logic.forms import Form
from nelsp.logic.syntax import parse_logic
from nelsp.logic.theory_files import Entry, TheoryFile
from nelsp.store.database import Database
from nelsp.store.records import SourceKind

StrPath = str | PathLike[str]


class KnowledgeBase:
    """A theory with the sentences that it came from, in one file or in memory.

    `logic` is "classical" or "rules". `theories` names shipped theories or theory files; the
    default is core and geography. The settings are stored, and asking for others raises.
    """

    def __init__(
        self,
        path: StrPath | None = None,
        *,
        logic: str | None = None,
        theories: Iterable[StrPath] | None = None,
        model: StrPath | None = None,
    ) -> None:
        self._lock = threading.RLock()
        self._database = Database(None if path is None else Path(path))
        self._closed = False
        try:
            self._library = open_library(self._database, logic, theories, model)
            self._version = self._database.version_seen()
        except BaseException:
            self._database.connection.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                self._database.connection.close()
                self._library.drop_memory()

    def read(
        self, text: StrPath, *, source: str | None = None, progress: Progress | None = None
    ) -> Report:
        """Read English: a `str` is text, and a path is a file. A named source or file is replaced."""
        if not isinstance(text, str):
            path = Path(text)
            text, source = read_text(path), source or str(path.resolve())
        with self._session(write=True) as library:
            return library.read(checked_text(text), source, progress=progress)

    def load(self, path: StrPath, *, source: str | None = None) -> Report:
        """Load a theory file, or Prolog facts from a `.pl` file. A faulty file loads nothing."""
        theory = read_logic_file(Path(path).resolve())
        with self._session(write=True) as library:
            return library.load(theory, source or str(Path(path).resolve()))

    def tell(self, statement: str | Form, *, source: str | None = None) -> Report:
        """Add a logical form or a first-order formula."""
        text = checked_text(str(statement))
        entry = Entry(parse_logic(text), " ".join(text.split()), "", 1)
        with self._session(write=True) as library:
            return library.load(TheoryFile((entry,)), source)

    def ask(self, question: str) -> Answer:
        """Answer a question in English, or judge a statement."""
        with self._session(write=False) as library:
            return answering.ask(library.memory, checked_text(question))

    def query(self, question: str | Form) -> Answer:
        """Answer a logical form or a first-order formula."""
        logic = parse_logic(checked_text(str(question)))
        with self._session(write=False) as library:
            return answering.query(library.memory, logic)

    def check(self) -> Check:
        """Say whether the theory is consistent, inconsistent (with the conflict) or undecided."""
        with self._session(write=False) as library:
            return checking.check(library.memory)

    def forget(self, source: StrPath) -> None:
        """Remove a source, and all that followed from it."""
        with self._session(write=True) as library:
            tables = library.tables
            record = tables.source(fspath(source)) or tables.source(str(Path(source).resolve()))
            if record is None:
                raise InputError(f"there is no source {fspath(source)!r}")
            if record.kind is SourceKind.BACKGROUND:
                raise InputError(f"{record.name!r} is a background theory, which stays")
            library.forget(record)

    @contextmanager
    def _session(self, *, write: bool) -> Iterator[Library]:
        """One transaction, with a memory that matches the file."""
        with self._lock:
            if self._closed:
                raise StoreError("the knowledge base is closed")
            try:
                with self._database.transaction(write=write):
                    if (version := self._database.version_seen()) != self._version:
                        self._version = version
                        self._library.drop_memory()
                    yield self._library
            except BaseException as error:
                if write or not isinstance(error, NelspError):
                    self._library.drop_memory()
                raise
