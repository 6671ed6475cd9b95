"""Tells where a proof takes a word of its sentence in a sense that it does not have there."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nelsp.executive.answering.noun_kinds import is_physical, may_be_permitted
from nelsp.executive.answering.presuppositions import traits_of
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.executive.answering.wordings import Wording, wording, wordings_in
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.workspace.memory import Memory
from nelsp.language.model import english_model
from nelsp.language.reference.traits import Traits
from nelsp.language.words import senses
from nelsp.language.words.relatives import differ_with_object
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.limits import DUTIES
from nelsp.translators.normal.times import CHANGES

_START = re.compile(r"\bfrom\b(.*?)\bto\b", re.IGNORECASE)


class _Event(NamedTuple):
    said: Wording
    fillers: dict[str, Term]


def is_misproof(memory: Memory, asked: Formula | f.Which, number: int) -> bool:
    """`number` is that of a sentence which the proof rests on."""
    premise, goals = memory.theory.formulas[number], wordings_in([asked])
    return _denies_of_another(memory, asked, number) or any(
        _is_only_possible(memory, goal, event, premise)
        or _is_no_happening(memory, goal, event, premise)
        or _has_other_object(memory, goal, event, premise)
        or _dates_the_start(memory, goal, event, number)
        or _is_untruth(memory, goal, event, number)
        or _is_no_tie(memory, goal, event, premise)
        or _places_the_topic(asked, event)
        or (not isinstance(asked, f.Which) and _is_for_a_purpose(asked, event, premise))
        for event in _events(premise)
        for goal in goals
    )


def _events(premise: Formula) -> Iterator[_Event]:
    for atom in f.parts_of(premise, f.Atom):
        if said := wording(atom.predicate, len(atom.args)):
            yield _Event(said, dict(zip(said.roles, atom.args, strict=True)))


def _denies_of_another(memory: Memory, asked: Formula | f.Which, number: int) -> bool:
    """ "There is no fee" is about a thing in its own sentence or the one before, not about all."""
    formulas = memory.theory.formulas
    denials = (part.body for part in f.conjuncts(formulas[number]) if isinstance(part, f.Not))
    denied = {word for denial in denials for word in _bare_abstraction(denial)}
    if not denied:
        return False
    near = [formulas[n] for n in (number, number - 1) if n in formulas]
    if things := f.entities(asked):
        same = memory.theory.representative
        return {*map(same, things)}.isdisjoint(same(x) for said in near for x in f.entities(said))
    return not _unary_words([asked]) <= _unary_words(near)


def _bare_abstraction(denied: Formula) -> set[str]:
    """The words of "a monthly fee", if nothing says whose or where it is."""
    words = _unary_words([denied])
    is_bare = isinstance(denied, f.Exists) and not f.entities(denied)
    is_bare &= all(len(atom.args) == 1 for atom in f.parts_of(denied, f.Atom))
    is_abstract = any(map(senses.categories, words)) and not any(map(is_physical, words))
    return words if is_bare and is_abstract else set()


def _unary_words(formulas: Iterable[Formula | f.Which]) -> set[str]:
    atoms = (atom for formula in formulas for atom in f.parts_of(formula, f.Atom))
    return {atom.predicate for atom in atoms if len(atom.args) == 1}


def _is_only_possible(memory: Memory, goal: Wording, event: _Event, premise: Formula) -> bool:
    """That a drug may cure cancer does not show that it can."""
    subject = event.fillers.get("arg1", event.fillers.get("itself"))
    if (goal.tense, event.said.tense) != ("can", "may") or subject is None:
        return False
    if event.said.word in word_class("befalling") or _is_stated_too(event, premise):
        return False
    nouns = _nouns(_traits(memory, subject, premise))
    return bool(nouns) and not any(map(may_be_permitted, nouns))


def _is_stated_too(event: _Event, premise: Formula) -> bool:
    """As an ability or a duty."""
    stated = (said for said in wordings_in([premise]) if said.word == event.said.word)
    return any(said.tense in ("can", *DUTIES) for said in stated)


def _is_no_happening(memory: Memory, goal: Wording, event: _Event, premise: Formula) -> bool:
    """A fair that is held takes place. A prisoner does not."""
    thing = event.fillers.get("arg2")
    if goal.word not in ("happen", "occur") or event.said.word not in ("hold", "fight"):
        return False
    traits = _traits(memory, thing, premise) if thing else Traits()
    return traits.is_person or any(map(is_physical, _nouns(traits)))


def _has_other_object(memory: Memory, goal: Wording, event: _Event, premise: Formula) -> bool:
    """Who employs Ann does not use her, unless a theory makes the two verbs synonyms."""
    verbs, thing = (event.said.word, goal.word), event.fillers.get("arg2")
    if thing is None or not any(differ_with_object(*verbs, is_person=p) for p in (False, True)):
        return False
    if memory.theory.vocabulary.are_synonyms(*verbs):
        return False
    is_person = _traits(memory, thing, premise).is_person
    is_stated = any(said.word == goal.word for said in wordings_in([premise]))
    return differ_with_object(*verbs, is_person=is_person) and not is_stated


def _dates_the_start(memory: Memory, goal: Wording, event: _Event, number: int) -> bool:
    """What rose from 10 in 2020 to 18 did not rise in 2020, and was not 18 then."""
    is_change = event.said.word in CHANGES and {"from", "time", "to"} <= {*event.fillers}
    if not (is_change and "time" in goal.roles):
        return False
    time = str(Presenter(memory, {}).value(event.fillers["time"]))
    starts = _START.findall(memory.tables.sentence(number).text)
    return any(re.search(rf" {re.escape(time)}\b", start) for start in starts)


def _is_untruth(memory: Memory, goal: Wording, event: _Event, number: int) -> bool:
    """Who lied in a letter was not in it. A form has one concept for "lied" and "lay"."""
    is_placing = goal.word in ("in", "on", "at", *word_class("placing"))
    is_placing &= event.said.word == "lie"
    return is_placing and "lied" in memory.tables.sentence(number).text.split()


def _is_no_tie(memory: Memory, goal: Wording, event: _Event, premise: Formula) -> bool:
    """A club does not own who belongs to it, nor do children employ a drug that works for them."""
    subject, verb = event.fillers.get("arg1"), event.said.word
    if subject is None or (verb, goal.word) not in (("belong", "own"), ("work", "employ")):
        return False
    traits = _traits(memory, subject, premise)
    nouns = _nouns(traits)
    if verb == "work":
        return bool(nouns) and not (traits.is_person or any(map(may_be_permitted, nouns)))
    whole = _nouns(_traits(memory, event.fillers.get("to", subject), premise))
    return traits.is_person or not whole.isdisjoint(word_class("classes"))


def _places_the_topic(asked: Formula | f.Which, event: _Event) -> bool:
    """Where a raid was condemned is not told by where the raid was."""
    classes, verb = english_model().classes, event.said.word
    if not isinstance(asked, f.Which) or verb not in (*classes["topical"], *classes["unrealising"]):
        return False
    atoms = f.parts_of(asked, f.Atom)
    topics = {e.fillers.get("arg2") for e in _events(asked.body) if e.said.word == verb}
    places = (a.args for a in atoms if a.predicate.removeprefix("past.") in ("in", "at"))
    return any(args[0] in topics and args[-1] in asked.variables for args in places)


def _is_for_a_purpose(claim: Formula, event: _Event, premise: Formula) -> bool:
    """Who must have a permit to park needs none otherwise."""

    def purposes(formula: Formula) -> list[Term]:
        return [a.args[0] for a in f.parts_of(formula, f.Atom) if a.predicate == "content"]

    is_needed = event.said.tense in DUTIES or event.said.word in word_class("needing")
    return is_needed and event.fillers.get("arg2") in purposes(premise) and not purposes(claim)


def _traits(memory: Memory, thing: Term, premise: Formula) -> Traits:
    if isinstance(thing, f.Entity):
        return traits_of(memory, thing)
    own = (atom for atom in f.parts_of(premise, f.Atom) if atom.args[0] == thing)
    return Traits(nouns=frozenset(atom.predicate.removesuffix(".of") for atom in own))


def _nouns(traits: Traits) -> set[str]:
    """The last word of each that the dictionary has, and of a name such as "the drug"."""
    phrases = (*traits.nouns, *filter(str.islower, traits.names))
    words = (re.split("[ _]", phrase)[-1] for phrase in phrases if "." not in phrase)
    return {word for word in words if senses.categories(word)}
