"""Answers a question from sampled theories: a probability, and the likely values (figure 3.1)."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nelsp.induction.clauses import Bindings, Relation, as_literal
from nelsp.induction.prediction import Predictor, TooManyMatches, Vector
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.reasoning.aggregates import is_computed

DEPTHS = (6, 4, 2)
"""A rule with one condition takes 1 and any other 2. The lesser are for large searches."""
MIN_LIKELY = 0.1
MAX_LIKELY = 100
_DOUBT = 0.001
"""Only a proof gives 0 or 1."""


@dataclass(frozen=True)
class Estimate:
    probability: float
    """That the statement holds, or that the question has a value that is not proved."""
    likely: tuple[tuple[Term, float], ...] = ()
    likeliest: tuple[Term, ...] = ()
    """The most frequent denotation, with the proved values."""


class _NoEstimate(Exception):
    pass


@dataclass(frozen=True)
class Estimator:
    predictor: Predictor
    weights: Vector
    """The share of the samples that each theory has."""
    statements: Mapping[Formula, Vector]
    """The probabilities of formulas that are held as a whole."""
    base_rates: Mapping[Relation, float]
    """Of a fact for which there is no evidence."""

    def estimate(
        self, question: Formula | f.Which, proved: Sequence[Term], has_name: Callable[[Term], bool]
    ) -> Estimate | None:
        """None where the theories give no estimate, as for counts and superlatives."""
        for depth in DEPTHS:
            self.predictor.matches = 0
            try:
                if isinstance(question, f.Which):
                    return self._values(question, proved, has_name, depth)
                return Estimate(self._mean(self._probability(question, depth)))
            except TooManyMatches:
                continue
            except _NoEstimate:
                break
        return None

    def _values(
        self,
        question: f.Which,
        proved: Sequence[Term],
        has_name: Callable[[Term], bool],
        depth: int,
    ) -> Estimate:
        (variable,), known = question.variables, set(proved)
        found: dict[Term, Vector] = {}
        for values, p in self._solutions(question.body, {}, depth):
            if variable not in values:
                raise _NoEstimate
            if values[variable] not in known:
                found[values[variable]] = np.maximum(found.get(values[variable], 0.0), p)
        means = {value: self._mean(p) for value, p in found.items() if has_name(value)}
        ranked = sorted(
            (v for v in means if means[v] >= MIN_LIKELY), key=lambda v: (-means[v], str(v))
        )
        likely = []
        for value in ranked[:MAX_LIKELY]:
            denials = (f.opposite(part) for part in f.conjuncts(f.instance(question, (value,))))
            if any(as_literal(d) and self.predictor.known((), d) for d in denials):
                del found[value]
            else:
                likely.append(value)
        denotations: dict[tuple[Term, ...], float] = Counter()  # type: ignore[assignment]
        for theory, weight in enumerate(self.weights):
            denotations[tuple(v for v in likely if found[v][theory] > 0.5)] += weight
        return Estimate(
            self._mean(self._any(list(found.values()))),
            tuple((value, means[value]) for value in likely),
            (*proved, *max(denotations, key=denotations.__getitem__)),
        )

    def _probability(self, claim: Formula, depth: int) -> Vector:
        """Of a closed formula. Its parts are taken to be independent."""
        if literal := as_literal(claim):
            atom = literal._replace(relation=literal.relation._replace(denied=False))
            denial = atom._replace(relation=atom.relation.opposite)
            yes, no = (
                self._any(list(self.predictor.table(x, depth).values())) for x in (atom, denial)
            )
            rate = self.base_rates.get(atom.relation, 0.0)
            if yes.min() == 1 and self.predictor.known((), atom.formula):
                no = 0 * no
            elif no.min() == 1 and self.predictor.known((), denial.formula):
                yes = 0 * yes
            holds = yes * (1 - no) + yes * no / 2 + (1 - yes) * (1 - no) * rate
            return 1 - holds if literal.relation.denied else holds
        if claim in self.statements:
            return self.statements[claim]
        match claim:
            case f.Not(body):
                return 1 - self._probability(body, depth)
            case f.And(parts):
                return 1 - self._any([1 - self._probability(part, depth) for part in parts])
            case f.Or(parts):
                return self._any([self._probability(part, depth) for part in parts])
            case f.Exists(_, body):
                return self._any([p for _, p in self._solutions(body, {}, depth)])
        if not is_computed(claim) and self.predictor.known((), claim):
            return self.predictor.certain
        raise _NoEstimate

    def _solutions(
        self, formula: Formula, start: Bindings, depth: int
    ) -> list[tuple[Bindings, Vector]]:
        """The values of the free variables for which there is evidence."""
        match formula:
            case f.Exists(variables, body):
                outer = {v: term for v, term in start.items() if v in variables}
                inner = self._solutions(
                    body, {v: t for v, t in start.items() if v not in outer}, depth
                )
                return [
                    ({v: t for v, t in b.items() if v not in variables} | outer, p)
                    for b, p in inner
                ]
            case f.Or(parts):
                return [found for part in parts for found in self._solutions(part, start, depth)]
        parts = f.conjuncts(formula)
        literals = [literal for literal in map(as_literal, parts) if literal]
        found = self.predictor.solutions(literals, start, depth)
        for part in (part for part in parts if not as_literal(part)):
            found = [
                (more, p * q) for values, p in found for more, q in self._meet(part, values, depth)
            ]
        return found

    def _meet(self, part: Formula, values: Bindings, depth: int) -> list[tuple[Bindings, Vector]]:
        if isinstance(part, f.Exists | f.Or | f.And):
            return self._solutions(part, values, depth)
        if is_computed(part):
            raise _NoEstimate
        variables = f.free_variables(part := f.substitute(part, values))
        rows = (
            dict(zip(variables, row, strict=True)) for row in self.predictor.known(variables, part)
        )
        return [({**values, **row}, self.predictor.certain) for row in rows]

    def _any(self, chances: list[Vector]) -> Vector:
        none = self.predictor.certain
        for chance in chances:
            none = none * (1 - chance)
        return 1 - none

    def _mean(self, probability: Vector) -> float:
        return _DOUBT + (1 - 2 * _DOUBT) * float(self.weights @ probability)
