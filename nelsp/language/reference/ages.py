"""Takes a bare number that is said of a person for an age: "children under 12", "she was 18"."""

from dataclasses import replace

from nelsp.language.reference.descriptions import name_of
from nelsp.language.reference.sorts import PERSON, name_sort, noun_sort
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Symbol, Variable
from nelsp.logic.quantities import Quantity

_ORDERS = {"under": "less", "below": "less", "over": "more", "above": "more", "amount": "equal"}


def with_ages(form: Form) -> Form:
    return form.map_nodes(_with_age)


def _with_age(node: Form) -> Form:
    said = node.target("arg2")
    if node.concept() == "be" and _is_one_person(node.target("arg1")) and isinstance(said, Form):
        aged = replace(said, edges=tuple(_as_age(said, edge) for edge in said.edges))
        return node if said.edges[1:] else node.map_targets(lambda t: aged if t is said else t)
    if (noun := node.concept()) and noun_sort(noun) in PERSON:
        edges = (edge if edge.label == "amount" else _as_age(node, edge) for edge in node.edges)
        return replace(node, edges=tuple(edges))
    return node


def _is_one_person(thing: Target | None) -> bool:
    is_pronoun = isinstance(thing, Form) and thing.concept("pronoun") in ("he", "she")
    return is_pronoun or name_sort(name_of(thing) or "") in PERSON


def _as_age(node: Form, edge: Edge) -> Edge:
    order, number = _ORDERS.get(edge.label), edge.target
    if edge.label == "compare" and isinstance(number, Form) and not number.has("degree"):
        order, number = number.concept("order"), number.target("than") or number
    if not (order and isinstance(number, Quantity)) or number.unit:
        return edge
    years = Edge("than", Quantity(number.value, "years"))
    edges = Edge("degree", Symbol("old")), Edge("order", Symbol(order)), years
    age = Form(Variable(f"{node.variable.name}_{order}"), edges)
    return replace(edge, label="compare", target=age)
