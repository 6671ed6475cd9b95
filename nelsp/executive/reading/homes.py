"""Keeps "her country" from lying in her, as "a state of Mexico" lies in Mexico."""

from collections.abc import Iterator

from nelsp.executive.entities.names import Names
from nelsp.executive.entities.namesakes import Namesakes
from nelsp.executive.reading.interpreting import Meaning
from nelsp.language.reference.sorts import PERSON, Sort, name_sort, noun_sort
from nelsp.language.words.place_ranks import REGIONS, SETTLEMENTS
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula
from nelsp.logic.vocabulary import ENCLOSING

_PLACES = {f"{noun}.of": noun for noun in (*REGIONS, *SETTLEMENTS)}


def with_homes(meaning: Meaning, names: Names, namesakes: Namesakes) -> Formula:
    """Rewords the place of a person, and the town of an organisation."""

    def reworded(part: Formula) -> Iterator[Formula]:
        match part:
            case f.Atom(predicate, (place, Entity() as owner)) if noun := _PLACES.get(predicate):
                sorts = _sorts_of(owner, meaning, names, namesakes)
                is_firm = Sort.GROUP in sorts and noun in SETTLEMENTS
                if Sort.PLACE not in sorts and (is_firm or any(sort in PERSON for sort in sorts)):
                    yield f.Atom(ENCLOSING + predicate, part.args)
                    yield from (f.Atom(noun, (place,)), f.Atom("have", (owner, place)))
                    return
        yield part

    parts = f.conjuncts(meaning.formula)
    others = tuple(dict.fromkeys(other for part in parts for other in reworded(part)))
    return meaning.formula if {*parts} == {*others} else f.And(others)


def _sorts_of(thing: Entity, meaning: Meaning, names: Names, namesakes: Namesakes) -> set[Sort]:
    """Those that its nouns and its name suggest."""
    profiles = namesakes.said(thing, meaning.formula), namesakes.known(thing)
    if any(profile.kinds for profile in profiles):
        return {Sort.PLACE}
    own = [names.bearers[thing].name] if thing in names.bearers else []
    own += (mention.name for mention in meaning.mentions if mention.entity == thing)
    nouns = (word for profile in profiles for word in profile.words)
    return {*map(noun_sort, nouns), *map(name_sort, own)}
