"""Replaces the outermost existential variables of a statement by entities.

"Ann has a dog" then speaks of one particular dog, to which a later "it" can refer.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from nelsp.executive.entities.marking import Naming
from nelsp.executive.entities.namesakes import Namesakes
from nelsp.executive.reading.interpreting import Meaning, take_entity
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Entity, Formula, Term, Variable
from nelsp.reasoning.budget import OutOfBudget
from nelsp.reasoning.statements.theory import Theory
from nelsp.store.records import Mention, Style


class Referent(NamedTuple):
    entity: Entity
    supports: list[int]
    """The statements that show a named entity to be the one meant."""


class Description(NamedTuple):
    name: str = "some thing"
    is_definite: bool = False


def descriptions_in(form: Form, formula: Formula) -> dict[Variable, Description]:
    """Of the things that the formula of this form says to exist."""
    return {
        node.variable: Description(
            f"some {node.concept() or 'thing'}", node.concept("det") == "the"
        )
        for node in (form.nodes() if isinstance(formula, f.Exists) else ())
    }


def skolemize(
    meaning: Meaning,
    descriptions: Mapping[Variable, Description],
    names: Naming,
    referent: Callable[[Variable, Formula], Referent | None],
    stored: list[Mention],
) -> tuple[Meaning, dict[Variable, Entity]]:
    """The meaning without those variables, and the entity for each.

    A definite description gets its known `referent`. Any other variable gets the entity that it
    had in the `stored` mentions, or else a new one.
    """
    formula = meaning.formula
    if not isinstance(formula, f.Exists):
        return meaning, {}
    mentions, supports = list(meaning.mentions), list[int]()
    values: dict[Variable, Entity] = {}
    for variable in formula.variables:
        name, is_definite = descriptions.get(variable, Description())
        if found := referent(variable, formula.body) if is_definite else None:
            values[variable] = found.entity
            supports += found.supports
        else:
            values[variable] = take_entity(stored, name) or names.new_entity(named=False)
        if not (found and found.supports):
            mentions.append(Mention(values[variable], name, Style.INDEFINITE))
    stated = f.substitute(formula.body, values)
    return replace(meaning, formula=stated, mentions=(*mentions,), supports=(*supports,)), values


def unique_referent(
    theory: Theory,
    namesakes: Namesakes,
    has_name: Callable[[Term], bool],
    variable: Variable,
    body: Formula,
) -> Referent | None:
    """The one thing that is known to fit a description such as "the capital of Ohio"."""
    relations = [
        part
        for part in f.conjuncts(body)
        if isinstance(part, f.Atom) and part.predicate.endswith(".of") and part.args[0] == variable
    ]
    if not relations or f.free_variables(goal := relations[0]) != (variable,):
        return None
    if not namesakes.is_role(goal):
        return None
    goal = f.substitute(goal, {e: theory.representative(e) for e in f.entities(goal)})
    if theory.foresee and theory.foresee(goal) is False:
        return None
    try:
        found = theory.horn.solve((variable,), goal, defaults=False).found
    except OutOfBudget:
        return None
    named = [(values[0], proof) for values, proof in found if has_name(values[0])]
    if found and not named and isinstance(nameless := found[0][0][0], Entity):
        return Referent(nameless, [])
    if len(named) != 1 or not isinstance(thing := named[0][0], Entity):
        return None
    return Referent(thing, [number for number in named[0][1].statements() if number > 0])
