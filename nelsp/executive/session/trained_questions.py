"""Answers questions through a model that the user trained, whatever its notation."""

from dataclasses import replace
from functools import partial

from nelsp.errors import NotUnderstood
from nelsp.executive.abduction import asking
from nelsp.executive.answering import queries
from nelsp.executive.answering.recent_answers import Ask
from nelsp.executive.models.protocol import Model, Notation
from nelsp.executive.results.types import Answer, Missing
from nelsp.executive.session import funql_questions
from nelsp.executive.session.documents import Corpus
from nelsp.executive.workspace.memory import Memory
from nelsp.reasoning.verdicts import Status
from nelsp.store.database import Database
from nelsp.translators.queries import datalog_terms
from nelsp.translators.queries.datalog_questions import datalog_question


def asker(model: Model) -> Ask:
    """The function that answers a question in words through this model."""
    askers: dict[Notation, Ask] = {
        "form": asking.ask,
        "datalog": partial(_ask_in_datalog, model),
        "funql": partial(funql_questions.ask, model),
    }
    return askers[model.question_notation]


def prepare(database: Database, corpus: Corpus, model: Model) -> None:
    """Gives the knowledge base the meanings of FunQL's functions, if the model needs them."""
    if model.question_notation != "funql":
        return
    try:
        with database.transaction(write=True):
            funql_questions.define_functions(corpus)
            corpus.conclude(wrote=True)
    except BaseException:
        corpus.drop_memory()
        raise


def _ask_in_datalog(model: Model, memory: Memory, question: str) -> Answer:
    try:
        best = model.question(question, 1).readings[0]
        if best.probability <= 0.5:
            raise NotUnderstood("no reading of it is more likely than not")
        assert isinstance(best.form, datalog_terms.Term)
        answer = queries.query(memory, datalog_question(best.form))
    except NotUnderstood as error:
        return Answer(Status.UNPARSED, missing=(Missing("reason", str(error)),))
    guesses = (f'The word "{word}" is unknown to the model.' for word in best.unknown_words)
    return replace(answer, reading=str(best.form), assumptions=(*guesses, *answer.assumptions))
