"""Turns tables into statements. A row is a thing, and each cell is a fact about it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count

from nelsp.errors import InputError
from nelsp.executive.entities.names import name_keys
from nelsp.executive.reading import table_labels as labels
from nelsp.executive.reading.wording import THING, VALUE, Relation, bridge, is_plural, kind_atoms
from nelsp.executive.sources.tables.columns import Column, Content, cell_text
from nelsp.executive.sources.tables.table import NAMELESS, Table
from nelsp.logic import formulas as f
from nelsp.logic.entries import Entry, LeftOut, Statements
from nelsp.logic.formulas import Formula
from nelsp.logic.quantities import Quantity
from nelsp.logic.theory_files import TheoryFile
from nelsp.logic.vocabulary import Vocabulary

MAX_KINDS = 500
"""A column with more different values gives no kinds."""
_OTHER = f.Variable("other")
_FAULTS = {Content.NUMBERS: "number", Content.DATES: "date"}


class TableFacts:
    """Collects the tables of one file."""

    def __init__(self, *, complete: bool) -> None:
        self._complete = complete
        self._statements, self._closing = Statements(), list[Entry]()
        self._attributes: set[str] = set()
        self._titles: list[LeftOut] = []
        self.left_out: list[LeftOut] = []

    def add(self, table: Table, file: str, names: Sequence[str]) -> None:
        """`names` are those of the table's file and sheet, which may say what its rows are."""
        kind = labels.row_kind(table, names, complete=self._complete)
        rows = _Rows(table, file, self._statements)
        lost = [*rows.namesakes, *(part for part in table.left_out if part.reason == NAMELESS)]
        if lost and (self._complete or not rows.positions):
            first = lost[0]
            raise InputError(f"{first.text}: {first.reason}", line=first.line)
        self._titles += table.titles
        self.left_out += (*table.left_out, *rows.namesakes)
        members = kind_atoms(kind) if kind else ()
        for atom in members:
            rows.state_of_each(atom, rows.positions, kind or "", table.name_column)
        columns = list(self._distinct(table))
        meanings = labels.relations(
            [c for c in columns if c.content is not Content.TRUTHS], members
        )
        kinds = {c.number: _kinds_in(c) for c in columns if labels.gives_kinds(c)}
        uses = Counter(a for of in kinds.values() for a in {a for s in of.values() for a in s})
        for column in columns:
            rules: list[Formula] = []
            if column.content is Content.TRUTHS:
                self._add_truths(rows, column)
                continue
            meaning, of_cell = meanings[column.number], kinds.get(column.number, {})
            is_single = self._add_values(rows, column, meaning)
            for cell, positions in rows.by_cell(column).items() if of_cell else ():
                for atom in of_cell.get(cell, ()):
                    rows.state_of_each(atom, positions, _said(column, cell), column.number)
            if self._complete and is_single:
                own = {a for s in of_cell.values() for a in s if uses[a] == 1 and a not in members}
                holders = {a: rows.named_as(a, columns, meanings) for a in own}
                holders = {a: names for a, names in holders.items() if len(names) <= MAX_KINDS}
                rules += _exclusions(column, meaning, of_cell, holders, f.conjoin(members))
            text = f"The column {column.header} is complete"
            self._closing += (Entry(r, text, file, table.header_line, column.number) for r in rules)
        if self._complete:
            size = Quantity(Fraction(len(set(rows.keys))))
            total = f.Compare("=", f.Aggregate((THING,), f.conjoin(members), "count"), size)
            text = f"The table lists every {kind}: {size} in all"
            self._closing.append(Entry(total, text, file, table.header_line, table.name_column))

    def theory(self) -> TheoryFile:
        self._statements.close_with(self._closing)
        vocabulary = Vocabulary(attributes=frozenset(self._attributes))
        left_out = tuple(sorted(self.left_out, key=lambda part: (part.line, part.column)))
        return TheoryFile(self._statements, (), vocabulary, left_out, tuple(self._titles))

    def _distinct(self, table: Table) -> Iterator[Column]:
        """Two numbers under one label, such as "Area (km²)" and "Area (sq mi)", would conflict."""
        seen = set()
        for column in table.columns:
            if (label := column.label.lower()) in seen and column.content is not Content.NAMES:
                place = table.header_line, column.number
                self.left_out.append(
                    LeftOut(column.header, *place, "an earlier column has its name")
                )
            else:
                seen.add(label)
                yield column

    def _add_truths(self, rows: "_Rows", column: Column) -> None:
        label = re.sub("(?i)^is (?:an? )?", "", column.label)
        atoms = kind_atoms(label)
        for cell, positions in rows.by_cell(column).items():
            said = _said(column, cell)
            if column.values[cell]:
                for atom in atoms:
                    rows.state_of_each(atom, positions, said, column.number)
            elif column.values[cell] is False:
                rows.state_of_each(f.Not(f.conjoin(atoms)), positions, said, column.number)

    def _add_values(self, rows: "_Rows", column: Column, meaning: Relation) -> bool:
        """Returns whether each thing has one value at the most."""
        is_list = column.content is Content.NAMES and is_plural(column.label)
        values: dict[str, Sequence[str | Quantity]] = {}
        for cell, value in column.values.items():
            if is_list and isinstance(value, str):
                values[cell] = list(
                    filter(None, re.split(" ?; ?" if ";" in value else ", ", value))
                )
            elif isinstance(value, str | Quantity):
                values[cell] = (value,)
        is_single = not is_list and len(set(rows.keys)) == len(rows.keys)
        if column.content is Content.NUMBERS and is_single and labels.is_measure(column.label):
            meaning = labels.as_attribute(meaning, self._statements, self._attributes)
        if meaning.implied:
            text = f"The column {column.header}"
            self._statements.append(
                Entry(bridge(meaning), text, rows.file, rows.table.header_line, column.number)
            )
        rows.state_values(meaning.atom, column, values)
        for n in rows.positions if not column.values.keys() >= set(column.cells) else ():
            if (cell := column.cells[n]) not in column.values:
                text = f"{rows.table.names[n]}, {_said(column, cell)}"
                reason = f"it is no {_FAULTS[column.content]}, as the rest of its column are"
                self.left_out.append(LeftOut(text, rows.table.lines[n], column.number, reason))
        return is_single


