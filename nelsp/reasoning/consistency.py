"""Keeps a theory consistent, and finds the fewest statements behind a contradiction."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.quantities import Quantity
from nelsp.reasoning import slicing
from nelsp.reasoning.prolog.bridge import OutOfBudget
from nelsp.reasoning.prolog.horn import INFERENCE_BUDGET, ConflictSearch
from nelsp.reasoning.proofs import Proof, Rule
from nelsp.reasoning.solver import SECONDS, Solver
from nelsp.reasoning.statements.archive import equated
from nelsp.reasoning.statements.premises import Premise
from nelsp.reasoning.statements.theory import SMALL, Theory

ADMISSION_SECONDS = 0.3
"""Z3's time for one statement, unless the theory is tiny."""
MAX_SOLVED_WHOLE = 3_000
_ADMISSION_NEIGHBOURHOOD = 24
_INFERENCES_PER_CLAUSE = 5_000
_BUSY, _FEW = 2_000, 12
"""In a theory of more statements, Z3 is given a new one only with so few others."""
_REJUDGED = 20
_STRANGERS = 60
_WORTH_SHRINKING = 8
"""Z3 takes seconds over a conflict with more statements, which is nearly always a count."""


class Consistency(StrEnum):
    CONSISTENT = "consistent"
    INCONSISTENT = "inconsistent"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Finding:
    status: Consistency
    conflict: tuple[int, ...] = ()
    """The statements that cannot all hold, in order."""


