"""How often a rule holds. Its reliability has a Beta prior, and is integrated out."""

from dataclasses import dataclass
from math import exp, lgamma
from typing import NamedTuple

from nelsp.induction.clauses import Clause
from nelsp.logic.formulas import Formula

PRIOR_FOR, PRIOR_AGAINST = 1.0, 0.5
SILENCE = 0.5
"""An instance that is neither confirmed nor contradicted counts as this share of an exception."""
VOTES = (0.0, 0.5, 1.0)
"""The shares of the vote at which the reliability is measured. It is linear between them."""
_POOLING = 2.0
"""At each share, the rule's overall reliability weighs as much as this many instances."""


@dataclass
class Tally:
    confirmed: int = 0
    exceptions: int = 0
    silent: int = 0
    by_vote: tuple[tuple[float, float], ...] = ((0.0, 0.0),) * len(VOTES)
    """At each of `VOTES`, the weight of the instances for the rule and of those against it."""

    def count(self, holds: bool | None, vote: float = 1.0, times: int = 1) -> None:
        self.confirmed += times * (holds is True)
        self.exceptions += times * (holds is False)
        self.silent += times * (holds is None)
        good, bad = (times, 0.0) if holds else (0, times * (SILENCE if holds is None else 1.0))
        nearness = (max(0.0, 1 - abs(vote - anchor) / VOTES[1]) for anchor in VOTES)
        self.by_vote = tuple(
            (old[0] + weight * good, old[1] + weight * bad)
            for old, weight in zip(self.by_vote, nearness, strict=True)
        )

    @property
    def instances(self) -> int:
        return self.confirmed + self.exceptions + self.silent

    @property
    def odds_of_being_read(self) -> float:
        return (self.confirmed + 1) / (self.silent + 1)

    @property
    def reliability(self) -> float:
        good, bad = self._posterior
        return good / (good + bad)

    @property
    def reliability_by_vote(self) -> list[float]:
        overall = _POOLING * self.reliability
        return [(good + overall) / (good + bad + _POOLING) for good, bad in self.by_vote]

    @property
    def chance_of_no_exception(self) -> float:
        """Among the instances of which nothing was read, and one more."""
        if self.exceptions:
            return 0.0
        good, bad = self._posterior
        return exp(_log_beta(good + self.silent + 1, bad) - _log_beta(good, bad))

    @property
    def log_evidence(self) -> float:
        """The probability of the counts at each share of the vote, over all reliabilities."""
        prior = _log_beta(PRIOR_FOR, PRIOR_AGAINST)
        return sum(_log_beta(PRIOR_FOR + a, PRIOR_AGAINST + b) - prior for a, b in self.by_vote)

    @property
    def _posterior(self) -> tuple[float, float]:
        return PRIOR_FOR + self.confirmed, PRIOR_AGAINST + self.exceptions + SILENCE * self.silent


class Rival(NamedTuple):
    """A condition on the variables of a rule's head that makes its conclusion less likely."""

    condition: Formula
    factor: float


@dataclass(frozen=True, eq=False)
class Claim:
    """A rule as it is listed and used for prediction."""

    clause: Clause
    tally: Tally
    rivals: tuple[Rival, ...] = ()
    examples: tuple[Formula, ...] = ()
    """The facts of a few instances that confirm it."""


class Finding(NamedTuple):
    """A rule with what sampling found of it."""

    claim: Claim
    probability: float
    reliability: float
    weight: float = 0.0
    """Of a weighted rule. If it is negative, the rule concludes the denial of its relation."""


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
