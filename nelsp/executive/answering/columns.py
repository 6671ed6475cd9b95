"""Asks for "the country of" a thing in the words of a table's column."""

from nelsp.logic import formulas as f
from nelsp.logic.vocabulary import ENCLOSING
from nelsp.reasoning.statements.theory import Theory


def by_columns(theory: Theory, question: f.AnyExpression) -> f.AnyExpression:
    """The question itself, unless a table has such a column of places."""
    if not isinstance(question, f.Atom):
        return f.map_children(question, lambda part: by_columns(theory, part))
    column = ENCLOSING + question.predicate
    known = theory.indexer.predicates_of(column.removesuffix(".of"), theory.vocabulary)
    return f.Atom(column, question.args) if (column, len(question.args)) in known else question
