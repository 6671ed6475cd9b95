"""Labels the corpus with the teacher's trees, and a part of it with the names of a public model.

python scripts/syntax/label.py WORK

It goes on from where an earlier run stopped.
"""

import json
import random
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import torch
import treebanks
from names import NameMarker
from network import Labels, predicted, quantised
from teacher import Teacher
from treebanks import UNLABELLED, Example
from variants import with_hyphens_joined

PARTS = 14
PART = 2000  # sentences in one file
MARKED = 400  # of these


def unlabelled(line: str) -> Example:
    """With hyphens set apart, as the treebank has them."""
    words = re.sub(r"(?<=[a-zA-Z]{3})-(?=[a-zA-Z])", " - ", line).split()
    blank = [UNLABELLED] * len(words)
    return Example(words, blank, [0] * len(words), blank, blank)


@cache
def models(work: Path) -> tuple[Labels, Teacher, NameMarker]:
    torch.set_num_threads(1)  # a process for each core is twice as fast as a thread for each
    labels = Labels(**json.loads((work / "labels.json").read_text()))
    teacher = Teacher(labels)
    teacher.load_state_dict(torch.load(work / "teacher.pt"))
    return labels, quantised(teacher), NameMarker()


def label(path: Path, lines: list[str]) -> None:
    if not path.exists():
        labels, teacher, marker = models(path.parent)
        found = predicted(teacher, list(map(unlabelled, lines)), labels)
        found = [with_hyphens_joined(one) for one in found if treebanks.is_tree(one)]
        found[:MARKED] = marker.marked(found[:MARKED])
        path.write_text(treebanks.written(found), "utf-8")


def main(work: Path) -> None:
    lines = (work / "corpus.txt").read_text("utf-8").splitlines()
    random.Random(0).shuffle(lines)
    lines.sort(key=lambda line: not line.endswith("?"))
    parts = [lines[start : start + PART] for start in range(0, PARTS * PART, PART)]
    paths = [work / f"silver-{number:03}.conllu" for number in range(len(parts))]
    with ProcessPoolExecutor() as pool:
        list(pool.map(label, paths, parts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
