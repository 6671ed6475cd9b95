"""Takes values out of an answer."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from nelsp.executive.results.types import Answer
from nelsp.reasoning.verdicts import Status


def with_only(answer: Answer, kept: Sequence[bool]) -> Answer:
    """`kept` has a truth value for each proof. With none left, the answer is unknown."""
    if all(kept):
        return answer
    if not any(kept):
        return Answer(Status.UNKNOWN, reading=answer.reading)
    values, proofs = tuple(compress(answer.values, kept)), tuple(compress(answer.proofs, kept))
    cited = {step.sentence for proof in proofs for step in proof.steps}
    unused = {step.sentence for proof in answer.proofs for step in proof.steps} - cited
    texts = {sentence.text for sentence in unused if sentence}
    return replace(
        answer,
        values=values,
        proofs=proofs,
        complete=False,
        evidence=tuple(sentence for sentence in answer.evidence if sentence not in unused),
        assumptions=tuple(text for text in answer.assumptions if text not in texts),
    )
