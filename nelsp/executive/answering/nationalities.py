"""Supplies what an adjective of a country says of a person or a firm: a Dane is from Denmark."""

from collections.abc import Iterator, Mapping

from nelsp.executive.answering.constructions import first_statements
from nelsp.executive.answering.gazetteer import name_of, term_for, title_of
from nelsp.executive.answering.presuppositions import traits_of
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.executive.answering.wordings import ITSELF, Wording, wordings_in
from nelsp.executive.workspace.memory import Memory
from nelsp.language.reference.sorts import PERSON, Sort, noun_sort
from nelsp.language.words import senses
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula

_ORIGINS = ("from", "come.from")


def nationalities(
    memory: Memory, question: Formula | f.Which, unknown: Mapping[Entity, str]
) -> dict[Formula, str]:
    """Rules from the stated adjective to the question's words, each with its assumption."""
    granted: dict[Formula, str] = {}
    for goal in f.parts_of(question, f.Atom):
        word = goal.predicate.removeprefix("past.")
        thing = goal.args[-1 if word == "nationality.of" else 0]
        is_asked = word in ("nationality.of", *_ORIGINS) or senses.place_of(word)
        for said, country in _adjectives(memory, thing) if is_asked else ():
            fact, title = f.Atom(said.predicate, (thing,)), title_of(country.wholes[0])
            origin = goal.args[-1]
            if word == "nationality.of":
                value = f.Symbol(title_of(said.word))
                then: Formula = f.Atom(goal.predicate, (value, thing))
            elif word in _ORIGINS and not isinstance(origin, Entity):
                place = term_for(memory, country.wholes[0])
                then = f.And((f.Atom(goal.predicate, (thing, place)), f.Atom("country", (place,))))
            else:
                name = (
                    name_of(memory, origin, unknown) if word in _ORIGINS else senses.place_of(word)
                )
                wider = senses.place(name or "")
                if not (wider and wider.wholes[0] in country.wholes):
                    continue
                then = goal
            granted[f.Implies(fact, then)] = f"'{title_of(said.word)}' means from {title}."
    return granted


def _adjectives(memory: Memory, thing: f.Term) -> Iterator[tuple[Wording, senses.Place]]:
    """Not those of a French window, or of a French teacher."""
    if not (isinstance(thing, Entity) and thing.named):
        return
    nouns = traits_of(memory, thing).nouns
    is_someone = any(noun_sort(noun) in PERSON | Sort.GROUP for noun in nouns)
    if not is_someone or not nouns.isdisjoint(word_class("linguists")):
        return
    said = (part for x in first_statements(memory.theory, thing) for part in f.conjuncts(x))
    for word in wordings_in(x for x in said if isinstance(x, f.Atom) and x.args == (thing,)):
        place = senses.place(senses.place_of(word.word) or "")
        if word.roles == ITSELF and place and "country" in place.kinds:
            yield word, place