class ConsistencyChecker:
    """Without `shrink`, a conflict is given as it was first found."""

    def __init__(self, theory: Theory, solver: Solver, *, shrink: bool = True) -> None:
        self._shrink = shrink
        self._theory = theory
        self._solver = solver

    def admit(self, number: int, formula: Formula) -> Finding:
        """Add a statement, unless it contradicts the theory."""
        theory = self._theory
        clauses = theory.add(number, formula)
        try:
            with self.statement_budget():
                finding = self._judge(number, clauses)
        except OutOfBudget:
            finding = Finding(Consistency.UNDECIDED)
        except BaseException:
            theory.retract(number)
            raise
        if finding.status is Consistency.INCONSISTENT:
            theory.retract(number)
        return finding

    def statement_budget(self) -> AbstractContextManager[None]:
        """Hold each search to the budget for one statement."""
        return self._theory.horn.within(_budget(self._theory), shallow=True)

    def confirm(self, numbers: Sequence[int]) -> dict[int, Finding]:
        """Judge the statements that were added last. Returns what is wrong with any of them.

        That is done for all at once if it can be, and else as if they were admitted in order.
        """
        theory = self._theory
        if len(numbers) > 1 and self._agree(numbers):
            return {}
        formulas = [theory.formulas[number] for number in numbers]
        for number in reversed(numbers):
            theory.retract(number)
        findings = {n: self.admit(n, formula) for n, formula in zip(numbers, formulas, strict=True)}
        return {n: x for n, x in findings.items() if x.status is not Consistency.CONSISTENT}

    def check(self) -> Finding:
        """Judge the whole theory."""
        theory = self._theory
        search = self._find_conflict(list(theory.premises))
        if search.contradiction:
            return self._blame(search.contradiction)
        if not theory.classical:
            return Finding(Consistency.UNDECIDED if search.doubt else Consistency.CONSISTENT)
        if not (search.doubt or any(p.is_beyond_horn for p in theory.premises.values())):
            return Finding(Consistency.CONSISTENT)
        try:
            return self._solve(slicing.relevant(theory, [], whole=True))
        except OutOfBudget:
            return Finding(Consistency.UNDECIDED)

    def _agree(self, numbers: Sequence[int]) -> bool:
        theory = self._theory
        if theory.is_small and 2 * len(numbers) >= theory.held - len(theory.background):
            return self.check().status is Consistency.CONSISTENT
        premises = (theory.premises[number] for number in numbers)
        linked = (p.is_beyond_horn or slicing.touches_beyond_horn(theory, p) for p in premises)
        if theory.classical and theory.may_be_beyond_horn and any(linked):
            return False
        return self._find_conflict(numbers) == ConflictSearch(None, doubt=False)

    def _find_conflict(self, numbers: Sequence[int]) -> ConflictSearch:
        theory = self._theory
        clauses = [clause for n in numbers for clause in theory.premises[n].added.clauses]
        try:
            with theory.horn.within(INFERENCE_BUDGET + _INFERENCES_PER_CLAUSE * len(clauses)):
                return theory.horn.find_conflict(clauses)
        except OutOfBudget:
            return ConflictSearch(None, doubt=True)

    def _judge(self, number: int, clauses: list[int]) -> Finding:
        theory, premise = self._theory, self._theory.premises[number]
        search = theory.horn.find_conflict(clauses)
        if contradiction := search.contradiction or self._overflow(number):
            return self._blame(contradiction)
        for part in f.conjuncts(premise.formula):
            if isinstance(part, f.ForAll) and part.generic and (denial := self._denial(part)):
                return Finding(Consistency.INCONSISTENT, tuple(sorted({number, *denial})))
        if not theory.classical:
            return Finding(Consistency.CONSISTENT)
        findings = [self._judge_beyond_horn(premise, doubt=search.doubt)]
        # Making two things one changes what is said of them.
        for _, entity, _ in equated(theory.formulas[number]):
            latest = islice(reversed(theory.about[theory.representative(entity)]), _REJUDGED)
            for other in [theory.premises[n] for n in list(latest) if n != number]:
                if other.is_beyond_horn and other.proof.rule is Rule.SAME:
                    findings.append(self._judge_beyond_horn(other, doubt=False))
        return max(findings, key=lambda x: (bool(x.conflict), x.status is Consistency.UNDECIDED))

    def _overflow(self, number: int) -> Proof | None:
        """In a vast theory a new member may not set off its count, so the counts are tried anew."""
        theory, premise = self._theory, self._theory.premises[number]
        if not theory.is_vast:
            return None
        kinds = [key for key in premise.outline.all_keys if key.endswith("/1")]
        counting = [theory.counts_on(key) for key in kinds]
        early = {n for t in premise.things for n in islice(theory.about[t], _REJUDGED)}
        counts = (
            theory.premises[n] for n in sorted(early - {number}) if any(n in c for c in counting)
        )
        clauses = [c for count in counts if _may_join(premise, count) for c in count.added.clauses]
        found = theory.horn.find_conflict(clauses).contradiction if clauses else None
        return found if found and number in found.statements() else None

    def _judge_beyond_horn(self, premise: Premise, *, doubt: bool) -> Finding:
        theory = self._theory
        if not theory.is_tiny:
            return self._judge_nearby(premise, doubt=doubt)
        # Where no consequence of the statement reaches a constraint, nothing is relevant to it.
        counts = not all(isinstance(part, f.Atom) for part in f.conjuncts(premise.formula))
        hard = doubt or premise.added.beyond_horn or premise.added.counts
        if hard or slicing.needs_solver(theory, [premise.formula], counts=counts):
            premises = slicing.relevant(theory, [premise.formula])
            if premise in premises or doubt:
                return self._solve(premises)
        return Finding(Consistency.CONSISTENT)

    def _judge_nearby(self, premise: Premise, *, doubt: bool) -> Finding:
        theory = self._theory
        if not (doubt or theory.may_be_beyond_horn):
            return Finding(Consistency.CONSISTENT)
        counts = [part for part in premise.parts if part.added.counts]
        crowded = not all(self._has_room(part.formula) for part in counts)
        hard = doubt or crowded or any(part.is_disjunctive for part in premise.parts)
        if not (hard or counts or slicing.touches_beyond_horn(theory, premise)):
            return Finding(Consistency.CONSISTENT)
        if theory.is_vast and (crowded or (counts and not hard)):
            return Finding(Consistency.UNDECIDED if crowded else Consistency.CONSISTENT)
        size = slicing.NEIGHBOURHOOD if theory.is_small else _ADMISSION_NEIGHBOURHOOD
        premises = slicing.around(theory, premise, size)
        others = [other for other in premises if other not in premise.parts]
        denies = bool(f.parts_of(premise.formula, f.Not))
        shapes = {part.outline.all_keys for part in counts}

        def is_rival(other: Premise) -> bool:
            # A denial can be at odds with members that a count promises, but does not name.
            alike = other.outline.all_keys in shapes and set(other.things) <= set(premise.things)
            return other.is_disjunctive or (other.is_beyond_horn and (denies or alike))

        if premises and (hard or any(map(is_rival, others))):
            if theory.size > _BUSY and len(premises) > _FEW:
                raise OutOfBudget
            return self._solve(premises, seconds=ADMISSION_SECONDS)
        return Finding(Consistency.CONSISTENT)

    def _has_room(self, part: Formula) -> bool:
        """Whether new things could be the members that a count still lacks."""
        match part:
            case f.Compare(order, f.Aggregate((member,), body, "count"), Quantity() as size):
                horn = self._theory.horn
                known = len(horn.solve((member,), body, defaults=False).found)
                lacking = 0 if order in ("<", "<=") else size.magnitude + (order == ">") - known
                most = _STRANGERS if self._theory.is_small else _STRANGERS // 10
                strangers = (horn.symbols.new_stranger() for _ in range(int(min(lacking, most))))
                claims = f.And(tuple(f.substitute(body, {member: s}) for s in strangers))
                with self._theory.supposing(claims) as supposition:
                    search = horn.find_conflict(supposition.added.clauses)
                whole = size.magnitude.denominator == 1 and size.magnitude >= 0
                return whole and not (
                    search.contradiction or search.doubt or supposition.added.beyond_horn
                )
        return True

    def _denial(self, generic: f.ForAll) -> list[int] | None:
        """The statements by which a generic one fails for everything that it is about."""
        theory = self._theory
        terms = tuple(theory.horn.symbols.new_witness() for _ in generic.variables)
        rule = f.instance(generic, terms)
        if not isinstance(rule, f.Implies):
            return None
        with theory.supposing(rule.condition) as supposition:
            # In a vast theory, only an outright denial is looked for.
            denials = map(f.opposite, f.conjuncts(rule.body))
            if theory.is_vast and not any(
                theory.horn.solve((), x, defaults=True).found for x in denials
            ):
                return None
            proof = theory.horn.refute_instance(generic, terms)
            if proof is None or theory.horn.find_conflict(supposition.added.clauses).contradiction:
                return None
        # What is said of a wider kind just has an exception here.
        rivals = (step.conclusion for step in proof.generic_steps())
        if all(isinstance(r, f.Implies) and r.condition == rule.condition for r in rivals):
            return [number for number in proof.statements() if number > 0]
        return None

    def _blame(self, contradiction: Proof) -> Finding:
        """Prolog's proof is one conflict. Z3 looks around it for a smaller one."""
        theory, used = self._theory, contradiction.statements()
        found = Finding(Consistency.INCONSISTENT, tuple(sorted(n for n in used if n > 0)))
        size = sum(n > 0 and n not in theory.background for n in used)
        if not (self._shrink and 2 < size <= _WORTH_SHRINKING):
            return found
        known = [theory.premises[number] for number in used]
        around = (
            slicing.relevant(theory, [premise.formula for premise in known])
            if theory.is_tiny
            else slicing.alternatives(theory, known)
        )
        premises = list(dict.fromkeys(known + around))
        try:
            smaller = self._solve(premises, start=range(len(known))) if around else found
        except OutOfBudget:
            return found
        return min((found, smaller), key=lambda x: (not x.conflict, len(x.conflict)))

    def _solve(
        self, premises: list[Premise], start: Sequence[int] | None = None, seconds: float = SECONDS
    ) -> Finding:
        if len(premises) > MAX_SOLVED_WHOLE:
            raise OutOfBudget
        problem = self._solver.problem(premises)
        core = problem.core(problem.parts if start is None else start, seconds)
        if core is None:
            return Finding(Consistency.CONSISTENT)
        sources = [premise.proof.statements() for premise in premises]
        free = {
            n
            for n in problem.parts
            if all(s < 0 or s in self._theory.background for s in sources[n])
        }
        core = problem.smallest(core, free, seconds) if self._shrink else core
        blamed = {number for n in core for number in sources[n] if number > 0}
        return Finding(Consistency.INCONSISTENT, tuple(sorted(blamed)))


def _may_join(premise: Premise, counting: Premise) -> bool:
    """Whether the premise says of something all that it takes to be counted by the other."""
    counts = (part for part in counting.parts if part.added.counts) if counting.added.counts else ()
    needs = ({key for key in part.outline.all_keys if key[0] != "{"} for part in counts)
    return any(keys <= premise.outline.all_keys for keys in needs)


def _budget(theory: Theory) -> int:
    """Prolog's inferences for one statement. They shrink as the theory grows, down to a floor."""
    return max(9_000, 3_000_000 * SMALL**2 // max(SMALL, theory.size) ** 2)
