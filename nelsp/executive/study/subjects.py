"""Finds the articles that a question is about, however loosely it spells their titles."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nelsp.executive.abduction.graphs import Graph, Word
from nelsp.executive.abduction.search import stems_of
from nelsp.executive.entities.titles import Title
from nelsp.executive.sources.titles import fold
from nelsp.executive.study.crawler import Crawler
from nelsp.executive.study.passages import Passages
from nelsp.executive.study.terms import Term
from nelsp.language.words.morphology import analyses

MAX_TITLE_WORDS, MAX_QUESTION_WORDS = 16, 40
_HITS_COMPARED, _ARTICLES_COMPARED = 60, 6


class _Span(NamedTuple):
    start: int
    end: int
    term: Term


def subjects_in(crawler: Crawler, graph: Graph) -> list[Term]:
    """The names in it, as titles. With no name, the longest nouns that have articles."""
    words = graph.words[:MAX_QUESTION_WORDS]
    free, found = [True] * len(words), list[_Span]()
    for size in range(min(MAX_TITLE_WORDS, len(words)), 0, -1):
        starts = (n for n in range(len(words) - size + 1) if all(free[n : n + size]))
        spans = [_Span(n, n + size, t) for n in starts if (t := _titled(crawler, graph, n, size))]
        # In "queen elizabeth ii", the longer article has the better claim.
        for span in sorted(spans, key=lambda span: -len(_best(crawler, span.term).text)):
            if all(free[span.start : span.end]):
                found.append(span)
                free[span.start : span.end] = [False] * size
    named = [span for span in found if span.term.is_name]
    for start, end in _runs(words, _is_cased(graph)):
        name = graph.source(start, end)
        within = [span for span in found if span.start < end and start < span.end]
        others = [_best(crawler, span.term) for span in named if span not in within]
        is_plain = not any(Title.of(_best(crawler, s.term).title).setting for s in within)
        is_found = is_plain and not any(free[start:end])
        # A character is better looked for in the article on its book than among namesakes.
        if is_found or any(fold(name) in fold(article.text).split() for article in others):
            continue
        if title := _loose_title(crawler, graph, name):
            is_name = _is_cased(graph) or _is_proper(_best(crawler, Term(title, True)))
            span = _Span(start, end, Term(title if is_name else name, is_name))
            named = [*(s for s in named if s not in within), span] if is_name else named
            found += [] if is_name else [span]
    nouns = sorted(found, key=lambda span: -graph.weights[span.start : span.end].sum())
    return list(dict.fromkeys(span.term for span in sorted(named) or nouns[:2]))


def fit(article: Passages, question: str) -> int:
    """How many words of the question its title and its opening have."""
    opening = " ".join(article[spot].text for spot in article.opening)
    return len(stems_of(question) & stems_of(f"{article.title} {opening}"))


def _is_cased(graph: Graph) -> bool:
    return any(word.text[0].isupper() for word in graph.words[1:])


def _titled(crawler: Crawler, graph: Graph, start: int, size: int) -> Term | None:
    words, end = graph.words[start : start + size], start + size
    first, last, text = words[0], words[-1], graph.source(start, end)
    if (
        not first.text[0].isalnum()
        or last.text in ("?", ",", ".")
        or (first.tag[0] == "W" and not start)
    ):
        return None
    if _is_cased(graph):
        # "Orm" is no name of its own in "Upper Orm".
        before, after = graph.words[max(start - 1, 0)], graph.words[end : end + 1]
        is_cut = start > 1 and before.text[0].isupper() and before.is_name and first.is_name
        is_cut |= any(w.text[0].isupper() and last.text[0].isupper() for w in after)
        opens = not first.text[0].islower() and (start > 0 or first.is_name)
        is_title = opens and not is_cut and not text.isdigit() and crawler.is_title(text)
        return Term(text, True) if is_title and crawler.senses(Term(text, True)) else None
    content = [word for word in words if word.is_content]
    is_bounded = first.is_content and last.is_content
    if not content or not (is_bounded or len(words) > 2 or any(map(_seems_name, words))):
        return None
    if text.isdigit() or not (senses := crawler.senses(Term(text, True))):
        return None
    if _is_proper(senses[0]):
        # "The first time" is a song too, but a question seldom means that.
        is_meant = any(map(_seems_name, words)) or len(content) > 1 or len(words) > 3
        return Term(senses[0].name, True) if is_meant else None
    is_noun = last.tag.startswith("NN") and crawler.senses(Term(text, False))
    return Term(text, False) if is_noun else None


def _is_proper(article: Passages) -> bool:
    """Whether its own text writes its title with capitals more often than not."""
    name = article.name
    inside = re.findall(rf"(?<=[a-z,] ){re.escape(name)}\b", article.text)
    is_capital = name.istitle() or not name[1:].islower() or bool(inside)
    return is_capital and article.text.count(name.lower()) <= len(inside)


def _seems_name(word: Word) -> bool:
    is_known = any(analysis.in_dictionary for analysis in analyses(word.text.lower()))
    return word.is_name or (word.is_content and word.text.isalpha() and not is_known)


def _runs(words: tuple[Word, ...], is_cased: bool) -> Iterator[tuple[int, int]]:
    marks = "".join(
        "N" if (word.is_name and word.text[0].isupper() if is_cased else _seems_name(word)) else "."
        for word in words
    )
    return (run.span() for run in re.finditer("N+", marks))


def _best(crawler: Crawler, term: Term) -> Passages:
    return crawler.senses(Term(term.text, True))[0]


def _loose_title(crawler: Crawler, graph: Graph, name: str) -> str | None:
    """A title that has the name's words and few more, or whose article opens with the name."""
    wanted = fold(name).split()

    def extra(title: str) -> int:
        own = fold(Title.of(title).name).split()
        shorter, longer = sorted(({*own}, {*wanted}), key=len)
        return len(longer) - len(shorter) if shorter <= longer else MAX_TITLE_WORDS

    spelled_out = tuple(word for word in name.split() if len(word.rstrip(".")) > 1)
    hits = crawler.search(spelled_out, _HITS_COMPARED) if spelled_out else []
    titles = [title for title in hits if extra(title) <= 1][:_ARTICLES_COMPARED]
    articles = [article for title in titles if (article := crawler.article(title))]
    for article in filter(
        None, map(crawler.article, () if articles else hits[:_ARTICLES_COMPARED])
    ):
        subject = re.split(r" (?:is|was|are|were) ", article[article.opening[0]].text)[0]
        articles += [article] if {*wanted} <= {*re.findall(r"[\w.'-]+", fold(subject))} else []
    best = max(articles, key=lambda a: (fit(a, graph.text), len(a.text)), default=None)
    return best.title if best else None
