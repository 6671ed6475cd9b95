"""Compares two GeoQuery terms by their answers over a file of facts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import cast

from nelsp.errors import NotUnderstood
from nelsp.executive.models.protocol import Meaning
from nelsp.executive.session.documents import Corpus
from nelsp.executive.session.funql_questions import define_functions, query
from nelsp.executive.session.input_files import read_logic_file
from nelsp.store.database import Database
from nelsp.store.tables import Tables
from nelsp.translators.queries import datalog_terms
from nelsp.translators.queries.datalog_questions import to_funql
from nelsp.translators.queries.funql_terms import Term


def count_agreeing(pairs: Iterable[tuple[Meaning, Meaning]], facts: Path) -> int:
    """How many pairs of GeoQuery terms have one answer. An empty answer agrees with none."""
    count = 0
    with _comparing_answers(facts) as agree:
        for pair in pairs:
            try:
                count += agree(*map(_funql, pair))
            except NotUnderstood:
                continue
    return count


def _funql(term: Meaning) -> Term:
    return to_funql(term) if isinstance(term, datalog_terms.Term) else cast(Term, term)


@contextmanager
def _comparing_answers(facts: Path) -> Iterator[Callable[[Term, Term], bool]]:
    """A test of whether two terms have the same answer over the facts in a file.

    An empty answer agrees with no other, and neither does a count of nothing.
    """
    database = Database(None)
    # FunQL needs only forward rules, so Z3 is left out.
    corpus = Corpus(Tables(database.connection), classical=False)

    @cache
    def values(term: Term) -> frozenset[object]:
        found = query(corpus.memory, term).values
        return frozenset(value.text if value.number is None else value.number for value in found)

    try:
        with database.transaction(write=True):
            define_functions(corpus)
            corpus.load(read_logic_file(facts), str(facts.resolve()))
            yield lambda guess, gold: bool(values(gold) - {0}) and values(guess) == values(gold)
    finally:
        corpus.drop_memory()
        database.connection.close()
