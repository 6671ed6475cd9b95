"""Ties a time to the state that it dates.

"Ann was the mayor of Kell in 1990" becomes `past.mayor.of(Ann, Kell)`, and with it the state
`past.mayor.of.time(Ann, Kell, 1990)`. So a thing can have other holders or values at other times.
"""

from collections.abc import Iterable
from dataclasses import replace

from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Symbol
from nelsp.logic.quantities import Quantity
from nelsp.translators import predicates
from nelsp.translators.normal.rewriting import Context, reference, with_target
from nelsp.translators.normal.times import TIME_LABELS
from nelsp.translators.plain.walk import MARKS, UNREAD, WORDS

_OF_THE_CLAUSE = ("type", "arg1", "arg2", *MARKS)
_NO_PLACES = (*MARKS, *WORDS, UNREAD, "same", "member", "compare", "such", "content")
_PAST, _PRESENT = (Edge("tense", Symbol(tense)) for tense in ("past", "present"))


def with_states(node: Form, context: Context) -> Form:
    match node.concept():
        case "be":
            return _copula(node, context)
        case "have":
            return _possession(node, node.target("arg1"), context)
    for part in node.targets("and"):
        if isinstance(part, Form) and part.concept() == "have" and not part.has("arg1"):
            node = with_target(node, part, _possession(part, node.target("arg1"), context))
    times = tuple(edge for edge in node.edges if edge.label in TIME_LABELS)
    is_owned = bool(_owners(node)) and not node.has("arg1", "arg2", "entity")
    is_event = node.variable in context.events and node.concept("det") != "which"
    if times and is_owned and node.has("type") and not is_event:
        # The mayor of Kell in 1990.
        return _held(node.without(*TIME_LABELS), times, context)
    return node


def _copula(clause: Form, context: Context) -> Form:
    settings = tuple(edge for edge in clause.edges if edge.label not in _OF_THE_CLAUSE)
    subject, complement = clause.target("arg1"), clause.target("arg2")
    if isinstance(complement, Form) and complement.has("type") and not _owners(complement):
        # "Was a teacher in 1990" and "is a 1964 film" date the noun alike.
        settings += tuple(edge for edge in complement.edges if edge.label in TIME_LABELS)
        clause = with_target(clause, complement, complement := complement.without(*TIME_LABELS))
    if not settings:
        return clause
    is_owned = isinstance(subject, Form) and subject.has("type") and bool(_owners(subject))
    is_value = not isinstance(complement, Form) or not complement.has("type", "quality", "same")
    # "Her design was different in shape" does not make it her design in shape.
    is_value &= any(edge.label in TIME_LABELS for edge in settings) or not (
        isinstance(complement, Form) and complement.has("arg1_of")
    )
    is_figure = isinstance(complement, Quantity) and isinstance(subject, Form)
    is_figure &= all(edge.label in TIME_LABELS for edge in settings)
    bearer = subject if (is_owned and is_value) or is_figure else complement
    plain = replace(clause, edges=tuple(edge for edge in clause.edges if edge not in settings))
    if not isinstance(bearer, Form) or bearer.has("entity", "member", "set"):
        return plain if context.is_stated else clause
    return _dated(plain, bearer, settings, context)


def _possession(clause: Form, owner: Target | None, context: Context) -> Form:
    had = clause.target("arg2")
    if not (isinstance(had, Form) and had.has("type") and owner) or _owners(had):
        return clause
    vocabulary = context.vocabulary
    if not (predicates.is_attribute(had, vocabulary) or predicates.is_role(had, vocabulary)):
        return clause
    times = tuple(
        edge for node in (clause, had) for edge in node.edges if edge.label in TIME_LABELS
    )
    if not times:
        return clause
    plain = with_target(clause.without(*TIME_LABELS), had, had := had.without(*TIME_LABELS))
    return _dated(plain, had, (Edge("of", reference(owner)), *times), context)


def _dated(clause: Form, bearer: Form, settings: tuple[Edge, ...], context: Context) -> Form:
    """A figure "as of 2010" is a past one, which also stands until there is a later one."""
    held = _held(bearer, settings, context)
    is_figure = bearer.concept() in context.vocabulary.attributes
    if is_figure and not clause.has("tense") and any(edge.label == "time" for edge in settings):
        clause = clause.adding(_PAST)
        held = _held(bearer, (*settings, _PAST), context)
        held = _held(held, (*_shared(settings), _PRESENT), context) if context.is_stated else held
    elif clause.concept() == "have" and (tense := clause.target("tense")):
        held = _held(bearer, (*settings, Edge("tense", tense)), context)
    return with_target(clause, bearer, held)


def _held(node: Form, settings: tuple[Edge, ...], context: Context) -> Form:
    """The node with a state for what it says of its thing."""
    if not node.has("type", "quality"):
        parts = [
            t for t in (*node.targets("same"), *node.targets("arg1_of")) if isinstance(t, Form)
        ]
        for part in parts:
            is_event = part in node.targets("arg1_of")
            held = part.adding(*settings) if is_event else _held(part, settings, context)
            node = with_target(node, part, held)
            settings = _shared(settings)
        if parts:
            return node
    word = [*predicates.nouns(node)[-1:], node.concept("quality") or "state"][0]
    places = [edge for edge in node.edges if edge.label not in _NO_PLACES and word == "state"]
    own = [Edge("of", owner) for owner in _owners(node)[:1]] or places
    state = context.node(Edge("type", Symbol(word)), *_shared(own), *settings)
    context.events.add(state.variable)
    return node.adding(Edge("arg1_of", state))


def _shared(edges: Iterable[Edge]) -> tuple[Edge, ...]:
    return tuple(replace(edge, target=reference(edge.target)) for edge in edges)


def _owners(node: Form) -> list[Target]:
    return [owner for owner in node.targets("of") if not isinstance(owner, Quantity)]
