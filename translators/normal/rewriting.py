"""Applies a change to each node of a form, and tells it whether the node is stated."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Entity, Variable, fresh_variable
from nelsp.logic.scopes import AGGREGATE_LABELS, CLAUSE_LABELS, member_of
from nelsp.logic.vocabulary import Vocabulary

_RESTRICTING = ("if", "content", "set", "top", "bottom", *AGGREGATE_LABELS)
_RANKING = ("top", "bottom", "rank", "among", "former")


class Context(NamedTuple):
    vocabulary: Vocabulary
    names: Mapping[Entity, str]
    taken: set[Variable]
    is_stated: bool
    """Not so in a question, a condition or a denial, where a description is to be matched."""
    events: set[Variable]
    """The nodes for clauses."""
    times: set[Variable]
    """The nodes that have been made for times."""
    indices: frozenset[Variable] = frozenset()
    is_denied: bool = False
    """Only a denial keeps it from being stated. A name or a definite thing is exempt."""

    def node(self, *edges: Edge) -> Form:
        return Form(fresh_variable("t", self.taken), edges)


Change = Callable[[Form, Context], Form]


def events_of(form: Form) -> set[Variable]:
    edges = (edge for node in form.nodes() for edge in node.edges)
    below = (e.target for e in edges if e.label in CLAUSE_LABELS or e.label.endswith("_of"))
    return {node.variable for node in (form, *below) if isinstance(node, Form)}


def rewritten(node: Form, change: Change, context: Context, *, opens_content: bool) -> Form:
    """Parents come first. What is under `content` is only ever matched as a whole."""
    indices = {variable for index in node.indices for variable in index.variables}
    members = (member.variable for member in map(member_of, node.nodes()) if member)
    things = (thing for thing in (node, *node.targets("same")) if isinstance(thing, Form))
    if context.is_denied and any(thing.has("entity") or thing.raised for thing in things):
        context = context._replace(is_stated=True, is_denied=False)
    is_denial = node.negations > 0 or any(index.negations for index in node.indices)
    if is_denial and context.is_stated:
        context = context._replace(is_denied=True)
    is_matched = (
        is_denial
        or (node.variable in context.indices and not node.has("member"))
        or node.has(*_RANKING)
        or (bool(indices) and not indices.isdisjoint(members))
    )
    is_stated = context.is_stated and not is_matched
    context = context._replace(is_stated=is_stated, indices=context.indices | indices)
    node = change(node, context)

    def below(edge: Edge) -> Edge:
        if not isinstance(edge.target, Form) or (edge.label == "content" and not opens_content):
            return edge
        is_apart = edge.label in _RESTRICTING
        inner = context._replace(is_stated=False, is_denied=False) if is_apart else context
        changed = rewritten(edge.target, change, inner, opens_content=opens_content)
        return Edge(edge.label, changed, edge.negated)

    return replace(node, edges=tuple(map(below, node.edges)))


def reference(target: Target) -> Target:
    """What another edge to the same thing leads to."""
    return target.variable if isinstance(target, Form) else target


def with_target(node: Form, old: Target | None, new: Target) -> Form:
    return node.map_targets(lambda target: new if target is old else target)
