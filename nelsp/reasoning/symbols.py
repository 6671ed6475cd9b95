"""Numbers for everything that goes to Prolog, so that no text of a user's ever does."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from itertools import count
from typing import Any, Generic, TypeVar

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Term, Variable
from nelsp.logic.quantities import Quantity, in_base_units

_Key = TypeVar("_Key", bound=Hashable)
Bindings = Mapping[Variable, str]
"""The Prolog text for each variable in scope."""


class Numbering(Generic[_Key]):
    """From 1, as 0 is padding."""

    def __init__(self) -> None:
        self._numbers: dict[_Key, int] = {}
        self._keys: list[_Key] = []

    def number(self, key: _Key) -> int:
        if key not in self._numbers:
            self._keys.append(key)
            self._numbers[key] = len(self._keys)
        return self._numbers[key]

    def key(self, number: int) -> _Key:
        return self._keys[number - 1]


class Symbols:
    def __init__(self) -> None:
        self.predicates: Numbering[Hashable] = Numbering()
        self.skolem_ids = count(1)
        self._terms: Numbering[Term] = Numbering()
        self._bases: Numbering[str] = Numbering()
        self._written: dict[Quantity, Quantity] = {}
        self._witness_ids = count(1)
        self._witnesses: dict[str, f.Witness] = {}
        self._skolem_terms: dict[Term, str] = {}

    def new_witness(self) -> f.Witness:
        return f.Witness(next(self._witness_ids))

    def new_stranger(self) -> f.Constant:
        """A thing that is distinct from all that have names."""
        return f.Constant(f"stranger {next(self._witness_ids)}")

    def encode(self, term: Term, bindings: Bindings) -> str:
        """The Prolog text of a variable or constant."""
        if isinstance(term, Variable):
            return bindings[term]
        if isinstance(term, Quantity):
            self._written.setdefault(term, term)
            powers = sorted((self._bases.number(base), power) for base, power in term.dimension)
            return _quantity(term.magnitude, powers)
        if term in self._skolem_terms:
            return self._skolem_terms[term]
        unnamed = isinstance(term, f.Witness) or (isinstance(term, f.Entity) and not term.named)
        number = self._terms.number(term)
        return f"a({number})" if unnamed else str(number)

    def decode(self, value: Any) -> Term:
        """The term for a value in a reply. A Skolem term becomes a witness."""
        if isinstance(value, int):
            return self._terms.key(value)
        if value[0] == 0:
            return self._terms.key(value[1])
        if value[0] == 1:
            return self.skolem(value[1], [self.decode(argument) for argument in value[2:]])
        dimension = sorted((self._bases.key(base), power) for base, power in value[3:])
        quantity = in_base_units(Fraction(value[1], value[2]), tuple(dimension))
        return self._written.get(quantity, quantity)

    def skolem(self, number: int, arguments: list[Term]) -> f.Witness:
        text = f"s({number},[{','.join(self.encode(term, {}) for term in arguments)}])"
        if text not in self._witnesses:
            self._witnesses[text] = self.new_witness()
            self._skolem_terms[self._witnesses[text]] = text
        return self._witnesses[text]

    def is_skolem(self, term: Term) -> bool:
        return term in self._skolem_terms


def _quantity(magnitude: Fraction, powers: list[tuple[int, int]]) -> str:
    number = str(magnitude).replace("/", "r")
    return f"q({number},[{','.join(f'{base}-({power})' for base, power in powers)}])"
