"""Where a large theory keeps the statements that it has not needed yet, and their index."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Protocol
from zlib import crc32

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.vocabulary import split_predicate
from nelsp.reasoning.prolog.clauses import Clause, Compiler, predicates_in
from nelsp.reasoning.prolog.symbols import Stranger, Symbols, atom_key
from nelsp.reasoning.statements.outlines import outline

INDEX_VERSION = 1
"""Raise it whenever statements would be indexed otherwise, or call for other postulates."""
NO_THING, NO_PREDICATE = 0, "+"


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
    GENERIC_HEAD = 7
    GENERIC_BODY = 8
    RULE = 9
    """It is strict, and mentions no thing."""
    BEYOND_HORN = 10
    COUNT = 11


Occurrence = tuple[str, int, int]
"""The key of a predicate with its sign in front, a `Place`, and a thing."""


class Archive(Protocol):
    """Statements have positive numbers and postulates negative ones. Formulas are text."""

    def formulas(self, numbers: Iterable[int]) -> Iterable[tuple[int, str]]: ...
    def numbers(self) -> list[int]: ...
    def size(self, limit: int) -> int: ...
    def having(
        self, predicate: str, place: int, thing: int | None = None, limit: int = -1
    ) -> list[int]: ...
    def having_among(self, numbers: Iterable[int], predicate: str, place: int) -> list[int]: ...
    def places(self, predicate: str) -> list[int]: ...
    def linking(self, condition: str, conclusion: str) -> list[int]: ...
    def about(self, thing: int) -> list[int]: ...
    def tally(self, thing: int) -> Iterable[tuple[str, int, int]]: ...
    def last_thing(self) -> int: ...
    def relatives(self, family: str) -> list[tuple[str, int]]: ...
    def has_postulate(self, formula: str) -> bool: ...
    def last_postulate(self) -> int: ...
    def add_relatives(self, rows: Iterable[tuple[str, str, int]]) -> None: ...
    def add_postulate(self, number: int, formula: str) -> bool: ...
    def add(self, rows: Iterable[tuple[int, str, int, int]]) -> None: ...


def thing_id(term: Term) -> int:
    """Two symbols may get the same id, which only makes one of them bring in the other."""
    if isinstance(term, f.Entity):
        return term.id
    if isinstance(term, f.Symbol | f.Constant) and not isinstance(term, Stranger):
        return -1 - crc32(term.name.encode())
    return NO_THING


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


def occurrences(
    formula: Formula, symbols: Symbols, extra: Iterable[Clause] = ()
) -> set[Occurrence]:
    found: set[Occurrence] = set()
    compiler, clauses = Compiler(symbols), list(extra)
    for part in f.conjuncts(formula):
        if isinstance(part, f.Atom) and not any(map(f.children, part.args)):
            key, ids = "+" + atom_key(part), enumerate([*map(thing_id, part.args)] or [NO_THING])
            found.update((key, place_of(n), thing) for n, thing in ids if thing or not n)
            continue
        things = {thing_id(term) for term in f.walk(part)}  # type: ignore[arg-type]
        found.update((NO_PREDICATE, Place.MENTION, thing) for thing in things - {NO_THING})
        for clause in compiler.statement(part):
            if clause.body.goals:
                clauses.append(clause)
                continue
            for key in map(symbols.signed_key, predicates_in([clause.head])):
                found.update(
                    (key, place, t) for t in things for place in (Place.FIRST, Place.SECOND)
                )
    for clause in clauses:
        head = Place.GENERIC_HEAD if clause.generic else Place.HEAD
        for place, goals in ((head, [clause.head]), (head + 1, clause.body.goals)):
            found.update((symbols.signed_key(p), place, NO_THING) for p in predicates_in(goals))
    if any(clause.generic for clause in clauses):
        found.add((NO_PREDICATE, Place.GENERIC_HEAD, NO_THING))
    for _, *both in equated(formula):
        found.update((NO_PREDICATE, Place.SAME, entity.id) for entity in both)
    if not f.parts_of(formula, (f.Entity, f.Constant)):
        found.update(("+" + key, Place.RULE, NO_THING) for key in outline(formula).all_keys)
    if compiler.beyond_horn or (compiler.counts and f.entities(formula)):
        found.add((NO_PREDICATE, Place.BEYOND_HORN, NO_THING))
    if compiler.beyond_horn:
        found.update(("+" + key, Place.BEYOND_HORN, NO_THING) for key in outline(formula).all_keys)
    if compiler.counts:
        found.update(("+" + key, Place.COUNT, NO_THING) for key in outline(formula).all_keys)
    return found


def place_of(position: int) -> Place:
    """Of the argument of a fact that stands there, from 0."""
    return (Place.FIRST, Place.SECOND)[position] if position < 2 else Place.MENTION
