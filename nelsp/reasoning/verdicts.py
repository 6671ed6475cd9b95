"""Settles a question against a theory, with checked proofs."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.reasoning import slicing
from nelsp.reasoning.aggregates import is_computed
from nelsp.reasoning.checker import check_proofs
from nelsp.reasoning.denotation import Evaluator, is_plain
from nelsp.reasoning.prolog.horn import INFERENCE_BUDGET
from nelsp.reasoning.proofs import Proof, Rule
from nelsp.reasoning.prover import Prover
from nelsp.reasoning.solver import Solver
from nelsp.reasoning.statements.theory import Theory
from nelsp.reasoning.unit_senses import misconverts

_MAX_OPEN_GOALS = 8
_INFERENCES_FOR_OPEN_GOALS = 30_000
"""In a vast theory."""


class Status(StrEnum):
    YES = "yes"
    NO = "no"
    FOUND = "found"
    UNKNOWN = "unknown"
    UNDECIDED = "undecided"
    UNPARSED = "unparsed"


class Verdict(NamedTuple):
    status: Status
    values: tuple[Term, ...] = ()
    proofs: tuple[Proof, ...] = ()
    """One for each value, or one for yes or no."""
    complete: bool = False
    open_goals: tuple[Formula, ...] = ()
    exclusions: tuple[Proof, ...] = ()
    """The proofs that there are no other values, or no other things to count and compare."""
    is_exact: bool = False
    """Things unknown would change no count or superlative in the proofs."""


def settle(
    theory: Theory,
    solver: Solver | None,
    question: Formula | f.Which,
    has_name: Callable[[Term], bool],
    unit: str = "",
) -> Verdict:
    """`unit` is the one that the values will be converted to."""
    if theory.indexer.has_postulates_for(question):
        verdict = _settle(theory, solver, question, has_name)
    else:
        with theory.asking(question):
            verdict = _settle(theory, solver, question, has_name)
    if verdict.proofs and misconverts(question, verdict.proofs, unit):
        return Verdict(Status.UNKNOWN)
    return verdict


def _settle(
    theory: Theory,
    solver: Solver | None,
    question: Formula | f.Which,
    has_name: Callable[[Term], bool],
) -> Verdict:
    merges, asked = theory.merges(question), question
    for merged, kept, _ in merges:
        asked = f.substitute(asked, {merged: kept})
    prover = Prover(theory, solver)
    # What is certain comes before what holds only as a rule, or only among the things known.
    if not isinstance(asked, f.Which) and (proof := prover.deduce(asked, defaults=False)):
        verdict = Verdict(Status.YES, (), (proof,), True, is_exact=True)
    else:
        verdict = _evaluate(asked, prover, Evaluator(prover, has_name))
    theory.searches_cut_short += prover.undecided
    # Say it again in the names that the question used.
    for merged, kept, reason in reversed(merges):
        proofs = (
            Proof(Rule.SAME, f.substitute(proof.conclusion, {kept: merged}), (proof, reason))
            for proof in verdict.proofs
        )
        verdict = verdict._replace(proofs=tuple(proofs))
    check_proofs(verdict.proofs, theory.held_formula)
    return verdict


def _evaluate(question: Formula | f.Which, prover: Prover, evaluator: Evaluator) -> Verdict:
    if isinstance(question, f.Which):
        verdict = _find(question, prover, evaluator)
    else:
        verdict = _decide(question, prover, evaluator)
    aggregates = evaluator.aggregates
    if verdict.complete and all(map(aggregates.is_settled, verdict.proofs)):
        return verdict._replace(exclusions=tuple(aggregates.exclusions), is_exact=True)
    return verdict


def _find(question: f.Which, prover: Prover, evaluator: Evaluator) -> Verdict:
    (variable,), body = question.variables, question.body
    found = evaluator.values(variable, body)
    undecided = prover.undecided
    complete = evaluator.aggregates.is_complete(variable, body, set(found))
    if found or complete:
        return Verdict(Status.FOUND, tuple(found), tuple(found.values()), complete)
    return _unsettled(body, prover, undecided)


def _decide(claim: Formula, prover: Prover, evaluator: Evaluator) -> Verdict:
    """For a claim that has no strict deduction."""
    theory, contrary = prover.theory, _contrary(claim)
    if proof := prover.deduce(contrary, defaults=False):
        return Verdict(Status.NO, proofs=(proof,), complete=True)

    def over_known(goal: Formula) -> Proof | None:
        proof = evaluator.table((), goal).get(()) if is_computed(goal) else None
        return proof if proof and evaluator.aggregates.is_settled(proof) else None

    attempts: list[Callable[[Formula], Proof | None]] = []
    if theory.horn.generics():
        if slicing.needs_solver(theory, [claim, f.Not(claim)]):
            attempts.append(lambda goal: prover.prove(goal, defaults=False))
        attempts.append(prover.deduce)
    for attempt in (*attempts, over_known, prover.prove):
        for status, goal in ((Status.YES, claim), (Status.NO, contrary)):
            if proof := attempt(goal):
                return Verdict(status, proofs=(proof,), complete=True)
    return _unsettled(claim, prover, prover.undecided)


def _contrary(claim: Formula) -> Formula:
    """What a "no" must prove. One penguin does not show that birds do not fly."""
    match claim:
        case f.ForAll(variables, f.Implies(condition, body), True):
            return f.ForAll(variables, f.Implies(condition, f.opposite(body)), generic=True)
        case f.ForAll(variables, body, True):
            return f.ForAll(variables, f.opposite(body), generic=True)
    return f.opposite(claim)


def _unsettled(goal: Formula, prover: Prover, undecided: bool) -> Verdict:
    budget = _INFERENCES_FOR_OPEN_GOALS if prover.theory.is_vast else INFERENCE_BUDGET
    with prover.theory.horn.within(budget, shallow=True):
        goals = tuple(dict.fromkeys(islice(_open_goals(goal, prover), _MAX_OPEN_GOALS)))
    return Verdict(Status.UNDECIDED if undecided else Status.UNKNOWN, open_goals=goals or (goal,))


def _open_goals(goal: Formula, prover: Prover) -> Iterator[Formula]:
    """The parts that nothing satisfies, and what the rules that would give them still need."""
    for part in _unproved(goal, prover):
        yield part
        if f.free_variables(part):
            continue
        stated = (p for p in prover.theory.horn.rules_for(part) if p.statements()[:1] > [0])
        telling = (proof for proof in stated if not _is_synonym(proof, prover.theory))
        for rule in [proof.conclusion for proof in islice(telling, _MAX_OPEN_GOALS)]:
            rule = rule.body if isinstance(rule, f.ForAll) else rule
            if isinstance(rule, f.Implies) and (values := _match(rule.body, part)) is not None:
                yield from _unproved(f.substitute(rule.condition, values), prover)


def _is_synonym(rule: Proof, theory: Theory) -> bool:
    """Whether it is a background rule that only says a relation in other words."""
    atoms = f.parts_of(rule.conclusion, f.Atom)
    arguments = {frozenset(atom.args) for atom in atoms}
    is_background = rule.statements()[0] in theory.background
    return is_background and len(arguments) == 1 and len(arguments.pop()) > 1


def _unproved(goal: Formula, prover: Prover) -> Iterator[Formula]:
    for part in f.conjuncts(goal.body if isinstance(goal, f.Exists) else goal):
        closed = f.exists(f.free_variables(part), part)
        if isinstance(part, f.Extreme):
            yield from _unproved(part.measure, prover)
        elif not (is_plain(closed) and prover.solve((), closed)) and not prover.deduce(closed):
            yield part


def _match(pattern: f.Expression, ground: f.Expression) -> dict[f.Variable, Term] | None:
    values = {
        p: g
        for p, g in zip(f.walk(pattern), f.walk(ground), strict=False)
        if isinstance(p, f.Variable)
    }
    return values if f.substitute(pattern, values) == ground else None  # type: ignore[arg-type,return-value]
