"""Scope trees of logical forms (Saparov, algorithms 2 and 4, and appendix C.5)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from nelsp.errors import InputError
from nelsp.logic.diagrams import Box
from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Variable
from nelsp.logic.pictures import svg

MAX_NODES = 300
MAX_OPERATORS = 30
"""Negations, indices and the like around one node."""

Kind = Literal["root", "not", "antecedent", "consequent", "or", "inner"]

CLAUSE_LABELS = ("if", "then", "and", "or", "such", "content", "top", "bottom")
"""Edges that lead to a clause of its own, and not to an argument."""
AGGREGATE_LABELS = ("count", "sum", "average")
_SET_DESCRIPTION_LABELS = ("top", "bottom", "rank", "among", "former")
_OUTSIDE_DESCRIPTION = ("same", "name", "entity")


@dataclass(eq=False)
class Scope:
    """A vertex of the scope tree. `kind` labels the edge from its parent.

    An `antecedent` restricts the index variable in `indices`, and a `consequent` is where they
    are quantified. A conditional is such a pair with no indices. An `or` scope is one
    alternative. An `inner` scope holds what a count, superlative or opaque operator is about.
    """

    kind: Kind
    parent: "Scope | None" = None
    indices: tuple[Variable, ...] = ()
    variables: list[Variable] = field(default_factory=list)
    """Those that are existentially quantified here."""
    children: list["Scope"] = field(default_factory=list)
    antecedents: list["Scope"] = field(default_factory=list)
    """Of a consequent: one for each index, in order."""

    def open(self, kind: Kind, indices: tuple[Variable, ...] = ()) -> "Scope":
        self.children.append(Scope(kind, self, indices))
        return self.children[-1]

    def upwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def sees(self, other: "Scope") -> bool:
        """Whether the variables of `other` are referable from here."""
        return any(other is scope or other in scope.antecedents for scope in self.upwards())


@dataclass
class ScopeTree:
    root: Scope
    nodes: dict[Variable, Form]
    home: dict[Variable, Scope] = field(default_factory=dict)
    """Where each variable is declared. For an index variable, that is its antecedent."""
    described: dict[Variable, Scope] = field(default_factory=dict)
    """Where each node's own edges are stated: its home, or an inner scope below it."""
    opened: dict[tuple[Variable, int], Scope] = field(default_factory=dict)
    """The scope that the n-th edge of a node opens, if it opens one."""
    letters: Scope | None = None
    """The antecedent that binds letters such as X, around the whole form."""

    def _repr_svg_(self) -> str:
        """The tree, for Jupyter."""
        return svg(scope_diagram(self))


def scope_tree(form: Form) -> ScopeTree:
    """Raises `InputError` if the form breaks a restriction of appendix C.3 to C.5."""
    _check_declarations(form)
    tree = ScopeTree(Scope("root"), {node.variable: node for node in form.nodes()})
    scope = tree.root
    references = (e.target for node in form.nodes() for e in node.edges)
    if letters := [v for v in references if isinstance(v, Variable) and v not in tree.nodes]:
        tree.letters = scope.open("antecedent")
        tree.letters.variables += dict.fromkeys(letters)
        tree.home.update(dict.fromkeys(letters, tree.letters))
        scope = scope.open("consequent")
        scope.antecedents.append(tree.letters)
    _place(tree, form, scope)
    for node in form.nodes():
        for position, edge in enumerate(node.edges):
            origin = tree.opened.get((node.variable, position), tree.described[node.variable])
            if isinstance(edge.target, Variable) and not origin.sees(tree.home[edge.target]):
                raise _fault(node, f"{edge.target} is not referable from {node.variable}")
    return tree


def member_of(node: Form) -> Form | None:
    """The node under `set`, if this is a set variable."""
    member = node.target("set")
    return member if isinstance(member, Form) else None


def _place(tree: ScopeTree, node: Form, scope: Scope) -> None:
    variable, member = node.variable, member_of(node)
    restrictor = tree.home.get(member.variable) if member else None
    if restrictor and restrictor.parent:
        scope = restrictor.parent
    elif node.has("name", "entity") or node.concept("det") == "which":
        # What a name or a wh-phrase says of its bearer holds outside every operator.
        scope = tree.root
    for _ in range(node.raised):
        if scope.parent is None:
            raise _fault(node, f"{variable} is raised above the outermost scope")
        scope = scope.parent
    if restrictor and restrictor.parent and restrictor.parent is not scope:
        restrictor.parent.children.remove(restrictor)
        restrictor.parent = scope
        scope.children.append(restrictor)

    scope = tree.home.get(variable, scope)
    around = sum(max(1, len(outer.indices)) for outer in scope.upwards()) + node.negations
    if around + sum(i.negations + len(i.variables) for i in node.indices) > MAX_OPERATORS:
        raise _fault(node, f"scopes are nested more than {MAX_OPERATORS} deep")
    for index in node.indices:
        for _ in range(index.negations):
            scope = scope.open("not")
        antecedents = [scope.open("antecedent", (v,)) for v in index.variables]
        tree.home.update(zip(index.variables, antecedents, strict=True))
        scope = scope.open("consequent", index.variables)
        scope.antecedents += antecedents
    for _ in range(node.negations):
        scope = scope.open("not")
    if variable not in tree.home:
        tree.home[variable] = scope
        scope.variables.append(variable)

    described = scope.open("inner") if node.has(*_SET_DESCRIPTION_LABELS) else scope
    tree.described[variable] = described
    condition = scope.open("antecedent") if node.has("if") else None
    for position, edge in enumerate(node.edges):
        base = scope if edge.label in _OUTSIDE_DESCRIPTION else described
        below = _scope_below(tree, node, edge, base, condition)
        if below is not described:
            tree.opened[variable, position] = below
        if isinstance(edge.target, Form):
            _place(tree, edge.target, below)


