"""Builds a source's index in the cache, once for each state of its files.

The index is built under another name and then moved into place, so a kill leaves no half of one.
"""

import hashlib
import itertools
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from nelsp.errors import InputError
from nelsp.executive.sources.cache import cache_faults, cache_file
from nelsp.executive.sources.formats import read_pages, source_files
from nelsp.executive.sources.protocol import Article, Page, Progress
from nelsp.executive.sources.titles import bare_name, fold, normal_title
from nelsp.files import faults_of

# Raise it when the tables change, or the prose that a reader makes of its format.
FORMAT_VERSION = 4
_MAX_REDIRECTS = 5
_BATCH = 2000
_SECONDS_BETWEEN_REPORTS = 2

_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA cache_size = -64000;
    CREATE TABLE about (fingerprint TEXT);
    CREATE TABLE articles (id INTEGER PRIMARY KEY, title TEXT UNIQUE, size INTEGER, text TEXT);
    CREATE TABLE names (title TEXT PRIMARY KEY, folded TEXT, bare TEXT, article INTEGER)
        WITHOUT ROWID;
    CREATE INDEX names_by_folded ON names (folded);
    CREATE INDEX names_by_bare ON names (bare) WHERE bare IS NOT NULL;
    CREATE TEMP TABLE redirects (id INTEGER PRIMARY KEY, title TEXT UNIQUE, target TEXT);
    CREATE VIRTUAL TABLE words USING fts5 (
        title, text, content = articles, content_rowid = id,
        tokenize = 'unicode61 remove_diacritics 2'
    );
"""
# Passages that share a title make one article.
_ADD_ARTICLE = """
    INSERT INTO articles (title, size, text) VALUES (?1, length(?2), ?2)
    ON CONFLICT (title) DO UPDATE
    SET size = size + length(?2), text = trim(text || char(10, 10) || ?2, char(10))
    WHERE text != ?2
"""
_ARTICLE_TITLES = "SELECT title, id FROM articles WHERE id BETWEEN ? AND ?"
_REDIRECTS_TO_NAMES = """
    SELECT redirects.title, names.article FROM redirects JOIN names ON names.title = target
    WHERE id BETWEEN ? AND ? AND redirects.title NOT IN (SELECT title FROM names)
"""
_ADD_WORDS = """
    INSERT INTO words (rowid, title, text) SELECT id, title, text FROM articles
    WHERE size > 0 AND id BETWEEN ? AND ?
"""


def current_index(source: Path, progress: Progress) -> Path:
    """The path of the source's index, which is first built if it is missing or stale."""
    files = source_files(source)
    fingerprint = _fingerprint(files)
    index = cache_file(str(source.resolve()), ".index")
    if _is_current(index, fingerprint):
        return index
    with cache_faults(index), _sole_builder(index.with_suffix(".lock"), progress):
        if not _is_current(index, fingerprint):
            draft = index.with_suffix(".draft")
            draft.unlink(missing_ok=True)
            try:
                count = _build(draft, _pages(files, progress), fingerprint, progress)
                if not count:
                    raise InputError("holds no article with any prose", source=str(source))
                draft.replace(index)
            finally:
                draft.unlink(missing_ok=True)
            progress(f"Indexed {count:,} articles")
    return index


def _fingerprint(files: list[Path]) -> str:
    digest = hashlib.sha256(str(FORMAT_VERSION).encode())
    for file in files:
        status = file.stat()
        digest.update(os.fsencode(f"{file.resolve()}\0{status.st_size}\0{status.st_mtime_ns}\0"))
    return digest.hexdigest()


def _is_current(index: Path, fingerprint: str) -> bool:
    try:
        with closing(sqlite3.connect(f"{index.as_uri()}?mode=ro", uri=True)) as database:
            return database.execute("SELECT fingerprint FROM about").fetchall() == [(fingerprint,)]
    except sqlite3.DatabaseError:
        return False


@contextmanager
def _sole_builder(lock: Path, progress: Progress) -> Iterator[None]:
    """Holds SQLite's lock on an empty file: it is portable, and ends when its process does."""
    with closing(sqlite3.connect(lock, timeout=0.2)) as database:
        for attempt in itertools.count():
            try:
                database.execute("BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                if attempt == 0:
                    progress("Waiting for another process that is indexing this source")
        yield


def _pages(files: list[Path], progress: Progress) -> Iterator[Page]:
    count, next_report = 0, 0.0
    for number, file in enumerate(files, 1):
        with faults_of(file):
            for page in read_pages(file):
                if time.monotonic() >= next_report:
                    progress(f"Indexing file {number:,} of {len(files):,}: {count:,} pages so far")
                    next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
                count += 1
                yield page


def _build(path: Path, pages: Iterable[Page], fingerprint: str, progress: Progress) -> int:
    """Writes an index, and returns the number of its articles that have prose."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript(_SCHEMA)
        for page in pages:
            title = normal_title(page.title)
            if isinstance(page, Article):
                database.execute(_ADD_ARTICLE, (title, page.text))
            else:
                database.execute(
                    "INSERT OR IGNORE INTO redirects (title, target) VALUES (?, ?)",
                    (title, normal_title(page.target)),
                )
        progress("Indexing titles and words")
        _add_names(database, "articles", _ARTICLE_TITLES)
        for _ in range(_MAX_REDIRECTS):
            _add_names(database, "redirects", _REDIRECTS_TO_NAMES)
        for batch in _batches(database, "articles"):
            database.execute(_ADD_WORDS, batch)
        database.execute("INSERT INTO about VALUES (?)", (fingerprint,))
        database.commit()
        return int(database.execute("SELECT count(*) FROM words_docsize").fetchone()[0])


def _add_names(database: sqlite3.Connection, table: str, query: str) -> None:
    for batch in _batches(database, table):
        for title, article in database.execute(query, batch).fetchall():
            bare = bare_name(title)
            database.execute(
                "INSERT INTO names VALUES (?, ?, ?, ?)",
                (title, fold(title), fold(bare) if bare != title else None, article),
            )


def _batches(database: sqlite3.Connection, table: str) -> Iterator[tuple[int, int]]:
    """Ranges of a table's ids. Short statements let Ctrl-C through."""
    [last] = database.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()
    for first in range(1, last + 1, _BATCH):
        yield first, first + _BATCH - 1
