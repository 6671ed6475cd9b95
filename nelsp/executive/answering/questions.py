"""Answers a question in English, by trying one stage after another."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.answering.answer_types import of_asked_type
from nelsp.executive.answering.capacities import capacities
from nelsp.executive.answering.choices import choose, split_options
from nelsp.executive.answering.comparisons import compared
from nelsp.executive.answering.cycles import times_in_ranges
from nelsp.executive.answering.everyday import everyday_knowledge
from nelsp.executive.answering.foreign_words import has_foreign_word
from nelsp.executive.answering.gazetteer import known_places
from nelsp.executive.answering.nationalities import nationalities
from nelsp.executive.answering.overridden import without_overridden
from nelsp.executive.answering.overstatements import without_overstatement
from nelsp.executive.answering.periods import as_asked_period, worked_out
from nelsp.executive.answering.queries import SETTLED, after_a_cut_off, by_exclusion, by_granting
from nelsp.executive.answering.readings import by_form, by_readings, is_told
from nelsp.executive.answering.spellings import with_stated_names
from nelsp.executive.answering.usual_senses import (
    in_place,
    reworded,
    uninverted,
    without_qualifier,
)
from nelsp.executive.entities.names import is_description
from nelsp.executive.results.types import Answer, Missing
from nelsp.executive.workspace.memory import Memory
from nelsp.logic.forms import Form
from nelsp.reasoning.verdicts import Status

_MERE = re.compile(r"\b(only|just|merely|simply) an?\b", re.IGNORECASE)
_JUST = re.compile(
    r"^(?:is|are|was|were|does|do) .*\b(just|simply) (?!\W?\d|(?:before|after|over|under|above"
    r"|below|outside|inside|beyond|off|like|as|north|south|east|west)\b)",
    re.IGNORECASE,
)
"""Where it means "only". Not so in "Has she just left?" or "Is it just outside Kell?"."""
_ONLY = r"(?<!not )(?<!n't )\b(only|just|merely|simply) "
_IT = re.compile(r"\b(is|was|does|did|has|can|will) it\b", re.IGNORECASE)
_OPEN = (Status.UNKNOWN, Status.UNPARSED)


@dataclass
class _Question:
    memory: Memory
    text: str
    has_options: bool = False
    forms: list[Form] = field(default_factory=list)
    """The readings that have been left open."""

    @property
    def may_assume(self) -> bool:
        return self.memory.theory.classical and bool(self.memory.background)

    @cached_property
    def is_hopeless(self) -> bool:
        """Whether no further formula can be proved."""
        return any(has_foreign_word(self.memory, form) for form in self.forms[:1])

    @cached_property
    def renamed(self) -> list[tuple[Form, Iterable[str]]]:
        """The first readings with the names that the texts use, and what that assumes."""
        forms = () if self.is_hopeless else self.forms[:2]
        return [with_stated_names(self.memory, form) for form in forms]


_Stage = Callable[[_Question, Answer], Answer | None]
"""It is given the answer so far, and may give a better one."""


def ask(memory: Memory, question: str) -> Answer:
    text, options = split_options(question)
    asked = _Question(memory, uninverted(text, memory.names.is_name) or text, bool(options))
    cut_short = memory.theory.searches_cut_short
    answer = _first_answer(asked, (*_AS_WORDED, *_IN_OTHER_WORDS))
    answer = as_asked_period(text, _more_than_mere(asked, _named(asked, answer)))
    answer = without_overridden(memory, text, without_overstatement(text, answer))
    answer = choose(memory, answer, options) if options else answer
    return answer if memory.theory.searches_cut_short == cut_short else after_a_cut_off(answer)


def _first_answer(question: _Question, stages: Iterable[_Stage]) -> Answer:
    """By its formulas, and then by each stage until it is no longer open."""
    memory, text = question.memory, question.text
    answer = of_asked_type(text, by_readings(memory, text, question.forms))
    for stage in stages:
        if answer.status not in _OPEN:
            break
        better = stage(question, answer)
        answer = answer if better is None else of_asked_type(text, better)
    return answer


def _in_place(question: _Question, answer: Answer) -> Answer | None:
    if not (other := in_place(question.text)) or question.is_hopeless:
        return None
    retried = by_readings(question.memory, other, question.forms, is_wh=True)
    is_better = bool(retried.values) or answer.status is Status.UNPARSED is not retried.status
    return retried if is_better else None


def _by_other_names(question: _Question, answer: Answer) -> Answer | None:
    for form, assumptions in question.renamed if question.may_assume else ():
        with suppress(NotUnderstood, InputError):
            if assumptions and is_told(found := by_form(question.memory, form)):
                return _assuming(found, assumptions)
    return None


def _by_wording(question: _Question, answer: Answer) -> Answer | None:
    if question.has_options or not question.may_assume:
        return None
    from nelsp.executive.answering.entailment.asking import by_wording  # late: it slows start-up

    return by_wording(question.memory, question.text, answer.reading)


def _by_everyday_knowledge(question: _Question, answer: Answer) -> Answer | None:
    sources = everyday_knowledge, known_places, nationalities, times_in_ranges, capacities
    for form, assumptions in question.renamed if question.may_assume else ():
        with suppress(NotUnderstood, InputError):
            if (found := by_granting(question.memory, form, sources)) is not None:
                return _assuming(found, assumptions)
    return None


def _by_rival_values(question: _Question, answer: Answer) -> Answer | None:
    for form, assumptions in question.renamed if question.may_assume else ():
        with suppress(NotUnderstood, InputError):
            if (excluded := by_exclusion(question.memory, form)) is not None:
                return _assuming(excluded, assumptions)
    return None


_AS_WORDED = (_in_place, _by_other_names, _by_wording, _by_everyday_knowledge, _by_rival_values)
"""The stages that change none of the question's words."""


