"""The phrases of a sentence that could be an answer, and what each is like by itself."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nelsp.executive.abduction.graphs import Graph
from nelsp.executive.abduction.vocabulary import entry
from nelsp.language.syntax.network import Table

MAX_SPAN = 20
"""The most words in a likely answer."""
ARTICLES = ("a", "an", "the")
_OPENERS = ("case", "mark", "cc", "punct", "cc:preconj", "aux", "aux:pass", "cop")
_GROUPS = {
    "tag": "NN|NNS|NNP NNPS|CD $|JJ JJR JJS|RB|VB|VBG|VBN|VBD VBZ VBP",
    "mark": "PER|ORG|LOC|MISC|TIME|NUMBER",
    "kind": "person|group|place|act event",
    "relation": """nsubj|nsubj:pass|obj|obl|obl:agent|nmod|nmod:poss|appos|conj|compound flat|amod
        |nummod|root|advcl|xcomp|ccomp|acl acl:relcl""",
    "preposition": """in at near within|on|by|of|to|from|as|for|with|like include such
        |because due since|after before during until between|through via""",
    "before": "(|, ; : —|a an|the|and or|be|call name term|to",
    "after": ")|(|,|. ;|and or|of|'s",
}
_COLUMNS = {
    (group, value): (group, values.split()[0])
    for group, text in _GROUPS.items()
    for values in text.split("|")
    for value in values.split()
}
_NUMBERS = {column: n for n, column in enumerate(dict.fromkeys(_COLUMNS.values()))}


class Spans(NamedTuple):
    """A row for each phrase."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    heads: NDArray[np.int64]
    features: Table


@lru_cache(maxsize=512)
def spans_of(graph: Graph) -> Spans:
    found: dict[tuple[int, int], int] = {}
    for start, end, head in (*_subtrees(graph), *_runs(graph)):
        if (span := _trimmed(graph, start, end)) and span[0] <= head < span[1]:
            found.setdefault(span, head)
    rows = [(*span, head) for span, head in found.items()]
    starts, ends, heads = np.array(rows, np.int64).reshape(-1, 3).T
    return Spans(starts, ends, heads, np.array([_features(graph, *r) for r in rows], np.float32))


def has_spans(graph: Graph) -> bool:
    return len(spans_of(graph).heads) > 0


def _subtrees(graph: Graph) -> Iterator[tuple[int, int, int]]:
    """Each word, with its nearest few dependents on either side."""
    words, extents = graph.words, graph.extents
    for head, word in enumerate(words):
        if not (word.is_content or word.tag == "$" or word.relation in ("root", "advcl", "ccomp")):
            continue
        children = [n for n in graph.children[head] if words[n].relation not in _OPENERS]
        starts = [head, *(extents[n][0] for n in reversed(children) if n < head)]
        ends = [head + 1, *(extents[n][1] for n in children if n > head)]
        if word.is_verb:
            starts, ends = [head, starts[-1]], ends[1:] or ends
        yield from ((start, end, head) for start, end in product(starts, ends))


def _runs(graph: Graph) -> Iterator[tuple[int, int, int]]:
    """Names and figures, which need be no subtrees."""
    words = graph.words
    for key in (lambda n: words[n].mark, lambda n: words[n].is_name, lambda n: words[n].is_figure):
        for is_run, members in groupby(range(len(words)), key):
            if is_run and (run := list(members)):
                yield run[0], run[-1] + 1, min(run, key=lambda n: len([*graph.above(n)]))


def _trimmed(graph: Graph, start: int, end: int) -> tuple[int, int] | None:
    words = graph.words
    while start < end and (words[start].lemma in ARTICLES or words[start].relation == "punct"):
        start += 1
    while start < end and words[end - 1].relation in ("punct", "cc") and words[end - 1].text != ")":
        end -= 1
    texts = [word.text for word in words[start:end]]
    is_whole = texts.count("(") == texts.count(")") and any(w.is_content for w in words[start:end])
    return (start, end) if is_whole and end - start <= MAX_SPAN else None


def _features(graph: Graph, start: int, end: int, head: int) -> list[float]:
    words, word, size = graph.words, graph.words[head], end - start
    inside, first = words[start:end], graph.first_conjunct(head)
    before, after = words[start - 1] if start else None, words[end] if end < len(words) else None
    is_determined = before is not None and before.lemma in ARTICLES
    values = (
        ("tag", word.tag),
        ("mark", word.mark),
        ("kind", "" if word.is_name else entry(word.lemma, word.tag).kind),
        ("relation", word.relation),
        ("relation", words[first].relation),
        ("preposition", graph.preposition(head)),
        ("before", before.lemma if before else ","),
        ("before", words[start - 2].lemma if is_determined and start > 1 else ""),
        ("after", after.lemma if after else "."),
    )
    flags = [0.0] * len(_NUMBERS)
    for value in values:
        if value in _COLUMNS:
            flags[_NUMBERS[_COLUMNS[value]]] = 1
    left = [words[n] for n in graph.children[head] if n < start]
    right = [words[n] for n in graph.children[head] if n >= end and words[n].relation != "punct"]
    return [
        *flags,
        *(size == 1, size == 2, 3 <= size <= 4, 5 <= size <= 8, size > 8, size / MAX_SPAN),
        sum(w.is_name for w in inside) / size,
        sum(w.is_figure for w in inside) / size,
        any(w.mark == "TIME" for w in inside),
        any(w.mark == "NUMBER" for w in inside),
        any(w.text in "$£€%" for w in inside),
        any(w.is_verb for w in inside),
        any(w.text == "," for w in inside),
        any(w.text == "(" for w in inside),
        any(w.relation == "conj" and w.head == head for w in inside),
        any(w.relation == "nmod" and w.head == head for w in inside),
        any(w.relation in ("amod", "nummod", "nmod:poss") for w in left),
        any(w.relation == "compound" for w in left),
        any(w.relation == "conj" for w in right),
        any(w.relation == "flat" for w in right),
        any(w.relation in ("obj", "xcomp", "ccomp") for w in right),
        not right,
        bool(before and before.is_name and inside[0].is_name),
        bool(after and after.is_name and inside[-1].is_name),
        bool(before and before.is_figure) or bool(after and after.is_figure),
        graph.text[: inside[0].start].endswith(('"', "“")),
        graph.text[inside[-1].end :].lstrip(".,").startswith(('"', "”")),
        float(graph.weights[head]),
        float(graph.weights[start:end].max()),
        word.probability,
        start / len(words),
    ]
