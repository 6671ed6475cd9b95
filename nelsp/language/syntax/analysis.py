"""What the network says of one sentence: its tags, names and dependency tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp
from typing import NamedTuple

from nelsp.language.syntax.attachments import AMBIGUOUS, Attachment, Counts, Word, word_of
from nelsp.language.syntax.network import Network, Scores, Table
from nelsp.language.syntax.trees import Labelling, likeliest, tree_marginals

UNLABELLED = "dep"
LEAST_SUBJECT = 0.02
"""The score of a word as the root is multiplied by this, if nothing is its subject."""
_LEAST_RIVAL = 0.003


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
    labelling = Labelling(scores.heads, scores.relations, scores.other_relations)
    # A sentence, unlike a heading, has a subject under its root.
    subjects = labelling.expected(network.subject_relations)
    marginals = tree_marginals(scores.heads, [min(1.0, LEAST_SUBJECT + n) for n in subjects])
    analysis = Analysis(
        likeliest(scores.tags, network.tags),
        likeliest(scores.marks, network.marks),
        _arcs(labelling, marginals, network),
        scores._replace(heads=marginals),
        labelling.labelled(),
    )
    if counts is None or not (choices := list(rivals_in(words, analysis))):
        return analysis
    for thing, rivals in choices:
        row = marginals[thing + 1]
        chances = {head + 1: row.item(head + 1) for head in rivals}
        odds = {n: chance * exp(counts.evidence(rivals[n - 1])) for n, chance in chances.items()}
        for n in odds:
            row[n] = odds[n] * sum(chances.values()) / sum(odds.values())
    return replace(analysis, arcs=_arcs(labelling, marginals, network))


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


def _arcs(labelling: Labelling, marginals: Table, network: Network) -> list[Arc]:
    return [
        Arc(head, _relation(network.relations[label], head, sure), chance, rival, sure)
        for head, label, chance, rival, sure in labelling.arcs(marginals, network.kinds)
    ]


def _relation(name: str, head: int, probability: float) -> str:
    if head < 0:
        return "root"
    return name if probability and name != "root" else UNLABELLED
