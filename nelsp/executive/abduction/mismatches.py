"""Signs that a question is about something else than the sentence that seems to answer it."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from functools import lru_cache

import numpy as np

from nelsp.executive.abduction.alignment import DERIVED, RELATED, SAME, Alignment, are_opposite
from nelsp.executive.abduction.graphs import Role, Word
from nelsp.executive.abduction.vocabulary import is_contrary
from nelsp.language.syntax.network import Table

_NEGATIVE_PREFIXES = ("un", "non", "dis", "in", "im", "anti")


def mismatch_features(
    alignment: Alignment, answer: Container[int], others: Sequence[Alignment]
) -> Table:
    """`answer` has the places of the answer's words. `others` are the sentences found besides."""
    question, inexact = alignment.question, alignment.inexact
    asked, stated = question.graph.words, alignment.passage.graph.words
    lemmas = {word.lemma for word in asked}
    spare = [m for m, w in enumerate(stated) if w.is_content and w.lemma not in lemmas]
    spare = [m for m in spare if m not in answer]
    absent = [
        n for n in np.flatnonzero(question.weights).tolist() if alignment.likeness[n].max() < SAME
    ]
    elsewhere = [n for n in inexact if any(a.likeness[n].max() >= DERIVED for a in others)]
    is_equal = np.array([[one.lemma == other.lemma for other in stated] for one in asked])
    support, one, other = _replacement(alignment, is_equal, absent, spare)
    run = _longest_run(is_equal)
    measures = (
        any(_differ_in_a_part(asked[n], stated[m]) for n in absent for m in spare),
        any(_are_like_figures(asked[n], stated[m]) for n in inexact for m in spare),
        question.weights[elsewhere].sum(),
        any(asked[n].is_name and not alignment.in_context[n] for n in elsewhere),
        _has_more_of_an_opposite(alignment),
        any(
            asked[n].tag[0] in "JR" and asked[n].lemma.startswith(_NEGATIVE_PREFIXES)
            for n in inexact
        ),
        question.focus in inexact,
        min(len({*inexact} - {question.focus, question.verb}), 3) / 3,
        support * (alignment.likeness[one, other] < RELATED),
        support > 0 and asked[one].tag[0] == "J",
        min(run, 8) / 8,
        run / len(asked),
        min(len(asked), 20) / 20,
        _has_another_in_a_role(alignment),
    )
    return np.array(measures, np.float32)


def _replacement(
    alignment: Alignment, is_equal: Table, absent: Sequence[int], spare: Sequence[int]
) -> tuple[float, int, int]:
    """The two words that most plainly stand in one place, and the share of equal neighbours."""
    asked, stated = alignment.question.graph.words, alignment.passage.graph.words
    equal = np.pad(is_equal, 2).astype(int)
    before = equal[1:-3, 1:-3] * (1 + equal[:-4, :-4])
    after = equal[3:-1, 3:-1] * (1 + equal[4:, 4:])
    pairs = ((n, m) for n in absent for m in spare if asked[n].tag[0] == stated[m].tag[0])
    return max((((before[n, m] + after[n, m]) / 4, n, m) for n, m in pairs), default=(0, 0, 0))


def _longest_run(is_equal: Table) -> int:
    """The most words in a row that the two have in common."""
    runs = np.zeros((len(is_equal) + 1, is_equal.shape[1] + 1), int)
    for n, row in enumerate(is_equal):
        runs[n + 1, 1:] = (runs[n, :-1] + 1) * row
    return int(runs.max())


def _differ_in_a_part(one: Word, other: Word) -> bool:
    """As "short-term" and "long-term" do."""
    ours, theirs = ({*re.split("[-–]", word.text.lower())} for word in (one, other))
    return bool(ours & theirs and ours - theirs)


def _are_like_figures(one: Word, other: Word) -> bool:
    return one.is_figure and other.is_figure and one.mark == other.mark


@lru_cache(maxsize=4)  # the best phrases often share a sentence
def _has_more_of_an_opposite(alignment: Alignment) -> bool:
    """As "rises as pay rises" has, against "falls as pay rises"."""
    asked, stated = alignment.question.graph.words, alignment.passage.graph.words
    content = [word for word in asked if word.is_content]
    more = Counter(word.lemma for word in stated) - Counter(word.lemma for word in asked)
    return any(
        are_opposite(one, other) or is_contrary(one.lemma, other.lemma)
        for other in stated
        if other.is_content and other.lemma in more
        for one in content
    )


def _has_another_in_a_role(alignment: Alignment) -> bool:
    """Whether a verb of both has another agent or patient in the sentence."""
    roles = alignment.passage.graph.roles
    return any(
        role in (Role.AGENT, Role.PATIENT) and roles[head, word] != role and role in roles[head]
        for (verb, role, _), head, word in alignment.paired_links()
        if alignment.is_same(verb, head)
    )
