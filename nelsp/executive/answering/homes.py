"""Asks for "the country of" a person, or of a table's row, in the words that are stored."""

from nelsp.logic import formulas as f
from nelsp.logic.vocabulary import ENCLOSING
from nelsp.reasoning.statements.theory import Theory


def by_homes(theory: Theory, question: f.AnyExpression) -> f.AnyExpression:
    """The question itself, unless the theory has such places."""
    if not isinstance(question, f.Atom):
        return f.map_children(question, lambda part: by_homes(theory, part))
    stored = ENCLOSING + question.predicate
    known = theory.indexer.predicates_of(stored.removesuffix(".of"), theory.vocabulary)
    return f.Atom(stored, question.args) if (stored, len(question.args)) in known else question
