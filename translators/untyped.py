"""Writes formulas for provers that know no arithmetic: TPTP's FOF, and NLTK's logic.

A quantity is a constant, and `less` orders the quantities that occur. A sum, a large count or
the content of a belief is a function about which nothing more is said.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from itertools import pairwise

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.shapes import shape_of
from nelsp.logic.syntax import parse_formula
from nelsp.translators.elementary import Elementary
from nelsp.translators.statements import Statement, Symbols

_OPERATIONS = {"+": "plus", "-": "minus", "*": "times", "/": "divide"}
_ORDER = "forall x. ~(x < x)", "forall x y z. x < y & y < z -> x < z"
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
        self._remarks: dict[str, None] = {}

    @abstractmethod
    def quantified(self, binder: f.Binder, variables: list[str], body: str) -> str: ...

    @abstractmethod
    def functor(self, key: Hashable, name: str) -> str:
        """A predicate or function, or a constant that may equal any other."""

    @abstractmethod
    def name(self, term: Term, text: str) -> str:
        """A constant that differs from all other such."""

    def text(self, formula: Formula | f.Which) -> str:
        return self._formula(self._elementary.rewrite(formula), {}, 0)

    def remarks(self) -> list[str]:
        """What the texts so far leave out."""
        return [*self._elementary.remarks(), *self._remarks]

    def order(self) -> Iterator[Statement]:
        """What `less` means, if the texts so far use it."""
        if "<" not in self.symbols.given:
            return
        yield from (Statement(parse_formula(axiom)) for axiom in _ORDER)
        numbers = (key for key in self.symbols.given if isinstance(key, Quantity))
        for low, high in pairwise(sorted(numbers, key=lambda q: (q.dimension, q.magnitude))):
            if low.dimension == high.dimension:
                yield Statement(f.Compare("<", low, high))

    def remark(self, text: str) -> None:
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
                self.remark(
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
                self.remark("Left out: the values of plus, minus, times and divide.")
                return self._applied(operator, _OPERATIONS[operator], (left, right), names)
            case f.Aggregate():
                shape, terms = shape_of(term)
                self.remark(f"Left out: that {self.functor(shape, term.operator)} is {shape}.")
                return self._applied(shape, term.operator, terms, names)
            case f.Constant(name) | f.Symbol(name):
                return self.name(term, name)
            case Quantity() | f.Entity(named=True):
                return self.name(term, str(term))
        return self.functor(term, f"thing{term.id}")

    def _applied(self, key: Hashable, name: str, terms: tuple[Term, ...], names: _Names) -> str:
        symbol = self.functor(key, name)
        return f"{symbol}({','.join(self._term(t, names) for t in terms)})" if terms else symbol
