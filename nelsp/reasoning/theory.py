"""A theory: its statements, indexed for the provers."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.horn import Added, HornStore
from nelsp.reasoning.outlines import Outline, outline
from nelsp.reasoning.postulates import Postulates
from nelsp.reasoning.proofs import Proof, Rule, supposed


@dataclass(eq=False)
class Premise:
    """A statement or supposition, with one entity for each thing that has several."""

    proof: Proof
    added: Added
    things: tuple[Term, ...]

    @property
    def formula(self) -> Formula:
        return self.proof.conclusion

    @cached_property
    def outline(self) -> Outline:
        return outline(self.formula)


def things_in(expression: f.Expression) -> tuple[Term, ...]:
    parts = f.walk(expression)
    return tuple(dict.fromkeys(p for p in parts if isinstance(p, Entity | f.Constant | f.Witness)))


class Theory:
    """Statements are numbered by the caller, from 1. Postulates get negative numbers."""

    def __init__(self, *, classical: bool = True) -> None:
        self.classical = classical
        self.vocabulary = Vocabulary()
        self.horn = HornStore()
        self.formulas: dict[int, Formula] = {}
        self.premises: dict[int, Premise] = {}
        self.about: dict[Term, dict[int, None]] = defaultdict(dict)
        """The statements that mention each thing, in order."""
        self.general: dict[int, None] = {}
        """The statements that mention no thing."""
        self.beyond_horn: set[int] = set()
        self.counting: set[int] = set()
        self.suppositions: list[Premise] = []
        self._postulates = Postulates()
        self._postulate_numbers = count(-1, -1)
        self._merged: dict[Entity, tuple[Entity, Proof, int]] = {}
        """For an entity that is another: that one, the proof, and the statement that says so."""

    def close(self) -> None:
        self.horn.close()

    def add(self, number: int, formula: Formula) -> list[int]:
        """Add a statement, unchecked. Returns the clauses that are new."""
        self.formulas[number] = formula
        clauses = self.introduce(formula) + self._index(number)
        for position in range(len(f.conjuncts(formula))):
            proof = self.premises[number].proof
            if isinstance(formula, f.And):
                proof = Proof(Rule.AND_ELIM, f.conjuncts(proof.conclusion)[position], (proof,))
            match proof.conclusion:
                case f.Compare("=", Entity() as left, Entity() as right) if left != right:
                    kept, merged = sorted((left, right), key=lambda e: (not e.named, e.id))
                    self._merged[merged] = kept, proof, number
                    for other in list(self.about[merged]):
                        stale = self.premises[other].added.clauses
                        self._unindex(other)
                        clauses = [c for c in clauses if c not in stale] + self._index(other)
        return clauses

    def retract(self, number: int) -> None:
        """Take back the statement that was added last."""
        self._unindex(number)
        del self.formulas[number]
        undone = [entity for entity, (_, _, by) in self._merged.items() if by == number]
        kept = {self._merged.pop(entity)[0] for entity in undone}
        for other in {other for entity in kept for other in self.about[entity]}:
            self._unindex(other)
            self._index(other)

    def introduce(self, formula: f.Expression) -> list[int]:
        """Add the postulates that a formula calls for. Returns their clauses."""
        postulates = self._postulates.needed_by(formula, self.vocabulary)
        return [c for p in postulates for c in self.add(next(self._postulate_numbers), p)]

    @contextmanager
    def supposing(self, formula: Formula) -> Iterator[Premise]:
        premise = Premise(proof := supposed(formula), self.horn.add(proof), things_in(formula))
        self.suppositions.append(premise)
        try:
            yield premise
        finally:
            self.suppositions.pop()
            self.horn.remove(premise.added.clauses)

    def representative(self, entity: Entity) -> Entity:
        while entity in self._merged:
            entity = self._merged[entity][0]
        return entity

    def merges(self, expression: f.Expression) -> Iterator[tuple[Entity, Entity, Proof]]:
        """The replacements, in order, that leave only representatives in the expression."""
        for entity in f.entities(expression) if self._merged else ():
            while entity in self._merged:
                kept, proof, _ = self._merged[entity]
                yield entity, kept, proof
                entity = kept

    def _index(self, number: int) -> list[int]:
        proof = Proof(Rule.AXIOM, self.formulas[number], statement=number)
        for merged, kept, reason in self.merges(proof.conclusion):
            proof = Proof(
                Rule.SAME, f.substitute(proof.conclusion, {merged: kept}), (proof, reason)
            )
        premise = Premise(proof, self.horn.add(proof), things_in(proof.conclusion))
        self.premises[number] = premise
        self.horn.add_things(premise.things)
        for thing in premise.things:
            self.about[thing][number] = None
        if not premise.things:
            self.general[number] = None
        if premise.added.beyond_horn:
            self.beyond_horn.add(number)
        if premise.added.counts and premise.things:
            self.counting.add(number)
        return list(premise.added.clauses)

    def _unindex(self, number: int) -> None:
        premise = self.premises.pop(number)
        self.horn.remove(premise.added.clauses)
        for thing in premise.things:
            del self.about[thing][number]
        self.general.pop(number, None)
        self.beyond_horn.discard(number)
        self.counting.discard(number)
