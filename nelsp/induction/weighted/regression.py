"""Logistic regression on facts of which only a share, the coverage, is stated.

A pair is true with probability σ(features · weights), and stated with that times the coverage.
"""

from dataclasses import dataclass

import numpy as np

from nelsp.induction.prediction import Vector
from nelsp.induction.weighted.examples import Examples

MIN_COVERAGE, MAX_COVERAGE = 0.5, 0.95
_ITERATIONS, _TOLERANCE, _NEGLIGIBLE = 40, 0.2, 1e-4


@dataclass(frozen=True)
class Fit:
    weights: Vector
    coverage: float
    log_probability: float
    residuals: Vector
    """For each pair, the slope of the log likelihood in its log odds."""
    information: Vector
    """For each pair, the expected curvature."""


def logistic(log_odds: Vector) -> Vector:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -500, 500))))


def fit(examples: Examples, features: Vector, variances: Vector, start: Vector) -> Fit:
    """The likeliest weights under a normal prior, and the coverage, by Fisher scoring.

    The last parameter is the log odds of where the coverage lies in its range.
    """
    stated, counts, precisions = examples.stated, examples.weights, np.append(1 / variances, 1)

    def coverage_at(point: Vector) -> float:
        return MIN_COVERAGE + (MAX_COVERAGE - MIN_COVERAGE) * float(logistic(point[-1]))

    def objective(point: Vector) -> float:
        likelihood = _log_likelihoods(examples, features @ point[:-1], coverage_at(point)).sum()
        return float(likelihood - precisions @ point**2 / 2)

    point = np.append(start, 0)
    best = objective(point)
    for _ in range(_ITERATIONS):
        true, coverage = logistic(features @ point[:-1]), coverage_at(point)
        chances = coverage * true
        slope = (coverage - MIN_COVERAGE) * float(logistic(-point[-1])) / coverage
        errors, spread = (counts * x / (1 - chances) for x in (stated - chances, chances))
        found = Fit(point[:-1], coverage, best, errors * (1 - true), spread * (1 - true) ** 2)
        # A pair's log probability of being stated has these slopes: features · (1 - true), slope.
        gradient = np.append(found.residuals @ features, slope * errors.sum()) - precisions * point
        matter = np.flatnonzero(spread > _NEGLIGIBLE)
        rows = np.empty((len(matter), len(point)))
        rows[:, :-1] = features[matter] * np.sqrt(found.information[matter, None])
        rows[:, -1] = slope * np.sqrt(spread[matter])
        change = np.linalg.solve(rows.T @ rows + np.diag(precisions), gradient)
        if gradient @ change < _TOLERANCE:
            break
        while (reached := objective(point + change)) < best and change @ change > 1e-12:
            change /= 2
        point, best = point + change, reached
    return found


def linear_system(
    examples: Examples, found: Fit, features: Vector, variances: Vector, background: Vector
) -> Vector:
    """A normal approximation of the posterior of the rules' weights, each in prior deviations.

    Each row has their precision, and then its product with their mean. `background` has the
    weights of the first features where no rule is held, and those are integrated out.

    The curvature at the fit would miss what is lost without a rule that makes its facts certain.
    So each pair's parabola also reaches down to its true log likelihood without any rule.
    """
    fixed, fitted = len(background), features @ found.weights
    without = features[:, :fixed] @ background
    high, low = (_log_likelihoods(examples, x, found.coverage) for x in (fitted, without))
    gap = without - fitted
    secant = 2 * (high + found.residuals * gap - low) / np.maximum(gap**2, 1e-6)
    curvature = np.maximum(found.information, secant)
    scaled = features * np.sqrt(variances)
    weighted = scaled * np.sqrt(curvature)[:, None]
    pull = (found.residuals + curvature * fitted) @ scaled
    whole = np.column_stack((weighted.T @ weighted + np.eye(len(variances)), pull))
    explained = np.linalg.solve(whole[:fixed, :fixed], whole[:fixed, fixed:])
    return np.asarray(whole[fixed:, fixed:] - whole[fixed:, :fixed] @ explained)


def _log_likelihoods(examples: Examples, log_odds: Vector, coverage: float) -> Vector:
    chances = coverage * logistic(log_odds)
    return examples.weights * np.log(np.where(examples.stated, chances, 1 - chances))
