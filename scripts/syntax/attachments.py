"""Counts the sure attachments in an encyclopedia, fits their weights, and writes the shipped table.

    python scripts/syntax/attachments.py DATA

The weights are fitted on ewt-dev. For each amount read, it prints the errors among the ambiguous
phrases of pud, which is never trained on. It takes about ten minutes.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import treebanks

from nelsp.executive.sources import open_source
from nelsp.language.syntax.analysis import analyse, phrases_in, rivals_in
from nelsp.language.syntax.attachments import (
    SHIPPED_COUNTS,
    Attachment,
    Counts,
    attachment_keys,
    checksum,
    measures,
    word_keys,
    word_of,
    write_counts,
)
from nelsp.language.syntax.network import Table, shipped_network
from nelsp.language.words.tokens import tokenize

AMOUNTS = (2_000, 8_000, 30_000, 120_000)
"""Of sentences."""
SURE = 0.9
NEWTON_STEPS, PENALTY = 8, 2.0
_BREAK = re.compile(r"(?<=[a-z]{2}\.)\s+(?=[A-Z])|\n+")
_PREPOSITION = re.compile(r" (in|on|at|for|with|from|to|by|as|into|about|over|after) ")


class Choice(NamedTuple):
    attachments: Sequence[Attachment]
    chances: Sequence[float]
    is_right: Sequence[bool]


def sentences_of(source: Path) -> Iterator[list[str]]:
    """In a fixed random order. Of those that differ only in names and numbers, there is one."""
    with open_source(str(source)) as encyclopedia:
        texts = (s for article in encyclopedia.articles() for s in _BREAK.split(article.text))
        fit = (s for s in texts if 45 < len(s) < 190 and s[-1] == "." and _PREPOSITION.search(s))
        found = list({re.sub(r"[A-Z]\S*|\d+", "", text): text for text in fit}.values())
    Random(0).shuffle(found)
    return ([*(token.text for token in tokenize(text)), "."] for text in found)


def count(sentences: Iterable[list[str]], counts: Counter[int]) -> None:
    for words in sentences:
        analysis = analyse(words, shipped_network())
        known = list(map(word_of, words, analysis.tags, analysis.marks))
        keys = [key for word in known for key in word_keys(word)]
        for preposition, thing in phrases_in(analysis):
            if (arc := analysis.arcs[thing]).probability > SURE:
                attachment = Attachment(known[arc.head], words[preposition].lower(), known[thing])
                keys += attachment_keys(attachment)
        counts.update(map(checksum, keys))


def choices_in(treebank: Path) -> Iterator[Choice]:
    for example in treebanks.read(treebank):
        analysis = analyse(example.words, shipped_network())
        for thing, rivals in rivals_in(example.words, analysis):
            chances = [float(analysis.scores.heads[thing + 1, head + 1]) for head in rivals]
            is_right = [head + 1 == example.heads[thing] for head in rivals]
            yield Choice([*rivals.values()], chances, is_right)


def fitted(counts: Counter[int], choices: Sequence[Choice]) -> Counts:
    """A logistic regression on the differences between the two heads."""
    checksums = np.array(sorted(counts), np.uint32)
    numbers = np.array([counts[n] for n in checksums.tolist()], np.uint32)
    table = Counts(checksums, numbers, np.zeros(0))
    rows = []
    for choice in (choice for choice in choices if any(choice.is_right)):
        pairs = zip(choice.attachments, choice.chances, strict=True)
        one, other = (np.array([np.log(p), *measures(a, table.of)]) for a, p in pairs)
        rows.append(one - other if choice.is_right[0] else other - one)
    x = np.array(rows)
    start = np.eye(x.shape[1])[0]
    weights = start / 2
    for _ in range(NEWTON_STEPS):
        wrong: Table = 1 / (1 + np.exp(x @ weights))
        curvature = (x.T * wrong * (1 - wrong)) @ x + PENALTY * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, PENALTY * (weights - start) - x.T @ wrong)
    return table._replace(weights=weights[1:] / weights[0])


def errors(choices: Sequence[Choice], table: Counts | None) -> int:
    def chosen(choice: Choice) -> int:
        evidence = [table.evidence(a) if table else 0 for a in choice.attachments]
        return int(np.argmax(np.log(choice.chances) + evidence))

    return sum(not choice.is_right[chosen(choice)] for choice in choices)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tables", type=Path, help="a folder for the table of each amount")
    args = parser.parse_args()
    training, test = (
        list(choices_in(args.data / f"treebanks/{name}.conllu.xz")) for name in ("ewt-dev", "pud")
    )
    print(f"nothing read: {errors(test, None)} errors in {len(test)} ambiguous phrases")
    sentences, counts = sentences_of(args.data / "simplewiki"), Counter[int]()
    for done, amount in zip((0, *AMOUNTS), AMOUNTS, strict=False):
        count(islice(sentences, amount - done), counts)
        table = fitted(counts, training)
        print(f"{amount:,} sentences: {errors(test, table)} errors", flush=True)
        for path in (SHIPPED_COUNTS, *([args.tables / f"{amount}.npz"] if args.tables else [])):
            write_counts(table, path)


if __name__ == "__main__":
    main()
