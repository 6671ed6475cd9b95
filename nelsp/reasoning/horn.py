"""The Horn part of one theory, held and searched in Prolog."""

import threading
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.shapes import shape_of, slot
from nelsp.reasoning.bridge import request
from nelsp.reasoning.clauses import Clause, Compiler
from nelsp.reasoning.proofs import Proof, Rule
from nelsp.reasoning.replay import Origin, Replay
from nelsp.reasoning.symbols import Symbols

INFERENCE_BUDGET = 30_000_000
_BATCH = 10_000

_store_names = (f"nelsp_store_{n}" for n in count())
_free_stores: list[str] = []
_naming = threading.Lock()


@dataclass(frozen=True)
class Added:
    clauses: tuple[int, ...]
    beyond_horn: bool
    counts: bool


@dataclass(frozen=True)
class Solutions:
    found: list[tuple[tuple[Term, ...], Proof]]
    cut_off: bool
    """The search left out deep witnesses, so there may be more."""


@dataclass(frozen=True)
class Scrutiny:
    contradiction: Proof | None
    doubt: bool
    """Something follows that only Z3 can judge."""


class HornStore:
    """Searches raise `OutOfBudget`. With `defaults`, they also use generic statements."""

    def __init__(self) -> None:
        with _naming:
            self._name = _free_stores.pop() if _free_stores else next(_store_names)
        request(f"open({self._name})")
        self.symbols = Symbols()
        self._origins: dict[int, Origin] = {}
        self._generic_clauses: dict[f.ForAll, set[int]] = {}
        self._numbers = count(1)
        self._supposed: set[int] = set()
        self._unsent: list[str] = []
        self._things: set[Term] = set()
        self._unsent_things: list[str] = []
        self._counted: set[tuple[str, f.Aggregate] | f.Aggregate] = set()

    def close(self) -> None:
        request(f"close({self._name})")
        _free_stores.append(self._name)

    def add(self, proof: Proof) -> Added:
        """Add the clauses of a formula that is proved, given or supposed."""
        compiler = Compiler(self.symbols)
        numbers = tuple(self._store(c, proof) for c in compiler.statement(proof.conclusion))
        if proof.rule is Rule.ASSUMPTION:
            self._supposed.update(numbers)
        for stated in compiler.counts:
            self._watch(stated)
        return Added(numbers, compiler.beyond_horn, bool(compiler.counts))

    def add_things(self, things: Iterable[Term]) -> None:
        for thing in things:
            if thing not in self._things:
                self._things.add(thing)
                self._unsent_things.append(self.symbols.encode(thing, {}))

    def remove(self, clauses: Sequence[int]) -> None:
        self._send()
        request(f"remove({self._name},{self._heads(clauses)})")
        self._supposed.difference_update(clauses)
        for number in clauses:
            if generic := self._origins.pop(number).clause.generic:
                self._generic_clauses[generic].discard(number)
                if not self._generic_clauses[generic]:
                    del self._generic_clauses[generic]

    def generics(self) -> Collection[f.ForAll]:
        return self._generic_clauses.keys()

    def block(self, exceptions: Iterable[tuple[f.ForAll, tuple[Term, ...]]]) -> None:
        """Make these the only instances of generic statements that do not apply."""
        number = self.symbols.predicates.number
        pairs = (f"{number(generic)}-{self._list(terms)}" for generic, terms in exceptions)
        request(f"block({self._name},[{','.join(pairs)}])")

    def solve(
        self, variables: tuple[Variable, ...], formula: Formula, *, defaults: bool
    ) -> Solutions:
        """Values of the variables that make the formula provable, each with a proof."""
        self._send()
        found: dict[tuple[Term, ...], Proof] = {}
        cut_off = False
        for body in Compiler(self.symbols).query(variables, formula):
            lists = body.variables[: len(variables)], body.variables, body.goals
            arguments = ",".join(f"[{','.join(items)}]" for items in lists)
            context = self._context(defaults)
            roots, steps, cut = request(f"solve({context},{arguments},{INFERENCE_BUDGET})")
            cut_off |= bool(cut)
            replay = Replay(self.symbols, self._origins, steps)
            for root in roots:
                values, proof = replay.solution(variables, formula, body, root)
                if not any(map(self.symbols.is_skolem, values)):
                    found.setdefault(values, proof)
            if found and not variables:
                break
        return Solutions(list(found.items()), cut_off)

    def scrutinize(self, clauses: Sequence[int]) -> Scrutiny:
        """Look for a contradiction among the strict consequences of these clauses."""
        return self._conflict(clauses, (), defaults=False)

    def scrutinize_instance(self, generic: f.ForAll, terms: tuple[Term, ...]) -> Proof | None:
        """A contradiction that follows from applying a generic statement to these terms."""
        clauses = sorted(self._generic_clauses.get(generic, ()))
        return self._conflict(clauses, terms, defaults=True).contradiction

    def _conflict(
        self, clauses: Sequence[int], terms: tuple[Term, ...], *, defaults: bool
    ) -> Scrutiny:
        self._send()
        arguments = f"{self._context(defaults)},{self._heads(clauses)},{self._list(terms)}"
        roots, steps, doubt = request(
            f"conflict({arguments},{list(self._supposed)},{INFERENCE_BUDGET})"
        )
        proof = (
            Replay(self.symbols, self._origins, steps).contradiction(roots[0]) if roots else None
        )
        return Scrutiny(proof, bool(doubt))

    def _watch(self, stated: f.Compare) -> None:
        """Make sure that too many members of a count like this one are noticed."""
        assert isinstance(stated.left, f.Aggregate)
        number, terms = shape_of(stated.left)
        bounded = stated.operator in ("=", "<", "<=") and not f.children(stated.right)
        if not bounded or number.operator != "count" or len(number.variables) > 1:
            return
        slots = tuple(map(slot, range(len(terms))))
        if number not in self._counted:
            for clause in Compiler(self.symbols).member(number, slots):
                self._store(clause, number)
        if (stated.operator, number) not in self._counted:
            self._store(Compiler(self.symbols).overflow(stated.operator, number, slots), None)
        self._counted |= {number, (stated.operator, number)}

    def _store(self, clause: Clause, source: Proof | f.Aggregate | None) -> int:
        number = next(self._numbers)
        self._origins[number] = Origin(clause, source)
        if clause.generic:
            self._generic_clauses.setdefault(clause.generic, set()).add(number)
        values, goals = ",".join(clause.body.variables), ",".join(clause.body.goals)
        self._unsent.append(f"c({number},{clause.head},[{values}],[{goals}])")
        if len(self._unsent) >= _BATCH:
            self._send()
        return number

    def _send(self) -> None:
        if self._unsent or self._unsent_things:
            clauses, things = ",".join(self._unsent), ",".join(self._unsent_things)
            self._unsent, self._unsent_things = [], []
            request(f"add({self._name},[{clauses}],[{things}])")

    def _context(self, defaults: bool) -> str:
        return f"{self._name}/{'default' if defaults else 'strict'}"

    def _heads(self, clauses: Sequence[int]) -> str:
        return f"[{','.join(f'{n}-{self._origins[n].clause.head}' for n in clauses)}]"

    def _list(self, terms: tuple[Term, ...]) -> str:
        return f"[{','.join(self.symbols.encode(term, {}) for term in terms)}]"
