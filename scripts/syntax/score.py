"""Scores the shipped model on a treebank, and shows how well its doubt foretells a wrong head.

python scripts/syntax/score.py TREEBANK
"""

import sys
from pathlib import Path

import treebanks

from nelsp.language.syntax.analysis import analyse
from nelsp.language.syntax.doubt import doubt
from nelsp.language.syntax.network import shipped_network


def main(path: Path) -> None:
    gold, found, arcs = treebanks.read(path), [], []
    for example in gold:
        own = analyse(example.words, shipped_network()).arcs
        heads, relations = [arc.head + 1 for arc in own], [arc.relation for arc in own]
        found.append(example._replace(heads=heads, relations=relations))
        words = (n for n, relation in enumerate(example.relations) if relation != "punct")
        arcs += [(doubt(n, own[n]), heads[n] != example.heads[n]) for n in words]
    print("UAS {:.1f}, LAS {:.1f}".format(*treebanks.attachment_scores(gold, found)))
    for low, high in ((0, 0.05), (0.05, 0.2), (0.2, 0.5), (0.5, 1)):
        band = [is_wrong for estimate, is_wrong in arcs if low <= estimate < high]
        share, wrong = len(band) / len(arcs), sum(band) / len(band)
        print(f"doubt {low} to {high}: {share:.1%} of arcs, and {wrong:.1%} of their heads wrong")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