class _Rows:
    """The rows of a table that stand for things. It states facts about them a column at a time."""

    def __init__(self, table: Table, file: str, statements: Statements) -> None:
        self.table, self.file, self._statements = table, file, statements
        keys = name_keys(table.names)
        self.namesakes = _namesakes(table, keys)
        doubtful = {namesake.line for namesake in self.namesakes}
        self.positions = [n for n, line in enumerate(table.lines) if line not in doubtful]
        self.keys = [keys[n] for n in self.positions]
        self._first_term = len(statements.terms)
        statements.terms += table.names

    def by_cell(self, column: Column) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for n in self.positions:
            positions[column.cells[n]].append(n)
        return positions

    def named_as(
        self, kind: f.Atom, columns: Sequence[Column], meanings: Mapping[int, Relation]
    ) -> list[str]:
        """The rows that a column such as "Manager" makes managers, whatever their own role is."""
        role = f.Atom(f"{kind.predicate}.of", (VALUE, THING))
        numbers = {n for n, (atom, implied) in meanings.items() if role in (atom, *implied)}
        values = (v for c in columns if c.number in numbers for v in c.values.values())
        keys = set(name_keys([value for value in values if isinstance(value, str)]))
        pairs = zip(self.positions, self.keys, strict=True) if keys else ()
        return [self.table.names[n] for n, key in pairs if key in keys]

    def state_of_each(self, claim: Formula, positions: list[int], said: str, column: int) -> None:
        """`claim` is about a `THING`."""
        names, lines = self.table.names, self.table.lines
        texts = [f"{names[n]}, {said}" for n in positions]
        if isinstance(claim, f.Atom) and claim.args == (THING,):
            things = [self._first_term + n for n in positions]
            self._extend(claim, things, texts, [lines[n] for n in positions], column)
            return
        for n, text in zip(positions, texts, strict=True):
            fact = f.substitute(claim, {THING: f.Constant(names[n])})
            self._statements.append(Entry(fact, text, self.file, lines[n], column))

    def state_values(
        self, atom: f.Atom, column: Column, values: Mapping[str, Sequence[str | Quantity]]
    ) -> None:
        """`atom` relates a `THING` and a `VALUE`, and `values` has those of each cell."""
        terms, numbers = self._statements.terms, count(len(self._statements.terms))
        terms += (value for some in values.values() for value in some)
        known = {cell: [next(numbers) for _ in some] for cell, some in values.items()}
        said = {cell: f", {_said(column, cell)}" for cell in values}
        cells, names, lines = column.cells, self.table.names, self.table.lines
        owners = [n for n in self.positions for _ in known.get(cells[n], ())]
        arguments, at = [0] * (2 * len(owners)), atom.args.index(THING)
        arguments[at::2] = [self._first_term + n for n in owners]
        arguments[1 - at :: 2] = [term for n in self.positions for term in known.get(cells[n], ())]
        texts = [names[n] + said[cells[n]] for n in owners]
        self._extend(atom, arguments, texts, [lines[n] for n in owners], column.number)

    def _extend(
        self, atom: f.Atom, arguments: list[int], texts: list[str], lines: list[int], column: int
    ) -> None:
        statements, arity, size = self._statements, len(atom.args), len(texts)
        start = statements.starts[-1]
        ends = list(range(start + arity, start + arity * size + 1, arity))
        kinds = [statements.kind(atom.predicate, arity)] * size
        statements.extend(kinds, arguments, ends, texts, self.file, lines, [column] * size)


