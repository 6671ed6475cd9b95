"""Turns the clauses for what is possible into rules that join and give ground facts."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from nelsp.reasoning.prolog.clauses import Clause, Kind
from nelsp.reasoning.saturation.codes import CASE, DISTINCT, MAY_BE, Codes, Pattern
from nelsp.reasoning.saturation.conditions import Test
from nelsp.reasoning.saturation.facts import CLASH, MAX_ARITY, MAX_GOALS, UNNAMED

Literal = tuple[Any, ...]
"""A predicate and its patterns."""
_TOKEN = re.compile(r"q\([^\]]*\]\)|a\(\d+\)|\w+\(|[\[\])]|[^,\[\]()]+")
_IF_OVERFULL = "exceeds(", "if_full(", "tied(", "marked("
"""Such a clause matters only where a count has too many members, which counts.py looks after."""
_TRUE = "thing", "has_room", "nonvar"


class Ungrounded(Exception):
    """A rule says something of all things whatever, or is too large."""


class Rule(NamedTuple):
    head: Literal
    goals: tuple[Literal, ...] = ()
    tests: tuple[Test, ...] = ()
    is_definite: bool = False
    variables: int = 0


def parsed(text: str) -> list[Any]:
    """Prolog terms. A compound one is a list that starts with its name, which is "" for a list."""
    stack: list[list[Any]] = [[]]
    for token in _TOKEN.findall(text):
        if token in ")]":
            stack[-2].append(stack.pop())
        elif token[-1] in "([":
            stack.append([token[:-1]])
        else:
            stack[-1].append(token)
    return stack[0]


def rules_of(clauses: Iterable[Clause], codes: Codes) -> list[Rule]:
    """For the clauses of one formula. Raises `Ungrounded`."""
    rules = [
        _unified(rule)
        for clause in clauses
        if not clause.generic and (clause.kind is not Kind.PROOF or not clause.body.goals)
        if not any(goal.startswith(_IF_OVERFULL) for goal in clause.body.goals)
        for rule in _Reader(codes).rules(clause)
    ]
    # A goal matches a Skolem term through a fact that lists the term with its arguments.
    matched = {term[0] for rule in rules for goal in rule.goals for term in _skolem_terms(goal)}
    rules += [
        rule._replace(head=(codes.auxiliary(term[0]), term, *term[1:]))
        for rule in (rules if matched else ())
        for term in _skolem_terms(rule.head)
        if term[0] in matched
    ]
    return [flat for rule in rules for flat in _flattened(rule, codes)]


class _Reader:
    def __init__(self, codes: Codes) -> None:
        self._codes = codes
        self._variables: dict[str, int] = {}

    def rules(self, clause: Clause) -> Iterator[Rule]:
        head, *body = parsed(",".join((clause.head, *clause.body.goals)))
        goals: list[Literal] = []
        cases: list[Literal] = []
        tests: list[Test] = []
        for goal in body:
            if goal[0] in ("l", "provided"):
                goals.append(self._literal(goal if goal[0] == "l" else goal[1]))
            elif goal[0] == "unbridged":
                goals.append(self._literal(goal[1], is_stated=True))
            elif goal[0] == "case":
                shared = (self._term(name) for name in goal[4][1:])
                bound = {term for literal in goals for term in literal[1:]}
                cases.append((4 * int(goal[1]) + CASE, *(v for v in shared if v in bound)))
            elif goal[0] not in _TRUE and goal not in ("bridged", ["equal", "0", "0"]):
                tests.append(self._test(goal))
        conclusion = self._literal(head, is_stated="bridged" not in body)
        if conclusion[0] < 0:
            if clause.kind is Kind.PROOF:
                return
            goals.append((-conclusion[0], *conclusion[1:]))
            conclusion = (CLASH,)
        size, is_definite = len(self._variables), clause.kind is not Kind.POSSIBLE
        # All the cases of a disjunction rest on one fact, by which each leads to the others.
        yield from (Rule(case, (*goals,), (*tests,), False, size) for case in cases)
        yield Rule(conclusion, (*goals, *cases), (*tests,), is_definite, size)

    def _literal(self, literal: list[Any], *, is_stated: bool = False) -> Literal:
        _, number, first, second, rest = literal
        predicate = int(number)
        if predicate == -1:
            predicate = DISTINCT
        else:
            is_plain = predicate <= 0 or not is_stated
            predicate = 4 * predicate if is_plain else self._codes.predicate(predicate)
        return predicate, *(self._term(term) for term in (first, second, *rest[1:]) if term != "0")

    def _term(self, term: Any) -> Pattern:
        if isinstance(term, list):
            return int(term[1]), *map(self._term, term[2][1:])
        if term[0] in "V_":
            return self._variables.setdefault(term, -1 - len(self._variables))
        return self._codes.of_text(term)

    def _test(self, test: list[Any]) -> Test:
        match test:
            case "may", terms, tests:
                return "may", [*map(self._term, terms[1:])], [*map(self._test, tests[1:])]
            case "unmeasured", terms:
                return "unmeasured", [*map(self._term, terms[1:])]
            case "order", order, *terms:
                return "order", order, *map(self._term, terms)
            case "calculate", result, operation, *terms:
                return "calculate", self._term(result), operation, *map(self._term, terms)
        return test[0], *map(self._term, test[1:])


def _unified(rule: Rule) -> Rule:
    """With each variable that a test equates with a term replaced by that term."""
    for n, test in enumerate(rule.tests):
        for old, new in (test[1:], test[:0:-1]) if test[0] == "equal" else ():
            if isinstance(old, int) and old < 0 and (old == new or old not in _variables([new])):
                others = rule.tests[:n] + rule.tests[n + 1 :]
                head, *goals = (_with(literal, old, new) for literal in (rule.head, *rule.goals))
                tests = tuple(_with(other, old, new) for other in others)
                return _unified(rule._replace(head=head, goals=(*goals,), tests=tests))
    return rule


def _with(part: Any, old: int, new: Pattern) -> Any:
    if isinstance(part, tuple):
        return part[0], *(_with(inner, old, new) for inner in part[1:])
    if isinstance(part, list):
        return [_with(inner, old, new) for inner in part]
    return new if part == old else part


def _variables(terms: Iterable[Pattern]) -> set[int]:
    found = set[int]()
    for term in terms:
        found |= _variables(term[1:]) if isinstance(term, tuple) else {term} if term < 0 else set()
    return found


def _skolem_terms(literal: Literal) -> Iterator[Literal]:
    for term in literal[1:]:
        if isinstance(term, tuple):
            yield from (term, *_skolem_terms(term))


def _flattened(rule: Rule, codes: Codes) -> Iterator[Rule]:
    """With a variable for each term of a goal that may be another, and the facts that it needs."""
    goals, size = list(rule.goals), rule.variables
    for n, goal in enumerate(goals):
        for place, term in enumerate(goal[1:], start=1):
            if isinstance(term, tuple):
                goals.append((codes.auxiliary(term[0]), -1 - size, *term[1:]))
            elif term >= 0 and term & 3 == UNNAMED and goal[0] != MAY_BE:
                yield Rule((MAY_BE, term, term), is_definite=True)
                goals.append((MAY_BE, term, -1 - size))
            else:
                continue
            goal = goals[n] = (*goal[:place], -1 - size, *goal[place + 1 :])
            size += 1
    bound = _variables(term for goal in goals for term in goal[1:])
    for test in rule.tests:
        if test[0] == "calculate":
            if not _variables(test[3:]) <= bound:
                raise Ungrounded
            bound |= _variables(test[1:2])
    widest = max(map(len, (rule.head, *goals, *_skolem_terms(rule.head))))
    is_large = widest > MAX_ARITY or max(size, len(goals)) > MAX_GOALS
    if is_large or not _variables(rule.head[1:]) <= bound:
        raise Ungrounded
    yield Rule(rule.head, (*goals,), rule.tests, rule.is_definite and not rule.tests, size)
