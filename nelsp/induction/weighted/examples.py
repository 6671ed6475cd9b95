"""Samples the facts of a relation and the pairs that lack it, with each rule's vote on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nelsp.induction.prediction import Vector
from nelsp.induction.weighted.graph import ANY, Body, Graph, Mark, Numbers
from nelsp.induction.weighted.walks import MAX_FAN

MAX_FACTS = 1500
"""Of one relation. Of more, a sample is taken."""
_DRAWS_FOR_EACH_FACT, _SPARE_DRAWS, _MAX_DRAWS = 8, 200, 4000
"""Pairs that are drawn with no rule in view."""
_MORE_TRIES, _FACTS_FOR_A_DOUBLING = 8, 750


@dataclass(frozen=True)
class Examples:
    xs: Numbers
    ys: Numbers
    stated: NDArray[np.bool_]
    weights: Vector
    """How many pairs each stands for, where a sampled fact stands for one."""
    scale: float
    """The facts of the relation, for each that was sampled."""
    background: Vector
    """A row of `background_features` for each pair."""
    votes: Vector
    """A row for each pair, and a column for each rule."""


def background_features(values: Numbers, holders: Numbers, same: NDArray[np.bool_]) -> Vector:
    """What counts for r(x, y) before any rule: x's other values, y's other holders, and x = y."""
    counts = np.minimum([values, holders], MAX_FAN)
    return np.column_stack((np.ones(len(same)), *(counts > 0), *np.log1p(counts), same))


def draw(
    graph: Graph, head: int, bodies: Sequence[Body], each: int, random: np.random.Generator
) -> Examples:
    """Each rule draws `each` or more pairs that meet its conditions, as chance would find too few.

    A pair that is not stated is weighted by the inverse of its chance to be drawn at all.
    """
    edges, step, width = graph.edges, 2 * head, graph.nothing + 1
    subjects, objects = graph.pairs(step)
    facts = random.permutation(subjects * width + objects)[:MAX_FACTS]
    number = min(_DRAWS_FOR_EACH_FACT * len(facts) + _SPARE_DRAWS, _MAX_DRAWS) // 4
    each += each * len(facts) // _FACTS_FOR_A_DOUBLING
    sources = [_starts(graph, body) for body in bodies]
    drawn = [_draw_background(graph, head, number, random)]
    for body, starts in zip(bodies, sources, strict=True):
        tries = _tries(body, each)
        xs = random.choice(starts, tries)
        ys = edges.walk(xs, body.path, random.integers(1 << 40, size=tries * len(body.path)))
        ys = ys if body.path else np.full(tries, body.constant)
        xs, ys = xs[ys != ANY], ys[ys != ANY]
        drawn.append((xs * width + ys)[_bear_marks(graph, body, xs, ys)])
    others = np.concatenate(drawn)
    others = others[~edges.has(others // width, step, others % width)]
    xs, ys = np.divmod(np.union1d(facts, others), width)
    stated = edges.has(xs, step, ys)
    values, holders = edges.degrees(xs, step), edges.degrees(ys, step + 1)
    expected = number * _background_chances(graph, head, values, holders, xs == ys)
    votes = np.empty((len(xs), len(bodies)), order="F")
    for column, (body, starts) in enumerate(zip(bodies, sources, strict=True)):
        votes[:, column], chances = _votes(graph, head, body, xs, ys)
        eligible = starts[np.searchsorted(starts, xs) % len(starts)] == xs
        expected += _tries(body, each) * chances * eligible / len(starts)
    scale = len(subjects) / len(facts)
    weights = np.where(stated, 1.0, -1 / np.expm1(-expected) / scale)
    binary = graph.arities[head] == 2
    background = background_features(values - stated, binary * (holders - stated), xs == ys)
    return Examples(xs, ys, stated, weights, scale, background, votes)


def _votes(graph: Graph, head: int, body: Body, xs: Numbers, ys: Numbers) -> tuple[Vector, Vector]:
    """With the chance that the rule's draw leads from x to y."""
    if body.path:
        votes, chances = graph.edges.votes(body.path, xs, ys, 2 * head)
    else:
        votes = chances = (ys == body.constant).astype(float)
    marked = _bear_marks(graph, body, xs, ys)
    return votes * marked, chances * marked


def _bear_marks(graph: Graph, body: Body, xs: Numbers, ys: Numbers) -> NDArray[np.bool_]:
    marked = np.ones(len(xs), bool)
    for things, marks in ((xs, body.of_x), (ys, body.of_y)):
        for mark in marks:
            marked &= graph.bears(things, mark)
    return marked


def _tries(body: Body, wanted: int) -> int:
    """A draw starts from one condition, and most then fail a mark besides."""
    return wanted * (_MORE_TRIES if bool(body.path) + len(body.of_x + body.of_y) > 1 else 1)


def _starts(graph: Graph, body: Body) -> Numbers:
    """Few things, among which is every x that meets the conditions."""
    return min(map(graph.members, (*body.of_x, *map(Mark, body.path[:1]))), key=len)


def _draw_background(graph: Graph, head: int, number: int, random: np.random.Generator) -> Numbers:
    """Each end is any thing, or the end of a fact. Some pairs have one thing twice."""
    width = graph.nothing + 1
    if graph.arities[head] == 1:
        return random.integers(graph.nothing, size=4 * number) * width + graph.nothing
    xs, ys = (
        np.stack((random.integers(graph.nothing, size=number * 2), random.choice(ends, number * 2)))
        for ends in graph.pairs(2 * head)
    )
    ys = ys.reshape(2, 2, number).swapaxes(0, 1).reshape(2, -1)
    return np.concatenate(((xs * width + ys).ravel(), xs[:, : number // 8].ravel() * (width + 1)))


def _background_chances(
    graph: Graph, head: int, values: Numbers, holders: Numbers, same: NDArray[np.bool_]
) -> Vector:
    if graph.arities[head] == 1:
        return np.full(len(values), 4 / graph.nothing)
    of_x, of_y = (1 / graph.nothing + counts / graph.sizes[head] for counts in (values, holders))
    return np.asarray(of_x * (of_y + same / 8))
