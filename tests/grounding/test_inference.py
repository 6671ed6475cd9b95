import math
import random
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from nelsp.grounding.grammar import Multinomial, Rule, RuleTable
from nelsp.grounding.inference import Parameters, fit
from nelsp.grounding.optimise import minimise
from nelsp.grounding.parser import Parser
from nelsp.grounding.special import digamma, log_gamma

PRIORS = {"topic": 0.7, "word": 0.2}


def mixture(sentences, topics, vocabulary="abcdef"):
    """Each sentence has one hidden topic, and its words come from that topic's unigram."""

    def grammar(symbol, _):
        if symbol == ("start",):
            for topic in topics:
                choice = Multinomial("topic", "", len(topics)), topic
                yield Rule(string=(("words", topic),), factors=(choice,))
        else:
            for word, rest in product(vocabulary, ((), (symbol,))):
                choice = Multinomial("word", symbol[1], len(vocabulary)), word
                yield Rule(string=(word, *rest), factors=(choice,))

    table = RuleTable()
    parser = Parser(grammar, ("start",), None, table)
    return [parser.parse(sentence) for sentence in sentences], table


def corpus(rng, size):
    return [
        rng.choices(rng.choice(("aabc", "deef", "af")), k=rng.randint(1, 6)) for _ in range(size)
    ]


def random_start(table, seed):
    return np.log(np.random.default_rng(seed).uniform(0.05, 0.3, len(table.factors)))


def polya(draws, alpha, size):
    """The probability of a sequence under a Dirichlet-multinomial, one draw at a time."""
    seen, probability = Counter(), 1.0
    for draw in draws:
        probability *= (seen[draw] + alpha) / (seen.total() + alpha * size)
        seen[draw] += 1
    return probability


def exact_evidence(sentences, topics):
    total = 0.0
    for chosen in product(topics, repeat=len(sentences)):
        probability = polya(chosen, PRIORS["topic"], len(topics))
        for topic in topics:
            words = [w for s, t in zip(sentences, chosen, strict=True) if t == topic for w in s]
            probability *= polya(words, PRIORS["word"], 6)
        total += probability
    return math.log(total)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("priors", "learn"), [(None, False), (PRIORS, False), (PRIORS, True)])
def test_the_objective_never_falls(seed, priors, learn):
    forests, table = mixture(corpus(random.Random(seed), 40), "xyz")
    start = random_start(table, seed)
    options = {"priors": priors, "learn_priors": learn, "rounds": 40, "tolerance": -math.inf}
    objectives = fit(forests, Parameters(table), start=start, **options).objectives
    assert len(objectives) == 40
    assert all(later >= earlier - 1e-8 for earlier, later in pairwise(objectives))
    assert objectives[-1] > objectives[0] + 1


def test_the_bound_is_below_the_evidence_and_exact_with_nothing_hidden():
    sentences = corpus(random.Random(0), 7)
    forests, table = mixture(sentences, "xy")
    bound = fit(forests, Parameters(table), priors=PRIORS, start=random_start(table, 0)).objectives
    assert 0 < exact_evidence(sentences, "xy") - bound[-1] < 8
    forests, table = mixture(sentences, "x")
    bound = fit(forests, Parameters(table), priors=PRIORS).objectives
    assert bound[-1] == pytest.approx(exact_evidence(sentences, "x"))


def test_empirical_bayes_finds_the_best_prior():
    sentences = ["aaaab", "aaaac", "aab"]
    forests, table = mixture(sentences, "x")
    found = fit(forests, Parameters(table), priors=PRIORS, learn_priors=True, tolerance=1e-14)
    best = max(np.arange(0.01, 2, 0.001), key=lambda alpha: polya("".join(sentences), alpha, 6))
    assert found.priors["word"] == pytest.approx(best, abs=0.002)


def test_em_gives_relative_frequencies():
    forests, table = mixture(["aab", "a"], "x")
    found = fit(forests, Parameters(table), priors=None)
    weights = {
        outcome: math.exp(w)
        for (_, outcome), w in zip(table.factors, found.log_weights, strict=True)
    }
    assert (weights["a"], weights["b"], weights["c"]) == pytest.approx((0.75, 0.25, 0))


def test_special_functions_match_the_standard_library():
    points = np.array([1e-4, 0.01, 0.5, 1, 2.5, 40, 1e6])
    assert log_gamma(points) == pytest.approx(
        [math.lgamma(x) for x in points], rel=1e-12, abs=1e-12
    )
    slopes = [(math.lgamma(x * 1.00001) - math.lgamma(x * 0.99999)) / (2e-5 * x) for x in points]
    assert digamma(points) == pytest.approx(slopes, rel=1e-7)


def test_minimise_solves_least_squares():
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(30, 8)) * np.arange(1, 9), rng.normal(size=30)
    found = minimise(
        lambda x: (((a @ x - b) ** 2).sum(), 2 * a.T @ (a @ x - b)), np.zeros(8), tolerance=1e-14
    )
    assert found == pytest.approx(np.linalg.lstsq(a, b)[0], abs=1e-5)
