"""Compiles a formula that is beyond Horn clauses to clauses for all that it makes possible.

Each case of a disjunction becomes a conclusion, under the conditions that are plain atoms. Such
clauses prove nothing. But a formula with a model has one in which nothing holds that they do not
give, so where they lead to no clash there is no contradiction.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from math import floor, prod
from typing import NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.shapes import shape_of
from nelsp.reasoning.prolog.clauses import (
    ALWAYS,
    CONTRADICTION,
    UNBRIDGED,
    Body,
    Clause,
    Compiler,
    Kind,
    Literal,
    is_tie_mark,
    members_key,
    of_actual_things,
    slack,
)
from nelsp.reasoning.prolog.conditions import (
    MAX_CASES,
    flattens_event,
    has_only_tests_besides,
    is_identity,
    is_plain_condition,
    is_stated_value,
    is_test,
    with_grounds,
)
from nelsp.reasoning.prolog.symbols import COMPARED, SAME, Bindings, shape_key

_VARIABLE = re.compile(r"V\d+")
_MIRRORED = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_DENIED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_Rule = tuple[str, tuple[str, ...]]
"""A head and its goals."""


class _Option(NamedTuple):
    formula: Formula
    sign: bool
    bindings: Bindings


@dataclass(frozen=True)
class _Way:
    """If the goals hold, then so does one of the options."""

    goals: tuple[str, ...] = ()
    options: tuple[_Option, ...] = ()

    def __add__(self, other: "_Way") -> "_Way":
        return _Way(self.goals + other.goals, self.options + other.options)


def clauses_of(formula: Formula, compiler: Compiler) -> list[Clause]:
    """All the clauses of a statement: those for proofs, and those for what is possible."""
    if isinstance(formula, f.ForAll) and isinstance(formula.body, f.Atom) and is_tie_mark(formula):
        return [compiler.skolem_ties(formula.body)]
    clauses = compiler.statement(formula)
    for n in sorted(compiler.beyond_horn):
        path = (n,) if isinstance(formula, f.And) else ()
        clauses += _Possibilities(compiler).of(f.conjuncts(formula)[n], path)
    return clauses


def conditions_of(
    formula: Formula, variables: tuple[Variable, ...], compiler: Compiler
) -> list[Body]:
    """The goals of one of these bodies are possible wherever the formula is provable."""
    bindings = compiler.bind(variables)
    possibilities, bodies = _Possibilities(compiler), []
    for way in possibilities.ways(formula, False, bindings):
        tests = filter(None, map(possibilities.may_fail, way.options))
        bodies.append(Body((*way.goals, *tests), tuple(bindings.values())))
    return bodies


class _Possibilities:
    def __init__(self, compiler: Compiler) -> None:
        self._compiler, self._symbols = compiler, compiler.symbols
        self._is_generic = False

    def of(self, formula: Formula, path: tuple[int, ...]) -> Iterator[Clause]:
        generic, bindings, guards = None, dict[Variable, str](), tuple[str, ...]()
        if isinstance(formula, f.ForAll) and formula.generic:
            generic, bindings = formula, self._compiler.bind(formula.variables)
            self._is_generic = True
            formula, guards = formula.body, self._compiler.guards(generic, bindings)
        rule = formula.body if isinstance(formula, f.ForAll) else formula
        flattens = isinstance(rule, f.Implies) and flattens_event(rule.condition, rule.body)
        for head, goals in self._rules(formula, True, bindings, guards):
            roles = [goal for goal in goals if isinstance(goal, Literal)][1:] if flattens else []
            goals += tuple(f"{UNBRIDGED}{role})" for role in roles)
            variables = tuple(dict.fromkeys(_VARIABLE.findall(f"{head},{','.join(goals)}")))
            body = Body(goals or (ALWAYS,), variables)
            yield of_actual_things(Clause(head, body, path, generic=generic, kind=Kind.POSSIBLE))

    def _rules(
        self, formula: Formula, sign: bool, bindings: Bindings, goals: tuple[str, ...]
    ) -> Iterator[_Rule]:
        """For the formula, or without `sign` for its negation, where the goals hold."""
        match formula:
            case f.Not(body):
                yield from self._rules(body, not sign, bindings, goals)
            case f.And(parts) | f.Or(parts) if isinstance(formula, f.And) == sign:
                for part in parts:
                    yield from self._rules(part, sign, bindings, goals)
            case f.Implies(condition, body) if not sign:
                yield from self._rules(condition, True, bindings, goals)
                yield from self._rules(body, False, bindings, goals)
            case f.ForAll(generic=True) if sign:
                pass
            case f.Exists() | f.ForAll() if isinstance(formula, f.Exists) == sign:
                outer = ",".join(bindings[variable] for variable in f.free_variables(formula))
                universals = ",".join(dict.fromkeys(_VARIABLE.findall(outer)))
                skolems = {v: f"s({self._new_id()},[{universals}])" for v in formula.variables}
                yield from self._rules(formula.body, sign, {**bindings, **skolems}, goals)
            case f.Atom() | f.Extreme() if sign:
                head, calculations = self._compiler.literal(formula, bindings)
                yield head, goals + calculations
            case f.Compare() if not (is_test(formula) or _is_condition(formula, sign, bindings)):
                yield from self._aggregates(formula, sign, bindings, goals)
            case _:
                for way in self.ways(formula, sign, bindings):
                    yield from self._cases(way.options, goals + way.goals)

    def ways(self, formula: Formula, sign: bool, bindings: Bindings) -> list[_Way]:
        """The formula holds just if all of them do."""
        whole = [_Way(options=(_Option(formula, sign, bindings),))]
        match formula:
            case f.Not(body):
                return self.ways(body, not sign, bindings)
            case f.Implies(condition, body) if sign:
                parts = f.Or((f.Not(condition), body))
                return [] if condition == body else self.ways(parts, sign, bindings)
            case f.And(parts) | f.Or(parts) if isinstance(formula, f.Or) == sign:
                each = [self.ways(part, sign, bindings) for part in parts]
                if prod(map(len, each)) > MAX_CASES:
                    pairs = zip(each, (_Option(p, sign, bindings) for p in parts), strict=True)
                    each = [[_Way(options=(o,))] if ways[1:] else ways for ways, o in pairs]
                return [sum(chosen, _Way()) for chosen in product(*each)]
            case f.Or(parts):
                return [way for part in parts for way in self.ways(part, sign, bindings)]
            case f.ForAll(generic=True) if sign:
                return []
            case f.Exists() | f.ForAll() if isinstance(formula, f.ForAll) == sign:
                universals = self._compiler.bind(formula.variables)
                return self.ways(formula.body, sign, {**bindings, **universals})
            case f.Atom() | f.Extreme() | f.Compare() if _is_condition(formula, sign, bindings):
                if is_test(formula):
                    return [_Way(self._compiler.test(formula, bindings).goals)]
                literal, calculations = self._compiler.literal(formula, bindings)
                return [_Way((*calculations, literal))]
        return whole

    def _cases(self, options: tuple[_Option, ...], goals: tuple[str, ...]) -> Iterator[_Rule]:
        """A test is a case only where its terms leave it open. If all fail, that is a clash."""
        if not options:
            yield CONTRADICTION, goals
            return
        failing = {n: goal for n, o in enumerate(options) if (goal := self.may_fail(o))}
        free = [n for n in range(len(options)) if n not in failing]
        all_fail = (f"may([],[{','.join(failing.values())}])",) if failing else ()
        group = self._new_id()
        used = (o.bindings[v] for o in options for v in f.free_variables(o.formula))
        shared = ",".join(dict.fromkeys(_VARIABLE.findall(",".join((*goals, *used)))))
        for n, option in enumerate(options):
            others = [other for other in free if other != n]
            case = (f"case({group},{n},{others},[{shared}])",) if options[1:] else ()
            if n in failing:
                is_last = not free and n == len(options) - 1
                tests = all_fail if is_last else (failing[n],)
                yield from self._test(option, goals + tests + case, open_only=not is_last)
            elif is_test(option.formula):
                yield from self._identity("-", option, goals + all_fail + case)
            else:
                yield from self._rules(*option, goals + all_fail + case)

    def may_fail(self, option: _Option) -> str | None:
        """None unless it is an equation or compares numbers."""
        test, sign, bindings = option
        if not (isinstance(test, f.Compare) and is_test(test)):
            return None
        if is_identity(test):
            sides = self._texts((test.left, test.right), bindings)
            return f"may_differ({','.join(sides)})" if sign else None
        contrary = self._compiler.test(f.Not(test) if sign else test, bindings).goals
        return f"may([{','.join(self._texts(_unknowns(test), bindings))}],[{','.join(contrary)}])"

    def _test(self, option: _Option, goals: tuple[str, ...], *, open_only: bool) -> Iterator[_Rule]:
        test, _, bindings = option
        assert isinstance(test, f.Compare)
        if is_identity(test):
            sides = ",".join(self._texts((test.left, test.right), bindings))
            yield from self._identity("+", option, goals + (f"unnamed({sides})",) * open_only)
        elif open_only:
            yield from self._unmeasured(self._texts(_unknowns(test), bindings), goals)
        else:
            yield from self._compared(self._texts(_unknowns(test), bindings), goals)

    def _identity(self, sign: str, option: _Option, goals: tuple[str, ...]) -> Iterator[_Rule]:
        """In both orders, unless the goals give both, as those of "one capital" do."""
        left, right = self._texts(f.children(option.formula), option.bindings)  # type: ignore[arg-type]
        swap = {left: right, right: left}
        plain = {goal for goal in goals if not goal.startswith("may([],[may_differ(")}
        swapped = {_VARIABLE.sub(lambda v: swap.get(v[0], v[0]), goal) for goal in plain}
        is_symmetric = left[0] == right[0] == "V" and swapped == plain
        for pair in [[left, right], [right, left]][: 1 if is_symmetric else 2]:
            yield self._compiler.named_literal(SAME, pair, negative=sign == "-"), goals

    def _compared(self, terms: list[str], goals: tuple[str, ...]) -> Iterator[_Rule]:
        if not terms:
            yield CONTRADICTION, goals
        for pair in pairwise(terms * 2 if len(terms) == 1 else terms):
            yield self._compiler.named_literal(COMPARED, list(pair)), goals

    def _unmeasured(self, terms: list[str], goals: tuple[str, ...]) -> Iterator[_Rule]:
        if terms:
            yield from self._compared(terms, (*goals, f"unmeasured([{','.join(terms)}])"))

    def _aggregates(
        self, claim: f.Compare, sign: bool, bindings: Bindings, goals: tuple[str, ...]
    ) -> Iterator[_Rule]:
        """For a comparison with a count, a sum or the like."""
        order, left, right = claim.operator, claim.left, claim.right
        if not f.children(left):
            order, left, right = _MIRRORED[order], right, left
        if not sign and order == "=":
            either = f.Or((f.Compare("<", left, right), f.Compare(">", left, right)))
            yield from self._rules(either, True, bindings, goals)
            return
        claim = f.Compare(order if sign else _DENIED[order], left, right)
        scope = ",".join((*goals, *(bindings[v] for v in f.free_variables(claim))))
        shared = ",".join(dict.fromkeys(_VARIABLE.findall(scope)))
        goals += (f"case({self._new_id()},0,[],[{shared}])",)
        if isinstance(left, f.Aggregate) and not f.children(right):
            yield from self._bounded(claim, left, bindings, goals)
        else:
            yield from self._related(claim, bindings, goals)
        yield from self._unmeasured(self._texts(_unknowns(claim), bindings), goals)

    def _bounded(
        self, claim: f.Compare, number: f.Aggregate, bindings: Bindings, goals: tuple[str, ...]
    ) -> Iterator[_Rule]:
        """For a count or sum that is compared with a plain term."""
        order, bound = claim.operator, claim.right
        yield self._compiler.literal(claim, bindings)[0], goals
        self._compiler.counts.append(claim)
        if order != "=":
            yield from self._rivals(number, order[0], bindings, goals)
        if not _is_countable(number) or is_stated_value(claim, bindings):
            return
        if isinstance(bound, Quantity) and not _is_size(order, bound):
            yield CONTRADICTION, goals
        if order in ("=", "<", "<=") and not is_plain_condition(number.body):
            # Where there may be too many, each thing may have to fail the rest of the condition.
            shape, slots = shape_of(number)
            places = "_", *self._texts(slots, bindings)
            member = self._compiler.named_literal(members_key(order, shape), list(places))
            full = f"({self._symbols.encode(bound, bindings)},{slack(order)},{member})"
            some = f.Exists(number.variables, with_grounds(number.body))
            for head, needed in self._rules(some, False, bindings, goals):
                # The members may depend on an ordinary head, and then cannot be counted for it.
                is_ordinary = isinstance(head, Literal) and head.key not in (SAME, COMPARED)
                needed += (("if_full" if is_ordinary else "exceeds") + full,)
                # Whatever sets such a rule off is a member too, and so is noticed by the count.
                is_numeric = not isinstance(head, Literal) or head.key == COMPARED
                if is_numeric and has_only_tests_besides(number.body):
                    needed += (self._compiler.marked(members_key(order, shape)),)
                yield head, needed
        if order == ">" and isinstance(bound, Quantity):
            bound = Quantity(Fraction(floor(bound.magnitude) + 1))
        if order in ("=", ">", ">=") and not (isinstance(bound, Quantity) and bound.magnitude <= 0):
            is_known = isinstance(bound, Quantity) or (order != ">" and isinstance(bound, Variable))
            size = self._symbols.encode(bound, bindings) if is_known else "0"
            yield from self._members(number, order, size, bindings, goals)

    def _related(
        self, claim: f.Compare, bindings: Bindings, goals: tuple[str, ...]
    ) -> Iterator[_Rule]:
        """New members can make the greater side as great as need be, unless they clash."""
        sides = claim.left, claim.right
        greater, lesser = sides if claim.operator in (">", ">=") else sides[::-1]
        is_plain = claim.operator != "=" and f.Arithmetic not in map(type, sides)
        for number in (n for side in sides for n in _operands(side) if isinstance(n, f.Aggregate)):
            directions = "<>" if not is_plain else ">" if number is greater else "<"
            yield from self._rivals(number, directions, bindings, goals)
            if _is_countable(number) and (number is greater or not is_plain):
                yield from self._members(number, ">", "0", bindings, goals)
            if _is_countable(number) and (number is lesser or not is_plain):
                member = self._compiler.bind(number.variables)
                promised = (f"promised({member[number.variables[0]]})",)
                yield from self._rules(number.body, False, {**bindings, **member}, goals + promised)

    def _members(
        self, number: f.Aggregate, order: str, size: str, bindings: Bindings, goals: tuple[str, ...]
    ) -> Iterator[_Rule]:
        """One term stands for all the members that the count promises."""
        shape, slots = shape_of(number)
        function = -self._symbols.predicate("+" + members_key(order, shape))
        term = f"s({function},[{','.join((size, *self._texts(slots, bindings)))}])"
        if order == "=":
            goals += (f"has_room({term})",)
        yield from self._rules(number.body, True, {**bindings, number.variables[0]: term}, goals)

    def _rivals(
        self, number: f.Aggregate, directions: str, bindings: Bindings, goals: tuple[str, ...]
    ) -> Iterator[_Rule]:
        """A bound clashes with a value or an opposite bound of its number, so that Z3 gets both."""
        compiler, (shape, slots) = self._compiler, shape_of(number)
        key, terms = f"bounds{shape_key(shape)}", self._texts(slots, bindings)
        own, value = f"q({self._new_id()},[])", Variable("_value")
        other = compiler.bind((value,))
        for direction in directions:
            yield compiler.named_literal(key + direction, [*terms, own]), goals
            rival = compiler.named_literal(key + _MIRRORED[direction], [*terms, other[value]])
            yield CONTRADICTION, (*goals, rival, f"differ({other[value]},{own})")
        stated, _ = compiler.literal(f.Compare("=", number, value), {**bindings, **other})
        yield CONTRADICTION, (*goals, stated)

    def _texts(self, terms: tuple[Term, ...], bindings: Bindings) -> list[str]:
        return [self._symbols.encode(term, bindings) for term in terms]

    def _new_id(self) -> int:
        return self._symbols.new_function(self._is_generic)


def _is_condition(formula: Formula, sign: bool, bindings: Bindings) -> bool:
    """Whether, being denied, it can be a goal: it is false unless some clause gives it."""
    if sign or not isinstance(formula, f.Compare):
        return not sign
    sides = (side for side in (formula.left, formula.right) if isinstance(side, Variable))
    binds = is_identity(formula) and any(bindings[side][0] == "V" for side in sides)
    return binds or is_stated_value(formula, bindings)


def _is_countable(number: f.Aggregate) -> bool:
    return number.operator == "count" and len(number.variables) == 1


def _is_size(order: str, bound: Quantity) -> bool:
    """Whether some number of things compares so with the bound."""
    size = bound.magnitude
    fits = {"=": size >= 0 and size.denominator == 1, "<": size > 0, "<=": size >= 0}
    return not bound.dimension and fits.get(order, True)


def _operands(term: Term) -> Iterator[Term]:
    if isinstance(term, f.Arithmetic):
        yield from (*_operands(term.left), *_operands(term.right))
    else:
        yield term


def _unknowns(comparison: f.Compare) -> tuple[Term, ...]:
    terms = (*_operands(comparison.left), *_operands(comparison.right))
    return tuple(dict.fromkeys(t for t in terms if not isinstance(t, Quantity | f.Aggregate)))
