"""Tells what a thing can hold or carry, from the most that it does: "holds up to 40 litres"."""

from collections.abc import Iterator, Mapping

from nelsp.executive.answering.constructions import first_statements
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.executive.workspace.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula
from nelsp.logic.quantities import Quantity


def capacities(
    memory: Memory, question: Formula | f.Which, unknown: Mapping[Entity, str]
) -> dict[Formula, str]:
    """A rule from the stated bound to the answer, with the assumption that it is."""
    goal = question.body if isinstance(question, f.Which) else question
    things = f.entities(goal)
    if not (isinstance(goal, f.Atom) and len(goal.args) == 2 and len(things) == 1):
        return {}
    is_capacity = goal.predicate == "capacity.of" and isinstance(question, f.Which)
    if not (is_capacity or goal.predicate.removeprefix("can.") in word_class("holding")):
        return {}
    if len(bounds := list(_bounds(memory, things[0]))) != 1:
        return {}
    ((fact, most),), amount = bounds, goal.args[1]
    words = f"Its capacity is {most}."
    if is_capacity:
        return {f.Implies(fact, f.Atom(goal.predicate, (most, things[0]))): words}
    is_alike = goal.predicate == f"can.{fact.predicate.removeprefix('can.')}"
    if not (is_alike and isinstance(amount, Quantity) and amount.dimension == most.dimension):
        return {}
    fits = amount.in_unit(most.unit).value <= most.value
    return {f.Implies(fact, goal if fits else f.Not(goal)): words}


def _bounds(memory: Memory, thing: Entity) -> Iterator[tuple[f.Atom, Quantity]]:
    """Each fact that it holds some amount, with the most that this may be."""
    for statement in first_statements(memory.theory, thing):
        parts = f.conjuncts(statement)
        limits = {x.left: x.right for x in parts if isinstance(x, f.Compare) and x.operator == "<="}
        for fact in parts:
            match fact:
                case f.Atom(verb, (holder, held)) if holder == thing:
                    most = limits.get(held)
                    if verb.removeprefix("can.") in word_class("holding") and isinstance(
                        most, Quantity
                    ):
                        yield fact, most
