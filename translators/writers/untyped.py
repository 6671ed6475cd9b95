"""Writes formulas for provers that know no arithmetic: TPTP's FOF, and NLTK's logic.

A quantity is a constant, and `less` orders the quantities that occur. A sum, a large count or
the content of a belief is a function about which nothing more is said.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import combinations, pairwise

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.quantities import Quantity, by_dimension
from nelsp.logic.shapes import shape_of
from nelsp.logic.syntax import parse_formula
from nelsp.translators.writers.elementary import Elementary
from nelsp.translators.writers.statements import Statement, Symbols, second_names

_OPERATIONS = {"+": "plus", "-": "minus", "*": "times", "/": "divide"}
_ORDER = "forall x. ~(x < x)", "forall x y z. x < y & y < z -> x < z"
_MAX_PAIRED_NAMES = 10
_BIT = "name.bit"
_Names = Mapping[Variable, str]


class UntypedWriter(ABC):
    negation: str
    implication: str
    truth: str
    falsity: str
    variable: str
    """The letter before a variable's number."""

    def __init__(self) -> None:
        self.symbols = Symbols()
        self._elementary = Elementary()
        self._names: dict[Term, None] = {}
        self._remarks: dict[str, None] = {}

    @abstractmethod
    def quantified(self, binder: f.Binder, variables: list[str], body: str) -> str: ...

    @abstractmethod
    def functor(self, key: Hashable, name: str) -> str:
        """The symbol for a predicate, function or constant."""

    def name(self, term: Term, text: str) -> str:
        return self.functor(term, text)

    def text(self, formula: Formula | f.Which) -> str:
        return self._formula(self._elementary.rewrite(formula), {}, 0)

    def remarks(self) -> list[str]:
        """What the texts so far leave out."""
        return [*self._elementary.remarks(), *self._remarks]

    def with_background(self, statements: Iterable[Statement]) -> Iterator[Statement]:
        """The statements, and once their texts are written, what those take for granted."""
        statements = list(statements)
        yield from statements
        second = second_names(statements)
        yield from self._background([name for name in self._names if name not in second])

    def _background(self, names: list[Term]) -> Iterator[Statement]:
        """That the names differ, and what `less` means if it was used."""
        if len(names) <= _MAX_PAIRED_NAMES:
            pairs = (pair for pair in combinations(names, 2) if len(by_dimension(pair)[1]) < 2)
            yield from (Statement(f.Not(f.Compare("=", *pair))) for pair in pairs)
        else:
            self._remark(f"Names differ, as each has its own pattern of {_BIT}.N.")
            yield from map(Statement, _patterns(names))
        if "<" in self.symbols.given:
            yield from (Statement(parse_formula(axiom)) for axiom in _ORDER)
            numbers = (name for name in names if isinstance(name, Quantity))
            for low, high in pairwise(sorted(numbers, key=lambda q: (q.dimension, q.magnitude))):
                if low.dimension == high.dimension:
                    yield Statement(f.Compare("<", low, high))

    def _remark(self, text: str) -> None:
        self._remarks[text] = None

    def _formula(self, formula: Formula | f.Which, names: _Names, depth: int) -> str:
        def joined(connective: str, *parts: Formula) -> str:
            return f"({f' {connective} '.join(self._formula(p, names, depth) for p in parts)})"

        match formula:
            case f.Not(body):
                return self.negation + self._formula(body, names, depth)
            case f.And(parts):
                return joined("&", *parts) if parts else self.truth
            case f.Or(parts):
                return joined("|", *parts) if parts else self.falsity
            case f.Implies(condition, body):
                return joined(self.implication, condition, body)
            case f.Atom(predicate, args):
                return self._applied((predicate, len(args)), predicate, args, names)
            case f.Compare("=", left, right):
                return f"({self._term(left, names)} = {self._term(right, names)})"
            case f.Compare("<=" | ">=" as order, left, right):
                return joined("|", f.Compare(order[0], left, right), f.Compare("=", left, right))
            case f.Compare(order, left, right):
                self._remark(
                    "Left out: all about order but that it is strict and ranks the numbers."
                )
                sides = (left, right) if order == "<" else (right, left)
                return self._applied("<", "less", sides, names)
        bound = {v: f"{self.variable}{n}" for n, v in enumerate(formula.variables, depth + 1)}
        inside = self._formula(formula.body, {**names, **bound}, depth + len(bound))
        return self.quantified(formula, list(bound.values()), inside)

    def _term(self, term: Term, names: _Names) -> str:
        match term:
            case Variable():
                return names[term]
            case f.Arithmetic(operator, left, right):
                self._remark("Left out: the values of plus, minus, times and divide.")
                return self._applied(operator, _OPERATIONS[operator], (left, right), names)
            case f.Aggregate():
                shape, terms = shape_of(term)
                self._remark(f"Left out: that {self.functor(shape, term.operator)} is {shape}.")
                return self._applied(shape, term.operator, terms, names)
            case f.Constant(name) | f.Symbol(name):
                return self._name(term, name)
            case Quantity() | f.Entity(named=True):
                return self._name(term, str(term))
        return self.functor(term, f"thing{term.id}")

    def _name(self, term: Term, text: str) -> str:
        symbol = self.name(term, text)
        if term not in self._names and text not in symbol and text.replace(" ", "_") != symbol:
            self._remark(f"{symbol} is {text}")
        self._names[term] = None
        return symbol

    def _applied(self, key: Hashable, name: str, terms: tuple[Term, ...], names: _Names) -> str:
        symbol = self.functor(key, name)
        return f"{symbol}({','.join(self._term(t, names) for t in terms)})" if terms else symbol


def _patterns(names: list[Term]) -> Iterator[Formula]:
    """Bit 0 marks the quantities. The things, and each dimension, have their own further bits."""
    things, groups = by_dimension(names)
    first = 1
    for group in (things, *groups):
        places = [0, *range(first, first := first + len(group).bit_length())]
        for number, name in enumerate(group):
            pattern = 2 * number + isinstance(name, Quantity)
            bits = (f.Atom(f"{_BIT}.{place}", (name,)) for place in places)
            yield f.conjoin(bit if pattern >> n & 1 else f.Not(bit) for n, bit in enumerate(bits))
