"""Compiles formulas to Horn clauses that remember how they follow from the formula.

A part that is not Horn becomes a literal for its shape, so it can still be stated and matched.
possibilities.py adds clauses for what such a part means.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count, product
from typing import NamedTuple
from zlib import crc32

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.shapes import shape_of, slot
from nelsp.reasoning.prolog.conditions import (
    flattens_event,
    has_only_tests_besides,
    is_compound,
    is_count,
    is_flat,
    is_stated_value,
    is_test,
    plain_part,
)
from nelsp.reasoning.prolog.symbols import (
    SAME,
    Bindings,
    Symbols,
    atom_key,
    is_event,
    is_role,
    shape_key,
)

CONTRADICTION, ALWAYS = "l(0,0,0,[])", "equal(0,0)"
MEMBERS = "{members}"
"""How the key of a predicate for the members of a count starts."""
TIED = "{a member of a count with too many}"
"""How the predicate starts in a postulate that says which things are worth a look: see `Watch`."""
MARKED = "marked("
"""How a goal starts that is always true. Its rule matters only where a count has too many members,
and so is found from that count, and from the things that got a `tie_mark` with this predicate."""
BRIDGED, UNBRIDGED = "bridged", "unbridged("
"""A true goal in a rule that gives a flat atom its event, and how one starts that avoids those."""
_ORDERS = {"<": "<", "<=": "=<", ">": ">", ">=": ">="}
_DENIED = {"<": ">=", "<=": ">", ">": "=<", ">=": "<"}


class Kind(StrEnum):
    """Which searches a clause serves, as the Prolog text that matches them."""

    BOTH = "_"
    PROOF = "proof"
    POSSIBLE = "possible"


class Literal(str):
    """The Prolog text of a literal in a rule, which still knows its parts."""

    __slots__ = ("arguments", "key", "predicate")
    predicate: int
    key: str
    arguments: list[str]


class Given(str):
    """The Prolog text of a goal that only a stated fact meets."""

    __slots__ = ("literal",)
    literal: Literal


class Unblocked(str):
    """The Prolog text of the goal that an instance of a generic statement is no exception."""

    __slots__ = ("terms",)
    terms: str


@dataclass(slots=True)
class Body:
    """One way to prove a condition. It is never changed, but freezing would slow building it."""

    goals: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    """Their values come back with each use, in the order in which they were bound."""
    choices: tuple[int, ...] = ()
    """Which option it takes in each disjunction."""

    def __add__(self, other: "Body") -> "Body":
        goals, variables = self.goals + other.goals, self.variables + other.variables
        return Body(goals, variables, self.choices + other.choices)


class Clause(NamedTuple):
    head: str
    body: Body = Body()
    path: tuple[int, ...] = ()
    """From the formula down to the head: the part taken in each conjunction, and the Skolem
    function for each existential variable."""
    denies: bool = False
    """The body also proves the opposite of what the path leads to, so the head is absurd."""
    generic: f.ForAll | None = None
    kind: Kind = Kind.BOTH

    @property
    def is_followed(self) -> bool:
        """Whether a forward search takes the rule from its conditions, as in prolog/store.pl."""
        applies = self.head == CONTRADICTION or not self.generic
        return applies and not any(x.startswith(("tied(", MARKED)) for x in self.body.goals)


class Watch(NamedTuple):
    """The clauses that notice too many members of a count."""

    members: list[Clause]
    """Their first variables are the slots of the count's shape."""
    overflow: Clause
    classical: list[Clause]
    """By most of these, a member without a name may then be another. They apply only to the things
    that got a `tie_mark` when there came to be too many.
    """


def slack(order: str) -> str:
    """What is added to the bound of a count, before the members must outnumber it."""
    return "-1r1000000" if order == "<" else "0"


def counted_shape(stated: f.Compare) -> tuple[str, f.Aggregate, int] | None:
    """For a count that limits its members: the order, the shape, and the number of its slots."""
    assert isinstance(stated.left, f.Aggregate)
    (shape, terms), order = shape_of(stated.left), stated.operator
    is_bounded = order in ("=", "<", "<=") and not f.children(stated.right)
    is_counted = is_bounded and shape.operator == "count" and len(shape.variables) == 1
    return (order, shape, len(terms)) if is_counted else None


def members_key(order: str, shape: f.Aggregate) -> str:
    return f"{MEMBERS}{order}{shape_key(shape)}"


