"""The tree, pair and string parsers, against brute-force enumeration of derivations."""

import random
from collections import Counter, defaultdict
from itertools import product
from math import exp, factorial, log, prod

import numpy as np
import pytest

from nelsp.errors import InputError
from nelsp.grounding.grammar import Multinomial, Rule, RuleTable, Tree
from nelsp.grounding.inference import Parameters
from nelsp.grounding.parser import Parser

S, T, B, C, W = (("S",), ("T",), ("B",), ("C",), ("W",))


def weighted(rules):
    """Gives each rule a factor of its own, and one that is tied to others."""
    return {
        symbol: [
            rule._replace(
                factors=(
                    (Multinomial("own", symbol[0], len(options)), str(n)),
                    (Multinomial("tied", "", 4), str(len(rule.children))),
                )
            )
            for n, rule in enumerate(options)
        ]
        for symbol, options in rules.items()
    }


def random_grammar(rng):
    """S and T are synchronous, B and C tree-only, and W string-only."""
    rules = {W: [Rule(string=("x",)), Rule(string=("x", "y")), Rule(string=("y",))]}
    for symbol in (B, C):
        rules[symbol] = [Rule("a"), Rule(rng.choice("ab"))]
        rules[symbol].append(Rule("a", tuple(rng.choices((B, C), k=rng.randint(1, 3)))))
    for symbol in (S, T):
        rules[symbol] = [Rule(rng.choice("ab"), (), (rng.choice(("x", W)),))]
        for _ in range(2):
            children = tuple(rng.choices((S, T, B, B, C), k=rng.randint(1, 3)))
            string = [n for n, child in enumerate(children) if child in (S, T)]
            string += rng.choice((["y"], [W], [] if string else ["x"]))
            rng.shuffle(string)
            rules[symbol].append(Rule("a", children, tuple(string)))
    rules[S].append(Rule(None, (T,), (0,)))
    return weighted(rules)


def derivations(rules, symbol, vertices):
    """Every (tree, words, factors) with at most so many vertices."""
    for rule in rules[symbol]:
        budget = vertices - (rule.label is not None)
        for below in sequences(rules, rule.children, budget):
            tree = below[0][0] if rule.label is None and below else None
            if rule.label is not None:
                tree = Tree((rule.label,), tuple(child for child, _, _ in below))
            options = [
                [(None, (part,), ())]
                if isinstance(part, str)
                else [(None, below[part][1], ())]
                if isinstance(part, int)
                else list(derivations(rules, part, 0))
                for part in rule.string
            ]
            for parts in product(*options):
                words = sum((words for _, words, _ in parts), ())
                yield tree, words, sum((f for _, _, f in (*below, *parts)), rule.factors)


def sequences(rules, symbols, budget):
    if budget < len(symbols):
        return
    if not symbols:
        yield ()
        return
    for first in derivations(rules, symbols[0], budget - len(symbols) + 1):
        for rest in sequences(rules, symbols[1:], budget - size(first[0])):
            yield first, *rest


def size(tree):
    return 1 + sum(map(size, tree.children))


def expectations(forest, table, weights):
    parameters = Parameters(table)
    log_weights = np.array([log(weights[factor]) for factor in table.factors])
    counts, total = parameters.expect([forest], parameters.rule_weights(log_weights))
    return exp(total), {f: n for f, n in zip(table.factors, counts, strict=True) if n > 1e-12}