def _said(column: Column, cell: str) -> str:
    return f"{column.header}: {cell_text(cell)}"


def _namesakes(table: Table, keys: list[str]) -> list[LeftOut]:
    """Rows with one name and different cells may be two things, or two states of one.

    With a single other column, they only list several values.
    """
    if len(table.columns) < 2 or len(set(keys)) == len(keys):
        return []
    contents = defaultdict(set)
    for key, cells in zip(keys, zip(*(c.cells for c in table.columns), strict=True), strict=True):
        contents[key].add(cells)
    reason = "another row has this name too; give each row its own"
    rows = zip(table.names, table.lines, keys, strict=True)
    return [
        LeftOut(n, line, table.name_column, reason) for n, line, k in rows if len(contents[k]) > 1
    ]


def _kinds_in(column: Column) -> dict[str, tuple[f.Atom, ...]]:
    names = {cell: value for cell, value in column.values.items() if isinstance(value, str)}
    return (
        {cell: kind_atoms(name) for cell, name in names.items()} if len(names) <= MAX_KINDS else {}
    )


def _exclusions(
    column: Column,
    meaning: Relation,
    kinds: Mapping[str, Sequence[f.Atom]],
    own: Mapping[f.Atom, Sequence[str]],
    member: Formula,
) -> Iterator[Formula]:
    """A row has no other value than that of its cell, nor the `own` kinds that other cells give.

    For each of those, `own` has the rows that have it anyway.
    """
    stated = f.conjoin((member, meaning.atom))
    if column.content is Content.NAMES and meaning.atom.predicate.endswith(".of"):
        both = f.conjoin((stated, f.substitute(meaning.atom, {VALUE: _OTHER})))
        yield f.ForAll((THING, VALUE, _OTHER), f.Implies(both, f.Compare("=", VALUE, _OTHER)))
    for atom in sorted(own, key=str):
        names = dict.fromkeys(str(column.values[c]) for c, atoms in kinds.items() if atom in atoms)
        pairs = [*((VALUE, name) for name in names), *((THING, name) for name in own[atom])]
        others = (f.Not(f.Compare("=", variable, f.Constant(name))) for variable, name in pairs)
        yield f.ForAll((THING, VALUE), f.Implies(f.conjoin((stated, *others)), f.Not(atom)))
