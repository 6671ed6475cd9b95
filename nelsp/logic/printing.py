"""Prints forms in the syntax that `nelsp.logic.syntax` reads."""

from nelsp.logic.forms import Edge, Form
from nelsp.logic.formula_text import quoted, show_formula, show_word
from nelsp.logic.formulas import Constant, Symbol


def is_letter(name: str) -> bool:
    """Whether an undeclared identifier is a free variable, as `X` and `Y2` are."""
    return "A" <= name[:1] <= "Z" and (len(name) == 1 or name[1:].isdecimal())


def printable(text: str) -> str:
    """On one line, and with a space for each control character."""
    return "".join(c if c.isprintable() else " " for c in text)


def show_head(form: Form) -> str:
    """A node's variable with its marks and indices."""
    groups = ("-" * i.negations + " ".join(v.name for v in i.variables) for i in form.indices)
    indices = f"[{', '.join(groups)}]" if form.indices else ""
    return f"{'^' * form.raised}{'-' * form.negations}{form.variable.name}{indices}"


def show_form(form: Form) -> str:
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
