"""Supplies where the well-known places of a text are: who was born in Porto was born in Portugal.

The places are WordNet's. What a text says of one comes first.
"""

from collections.abc import Iterator, Mapping

from nelsp.executive.answering.constructions import first_statements, things_near
from nelsp.executive.answering.wordings import wording
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words import senses
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term

_KINDS = ("continent", "country", "state", "province", "county", "city")
_PLACING = ("in", "at", "from")


def known_places(
    memory: Memory, question: Formula | f.Which, unknown: Mapping[Entity, str]
) -> dict[Formula, str]:
    """The facts that the question may need, each as an assumption in words."""
    atoms, names = f.parts_of(question, f.Atom), memory.names
    is_variable = (atom for atom in atoms if isinstance(atom.args[0], f.Variable))
    kinds = [atom.predicate for atom in is_variable if atom.predicate in _KINDS]
    wholes = (thing for atom in atoms for thing in _places_in(atom))
    asked = {
        place.wholes[0]: thing
        for thing in wholes
        if (place := senses.place(name_of(memory, thing, unknown)))
    }
    granted: dict[Formula, str] = {}
    for thing, place in _stated_places(memory, question) if kinds or asked else ():
        name = names.bearers[thing].name
        for concept in (concept for concept in place.wholes if _is_sole(concept, place)):
            whole = senses.place(concept)
            wanted = [k for k in kinds if whole and k in whole.kinds and whole.wholes[0] == concept]
            if not (wanted or concept in asked):
                continue
            is_own = concept == place.wholes[0]
            term = thing if is_own else asked.get(concept) or term_for(memory, concept)
            title = name if is_own else title_of(concept)
            granted |= {f.Atom(kind, (term,)): f"{title} is a {kind}." for kind in wanted}
            if not is_own:
                granted[f.Atom("in", (thing, term))] = f"{name} is in {title}."
    return granted


def _is_sole(concept: str, part: senses.Place) -> bool:
    """Whether no other of its wholes lies beside this one, as with the countries of a river.

    So too with Belfast: "Ireland" is an island that it is on, and a country that it is not in.
    """
    own, others = senses.place(concept), filter(None, map(senses.place, part.wholes))
    return not any(own and _are_peers(own, other) for other in others)


def _are_peers(one: senses.Place, other: senses.Place) -> bool:
    """Of one rank, and neither in the other."""
    is_ranked = not {"continent", "country", "state"}.isdisjoint({*one.kinds} & {*other.kinds})
    return is_ranked and one.wholes[0] not in other.wholes and other.wholes[0] not in one.wholes


def _stated_places(
    memory: Memory, question: Formula | f.Which
) -> Iterator[tuple[Entity, senses.Place]]:
    """Those that the sentences on its things put something in, and not in some other place."""
    theory = memory.theory
    said = (
        x for thing in things_near(theory, question, 1) for x in first_statements(theory, thing)
    )
    used = (thing for x in said for atom in f.parts_of(x, f.Atom) for thing in _places_in(atom))
    for thing in filter(memory.has_name, dict.fromkeys(used)):
        name = name_of(memory, thing, {})
        if name[0].isupper() and (place := senses.place(name)):
            homes = memory.resolver.namesakes.known(thing).homes
            around = [senses.place(name_of(memory, home, {})) for home in homes if home.named]
            fits = all(home and home.wholes[0] in place.wholes for home in around)
            if fits and (around or not senses.has_namesake(name)):
                yield thing, place


def _places_in(atom: f.Atom) -> list[Entity]:
    """The things in which it puts something."""
    said = wording(atom.predicate, len(atom.args))
    if said is None:
        return []
    roles = ("", said.word) if said.word in _PLACING and len(atom.args) == 2 else said.roles
    pairs = zip(roles, atom.args, strict=True)
    return [term for role, term in pairs if role in _PLACING and isinstance(term, Entity)]


def name_of(memory: Memory, thing: Term, unknown: Mapping[Entity, str]) -> str:
    """Empty for what has none."""
    if not isinstance(thing, Entity):
        return ""
    bearer = memory.names.bearers.get(thing)
    return unknown.get(thing) or (bearer.name if bearer else "")


def term_for(memory: Memory, concept: str) -> Term:
    """The known thing for one of WordNet's places, or else a symbol."""
    return memory.names.sole_bearer(title := title_of(concept)) or f.Symbol(title)


def title_of(concept: str) -> str:
    return " ".join(w if w in ("of", "and") else w.capitalize() for w in concept.split("_"))
