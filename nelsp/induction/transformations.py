"""The transformations of Saparov's figure B.1. Each turns a leaf into a step with premises."""

from collections.abc import Callable, Sequence
from math import log
from typing import NamedTuple, TypeVar

from nelsp.induction.space import Context, Goal, Step, last_predicate
from nelsp.induction.state import State
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.reasoning.proofs import Rule

MAX_CONTEXT = 4
"""Hypotheses and witnesses around one goal."""

_Side = TypeVar("_Side")
_Premise = tuple[Formula, Context]
_Outcome = tuple[Sequence[_Premise], tuple[Term, ...]]


class Ways(NamedTuple):
    """The ways to apply one transformation to one goal. There may be too many to list."""

    number: int
    outcome: Callable[[int], _Outcome]


_NONE = Ways(0, lambda _: ((), ()))


def ways(kind: Rule, goal: Goal, state: State) -> Ways:
    return _NONE if goal.axiom is None else TRANSFORMATIONS[kind](goal, state)


def transformed(kind: Rule, found: Ways, index: int, state: State) -> Step | None:
    """None if it would nest hypotheses too deeply."""
    premises, terms = found.outcome(index)
    if any(len(context) > MAX_CONTEXT for _, context in premises):
        return None
    goals = {premise: state.goal(*premise) for premise in premises}
    return Step(kind, tuple(goals[premise] for premise in premises), terms, -log(found.number))


def _each(sides: Sequence[_Side], outcome: Callable[[_Side], _Outcome]) -> Ways:
    return Ways(len(sides), lambda index: outcome(sides[index]))


def _major(formula: Formula, goal: Goal) -> _Premise:
    """A side formula needs the context only if it is supposed there, or has witnesses."""
    local = formula in goal.context or Goal(formula, goal.context).witnesses
    return formula, goal.context if local else ()


def _supposing(hypothesis: Formula, context: Context) -> Context:
    return context if hypothesis in context else (*context, hypothesis)


def _fresh(binder: f.Binder, context: Context) -> tuple[f.Witness, ...]:
    return tuple(f.Witness(len(context) + n + 1) for n in range(len(binder.variables)))


def _with_supposed(known: Sequence[_Side], supposed: list[_Side]) -> Sequence[_Side]:
    return [*known, *(side for side in supposed if side not in known)] if supposed else known


def _and_intro(goal: Goal, state: State) -> Ways:
    parts = goal.formula.parts if isinstance(goal.formula, f.And) else ()
    return Ways(bool(parts), lambda _: ([(part, goal.context) for part in parts], ()))


def _and_elim(goal: Goal, state: State) -> Ways:
    supposed = [h for h in goal.context if isinstance(h, f.And) and goal.formula in h.parts]
    sides = _with_supposed(state.space.pool.conjunctions.get(goal.formula, ()), supposed)
    return _each(sides, lambda whole: ([_major(whole, goal)], ()))


def _or_intro(goal: Goal, state: State) -> Ways:
    parts = goal.formula.parts if isinstance(goal.formula, f.Or) else ()
    return _each(list(dict.fromkeys(parts)), lambda part: ([(part, goal.context)], ()))


def _or_elim(goal: Goal, state: State) -> Ways:
    def cases(either: f.Or) -> _Outcome:
        each = [(goal.formula, _supposing(part, goal.context)) for part in either.parts]
        return [_major(either, goal), *each], ()

    supposed = [h for h in goal.context if isinstance(h, f.Or)]
    return _each(_with_supposed(state.space.pool.disjunctions, supposed), cases)


def _implies_intro(goal: Goal, state: State) -> Ways:
    rules = [goal.formula] if isinstance(goal.formula, f.Implies) else []
    return _each(rules, lambda rule: ([(rule.body, _supposing(rule.condition, goal.context))], ()))


def _implies_elim(goal: Goal, state: State) -> Ways:
    pool = state.space.pool
    found = [h for h in goal.context if isinstance(h, f.Implies) and h.body == goal.formula]
    for general in pool.universals.get(last_predicate(goal.formula), ()) if pool.universals else ():
        rule = general.body
        if isinstance(rule, f.Implies) and (terms := _terms(general, rule.body, goal.formula)):
            found.append(f.substitute(rule, dict(zip(general.variables, terms, strict=True))))
    sides = _with_supposed(pool.implications.get(goal.formula, ()), list(dict.fromkeys(found)))
    return _each(sides, lambda rule: ([_major(rule, goal), (rule.condition, goal.context)], ()))


