"""Holds every fact that some statements make possible, and finds what a new one can clash with.

This is what prolog/conflicts.pl and prolog/relevance.pl work out, but they start afresh for each
statement. Here all consequences are kept, so a statement costs only as much as follows from it.
A limit of `steps` that is None is no limit.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula
from nelsp.reasoning.budget import SATURATION_STEPS, OutOfBudget
from nelsp.reasoning.prolog.clauses import is_tie_mark
from nelsp.reasoning.saturation.additions import Addition, Encoder, Part
from nelsp.reasoning.saturation.codes import CASE, COMPARED, DISTINCT, SAME, UNBRIDGED, Codes
from nelsp.reasoning.saturation.conditions import Conditions
from nelsp.reasoning.saturation.counts import Counts, Overflow
from nelsp.reasoning.saturation.events import Events
from nelsp.reasoning.saturation.facts import CLASH, MAX_ARITY, MERGES, NUMBER, SKOLEM, Facts
from nelsp.reasoning.saturation.grounds import Clash, Grounds, may_be_deduced, nearest_origins
from nelsp.reasoning.saturation.rules import Rule, Ungrounded

_UNLIMITED = 2**60
_X, _Y = -1, -2
_ALWAYS = (
    Rule((CLASH,), ((COMPARED, _X, _Y),), variables=2),
    Rule((CLASH,), ((DISTINCT, _X, _X),), variables=1),
    Rule((CLASH,), ((SAME, _X, _Y),), (("cannot_be_one", _X, _Y),), variables=2),
    Rule((MERGES, _X, _Y), ((SAME, _X, _Y),), (("gives_way_to", _X, _Y),), variables=2),
    Rule((MERGES, _Y, _X), ((SAME, _X, _Y),), (("gives_way_to", _Y, _X),), variables=2),
)
_Representative = Callable[[Entity], Entity]


class Doubts(NamedTuple):
    """What the consequences of some statements have met."""

    clashes: list[Clash]
    overflows: list[Overflow]


class Model:
    def __init__(self) -> None:
        self._codes = codes = Codes()
        self._facts = facts = Facts(codes.of_text("q(1,[])"))
        self._conditions, self._counts = Conditions(codes, facts), Counts(codes, facts)
        self._encoder, self._events = Encoder(codes, self._counts), Events(codes)
        self._on_trial = Addition()
        self._contents: dict[int, tuple[int, Formula]] = {}
        """The postulates on what things can do that no rule needs yet, by what they conclude."""
        self._needed = set[int]()
        """The predicates of all conditions."""
        self._barred_goals, self._barred_heads = set[int](), set[int]()
        """Those of contents and superlatives that lack their postulates."""
        self._traced, self._sources = set[int](), defaultdict[int, list[int]](list)
        """Those that give counts, and those from which the background gives each other one."""
        self._extend([(rule, 0) for rule in _ALWAYS])

    @property
    def megabytes(self) -> int:
        return self._facts.megabytes

    def holds(self, atom: f.Atom) -> bool | None:
        """Whether it follows. None if it only may, or if it has a variable and may have values."""
        facts, predicate = self._facts, self._encoder.predicate(atom)
        terms = [(n, self._codes.of_term(x)) for n, x in enumerate(atom.args) if type(x) is Entity]
        if predicate & 3 == UNBRIDGED or len(atom.args) >= MAX_ARITY:
            return None
        if len(terms) < len(atom.args):
            return None if all(facts.having(predicate, *term) for term in terms) else False
        fact = facts.find((predicate, *(code for _, code in terms)))
        return bool(fact) and (facts.is_certain(fact) or None)

    def add_postulate(self, number: int, formula: Formula) -> None:
        """It needs no check, as it only says what new words mean. Raises `Ungrounded`."""
        rule = formula.body if isinstance(formula, f.ForAll) else formula
        if is_tie_mark(formula) or (isinstance(rule, f.Implies) and rule.condition == rule.body):
            return
        match rule:
            case f.Implies(_, f.Atom("can.content", (_, f.Aggregate())) as content):
                self._contents[predicate := self._encoder.shape(content)] = number, formula
                if predicate in self._needed:
                    self._explain(predicate, SATURATION_STEPS)
                    self._barred_heads |= self._barred_goals & {predicate}
                return
        addition = self.compiled([(number, formula)], SATURATION_STEPS)
        match rule:
            case f.Implies(f.And((f.Extreme() as superlative, *_))) if not addition.is_whole:
                self._barred_heads.add(self._encoder.shape(superlative))
            case _ if not addition.is_whole:
                raise Ungrounded
            case f.Implies(_, f.Exists()) if self._events.hold_back(addition.rules):
                pass
            case _:
                self.trace(addition)
                self._extend(self._events.needed_by(addition) + addition.rules)

    def compiled(self, statements: Iterable[tuple[int, Formula]], steps: int | None) -> Addition:
        """`steps` limits the work on each postulate that they are the first to need."""
        addition = self._encoder.encoded(statements)
        for predicate in (goal[0] for rule, _ in addition.rules for goal in rule.goals):
            self._needed.add(predicate)
            if predicate in self._contents:
                self._explain(predicate, steps)
        barred = {
            origin
            for rule, origin in addition.rules
            if rule.head[0] in self._barred_heads
            or any(goal[0] in self._barred_goals for goal in rule.goals)
        }
        addition.is_whole &= barred <= {origin for _, origin in addition.samples}
        addition.samples = [(None if n in barred else x, n) for x, n in addition.samples]
        return addition

    def trace(self, addition: Addition) -> None:
        """For the background and postulates: keep all the ways in which they give a count."""
        for rule in (rule for rule, origin in addition.rules if origin and rule.head[0]):
            sources = [goal[0] for goal in rule.goals]
            if rule.head[0] in self._traced:
                self._trace(sources)
            else:
                self._sources[rule.head[0]] += sources

    def add(self, addition: Addition, steps: int | None) -> None:
        """With a limit it is on trial, and `undo` can take it back. Raises `OutOfBudget`."""
        if needed := self._events.needed_by(addition):
            self._extend(needed)
        self._trace(watch.stated for watch in addition.watches.values())
        self._facts.begin(trial=steps is not None)
        self._facts.steps_left, self._on_trial = steps or _UNLIMITED, addition
        self._counts.watches |= addition.watches
        for literal, origin in addition.facts:
            self._facts.add_fact(literal, origin)
        for rule, origin in addition.rules:
            self._add_rule(rule, origin)

    def undo(self) -> None:
        self._facts.undo()
        for predicate in self._on_trial.watches:
            del self._counts.watches[predicate]
        self._on_trial = Addition()

    def saturate(self, doubts: Doubts, representative: _Representative) -> None:
        """Draw the consequences, and add to the doubts, also if that raises `OutOfBudget`."""
        facts, represented = self._facts, partial(self._represented, representative)
        try:
            facts.saturate()
        finally:
            for origin, grounds in facts.take_clashes():
                if origin or facts.literal(grounds[0])[0] not in self._counts.watches:
                    doubts.clashes.append((origin, grounds))
                elif overflow := self._counts.overflow(grounds[0], represented):
                    doubts.overflows.append(overflow)

    def relevant(self, doubts: Doubts, representative: _Representative) -> set[Part]:
        """What can take part in any of the clashes, to which this adds. Raises `OutOfBudget`.

        As in prolog/relevance.pl, each disjunction on the way back is followed forwards.
        """
        grounds, done = Grounds(self._facts), 0
        while done < len(doubts.clashes):
            clashes, done = doubts.clashes[done:], len(doubts.clashes)
            for fact in grounds.add(clashes):
                if self._facts.literal(fact)[0] & 3 == CASE:
                    self._facts.follow(fact)
            self.saturate(doubts, representative)
        return set(map(self._encoder.part, grounds.origins - {0}))

    def behind(self, clash: Clash) -> set[Part]:
        """What can bring about this one clash. Raises `OutOfBudget`."""
        (grounds := Grounds(self._facts)).add([clash])
        return set(map(self._encoder.part, grounds.origins - {0}))

    def stating(self, count: int, background: Container[int]) -> set[int]:
        """Statements without which the count would not follow. 0 stands for the background."""

        def is_stated(origin: int) -> bool:
            return (number := self._encoder.part(origin)[0]) > 0 and number not in background

        return {self._encoder.part(x)[0] for x in nearest_origins(self._facts, count, is_stated)}

    def give_up(self, count: int) -> None:
        self._counts.given_up.add(count)

    def may_deny(self, addition: Addition, steps: int) -> bool:
        """If not, no generic statement in it fails for all that it is about."""
        for sample, origin in addition.samples:
            if not (sample and (probe := self.compiled([(0, sample)], steps)).is_whole):
                return True
            rules, watches = addition.rules + probe.rules, addition.watches | probe.watches
            doubts, grounds = Doubts([], []), Grounds(self._facts)
            try:
                self.add(replace(addition, rules=rules, watches=watches), steps)
                self.saturate(doubts, lambda entity: entity)
                grounds.add(x for x in doubts.clashes if may_be_deduced(self._facts, x))
                grounds.add((0, overflow.proof) for overflow in doubts.overflows)
            except OutOfBudget:
                return True
            finally:
                self.undo()
            if origin in grounds.origins:
                return True
        return False

    def _represented(self, representative: _Representative, code: int) -> int:
        thing = None if code & 3 in (NUMBER, SKOLEM) else self._codes.thing(code)
        return self._codes.of_term(representative(thing)) if isinstance(thing, Entity) else code

    def _explain(self, content: int, steps: int | None) -> None:
        """Add the postulate that gives this predicate, or else bar the predicate."""
        addition = self.compiled([self._contents.pop(content)], steps)
        with suppress(OutOfBudget):
            self.add(addition, steps or _UNLIMITED)
            self._facts.saturate()
            if addition.is_whole:
                return
        self.undo()
        self._barred_goals.add(content)

    def _trace(self, predicates: Iterable[int]) -> None:
        for predicate in predicates:
            if predicate not in self._traced:
                self._traced.add(predicate)
                self._facts.begin(trial=False)
                self._facts.trace(predicate)
                self._trace(self._sources.pop(predicate, ()))

    def _extend(self, rules: list[tuple[Rule, int]]) -> None:
        """Add rules for good, and with no check."""
        self._facts.begin(trial=False)
        self._facts.steps_left = _UNLIMITED
        for rule, origin in rules:
            self._add_rule(rule, origin)
        self._facts.saturate()

    def _add_rule(self, rule: Rule, origin: int) -> None:
        tests = partial(self._conditions.solutions, rule.tests) if rule.tests else None
        self._facts.add_rule(
            rule.head, rule.goals, rule.variables, tests, origin, definite=rule.is_definite
        )