def _scope_below(
    tree: ScopeTree, node: Form, edge: Edge, scope: Scope, condition: Scope | None
) -> Scope:
    if edge.label == "if" and condition:
        return condition
    if edge.label == "then":
        if condition is None:
            raise _fault(node, "'then' needs an 'if' on the same node")
        consequent = scope.open("consequent")
        consequent.antecedents.append(condition)
        return consequent
    if edge.label in ("or", "member"):
        return scope.open("or")
    if edge.label in ("content", "top", "bottom", *AGGREGATE_LABELS):
        return scope.open("inner")
    if edge.label == "set" and isinstance(edge.target, Form):
        return scope if edge.target.variable in tree.home else scope.open("inner")
    if edge.label == "operand" and tree.letters:
        # A definition applies to the things that have its operands; it does not give them any.
        return tree.letters
    return scope


def _check_declarations(form: Form) -> None:
    declared: set[Variable] = set()
    indexed: set[Variable] = set()
    for node in form.nodes():
        if node.variable in declared:
            raise _fault(node, f"{node.variable} is declared twice")
        declared.add(node.variable)
        if len(declared) > MAX_NODES:
            raise _fault(node, f"the form has more than {MAX_NODES} nodes")
        if len(members := node.targets("set")) > 1:
            raise _fault(node, f"{node.variable} has more than one 'set' edge")
        if members and not isinstance(members[0], Form):
            raise _fault(node, "'set' must lead to a node that describes the members")
        if members and node.indices:
            raise _fault(node, f"the set variable {node.variable} cannot have indices")
        if node.has("if") and not node.has("then"):
            raise _fault(node, "'if' needs a 'then' on the same node")
        for edge in node.edges:
            child = edge.target
            leads_back = edge.label.endswith("_of") or edge.label in CLAUSE_LABELS
            if isinstance(child, Form) and child.indices and not leads_back:
                reason = f"the edge to {child.variable} must point away from it"
                raise _fault(child, f"{reason}, as it has indices: use {edge.label}_of")
        if node.indices:
            _check_indices(node, indexed)


def _check_indices(node: Form, indexed: set[Variable]) -> None:
    below = {descendant.variable: descendant for descendant in node.nodes()}
    del below[node.variable]
    earlier: list[Variable] = []
    for index in node.indices:
        for variable in index.variables:
            if variable not in below:
                raise _fault(node, f"the index {variable} is not a descendant of {node.variable}")
            if variable in indexed:
                raise _fault(node, f"{variable} is used as an index twice")
            indexed.add(variable)
            declaration = below[variable]
            if declaration.negations:
                reason = f"the index {variable} can only be negated inside the brackets"
                raise _fault(declaration, reason)
            if declaration.raised:
                raise _fault(declaration, f"the index {variable} cannot be raised")
            for inner in list(declaration.nodes())[1:]:
                if inner.variable in index.variables:
                    reason = f"the weak indices {variable} and {inner.variable} are nested"
                    raise _fault(inner, reason)
                if inner.variable in earlier:
                    reason = f"the index {inner.variable} is inside {variable} but comes before it"
                    raise _fault(inner, reason)
        earlier += index.variables
    for inner in below.values():
        if inner.indices and any(n.variable in earlier for n in inner.nodes()):
            raise _fault(inner, f"the indices of {node.variable} and {inner.variable} overlap")


def _fault(node: Form, reason: str) -> InputError:
    line, column = node.place or (None, None)
    return InputError(reason, line=line, column=column)


def scope_diagram(tree: ScopeTree) -> Box:
    def box(scope: Scope) -> Box:
        text = ", ".join(f"∃{variable}" for variable in scope.variables)
        return Box(f"{{{text}}}", False, [(_label(child), box(child)) for child in scope.children])

    return box(tree.root)


def _label(scope: Scope) -> str:
    if scope.kind == "not":
        return "¬"
    if not scope.indices:
        return scope.kind
    quantifier = "∀ʷ" if len(scope.indices) > 1 else "∀"
    return f"{quantifier}{' '.join(map(str, scope.indices))} {scope.kind}"
