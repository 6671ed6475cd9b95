"""Reads whole articles breadth first, outwards from some titles."""

from collections.abc import Iterable

from nelsp.errors import InputError
from nelsp.executive.study.reports import Purpose
from nelsp.executive.study.student import Errand, Student
from nelsp.executive.study.terms import Term
from nelsp.store.studies import Lead


def start_from(student: Student, titles: Iterable[str]) -> None:
    leads = []
    for title in titles:
        article = student.article(title) or next(iter(student.senses(Term(title, True))), None)
        if article is None:
            near = student.source.search([title], limit=3)
            hint = f"; these mention it: {', '.join(near)}" if near else ""
            raise InputError(f"the source has no article {title!r}{hint}")
        leads.append(Lead(article.title, title, None, 0))
    with student.shelf(write=True) as shelf:
        shelf.studies.enqueue(leads)


def browse(student: Student, depth: int) -> None:
    """Work through the stored queue. An article's terms join it when the article has been read."""
    while True:
        with student.shelf(write=False) as shelf:
            lead = shelf.studies.next_lead(depth)
        if lead is None:
            return
        following = []
        if article := student.article(lead.title):
            origin = student.article(lead.origin) if lead.origin else None
            errand = Errand(Purpose.BROWSE, lead.sought, origin, depth=lead.depth)
            student.read(article, range(len(article.paragraphs)), errand)
            sentences = (s for paragraph in article.paragraphs for s in paragraph.sentences)
            terms = (
                t for n, s in enumerate(sentences) for t in student.terms(s.text, defining=n == 0)
            )
            following = [
                Lead(sense.title, term.text, article.title, lead.depth + 1)
                for term in dict.fromkeys(terms)
                for sense in student.senses(term, article)[:1]
            ]
        with student.shelf(write=True) as shelf:
            shelf.studies.enqueue(following)
            shelf.studies.finish_lead(lead.title)
