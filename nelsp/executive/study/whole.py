"""Reads every article of an encyclopedia. Workers parse, and this process keeps the theory."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from os import PathLike, fspath

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.entities.titles import is_own_name
from nelsp.executive.reading.credence import credible
from nelsp.executive.reading.parsing import MARGIN, RIVALS
from nelsp.executive.session.sessions import Sessions
from nelsp.executive.sources import Article, open_source
from nelsp.executive.study.passages import Passages, Spot
from nelsp.executive.study.reports import Coverage
from nelsp.executive.study.stored_articles import StoredArticles, encyclopedia_name
from nelsp.executive.workspace.garbage import seldom_collected
from nelsp.language.model import english_model
from nelsp.language.parsing.parser import NoKnowledge, parses
from nelsp.language.words.sentences import Sentence
from nelsp.logic.forms import Form
from nelsp.store.records import Standing
from nelsp.workers import Workers

_ARTICLES_IN_A_TASK = 20
_SECONDS_BETWEEN_REPORTS = 2


@dataclass(frozen=True)
class _Parsed:
    article: Passages
    spots: list[Spot]
    readings: dict[Sentence, tuple[Form, ...] | str]
    """The forms of each sentence, or why it has none."""

    def forms(self, sentence: Sentence) -> Iterator[Form]:
        if isinstance(found := self.readings[sentence], str):
            raise NotUnderstood(found)
        yield from found


@dataclass(frozen=True)
class _Title(NoKnowledge):
    """All that a worker knows, so that its parses do not depend on how far the reading is."""

    name: str

    def is_name(self, text: str) -> bool:
        return is_own_name(text, self.name)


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

    def is_unread(article: Article) -> bool:
        passages = Passages(article)
        with sessions.open(write=False) as corpus:
            stored = StoredArticles(corpus, name)
            return not stored.records(passages) or bool(
                stored.unread(passages, _extent(passages, whole))
            )

    with (
        seldom_collected(),
        Workers(jobs=jobs, scheduler=scheduler) as workers,
        open_source(fspath(source), progress=progress) as encyclopedia,
    ):
        start = reported = time.monotonic()
        waiting = filter(is_unread, islice(encyclopedia.articles(), limit))
        batches = iter(lambda: list(islice(waiting, _ARTICLES_IN_A_TASK)), [])
        articles = sentences = 0
        for batch in workers.map(_parse, ((batch, whole) for batch in batches)):
            with sessions.open(write=True) as corpus:
                stored = StoredArticles(corpus, name)
                for parsed in batch:
                    unread = stored.unread(parsed.article, parsed.spots)
                    stored.read(parsed.article, unread, parsed.forms)
                    articles, sentences = articles + 1, sentences + len(parsed.readings)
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


def _extent(article: Passages, whole: bool) -> list[Spot]:
    return list(article.spots()) if whole else article.opening


@seldom_collected()
def _parse(task: tuple[list[Article], bool]) -> list[_Parsed]:
    articles, whole = task
    results = []
    for article in map(Passages, articles):
        spots, title = _extent(article, whole), _Title(article.name)
        readings = {article[spot]: _readings(article[spot].text, title) for spot in spots}
        results.append(_Parsed(article, spots, readings))
    return results


def _readings(sentence: str, title: _Title) -> tuple[Form, ...] | str:
    forms = []
    try:
        found = partial(parses, sentence, english_model(), RIVALS, title, margin=MARGIN)
        for parse in credible(sentence, found, in_article=True):
            forms.append(parse.form)
    except NotUnderstood as error:
        return tuple(forms) or str(error)
    return tuple(forms)
