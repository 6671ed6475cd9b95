"""The working state of a knowledge base. All of it can be rebuilt from the file."""

from collections.abc import Callable
from typing import TypeVar, cast

from nelsp.executive.entities.mentions import Resolver
from nelsp.executive.entities.names import Names
from nelsp.language.reference.discourse import Discourse
from nelsp.logic import formulas as f
from nelsp.logic.formulas import AnyExpression, Entity, Formula, Term, Witness
from nelsp.logic.theory_files import SHIPPED, read_theory
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.consistency import ConsistencyChecker
from nelsp.reasoning.refutation import restore_ties
from nelsp.reasoning.statements.archive import INDEX_VERSION
from nelsp.reasoning.statements.stored import stored_formula as stored_formula
from nelsp.reasoning.statements.theory import Theory
from nelsp.store.index import Index
from nelsp.store.name_table import NameTable
from nelsp.store.records import TITLES, SourceKind, SourceRecord, Standing
from nelsp.store.tables import Tables

INDEXED_ABOVE = 600
"""With more statements, the file gets an index, so that opening it need not read them all."""
MAX_HELD = 40_000
"""With more statements in memory, a theory that has an index starts afresh from the file."""
_WITH_SIGNS = ("core.theory", "geography.theory")
_Part = TypeVar("_Part")


class Memory:
    def __init__(self, tables: Tables, *, classical: bool) -> None:
        self.tables = tables
        self.index = Index(tables.connection)
        indexed = self.index.version() == INDEX_VERSION
        declaring = tables.declaring_sources()
        background = (s.id for s in declaring if s.kind is SourceKind.BACKGROUND)
        self.theory = Theory(
            classical=classical,
            archive=self.index if indexed else None,
            background=(number for source in background for number in tables.numbers_of(source)),
        )
        for source in declaring:
            self.theory.vocabulary |= source.vocabulary | _later_signs(source)
        self.background = self.theory.background
        self.consistency = ConsistencyChecker(self.theory)
        self.names = Names(
            NameTable(tables.connection), lambda w: w in self.theory.vocabulary.kinds
        )
        self.resolver = Resolver(self.theory, self.names)
        self.discourse = Discourse()
        """The discourse of the last text that was read, which resolves pronouns in questions."""
        self._parts: dict[object, object] = {}
        try:
            held = () if indexed else tables.sentences_with(Standing.ACCEPTED, Standing.UNCHECKED)
            for number, record in held:
                self.theory.add(number, stored_formula(record.formula or ""))
                if record.status is Standing.UNCHECKED:
                    self.theory.mark_unchecked(number)
            if classical and not indexed:
                restore_ties(self.theory)
        except BaseException:
            self.close()
            raise

    @property
    def is_outgrown(self) -> bool:
        """Whether it would do better if it were opened again."""
        return self.theory.size_in_memory > MAX_HELD and self.index.version() == INDEX_VERSION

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

    def best_known(self, entity: Entity) -> Entity:
        """An entity equal to this one that is the subject of an article, or else this one."""
        bearers, same = self.names.bearers, self.theory.aliases(self.theory.representative(entity))
        if len(same) == 1:
            return entity
        known = (e for e in same if isinstance(e, Entity) and e in bearers)
        return next((e for e in known if bearers[e].styles & TITLES), entity)

    def save(self, *, index: bool = False) -> None:
        """Bring the file's index up to date. A small theory gets none, unless `index` is set."""
        self.consistency.catch_up()
        while self.theory.doubted:
            self.tables.set_status(self.theory.doubted.pop(), Standing.UNCHECKED)
        version = self.index.version()
        if version != INDEX_VERSION and (index or self.theory.held > INDEXED_ABOVE):
            self.index.reset(version := INDEX_VERSION)
        if version == INDEX_VERSION:
            self.theory.indexer.write(self.index)
        elif version is not None:
            self.index.reset(None)


def _later_signs(source: SourceRecord) -> Vocabulary:
    """The shipped theories that release 0.1.0 stored do not say what tells namesakes apart."""
    is_shipped = source.kind is SourceKind.BACKGROUND and source.name in _WITH_SIGNS
    if not is_shipped or source.vocabulary.namesakes:
        return Vocabulary()
    return Vocabulary(namesakes=read_theory(SHIPPED / source.name).vocabulary.namesakes)


def represented(expression: AnyExpression, memory: Memory) -> AnyExpression:
    """The expression with each entity replaced by the representative of those equal to it."""
    chosen = ((entity, memory.theory.representative(entity)) for entity in f.entities(expression))
    return f.substitute(expression, {old: new for old, new in chosen if old != new})


def current_formula(text: str, memory: Memory) -> Formula:
    return represented(stored_formula(text), memory)
