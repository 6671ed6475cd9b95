"""Keeps track of what a theory has that its archive lacks, postulates included."""

from collections.abc import Iterable, Iterator
from itertools import count

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.prolog.clauses import Clause
from nelsp.reasoning.prolog.horn import HornStore
from nelsp.reasoning.statements.archive import Archive, entries, family
from nelsp.reasoning.statements.postulates import Postulates


class Indexer:
    def __init__(self, horn: HornStore, archive: Archive | None) -> None:
        self.unindexed: dict[int, Formula] = {}
        self._horn, self._archive = horn, archive
        self._postulates = Postulates()
        self._numbers = count(archive.last_postulate() - 1 if archive else -1, -1)
        self._predicates: set[tuple[str, int]] = set()
        self._marks: set[Formula] = set()
        self._families: dict[str, list[tuple[str, int]]] = {}
        self._unindexed_predicates: list[tuple[str, int]] = []

    def postulates(
        self, formula: f.Expression, vocabulary: Vocabulary, *, shapes: bool = True
    ) -> list[tuple[int, Formula]]:
        """Those that the formula calls for and the theory lacks, with their numbers."""
        for atom in f.walk(formula):
            if (
                isinstance(atom, f.Atom)
                and (atom.predicate, len(atom.args)) not in self._predicates
            ):
                self._meet(atom.predicate, len(atom.args), vocabulary)
        find = self._postulates.needed_by if shapes else self._postulates.of_predicates
        return self.numbered(find(formula, vocabulary))

    def has_postulates_for(self, question: f.Expression) -> bool:
        """Whether it is sure to call for none, as it has only predicates that were met before."""
        for part in f.parts_of(question, (f.Atom, f.Aggregate, f.Extreme)):
            if type(part) is not f.Atom or (part.predicate, len(part.args)) not in self._predicates:
                return False
        return True

    def postulates_for_question(self, question: f.Expression) -> list[tuple[int, Formula]]:
        """Those of its counts and superlatives, which the theory is to take back afterwards."""
        return self.numbered(self._postulates.for_question(question))

    def predicates_of(self, word: str, vocabulary: Vocabulary) -> list[tuple[str, int]]:
        """Those with this concept that have been met, in any tense and with any roles."""
        if self._archive and word not in self._families:
            # The postulates among these are in the archive, but not those that join them to others.
            self._families[word] = list(self._archive.relatives(word))
            for relative in self._families[word]:
                self._predicates.add(relative)
                self._postulates.take_as_given(*relative, vocabulary)
        return self._families.get(word, [])

    def has_met(self, predicate: str, arity: int, vocabulary: Vocabulary) -> bool:
        """If so, the theory has its postulates."""
        self.predicates_of(family(predicate), vocabulary)
        return (predicate, arity) in self._predicates

    def ties(self, marks: Iterable[Formula]) -> list[tuple[int, Formula]]:
        """The marks that the theory lacks, as postulates."""
        new = [mark for mark in marks if mark not in self._marks]
        self._marks.update(new)
        return self.numbered(new)

    def write(self, archive: Archive) -> None:
        """Index what is new. The caller has stored the statements themselves."""
        symbols = self._horn.symbols
        archive.add_relatives((family(name), name, n) for name, n in self._unindexed_predicates)
        for number, formula in self.unindexed.items():
            if number < 0:
                archive.add_postulate(number, str(formula))
        found = {n: entries(formula, symbols) for n, formula in self.unindexed.items()}
        found |= {n: entries(f.TRUE, symbols, clauses) for n, clauses in self._watchers(archive)}
        archive.add((n, *row) for n, (occurrences, _) in found.items() for row in occurrences)
        archive.add_links((n, *link) for n, (_, links) in found.items() for link in links)
        self.unindexed.clear()
        self._unindexed_predicates.clear()

    def numbered(self, postulates: list[Formula]) -> list[tuple[int, Formula]]:
        archive = self._archive
        new = (p for p in postulates if not (archive and archive.has_postulate(str(p))))
        return [(next(self._numbers), postulate) for postulate in new]

    def _meet(self, predicate: str, arity: int, vocabulary: Vocabulary) -> None:
        members = self.predicates_of(name := family(predicate), vocabulary)
        if (predicate, arity) not in self._predicates:
            self._predicates.add((predicate, arity))
            self._families[name] = [*members, (predicate, arity)]
            self._unindexed_predicates.append((predicate, arity))

    def _watchers(self, archive: Archive) -> Iterator[tuple[int, list[Clause]]]:
        """A new member of a set must bring in the clauses that count it, whoever stated the count.

        So each shape of count gets a postulate that says nothing, but has those clauses.
        """
        while self._horn.unindexed_watches:
            order, shape, clauses = self._horn.unindexed_watches.pop()
            stated = f.Compare(order, shape, Variable("_limit"))
            truism = f.ForAll(f.free_variables(stated), f.Implies(stated, stated))
            if archive.add_postulate(number := next(self._numbers), str(truism)):
                yield number, clauses
