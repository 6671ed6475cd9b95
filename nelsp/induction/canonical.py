"""Proofs as canonical graphs, and as the natural deduction that the checker reads.

A proof is canonical if its steps are in canonical order, no formula is proved twice from the same
hypotheses, and every step but the last is used. A state keeps the last two by construction.
"""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heapify, heappop, heappush

from nelsp.induction.candidates import Candidate
from nelsp.induction.clauses import Bindings, as_literal
from nelsp.induction.space import Context, Goal, Step
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning.checker import InvalidProof, check_proof
from nelsp.reasoning.proofs import Proof, Rule

_UNUSED = f.Symbol("anything")
"""For a variable on which the fact does not depend."""
_RANKS: dict[object, int] = {rule: rank for rank, rule in enumerate(Rule)}


def canonical_order(root: Goal, steps: Mapping[Goal, Step]) -> list[Goal]:
    """The goals of one proof, premises first. Ties go by the kind of step and then by the text."""
    waiting: dict[Goal, int] = {}
    users: dict[Goal, list[Goal]] = defaultdict(list)
    pending = [root]
    while pending:
        if (goal := pending.pop()) not in waiting:
            waiting[goal] = len(steps[goal].premises)
            pending += steps[goal].premises
            for premise in steps[goal].premises:
                users[premise].append(goal)
    if len(waiting) == 1:
        return [root]

    def entry(goal: Goal) -> tuple[int, str, int, Goal]:
        return _RANKS.get(steps[goal].kind, len(_RANKS)), goal.text, id(goal), goal

    ready, order = [entry(goal) for goal, count in waiting.items() if not count], []
    heapify(ready)
    while ready:
        order.append(goal := heappop(ready)[-1])
        for user in users[goal]:
            waiting[user] -= 1
            if not waiting[user]:
                heappush(ready, entry(user))
    return order


class Deduction:
    """The proof of one goal written out in full, and checked. `axioms` are those that it cites."""

    def __init__(self, root: Goal, steps: Mapping[Goal, Step]) -> None:
        self.axioms: list[Formula] = []
        self._made: dict[tuple[Formula, Context], Proof] = {}
        self._context: Context = ()
        proofs: dict[Goal, Proof] = {}
        for goal in canonical_order(root, steps):
            self._context = goal.context
            step = steps[goal]
            proofs[goal] = self._write(goal, step, [proofs[p] for p in step.premises])
        self.proof = proofs[root]
        check_proof(self.proof, self.axioms.__getitem__)

    def _write(self, goal: Goal, step: Step, premises: list[Proof]) -> Proof:
        if isinstance(step.kind, Candidate):
            return self._apply(step.kind, goal.formula, premises)
        if step.kind is Rule.CONTRADICTION:
            premises = [Proof(Rule.NOT_ELIM, f.FALSE, tuple(premises))]
        if step.kind is not Rule.AXIOM:
            return self._step(step.kind, goal.formula, premises, step.terms)
        if goal.axiom is None:
            return self._step(Rule.ASSUMPTION, goal.formula, [])
        if goal.witnesses:
            general = [self._axiom(goal.axiom)]
            return self._step(Rule.FORALL_ELIM, goal.formula, general, goal.witnesses)
        return self._axiom(goal.formula)

    def _apply(self, rule: Candidate, fact: Formula, premises: list[Proof]) -> Proof:
        values: dict[Variable, Term] = {}
        formulas = (fact, *(premise.conclusion for premise in premises))
        for pattern, formula in zip(
            (rule.clause.head, *rule.clause.conditions), formulas, strict=True
        ):
            if literal := as_literal(formula):
                values |= pattern.match(literal.args) or {}
        known = {premise.conclusion: premise for premise in premises}
        if proof := self._reach(
            self._axiom(rule.statement or rule.clause.formula), fact, values, known
        ):
            return proof
        raise InvalidProof(f"{rule.clause.formula} does not give {fact}")

    def _reach(
        self, proof: Proof, fact: Formula, values: Bindings, known: Mapping[Formula, Proof]
    ) -> Proof | None:
        """Take a rule apart until the fact is left."""
        onwards: list[Proof] = []
        match proof.conclusion:
            case conclusion if conclusion == fact:
                return proof
            case f.And(parts):
                onwards = [self._step(Rule.AND_ELIM, part, [proof]) for part in parts]
            case f.ForAll(variables) as general:
                terms = tuple(values.get(v, _UNUSED) for v in variables)
                onwards = [self._step(Rule.FORALL_ELIM, f.instance(general, terms), [proof], terms)]
            case f.Implies(condition, body):
                if met := self._meet(condition, known):
                    onwards = [self._step(Rule.IMPLIES_ELIM, body, [proof, met])]
        return next(filter(None, (self._reach(p, fact, values, known) for p in onwards)), None)

    def _meet(self, condition: Formula, known: Mapping[Formula, Proof]) -> Proof | None:
        match condition:
            case f.And(parts):
                met = [proof for part in parts if (proof := self._meet(part, known))]
                return (
                    self._step(Rule.AND_INTRO, condition, met) if len(met) == len(parts) else None
                )
            case f.Not(f.Compare("=", _, _)):
                return self._step(Rule.DISTINCT, condition, [])
        return known.get(condition)

    def _axiom(self, formula: Formula) -> Proof:
        if (formula, self._context) not in self._made:
            self._made[formula, self._context] = Proof(
                Rule.AXIOM, formula, statement=len(self.axioms)
            )
            self.axioms.append(formula)
        return self._made[formula, self._context]

    def _step(
        self, rule: Rule, formula: Formula, premises: list[Proof], terms: tuple[Term, ...] = ()
    ) -> Proof:
        proof = Proof(rule, formula, tuple(premises), terms)
        return self._made.setdefault((formula, self._context), proof)
