"""Checks each new statement against a `Model` of all those that were found consistent.

An unchecked statement is left out of the model, so that it costs no later one anything. The checked
statements are then consistent, and an answer that rests on another checks what it draws from that.
"""

from contextlib import suppress
from typing import Self

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.reasoning.budget import (
    SATURATION_SOLVER_STEPS,
    SATURATION_STEPS,
    STATEMENT_STEPS,
    OutOfBudget,
)
from nelsp.reasoning.proofs import Proof, Rule
from nelsp.reasoning.saturation.additions import Part
from nelsp.reasoning.saturation.model import Doubts, Model
from nelsp.reasoning.saturation.rules import Ungrounded
from nelsp.reasoning.solver import Problem
from nelsp.reasoning.statements.theory import Theory

MAX_MEGABYTES = 6_000
_MAX_PREMISES = 60
_CLASHES_TRIED_ALONE = 2


class Unmodelled(Exception):
    """The theory has a statement that a model cannot hold, or is too large for one."""


class Saturation:
    """It serves one theory, also after that is opened anew, until a statement is taken back."""

    def __init__(self) -> None:
        self._model = Model()
        self.holds = self._model.holds
        self.may_deny = False
        """Whether a generic part of the statement on trial needs a search for its denial."""
        self._unsettled: dict[int, set[int]] = {}
        """The counts that may have too many members now, each with the statements behind it."""

    @classmethod
    def of(cls, theory: Theory) -> Self:
        """Raises `Unmodelled`."""
        saturation = cls()
        for number, formula in theory.checked():
            saturation.take(theory, number, formula)
        return saturation

    def take(self, theory: Theory, number: int, formula: Formula) -> None:
        """Add a postulate, or a statement that needs no check. Raises `Unmodelled`."""
        model, doubts = self._model, Doubts([], [])
        try:
            if number < 0:
                model.add_postulate(number, formula)
                return
            addition = model.compiled([(number, formula)], None)
            if number in theory.background:
                model.trace(addition)
            model.add(addition, None)
            model.saturate(doubts, theory.representative)
        except (Ungrounded, OutOfBudget):
            raise Unmodelled from None
        if (
            not addition.is_whole
            or model.megabytes > MAX_MEGABYTES
            or not self._can_spare(theory, doubts)
        ):
            raise Unmodelled
        self.keep(theory)

    def conflict(self, theory: Theory, number: int) -> list[int] | None:
        """Try the latest statement, which `keep` or `drop` must follow. Raises `OutOfBudget`."""
        model, doubts = self._model, Doubts([], [])
        if model.megabytes > MAX_MEGABYTES:
            raise Unmodelled
        statements = [(number, theory.premises[number].formula), *_rewritten(theory, number)]
        addition = model.compiled(statements, SATURATION_STEPS)
        self.may_deny = model.may_deny(addition, SATURATION_STEPS)
        with suppress(OutOfBudget):
            model.add(addition, SATURATION_STEPS)
            model.saturate(doubts, theory.representative)
            if not any(overflow.proof for overflow in doubts.overflows):
                parts = model.relevant(doubts, theory.representative)
                if conflict := _refuted(theory, parts, number):
                    return conflict
                if addition.is_whole and self._can_spare(theory, doubts, number):
                    return None
                doubts.clashes.clear()
        # The search was cut off, or has met a count with too many named members.
        for overflow in (overflow for overflow in doubts.overflows if overflow.proof):
            premises = _premises(theory, model.behind((0, overflow.proof)))
            if number in (conflict := [n for premise in premises for n in premise.statements()]):
                return conflict
        for clash in doubts.clashes[:_CLASHES_TRIED_ALONE]:
            if conflict := _refuted(theory, model.behind(clash), number):
                return conflict
        raise OutOfBudget

    def keep(self, theory: Theory) -> None:
        """A count that may have too many members is given up, or each new one would be in doubt."""
        for count, numbers in self._unsettled.items():
            self._model.give_up(count)
            for number in sorted(numbers):
                if theory.premises[number] and number not in theory.unchecked:
                    theory.mark_unchecked(number)
                    theory.doubted.append(number)

    def drop(self, theory: Theory, unchecked: int | None) -> None:
        """An unchecked statement still rewrites those about the things that it makes one."""
        self._model.undo()
        for number, formula in _rewritten(theory, unchecked) if unchecked else ():
            self.take(theory, number, formula)

    def _can_spare(self, theory: Theory, doubts: Doubts, new: int = 0) -> bool:
        """Whether only earlier statements give the counts that may have too many members."""
        stating = self._model.stating
        self._unsettled = {x.stated: stating(x.stated, theory.background) for x in doubts.overflows}
        return all(numbers.isdisjoint((0, new)) for numbers in self._unsettled.values())


def _rewritten(theory: Theory, number: int) -> list[tuple[int, Formula]]:
    others = sorted(set(theory.rewritten_by(number)) - theory.unchecked - {number})
    return [(other, theory.premises[other].formula) for other in others]


def _premises(theory: Theory, parts: set[Part]) -> list[Proof]:
    found: dict[Formula, Proof] = {}
    for number, n in sorted(parts):
        whole = theory.premises[number].proof
        part = f.conjuncts(whole.conclusion)[n]
        found[part] = Proof(Rule.AND_ELIM, part, (whole,))
    return list(found.values())


def _refuted(theory: Theory, parts: set[Part], number: int) -> list[int] | None:
    """The statements of a contradiction among the parts. It must have the new one."""
    if len(parts) > _MAX_PREMISES:
        raise OutOfBudget
    if not (premises := _premises(theory, parts)):
        return None
    problem = Problem([premise.conclusion for premise in premises], theory.budget)
    with theory.budget.limited(STATEMENT_STEPS, SATURATION_SOLVER_STEPS):
        if (core := problem.core(problem.parts)) is None:
            return None
        conflict = [n for part in problem.minimal(core) for n in premises[part].statements()]
    if number not in conflict:
        raise OutOfBudget
    return conflict
