"""Refuses readings of an encyclopedia's sentences that are probably parse errors.

One false fact about a well-known entity can spoil every answer about it, so these checks accept the
loss of a few true ones.
"""

from collections.abc import Mapping

from nelsp.errors import NotUnderstood
from nelsp.executive.entities.marking import Marked
from nelsp.executive.entities.namesakes import Namesakes
from nelsp.executive.entities.profiles import stated_atoms
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula

MAX_ROLES = 7
"""With more, a list was taken for the roles of one event."""


def refuse_if_bound_to_context(formula: Formula) -> None:
    """Refuses a count or a universal whose domain is left to the context.

    In an article, "the two islands" does not mean that there are only two islands.
    """
    if any(len(atom.args) > MAX_ROLES for atom in f.parts_of(formula, f.Atom)):
        raise NotUnderstood(f"it gives one verb more than {MAX_ROLES} roles")
    if any(_counts_in(count.body) for count in _counts_in(formula)):
        raise NotUnderstood("its second number may be for each of the things or for all together")
    for part in _claims(formula):
        match part:
            case f.Compare("=" | "<" | "<=", f.Aggregate() as number) if not (
                f.entities(number) or f.free_variables(number)
            ):
                raise NotUnderstood("it counts things without saying where")
            case f.ForAll(_, f.Implies(_, f.FALSE)) | f.Not(f.Exists()) if not f.entities(part):
                raise NotUnderstood("it says that there are none without saying where")
            case f.ForAll(variables, rule) if not _restricts(rule, variables):
                raise NotUnderstood("it would hold of everything whatever")
            case f.ForAll(variables, f.Implies(_, body)):
                for claim in f.conjuncts(body):
                    sides = set(f.children(claim)) if isinstance(claim, f.Compare) else set()
                    if f.entities(claim) and not sides.isdisjoint(variables):
                        raise NotUnderstood("it equates a whole kind with one thing")


def refuse_if_it_merges(
    formula: Formula, marked: Marked, chosen: Mapping[Entity, Entity], namesakes: Namesakes
) -> None:
    """Refuses a formula that equates different known entities, or relates one to itself."""
    names = marked.names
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
        if len(pairs) > 1 or is_stuff or sum(map(namesakes.is_well_known, things)) > 1:
            raise NotUnderstood("it would make different things one")


def without_asides(
    formula: Formula, topic: Entity | None, subject: Entity | None, namesakes: Namesakes
) -> Formula:
    """The formula without what it says in passing of a well-known entity's kind or location.

    From "a town in Canada, near Toronto, Ontario", only the town's location is kept: a wrong
    location for Toronto would apply to everything in it. Nor is one state put in another, since
    "Idaho, Oregon" is part of a list.
    """
    passing: dict[Entity, list[Entity]] = {}
    kept: list[Formula] = []
    for part in f.conjuncts(formula):
        things = f.entities(part) if isinstance(part, f.Atom) else ()
        is_aside = False
        for thing in (t for t in things if t != topic and namesakes.is_well_known(t)):
            said, known = namesakes.said(thing, part), namesakes.known(thing)
            homes = [t for t in things if t in said.homes]
            homes = [t for t in homes if t == topic or not (thing == subject and t.named)]
            # An article is trusted on what lies in its topic, unless that puts a city in a city.
            homes = [
                home
                for home in homes
                if home != topic
                or namesakes.lies_in(home, thing)
                or (namesakes.is_local(known) and namesakes.is_local(namesakes.known(home)))
            ]
            passing.setdefault(thing, []).extend(
                home for home in homes if not namesakes.are_peers(thing, home)
            )
            is_recast = bool(known.kinds and said.kinds) and said.kinds.isdisjoint(known.kinds)
            is_moved = bool(homes) and not namesakes.is_role(part)
            is_aside |= is_moved or (is_recast and thing != subject)
        kept += [] if is_aside else [part]
    for part in kept:
        match part:
            case f.Atom(place, (Entity() as inner, Entity() as outer)) if (
                place in namesakes.signs.place
            ):
                wider = (f.Atom(place, (inner, home)) for home in passing.get(outer, ()))
                kept += [atom for atom in wider if atom not in kept]
    return f.conjoin(kept)


def _restricts(rule: Formula, variables: tuple[f.Variable, ...]) -> bool:
    """Whether it has a condition on each variable, and a kind for each to which it gives one.

    "Only leap years have 29 February" is about years, and not about all that has that day.
    """
    rules = f.parts_of(rule, f.Implies)
    options = (x for part in rules for x in _options(part.condition))
    conditions = [atom for option in options for atom in stated_atoms(option)]
    concluded = (atom for part in rules for atom in stated_atoms(part.body) if not atom.args[1:])
    of_a_kind = {a.args[0] for a in conditions if len(a.args) == 1 or a.predicate.endswith(".of")}
    is_bound = {*variables} <= {term for atom in conditions for term in atom.args}
    return is_bound and {*variables} & {t for atom in concluded for t in atom.args} <= of_a_kind


def _options(condition: Formula) -> tuple[Formula, ...]:
    parts = f.conjuncts(condition)
    return tuple(x for part in parts for x in (part.parts if isinstance(part, f.Or) else (part,)))


def _claims(formula: Formula) -> tuple[Formula, ...]:
    return tuple(f.conjuncts(formula.body if isinstance(formula, f.Exists) else formula))


def _counts_in(formula: Formula) -> list[f.Aggregate]:
    return [part for part in f.parts_of(formula, f.Aggregate) if part.operator == "count"]
