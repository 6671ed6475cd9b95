"""The never-ending loop (Saparov 3.1)."""

import time
from collections.abc import Callable, Iterable
from os import PathLike, fspath

from nelsp.errors import InputError
from nelsp.executive.results.citations import Citations
from nelsp.executive.session.sessions import Sessions
from nelsp.executive.sources import open_source
from nelsp.executive.study.agenda import Agenda
from nelsp.executive.study.browsing import browse, starting_points
from nelsp.executive.study.crawler import Crawler, OutOfTime
from nelsp.executive.study.reports import Ending, StudyReport
from nelsp.executive.study.stored_articles import encyclopedia_name
from nelsp.executive.study.trail import Purpose, Visit
from nelsp.files import checked_text
from nelsp.store.studies import Studies

MAX_DEPTH = 50


def study(
    sessions: Sessions,
    questions: Iterable[str],
    source: str | PathLike[str],
    *,
    titles: Iterable[str] = (),
    minutes: float = 10,
    depth: int = 3,
    teach: bool = True,
    induce: bool = False,
    progress: Callable[[str], None] | None = None,
) -> StudyReport:
    """Read towards the answers to the questions, and then outwards from the titles."""
    questions, titles = _texts(questions), _texts(titles)
    if not questions and not titles:
        raise InputError("there is nothing to study: give questions or titles")
    if not minutes >= 0:
        raise InputError(f"minutes must be zero or more, not {minutes}")
    if not 1 <= depth <= MAX_DEPTH:
        raise InputError(f"depth must be from 1 to {MAX_DEPTH}, not {depth}")
    name = encyclopedia_name(source)
    with open_source(fspath(source), progress=progress) as encyclopedia:
        start = time.monotonic()
        deadline = start + 60 * minutes
        report = progress or (lambda _: None)
        crawler = Crawler(sessions, encyclopedia, name, deadline, report, teach=teach)
        agenda = Agenda(crawler, questions, induce=induce)
        with crawler.stored(write=False) as stored:
            resumed_at = len(stored.studies.visits())
        try:
            ending = _run(crawler, agenda, titles, depth)
        except OutOfTime:
            ending = Ending.TIME
        answers = agenda.last_answers()
    with sessions.open(write=False) as corpus:
        studies = Studies(corpus.tables.connection, name)
        trail = tuple(Visit(title, Purpose(p), *rest) for title, p, *rest in studies.visits())
        conflicts = tuple(map(Citations(corpus.tables).conflict, studies.disputed()))
    seconds = time.monotonic() - start
    return StudyReport(
        name, answers, trail, resumed_at, conflicts, agenda.meanings, ending, seconds
    )


def _run(crawler: Crawler, agenda: Agenda, titles: list[str], depth: int) -> Ending:
    start = starting_points(crawler, titles)
    is_open = agenda.run(depth)
    if start:
        browse(crawler, start, depth)
    agenda.finish()
    return Ending.EXHAUSTED if is_open or titles else Ending.ANSWERED


def _texts(texts: Iterable[str]) -> list[str]:
    """Without blanks and repeats. A lone string is one text, not its letters."""
    given = [texts] if isinstance(texts, str) else texts
    return list(dict.fromkeys(text for text in map(checked_text, given) if text.strip()))
