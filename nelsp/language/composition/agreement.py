"""Compares a derivation of the grammar with the dependency tree of its sentence."""

from collections.abc import Iterable, Sequence

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.places import cannot_lie_in
from nelsp.language.composition.titles import has_more_initials, is_post
from nelsp.language.composition.tree import SURE, Node, heads_in
from nelsp.language.meanings import Word
from nelsp.language.syntax.sentence import Analysed, Span
from nelsp.language.words.place_ranks import are_peers

_SMALL = ("punct", "cc", "case", "mark", "det", "cop", "aux", "fixed", "advmod", "expl", "except")
"""The grammar may put these words outside the phrase that holds their head."""


def disagreement(sentence: Analysed, root: Node, words: Sequence[Word]) -> str | None:
    """Why the words of a derivation do not fit the tree, if they do not."""
    categories = {word.start: word.category for word in words}
    ends = {node.end for node in root.below() if node.kind is Kind.NAME}
    if root.is_verb and root.doubt < SURE and categories.get(root.start, "").startswith("N["):
        return "it takes the verb for a noun"
    names = {node.start: node for node in root.below() if node.kind is Kind.NAME}
    for word in words:
        outer = names.get(word.end) if word.category == "Within" else None
        is_inside = any(name.start < word.start < name.end for name in names.values())
        inner = next((name for name in names.values() if name.end == word.start), None)
        if inner and outer and are_peers(inner.word, outer.word):
            return "it takes a list of places for one place"
        if inner and outer and cannot_lie_in(inner, outer):
            return "it puts a country in a lesser place"
        if word.category == "Within" and (is_inside or not outer or is_post(outer)):
            return "it takes a title or part of a name for a place"
    for node in root.below():
        if any(has_more_initials(other, node) for other in node.all("appos")):
            return "it takes the initials of a longer name"
        is_compound = node.relation == "compound" and node.kind is Kind.WORD
        if is_compound and node.doubt < SURE and categories.get(node.start, "").startswith("V["):
            return "it takes part of a compound for a verb"
        titles = node.all("nmod:desc", "compound") if node.kind is Kind.NAME else []
        if any(title.first("conj") for title in titles):
            return "several titles go with one name"
        is_unclosed = "".join(sentence.analysis.tags[node.end : node.end + 1]).startswith("V")
        is_second = node.relation == "appos" and node.kind is Kind.NAME and node.start - 1 in ends
        if is_second and is_unclosed and categories.get(node.start - 1) != "Within":
            return "a name after a comma is no apposition, as no comma follows"
    return None


def has_other_names(root: Node, words: Iterable[Word]) -> bool:
    """Whether a new name takes in a word that the tree has as a possessive or a preposition."""
    links = {node.start for node in root.below() if node.relation == "case"}
    names = (word for word in words if word.category == "Name" and word.guessed)
    return any(not links.isdisjoint(range(name.start, name.end)) for name in names)


def crossed_arcs(root: Node, phrases: Iterable[Span]) -> list[Node]:
    """The nodes whose arcs keep one of these stretches from being a phrase of the tree."""
    heads = {n: head for n, head in heads_in(root).items() if not n.relation.startswith(_SMALL)}
    crossed: list[Node] = []
    for start, end in phrases:
        inside = {node for node in (root, *heads) if start <= node.start < end}
        tops = [node for node in inside if heads.get(node) not in inside]
        crossed += tops if tops[1:] else ()
        inner = inside.difference(tops)
        crossed += (node for node, head in heads.items() if head in inner and node not in inside)
    return crossed
