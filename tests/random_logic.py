"""Random forms, formulas and finite models, with an evaluator of their own."""

import operator
from itertools import combinations, product

import z3

from nelsp.errors import NelspError
from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.scopes import scope_tree
from nelsp.logic.syntax import parse_form

NOUNS, VERBS, NAMES = ("cat", "dog"), ("see", "like"), ("Ann", "Bo")
_ORDERS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def random_form(rng):
    """A form that meets every restriction, with any of the devices of Saparov 4.2."""
    while True:
        try:
            form = parse_form(_FormMaker(rng).clause(2, ()))
            scope_tree(form)
        except NelspError:
            continue
        if len(list(form.nodes())) <= 7:
            return form


class _FormMaker:
    def __init__(self, rng):
        self.rng, self.count, self.things = rng, 0, []

    def chance(self, p):
        return self.rng.random() < p

    def fresh(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def clause(self, depth, filled):
        name, indices = self.fresh("e"), []
        if depth == 2 and self.chance(0.1):
            return f"{name}: if({self.clause(1, ())}) then({self.clause(0, ())})"
        roles = [
            r for r in ("arg1", "arg2") if r not in filled and (r == "arg1" or self.chance(0.8))
        ]
        edges = " ".join(f"{role}({self.argument(depth, indices)})" for role in roles)
        self.rng.shuffle(indices)
        groups = [" ".join(indices)] if indices and self.chance(0.3) else indices
        brackets = ", ".join("-" * self.chance(0.2) + group for group in groups)
        head = "-" * self.chance(0.2) + name + (f"[{brackets}]" if brackets else "")
        return f"{head}: type({'-' * self.chance(0.05)}{self.rng.choice(VERBS)}) {edges}"

    def argument(self, depth, indices):
        if self.things and self.chance(0.2):
            return self.rng.choice(self.things)
        if self.chance(0.1):
            return f'{self.fresh("n")}: name("{self.rng.choice(NAMES)}")'
        marks = "^" * self.rng.choice((0, 0, 0, 1, 1, 2))
        name = self.fresh("x")
        if self.chance(0.5):
            return marks + "-" * self.chance(0.1) + self.thing(name, depth)
        indices.append(name)
        if self.chance(0.6):
            return self.thing(name, depth)
        size = self.rng.choice(("size(1)", "size(2)", "size(2)", "at_most(1)", "share(most)"))
        return f"{marks}{self.fresh('Set')}: set({self.thing(name, depth)}) {size}"

    def thing(self, name, depth):
        self.things.append(name)
        text = f"{name}: type({'-' * self.chance(0.15)}{self.rng.choice(NOUNS)})"
        while depth and self.chance(0.3):
            role = self.rng.choice(("arg1", "arg2"))
            text += f" {role}_of({self.clause(depth - 1, (role,))})"
        return text


def random_formula(rng, depth=3, bound=(), names=NAMES):
    """A closed formula over two nouns, one verb and equality."""

    def term():
        return rng.choice(bound) if bound and rng.random() < 0.75 else f.Constant(rng.choice(names))

    def part(bound=bound):
        return random_formula(rng, depth - 1, bound, names)

    kind = rng.choice("aanrieAAE" if depth else "a")
    if kind in "AE":
        x = f.Variable(f"x{len(bound)}")
        return (f.ForAll if kind == "A" else f.Exists)((x,), part((*bound, x)))
    if kind == "n":
        return f.Not(part())
    if kind in "rie":
        two = part(), part()
        return {"r": f.Or(two), "i": f.Implies(*two), "e": f.And(two)}[kind]
    if rng.random() < 0.1:
        return f.Compare("=", term(), term())
    if rng.random() < 0.4:
        return f.Atom("see", (term(), term()))
    return f.Atom(rng.choice(NOUNS), (term(),))


class Model:
    """Things are numbers. An event is a thing too, and a flat atom says that there is one."""

    def __init__(self, size, facts):
        self.things, self.facts = range(size), set(facts)
        for verb, e, x in product(VERBS, self.things, self.things):
            if (f"{verb}.event", e) not in self.facts:
                continue
            self.facts |= {(f"{verb}.{r}", x) for r in ("arg1", "arg2") if (r, e, x) in self.facts}
            if ("arg1", e, x) in self.facts:
                self.facts |= {(verb, x, y) for y in self.things if ("arg2", e, y) in self.facts}

    @classmethod
    def random(cls, rng, size):
        density = rng.choice((0.3, 0.5, 0.8))
        unary = product((*NOUNS, *(f"{verb}.event" for verb in VERBS)), range(size))
        binary = product(("arg1", "arg2"), range(size), range(size))
        return cls(size, [fact for fact in (*unary, *binary) if rng.random() < density])

    def holds(self, formula):
        return self._value(formula, {}, frozenset())

    def satisfies(self, sets):
        """Whether there are sets that fit. Z3 only searches among the truth values left open."""
        self._open = {}
        parts = [self._value(sets.claim, {}, sets.subsets)]
        for membership, meaning in sets.definitions.items():
            for values in self._assignments(membership.args, {}, sets.subsets):
                sides = (self._value(side, values, sets.subsets) for side in (membership, meaning))
                parts.append(_applied("=", *sides))
        solver = z3.SimpleSolver()
        declarations = "".join(f"(declare-const {name} Bool)" for name in self._open.values())
        solver.from_string(declarations + _applied("assert", _joined("and", parts)))
        return solver.check() == z3.sat

    def _assignments(self, variables, values, subsets):
        sizes = range(len(self.things) + 1)
        groups = [frozenset(c) for n in sizes for c in combinations(self.things, n)]
        for choice in product(*(groups if v in subsets else self.things for v in variables)):
            yield values | dict(zip(variables, choice, strict=True))

    def _value(self, e, values, subsets):
        """A truth value or thing, or SMT-LIB text where it depends on the sets."""

        def value(part, values=values):
            return self._value(part, values, subsets)

        def instances():
            return (value(e.body, v) for v in self._assignments(e.variables, values, subsets))

        match e:
            case f.Variable():
                return values[e]
            case f.Constant(name):
                return NAMES.index(name)
            case Quantity():
                return int(e.value)
            case f.Not(body):
                inner = value(body)
                return f"(not {inner})" if isinstance(inner, str) else not inner
            case f.And(parts) | f.Or(parts):
                return _joined("and" if isinstance(e, f.And) else "or", map(value, parts))
            case f.Implies(condition, body):
                return value(f.Or((f.Not(condition), body)))
            case f.ForAll() | f.Exists():
                return _joined("and" if isinstance(e, f.ForAll) else "or", instances())
            case f.Aggregate(operator="count"):
                ones = list(instances())
                if any(isinstance(one, str) for one in ones):
                    return _applied("+", 0, *(_applied("ite", one, 1, 0) for one in ones))
                return sum(ones)
            case f.Compare(order, left, right):
                sides = value(left), value(right)
                is_open = any(isinstance(side, str) for side in sides)
                return _applied(order, *sides) if is_open else _ORDERS[order](*sides)
        return self._atom(e.predicate, *map(value, e.args))

    def _atom(self, predicate, *args):
        if predicate.startswith("∈"):
            return self._open.setdefault((predicate, args), f"in{len(self._open)}")
        if predicate.startswith("⊆"):
            return _joined("and", (self._atom(f"∈{predicate[1:]}", x, *args[1:]) for x in args[0]))
        if predicate == "size":
            return len(args[0]) == args[1]
        return args[0] in args[1] if predicate == "member" else (predicate, *args) in self.facts


def _applied(function, *args):
    return f"({function} {' '.join(str(arg).lower() for arg in args)})"


def _joined(connective, parts):
    decisive, open_parts = connective == "or", []
    for part in parts:
        if part is decisive:
            return decisive
        if isinstance(part, str):
            open_parts.append(part)
    return _applied(connective, *open_parts) if open_parts else not decisive
