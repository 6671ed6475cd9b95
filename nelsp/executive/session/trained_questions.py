"""Answers questions through a model that was trained on Datalog or FunQL."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.answering import questions as answering
from nelsp.executive.results.types import Answer, Missing
from nelsp.executive.session import funql_questions
from nelsp.executive.session.documents import Corpus
from nelsp.executive.workspace.memory import Memory
from nelsp.grounding.transducer import Parse, Transducer
from nelsp.language.queries.model import Query, QueryModel
from nelsp.language.queries.phrases import is_denial
from nelsp.reasoning.verdicts import Status
from nelsp.store.database import Database
from nelsp.translators.queries import datalog_terms, funql_terms
from nelsp.translators.queries.datalog import BARE
from nelsp.translators.queries.datalog_questions import datalog_question, to_funql


def speaks_funql(model: QueryModel | Transducer) -> bool:
    """GeoQuery's Datalog, whose constants carry their kind, is answered as FunQL is."""
    return isinstance(model, Transducer) or any(shape != BARE for shape in model.inventory.shapes)


def prepare(database: Database, corpus: Corpus, model: QueryModel | Transducer) -> None:
    """Gives the knowledge base the meanings of FunQL's functions, if the model needs them."""
    if not speaks_funql(model):
        return
    try:
        with database.transaction(write=True):
            funql_questions.define_functions(corpus)
            corpus.conclude(wrote=True)
    except BaseException:
        corpus.drop_memory()
        raise


def asker(model: QueryModel | Transducer) -> Callable[[Memory, str], Answer]:
    if isinstance(model, QueryModel) and not speaks_funql(model):
        return partial(_ask_plainly, model)
    parser = model if isinstance(model, Transducer) else _AsFunql(model)
    return lambda memory, question: funql_questions.ask(memory, parser, question)


def count_agreeing(pairs: Iterable[tuple[object, object]], facts: Path) -> int:
    """How many pairs of GeoQuery terms have one answer. An empty answer agrees with none."""
    count = 0
    with funql_questions.comparing_answers(facts) as agree:
        for pair in pairs:
            try:
                count += agree(*map(_funql, pair))
            except NotUnderstood:
                continue
    return count


def _funql(term: object) -> funql_terms.Term:
    return to_funql(term) if isinstance(term, datalog_terms.Term) else cast(funql_terms.Term, term)


class _AsFunql:
    def __init__(self, model: QueryModel) -> None:
        self._model = model

    def parse(self, sentence: str, *, k: int) -> list[Parse]:
        found: list[Parse] = []
        try:
            for query in _trusted(self._model, sentence, k):
                found.append(Parse(to_funql(query.term), query.probability, query.unknown_words))
        except NotUnderstood as error:
            # A reading that cannot be answered must not let a worse one take its place.
            if not found:
                raise InputError(str(error)) from None
        return found


def _trusted(model: QueryModel, question: str, k: int) -> list[Query]:
    """The model finds a meaning for almost any words, also for a question outside its domain."""
    queries = model.queries(question, k)
    unknown = queries[0].unknown_words
    if len(unknown) > 1:
        raise NotUnderstood(f"the model does not know the words {', '.join(unknown)}")
    if unknown and is_denial(unknown[0]):
        raise NotUnderstood(f"the model has not learned to deny, as {unknown[0]} does")
    if unknown and all(term.name != "const" for term in queries[0].term.subterms()):
        raise NotUnderstood(f"the unknown word {unknown[0]} may name what it asks about")
    return queries


def _ask_plainly(model: QueryModel, memory: Memory, question: str) -> Answer:
    try:
        best = _trusted(model, question, 1)[0]
        if best.probability <= 0.5:
            raise NotUnderstood("no reading of it is more likely than not")
        answer = answering.query(memory, datalog_question(best.term))
    except NotUnderstood as error:
        return Answer(Status.UNPARSED, missing=(Missing("reason", str(error)),))
    guesses = (f'The word "{word}" is unknown to the model.' for word in best.unknown_words)
    return replace(answer, reading=str(best.term), assumptions=(*guesses, *answer.assumptions))
