"""Translates what is said of a set as a whole: its size, its sum, and who ranks first in it."""

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Formula, Symbol, Term, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.scopes import Scope
from nelsp.logic.vocabulary import (
    AMOUNT,
    split_predicate,
)
from nelsp.translators import counting, predicates
from nelsp.translators.plain.walk import WORDS, Role, Walk
from nelsp.translators.predicates import atom


def counted_set(walk: Walk, node: Form, member: Form, tense: str | None) -> None:
    walk.visit(member, tense=tense)
    home, restrictor = walk.tree.home[node.variable], walk.tree.home[member.variable]
    sizes = [edge for edge in node.edges if edge.label in counting.SIZES]
    for edge in sizes:
        walk.visit(edge.target)
    if not walk.is_index(member):
        variable = member.variable
        inside = f.Atom("member", (variable, node.variable))
        described = walk.scoped.close(restrictor, leaving=(variable,))
        walk.scoped.add(home, f.ForAll((variable,), f.Implies(inside, described)))
        number = counting.count(variable, inside)
        walk.scoped.add(home, *(_size(walk, node, edge, number) for edge in sizes))
    elif any(child.antecedents == [restrictor] for child in home.children):

        def bound(variable: Variable, described: Formula, body: Formula) -> Formula:
            if word := node.concept("share"):
                return counting.share(word, variable, described, body)
            number = counting.count(variable, described, body)
            return f.conjoin(_size(walk, node, edge, number) for edge in sizes)

        walk.scoped.bound(member.variable, bound)
    elif isinstance(size := node.target("size"), Quantity):
        walk.scoped.list_members(member.variable, int(size.value), home)
    else:
        raise NotUnderstood("a raised or weak set needs a 'size' that is a number")


def _size(walk: Walk, node: Form, edge: Edge, number: Term) -> Formula:
    standard = walk.node(edge.target)
    if standard is None or not standard.has("instead"):
        return counting.sized(edge.label, number, walk.term(edge.target))
    # "More rivers than Utah": the same count with another subject.
    subject = walk.term(walk.subjects.get(node.variable))
    other = f.substitute(number, {subject: walk.term(standard.target("instead"))})
    if (verb := standard.concept("verb")) is not None:
        other = _with_verb(other, walk.term(standard.target("instead")), verb)
    if factor := node.target("times"):
        other = f.Arithmetic("*", walk.term(factor), other)
    return counting.sized(edge.label, number, other)


def aggregate(walk: Walk, edge: Edge, node: Form, scope: Scope) -> Term:
    walk.visit(node)
    # Two owners with the same value both count towards a sum.
    owners = [walk.term(owner) for owner in node.targets("of")] if edge.label != "count" else []
    variables = (node.variable, *(v for v in scope.variables if v in owners))
    return f.Aggregate(variables, walk.scoped.close(scope, leaving=variables), edge.label)


def described_set(walk: Walk, node: Form, tense: str | None) -> None:
    """Say where the node stands among all the things that fit its description."""
    home, variable = walk.tree.home[node.variable], node.variable
    domain = walk.scoped.close(walk.tree.described[variable])
    if node.has("former"):
        walk.scoped.add(home, _formerly(domain, variable), f.Not(domain))
        return
    walk.scoped.add(home, domain)
    for position, edge in enumerate(node.edges):
        if edge.label == "among":
            number = f.Compare("=", counting.count(variable, domain), walk.term(edge.target))
            walk.scoped.add(walk.tree.root if _closed(number) else home, number)
        elif edge.label == "rank" and isinstance(edge.target, Form):
            words = (
                f"least_{part.target.name}" if part.label == "lacking" else part.target.name
                for part in edge.target.edges
                if isinstance(part.target, Symbol)
            )
            things = f.Aggregate((variable,), domain, "that")
            walk.scoped.add(home, atom(tense, f"rank.as.{'_'.join(words)}", variable, things))
        elif edge.label in ("top", "bottom") and isinstance(edge.target, Form):
            value = walk.scoped.fresh("v")
            scope = walk.scope_of_edge(node, position)
            measure = _measure(walk, edge.target, value, variable, scope, tense)
            rising = predicates.scale_of(edge.target, walk.vocabulary).rising
            operator = "greatest" if rising == (edge.label == "top") else "least"
            hole = f.Witness(0)
            extreme = f.Extreme((variable, value), domain, measure, hole, operator)
            walk.scoped.add(home, f.substitute(extreme, {hole: variable}))


def _measure(
    walk: Walk, by: Form, value: Variable, thing: Variable, scope: Scope, tense: str | None
) -> Formula:
    """What a superlative ranks by: a scale, an attribute, a part, or a count."""
    counted = tuple(node.variable for node in by.nodes() if node.concept("det") == "counted")
    if counted:
        walk.visit(by, (Role("arg1", thing),), tense)
        body = walk.scoped.close(scope, leaving=counted[:1])
        return f.Compare("=", counting.count(counted[0], body), value)
    nouns = predicates.nouns(by)
    if not nouns:
        return predicates.measured(by, value, thing, tense, walk.vocabulary)
    amount = predicates.scale_of(by, walk.vocabulary).attribute == AMOUNT
    if amount or predicates.is_attribute(by, walk.vocabulary):
        if by.without("degree", *WORDS).edges:
            raise NotUnderstood("it ranks by a measure that has a place")
        return f.conjoin(atom(tense, f"{noun}.of", value, thing) for noun in nouns)
    walk.visit(by, tense=tense)
    if predicates.is_role(by, walk.vocabulary):
        walk.scoped.add(scope, atom(tense, f"{nouns[0]}.of", by.variable, thing))
    else:
        walk.scoped.add(scope, atom(tense, "have", thing, by.variable))
    walk.scoped.add(scope, predicates.measured(by, value, by.variable, tense, walk.vocabulary))
    return walk.scoped.close(scope)


def _closed(formula: Formula) -> bool:
    return not f.free_variables(formula)


def _with_verb(number: f.AnyExpression, subject: Term, verb: str) -> f.AnyExpression:
    if isinstance(number, f.Atom) and number.args[:1] == (subject,):
        concept, roles = split_predicate(number.predicate)
        name = ".".join((*concept.split(".")[:-1], verb, *roles))
        return f.Atom(name, number.args)  # type: ignore[return-value]
    return f.map_children(number, lambda part: _with_verb(part, subject, verb))


def _formerly(expression: f.AnyExpression, variable: Variable) -> f.AnyExpression:
    if isinstance(expression, f.Atom) and variable in expression.args:
        predicate = expression.predicate.removeprefix("past.")
        return atom("past", predicate, *expression.args)  # type: ignore[return-value]
    return f.map_children(expression, lambda part: _formerly(part, variable))
