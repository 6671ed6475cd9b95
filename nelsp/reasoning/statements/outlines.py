"""The outline of a formula: which predicates it uses, with what sign, but not of what."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.shapes import shape_of
from nelsp.reasoning.prolog.symbols import atom_key, shape_key


@dataclass(frozen=True)
class _Junction:
    needs_all: bool
    parts: tuple["_Part", ...]


_Part: TypeAlias = _Junction | tuple[bool, str] | None
"""A pair is a sign and a predicate. None is a part that may be true or false."""


@dataclass(frozen=True)
class Outline:
    keys: tuple[frozenset[str], frozenset[str]]
    """The predicates that occur negatively, and those that occur positively."""
    all_keys: frozenset[str]
    defines: tuple[str, ...]
    """If it is an equivalence, the predicates that make up a whole side."""
    makes_things: bool
    """Whether it says that something exists."""
    equates: bool
    """Whether it can make two things one."""
    _structure: _Part

    def holds(self, forced: set[str], default: bool) -> bool:
        """Whether it is true when all predicates but the forced ones have the default value."""
        return _holds(self._structure, forced, default)


@lru_cache(maxsize=4096)
def outline(formula: Formula) -> Outline:
    builder = _Builder()
    structure = builder.part(formula, sign=True)
    negative, positive = map(frozenset, builder.keys)
    defined = tuple(_defined(formula))
    return Outline(
        (negative, positive),
        negative | positive,
        defined,
        builder.makes_things,
        builder.equates,
        structure,
    )


class _Builder:
    def __init__(self) -> None:
        self.keys: tuple[set[str], set[str]] = (set(), set())
        self.makes_things = self.equates = False

    def part(self, formula: Formula, *, sign: bool) -> _Part:
        match formula:
            case f.Not(body):
                return self.part(body, sign=not sign)
            case f.ForAll(_, _, True) if sign:
                return _Junction(True, ())
            case f.ForAll(_, body) | f.Exists(_, body):
                self.makes_things |= isinstance(formula, f.Exists) == sign
                return self.part(body, sign=sign)
            case f.And(parts) | f.Or(parts):
                below = tuple(self.part(part, sign=sign) for part in parts)
                return _Junction(isinstance(formula, f.And) == sign, below)
            case f.Implies(condition, body):
                both = self.part(condition, sign=not sign), self.part(body, sign=sign)
                return _Junction(not sign, both)
        if (key := _key(formula)) is not None:
            self.keys[sign].add(key)
            return sign, key
        if sign and isinstance(formula, f.Compare) and formula.operator == "=":
            sides = formula.left, formula.right
            self.equates |= sides[0] != sides[1] and not any(map(f.children, sides))
        for keys in self.keys:
            keys.update(_counted_keys(formula))
        return None


def _key(formula: Formula) -> str | None:
    match formula:
        case f.Atom():
            return atom_key(formula)
        case f.Compare("=", f.Aggregate() as number, f.Variable()):
            return shape_key(shape_of(number)[0])
        case f.Extreme():
            return shape_key(shape_of(formula)[0])
    return None


def _counted_keys(formula: Formula) -> Iterator[str]:
    for part in f.walk(formula):
        if isinstance(part, f.Atom):
            yield atom_key(part)
        elif isinstance(part, f.Aggregate):
            yield shape_key(shape_of(part)[0])


def _defined(formula: Formula) -> Iterator[str]:
    match formula:
        case f.ForAll(variables, f.And((f.Implies(left, right), back)), False):
            for side, other in ((left, right), (right, left)):
                key = _key(side)
                general = not isinstance(side, f.Atom) or set(side.args) == set(variables)
                if back == f.Implies(right, left) and key and general:
                    yield from [key] if key not in outline(other).all_keys else []


def _holds(part: _Part, forced: set[str], default: bool) -> bool:
    if isinstance(part, _Junction):
        values = (_holds(below, forced, default) for below in part.parts)
        return all(values) if part.needs_all else any(values)
    return part is not None and part[0] == default and part[1] not in forced
