"""A theory: its statements, indexed for the provers."""

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from heapq import merge

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.budget import Budget
from nelsp.reasoning.prolog.horn import HornStore, Row
from nelsp.reasoning.proofs import Proof, Rule, supposed
from nelsp.reasoning.statements.archive import NO_PREDICATE, Archive, Place, equated
from nelsp.reasoning.statements.excerpts import Stated
from nelsp.reasoning.statements.fetcher import Fetcher, LazyMapping, in_order
from nelsp.reasoning.statements.indexer import Indexer
from nelsp.reasoning.statements.premises import Excerpt, Premise, predicate_keys
from nelsp.reasoning.statements.premises import things_in as things_in

_CORE = 1_000
"""Prolog's plans list the rules of the background, if they are among the first so many."""
_CORE_POSTULATES = range(-128, 0)
"""They also list the first postulates, which are those of the background's predicates."""
_EXCERPTS_PER_STATEMENT = 4
_MAX_DEFERRED = 500


class Theory:
    """Statements are numbered by the caller, from 1. Postulates get negative numbers.

    With an `archive`, the theory starts with the statements in it, and fetches each when it is
    first needed. Going through one of its mappings fetches all.
    """

    def __init__(
        self,
        *,
        classical: bool = True,
        archive: Archive | None = None,
        background: Iterable[int] = (),
    ) -> None:
        self.classical = classical
        self.vocabulary = Vocabulary()
        self.budget = Budget()
        self._horn = HornStore(self.budget, classical=classical)
        self.symbols, self.within = self._horn.symbols, self._horn.within
        self.indexer = Indexer(self._horn, archive)
        self.suppositions: list[Premise] = []
        self.background = set(background)
        """The statements of the theories that the knowledge base was made with."""
        self.held = 0
        """How many statements it has taken in, postulates aside. Some stay in its users' caches
        even after it has started afresh."""
        self.unchecked: set[int] = set()
        """Of the statements in memory, those whose check for consistency was cut off."""
        self.doubted: list[int] = []
        """Those that became unchecked after they were stored, until the file is told."""
        self.revised: list[str] = []
        """Gets a key whenever a statement that `rules_on` lists under it comes or goes."""
        self.searches_cut_short = 0
        """For how many questions a budget has run out."""
        self.unknowns: dict[Hashable, tuple[Formula, ...]] = {}
        """The open goals of questions whose searches were exhausted, until a statement changes."""
        self.given_up: set[Hashable] = set()
        """The side searches that were cut off for the question in hand."""
        self.candidates: dict[Hashable, list[Row] | None] = {}
        """The strictly possible values of the latest question, for as long."""
        self.assumed: dict[int, Formula] = {}
        """The rules that are held for a while."""
        self.arrivals: list[int] | None = None
        """If it is a list, `add` notes each number in it."""
        self.foresee: Callable[[f.Atom], bool | None] | None = None
        """Whether an atom follows from the checked statements, where that takes no search."""
        self._archive = archive
        self._is_deferring = False
        self._start()

    def _start(self) -> None:
        """With no statement in memory."""
        self._formulas: dict[int, Formula] = {}
        self.held_formula = self._formulas.get
        """Only of a statement that is in memory, as those in a proof are."""
        self._premises: dict[int, Premise] = {}
        self._deferred: dict[int, None] = {}
        """The premises that have no clauses yet."""
        self._excerpts: dict[int, Excerpt] = {}
        """The statements that have been read from the archive, but not given to Prolog whole."""
        self._idle: dict[Formula, tuple[int, Premise]] = {}
        """Rules that were assumed, and whose clauses stay until Prolog is next used."""
        self._about: dict[Term, dict[int, None]] = {}
        self._rules: dict[str, dict[int, None]] = {}
        self._merged: dict[Entity, tuple[Entity, Proof, int]] = {}
        """For an entity that is another: that one, the proof, and the statement that says so."""
        self._absorbed: dict[Term, list[Entity]] = {}
        core = {*_CORE_POSTULATES, *(number for number in self.background if number <= _CORE)}
        archive, horn = self._archive, self._horn
        self._fetcher = archive and Fetcher(
            archive,
            horn,
            self.budget,
            self._take,
            self._take_facts,
            self._equate,
            self.aliases,
            core,
        )
        if archive and self._fetcher:
            horn.is_beyond_horn = bool(archive.having(NO_PREDICATE, Place.BEYOND_HORN, limit=1))
            generic = archive.having(NO_PREDICATE, Place.GENERIC, limit=1)
            horn.draw_on(self._fetcher.supply, Entity(self._fetcher.last_thing))
            self._fetcher.statements(generic)  # so that `horn.generics()` tells if there are any
        self.formulas: Mapping[int, Formula] = LazyMapping(self._formulas, self._read, self._all)
        read = ChainMap[int, Premise](self._premises, self._excerpts)  # type: ignore[arg-type]
        self.premises: Mapping[int, Premise] = LazyMapping(read, self._read, self._all)
        self.about: Mapping[Term, dict[int, None]] = LazyMapping(self._about, self._meet, self._all)
        """The statements that mention each thing, in order."""

    @property
    def horn(self) -> HornStore:
        if self._deferred:
            self.compile_deferred()
        while self._idle:
            self._horn.remove(self._idle.popitem()[1][1].clauses)
        return self._horn

    @property
    def size_in_memory(self) -> int:
        """In statements. One of which only some facts are held takes far less room."""
        return self.held + len(self._excerpts) // _EXCERPTS_PER_STATEMENT

    @property
    def has_archive(self) -> bool:
        return self._fetcher is not None

    def close(self) -> None:
        self._horn.close()

    def rest(self) -> None:
        """Between questions, so that they leave nothing behind."""
        self.symbols.forget_witnesses()
        self.given_up.clear()
        self.budget.on_other_readings = 0

    def add(self, number: int, formula: Formula) -> list[int]:
        """Add a statement, with no check. Returns its clauses, and those that it has rewritten.

        The postulates that come with it only say what its new words mean, and need no check.
        """
        if self._fetcher:
            self._fetcher.settled.add(number)
        self.indexer.unindexed[number] = formula
        self._forget_results()
        self.introduce(formula)
        if self.arrivals is not None:
            self.arrivals.append(number)
        return self._take(number, formula)

    def defer(self, number: int, formula: Formula) -> None:
        """As `add`, for a long reading, which seldom needs Prolog. Its clauses come on demand.

        Those of a count cannot wait, as the index has some of them.
        """
        self._is_deferring = all(x.operator != "count" for x in f.parts_of(formula, f.Aggregate))
        try:
            self.add(number, formula)
        finally:
            self._is_deferring = False

    def compile_deferred(self) -> None:
        """If many wait, it is quicker to start afresh and fetch what is needed."""
        if self._archive and len(self._deferred) > len(self.indexer.unindexed) + _MAX_DEFERRED:
            self._horn.restart()
            self._start()
            assert self._fetcher
            self._fetcher.settled.update(self.indexer.unindexed)
            for number, formula in self.indexer.unindexed.items():
                self._take(number, formula)
        for number in self._deferred:
            self._compile(number, self._premises[number], {})
        self._deferred.clear()

    def checked(self) -> Iterator[tuple[int, Formula]]:
        """The postulates, and then the statements but for the unchecked, with representatives."""
        held = sorted(self._premises.keys() - self.unchecked, key=in_order)
        stored = self._fetcher.unfetched() if self._fetcher else ()
        pairs = [(number, self._formulas[number]) for number in held]
        for number, formula in merge(pairs, stored, key=lambda pair: in_order(pair[0])):
            yield number, self._represented(formula)

    def rewritten_by(self, number: int) -> list[int]:
        """The statements in memory about the things that this one makes one."""
        things = (self.representative(entity) for _, entity, _ in equated(self._formulas[number]))
        numbers = (n for thing in things for n in self._about.get(thing, ()) if n in self._premises)
        return [n for n in numbers if self._premises[n].proof.rule is Rule.SAME]

    def mark_tied(self, marks: Iterable[Formula]) -> None:
        for number, postulate in self.indexer.ties(marks):
            self.add(number, postulate)

    def mark_unchecked(self, number: int) -> None:
        self._fetch(number)
        self.unchecked.add(number)
        self._horn.mark_unchecked(self._premises[number].clauses)

    def retract(self, number: int) -> None:
        """Take back a statement. One that makes two things one must be the latest to do so."""
        self._fetch(number)
        formula = self._formulas[number]
        self._unindex(number)
        del self._formulas[number]
        self.held -= number > 0
        self.unchecked.discard(number)
        if number > 0:
            self._forget_results()
        self.indexer.unindexed.pop(number, None)
        equal = {alias for _, entity, _ in equated(formula) for alias in self._class(entity)}
        undone = [
            e
            for e in equal
            if isinstance(e, Entity) and e in self._merged and self._merged[e][2] == number
        ]
        rewritten = [n for e in equal for n in self._about.get(e, ()) if n in self._premises]
        for entity in undone:
            self._absorbed[self._merged.pop(entity)[0]].remove(entity)
        for other in sorted(set(rewritten)) if undone else ():
            if self._premises[other].proof.rule is Rule.SAME:
                self._unindex(other)
                self._index(other)

    def introduce(self, formula: f.Expression) -> None:
        """Add the postulates that a formula calls for."""
        for number, postulate in self.indexer.postulates(formula, self.vocabulary):
            self.add(number, postulate)

    @contextmanager
    def asking(self, question: f.Expression) -> Iterator[None]:
        """Hold the postulates of a question. Those of its superlatives would slow later ones."""
        self.compile_deferred()
        for number, postulate in self.indexer.postulates(question, self.vocabulary, shapes=False):
            self.add(number, postulate)
        passing = self.indexer.postulates_for_question(question)
        for number, postulate in passing:
            self._take(number, postulate)
        try:
            yield
        finally:
            for number, _ in passing:
                self.retract(number)

    @contextmanager
    def assuming(self, rules: list[Formula]) -> Iterator[None]:
        """Hold rules for a while, as postulates. A question mostly needs the same ones again."""
        self.compile_deferred()
        rules = list(dict.fromkeys(rules))
        idle = {rule: self._idle.pop(rule) for rule in rules if rule in self._idle}
        numbers = {rule: number for rule, (number, _) in idle.items()}
        numbers |= {x: n for n, x in self.indexer.numbered([x for x in rules if x not in idle])}
        for rule in filter(numbers.__contains__, rules):
            self.assumed[number := numbers[rule]] = rule
            if rule in idle:
                self._formulas[number] = rule
                self._enter(number, idle[rule][1])
            else:
                self._take(number, rule)
        try:
            yield
        finally:
            for rule, number in numbers.items():
                del self.assumed[number]
                if rule in self._idle or any(equated(rule)):
                    self.retract(number)
                else:
                    self._idle[rule] = number, self._withdraw(number)
                    del self._formulas[number]

    @contextmanager
    def supposing(self, claim: Formula | Proof) -> Iterator[Premise]:
        """Hold a formula for a while, or the conclusion of a proof."""
        proof = claim if isinstance(claim, Proof) else supposed(claim)
        premise = Premise(proof, self.horn.add(proof, core=True), things_in(proof.conclusion))
        self.suppositions.append(premise)
        try:
            yield premise
        finally:
            self.suppositions.pop()
            self._horn.remove(premise.clauses)
            if not self.suppositions:
                self._horn.forget_witnesses()

    def supposed_clauses(self) -> list[int]:
        return [clause for premise in self.suppositions for clause in premise.clauses]

    def peek(self, number: int) -> Formula:
        """A statement as it was given, without the cost of bringing it into the theory."""
        if number in self._formulas or not self._fetcher:
            return self._formulas[number]
        return self._fetcher.peek(number)

    def current(self, number: int) -> Formula:
        """As `peek`, but with a representative for each entity."""
        held = self._premises.get(number)
        return held.formula if held else self._represented(self.peek(number))

    def things(self) -> list[Term]:
        """All that the statements mention. Fetching them is charged to the budget."""
        return list(self.about)

    def rules_on(self, key: str) -> Mapping[int, None]:
        """The statements that use a predicate, given by its key, and mention no thing."""
        if self._fetcher and (numbers := self._fetcher.once("+" + key, Place.RULE)):
            self._extend(self._rules.setdefault(key, {}), numbers)
        return self._rules.get(key, {})

    def representative(self, entity: Entity) -> Entity:
        self._identify(entity)
        while entity in self._merged:
            entity = self._merged[entity][0]
        return entity

    def aliases(self, term: Term) -> list[Term]:
        """The term, and the entities that it stands for."""
        self._identify(term)
        found = [term]
        for known in found:
            found += self._absorbed.get(known, ())
        return found

    def merges(self, expression: f.Expression) -> list[tuple[Entity, Entity, Proof]]:
        """The replacements, in order, that leave only representatives in the expression."""
        found, entities = [], f.entities(expression) if self._merged or self._fetcher else ()
        if self._fetcher and len(entities) > 2:
            self._fetcher.rule_out_identities(entities)
        for entity in entities:
            self._identify(entity)
            while entity in self._merged:
                kept, proof, _ = self._merged[entity]
                found.append((entity, kept, proof))
                entity = kept
        return found

    def _forget_results(self) -> None:
        self.unknowns.clear()
        self.candidates.clear()
        self.given_up.clear()

    def _represented(self, formula: Formula) -> Formula:
        for merged, kept, _ in self.merges(formula):
            formula = f.substitute(formula, {merged: kept})
        return formula

    def _take(self, number: int, formula: Formula, is_unchecked: bool = False) -> list[int]:
        self._formulas[number] = formula
        self.held += number > 0
        if is_unchecked:
            self.unchecked.add(number)
        return self._merge(number, formula) + self._index(number)

    def _equate(self, statement: Stated) -> None:
        """Its other conjuncts stay in the archive until they are needed."""
        number, formula, is_unchecked = statement
        self._formulas[number] = formula
        if is_unchecked:
            self.unchecked.add(number)
        self._merge(number, formula)

    def _merge(self, number: int, formula: Formula) -> list[int]:
        """Make one of the things that it equates. Returns the clauses that this rewrites."""
        rewritten: list[int] = []
        for position, *_ in equated(formula):
            proof = self._given(number)
            if isinstance(formula, f.And):
                proof = Proof(Rule.AND_ELIM, f.conjuncts(proof.conclusion)[position], (proof,))
            for _, *both in equated(proof.conclusion):
                kept, merged = sorted(both, key=lambda e: (not e.named, e.id))
                if number in self.indexer.unindexed and self._fetcher:
                    self._fetcher.statements(list(self.about.get(merged, ())))
                self._merged[merged] = kept, proof, number
                self._absorbed.setdefault(kept, []).append(merged)
                for other in [n for n in self._about.get(merged, ()) if n in self._premises]:
                    stale = self._premises[other].clauses
                    self._unindex(other)
                    rewritten = [c for c in rewritten if c not in stale] + self._index(other)
        return rewritten

    def _take_facts(self, statement: Stated, positions: list[int]) -> None:
        number, formula, is_unchecked = statement
        if number not in self._excerpts:
            self._formulas[number] = formula
            proof = self._given(number)
            self._excerpts[number] = Excerpt(proof, (), things_in(proof.conclusion))
        excerpt = self._excerpts[number]
        new = {
            n: self._horn.add_fact(excerpt.proof, n) for n in positions if n not in excerpt.facts
        }
        excerpt.facts.update(new)
        if is_unchecked:
            self.unchecked.add(number)
            self._horn.mark_unchecked([*new.values()])

    def _given(self, number: int) -> Proof:
        """The statement, with a representative for each entity."""
        proof = Proof(Rule.AXIOM, self._formulas[number], statement=number)
        for merged, kept, reason in self.merges(proof.conclusion):
            proof = Proof(
                Rule.SAME, f.substitute(proof.conclusion, {merged: kept}), (proof, reason)
            )
        return proof

    def _index(self, number: int) -> list[int]:
        excerpt = self._excerpts.pop(number, None)
        proof = excerpt.proof if excerpt else self._given(number)
        self._enter(number, premise := Premise(proof, (), things_in(proof.conclusion)))
        if self._is_deferring and not (excerpt and excerpt.facts):
            self._deferred[number] = None
            self.symbols.note_uses(proof.conclusion)
        else:
            self._compile(number, premise, excerpt.facts if excerpt else {})
        return list(premise.clauses)

    def _compile(self, number: int, premise: Premise, facts: Mapping[int, int]) -> None:
        premise.clauses = self._horn.add(premise.proof, core=self._is_core(number), facts=facts)
        if number in self.unchecked:
            self._horn.mark_unchecked(premise.clauses)
        self._horn.add_things(premise.things)

    def _is_core(self, number: int) -> bool:
        if number < 0:
            return number in _CORE_POSTULATES or number in self.assumed
        return number in self.background and number <= _CORE

    def _unindex(self, number: int) -> None:
        self._deferred.pop(number, None)
        self._horn.remove(self._withdraw(number).clauses)

    def _enter(self, number: int, premise: Premise) -> None:
        self._premises[number] = premise
        for numbers in self._lists_with(number):
            numbers[number] = None

    def _withdraw(self, number: int) -> Premise:
        for numbers in self._lists_with(number):
            del numbers[number]
        return self._premises.pop(number)

    def _lists_with(self, number: int) -> Iterator[dict[int, None]]:
        premise = self._premises[number]
        yield from (self._about.setdefault(thing, {}) for thing in premise.things)
        for key in () if premise.things else predicate_keys(premise.formula):
            self.revised += [key] if number > 0 else []
            yield self._rules.setdefault(key, {})

    def _extend(self, listed: dict[int, None], archived: list[int]) -> None:
        assert self._fetcher
        numbers = sorted({*listed, *(n for n in archived if n not in self._fetcher.settled)})
        listed.clear()
        listed.update(dict.fromkeys(numbers))

    def _class(self, entity: Entity) -> list[Term]:
        return self.aliases(self.representative(entity))

    def _identify(self, term: Term) -> None:
        """Fetch what says that the thing is another. This comes before any other use of it."""
        if self._fetcher and term not in self._fetcher.identified:
            self._fetcher.identify(term)

    def _meet(self, term: Term) -> None:
        self._identify(term)
        if self._fetcher and term not in self._merged and (numbers := self._fetcher.about(term)):
            self._extend(self._about.setdefault(term, {}), numbers)

    def _read(self, number: int) -> None:
        if self._fetcher and number not in self._premises and number not in self._excerpts:
            self._fetcher.look_at(number)

    def _fetch(self, number: int) -> None:
        if self._fetcher and number not in self._premises:
            self._fetcher.statements([number])

    def _all(self) -> None:
        if self._fetcher:
            self._fetcher.everything()
