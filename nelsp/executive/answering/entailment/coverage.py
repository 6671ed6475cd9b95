"""Checks, apart from the search, that a fit has passed over no word of the question."""

from nelsp.executive.answering.entailment import derivations
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.forms import LIGHT
from nelsp.executive.answering.entailment.phrases import Phrase, lemma, words_of
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node

_IDLE = ("other", "sort", "exist", "situate", "present", "include", "refer", "take", "percentage")
"""A construction or the kind of the answer takes the place of one of these."""


def has_every_word(pair: Pair, question: Phrase, fit: Fit) -> bool:
    """Each noun, verb and adjective has a partner, or is in the sentence or in an assumption."""
    paired = {(own.node.start, own.node.end) for own, _ in fit.pairs}
    nodes = (node for p in question.below() for node in (p.node, *p.modifiers))
    open_ = [n for n in nodes if (n.start, n.end) not in paired and _is_content(n)]
    if fit.cited or not open_:
        return True
    stated = _words_in(" ".join((*pair.sentence.lower, *fit.assumptions)).lower())
    asked = (word for node in open_ for word in words_of(node))
    return all(any(derivations.are_cognate(own, word) for word in stated) for own in asked)


def _is_content(node: Node) -> bool:
    return (
        node.kind is Kind.WORD and node.tag[0] in "NVJ" and not {*words_of(node)} & {*LIGHT, *_IDLE}
    )


def _words_in(text: str) -> set[str]:
    words = {part.strip("'.,") for word in text.split() for part in word.split("-")}
    return words | {lemma(word, tag) for word in words if word for tag in ("NNS", "VBD")}
