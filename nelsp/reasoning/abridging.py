"""Keeps the checked proofs of many values from each repeating one long count or ranking."""

from nelsp.reasoning.proofs import Proof, Rule, steps_of

MAX_REPEATED = 100
"""A count, sum or ranking of more things is written out in just one of an answer's proofs."""


def abridged(proofs: tuple[Proof, ...]) -> tuple[Proof, ...]:
    """Where such a step comes again, it has no premises."""
    affected, seen = set[Proof](), set[Proof]()
    for step in steps_of(proofs):
        if _is_long(step) or not affected.isdisjoint(step.premises):
            affected.add(step)

    def rebuilt(step: Proof) -> Proof:
        if step not in affected:
            return step
        if _is_long(step) and step in seen:
            return Proof(step.rule, step.conclusion)
        seen.add(step)
        premises = tuple(map(rebuilt, step.premises))
        return Proof(step.rule, step.conclusion, premises, step.terms, step.statement)

    return tuple(map(rebuilt, proofs))


def _is_long(step: Proof) -> bool:
    return step.rule is Rule.KNOWN and len(step.premises) > MAX_REPEATED
