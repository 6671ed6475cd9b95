"""Learns the weighted rules of one relation: proposes them, samples sets of them, and fits them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import log
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nelsp.induction.prediction import Vector
from nelsp.induction.sampling import Settings, r_hat
from nelsp.induction.weighted.examples import Examples, draw
from nelsp.induction.weighted.graph import Body, Graph
from nelsp.induction.weighted.proposals import propose
from nelsp.induction.weighted.regression import Fit, fit, linear_system
from nelsp.induction.weighted.subsets import SubsetChain

ROUNDS = 4
"""Of proposals. The chains of the last round give the result."""
MOVES = (60, 240, 960)
"""In a sweep, for each rule on offer. Chains that have not mixed are run again with the next."""
MIXED_R_HAT = 1.1
MIN_PROBABILITY = 0.05
DISCOUNTS = (1.0, 0.5, 0.2, 0.0)
"""The strongest rule for a fact counts in full, and the others by the share that fits best."""
_BACKGROUND_VARIANCES = np.array([400.0, 16, 16, 4, 4, 100])
_FIXED = len(_BACKGROUND_VARIANCES)
_IS_COUNT = np.array([False, False, False, True, True, False])
_PINNED = 1e-8
_PILOT_SWEEPS, _PILOT_MOVES = 60, 4
_NEW, _LEAST_KEPT = 0.1, 0.02
"""The probability with which a new rule is fitted, and that which it needs for another round."""
_DRAWS, _FINAL_DRAWS = 40, 300
"""Pairs for each rule."""


@dataclass(frozen=True)
class Visits:
    """What the chains found."""

    probabilities: Vector
    r_hat: float
    """The largest, of the log probability and of each rule's presence."""
    moves: Counter[tuple[str, bool]]
    """By kind: how many were proposed (False), and how many accepted (True)."""


@dataclass(frozen=True)
class Theory:
    """Rules with their probabilities, and the weights of the background and then of the rules."""

    bodies: list[Body]
    probabilities: Vector
    weights: Vector
    examples: Examples
    background_variances: Vector

    @property
    def features(self) -> Vector:
        return np.hstack((self.examples.background, self.examples.votes))

    @property
    def background(self) -> Vector:
        return self.weights[:_FIXED]

    @property
    def rule_weights(self) -> Vector:
        return self.weights[_FIXED:]

    def only(self, kept: NDArray[np.bool_]) -> "Theory":
        return Theory(
            list(compress(self.bodies, kept)),
            self.probabilities[kept],
            np.append(self.background, self.rule_weights[kept]),
            replace(self.examples, votes=self.examples.votes[:, kept]),
            self.background_variances,
        )


class Learned(NamedTuple):
    theory: Theory
    discount: float
    coverage: float
    visits: Visits


def learn(graph: Graph, head: int, settings: Settings) -> Learned:
    """The result depends on the graph, the relation and the settings alone."""
    random = np.random.default_rng(Random(f"{settings.seed} {head}").getrandbits(64))
    rarity = graph.arities[head] * log(graph.nothing) - log(graph.sizes[head])
    variance = (4 + rarity / 2) ** 2  # a rule for rarer facts has further to raise their odds
    background = np.append(-rarity, np.zeros(_FIXED - 1))
    theory = Theory(
        [], np.zeros(0), background, draw(graph, head, [], 0, random), _BACKGROUND_VARIANCES
    )
    tried: set[Body] = set()
    for turn in range(1, ROUNDS + 1):
        theory, found = _fitted(theory.only(theory.probabilities > _LEAST_KEPT), variance)
        new = propose(graph, head, theory.examples, found.residuals, tried, random)
        tried.update(new)
        bodies = theory.bodies + new
        offer = Theory(
            bodies,
            np.append(theory.probabilities, np.full(len(new), _NEW)),
            np.append(theory.weights, np.zeros(len(new))),
            draw(graph, head, bodies, _DRAWS, random),
            theory.background_variances,
        )
        theory, found = _fitted(offer, variance)
        examples, variances = theory.examples, theory.background_variances
        background = fit(examples, examples.background, variances, background).weights
        variances = np.append(variances, np.full(len(theory.bodies), variance))
        system = linear_system(examples, found, theory.features, variances, background)
        log_odds = [graph.log_odds(head, body) for body in theory.bodies]
        if turn < ROUNDS:
            visits = sample_subsets(system, log_odds, 1, _PILOT_SWEEPS, _PILOT_MOVES, random)
        else:
            visits = sample_until_mixed(system, log_odds, settings.chains, settings.sweeps, random)
        theory = replace(theory, probabilities=visits.probabilities)
    theory = theory.only(theory.probabilities >= MIN_PROBABILITY)
    theory = replace(theory, examples=draw(graph, head, theory.bodies, _FINAL_DRAWS, random))
    fits = {}
    for discount in DISCOUNTS if len(theory.bodies) > 1 else DISCOUNTS[:1]:
        for _ in range(2):  # new weights can change which rule is the strongest
            fits[discount] = _fitted(theory, variance, discount)
            theory = fits[discount][0]
    discount = max(fits, key=lambda discount: fits[discount][1].log_probability)
    return Learned(fits[discount][0], discount, fits[discount][1].coverage, visits)


