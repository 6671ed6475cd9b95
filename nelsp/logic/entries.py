"""The statements of a file, with their places."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Formula, Term, Which
from nelsp.logic.quantities import Quantity

_PLAIN_TERMS = frozenset((f.Constant, f.Symbol, Quantity))


class Entry(NamedTuple):
    """A statement or query with its place. A query in quotes is English, and stays text."""

    logic: Form | Formula | Which | str
    text: str
    file: str
    line: int
    column: int = 1
    expected: str | tuple[Term, ...] | None = None
    """Of a query: yes, no, unknown, or all its values."""


class LeftOut(NamedTuple):
    """A part of a file that states nothing that is read."""

    text: str
    line: int
    column: int
    reason: str


class Statements:
    """Entries in columns. A plain fact is only a few numbers, as a file may have millions."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.texts: list[str] = []
        self.files: list[str] = []
        self.lines, self.columns = array("q"), array("q")
        self.signatures: list[tuple[str, int]] = [("", 0)]
        """The predicates of plain facts, each with its number of arguments."""
        self.kinds = array("q")
        """Which signature each entry has. It is 0 for the `others`."""
        self.terms: list[str | Term] = []
        """A text is the name of a constant. Facts that spell a term alike may share it."""
        self.arguments = array("q")
        """Which terms the facts have, one fact after another."""
        self.starts = array("q", [0])
        """Where the arguments of each entry begin, and then where the last end."""
        self.others: dict[int, Entry] = {}
        self.closing: set[int] = set()
        """Those `others` that speak of all the facts, and so are taken in after them."""
        self.attributes: dict[str, frozenset[str]] = {}
        """Predicates of facts that give a named thing a number, each with all that it implies."""
        self._kinds: dict[tuple[str, int], int] = {}
        for entry in entries:
            self.append(entry)

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, n: int) -> Entry:
        if n in self.others:
            return self.others[n]
        stored = (self.terms[term] for term in self.arguments[self.starts[n] : self.starts[n + 1]])
        terms = tuple(f.Constant(term) if isinstance(term, str) else term for term in stored)
        atom = f.Atom(self.signatures[self.kinds[n]][0], terms)
        return Entry(atom, self.texts[n], self.files[n], self.lines[n], self.columns[n])

    def append(self, entry: Entry) -> None:
        logic, kind, first = entry.logic, 0, len(self.terms)
        if type(logic) is f.Atom and _PLAIN_TERMS.issuperset(map(type, logic.args)):
            kind = self.kind(logic.predicate, len(logic.args))
            self.terms += (term.name if type(term) is f.Constant else term for term in logic.args)
        else:
            self.others[len(self)] = entry
        arguments = list(range(first, len(self.terms)))
        place = entry.file, [entry.line], [entry.column]
        self.extend([kind], arguments, [self.starts[-1] + len(arguments)], [entry.text], *place)

    def close_with(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.closing.add(len(self))
            self.append(entry)

    def extend(
        self,
        kinds: list[int],
        arguments: list[int],
        ends: list[int],
        texts: list[str],
        file: str,
        lines: list[int],
        columns: list[int],
    ) -> None:
        """Add plain facts, by their `kind` and the positions of their `terms`.

        `ends` has, for each, how many arguments there are in all once it is added.
        """
        self.starts.fromlist(ends)
        self.kinds.fromlist(kinds)
        self.arguments.fromlist(arguments)
        self.texts += texts
        self.files += repeat(file, len(texts))
        self.lines.fromlist(lines)
        self.columns.fromlist(columns)

    def kind(self, predicate: str, arity: int) -> int:
        if (predicate, arity) not in self._kinds:
            self._kinds[predicate, arity] = len(self.signatures)
            self.signatures.append((predicate, arity))
        return self._kinds[predicate, arity]
