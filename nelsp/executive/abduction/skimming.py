"""Ranks the sentences of an article by their promise for a question. Nothing is parsed for that.

A study reads the best of them, and likely answers are sought in the best of those that were read.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import log

from nelsp.executive.abduction.patterns import PRONOUNS, uses_in
from nelsp.executive.abduction.questions import Question
from nelsp.executive.abduction.search import forms_of, stems_of
from nelsp.language.words.relatives import words_related_to

BY_RELATIVE, BY_PATTERN, BY_SORT, BY_POSITION = 0.5, 1.0, 0.25, 0.25
"""What these add to a sentence's score, where having all of the question's words gives 1."""
_SIGNS = {
    "time": re.compile(r"\b\d{3,4}s?\b|\bcentur"),
    **dict.fromkeys(("count", "amount"), re.compile(r"\d|\b(?:two|three|four|five|six|million)\b")),
    "reason": re.compile(r"\b(?:because|due to|so that|in order|reason|caused?)\b"),
}
_NAME = re.compile(r"(?<!^)\b[A-Z]\w+")

Reliabilities = Mapping[str, float]
"""For each pattern, how surely a name in it answers the question."""


def scores(
    question: Question, title: str, sentences: Sequence[str], patterns: Reliabilities
) -> list[float]:
    """One for each sentence. The words of the title hold of them all, and so count for nothing."""
    stems, found = [stems_of(sentence) for sentence in sentences], [0.0] * len(sentences)
    terms = []
    for forms, relatives, weight in _terms(question, stems_of(title)):
        hits = sum(not forms.isdisjoint(own) for own in stems)
        terms.append((forms, relatives, weight * log(1 + (len(stems) + 1) / (max(hits, 1) + 0.5))))
    total = sum(weight for *_, weight in terms)
    words = {stem for pattern in patterns for stem in forms_of(pattern.split()[0])}
    known = f"{title} {question.graph.text}".lower()
    for n, (sentence, own) in enumerate(zip(sentences, stems, strict=True)):
        for forms, relatives, weight in terms:
            found[n] += weight / total * (1 if forms & own else BY_RELATIVE * bool(relatives & own))
        if not words.isdisjoint(own):
            new = (u for u in uses_in(sentence) if u.name.lower() not in PRONOUNS)
            used = (p for use in new if use.name.lower() not in known for p in use.patterns)
            found[n] += BY_PATTERN * max((patterns.get(p, 0) for p in used), default=0)
        signs = _SIGNS.get(question.sort, _NAME).findall(sentence)
        found[n] += BY_SORT * any(sign.lower() not in known for sign in signs)
        found[n] += BY_POSITION / (1 + n) ** 0.5
    return found


def _terms(
    question: Question, title: frozenset[str]
) -> Iterator[tuple[frozenset[str], frozenset[str], float]]:
    for word, weight in zip(question.graph.words, question.weights.tolist(), strict=True):
        if weight and (forms := forms_of(word.lemma) | stems_of(word.text)).isdisjoint(title):
            related = () if word.is_name else words_related_to(word.lemma)
            yield forms, stems_of(" ".join(w for w in sorted(related) if "_" not in w)), weight
