"""Finds the values of variables that satisfy a formula, each with its proof."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import product

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning.aggregates import Aggregates, Table, is_computed, output_of
from nelsp.reasoning.budget import FURTHER_STEPS, MIXED_STEPS, UNDECIDED_STEPS, OutOfBudget
from nelsp.reasoning.prolog.conditions import is_compound, is_test
from nelsp.reasoning.prolog.horn import Row
from nelsp.reasoning.proofs import Proof, Rule, together
from nelsp.reasoning.prover import Prover
from nelsp.reasoning.statements.premises import things_in

_STEPS_PER_CANDIDATE, _STEPS_PER_TUPLE = 10_000, 10
_FURTHER_PER_STRICT = 4
"""The searches for further values may take so many times the steps of that for the strict ones."""
AreAll = Callable[[tuple[Term, ...]], bool]


@dataclass(frozen=True)
class _Row:
    values: dict[Variable, Term] = field(default_factory=dict)
    proofs: dict[int, Proof] = field(default_factory=dict)
    """By the position of the conjunct."""


class Evaluator:
    """`has_name` tells the things that can be counted and given as answers."""

    def __init__(self, prover: Prover, has_name: Callable[[Term], bool]) -> None:
        self._prover = prover
        self._has_name = has_name
        self.aggregates = Aggregates(prover, self, has_name)

    def table(self, variables: tuple[Variable, ...], formula: Formula) -> Table:
        if is_plain(formula):
            return self._solve(variables, formula)
        if not set(variables) <= set(f.free_variables(formula)):
            return {}  # It holds of everything or of nothing, and names no value.
        if isinstance(formula, f.Or):
            options = (self.table(variables, option).items() for option in formula.parts)
            return {
                values: Proof(Rule.OR_INTRO, _with(formula, variables, values), (proof,))
                for rows in options
                for values, proof in rows
            }
        hidden = formula.variables if isinstance(formula, f.Exists) else ()
        body = formula.body if isinstance(formula, f.Exists) else formula
        table: Table = {}
        for row in self._rows(f.conjuncts(body)):
            values = tuple(row.values[variable] for variable in variables)
            proof = row.proofs[0]
            if isinstance(body, f.And):
                parts = (row.proofs[n] for n in range(len(body.parts)))
                proof = together(f.substitute(body, row.values), parts)
            if hidden:
                terms = tuple(row.values[variable] for variable in hidden)
                proof = Proof(Rule.EXISTS_INTRO, _with(formula, variables, values), (proof,), terms)
            table.setdefault(values, proof)
        return table

    def values(
        self, variable: Variable, formula: Formula, are_all: AreAll | None = None
    ) -> dict[Term, Proof]:
        """`are_all` tells whether some values are all, and so ends the search early."""
        if not (are_all and is_plain(formula)):
            return {row[0]: proof for row, proof in self.rows((variable,), formula).items()}
        table = self._solve((variable,), formula, are_all)
        return {value: proof for (value,), proof in table.items() if self._has_name(value)}

    def rows(self, variables: tuple[Variable, ...], formula: Formula) -> Table:
        """The tuples of named things of which the formula would be answered with yes."""
        table = self.table(variables, formula)
        # A case split may prove the whole, though no one option or witness does.
        is_whole = any(
            isinstance(part, f.Or | f.Exists) for part in (formula, *f.conjuncts(formula))
        )
        if is_whole and not (is_plain(formula) or is_computed(formula)):
            table = self._with_candidates(table, variables, formula)
        return {row: proof for row, proof in table.items() if all(map(self._has_name, row))}

    def _solve(
        self, variables: tuple[Variable, ...], formula: Formula, are_all: AreAll | None = None
    ) -> Table:
        """For a plain formula."""
        prover, cut_offs = self._prover, self._prover.cut_offs
        if not (variables and prover.theory.horn.is_beyond_horn):
            return prover.solve(variables, formula)
        budget, before = prover.theory.budget, prover.theory.budget.spent
        table = prover.solve(variables, formula, defaults=False)
        if prover.cut_offs > cut_offs:
            return table
        rows, is_all = None, False
        steps = FURTHER_STEPS + _FURTHER_PER_STRICT * (budget.spent - before)
        named = tuple(row[0] for row in table if self._has_name(row[0])) if are_all else None
        if are_all and named and are_all(named):
            return table
        end = budget.spent + steps
        with prover.searching(), budget.limited(steps):
            found, is_all = self._candidates(variables, formula)
            rows = list(found)
        # Mostly nothing else is possible, and so generic statements can add nothing.
        if rows is None or not (is_all and all(row in table for row in rows)):
            left = 0 if rows is None else max(end - budget.spent, 0)
            with budget.limited(left + UNDECIDED_STEPS):
                table |= prover.solve_by_default(variables, formula, table)
        return self._with_proved(table, variables, formula, rows or ())

    def _with_candidates(
        self, table: Table, variables: tuple[Variable, ...], formula: Formula
    ) -> Table:
        with self._prover.searching():
            self._with_proved(table, variables, formula, self._candidates(variables, formula)[0])
        return table

    def _with_proved(
        self, table: Table, variables: tuple[Variable, ...], formula: Formula, rows: Iterable[Row]
    ) -> Table:
        """Each further tuple is asked about by itself."""
        prover, budget, cut_offs = self._prover, self._prover.theory.budget, self._prover.cut_offs
        with prover.searching(), ExitStack() as limits:
            for row in rows:
                if row not in table and all(map(self._has_name, row)):
                    budget.spend(_STEPS_PER_CANDIDATE)
                    if proof := self._test(_with(formula, variables, row)):
                        table[row] = proof
                    if prover.cut_offs > cut_offs:
                        limits.enter_context(budget.limited(UNDECIDED_STEPS))
        return table

    def _candidates(
        self, variables: tuple[Variable, ...], formula: Formula
    ) -> tuple[Iterable[Row], bool]:
        """And whether they include those that generic statements give."""
        theory = self._prover.theory
        if theory.classical and not is_computed(formula):
            rows, is_all = self._possible(variables, formula)
            if rows is not None:
                return rows, is_all
            strangers = tuple(theory.symbols.new_stranger() for _ in variables)
            if len(variables) == 1 and not self._test(_with(formula, variables, strangers)):
                return [(thing,) for thing in self._singled_out(f.Exists(variables, formula))], True
        elif theory.classical:
            needed = _needed_by(formula)
            if not is_computed(needed) and {*variables} == {*f.free_variables(needed)}:
                return self._candidates(variables, needed)
        things = theory.things()
        theory.budget.spend(_STEPS_PER_TUPLE * len(things) ** len(variables))
        return product(things, repeat=len(variables)), True

    def _possible(
        self, variables: tuple[Variable, ...], formula: Formula
    ) -> tuple[list[Row] | None, bool]:
        theory = self._prover.theory
        if not theory.horn.generics():
            return theory.horn.candidates(variables, formula, defaults=False), True
        # A question is mostly put again with more generic rules, which change neither search.
        held = (*theory.assumed.values(), *(premise.formula for premise in theory.suppositions))
        strict = frozenset(x for x in held if not (isinstance(x, f.ForAll) and x.generic))
        if (key := (variables, formula, strict)) not in theory.candidates:
            with suppress(OutOfBudget), theory.budget.limited(MIXED_STEPS):
                return theory.horn.candidates(variables, formula, defaults=True), True
            theory.candidates = {key: theory.horn.candidates(variables, formula, defaults=False)}
        return theory.candidates[key], False

    def _singled_out(self, claim: f.Exists) -> Iterable[Term]:
        """No other thing differs from one of which nothing is known, as far as the claim goes."""
        theory = self._prover.theory
        with theory.supposing(f.Not(claim)):
            found = theory.horn.relevant(theory.supposed_clauses(), defaults=True)
        if found.limits_things:
            return theory.things()
        stated = (thing for premise in found.premises for thing in things_in(premise.conclusion))
        return dict.fromkeys((*stated, *(term for _, terms in found.instances for term in terms)))

    def _rows(self, parts: tuple[Formula, ...]) -> list[_Row]:
        rows, bound = [_Row()], set[Variable]()
        waiting = dict(enumerate(parts))
        while waiting and rows:
            chosen = _next_parts(waiting, bound)
            free = dict.fromkeys(v for n in chosen for v in f.free_variables(parts[n]))
            new = tuple(variable for variable in free if variable not in bound)
            rows = [
                _Row(row.values | dict(zip(new, values, strict=True)), row.proofs | proofs)
                for row in rows
                for values, proofs in self._extend(
                    {n: f.substitute(parts[n], row.values) for n in chosen}, new
                )
            ]
            bound.update(new)
            waiting = {n: part for n, part in waiting.items() if n not in chosen}
        return rows

    def _extend(
        self, parts: dict[int, Formula], new: tuple[Variable, ...]
    ) -> Iterator[tuple[tuple[Term, ...], dict[int, Proof]]]:
        """The values of the new variables that satisfy the parts, with a proof of each part."""
        (position, part), *others = parts.items()
        if others or (new and is_plain(part)):
            whole = f.And(tuple(parts.values()))
            for values, proof in self._solve(new, whole).items():
                pieces = f.conjuncts(proof.conclusion)
                split = (Proof(Rule.AND_ELIM, piece, (proof,)) for piece in pieces)
                proofs = proof.premises if proof.rule is Rule.AND_INTRO else split
                yield values, dict(zip(parts, proofs, strict=True))
        else:
            for values, proof in self._alone(part, new).items():
                yield values, {position: proof}

    def _alone(self, part: Formula, new: tuple[Variable, ...]) -> Table:
        if new and output_of(part) == new[0] and len(new) == 1:
            return {(value,): proof for value, proof in self.aggregates.values(part).items()}
        if new and is_compound(part) and is_computed(part):
            return self.table(new, part)
        if new and _asks_of_kind(part, {*new}):
            return self._with_proved({}, new, part, self._of_any_member(new, part))
        if new:
            table = self._prover.solve(new, part)
            return table if new[1:] else self._with_candidates(table, new, part)
        proof = self._test(part)
        return {(): proof} if proof else {}

    def _of_any_member(self, new: tuple[Variable, ...], generic: Formula) -> Table:
        """What owls eat is what a supposed owl eats. So no other thing has to be tried."""
        assert isinstance(generic, f.ForAll)
        theory = self._prover.theory
        rule = f.instance(generic, [theory.symbols.new_witness() for _ in generic.variables])
        assert isinstance(rule, f.Implies)
        with theory.supposing(rule.condition):
            return self.table(new, rule.body)

    def _test(self, claim: Formula) -> Proof | None:
        if proof := self._prover.deduce(claim):
            return proof
        value = Variable("_value")
        if isinstance(claim, f.Extreme):
            general = f.with_children(claim, (claim.body, claim.measure, value))
            return self.aggregates.values(general).get(claim.subject)
        if isinstance(claim, f.Compare) and is_computed(claim):
            return self.aggregates.compared(claim, value)
        if is_compound(claim) and is_computed(claim):
            return self.table((), claim).get(())
        return self._prover.prove(claim)


def is_plain(formula: Formula) -> bool:
    """Whether Horn clauses find all its values."""
    if is_compound(formula):
        return all(map(is_plain, f.children(formula)))  # type: ignore[arg-type]
    return isinstance(formula, f.Atom) or is_test(formula)


def _needed_by(formula: Formula) -> Formula:
    """What must hold wherever its counts and superlatives can be worked out."""
    match formula:
        case f.Extreme((member, _), subject=subject):
            return f.substitute(formula.body, {member: subject})
        case f.And(parts):
            return f.conjoin(part for part in parts if not is_computed(part))
        case f.Exists(variables, f.And() as body):
            return f.Exists(variables, _needed_by(body))
        case f.ForAll(variables, f.Implies(condition, f.And() | f.Exists() as body), generic):
            return f.ForAll(variables, f.Implies(condition, _needed_by(body)), generic)
    return formula


def _asks_of_kind(part: Formula, unbound: set[Variable]) -> bool:
    """Whether it is generic, and asks for values only in its plain conclusion."""
    match part:
        case f.ForAll(_, f.Implies(condition, body), True):
            return is_plain(body) and unbound.isdisjoint(f.free_variables(condition))
    return False


def _next_parts(waiting: dict[int, Formula], bound: set[Variable]) -> list[int]:
    """A part that gives few values; else the plain parts together; else the least open part."""

    def unbound(n: int) -> set[Variable]:
        return set(f.free_variables(waiting[n])) - bound

    for n, part in waiting.items():
        if not unbound(n) or ((output := output_of(part)) and unbound(n) == {output}):
            return [n]
    for n, part in waiting.items():
        if _asks_of_kind(part, unbound(n)):
            return [n]
    atoms = [n for n, part in waiting.items() if is_plain(part) and not is_test(part)]
    reached = set().union(*map(unbound, atoms))
    tests = [n for n, part in waiting.items() if is_test(part) and unbound(n) <= reached]
    return sorted(atoms + tests) or [min(waiting, key=lambda n: len(unbound(n)))]


def _with(formula: Formula, variables: tuple[Variable, ...], values: tuple[Term, ...]) -> Formula:
    return f.substitute(formula, dict(zip(variables, values, strict=True)))
