"""Looks articles up in a finished index."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from nelsp.executive.sources.cache import cache_faults, shared_connection
from nelsp.executive.sources.prose import printable
from nelsp.executive.sources.protocol import Article, Source
from nelsp.executive.sources.titles import distance, fold, normal_title

_NAMED = """
    SELECT names.title, articles.title FROM names JOIN articles ON articles.id = names.article
    WHERE {} ORDER BY articles.size DESC, names.title
"""
# A phrase in the title counts for as much as ten in the text.
_SEARCH = """
    SELECT title FROM articles JOIN (
        SELECT rowid AS id, bm25(words, 10, 1) AS score FROM words WHERE words MATCH ?
        ORDER BY score, id LIMIT ?
    ) USING (id) ORDER BY score, id
"""


class Index(Source):
    def __init__(self, path: Path) -> None:
        self._path = path
        # An index is replaced whole and never changed, so reading it needs no locks.
        with cache_faults(path):
            self._database = shared_connection(f"{path.as_uri()}?mode=ro&immutable=1")

    def article(self, title: str) -> Article | None:
        found = self._named(title, "folded = ?1")
        if not found:
            return None
        [row] = self._rows("SELECT title, text FROM articles WHERE title = ?", found[0])
        return Article(*row)

    def titles(self, name: str) -> list[str]:
        return self._named(name, "folded = ?1 OR bare = ?1")

    def search(self, phrases: Sequence[str], *, limit: int = 10) -> list[str]:
        quoted = ['"{}"'.format(printable(phrase).replace('"', " ")) for phrase in phrases]
        if not quoted or limit <= 0:
            return []
        return [title for (title,) in self._rows(_SEARCH, " ".join(quoted), limit)]

    def articles(self) -> Iterator[Article]:
        for row in self._rows("SELECT title, text FROM articles WHERE size > 0 ORDER BY id"):
            yield Article(*row)

    def close(self) -> None:
        self._database.close()

    def _named(self, name: str, condition: str) -> list[str]:
        name = normal_title(name)
        rows = self._rows(_NAMED.format(condition), fold(name))
        nearest_first = sorted(rows, key=lambda row: distance(name, row[0]))
        return list(dict.fromkeys(title for _, title in nearest_first))

    def _rows(self, query: str, *values: object) -> Iterator[Any]:
        with cache_faults(self._path):
            cursor = self._database.execute(query, values)
            while rows := cursor.fetchmany(100):
                yield from rows
