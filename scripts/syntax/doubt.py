"""Fits the probability that an arc of the shipped model is wrong, and writes its weights.

python scripts/syntax/doubt.py DATA
"""

import json
import sys
from pathlib import Path

import numpy as np
import treebanks

from nelsp.language.syntax.analysis import analyse
from nelsp.language.syntax.doubt import MEASURES, WEIGHTS, measures
from nelsp.language.syntax.network import kind_of, shipped_network

NEWTON_STEPS = 12


def main(data: Path) -> None:
    network = shipped_network()
    rows, wrong = [], []
    for example in treebanks.read(data / "treebanks/ewt-dev.conllu.xz"):
        for word, arc in enumerate(analyse(example.words, network).arcs):
            if arc.relation != "punct":
                relations = (arc.relation == relation for relation in network.relations)
                rows.append([1, *measures(word, arc), *relations])
                same = kind_of(arc.relation) == kind_of(example.relations[word])
                wrong.append(not (same and arc.head + 1 == example.heads[word]))
    x, y = np.array(rows, float), np.array(wrong, float)
    weights = np.zeros(x.shape[1])
    for _ in range(NEWTON_STEPS):  # with a standard normal prior on each weight
        doubt = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * doubt * (1 - doubt)) @ x + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, x.T @ (doubt - y) + weights)
    names = ("bias", *MEASURES, *network.relations)
    WEIGHTS.write_text(json.dumps(dict(zip(names, weights.round(3), strict=True)), indent=0) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
