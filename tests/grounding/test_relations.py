import random
from itertools import product

import pytest

from nelsp.grounding.words import learn_relations
from nelsp.logic import formulas as f
from nelsp.logic.syntax import parse_formula

CELLS = list(product(range(7), repeat=2))
BORDERS = [(a, b) for a, b in product(CELLS, repeat=2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
APART = sorted(set(product(CELLS, repeat=2)) - set(BORDERS))
CAPITALS = [((*cell, 0), cell) for cell in CELLS]
TOWNS = [((*cell, n), cell) for cell in CELLS for n in range(4)]


def atoms(predicate, pairs):
    return [f.Atom(predicate, tuple(f.Constant(str(thing)) for thing in pair)) for pair in pairs]


FACTS = atoms("border", BORDERS) + atoms("capital.of", CAPITALS) + atoms("in", TOWNS)
FACTS += atoms("larger", [(a, b) for a, b in product(CELLS, repeat=2) if a > b])


def some(pairs, size, seed=0):
    return random.Random(seed).sample(pairs, size)


def learned(pairs, *more):
    return learn_relations(["abut"], [*FACTS, *atoms("abut", pairs), *more])


@pytest.mark.parametrize("seed", range(10))
def test_ten_true_sentences_teach_the_word(seed):
    [meaning] = learned(
        some([(a, b) if (sum(a) + seed) % 2 else (b, a) for a, b in BORDERS if a < b], 10, seed)
    )
    assert meaning.rule == parse_formula("generally a b: border(a, b) -> abut(a, b)")
    assert 0.95 <= meaning.probability < 1
    assert len(meaning.support) == 10
    assert str(meaning).startswith('"abut" means border (probability 0.9')


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("true", "false"), [(0, 0), (1, 0), (3, 0), (0, 10), (5, 5), (70, 30)])
def test_few_or_false_sentences_teach_nothing(true, false, seed):
    assert learned(some(BORDERS, true, seed) + some(APART, false, seed)) == []


def test_repeating_a_sentence_adds_nothing():
    pairs = some(BORDERS, 3)
    assert learned(pairs * 5 + [pair[::-1] for pair in pairs]) == []


def test_a_denial_counts_against_a_meaning():
    *said, other, another = some(BORDERS, 12)
    assert learned(said, *map(f.Not, atoms("abut", [other, another]))) == []


def test_the_narrowest_relation_wins_and_may_be_reversed():
    [meaning] = learned([pair[::-1] for pair in some(CAPITALS, 10)])
    assert meaning.rule == parse_formula("generally a b: capital.of(b, a) -> abut(a, b)")
    [meaning] = learned(some(TOWNS, 10))
    assert (meaning.relation, meaning.reversed) == ("in", False)


def test_a_border_stated_one_way_only_does_not_split_the_vote():
    facts = atoms("border", BORDERS[3:]) + atoms("abut", some(BORDERS[40:], 12))
    [meaning] = learn_relations(["abut"], [f.And(tuple(facts))])
    assert meaning.relation == "border"