@pytest.mark.parametrize("start", [S, B])
@pytest.mark.parametrize("seed", range(12))
def test_weights_and_expected_counts_match_brute_force(seed, start):
    rng = random.Random(seed)
    rules = random_grammar(rng)
    weights = defaultdict(lambda: rng.uniform(0.2, 1))
    groups = defaultdict(list)
    for tree, words, factors in derivations(rules, start, 5):
        groups[tree, words].append(factors)
    for tree, words in rng.sample(sorted(groups), min(len(groups), 40)):
        table = RuleTable()
        parser = Parser(lambda s, _: rules[s], start, tree, table, strings=start == S)
        forest = parser.parse(words)
        found = groups[tree, words]
        assert expectations(forest, table, defaultdict(lambda: 1))[0] == pytest.approx(len(found))
        masses = [prod(weights[factor] for factor in factors) for factors in found]
        expected = Counter()
        for factors, mass in zip(found, masses, strict=True):
            for factor in factors:
                expected[factor] += mass / sum(masses)
        total, counts = expectations(forest, table, weights)
        assert total == pytest.approx(sum(masses))
        assert counts == pytest.approx(dict(expected))
        for other in (("x",), ("y", "x"), ("x", "x", "y")) if start == S else ():
            assert (parser.parse(other) is not None) == ((tree, other) in groups)


def count_parses(rules, tree):
    table = RuleTable()
    forest = Parser(lambda s, _: rules[s], S, tree, table, strings=False).parse(())
    return expectations(forest, table, {})[0], len(forest)


def test_identical_subtrees_make_no_duplicate_parses():
    rules = {S: [Rule("r", (B, B, B))], B: [Rule("a"), Rule("b")]}
    tree = Tree(("r",), (Tree(("a",)), Tree(("b",)), Tree(("a",))))
    assert count_parses(rules, tree)[0] == pytest.approx(3)  # the example of section 4.3.2


def test_symmetric_parses_are_counted_and_not_listed():
    labels = [str(n) for n in range(30)]
    rules = {S: [Rule("r", (B,) * 30)], B: [Rule(label) for label in labels]}
    parses, edges = count_parses(rules, Tree(("r",), tuple(Tree((c,)) for c in labels)))
    assert parses == pytest.approx(factorial(30))
    assert edges < 100


def test_translations_sum_over_derivations():
    rules = weighted(
        {
            S: [
                Rule("leaf", (), (W,)),
                Rule("left", (S,), (W, 0)),
                Rule("left", (S,), (0, W)),
                Rule("pair", (S, S), (0, 1)),
            ],
            W: [Rule(string=("x",)), Rule(string=("x", "x"))],
        }
    )
    rng = random.Random(0)
    weights = defaultdict(lambda: rng.uniform(0.2, 1))
    names = {"0": "leaf", "1": "left", "2": "left", "3": "pair"}
    expected = Counter()
    for _, words, factors in derivations(rules, S, 5):
        if len(words) == 3:
            labels = tuple(names[outcome] for owner, outcome in factors if owner.context == "S")
            expected[labels] += prod(weights[factor] for factor in factors)
    table = RuleTable()
    forest = Parser(lambda s, _: rules[s], S, None, table).parse(("x",) * 3)
    labels = sorted(set(names.values()))
    writes = np.array([labels.index(v.label) if v else -1 for v in table.vertices], dtype=np.intc)
    log_weights = np.array([log(weights[factor]) for factor in table.factors])
    found = forest.translations(Parameters(table).rule_weights(log_weights), writes, 100, 1e-12)
    assert {tuple(labels[n] for n in written): p for written, p in found} == pytest.approx(
        {labels: mass / expected.total() for labels, mass in expected.items()}
    )
    assert [p for _, p in found] == sorted((p for _, p in found), reverse=True)


def test_a_cycle_without_words_is_refused():
    rules = {S: [Rule(string=(T,))], T: [Rule(string=(S,)), Rule(string=("x",))]}
    with pytest.raises(ValueError, match="cycle"):
        Parser(lambda s, _: rules[s], S, None, RuleTable())


def test_a_chart_that_would_not_fit_in_memory_is_refused():
    rules = {S: [Rule(string=(f"w{n}",)) for n in range(500)]}
    with pytest.raises(InputError, match="too many readings"):
        Parser(lambda s, _: rules[s], S, None, RuleTable()).parse(["w0"] * 1000)
