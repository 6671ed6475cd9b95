"""Proves closed formulas: by deduction through Prolog where it can, and otherwise through Z3."""

import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning import slicing
from nelsp.reasoning.generics import solve_by_default
from nelsp.reasoning.prolog.bridge import OutOfBudget
from nelsp.reasoning.prolog.clauses import is_compound
from nelsp.reasoning.prolog.horn import INFERENCE_BUDGET
from nelsp.reasoning.proofs import Proof, Rule, absurd, supposed, together
from nelsp.reasoning.solver import SECONDS, Problem, Solver
from nelsp.reasoning.statements.theory import Theory, things_in

SECONDS_PER_QUESTION = 15.0
SOLVER_SECONDS_IN_A_LARGE_THEORY = 0.5
"""For a whole question. What Z3 cannot show quickly from so much, it rarely shows at all."""
_INFERENCES_IN_CROWDS = 200_000


class Prover:
    """Works on one question. `undecided` records that some attempt ran out of budget.

    With no solver, it finds only deductions.
    """

    def __init__(self, theory: Theory, solver: Solver | None) -> None:
        self.theory = theory
        self.undecided = False
        self.has_solver = theory.classical and solver is not None
        self._solver = solver
        self._solver_seconds = (
            SECONDS_PER_QUESTION if theory.is_small else SOLVER_SECONDS_IN_A_LARGE_THEORY
        )
        self._deadline = time.monotonic() + SECONDS_PER_QUESTION

    def solve(
        self, variables: tuple[Variable, ...], formula: Formula, *, defaults: bool = True
    ) -> dict[tuple[Term, ...], Proof]:
        """The values that Horn clauses give. A strict proof is preferred to a generic one."""
        found: dict[tuple[Term, ...], Proof] = {}
        horn = self.theory.horn
        if not self.theory.is_vast or horn.is_shallow:
            self._search(variables, formula, defaults, found)
            return found
        # Crowds of rules come second, so that their cost cannot lose the plain answers.
        undecided = self.undecided
        with shallow_search(self.theory):
            finished = self._search(variables, formula, defaults, found)
        if not finished and horn.has_crowds and things_in(formula):
            # One wrong link in a text can put everything in everything.
            with horn.within(_INFERENCES_IN_CROWDS, shallow=True, chains=False):
                self._search(variables, formula, defaults, found)
            return found
        if not finished:
            self.undecided = undecided
            with horn.within(INFERENCE_BUDGET, shallow=True):
                self._search(variables, formula, defaults, found)
        if horn.has_crowds and (not found or (variables and not things_in(formula))):
            with horn.within(_INFERENCES_IN_CROWDS):
                self._search(variables, formula, defaults, found)
        return found

    def _search(
        self,
        variables: tuple[Variable, ...],
        formula: Formula,
        defaults: bool,
        found: dict[tuple[Term, ...], Proof],
    ) -> bool:
        """Add to what is found. Says whether the search came to its end."""
        try:
            self._check_time()
            solutions = self.theory.horn.solve(variables, formula, defaults=False)
            found.update(solutions.found)
            if defaults and self.theory.horn.generics() and (variables or not found):
                solutions = solve_by_default(self.theory, variables, formula, found)
                found.update(solutions.found)
            # Classical logic has Z3 to go deeper.
            self.undecided |= solutions.cut_off and not self.theory.classical
        except OutOfBudget:
            self.undecided = True
            return False
        return True

    def deduce(self, goal: Formula, *, defaults: bool = True) -> Proof | None:
        """A natural deduction proof, with no step left to Z3."""
        return self._prove(goal, defaults, solver=False)

    def prove(self, goal: Formula, *, defaults: bool = True) -> Proof | None:
        """A proof that may have steps by Z3. Try `deduce` first."""
        return self._prove(goal, defaults, solver=True) if self.has_solver else None

    def refute(self, formula: Formula) -> Proof | None:
        """A deduction of absurdity that supposes the formula. Generic statements take no part."""
        if isinstance(formula, f.Exists):
            terms = self._witnesses(formula)
            inner = self.refute(f.instance(formula, terms))
            return inner and Proof(Rule.EXISTS_ELIM, f.FALSE, (supposed(formula), inner), terms)
        if isinstance(formula, f.Or):
            cases = proofs_of_all(self.refute, formula.parts)
            return (
                None if cases is None else Proof(Rule.OR_ELIM, f.FALSE, (supposed(formula), *cases))
            )
        try:
            self._check_time()
            with self.theory.supposing(formula) as supposition, shallow_search(self.theory):
                return self.theory.horn.find_conflict(supposition.added.clauses).contradiction
        except OutOfBudget:
            self.undecided = True
            return None

    def _prove(self, goal: Formula, defaults: bool, *, solver: bool) -> Proof | None:
        if not solver and (proof := self.solve((), goal, defaults=defaults).get(())):
            return proof

        def part(formula: Formula, defaults: bool = defaults) -> Proof | None:
            proof = self._prove(formula, defaults, solver=False)
            return proof or (self._prove(formula, defaults, solver=True) if solver else None)

        match goal:
            case f.And(parts):
                proofs = proofs_of_all(part, parts)
                return None if proofs is None else together(goal, proofs)
            case f.ForAll(generic=generic):
                # "Birds fly" does not show that every bird flies.
                terms = self._witnesses(goal)
                inner = part(f.instance(goal, terms), defaults and generic)
                return inner and Proof(Rule.FORALL_INTRO, goal, (inner,), terms)
            case f.Implies(condition, body):
                with self.theory.supposing(condition):
                    inner = part(body)
                return inner and Proof(Rule.IMPLIES_INTRO, goal, (inner,))
        if solver:
            return self._by_solver(goal, defaults)
        if isinstance(goal, f.Or):
            inner = next(filter(None, map(part, goal.parts)), None)
            return inner and Proof(Rule.OR_INTRO, goal, (inner,))
        return self._indirectly(goal, part) if self.theory.classical else None

    def _indirectly(self, goal: Formula, part: Callable[[Formula], Proof | None]) -> Proof | None:
        if not isinstance(goal, f.Not):
            inner = self.refute(f.Not(goal)) if isinstance(goal, f.Atom) else None
            return inner and Proof(Rule.CONTRADICTION, goal, (inner,))
        denied = goal.body
        inner = self.refute(denied) or self._counterexample(denied, part)
        return inner and Proof(Rule.NOT_INTRO, goal, (inner,))

    def _counterexample(
        self, claim: Formula, part: Callable[[Formula], Proof | None]
    ) -> Proof | None:
        """Absurdity from a conjunction with a part that is denied, if only by a generic."""
        for piece in claim.parts if isinstance(claim, f.And) else ():
            if not is_compound(piece) and (denial := part(f.opposite(piece))):
                return absurd(Proof(Rule.AND_ELIM, piece, (supposed(claim),)), denial)
        return None

    def _by_solver(self, goal: Formula, defaults: bool) -> Proof | None:
        assert self._solver
        extra = self._generic_conclusions(goal) if defaults and self.theory.is_tiny else []
        try:
            self._check_time()
            formulas = [*(proof.conclusion for proof in extra), f.Not(goal)]
            premises = slicing.relevant(self.theory, formulas)
            problem = self._solver.problem(premises, formulas)
            core, denial = self._core(problem), problem.parts[-1]
            if core is None:
                return None
            core = problem.minimal(core)
            if denial not in core or (extra and problem.core(problem.parts[:-1])):
                # The premises contradict each other, and so would prove anything.
                self.undecided |= not extra
                return self._by_solver(goal, defaults=False) if extra else None
        except OutOfBudget:
            self.undecided = True
            return None
        proofs = [*(premise.proof for premise in premises), *extra]
        return Proof(Rule.SOLVER, goal, tuple(proofs[n] for n in sorted(core - {denial})))

    def _core(self, problem: Problem) -> set[int] | None:
        if self._solver_seconds <= 0:
            raise OutOfBudget
        started = time.monotonic()
        try:
            return problem.core(problem.parts, min(SECONDS, self._solver_seconds))
        finally:
            self._solver_seconds -= time.monotonic() - started

    def _generic_conclusions(self, goal: Formula) -> list[Proof]:
        """What generic statements conclude about the things in the goal, exceptions aside."""
        found = []
        for generic in self.theory.horn.generics():
            rule = generic.body
            conclusion = rule.body if isinstance(rule, f.Implies) else rule
            if len(variables := f.free_variables(conclusion)) != 1:
                continue
            for thing in things_in(goal):
                claim = f.substitute(conclusion, {variables[0]: thing})
                proof = self.solve((), claim).get(())
                if proof and proof.generic_steps():
                    found.append(proof)
        return found

    def _witnesses(self, binder: f.Binder) -> tuple[Term, ...]:
        return tuple(self.theory.horn.symbols.new_witness() for _ in binder.variables)

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfBudget


def shallow_search(theory: Theory) -> AbstractContextManager[None]:
    """In a vast theory, searches get a small budget and try only the core rules of a crowd."""
    if theory.is_vast and not theory.horn.is_shallow:
        return theory.horn.within(_INFERENCES_IN_CROWDS, shallow=True)
    return nullcontext()


def proofs_of_all(
    prove: Callable[[Formula], Proof | None], goals: Iterable[Formula]
) -> list[Proof] | None:
    proofs = []
    for goal in goals:
        if (proof := prove(goal)) is None:
            return None
        proofs.append(proof)
    return proofs
