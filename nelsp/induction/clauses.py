"""Literals, and the rules over them that a formula states."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.translators.plain.walk import UNREAD

MAX_ARITY = 16
"""A fact with more arguments takes no part in rules."""

Bindings = Mapping[Variable, Term]


class Relation(NamedTuple):
    """A predicate or its denial. Rules treat the two as different relations."""

    name: str
    arity: int
    denied: bool = False

    @property
    def opposite(self) -> "Relation":
        return Relation(self.name, self.arity, not self.denied)

    def of(self, args: tuple[Term, ...]) -> Formula:
        atom = f.Atom(self.name, args)
        return f.Not(atom) if self.denied else atom


class Literal(NamedTuple):
    relation: Relation
    args: tuple[Term, ...]

    @property
    def formula(self) -> Formula:
        return self.relation.of(self.args)

    def under(self, bindings: Bindings) -> "Literal":
        args = (bindings.get(a, a) if isinstance(a, Variable) else a for a in self.args)
        return Literal(self.relation, tuple(args))

    def match(self, args: tuple[Term, ...]) -> dict[Variable, Term] | None:
        """The values of its variables that give these arguments. Variables there match anything."""
        found: dict[Variable, Term] = {}
        for own, other in zip(self.args, args, strict=True):
            if isinstance(other, Variable):
                continue
            if (found.setdefault(own, other) if isinstance(own, Variable) else own) != other:
                return None
        return found


@dataclass(frozen=True)
class Clause:
    head: Literal
    conditions: tuple[Literal, ...]
    distinct: bool = False
    """It holds only where the two arguments of the head differ."""
    generic: bool = False

    @property
    def unnamed(self) -> tuple[Variable, ...]:
        """The variables that only the head has. They are existential."""
        used = {arg for condition in self.conditions for arg in condition.args}
        return tuple(v for v in f.free_variables(self.head.formula) if v not in used)

    @property
    def is_subtyping(self) -> bool:
        relations = [literal.relation for literal in (self.head, *self.conditions)]
        types = len(relations) == 2 and all(r.arity == 1 and not r.denied for r in relations)
        return types and self.head.args == self.conditions[0].args

    @property
    def formula(self) -> Formula:
        parts = [condition.formula for condition in self.conditions]
        parts += [f.Not(f.Compare("=", *self.head.args))] if self.distinct else []
        condition, body = f.conjoin(parts), f.exists(self.unnamed, self.head.formula)
        variables = sorted(f.free_variables(condition), key=lambda v: (v.name < "x", v.name))
        return f.for_all(variables, f.Implies(condition, body), generic=self.generic)

    @property
    def key(self) -> frozenset[tuple[Literal, ...]]:
        """The same for short clauses that differ only in variables and order of conditions."""
        orders = permutations(self.conditions) if len(self.conditions) <= 3 else [self.conditions]
        return frozenset(_renamed((self.head, *conditions)) for conditions in orders)

    @property
    def votes(self) -> bool:
        """Whether its subject can reach a value by several routes, each of which is a vote."""
        first, head = self.conditions[0].args, self.head.args
        return len(head) == 2 and len(self.conditions) > 1 and head[0] in first and len(first) > 1


def _renamed(literals: tuple[Literal, ...]) -> tuple[Literal, ...]:
    variables = dict.fromkeys(a for each in literals for a in each.args if isinstance(a, Variable))
    names = {variable: Variable(f"v{n}") for n, variable in enumerate(variables)}
    return tuple(literal.under(names) for literal in literals)


def as_literal(formula: Formula) -> Literal | None:
    atom = formula.body if isinstance(formula, f.Not) else formula
    if not isinstance(atom, f.Atom) or atom.predicate == UNREAD:
        return None
    if not 0 < len(atom.args) <= MAX_ARITY or any(map(f.children, atom.args)):
        return None
    return Literal(Relation(atom.predicate, len(atom.args), atom is not formula), atom.args)


def literals_of(formula: Formula) -> Iterator[Literal]:
    """Those that the formula asserts outright."""
    return filter(None, map(as_literal, f.conjuncts(formula)))


def clauses_of(formula: Formula, *, generic: bool = False) -> Iterator[Clause]:
    """The rules in a formula that lead from literals to a literal."""
    match formula:
        case f.And(parts):
            for part in parts:
                yield from clauses_of(part, generic=generic)
        case f.ForAll(_, body):
            yield from clauses_of(body, generic=generic or formula.generic)
        case f.Implies(condition, body):
            parts = f.conjuncts(condition)
            conditions = tuple(literals_of(condition))
            others = [part for part in parts if not as_literal(part)]
            bound = set(f.free_variables(condition))
            for claim in f.conjuncts(body) if conditions else ():
                head = as_literal(claim.body if isinstance(claim, f.Exists) else claim)
                if head and bound.issuperset(f.free_variables(claim)):
                    pair = len(head.args) == 2
                    if not others or (pair and others == [f.Not(f.Compare("=", *head.args))]):
                        yield Clause(head, conditions, bool(others), generic)