def _contradiction(goal: Goal, state: State) -> Ways:
    def absurdity(side: Formula) -> _Outcome:
        denial = f.Not(side), _supposing(f.Not(goal.formula), goal.context)
        return [_major(side, goal), denial], ()

    return _each(state.space.pool.forms, absurdity)


def _substitution(goal: Goal, state: State) -> Ways:
    def cut(lemma: Formula) -> _Outcome:
        return [_major(lemma, goal), (goal.formula, _supposing(lemma, goal.context))], ()

    return _each(state.space.pool.forms, cut)


def _forall_intro(goal: Goal, state: State) -> Ways:
    def arbitrary(general: f.ForAll) -> _Outcome:
        terms = _fresh(general, goal.context)
        return [(f.instance(general, terms), (*goal.context, *terms))], terms

    form = goal.formula
    return _each([form] if isinstance(form, f.ForAll) and not form.generic else [], arbitrary)


def _forall_elim(goal: Goal, state: State) -> Ways:
    universals = state.space.pool.universals
    known = universals.get(last_predicate(goal.formula), ()) if universals else ()
    supposed = [h for h in goal.context if isinstance(h, f.ForAll) and not h.generic]
    sides = [
        (general, terms)
        for general in _with_supposed(known, supposed)
        if (terms := _terms(general, general.body, goal.formula))
    ]
    return _each(sides, lambda side: ([_major(side[0], goal)], side[1]))


def _exists_intro(goal: Goal, state: State) -> Ways:
    if not isinstance(some := goal.formula, f.Exists):
        return _NONE
    witnesses: list[Term] = [item for item in goal.context if isinstance(item, f.Witness)]
    things = state.space.facts.things + witnesses if witnesses else state.space.facts.things

    def example(index: int) -> _Outcome:
        places = range(len(some.variables))
        terms = tuple(things[index // len(things) ** n % len(things)] for n in places)
        return [(f.instance(some, terms), goal.context)], terms

    return Ways(len(things) ** len(some.variables), example)


def _exists_elim(goal: Goal, state: State) -> Ways:
    def named(some: f.Exists) -> _Outcome:
        terms = _fresh(some, goal.context)
        inner = (*goal.context, *terms, f.instance(some, terms))
        return [_major(some, goal), (goal.formula, inner)], terms

    supposed = [h for h in goal.context if isinstance(h, f.Exists)]
    return _each(_with_supposed(state.space.pool.existentials, supposed), named)


def _terms(general: f.ForAll, pattern: Formula, formula: Formula) -> tuple[Term, ...]:
    """The values of all the variables that turn the pattern into the formula, if there are any."""
    pairs = zip(f.walk(pattern), f.walk(formula), strict=False)
    values = {own: other for own, other in pairs if own in general.variables}
    simple = all(isinstance(v, Term) and not isinstance(v, f.Variable) for v in values.values())
    if len(values) < len(general.variables) or not simple or any(map(f.children, values.values())):
        return ()
    fits = f.substitute(pattern, values) == formula  # type: ignore[arg-type]
    return tuple(values[variable] for variable in general.variables) if fits else ()  # type: ignore[misc]


TRANSFORMATIONS: dict[Rule, Callable[[Goal, State], Ways]] = {
    Rule.AND_INTRO: _and_intro,
    Rule.AND_ELIM: _and_elim,
    Rule.OR_INTRO: _or_intro,
    Rule.OR_ELIM: _or_elim,
    Rule.IMPLIES_INTRO: _implies_intro,
    Rule.IMPLIES_ELIM: _implies_elim,
    Rule.CONTRADICTION: _contradiction,
    Rule.SUBSTITUTION: _substitution,
    Rule.FORALL_INTRO: _forall_intro,
    Rule.FORALL_ELIM: _forall_elim,
    Rule.EXISTS_INTRO: _exists_intro,
    Rule.EXISTS_ELIM: _exists_elim,
}
