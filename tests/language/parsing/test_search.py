from collections import Counter
from itertools import islice
from random import Random
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language.parsing.small_grammars import all_derivations, leaves_of, log_probability, small_model

from nelsp.errors import NotUnderstood
from nelsp.language.parsing.parser import Derivations, NoKnowledge, parses
from nelsp.language.parsing.scoping import to_form

SENTENCES = [
    "cats see dogs with hats",
    "the cats wear the hats near dogs with cats",
    "see cats dogs near the hats with dogs near cats",
]


def trained(model, sentences, seed):
    random, draws = Random(seed), []
    for sentence in sentences:
        words, tokens = leaves_of(model, sentence)
        trees = all_derivations(model, words, len(tokens))
        draws += [d for t in random.sample(trees, min(2, len(trees))) for d in model.draws(t)]
    return model.taught(draws)


def check_against_enumeration(model, sentence):
    words, tokens = leaves_of(model, sentence)
    expected = Counter(all_derivations(model, words, len(tokens)))
    if not expected:
        with pytest.raises(NotUnderstood):
            Derivations(model, words, tokens)
        return
    found = list(Derivations(model, words, tokens))
    scores = [score for score, _ in found]
    assert Counter(tree for _, tree in found) == expected
    assert scores == pytest.approx([log_probability(model, tree) for _, tree in found])
    assert scores == pytest.approx(sorted(scores, reverse=True))


@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize("seed", [None, 0, 1, 2])
def test_all_derivations_come_in_the_order_of_brute_force(sentence, seed):
    model = small_model() if seed is None else trained(small_model(), SENTENCES, seed)
    check_against_enumeration(model, sentence)


@st.composite
def grammars(draw):
    lines = ["start S", "concentration: 1 0.3", "context S B C: type of.type", "words W: x y"]
    for level, parent in enumerate("SBC"):
        options = ["W:type"]
        for _ in range(draw(st.integers(1, 3))):
            size = draw(st.integers(1, 3))
            choices = "SBC" if size > 1 else "SBC"[level + 1 :] or ['"x"']
            children = [draw(st.sampled_from(choices)) for _ in range(size)]
            functions = ["", ":of", ":none"] if children != ['"x"'] else [""]
            written = [child + draw(st.sampled_from(functions)) for child in children]
            options.append(f"{' '.join(written)} {draw(st.integers(1, 9))}")
        lines.append(f"{parent} -> {' | '.join(options)}")
    return "\n".join(lines)


@settings(max_examples=40)
@given(grammars(), st.lists(st.sampled_from("xy"), min_size=1, max_size=4), st.integers(0, 9))
def test_random_trained_grammars_agree_with_brute_force(text, words, seed):
    sentence = " ".join(words)
    check_against_enumeration(trained(small_model(text), [sentence, "y x"], seed), sentence)


class ArbitraryPrior(NoKnowledge):
    def log_prior(self, form):
        return -(crc32(str(form).encode()) % 7)


@pytest.mark.parametrize("sentence", SENTENCES)
@pytest.mark.parametrize("k", [1, 3, 8])
def test_the_k_best_forms_stay_exact_with_a_prior(sentence, k):
    model, prior = trained(small_model(), SENTENCES, 0), ArbitraryPrior()
    words, tokens = leaves_of(model, sentence)
    best = {}
    for tree in all_derivations(model, words, len(tokens)):
        form = to_form(tree.meaning)
        score = log_probability(model, tree) + prior.log_prior(form)
        best[form] = max(score, best.get(form, score))
    found = list(parses(sentence, model, k, prior))
    scores = [parse.log_probability + parse.log_prior for parse in found]
    assert scores == pytest.approx(sorted(best.values(), reverse=True)[:k])
    assert scores == pytest.approx([best[p.form] for p in found])


def test_a_margin_leaves_out_only_what_is_beyond_it():
    model = trained(small_model(), SENTENCES, 0)
    every = list(parses(SENTENCES[2], model, 100))
    close = list(parses(SENTENCES[2], model, 100, margin=1))
    expected = [p for p in every if p.log_probability >= every[0].log_probability - 1]
    assert len(every) > len(close) > 0
    assert {p.form for p in close} == {p.form for p in expected}


def test_the_first_of_countless_tied_derivations_come_at_once():
    model = small_model('start S\nS -> S S | "x"')
    words, tokens = leaves_of(model, "x " * 40)
    assert len({tree for _, tree in islice(Derivations(model, words, tokens), 50)}) == 50
