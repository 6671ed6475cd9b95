"""The tree search, beside a search of all trees."""

from itertools import combinations, product

import numpy as np
import pytest

from nelsp.language.syntax.trees import best_tree, subtree_scores


def is_tree(heads):
    reached = heads
    for _ in heads:
        reached = [heads[word] for word in reached]
    return heads[1:].count(0) == 1 and not any(reached)


def crosses(heads):
    arcs = sorted(sorted(arc) for arc in list(enumerate(heads))[1:])
    return any(a < c < b < d for (a, b), (c, d) in combinations(arcs, 2))


def random_table(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(2, 7)
    table = rng.dirichlet(np.full(size, 0.7), size).astype(np.float32)
    np.fill_diagonal(table, 0)
    return table


@pytest.mark.parametrize("seed", range(60))
def test_the_best_tree_is_the_best_of_all(seed):
    table = random_table(seed)
    words = range(1, len(table))
    greedy = [0, *table[1:].argmax(1).tolist()]
    choices = ([0, *heads] for heads in product(range(len(table)), repeat=len(words)))
    trees = [heads for heads in choices if is_tree(heads) and not crosses(heads)]
    best = max(trees, key=lambda heads: np.prod([float(table[n, heads[n]]) for n in words]))
    assert best_tree(table) == (greedy if is_tree(greedy) else best)


def test_only_the_phrases_of_a_sure_tree_cost_nothing():
    heads = [0, 2, 3, 0, 5, 3]  # old men feed young birds
    table = np.eye(len(heads), dtype=np.float32)[heads]
    scores = subtree_scores(table, [False] * 5, 0.001)
    for start, end in combinations(range(6), 2):
        inside = range(start + 1, end + 1)
        leaving = {n for n in inside if heads[n] not in inside}
        entered = {heads[n] for n in range(1, 6) if n not in inside and heads[n] in inside}
        assert (scores[start, end] > -0.01) == (len(leaving | entered) == 1), (start, end)


def test_a_table_that_is_not_square_is_refused():
    with pytest.raises(ValueError, match="each head"):
        best_tree(np.ones((2, 3), np.float32))
