"""Reads every article of an encyclopedia. Workers parse, and this process keeps the theory."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from os import PathLike, fspath

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.entities.titles import Title
from nelsp.executive.reading.lessons import ModelSnapshot
from nelsp.executive.reading.parsing import Parser
from nelsp.executive.reading.pipeline import credible_parses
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
        model = ModelSnapshot.of(corpus.tables.connection)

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
        for batch in workers.map(_parse, ((model, batch, whole) for batch in batches)):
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
    return list(article.spots()) if whole else [*article.opening, *article.infobox()]


@seldom_collected()
def _parse(task: tuple[ModelSnapshot, list[Article], bool]) -> list[_Parsed]:
    """A worker knows no name but the title, so its parses do not depend on the other workers."""
    snapshot, articles, whole = task
    model, results = _built(snapshot), []
    for article in map(Passages, articles):
        spots, parser = _extent(article, whole), Parser(model, Title.of(article.title).is_name)
        readings = {article[spot]: _readings(article[spot].text, parser) for spot in spots}
        results.append(_Parsed(article, spots, readings))
    return results


def _readings(sentence: str, parser: Parser) -> tuple[Form, ...] | str:
    forms = []
    try:
        for parse in credible_parses(sentence, parser, in_article=True):
            forms.append(parse.form)
    except NotUnderstood as error:
        return tuple(forms) or str(error)
    return tuple(forms)
