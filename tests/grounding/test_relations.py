import random
from itertools import product

import pytest

from nelsp.grounding.words.relations import learn_relation
from nelsp.logic.syntax import parse_formula

CELLS = list(product(range(7), repeat=2))
BORDERS = [(a, b) for a, b in product(CELLS, repeat=2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
APART = sorted(set(product(CELLS, repeat=2)) - set(BORDERS))
CAPITALS = [((*cell, 0), cell) for cell in CELLS]
TOWNS = [((*cell, n), cell) for cell in CELLS for n in range(4)]
FACTS = {
    "border": set(BORDERS),
    "capital.of": set(CAPITALS),
    "in": set(TOWNS),
    "larger": {(a, b) for a, b in product(CELLS, repeat=2) if a > b},
}


def some(pairs, size, seed=0):
    return random.Random(seed).sample(pairs, size)


def learned(pairs, denied=()):
    return learn_relation("abut", pairs, set(denied), FACTS)


@pytest.mark.parametrize("seed", range(10))
def test_ten_true_sentences_teach_the_word(seed):
    meaning = learned(
        some([(a, b) if (sum(a) + seed) % 2 else (b, a) for a, b in BORDERS if a < b], 10, seed)
    )
    assert meaning.rules == (
        parse_formula("generally a b: border(a, b) -> abut(a, b)"),
        parse_formula("generally a b: abut(a, b) -> border(a, b)"),
    )
    assert 0.95 <= meaning.probability < 1


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("true", "false"), [(0, 0), (1, 0), (3, 0), (0, 10), (5, 5), (70, 30)])
def test_few_or_false_sentences_teach_nothing(true, false, seed):
    assert learned(some(BORDERS, true, seed) + some(APART, false, seed)) is None


def test_a_slip_among_many_is_forgiven_but_not_believed():
    meaning = learned(some(BORDERS, 80) + some(APART, 1))
    assert meaning.rules == (parse_formula("generally a b: border(a, b) -> abut(a, b)"),)


def test_repeating_a_sentence_adds_nothing():
    pairs = some(BORDERS, 3)
    assert learned(pairs * 5 + [pair[::-1] for pair in pairs]) is None


def test_a_denial_counts_against_a_meaning():
    *said, other, another = some(BORDERS, 12)
    assert learned(said)
    assert learned(said, [other, another]) is None


def test_the_narrowest_relation_wins_and_may_be_reversed():
    meaning = learned([pair[::-1] for pair in some(CAPITALS, 10)])
    assert meaning.rules[0] == parse_formula("generally a b: capital.of(b, a) -> abut(a, b)")
    meaning = learned(some(TOWNS, 10))
    assert (meaning.relation, meaning.reversed) == ("in", False)


def test_a_word_said_both_ways_round_is_no_one_way_relation():
    pairs = some(CAPITALS, 10)
    assert learned(pairs + [pair[::-1] for pair in pairs]) is None


def test_a_border_stated_one_way_only_does_not_split_the_vote():
    meaning = learn_relation("abut", some(BORDERS[40:], 12), set(), {"border": set(BORDERS[3:])})
    assert meaning.relation == "border"
