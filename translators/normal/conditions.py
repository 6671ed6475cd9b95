"""Marks what holds only under a condition, by the role `given`: "is paid on request".

What holds with that role need not hold without it. logic/limits.py has the roles that limit a rule
as they stand.
"""

import re
from dataclasses import replace

from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Entity, Symbol
from nelsp.logic.limits import PERMISSIONS, RULING, SETTINGS, TERMS
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import GIVEN, MODALS
from nelsp.translators.normal.rewriting import Context
from nelsp.translators.plain.walk import UNREAD

ON_TERMS = Symbol("terms")
"""The condition of a figure whose other roles say when it holds."""
OF_A_FIGURE = (*TERMS, "per")
"""The roles that give such terms."""
_OF_AN_OCCASION = ("time", "during", "before", "after", "since", "until", "for")
_RECURRING = re.compile(r"\w+days?|weekends?|summer|winter|night", re.IGNORECASE)
_PREPOSITIONS = ("with", "on", "upon", "under", "by", "at", "in")
_OCCASIONS = frozenset(
    """approval permission consent authorisation authorization clearance supervision request
    completion arrival departure retirement resignation termination dismissal emergency illness
    discretion condition circumstance situation temperature pressure altitude""".split()  # noqa: SIM905
)
"""A phrase with one of these is a condition even with no modal verb."""


def may_be_condition(preposition: str, noun: str) -> bool:
    return preposition in _PREPOSITIONS and noun in _OCCASIONS


def is_setting_adverb(word: str) -> bool:
    """ "Indoors" and "overnight" say where or when a rule holds, and "strictly" does not."""
    return not word.endswith("ly") and word != "always"


def with_conditions(node: Form, context: Context) -> Form:
    if node.variable not in context.events:
        return node
    tense = node.concept("tense")
    if _has_terms(node) or _has_two_occasions(node, context):
        return node.adding(Edge(GIVEN, ON_TERMS))
    if tense == "past":
        return node
    edges: list[Edge] = []
    for edge in _with_phrases_raised(node, context) if tense in MODALS else node.edges:
        if edge.label == UNREAD and tense in PERMISSIONS:
            # What was not understood may be a condition of a permission.
            edges += edge, replace(edge, label=GIVEN)
        else:
            edges.append(replace(edge, label=GIVEN) if _is_condition(edge, node, context) else edge)
    return replace(node, edges=tuple(edges))


def _is_figure(role: Edge) -> bool:
    """A measure, or the point on a scale in "at 70 degrees"."""
    value: Target | None = role.target
    if isinstance(value, Form) and role.label == "at" and _has_value(value):
        return True
    value = value.target("value") if isinstance(value, Form) else value
    return isinstance(value, Quantity) and bool(value.unit) and role.label != "arg1"


def _has_terms(event: Form) -> bool:
    """What costs $2 per hour, or weighs 9 kg on Mars, may have other figures too."""
    if event.concept() == "cost":
        nodes = (event, event.target("arg2"))
        return any(node.has(*OF_A_FIGURE) for node in nodes if isinstance(node, Form))
    if event.has("tense") or event.concept() in (None, "be", "have", "lie"):
        return False
    if isinstance(event.target("every"), Symbol) and event.has("time", "during"):
        return True  # "Runs daily in summer"
    figures = [edge for edge in event.edges if _is_figure(edge)]
    others = [edge for edge in event.edges if edge not in figures[:1]]
    others += (
        e for figure in figures if isinstance(figure.target, Form) for e in figure.target.edges
    )
    return bool(figures) and any(edge.label in OF_A_FIGURE for edge in others)


def _has_two_occasions(event: Form, context: Context) -> bool:
    """What is free on Sundays after six need not be free on Sundays, or after six."""
    limits = [edge for edge in event.edges if edge.label in _OF_AN_OCCASION]
    times = (_word_of(edge.target, context) for edge in limits if edge.label in ("time", "during"))
    return not event.has("tense") and len(limits) > 1 and any(map(_RECURRING.fullmatch, times))


def _word_of(thing: Target, context: Context) -> str:
    """Its noun, or else its name."""
    if isinstance(thing, Form):
        return thing.concept() or _word_of(thing.target("entity") or thing.variable, context)
    return context.names.get(thing, "") if isinstance(thing, Entity) else ""


def _is_condition(edge: Edge, event: Form, context: Context) -> bool:
    if edge.label == "manner" and isinstance(edge.target, Symbol):
        is_rule = event.concept("tense") == "may" or event.concept() in RULING
        return is_rule and is_setting_adverb(edge.target.name)
    phrase = edge.target if isinstance(edge.target, Form) else None
    if edge.label == "by" and event.has("voice"):
        return False
    # "At what temperature" and "at a temperature of 5 °C" give a value.
    if phrase and (phrase.concept("det") == "which" or _has_value(phrase)):
        return False
    return may_be_condition(edge.label, _word_of(edge.target, context))


def _has_value(noun: Form) -> bool:
    return any(isinstance(edge.target, Quantity) for edge in noun.edges)


def _with_phrases_raised(event: Form, context: Context) -> list[Edge]:
    """A parser may put the limit of "may enter the loft with a permit" on the loft.

    What must come with a receipt must come anyway, so a duty leaves that phrase where it is.
    """
    is_permission = event.concept("tense") in PERMISSIONS
    labels = (*TERMS, "by") if is_permission else SETTINGS
    edges: list[Edge] = []
    for edge in event.edges:
        noun = edge.target
        is_open = edge.label != "arg1" and event.concept() != "be"
        if is_open and isinstance(noun, Form) and _is_plain_noun(noun, context):
            own = [e for e in noun.edges if _as_phrase(e).label in labels]
            rest = replace(noun, edges=tuple(e for e in noun.edges if e not in own))
            edges += replace(edge, target=rest), *map(_as_phrase, own)
        else:
            edges.append(edge)
    return edges


def _is_plain_noun(noun: Form, context: Context) -> bool:
    """The phrase of "every door in the hall" or "the best room in Kell" says which are meant."""
    is_picked = noun.variable in context.indices or noun.has("top", "bottom", "rank")
    return noun.variable not in context.events and noun.has("type", "entity") and not is_picked


def _as_phrase(edge: Edge) -> Edge:
    """What a thing has, it is with."""
    clause = edge.target
    if edge.label == "arg1_of" and isinstance(clause, Form) and clause.concept() == "have":
        is_plain = not (clause.negations or clause.indices or clause.without("type", "arg2").edges)
        if is_plain and (had := clause.target("arg2")) is not None:
            return Edge("with", had)
    return edge
