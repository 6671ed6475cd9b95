"""Proves closed formulas: by deduction through Prolog where it can, and otherwise through Z3."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning.budget import MIXED_STEPS, QUICK_CONFLICT_STEPS, OutOfBudget
from nelsp.reasoning.examples import possible_example
from nelsp.reasoning.generics import is_overruled, refuted_instances, solve_by_default
from nelsp.reasoning.prolog.conditions import is_compound
from nelsp.reasoning.prolog.horn import ConflictSearch, Row
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.proofs import Proof, Rule, absurd, supposed, together
from nelsp.reasoning.refutation import contradiction_by_solver
from nelsp.reasoning.statements.theory import Theory

_Goal = TypeVar("_Goal")
_NO_CONFLICT, _CUT_OFF = ConflictSearch(None, doubt=False), ConflictSearch(None, doubt=True)


class Prover:
    """Works on one question. What it does not find has no proof, unless a search was cut off."""

    def __init__(self, theory: Theory) -> None:
        self.theory = theory
        self.cut_offs = 0
        self._conflicts: dict[tuple[object, ...], ConflictSearch] = {}
        """By all that was supposed, as are the others."""
        self._refutations: dict[tuple[object, ...], Proof | None] = {}
        self._examples: dict[tuple[object, ...], Formula] = {}
        self._chosen: dict[tuple[object, ...], tuple[Term, ...]] = {}
        self._failed: set[tuple[object, ...]] = set()
        """The goals for which Horn clauses were searched in vain, strictly or with generics."""

    @property
    def undecided(self) -> bool:
        return self.cut_offs > 0

    @contextmanager
    def searching(self) -> Iterator[None]:
        """A search that is cut off ends here, and is counted."""
        try:
            yield
        except OutOfBudget:
            self.cut_offs += 1

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For searches that have no bearing on the status, and so are not counted if cut off."""
        cut_offs = self.cut_offs
        try:
            yield
        finally:
            self.cut_offs = cut_offs

    def solve(
        self, variables: tuple[Variable, ...], formula: Formula, *, defaults: bool = True
    ) -> dict[Row, Proof]:
        """The values that Horn clauses give. A strict proof is preferred to a generic one."""
        found: dict[Row, Proof] = {}
        theory = self.theory
        try:
            solutions = theory.horn.solve(variables, formula, defaults=False)
            found.update(solutions.found)
            # Classical logic has Z3 to go deeper.
            self.cut_offs += solutions.cut_off and not theory.classical
        except OutOfBudget:
            self.cut_offs += 1
            return found
        if defaults and (variables or not found):
            found |= self.solve_by_default(variables, formula, found)
        return found

    def solve_by_default(
        self, variables: tuple[Variable, ...], formula: Formula, known: Container[Row]
    ) -> dict[Row, Proof]:
        """The values that generic statements add to the known ones."""
        if self.theory.horn.generics():
            with self.searching():
                return solve_by_default(self.theory, variables, formula, known)
        return {}

    def is_instantiated(self, formula: Formula) -> bool:
        """Whether Horn clauses give it for some values of its free variables."""
        variables = f.free_variables(formula)
        if isinstance(formula, f.Atom) and variables and formula.args == variables:
            with self.searching():
                if self.theory.horn.has_facts("+" + atom_key(formula)):
                    return True
        return bool(self._by_clauses(f.exists(variables, formula), defaults=True))

    def deduce(self, goal: Formula, *, defaults: bool = True) -> Proof | None:
        """A natural deduction proof, with no step left to Z3."""
        return self._prove(goal, defaults, solver=False)

    def prove(self, goal: Formula, *, defaults: bool = True) -> Proof | None:
        """A proof that may have steps by Z3. Try `deduce` first."""
        return self._prove(goal, defaults, solver=True) if self.theory.classical else None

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
        return self._deduced_conflict(formula)

    def _deduced_conflict(self, formula: Formula) -> Proof | None:
        """In a large theory, far less is provable than is possible. So that is searched first."""
        key, theory = self._supposed_with(formula), self.theory
        if theory.classical and key not in self._conflicts and key not in self._refutations:
            limit = theory.budget.limited(QUICK_CONFLICT_STEPS)
            with suppress(OutOfBudget), limit, theory.supposing(formula):
                search = theory.horn.deduce_conflict(theory.supposed_clauses())
                if search.contradiction or not search.doubt:
                    self._refutations[key] = search.contradiction
        if key in self._refutations:
            return self._refutations[key]
        return self._conflict(formula).contradiction

    def is_known_possible(self, formula: Formula) -> bool:
        """Whether Prolog shows that nothing refutes it, or else is cut off, as Z3 then would be."""
        if isinstance(formula, f.Exists | f.Or):
            return any(map(self.is_known_possible, self._cases(formula)))
        return (search := self._conflict(formula)) is _CUT_OFF or search == _NO_CONFLICT

    def _cases(self, formula: f.Exists | f.Or) -> tuple[Formula, ...]:
        if isinstance(formula, f.Or):
            return formula.parts
        return (f.instance(formula, self._witnesses(formula)),)

    def _conflict(self, formula: Formula) -> ConflictSearch:
        key = self._supposed_with(formula)
        if key not in self._conflicts:
            self._conflicts[key] = self._search(formula)
        self.cut_offs += self._conflicts[key] is _CUT_OFF
        return self._conflicts[key]

    def _search(self, formula: Formula) -> ConflictSearch:
        theory = self.theory
        if isinstance(formula, f.Exists):
            (case,) = self._cases(formula)
            if not (search := self._conflict(case)).contradiction:
                if example := self._examples.get(self._supposed_with(case)):
                    self._examples[self._supposed_with(formula)] = example
                return search
        if proof := self._refutations.get(key := self._supposed_with(formula)):
            return ConflictSearch(proof, doubt=True)
        try:
            with theory.supposing(formula):
                clauses = theory.supposed_clauses()
                if key in self._refutations:
                    search = ConflictSearch(None, doubt=theory.horn.may_clash(clauses))
                else:
                    search = theory.horn.find_conflict(clauses)
        except OutOfBudget:
            search = _CUT_OFF
        is_open = theory.classical and search.doubt and not search.contradiction
        if is_open and (example := possible_example(theory, formula)):
            self._examples[self._supposed_with(formula)] = example
            return _NO_CONFLICT
        return search

    def _supposed_with(self, formula: Formula) -> tuple[object, ...]:
        return *((p.formula, p.proof.rule) for p in self.theory.suppositions), formula

    def _by_clauses(self, goal: Formula, defaults: bool) -> Proof | None:
        for level in (False, True)[: 1 + defaults]:
            if (key := (level, *self._supposed_with(goal))) in self._failed:
                continue
            cut_offs = self.cut_offs
            if level:
                found = self.solve_by_default((), goal, ())
            else:
                found = self.solve((), goal, defaults=False)
            if found:
                return found[()]
            if self.cut_offs == cut_offs:
                self._failed.add(key)
            elif self.theory.classical:
                break  # Else a proof was only too deep, and one by a generic may be shorter.
        return None

    def _prove(self, goal: Formula, defaults: bool, *, solver: bool) -> Proof | None:
        if not solver and (proof := self._by_clauses(goal, defaults)):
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
        return self._indirectly(goal, defaults) if self.theory.classical else None

    def _indirectly(self, goal: Formula, defaults: bool) -> Proof | None:
        if not isinstance(goal, f.Not):
            inner = self.refute(f.Not(goal)) if isinstance(goal, f.Atom) else None
            return inner and Proof(Rule.CONTRADICTION, goal, (inner,))
        denied = goal.body
        inner = self.refute(denied) or self._counterexample(denied, defaults)
        return inner and Proof(Rule.NOT_INTRO, goal, (inner,))

    def _counterexample(self, claim: Formula, defaults: bool) -> Proof | None:
        """Absurdity from a conjunction with a part that is denied, if only by a generic."""
        for piece in claim.parts if isinstance(claim, f.And) else ():
            if isinstance(piece, f.Atom):
                # What refutes it strictly would have refuted the whole.
                denial = self._by_clauses(f.Not(piece), defaults) if defaults else None
            elif is_compound(piece):
                continue
            else:
                denial = self.deduce(f.opposite(piece), defaults=defaults)
            if denial:
                return absurd(Proof(Rule.AND_ELIM, piece, (supposed(claim),)), denial)
        return None

    def _by_solver(self, goal: Formula, defaults: bool) -> Proof | None:
        denial, theory = f.opposite(goal), self.theory
        if (search := self._conflict(denial)) is _CUT_OFF:
            return None
        with self.searching():
            self._conflicts[key := self._supposed_with(denial)] = _CUT_OFF  # unless this one ends
            if proof := self._against(goal, search):
                self._conflicts[key] = search
                return proof
            self._conflicts[key] = _NO_CONFLICT
            with ExitStack() as stack:
                granted = self._generic_conclusions(denial) if defaults else []
                for conclusion in granted:
                    stack.enter_context(theory.supposing(conclusion))
                return self._against(goal, self._conflict(denial)) if granted else None
        return None

    def _against(self, goal: Formula, search: ConflictSearch) -> Proof | None:
        """From what Prolog has found with the goal denied."""
        denial, theory = f.opposite(goal), self.theory
        absurdity = search.contradiction
        if absurdity is None and search.doubt:
            with theory.supposing(denial):
                absurdity = contradiction_by_solver(theory, theory.supposed_clauses())
        if absurdity is None:
            return None
        if not any(step.rule is Rule.ASSUMPTION for step in absurdity.steps()):
            raise OutOfBudget  # Unchecked statements contradict each other, and prove anything.
        others = tuple(premise for premise in absurdity.premises if premise.conclusion != denial)
        is_split = any(
            p.rule is Rule.AND_ELIM and p.premises[0].conclusion == denial for p in others
        )
        if absurdity.rule is Rule.SOLVER and not is_split:
            return Proof(Rule.SOLVER, goal, others)
        rule = Rule.NOT_INTRO if isinstance(goal, f.Not) else Rule.CONTRADICTION
        return Proof(rule, goal, (absurdity,))

    def _generic_conclusions(self, denial: Formula) -> list[Proof]:
        """Those that hold without the denial, and may lead to a contradiction with it."""
        theory, found = self.theory, []
        if not theory.horn.generics():
            return []
        example = self._examples.get(self._supposed_with(denial))
        if example and not self._instances_against(example):
            return []
        for general, terms in self._instances_against(denial):
            generic = general.conclusion
            assert isinstance(generic, f.ForAll)
            proof: Proof | None
            proof = step = Proof(Rule.FORALL_ELIM, f.instance(generic, terms), (general,), terms)
            if isinstance(rule := step.conclusion, f.Implies):
                met = self.deduce(rule.condition) or self.prove(rule.condition, defaults=False)
                proof = met and Proof(Rule.IMPLIES_ELIM, rule.body, (step, met))
            if proof and not is_overruled(theory, (generic, terms)):
                found += [] if refuted_instances(theory, [proof]) else [proof]
        return [] if found[1:] and refuted_instances(theory, found) else found

    def _instances_against(self, formula: Formula) -> list[tuple[Proof, Row]]:
        theory = self.theory
        with theory.supposing(formula), suppress(OutOfBudget), theory.budget.limited(MIXED_STEPS):
            return theory.horn.relevant(theory.supposed_clauses(), defaults=True).instances
        return []

    def _witnesses(self, binder: f.Exists | f.ForAll) -> tuple[Term, ...]:
        """The same each time, so that a search with them is not made again."""
        new = (self.theory.symbols.new_witness() for _ in binder.variables)
        return self._chosen.setdefault(self._supposed_with(binder), tuple(new))


def proofs_of_all(
    prove: Callable[[_Goal], Proof | None], goals: Iterable[_Goal]
) -> list[Proof] | None:
    proofs = []
    for goal in goals:
        if (proof := prove(goal)) is None:
            return None
        proofs.append(proof)
    return proofs
