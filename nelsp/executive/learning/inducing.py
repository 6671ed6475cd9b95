"""Induces theories from a knowledge base, and stores them in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import partial
from random import Random

from nelsp.errors import InputError, StoreError
from nelsp.executive.learning.rule_wording import rule_in_english, rule_spelled_out
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.results.types import Sentence
from nelsp.executive.session.documents import Progress
from nelsp.executive.session.sessions import Sessions
from nelsp.executive.workspace.memory import Memory, current_formula
from nelsp.induction.clauses import Clause, Relation, clauses_of, literals_of
from nelsp.induction.reliability import Claim, Finding
from nelsp.induction.sampling import MAX_R_HAT, Posterior, Settings, sample
from nelsp.induction.space import Space
from nelsp.induction.weighted.disjunctions import shares_of_sides
from nelsp.induction.weighted.graph import Numbering
from nelsp.induction.weighted.rules import Weighted, has_too_many_proofs, weigh
from nelsp.induction.weighted.scoring import X, Y
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.store import induction as store
from nelsp.store.induction import Role, StoredFormula, StoredInduction
from nelsp.store.records import Standing
from nelsp.workers import Workers

MAX_STATEMENTS = 2_000_000
MAX_PROVED_STATEMENTS = 500_000
"""Past this many, rules are weighted even if few of the statements are facts that they use."""
MIN_LISTED = 0.05
MIN_ACCEPTED = 0.5
"""The probability above which a rule goes into the hierarchy and the theory file."""
MIN_SUBTYPING = 0.8
"""The reliability that a weighted rule needs for the hierarchy, as its converse is held too."""
MAX_WORDED = 100
"""So many rules are said by the grammar, which is slow. The rest are spelled out."""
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
    weight: float | None = None
    """What a weighted rule adds to the log odds of its conclusion, when it has the whole vote."""

    def __str__(self) -> str:
        return self.english


@dataclass(frozen=True)
class Induction:
    rules: tuple[InducedRule, ...]
    """The most probable first. Weighted rules go by probability times reliability."""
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
            # A denial that was only ever suggested by silence must not come to prove "no".
            if min(rule.probability, rule.reliability) > MIN_ACCEPTED and rule.confirmed:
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
    rules: list[tuple[Clause, Formula]] = field(default_factory=list)
    """The clauses that were read, each with its statement."""


@dataclass(frozen=True)
class _Sampled:
    posterior: Posterior
    weighted: Weighted
    relations: list[Relation]
    base_rates: dict[Relation, float]
    sides: dict[Formula, float] = field(default_factory=dict)
    """Of disjunctions, with their probabilities, where no sampled theory assumes them."""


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
    numbering = Numbering(fact for form in reading.observed for fact in literals_of(form))
    with Workers(jobs=jobs, scheduler=scheduler) as workers:
        run = partial(
            sample, vocabulary=theory.vocabulary, settings=settings, classical=theory.classical
        )
        if len(reading.observed) > MAX_PROVED_STATEMENTS or has_too_many_proofs(numbering.graph):
            weighted = weigh(numbering, settings, workers, progress)
            posterior, sides = run(Space(()), workers=Workers()), shares_of_sides(reading.observed)
            found = _Sampled(posterior, weighted, numbering.relations, weighted.base_rates, sides)
        else:
            space = Space(reading.observed, reading.background)
            space.mine(Random(seed))
            posterior = run(space, workers=workers, starts=reading.starts, progress=progress)
            found = _Sampled(posterior, Weighted(), list(space.facts.rows), space.base_rates())
    with sessions.open(write=True) as corpus:
        connection = corpus.tables.connection
        if store.count_sentences(connection, reading.last) != reading.sentences:
            raise StoreError("a source was forgotten or replaced while inducing; induce again")
        store.save(connection, _stored(found, reading))
        return _report(found, reading, corpus.memory)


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
    for formula in (*reading.background, *reading.observed):
        reading.rules += [(clause, formula) for clause in clauses_of(formula)]
    if earlier := store.load(connection):
        for chain in earlier.chains:
            texts = (earlier.formulas[number].formula for number in chain[-1])
            reading.starts.append({current_formula(text, memory) for text in texts})
    return reading


def _stored(found: _Sampled, reading: _Reading) -> StoredInduction:
    posterior = found.posterior
    held = dict.fromkeys(form for chain in posterior.theories for forms in chain for form in forms)
    formulas = [
        StoredFormula(str(form), Role.RULE, _counts(posterior.claims[form]))
        if form in posterior.claims
        else StoredFormula(str(form), Role.ASSUMED)
        for form in held
    ]
    read = dict.fromkeys(statement for _, statement in reading.rules)
    formulas += [StoredFormula(str(form), Role.READ) for form in read]
    formulas += [
        StoredFormula(str(side), Role.HEDGED, {"probability": share})
        for side, share in found.sides.items()
    ]
    formulas += [StoredFormula(str(form), Role.HEDGED) for form in reading.hedged]
    formulas += _stored_weights(found.weighted)
    numbers = {form: number for number, form in enumerate(held)}
    return StoredInduction(
        reading.last,
        [(relation.name, relation.arity, rate) for relation, rate in found.base_rates.items()],
        formulas,
        [[[numbers[form] for form in forms] for forms in chain] for chain in posterior.theories],
    )


def _stored_weights(weighted: Weighted) -> Iterator[StoredFormula]:
    """Each relation's model, followed by its rules; and then the hubs."""
    findings = iter(weighted.rules)
    for model in weighted.models:
        variables = (X, Y)[: model.relation.arity]
        figures = {name: getattr(model, name) for name in ("background", "discount", "coverage")}
        fact = f.ForAll(variables, model.relation.of(variables))
        yield StoredFormula(str(fact), Role.MODEL, figures)
        for (_, weight, most), found in zip(model.rules, findings, strict=False):
            claim, probability, reliability, _ = found
            figures = {"probability": probability, "reliability": reliability}
            figures |= {"weight": weight, "ceiling": most}
            yield StoredFormula(str(claim.clause.formula), Role.WEIGHTED, figures)
    for hub in weighted.hubs:
        yield StoredFormula(str(f.ForAll((X,), hub.formula)), Role.HUB)


