"""Refuses readings of an article that no encyclopedia would mean.

One such fact can spoil every answer about a well-known thing, so a few true ones are given up.
"""

from collections.abc import Mapping

from nelsp.errors import NotUnderstood
from nelsp.executive.mentions import Marked, Resolver
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula


def refuse_if_bound_to_context(formula: Formula) -> None:
    """In an article, "the two islands" are not all the islands that there are."""
    for part in _claims(formula):
        match part:
            case f.Compare("=" | "<" | "<=", f.Aggregate() as number) if not (
                f.entities(number) or f.free_variables(number)
            ):
                raise NotUnderstood("it counts things without saying where")
            case f.ForAll(_, f.Implies(_, f.FALSE)) if not f.entities(part):
                raise NotUnderstood("it says that there are none without saying where")
            case f.ForAll(variables, f.Implies(_, body)):
                for claim in f.conjuncts(body):
                    sides = set(f.children(claim)) if isinstance(claim, f.Compare) else set()
                    if f.entities(claim) and not sides.isdisjoint(variables):
                        raise NotUnderstood("it equates a whole kind with one thing")


def refuse_if_it_merges(
    formula: Formula, marked: Marked, chosen: Mapping[Entity, Entity], resolver: Resolver
) -> None:
    """Further names aside, a sentence seldom says that two known things are one."""
    names = {mention.entity: mention.name for mention in marked.mentions}
    pairs = [
        (part.left, part.right)
        for part in _claims(formula)
        if isinstance(part, f.Compare) and part.operator == "="
        if isinstance(part.left, Entity) and isinstance(part.right, Entity)
        if marked.fresh.isdisjoint((part.left, part.right))
    ]
    for atom in f.parts_of(formula, f.Atom):
        parties = [chosen.get(arg, arg) for arg in atom.args if isinstance(arg, Entity)]
        if len(set(parties)) < len(parties):
            raise NotUnderstood("it would relate a thing to itself")
    for pair in pairs:
        is_stuff = any(names.get(entity, "").islower() for entity in pair)
        things = {chosen.get(entity, entity) for entity in pair}
        if len(pairs) > 1 or is_stuff or sum(map(resolver.has_article, things)) > 1:
            raise NotUnderstood("it would make different things one")


def without_misplacements(formula: Formula, topic: Entity | None, resolver: Resolver) -> Formula:
    """A state is in no other state: "Idaho, Oregon" was part of a list."""
    kept = []
    for part in f.conjuncts(formula):
        match part:
            case f.Atom("in", (Entity() as inner, Entity() as outer)) if inner != topic:
                if resolver.are_peers(inner, outer):
                    continue
        kept.append(part)
    return f.conjoin(kept)


def _claims(formula: Formula) -> tuple[Formula, ...]:
    return tuple(f.conjuncts(formula.body if isinstance(formula, f.Exists) else formula))
