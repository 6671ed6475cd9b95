"""Random theories, and their exact consequences by truth tables.

The theories are universal and the claims ground, so models of just the named things settle all.
A truth table is an integer with one bit for each model.
"""

from functools import reduce
from itertools import product
from operator import and_, or_

from nelsp.logic import formulas as f
from nelsp.logic.syntax import parse_formula

NAMES = ("ann", "bo", "cy")
UNARY = ("red", "big", "old")
ATOMS = [f"{p}({a})" for p in UNARY for a in NAMES]
ATOMS += [f"near({a}, {b})" for a in NAMES for b in NAMES]
ALL = (1 << (1 << len(ATOMS))) - 1


def _column(n):
    block = 1 << n
    return ALL // ((1 << 2 * block) - 1) * (((1 << block) - 1) << block)


_COLUMNS = {parse_formula(atom): _column(n) for n, atom in enumerate(ATOMS)}


def models(text):
    return _table(parse_formula(text))


def _table(formula):
    match formula:
        case f.Not(body):
            return ALL ^ _table(body)
        case f.And(parts):
            return reduce(and_, map(_table, parts), ALL)
        case f.Or(parts):
            return reduce(or_, map(_table, parts), 0)
        case f.Implies(condition, body):
            return (ALL ^ _table(condition)) | _table(body)
        case f.Compare("=", left, right):
            return ALL * (left == right)
        case f.ForAll(variables):
            tuples = product(map(f.Constant, NAMES), repeat=len(variables))
            return reduce(and_, (_table(f.instance(formula, terms)) for terms in tuples))
    return _COLUMNS[formula]


def statement(random, *, horn):
    def atom(terms):
        if random.random() < 0.4:
            return f"near({random.choice(terms)}, {random.choice(terms)})"
        return f"{random.choice(UNARY)}({random.choice(terms)})"

    def literal(terms):
        return "~" * (random.random() < 0.25) + atom(terms)

    roll, terms = random.random(), ["x", "x", "x", "y", "y", random.choice(NAMES)]
    if roll < 0.4:
        return literal(NAMES)
    if roll < 0.5:
        return random.choice(
            [
                "forall x y z. near(x, y) & near(y, z) -> near(x, z)",
                "forall x y. near(x, y) -> near(y, x)",
                "forall x y z. near(x, y) & near(x, z) -> y = z",
                "forall x. {}(x) <-> {}(x)".format(*random.sample(UNARY, 2)),
            ]
        )
    if not horn and roll < 0.65:
        return f"{literal(NAMES)} | {literal(NAMES)}"
    condition = " & ".join(
        (atom if horn else literal)(terms) for _ in range(random.choice([1, 1, 2]))
    )
    head = literal(terms) if horn or roll < 0.85 else f"{literal(terms)} | {literal(terms)}"
    return f"forall x y. {condition} -> {head}"
