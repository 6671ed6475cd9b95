"""Finds the values of a variable, working out counts, sums and superlatives over what is known."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.quantities import Quantity, calculate
from nelsp.logic.simplify import simplify
from nelsp.reasoning import slicing
from nelsp.reasoning.clauses import is_compound, is_test
from nelsp.reasoning.proofs import Proof, Rule, together
from nelsp.reasoning.prover import Prover
from nelsp.reasoning.theory import things_in

Table = dict[tuple[Term, ...], Proof]
"""For each tuple of values, the proof of the formula with those values."""


@dataclass(frozen=True)
class _Row:
    values: dict[Variable, Term] = field(default_factory=dict)
    proofs: dict[int, Proof] = field(default_factory=dict)
    """By the position of the conjunct."""


@dataclass(frozen=True)
class _Computed:
    values: dict[Term, Proof]
    is_settled: Callable[[], bool]
    """Whether the theory rules out that things unknown would change them."""


class Evaluator:
    """`has_name` tells the things that can be counted and given as answers."""

    def __init__(self, prover: Prover, has_name: Callable[[Term], bool]) -> None:
        self._prover = prover
        self._has_name = has_name
        self._computed: dict[Formula, _Computed] = {}

    def table(self, variables: tuple[Variable, ...], formula: Formula) -> Table:
        if is_plain(formula):
            return self._prover.solve(variables, formula)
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

    def values(self, variable: Variable, formula: Formula) -> dict[Term, Proof]:
        table = self.table((variable,), formula)
        found = {values[0]: proof for values, proof in table.items() if self._has_name(values[0])}
        if not is_computed(formula) and self._may_have_more(variable, formula, found):
            for thing in self._candidates(formula):
                claim = f.substitute(formula, {variable: thing})
                if thing not in found and (proof := self._prover.prove(claim)):
                    found[thing] = proof
        return found

    def is_complete(self, variable: Variable, formula: Formula, values: set[Term]) -> bool:
        """Whether the theory proves that no other value satisfies the formula."""
        settled = self._settled(formula)
        if settled is None:
            return False
        # A refutation for a stranger holds for every thing that it does not mention.
        stranger = self._prover.theory.horn.symbols.new_stranger()
        refutation = self._prover.refute(simplify(f.substitute(settled, {variable: stranger})))
        if refutation:
            mentioned = {t for step in refutation.steps() for t in things_in(step.conclusion)}
            others = (t for t in mentioned - values - {stranger} if not isinstance(t, f.Witness))
            claims = (simplify(f.substitute(settled, {variable: other})) for other in others)
            if all(self._prover.refute(claim) for claim in claims):
                return True
        listed = f.disjoin(f.Compare("=", variable, value) for value in values)
        closure = f.ForAll((variable,), f.Implies(settled, listed))
        # Z3 rarely settles this in a larger theory, and takes seconds to give up.
        theory = self._prover.theory
        needed = theory.is_tiny and slicing.needs_solver(theory, [f.Not(closure)])
        return needed and self._prover.prove(closure) is not None

    def is_settled(self, proof: Proof) -> bool:
        """Whether every step over what is known would stand if all were known."""
        steps = {step for step in proof.steps() if step.rule is Rule.KNOWN}
        used = (c for c in list(self._computed.values()) if not steps.isdisjoint(c.values.values()))
        return all(computed.is_settled() for computed in used)

    def _may_have_more(self, variable: Variable, formula: Formula, found: Iterable[Term]) -> bool:
        """Whether Z3 shows that there is a further value, so that each thing is worth a try."""
        prover, theory = self._prover, self._prover.theory
        if not (prover.has_solver and slicing.needs_solver(theory, [_denied(variable, formula)])):
            return False
        if theory.is_tiny:
            return True
        premises = slicing.relevant(theory, [_denied(variable, formula)])
        if not any(premise.is_disjunctive for premise in premises):
            return False
        others = (f.Not(f.Compare("=", variable, value)) for value in found)
        return prover.prove(f.Exists((variable,), f.conjoin((formula, *others)))) is not None

    def _settled(self, formula: Formula) -> Formula | None:
        """The formula with each computed part replaced by its values, if those are final."""
        if output := _output(formula):
            computed = self._computed.get(formula)
            if computed is None or not computed.values or not computed.is_settled():
                return None
            return f.disjoin(f.Compare("=", output, value) for value in computed.values)
        if not isinstance(formula, f.And | f.Or | f.Exists):
            return formula
        parts = [self._settled(part) for part in f.children(formula)]  # type: ignore[arg-type]
        return None if None in parts else f.with_children(formula, parts)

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
            for values, proof in self._prover.solve(new, whole).items():
                pieces = f.conjuncts(proof.conclusion)
                split = (Proof(Rule.AND_ELIM, piece, (proof,)) for piece in pieces)
                proofs = proof.premises if proof.rule is Rule.AND_INTRO else split
                yield values, dict(zip(parts, proofs, strict=True))
        else:
            for values, proof in self._alone(part, new).items():
                yield values, {position: proof}

    def _alone(self, part: Formula, new: tuple[Variable, ...]) -> Table:
        if new and _output(part) == new[0] and len(new) == 1:
            return {(value,): proof for value, proof in self._compute(part).values.items()}
        if new and is_compound(part) and is_computed(part):
            return self.table(new, part)
        if len(new) == 1:
            known = self._prover.theory.things()
            self._prover.undecided |= known is None
            things = filter(self._has_name, known or ())
            tests = ((t, self._test(f.substitute(part, {new[0]: t}))) for t in things)
            return {(thing,): proof for thing, proof in tests if proof}
        if new:
            return self._prover.solve(new, part)
        proof = self._test(part)
        return {(): proof} if proof else {}

    def _test(self, claim: Formula) -> Proof | None:
        if proof := self._prover.deduce(claim):
            return proof
        value = Variable("_value")
        if isinstance(claim, f.Extreme):
            general = f.with_children(claim, (claim.body, claim.measure, value))
            return self._compute(general).values.get(claim.subject)
        if isinstance(claim, f.Compare) and is_computed(claim):
            return self._compared(claim, value)
        if is_compound(claim) and is_computed(claim):
            return self.table((), claim).get(())
        needed = slicing.needs_solver(self._prover.theory, [f.Not(claim)])
        return (
            self._prover.prove(claim) if needed or not isinstance(claim, f.Atom | f.Not) else None
        )

    def _compared(self, claim: f.Compare, value: Variable) -> Proof | None:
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

    def _compute(self, part: Formula) -> _Computed:
        if part not in self._computed:
            output = _output(part)
            assert output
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
            self._computed[part] = result
        return self._computed[part]

    def _ranked(self, extreme: f.Extreme) -> _Computed:
        member, _ = extreme.variables
        both = _joined(extreme.body, extreme.measure)
        table = self.table(extreme.variables, both)
        scores = [(t, v) for t, v in table if isinstance(v, Quantity)]
        if len({value.dimension for _, value in scores}) != 1:
            return _Computed({}, lambda: False)
        best = (max if extreme.operator == "greatest" else min)(v.magnitude for _, v in scores)
        premises = tuple(table[pair] for pair in scores)
        values = {
            thing: Proof(
                Rule.KNOWN,
                f.with_children(extreme, (extreme.body, extreme.measure, thing)),
                premises,
            )
            for thing, value in scores
            if value.magnitude == best
        }

        def is_settled() -> bool:
            closed = self.is_complete(member, extreme.body, {thing for thing, _ in scores})
            return closed and all(map(self.is_settled, premises))

        return _Computed(values, is_settled)

    def _aggregated(self, number: f.Aggregate) -> _Computed:
        member = number.variables[-1]
        table: Table
        if len(number.variables) == 1:
            table = {(t,): proof for t, proof in self.values(member, number.body).items()}
        else:
            table = self.table(number.variables, number.body)
        members = {values[-1] for values in table}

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
            return _Computed({}, lambda: False)
        proof = Proof(Rule.KNOWN, f.Compare("=", number, total), tuple(table.values()))
        return _Computed({total: proof}, is_settled)

    def _is_closed_kind(self, number: f.Aggregate) -> bool:
        """Whether all things of the counted kind are known. Only then is "none known" a zero."""
        (member,), body = number.variables, number.body
        kind = f.conjuncts(body.body if isinstance(body, f.Exists) else body)[0]
        if f.free_variables(kind) != (member,) or not all(
            t in self._prover.theory.about for t in things_in(body)
        ):
            return False
        known = {values[0] for values in self._prover.solve((member,), kind)}
        if not (known and all(map(self._is_in_use, f.walk(body)))):
            return False
        return self.is_complete(member, kind, known)

    def _is_in_use(self, part: f.Expression) -> bool:
        """False for a predicate that the theory says nothing about, whose zero would be empty."""
        if not isinstance(part, f.Atom):
            return True
        variables = tuple(Variable(f"_any{n}") for n in range(len(part.args)))
        atom = f.Atom(part.predicate, variables)
        return any(self._prover.solve((), f.Exists(variables, a)) for a in (atom, f.Not(atom)))

    def _candidates(self, formula: Formula) -> list[Term]:
        theory = self._prover.theory
        premises = (theory.premises[number] for number in slicing.nearby(theory, [formula]))
        terms = (part for premise in premises for part in f.walk(premise.formula))
        things = (t for t in terms if isinstance(t, f.Entity | f.Constant | Quantity))
        return [thing for thing in dict.fromkeys(things) if self._has_name(thing)]


def is_plain(formula: Formula) -> bool:
    """Whether Horn clauses find all its values."""
    if is_compound(formula):
        return all(map(is_plain, f.children(formula)))  # type: ignore[arg-type]
    return isinstance(formula, f.Atom) or is_test(formula)


def is_computed(formula: Formula) -> bool:
    """Whether it has a count, sum or superlative."""
    return any(
        isinstance(part, f.Extreme) or (isinstance(part, f.Aggregate) and part.operator != "that")
        for part in f.walk(formula)
    )


def _output(part: Formula) -> Variable | None:
    """The variable that a superlative, count or sum gives a value."""
    match part:
        case f.Extreme(subject=Variable() as subject):
            return subject
        case f.Compare("=", f.Aggregate(operator="count" | "sum" | "average"), Variable() as value):
            return value
    return None


def _next_parts(waiting: dict[int, Formula], bound: set[Variable]) -> list[int]:
    """A computed part that is ready; else the plain parts together; else the least open part."""

    def unbound(n: int) -> set[Variable]:
        return set(f.free_variables(waiting[n])) - bound

    for n, part in waiting.items():
        if not unbound(n) or ((output := _output(part)) and unbound(n) == {output}):
            return [n]
    atoms = [n for n, part in waiting.items() if is_plain(part) and not is_test(part)]
    reached = set().union(*map(unbound, atoms))
    tests = [n for n, part in waiting.items() if is_test(part) and unbound(n) <= reached]
    return sorted(atoms + tests) or [min(waiting, key=lambda n: len(unbound(n)))]


def _joined(first: Formula, second: Formula) -> Formula:
    """The conjunction, with existential quantifiers in front where their names allow."""
    whole = f.conjoin((first, second))
    dummy = f.fresh_variable("_", {p for p in f.walk(whole) if isinstance(p, Variable)})
    return simplify(f.Exists((dummy,), whole))


def _with(formula: Formula, variables: tuple[Variable, ...], values: tuple[Term, ...]) -> Formula:
    return f.substitute(formula, dict(zip(variables, values, strict=True)))


def _denied(variable: Variable, formula: Formula) -> Formula:
    return f.Not(f.Exists((variable,), formula))


def _total(operator: str, values: list[Term]) -> Quantity | None:
    size = Quantity(Fraction(len(values)))
    if operator == "count":
        return size
    numbers = [value for value in values if isinstance(value, Quantity)]
    if not numbers or len(numbers) < len(values) or len({n.dimension for n in numbers}) > 1:
        return None
    total = reduce(lambda left, right: calculate("+", left, right) or left, numbers)
    return total if operator == "sum" else calculate("/", total, size)
