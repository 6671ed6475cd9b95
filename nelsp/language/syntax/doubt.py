"""How likely each arc of a tree is to be wrong.

It is a logistic regression on the network's marginals, which scripts/syntax/doubt.py fits.
"""

import json
from functools import cache
from math import exp, log
from operator import mul
from pathlib import Path

from nelsp.language.syntax.analysis import Arc

WEIGHTS = Path(__file__).with_name("doubt.json")
MEASURES = ("head", "margin", "label", "length")
_LEAST = 1e-4


def measures(word: int, arc: Arc) -> tuple[float, float, float, float]:
    return (
        log(1 + _LEAST - min(1.0, arc.probability)),
        arc.probability - arc.rival_probability,
        log(1 + _LEAST - min(1.0, arc.relation_probability)),
        log(abs(word - arc.head)) if arc.head >= 0 else 0.0,
    )


def doubt(word: int, arc: Arc) -> float:
    weights = _weights()
    odds = weights["bias"] + weights.get(arc.relation, 0.0)
    odds += sum(map(mul, map(weights.__getitem__, MEASURES), measures(word, arc)))
    return 1 / (1 + exp(-odds))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights
