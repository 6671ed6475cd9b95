"""Reads whole articles breadth first, outwards from some titles."""

from collections.abc import Iterable

from nelsp.errors import InputError
from nelsp.executive.study.passages import Passages
from nelsp.executive.study.student import Errand, Student
from nelsp.executive.study.terms import Term
from nelsp.executive.study.trail import Purpose
from nelsp.store.studies import Lead


def starting_points(student: Student, titles: Iterable[str]) -> list[Lead]:
    leads = []
    for title in titles:
        article = student.article(title) or next(iter(student.senses(Term(title, True))), None)
        if article is None:
            near = student.source.search([title], limit=3)
            hint = f"; these mention it: {', '.join(near)}" if near else ""
            raise InputError(f"the source has no article {title!r}{hint}")
        leads.append(Lead(article.title, title, None, 0))
    return leads


def browse(student: Student, start: list[Lead], depth: int) -> None:
    """Work through the stored queue. An article's terms join it when the article has been read."""
    titles, found, lead = {lead.title for lead in start}, start, None
    while True:
        with student.shelf(write=True) as shelf:
            queue = shelf.studies.queue(titles)
            queue.extend(found)
            if lead:
                queue.finish(lead)
            if (lead := queue.first()) is None or lead.depth > depth:
                queue.clear()
                return
        found = []
        if article := student.article(lead.title):
            origin = student.article(lead.origin) if lead.origin else None
            errand = Errand(Purpose.BROWSE, lead.sought, origin, depth=lead.depth)
            student.read(article, article.spots(), errand)
            found = _leads(student, article, lead.depth + 1) if lead.depth < depth else []


def _leads(student: Student, article: Passages, depth: int) -> list[Lead]:
    terms = (term for spot in article.spots() for term in student.terms(article, spot))
    return [
        Lead(sense.title, term.text, article.title, depth)
        for term in dict.fromkeys(terms)
        for sense in student.senses(term, article)[:1]
    ]
