from collections import Counter
from itertools import product
from math import prod

import pytest
from language.parsing.small_grammars import all_derivations, leaves_of, rule_draws, small_model

from nelsp.language.learning.forests import Expander, Pair
from nelsp.language.learning.trainer import Trainer
from nelsp.language.parsing.hdp import Draw, Hdp

# Low concentrations and rules that repeat in one derivation put the proposal far from the target.
GRAMMAR = """
start S
concentration: 0.6 0.4
context X: type
words Noun: cat dog
S -> X
X -> Noun:type 2 | "a" X | "a" "a" X 0.3 | X "b" | "a" X "b" 0.5
"""
SENTENCES = ["a a a cat b", "a dog b b"]


def exact_probability(draws, hdp):
    """Of the draws in a Chinese restaurant franchise, summed over every way to seat them."""

    def seatings(tables, path, dish, base):
        here = [(n, t) for n, t in enumerate(tables) if t[0] == path]
        total = sum(size for _, (_, _, size) in here) + hdp.concentration(path)
        for n, (_, served, size) in here:
            if served == dish:
                yield size / total, (*tables[:n], (path, dish, size + 1), *tables[n + 1 :])
        above = seatings(tables, path[:-1], dish, base) if path[1:] else [(base, tables)]
        for weight, after in above:
            yield weight * hdp.concentration(path) / total, (*after, (path, dish, 1))

    states = {(): 1.0}
    for draw in draws:
        following = Counter()
        for tables, weight in states.items():
            for more, after in seatings(tables, *draw):
                following[tuple(sorted(after))] += weight * more
        states = following
    return sum(states.values())


@pytest.fixture(scope="module")
def corpus():
    model, pairs, derivations = small_model(GRAMMAR), [], []
    for sentence in SENTENCES:
        words, tokens = leaves_of(model, sentence)
        derivations.append(all_derivations(model, words, len(tokens)))
        pairs.append(Pair(len(tokens), derivations[-1][0].meaning, [(w, []) for w in words]))
    return model, pairs, derivations


def test_the_chain_has_the_exact_posterior(corpus):
    model, pairs, derivations = corpus
    exact, factorised = Counter(), Counter()
    for trees in product(*derivations):
        draws = [draw for tree in trees for draw in rule_draws(model, tree)]
        key = tuple(tuple(step.rule for step in tree.steps()) for tree in trees)
        exact[key] += exact_probability(draws, model.hdp)
        factorised[key] += prod(base for _, _, base in draws)

    trainer = Trainer(model)
    chain = trainer.chain([trainer.example(pair) for pair in pairs], (), seed=1)
    rules = [[e.rule for e in Expander(model).forest(pair)[1]] for pair in pairs]
    seen = Counter()
    for _ in range(150_000):
        chain.sweep()
        chosen = zip(chain.derivations(), rules, strict=True)
        seen[tuple(tuple(r[n] for n in steps if n < len(r)) for steps, r in chosen)] += 1

    def distance(counts):
        keys = counts.keys() | exact.keys()
        return sum(abs(counts[k] / counts.total() - exact[k] / exact.total()) for k in keys) / 2

    assert len(exact) > 50
    assert chain.accepted < 0.9 * chain.proposed
    assert distance(factorised) > 0.3
    assert distance(seen) < 0.025


def test_a_seed_repeats_a_run_and_another_does_not(corpus):
    model, pairs, _ = corpus
    trainer = Trainer(model)
    examples = [trainer.example(pair) for pair in pairs]
    first, again, other = (list(trainer.estimate(examples, (), s).counts()) for s in (3, 3, 4))
    assert first == again != other


def test_predictive_probabilities_sum_to_one_and_stay_under_their_bound():
    hdp, bases = Hdp({"": (2.0, 1.0)}), {"a": 0.5, "b": 0.3, "c": 0.2}
    for context, dish in ["xa", "xa", "xb", "yb", "yb", "xa"]:
        hdp = hdp.after([Draw(("T", context), dish, bases[dish])])
    for context in "xyz":
        chances = {d: hdp.probability(("T", context), d, base) for d, base in bases.items()}
        assert sum(chances.values()) == pytest.approx(1)
        assert all(chances[d] <= hdp.upper_bound(("T",), d, bases[d]) for d in bases)
    assert hdp.probability(("T", "x"), "a", 0.5) > 0.5 > hdp.probability(("T", "y"), "a", 0.5)
