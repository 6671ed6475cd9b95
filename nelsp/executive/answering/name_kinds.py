"""What a name suggests of its bearer: that Ann is a person, and the Halden Medal a medal."""

from collections.abc import Iterator

from nelsp.executive.answering.constructions import first_statements
from nelsp.executive.answering.presuppositions import presupposed_kinds
from nelsp.executive.answering.wordings import rule
from nelsp.executive.workspace.memory import Memory
from nelsp.language.reference.sorts import (
    FIRM_NOUNS,
    PERSON,
    Sort,
    is_firm_name,
    name_sort,
    name_words,
    noun_sort,
)
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula
from nelsp.reasoning.proofs import steps_of
from nelsp.reasoning.verdicts import Verdict

_SPOUSE_OF = {"husband": Sort.FEMALE, "wife": Sort.MALE}


def kinds_by_name(memory: Memory, question: Formula | f.Which) -> list[Formula]:
    """Those that the question may need. The theory may prove or deny any of them."""
    facts = [*_people(memory, question), *_of_asked_kind(memory, question)]
    facts += (*_stuffs(memory, question), *presupposed_kinds(memory, question))
    return list(dict.fromkeys(facts))


def spouses_by_name(memory: Memory, question: Formula | f.Which) -> Iterator[Formula]:
    """To ask for Ann's husband is to ask whom she married."""
    for atom in f.parts_of(question, f.Atom) if isinstance(question, f.Which) else ():
        tense, _, noun = atom.predicate.removesuffix(".of").rpartition(".")
        owner = atom.args[-1] if len(atom.args) == 2 else None
        bearer = memory.names.bearers.get(owner) if isinstance(owner, Entity) else None
        if bearer and name_sort(bearer.name) == _SPOUSE_OF.get(noun):
            spouse = f.Atom(f"{tense}.spouse.of" if tense else "spouse.of", atom.args)
            yield rule(spouse, atom, is_strict=False)


def kinds_assumed(verdict: Verdict) -> list[f.Atom]:
    """Those that its proofs use."""
    given = (s.conclusion for s in steps_of(verdict.proofs) if (s.statement or 0) < 0)
    atoms = (fact for fact in given if isinstance(fact, f.Atom) and len(fact.args) == 1)
    return [atom for atom in atoms if atom.predicate.isalpha() and isinstance(atom.args[0], Entity)]


def _people(memory: Memory, question: Formula | f.Which) -> Iterator[f.Atom]:
    """For a rule about "people" or "someone". A name alone does not settle "Is Ann a person?"."""
    is_asked = isinstance(question, f.Atom) and question.predicate == "person"
    things = dict.fromkeys(() if is_asked else f.entities(question))
    if any(atom.predicate == "person" for atom in f.parts_of(question, f.Atom)):
        # "Did someone from Kell direct it?"
        said = [formula for thing in things for formula in first_statements(memory.theory, thing)]
        things |= dict.fromkeys(other for formula in said for other in f.entities(formula))
    for thing in things:
        sort = name_sort(bearer.name) if (bearer := memory.names.bearers.get(thing)) else None
        if sort and (sort in PERSON or (sort & PERSON and _is_spoken_of_as_one(memory, thing))):
            yield f.Atom("person", (thing,))


def _is_spoken_of_as_one(memory: Memory, thing: Entity) -> bool:
    """As it is in "Rina is a student or a cook", and in "If Rina is no cook, ..."."""
    said = first_statements(memory.theory, thing)
    atoms = (atom for formula in said for atom in f.parts_of(formula, f.Atom))
    return any(a.args == (thing,) and noun_sort(a.predicate) in PERSON for a in atoms)


def _of_asked_kind(memory: Memory, question: Formula | f.Which) -> Iterator[f.Atom]:
    """Ann Baker is no baker, so a noun for a person does not count."""
    atoms = (atom for atom in f.parts_of(question, f.Atom) if len(atom.args) == 1)
    nouns = dict.fromkeys(a.predicate for a in atoms if isinstance(a.args[0], f.Variable))
    for noun in (noun for noun in nouns if noun.isalpha() and not noun_sort(noun) & PERSON):
        things = (
            e
            for thing in f.entities(question)
            for s in first_statements(memory.theory, thing)
            for e in f.entities(s)
        )
        bearers = ((thing, memory.names.bearers.get(thing)) for thing in dict.fromkeys(things))
        near = [(thing, bearer.name) for thing, bearer in bearers if bearer and thing.named]
        firms = (thing for thing, name in near if noun in FIRM_NOUNS and is_firm_name(name))
        yield from (f.Atom(noun, (thing,)) for thing in firms)
        for thing, name in (*near, *memory.names.latest_with(noun.title())):
            words = name_words(name.partition(" of ")[0])
            if words[-1:] == [noun.title()] != [name] and name_sort(name) not in PERSON:
                yield f.Atom(noun, (thing,))


def _stuffs(memory: Memory, question: Formula | f.Which) -> Iterator[f.Atom]:
    """What a text calls "oil" is oil. But to mention it is not to say that there is any."""
    atoms = f.parts_of(question, f.Atom)
    related = {term for atom in atoms if atom.args[1:] for term in atom.args}
    kinds = (atom for atom in atoms if len(atom.args) == 1 and isinstance(atom.args[0], f.Variable))
    for noun in dict.fromkeys(atom.predicate for atom in kinds if atom.args[0] in related):
        named = (thing for thing in memory.names.with_name(noun) if noun.isalpha())
        yield from (f.Atom(noun, (t,)) for t in named if memory.names.bearers[t].name == noun)
