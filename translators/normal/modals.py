"""Puts "must", "may", "can" and "should" on the event that they govern, as a tense is.

"Employees must sign the form" becomes `must.sign(x, form)` for each employee x. So the event keeps
its roles, and a question can ask for any of them.
"""

from dataclasses import replace

from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Symbol, Variable
from nelsp.logic.limits import FORBIDDING
from nelsp.logic.scopes import CLAUSE_LABELS
from nelsp.translators.normal.rewriting import Context
from nelsp.translators.normal.times import TIME_LABELS

_ACTIVE = {word: word for word in ("must", "may", "can", "should")}
_ACTIVE |= {"shall": "must", "have": "must", "need": "must", "ought": "should"}
_PASSIVE = dict.fromkeys(("allow", "permit", "authorise", "authorize"), "may")
_PASSIVE |= dict.fromkeys(("require", "oblige", "obligate"), "must")


def with_modality_on_event(node: Form, _: Context) -> Form:
    """A node that this would not say exactly keeps its opaque content."""
    node = _without_able(node)
    verb, clause = node.concept(), node.target("content")
    is_passive = node.has("voice") or (node.has("arg2") and not node.has("arg1"))
    modal = _PASSIVE.get(verb or "") if is_passive else _ACTIVE.get(verb or "")
    denials = 0
    if is_passive and verb in FORBIDDING and isinstance(clause, Form):
        modal, denials = "may", 1
        clause = clause.target("content") if clause.concept() == "from" else clause
    subject = "arg2" if is_passive and not node.has("voice") else "arg1"
    others = ("arg1", "arg2", "tense", "content", *TIME_LABELS)
    is_bare = (
        not node.without(subject, "content").has(*others) and len(node.targets("content")) == 1
    )
    if not (modal and is_bare and isinstance(clause, Form) and _is_simple(clause)):
        return node
    denials += clause.negations
    if denials and modal == "must":
        modal = "may"  # What one must not do, one may not do.
    if denials and (node.negations or clause.indices or denials > 1 or modal in ("can", "should")):
        return node
    if node.negations and clause.indices:
        return node
    kept = node.without("type", "content", "voice").edges
    edges = (replace(edge, label="arg1") if edge.label == subject else edge for edge in kept)
    # They stay outside the quantifiers of the clause, which now stand on the same node.
    own = {variable for index in node.indices for variable in index.variables}
    edges = (_raised(edge, len(clause.indices), own) for edge in edges)
    return replace(
        node,
        edges=(*edges, *clause.edges, Edge("tense", Symbol(modal))),
        indices=node.indices + clause.indices,
        negations=node.negations + denials,
    )


def _raised(edge: Edge, scopes: int, indices: set[Variable]) -> Edge:
    thing = edge.target
    if not isinstance(thing, Form) or thing.variable in indices or thing.has("entity", "name"):
        return edge
    return replace(edge, target=replace(thing, raised=thing.raised + scopes))


def _without_able(node: Form) -> Form:
    """ "Is able to" is "can"."""
    complement = node.target("arg2")
    if node.concept() != "be" or not isinstance(complement, Form) or len(complement.edges) != 1:
        return node
    able = complement.target("arg1_of")
    if isinstance(able, Form) and able.concept() == "able" and not node.has("tense"):
        return node.without("type", "arg2").adding(
            Edge("type", Symbol("can")), *able.without("type").edges
        )
    return node


def _is_simple(clause: Form) -> bool:
    """Whether all that it says gets the mark of a tense."""
    if clause.has("arg1", "tense", *CLAUSE_LABELS) or any(i.negations for i in clause.indices):
        return False
    if clause.concept() != "be":
        return clause.concept() not in (None, "exist")
    complement = clause.target("arg2")
    is_plain = isinstance(complement, Form) and complement.has("type", "quality", "compare", "in")
    return is_plain and not any(n.has("same", "value", "det") for n in clause.nodes())
