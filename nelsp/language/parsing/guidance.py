"""Adds the network's view of a sentence to the scores of the grammar's words and phrases."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.meanings import Word
from nelsp.language.parsing.lexicon import OPEN_WORD
from nelsp.language.syntax.network import Table, shipped_network
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.syntax.trees import subtree_scores
from nelsp.language.words.unread import STRETCHES
from nelsp.logic.formulas import Constant

LEAST_PROBABILITY = 0.001
"""No tag or arc counts as less likely, so the grammar can overrule a sure network."""
PASSED_OVER = -1.5
"""Added to the log probability for each word that a reading passes over."""
MISMATCH = -20.0
"""Added for a name that the tree divides otherwise, and for a unit that is taken for a noun."""
_TAGS = {
    "N[sg]": "NN NNP FW",
    "N[pl]": "NNS NNPS",
    "V[base]": "VB VBP",
    "V[s]": "VBZ",
    "V[past]": "VBD",
    "V[part]": "VBN",
    "V[ing]": "VBG",
    "A": "JJ VBN VBG",
    "A[er]": "JJR RBR",
    "A[est]": "JJS RBS",
    "Adv": "RB",
}
_COLUMNS = {category: n for n, category in enumerate(_TAGS)}
_BETWEEN_PHRASES = ("punct", "cc", "case", "mark", "det", "cop", "aux", "aux:pass", "cc:preconj")
"""The grammar puts these words outside the phrase that holds their head."""


def guided(
    words: Iterable[Word], sentence: Analysed, root: Node, is_name: Callable[[str], bool]
) -> Iterator[Word]:
    chances = sentence.analysis.scores.tags[1:] @ _tag_sets()
    tags = np.log(chances.clip(LEAST_PROBABILITY, 1)).tolist()
    nodes = list(root.below())
    names = {(node.start, node.end) for node in nodes if node.kind is Kind.NAME}
    measures = [node for node in nodes if node.kind is Kind.QUANTITY]
    measured = {n for node in measures for n in range(node.start, node.end)}
    counts = {n.start for n in nodes if n.relation == "nummod" and n.kind is Kind.NUMBER}
    after_the = {n + 1 for n, word in enumerate(sentence.lower) if word == "the"}
    dates = {node.start for node in nodes if node.start in after_the and node.kind is Kind.TIME}
    # The first words of "an Italian tenor" and "a Nobel prize" are no common nouns.
    modifiers = (node for node in nodes if node.relation in ("amod", "compound") and node.start)
    proper_words = {
        node.start for node in modifiers if sentence.tokens[node.start].text[0].isupper()
    }
    missing = set(names)
    for word in words:
        score = word.score
        if (column := _COLUMNS.get(word.category)) is not None:
            score += tags[word.start][column]
            score += MISMATCH * (word.start in measured)
            score += MISMATCH * (word.category[0] == "N" and word.start in proper_words)
        elif word.category == "Quantity":
            score += MISMATCH * any(m.start <= word.start and word.end < m.end for m in measures)
        elif word.category in ("Year", "Number"):
            score += MISMATCH * (word.start in (counts if word.category == "Year" else dates))
        elif word.category == "Name":
            missing.discard((word.start, word.end))
            # The network cannot tell whether a first word in the singular is a name.
            is_new = word.guessed and (word.end > 1 or sentence.analysis.tags[0] == "NNS")
            score += MISMATCH * (is_new and (word.start, word.end) not in names)
        elif word.category in STRETCHES:
            score += PASSED_OVER * (word.end - word.start)
        is_same = score == word.score
        yield word if is_same else Word(*word[:3], score, word.meaning, word.guessed)
    for start, end in sorted(missing):
        name = sentence.source(start, end)
        yield Word("Name", start, end, OPEN_WORD, Constant(name), not is_name(name))


def span_scores(sentence: Analysed) -> NDArray[np.float64]:
    """For each stretch of tokens, the log probability that it is one phrase."""
    ignored = [arc.relation in _BETWEEN_PHRASES for arc in sentence.analysis.arcs]
    return subtree_scores(sentence.analysis.scores.heads, ignored, LEAST_PROBABILITY)


@cache
def _tag_sets() -> Table:
    rows = [[tag in tags.split() for tags in _TAGS.values()] for tag in shipped_network().tags]
    return np.array(rows, np.float32)
