"""Writes plain facts that can contradict nothing straight to the file, a column at a time."""

from collections.abc import Callable, Iterable
from typing import cast

import numpy as np
from numpy.typing import NDArray

from nelsp.executive.fact_naming import Numbers, name_things
from nelsp.executive.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.entries import Entry, Statements
from nelsp.logic.formula_text import quoted, show_formula
from nelsp.reasoning.archive import NO_THING, Place, place_of, thing_id
from nelsp.reasoning.symbols import atom_key
from nelsp.store.bundles import Occurrences
from nelsp.store.records import SourceRecord

_Texts = NDArray[np.object_]
_BATCH = 2_000


class FactWriter:
    """`first` is the number for the first entry. `resolve` finds the thing for a known name."""

    def __init__(
        self,
        memory: Memory,
        source: SourceRecord,
        entries: Statements,
        first: int,
        resolve: Callable[[str, Entry], f.Entity],
    ) -> None:
        self._memory, self._source, self._entries = memory, source, entries
        self._first, self._resolve = first, resolve
        self._kinds, self._starts = np.asarray(entries.kinds), np.asarray(entries.starts)
        self._arguments, self._arities = np.asarray(entries.arguments), np.diff(self._starts)

    def write_inert(self) -> list[int]:
        """Returns the positions of the other facts. The memory is out of date afterwards."""
        predicates = self._inert_predicates()[self._kinds]
        if (inert := np.flatnonzero(predicates)).size:
            self._write(inert, predicates)
        return np.flatnonzero((predicates == 0) & (self._kinds != 0)).tolist()

    def _inert_predicates(self) -> Numbers:
        """For each signature, its id in the index if it is inert, and otherwise 0."""
        memory, theory, keys = self._memory, self._memory.theory, []
        for predicate, arity in self._entries.signatures[1:]:
            theory.introduce(atom := f.Atom(predicate, (f.Symbol("any"),) * arity))
            keys.append(atom_key(atom))
            theory.horn.tell("stock", "+" + keys[-1])
        inert = {k for k in keys if not theory.beyond_horn_on(k) and theory.horn.is_inert("+" + k)}
        memory.save(index=True)
        ids = (memory.index.predicate_id("+" + key) if key in inert else 0 for key in keys)
        return np.array([0, *ids])

    def _write(self, facts: Numbers, predicates: Numbers) -> None:
        """`predicates` has an id for every entry, and `facts` lists those where it is not 0."""
        entries, first, terms = self._entries, self._first, self._entries.terms
        slots = np.flatnonzero(np.repeat(predicates, self._arities))
        owners, used = np.repeat(facts, self._arities[facts]), self._arguments[slots]
        np.minimum.at(earliest := np.full(len(terms), len(entries)), used, owners)
        sentences = np.where(earliest < len(entries), first + earliest, 0)
        things, mentions = name_things(
            self._memory.names,
            terms,
            sentences,
            lambda name, sentence: self._resolve(name, entries[sentence - first]),
        )
        written = _texts([quoted(t, "'") if isinstance(t, str) else show_formula(t) for t in terms])
        resolved = _texts([f"#{thing}" for thing in things.tolist()])
        others = np.flatnonzero((things == 0) & (sentences != 0))
        resolved[others] = written[others]
        things[others] = [thing_id(cast(f.Term, terms[n])) for n in others.tolist()]
        self._store(facts, written, resolved)
        self._memory.names.add_bare(*mentions)
        self._index(facts, predicates, owners, slots - self._starts[owners], things[used])

    def _store(self, positions: Numbers, *spellings: _Texts) -> None:
        entries = self._entries
        openings = _texts(str(f.Atom(predicate))[:-1] for predicate, _ in entries.signatures)
        places = np.asarray(entries.lines), np.asarray(entries.columns), _texts(entries.texts)
        files = _texts("" if file == self._source.name else file for file in entries.files)
        for start in range(0, len(positions), _BATCH):
            batch = positions[start : start + _BATCH]
            numbers = self._first + batch, batch + 1, *(column[batch] for column in places)
            logic = (self._spelled(batch, openings, spelling) for spelling in spellings)
            columns = *(column.tolist() for column in numbers), *logic, files[batch].tolist()
            self._memory.tables.add_facts(self._source.id, columns)

    def _spelled(self, positions: Numbers, openings: _Texts, spelling: _Texts) -> list[str]:
        """The facts there, from the text of each predicate with its bracket, and of each term."""
        arities = self._arities[positions]
        owners, ends = np.repeat(np.arange(len(positions)), arities), np.cumsum(arities)
        at = np.arange(len(owners)) - (ends - arities)[owners]
        # All are joined as one text. Each has an opening, its terms between commas, and a close.
        closes = np.cumsum(2 + np.maximum(2 * arities - 1, 0)) - 1
        starts = np.concatenate(([0], closes[:-1] + 1))
        pieces = np.empty(closes[-1] + 1, object)
        pieces.fill(", ")
        pieces[starts], pieces[closes] = openings[self._kinds[positions]], ")\n"
        terms = self._arguments[self._starts[positions][owners] + at]
        pieces[starts[owners] + 1 + 2 * at] = spelling[terms]
        return "".join(pieces.tolist())[:-1].split("\n")

    def _index(
        self, facts: Numbers, predicates: Numbers, owners: Numbers, at: Numbers, ids: Numbers
    ) -> None:
        """The last three have, for each argument, its fact, its position there, and its thing."""
        add, first, kept = self._memory.index.bundles.add, self._first, ids != NO_THING
        firsts, nothing = np.full_like(facts, Place.FIRST), np.full_like(facts, NO_THING)
        add(Occurrences(first + facts, predicates[facts], firsts, nothing))
        if kept.any():
            owners, places = owners[kept], np.array(list(map(place_of, range(at.max() + 1))))
            add(Occurrences(first + owners, predicates[owners], places[at[kept]], ids[kept]))


def _texts(texts: Iterable[str]) -> _Texts:
    return np.fromiter(texts, object)
