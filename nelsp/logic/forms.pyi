"""Logical forms: trees of variables joined by labelled edges (Saparov 4.2)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from nelsp.logic.diagrams import Box
from nelsp.logic.formulas import Constant, Entity, Symbol, Variable
from nelsp.logic.quantities import Quantity

@dataclass(frozen=True)
class Edge:
    """`label(target)`. A variable as the target refers to a node declared elsewhere."""

    label: str
    target: Target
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
    place: tuple[int, int] | None = None
    """Line and column, where the form was read from text."""

    def targets(self, label: str) -> list[Target]: ...
    def target(self, label: str) -> Target | None: ...
    def concept(self, label: str = "type") -> str | None:
        """The name of the last concept under this label. For `type`, that is the head word."""

    def has(self, *labels: str) -> bool: ...
    def without(self, *labels: str) -> Form: ...
    def adding(self, *edges: Edge) -> Form: ...
    def nodes(self) -> Iterator[Form]:
        """This node and all below it, parents first."""

    def map_targets(self, change: Callable[[Target], Target]) -> Form: ...
    def map_nodes(self, change: Callable[[Form], Form]) -> Form:
        """With each node changed, children first."""

    def renamed(self, names: dict[Variable, Variable]) -> Form: ...
    def _repr_svg_(self) -> str:
        """The graph, for Jupyter."""

Target: TypeAlias = Form | Variable | Symbol | Constant | Entity | Quantity

def show_head(form: Form) -> str:
    """A node's variable with its marks and indices."""

def show_form(form: Form) -> str:
    """In the syntax that `nelsp.logic.syntax` reads."""

def form_diagram(form: Form) -> Box: ...
