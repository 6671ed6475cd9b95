"""Gives the role `given` to a phrase that states a condition: "may leave with approval".

What holds with that role need not hold without it.
"""

from dataclasses import replace

from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Entity
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import GIVEN, MODALS
from nelsp.translators.normal.rewriting import Context

_PREPOSITIONS = ("with", "on", "upon", "under", "by", "at", "in")
_OCCASIONS = frozenset(
    """approval permission consent authorisation authorization clearance supervision request
    completion arrival departure retirement resignation termination dismissal emergency illness
    discretion condition circumstance situation temperature pressure altitude""".split()  # noqa: SIM905
)
_MEANS = frozenset(
    """permit licence license prescription certificate ticket pass receipt proof note notice warrant
    agreement application appointment arrangement invitation payment presentation""".split()  # noqa: SIM905
)
"""These are conditions only under a modal verb. Not so in "The list begins with a note"."""


def _is_value(edge: Edge) -> bool:
    return isinstance(edge.target, Quantity)


def with_conditions(node: Form, context: Context) -> Form:
    tense = node.concept("tense")
    if node.variable not in context.events or tense in ("past", "future"):
        return node

    def is_condition(edge: Edge) -> bool:
        phrase = edge.target if isinstance(edge.target, Form) else None
        if edge.label not in _PREPOSITIONS or (edge.label == "by" and node.has("voice")):
            return False
        # "At what temperature" and "at a temperature of 5 °C" give a value.
        if phrase and (phrase.concept("det") == "which" or any(map(_is_value, phrase.edges))):
            return False
        stuff = phrase.target("entity") if phrase else edge.target
        name = context.names.get(stuff, "") if isinstance(stuff, Entity) else ""
        noun = (phrase and phrase.concept()) or name
        is_means = noun in _MEANS and tense in MODALS and edge.label != "in"
        return noun in _OCCASIONS or is_means

    edges = (replace(edge, label=GIVEN) if is_condition(edge) else edge for edge in node.edges)
    return replace(node, edges=tuple(edges))