def tie_mark(members: str, thing: Term | None) -> Formula:
    """For the key of the members. No postulate can name a Skolem term, so None marks them all."""
    mark = f.Atom(_tied(members), (thing or Variable("x"),))
    return f.for_all(f.free_variables(mark), mark)


def is_tie_mark(formula: Formula) -> bool:
    mark = formula.body if isinstance(formula, f.ForAll) else formula
    return isinstance(mark, f.Atom) and mark.predicate.startswith(TIED)


def _tied(members: str) -> str:
    return f"{TIED}{crc32(members.encode())}"


def of_actual_things(clause: Clause) -> Clause:
    """Of a thing that is there only by a generic statement, another says just what kind it is.

    "Cats eat mice" and "Mice are rodents" show that cats eat rodents. But what is typical of a
    typical part of a typical place is mostly false, and there is no end of it.
    """
    if not clause.generic:
        return clause
    head = clause.head
    if isinstance(head, Literal) and len(head.arguments) == 1 and head.arguments[0][0] == "V":
        return clause
    guard = next(goal for goal in clause.body.goals if isinstance(goal, Unblocked))
    return clause._replace(body=clause.body + Body((f"actual({guard.terms})",)))


def predicates_in(goals: Iterable[str]) -> Iterator[int]:
    """Of the goals that are literals, other than a contradiction."""
    numbers = (int(goal[2 : goal.index(",")]) for goal in goals if goal.startswith("l("))
    return filter(None, numbers)


