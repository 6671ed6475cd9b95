"""Logical forms: trees of variables joined by labelled edges (Saparov 4.2)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from nelsp.logic.diagrams import Box
from nelsp.logic.formulas import Constant, Entity, Symbol, Variable, quoted, show_formula, show_word
from nelsp.logic.pictures import svg
from nelsp.logic.printing import is_letter, printable
from nelsp.logic.quantities import Quantity


@dataclass(frozen=True)
class Edge:
    """`label(target)`. A variable as the target refers to a node declared elsewhere."""

    label: str
    target: "Target"
    negated: bool = False


@dataclass(frozen=True)
class Index:
    """One universal quantifier; with several variables, a weak one."""

    variables: tuple[Variable, ...]
    negations: int = 0


@dataclass(frozen=True, eq=False)
class Form:
    """A node with all that hangs from it. Forms are equal up to renaming of variables."""

    variable: Variable
    edges: tuple[Edge, ...] = ()
    indices: tuple[Index, ...] = ()
    negations: int = 0
    raised: int = 0
    place: tuple[int, int] | None = field(default=None, repr=False)
    """Line and column, where the form was read from text."""

    def targets(self, label: str) -> list["Target"]:
        return [edge.target for edge in self.edges if edge.label == label]

    def target(self, label: str) -> "Target | None":
        return next((edge.target for edge in self.edges if edge.label == label), None)

    def concept(self, label: str = "type") -> str | None:
        """The name of the last concept under this label. For `type`, that is the head word."""
        names = [target.name for target in self.targets(label) if isinstance(target, Symbol)]
        return names[-1] if names else None

    def has(self, *labels: str) -> bool:
        return any(edge.label in labels for edge in self.edges)

    def without(self, *labels: str) -> "Form":
        return self._with_edges(tuple(e for e in self.edges if e.label not in labels))

    def adding(self, *edges: Edge) -> "Form":
        return self._with_edges(self.edges + edges)

    def nodes(self) -> Iterator["Form"]:
        """This node and all below it, parents first."""
        yield self
        for edge in self.edges:
            if isinstance(edge.target, Form):
                yield from edge.target.nodes()

    def map_targets(self, change: Callable[["Target"], "Target"]) -> "Form":
        edges = (Edge(edge.label, change(edge.target), edge.negated) for edge in self.edges)
        return self._with_edges(tuple(edges))

    def map_nodes(self, change: Callable[["Form"], "Form"]) -> "Form":
        """With each node changed, children first."""
        return change(self.map_targets(lambda t: t.map_nodes(change) if isinstance(t, Form) else t))

    def renamed(self, names: dict[Variable, Variable]) -> "Form":
        def rename(target: Target) -> Target:
            if isinstance(target, Form):
                return target.renamed(names)
            return names.get(target, target) if isinstance(target, Variable) else target

        indices = tuple(
            replace(index, variables=tuple(names.get(v, v) for v in index.variables))
            for index in self.indices
        )
        variable = names.get(self.variable, self.variable)
        return replace(self.map_targets(rename), variable=variable, indices=indices)

    def _with_edges(self, edges: tuple[Edge, ...]) -> "Form":
        """The parser does this all the time, and `replace` is five times slower."""
        return Form(self.variable, edges, self.indices, self.negations, self.raised, self.place)

    @cached_property
    def _nameless(self) -> object:
        return _structure(self, {node.variable: n for n, node in enumerate(self.nodes())})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self._nameless == other._nameless

    def __hash__(self) -> int:
        return hash(self._nameless)

    def __str__(self) -> str:
        return show_form(self)

    def _repr_svg_(self) -> str:
        """The graph, for Jupyter."""
        return svg(form_diagram(self))


Target = Form | Variable | Symbol | Constant | Entity | Quantity


def _structure(target: Target, numbers: dict[Variable, int]) -> object:
    if not isinstance(target, Form):
        return numbers.get(target, target) if isinstance(target, Variable) else target
    edges = [(e.label, e.negated, _structure(e.target, numbers)) for e in target.edges]
    indices = [(i.negations, *(numbers.get(v, v) for v in i.variables)) for i in target.indices]
    return tuple(edges), tuple(indices), target.negations, target.raised


def show_head(form: Form) -> str:
    """A node's variable with its marks and indices."""
    groups = ("-" * i.negations + " ".join(v.name for v in i.variables) for i in form.indices)
    indices = f"[{', '.join(groups)}]" if form.indices else ""
    return f"{'^' * form.raised}{'-' * form.negations}{form.variable.name}{indices}"


def show_form(form: Form) -> str:
    """In the syntax that `nelsp.logic.syntax` reads."""
    declared = {node.variable.name for node in form.nodes()}

    def node(form: Form) -> str:
        return " ".join((f"{show_head(form)}:", *map(edge, form.edges)))

    def edge(edge: Edge) -> str:
        match edge.target:
            case Form():
                target = node(edge.target)
            case Symbol(name) if edge.label != "type" and (name in declared or is_letter(name)):
                target = quoted(name, "`")
            case Symbol(name):
                target = show_word(name)
            case Constant(name):
                target = quoted(name, '"')
            case _:
                target = show_formula(edge.target)
        return f"{show_word(edge.label)}({'-' * edge.negated}{target})"

    return node(form)


def form_diagram(form: Form) -> Box:
    boxes = {node.variable: Box(show_head(node)) for node in form.nodes()}
    for node in form.nodes():
        box = boxes[node.variable]
        for edge in node.edges:
            target, sign, label = edge.target, "¬" * edge.negated, printable(edge.label)
            if isinstance(target, Form):
                box.children.append((sign + label, boxes[target.variable]))
            elif isinstance(target, Variable) and target in boxes:
                box.references.append((sign + label, boxes[target]))
            else:
                text = target.name if isinstance(target, Symbol | Constant) else str(target)
                text = f"“{text}”" if isinstance(target, Constant) else text
                box.children.append((label, Box(sign + text, round=False)))
    return boxes[form.variable]
