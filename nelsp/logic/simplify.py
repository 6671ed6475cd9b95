"""Tidies a formula into an equivalent one, above all by using up equations."""

from typing import cast

from nelsp.logic.formulas import (
    FALSE,
    TRUE,
    Aggregate,
    And,
    AnyExpression,
    Compare,
    Exists,
    Expression,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    conjoin,
    conjuncts,
    disjoin,
    exists,
    for_all,
    free_variables,
    map_children,
    opposite,
    substitute,
    walk,
)


def simplify(expression: AnyExpression) -> AnyExpression:
    return cast(AnyExpression, _tidy(map_children(expression, simplify)))


def _tidy(expression: Expression) -> Expression:
    match expression:
        case And(parts):
            return FALSE if FALSE in parts else conjoin(parts)
        case Or(parts):
            return TRUE if TRUE in parts else disjoin(parts)
        case Not(body):
            return FALSE if body == TRUE else TRUE if body == FALSE else opposite(body)
        case Compare("=", Variable() as value, Aggregate() as number):
            return Compare("=", number, value)
        case Implies(condition, body):
            return _universal((), condition, body, generic=False)
        case Exists(variables, body):
            return _existential(variables, body)
        case ForAll(variables, Implies(condition, body), generic):
            return _universal(variables, condition, body, generic=generic)
        case ForAll(variables, body, generic):
            return _universal(variables, TRUE, body, generic=generic)
    return expression


def _existential(variables: tuple[Variable, ...], body: Formula) -> Formula:
    variables, parts = _pull_out(variables, body, ())
    if solved := _equation(variables, parts):
        variable, term, rest = solved
        remaining = tuple(v for v in variables if v != variable)
        return _existential(remaining, simplify(substitute(conjoin(rest), {variable: term})))
    if listed := _listed(variables, parts):
        # What does not depend on the choice stays outside it.
        inside = [part for part in parts if not listed.isdisjoint(free_variables(part))]
        outside = [part for part in parts if part not in inside]
        shared = {*free_variables(conjoin(outside))}
        own = tuple(variable for variable in variables if variable not in shared)
        choice = disjoin(_existential(own, case) for case in _cases(own, inside))
        variables, parts = tuple(v for v in variables if v in shared), [*outside, choice]
    body = conjoin(parts)
    return exists((v for v in free_variables(body) if v in variables), body)


def _universal(
    variables: tuple[Variable, ...], condition: Formula, body: Formula, *, generic: bool
) -> Formula:
    if body == TRUE:
        return TRUE
    if variables:
        variables, parts = _pull_out(variables, condition, free_variables(body))
        if solved := _equation(variables, parts):
            variable, term, rest = solved
            remaining = tuple(v for v in variables if v != variable)
            both = (simplify(substitute(part, {variable: term})) for part in (conjoin(rest), body))
            return _universal(remaining, *both, generic=generic)
        if cases := _cases(variables, parts):
            return conjoin(_universal(variables, case, body, generic=generic) for case in cases)
        condition = conjoin(parts)
        if isinstance(body, Implies):
            condition = conjoin((condition, body.condition))
            return _universal(variables, condition, body.body, generic=generic)
        outer = {*variables, *free_variables(condition)}
        if isinstance(body, ForAll) and outer.isdisjoint(body.variables):
            generic |= body.generic
            return _universal(variables + body.variables, condition, body.body, generic=generic)
    whole = body if condition == TRUE else Implies(condition, body)
    return for_all((v for v in free_variables(whole) if v in variables), whole, generic=generic)


def _pull_out(
    variables: tuple[Variable, ...], formula: Formula, beside: tuple[Variable, ...]
) -> tuple[tuple[Variable, ...], list[Formula]]:
    """Move the variables of existential conjuncts up to the enclosing quantifier."""
    parts: list[Formula] = []
    taken = {*variables, *beside, *free_variables(formula)}
    for part in conjuncts(formula):
        if isinstance(part, Exists) and taken.isdisjoint(part.variables):
            variables += part.variables
            taken.update(part.variables)
            parts += conjuncts(part.body)
        else:
            parts.append(part)
    return variables, parts


def _equation(
    variables: tuple[Variable, ...], parts: list[Formula]
) -> tuple[Variable, Term, list[Formula]] | None:
    """A variable that one part defines, its value, and the other parts."""
    for position, part in enumerate(parts):
        if not (isinstance(part, Compare) and part.operator == "="):
            continue
        rest = parts[:position] + parts[position + 1 :]
        for variable, term in ((part.right, part.left), (part.left, part.right)):
            if not isinstance(variable, Variable) or variable not in variables:
                continue
            # A count stays in a comparison of its own, where the provers look for it.
            if _has_number_of_set(term) and not _only_compared(variable, rest):
                continue
            if variable not in free_variables(term):
                return variable, term, rest
    return None


def _has_number_of_set(term: Term) -> bool:
    return any(isinstance(part, Aggregate) and part.operator != "that" for part in walk(term))


def _only_compared(variable: Variable, parts: list[Formula]) -> bool:
    uses = [part for part in parts if variable in free_variables(part)]
    return bool(uses) and all(isinstance(part, Compare) for part in uses)


def _listed(variables: tuple[Variable, ...], parts: list[Formula]) -> set[Variable]:
    """The variables whose values a disjunction among the parts lists."""
    options = (option for part in parts if isinstance(part, Or) for option in part.parts)
    bodies = (option.body if isinstance(option, Exists) else option for option in options)
    equations = (_equation(variables, list(conjuncts(body))) for body in bodies)
    return {equation[0] for equation in equations if equation}


def _cases(variables: tuple[Variable, ...], parts: list[Formula]) -> list[Formula]:
    """Split on a disjunction that lists the values of a variable."""
    for n, part in enumerate(parts):
        if isinstance(part, Or) and _listed(variables, [part]):
            return [conjoin((*parts[:n], option, *parts[n + 1 :])) for option in part.parts]
    return []
