"""Reads and writes sentences with their dependency trees, in CoNLL-U."""

import lzma
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

UNLABELLED = "_"


class Example(NamedTuple):
    words: Sequence[str]
    tags: Sequence[str]  # Penn Treebank tags
    heads: Sequence[int]  # counted from 1, with 0 for the root
    relations: Sequence[str]
    marks: Sequence[str]  # B-PER, I-ORG, O and so on


def read(path: Path) -> list[Example]:
    """The sentences of a file, which may be compressed with xz."""
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    return [_example(block) for block in blocks]


def training_part(data: Path) -> list[Example]:
    """Of the English Web Treebank, without the few sentences that are long addresses."""
    examples = read(data / "treebanks/ewt-train.conllu.xz")
    return [example for example in examples if len("".join(example.words)) < 500]


def _example(block: str) -> Example:
    rows = [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]
    return Example(
        [row[1] for row in rows],
        [row[4] for row in rows],
        [int(row[6]) for row in rows],
        [row[7] for row in rows],
        [row[9][5:] if row[9].startswith("Mark=") else UNLABELLED for row in rows],
    )


def written(examples: Iterable[Example]) -> str:
    lines = []
    for example in examples:
        for index, (word, tag, head, relation, mark) in enumerate(zip(*example, strict=True), 1):
            lines.append(f"{index}\t{word}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\tMark={mark}\n")
        lines.append("\n")
    return "".join(lines)


def attachment_scores(gold: Sequence[Example], found: Sequence[Example]) -> tuple[float, float]:
    """UAS and LAS in percent, with universal labels and without punctuation."""
    total = heads = labelled = 0
    for right, ours in zip(gold, found, strict=True):
        for index, relation in enumerate(right.relations):
            if relation != "punct":
                attached = right.heads[index] == ours.heads[index]
                total += 1
                heads += attached
                same = relation.split(":")[0] == ours.relations[index].split(":")[0]
                labelled += attached and same
    return 100 * heads / total, 100 * labelled / total


def is_tree(example: Example) -> bool:
    reached = list(example.heads)
    for _ in example.heads:
        reached = [example.heads[word - 1] if word else 0 for word in reached]
    return list(example.heads).count(0) == 1 and not any(reached)
