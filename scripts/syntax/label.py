"""Labels the corpus and the samples with the teacher's trees, and the names of a public model.

python scripts/syntax/label.py WORK

It goes on from where an earlier run stopped.
"""

import json
import os
import random
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import torch
import treebanks
from names import NameMarker
from network import DEVICE, Labels, predicted
from teacher import Teacher
from treebanks import UNLABELLED, Example
from variants import with_hyphens_joined

PART = 20_000  # sentences in one file
MOST_BYTES = 450  # a longer sentence may have more pieces than the models have places
MOST_PROCESSES = 8  # each has its own copy of the models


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
    teacher.load_state_dict(torch.load(work / "teacher.pt", DEVICE))
    return labels, teacher.to(DEVICE), NameMarker()


def label(path: Path, lines: list[str]) -> None:
    if not path.exists():
        labels, teacher, marker = models(path.parent)
        found = predicted(teacher, list(map(unlabelled, lines)), labels)
        found = [with_hyphens_joined(one) for one in found if treebanks.is_tree(one)]
        path.write_text(treebanks.written(marker.marked(found)), "utf-8")


def main(work: Path) -> None:
    text = "".join((work / name).read_text("utf-8") for name in ("corpus.txt", "samples.txt"))
    lines = [line for line in dict.fromkeys(text.splitlines()) if len(line.encode()) < MOST_BYTES]
    random.Random(0).shuffle(lines)
    parts = [lines[start : start + PART] for start in range(0, len(lines), PART)]
    paths = [work / f"silver-{number:03}.conllu" for number in range(len(parts))]
    processes = min(MOST_PROCESSES, os.cpu_count() or 1)
    with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
        list(pool.map(label, paths, parts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
