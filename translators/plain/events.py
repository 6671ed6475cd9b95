"""Translates the nodes for clauses."""

from dataclasses import replace

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Symbol
from nelsp.logic.objects import GIVING
from nelsp.logic.vocabulary import (
    Signature,
    role_order,
    role_predicate,
)
from nelsp.translators import predicates
from nelsp.translators.plain.walk import CONNECTIVES, MARKS, WORDS, Role, Walk
from nelsp.translators.predicates import atom

_CAUSATIVES = frozenset(
    """make let have get keep find consider want need expect cause force allow enable lead require
    believe think declare prove show prevent stop go say seem appear happen tend use know suppose
    report claim estimate hold_in try fail suspect come continue begin start convince persuade ask
    tell order urge encourage invite request help teach set schedule mean intend plan become remain
    manage choose permit prompt compel recall argue able likely unlikely willing easy difficult
    used_to
    """.split()  # noqa: SIM905
)
_OFTEN_CAUSATIVES = frozenset(
    """leave see hear watch take treat feature involve regard note reveal decide conclude accredit
    credit call state announce confirm insist add""".split()  # noqa: SIM905
)
"""The clause of each is its complement, unless it gives a purpose."""
_PASSIVE = {"arg1": "arg2", "by": "arg1"}
_GIVEN_TO = {"arg2": "to", "object": "arg2"}


def connective(walk: Walk, node: Form, given: tuple[Role, ...], tense: str | None) -> None:
    roles = (*given, *_roles(walk, node))
    for role in roles[len(given) :]:
        walk.visit(role.target, argument=True)
    options = []
    for position, edge in enumerate(node.edges):
        if edge.label in CONNECTIVES:
            walk.visit(edge.target, roles, tense)
        if edge.label == "or":
            options.append(walk.scoped.close(walk.scope_of_edge(node, position)))
    if options:
        walk.scoped.add(walk.tree.home[node.variable], f.disjoin(options))


def event(walk: Walk, node: Form, given: tuple[Role, ...], tense: str | None, used: bool) -> None:
    scope, kind = walk.tree.home[node.variable], node.concept()
    roles = [*given, *_roles(walk, node)]
    if node.concept("voice") == "passive":
        roles = [replace(role, label=_PASSIVE.get(role.label, role.label)) for role in roles]
    if kind in GIVING and node.has("object"):
        roles = [replace(role, label=_GIVEN_TO.get(role.label, role.label)) for role in roles]
    filled = {role.label: role.target for role in roles}
    for role in roles:
        if (filler := walk.node(role.target)) and "arg1" in filled:
            walk.subjects[filler.variable] = filled["arg1"]
    had = walk.node(filled.get("arg2")) if kind == "have" and len(roles) == 2 else None
    if had and predicates.is_attribute(had, walk.vocabulary) and "arg1" in filled:
        walk.owned.add(had.variable)
    elif had and not (predicates.is_role(had, walk.vocabulary) and not had.has("of")):
        had = None
    outer = walk.parties
    walk.parties = tuple(walk.term(filled[arg]) for arg in ("arg1", "arg2") if arg in filled)
    for role in roles[len(given) :]:
        if role.label.endswith("_of"):
            walk.visit(role.target, (Role(role.label[:-3], node.variable),))
        else:
            timed = kind == "be" and _is_predicated(walk, role, filled)
            walk.visit(role.target, tense=tense if timed else None, argument=True)
    walk.parties = outer
    outgoing = [role for role in roles if not role.label.endswith("_of")]

    if kind == "be":
        settings = {role.label for role in roles} - {"arg1", "arg2"}
        if settings or node.has("content"):
            raise NotUnderstood("it restricts a state of affairs to a time or place")
        sides = walk.term(filled.get("arg1")), walk.term(filled.get("arg2"))
        walk.scoped.add(scope, f.Compare("=", *sides))
    elif kind == "exist" and len(roles) == 1 and tense != "future" and not _doubts_name(walk, node):
        pass
    elif had:
        pair = walk.term(had), walk.term(filled["arg1"])
        walk.scoped.add(scope, *(atom(tense, f"{n}.of", *pair) for n in predicates.nouns(had)))
    elif kind and not used and len(outgoing) == len(roles) and _is_flat(walk, node, roles):
        pairs = [(role.label, walk.term(role.target)) for role in roles]
        is_stated = not walk.asks and all(s.kind in ("root", "consequent") for s in scope.upwards())
        tenses = [tense]
        if tense is None and _is_participle(node, given):
            # It has no tense: "a film made by Ann" is one that she makes, or made.
            if kind in walk.vocabulary.once:
                tenses = ["past"] if is_stated else [None, "past"]
            elif not filled.keys().isdisjoint(("arg1", "time")):
                tenses = [None, "past"]
        tenses += ["may"] * (tense == "must" and is_stated)
        join = f.conjoin if is_stated else f.disjoin
        contents = walk.contents(node)
        walk.scoped.add(scope, join(_flat(each, kind, pairs + contents) for each in tenses))
        if contents and is_stated and len(pairs) > 1 and _holds_without_content(node):
            walk.scoped.add(scope, *(_flat(each, kind, pairs) for each in tenses))
    else:
        for edge in node.edges:
            if edge.label == "type" and isinstance(edge.target, Symbol):
                typed = atom(tense, f"{edge.target.name}.event", node.variable)
                walk.scoped.add(scope, f.Not(typed) if edge.negated else typed)
        for role in outgoing:
            walk.link(node, role, role_predicate(role.label), None)
        for label, content in walk.contents(node):
            walk.scoped.add(scope, f.Atom(role_predicate(label), (node.variable, content)))


