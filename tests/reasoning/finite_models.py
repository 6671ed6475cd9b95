"""Random theories, and their exact consequences in finite models.

Nothing is said to exist but at the top of a statement, so a theory with a model has one with the
named things and a few others. Each formula is spelled out over those, and a SAT solver goes through
the models. It sees no quantifier, no number and no equality.
"""

import operator
from functools import cache
from itertools import product

import z3

from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.syntax import parse_formula

NAMES = ("ann", "bo", "cy")
UNARY = ("red", "big", "old")
ATOMS = [f"{p}({a})" for p in UNARY for a in NAMES]
ATOMS += [f"near({a}, {b})" for a in NAMES for b in NAMES]
OTHERS = 4
"""So many things without names may exist. The counts of one theory promise no more."""
YEARS = [year for named in (1900, 1905, 1910) for year in range(named - 3, named + 1)]
YEARS += [1911, 1912, 1913]
"""With room for three births between any two years that a statement names."""
_ORDERS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


_ATOMS = {}


class Models:
    """Those of the statements that have been added."""

    def __init__(self):
        self._solver = z3.SimpleSolver()

    def add(self, text):
        self._solver.add(_parsed(text))

    def allow(self, *texts):
        return self._solver.check(*map(_parsed, texts)) == z3.sat

    def verdict(self, text, *given):
        if not self.allow(f"~({text})", *given):
            return "yes"
        return "unknown" if self.allow(text, *given) else "no"


@cache
def _parsed(text):
    formula = _spelled(parse_formula(text), {})
    (parsed,) = z3.parse_smt2_string(f"(assert {formula})", decls=_ATOMS)
    return parsed


def _atom(*parts):
    name = "_".join(map(str, parts))
    if name not in _ATOMS:
        _ATOMS[name] = z3.Bool(name)
    return name


def _instances(binder, values):
    """Each with the condition that its things exist. The variables t and u are years."""
    things = (*NAMES, *(f"other{n}" for n in range(OTHERS)))
    ranges = (YEARS if v.name in "tu" else things for v in binder.variables)
    for chosen in product(*ranges):
        there = [_atom("exists", x) for x in chosen if str(x).startswith("other")]
        body = _spelled(binder.body, values | dict(zip(binder.variables, chosen, strict=True)))
        yield f"(and true {' '.join(there)})", body


def _spelled(e, values):
    match e:
        case f.Variable():
            return values[e]
        case f.Constant(name):
            return name
        case Quantity():
            return int(e.value)
        case f.Atom(predicate, args):
            return _atom(predicate, *(_spelled(a, values) for a in args))
        case f.ForAll():
            return f"(and {' '.join(f'(=> {a} {b})' for a, b in _instances(e, values))})"
        case f.Exists():
            return f"(or {' '.join(f'(and {a} {b})' for a, b in _instances(e, values))})"
        case f.Compare(order, f.Aggregate() as count, bound):
            members = " ".join(f"(and {a} {b})" for a, b in _instances(count, values))
            size = int(bound.value)
            most, least = f"((_ at-most {size}) {members})", f"((_ at-least {size}) {members})"
            return {"<=": most, ">=": least, "=": f"(and {most} {least})"}[order]
        case f.Compare(order, left, right):
            sides = _spelled(left, values), _spelled(right, values)
            return str(_ORDERS[order](*sides)).lower()
    word = {f.Not: "not", f.And: "and", f.Or: "or", f.Implies: "=>"}[type(e)]
    return f"({word} {' '.join(_spelled(part, values) for part in f.children(e))})"


def theory(random, size, *, guarded):
    """With `guarded`, its general statements are only about the things that are `here`."""

    def atom(terms):
        if random.random() < 0.35:
            return f"near({random.choice(terms)}, {random.choice(terms)})"
        return f"{random.choice(UNARY)}({random.choice(terms)})"

    def literal(terms):
        return "~" * (random.random() < 0.25) + atom(terms)

    def rule(variables, condition, head):
        guards = [f"here({v})" for v in variables.split() if guarded and v not in "tu"]
        return f"forall {variables}. {' & '.join((*guards, condition))} -> {head}"

    def count():
        members = ["here(x)"] * guarded + [f"{random.choice(UNARY)}(x)"]
        members += [literal(["x", "x", random.choice(NAMES)])] * (random.random() < 0.4)
        order = random.choice(["<=", "<=", "=", ">="]) if promises else "<="
        del promises[: order != "<="]
        return f"count{{x: {' & '.join(members)}}} {order} {random.choice([1, 2])}"

    def time():
        name, kind, order = random.choice(NAMES), random.choice(UNARY), random.choice("<>")
        return random.choice(
            [
                f"born({name}, {random.choice([1900, 1910])})",
                f"exists t. born({name}, t) & t {order} {random.choice([1900, 1905])}",
                rule("x t", f"born(x, t) & t {order} 1905", f"{kind}(x)"),
                rule("x y t u", "born(x, t) & born(y, u) & t < u", "near(x, y)"),
            ]
        )

    def statement():
        roll, terms = random.random(), ["x", "x", "x", "y", "y", random.choice(NAMES)]
        if roll < 0.28:
            return literal(NAMES)
        if roll < 0.4:
            return f"{literal(NAMES)} | {literal(NAMES)}"
        if roll < 0.5:
            return count()
        if roll < 0.58 or (has_times and roll < 0.75):
            return time() if has_times else f"{atom(NAMES)} | {atom(NAMES)}"
        if roll > 0.9:
            return random.choice(
                [
                    rule("x y z", "near(x, y) & near(y, z)", "near(x, z)"),
                    rule("x y", "near(x, y)", "near(y, x)"),
                    rule("x y z", "near(x, y) & near(x, z)", "y = z"),
                ]
            )
        condition = " & ".join(literal(terms) for _ in range(random.choice([1, 1, 2])))
        heads = (literal(terms) for _ in range(random.choice([1, 1, 2])))
        return rule("x y", condition, " | ".join(heads))

    promises, has_times = [None] * (OTHERS // 2), random.random() < 0.4
    once = [rule("x t u", "born(x, t) & born(x, u)", "t = u")] * has_times
    return [" & ".join(f"here({n})" for n in NAMES), *once, *(statement() for _ in range(size))]


def padding(*, things):
    """Rules with the same predicates that change nothing, and perhaps statements of each sort about
    things that are not `here`.
    """
    for n in range(102):
        kind, other = UNARY[n % 3], UNARY[(n + 1) % 3]
        yield f"forall x. kind{n}(x) -> {kind}(x)"
        yield f"forall x. {kind}(x) & sort{n}(x) -> ~trait{n}(x)"
        yield f"forall x y. link{n}(x, y) -> near(x, y) | near(y, x)"
        yield f"generally x. breed{n}(x) -> ~{kind}(x)"
        if things:
            yield f"kind{n}(p{n}) & near(p{n}, p{n // 2}) & ~{other}(q{n}) & born(p{n}, {1800 + n})"
            yield f"{kind}(q{n}) | near(q{n}, p{n})"
            yield f"count{{x: {kind}(x) & part(x, p{n})}} = 2"
            yield f"exists t. born(q{n}, t) & t > 1900"
