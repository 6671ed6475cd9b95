"""Writes plain facts that can contradict nothing straight to the file."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, cast

from nelsp.executive.memory import Memory
from nelsp.executive.names import name_key
from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.theory_files import Entry
from nelsp.reasoning.archive import NO_THING, Place, fact_places, thing_id
from nelsp.reasoning.symbols import atom_key
from nelsp.store.records import Mention, SourceRecord, Style

Signature = tuple[str, int]
"""A predicate and its number of arguments."""
_Spelled = tuple[int, str, str]
"""A term's id in the index, and its text as written and as resolved."""
_PLAIN_TERMS = frozenset((f.Constant, f.Symbol, Quantity))
_BATCH = 20_000
_FIRST, _SECOND = int(Place.FIRST), int(Place.SECOND)


def signature(logic: object) -> Signature | None:
    """None unless it is a plain fact."""
    if type(logic) is f.Atom and _PLAIN_TERMS.issuperset(map(type, arguments := logic.args)):
        return logic.predicate, len(arguments)
    return None


def included_file(entry: Entry, source: SourceRecord) -> str:
    """Empty if the entry stands in the source itself."""
    return "" if entry.file == source.name else entry.file


class FactWriter:
    """`first` is the number for the first entry. `resolve` finds the thing for a known name."""

    def __init__(
        self,
        memory: Memory,
        source: SourceRecord,
        first: int,
        resolve: Callable[[str, Entry], f.Entity],
    ) -> None:
        self._memory, self._source, self._first, self._resolve = memory, source, first, resolve
        self._spelled: dict[f.Term, _Spelled] = {}
        self._entities: dict[str, f.Entity] = {}
        self._mentions: list[tuple[int, Mention]] = []

    def write_inert(self, entries: Sequence[Entry], kinds: list[Signature | None]) -> list[int]:
        """Returns the positions of the other facts. The memory is out of date afterwards."""
        memory, theory = self._memory, self._memory.theory
        samples = {
            kind: cast(f.Atom, entry.logic)
            for kind, entry in dict(zip(kinds, entries, strict=True)).items()
            if kind
        }
        for atom in samples.values():
            theory.introduce(atom)
            theory.horn.tell("stock", "+" + atom_key(atom))
        inert = {
            kind: "+" + key
            for kind, atom in samples.items()
            if not theory.beyond_horn_on(key := atom_key(atom)) and theory.horn.is_inert("+" + key)
        }
        memory.save(index=True)
        predicates: dict[Signature | None, tuple[int, str]] = {
            kind: (memory.index.predicate_id(key), str(f.Atom(kind[0]))[:-1])
            for kind, key in inert.items()
        }
        for start in range(0, len(entries), _BATCH):
            batch = entries[start : start + _BATCH]
            self._write(start, batch, [predicates.get(k) for k in kinds[start : start + _BATCH]])
        return [n for n, kind in enumerate(kinds) if kind and kind not in inert]

    def _write(
        self, start: int, entries: Sequence[Entry], predicates: list[tuple[int, str] | None]
    ) -> None:
        """An inert fact has its predicate's id, and its text up to the bracket."""
        memory, source, spelled = self._memory, self._source, self._spelled.get
        sentences: list[object] = []
        occurrences: list[int] = []
        for position, (entry, predicate) in enumerate(zip(entries, predicates, strict=True), start):
            if not predicate:
                continue
            (key, opening), number = predicate, self._first + position
            arguments: tuple[Any, ...] = entry.logic.args  # type: ignore[union-attr]
            # Most facts have two arguments, and need no lists or joins.
            if len(arguments) == 2:
                one = spelled(arguments[0]) or self._meet(arguments[0], number, entry)
                two = spelled(arguments[1]) or self._meet(arguments[1], number, entry)
                form, formula = f"{opening}{one[1]}, {two[1]})", f"{opening}{one[2]}, {two[2]})"
                occurrences += number, key, _FIRST, one[0]
                occurrences += (number, key, _SECOND, two[0]) if two[0] else ()
            else:
                terms = [spelled(term) or self._meet(term, number, entry) for term in arguments]
                form = f"{opening}{', '.join(term[1] for term in terms)})"
                formula = f"{opening}{', '.join(term[2] for term in terms)})"
                for place, thing in fact_places([term[0] for term in terms]):
                    occurrences += number, key, place, thing
            sentences += number, position + 1, entry.line, entry.column, entry.text
            sentences += form, formula, included_file(entry, source)
        memory.tables.add_facts(source.id, sentences)
        memory.tables.add_mentions(self._mentions)
        memory.names.enter(mention for _, mention in self._mentions)
        memory.index.add_numbered(occurrences)
        self._mentions.clear()

    def _meet(self, term: f.Term, number: int, entry: Entry) -> _Spelled:
        """A constant means one thing throughout, so only its first mention is resolved and kept."""
        if isinstance(term, Quantity):  # `1 km` equals `1000 m`, but is written otherwise
            return _spelled_number(term.value, term.unit)
        thing, names = term, self._memory.names
        if isinstance(term, f.Constant):
            if (key := name_key(term.name)) not in self._entities:
                self._entities[key] = (
                    self._resolve(term.name, entry)
                    if names.is_name(term.name)
                    else names.new_entity(named=True)
                )
            thing = self._entities[key]
            self._mentions.append((number, Mention(thing, term.name, Style.BARE)))
        return self._spelled.setdefault(term, (thing_id(thing), str(term), str(thing)))


@lru_cache(maxsize=4096)
def _spelled_number(value: Fraction, unit: str) -> _Spelled:
    text = str(Quantity(value, unit))
    return NO_THING, text, text
