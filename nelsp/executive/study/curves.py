"""How a study went, as curves over the number of sentences read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from nelsp.executive.study.trail import Visit

_MAX_POINTS = 300


@dataclass(frozen=True)
class Curve:
    title: str
    unit: str
    top: int
    """The value at the top of the picture."""
    last: int
    sentences: int
    points: str
    """For an SVG polyline in a square of side 100."""


def curves(trail: Sequence[Visit], questions: int, answered_now: int) -> list[Curve]:
    if not trail:
        return []
    read = list(accumulate(visit.sentences for visit in trail))
    words = list(accumulate(visit.new_words for visit in trail))
    understood = accumulate(visit.understood for visit in trail)
    shares = [100 * part / whole for part, whole in zip(understood, read, strict=True)]
    found = [
        _curve("Vocabulary", "", max(words[-1], 1), [0, *read], [0, *words]),
        _curve("Sentences understood so far", "%", 100, read, shares),
    ]
    if questions:
        # A visit records the count before it, so its own effect shows in the next visit's count.
        answered = [*(visit.answered for visit in trail), answered_now]
        top = max(questions, *answered)
        found.append(_curve("Questions answered", "", top, [0, *read], answered))
    return found


def _curve(title: str, unit: str, top: int, xs: list[int], ys: list[int] | list[float]) -> Curve:
    points = list(zip(xs, ys, strict=True))
    shown = [*points[:: 1 + len(points) // _MAX_POINTS], points[-1]]
    drawn = " ".join(f"{100 * x / xs[-1]:.2f},{100 - 100 * y / top:.2f}" for x, y in shown)
    return Curve(title, unit, top, round(ys[-1]), xs[-1], drawn)
