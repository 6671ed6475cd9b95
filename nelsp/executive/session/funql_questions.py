"""Answers questions through a parser that gives FunQL."""

from collections.abc import Mapping
from dataclasses import replace

from nelsp.errors import NotUnderstood
from nelsp.executive.answering import queries
from nelsp.executive.models.protocol import RIVAL, Model, Reading
from nelsp.executive.results.types import Answer, Missing
from nelsp.executive.session.documents import Corpus, shipped_theory
from nelsp.executive.workspace.memory import Memory
from nelsp.reasoning.verdicts import Status
from nelsp.store.records import SourceKind
from nelsp.translators.queries.funql import funql_question
from nelsp.translators.queries.funql_terms import Term

_DEFINITIONS = "geobase"
_READINGS = 4


def define_functions(corpus: Corpus) -> None:
    """Loads the shipped meanings of FunQL's functions, unless they are there already."""
    name = f"{_DEFINITIONS}.theory"
    if corpus.tables.source(name) is None:
        corpus.load(shipped_theory(_DEFINITIONS), name, SourceKind.BACKGROUND)


def ask(model: Model, memory: Memory, text: str) -> Answer:
    """The answer to the best reading, if those that agree with it are more likely than not."""
    try:
        question = model.question(text, _READINGS)
    except NotUnderstood as error:
        return _unparsed(str(error))
    best = question.readings[0]
    rivals = [reading for reading in question.readings[1:] if reading.probability >= RIVAL]
    unknown = tuple(Missing("word", word) for word in best.unknown_words)
    if question.doubt:
        return _unparsed(question.doubt, unknown)
    answer = _answer(memory, best, question.respelled)
    support = best.probability
    others: dict[object, Answer] = {}
    for rival in rivals:
        other = _answer(memory, rival, question.respelled)
        if _result(other) == _result(answer):
            support += rival.probability
        elif other.status is Status.FOUND:
            others.setdefault(_result(other), other)
    alternatives = tuple(others.values())
    if support <= 0.5:
        unsure = _unparsed("no reading of it is more likely than not", unknown)
        found = (answer,) if answer.status is Status.FOUND else ()
        return replace(unsure, alternatives=found + alternatives)
    missing = () if answer.status is Status.FOUND else (*unknown, *answer.missing)
    return replace(answer, alternatives=alternatives, missing=missing)


def _answer(memory: Memory, reading: Reading, respelled: Mapping[str, str]) -> Answer:
    assert isinstance(reading.form, Term)
    answer = query(memory, reading.form)
    if answer.status is not Status.FOUND:
        return answer
    guesses = (
        *(f'The unknown word "{word}" adds nothing.' for word in reading.unknown_words),
        *(f'"{word}" stands for "{known}".' for word, known in respelled.items()),
    )
    return replace(answer, assumptions=(*guesses, *answer.assumptions))


def query(memory: Memory, term: Term) -> Answer:
    # FunQL counts the known things, so a question about an unknown name would get 0.
    names = (part.head for part in term.subterms() if part.quoted)
    if unknown := [name for name in names if not memory.names.with_name(name)]:
        missing = (Missing("name", name, tuple(memory.names.near(name))) for name in unknown)
        return Answer(Status.UNKNOWN, reading=str(term), missing=tuple(missing))
    try:
        answer = queries.query(memory, funql_question(term))
    except NotUnderstood as error:
        return replace(_unparsed(str(error)), reading=str(term))
    return replace(answer, reading=str(term))


def _result(answer: Answer) -> tuple[Status, frozenset[object]]:
    return answer.status, frozenset(answer.values)


def _unparsed(reason: str, words: tuple[Missing, ...] = ()) -> Answer:
    return Answer(Status.UNPARSED, missing=(*words, Missing("reason", reason)))
