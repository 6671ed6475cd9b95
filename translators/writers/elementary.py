"""Rewrites generics, superlatives and small counts with nothing but `forall` and `exists`."""

from typing import cast

from nelsp.logic import formulas as f
from nelsp.logic.formulas import AnyExpression, Expression, Formula, Variable
from nelsp.translators.writers.smtlib import spell_count

MAX_SPELLED_COUNT = 8
_MAX_COPIED_PARTS = 100
"""Spelling out a count copies its body, so that nested counts would multiply."""
EXCEPTION = "exception.to"


class Elementary:
    """One for each document, so that the same generic always has the same exceptions."""

    def __init__(self) -> None:
        self._generics: dict[Formula, int] = {}

    def rewrite(self, expression: AnyExpression) -> AnyExpression:
        if isinstance(expression, f.Aggregate) and expression.operator == "that":
            return expression
        result: Expression = f.map_children(expression, self.rewrite)
        match result:
            case f.ForAll(generic=True):
                result = self._with_exceptions(result)
            case f.Extreme():
                result = _unsurpassed(result)
            case f.Compare() if len(list(f.walk(result))) <= _MAX_COPIED_PARTS:
                result = spell_count(result, MAX_SPELLED_COUNT) or result
        return cast(AnyExpression, result)

    def remarks(self) -> list[str]:
        if not self._generics:
            return []
        return [
            f"A generic holds but for its exceptions ({EXCEPTION}.N). Left out: which they are."
        ]

    def _with_exceptions(self, generic: f.ForAll) -> Formula:
        number = self._generics.setdefault(generic, len(self._generics) + 1)
        usual = f.Not(
            f.Atom(f"{EXCEPTION}.{number}", (*generic.variables, *f.free_variables(generic)))
        )
        rule = generic.body if isinstance(generic.body, f.Implies) else None
        condition = f.conjoin((rule.condition, usual)) if rule else usual
        return f.ForAll(
            generic.variables, f.Implies(condition, rule.body if rule else generic.body)
        )


def _unsurpassed(extreme: f.Extreme) -> Formula:
    taken = set(f.parts_of(extreme, Variable))
    member, value = extreme.variables
    rival, own, other = (f.fresh_variable(stem, taken) for stem in "yvw")
    measured = f.substitute(extreme.measure, {member: extreme.subject, value: own})
    rivals = f.substitute(f.conjoin((extreme.body, extreme.measure)), {member: rival, value: other})
    beyond = f.Compare(">" if extreme.operator == "greatest" else "<", other, own)
    unbeaten = f.ForAll((rival, other), f.Implies(rivals, f.Not(beyond)))
    return f.Exists((own,), f.conjoin((measured, unbeaten)))


def as_rule(question: Formula | f.Which) -> Formula:
    """A question becomes the rule that its values are an `answer`."""
    if not isinstance(question, f.Which):
        return question
    answer = f.Atom("answer", question.variables)
    return f.ForAll(question.variables, f.Implies(question.body, answer))
