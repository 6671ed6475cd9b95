"""What the network says of one sentence: its tags, names and dependency tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nelsp.language.syntax.attachments import AMBIGUOUS, Attachment, Counts, Word, word_of
from nelsp.language.syntax.network import Network, Scores, Table
from nelsp.language.syntax.trees import best_tree

UNLABELLED = "dep"
LEAST_SUBJECT = 0.02
"""The score of a word as the root is multiplied by this, if nothing is its subject."""
_LEAST_RIVAL = 0.003
_LEAST_ARC = 1e-9  # keeps the matrix invertible


class Arc(NamedTuple):
    """From a word to its head, with the marginal probabilities of each choice."""

    head: int
    """Counted from 0, with -1 for the root."""
    relation: str
    probability: float
    rival_probability: float
    """Of the likeliest other head."""
    relation_probability: float
    """Of that relation or one of its kind."""


@dataclass(frozen=True)
class Analysis:
    tags: list[str]
    """From the Penn Treebank's set."""
    marks: list[str]
    """O outside a name. B- or I- for its first or a later word, then PER, ORG, LOC or MISC."""
    arcs: list[Arc]
    """With the relations of Universal Dependencies."""
    scores: Scores
    labelled: list[tuple[int, int]]
    """For each word, the two heads for which the network gives a relation."""


def analyse(words: Sequence[str], network: Network, counts: Counts | None = None) -> Analysis:
    """With `counts`, they help to place the prepositional phrases that are ambiguous."""
    scores = network.scores(words)
    rows = np.arange(len(scores.heads))
    second, first = scores.heads.argsort()[:, -2:].T
    # A sentence, unlike a heading, has a subject under its root.
    subjects = np.full(len(rows), LEAST_SUBJECT)
    for chosen, relations in ((first, scores.relations), (second, scores.other_relations)):
        chances = scores.heads[rows, chosen] * (relations @ network.subject_relations)
        subjects += np.bincount(chosen[1:], chances[1:], len(rows))
    scores = scores._replace(heads=tree_marginals(scores.heads, subjects.clip(max=1)))
    analysis = _decoded(scores, first, second, network)
    if counts is None or not (choices := list(rivals_in(words, analysis))):
        return analysis
    for thing, rivals in choices:
        row, places = scores.heads[thing + 1], [head + 1 for head in rivals]
        odds = row[places] * np.exp([counts.evidence(rival) for rival in rivals.values()])
        row[places] = odds * row[places].sum() / odds.sum()
    return _decoded(scores, first, second, network)


def phrases_in(analysis: Analysis) -> Iterator[tuple[int, int]]:
    """The place of each preposition, and of its object."""
    arcs = analysis.arcs
    found = {
        arc.head: n
        for n, arc in enumerate(arcs)
        if arc.relation == "case" and arc.head > n and analysis.tags[n] in ("IN", "TO")
        if arcs[arc.head].relation.startswith(("obl", "nmod"))
    }
    return ((preposition, thing) for thing, preposition in found.items())


def rivals_in(
    words: Sequence[str], analysis: Analysis
) -> Iterator[tuple[int, dict[int, Attachment]]]:
    """The object of each ambiguous phrase, with its two possible heads."""

    def word(n: int) -> Word:
        return word_of(words[n], analysis.tags[n], analysis.marks[n])

    for preposition, thing in phrases_in(analysis):
        arc, heads = analysis.arcs[thing], analysis.labelled[thing]
        if arc.probability < AMBIGUOUS and arc.head in heads and min(heads) >= 0:
            chances = analysis.scores.heads[thing + 1]
            if min(chances[head + 1] for head in heads) > _LEAST_RIVAL:
                text = words[preposition].lower()
                yield thing, {head: Attachment(word(head), text, word(thing)) for head in heads}


def _decoded(
    scores: Scores, first: NDArray[np.intp], second: NDArray[np.intp], network: Network
) -> Analysis:
    """`first` and `second` are the heads for which the network gives each word's relation."""
    rows, heads = np.arange(len(scores.heads)), np.array(best_tree(scores.heads))
    is_first = heads == first
    labels: Table = np.where(is_first[:, None], scores.relations, scores.other_relations)
    is_labelled = is_first | (heads == second)
    columns = (
        heads - 1,
        labels.argmax(1),
        scores.heads[rows, heads],
        scores.heads[rows, np.where(is_first, second, first)],
        (labels * network.alike[labels.argmax(1)]).sum(1) * is_labelled,
    )
    arcs = [
        Arc(head, _relation(network.relations[label], head, sure), chance, rival, sure)
        for head, label, chance, rival, sure in zip(*(c[1:].tolist() for c in columns), strict=True)
    ]
    tags = [network.tags[n] for n in scores.tags[1:].argmax(1).tolist()]
    marks = [network.marks[n] for n in scores.marks[1:].argmax(1).tolist()]
    labelled = list(zip((first[1:] - 1).tolist(), (second[1:] - 1).tolist(), strict=True))
    return Analysis(tags, marks, arcs, scores, labelled)


def tree_marginals(heads: Table, as_root: NDArray[np.float64]) -> Table:
    """The probability of each arc, given that the arcs form a tree with one word under the root.

    `as_root` multiplies each word's score for that place. This is the matrix-tree theorem, as Koo
    and others (2007) use it.
    """
    arcs = heads[1:, 1:].astype(np.float64) + _LEAST_ARC
    np.fill_diagonal(arcs, 0)
    roots = (heads[1:, 0] + _LEAST_ARC) * as_root[1:]
    laplacian = np.diag(arcs.sum(1)) - arcs.T
    laplacian[0] = roots
    inverse = np.linalg.inv(laplacian)
    marginals = np.zeros_like(heads)
    marginals[1:, 0] = roots * inverse[:, 0]
    inverse[:, 0] = 0
    marginals[1:, 1:] = arcs * (inverse.diagonal()[:, None] - inverse)
    return marginals.clip(0, 1)


def _relation(likeliest: str, head: int, probability: float) -> str:
    if head < 0:
        return "root"
    return likeliest if probability and likeliest != "root" else UNLABELLED
