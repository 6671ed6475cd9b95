"""Takes statements of logic into a knowledge base, by the million if need be."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Protocol, TypeVar, cast

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.interpreting import Interpreter, Meaning
from nelsp.executive.memory import Memory
from nelsp.executive.names import name_key
from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.syntax import parse_logic
from nelsp.logic.theory_files import Entry
from nelsp.reasoning.archive import fact_occurrences, thing_id
from nelsp.reasoning.consistency import Consistency
from nelsp.reasoning.symbols import atom_key
from nelsp.store.records import Mention, SentenceRecord, SourceKind, SourceRecord, Standing, Style

BULK = 1_000
"""In a source with more facts, the rules are taken in first, and the facts in bulk."""
_BATCH = 20_000
_PLAIN_TERMS = frozenset((f.Constant, f.Symbol, Quantity))
_Item = TypeVar("_Item")


class _Library(Protocol):
    @property
    def memory(self) -> Memory: ...
    def conclude(self, *, wrote: bool) -> None: ...
    def drop_memory(self) -> None: ...


def load_again(library: _Library, source: SourceRecord, records: list[SentenceRecord]) -> None:
    """From its stored forms, as the theory has changed under it."""
    entries = [
        Entry(parse_logic(r.form), r.text, r.file or "", r.line, r.column)
        for r in records
        if r.form
    ]
    left_out = [Entry(f.TRUE, r.text, "", r.line, r.column) for r in records if not r.form]
    Loader(library, source, entries).load(left_out)


class Loader:
    def __init__(self, library: _Library, source: SourceRecord, entries: Sequence[Entry]) -> None:
        self._library, self._source, self._entries = library, source, entries
        self._tables = library.memory.tables
        self._first = self._tables.next_id("sentences")
        self._known: dict[object, tuple[int, str, str]] = {}
        """For a term: its id in the index, and its text as written and as resolved."""
        self._entities: dict[str, f.Entity] = {}

    def load(self, left_out: Sequence[Entry]) -> None:
        """Where statements contradict each other, the latest is disputed."""
        entries = self._entries
        is_fact = [_is_plain_fact(entry.logic) for entry in entries]
        if sum(is_fact) <= BULK or self._source.kind is SourceKind.BACKGROUND:
            self._check_in(range(len(entries)))
        else:
            self._check_in(n for n, fact in enumerate(is_fact) if not fact)
            self._check_in(self._file_inert([n for n, fact in enumerate(is_fact) if fact]))
        reason = "it is a rule or directive, and only facts are read"
        for n, e in enumerate(left_out, start=len(entries)):
            record = SentenceRecord(self._source.id, n + 1, e.line, e.column, e.text, reason=reason)
            self._tables.add_sentence(self._first + n, record, (), ())

    def _check_in(self, positions: Iterable[int]) -> None:
        for batch in _batches(positions):
            memory, numbers = self._library.memory, [self._first + n for n in batch]
            interpreter = Interpreter(memory, self._source)
            if is_background := self._source.kind is SourceKind.BACKGROUND:
                memory.background.update(numbers)
            for n in batch:
                meaning = self._interpret(interpreter, self._entries[n])
                memory.theory.add(self._first + n, meaning.formula)
                self._store(n, meaning)
            if is_background:
                continue
            for number, finding in memory.guard.confirm(numbers).items():
                disputed = finding.status is Consistency.INCONSISTENT
                self._tables.set_status(
                    number, Standing.DISPUTED if disputed else Standing.UNCHECKED
                )
                self._tables.link(number, finding.conflict)
            self._library.conclude(wrote=True)

    def _interpret(self, interpreter: Interpreter, entry: Entry) -> Meaning:
        assert not isinstance(entry.logic, str)
        try:
            return interpreter.interpret(entry.logic)
        except (NotUnderstood, InputError) as error:
            line, column = entry.line, entry.column
            if isinstance(error, InputError) and error.line:
                line, column = line + error.line - 1, error.column or 1
            reason = error.reason if isinstance(error, InputError) else str(error)
            file = entry.file or self._source.name
            raise InputError(reason, source=file, line=line, column=column) from None

    def _store(self, n: int, meaning: Meaning) -> None:
        entry, source = self._entries[n], self._source
        place = source.id, n + 1, entry.line, entry.column
        logic = str(entry.logic), str(meaning.formula), self._file_of(entry)
        record = SentenceRecord(*place, entry.text, Standing.ACCEPTED, None, *logic)
        self._tables.add_sentence(self._first + n, record, meaning.mentions, ())
        for mention in meaning.mentions:
            self._library.memory.names.add(mention, source.id)

    def _file_of(self, entry: Entry) -> str | None:
        return None if entry.file in ("", self._source.name) else entry.file

    def _file_inert(self, positions: list[int]) -> list[int]:
        """Write the facts that can contradict nothing straight to the file. Returns the others."""
        memory, entries = self._library.memory, self._entries
        theory, atoms = memory.theory, [cast(f.Atom, entries[n].logic) for n in positions]
        samples = {(atom.predicate, len(atom.args)): atom for atom in atoms}
        for atom in samples.values():
            theory.introduce(atom)
            theory.horn.tell("stock", "+" + atom_key(atom))
        inert = {
            signature: ("+" + key, str(f.Atom(atom.predicate))[:-1])
            for signature, atom in samples.items()
            if not theory.beyond_horn_on(key := atom_key(atom)) and theory.horn.is_inert("+" + key)
        }
        memory.save(index=True)
        others: list[int] = []
        for batch in _batches(zip(positions, atoms, strict=True)):
            facts = []
            for n, atom in batch:
                if texts := inert.get((atom.predicate, len(atom.args))):
                    facts.append((n, atom, *texts))
                else:
                    others.append(n)
            self._write(facts)
        self._library.drop_memory()
        return others

    def _write(self, facts: list[tuple[int, f.Atom, str, str]]) -> None:
        """Each comes with its position, its predicate's key, and its text up to the bracket."""
        memory, known, source = self._library.memory, self._known, self._source.id
        rows, occurrences, mentions = [], [], list[tuple[int, Mention]]()
        for n, atom, key, opening in facts:
            entry, number = self._entries[n], self._first + n
            terms = [
                known.get(_spelling(term)) or self._meet(term, n, mentions) for term in atom.args
            ]
            things, written, resolved = zip(*terms, strict=True) if terms else ((), (), ())
            logic = f"{opening}{', '.join(written)})", f"{opening}{', '.join(resolved)})"
            place = source, n + 1, entry.line, entry.column
            rows.append((number, *place, entry.text, *logic, self._file_of(entry)))
            occurrences += [(number, *found) for found in fact_occurrences(key, things)]
        self._tables.add_facts(rows)
        self._tables.add_mentions(mentions)
        memory.names.enter(mention for _, mention in mentions)
        memory.index.add(occurrences)

    def _meet(
        self, term: f.Term, n: int, mentions: list[tuple[int, Mention]]
    ) -> tuple[int, str, str]:
        """A constant means one thing throughout, so only its first mention is resolved and kept."""
        thing = term
        if isinstance(term, f.Constant):
            memory, key = self._library.memory, name_key(term.name)
            if key not in self._entities and memory.names.is_name(term.name):
                meaning = self._interpret(Interpreter(memory, self._source), self._entries[n])
                self._entities[key] = next(
                    m.entity for m in meaning.mentions if m.name == term.name
                )
            elif key not in self._entities:
                self._entities[key] = memory.names.new_entity(named=True)
            thing = self._entities[key]
            mentions.append((self._first + n, Mention(thing, term.name, Style.BARE)))
        return self._known.setdefault(_spelling(term), (thing_id(thing), str(term), str(thing)))


def _is_plain_fact(logic: object) -> bool:
    return type(logic) is f.Atom and _PLAIN_TERMS.issuperset(map(type, logic.args))


def _spelling(term: f.Term) -> object:
    """Equal only for terms that are written alike, which `1 km` and `1000 m` are not."""
    if isinstance(term, f.Constant):
        return term.name
    return (term.value, term.unit) if isinstance(term, Quantity) else term


def _batches(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        yield batch
