"""The clauses of one theory, held and searched in Prolog."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning.budget import (
    CONFLICT_STEPS,
    EXCEPTION_STEPS,
    QUICK_CONFLICT_STEPS,
    SEARCH_STEPS,
    Budget,
    OutOfBudget,
)
from nelsp.reasoning.prolog.bridge import Engine
from nelsp.reasoning.prolog.clauses import (
    Clause,
    Compiler,
    Kind,
    counted_shape,
    predicates_in,
    tie_mark,
)
from nelsp.reasoning.prolog.links import Link, links_of
from nelsp.reasoning.prolog.participants import participations
from nelsp.reasoning.prolog.possibilities import clauses_of, conditions_of
from nelsp.reasoning.prolog.replay import Replay
from nelsp.reasoning.prolog.symbols import Symbols
from nelsp.reasoning.proofs import Proof, Rule

if TYPE_CHECKING:
    from nelsp.reasoning.prolog.replay import Origins

_STEPS_PER_REQUEST = 2_000
_BATCH = 10_000
Row = tuple[Term, ...]


class Solutions(NamedTuple):
    found: list[tuple[Row, Proof]]
    cut_off: bool
    """The search left out deep witnesses, so there may be more."""


@dataclass(frozen=True)
class ConflictSearch:
    contradiction: Proof | None
    doubt: bool
    """Something follows that only Z3 can judge."""


class Extent(StrEnum):
    """How much of what is relevant is wanted."""

    NEAR = "near"
    """What brings about the first clash. It may well show no contradiction where there is one."""
    ONE = "one"
    EVERY = "every"
    """What any contradiction may use."""


class Relevant(NamedTuple):
    """What can take part in a contradiction with some clauses."""

    premises: list[Proof]
    """Conjuncts of statements and of suppositions."""
    instances: list[tuple[Proof, Row]]
    """Generic statements, each with terms for its variables."""
    limits_things: bool
    """There may be only so many things, and so every name matters."""
    marks: list[Formula]
    """A `tie_mark` for each member of a count that may be one with another member."""


class HornStore:
    """A search that is cut off raises `OutOfBudget`. With `defaults`, generics apply."""

    def __init__(self, budget: Budget, *, classical: bool) -> None:
        self.symbols = Symbols()
        self._budget, self._classical = budget, classical
        self._search_steps, self._conflict_steps = SEARCH_STEPS, CONFLICT_STEPS
        self._start()

    def _start(self) -> None:
        self.is_beyond_horn = False
        """Whether anything is possible that clauses cannot prove."""
        self.unindexed_watches: list[tuple[str, f.Aggregate, list[Clause]]] = []
        self._engine = Engine()
        self._origins: Origins = {}
        self._generic_clauses: dict[f.ForAll, set[int]] = {}
        self._rules: dict[int, dict[int, Proof]] = {}
        """By the predicate of their head."""
        self._numbers = count(1)
        self._inert: dict[str, bool] = {}
        """Until anything changes."""
        self._things: set[Term] = set()
        self._counted: set[tuple[str, f.Aggregate]] = set()
        self._changes: list[str] = []
        """What Prolog has still to be told."""
        self._told_sorts = 0
        self._age = "new"
        self._supply: Callable[..., None] | None = None

    def close(self) -> None:
        self._engine.close()

    def restart(self) -> None:
        """With no clauses."""
        self.close()
        self._start()

    def add(
        self, proof: Proof, *, core: bool, facts: Mapping[int, int] | None = None
    ) -> tuple[int, ...]:
        """Add the clauses of a formula. The plans of Prolog list `core` ones, however many.

        `facts` has those that `add_fact` gave for it, by position.
        """
        compiler, formula = Compiler(self.symbols), proof.conclusion
        clauses = clauses_of(formula, compiler) if self._classical else compiler.statement(formula)
        others = [clause for clause in clauses if clause.path[0] not in facts] if facts else clauses
        others += list(participations(clauses, compiler))
        numbers = tuple([self._store(clause, proof, core=core) for clause in others])
        self.is_beyond_horn |= self._classical and bool(compiler.beyond_horn or compiler.counts)
        for counted in filter(None, map(counted_shape, compiler.counts)):
            self._watch(*counted)
        if len(self._changes) >= _BATCH and self._age == "new":
            self._engine.request(f"[{self._flush()}]-nothing", self._budget, self._fetch)
        return (*facts.values(), *numbers) if facts else numbers

    def add_fact(self, proof: Proof, position: int) -> int:
        """Add one conjunct of a formula, which is a plain fact."""
        (clause,) = Compiler(self.symbols).statement(f.conjuncts(proof.conclusion)[position])
        return self._store(Clause(clause.head, path=(position,)), proof)

    def add_things(self, things: Iterable[Term]) -> None:
        for thing in things:
            if thing not in self._things:
                self._things.add(thing)
                self._change(f"thing({self.symbols.encode(thing, {})})")

    def remove(self, clauses: Sequence[int]) -> None:
        for number in clauses:
            clause = self._origins.pop(number)[0]
            self._change(f"remove({number},{clause.head})")
            for predicate in predicates_in([clause.head]):
                self._rules.get(predicate, {}).pop(number, None)
            if generic := clause.generic:
                self._generic_clauses[generic].discard(number)
                if not self._generic_clauses[generic]:
                    del self._generic_clauses[generic]

    def mark_unchecked(self, clauses: Sequence[int]) -> None:
        """What follows from these has not been searched to its end."""
        self._changes.append(f"old(unchecked({list(clauses)}))")

    def forget_witnesses(self) -> None:
        """Call this when nothing is supposed any more."""
        self._changes.append("old(forget_witnesses)")

    @contextmanager
    def within(self, steps: int) -> Iterator[None]:
        """Give each search this budget."""
        before = self._search_steps, self._conflict_steps
        self._search_steps = self._conflict_steps = steps
        try:
            yield
        finally:
            self._search_steps, self._conflict_steps = before

    def draw_on(self, supply: Callable[..., None], last: f.Entity) -> None:
        """There is an archive. Before Prolog looks for some clauses, `supply` is to add them."""
        self._supply = supply
        self._change(f"archived({self.symbols.encode(last, {})})")

    @contextmanager
    def fetching(self) -> Iterator[None]:
        """What is added now comes from the archive, and so leaves conclusions standing."""
        age, self._age = self._age, "old"
        try:
            yield
        finally:
            self._age = age

    def announce(self, thing: int, predicate: int, place: int, size: int) -> None:
        """The archive has that many facts with this thing in this place."""
        self._change(f"waiting({thing},{predicate},{place},{size})")

    def announce_number(self, number: int, predicate: int, place: int) -> None:
        """The archive may have facts with this whole number in this place."""
        self._change(f"number({number},{predicate},{place:d})")

    def stock(self, signed_key: str) -> None:
        """The predicate has facts."""
        self._change(f"stock({self.symbols.predicate(signed_key)})")

    def announce_count(self, predicate: int, size: int) -> None:
        """The archive has that many facts with this predicate, or more."""
        self._change(f"count({predicate},{size})")

    def announce_links(self, links: Iterable[Link]) -> None:
        """The archive has rules with these links."""
        self._change(f"links({_as_term(links)})")

    def lacks(self, predicate: int, needs: Iterable[str]) -> None:
        """The archive has nothing for these needs, so Prolog need not ask."""
        self._change(f"lacks({predicate},{json.dumps(list(needs))})")

    def widen(self, predicate: int, side: str) -> None:
        """The rules with the predicate in their `heads` or `bodies` are to be found by links."""
        self._change(f"wide({predicate},{side})")

    def generics(self) -> Collection[f.ForAll]:
        """Those in memory: all that a search has needed, and at least one if there are any."""
        return self._generic_clauses.keys()

    def rules_for(self, goal: Formula) -> list[Proof]:
        """The rules in memory that conclude such a literal. A failed search has fetched those
        that can apply to its things.
        """
        clauses = Compiler(self.symbols).statement(goal)
        heads = predicates_in(clause.head for clause in clauses)
        return list(dict.fromkeys(p for head in heads for p in self._rules.get(head, {}).values()))

    def is_inert(self, signed_key: str) -> bool:
        """Whether no fact with this predicate can take part in a contradiction."""
        if signed_key not in self._inert:
            mode = f"strict-{'possible' if self._classical else 'proof'}"
            task = f"inert({mode},{self.symbols.predicate(signed_key)})"
            self._inert[signed_key] = self._request(task, self._search_steps) == [1]
        return self._inert[signed_key]

    def has_facts(self, signed_key: str) -> bool:
        """A quick way to see that the predicate is true of something. Rules may give it anyway."""
        task = f"has_facts({self.symbols.predicate(signed_key)})"
        return self._request(task, self._search_steps) == [1]

    def block(self, exceptions: Iterable[tuple[f.ForAll, Row]]) -> None:
        """Make these the only instances of generic statements that do not apply."""
        number = self.symbols.generics.number
        pairs = (f"{number(generic)}-{self._list(terms)}" for generic, terms in exceptions)
        self._change(f"block([{','.join(pairs)}])")

    def solve(
        self, variables: tuple[Variable, ...], formula: Formula, *, defaults: bool
    ) -> Solutions:
        """Values of the variables that make the formula provable, each with a proof."""
        found: dict[tuple[Term, ...], Proof] = {}
        cut_off = False
        for body in Compiler(self.symbols).query(variables, formula):
            wanted, values = ",".join(body.variables[: len(variables)]), ",".join(body.variables)
            task = f"solve({_mode(defaults)},[{wanted}],[{values}],[{','.join(body.goals)}])"
            cut, *derivation = self._request(task, self._search_steps)
            cut_off |= cut == 1
            replay = Replay(self.symbols, self._origins, derivation)
            for terms, proof in replay.solutions(variables, formula, body):
                if not any(map(self.symbols.is_skolem, terms)):
                    found.setdefault(terms, proof)
            if found and not variables:
                break
        return Solutions(list(found.items()), cut_off)

    def candidates(
        self, variables: tuple[Variable, ...], formula: Formula, *, defaults: bool
    ) -> list[Row] | None:
        """No other values make the formula provable by any means. None if any thing might."""
        rows: dict[Row, None] = {}
        for body in conditions_of(formula, variables, Compiler(self.symbols)):
            level, wanted = _mode(defaults), ",".join(body.variables)
            task = f"possible({level},[{wanted}],[{','.join(body.goals)}])"
            is_open, *values = self._request(task, self._search_steps)
            if is_open:
                return None
            terms = map(self.symbols.decode, values)
            rows.update(dict.fromkeys(zip(*[terms] * len(variables), strict=True)))
        return list(rows)

    def may_clash(self, clauses: Sequence[int]) -> bool:
        """If not, the theory is as consistent with these clauses as without them."""
        return self._request(f"may_clash({self._seeds(clauses)})", self._conflict_steps) == [1]

    def find_conflict(self, clauses: Sequence[int]) -> ConflictSearch:
        """Look for a contradiction among the strict consequences of these clauses."""
        if not self._classical:
            return self.deduce_conflict(clauses)
        may_clash = None
        with suppress(OutOfBudget), self._budget.limited(QUICK_CONFLICT_STEPS):
            may_clash = self.may_clash(clauses)
        if may_clash is None:
            # Around a thing of which much is said, a contradiction is proved long before all that
            # is possible has been searched.
            with suppress(OutOfBudget), self._budget.limited(self._conflict_steps // 3):
                if proof := self.deduce_conflict(clauses).contradiction:
                    return ConflictSearch(proof, doubt=True)
            may_clash = self.may_clash(clauses)
        if not may_clash:
            return ConflictSearch(None, doubt=False)
        try:
            return ConflictSearch(self.deduce_conflict(clauses).contradiction, True)
        except OutOfBudget:
            return ConflictSearch(None, doubt=True)

    def deduce_conflict(self, clauses: Sequence[int]) -> ConflictSearch:
        """As `find_conflict`, by Horn clauses alone. There is doubt only if they nest too deep."""
        # A kind sets off far more rules than a relation to some thing does.
        ordered = sorted(clauses, key=lambda n: self._origins[n][0].head.endswith(",0,[])"))
        return self._conflict(ordered, (), defaults=False)

    def refute_instance(self, generic: f.ForAll, terms: Row) -> Proof | None:
        """A contradiction that follows from applying a generic statement to these terms."""
        clauses = sorted(self._generic_clauses.get(generic, ()))
        with self._budget.limited(EXCEPTION_STEPS):
            return self._conflict(clauses, terms, defaults=True).contradiction

    def relevant(
        self, clauses: Sequence[int], *, defaults: bool = False, extent: Extent = Extent.ONE
    ) -> Relevant:
        """See prolog/relevance.pl."""
        task = f"relevant({_mode(defaults)},{extent},{self._seeds(clauses)})"
        limited, size, ties, *rest = self._request(task, self._conflict_steps)
        used = [self._origins[number] for number in sorted(rest[:size])]
        strict = {
            (source, clause.path[: isinstance(source.conclusion, f.And)]): None
            for clause, source in used
            if isinstance(source, Proof) and not clause.generic
        }
        instances, values = [], iter(rest[size:])
        marks = [self._mark(next(values), next(values)) for _ in range(ties)]
        for number in values:
            terms = tuple([self.symbols.decode(next(values)) for _ in range(next(values))])
            clause, source = self._origins[number]
            assert isinstance(source, Proof)
            if (generic := _conjunct(source, clause.path)).conclusion == clause.generic:
                instances.append((generic, terms))
        return Relevant([_conjunct(*place) for place in strict], instances, limited == 1, marks)

    def _mark(self, members: int, thing: Any) -> Formula:
        term = self.symbols.decode(thing) if thing else None
        return tie_mark(self.symbols.signed_key(members)[1:], term)

    def _conflict(self, clauses: Sequence[int], terms: Row, *, defaults: bool) -> ConflictSearch:
        task = f"conflict({_mode(defaults)},{self._seeds(clauses)},{self._list(terms)})"
        cut_off, *derivation = self._request(task, self._conflict_steps)
        replay = Replay(self.symbols, self._origins, derivation)
        return ConflictSearch(replay.contradiction(), cut_off == 1)

    def _seeds(self, clauses: Sequence[int]) -> str:
        return f"[{','.join(f'{n}-{self._origins[n][0].head}' for n in clauses)}]"

    def _watch(self, order: str, number: f.Aggregate, slots: int) -> None:
        """Make sure that too many members of a count like this one are noticed."""
        if (order, number) not in self._counted:
            members, overflow, others = Compiler(self.symbols).watch(order, number, slots)
            for clause in members:
                self._store(clause, number)
            for clause in (overflow, *others) if self._classical else (overflow,):
                self._store(clause, None)
            self._counted.add((order, number))
            if self._age == "new":
                self.unindexed_watches.append((order, number, members + others))

    def _store(
        self, clause: Clause, source: Proof | f.Aggregate | None, *, core: bool = False
    ) -> int:
        number = next(self._numbers)
        self._origins[number] = clause, source
        self.symbols.uses.update(predicates_in((clause.head, *clause.body.goals)))
        if not clause.body.goals:
            self._change(f"fact({number},{clause.head})")
            return number
        if clause.generic:
            self._generic_clauses.setdefault(clause.generic, set()).add(number)
        if isinstance(source, Proof) and clause.kind is not Kind.POSSIBLE:
            for predicate in predicates_in([clause.head]):
                self._rules.setdefault(predicate, {})[number] = source
        mode = f"{'default' if clause.generic else '_'}-{clause.kind}"
        values, goals = ",".join(clause.body.variables), ",".join(clause.body.goals)
        links = _as_term(sorted(links_of(clause, self.symbols)))
        rank = "core" if core else "other"
        self._change(f"rule({number},{mode},{clause.head},[{values}],[{goals}],{rank},{links})")
        return number

    def _change(self, change: str) -> None:
        self._changes.append(f"{self._age}({change})")
        if self._inert and self._age == "new":
            self._inert.clear()

    def _request(self, task: str, steps: int) -> list[Any]:
        self._budget.spend(_STEPS_PER_REQUEST)
        with self._budget.limited(steps):
            return self._engine.request(f"[{self._flush()}]-{task}", self._budget, self._fetch)

    def _fetch(self, need: str, *subject: int) -> str:
        assert self._supply
        with self.fetching():
            self._supply(need, *subject)
        return self._flush()

    def _flush(self) -> str:
        changes, self._changes = self._changes, []
        sorts = self.symbols.sorted_predicates[self._told_sorts :]
        self._told_sorts += len(sorts)
        return ",".join([*(f"old({sort})" for sort in sorts), *changes])

    def _list(self, terms: tuple[Term, ...]) -> str:
        return f"[{','.join(self.symbols.encode(term, {}) for term in terms)}]"


def _conjunct(source: Proof, path: tuple[int, ...]) -> Proof:
    formula = source.conclusion
    is_split = isinstance(formula, f.And)
    return Proof(Rule.AND_ELIM, f.conjuncts(formula)[path[0]], (source,)) if is_split else source


def _as_term(links: Iterable[Link]) -> str:
    return f"[{','.join(f'to({guard},{target},{second})' for guard, target, second in links)}]"


def _mode(defaults: bool) -> str:
    return "default" if defaults else "strict"
