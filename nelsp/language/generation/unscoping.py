"""The meanings that a logical form may have come from: the inverse of scoping.py."""

from collections.abc import Iterator
from itertools import product

from nelsp.errors import NotUnderstood
from nelsp.language.learning.form_pairs import same_form
from nelsp.language.meanings import Edges, Meaning
from nelsp.language.parsing.scoping import to_form
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant, Symbol, Variable
from nelsp.logic.quantities import Quantity

_TO_PASSIVE = {"arg2": "arg1", "arg1": "by"}
_GAP: Edges = (("gap", "yes"),)
_NOT, _PASSIVE = ("not", "yes"), ("voice", "passive")


def meanings_of(form: Form) -> Iterator[Edges]:
    """Each is checked to give the form. A name or number stands bare, without its `name` edge."""
    seen = set()
    for passive, stranded, denying in product((False, True), (True, False), (True, False)):
        meaning = _Unscoper(form, stranded, denying).node(form, None, passive=passive)
        if meaning not in seen and _gives(meaning, form):
            yield meaning
        seen.add(meaning)


def _gives(meaning: Meaning, form: Form) -> bool:
    try:
        return same_form(to_form(meaning), form)
    except NotUnderstood:
        return False


class _Unscoper:
    def __init__(self, root: Form, stranded: bool, denying: bool) -> None:
        """With `denying`, a quantifier and the negation after it become "no"."""
        self._stranded = stranded
        self._marks: dict[Variable, list[tuple[str, str]]] = {}
        nodes = {node.variable: node for node in root.nodes()}
        counted = {
            t.variable for n in nodes.values() for t in n.targets("set") if isinstance(t, Form)
        }
        for node in nodes.values():
            after = [*(index.negations for index in node.indices), node.negations]
            negations = after[0]
            for index, following in zip(node.indices, after[1:], strict=True):
                for variable in index.variables:
                    if (
                        variable in nodes
                        and variable not in counted
                        and not nodes[variable].has("det")
                    ):
                        is_no = bool(denying and following)
                        following -= is_no
                        self._mark(variable, ("det", "no" if is_no else "every"))
                negations += following
            for _ in range(negations):
                self._mark(node.variable, _NOT)

    def node(self, node: Form, gap: Variable | None, *, passive: bool = False) -> Edges:
        edges: list[tuple[str, Meaning]] = []
        for edge in node.edges:
            label = _TO_PASSIVE.get(edge.label, edge.label) if passive else edge.label
            if label == "arg2_of" and isinstance(edge.target, Form):
                edges.append(("arg1_of", self.node(edge.target, gap, passive=True)))
            elif edge.target == gap and self._stranded and label not in ("arg1", "arg2", "of"):
                edges.append(("stranded", label))
            else:
                filler = node.variable if label == "such" else gap
                edges.append((label, self._target(edge.target, filler)))
        return (*edges, *self._marks.get(node.variable, ()), *([_PASSIVE] if passive else []))

    def _target(self, target: Target, gap: Variable | None) -> Meaning:
        match target:
            case Form():
                return self.node(target, gap)
            case Variable(name):
                return _GAP if target == gap else (("letter", name),)
            case Symbol(name):
                return name
            case Constant() | Quantity():
                return target
        raise NotUnderstood(f"{target} has no name to say")

    def _mark(self, variable: Variable, mark: tuple[str, str]) -> None:
        self._marks.setdefault(variable, []).append(mark)