def _reworded(question: _Question, answer: Answer) -> Answer | None:
    others = () if question.has_options else reworded(question.text)
    found = (_first_answer(_Question(question.memory, other), _AS_WORDED) for other in others)
    return next(filter(is_told, found), None)


def _by_simpler_questions(question: _Question, answer: Answer) -> Answer | None:
    if question.has_options or not question.may_assume:
        return None
    simpler = partial(ask, question.memory)
    found = worked_out(question.text, simpler)
    found = compared(question.text, simpler) if found is None else found
    return replace(found, reading=answer.reading) if found is not None else None


def _without_qualifier(question: _Question, answer: Answer) -> Answer | None:
    """ "Tides (2005 film) won" says that Tides is a 2005 film, and that it won."""
    if not (parts := without_qualifier(question.text)):
        return None
    kind = _first_answer(_Question(question.memory, parts[1]), _AS_WORDED)
    if kind.status is not Status.YES:
        return None
    found = _first_answer(_Question(question.memory, parts[0]), _AS_WORDED)
    if found.status not in SETTLED:
        return None
    evidence = tuple(dict.fromkeys((*found.evidence, *kind.evidence)))
    proofs = tuple(proof.after(kind.proofs[0]) for proof in found.proofs)
    return _assuming(replace(found, proofs=proofs, evidence=evidence), kind.assumptions)


def _about_the_topic(question: _Question, answer: Answer) -> Answer | None:
    """ "Does it float?", asked after a text on a kettle."""
    if question.has_options or not (question.may_assume and _IT.search(question.text)):
        return None
    from nelsp.executive.answering.entailment.topics import last_topic  # late: it slows start-up

    if not (topic := last_topic(question.memory)):
        return None
    text = _IT.sub(lambda match: f"{match[1]} {topic}", question.text, count=1)
    found = _first_answer(_Question(question.memory, text), _AS_WORDED)
    return _assuming(found, [f"'it' means '{topic}'."]) if is_told(found) else None


def _respelled(question: _Question, answer: Answer) -> Answer | None:
    if question.has_options or not question.may_assume:
        return None
    from nelsp.executive.answering.entailment.slips import respelled  # late: it slows start-up

    if (other := respelled(question.memory, question.text)) is None:
        return None
    found = _first_answer(_Question(question.memory, other[0]), _AS_WORDED)
    return _assuming(found, other[1]) if is_told(found) else None


_IN_OTHER_WORDS = (
    _reworded,
    _by_simpler_questions,
    _without_qualifier,
    _about_the_topic,
    _respelled,
)


def _named(question: _Question, answer: Answer) -> Answer:
    """A formula may know a thing only by a description, where the sentence has its name."""
    is_described = answer.values and all(is_description(value.text) for value in answer.values)
    return _reconsidered(question, answer) if is_described else answer


def _more_than_mere(question: _Question, answer: Answer) -> Answer:
    """ "Only an actress" is read as "an actress", which is too little for a claim."""
    mere = _MERE.search(question.text) or _JUST.search(question.text)
    if answer.status is not Status.YES or not mere:
        return answer
    answer = _reconsidered(question, answer)
    # A sentence must limit the same word: "only in Kell" does not bear out "just hats".
    word = re.match(r"\w*", question.text[mere.end(1) + 1 :])
    limited = "an?" if mere.re is _MERE else f"{word[0] if word else ''}s?"
    stated = re.compile(rf"{_ONLY}{limited}\b", re.IGNORECASE)
    if not answer or any(stated.search(sentence.text) for sentence in answer.evidence):
        return answer
    unmet = Missing("goal", f'what "{mere[1]}" adds')
    return Answer(Status.UNKNOWN, reading=answer.reading, missing=(unmet,))


def _reconsidered(question: _Question, answer: Answer) -> Answer:
    if not question.may_assume:
        return answer
    from nelsp.executive.answering.entailment.asking import reconsidered  # late, as above

    return reconsidered(question.memory, question.text, answer)


def _assuming(answer: Answer, assumptions: Iterable[str]) -> Answer:
    return replace(answer, assumptions=tuple(dict.fromkeys((*answer.assumptions, *assumptions))))
