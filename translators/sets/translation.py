"""The set translation (Saparov, algorithms 1 and 3).

Each variable x gets a set S_x of the values that it can take, and a last conjunct quantifies over
those sets as the scope tree says. docs/logic.md tells where this departs from the paper.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Atom, Formula, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.scopes import Scope, ScopeTree, member_of
from nelsp.logic.vocabulary import Vocabulary
from nelsp.translators import counting
from nelsp.translators.plain import Translation
from nelsp.translators.plain.presuppositions import with_descriptions_raised
from nelsp.translators.scoped import Bound, ScopedConditions
from nelsp.translators.sets.blocks import Block, demands_on, in_order, some

IN, WITHIN = "∈ S_", "⊆ S_"
"""Before a variable's name: the predicates for a member of its set, and for a subset.

The arguments after the first are those of the set, as in `f ∈ S_f(b)`.
"""


@dataclass(frozen=True)
class SetTranslation:
    """There are sets such that each definition holds of all values, and the claim holds."""

    definitions: dict[Atom, Formula]
    """From a membership to what it is equivalent to."""
    claim: Formula | f.Which
    subsets: frozenset[Variable]
    """The variables that range over sets of things."""


def to_sets(form: Form, vocabulary: Vocabulary | None = None) -> SetTranslation:
    asked = tuple(node.variable for node in form.nodes() if node.concept("det") == "which")
    form = with_descriptions_raised(form) if asked else form
    translation = Translation(form, vocabulary or Vocabulary(), False)
    translation.scoped = sets = _Sets(translation.tree)
    translation.visit(form)
    return sets.translation(asked)


def formula_to_sets(formula: Formula | f.Which) -> SetTranslation:
    """For a closed formula, whose quantifiers give the scope tree."""
    sets = _Sets(tree := ScopeTree(Scope("root"), {}))
    taken = set(f.parts_of(formula, Variable))

    def declare(binder: f.Binder, scope: Scope) -> Formula:
        new = [f.fresh_variable(v.name, taken) if v in tree.home else v for v in binder.variables]
        scope.variables += new
        tree.home.update(dict.fromkeys(new, scope))
        return f.instance(binder, new)

    def state(formula: Formula, scope: Scope) -> None:
        for part in f.conjuncts(formula):
            match part:
                case f.Exists():
                    state(declare(part, scope), scope)
                case f.Not(f.Exists() | f.ForAll() as body):
                    state(body, scope.open("not"))
                case f.ForAll(generic=False):
                    antecedent, consequent = scope.open("antecedent"), scope.open("consequent")
                    consequent.antecedents.append(antecedent)
                    rule = declare(part, antecedent)
                    rule = rule if isinstance(rule, f.Implies) else f.Implies(f.TRUE, rule)
                    state(rule.condition, antecedent)
                    state(rule.body, consequent)
                case _:
                    sets.add(scope, part)

    if isinstance(formula, f.Which):
        state(declare(formula, tree.root), tree.root)
        return sets.translation(formula.variables)
    state(formula, tree.root)
    return sets.translation(())


class _Sets(ScopedConditions):
    """Takes the conditions that the plain translation finds, and quantifies them its own way."""

    def __init__(self, tree: ScopeTree) -> None:
        super().__init__(tree)
        self._set_of = {m.variable: node for node in tree.nodes.values() if (m := member_of(node))}
        self._sizes: dict[Variable, Quantity] = {}
        self._blocks: dict[Scope, Block] = {}
        self._definitions: dict[Variable, tuple[Atom, Formula]] = {}
        self._asked: tuple[Variable, ...] = ()
        self._mentioned: set[Variable] = set()
        """A node that only stands for a name or an equation needs no set."""

    def bound(self, index: Variable, bound: Bound) -> None:
        node = self._set_of[index]
        size, labels = node.target("size"), [e.label for e in node.edges]
        only_size = [label for label in labels if label in (*counting.SIZES, "share")] == ["size"]
        whole = isinstance(size, Quantity) and size.value >= 0 and size.value.denominator == 1
        if only_size and whole and isinstance(size, Quantity) and self._has_sets(index):
            self._sizes[index] = size
        else:
            super().bound(index, bound)

    def list_members(self, index: Variable, size: int, scope: Scope) -> None:
        if self._has_sets(index):
            self._sizes[index] = Quantity(Fraction(size))
        else:
            super().list_members(index, size, scope)

    def translation(self, asked: tuple[Variable, ...]) -> SetTranslation:
        if len(asked) > 1:
            raise NotUnderstood("it asks for more than one thing")
        self._asked = asked
        stated = (condition for conditions in self._conditions.values() for condition in conditions)
        self._mentioned.update(f.free_variables(f.And(tuple(stated))))
        self._mentioned.update(self._set_of[index].variable for index in self._sizes)
        root = self._block(self.tree.root, exact=bool(self._asked))
        claim = f.Which(asked, root.memberships[asked[0]]) if asked else root.closed()
        ordered = (self._definitions[v] for v in self.tree.home if v in self._definitions)
        subsets = frozenset(self._set_of[index].variable for index in self._sizes)
        return SetTranslation(dict(ordered), claim, subsets)

    def _has_sets(self, index: Variable) -> bool:
        """What is inside a disjunction, a count or a belief stays plain."""
        return all(scope.kind not in ("or", "inner") for scope in self.tree.home[index].upwards())

    def _block(self, scope: Scope, *, exact: bool) -> Block:
        """The paper lets sets define each other, so that empty sets always fit.

        That is harmless only where the claim needs the sets to be large. Elsewhere they are
        `exact`: a definition then uses only the sets that come after it.
        """
        if scope in self._blocks:
            return self._blocks[scope]
        conditions = [part for c in self._conditions[scope] for part in f.conjuncts(c)]
        conditions += self._subset_conditions(scope)
        below = self._below(scope, exact)
        used = f.free_variables(f.And((*conditions, *below)))
        leaders = scope.indices if scope.kind == "antecedent" else ()
        leaders = self._asked if scope is self.tree.root else leaders
        local = in_order(leaders, [v for v in scope.variables if v in self._mentioned], conditions)

        own: dict[Variable, list[Formula]] = {variable: [] for variable in local}
        loose: list[Formula] = []
        for condition in conditions:
            free = f.free_variables(condition)
            last = next((variable for variable in reversed(local) if variable in free), None)
            (own[last] if last else loose).append(condition)
        outer = {variable for variable in used if variable not in own}
        memberships = {}
        for variable in local:
            needed = {*f.free_variables(f.conjoin(own[variable])), *outer} - {variable}
            arguments = (v for v in (*self.tree.nodes, *self.tree.home) if v in needed)
            memberships[variable] = Atom(IN + variable.name, (variable, *dict.fromkeys(arguments)))
        block = self._blocks[scope] = Block(memberships, (*loose, *below))
        for variable, membership in memberships.items():
            demands = demands_on(variable, block, own if exact else None, whole=variable in leaders)
            self._definitions[variable] = membership, f.conjoin((*own[variable], demands))
        return block

    def _subset_conditions(self, scope: Scope) -> Iterable[Formula]:
        for index, size in self._sizes.items():
            if (subset := self._set_of[index].variable) in scope.variables:
                membership = self._block(self.tree.home[index], exact=True).memberships[index]
                yield Atom(WITHIN + index.name, (subset, *membership.args[1:]))
                yield Atom("size", (subset, size))

    def _below(self, scope: Scope, exact: bool) -> list[Formula]:
        parts: list[Formula] = []
        for child in scope.children:
            if child.kind == "not":
                parts.append(f.Not(self._block(child, exact=True).closed()))
            elif child.kind == "consequent":
                counted = any(index in self._bounds for index in child.indices)
                body = self._block(child, exact=exact or counted).closed()
                parts += (self._reading(a, child.antecedents, body) for a in child.antecedents)
        return parts

    def _reading(self, antecedent: Scope, group: list[Scope], body: Formula) -> Formula:
        """For all of this antecedent, there are some of each other in its weak group."""
        for other in reversed(group):
            if other is not antecedent:
                body = some(self._range(other, body).memberships.values(), body)
        block, index = self._range(antecedent, body), next(iter(antecedent.indices), None)
        if index in self._bounds:
            if len(block.memberships) > 1:
                raise NotUnderstood("a pronoun refers into a counted set")
            return self._bounds[index](index, block.memberships[index], body)
        determiner = self.tree.nodes[index].concept("det") if index else None
        rule = f.Implies(f.conjoin(block.rest), body) if block.rest else body
        for variable, membership in reversed(block.memberships.items()):
            generic = variable == index and determiner in ("generic", "these")
            rule = f.ForAll((variable,), f.Implies(membership, rule), generic)
        return f.And((block.closed(), rule)) if determiner == "these" else rule

    def _range(self, antecedent: Scope, body: Formula) -> Block:
        """The index alone, unless the body refers to more of the antecedent."""
        block = self._block(antecedent, exact=True)
        if not antecedent.indices:
            return block
        (index,) = antecedent.indices
        first = {index: block.memberships[index]}
        if index in self._sizes:
            first = {index: Atom("member", (index, self._set_of[index].variable))}
        if set(antecedent.variables).isdisjoint(f.free_variables(body)):
            return Block(first, ())
        if index in self._sizes:
            raise NotUnderstood("a pronoun refers into a counted set")
        return block
