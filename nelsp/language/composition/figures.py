"""Mends the clauses that give a price or another measure."""

from dataclasses import replace
from itertools import pairwise

from nelsp.language.composition.amounts import is_sum
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node


def mend_figures(clause: Node) -> None:
    _difference_to_comparative(clause)
    noun = clause.subject
    is_price = is_sum(clause) and clause.first("cop") and not clause.first("case")
    if is_price and noun and noun.kind is Kind.WORD and noun.tag in ("NN", "NNS"):
        _with_article(noun)
        _buyers_to_noun(clause, noun)


def _with_article(noun: Node) -> None:
    """ "Revenue was $4 million" is about the revenue in hand, and not about a substance."""
    if all(child.relation in ("amod", "compound") for child in noun.children):
        noun.children.insert(0, replace(noun, word="the", tag="DT", relation="det", children=[]))


def _buyers_to_noun(price: Node, noun: Node) -> None:
    """ "The fee is $5 for children" is about the fee for children."""
    for phrase in price.all("obl", "nmod"):
        if phrase.phrase("case") == "for" and phrase.tag == "NNS" and not phrase.first("nummod"):
            phrase.move(price, noun, "nmod")


def _difference_to_comparative(verb: Node) -> None:
    """What "costs $5 less than that" does not cost $5."""
    for size, word in pairwise(list(verb.children)):
        is_size = size.kind is Kind.QUANTITY and size.relation in ("obj", "obl:unmarked")
        if is_size and word.word in ("more", "less") and word.start == size.end:
            size.move(verb, word, "obl:unmarked")
