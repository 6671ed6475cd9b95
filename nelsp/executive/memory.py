"""The working state of a knowledge base. All of it can be rebuilt from the file."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

from nelsp.executive.mentions import Resolver
from nelsp.executive.names import Names
from nelsp.language.discourse import Discourse
from nelsp.logic.formulas import Constant, Entity, Formula, Term, Which, Witness
from nelsp.logic.syntax import parse_formula
from nelsp.reasoning.consistency import Guard
from nelsp.reasoning.solver import Solver
from nelsp.reasoning.theory import Theory
from nelsp.store.records import SourceKind, Standing
from nelsp.store.tables import Tables

_Part = TypeVar("_Part")


class Memory:
    def __init__(self, tables: Tables, *, classical: bool) -> None:
        self.tables = tables
        self.theory = Theory(classical=classical)
        self.solver = Solver()
        self.background: set[int] = set()
        """The statements of the theories that the knowledge base was made with."""
        self.guard = Guard(self.theory, self.solver, self.background.__contains__)
        self.names = Names(lambda word: word in self.theory.vocabulary.kinds)
        self.resolver = Resolver(self.theory, self.names)
        self.discourse = Discourse()
        """Of the text that was read last, for questions about "it"."""
        self._parts: dict[object, object] = {}
        try:
            self._recall()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.theory.close()

    def part(self, make: Callable[["Memory"], _Part]) -> _Part:
        """What `make` builds from this memory, built once and dropped with it."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return cast(_Part, self._parts[make])

    def has_name(self, term: Term) -> bool:
        return (
            self.names.has_name(term) if isinstance(term, Entity) else not isinstance(term, Witness)
        )

    def spelled(self, entity: Entity) -> Term:
        bearer = self.names.bearers.get(entity)
        return Constant(bearer.name) if bearer else entity

    def _recall(self) -> None:
        sources = self.tables.sources()
        background = {source.id for source in sources if source.kind is SourceKind.BACKGROUND}
        for source in sources:
            self.theory.vocabulary |= source.vocabulary
        for number, mention in self.tables.mentions():
            self.names.add(mention, number)
        for number, record in self.tables.sentences_with(Standing.ACCEPTED, Standing.UNCHECKED):
            self.theory.add(number, stored_formula(record.formula or ""))
            if record.source in background:
                self.background.add(number)


@lru_cache(maxsize=1024)
def stored_formula(text: str) -> Formula:
    formula = parse_formula(text)
    assert not isinstance(formula, Which)
    return formula
