"""Looks terms up in the encyclopedia and reads passages, within a time limit. Logs each visit."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from nelsp.errors import NotUnderstood
from nelsp.executive.entities.titles import Title, is_own_name
from nelsp.executive.reading.parsing import parser_of, taught_model
from nelsp.executive.reading.pipeline import credible_parses
from nelsp.executive.reading.teaching import learn_from
from nelsp.executive.session.sessions import Sessions
from nelsp.executive.sources import Source
from nelsp.executive.sources.titles import fold
from nelsp.executive.study.passages import Passages, Spot, any_of
from nelsp.executive.study.stored_articles import StoredArticles
from nelsp.executive.study.terms import (
    Term,
    classes_in,
    concepts_in,
    is_whole,
    names_in,
    titles_in,
    unknown_words,
)
from nelsp.executive.study.trail import Purpose, Visit
from nelsp.executive.workspace.memory import Memory
from nelsp.language.parsing.parser import Parse
from nelsp.language.words.numbers import MONTHS
from nelsp.language.words.sentences import Sentence
from nelsp.logic.forms import Form
from nelsp.logic.vocabulary import concept_name
from nelsp.store.records import SentenceRecord, Standing

_DEFINING_SENTENCES = 3
_SENSES_COMPARED = 12


class OutOfTime(Exception):
    """The time limit has passed. The current article is left unread."""


@dataclass(frozen=True)
class Request:
    """Why something is to be read."""

    purpose: Purpose
    sought: str = ""
    origin: Passages | None = None
    question: str | None = None
    depth: int = 0

    def into(self, article: Passages) -> "Request":
        """The request for the words that are met in an article."""
        return replace(self, purpose=Purpose.DEFINE, origin=article, depth=self.depth + 1)


class Crawler:
    def __init__(
        self,
        sessions: Sessions,
        source: Source,
        encyclopedia: str,
        deadline: float,
        progress: Callable[[str], None],
        *,
        teach: bool,
    ) -> None:
        self.sessions, self.source, self.progress = sessions, source, progress
        self.answered = 0
        """How many questions have an answer, for the trail."""
        self.sentences_read = 0
        self.deadline = deadline
        """When reading stops, by `time.monotonic`."""
        self._encyclopedia, self._teach = encyclopedia, teach
        self._defined: dict[str, int] = {}
        """For each article, how many look-ups deep its definition has been followed."""
        self.article = lru_cache(maxsize=2000)(self._article)
        self.parse = lru_cache(maxsize=5000)(self._parse)
        self.titles = lru_cache(maxsize=50_000)(source.titles)
        self._search = lru_cache(maxsize=5000)(source.search)
        with sessions.open(write=False) as corpus:
            self.vocabulary = corpus.memory.theory.vocabulary

    @contextmanager
    def stored(self, *, write: bool) -> Iterator[StoredArticles]:
        with self.sessions.open(write=write) as corpus:
            yield StoredArticles(corpus, self._encyclopedia)

    def check_time(self) -> None:
        if time.monotonic() >= self.deadline:
            raise OutOfTime

    def parse_question(self, question: str) -> Parse | None:
        self.check_time()
        with self.sessions.open(write=False) as corpus, suppress(NotUnderstood):
            return next(parser_of(corpus.memory).parses(question), None)
        return None

    def _parse(self, article: Passages, spot: Spot) -> Parse | None:
        """The best parse of a sentence, which is not stored. It shows what to look up."""
        with self.sessions.open(write=False) as corpus, suppress(NotUnderstood):
            return next(self._parses(corpus.memory, article, article[spot].text), None)
        return None

    def is_title(self, name: str) -> bool:
        self.check_time()
        return bool(self.titles(name))

    def search(self, phrases: tuple[str, ...], limit: int) -> list[str]:
        self.check_time()
        return self._search(phrases, limit=limit)

    def is_built_in(self, concept: str) -> bool:
        """Whether the background theories already say what it means."""
        words = self.vocabulary
        return any(concept in s for s in (words.kinds, words.roles, words.attributes, words.scales))

    def terms(self, article: Passages, spot: Spot) -> list[Term]:
        """The names and unknown words of a sentence, and the nouns that a definition rests on."""
        names, words = titles_in(article[spot].text, self.is_title), []
        if parse := self.parse(article, spot):
            names += [n for n in names_in(parse.form) if not any(n in title for title in names)]
            words = unknown_words(parse)
            words += classes_in(parse.form) if spot in article.opening[:_DEFINING_SENTENCES] else []
        # A surname alone is the article's own subject, and "May" is part of a date.
        own = article.name.split()[1:][-1:] if article.name.istitle() else []
        names = [n for n in names if len(n) > 1 and n not in own and n.lower() not in MONTHS]
        words = [word for word in words if not self.is_built_in(concept_name(word.text))]
        return list(dict.fromkeys([*(Term(name, True) for name in names), *words]))

    def senses(self, term: Term, context: Passages | None = None) -> list[Passages]:
        """The articles that a term may mean. Those that mention the context come first."""
        self.check_time()
        titles = self.titles(term.text)[:_SENSES_COMPARED]
        if term.text.isupper() and not term.text.istitle():
            # The town of Usa is not the USA.
            titles = [t for t in titles if Title.of(t).name != term.text.title()]
        if not term.is_name:
            # "Pine, Arizona" and "Pine (film)" do not say what a pine is.
            titles = [t for t in titles if fold(t) == fold(term.text) or _is_sense(t, titles)]
        found = [article for title in titles if (article := self.article(title))]
        if context and term.is_name and len(found) > 1:
            mentions = any_of([context.name]).search
            found.sort(key=lambda article: not mentions(article.text))
        return found

    def define(self, terms: Iterable[Term], request: Request, levels: int) -> None:
        """Read each term's definition, and first those of the terms in it, `levels` deep."""
        for term in terms:
            if request.origin is None or fold(term.text) != fold(request.origin.name):
                for article in self.senses(term, request.origin)[:1]:
                    self.read_definition(article, replace(request, sought=term.text), levels)

    def read_definition(self, article: Passages, request: Request, levels: int) -> None:
        if self._defined.get(article.title, -1) >= levels:
            return
        self._defined[article.title] = levels
        for spot in article.opening[:_DEFINING_SENTENCES]:
            if levels:
                self.define(self.terms(article, spot), request.into(article), levels - 1)
            self.read(article, [spot], request)
            with self.stored(write=False) as stored:
                record = stored.records(article).get(article.position(spot))
            if record and record.form:
                return

    def read(self, article: Passages, spots: Iterable[Spot], request: Request) -> None:
        """Read those of the sentences that are new, with their context, in one transaction."""
        self.check_time()
        with self.sessions.open(write=True) as corpus:
            stored = StoredArticles(corpus, self._encyclopedia)
            if not (unread := stored.unread(article, spots)):
                return
            parsed: dict[tuple[int, int], Parse] = {}

            def forms(sentence: Sentence) -> Iterator[Form]:
                for parse in self._parses(corpus.memory, article, sentence.text):
                    parsed[sentence.line, sentence.column] = parse
                    yield parse.form

            source = stored.read(article, unread, forms)
            self.sentences_read += len(unread)
            understood = {
                record: parsed[record.line, record.column]
                for _, record in corpus.tables.sentences_of(source.id)
                if record.form and (record.line, record.column) in parsed
            }
            for record, parse in understood.items() if self._teach else ():
                if self._is_example(corpus.memory, article, record, parse):
                    learn_from(taught_model(corpus.memory), record.text, parse, source=source.id)
            fields = (
                request.purpose,
                request.sought,
                request.origin.title if request.origin else None,
                request.question,
                request.depth,
                len(unread),
                len(understood),
                self.answered,
            )
            words = (w for p in understood.values() for w in names_in(p.form) + concepts_in(p.form))
            new_words = stored.studies.add_visit(source.id, fields, words)
        self.progress(str(Visit(article.title, *fields, new_words)))

    def drop_outdated(self, sources: Iterable[str]) -> bool:
        """Forget those of the sources that are articles and have changed. Says whether any had."""
        with self.stored(write=False) as stored:
            titles = [title for name in set(sources) if (title := stored.studies.title_of(name))]
        articles = [article for article in map(self.article, sorted(titles)) if article]
        with self.stored(write=True) as stored:
            return sum(map(stored.drop_outdated, articles)) > 0

    def _is_example(
        self, memory: Memory, article: Passages, record: SentenceRecord, parse: Parse
    ) -> bool:
        """Whether to train on it: an accepted first sentence, with one parse that covers it."""
        if record.position > 1 or record.status is not Standing.ACCEPTED or record.reason:
            return False
        if parse.derivation is None:
            return parse.is_full and is_whole(parse.form)  # It teaches only its words.
        with suppress(NotUnderstood):
            rivals = self._parses(memory, article, record.text)
            forms = [rival.form for rival in rivals if rival.is_full]
            return is_whole(parse.form) and forms == [parse.form]
        return False

    def _parses(self, memory: Memory, article: Passages, sentence: str) -> Iterator[Parse]:
        """Parses with the article's own name known, and titles like "Trinidad and Tobago"."""

        def is_name(text: str) -> bool:
            joined = " and " in text and text[0].isupper() and text.split()[-1][0].isupper()
            return is_own_name(text, article.name) or (joined and self.is_title(text))

        self.check_time()
        return credible_parses(sentence, parser_of(memory).with_names(is_name), in_article=True)

    def _article(self, title: str) -> Passages | None:
        article = self.source.article(title)
        return passages if article and (passages := Passages(article)).opening else None


def _is_sense(title: str, titles: list[str]) -> bool:
    """Whether it is what a word redirects to, or a sense such as "Seal (animal)"."""
    qualifier = title.rpartition(" (")[2].removesuffix(")") if title.endswith(")") else None
    if qualifier is None:
        return title == titles[0] and ", " not in title
    return qualifier.islower() and qualifier.split()[-1] not in _WORKS


_WORKS = (
    "album",
    "band",
    "book",
    "disambiguation",
    "film",
    "game",
    "movie",
    "novel",
    "series",
    "song",
)
