"""Gives the role `given` to a phrase that states a condition: "may leave with approval".

What holds with that role need not hold without it.
"""

from dataclasses import replace

from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Entity, Symbol
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import GIVEN, MODALS
from nelsp.translators.normal.rewriting import Context
from nelsp.translators.plain.walk import UNREAD

_PREPOSITIONS = ("with", "on", "upon", "under", "by", "at", "in")
_TERMS = ("per", "for", "with", "without", "in", "on", "at", "during", "before", "after")
_OCCASIONS = frozenset(
    """approval permission consent authorisation authorization clearance supervision request
    completion arrival departure retirement resignation termination dismissal emergency illness
    discretion condition circumstance situation temperature pressure altitude""".split()  # noqa: SIM905
)
_MEANS = frozenset(
    """permit licence license prescription certificate ticket pass receipt proof note notice warrant
    agreement application appointment arrangement invitation payment presentation badge key
    guide escort chaperone adult parent guardian supervisor instructor""".split()  # noqa: SIM905
)
"""These are conditions only under a modal verb. Not so in "The list begins with a note"."""


def may_be_condition(preposition: str, noun: str) -> bool:
    return preposition in _PREPOSITIONS and (noun in _OCCASIONS or noun in _MEANS)


def _is_value(edge: Edge) -> bool:
    return isinstance(edge.target, Quantity)


def with_conditions(node: Form, context: Context) -> Form:
    if node.concept() == "cost" and node.variable in context.events and _has_terms(node):
        return node.adding(Edge(GIVEN, Symbol("terms")))
    if node.variable not in context.events or node.concept("tense") in ("past", "future"):
        return node
    edges: list[Edge] = []
    for edge in node.edges:
        if edge.label == UNREAD and node.concept("tense") in ("can", "may"):
            # What was not understood may be a condition of a permission.
            edges += edge, replace(edge, label=GIVEN)
        elif _is_condition(edge, node, context):
            edges.append(replace(edge, label=GIVEN))
        elif isinstance(noun := edge.target, Form) and noun.variable not in context.events:
            # A parser may put the condition of "may enter the loft with a permit" on the loft.
            own = [e for e in noun.edges if _is_misplaced(_as_phrase(e), edge, node, context)]
            rest = replace(noun, edges=tuple(e for e in noun.edges if e not in own))
            edges.append(replace(edge, target=rest))
            edges += (replace(_as_phrase(e), label=GIVEN) for e in own)
        else:
            edges.append(edge)
    return replace(node, edges=tuple(edges))


def _has_terms(cost: Form) -> bool:
    """What costs $2 per hour, or $9 at the door, may have other prices too."""
    price = cost.target("arg2")
    return any(node.has(*_TERMS) for node in (cost, price) if isinstance(node, Form))


def _is_condition(edge: Edge, event: Form, context: Context) -> bool:
    phrase = edge.target if isinstance(edge.target, Form) else None
    if edge.label not in _PREPOSITIONS or (edge.label == "by" and event.has("voice")):
        return False
    # "At what temperature" and "at a temperature of 5 °C" give a value.
    if phrase and (phrase.concept("det") == "which" or any(map(_is_value, phrase.edges))):
        return False
    # Whatever one may do with a thing, one need not be allowed to do without it.
    if edge.label == "with" and event.concept("tense") == "may":
        return True
    stuff = phrase.target("entity") if phrase else edge.target
    name = context.names.get(stuff, "") if isinstance(stuff, Entity) else ""
    noun = (phrase and phrase.concept()) or name
    is_means = noun in _MEANS and event.concept("tense") in MODALS and edge.label != "in"
    return noun in _OCCASIONS or is_means


def _is_misplaced(phrase: Edge, role: Edge, event: Form, context: Context) -> bool:
    """For a phrase on the noun in this role. What must come with a receipt must come anyway."""
    tense = event.concept("tense")
    if role.label == "arg1" or tense not in MODALS or event.concept() == "be":
        return False
    is_part = phrase.label == "with" and tense in ("must", "should")
    return not is_part and _is_condition(phrase, event, context)


def _as_phrase(edge: Edge) -> Edge:
    """What a thing has, it is with."""
    clause = edge.target
    if edge.label == "arg1_of" and isinstance(clause, Form) and clause.concept() == "have":
        is_plain = not (clause.negations or clause.indices or clause.without("type", "arg2").edges)
        if is_plain and (had := clause.target("arg2")) is not None:
            return Edge("with", had)
    return edge
