"""Forms and scope trees as labelled boxes and arrows, ready to be drawn."""

from dataclasses import dataclass, field

from nelsp.logic.forms import Form
from nelsp.logic.formulas import Constant, Symbol, Variable
from nelsp.logic.printing import printable, show_head
from nelsp.logic.scopes import Scope, ScopeTree


@dataclass(eq=False)
class Box:
    """`children` make a tree. `references` lead to boxes elsewhere in it."""

    text: str
    round: bool = True
    children: list[tuple[str, "Box"]] = field(default_factory=list)
    references: list[tuple[str, "Box"]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.text = printable(self.text)

    def boxes(self) -> list["Box"]:
        """This one and all below it, parents first."""
        return [self, *(box for _, child in self.children for box in child.boxes())]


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
