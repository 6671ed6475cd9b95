"""Finds a stated value that leaves no room for the one in a claim: a town is no song.

Each exclusion comes with the assumption that it takes. Another nationality or another maker is no
exclusion, as a thing may have two. It only makes a claim doubtful: see abduction/claims.py.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from nelsp.executive.answering import apartness
from nelsp.executive.answering.constructions import MAX_DEFINING
from nelsp.executive.answering.rivals import HAPPENED_ONCE
from nelsp.executive.answering.wordings import ITSELF, OWNED, Wording, has_stated_rule, wording
from nelsp.executive.workspace.memory import Memory
from nelsp.language.reference.sorts import PERSON, name_sort
from nelsp.language.words import senses
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.numbers import MONTHS
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.logic.vocabulary import concept_name

_IN_ONE_PLACE = ("born", "die", "originate")


class Exclusion(NamedTuple):
    stated: f.Atom
    claimed: f.Atom
    assumption: str


class _Fact(NamedTuple):
    atom: f.Atom
    said: Wording

    def filler(self, *roles: str) -> Term | None:
        pairs = zip(self.said.roles, self.atom.args, strict=True)
        return next((term for role, term in pairs if role in roles), None)


@dataclass(frozen=True)
class _Thing:
    """A named thing, with what the first statements about it say."""

    memory: Memory
    unknown: Mapping[Entity, str]
    entity: Entity
    facts: list[_Fact]
    text: str
    """Their sentences as one concept."""

    @property
    def words(self) -> list[_Fact]:
        """Its nouns and adjectives."""
        return [fact for fact in self.about(self.entity) if fact.said.roles in (ITSELF, OWNED)]

    def about(self, term: Term) -> list[_Fact]:
        return [fact for fact in self.facts if fact.atom.args[0] == term]

    def same_event(self, goal: _Fact) -> list[_Fact]:
        """The facts that have the goal's verb, and this thing in the same role."""
        role = goal.said.roles[goal.atom.args.index(self.entity)]
        alike = (fact for fact in self.facts if fact.said.word == goal.said.word)
        return [fact for fact in alike if fact.filler(role) == self.entity]

    def mentions(self, words: str) -> bool:
        return f"_{concept_name(words)}" in f"_{self.text}"

    def name(self, term: Term | None) -> str:
        """Of any thing. It is empty for one that has none."""
        if not isinstance(term, Entity):
            return ""
        is_named = self.memory.has_name(term)
        return self.memory.names.bearers[term].name if is_named else self.unknown.get(term, "")


def exclusions(
    memory: Memory, claim: Formula, unknown: Mapping[Entity, str], nouns: Collection[str | None]
) -> Iterator[Exclusion]:
    """For the parts of a conjunction, which has these `nouns`, and the names in `unknown`."""
    parts = f.conjuncts(claim.body if isinstance(claim, f.Exists) else claim)
    goals = list(_facts(parts))
    for entity in (e for e in f.entities(claim) if memory.has_name(e)):
        thing = _thing(memory, entity, unknown)
        own = [goal for goal in goals if entity in goal.atom.args]
        words = [goal for goal in own if goal.said.roles == ITSELF]
        for goal in (goal for goal in words if not has_stated_rule(memory.theory, goal.said)):
            if "ADJ" not in lemmas(goal.said.word) or goal.said.word in nouns:
                yield from _other_kind(thing, goal)
        for goal in (goal for goal in own if goal not in words):
            for find in (_other_month, _other_home, _other_place):
                yield from find(thing, goal)


def _facts(parts: tuple[Formula, ...]) -> Iterator[_Fact]:
    for atom in parts:
        if isinstance(atom, f.Atom) and (said := wording(atom.predicate, len(atom.args))):
            yield _Fact(atom, said)


