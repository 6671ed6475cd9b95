"""Writes ground facts in bulk, straight to the file and a column at a time.

Only inert facts come this way: those whose predicate cannot take part in a contradiction, so that
they need no check for consistency.
"""

from collections.abc import Callable
from typing import cast

import numpy as np

from nelsp.executive.reading.fact_naming import Mentions, Numbers, name_things
from nelsp.executive.reading.first_values import first_values
from nelsp.executive.workspace.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.entries import Entry, Statements
from nelsp.logic.fact_text import FactPrinter
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.statements.archive import NO_THING, Place, place_of, thing_id
from nelsp.store.bundles import Occurrences
from nelsp.store.records import SourceRecord
from nelsp.translators.prolog.facts import is_prolog_file

_BATCH = 2_000


class FactWriter:
    """`first` is the sentence id of the first entry. `resolve` gives a known name's entity."""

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
        self._samples = [f.Atom(p, (f.Symbol("any"),) * n) for p, n in entries.signatures[1:]]
        self._arguments, self._arities = np.asarray(entries.arguments), np.diff(self._starts)

    def write_inert(self) -> list[int]:
        """Writes the inert facts, and returns the positions of the rest.

        The caller must then drop the memory, which does not hold the new facts.
        """
        predicates = self._inert_predicates()[self._kinds]
        for key, facts in first_values(self._memory, self._entries, self._is_inert):
            predicates[facts] = self._memory.index.predicate_id("+" + key)
        if (inert := np.flatnonzero(predicates)).size:
            self._write(inert, predicates)
        return np.flatnonzero((predicates == 0) & (self._kinds != 0)).tolist()

    def _inert_predicates(self) -> Numbers:
        """For each signature, its id in the index if it is inert, and otherwise 0."""
        memory, theory, keys = self._memory, self._memory.theory, []
        for atom in self._samples:
            theory.introduce(atom)
            keys.append(atom_key(atom))
            theory.horn.stock("+" + keys[-1])
        inert = set(filter(self._is_inert, keys))
        memory.save(index=True)
        ids = (memory.index.predicate_id("+" + key) if key in inert else 0 for key in keys)
        return np.array([0, *ids])

    def _is_inert(self, key: str) -> bool:
        return self._memory.theory.horn.is_inert("+" + key)

    def _write(self, facts: Numbers, predicates: Numbers) -> None:
        """`predicates` has an id for every entry, and `facts` lists those where it is not 0."""
        entries, first, terms = self._entries, self._first, self._entries.terms
        slots = np.flatnonzero(np.repeat(predicates, self._arities))
        owners, used = np.repeat(facts, self._arities[facts]), self._arguments[slots]
        np.minimum.at(earliest := np.full(len(terms), len(entries)), used, owners)
        sentences = np.where(earliest < len(entries), first + earliest, 0)
        telling = np.array([False, *map(self._memory.resolver.namesakes.is_telling, self._samples)])
        things, mentions = name_things(
            self._memory.names,
            self._memory.resolver,
            terms,
            sentences,
            telling[self._kinds.take(earliest, mode="clip")],
            lambda name, sentence: self._resolve(name, entries[sentence - first]),
            are_atoms=is_prolog_file(self._source.name),
        )
        self._store(facts, FactPrinter(entries, things))
        others = np.flatnonzero((things == 0) & (sentences != 0))
        things[others] = [thing_id(cast(f.Term, terms[n])) for n in others.tolist()]
        self._mention(mentions)
        self._index(facts, predicates, owners, slots - self._starts[owners], things[used])

    def _store(self, positions: Numbers, printer: FactPrinter) -> None:
        entries, name = self._entries, self._source.name
        lines, columns = np.asarray(entries.lines), np.asarray(entries.columns)
        for start in range(0, len(positions), _BATCH):
            batch = positions[start : start + _BATCH]
            places = self._first + batch, batch + 1, lines[batch], columns[batch]
            listed = batch.tolist()
            fields = (
                *(numbers.tolist() for numbers in places),
                [entries.texts[n] for n in listed],
                printer.show(batch, resolved=False),
                printer.show(batch, resolved=True),
                ["" if entries.files[n] == name else entries.files[n] for n in listed],
            )
            self._memory.tables.add_facts(self._source.id, fields)

    def _mention(self, mentions: Mentions) -> None:
        sentences, entities, names, keys = mentions
        for start in range(0, len(names), _BATCH):
            batch = slice(start, start + _BATCH)
            numbers = sentences[batch].tolist(), entities[batch].tolist()
            self._memory.names.add_bare(*numbers, names[batch], keys[batch])

    def _index(
        self, facts: Numbers, predicates: Numbers, owners: Numbers, at: Numbers, ids: Numbers
    ) -> None:
        """Index the facts. `owners`, `at` and `ids` give each argument's fact, place and entity."""
        add, first, kept = self._memory.index.bundles.add, self._first, ids != NO_THING
        firsts, nothing = np.full_like(facts, Place.FIRST), np.full_like(facts, NO_THING)
        add(Occurrences(first + facts, predicates[facts], firsts, nothing))
        if kept.any():
            owners, places = owners[kept], np.array(list(map(place_of, range(at.max() + 1))))
            add(Occurrences(first + owners, predicates[owners], places[at[kept]], ids[kept]))
