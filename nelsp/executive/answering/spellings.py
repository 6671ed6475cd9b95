"""Tells whether a name in a question is another way to write one in the text."""

import unicodedata
from collections.abc import Collection
from difflib import SequenceMatcher

from nelsp.executive.answering.constructions import first_statements
from nelsp.executive.entities.names import is_description
from nelsp.executive.workspace.memory import Memory
from nelsp.language.model import english_model
from nelsp.language.reference.short_names import is_short_for
from nelsp.language.reference.sorts import PERSON, is_place_name, name_sort, noun_sort
from nelsp.language.reference.traits import NO_TRAITS, Traits
from nelsp.language.words import senses
from nelsp.language.words.dictionary import lemmas
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant, Entity
from nelsp.logic.vocabulary import concept_name

SHORTEST_MISSPELLED, LEAST_LIKENESS = 6, 0.8
"""A word of so many letters may be a slip for one that shares this part of them."""


def with_stated_names(memory: Memory, question: Form) -> tuple[Form, list[str]]:
    """With the text's name for each thing, and an assumption for each name that has changed."""
    edges = (edge for node in question.nodes() for edge in node.edges if edge.label != "quality")
    names = dict.fromkeys(edge.target.name for edge in edges if isinstance(edge.target, Constant))
    others = {name: other for name in names if (other := _stated_name(memory, name))}

    def changed(target: Target) -> Target:
        is_name = isinstance(target, Constant) and target.name in others
        return Constant(others[target.name]) if isinstance(target, Constant) and is_name else target

    assumptions = [f"'{name}' means '{other}'." for name, other in others.items()]
    return question.map_nodes(lambda node: node.map_targets(changed)), assumptions


def is_same_name(memory: Memory, name: str, other: str, nouns: Collection[str]) -> bool:
    """`name` is the question's. The text has `other`, for a thing that it gives these nouns."""
    other = _plain(other)
    ours, theirs = _words(name), _words(other)
    if ours == theirs or not other or other.islower() or name.islower() or is_description(other):
        return bool(other) and ours == theirs
    is_unknown = not memory.resolver.bearers_of(name)
    # "Kell University" is Kell, a university. "The Dorn X-5 Falcon" is the X-5.
    is_longer = (ours[:-1] == theirs and ours[-1] in nouns) or _has_model(name, other)
    if is_unknown and (is_longer or _is_misspelled(ours, theirs)):
        return True
    if is_short_for(name, NO_TRAITS, Traits(frozenset([other]), frozenset(nouns))):
        return (is_unknown or name_sort(other) in PERSON) and _is_only_bearer(memory, name, other)
    may_be_person = all(noun_sort(noun) & PERSON for noun in nouns if "ADJ" not in lemmas(noun))
    is_surname = (
        is_unknown and may_be_person and len(theirs) < len(ours) and theirs == ours[-len(theirs) :]
    )
    is_surname = is_surname and is_short_for(other, NO_TRAITS, Traits(frozenset([name])))
    return is_surname and not is_place_name(other) and _is_only_bearer(memory, other, name)


def nouns_of(memory: Memory, thing: Entity) -> list[str]:
    """Those that the first statements about it give it, and its adjectives."""
    atoms = (atom for atom in _first_atoms(memory, thing) if atom.args[:1] == (thing,))
    words = (atom.predicate.removeprefix("past.").removesuffix(".of") for atom in atoms)
    return [word for word in words if "." not in word]


def _first_atoms(memory: Memory, thing: Entity) -> list[f.Atom]:
    parts = (part for said in first_statements(memory.theory, thing) for part in f.conjuncts(said))
    return [part for part in parts if isinstance(part, f.Atom)]


def _stated_name(memory: Memory, name: str) -> str | None:
    """The one other name, among those lately mentioned, that may be the same."""
    words = [word for word in name.split() if word[:1].isupper()]
    bearers = memory.resolver.bearers_of(name)
    if bearers and (known := _known_as(memory, bearers[-1])):
        return known
    if not words or (words[1:] and bearers):
        return None
    keys = dict.fromkeys((words[0], words[-1], *(word for word in words if not word.isalpha())))
    found = {
        memory.theory.representative(thing): other
        for thing, other in dict.fromkeys(
            pair for key in keys for pair in memory.names.latest_with(key)
        )
        if other != name
        and is_same_name(memory, name, other, nouns_of(memory, thing) if other in name else ())
    }
    return next(iter(found.values())) if len(found) == 1 else None


def _known_as(memory: Memory, thing: Entity) -> str | None:
    """The name of the one who is known as this."""
    for atom in _first_atoms(memory, thing):
        is_alias = atom.predicate.removeprefix("past.").startswith("know.arg2.as")
        if is_alias and atom.args[1] == thing and isinstance(other := atom.args[0], Entity):
            return memory.names.bearers[other].name if memory.has_name(other) else None
    return None


def _plain(name: str) -> str:
    """Without its honours, and its words in other scripts."""
    honours = english_model().classes["honours"]
    return " ".join(word for word in name.split() if word.lower() not in honours and _words(word))


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = [word for word in concept_name(letters).split("_") if word]
    return words[1:] if words[:1] == ["the"] else words


def _has_model(name: str, other: str) -> bool:
    is_model = any(map(str.isdigit, other)) and other[0].isalpha() and " " not in other
    return is_model and other in name.split()[1:]


def _is_only_bearer(memory: Memory, short: str, full: str) -> bool:
    """Whether no other name of the last texts ends in the same word, and starts otherwise."""
    word = short.split()[-1]
    others = (_words(_plain(name)) for _, name in memory.names.latest_with(word))
    return all({*words} <= {*_words(full)} or words[-1:] != _words(word) for words in others)


def _is_misspelled(ours: list[str], theirs: list[str]) -> bool:
    """Only where the rest of a longer name is the same, and the word is no other name or word."""
    pairs = [(a, b) for a, b in zip(ours, theirs, strict=False) if a != b]
    if len(ours) != len(theirs) or len(ours) < 2 or len(pairs) != 1:
        return False
    ((word, right),) = pairs
    is_name = is_place_name(word.title()) or name_sort(word.title()) in PERSON
    if is_name or lemmas(word) or senses.place(word) or senses.place_of(word) or not word.isalpha():
        return False
    is_long = min(len(word), len(right)) >= SHORTEST_MISSPELLED and word[0] == right[0]
    likeness = SequenceMatcher(None, word, right).ratio()
    return is_long and (sorted(word) == sorted(right) or likeness >= LEAST_LIKENESS)