def _counts(claim: Claim) -> dict[str, object]:
    """The counts and rivals of a rule, as JSON data.

    A rival's free variables are quantified, as they would otherwise be read back as names.
    """
    rivals = [(str(f.for_all(f.free_variables(r), r)), factor) for r, factor in claim.rivals]
    return asdict(claim.tally) | {"rivals": rivals}


def _report(found: _Sampled, reading: _Reading, memory: Memory) -> Induction:
    posterior, weighted, show = found.posterior, found.weighted, Presenter(memory, {})
    samples = sum(map(len, posterior.theories))
    counts = Counter(form for chain in posterior.theories for forms in chain for form in forms)
    findings = [
        Finding(claim, counts[form] / samples, claim.tally.reliability)
        for form, claim in posterior.claims.items()
        if counts[form] >= MIN_LISTED * samples
    ]
    if weighted.rules:
        read = {clause.key for clause, _ in reading.rules}
        findings += [rule for rule in weighted.rules if rule.claim.clause.key not in read]
    findings.sort(key=_prominence, reverse=True)
    examples = {fact for rule in findings for fact in rule.claim.examples}
    numbers: dict[Formula, int] = {}
    for formula, number in reading.observed.items():
        for part in examples.intersection(f.conjuncts(formula)):
            numbers.setdefault(part, number)
    accepted = (
        rule.claim.clause
        for rule in findings
        if rule.probability > MIN_ACCEPTED and (not rule.weight or rule.reliability > MIN_SUBTYPING)
    )
    r_hat = max((posterior.r_hat, *weighted.r_hats.values()))
    return Induction(
        tuple(
            _presented(rule, numbers, memory, show, worded=place < MAX_WORDED)
            for place, rule in enumerate(findings)
        ),
        _hierarchy(found.relations, [*(clause for clause, _ in reading.rules), *accepted]),
        len(reading.observed),
        samples,
        posterior.acceptance | weighted.acceptance,
        r_hat,
        _warning(r_hat, found, show),
    )


def _prominence(rule: Finding) -> tuple[bool, float, int]:
    """A weighted rule can be certain to count and yet seldom be right, or never be confirmed."""
    confirmed = rule.claim.tally.confirmed
    return confirmed > 0, rule.probability * (rule.reliability if rule.weight else 1), confirmed


def _presented(
    rule: Finding, numbers: Mapping[Formula, int], memory: Memory, show: Presenter, *, worded: bool
) -> InducedRule:
    """`numbers` has the sentence that states each fact."""
    form, tally = rule.claim.clause.formula, rule.claim.tally
    cited = dict.fromkeys(numbers[fact] for fact in rule.claim.examples if fact in numbers)
    names = {entity: memory.names.spelled(entity) for entity in f.entities(form)}
    (clause,) = clauses_of(f.substitute(form, names))
    return InducedRule(
        rule_in_english(clause) if worded else rule_spelled_out(clause),
        show.text(form),
        rule.probability,
        rule.reliability,
        tally.confirmed,
        tally.exceptions,
        tally.silent,
        tuple(map(show.citations.sentence, cited)),
        abs(rule.weight) or None,
    )


def _warning(r_hat: float, found: _Sampled, show: Presenter) -> str | None:
    if r_hat <= MAX_R_HAT:
        return None
    warning = (
        f"The chains have not mixed (R-hat is {r_hat:.2f}, above {MAX_R_HAT}), so the "
        "probabilities are rough. Induce again, with more sweeps or chains."
    )
    if rules := found.posterior.unsettled:
        warning += f" They disagree on {len(rules)} of the rules, most on: {show.text(rules[0])}"
    r_hats = found.weighted.r_hats
    if relations := [relation for relation in r_hats if r_hats[relation] > MAX_R_HAT]:
        worst = max(relations, key=r_hats.__getitem__).name
        warning += (
            f" They disagree on the rules for {len(relations)} of the relations, most: {worst}"
        )
    return warning


def _hierarchy(relations: Iterable[Relation], rules: list[Clause]) -> dict[str, tuple[str, ...]]:
    """The parents of each type. If two types imply each other, only the earlier rule counts."""
    kinds = (relation for relation in relations if relation.arity == 1)
    parents: dict[str, list[str]] = {
        k.name: [] for k in kinds if not k.denied and "." not in k.name
    }
    parents.pop(ROOT_TYPE, None)
    for clause in (rule for rule in rules if rule.is_subtyping):
        child, parent = clause.conditions[0].relation.name, clause.head.relation.name
        if child in parents and parent in parents and parent not in parents[child]:
            above = [parent]
            for kind in above:
                above += [other for other in parents[kind] if other not in above]
            parents[child] += [] if child in above else [parent]
    return {kind: tuple(sorted(found)) or (ROOT_TYPE,) for kind, found in sorted(parents.items())}
