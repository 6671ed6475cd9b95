"""What the words of a sentence say about the concepts in its query, wherever they stand.

The grammar can pass over any word as saying nothing, at a price that does not depend on the
meaning. A logistic regression for each concept, on the words and pairs of words, makes up for that.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from nelsp.translators.queries.datalog import template

Weights = Mapping[str, Mapping[str, float]]
"""By feature, then by label."""

_EPOCHS, _RATE, _CAUTION = 10, 0.5, 0.5
_LEAST_WEIGHT = 0.02


def labels(concepts: Iterable[str]) -> list[str]:
    """Each concept, and its predicate apart from its arguments; again with a star for a second."""
    counts = Counter(name for c in concepts for name in dict.fromkeys((c, template(c).name)))
    return [name + "*" * n for name, count in counts.items() for n in range(min(count, 2))]


def evidence(weights: Weights, words: Sequence[str]) -> dict[str, float]:
    """For each label, how much the words raise its log odds."""
    sums: dict[str, float] = {}
    for feature in _features(words):
        for label, weight in weights.get(feature, {}).items():
            sums[label] = sums.get(label, 0.0) + weight
    return sums


def train_cues(examples: Sequence[tuple[Sequence[str], Sequence[str]]], seed: int) -> Weights:
    """By AdaGrad, from the words and the labels of each example."""
    import numpy as np  # late: parsing does not need it

    rows: dict[str, int] = {}
    columns: dict[str, int] = {}
    data = [
        (
            [rows.setdefault(feature, len(rows)) for feature in _features(words)],
            [columns.setdefault(label, len(columns)) for label in found],
        )
        for words, found in examples
    ]
    counts = np.full(len(columns), 0.5)
    for _, present in data:
        counts[present] += 1
    bias = np.log(counts / (len(data) + 1 - counts))
    weights, random = np.zeros((len(rows), len(columns))), Random(seed)
    squares = np.full(weights.shape, _CAUTION)
    for _ in range(_EPOCHS):
        for features, present in random.sample(data, len(data)):
            error = -0.5 - 0.5 * np.tanh((bias + weights[features].sum(axis=0)) / 2)
            error[present] += 1
            squares[features] += error**2
            weights[features] += _RATE * error / np.sqrt(squares[features])
    names = list(columns)
    kept = (np.flatnonzero(abs(row) > _LEAST_WEIGHT) for row in weights)
    return {
        feature: {names[n]: round(float(row[n]), 2) for n in large}
        for feature, row, large in zip(rows, weights, kept, strict=True)
    }


def _features(words: Sequence[str]) -> list[str]:
    pairs = (f"{first} {second}" for first, second in zip(("", *words), (*words, ""), strict=True))
    repeated = (f"{word} *" for word, count in Counter(words).items() if count > 1)
    return list(dict.fromkeys(("", *words, *pairs, *repeated)))
