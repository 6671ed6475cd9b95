"""The Horn part of one theory, held and searched in Prolog."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.shapes import shape_of, slot
from nelsp.reasoning.prolog.bridge import Engine, OutOfBudget
from nelsp.reasoning.prolog.clauses import Clause, Compiler, predicates_in
from nelsp.reasoning.prolog.replay import Replay
from nelsp.reasoning.prolog.symbols import Symbols
from nelsp.reasoning.proofs import Proof, Rule

if TYPE_CHECKING:
    from nelsp.reasoning.prolog.replay import Origins

INFERENCE_BUDGET = 30_000_000
_INFERENCES_PER_FETCH = 200
_BATCH = 10_000


@dataclass(frozen=True, slots=True)
class Added:
    clauses: tuple[int, ...]
    beyond_horn: bool
    counts: bool


class Solutions(NamedTuple):
    found: list[tuple[tuple[Term, ...], Proof]]
    cut_off: bool
    """The search left out deep witnesses, so there may be more."""


@dataclass(frozen=True)
class ConflictSearch:
    contradiction: Proof | None
    doubt: bool
    """Something follows that only Z3 can judge."""


class HornStore:
    """Searches raise `OutOfBudget`. With `defaults`, they also use generic statements."""

    def __init__(self) -> None:
        self.symbols = Symbols()
        self.is_shallow = self.has_crowds = False
        self.is_anchored = False
        """Whether the running search is about particular things."""
        self._budget, self._chains = INFERENCE_BUDGET, True
        self.unindexed_watches: list[tuple[str, f.Aggregate, list[Clause]]] = []
        self._engine = Engine()
        self._origins: Origins = {}
        self._generic_clauses: dict[f.ForAll, set[int]] = {}
        self._rules: dict[int, dict[int, Proof]] = {}
        """By the predicate of their head."""
        self._numbers = count(1)
        self._supposed: set[int] = set()
        self._things: set[Term] = set()
        self._counted: set[tuple[str, f.Aggregate] | f.Aggregate] = set()
        self._changes: list[str] = []
        """What Prolog has still to be told."""
        self._age = "new"
        self._allowance = 0
        self._supply: Callable[..., None] | None = None

    def close(self) -> None:
        self._engine.close()

    def add(self, proof: Proof, *, core: bool) -> Added:
        """Add the clauses of a formula. `core` ones are tried even in a crowd of rules."""
        compiler = Compiler(self.symbols)
        clauses = compiler.statement(proof.conclusion)
        numbers = tuple(self._store(clause, proof, core=core) for clause in clauses)
        if proof.rule is Rule.ASSUMPTION:
            self._supposed.update(numbers)
        for stated in compiler.counts:
            self._watch(stated)
        if len(self._changes) >= _BATCH and self._age == "new":
            self._request("nothing")
        return Added(numbers, compiler.beyond_horn, bool(compiler.counts))

    def add_things(self, things: Iterable[Term]) -> None:
        for thing in things:
            if thing not in self._things:
                self._things.add(thing)
                self._change(f"thing({self.symbols.encode(thing, {})})")

    def remove(self, clauses: Sequence[int]) -> None:
        self._supposed.difference_update(clauses)
        for number in clauses:
            clause = self._origins.pop(number)[0]
            self._change(f"remove({number},{clause.head})")
            for predicate in predicates_in([clause.head]):
                self._rules.get(predicate, {}).pop(number, None)
            if generic := clause.generic:
                self._generic_clauses[generic].discard(number)
                if not self._generic_clauses[generic]:
                    del self._generic_clauses[generic]

    @contextmanager
    def within(
        self, inferences: int, *, shallow: bool = False, chains: bool = True
    ) -> Iterator[None]:
        """Give each search this budget. A shallow one tries only the core rules of a crowd.

        Without `chains`, it is shallow and uses no transitive rule.
        """
        before = self._budget, self.is_shallow, self._chains
        self._budget, self.is_shallow, self._chains = inferences, shallow, chains
        try:
            yield
        finally:
            self._budget, self.is_shallow, self._chains = before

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

    def spend(self, statements: int) -> None:
        """Charge the running search for fetching so many."""
        self._allowance -= statements * _INFERENCES_PER_FETCH
        if self._allowance < 0:
            raise OutOfBudget

    def announce(self, thing: int, predicate: int, place: int, size: int) -> None:
        """The archive has that many facts with this thing in this place."""
        self._change(f"waiting({thing},{predicate},{place},{size})")

    def tell(self, news: str, signed_key: str) -> None:
        """That a predicate has facts (`stock`), or is `said` of a thing."""
        self._change(f"{news}({self.symbols.predicate(signed_key)})")

    def decline(self) -> None:
        """What Prolog has asked for is too much for this search."""
        self._change("declined")

    def lacks(self, predicate: int, needs: Iterable[str]) -> None:
        """The archive has nothing for these needs, so Prolog need not ask."""
        self._change(f"lacks({predicate},{json.dumps(list(needs))})")

    def crowd(self, predicate: int, side: str, *, generic: bool) -> None:
        """Too many rules have the predicate in their `heads` or `bodies` for all to be fetched."""
        self.has_crowds = True
        self._change(f"crowd({predicate},{side},{_mode(generic)})")

    def generics(self) -> Collection[f.ForAll]:
        """Those in memory: all that a search has needed, and at least one if there are any."""
        return self._generic_clauses.keys()

    def rules_for(self, goal: Formula) -> list[Proof]:
        """The rules in memory that conclude such a literal. A failed search has fetched all."""
        clauses = Compiler(self.symbols).statement(goal)
        heads = predicates_in(clause.head for clause in clauses)
        return list(dict.fromkeys(p for head in heads for p in self._rules.get(head, {}).values()))

    def is_inert(self, signed_key: str) -> bool:
        """Whether no fact with this predicate can take part in a contradiction of clauses."""
        return self._request(f"inert({self.symbols.predicate(signed_key)})") == [1]

    def block(self, exceptions: Iterable[tuple[f.ForAll, tuple[Term, ...]]]) -> None:
        """Make these the only instances of generic statements that do not apply."""
        number = self.symbols.generics.number
        pairs = (f"{number(generic)}-{self._list(terms)}" for generic, terms in exceptions)
        self._change(f"block([{','.join(pairs)}])")

    def solve(
        self, variables: tuple[Variable, ...], formula: Formula, *, defaults: bool
    ) -> Solutions:
        """Values of the variables that make the formula provable, each with a proof."""
        found: dict[tuple[Term, ...], Proof] = {}
        cut_off, self.is_anchored = False, f.has_part(formula, f.Entity)
        for body in Compiler(self.symbols).query(variables, formula):
            wanted, values = ",".join(body.variables[: len(variables)]), ",".join(body.variables)
            task = f"solve({_mode(defaults)},[{wanted}],[{values}],[{','.join(body.goals)}])"
            cut, *derivation = self._request(task)
            cut_off |= cut == 1
            replay = Replay(self.symbols, self._origins, derivation)
            for terms, proof in replay.solutions(variables, formula, body):
                if not any(map(self.symbols.is_skolem, terms)):
                    found.setdefault(terms, proof)
            if found and not variables:
                break
        return Solutions(list(found.items()), cut_off)

    def find_conflict(self, clauses: Sequence[int]) -> ConflictSearch:
        """Look for a contradiction among the strict consequences of these clauses."""
        return self._conflict(clauses, (), [*self._supposed], defaults=False)

    def refute_instance(self, generic: f.ForAll, terms: tuple[Term, ...]) -> Proof | None:
        """A contradiction that follows from applying a generic statement to these terms."""
        clauses = sorted(self._generic_clauses.get(generic, ()))
        return self._conflict(clauses, terms, [], defaults=True).contradiction

    def _conflict(
        self, clauses: Sequence[int], terms: tuple[Term, ...], fresh: list[int], *, defaults: bool
    ) -> ConflictSearch:
        self.is_anchored = self.is_shallow or defaults
        seeds = ",".join(f"{n}-{self._origins[n][0].head}" for n in clauses)
        arguments = f"{_mode(defaults)},[{seeds}],{self._list(terms)},{fresh}"
        doubt, *derivation = self._request(f"conflict({arguments})")
        return ConflictSearch(
            Replay(self.symbols, self._origins, derivation).contradiction(), doubt == 1
        )

    def _watch(self, stated: f.Compare) -> None:
        """Make sure that too many members of a count like this one are noticed."""
        assert isinstance(stated.left, f.Aggregate)
        (number, terms), order = shape_of(stated.left), stated.operator
        bounded = order in ("=", "<", "<=") and not f.children(stated.right)
        if not bounded or number.operator != "count" or len(number.variables) > 1:
            return
        if (order, number) not in self._counted:
            slots = tuple(map(slot, range(len(terms))))
            members = Compiler(self.symbols).member(number, slots)
            for clause in members if number not in self._counted else ():
                self._store(clause, number)
            self._store(Compiler(self.symbols).overflow(order, number, slots), None)
            self._counted |= {number, (order, number)}
            if self._age == "new":
                self.unindexed_watches.append((order, number, members))

    def _store(
        self, clause: Clause, source: Proof | f.Aggregate | None, *, core: bool = False
    ) -> int:
        number = next(self._numbers)
        self._origins[number] = clause, source
        if clause.generic:
            self._generic_clauses.setdefault(clause.generic, set()).add(number)
        if clause.body.goals and isinstance(source, Proof):
            for predicate in predicates_in([clause.head]):
                self._rules.setdefault(predicate, {})[number] = source
        values, goals = ",".join(clause.body.variables), ",".join(clause.body.goals)
        self._change(
            f"c({number},{clause.head},[{values}],[{goals}],{'core' if core else 'other'})"
        )
        return number

    def _change(self, change: str) -> None:
        self._changes.append(f"{self._age}({change})")

    def _request(self, task: str) -> list[Any]:
        self._allowance = self._budget
        effort = ("shallow" if self.is_shallow else "thorough") if self._chains else "direct"
        request = f"[{self._flush()}]-{effort}({int(self.is_anchored)})-{task}"
        return self._engine.request(request, self._budget, self._fetch)

    def _fetch(self, need: str, *subject: int) -> str:
        assert self._supply
        with self.fetching():
            self._supply(need, *subject)
        return self._flush()

    def _flush(self) -> str:
        changes, self._changes = self._changes, []
        return ",".join(changes)

    def _list(self, terms: tuple[Term, ...]) -> str:
        return f"[{','.join(self.symbols.encode(term, {}) for term in terms)}]"


def _mode(defaults: bool) -> str:
    return "default" if defaults else "strict"
