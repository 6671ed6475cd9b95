"""Where a large theory keeps the statements that it has not needed yet, and their index."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import Protocol
from zlib import crc32

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import split_predicate
from nelsp.reasoning.prolog.clauses import Clause, Compiler, Kind, Literal, predicates_in
from nelsp.reasoning.prolog.links import is_storable, links_of, stored_guard, stored_target
from nelsp.reasoning.prolog.participants import participations
from nelsp.reasoning.prolog.possibilities import clauses_of
from nelsp.reasoning.prolog.symbols import Stranger, Symbols, atom_key, is_event, is_role
from nelsp.reasoning.statements.premises import predicate_keys

INDEX_VERSION = 9
"""Raise it whenever statements would be indexed otherwise, or call for other postulates."""
NO_THING, NO_PREDICATE = 0, "+"
ANY_MEASURE = -2 - 2**32
"""The id of all fractions and numbers with a unit. It is below that of any symbol."""


class Place(IntEnum):
    """How a statement uses a predicate or a thing."""

    FIRST = 1
    """As a fact, with the thing as its first argument. Every fact has such an entry."""
    SECOND = 2
    MENTION = 3
    SAME = 4
    """It says that the thing is another."""
    HEAD = 5
    BODY = 6
    GENERIC = 7
    """It is generic. This and the last are entered with no predicate."""
    RULE = 9
    """It is strict, and mentions no thing."""
    BEYOND_HORN = 10


Occurrence = tuple[str, int, int]
"""The key of a predicate with its sign in front, a `Place`, and a thing."""
Link = tuple[str, str, str]
"""A guard, a target and a second guard, as prolog/links.py stores them."""


class Archive(Protocol):
    """Statements have positive numbers and postulates negative ones. Formulas are text.

    Each of the `statements` comes with its number, and says whether it is unchecked.
    """

    def statements(self, numbers: Iterable[int]) -> Iterable[tuple[int, str, bool]]: ...
    def numbers(self) -> list[int]: ...
    def size(self, limit: int) -> int: ...
    def having(
        self, predicate: str, place: int, thing: int | None = None, limit: int = -1
    ) -> list[int]: ...
    def having_among(self, numbers: Iterable[int], predicate: str, place: int) -> list[int]: ...
    def things_in_place(self, things: Iterable[int], place: int) -> set[int]: ...
    def is_bundled(self, predicate: str) -> bool: ...
    def places(self, predicate: str) -> list[int]: ...
    def links_from(self, guards: Iterable[str]) -> Iterable[Link]: ...
    def linked(self, target: str, guards: Iterable[str] | None = None) -> list[int]: ...
    def about(self, thing: int) -> list[int]: ...
    def tally(self, thing: int) -> Iterable[tuple[str, int, int]]: ...
    def last_thing(self) -> int: ...
    def relatives(self, family: str) -> list[tuple[str, int]]: ...
    def has_postulate(self, formula: str) -> bool: ...
    def last_postulate(self) -> int: ...
    def add_relatives(self, rows: Iterable[tuple[str, str, int]]) -> None: ...
    def add_postulate(self, number: int, formula: str) -> bool: ...
    def add(self, rows: Iterable[tuple[int, str, int, int]]) -> None: ...
    def add_links(self, rows: Iterable[tuple[int, str, str, str]]) -> None: ...


def thing_id(term: Term) -> int:
    """Two symbols may get the same id, which only makes one of them bring in the other."""
    if isinstance(term, f.Entity):
        return term.id
    if isinstance(term, f.Symbol | f.Constant) and not isinstance(term, Stranger):
        return -1 - crc32(term.name.encode())
    return NO_THING


def number_id(number: int) -> int:
    """Years stand for times, so facts are also found by their whole numbers, unless in bulk."""
    return -1 - crc32(b"%x" % number)


def argument_id(term: Term) -> int:
    if not isinstance(term, Quantity):
        return thing_id(term)
    is_whole = not term.dimension and term.magnitude.denominator == 1
    return number_id(int(term.magnitude)) if is_whole else ANY_MEASURE


@lru_cache(maxsize=16_384)
def family(predicate: str) -> str:
    """What the predicates have in common that one postulate can join."""
    concept, named = split_predicate(predicate)
    return f"as.{named[1]}" if len(named) == 2 and named[0] == "as" else concept.split(".")[-1]


def equated(formula: Formula) -> Iterator[tuple[int, f.Entity, f.Entity]]:
    """The conjuncts that make two entities one, by position."""
    for position, part in enumerate(f.conjuncts(formula)):
        match part:
            case f.Compare("=", f.Entity() as left, f.Entity() as right) if left != right:
                yield position, left, right


def entries(
    formula: Formula, symbols: Symbols, extra: Iterable[Clause] = ()
) -> tuple[set[Occurrence], set[Link]]:
    """What the index has for a statement, and for some further clauses that it brings."""
    found: set[Occurrence] = set()
    own: list[Clause] = []
    for part in f.conjuncts(formula):
        if isinstance(part, f.Atom) and not any(map(f.children, part.args)):
            found.update(_of_fact("+" + (key := atom_key(part)), map(argument_id, part.args)))
            if not (is_role(key) or is_event(key)):
                continue
        else:
            things = {thing_id(term) for term in f.walk(part)}  # type: ignore[arg-type]
            found.update((NO_PREDICATE, Place.MENTION, thing) for thing in things - {NO_THING})
        own += clauses_of(part, Compiler(symbols))
    clauses = list(extra)
    for clause in (*own, *participations(own, Compiler(symbols))) if own else ():
        if clause.body.goals:
            clauses.append(clause)
        elif isinstance(head := clause.head, Literal):
            ids = (_thing_in(argument, symbols) for argument in head.arguments)
            found.update(_of_fact(symbols.signed_key(head.predicate), ids))
    for clause in clauses:
        conditions = clause.body.goals if clause.is_followed else ()
        for place, goals in ((Place.HEAD, [clause.head]), (Place.BODY, conditions)):
            found.update((symbols.signed_key(p), place, NO_THING) for p in predicates_in(goals))
        if clause.generic:
            found.add((NO_PREDICATE, Place.GENERIC, NO_THING))
        if clause.kind is Kind.POSSIBLE:
            found.add((NO_PREDICATE, Place.BEYOND_HORN, NO_THING))
    for _, *both in equated(formula):
        found.update((NO_PREDICATE, Place.SAME, entity.id) for entity in both)
    if not f.parts_of(formula, (f.Entity, f.Constant)):
        found.update(("+" + key, Place.RULE, NO_THING) for key in predicate_keys(formula))
    links = {x for clause in clauses for x in links_of(clause, symbols) if is_storable(x[0])}
    return found, {
        (stored_guard(g, symbols), stored_target(t, symbols), stored_guard(second, symbols))
        for g, t, second in links
    }


def _of_fact(key: str, things: Iterable[int]) -> Iterator[Occurrence]:
    ids = enumerate([*things] or [NO_THING])
    return ((key, place_of(n), thing) for n, thing in ids if thing or not n)


def _thing_in(argument: str, symbols: Symbols) -> int:
    """For the Prolog text of a ground term."""
    if whole := re.fullmatch(r"q\((-?\d+),\[\]\)", argument):
        return number_id(int(whole[1]))
    if argument[0] == "q":
        return ANY_MEASURE
    return NO_THING if argument[0] == "s" else thing_id(symbols.decode(int(argument.strip("a()"))))


def place_of(position: int) -> Place:
    """Of the argument of a fact that stands there, from 0."""
    return (Place.FIRST, Place.SECOND)[position] if position < 2 else Place.MENTION
