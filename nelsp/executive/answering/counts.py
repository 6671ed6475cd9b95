"""Gives a count in a question the form in which the theory has it."""

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.statements.theory import Theory


def with_stated_counts(theory: Theory, question: Formula | f.Which) -> Formula | f.Which:
    """Two counts are matched as wholes, so the order of their parts must not tell them apart."""
    for count in f.parts_of(question, f.Aggregate):
        things = [theory.representative(thing) for thing in f.entities(count)]
        atoms = f.parts_of(count, f.Atom)
        if count.operator != "count" or not atoms or f.free_variables(count):
            continue
        lists = (theory.about.get(thing, {}) for thing in things)
        numbers = min(lists, key=len) if things else theory.rules_on(atom_key(atoms[0]))
        stated = (theory.premises[number].formula for number in list(numbers))
        others = (other for formula in stated for other in f.parts_of(formula, f.Aggregate))
        key = _canonical(count)
        if same := next((other for other in others if _canonical(other) == key), None):
            question = _replaced(question, count, same)
    return question


def _canonical(count: f.Aggregate) -> tuple[str, frozenset[Formula]]:
    """The same for two counts only if they differ in nothing but order, nesting and letters."""
    parts = _flattened(count.body)
    if f.free_variables(count):
        return "open", frozenset()
    anonymous = {v: Variable("_") for part in parts for v in f.free_variables(part)}
    parts.sort(key=lambda part: str(f.substitute(part, anonymous)))
    letters = dict.fromkeys((*count.variables, *(v for p in parts for v in f.free_variables(p))))
    names = {variable: Variable(f"_{n}") for n, variable in enumerate(letters)}
    return count.operator, frozenset(f.substitute(part, names) for part in parts)


def _flattened(formula: Formula) -> list[Formula]:
    """The conjuncts, through existential quantifiers that bind different letters."""
    bound = [v for part in f.parts_of(formula, f.Exists) for v in part.variables]
    if len({*bound}) < len(bound) or not isinstance(formula, f.And | f.Exists):
        return [formula]
    parts = formula.parts if isinstance(formula, f.And) else (formula.body,)
    return [inner for part in parts for inner in _flattened(part)]


def _replaced(whole: f.AnyExpression, old: f.Expression, new: f.Expression) -> f.AnyExpression:
    parts = [new if part == old else _replaced(part, old, new) for part in f.children(whole)]
    return f.with_children(whole, parts) if parts else whole
