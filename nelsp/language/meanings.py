"""Meanings as the grammar builds them, and its semantic functions.

A meaning is a logical form without variables: a tuple of labelled edges, or a leaf. Each child of
a rule has one function, which says what part of the parent's meaning is the child's:

    head    the parent's own edges, less those that the other children take
    one     one of the parent's own edges
    none    nothing
    label   the label of the edge to the child marked `under`
    under   what that edge leads to
    (other) what the edge with that label leads to

`merge` applies them upwards, for parsing; `splits` downwards, for training and generation.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias, cast

from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity

Leaf: TypeAlias = str | Constant | Quantity
Edges: TypeAlias = tuple[tuple[str, "Meaning"], ...]
Meaning: TypeAlias = Leaf | Edges
Feature: TypeAlias = tuple[str, ...]
"""A path of labels to a leaf, such as ("arg2", "type")."""

FUNCTIONS = ("head", "one", "none", "label", "under")


class Word(NamedTuple):
    """A stretch of tokens that is a leaf of a parse."""

    category: str
    start: int
    end: int
    score: float
    meaning: Meaning
    guessed: bool = False
    """Whether neither the dictionary nor the reader knows it."""


def merge(functions: Sequence[str], marks: Edges, children: Sequence[Meaning]) -> Meaning:
    """The parent's meaning. `marks` are the edges that the rule itself adds."""
    edges: Edges = ()
    for function, child in zip(functions, children, strict=True):
        if function == "head" or function == "one":
            if not isinstance(child, tuple):
                return child
            edges += child
        elif function == "under":
            edges += ((str(children[functions.index("label")]), child),)
        elif function != "none" and function != "label":
            edges += ((function, child),)
    return edges + marks


def splits(
    functions: Sequence[str], marks: Edges, meaning: Meaning
) -> Iterator[tuple[Meaning, ...]]:
    """Every list of children that merges into the meaning, but for the order of its edges."""
    if not isinstance(meaning, tuple):
        if not marks and [function for function in functions if function != "none"] == ["head"]:
            yield tuple(meaning if function == "head" else () for function in functions)
        return
    rest = list(meaning)
    for mark in marks:
        if mark not in rest:
            return
        rest.remove(mark)
    # Children that take one edge choose first; the heads share what is left.
    order = sorted(range(len(functions)), key=lambda n: functions[n] == "head")
    # Equal edges would give one split twice.
    for chosen in dict.fromkeys(_shares([functions[n] for n in order], tuple(rest))):
        children = dict(zip(order, chosen, strict=True))
        if "under" in functions:
            under = functions.index("under")
            ((label, target),) = cast(Edges, children[under])
            children |= {functions.index("label"): label, under: target}
        yield tuple(children[n] for n in range(len(functions)))


def _shares(functions: list[str], edges: Edges) -> Iterator[tuple[Meaning, ...]]:
    if not functions:
        if not edges:
            yield ()
        return
    function, places = functions[0], range(len(edges))
    choices: list[tuple[int, ...]] = [()]
    if function == "head":
        sizes = range(len(edges) + 1) if len(functions) > 1 else [len(edges)]
        choices = [choice for size in sizes for choice in combinations(places, size)]
    elif function not in ("none", "label"):
        choices = [(n,) for n in places if function in ("under", "one", edges[n][0])]
    for choice in choices:
        taken = tuple(edges[n] for n in choice)
        share = taken if function in FUNCTIONS else taken[0][1]
        for others in _shares(functions[1:], tuple(edges[n] for n in places if n not in choice)):
            yield (share, *others)


def feature(meaning: Meaning, path: Feature) -> Leaf | None:
    """The leaf at the end of the path; where there are several, the last."""
    if not isinstance(meaning, tuple):
        return None if path else meaning
    if path:
        for label, target in reversed(meaning):
            if label == path[0] and (leaf := feature(target, path[1:])) is not None:
                return leaf
    return None


def leaves(meaning: Meaning, label: str = "") -> Iterator[tuple[str, Leaf]]:
    """Each leaf, with the label of the edge that leads to it."""
    if isinstance(meaning, tuple):
        for edge in meaning:
            yield from leaves(edge[1], edge[0])
    else:
        yield label, meaning
