"""EM, variational Bayes and empirical Bayes for multi-weighted grammars (chapter 5)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nelsp.grounding._chart import Forest
from nelsp.grounding.grammar import Multinomial, RuleTable
from nelsp.grounding.special import Floats, digamma, log_gamma

Priors = Mapping[str, float]
"""The parameter of the symmetric Dirichlet prior, for each kind of distribution."""

_PRIOR_RANGE = (1e-4, 1e3)


class Parameters:
    """The factors of a rule table as arrays. Counts and weights are in the table's order."""

    def __init__(self, table: RuleTable) -> None:
        numbers: dict[Multinomial, int] = {}
        owners = [numbers.setdefault(multinomial, len(numbers)) for multinomial, _ in table.factors]
        self._owners = np.array(owners, dtype=np.intp)
        self._sizes = np.array([multinomial.size for multinomial in numbers], dtype=np.float64)
        self._kinds = np.array([multinomial.kind for multinomial in numbers])
        self._use_rules = np.array(table.use_rules, dtype=np.intp)
        self._use_factors = np.array(table.use_factors, dtype=np.intp)
        self._log_symmetries = np.array(table.log_symmetries, dtype=np.float64)

    def rule_weights(self, log_weights: Floats) -> Floats:
        """The log weight of each rule, given that of each factor."""
        uses = log_weights[self._use_factors]
        return self._log_symmetries + _sums(self._use_rules, uses, len(self._log_symmetries))

    def expect(self, forests: Iterable[Forest], rule_weights: Floats) -> tuple[Floats, float]:
        """The expected count of each factor, and the forests' total log weight."""
        counts = np.zeros_like(rule_weights)
        total = sum(forest.count_rules(rule_weights, counts) for forest in forests)
        return _sums(self._use_factors, counts[self._use_rules], len(self._owners)), total

    def uniform(self) -> Floats:
        return -np.log(self._sizes[self._owners])

    def mean(self, counts: Floats, priors: Priors | None) -> Floats:
        """Log posterior means, or with no priors, log relative frequencies."""
        alphas = np.zeros_like(self._sizes) if priors is None else self._alphas(priors)
        totals = np.maximum(self._totals(counts) + alphas * self._sizes, np.finfo(float).tiny)
        with np.errstate(divide="ignore"):
            return np.log((counts + alphas[self._owners]) / totals[self._owners])

    def variational(self, counts: Floats, priors: Priors) -> Floats:
        """Expected log probabilities under the Dirichlet posteriors (equation 5.14)."""
        alphas = self._alphas(priors)
        totals = digamma(self._totals(counts) + alphas * self._sizes)
        return digamma(counts + alphas[self._owners]) - totals[self._owners]

    def log_evidence(self, counts: Floats, priors: Priors) -> float:
        """The log probability of draws with these counts, with the weights integrated out."""
        alphas = self._alphas(priors)
        masses = alphas * self._sizes
        outcomes = log_gamma(counts + alphas[self._owners]) - log_gamma(alphas)[self._owners]
        totals = log_gamma(masses + self._totals(counts)) - log_gamma(masses)
        return float(outcomes.sum() - totals.sum())

    def better_priors(self, counts: Floats, priors: Priors) -> dict[str, float]:
        """One step of Minka's fixed point, which cannot lower the evidence of the counts."""
        alphas = self._alphas(priors)
        masses = alphas * self._sizes
        gains = digamma(counts + alphas[self._owners]) - digamma(alphas)[self._owners]
        above = self._totals(gains)
        below = self._sizes * (digamma(masses + self._totals(counts)) - digamma(masses))
        better = dict(priors)
        for kind, alpha in priors.items():
            chosen = self._kinds == kind
            if (total := below[chosen].sum()) > 0:
                better[kind] = float(np.clip(alpha * above[chosen].sum() / total, *_PRIOR_RANGE))
        return better

    def _alphas(self, priors: Priors) -> Floats:
        alphas = np.full_like(self._sizes, np.nan)
        for kind, alpha in priors.items():
            alphas[self._kinds == kind] = alpha
        return alphas

    def _totals(self, counts: Floats) -> Floats:
        return _sums(self._owners, counts, len(self._sizes))


@dataclass(frozen=True)
class Fit:
    """What training found. `objectives` has the log likelihood or lower bound of each round."""

    counts: Floats
    log_weights: Floats
    priors: Priors | None
    objectives: tuple[float, ...]


def fit(
    forests: Sequence[Forest],
    parameters: Parameters,
    *,
    priors: Priors | None,
    learn_priors: bool = False,
    start: Floats | None = None,
    rounds: int = 100,
    tolerance: float = 1e-4,
) -> Fit:
    """Runs variational Bayes, or EM if there are no priors, from uniform or `start` log weights.

    It stops once a round improves the objective by less than `tolerance` of its size.
    """
    log_weights = parameters.uniform() if start is None else start
    counts, _ = parameters.expect(forests, parameters.rule_weights(log_weights))
    objectives: list[float] = []
    for _ in range(rounds):
        divergence = 0.0
        if priors is None:
            log_weights = parameters.mean(counts, None)
        else:
            if learn_priors:
                priors = parameters.better_priors(counts, priors)
            log_weights = parameters.variational(counts, priors)
            # Equation 5.15 is the total log weight less KL(q(θ) ‖ p(θ)), which is this.
            divergence = float((counts * log_weights).sum()) - parameters.log_evidence(
                counts, priors
            )
        counts, total = parameters.expect(forests, parameters.rule_weights(log_weights))
        objectives.append(total - divergence)
        if len(objectives) > 1 and objectives[-1] - objectives[-2] < tolerance * abs(total):
            break
    return Fit(counts, log_weights, priors, tuple(objectives))


def _sums(groups: NDArray[np.intp], values: Floats, size: int) -> Floats:
    return np.bincount(groups, values, size).astype(np.float64, copy=False)
