"""Proposes rules by generalising what surrounds the pairs that the present rules get wrong.

So that they are quickly counted, bodies are rows of numbers here: three steps, the edge keys of two
marks of x and one of y, and the constant. What a body lacks is `ANY`.
"""

from collections.abc import Collection, Iterator
from heapq import nlargest

import numpy as np

from nelsp.induction.prediction import Vector
from nelsp.induction.weighted.examples import Examples
from nelsp.induction.weighted.graph import ANY, END_BITS, Body, Graph, Mark, Numbers

PROPOSALS = 60
MIN_SUPPORT = 3
"""A rule is proposed only if it was met around this many pairs."""
_PAIRS = 150
"""So many facts are looked at, and as many pairs that are not stated."""
_LONG_ROUTES, _MARKS, _PAIRED_MARKS = 40, 20, 8
"""Of one pair."""
_SHORTLIST = 1500
_ANY_END = (1 << END_BITS) - 1
_PATH, _OF_X, _ALSO_OF_X, _OF_Y, _CONSTANT = slice(3), 3, 4, 5, 6
_HASH = np.random.default_rng(0).integers(1 << 62, size=7) * 2 + 1


def propose(
    graph: Graph,
    head: int,
    examples: Examples,
    residuals: Vector,
    tried: Collection[Body],
    random: np.random.Generator,
) -> list[Body]:
    """New rules that are met more often around facts that were missed than around false alarms.

    A single link may be the other way round, and so speak against its conclusion.
    """
    size = min(_PAIRS, int(examples.stated.sum()))
    chosen = np.concatenate([_by_error(errors, size, random) for errors in (residuals, -residuals)])
    found = list(_surroundings(graph, head, examples.xs[chosen], examples.ys[chosen], random))
    pairs, rows = (np.concatenate(parts) for parts in zip(*found, strict=True))
    _, first, bodies = np.unique(rows @ _HASH, return_index=True, return_inverse=True)
    meetings, routes = np.unique(bodies * len(chosen) + pairs, return_counts=True)
    bodies, pairs = np.divmod(meetings, len(chosen))
    contrast = np.bincount(bodies, np.sign(residuals[chosen][pairs]) * np.sqrt(routes))
    conditions = (rows[first, :_CONSTANT] != ANY).sum(axis=1)
    is_link = (conditions == 1) & (rows[first, _CONSTANT] == ANY)
    surprise = contrast**2 / np.bincount(bodies, routes) * ((contrast > 0) | is_link)
    supported = np.flatnonzero(np.bincount(bodies) >= MIN_SUPPORT)
    shortlist = supported[
        np.argsort((conditions - surprise)[supported], kind="stable")[:_SHORTLIST]
    ]
    scores = dict(
        zip(map(_body, rows[first[shortlist]].tolist()), surprise[shortlist], strict=True)
    )
    new = (body for body in scores if body not in tried)
    return nlargest(PROPOSALS, new, key=lambda body: scores[body] + graph.log_odds(head, body))


def _by_error(errors: Vector, size: int, random: np.random.Generator) -> Numbers:
    """Draws without replacement and in proportion to the error, by exponential clocks."""
    wrong = np.flatnonzero(errors > 0)
    clocks = np.log(random.exponential(size=len(wrong))) - np.log(errors[wrong])
    return wrong[np.argsort(clocks)[:size]]


def _surroundings(
    graph: Graph, head: int, xs: Numbers, ys: Numbers, random: np.random.Generator
) -> Iterator[tuple[Numbers, Numbers]]:
    """Bodies that the pairs meet: the numbers of the pairs, and the rows."""
    of_x = _marks(graph, head, xs, random)
    pairs, places = np.nonzero((of_x != ANY) & np.append(graph.named, True)[ys, None])
    rows = np.full((len(pairs), len(_HASH)), ANY)
    rows[:, _OF_X], rows[:, _CONSTANT] = of_x[pairs, places], ys[pairs]
    yield pairs, rows
    if graph.arities[head] == 1:
        pairs, rows = _with_mark(pairs, rows, of_x[:, :_PAIRED_MARKS], _ALSO_OF_X)
        rows[:, _OF_X:_OF_Y].sort(axis=1)
        different = rows[:, _OF_X] >> END_BITS != rows[:, _ALSO_OF_X] >> END_BITS
        yield pairs[different], rows[different]
        return
    draws = random.integers(1 << 40, size=(len(xs), 4 * _LONG_ROUTES))
    pairs, paths = graph.edges.routes(xs, ys, 2 * head, draws)
    rows = np.full((len(pairs), len(_HASH)), ANY)
    rows[:, _PATH] = paths
    yield pairs, rows
    short = paths[:, 1] == ANY
    for column, marks in ((_OF_X, of_x), (_OF_Y, _marks(graph, head, ys, random))):
        types = np.where(marks & _ANY_END == graph.nothing, marks, ANY)
        yield _with_mark(pairs[short], rows[short], types, column)


def _with_mark(
    pairs: Numbers, rows: Numbers, marks: Numbers, column: int
) -> tuple[Numbers, Numbers]:
    """Each row once for each mark of its pair."""
    repeated, places = np.nonzero((marks != ANY)[pairs])
    pairs, rows = pairs[repeated], rows[repeated]
    rows[:, column] = marks[pairs, places]
    return pairs, rows


def _marks(graph: Graph, head: int, things: Numbers, random: np.random.Generator) -> Numbers:
    """For each thing, a row of some of its marks in random order, and then `ANY`.

    None is about the relation of the conclusion, or names a thing that has no name.
    """
    starts = graph.edges.starts[things, None]
    sizes = graph.edges.starts[things + 1, None] - starts
    places = (np.arange(_MARKS) + random.random((len(things), _MARKS))) / _MARKS
    keys = graph.edges.keys[starts + (places * sizes).astype(np.int64)]
    ends, own = keys & _ANY_END, keys >> END_BITS + 1 == head
    particular = np.where(own | ~np.append(graph.named, True)[ends], ANY, keys)
    general = np.where(own | (ends == graph.nothing), ANY, keys | _ANY_END)
    marks = np.sort(np.hstack((particular, general)))
    marks[np.diff(marks, prepend=ANY) == 0] = ANY
    return np.take_along_axis(marks, np.argsort((marks == ANY) + random.random(marks.shape)), 1)


def _body(row: list[int]) -> Body:
    def marks(*keys: int) -> tuple[Mark, ...]:
        parts = (divmod(key, _ANY_END + 1) for key in keys if key != ANY)
        return tuple(Mark(step, ANY if end == _ANY_END else end) for step, end in parts)

    path = tuple(step for step in row[_PATH] if step != ANY)
    return Body(path, marks(row[_OF_X], row[_ALSO_OF_X]), marks(row[_OF_Y]), row[_CONSTANT])
