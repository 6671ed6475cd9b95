"""Works out counts, sums and superlatives over what is known, and whether that settles them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from typing import Protocol

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.quantities import Quantity, calculate
from nelsp.logic.simplify import simplify
from nelsp.logic.units import has_offset
from nelsp.reasoning.abridging import MAX_REPEATED
from nelsp.reasoning.completeness import exclusion_of_others
from nelsp.reasoning.prolog.conditions import is_test
from nelsp.reasoning.proofs import Proof, Rule, steps_of
from nelsp.reasoning.prover import Prover
from nelsp.reasoning.rules import measured
from nelsp.reasoning.statements.premises import things_in

Table = dict[tuple[Term, ...], Proof]
"""For each tuple of values, the proof of the formula with those values."""


class _Evaluator(Protocol):
    def table(self, variables: tuple[Variable, ...], formula: Formula) -> Table: ...
    def values(self, variable: Variable, formula: Formula) -> dict[Term, Proof]: ...


@dataclass(frozen=True)
class _Computed:
    values: dict[Term, Proof]
    is_settled: Callable[[], bool]
    """Whether the theory rules out that things unknown would change them."""


_NOTHING = _Computed({}, lambda: False)


class Aggregates:
    def __init__(
        self, prover: Prover, evaluator: _Evaluator, has_name: Callable[[Term], bool]
    ) -> None:
        self.exclusions: list[Proof] = []
        """The proofs by which sets were found to be complete."""
        self._prover, self._evaluator, self._has_name = prover, evaluator, has_name
        self._computed: dict[Formula, _Computed] = {}
        self._in_use: dict[f.Atom, bool] = {}

    def values(self, part: Formula) -> dict[Term, Proof]:
        """Of the variable that is the output of a superlative, count or sum."""
        return self._compute(part).values

    def is_complete(self, variable: Variable, formula: Formula, values: Collection[Term]) -> bool:
        """Whether the theory proves that no other value satisfies the formula."""
        settled = self._settled(formula)
        if settled is not None and settled != formula:
            settled = simplify(settled)
        proof = settled and exclusion_of_others(self._prover, variable, settled, values)
        self.exclusions += [proof] if proof else []
        return bool(proof)

    def is_settled(self, *proofs: Proof) -> bool:
        """Whether every step over what is known would stand if all were known."""
        if not self._computed:
            return True
        steps = {step for step in steps_of(proofs) if step.rule is Rule.KNOWN}
        used = (c for c in list(self._computed.values()) if not steps.isdisjoint(c.values.values()))
        return all(computed.is_settled() for computed in used)

    def compared(self, claim: f.Compare, value: Variable) -> Proof | None:
        """Compare counts or sums by working out each."""
        premises, sides = [], []
        for side in (claim.left, claim.right):
            if isinstance(side, f.Aggregate):
                found = self._compute(f.Compare("=", side, value)).values
                if not found:
                    return None
                side, proof = next(iter(found.items()))
                premises.append(proof)
            sides.append(side)
        test = f.Compare(claim.operator, *sides)
        tested = self._prover.deduce(test) if is_test(test) else None
        return tested and Proof(Rule.KNOWN, claim, (*premises, tested))

    def _settled(self, formula: Formula) -> Formula | None:
        """The formula with each computed part replaced by its values, if those are final."""
        if output := output_of(formula):
            computed = self._computed.get(formula)
            if computed is None or not computed.values or not computed.is_settled():
                return None
            return f.disjoin(f.Compare("=", output, value) for value in computed.values)
        if not isinstance(formula, f.And | f.Or | f.Exists):
            return formula
        parts = [self._settled(part) for part in f.children(formula)]  # type: ignore[arg-type]
        return None if None in parts else f.with_children(formula, parts)

    def _compute(self, part: Formula) -> _Computed:
        if part not in self._computed:
            output = output_of(part)
            assert output
            cut_offs = self._prover.cut_offs
            stated = {row[0]: proof for row, proof in self._prover.solve((output,), part).items()}
            if isinstance(part, f.Extreme):
                ranked = self._ranked(part)
                named = {thing: proof for thing, proof in stated.items() if self._has_name(thing)}
                result = _Computed(named or ranked.values or stated, ranked.is_settled)
            elif stated:
                result = _Computed(stated, lambda: True)
            else:
                assert isinstance(part, f.Compare) and isinstance(part.left, f.Aggregate)
                result = self._aggregated(part.left)
            # What a search that was cut off has found is not all that is known.
            self._computed[part] = result if self._prover.cut_offs == cut_offs else _NOTHING
        return self._computed[part]

    def _ranked(self, extreme: f.Extreme) -> _Computed:
        member, _ = extreme.variables
        table = self._evaluator.table(extreme.variables, measured(extreme))
        scores = [(t, v) for t, v in table if isinstance(v, Quantity)]
        if len({value.dimension for _, value in scores}) != 1:
            return _NOTHING
        best = (max if extreme.operator == "greatest" else min)(v.magnitude for _, v in scores)
        premises = tuple(table[pair] for pair in scores)
        first, *ties = (pair for pair in scores if pair[1].magnitude == best)

        def ranking(thing: Term, rows: Sequence[tuple[Term, Quantity]]) -> Proof:
            claim = f.with_children(extreme, (extreme.body, extreme.measure, thing))
            terms = tuple(term for pair in rows for term in pair)
            return Proof(Rule.KNOWN, claim, tuple(table[pair] for pair in rows), terms)

        # In a long ranking, each further winner is only compared with the first.
        is_long = len(scores) > MAX_REPEATED
        values = {first[0]: ranking(first[0], scores)}
        values |= {tie[0]: ranking(tie[0], (first, tie) if is_long else scores) for tie in ties}

        def is_settled() -> bool:
            closed = self.is_complete(member, extreme.body, {thing: None for thing, _ in scores})
            return closed and self.is_settled(*premises)

        return _Computed(values, cache(is_settled))

    def _aggregated(self, number: f.Aggregate) -> _Computed:
        member = number.variables[-1]
        table: Table
        if len(number.variables) == 1:
            table = {
                (t,): proof for t, proof in self._evaluator.values(member, number.body).items()
            }
        else:
            table = self._evaluator.table(number.variables, number.body)
        members = {values[-1]: None for values in table}

        def is_settled() -> bool:
            # For a sum it is enough that there are no other owners.
            values = set(number.variables[:-1])
            parts = f.conjuncts(
                number.body.body if isinstance(number.body, f.Exists) else number.body
            )
            kept = f.conjoin(part for part in parts if values.isdisjoint(f.free_variables(part)))
            body = f.exists((v for v in f.free_variables(kept) if v != member), kept)
            return self.is_complete(member, body, members)

        total = _total(number.operator, [values[0] for values in table])
        if total is None or not (table or is_settled() or self._is_closed_kind(number)):
            return _NOTHING
        terms = tuple(term for values in table for term in values)
        proof = Proof(Rule.KNOWN, f.Compare("=", number, total), tuple(table.values()), terms)
        return _Computed({total: proof}, cache(is_settled))

    def _is_closed_kind(self, number: f.Aggregate) -> bool:
        """Whether all things of the counted kind are known. Only then is "none known" a zero."""
        (member,), body = number.variables, number.body
        kind = f.conjuncts(body.body if isinstance(body, f.Exists) else body)[0]
        if f.free_variables(kind) != (member,) or not all(
            t in self._prover.theory.about for t in things_in(body)
        ):
            return False
        known = {values[0]: None for values in self._prover.solve((member,), kind)}
        if not (known and all(map(self._is_in_use, f.walk(body)))):
            return False
        return self.is_complete(member, kind, known)

    def _is_in_use(self, part: f.Expression) -> bool:
        """False for a predicate that the theory says nothing about, whose zero would be empty."""
        if not isinstance(part, f.Atom):
            return True
        variables = tuple(Variable(f"_any{n}") for n in range(len(part.args)))
        atom = f.Atom(part.predicate, variables)
        if atom not in self._in_use:
            is_instantiated = self._prover.is_instantiated
            self._in_use[atom] = is_instantiated(atom) or is_instantiated(f.Not(atom))
        return self._in_use[atom]


def is_computed(formula: Formula) -> bool:
    """Whether it has a count, sum or superlative."""
    return any(
        isinstance(part, f.Extreme) or (isinstance(part, f.Aggregate) and part.operator != "that")
        for part in f.walk(formula)
    )


def output_of(part: Formula) -> Variable | None:
    """The variable that a superlative, count or sum gives a value."""
    match part:
        case f.Extreme(subject=Variable() as subject):
            return subject
        case f.Compare("=", f.Aggregate(operator="count" | "sum" | "average"), Variable() as value):
            return value
    return None


def _total(operator: str, values: list[Term]) -> Quantity | None:
    size = Quantity(Fraction(len(values)))
    if operator == "count":
        return size
    numbers = [value for value in values if isinstance(value, Quantity)]
    if not numbers or len(numbers) < len(values) or len({n.dimension for n in numbers}) > 1:
        return None
    if operator == "sum" and any(has_offset(number.unit) for number in numbers):
        return None  # Temperatures have an average, but no sum.
    total = reduce(lambda left, right: calculate("+", left, right) or left, numbers)
    return total if operator == "sum" else calculate("/", total, size)
