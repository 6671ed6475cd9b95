"""The parts of weighted rules, each against a plain computation."""

from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from nelsp.induction.clauses import Literal, Relation
from nelsp.induction.weighted.examples import draw
from nelsp.induction.weighted.graph import Body, Mark, Numbering
from nelsp.induction.weighted.learning import MOVES, sample_subsets, sample_until_mixed
from nelsp.induction.weighted.subsets import SubsetChain


def graph_of(facts):
    return Numbering(Literal(Relation(name, len(args)), tuple(args)) for name, *args in facts).graph


def random_facts(things, number):
    random = Random(0)
    return [(random.choice("pq"), *random.choices(range(things), k=2)) for _ in range(number)]


def test_frequencies_of_rule_sets_match_the_exact_posterior():
    random = np.random.default_rng(0)
    votes = random.normal(size=(12, 5)) + 2 * random.normal(size=(12, 1))
    outcomes = votes[:, 0] / 2 + random.normal(size=12)
    log_odds, exact = np.array([-1, -0.5, 0, -2, 0.5]), {}
    for held in product((False, True), repeat=5):
        covariance = np.eye(12) + votes[:, held] @ votes[:, held].T
        misfit = outcomes @ np.linalg.solve(covariance, outcomes) + np.linalg.slogdet(covariance)[1]
        exact[held] = np.exp(log_odds @ held - misfit / 2)
    system = np.column_stack((votes.T @ votes + np.eye(5), outcomes @ votes))
    chain, visits = SubsetChain(system, log_odds, [0, 3], 0), Counter()
    for _ in range(10_000):
        chain.run(30)
        visits[tuple(chain.held)] += 1
    total = sum(exact.values())
    assert max(exact.values()) < total / 2
    assert sum(abs(visits[held] / 10_000 - exact[held] / total) for held in exact) / 2 < 0.03


@pytest.mark.parametrize(("odds", "mixes"), [(-30, False), (-1, True)])
def test_chains_that_keep_to_their_starts_run_longer_and_r_hat_tells_if_that_failed(odds, mixes):
    # Rules 0 and 1 explain as much as 2 and 3, but no rule is of use without its partner.
    x, a, b = np.eye(3)
    votes = np.column_stack(
        (100 * a + 10 * x, -100 * a + 10 * x, 100 * b + 10 * x, -100 * b + 10 * x)
    )
    system = np.column_stack((votes.T @ votes + np.eye(4), 20 * x @ votes))
    short = sample_subsets(system, [odds] * 4, 16, 30, MOVES[0], np.random.default_rng(0))
    long = sample_until_mixed(system, [odds] * 4, 16, 30, np.random.default_rng(0))
    assert short.r_hat > 1.2
    assert (long.r_hat < 1.2) is mixes


@pytest.mark.parametrize("path", [(1,), (2,), (0, 0), (2, 1), (0, 1, 0), (1, 2, 0), (3, 0, 2)])
def test_votes_are_shares_of_walks_that_leave_out_the_fact_itself(path):
    graph = graph_of(random_facts(9, 45))
    xs, ys = map(np.ravel, np.indices((9, 9)))
    expected = []
    for x, y in zip(xs, ys, strict=True):
        links = np.zeros((4, 9, 9))
        links[0][graph.pairs(0)] = links[2][graph.pairs(2)] = 1
        links[0, x, y] = 0
        links[1], links[3] = links[0].T, links[2].T
        walk = np.eye(9)[x]
        for step in path[:-1]:
            walk = walk @ (links[step] / np.maximum(links[step].sum(axis=1, keepdims=True), 1))
        expected.append(walk @ links[path[-1], :, y] / (walk.sum() or 1))
    assert graph.edges.votes(path, xs, ys, 0)[0] == pytest.approx(expected)


def test_sampled_pairs_stand_for_all_that_are_not_stated():
    facts = [("r", n, n + 1) for n in range(40)] + random_facts(1000, 3000)
    graph = graph_of(facts + [("kind", n) for n in range(0, 1000, 3)])
    kind = Mark(6, graph.nothing)
    bodies = [Body((2, 4)), Body((3,), (kind,)), Body((), (kind,), (), 5)]
    sample = draw(graph, 0, bodies, 1500, np.random.default_rng(0))
    links = np.zeros((3, graph.nothing, graph.nothing), np.float32)
    for relation in range(3):
        links[relation][graph.pairs(2 * relation)] = 1
    members = graph.bears(np.arange(graph.nothing), kind)
    met = [(links[1] @ links[2] > 0).sum(), links[1].T[members].sum(), members.sum()]
    assert sample.weights @ (sample.votes > 0) == pytest.approx(met, rel=0.1)
    assert sample.weights.sum() == pytest.approx(graph.nothing**2, rel=0.1)
