"""The numbers by which facts.pyx knows terms and predicates."""

import re
from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from nelsp.logic.formulas import Entity, Term
from nelsp.reasoning.prolog.symbols import Numbering, Symbols, is_role
from nelsp.reasoning.saturation.facts import MERGES, NAMED, NUMBER, UNNAMED

Pattern: TypeAlias = int | tuple["Pattern", ...]
"""A constant, a variable, or a Skolem term."""
PLAIN, UNBRIDGED, CASE, AUXILIARY = range(4)
"""The remainders of a predicate. A role is `UNBRIDGED` unless it is only there for a flat atom."""
SAME, COMPARED = 4, 8
DISTINCT, MAY_BE = MERGES + 4, MERGES + 8
"""The second holds of a thing without a name, with itself and with each that it may be."""
_NUMBER = re.compile(r"q\((.+),\[(.*)\]\)")
_POWER = re.compile(r"(\d+)-\((-?\d+)\)")


class Number(NamedTuple):
    magnitude: Fraction
    dimension: tuple[tuple[int, int], ...] = ()


class Codes:
    def __init__(self) -> None:
        self.symbols = Symbols()
        self.last_entity = 0
        self._numbers: Numbering[Number] = Numbering()
        self._written: dict[str, int] = {}
        self._auxiliaries: Numbering[Hashable] = Numbering()

    def of_term(self, term: Term) -> int:
        if type(term) is Entity and term.id > self.last_entity:
            self.last_entity = term.id
        return self.of_text(self.symbols.encode(term, {}))

    def of_text(self, text: str) -> int:
        """For a constant as Prolog gets it."""
        if text[0] == "a":
            return 4 * int(text[2:-1]) + UNNAMED
        if text[0] != "q":
            return 4 * int(text) + NAMED
        if text not in self._written:
            found = _NUMBER.fullmatch(text)
            assert found
            powers = tuple((int(base), int(power)) for base, power in _POWER.findall(found[2]))
            self._written[text] = self.of_number(
                Number(Fraction(found[1].replace("r", "/")), powers)
            )
        return self._written[text]

    def of_number(self, number: Number) -> int:
        return 4 * self._numbers.number(number) + NUMBER

    def number(self, code: int | None) -> Number | None:
        return self._numbers.key(code >> 2) if code and code & 3 == NUMBER else None

    def thing(self, code: int) -> Term:
        return self.symbols.decode(code >> 2 if code & 3 == NAMED else [0, code >> 2])

    def predicate(self, number: int) -> int:
        """For a predicate as Prolog gets it, stated as true."""
        return 4 * number + UNBRIDGED * self.is_role(number)

    def is_role(self, number: int) -> bool:
        return is_role(self.symbols.signed_key(number)[1:])

    def auxiliary(self, key: Hashable) -> int:
        return MAY_BE + 4 * self._auxiliaries.number(key)


def is_rigid(code: int | None) -> bool:
    """Whether it is distinct from all others that are."""
    return code is not None and code & 3 in (NAMED, NUMBER)
