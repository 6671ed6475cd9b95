"""The tree search, beside a search of all trees."""

from itertools import combinations, product

import numpy as np
import pytest

from nelsp.language.syntax.trees import (
    Labelling,
    best_tree,
    likeliest,
    subtree_scores,
    tree_marginals,
)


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


@pytest.mark.parametrize("seed", range(30))
def test_marginals_are_sums_over_all_trees(seed):
    table = random_table(seed)
    words = range(1, len(table))
    as_root = np.random.default_rng(seed).uniform(0.02, 1, len(words))
    sums = np.zeros(table.shape)
    for heads in product(range(len(table)), repeat=len(words)):
        if is_tree([0, *heads]):
            sums[words, heads] += table[words, heads].prod() * as_root[heads.index(0)]
    assert tree_marginals(table, as_root) == pytest.approx(sums / sums[1].sum(), abs=1e-5)


@pytest.mark.parametrize("seed", range(30))
def test_an_arc_has_a_relation_only_to_one_of_its_two_likeliest_heads(seed):
    table, rng, kinds = random_table(seed), np.random.default_rng(seed), np.array([0, 1, 0, 3])
    relations = rng.dirichlet(np.ones(4), (2, len(table))).astype(np.float32)
    marginals = rng.random(table.shape, np.float32)
    labelling, best = Labelling(table, *relations), (-table).argsort(kind="stable")[:, :2]
    assert np.array_equal(labelling.labelled(), best[1:] - 1)
    assert likeliest(relations[0], list("abcd")) == ["abcd"[n] for n in relations[0, 1:].argmax(1)]
    counts, arcs = np.zeros(len(table)), labelling.arcs(marginals, kinds)
    for word, head in list(enumerate(best_tree(marginals)))[1:]:
        counts[best[word]] += table[word, best[word]] * relations[:, word, [1, 2]].sum(1)
        first, second = best[word]
        labels, rival = relations[int(head != first), word], second if head == first else first
        sure = labels[kinds == kinds[labels.argmax()]].sum() * (head in (first, second))
        expected = head - 1, labels.argmax(), marginals[word, head], marginals[word, rival], sure
        assert arcs[word - 1] == pytest.approx(expected, abs=1e-6)
    assert labelling.expected([1, 2]) == pytest.approx(counts[1:], abs=1e-6)