class Compiler:
    """Compiles one formula, and notes what the clauses leave out."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.beyond_horn: set[int] = set()
        """The conjuncts from which classical logic can draw more than their clauses do."""
        self._is_horn = True
        self.counts: list[f.Compare] = []
        """The counts that it concludes."""
        self._names = map("V{}".format, count())

    def statement(self, formula: Formula) -> list[Clause]:
        parts = f.conjuncts(formula)
        if len(facts := list(filter(is_flat, parts))) == len(parts):
            # Most statements are plain facts, which need no bindings or bodies.
            heads = enumerate(map(self._fact, facts))
            return [Clause(h, path=(n,) if isinstance(formula, f.And) else ()) for n, h in heads]
        clauses = []
        for n, part in enumerate(parts):
            self._is_horn, start = True, Clause("", path=(n,) if isinstance(formula, f.And) else ())
            found = list(self._heads(part, {}, (), start))
            if not self._is_horn:
                self.beyond_horn.add(n)
                found = list(map(_only_for_proofs, found))
            clauses += found
        return clauses

    def query(self, variables: tuple[Variable, ...], formula: Formula) -> list[Body]:
        bindings = self.bind(variables) if variables else {}
        names = tuple(bindings.values())
        if is_flat(formula) and f.free_variables(formula) == variables:
            return [Body((self.literal(formula, bindings)[0],), names)]
        return [_ranging(Body((), names) + body) for body in self._bodies(formula, bindings)]

    def watch(self, order: str, number: f.Aggregate, size: int) -> Watch:
        """For the counts of one shape that are bounded in this way. It has `size` slots."""
        slots = tuple(map(slot, range(size)))
        limit, other, (member,) = Variable("_limit"), Variable("_other"), number.variables
        names = self.bind((*slots, member))
        bindings = names | self.bind((limit, other))
        stated, _ = self.literal(f.Compare(order, number, limit), bindings)
        key, places = members_key(order, number), [bindings[place] for place in slots]
        bound = f"{bindings[limit]},{slack(order)}"

        def listed(thing: str, key: str = key) -> str:
            return self.named_literal(key, [thing, *places])

        def members_by(body: Formula, kind: Kind, key: str = key) -> list[Clause]:
            start = Body((f"provided({stated})",), tuple(names.values()))
            ways = (_ranging(start + way) for way in self._bodies(body, bindings))
            return [Clause(listed(names[member], key), way, kind=kind) for way in ways]

        def overflow(kind: Kind, key: str = key) -> Clause:
            goals = stated, f"exceeds({bound},{listed('_', key)})"
            return Clause(CONTRADICTION, Body(goals, (*places, bindings[limit])), kind=kind)

        if (plain := plain_part(number.body)) == number.body:
            members = members_by(plain, Kind.BOTH)
        else:
            members = members_by(number.body, Kind.PROOF) + members_by(plain, Kind.POSSIBLE)
        pair = [bindings[member], bindings[other]]
        tied = f"tied({pair[0]},{bound},{listed(pair[1])})", f"mergeable({','.join(pair)})"
        goals = self.named_literal(f"{_tied(key)}/1", pair[:1]), stated, *tied
        tie, same = Body(goals, tuple(bindings.values())), self.named_literal(SAME, pair)
        ties = [
            Clause(same, tie + body, kind=Kind.POSSIBLE) for body in self._bodies(plain, bindings)
        ]
        if has_only_tests_besides(number.body):
            return Watch(members, overflow(Kind.BOTH), ties)
        # Of "bears that do not swim", not every bear is one too many. Each is possibly taken to
        # swim, and only those that are said not to are counted.
        said = members_by(number.body, Kind.POSSIBLE, exact := f"{key} in full")
        return Watch(members, overflow(Kind.PROOF), [*ties, *said, overflow(Kind.POSSIBLE, exact)])

    def marked(self, members: str) -> str:
        """A `MARKED` goal, for the key of the members."""
        return f"{MARKED}{self.symbols.predicate(f'+{_tied(members)}/1')})"

    def skolem_ties(self, mark: f.Atom) -> Clause:
        head = self.named_literal(atom_key(mark), ["s(V0,V1)"])
        return Clause(head, Body(("nonvar(V0)",), ("V0", "V1")), kind=Kind.POSSIBLE)

    def guards(self, generic: f.ForAll, names: Bindings) -> tuple[str, ...]:
        """The goals that a generic statement adds to each of its clauses."""
        terms = f"[{','.join(names.values())}]"
        guard = Unblocked(f"unblocked({self.symbols.generics.number(generic)},{terms})")
        guard.terms = terms
        return "default", guard

    def bind(self, variables: tuple[Variable, ...]) -> dict[Variable, str]:
        return {variable: next(self._names) for variable in variables}

    def _heads(
        self, formula: Formula, bindings: Bindings, universals: tuple[str, ...], clause: Clause
    ) -> Iterator[Clause]:
        match formula:
            case f.And(parts):
                for n, part in enumerate(parts):
                    below = clause._replace(path=(*clause.path, n))
                    yield from self._heads(part, bindings, universals, below)
            case f.ForAll(variables, body, generic) if not (generic and clause.body.variables):
                names = self.bind(variables)
                added = Body(variables=tuple(names.values()))
                if generic:
                    guards = self.guards(formula, names)
                    added, clause = replace(added, goals=guards), clause._replace(generic=formula)
                clause = clause._replace(body=clause.body + added)
                yield from self._heads(
                    body, {**bindings, **names}, universals + added.variables, clause
                )
            case f.Implies(condition, body):
                for way in self._bodies(condition, bindings):
                    if flattens_event(condition, body):
                        self._is_horn, (event, *roles) = False, way.goals
                        way = replace(way, goals=(event, *map(_given, roles)))
                    elif isinstance(body, f.Exists) and flattens_event(body.body, condition):
                        way += Body((BRIDGED,))
                    below = clause._replace(body=clause.body + way)
                    yield from self._heads(body, bindings, universals, below)
            case f.Exists(variables, body):
                numbers = [self.symbols.new_function(bool(clause.generic)) for _ in variables]
                terms = (f"s({number},[{','.join(universals)}])" for number in numbers)
                below = clause._replace(path=(*clause.path, *numbers))
                bindings = {**bindings, **dict(zip(variables, terms, strict=True))}
                yield from self._heads(body, bindings, universals, below)
            case _:
                for head, extra, denies in self._conclusions(formula, bindings):
                    whole = _ranging(clause.body + extra)
                    yield of_actual_things(clause._replace(head=head, body=whole, denies=denies))

    def _conclusions(
        self, formula: Formula, bindings: Bindings
    ) -> Iterator[tuple[str, Body, bool]]:
        positive = formula.body if isinstance(formula, f.Not) else formula
        if formula == f.FALSE:
            yield CONTRADICTION, Body(), False
            return
        if is_test(formula):
            self._is_horn = False
        else:
            head, goals = self.literal(formula, bindings)
            yield head, Body(goals), False
            if isinstance(formula, f.Compare) and is_count(formula):
                self.counts.append(formula)
                self._is_horn &= is_stated_value(formula, bindings)
                return
            if isinstance(positive, f.Atom) or isinstance(formula, f.Extreme):
                return
            if formula is positive or not is_compound(positive):
                self._is_horn = False
                return
        for denial in self._bodies(f.opposite(formula), bindings):
            yield CONTRADICTION, denial, True

    def _bodies(self, condition: Formula, bindings: Bindings) -> list[Body]:
        if is_test(condition):
            self._is_horn = False
            return [self.test(condition, bindings)]
        if not is_compound(condition):
            is_plain = isinstance(condition, f.Atom | f.Extreme)
            self._is_horn &= is_plain or is_stated_value(condition, bindings)
            literal, goals = self.literal(condition, bindings)
            return [Body((*goals, literal))]
        if isinstance(condition, f.Exists):
            names = self.bind(condition.variables)
            start = Body(variables=tuple(names.values()))
            return [start + body for body in self._bodies(condition.body, {**bindings, **names})]
        ways = [self._bodies(part, bindings) for part in f.children(condition)]  # type: ignore[arg-type]
        if isinstance(condition, f.And):
            return [sum(bodies, Body()) for bodies in product(*ways)]
        return [Body(choices=(n,)) + body for n, bodies in enumerate(ways) for body in bodies]

    def test(self, test: Formula, bindings: Bindings) -> Body:
        comparison = test.body if isinstance(test, f.Not) else test
        assert isinstance(comparison, f.Compare)
        (left, right), goals = self._terms((comparison.left, comparison.right), bindings)
        if comparison.operator == "=":
            goal = f"{'equal' if test is comparison else 'differ'}({left},{right})"
        else:
            order = (_ORDERS if test is comparison else _DENIED)[comparison.operator]
            goal = f"order({order},{left},{right})"
        return Body((*goals, goal))

    def literal(self, formula: Formula, bindings: Bindings) -> tuple[Literal, tuple[str, ...]]:
        """The literal, and the goals that calculate its arguments."""
        positive = formula.body if isinstance(formula, f.Not) else formula
        if isinstance(positive, f.Atom) and f.Aggregate not in map(type, positive.args):
            key, terms = atom_key(positive), positive.args
        else:
            shape, terms = shape_of(positive)
            key = shape_key(shape)
            if isinstance(positive, f.Compare):
                # The index tells the first argument from the others, and so a bound from a slot.
                terms = terms[-1:] + terms[:-1]
        arguments, goals = self._terms(terms, bindings)
        return self.named_literal(key, arguments, negative=positive is not formula), goals

    def named_literal(self, key: str, arguments: list[str], *, negative: bool = False) -> Literal:
        number = self.symbols.predicate("+-"[negative] + key)
        literal = Literal(_literal_text(number, arguments))
        literal.predicate, literal.key, literal.arguments = number, key, arguments
        return literal

    def _fact(self, fact: f.Atom) -> str:
        arguments = [self.symbols.encode(term, {}) for term in fact.args]
        if is_role(key := atom_key(fact)) or is_event(key):
            return self.named_literal(key, arguments)
        return _literal_text(self.symbols.predicate("+" + key), arguments)

    def _terms(
        self, terms: tuple[Term, ...], bindings: Bindings
    ) -> tuple[list[str], tuple[str, ...]]:
        texts: list[str] = []
        goals: tuple[str, ...] = ()
        for term in terms:
            if isinstance(term, f.Arithmetic):
                (left, right), inner = self._terms((term.left, term.right), bindings)
                texts.append(next(self._names))
                goals += (*inner, f"calculate({texts[-1]},{term.operator},{left},{right})")
            else:
                texts.append(self.symbols.encode(term, bindings))
        return texts, goals


def _given(literal: str) -> Given:
    assert isinstance(literal, Literal)
    goal = Given(f"given({literal})")
    goal.literal = literal
    return goal


def _only_for_proofs(clause: Clause) -> Clause:
    """Facts serve all searches, so one about a Skolem term becomes a rule."""
    has_skolem = not clause.body.goals and re.search(r"[,\[]s\(", clause.head)
    body = clause.body + Body((ALWAYS,)) if has_skolem else clause.body
    return clause._replace(body=body, kind=Kind.PROOF)


def _literal_text(predicate: int, arguments: list[str]) -> str:
    first, second, *_ = *arguments, "0", "0"
    return f"l({predicate},{first},{second},[{','.join(arguments[2:])}])"


def _ranging(body: Body) -> Body:
    """Let each variable that no literal binds range over all things."""
    literals = "".join(goal for goal in body.goals if goal.startswith(("l(", "given(")))
    loose = (v for v in body.variables if f"{v}," not in literals and f"{v}]" not in literals)
    return body + Body(tuple(f"thing({variable})" for variable in loose))
