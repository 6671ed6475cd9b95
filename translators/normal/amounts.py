"""Makes an amount that is not exact the value of its attribute."""

from dataclasses import replace

from nelsp.logic.forms import Edge, Form, Index, Target
from nelsp.logic.formulas import Symbol, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.scopes import member_of
from nelsp.translators.normal.rewriting import Context, with_target

_ORDERS = {"at_least": "least", "at_most": "most", "more_than": "more", "fewer_than": "less"}
_ORDERS |= {"about": "about", "exactly": "equal"}
_OPPOSITES = {"fewer_than": "at_least", "at_most": "more_than"}


def with_attributes(node: Form, context: Context) -> Form:
    if node.concept() == "have":
        return _counted_as_attribute(node, context)
    if len(bounds := node.targets("compare")) > 1:
        return _one_measure(node, [bound for bound in bounds if isinstance(bound, Form)], context)
    if node.has("extent") and node.variable in context.events:
        return _with_plain_measure(node)
    if node.concept() in context.vocabulary.kinds and _is_counted(owner := node.target("of")):
        # "A town of 500 people" has them, and is not theirs.
        return replace(
            node,
            edges=tuple(replace(e, label="with") if e.target is owner else e for e in node.edges),
        )
    # In "a population of about 400", the number is no owner.
    edges = (
        replace(edge, label="value") if edge.label == "of" and _is_bound(edge.target) else edge
        for edge in node.edges
    )
    return replace(node, edges=tuple(edges)) if node.has("type") else node


def _one_measure(node: Form, bounds: list[Form], context: Context) -> Form:
    """ "Between 20 and 30 m deep" gives one depth, with two bounds."""
    degree, *others = {bound.target("degree") for bound in bounds}
    size = context.node(*(Edge("compare", bound.without("degree")) for bound in bounds))
    if degree is None or others or not _is_bound(size):
        return node
    edges = Edge("degree", degree), Edge("order", Symbol("equal")), Edge("than", size)
    return node.without("compare").adding(Edge("compare", context.node(*edges)))


def _with_plain_measure(clause: Form) -> Form:
    """The measure in "costs $5" is the object, however it was parsed."""
    if clause.has("more", "less"):
        return clause  # It is the difference in "costs $5 less than that".
    if clause.has("arg2", "voice") or not clause.has("arg1") or clause.concept() in ("lie", "be"):
        return clause
    edges = (replace(e, label="arg2") if e.label == "extent" else e for e in clause.edges)
    return replace(clause, edges=tuple(edges)) if len(clause.targets("extent")) == 1 else clause


def with_set_as_amount(claim: Form) -> Form | None:
    """The claim about one group of such a size, for a claim that there are at least so many."""
    group = _group_of(claim)
    if not group or not (member := member_of(group)) or claim.negations:
        return None
    if claim.indices != (Index((member.variable,)),) or len(group.edges) != 2:
        return None
    label, size = group.edges[1].label, group.edges[1].target
    if label not in ("exactly", "at_least", "more_than", "about"):
        return None
    bound = Form(Variable("bound"), (Edge("order", Symbol(_ORDERS[label])), Edge("than", size)))
    amount = Edge("amount", Form(group.variable, (Edge("compare", bound),)))
    return replace(with_target(claim, group, member.adding(amount)), indices=())


def with_opposite_bound(claim: Form) -> Form | None:
    """The claim of "at least 5" for one of "fewer than 5"."""
    group = _group_of(claim)
    if not group or not group.has(*_OPPOSITES):
        return None
    edges = (replace(edge, label=_OPPOSITES.get(edge.label, edge.label)) for edge in group.edges)
    return with_target(claim, group, replace(group, edges=tuple(edges)))


def _group_of(claim: Form) -> Form | None:
    targets = (edge.target for edge in claim.edges if edge.label != "arg1")
    return next((t for t in targets if isinstance(t, Form) and member_of(t)), None)


def _is_counted(target: Target | None) -> bool:
    is_indefinite = isinstance(target, Form) and not target.has("det")
    return isinstance(target, Form) and is_indefinite and target.has("amount", *_ORDERS)


def _is_bound(target: Target) -> bool:
    if not isinstance(target, Form) or not target.edges or target.without("compare").edges:
        return False
    bounds = (bound for bound in target.targets("compare") if isinstance(bound, Form))
    return all(isinstance(bound.target("than"), Quantity) for bound in bounds)


def _counted_as_attribute(clause: Form, context: Context) -> Form:
    """ "Has over 5,000 inhabitants" gives the population, if a theory says that it counts them.

    An exact count with no date stays a count, as it also says which members there are.
    """
    had = clause.target("arg2")
    if not isinstance(had, Form):
        return clause
    member = member_of(had) or had
    attribute = context.vocabulary.attribute_counting(member.concept())
    if not attribute or member.without("type", "amount").edges or clause.negations:
        return clause
    sizes = [edge for edge in had.edges if edge.label in _ORDERS]
    value = had.target("exactly") or had.target("amount")
    if sizes and not all(isinstance(edge.target, Quantity) for edge in sizes):
        return clause
    if sizes and value is None:
        bounds = (
            context.node(Edge("order", Symbol(_ORDERS[edge.label])), Edge("than", edge.target))
            for edge in sizes
        )
        value = context.node(*(Edge("compare", bound) for bound in bounds))
    elif sizes and not clause.has("time"):
        return clause
    if value is None or isinstance(value, Symbol):
        return clause
    indices = tuple(index for index in clause.indices if member.variable not in index.variables)
    if any(index.negations for index in clause.indices):
        return clause
    named = Form(member.variable, (Edge("type", Symbol(attribute)), Edge("value", value)))
    return replace(with_target(clause, had, named), indices=indices)
