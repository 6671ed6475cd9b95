"""Runs several chains, and says what they agree on."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, variance

from nelsp.errors import InputError
from nelsp.induction.canonical import Deduction
from nelsp.induction.chain import Chain, Sample
from nelsp.induction.consistency import AssumptionChecker
from nelsp.induction.proof_priors import PROOF_PRIORS
from nelsp.induction.reliability import Claim
from nelsp.induction.space import Space
from nelsp.induction.state import State
from nelsp.induction.theory_priors import THEORY_PRIORS
from nelsp.logic.formulas import Formula
from nelsp.logic.vocabulary import Vocabulary
from nelsp.workers import Workers

MAX_CHAINS, MAX_SWEEPS = 256, 100_000
MAX_R_HAT = 1.2
_ROUNDS = 6
"""Chains come back from their workers so often, to report progress."""
_PROOFS_CHECKED = 20
_LEAST_VARIANCE = 0.01
"""Keeps R-hat finite where each chain stays at a value of its own."""


@dataclass(frozen=True)
class Settings:
    seed: int
    chains: int
    sweeps: int
    theory_prior: str
    proof_prior: str
    check_every: int

    def __post_init__(self) -> None:
        if not isinstance(self.seed, int):
            raise InputError(f"seed must be a whole number, not {self.seed!r}")
        ranges = {"chains": (1, MAX_CHAINS), "sweeps": (6, MAX_SWEEPS), "check_every": (1, 10**9)}
        for name, (low, high) in ranges.items():
            if not isinstance(value := getattr(self, name), int) or not low <= value <= high:
                raise InputError(
                    f"{name} must be a whole number from {low} to {high}, not {value!r}"
                )
        for name, known in (("theory_prior", THEORY_PRIORS), ("proof_prior", PROOF_PRIORS)):
            if (value := getattr(self, name)) not in list(known):
                raise InputError(f"{name} must be {' or '.join(map(repr, known))}, not {value!r}")


@dataclass(frozen=True)
class Posterior:
    claims: dict[Formula, Claim]
    theories: list[list[tuple[Formula, ...]]]
    """For each chain, its samples after the first third: the rules claimed and facts assumed."""
    acceptance: dict[str, float]
    r_hat: float
    unsettled: tuple[Formula, ...]
    """The rules on whose presence the chains disagree, the worst first."""


def sample(
    space: Space,
    vocabulary: Vocabulary,
    settings: Settings,
    workers: Workers,
    *,
    classical: bool,
    starts: Sequence[Collection[Formula]] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Posterior:
    """`starts` holds the rules with which earlier chains ended."""
    chains = []
    for number in range(settings.chains):
        prior = THEORY_PRIORS[settings.theory_prior](space)
        state = State(space, prior, PROOF_PRIORS[settings.proof_prior]())
        statements = [*space.background, *space.observations]
        checker = AssumptionChecker(statements, prior.postulates, vocabulary, classical=classical)
        random = Random(f"{settings.seed} {number}")
        chains.append(Chain(state, random, checker, settings.check_every))
    done = 0
    for turn in range(_ROUNDS):
        sweeps = (settings.sweeps + turn) // _ROUNDS
        tasks = [
            (chain, None if turn else starts[n % len(starts)] if starts else (), sweeps)
            for n, chain in enumerate(chains)
        ]
        for number, chain in enumerate(workers.map(_advance, tasks)):
            chains[number], done = chain, done + sweeps
            if progress:
                progress(done, settings.chains * settings.sweeps)
    return _summary(space, chains)


def _advance(task: tuple[Chain, Collection[Formula] | None, int]) -> Chain:
    chain, start, sweeps = task
    if start is not None:
        chain.start_from(start)
    return chain.sweep(sweeps)


def _summary(space: Space, chains: list[Chain]) -> Posterior:
    for state in (chain.state for chain in chains):
        derived = [goal for goal in state.space.roots if state.steps[goal].premises]
        for goal in derived[:: 1 + len(derived) // _PROOFS_CHECKED]:
            Deduction(goal, state.steps)
    claimed = [{c.clause.formula: c for c in (r.claim, *r.converses)} for r in space.candidates]

    def theory(sample: Sample) -> tuple[Formula, ...]:
        return (*dict.fromkeys(form for n in sample.rules for form in claimed[n]), *sample.assumed)

    kept = [chain.samples[len(chain.samples) // 3 :] for chain in chains]
    theories = [[theory(sample) for sample in samples] for samples in kept]
    held = [[set(forms) for forms in chain] for chain in theories]
    seen = {form for chain in held for forms in chain for form in forms}
    claims = {form: claim for found in claimed for form, claim in found.items() if form in seen}
    overall = r_hat([[sample.log_probability for sample in samples] for samples in kept])
    by_rule = {
        form: r_hat([[float(form in forms) for forms in chain] for chain in held])
        for form in claims
    }
    unsettled = (form for form in claims if by_rule[form] > MAX_R_HAT)
    proposed = sum((chain.proposed for chain in chains), Counter[str]())
    accepted = sum((chain.accepted for chain in chains), Counter[str]())
    return Posterior(
        claims,
        theories,
        {name: accepted[name] / proposed[name] for name in sorted(proposed)},
        max((overall, *by_rule.values())),
        tuple(sorted(unsettled, key=lambda form: -by_rule[form])),
    )


def r_hat(chains: Sequence[Sequence[float]]) -> float:
    """Gelman and Rubin's statistic, with each chain split in two. Near 1, the chains agree."""
    length = len(chains[0]) // 2
    halves = [half for chain in chains for half in (chain[:length], chain[-length:])]
    means = [fmean(half) for half in halves]
    squares = sum((x - mean) ** 2 for half, mean in zip(halves, means, strict=True) for x in half)
    within = max(squares / (len(halves) * (length - 1)), _LEAST_VARIANCE)
    return max(1.0, sqrt((length - 1) / length + variance(means) / within))
