"""Translates Datalog queries to questions that the reasoner can answer."""

from fractions import Fraction

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.simplify import simplify
from nelsp.translators.queries import funql_terms
from nelsp.translators.queries.datalog import (
    DISJUNCTION,
    NEGATION,
    Tree,
    template,
    to_query,
    to_tree,
)
from nelsp.translators.queries.datalog_terms import AND, NOT, NUMBER, OR, Term, unquoted

_Funql = funql_terms.Term
_ALL = _Funql("all")


def datalog_question(query: Term) -> f.Which:
    """For queries over plain predicates, as a file of Prolog facts gives them."""
    asked = f.Variable(query.args[0].name)
    body = _formula(query.args[1], {asked.name})
    return f.Which((asked,), simplify(body))


def _formula(goal: Term, bound: set[str]) -> f.Formula:
    """A variable belongs to the outermost conjunction that uses it outside a negation or choice."""
    plain = [part for part in goal.goals() if part.name not in (NOT, OR)]
    new = dict.fromkeys(name for part in plain for name in part.variables() if name not in bound)
    parts = (_literal(part, bound | set(new)) for part in goal.goals())
    return f.exists(tuple(map(f.Variable, new)), f.conjoin(parts))


def _literal(goal: Term, bound: set[str]) -> f.Formula:
    if goal.name == NOT:
        return f.Not(_formula(goal.args[0], bound))
    if goal.name == OR:
        return f.disjoin(_formula(option, bound) for option in goal.args)
    if any(arg.args or arg.name in (AND, "_") for arg in goal.args):
        raise NotUnderstood(
            f"{goal.name} has a goal or a term inside it, which only GeoQuery's may"
        )
    args = tuple(map(_term, goal.args))
    return f.Compare("=", *args) if goal.name == "const" else f.Atom(unquoted(goal.name), args)


def _term(term: Term) -> f.Term:
    if term.is_variable:
        return f.Variable(term.name)
    is_number = NUMBER.fullmatch(term.name)
    return Quantity(Fraction(term.name)) if is_number else f.Constant(unquoted(term.name))


def to_funql(query: Term) -> _Funql:
    """For the queries of GeoQuery, whose superlatives and constants FunQL shares."""
    return _Funql("answer", (_node(to_tree(query)),))


def _node(tree: Tree, within: _Funql = _ALL) -> _Funql:
    # Constants come first, so that each goal has few things to try.
    edges = sorted(tree, key=lambda edge: (edge[0] != "const", edge[0] == NEGATION))
    found, ranks, raised = within, [], []
    for label, target in edges:
        if label == "const":
            found = _both(found, _constant(to_query(((label, target),)).args[1].args[1]))
        elif label == "is" and len(template(target).args) > 1:
            ranks.append(template(target).name)
        elif label == "is":
            found = _Funql(template(target).name, (found,))
        elif label == NEGATION:
            found = _Funql("exclude", (found, _node(target, found)))
        elif label == DISJUNCTION or len(template(label).args) > 2 + ("G" in label):
            raise NotUnderstood(f"FunQL has nothing like {label}")
        elif any(_is_raised(*edge) for edge in target):
            raised.append((label, target))
        else:
            found = _both(found, _related(label, target))
    for label, target in raised:
        found = _ranked(found, label, target)
    for rank in ranks:
        found = _Funql(rank, (found,))
    return found


def _related(label: str, child: Tree) -> _Funql:
    shape = template(label)
    if Term("G") in shape.args:
        return _Funql(shape.name, (_node(child),))
    return _follow(shape, _node(child), towards_parent=True)


def _ranked(parent: _Funql, label: str, child: Tree) -> _Funql:
    """Those of the parent's things whose child is the best."""
    shape = template(label)
    rank = next(template(target) for kind, target in child if _is_raised(kind, target))
    others = tuple(edge for edge in child if not _is_raised(*edge))
    if Term("P") in rank.args:
        counted = _follow(shape, _node(others), towards_parent=True)
        while parent != _ALL:
            if len(parent.args) != 1 or parent.head[-1].isdigit():
                raise NotUnderstood("FunQL counts only for things of a plain kind")
            counted, parent = _Funql(parent.head, (counted,)), parent.args[0]
        return _Funql(rank.name, (counted,))
    children = _follow(shape, parent, towards_parent=False)
    if not others:
        return _Funql(f"{rank.name}_one", (children,))
    best = _Funql(rank.name, (_node(others, children),))
    return _both(parent, _follow(shape, best, towards_parent=True))


def _follow(shape: Term, start: _Funql, *, towards_parent: bool) -> _Funql:
    forwards = (shape.args[0].name == "X") != towards_parent
    return _Funql(f"{shape.name}_{1 if forwards else 2}", (start,))


def _is_raised(label: str, target: object) -> bool:
    return label == "is" and template(str(target)).args[-1].name == "U"


def _both(first: _Funql, second: _Funql) -> _Funql:
    return second if first == _ALL else _Funql("intersection", (first, second))


def _constant(term: Term) -> _Funql:
    if term.args or term.is_variable or NUMBER.fullmatch(term.name):
        return _Funql(term.name, tuple(map(_constant, term.args)))
    return _Funql(unquoted(term.name), quoted=True)
