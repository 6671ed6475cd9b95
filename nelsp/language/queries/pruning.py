"""Leaves out unlikely phrases, for a sentence whose exact search would take too long."""

from collections.abc import Sequence
from math import inf

from nelsp.language.meanings import Word


def within_beam(words: Sequence[Word], length: int, beam: float) -> list[Word]:
    """The leaves that are in a row which covers the sentence and scores near the best such row."""
    before, after = [0.0] + [-inf] * length, [-inf] * length + [0.0]
    for word in sorted(words, key=lambda word: word.start):
        before[word.end] = max(before[word.end], before[word.start] + word.score)
    for word in sorted(words, key=lambda word: -word.end):
        after[word.start] = max(after[word.start], after[word.end] + word.score)
    return [w for w in words if before[w.start] + w.score + after[w.end] >= after[0] - beam]
