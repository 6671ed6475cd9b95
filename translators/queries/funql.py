"""Translates FunQL to first-order questions.

FunQL knows a thing by a name and a qualifier, as in `cityid('springfield', 'il')`, and so does the
translation. A function `f` that filters becomes `funql_f(name, qualifier)`. `f_1` and `f_2` follow
the relation `funql_f` between two such pairs, forwards and backwards. A number has the qualifier
`@number`. What these predicates mean is left to a theory, such as theories/geobase.theory.
"""

from fractions import Fraction

from nelsp.errors import NotUnderstood
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.simplify import simplify
from nelsp.translators.queries.funql_terms import Term

MAX_SUPERLATIVES = 6
"""Each one states its argument two or three times."""

_NUMBER, _NOTHING = f.Symbol("number"), f.Symbol("nothing")
_ZERO, _ONE = Quantity(Fraction(0)), Quantity(Fraction(1))
_UNSUFFIXED = {"size": "size_1", "len": "len_1", "longer": "longer_2"}
_SUPERLATIVES = {
    "largest": ("greatest", "size"),
    "smallest": ("least", "size"),
    "highest": ("greatest", "elevation"),
    "lowest": ("least", "elevation"),
    "longest": ("greatest", "len"),
    "shortest": ("least", "len"),
}
_BY_MEASURE = {"largest_one": "greatest", "smallest_one": "least"}
_BY_COUNT = {"most": "greatest", "fewest": "least"}
_RANKING = {*_SUPERLATIVES, *_BY_MEASURE, *_BY_COUNT}

_Thing = tuple[Variable, Variable]


def funql_question(term: Term) -> f.Which:
    """The question that asks for the names or numbers that the term denotes."""
    if sum(part.head in _RANKING for part in term.subterms()) > MAX_SUPERLATIVES:
        raise NotUnderstood(f"it has more than {MAX_SUPERLATIVES} superlatives")
    name, qualifier = thing = _thing(0)
    return f.Which((name,), simplify(f.Exists((qualifier,), _member(term, thing, 1))))


def _thing(depth: int) -> _Thing:
    return Variable(f"x{depth}"), Variable(f"q{depth}")


def _member(term: Term, thing: _Thing, depth: int) -> Formula:
    """That the thing is among those that the term denotes. Variables from `depth` on are unused."""
    other = _thing(depth)
    match term.head, term.args:
        case _, () if term.is_constant:
            return _is(thing, _constant(term), *(() if term.quoted else (_NUMBER,)))
        case "all", ():
            return f.TRUE
        case "answer" | "each", (inner,):
            return _member(inner, thing, depth)
        case "intersection", (first, second):
            return f.conjoin((_member(first, thing, depth), _member(second, thing, depth)))
        case "exclude", (first, second):
            return f.conjoin((_member(first, thing, depth), _not_known(second, thing, depth)))
        case "count", (inner,):
            return f.conjoin((_count(inner, thing[0], depth), f.Compare("=", thing[1], _NUMBER)))
        case "sum", (measure,):
            value = Variable(f"v{depth}")
            total = f.Aggregate((value, *other), _measured(measure, other, value, depth + 1), "sum")
            return f.And((f.Compare("=", total, thing[0]), f.Compare("=", thing[1], _NUMBER)))
        case head, (_,) if head in _RANKING:
            return _extreme(term, thing, depth)
        case head, (_, *_) if head.endswith("id") and _identifies(term):
            given = (_constant(arg) for arg in term.args if arg.is_constant)
            return f.conjoin((_atom(head.removesuffix("id"), *thing), _is(thing, *given)))
        case _, (inner,) if _is_relation(term):
            link = _link(term, thing, other)
            return f.Exists(other, f.conjoin((_member(inner, other, depth + 1), link)))
        case head, (inner,):
            return f.conjoin((_member(inner, thing, depth), _atom(head, *thing)))
    raise NotUnderstood(f"FunQL has no {term.head} with {len(term.args)} arguments")


