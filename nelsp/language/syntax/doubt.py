"""How likely each arc of a tree is to be wrong.

It is a logistic regression on the network's marginals, which scripts/syntax/doubt.py fits.
"""

import json
from functools import cache
from math import exp, log
from pathlib import Path

from nelsp.language.syntax.analysis import Arc

WEIGHTS = Path(__file__).with_name("doubt.json")
MEASURES = ("head", "margin", "label", "length")
_LEAST = 1e-4


def measures(word: int, arc: Arc) -> tuple[float, float, float, float]:
    head, _, chance, rival, sure = arc
    return (
        log(1 + _LEAST - chance if chance < 1 else _LEAST),
        chance - rival,
        log(1 + _LEAST - sure if sure < 1 else _LEAST),
        log(abs(word - head)) if head >= 0 else 0.0,
    )


def doubt(word: int, arc: Arc) -> float:
    weights = _weights()
    odds = weights["bias"] + weights.get(arc.relation, 0.0)
    head, margin, label, length = measures(word, arc)
    odds += weights["head"] * head + weights["margin"] * margin
    odds += weights["label"] * label + weights["length"] * length
    return 1 / (1 + exp(-odds))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights
