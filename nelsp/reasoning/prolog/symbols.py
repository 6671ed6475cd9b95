"""Numbers for everything that goes to Prolog, so that no text of a user's ever does."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Any, Generic, TypeVar

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Term, Variable
from nelsp.logic.quantities import Quantity, in_base_units

_Key = TypeVar("_Key", bound=Hashable)
Bindings = Mapping[Variable, str]
"""The Prolog text for each variable in scope."""
_ENTITY, _WITNESS, _STRANGER, _OTHER = _SORTS = range(4)
"""The remainder of a term's number tells its sort, so that most terms need no table."""
SAME, COMPARED = "=", "<"
"""The keys of predicates 1 and 2: see prolog/terms.pl."""
_COMPUTED = "{count{", "{greatest{", "{least{"
"""How the keys of counts and superlatives start."""


class Stranger(f.Constant):
    """A thing that is distinct from all that have names."""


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

    def __len__(self) -> int:
        return len(self._keys)

    def key(self, number: int) -> _Key:
        return self._keys[number - 1]


class Symbols:
    def __init__(self) -> None:
        self.generics: Numbering[f.ForAll] = Numbering()
        self._functions = count(2, 2)
        self.entities: dict[int, f.Entity] = {}
        """The named ones that have been decoded."""
        self.uses = Counter[int]()
        """How often each predicate has come in a clause."""
        self.sorted_predicates: list[str] = []
        """What Prolog is to be told of predicates, as `role(P)` or `computed(P)`."""
        self._predicates: Numbering[str] = Numbering()
        for key in (SAME, COMPARED):
            self._predicates.number(key)
        self._terms: Numbering[Term] = Numbering()
        self._bases: Numbering[str] = Numbering()
        self._written: dict[Quantity, Quantity] = {}
        self._witness_ids = count(1)
        self._witnesses: dict[str, f.Witness] = {}
        self._skolem_terms: dict[Term, str] = {}

    def predicate(self, signed: str) -> int:
        """The number for a sign and the key of an atom or shape."""
        known = len(self._predicates)
        number = self._predicates.number(signed[1:])
        if number > known and is_role(signed[1:]):
            self.sorted_predicates.append(f"role({number})")
        elif number > known and signed.startswith(_COMPUTED, 1):
            self.sorted_predicates.append(f"computed({number})")
        return -number if signed[0] == "-" else number

    def note_uses(self, formula: f.Formula) -> None:
        """For one that has no clauses yet."""
        self.uses.update(self.predicate("+" + atom_key(x)) for x in f.parts_of(formula, f.Atom))

    def signed_key(self, predicate: int) -> str:
        return "+-"[predicate < 0] + self._predicates.key(abs(predicate))

    def new_function(self, is_generic: bool = False) -> int:
        """For Skolem terms. It is odd if they stand for what a generic statement brings in."""
        return next(self._functions) + is_generic

    def new_witness(self) -> f.Witness:
        return f.Witness(next(self._witness_ids))

    def new_stranger(self) -> f.Constant:
        return Stranger(f"stranger {next(self._witness_ids)}")

    def encode(self, term: Term, bindings: Bindings) -> str:
        """The Prolog text of a variable or constant."""
        match term:
            case f.Entity():
                return _numbered(term.id, _ENTITY, named=term.named)
            case Variable():
                return bindings[term]
            case Quantity():
                self._written.setdefault(term, term)
                powers = sorted((self._bases.number(base), n) for base, n in term.dimension)
                return _quantity(term.magnitude, powers)
            case f.Witness(number):
                return self._skolem_terms.get(term) or _numbered(number, _WITNESS, named=False)
            case Stranger(name):
                return _numbered(int(name.split()[1]), _STRANGER, named=True)
        return _numbered(self._terms.number(term), _OTHER, named=True)

    def decode(self, value: Any) -> Term:
        """The term for a value in a reply. A Skolem term becomes a witness."""
        if isinstance(value, int):
            return self._thing(value, named=True)
        if value[0] == 0:
            return self._thing(value[1], named=False)
        if value[0] == 1:
            return self.skolem(value[1], [self.decode(argument) for argument in value[2:]])
        dimension = sorted((self._bases.key(base), power) for base, power in value[3:])
        quantity = in_base_units(Fraction(value[1], value[2]), tuple(dimension))
        return self._written.get(quantity, quantity)

    def skolem(self, number: int, arguments: Iterable[Term]) -> f.Witness:
        text = f"s({number},[{','.join(self.encode(term, {}) for term in arguments)}])"
        if text not in self._witnesses:
            self._witnesses[text] = self.new_witness()
            self._skolem_terms[self._witnesses[text]] = text
        return self._witnesses[text]

    def is_skolem(self, term: Term) -> bool:
        return term in self._skolem_terms

    def forget_witnesses(self) -> None:
        self._witnesses.clear()
        self._skolem_terms.clear()

    def _thing(self, value: int, *, named: bool) -> Term:
        number, sort = divmod(value - len(_SORTS), len(_SORTS))
        if sort == _ENTITY:
            entity = f.Entity(number, named)
            return self.entities.setdefault(value, entity) if named else entity
        if sort == _WITNESS:
            return f.Witness(number)
        return Stranger(f"stranger {number}") if sort == _STRANGER else self._terms.key(number)


def is_role(key: str) -> bool:
    return key.endswith(".role/2") or key in ("arg1/2", "arg2/2")


def is_event(key: str) -> bool:
    return key.endswith(".event/1")


def atom_key(atom: f.Atom) -> str:
    return f"{atom.predicate}/{len(atom.args)}"


@lru_cache(maxsize=4096)
def shape_key(shape: f.Expression) -> str:
    """A text that is the same for shapes that are equal."""
    return f"{{{_renamed(shape, {}, 0)}}}"


def _renamed(part: f.Expression, names: dict[Variable, Variable], depth: int) -> f.Expression:
    if isinstance(part, Variable):
        return names.get(part, part)
    if isinstance(part, f.Binder):
        new = {old: Variable(f"x{depth + n}") for n, old in enumerate(part.variables)}
        part, names = f.with_variables(part, tuple(new.values())), names | new
        depth += len(new)
    return f.map_children(part, lambda child: _renamed(child, names, depth))


def _numbered(number: int, sort: int, *, named: bool) -> str:
    value = (number + 1) * len(_SORTS) + sort
    return str(value) if named else f"a({value})"


def _quantity(magnitude: Fraction, powers: list[tuple[int, int]]) -> str:
    number = str(magnitude).replace("/", "r")
    return f"q({number},[{','.join(f'{base}-({power})' for base, power in powers)}])"
