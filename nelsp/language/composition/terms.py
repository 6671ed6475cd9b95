"""Keeps a place in a succession apart from its dates: "the 16th mayor from 1861 to 1865".

Otherwise it would be the 16th of those who were mayor in those years.
"""

from dataclasses import replace

from nelsp.language.composition.adjectives import is_ordinal
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node


def ordinals_of(post: Node, classes: WordClasses) -> list[Node]:
    """None where a superlative ranks it too, as in "the second largest"."""
    adjectives = post.all("amod")
    if any(word.tag in ("JJS", "RBS") for adjective in adjectives for word in adjective.below()):
        return []
    return [word for word in adjectives if is_ordinal(word.word, classes)]


def split_term(post: Node, classes: WordClasses) -> None:
    """Into "was the 16th mayor, and was mayor from 1861 to 1865"."""
    dates = [c for c in post.all("obl") if c.kind is Kind.TIME and c.phrase("case") == "from"]
    is_plain = dates and not post.first("advmod", "aux", "conj", "acl", "acl:relcl")
    if is_plain and post.first("cop") and (ordinals := ordinals_of(post, classes)):
        parts = post.all("cop", "det", "compound", "nmod", "nmod:poss", "amod")
        own = [part.copy() for part in parts if part not in ordinals]
        term = replace(post, relation="conj", doubt=0.0, children=[*own, *dates])
        post.children = [*(child for child in post.children if child not in dates), term]
