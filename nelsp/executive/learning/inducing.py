"""Induces theories from a knowledge base, and stores them in it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from random import Random

from nelsp.errors import InputError, StoreError
from nelsp.executive.learning.rule_wording import rule_in_english
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.results.types import Sentence
from nelsp.executive.session.documents import Progress
from nelsp.executive.session.sessions import Sessions
from nelsp.executive.workspace.memory import Memory, current_formula
from nelsp.induction.clauses import clauses_of
from nelsp.induction.reliability import Claim
from nelsp.induction.sampling import MAX_R_HAT, Posterior, Settings, sample
from nelsp.induction.space import Space
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.store import induction as store
from nelsp.store.induction import Role, StoredFormula, StoredInduction
from nelsp.store.records import Standing
from nelsp.workers import Workers

MAX_STATEMENTS = 500_000
MIN_LISTED = 0.05
MIN_ACCEPTED = 0.5
"""The probability above which a rule goes into the hierarchy and the theory file."""
ROOT_TYPE = "object"
_SMALL = 300
"""With fewer facts than this, starting processes takes longer than it saves."""


@dataclass(frozen=True)
class InducedRule:
    english: str
    formula: str
    probability: float
    """The share of the sampled theories that hold it."""
    reliability: float
    """How often it is expected to be right."""
    confirmed: int
    exceptions: int
    unconfirmed: int
    support: tuple[Sentence, ...]
    """The sentences behind a few of the instances that confirm it."""

    def __str__(self) -> str:
        return self.english


@dataclass(frozen=True)
class Induction:
    rules: tuple[InducedRule, ...]
    """The most probable first."""
    hierarchy: Mapping[str, tuple[str, ...]] = field(repr=False)
    """The parents of each type. `object` is the root."""
    observations: int
    samples: int
    acceptance: Mapping[str, float]
    """For each kind of move, the share of its proposals that were accepted."""
    r_hat: float
    warning: str | None
    """Says so if the chains have not mixed."""

    def theory(self) -> str:
        """The probable rules as a theory file. They are generic, and so allow exceptions."""
        entries = ["% Induced rules. Once loaded, they prove answers as generic statements do."]
        for rule in self.rules:
            if rule.probability > MIN_ACCEPTED and rule.reliability > MIN_ACCEPTED:
                said = f"% {' '.join(rule.english.split())}\n"
                figures = (
                    f"% probability {rule.probability:.2f}, reliability {rule.reliability:.2f}"
                )
                entries.append(f"{said}{figures}\n{rule.formula}")
        return "\n\n".join(entries) + "\n"


@dataclass
class _Reading:
    """What the knowledge base held when sampling began."""

    last: int
    sentences: int
    observed: dict[Formula, int] = field(default_factory=dict)
    background: list[Formula] = field(default_factory=list)
    hedged: list[Formula] = field(default_factory=list)
    starts: list[set[Formula]] = field(default_factory=list)


def induce(
    sessions: Sessions,
    *,
    seed: int = 0,
    chains: int = 4,
    sweeps: int = 60,
    theory_prior: str = "structured",
    proof_prior: str = "fragments",
    check_every: int = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Induction:
    """Samples theories that explain the knowledge base, stores them, and reports their rules.

    No transaction is open while the chains run, so others can read and write meanwhile.
    """
    settings = Settings(seed, chains, sweeps, theory_prior, proof_prior, check_every)
    with sessions.open(write=False) as corpus:
        reading, theory = _read(corpus.memory), corpus.memory.theory
    if jobs is None and (len(reading.observed) < _SMALL or chains == 1):
        jobs = 1
    with Workers(jobs=jobs, scheduler=scheduler) as workers:
        space = Space(reading.observed, reading.background)
        space.mine(Random(seed))
        posterior = sample(
            space,
            theory.vocabulary,
            settings,
            workers,
            classical=theory.classical,
            starts=reading.starts,
            progress=progress,
        )
    with sessions.open(write=True) as corpus:
        connection = corpus.tables.connection
        if store.count_sentences(connection, reading.last) != reading.sentences:
            raise StoreError("a source was forgotten or replaced while inducing; induce again")
        store.save(connection, _stored(posterior, space, reading))
        return _report(posterior, space, reading, corpus.memory)


def _read(memory: Memory) -> _Reading:
    connection, last = memory.tables.connection, memory.tables.next_id("sentences") - 1
    reading = _Reading(last, store.count_sentences(connection, last))
    if reading.sentences > MAX_STATEMENTS:
        raise InputError(
            f"induce takes {MAX_STATEMENTS:,} statements at most, not {reading.sentences:,}"
        )
    for number, text, standing, is_background in list(store.statements(connection)):
        formula = current_formula(text, memory)
        if standing is Standing.LIKELY:
            reading.hedged.append(formula)
        elif is_background:
            reading.background.append(formula)
        else:
            reading.observed.setdefault(formula, number)
    if earlier := store.load(connection):
        for chain in earlier.chains:
            texts = (earlier.formulas[number].formula for number in chain[-1])
            reading.starts.append({current_formula(text, memory) for text in texts})
    return reading


def _stored(posterior: Posterior, space: Space, reading: _Reading) -> StoredInduction:
    held = dict.fromkeys(form for chain in posterior.theories for forms in chain for form in forms)
    formulas = [
        StoredFormula(str(form), Role.RULE, _counts(posterior.claims[form]))
        if form in posterior.claims
        else StoredFormula(str(form), Role.ASSUMED)
        for form in held
    ]
    read = dict.fromkeys(statement for _, statement in space.rules_read)
    formulas += [StoredFormula(str(form), Role.READ) for form in read]
    formulas += [StoredFormula(str(form), Role.HEDGED) for form in reading.hedged]
    numbers = {form: number for number, form in enumerate(held)}
    return StoredInduction(
        reading.last,
        [(relation.name, relation.arity, rate) for relation, rate in space.base_rates().items()],
        formulas,
        [[[numbers[form] for form in forms] for forms in chain] for chain in posterior.theories],
    )


def _counts(claim: Claim) -> dict[str, object]:
    """The counts and rivals of a rule, as JSON data.

    A rival's free variables are quantified, as they would otherwise be read back as names.
    """
    rivals = [(str(f.for_all(f.free_variables(r), r)), factor) for r, factor in claim.rivals]
    return asdict(claim.tally) | {"rivals": rivals}


def _report(posterior: Posterior, space: Space, reading: _Reading, memory: Memory) -> Induction:
    show = Presenter(memory, {})
    numbers: dict[Formula, int] = {}
    for formula, number in reading.observed.items():
        for part in f.conjuncts(formula):
            numbers.setdefault(part, number)
    samples = sum(map(len, posterior.theories))
    counts = Counter(form for chain in posterior.theories for forms in chain for form in forms)
    listed = [form for form in posterior.claims if counts[form] >= MIN_LISTED * samples]
    listed.sort(key=lambda form: (-counts[form], -posterior.claims[form].tally.confirmed))
    rules = []
    for form in listed:
        tally, examples = posterior.claims[form].tally, posterior.claims[form].examples
        cited = dict.fromkeys(numbers[fact] for fact in examples if fact in numbers)
        (clause,) = clauses_of(
            f.substitute(form, {e: memory.names.spelled(e) for e in f.entities(form)})
        )
        rules.append(
            InducedRule(
                rule_in_english(clause),
                show.text(form),
                counts[form] / samples,
                tally.reliability,
                tally.confirmed,
                tally.exceptions,
                tally.silent,
                tuple(map(show.citations.sentence, cited)),
            )
        )
    accepted = [form for form in listed if counts[form] > MIN_ACCEPTED * samples]
    return Induction(
        tuple(rules),
        _hierarchy(space, [*reading.background, *reading.observed, *accepted]),
        len(reading.observed),
        samples,
        posterior.acceptance,
        posterior.r_hat,
        _warning(posterior, show),
    )


def _warning(posterior: Posterior, show: Presenter) -> str | None:
    if posterior.r_hat <= MAX_R_HAT:
        return None
    warning = (
        f"The chains have not mixed (R-hat is {posterior.r_hat:.2f}, above {MAX_R_HAT}), so the "
        "probabilities are rough. Induce again, with more sweeps or chains."
    )
    if rules := posterior.unsettled:
        warning += f" They disagree on {len(rules)} of the rules, most on: {show.text(rules[0])}"
    return warning


def _hierarchy(space: Space, rules: list[Formula]) -> dict[str, tuple[str, ...]]:
    """The parents of each type. If two types imply each other, only the earlier rule counts."""
    kinds = (relation for relation in space.facts.rows if relation.arity == 1)
    parents: dict[str, list[str]] = {
        k.name: [] for k in kinds if not k.denied and "." not in k.name
    }
    parents.pop(ROOT_TYPE, None)
    for clause in (clause for rule in rules for clause in clauses_of(rule) if clause.is_subtyping):
        child, parent = clause.conditions[0].relation.name, clause.head.relation.name
        if child in parents and parent in parents and parent not in parents[child]:
            above = [parent]
            for kind in above:
                above += [other for other in parents[kind] if other not in above]
            parents[child] += [] if child in above else [parent]
    return {kind: tuple(sorted(found)) or (ROOT_TYPE,) for kind, found in sorted(parents.items())}
