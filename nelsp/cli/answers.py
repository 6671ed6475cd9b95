"""An answer as lines for the terminal."""

from collections.abc import Iterator
from textwrap import indent
from typing import TYPE_CHECKING

from nelsp.reasoning.rules import TAKEN_FOR_GRANTED

if TYPE_CHECKING:
    from nelsp.executive.results.types import Answer

_MISSING = {"name": "unknown name", "word": "unknown word", "goal": "not known", "reason": "reason"}


def answer_lines(answer: "Answer", *, why: bool) -> Iterator[str]:
    yield str(answer)
    if answer.status == "undecided" and answer.values:
        yield f"proved before the search was cut off: {', '.join(map(str, answer.values))}"
    for row in answer.rows:
        yield f"row: {', '.join(map(str, row))}"
    if answer.choice:
        yield f"choice: {answer.choice}"
    yield from (f"disputed: {sentence}" for sentence in answer.disputed)
    yield from _likely_lines(answer, why=why)
    if set(answer.likeliest) - set(answer.values):
        yield f"likeliest in all: {', '.join(map(str, answer.likeliest))}"
    for missing in answer.missing:
        near = missing.kind == "name" and missing.names
        hint = f" (did you mean {' or '.join(missing.names)}?)" if near else ""
        yield f"{_MISSING[missing.kind]}: {missing.text}{hint}"
    yield from (f"not fully read: {sentence}" for sentence in answer.unread)
    for other in answer.alternatives:
        yield f"or, read another way: {other}"
    for assumption in answer.assumptions:
        if why or assumption not in TAKEN_FOR_GRANTED.values():
            yield f"assuming: {assumption}"
    if not why:
        return
    if answer.status == "found" and not answer.complete:
        yield "(from what is known; the theory does not rule out more)"
    if answer.reading:
        yield f"\nread as: {answer.reading}"
    for heading, proof in zip(answer.values or [answer.status], answer.proofs, strict=False):
        yield f"\n{heading}:\n{indent(str(proof), '  ')}"


def _likely_lines(answer: "Answer", *, why: bool) -> Iterator[str]:
    """Those of abduction, or else those of the induced theories."""
    for explanation in answer.explanations:
        lead = "likely" if explanation.probability >= 0.5 else "possible"
        yield f"{lead}, but not proved: {explanation.value} ({explanation.probability:.2f})"
        yield indent(str(explanation.proof if why else explanation), "  ")
    if answer.explanations:
        return
    if answer.status == "unknown" and answer.probability is not None:
        yield f"probability: {answer.probability:.2f}"
    for value, probability in answer.likely:
        yield f"likely, but not proved: {value} ({probability:.2f})"
