"""Scales the shipped model's scores, so that its probabilities fit ewt-dev, which it has not seen.

python scripts/syntax/temperatures.py DATA

Long training makes it too sure. This is temperature scaling (Guo and others, 2017).
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import model_file
import numpy as np
import treebanks

from nelsp.language.syntax.network import SHIPPED_MODEL, Table, read_model, shipped_network

SCALES = np.linspace(0.2, 1.2, 51)
LEAST = 1e-30


def best_scale(choices: Sequence[tuple[Table, int]]) -> float:
    """Each has the probabilities of its options, and the place of the right one."""
    logs = np.log(np.concatenate([chances for chances, _ in choices]) + LEAST)
    starts = np.cumsum([0, *(len(chances) for chances, _ in choices[:-1])])
    right = logs[starts + [place for _, place in choices]].sum()

    def likelihood(scale: float) -> float:
        return scale * right - np.log(np.add.reduceat(np.exp(scale * logs), starts)).sum()

    return float(max(SCALES, key=likelihood))


def main(data: Path) -> None:
    network, choices = shipped_network(), defaultdict(list)
    for example in treebanks.read(data / "treebanks/ewt-dev.conllu.xz"):
        scores = network.scores(example.words)
        for row, (_, tag, head, relation, _) in enumerate(zip(*example, strict=True), 1):
            choices["heads"].append((scores.heads[row], head))
            if tag in network.tags:
                choices["tags"].append((scores.tags[row], network.tags.index(tag)))
            if relation in network.relations and scores.heads[row].argmax() == head:
                right = network.relations.index(relation)
                choices["relations"].append((scores.relations[row], right))
    scales = {name: best_scale(own) for name, own in choices.items()}
    print(scales)
    header, arrays = read_model(SHIPPED_MODEL)
    for name, matrix, rows in (
        ("tags", "project", slice(len(network.tags))),
        ("heads", "bilinear", slice(None)),
        ("heads", "length", slice(None)),
        ("relations", "relation", slice(None)),
    ):
        for key in (f"{matrix}.steps", f"{matrix}.bias"):
            arrays[key] = arrays[key].copy()
            arrays[key][rows] *= scales[name]
    model_file.write(SHIPPED_MODEL, header, arrays)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
