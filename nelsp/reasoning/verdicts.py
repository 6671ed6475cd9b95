"""Settles a question against a theory, with checked proofs."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import nullcontext
from enum import StrEnum
from functools import cache
from itertools import islice
from typing import NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.reasoning.abridging import abridged
from nelsp.reasoning.aggregates import is_computed
from nelsp.reasoning.budget import DENIAL_STEPS, QUESTION_STEPS, OutOfBudget
from nelsp.reasoning.certificates import check_complete, check_conclusions, check_exact
from nelsp.reasoning.checker import check_proofs
from nelsp.reasoning.counterexamples import denial_by_case
from nelsp.reasoning.denotation import Evaluator, is_plain
from nelsp.reasoning.disputes import contrary_of, is_disputed
from nelsp.reasoning.prolog.horn import Row
from nelsp.reasoning.proofs import Proof, Rule
from nelsp.reasoning.prover import Prover
from nelsp.reasoning.solver import is_unsatisfiable
from nelsp.reasoning.statements.theory import Theory
from nelsp.reasoning.unit_senses import misconverts

_MAX_OPEN_GOALS, _MAX_UNKNOWNS = 8, 500
_STEPS_FOR_COMPLETENESS = _STEPS_FOR_OPEN_GOALS = 300_000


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
    """One for each value, or one for yes, no or none."""
    complete: bool = False
    open_goals: tuple[Formula, ...] = ()
    exclusions: tuple[Proof, ...] = ()
    """The proofs that there are no other values, or no other things to count and compare."""
    is_exact: bool = False
    """Things unknown would change no count or superlative in the proofs."""
    rows: tuple[Row, ...] = ()
    """For a question with several variables. The values are those of the first."""
    row_proofs: tuple[Proof, ...] = ()


def settle(
    theory: Theory,
    question: Formula | f.Which,
    has_name: Callable[[Term], bool],
    unit: str = "",
    *,
    only_deduce: bool = False,
    earlier: Verdict | None = None,
) -> Verdict:
    """`unit` is the one that the values will be converted to.

    With `only_deduce`, a claim is neither denied nor put to Z3, and so `unknown` shows nothing.
    An `earlier` verdict is one with fewer assumptions. Its open goals are not looked for again, and
    nor is a proof that its values are all.
    """
    key = question, has_name, only_deduce, earlier is None, *theory.assumed.values()
    if theory.unknowns and key in theory.unknowns:
        return Verdict(Status.UNKNOWN, open_goals=theory.unknowns[key])
    prover = Prover(theory)
    try:
        with theory.budget.limited(QUESTION_STEPS):
            is_ready = theory.indexer.has_postulates_for(question)
            with nullcontext() if is_ready else theory.asking(question):
                verdict = _settle(prover, question, has_name, only_deduce, earlier)
                if earlier is None and verdict.open_goals:
                    verdict = verdict._replace(
                        open_goals=_parts_open(verdict.open_goals[0], prover)
                    )
    except OutOfBudget:
        verdict = Verdict(Status.UNDECIDED)
    if prover.undecided or verdict.status is Status.UNDECIDED:
        theory.searches_cut_short += 1
        theory.budget.note_cut_off()
    if verdict.status is Status.UNKNOWN and not prover.undecided:
        # Several parses of a question often come to one formula.
        note_unknown(theory, key, verdict.open_goals)
    if verdict.proofs and misconverts(question, verdict.proofs, unit):
        return Verdict(Status.UNKNOWN)
    return verdict


def is_open(theory: Theory, claim: Formula) -> bool:
    """Whether it has no deduction, and its contrary neither that nor a strict proof."""
    if (key := (is_open, claim)) in theory.unknowns:
        return True
    prover, contrary = Prover(theory), contrary_of(claim)
    with theory.budget.limited(DENIAL_STEPS):
        if (
            prover.deduce(claim)
            or prover.deduce(contrary)
            or prover.prove(contrary, defaults=False)
        ):
            return False
    theory.searches_cut_short += prover.undecided
    if not prover.undecided:
        note_unknown(theory, key, ())
    return not prover.undecided


def note_unknown(theory: Theory, key: Hashable, open_goals: tuple[Formula, ...]) -> None:
    if len(theory.unknowns) >= _MAX_UNKNOWNS:
        theory.unknowns.clear()
    theory.unknowns[key] = open_goals


def first_column(question: f.Which) -> f.Which:
    """The question for the values of its first variable."""
    first, *others = question.variables
    return f.Which((first,), f.exists(others, question.body)) if others else question


def _settle(
    prover: Prover,
    question: Formula | f.Which,
    has_name: Callable[[Term], bool],
    only_deduce: bool,
    earlier: Verdict | None,
) -> Verdict:
    theory = prover.theory
    merges, asked = theory.merges(question), question
    for merged, kept, _ in merges:
        asked = f.substitute(asked, {merged: kept})
    # What is certain comes before what holds only as a rule, or only among the things known.
    if not isinstance(asked, f.Which) and (proof := prover.deduce(asked, defaults=False)):
        verdict = Verdict(Status.YES, (), (proof,), True, is_exact=True)
    elif only_deduce and not isinstance(asked, f.Which):
        proof = prover.deduce(asked)
        verdict = Verdict(Status.YES, (), (proof,), True) if proof else Verdict(Status.UNKNOWN)
    else:
        verdict = _evaluate(asked, prover, Evaluator(prover, has_name), earlier)
    if theory.unchecked and is_disputed(verdict.proofs + verdict.row_proofs, prover):
        return Verdict(Status.UNDECIDED)
    _check(verdict, asked, theory)
    # Say it again in the names that the question used.
    for merged, kept, reason in reversed(merges):
        proofs = (
            Proof(Rule.SAME, f.substitute(proof.conclusion, {kept: merged}), (proof, reason))
            for proof in verdict.proofs
        )
        verdict = verdict._replace(proofs=tuple(proofs))
    if merges:
        _check_steps(verdict.proofs, theory)
    is_repeated = isinstance(asked, f.Which) and is_computed(asked.body)
    return verdict._replace(proofs=abridged(verdict.proofs)) if is_repeated else verdict


def _check(verdict: Verdict, asked: Formula | f.Which, theory: Theory) -> None:
    _check_steps(verdict.proofs + verdict.row_proofs + verdict.exclusions, theory)
    if verdict.is_exact and verdict.exclusions:
        check_exact(verdict.proofs, verdict.exclusions)
    if not isinstance(asked, f.Which):
        if verdict.status in (Status.YES, Status.NO):
            claim = asked if verdict.status is Status.YES else contrary_of(asked)
            check_conclusions(verdict.proofs, [claim])
        return
    question = first_column(asked)
    claims = [f.instance(question, (value,)) for value in verdict.values]
    if verdict.complete:
        check_complete(question, verdict.values, verdict.exclusions)
    if claims:
        check_conclusions(verdict.proofs, claims)
    check_conclusions(verdict.row_proofs, [f.instance(asked, row) for row in verdict.rows])


def _check_steps(proofs: tuple[Proof, ...], theory: Theory) -> None:
    check_proofs(proofs, theory.held_formula, lambda x: is_unsatisfiable(x, theory.budget))


def _evaluate(
    question: Formula | f.Which, prover: Prover, evaluator: Evaluator, earlier: Verdict | None
) -> Verdict:
    if isinstance(question, f.Which):
        verdict = _find(question, prover, evaluator, earlier)
    else:
        verdict = _decide(question, prover, evaluator)
    aggregates = evaluator.aggregates
    if verdict.complete:
        is_exact = aggregates.is_settled(*verdict.proofs)
        return verdict._replace(exclusions=tuple(aggregates.exclusions), is_exact=is_exact)
    return verdict


def _find(
    question: f.Which, prover: Prover, evaluator: Evaluator, earlier: Verdict | None
) -> Verdict:
    first = first_column(question)
    (variable,), body, aggregates = first.variables, first.body, evaluator.aggregates

    @cache
    def are_all(values: tuple[Term, ...]) -> bool:
        """The values, or their lack, stand without the proof that there are no others."""
        if prover.undecided and not values:
            return False  # To show that there are none takes more than the search that was cut off.
        with prover.theory.within(_STEPS_FOR_COMPLETENESS), prover.aside():
            is_new = earlier is None or {*earlier.values} != {*values} or is_computed(body)
            return is_new and aggregates.is_complete(variable, body, values)

    found = evaluator.values(variable, body, are_all if first is question else None)
    rows = evaluator.rows(question.variables, question.body) if first is not question else {}
    is_cut_off = prover.undecided
    complete = are_all(tuple(found))
    if not (found or complete):
        return _unsettled(body, prover)
    is_whole = not is_cut_off or (complete and first is question)
    return Verdict(
        Status.FOUND if is_whole else Status.UNDECIDED,
        tuple(found),
        tuple(found.values()) or (aggregates.exclusions[-1],),
        complete and is_whole,
        rows=tuple(rows),
        row_proofs=tuple(rows.values()),
    )


def _decide(claim: Formula, prover: Prover, evaluator: Evaluator) -> Verdict:
    """For a claim that has no strict deduction."""
    contrary = contrary_of(claim)
    if proof := prover.deduce(contrary, defaults=False):
        return Verdict(Status.NO, proofs=(proof,), complete=True)

    def over_known(goal: Formula) -> Proof | None:
        proof = evaluator.table((), goal).get(()) if is_computed(goal) else None
        return proof if proof and evaluator.aggregates.is_settled(proof) else None

    def strictly(goal: Formula) -> Proof | None:
        return prover.prove(goal, defaults=False)

    def by_default(goal: Formula) -> Proof | None:
        return prover.deduce(goal) or prover.prove(goal)

    for attempt in (over_known, strictly):
        for status, goal in ((Status.YES, claim), (Status.NO, contrary)):
            if proof := attempt(goal):
                return Verdict(status, proofs=(proof,), complete=True)
    if prover.undecided and (proof := denial_by_case(prover, claim)):
        return Verdict(Status.NO, proofs=(proof,), complete=True)
    if prover.theory.horn.generics():
        match by_default(claim), by_default(contrary):
            case (Proof() as proof, None):
                return Verdict(Status.YES, proofs=(proof,), complete=True)
            case (None, Proof() as proof):
                return Verdict(Status.NO, proofs=(proof,), complete=True)
    return _unsettled(claim, prover)


def _unsettled(goal: Formula, prover: Prover) -> Verdict:
    return Verdict(Status.UNDECIDED if prover.undecided else Status.UNKNOWN, open_goals=(goal,))


def _parts_open(goal: Formula, prover: Prover) -> tuple[Formula, ...]:
    with prover.theory.budget.limited(_STEPS_FOR_OPEN_GOALS), prover.aside():
        found = tuple(dict.fromkeys(islice(_open_goals(goal, prover), _MAX_OPEN_GOALS)))
    return found or (goal,)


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
        if isinstance(part, f.Extreme):
            yield from _unproved(part.measure, prover)
        elif is_plain(part):
            yield from [] if prover.is_instantiated(part) else [part]
        elif not prover.deduce(f.exists(f.free_variables(part), part)):
            yield part


def _match(pattern: f.Expression, ground: f.Expression) -> dict[f.Variable, Term] | None:
    values = {
        p: g
        for p, g in zip(f.walk(pattern), f.walk(ground), strict=False)
        if isinstance(p, f.Variable)
    }
    return values if f.substitute(pattern, values) == ground else None  # type: ignore[arg-type,return-value]
