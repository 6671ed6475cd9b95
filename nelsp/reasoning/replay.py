"""Rewrites Prolog's derivations as natural deduction from the original formulas."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.quantities import Quantity, calculate
from nelsp.logic.shapes import filled
from nelsp.reasoning.clauses import Body, Clause, is_compound, is_test
from nelsp.reasoning.proofs import Proof, Rule, absurd, supposed, together
from nelsp.reasoning.symbols import Symbols

_Opening = tuple[int, Proof, tuple[Term, ...]]
"""Of a supposition about witnesses: its rank, the proof that they exist, and the witnesses."""


@dataclass(frozen=True)
class Origin:
    """Where a clause comes from: a proved formula, the members of a count, or their overflow."""

    clause: Clause
    source: Proof | f.Aggregate | None


@dataclass
class _Use:
    """What one use of a clause supplies, in the order in which the compiler asked for it."""

    values: Iterator[Term]
    choices: Iterator[int]
    premises: Iterator[Proof]

    def take(self, number: int) -> tuple[Term, ...]:
        return tuple(islice(self.values, number))


class Replay:
    """The proofs of all the steps in one reply."""

    def __init__(self, symbols: Symbols, origins: dict[int, Origin], steps: list[Any]) -> None:
        self._symbols = symbols
        self._opened: dict[Proof, _Opening] = {}
        self._suppositions: dict[tuple[Term, ...], Proof] = {}
        self._members: dict[Proof, Term] = {}
        self._proofs: list[Proof] = []
        for number, values, premises in steps:
            origin = origins[number]
            self._proofs.append(self._step(origin, self._use(origin.clause.body, values, premises)))

    def solution(
        self, variables: tuple[f.Variable, ...], formula: Formula, body: Body, root: list[Any]
    ) -> tuple[tuple[Term, ...], Proof]:
        use = self._use(body, *root)
        values = use.take(len(variables))
        instance = f.substitute(formula, dict(zip(variables, values, strict=True)))
        return values, self._closed(self._condition(instance, use))

    def contradiction(self, root: list[Any]) -> Proof:
        proofs = [self._proofs[position] for position in root[1]]
        return self._closed(absurd(*proofs) if len(proofs) == 2 else proofs[0])

    def _use(self, body: Body, values: list[Any], premises: list[int]) -> _Use:
        proofs = (self._proofs[position] for position in premises)
        return _Use(map(self._symbols.decode, values), iter(body.choices), proofs)

    def _step(self, origin: Origin, use: _Use) -> Proof:
        if isinstance(origin.source, Proof):
            return self._head(origin.source, origin.clause, use)
        if origin.source is None:
            stated, *members = use.premises
            things = tuple(self._members[member] for member in members)
            return Proof(Rule.COUNTING, f.FALSE, (stated, *members), things)
        number = filled(origin.source, use.take(len(f.free_variables(origin.source))))
        (thing,) = use.take(1)
        # A copy, as one proof can show the membership of different things in different sets.
        proof = replace(self._condition(f.instance(number, (thing,)), use))
        self._members[proof] = thing
        return proof

    def _head(self, proof: Proof, clause: Clause, use: _Use) -> Proof:
        path, universals = iter(clause.path), list[Term]()
        bound = False
        while True:
            match proof.conclusion:
                case f.And(parts):
                    proof = Proof(Rule.AND_ELIM, parts[next(path)], (proof,))
                case f.ForAll() as general if not (general.generic and bound):
                    terms, bound = use.take(len(general.variables)), True
                    universals += terms
                    proof = Proof(Rule.FORALL_ELIM, f.instance(general, terms), (proof,), terms)
                case f.Implies(condition, body):
                    proof = Proof(Rule.IMPLIES_ELIM, body, (proof, self._condition(condition, use)))
                    bound |= bool(f.parts_of(condition, f.Exists))
                case f.Exists(variables, _):
                    numbers = islice(path, len(variables))
                    proof = self._open(
                        proof, [self._symbols.skolem(n, universals) for n in numbers]
                    )
                case _ if clause.denies:
                    return absurd(proof, self._condition(f.opposite(proof.conclusion), use))
                case _:
                    result = _calculated(proof.conclusion)
                    unchanged = result == proof.conclusion
                    return proof if unchanged else Proof(Rule.ARITHMETIC, result, (proof,))

    def _open(self, existence: Proof, witnesses: Sequence[Term]) -> Proof:
        assert isinstance(existence.conclusion, f.Exists)
        terms = tuple(witnesses)
        if terms not in self._suppositions:
            self._suppositions[terms] = supposed(f.instance(existence.conclusion, terms))
            self._opened[self._suppositions[terms]] = len(self._opened), existence, terms
        return self._suppositions[terms]

    def _closed(self, proof: Proof) -> Proof:
        """Discharge what was supposed of witnesses, the latest first."""
        used = self._supposed_in(proof) if self._opened else {}
        while used:
            _, existence, terms = used.pop(max(used, key=lambda step: used[step][0]))
            proof = Proof(Rule.EXISTS_ELIM, proof.conclusion, (existence, proof), terms)
            used |= self._supposed_in(existence)
        return proof

    def _supposed_in(self, proof: Proof) -> dict[Proof, _Opening]:
        return {step: self._opened[step] for step in proof.steps() if step in self._opened}

    def _condition(self, formula: Formula, use: _Use) -> Proof:
        if is_test(formula):
            return _tested(formula)
        if not is_compound(formula):
            proof = next(use.premises)
            return (
                proof if proof.conclusion == formula else Proof(Rule.ARITHMETIC, formula, (proof,))
            )
        if isinstance(formula, f.And):
            return together(formula, [self._condition(part, use) for part in formula.parts])
        if isinstance(formula, f.Or):
            option = self._condition(formula.parts[next(use.choices)], use)
            return Proof(Rule.OR_INTRO, formula, (option,))
        assert isinstance(formula, f.Exists)
        terms = use.take(len(formula.variables))
        return Proof(
            Rule.EXISTS_INTRO, formula, (self._condition(f.instance(formula, terms), use),), terms
        )


def _tested(test: Formula) -> Proof:
    match test:
        case f.Compare("=", left, right) if left == right:
            return Proof(Rule.SAME, test)
        case f.Not(f.Compare("=", left, right)) if not (f.children(left) or f.children(right)):
            numbers = isinstance(left, Quantity) and isinstance(right, Quantity)
            return Proof(Rule.ARITHMETIC if numbers else Rule.DISTINCT, test)
    return Proof(Rule.ARITHMETIC, test)


def _calculated(expression: f.AnyExpression) -> f.AnyExpression:
    """With each sum, difference, product and quotient of numbers worked out."""
    if not f.parts_of(expression, f.Arithmetic):
        return expression
    expression = f.map_children(expression, _calculated)
    if isinstance(expression, f.Arithmetic):
        left, right = expression.left, expression.right
        if isinstance(left, Quantity) and isinstance(right, Quantity):
            return calculate(expression.operator, left, right) or expression  # type: ignore[return-value]
    return expression
