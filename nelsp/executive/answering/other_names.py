"""Answers "What is another name for X?", "What is X called?" and "What does X stand for?"."""

from collections.abc import Iterator

from nelsp.executive.answering.constructions import MAX_DEFINING
from nelsp.executive.answering.settling import settled
from nelsp.executive.entities.names import is_description
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.verdicts import Status, Verdict

_NOUNS = ("name", "term", "word")


def other_names(memory: Memory, asked: f.Which) -> Verdict | None:
    if (thing := _named_thing(asked)) is None:
        return None
    is_initials = any(atom.predicate == "stand.for" for atom in f.parts_of(asked, f.Atom))
    own = memory.names.bearers[thing].name if thing in memory.names.bearers else ""
    if is_initials and not own.isupper():
        return None
    found = {}
    for name, statement in _namings(memory, thing):
        if name != own and (proofs := settled(memory, statement).proofs):
            found[f.Symbol(name)] = proofs[0]
    return Verdict(Status.FOUND, (*found,), (*found.values(),)) if found else None


def _named_thing(asked: f.Which) -> Entity | None:
    """The thing, if the question asks for nothing but a name of it."""
    (name,), parts = asked.variables, f.conjuncts(asked.body)
    match parts:
        case [f.Atom("called" | "stand.for", (Entity() as thing, term))] if term == name:
            return thing
        case [f.Atom(noun, (term, Entity() as thing))] if noun.removesuffix(".of") in _NOUNS:
            return thing if term == name else None
        case [f.Atom(noun, (term,)), f.Atom("for", (same, Entity() as thing))] if noun in _NOUNS:
            return thing if term == same == name else None
        case [f.Compare("=", Entity() as thing, term)] | [f.Compare("=", term, Entity() as thing)]:
            return thing if term == name and not thing.named else None
    return None


def _namings(memory: Memory, thing: Entity) -> Iterator[tuple[str, Formula]]:
    theory = memory.theory

    def is_it(term: Term) -> bool:
        return isinstance(term, Entity) and theory.representative(term) == same

    same = theory.representative(thing)
    for number in [n for n in theory.about.get(same, ()) if n > 0][:MAX_DEFINING]:
        record = memory.tables.sentence(number)
        names = {mention.entity: mention.name for mention in memory.tables.mentions_in(record)}
        for part in f.conjuncts(stored_formula(record.formula or "true")):
            match part:
                case f.Atom("called", (term, f.Symbol(word))) if is_it(term):
                    yield word.replace("_", " "), part
                case f.Compare("=", left, right) if is_it(left) and not isinstance(right, Quantity):
                    sides = (names.get(side, "") for side in f.entities(part))
                    yield from ((name, part) for name in sides if name and not is_description(name))
