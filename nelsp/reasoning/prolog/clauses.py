"""Compiles formulas to Horn clauses that remember how they follow from the formula.

A part that is not Horn becomes a literal for its shape, so it can still be stated and matched.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, product
from math import prod
from typing import TypeGuard

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.shapes import shape_of
from nelsp.logic.vocabulary import role_predicate, signature_of
from nelsp.reasoning.prolog.symbols import Bindings, Symbols, atom_key, shape_key

CONTRADICTION, DOUBT = "l(0,0,0,[])", "l(0,1,0,[])"
MAX_CASES = 64
_ORDERS = {"<": "<", "<=": "=<", ">": ">", ">=": ">="}
_DENIED = {"<": ">=", "<=": ">", ">": "=<", ">=": "<"}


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


@dataclass(frozen=True, slots=True)
class Clause:
    head: str
    body: Body = field(default_factory=Body)
    path: tuple[int, ...] = ()
    """From the formula down to the head: the part taken in each conjunction, and the Skolem
    function for each existential variable."""
    denies: bool = False
    """The body also proves the opposite of what the path leads to, so the head is absurd."""
    generic: f.ForAll | None = None


def predicates_in(goals: Iterable[str]) -> Iterator[int]:
    """Of the goals that are literals, other than the two verdicts."""
    numbers = (int(goal[2 : goal.index(",")]) for goal in goals if goal.startswith("l("))
    return filter(None, numbers)


def is_test(formula: Formula) -> bool:
    """Whether it compares plain terms, or denies that, so that Prolog can work it out."""
    positive = formula.body if isinstance(formula, f.Not) else formula
    is_comparison = isinstance(positive, f.Compare)
    return is_comparison and not f.parts_of(positive, f.Aggregate)


def is_compound(condition: Formula) -> bool:
    """Whether a condition is proved from its parts, rather than matched as a literal."""
    return isinstance(condition, (f.And, f.Or, f.Exists)) and _cases(condition) <= MAX_CASES


def _cases(condition: Formula) -> int:
    match condition:
        case f.And(parts):
            return prod(map(_cases, parts))
        case f.Or(parts):
            return sum(map(_cases, parts))
        case f.Exists(_, body):
            return _cases(body)
    return 1


def is_count(formula: Formula) -> bool:
    return isinstance(formula, f.Compare) and isinstance(formula.left, f.Aggregate)


class Compiler:
    """Compiles one formula, and notes what the clauses leave out."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.beyond_horn = False
        """Whether classical logic can draw more from the formula than its clauses do."""
        self.counts: list[f.Compare] = []
        """The counts that it concludes."""
        self._names = map("V{}".format, count())

    def statement(self, formula: Formula) -> list[Clause]:
        parts = f.conjuncts(formula)
        if len(facts := list(filter(_is_flat, parts))) == len(parts):
            # Most statements are plain facts, which need no bindings or bodies.
            heads = enumerate(self._literal(fact, {})[0] for fact in facts)
            return [Clause(h, path=(n,) if isinstance(formula, f.And) else ()) for n, h in heads]
        return list(self._heads(formula, {}, (), Clause("")))

    def query(self, variables: tuple[Variable, ...], formula: Formula) -> list[Body]:
        bindings = self._bind(variables) if variables else {}
        names = tuple(bindings.values())
        if _is_flat(formula) and f.free_variables(formula) == variables:
            return [Body((self._literal(formula, bindings)[0],), names)]
        return [_ranging(Body((), names) + body) for body in self._bodies(formula, bindings)]

    def member(self, number: f.Aggregate, slots: tuple[Variable, ...]) -> list[Clause]:
        """Clauses for the members of a count's shape. Its slots are the first variables."""
        bindings = self._bind((*slots, *number.variables))
        arguments = [bindings[variable] for variable in (*number.variables, *slots)]
        head = self._literal_text(f"members{shape_key(number)}", arguments)
        start = Body(variables=tuple(bindings.values()))
        return [Clause(head, _ranging(start + b)) for b in self._bodies(number.body, bindings)]

    def overflow(self, order: str, number: f.Aggregate, slots: tuple[Variable, ...]) -> Clause:
        """The clause that finds more named members than a count allows."""
        limit, bindings = Variable("_limit"), self._bind((*slots, Variable("_limit")))
        stated, _ = self._literal(f.Compare(order, number, limit), bindings)
        member = self._literal_text(
            f"members{shape_key(number)}", ["_", *(bindings[s] for s in slots)]
        )
        slack = "-1r1000000" if order == "<" else "0"
        goals = stated, f"exceeds({bindings[limit]},{slack},{member})"
        return Clause(CONTRADICTION, Body(goals, tuple(bindings.values())))

    def _bind(self, variables: tuple[Variable, ...]) -> dict[Variable, str]:
        return {variable: next(self._names) for variable in variables}

    def _heads(
        self, formula: Formula, bindings: Bindings, universals: tuple[str, ...], clause: Clause
    ) -> Iterator[Clause]:
        match formula:
            case f.And(parts):
                for n, part in enumerate(parts):
                    below = replace(clause, path=(*clause.path, n))
                    yield from self._heads(part, bindings, universals, below)
            case f.ForAll(variables, body, generic) if not (generic and clause.body.variables):
                names = self._bind(variables)
                added = Body(variables=tuple(names.values()))
                if generic:
                    number = self.symbols.generics.number(formula)
                    guards = "default", f"unblocked({number},[{','.join(names.values())}])"
                    added, clause = replace(added, goals=guards), replace(clause, generic=formula)
                clause = replace(clause, body=clause.body + added)
                yield from self._heads(
                    body, {**bindings, **names}, universals + added.variables, clause
                )
            case f.Implies(condition, body):
                for way in self._bodies(condition, bindings):
                    if _flattens_event(condition, body):
                        event, *roles = way.goals
                        way = replace(way, goals=(event, *(f"given({role})" for role in roles)))
                    below = replace(clause, body=clause.body + way)
                    yield from self._heads(body, bindings, universals, below)
            case f.Exists(variables, body):
                numbers = [next(self.symbols.skolem_ids) for _ in variables]
                terms = (f"s({number},[{','.join(universals)}])" for number in numbers)
                below = replace(clause, path=(*clause.path, *numbers))
                bindings = {**bindings, **dict(zip(variables, terms, strict=True))}
                yield from self._heads(body, bindings, universals, below)
            case _:
                for head, extra, denies in self._conclusions(formula, bindings, bool(universals)):
                    yield replace(
                        clause, head=head, body=_ranging(clause.body + extra), denies=denies
                    )

    def _conclusions(
        self, formula: Formula, bindings: Bindings, general: bool
    ) -> Iterator[tuple[str, Body, bool]]:
        positive = formula.body if isinstance(formula, f.Not) else formula
        if formula == f.FALSE:
            yield CONTRADICTION, Body(), False
            return
        if isinstance(positive, f.Compare) and is_test(formula):
            (left, right), goals = self._terms((positive.left, positive.right), bindings)
            if formula != f.Not(f.Compare("=", positive.left, positive.right)):
                test = "may_differ" if positive.operator == "=" else "unmeasured"
                yield DOUBT, Body((*goals, f"{test}({left},{right})")), False
                self.beyond_horn |= not general and left != right
        else:
            head, goals = self._literal(formula, bindings)
            yield head, Body(goals), False
            if isinstance(formula, f.Compare) and is_count(formula):
                self.counts.append(formula)
                return
            if isinstance(positive, f.Atom) or isinstance(formula, f.Extreme):
                return
            if formula is positive or not is_compound(positive):
                self.beyond_horn = True
                return
        for denial in self._bodies(f.opposite(formula), bindings):
            yield CONTRADICTION, denial, True

    def _bodies(self, condition: Formula, bindings: Bindings) -> list[Body]:
        if is_test(condition):
            return [self._test(condition, bindings)]
        if not is_compound(condition):
            stated = isinstance(condition, f.Atom | f.Extreme) or (
                isinstance(condition, f.Compare) and isinstance(condition.right, Variable)
            )
            self.beyond_horn |= not stated
            literal, goals = self._literal(condition, bindings)
            return [Body((*goals, literal))]
        if isinstance(condition, f.Exists):
            names = self._bind(condition.variables)
            start = Body(variables=tuple(names.values()))
            return [start + body for body in self._bodies(condition.body, {**bindings, **names})]
        ways = [self._bodies(part, bindings) for part in f.children(condition)]  # type: ignore[arg-type]
        if isinstance(condition, f.And):
            return [sum(bodies, Body()) for bodies in product(*ways)]
        return [Body(choices=(n,)) + body for n, bodies in enumerate(ways) for body in bodies]

    def _test(self, test: Formula, bindings: Bindings) -> Body:
        comparison = test.body if isinstance(test, f.Not) else test
        assert isinstance(comparison, f.Compare)
        (left, right), goals = self._terms((comparison.left, comparison.right), bindings)
        if comparison.operator == "=":
            goal = f"{'equal' if test is comparison else 'differ'}({left},{right})"
        else:
            order = (_ORDERS if test is comparison else _DENIED)[comparison.operator]
            goal = f"order({order},{left},{right})"
        return Body((*goals, goal))

    def _literal(self, formula: Formula, bindings: Bindings) -> tuple[str, tuple[str, ...]]:
        """The literal, and the goals that calculate its arguments."""
        positive = formula.body if isinstance(formula, f.Not) else formula
        if isinstance(positive, f.Atom) and f.Aggregate not in map(type, positive.args):
            key, terms = atom_key(positive), positive.args
        else:
            shape, terms = shape_of(positive)
            key = shape_key(shape)
        arguments, goals = self._terms(terms, bindings)
        return self._literal_text(key, arguments, negative=positive is not formula), goals

    def _literal_text(self, key: str, arguments: list[str], *, negative: bool = False) -> str:
        first, second, *_ = *arguments, "0", "0"
        number = self.symbols.predicate("+-"[negative] + key)
        return f"l({number},{first},{second},[{','.join(arguments[2:])}])"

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


def _is_flat(formula: Formula) -> TypeGuard[f.Atom]:
    """Whether it is an atom with nothing to calculate."""
    return type(formula) is f.Atom and f.depth(formula) <= 2


def _flattens_event(condition: Formula, conclusion: Formula) -> bool:
    """Such a rule looks only at roles that are stated as facts. Otherwise it would go round in
    circles with its converse, through every other kind of event that has those roles.
    """
    match f.conjuncts(condition), conclusion:
        case (f.Atom(event, [_]), *roles), f.Atom(name, arguments) if roles:
            signature = signature_of(name, len(arguments))
            names = [role_predicate(role) for role in signature.roles] if signature else []
            stated = [role.predicate if isinstance(role, f.Atom) else None for role in roles]
            return signature is not None and (event, stated) == (f"{signature.event}.event", names)
    return False


def _ranging(body: Body) -> Body:
    """Let each variable that no literal binds range over all things."""
    literals = "".join(goal for goal in body.goals if goal.startswith(("l(", "given(")))
    loose = (v for v in body.variables if f"{v}," not in literals and f"{v}]" not in literals)
    return body + Body(tuple(f"thing({variable})" for variable in loose))
