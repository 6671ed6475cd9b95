"""Fits the networks that give each phrase its cost, by Adam on the likelihood of the answers."""

from collections.abc import Sequence

import numpy as np

from examples import Example
from nelsp.executive.abduction.costs import CostModel
from nelsp.language.syntax.network import Table

UNITS, EPOCHS, BATCH = 48, 8, 16
RATE, DROPOUT = 0.01, 0.3
DECAY = (0.002, 0.002, 0.01)
"""Of the hidden, output and direct weights."""
RIGHT = 0.5
"""A phrase is right if its words overlap those of an answer so much."""
_UNFITTED = np.zeros(0, np.float32)


def fit_ranker(examples: Sequence[Example], networks: int) -> CostModel:
    """The mean of several networks, which is one wider network."""
    usable = [example for example in examples if example.fits.max() >= RIGHT]
    hidden, output, direct = zip(*(_fit(usable, seed) for seed in range(networks)), strict=True)
    parts = np.hstack(hidden), np.hstack(output) / networks, np.mean(direct, axis=0)
    return CostModel(*parts, _UNFITTED, _UNFITTED, _UNFITTED)


def _fit(examples: Sequence[Example], seed: int) -> list[Table]:
    random = np.random.default_rng(seed)
    size, asked = examples[0].found.features.shape[1], len(examples[0].found.question)
    shapes = (size + asked, UNITS), (UNITS,), (size, asked)
    weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    weights[2] *= 0
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))
    orders = [random.permutation(len(examples)) for _ in range(EPOCHS)]
    batches = np.array_split(np.concatenate(orders), EPOCHS * len(examples) // BATCH)
    for step, batch in enumerate(batches, start=1):
        gradients = zip(*(_gradients(examples[n], weights, random) for n in batch), strict=True)
        rate = RATE * (1 - step / len(batches)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for n, parts in enumerate(gradients):
            penalty = DECAY[n] * weights[n]
            if n == 2:
                penalty[:, -1] /= 10  # these hold for every question
            gradient = sum(parts) / len(batch) + penalty
            means[n] += 0.1 * (gradient - means[n])
            squares[n] += 0.01 * (gradient**2 - squares[n])
            weights[n] -= rate * means[n] / (np.sqrt(squares[n]) + 1e-6)
    return weights


def _gradients(
    example: Example, weights: Sequence[Table], random: np.random.Generator
) -> tuple[Table, Table, Table]:
    hidden, output, direct = weights
    phrases, question = example.found.features, example.found.question
    size = phrases.shape[1]
    kept = (random.random(UNITS) > DROPOUT) / np.float32(1 - DROPOUT)
    units = (phrases @ hidden[:size] + question @ hidden[size:]).clip(0) * kept
    scores = units @ output + phrases @ (direct @ question)
    shares = np.exp(scores - scores.max())
    wanted = (shares + 1e-20) * example.fits**4 * (example.fits >= RIGHT)
    errors = shares / shares.sum() - wanted / wanted.sum()
    back = errors[:, None] * (units > 0) * (output * kept)
    to_hidden = np.vstack((phrases.T @ back, np.outer(question, back.sum(0))))
    return to_hidden, errors @ units, np.outer(errors @ phrases, question)
