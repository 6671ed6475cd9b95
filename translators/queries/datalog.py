"""Translates Datalog queries to trees without variables, which a grammar can build, and back.

A node of the tree stands for a variable, and the root for the one that is asked for. Its edges are
the goals about it. A goal is written as a template, where X is the node's variable and Y the
child's:

    ("is", "state(X)")           a property
    ("is", "largest(X,G)")       G stands for all the goals of this node and below
    ("is", "most(P,X,U)")        U stands for all the goals of the parent, whose variable is P
    ("loc(X,Y)", child)          a relation
    ("count(Y,G,X)", child)      here G stands for the child's goals
    ("pays(X,K,year)", child)    K stands for the child's constant
    ("\\+ G", node)               more goals about the same variable, denied
    ("const", (("as", "cityid(K,_)"), ("name", "austin")))       const(X,cityid(austin,_))
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count, islice, product
from typing import Any, TypeAlias

from nelsp.errors import NotUnderstood
from nelsp.translators.queries.datalog_terms import (
    NOT,
    NUMBER,
    OR,
    Term,
    conjoin,
    parse_datalog,
    same_query,
)

Tree: TypeAlias = tuple[tuple[str, Any], ...]

NEGATION, DISJUNCTION = str(Term(NOT, (Term("G"),))), "or(G)"
BARE = "K"
_NAME_LABELS = {"K": "name", "L": "second"}
_MAX_SCOPINGS = 64


@lru_cache(maxsize=10_000)
def template(text: str) -> Term:
    return parse_datalog(text)


def to_tree(query: Term) -> Tree:
    """Raises `NotUnderstood` if no tree gives the query back."""
    if query.name != "answer" or len(query.args) != 2 or not query.args[0].is_variable:
        raise NotUnderstood("a Datalog query has the form answer(A, Goal)")
    goals = list(_flattened(query.args[1]))
    ranks = [n for n, goal in enumerate(goals) if _is_rank(goal)]
    for raised in islice(product((False, True), repeat=len(ranks)), _MAX_SCOPINGS):
        left = dict(enumerate(goals))
        wide = {n for n, up in zip(ranks, raised, strict=True) if up}
        try:
            tree = _node(query.args[0].name, None, left, wide)
            if not left and same_query(to_query(tree), query):
                return tree
        except NotUnderstood:
            continue
    raise NotUnderstood("its variables, with their scopes, do not form a tree")


def to_query(tree: Tree) -> Term:
    """Raises `NotUnderstood` if the tree is not whole."""
    letters = (Term(chr(65 + n % 26) + str(n // 26 or "")) for n in count())
    root = next(letters)
    goal, raised = _goal(tree, root, None, letters)
    if raised:
        raise NotUnderstood("a superlative has nothing to rank")
    return Term("answer", (root, goal))


def _is_goal(term: Term) -> bool:
    return bool(term.args) and bool(term.variables())


def _flattened(goal: Term) -> Iterator[Term]:
    """Each goal, with G in place of the goals inside it, which follow it."""
    for part in goal.goals():
        inner = [arg for arg in part.args if _is_goal(arg)]
        if part.name in (NOT, OR) or not inner:
            yield part
            continue
        yield Term(part.name, tuple(Term("_G") if arg in inner else arg for arg in part.args))
        yield from _flattened(conjoin(inner))


def _is_rank(goal: Term) -> bool:
    """Superlatives take their goal last. Aggregates end with their result."""
    return goal.args[-1:] == (Term("_G"),)


def _node(own: str, parent: str | None, left: dict[int, Term], wide: set[int]) -> Tree:
    """Takes the goals about a variable out of those that are left."""
    edges: list[tuple[str, Any]] = []
    for number, goal in list(left.items()):
        variables = [name for name in goal.variables() if name != "_G"]
        if number not in left or own not in variables:
            continue
        others = [name for name in variables if name != own]
        if _is_rank(goal) and variables[-1] != own:
            continue
        del left[number]
        if _is_rank(goal):
            scope = "U" if others or number in wide else "G"
            edges.append(("is", _renamed(goal, {own: "X", parent or "": "P", "_G": scope})))
        elif goal.name == NOT:
            edges.append((NEGATION, _whole(own, goal.args[0])))
        elif goal.name == OR:
            options = (edge for option in goal.args for edge in _whole(own, option))
            edges.append((DISJUNCTION, tuple(sorted(options, key=repr))))
        elif len(others) > 1:
            raise NotUnderstood("a goal has three variables")
        elif others:
            label = _renamed(goal, {own: "X", others[0]: "Y", "_G": "G"})
            edges.append((label, _node(others[0], own, left, wide)))
        else:
            edges.append(_own_edge(goal, own))
    return tuple(sorted(edges, key=repr))


def _whole(own: str, goal: Term) -> Tree:
    return to_tree(Term("answer", (Term(own), goal)))


def _own_edge(goal: Term, own: str) -> tuple[str, Any]:
    if goal.name == "const" and len(goal.args) == 2 and goal.args[0].name == own:
        return _constant(goal.args[1])
    values = [arg for arg in goal.args if not arg.is_variable]
    if not goal.args:
        raise NotUnderstood("a goal has no arguments")
    if not values:
        return "is", _renamed(goal, {own: "X"})
    # Of several constants, the others are part of the relation: the year in "60000 a year".
    value = next((arg for arg in values if NUMBER.fullmatch(arg.name)), values[0])
    args = tuple(Term("_K") if arg is value else arg for arg in goal.args)
    return _renamed(Term(goal.name, args), {own: "X", "_K": "K"}), (_constant(value),)


def _constant(value: Term) -> tuple[str, Tree]:
    if not value.args:
        return "const", (("as", BARE), ("name", value.name))
    names = [arg.name for arg in value.args if not arg.is_variable and not arg.args]
    slots = iter(_NAME_LABELS)
    args = (Term(next(slots, arg.name)) if arg.name in names else arg for arg in value.args)
    if not names:
        raise NotUnderstood("a constant has no name")
    shape = str(Term(value.name, tuple(args)))
    return "const", (("as", shape), *zip(_NAME_LABELS.values(), names, strict=False))


def _renamed(goal: Term, names: Mapping[str, str]) -> str:
    return str(_filled(goal, {old: Term(new) for old, new in names.items()}))


def _filled(term: Term, values: Mapping[str, Term]) -> Term:
    if not term.args:
        return values.get(term.name, term)
    return Term(term.name, tuple(_filled(arg, values) for arg in term.args))


def _goal(
    tree: Tree, own: Term, parent: Term | None, letters: Iterator[Term]
) -> tuple[Term, list[Term]]:
    """The goals of a node, and the superlatives in it that rank its parent."""
    goals: list[Term] = []
    around: list[Term] = []
    raised: list[Term] = []
    for label, target in tree:
        if label == "const":
            goals.append(Term("const", (own, _value(target))))
        elif label == "is":
            shape = template(target)
            scope = {"G": around, "U": raised}.get(shape.args[-1].name, goals)
            slots = {"X": own, "P": parent or own, "G": Term("_G"), "U": Term("_G")}
            scope.append(_filled(shape, slots))
        elif label == DISJUNCTION:
            options = (_closed((edge,), own, letters) for edge in target)
            goals.append(Term(OR, tuple(options)))
        elif label == NEGATION:
            goals.append(Term(NOT, (_closed(target, own, letters),)))
        elif BARE in (slots_used := template(label).variables()):
            if [edge[0] for edge in target] != ["const"]:
                raise NotUnderstood("a constant is missing")
            goals.append(_filled(template(label), {"X": own, BARE: _value(target[0][1])}))
        else:
            child = next(letters)
            inner, ranks = _goal(target, child, own, letters) if target else (conjoin(()), [])
            link = _filled(template(label), {"X": own, "Y": child, "G": inner})
            goals += [link] if "G" in slots_used else [link, inner]
            around += ranks
    goal = conjoin(list(dict.fromkeys(goals)))
    for rank in around:
        goal = _filled(rank, {"_G": goal})
    return goal, raised


def _closed(tree: Tree, own: Term, letters: Iterator[Term]) -> Term:
    goal, raised = _goal(tree, own, None, letters)
    if raised:
        raise NotUnderstood("a superlative has nothing to rank")
    return goal


def _value(constant: Tree) -> Term:
    parts = dict(constant)
    names = {slot: Term(parts[label]) for slot, label in _NAME_LABELS.items() if label in parts}
    return _filled(template(parts["as"]), names)
