"""Selectional preferences: the kinds of argument that each relation is known to take."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from nelsp.executive.entities.profiles import stated_atoms
from nelsp.logic import formulas as f
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.statements.archive import Place
from nelsp.reasoning.statements.stored import stored_formula
from nelsp.reasoning.statements.theory import Theory
from nelsp.store.index import Index

SAMPLE = 12
"""How many facts or rules are consulted for a relation or a thing."""


class Usage(NamedTuple):
    """The kinds that were seen in one argument of a relation."""

    kinds: Counter[str]
    is_settled: bool
    """Whether enough facts agree on a kind for another kind to be evidence against a parse."""


class Usages:
    """Samples a relation's rules and facts, from the file's index and from newer statements."""

    def __init__(self, theory: Theory, index: Index) -> None:
        self._theory, self._index = theory, index
        self._scanned = 0
        self._facts: dict[str, list[int]] = defaultdict(list)
        self._kinds: dict[f.Term, set[str]] = defaultdict(set)
        self._usages = lru_cache(maxsize=20_000)(self._find_usages)
        self._indexed_kinds = lru_cache(maxsize=20_000)(self._find_indexed_kinds)

    def of(self, predicate: str, arity: int) -> list[Usage]:
        key, theory = f"{predicate}/{arity}", self._theory
        self._scan_unindexed()
        facts = [number for number in self._facts.get(key, ()) if number in theory.formulas]
        if theory.has_archive:
            indexed = self._index.having(f"+{key}", Place.FIRST, limit=SAMPLE)
            facts = sorted({*facts, *indexed})[:SAMPLE]
        rules = islice((number for number in theory.rules_on(key) if number > 0), SAMPLE)
        # While a theory is small, a thing in the sample may well be given its kind later.
        stamp = len(self._kinds) if facts and not theory.has_archive else 0
        return self._usages(key, arity, tuple(facts), tuple(rules), stamp)

    def _scan_unindexed(self) -> None:
        unindexed = self._theory.indexer.unindexed
        stated = (number for number in reversed(unindexed) if number > 0)
        for number in sorted(takewhile(lambda number: number > self._scanned, stated)):
            self._scanned = number
            for atom in stated_atoms(unindexed[number]):
                if len(atom.args) == 1 and isinstance(atom.args[0], f.Entity):
                    self._kinds[atom.args[0]].add(atom.predicate)
                elif len(atom.args) > 1 and len(numbers := self._facts[atom_key(atom)]) < SAMPLE:
                    numbers += [number] * (number not in numbers)

    def _find_usages(
        self, key: str, arity: int, facts: tuple[int, ...], rules: tuple[int, ...], _: int
    ) -> list[Usage]:
        indexed = dict(self._index.formulas(facts)) if self._theory.has_archive else {}
        seen: list[dict[object, set[str]]] = [{} for _ in range(arity)]
        for n in facts:
            formula = stored_formula(indexed[n]) if n in indexed else self._theory.formulas[n]
            atoms = [*stated_atoms(formula)]
            for atom in islice((atom for atom in atoms if atom_key(atom) == key), SAMPLE):
                for things, thing in zip(seen, atom.args, strict=True):
                    kinds = {other.predicate for other in atoms if other.args == (thing,)}
                    if isinstance(thing, f.Entity):
                        kinds |= self._kinds.get(thing, set()) | self._indexed_kinds(thing)
                    if kinds:
                        things[thing if isinstance(thing, f.Entity) else (n, thing)] = kinds
        usages = []
        for position, things in enumerate(seen):
            counts = Counter(kind for kinds in things.values() for kind in sorted(kinds))
            alike = len(things) >= 3 and 3 * max(counts.values()) >= 2 * len(things)
            for rule in rules:
                counts.update(_required_kinds(self._theory.formulas[rule], key, position))
            usages.append(Usage(counts, alike))
        return usages

    def _find_indexed_kinds(self, thing: f.Entity) -> frozenset[str]:
        keys = (key for key, _, _ in self._index.tally(thing.id))
        return frozenset(key[1:-2] for key in keys if key.startswith("+") and key.endswith("/1"))


def _required_kinds(rule: f.Formula, key: str, position: int) -> Iterator[str]:
    """From a rule such as: forall x y. capital.of(x, y) -> city(x)."""
    match rule:
        case f.ForAll(_, f.Implies(f.Atom() as condition, body)) if atom_key(condition) == key:
            atoms = stated_atoms(body)
            yield from (a.predicate for a in atoms if a.args == (condition.args[position],))
