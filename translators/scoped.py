"""Turns a scope tree, once its scopes are filled with conditions, into one formula."""

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations
from math import prod

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.scopes import Scope, ScopeTree

MAX_LISTED_MEMBERS = 8
MAX_COMBINATIONS = 512

Bound = Callable[[Variable, Formula, Formula], Formula]
"""Says how many members of a restricted set satisfy a body: (member, restrictor, body)."""


class ScopedConditions:
    def __init__(self, tree: ScopeTree) -> None:
        self.tree = tree
        self._conditions: dict[Scope, list[Formula]] = defaultdict(list)
        self._added: dict[Scope, list[Variable]] = defaultdict(list)
        self._bounds: dict[Variable, Bound] = {}
        self._members: dict[Variable, list[Variable]] = {}
        self._taken = {*tree.home}

    def add(self, scope: Scope, *conditions: Formula) -> None:
        self._conditions[scope] += conditions

    def fresh(self, stem: str) -> Variable:
        return f.fresh_variable(stem, self._taken)

    def bound(self, index: Variable, bound: Bound) -> None:
        """Quantify the index by counting, instead of universally."""
        self._bounds[index] = bound

    def list_members(self, index: Variable, size: int, scope: Scope) -> None:
        """Let the index range over so many distinct things, chosen in `scope`."""
        if size > MAX_LISTED_MEMBERS:
            raise NotUnderstood(f"a raised or weak set has more than {MAX_LISTED_MEMBERS} members")
        if size * prod(map(len, self._members.values())) > MAX_COMBINATIONS:
            raise NotUnderstood(f"its raised or weak sets combine in over {MAX_COMBINATIONS} ways")
        members = self._members[index] = [self.fresh(index.name) for _ in range(size)]
        restrictor = self.close(self.tree.home[index])
        self._added[scope] += members
        self.add(scope, *(f.substitute(restrictor, {index: member}) for member in members))
        self.add(scope, *(f.Not(f.Compare("=", *pair)) for pair in combinations(members, 2)))

    def close(self, scope: Scope, *, leaving: tuple[Term, ...] = ()) -> Formula:
        """What the scope says, with its variables quantified, but for those in `leaving`."""
        variables = (v for v in self._variables(scope) if v not in leaving)
        return f.exists(variables, self._body(scope))

    def _variables(self, scope: Scope) -> list[Variable]:
        return scope.variables + self._added[scope]

    def _body(self, scope: Scope) -> Formula:
        parts = list(self._conditions[scope])
        for child in scope.children:
            if child.kind == "not":
                parts.append(f.Not(self.close(child)))
            elif child.kind == "consequent":
                parts.append(self._quantified(child))
        return f.conjoin(parts)

    def _quantified(self, consequent: Scope) -> Formula:
        body = self.close(consequent)
        if not consequent.indices:
            return self._every(consequent.antecedents[0], body)
        readings = []
        for antecedent in consequent.antecedents:
            rest = body
            for other in reversed(consequent.antecedents):
                rest = rest if other is antecedent else self._some(other, rest)
            readings.append(self._every(antecedent, rest))
        return f.conjoin(readings)

    def _every(self, antecedent: Scope, body: Formula) -> Formula:
        index = antecedent.indices[0] if antecedent.indices else None
        shared = set(antecedent.variables).intersection(f.free_variables(body))
        if shared and (index in self._members or index in self._bounds):
            raise NotUnderstood("a pronoun refers into a counted set")
        if index in self._members:
            return f.conjoin(f.substitute(body, {index: m}) for m in self._members[index])
        if index in self._bounds:
            return self._bounds[index](index, self.close(antecedent), body)
        determiner = self.tree.nodes[index].concept("det") if index else None
        variables, restrictor = (
            (*antecedent.indices, *self._variables(antecedent)),
            self._body(antecedent),
        )
        generic = determiner in ("generic", "these")
        rule = f.for_all(variables, f.Implies(restrictor, body), generic=generic)
        return f.And((f.exists(variables, restrictor), rule)) if determiner == "these" else rule

    def _some(self, antecedent: Scope, body: Formula) -> Formula:
        (index,) = antecedent.indices
        if index in self._members:
            return f.disjoin(f.substitute(body, {index: m}) for m in self._members[index])
        return f.exists(
            (index, *self._variables(antecedent)), f.conjoin((self._body(antecedent), body))
        )
