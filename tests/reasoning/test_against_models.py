"""Verdicts and conflicts, against brute force, in each way that a theory can be held."""

from functools import reduce
from operator import and_
from random import Random

import pytest
from reasoning.finite_models import ALL, ATOMS, NAMES, UNARY, models, statement

import nelsp
from nelsp.reasoning.statements import theory

SEEDS = range(12)
REGIMES = {
    "tiny": (False, {}),
    "small": (False, {"TINY": -1}),
    "small Horn": (True, {"TINY": -1}),
    "fetched from the file": (True, {"TINY": -1, "SMALL": -1}),
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("regime", REGIMES)
def test_a_random_theory_agrees_with_its_models(regime, seed, monkeypatch, tmp_path):
    horn, limits = REGIMES[regime]
    for name, value in limits.items():
        monkeypatch.setattr(theory, name, value)
    random, left = Random(f"{regime} {seed}"), ALL
    path = tmp_path / "kb" if "SMALL" in limits else None
    kb = nelsp.KnowledgeBase(path, theories=())

    def reopened():
        if path:
            kb.close()
        return nelsp.KnowledgeBase(path) if path else kb

    kb.tell(" & ".join(f"exists_here({name})" for name in NAMES))
    disputed = False
    for _ in range(10):
        text, kb = statement(random, horn=horn), reopened()
        report = kb.tell(text)
        assert bool(report.conflicts) == (not left & models(text)), text
        for conflict in report.conflicts:
            disputed = True
            assert_minimal([text, *(other.text for other in conflict.contradicts)])
        left = left & models(text) or left
    for atom in random.sample(ATOMS, 6):
        kb = reopened()
        true = left & models(atom)
        assert kb.query(atom).status == {left: "yes", 0: "no"}.get(true, "unknown"), atom
    for predicate in UNARY:
        kb = reopened()
        proved = {name for name in NAMES if left & models(f"{predicate}({name})") == left}
        values = set(map(str, kb.query(f"{predicate}(X)").values))
        # Beyond a tiny theory, case splits are tried only if nothing else gives a value.
        assert values == proved or (regime == "small" and values and values < proved)
    assert kb.check().status == ("inconsistent" if disputed else "consistent")
    kb.close()


def assert_minimal(texts):
    tables = [models(text) for text in texts if "exists_here" not in text]
    assert not reduce(and_, tables)
    if not theory.SMALL < 0:
        for n in range(len(tables)):
            assert reduce(and_, tables[:n] + tables[n + 1 :], ALL), texts
