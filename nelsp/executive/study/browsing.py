"""Reads whole articles breadth first, outwards from some titles."""

from collections.abc import Iterable

from nelsp.errors import InputError
from nelsp.executive.study.crawler import Crawler, Request
from nelsp.executive.study.passages import Passages
from nelsp.executive.study.terms import Term
from nelsp.executive.study.trail import Purpose
from nelsp.store.studies import Lead


def starting_points(crawler: Crawler, titles: Iterable[str]) -> list[Lead]:
    leads = []
    for title in titles:
        article = crawler.article(title) or next(iter(crawler.senses(Term(title, True))), None)
        if article is None:
            near = crawler.source.search([title], limit=3)
            hint = f"; these mention it: {', '.join(near)}" if near else ""
            raise InputError(f"the source has no article {title!r}{hint}")
        leads.append(Lead(article.title, title, None, 0))
    return leads


def browse(crawler: Crawler, start: list[Lead], depth: int) -> None:
    """Work through the stored queue. An article's terms join it when the article has been read."""
    titles, found, lead = {lead.title for lead in start}, start, None
    while True:
        with crawler.stored(write=True) as stored:
            queue = stored.studies.queue(titles)
            queue.extend(found)
            if lead:
                queue.finish(lead)
            if (lead := queue.first()) is None or lead.depth > depth:
                queue.clear()
                return
        found = []
        if article := crawler.article(lead.title):
            origin = crawler.article(lead.origin) if lead.origin else None
            request = Request(Purpose.BROWSE, lead.sought, origin, depth=lead.depth)
            crawler.read(article, article.spots(), request)
            found = _leads(crawler, article, lead.depth + 1) if lead.depth < depth else []


def _leads(crawler: Crawler, article: Passages, depth: int) -> list[Lead]:
    terms = (term for spot in article.spots() for term in crawler.terms(article, spot))
    return [
        Lead(sense.title, term.text, article.title, depth)
        for term in dict.fromkeys(terms)
        for sense in crawler.senses(term, article)[:1]
    ]
