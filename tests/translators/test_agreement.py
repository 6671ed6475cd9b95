"""The set translation and the plain one, with and without flat events, say the same."""

from collections import Counter
from random import Random

import pytest
from random_logic import Model, random_form, random_formula

from nelsp.errors import NotUnderstood
from nelsp.logic.simplify import simplify
from nelsp.logic.syntax import parse_formula
from nelsp.translators.plain import to_first_order
from nelsp.translators.sets.translation import formula_to_sets, to_sets
from nelsp.translators.writers.elementary import Elementary


def translatable_forms(rng, number):
    while number:
        form = random_form(rng)
        try:
            yield form, to_first_order(form, flatten=False)
            number -= 1
        except NotUnderstood:
            continue


@pytest.mark.parametrize("seed", [1, 2])
def test_the_two_translations_agree(seed):
    rng, verdicts = Random(seed), Counter()
    for form, plain in translatable_forms(rng, 45):
        sets = to_sets(form)
        widest = max((len(membership.args) for membership in sets.definitions), default=0)
        for size in (2, 2, 2, 3 if widest < 4 else 2):
            model = Model.random(rng, size)
            verdicts[verdict := model.holds(plain)] += 1
            assert model.satisfies(sets) == verdict, (str(form), model.facts)
    assert min(verdicts[True], verdicts[False]) > 25


@pytest.mark.parametrize("seed", [1, 2])
def test_flattening_events_and_spelling_out_counts_change_no_verdict(seed):
    rng, changed = Random(seed), 0
    for form, plain in translatable_forms(rng, 80):
        # A flat participle is also said in the past tense, which these models lack.
        flat = parse_formula(str(to_first_order(form)).replace("past.", ""))
        spelled = Elementary().rewrite(flat)
        changed += flat != plain
        for size in (2, 2, 3, 3):
            model = Model.random(rng, size)
            assert model.holds(flat) == model.holds(plain) == model.holds(spelled), str(form)
    assert changed > 40


def test_a_formula_means_the_same_when_simplified_or_put_in_sets():
    rng = Random(0)
    for _ in range(100):
        formula = random_formula(rng, depth=4)
        for size in (2, 3):
            model = Model.random(rng, size)
            verdict = model.holds(formula)
            assert model.holds(simplify(formula)) == verdict, str(formula)
            assert model.satisfies(formula_to_sets(formula)) == verdict, str(formula)
