"""Reads every article of an encyclopedia. Workers draft each, and this process merges them."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from itertools import islice
from os import PathLike, fspath
from typing import NamedTuple

from nelsp.errors import InputError, StoreError
from nelsp.executive.entities.titles import Title
from nelsp.executive.models.pair_files import parse_form
from nelsp.executive.reading.apart import ArticleDrafter, Background, Drafted
from nelsp.executive.reading.lessons import ModelSnapshot
from nelsp.executive.reading.parsing import Parser, taught_model
from nelsp.executive.reading.pipeline import credible_parses
from nelsp.executive.reading.reader import if_asserted
from nelsp.executive.session.sessions import Sessions
from nelsp.executive.sources import Article, open_source
from nelsp.executive.study.passages import Passages, Spot
from nelsp.executive.study.reports import Coverage
from nelsp.executive.study.stored_articles import StoredArticles, encyclopedia_name
from nelsp.executive.workspace.garbage import seldom_collected
from nelsp.language.words.sentences import Sentence
from nelsp.logic.forms import Form
from nelsp.store.records import Standing
from nelsp.workers import Workers

_ARTICLES_IN_A_TASK = 20
_SECONDS_BETWEEN_REPORTS = 2
_built = lru_cache(maxsize=1)(ModelSnapshot.build)


class _Setting(NamedTuple):
    """All that a worker knows, so that its results do not depend on the other workers."""

    model: ModelSnapshot
    corrections: Mapping[str, str]
    background: Background
    whole: bool

    def parser(self, title: str) -> Parser:
        return Parser(_built(self.model), Title.of(title).is_name, None, self.corrections)

    def forms(self, title: str, sentence: Sentence) -> Iterator[Form]:
        parses = credible_parses(sentence.text, self.parser(title), in_article=True)
        return if_asserted(sentence, (parse.form for parse in parses), self.corrections)


class _Drafts(NamedTuple):
    article: Passages
    sentences: dict[Spot, Drafted | str]

    def forms(self, setting: _Setting, sentence: Sentence) -> Iterator[Form]:
        """For a sentence whose draft does not hold. It is parsed again only if that form fails."""
        for spot, drafted in self.sentences.items():
            if isinstance(drafted, Drafted) and self.article[spot] == sentence:
                yield parse_form(drafted.form)
        yield from setting.forms(self.article.title, sentence)


def read_all(
    sessions: Sessions,
    source: str | PathLike[str],
    *,
    whole: bool = False,
    limit: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[str], None] | None = None,
) -> Coverage:
    """Read the opening paragraph, or the whole, of each of the first `limit` articles."""
    if limit is not None and limit < 0:
        raise InputError(f"limit must be zero or more, not {limit}")
    name = encyclopedia_name(source)
    with sessions.open(write=False) as corpus:
        model, memory = ModelSnapshot.of(corpus.tables.connection), corpus.memory
        setting = _Setting(model, taught_model(memory).corrections, Background.of(memory), whole)
        del memory  # it may be dropped while the reading goes on

    def task(articles: list[Article]) -> tuple[_Setting, list[Article]]:
        with sessions.open(write=False) as corpus:
            stored = StoredArticles(corpus, name)
            return setting, [article for article in articles if _is_due(stored, article, whole)]

    with (
        seldom_collected(),
        Workers(jobs=jobs, scheduler=scheduler) as workers,
        open_source(fspath(source), progress=progress) as encyclopedia,
        _then_unsaturated(sessions),
    ):
        start = reported = time.monotonic()
        waiting = islice(encyclopedia.articles(), limit)
        tasks = map(task, iter(lambda: list(islice(waiting, _ARTICLES_IN_A_TASK)), []))
        articles = sentences = 0
        for batch in workers.map(_draft, (task for task in tasks if task[1])):
            with sessions.open(write=True) as corpus:
                stored = StoredArticles(corpus, name)
                corpus.memory.consistency.saturate()
                for drafts in batch:
                    stored.merge(drafts.article, drafts.sentences, partial(drafts.forms, setting))
                    articles, sentences = articles + 1, sentences + len(drafts.sentences)
            if progress and (now := time.monotonic()) > reported + _SECONDS_BETWEEN_REPORTS:
                reported, rate = now, sentences / (now - start)
                progress(f"{articles:,} articles read, at {rate:.0f} sentences a second")
    with sessions.open(write=False) as corpus:
        total, counts = StoredArticles(corpus, name).studies.totals()
    return Coverage(
        name,
        total,
        articles,
        counts[Standing.ACCEPTED] + counts[Standing.UNCHECKED] + counts[Standing.LIKELY],
        counts[Standing.DISPUTED],
        counts[Standing.SKIPPED],
        time.monotonic() - start,
    )


@contextmanager
def _then_unsaturated(sessions: Sessions) -> Iterator[None]:
    try:
        yield
    finally:
        with suppress(StoreError), sessions.open(write=False) as corpus:
            corpus.stop_saturating()


def _is_due(stored: StoredArticles, article: Article, whole: bool) -> bool:
    if not stored.studies.sources_titled(article.title):
        return True
    passages = Passages(article)
    return not stored.records(passages) or bool(stored.unread(passages, _extent(passages, whole)))


def _extent(article: Passages, whole: bool) -> list[Spot]:
    return list(article.spots()) if whole else [*article.opening, *article.infobox()]


@seldom_collected()
def _draft(task: tuple[_Setting, list[Article]]) -> list[_Drafts]:
    setting, articles = task
    results = []
    for article in map(Passages, articles):
        is_doubted = setting.parser(article.title).reads_tree
        drafter, drafts = ArticleDrafter(article.title, setting.background, is_doubted), {}
        for spot in article.with_context(_extent(article, setting.whole)):
            sentence = article[spot]
            place = article.position(spot), sentence.line, sentence.column
            drafts[spot] = drafter.read(
                place, sentence.text, setting.forms(article.title, sentence)
            )
        results.append(_Drafts(article, drafts))
    return results
