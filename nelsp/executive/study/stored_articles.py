"""Takes some sentences of an article into a knowledge base. The caller holds the transaction.

An article is one source, however many visits it takes to read.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import count
from os import PathLike, fspath
from pathlib import Path

from nelsp.executive.reading.apart import Drafted
from nelsp.executive.reading.reader import Reader
from nelsp.executive.session.documents import Corpus
from nelsp.executive.study.passages import Passages, Spot
from nelsp.files import file_name
from nelsp.language.words.sentences import Sentence
from nelsp.logic.forms import Form
from nelsp.logic.vocabulary import Vocabulary
from nelsp.store.records import SentenceRecord, SourceKind, SourceRecord
from nelsp.store.studies import Studies

Forms = Callable[[Sentence], Iterator[Form]]
"""The forms of a sentence. It is lazy, so that `Reader` can catch its `NotUnderstood`."""


class StoredArticles:
    def __init__(self, corpus: Corpus, encyclopedia: str) -> None:
        self._corpus, self._tables = corpus, corpus.tables
        self.studies = Studies(corpus.tables.connection, encyclopedia)

    def records(self, article: Passages) -> dict[int, SentenceRecord]:
        """What has been read of an article, by position."""
        source = self._stored(article)
        return {r.position: r for _, r in self._tables.sentences_of(source.id)} if source else {}

    def unread(self, article: Passages, wanted: Iterable[Spot]) -> list[Spot]:
        """The sentences that have to be read for the wanted ones to be understood."""
        read = self.records(article)
        return [spot for spot in article.with_context(wanted) if article.position(spot) not in read]

    def read(self, article: Passages, unread: list[Spot], forms: Forms) -> SourceRecord:
        """Read these sentences. Those before them that are stored go back into the discourse."""
        earlier = self.records(article)
        source = self._stored(article) or self._new_source(article)
        reader = Reader(self._corpus.memory, source)
        opening = (spot for spot in article.opening if article.position(spot) in earlier)
        for spot in article.with_context((*opening, *unread)):
            if (position := article.position(spot)) in earlier:
                reader.restore(earlier[position])
            else:
                reader.go_to(position)
                reader.read(article[spot], forms(article[spot]))
        return source

    def merge(self, article: Passages, drafts: Mapping[Spot, Drafted | str], forms: Forms) -> None:
        """Store these sentences: from their drafts while those hold, and then from `forms`."""
        if not self._stored(article):
            reader = Reader(self._corpus.memory, self._new_source(article))
            sentences = [(article.position(s), article[s], draft) for s, draft in drafts.items()]
            if reader.merge(sentences) == len(drafts):
                return
        if unread := self.unread(article, drafts):
            self.read(article, unread, forms)

    def drop_outdated(self, article: Passages) -> bool:
        """Forget what was read in an earlier text of the article. Says whether there was one."""
        for number, is_from_here in self.studies.sources_titled(article.title).items():
            source = self._tables.source(number)
            if is_from_here and source and source.digest != _digest(article):
                self._corpus.forget(source)
                return True
        return False

    def _stored(self, article: Passages) -> SourceRecord | None:
        """The source with this very text, from whichever encyclopedia."""
        sources = map(self._tables.source, self.studies.sources_titled(article.title))
        return next((s for s in sources if s and s.digest == _digest(article)), None)

    def _new_source(self, article: Passages) -> SourceRecord:
        self.drop_outdated(article)
        names = (article.title if n == 1 else f"{article.title} ({n})" for n in count(1))
        name = next(name for name in names if not self._tables.source(name))
        _ = self._corpus.memory  # built before the new source is in the file
        source = self._tables.add_source(
            name, SourceKind.TEXT, _digest(article), article.title, Vocabulary()
        )
        self.studies.keep_article(source.id, article.title)
        return source


def encyclopedia_name(source: str | PathLike[str]) -> str:
    location = fspath(source)
    is_address = location.lower().startswith(("http://", "https://"))
    return location if is_address else file_name(Path(location).expanduser().resolve())


def _digest(article: Passages) -> str:
    """The prefix marks a source that may be read only in part, unlike one from `read`."""
    return "article:" + sha256(article.text.encode()).hexdigest()
