"""Answers questions through a parser that gives FunQL, and compares the answers of terms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Protocol

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.answering import questions as answering
from nelsp.executive.results.types import Answer, Missing
from nelsp.executive.session.documents import Corpus, read_logic_file, shipped_theory
from nelsp.executive.workspace.memory import Memory
from nelsp.grounding.transducer import Parse, Transducer
from nelsp.grounding.transducer.doubts import doubt
from nelsp.reasoning.verdicts import Status
from nelsp.store.database import Database
from nelsp.store.records import SourceKind
from nelsp.store.tables import Tables
from nelsp.translators.queries.funql import funql_question
from nelsp.translators.queries.funql_terms import Term

_DEFINITIONS = "geobase"
_READINGS = 4
_RIVAL = 0.05
"""A less probable reading is not answered."""


class FunqlParser(Protocol):
    def parse(self, sentence: str, *, k: int) -> list[Parse]: ...


def define_functions(corpus: Corpus) -> None:
    """Loads the shipped meanings of FunQL's functions, unless they are there already."""
    name = f"{_DEFINITIONS}.theory"
    if corpus.tables.source(name) is None:
        corpus.load(shipped_theory(_DEFINITIONS), name, SourceKind.BACKGROUND)


def ask(memory: Memory, model: FunqlParser, question: str) -> Answer:
    """The answer to the best reading, if those that agree with it are more likely than not."""
    try:
        parses = model.parse(question, k=_READINGS)
    except InputError as error:
        return _unparsed(error.reason)
    if not parses:
        return _unparsed("the model finds no meaning for it")
    best, rivals = parses[0], [parse for parse in parses[1:] if parse.probability >= _RIVAL]
    unknown = tuple(Missing("word", word) for word in best.unknown_words)
    if isinstance(model, Transducer) and (reason := doubt(model, best, rivals)):
        return _unparsed(reason, unknown)
    answer = _answer(memory, best)
    support = best.probability
    others: dict[object, Answer] = {}
    for rival in rivals:
        other = _answer(memory, rival)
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


@contextmanager
def comparing_answers(facts: Path) -> Iterator[Callable[[Term, Term], bool]]:
    """A test of whether two terms have the same answer over the facts in a file.

    An empty answer agrees with no other, and neither does a count of nothing.
    """
    database = Database(None)
    # FunQL needs only forward rules, so Z3 is left out.
    corpus = Corpus(Tables(database.connection), classical=False)

    @cache
    def values(term: Term) -> frozenset[object]:
        found = _query(corpus.memory, term).values
        return frozenset(value.text if value.number is None else value.number for value in found)

    try:
        with database.transaction(write=True):
            define_functions(corpus)
            corpus.load(read_logic_file(facts), str(facts.resolve()))
            yield lambda guess, gold: bool(values(gold) - {0}) and values(guess) == values(gold)
    finally:
        corpus.drop_memory()
        database.connection.close()


def _answer(memory: Memory, parse: Parse) -> Answer:
    answer = _query(memory, parse.term)
    if answer.status is not Status.FOUND:
        return answer
    guesses = (
        *(f'The unknown word "{word}" adds nothing.' for word in parse.unknown_words),
        *(f'"{word}" stands for "{known}".' for word, known in parse.respelled.items()),
    )
    return replace(answer, assumptions=(*guesses, *answer.assumptions))


def _query(memory: Memory, term: Term) -> Answer:
    # FunQL counts over what is known, which would give 0 for a thing that is not.
    names = (part.head for part in term.subterms() if part.quoted)
    if strangers := [name for name in names if not memory.names.with_name(name)]:
        missing = (Missing("name", name, tuple(memory.names.near(name))) for name in strangers)
        return Answer(Status.UNKNOWN, reading=str(term), missing=tuple(missing))
    try:
        answer = answering.query(memory, funql_question(term))
    except NotUnderstood as error:
        return replace(_unparsed(str(error)), reading=str(term))
    return replace(answer, reading=str(term))


def _result(answer: Answer) -> tuple[Status, frozenset[object]]:
    return answer.status, frozenset(answer.values)


def _unparsed(reason: str, words: tuple[Missing, ...] = ()) -> Answer:
    return Answer(Status.UNPARSED, missing=(*words, Missing("reason", reason)))
