"""Fits the cost model of likely answers, and prints its figures by cross-validation.

    python scripts/abduction/train.py DATA/questions/squad.jsonl \\
        DATA/questions/squad-unanswerable.jsonl --first 1680

Each line of the files has a `text`, a `question` and an `answer` of the shape {"any": [wordings]}.
The paragraphs of an article stand together. It takes about three minutes on one core.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from ranker import RIGHT, fit_ranker

from examples import Example, alignments, claim_of, examples_of, read_tasks
from nelsp.executive.abduction.costs import SHIPPED_COSTS, CostModel, Phrase, cheapest, probability
from nelsp.executive.abduction.features import gap_features
from nelsp.language.syntax.network import Table

FOLDS, NETWORKS = 4, 4
STRAY, WRONG_GUESS = 0.3, 0.5
"""The weights of a question put to another paragraph, and of a claim made from a wrong guess."""
TRICKED = 0.13
"""The share of trick questions that may get an answer with a probability of one half."""
PENALTY, LEAST_WEIGHT = 1.0, 0.1


class Guess(NamedTuple):
    """A phrase that a model chose for a question that it was not trained on."""

    example: Example
    rank: int
    phrase: Phrase
    measures: Table
    is_right: bool


def held_out_guesses(examples: Sequence[Example]) -> Iterator[Guess]:
    texts = list(dict.fromkeys(example.task.text for example in examples))
    folds = {text: n * FOLDS // len(texts) for n, text in enumerate(texts)}
    for fold in range(FOLDS):
        model = fit_ranker([e for e in examples if folds[e.task.text] != fold], NETWORKS)
        for example in (e for e in examples if folds[e.task.text] == fold):
            for rank, (phrase, measures) in enumerate(cheapest(example.found, model)):
                fit = example.fits[example.found.phrases.index(phrase)]
                yield Guess(example, rank, phrase, measures, bool(fit >= RIGHT))


def claims(guesses: Sequence[Guess]) -> Iterator[tuple[Table, bool, float]]:
    """Questions with their gaps filled: by the answer, a wrong guess, or another text's answer."""
    earlier: dict[str, tuple[str, Phrase]] = {}
    for guess in (guess for guess in guesses if guess.rank == 0):
        (task, found, fits), question = guess.example, guess.phrase.alignment.question
        fillers = [] if guess.is_right else [(guess.phrase, False, WRONG_GUESS)]
        if fits.max() >= RIGHT:
            fillers.append((answer := found.phrases[fits.argmax()], True, 1.0))
            text, foreign = earlier.setdefault(question.sort, (task.text, answer))
            if text != task.text:
                fillers.append((foreign, False, 1.0))
                earlier[question.sort] = task.text, answer
        for filler, is_true, weight in fillers:
            if some := alignments(claim_of(question, filler), task.text):
                yield gap_features(max(some, key=lambda a: a.coverage)), is_true, weight


def regression(rows: Sequence[tuple[Table, bool, float]]) -> Table:
    """Weighted logistic regression, by Newton's method."""
    measures, truths, counts = map(np.array, zip(*rows, strict=True))
    inputs = np.hstack((measures, np.ones((len(rows), 1))))
    weights = np.zeros(inputs.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (counts * (chances - truths)) + PENALTY * weights
        curve = inputs.T * (counts * chances * (1 - chances)) @ inputs
        weights -= np.linalg.solve(curve + PENALTY * np.eye(len(weights)), slope)
    return weights.astype(np.float32)


def _telling(guess: Guess, right: Table) -> tuple[Table, bool, float]:
    """What matters is to tell right answers from the false ones that look right."""
    is_answerable = bool(guess.example.task.answers)
    weight = guess.is_right if is_answerable else probability(guess.measures, right)
    return guess.measures, is_answerable, weight + LEAST_WEIGHT


def calibrated(model: CostModel, guesses: Sequence[Guess]) -> CostModel:
    """The bias of `answerable` is the highest at which few enough trick questions get an answer."""
    plain = [guess for guess in guesses if not guess.example.task.is_trick]
    weights = (1.0 if guess.example.task.answers else STRAY for guess in plain)
    right = regression([(g.measures, g.is_right, w) for g, w in zip(plain, weights, strict=True)])
    firsts = [guess for guess in guesses if guess.rank == 0]
    answerable = regression([_telling(guess, right) for guess in firsts])
    model = model._replace(right=right, answerable=answerable)
    tricks = [guess.measures for guess in firsts if guess.example.task.is_trick]
    answerable[-1] += 1
    while np.mean([model.probability(measures) >= 0.5 for measures in tricks]) > TRICKED:
        answerable[-1] -= 0.02
    return model


def report(guesses: Sequence[Guess], model: CostModel) -> None:
    firsts = [guess for guess in guesses if guess.rank == 0]
    tricks = np.array([guess.example.task.is_trick for guess in firsts])
    chances = np.array([model.probability(guess.measures) for guess in firsts])
    right = np.array([guess.is_right for guess in firsts])
    answerable = np.array([bool(guess.example.task.answers) for guess in firsts])
    for least in (0, 0.5, 0.8):
        given = answerable & (chances >= least)
        print(
            f"from {least}: {right[given].sum() / answerable.sum():.1%} right,"
            f" precision {right[given].mean():.1%}, mean probability {chances[given].mean():.1%};"
            f" {(chances[tricks] >= least).mean():.1%} of the unanswerable get an answer"
        )


def fit(examples: Sequence[Example]) -> CostModel:
    guesses = list(held_out_guesses(examples))
    model = calibrated(fit_ranker(examples, NETWORKS), guesses)
    report(guesses, model)
    return model._replace(claims=regression(list(claims(guesses))))


def save(model: CostModel, path: Path) -> None:
    arrays = {name: array.astype(np.float16) for name, array in model._asdict().items()}
    np.savez_compressed(path, allow_pickle=False, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answerable", type=Path)
    parser.add_argument("unanswerable", type=Path)
    parser.add_argument("--first", type=int, required=True, help="lines of the first file to use")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED_COSTS)
    args = parser.parse_args()
    tasks = read_tasks(args.answerable, args.unanswerable, args.first)
    save(fit(list(examples_of(tasks))), args.output)


if __name__ == "__main__":
    main()
