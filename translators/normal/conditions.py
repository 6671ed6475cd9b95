"""Gives the role `given` to a phrase that states a condition: "may leave with approval".

What holds with that role need not hold without it.
"""

from dataclasses import replace

from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Entity
from nelsp.logic.vocabulary import GIVEN
from nelsp.translators.normal.rewriting import Context

_PREPOSITIONS = ("with", "on", "upon", "under", "by", "at")
_CONDITIONS = frozenset(
    """approval permission consent authorisation authorization agreement clearance supervision
    permit licence license prescription certificate ticket pass receipt proof note notice warrant
    request application appointment arrangement invitation completion payment presentation
    discretion condition circumstance""".split()  # noqa: SIM905
)
_PERMISSIONS = ("may", "can")


def with_conditions(node: Form, context: Context) -> Form:
    tense = node.concept("tense")
    if node.variable not in context.events or tense == "past":
        return node

    def is_condition(edge: Edge) -> bool:
        if edge.label not in _PREPOSITIONS or (edge.label == "by" and node.has("voice")):
            return False
        phrase = edge.target if isinstance(edge.target, Form) else None
        stuff = phrase.target("entity") if phrase else edge.target
        name = context.names.get(stuff, "") if isinstance(stuff, Entity) else ""
        noun = (phrase and phrase.concept()) or name
        # Not so in "The list begins with a note".
        return noun in _CONDITIONS and (tense in _PERMISSIONS or noun == name or node.has("arg2"))

    edges = (replace(edge, label=GIVEN) if is_condition(edge) else edge for edge in node.edges)
    return replace(node, edges=tuple(edges))