def _extreme(term: Term, thing: _Thing, depth: int) -> Formula:
    """Finds the best value and then the things that have it, because a thing is two variables."""
    (inner,) = term.args
    if term.head in _SUPERLATIVES:
        operator, attribute = _SUPERLATIVES[term.head]
        inner = Term(f"{attribute}_1", (inner,))
    else:
        operator = (_BY_MEASURE | _BY_COUNT)[term.head]
    valued = _counted if term.head in _BY_COUNT else _measured
    rival = _thing(depth)
    best, value, same = (Variable(f"{stem}{depth}") for stem in "bvw")
    scored, measure = valued(inner, rival, value, depth + 1), f.Compare("=", same, value)
    parts: list[Formula] = [
        f.Extreme((value, same), f.Exists(rival, scored), measure, best, operator),
        valued(inner, thing, best, depth + 1),
    ]
    if term.head in _BY_COUNT:
        # Implied by the rest. With the best names found first, only theirs are counted again.
        names = f.Exists((rival[1],), scored)
        parts.insert(0, f.Extreme((rival[0], value), f.TRUE, names, thing[0], operator))
    return f.Exists((best,), f.conjoin(parts))


def _measured(term: Term, thing: _Thing, value: Variable, depth: int) -> Formula:
    """For `population_1(S)`: the thing is in S, and has this value."""
    if not _is_relation(term):
        raise NotUnderstood(f"{term} is not a measure of things")
    link = _link(term, (value, _NUMBER), thing)
    return f.conjoin((_member(term.args[0], thing, depth), link))


def _counted(term: Term, thing: _Thing, value: Variable, depth: int) -> Formula:
    """For `state(next_to_2(S))`: the thing is a state, and next to this many things in S."""
    filters = []
    while not _is_relation(term):
        if (
            len(term.args) != 1
            or term.head in (*_RANKING, "count", "sum")
            or term.args[0].is_constant
        ):
            raise NotUnderstood(f"there is no relation to count by in {term}")
        filters.append(_atom(term.head, *thing))
        term = term.args[0]
    other = _thing(depth)
    related = f.conjoin((_member(term.args[0], other, depth + 1), _link(term, thing, other)))
    number = f.Compare("=", f.Aggregate(other, related, "count"), value)
    return f.conjoin((*filters, f.Exists(other, related), number))


def _count(term: Term, value: Variable, depth: int) -> Formula:
    """Sums ones and a zero, because the reasoner does not take none known for a count of 0."""
    member, share = _thing(depth), Variable(f"v{depth}")
    ones = f.conjoin((_member(term, member, depth + 1), f.Compare("=", share, _ONE)))
    zero = f.conjoin((_is(member, _NOTHING, _NOTHING), f.Compare("=", share, _ZERO)))
    return f.Compare("=", f.Aggregate((share, *member), f.Or((ones, zero)), "sum"), value)


def _not_known(term: Term, thing: _Thing, depth: int) -> Formula:
    """Denies membership by a count, which is taken over what is known, as FunQL means it to be."""
    truth = Variable(f"t{depth}")
    zero, one = (f.Compare("=", truth, number) for number in (_ZERO, _ONE))
    values = f.Or((zero, f.conjoin((one, _member(term, thing, depth + 1)))))
    return f.Compare("=", f.Aggregate((truth,), values, "count"), _ONE)


def _identifies(term: Term) -> bool:
    name, *rest = term.args
    return name.is_constant and len(rest) < 2 and all(a.quoted or a == Term("_") for a in rest)


def _is_relation(term: Term) -> bool:
    return len(term.args) == 1 and _UNSUFFIXED.get(term.head, term.head)[-2:] in ("_1", "_2")


def _link(term: Term, result: tuple[f.Term, f.Term], argument: _Thing) -> Formula:
    relation, _, side = _UNSUFFIXED.get(term.head, term.head).rpartition("_")
    return _atom(relation, *((*argument, *result) if side == "1" else (*result, *argument)))


def _atom(function: str, *args: f.Term) -> Formula:
    return f.Atom(f"funql_{function}", args)


def _is(thing: _Thing, *values: f.Term) -> Formula:
    return f.conjoin(f.Compare("=", *pair) for pair in zip(thing, values, strict=False))


def _constant(term: Term) -> f.Term:
    return f.Constant(term.head) if term.quoted else Quantity(Fraction(term.head))
