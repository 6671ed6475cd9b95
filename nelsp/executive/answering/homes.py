"""Asks for "the country of" a person, or of a table's row, in the words that are stored."""

from typing import cast

from nelsp.logic import formulas as f
from nelsp.logic.vocabulary import ENCLOSING
from nelsp.reasoning.statements.theory import Theory


def by_homes(theory: Theory, question: f.AnyExpression) -> f.AnyExpression:
    """The question itself, unless the theory has such places."""

    def reworded(part: f.Expression) -> f.Expression:
        if not isinstance(part, f.Atom):
            return f.map_children(part, reworded)
        stored = ENCLOSING + part.predicate
        known = theory.indexer.predicates_of(stored.removesuffix(".of"), theory.vocabulary)
        return f.Atom(stored, part.args) if (stored, len(part.args)) in known else part

    return cast(f.AnyExpression, reworded(question))
