"""Takes some paragraphs of an article into a knowledge base. The caller holds the transaction.

An article is one source, however many visits it takes to read.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import count
from os import PathLike, fspath
from pathlib import Path

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.documents import Library
from nelsp.executive.reader import Reader
from nelsp.executive.study.passages import Passages
from nelsp.language.sentences import Sentence
from nelsp.logic.forms import Form
from nelsp.logic.syntax import parse_logic
from nelsp.logic.vocabulary import Vocabulary
from nelsp.store.records import SentenceRecord, SourceKind, SourceRecord
from nelsp.store.studies import Studies

Parser = Callable[[Sentence], Iterable[Form]]


class _Reader(Reader):
    def go_to(self, position: int) -> None:
        if position != self._position + 1:
            self._discourse.lose_track()
        self._position = position - 1

    def recall(self, record: SentenceRecord) -> None:
        self.go_to(record.position)
        self._position += 1
        if record.form:
            with suppress(NotUnderstood, InputError):
                self._interpret(parse_logic(record.form))
                return
        self._discourse.lose_track()

    def take(self, sentence: Sentence, forms: Iterable[Form]) -> None:
        record = SentenceRecord(self._source.id, 0, sentence.line, sentence.column, sentence.text)
        self._take_text(record, forms)


class Shelf:
    def __init__(self, library: Library, encyclopedia: str) -> None:
        self._library, self._tables = library, library.tables
        self.studies = Studies(library.tables.connection, encyclopedia)

    def unread(self, article: Passages, wanted: Iterable[int]) -> list[int]:
        """The paragraphs that have to be read for the wanted ones to be understood."""
        source = self._stored(article)
        lines = {r.line for _, r in self._tables.sentences_of(source.id)} if source else set()
        first_sentences = (
            (number, sentence)
            for number in article.with_context(wanted)
            for sentence in article.paragraphs[number].sentences[:1]
        )
        return [number for number, sentence in first_sentences if sentence.line not in lines]

    def read(self, article: Passages, numbers: list[int], parse: Parser) -> SourceRecord:
        """Read paragraphs that `unread` gave."""
        source = self._stored(article) or self._new_source(article)
        earlier = {record.position: record for _, record in self._tables.sentences_of(source.id)}
        reader = _Reader(self._library.memory, source)
        for number in article.with_context(numbers):
            sentences = article.paragraphs[number].sentences
            for position, sentence in enumerate(sentences, start=article.position(number)):
                if position in earlier:
                    reader.recall(earlier[position])
                else:
                    reader.go_to(position)
                    reader.take(sentence, _statements(sentence, parse))
        return source

    def drop_outdated(self, article: Passages) -> bool:
        """Forget what was read in an earlier text of the article. Says whether there was one."""
        for number, is_from_here in self.studies.sources_titled(article.title).items():
            source = self._tables.source(number)
            if is_from_here and source and source.digest != _digest(article):
                self._library.forget(source)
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
        _ = self._library.memory  # built before the new source is in the file
        source = self._tables.add_source(
            name, SourceKind.TEXT, _digest(article), article.title, Vocabulary()
        )
        self.studies.keep_article(source.id, article.title)
        return source


def encyclopedia_name(source: str | PathLike[str]) -> str:
    location = fspath(source)
    is_address = location.lower().startswith(("http://", "https://"))
    return location if is_address else str(Path(location).expanduser().resolve())


def _statements(sentence: Sentence, parse: Parser) -> Iterator[Form]:
    if sentence.text.rstrip("\"'”’)").endswith("?"):
        raise NotUnderstood("it is a question")
    yield from parse(sentence)


def _digest(article: Passages) -> str:
    """Unlike that of the same text read whole, as only some of this may have been read."""
    return "article:" + sha256(article.text.encode()).hexdigest()