def _thing(memory: Memory, entity: Entity, unknown: Mapping[Entity, str]) -> _Thing:
    theory = memory.theory
    about = (n for n in theory.about.get(entity, ()) if n > 0 and n not in theory.background)
    numbers = [*islice(about, MAX_DEFINING)]
    facts = [x for n in numbers for x in _facts(f.conjuncts(theory.premises[n].formula))]
    text = concept_name(" ".join(memory.tables.sentence(number).text for number in numbers))
    return _Thing(memory, unknown, entity, facts, text)


def _other_kind(thing: _Thing, goal: _Fact) -> Iterator[Exclusion]:
    noun, words = goal.said.word, {fact.said.word: fact for fact in thing.words}
    is_person = name_sort(thing.name(thing.entity)) in PERSON
    is_person |= any(fact.said.word == "born" for fact in thing.about(thing.entity))
    vocabulary = thing.memory.theory.vocabulary
    rival = apartness.rival_kind(noun, list(words), vocabulary, is_person=is_person)
    if rival and not thing.mentions(noun):
        text = f"The kinds '{rival}' and '{noun}' exclude each other.".replace("_", " ")
        yield Exclusion(words[rival].atom, goal.atom, text)


def _other_month(thing: _Thing, goal: _Fact) -> Iterator[Exclusion]:
    month, verb = thing.name(goal.filler("time", "in", "on")).lower(), goal.said.word
    is_once = verb in thing.memory.theory.vocabulary.once and goal.filler("arg2") == thing.entity
    if month in MONTHS and (is_once or verb == "die") and not thing.mentions(month):
        for fact in thing.same_event(goal):
            if any(word in MONTHS for word in thing.name(fact.filler("time")).lower().split()):
                yield Exclusion(fact.atom, goal.atom, HAPPENED_ONCE)


def _other_home(thing: _Thing, goal: _Fact) -> Iterator[Exclusion]:
    """For a thing that lies in one place, as a town does and a river need not."""
    if goal.said.word != "in" or goal.atom.args[0] != thing.entity:
        return
    vocabulary, where = thing.memory.theory.vocabulary, thing.name(goal.filler("arg2"))
    claimed = senses.place(where)
    if not claimed or not any(
        apartness.is_local(fact.said.word, vocabulary) for fact in thing.words
    ):
        return
    homes = [x for x in thing.about(thing.entity) if x.said.word in ("in", "locate", "capital")]
    # "In the south of Tolm"
    homes += (
        x for home in list(homes) for x in thing.about(home.atom.args[-1]) if x.said.roles == OWNED
    )
    stated = [(fact, senses.place(thing.name(fact.atom.args[-1]))) for fact in homes]
    stated += ((fact, apartness.nation_of(fact.said.word)) for fact in thing.words)
    if not (thing.mentions(where) or _mentions_place(thing, claimed)):
        text = f"{thing.name(thing.entity)} lies in one place, and {where} is the well-known one."
        yield from _elsewhere(goal, claimed, stated, text)


def _other_place(thing: _Thing, goal: _Fact) -> Iterator[Exclusion]:
    """For what happens to a thing in one place."""
    where = thing.name(goal.filler("in")) if goal.said.word in _IN_ONE_PLACE else ""
    if (claimed := senses.place(where)) and goal.filler("in") != thing.entity:
        facts = [] if thing.mentions(where) else thing.same_event(goal)
        stated = [(fact, senses.place(thing.name(fact.filler("in", "from")))) for fact in facts]
        yield from _elsewhere(goal, claimed, stated, HAPPENED_ONCE)


def _mentions_place(thing: _Thing, place: senses.Place) -> bool:
    """By its name or by its adjective."""
    adjectives = map(senses.place_of, thing.text.split("_"))
    return thing.mentions(place.wholes[0]) or any(
        other and (found := senses.place(other)) and found.wholes[0] == place.wholes[0]
        for other in adjectives
    )


def _elsewhere(
    goal: _Fact, claimed: senses.Place, stated: list[tuple[_Fact, senses.Place | None]], text: str
) -> Iterator[Exclusion]:
    known = [(fact, place) for fact, place in stated if place]
    if known and all(senses.are_apart(claimed, place) for _, place in known):
        yield Exclusion(known[0][0].atom, goal.atom, text)