def _flat(tense: str | None, kind: str, pairs: list[tuple[str, f.Term]]) -> f.Atom:
    pairs = [pairs[n] for n in role_order([label for label, _ in pairs])]
    predicate = Signature(kind, tuple(label for label, _ in pairs)).predicate
    return atom(tense, predicate, *(term for _, term in pairs))


def _holds_without_content(node: Form) -> bool:
    """Who left Kell to find work left Kell. Who made Bo sing, or found him rude, did neither."""
    if node.concept() in _OFTEN_CAUSATIVES and not node.has("because"):
        return False
    clauses = (clause for clause in node.targets("content") if isinstance(clause, Form))
    return node.concept() not in _CAUSATIVES and all(c.concept() != "be" for c in clauses)


def _is_participle(node: Form, given: tuple[Role, ...]) -> bool:
    is_passive = node.concept("voice") == "passive" or [role.label for role in given] == ["arg2"]
    return is_passive and bool(given)


def _roles(walk: Walk, node: Form) -> list[Role]:
    other = MARKS | WORDS | CONNECTIVES | {"content"}
    return [Role(e.label, e.target, e.negated) for e in node.edges if e.label not in other]


def _is_predicated(walk: Walk, role: Role, filled: dict[str, Target]) -> bool:
    """Whether the tense of "be" falls on this side. "The capital was Bonn" has it left."""
    if role.label != "arg1":
        return role.label == "arg2"
    subject, complement = walk.node(role.target), walk.node(filled.get("arg2"))
    return complement is None or complement.has("entity") or bool(subject and subject.has("of"))


def _is_flat(walk: Walk, node: Form, roles: list[Role]) -> bool:
    scope = walk.tree.home[node.variable]
    return (
        walk.flatten
        and node.variable not in walk.referred_to
        and not walk.is_index(node)
        and node.concept("det") != "which"
        and [edge.negated for edge in node.edges if edge.label == "type"] == [False]
        and all(not r.negated and walk.shared_scope(scope, r.target) is scope for r in roles)
    )


def _doubts_name(walk: Walk, node: Form) -> bool:
    """As "Does Zeus exist?" and "Was there fraud?" do, which no mere mention answers."""
    is_named = any(isinstance(walk.term(t), f.Entity | f.Constant) for t in node.targets("arg1"))
    return is_named and bool(node.has("mood") or node.negations)