def sample_until_mixed(
    system: Vector, log_odds: Sequence[float], chains: int, sweeps: int, random: np.random.Generator
) -> Visits:
    for moves in MOVES:
        visits = sample_subsets(system, log_odds, chains, sweeps, moves, random)
        if visits.r_hat <= MIXED_R_HAT:
            break
    return visits


def sample_subsets(
    system: Vector,
    log_odds: Sequence[float],
    chains: int,
    sweeps: int,
    moves: int,
    random: np.random.Generator,
) -> Visits:
    """Each chain starts from its own random half of the rules. The first third is dropped."""
    held, heights = np.zeros((chains, sweeps, len(log_odds))), np.zeros((chains, sweeps))
    counts: Counter[tuple[str, bool]] = Counter()
    for number in range(chains):
        start = np.flatnonzero(random.random(len(log_odds)) < 0.5).tolist()
        chain = SubsetChain(system, log_odds, start, int(random.integers(1 << 62)))
        for sweep in range(sweeps):
            chain.run(moves * len(log_odds))
            held[number, sweep], heights[number, sweep] = chain.held, chain.log_probability
        counts.update(
            {("toggle_weighted", False): chain.toggles, ("swap_weighted", False): chain.swaps}
        )
        counts.update(
            {("toggle_weighted", True): chain.toggled, ("swap_weighted", True): chain.swapped}
        )
    kept = np.dstack((heights, held))[:, sweeps // 3 :].transpose(2, 0, 1)
    worst = max((r_hat(series.tolist()) for series in kept if np.ptp(series)), default=1.0)
    return Visits(kept[1:].mean(axis=(1, 2)), worst, counts)


def _fitted(theory: Theory, variance: float, discount: float = 1.0) -> tuple[Theory, Fit]:
    """A weight is shrunk by its rule's probability. A rule goes if its weight has the wrong sign.

    A count may not weigh against a fact. It leaves the fact itself out, and so would give away
    which pairs are stated.
    """
    while True:
        features = theory.features
        if discount < 1 and theory.bodies:
            evidence = theory.examples.votes * theory.rule_weights
            strongest = np.arange(len(theory.bodies)) == evidence.argmax(axis=1)[:, None]
            features[:, _FIXED:] *= np.where(strongest | (theory.rule_weights < 0), 1, discount)
        variances = np.append(theory.background_variances, variance * theory.probabilities)
        found = fit(theory.examples, features, variances, theory.weights)
        theory = replace(theory, weights=found.weights)
        kept = np.array([body.is_link for body in theory.bodies], bool) | (theory.rule_weights > 0)
        wrong = _IS_COUNT & (theory.background < 0) & (theory.background_variances > _PINNED)
        if kept.all() and not wrong.any():
            return theory, found
        pinned = np.where(wrong, _PINNED, theory.background_variances)
        weights = np.append(theory.background * ~wrong, theory.rule_weights)
        theory = replace(theory, weights=weights, background_variances=pinned).only(kept)
