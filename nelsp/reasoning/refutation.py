"""Decides whether some new clauses contradict a theory that is consistent without them.

Prolog finds most contradictions, and shows that most clauses can lead to none. What is left goes
to Z3, with just the statements that can take part: see prolog/relevance.pl.
"""

from collections.abc import Sequence
from contextlib import suppress

from nelsp.logic import formulas as f
from nelsp.reasoning.budget import (
    CONFLICT_STEPS,
    QUICK_CONFLICT_STEPS,
    STATEMENT_STEPS,
    OutOfBudget,
)
from nelsp.reasoning.prolog.clauses import is_tie_mark
from nelsp.reasoning.prolog.horn import Extent
from nelsp.reasoning.proofs import Proof, Rule
from nelsp.reasoning.solver import Problem, is_unsatisfiable
from nelsp.reasoning.statements.theory import Theory


def contradiction(theory: Theory, clauses: Sequence[int]) -> Proof | None:
    """A proof of absurdity, or None if there is none. Raises `OutOfBudget`."""
    search = theory.horn.find_conflict(clauses)
    if search.contradiction or not search.doubt:
        return search.contradiction
    if not theory.classical:
        raise OutOfBudget
    return contradiction_by_solver(theory, clauses)


def contradiction_by_solver(theory: Theory, clauses: Sequence[int]) -> Proof | None:
    try:
        with theory.budget.limited(QUICK_CONFLICT_STEPS):
            premises = relevant(theory, clauses)
    except OutOfBudget:
        with suppress(OutOfBudget), theory.budget.limited(CONFLICT_STEPS // 3):
            if proof := absurdity(theory, relevant(theory, clauses, Extent.NEAR)):
                return proof
        premises = relevant(theory, clauses)
    return absurdity(theory, premises)


def absurdity(theory: Theory, premises: list[Proof]) -> Proof | None:
    """By Z3, from as few of the premises as it can."""
    if not premises:
        return None
    problem = Problem([premise.conclusion for premise in premises], theory.budget)
    if (core := problem.core(problem.parts)) is None:
        return None
    needed = [premises[n] for n in sorted(problem.minimal(core))]
    # The other premises lend their names, which matters where there are only so many things.
    may_lend = len(needed) < len(premises) and any(
        f.has_part(p.conclusion, f.Compare) for p in needed
    )
    if may_lend and not is_unsatisfiable([p.conclusion for p in needed], theory.budget):
        needed = premises
    return Proof(Rule.SOLVER, f.FALSE, tuple(needed))


def relevant(theory: Theory, clauses: Sequence[int], extent: Extent = Extent.ONE) -> list[Proof]:
    """The conjuncts that can take part in a contradiction with the clauses.

    Their order is that of the statements, whichever came into memory first.
    """
    found = theory.horn.relevant(clauses, extent=extent)
    if not theory.suppositions and extent is not Extent.NEAR:
        theory.mark_tied(found.marks)
    premises = {p.conclusion: p for p in found.premises if not is_tie_mark(p.conclusion)}
    if found.limits_things:
        stated = (p for n, p in theory.premises.items() if n > 0 and n not in theory.background)
        premises = {p.formula: p.proof for p in (*stated, *theory.suppositions)} | premises
    return sorted(premises.values(), key=_place)


def restore_ties(theory: Theory) -> None:
    """Find again what `relevant` marked, for a theory that was loaded with no checks."""
    stated = ((n, p) for n, p in theory.premises.items() if n > 0 and n not in theory.background)
    counts = [premise for _, premise in stated if f.has_part(premise.formula, f.Aggregate)]
    with theory.budget.limited(STATEMENT_STEPS):
        for premise in counts:
            with suppress(OutOfBudget):
                relevant(theory, premise.clauses)


def _place(premise: Proof) -> tuple[bool, int, str]:
    """Postulates first, then statements, and suppositions last."""
    numbers = premise.statements()
    first = max(numbers[0], 0) if numbers else 0
    return not numbers, first, "" if first or not numbers else str(premise.conclusion)
