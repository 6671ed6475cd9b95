"""Induction where rules are weighted: in generated worlds, whose hidden facts are known."""

from itertools import permutations
from random import Random
from statistics import fmean

import pytest

import nelsp
from nelsp.induction.weighted import rules

QUICK = {"chains": 2, "sweeps": 18, "jobs": 1}


def loaded(folder, facts, **options):
    (file := folder / "facts.theory").write_text("\n".join(facts))
    kb = nelsp.KnowledgeBase(folder / "kb.nelsp", theories=())
    kb.load(file)
    return kb, kb.induce(**QUICK | options)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """A knowledge base counts as large here. A fifth of the nationalities are hidden."""
    random, facts, hidden = Random(0), ["cat(sam)", "forall x. mammal(x) -> animal(x)"], {}
    for n in range(250):
        town = random.randrange(60)
        facts += [f"born(p{n}, t{town})", *[f"speaks(p{n}, esk)"] * (n > 9)]
        facts += [f"likes(p{n}, p{random.randrange(250)})"]
        if n % 5:
            facts.append(f"citizen(p{n}, c{town % 6})")
        else:
            hidden[f"p{n}"] = town % 6
    facts += [f"within(t{n}, c{n % 6})" for n in range(60)] + ["cow(bess)"]
    facts += ["red(it) | blue(it) | pink(it)", "~pink(it)", "red(hat) | blue(hat)", "red(hat)"]
    facts += [
        f"{kind}({kind}{n}) & mammal({kind}{n})" for kind in ("cat", "dog") for n in range(30)
    ]
    facts += [f"cow(w{n}) & eats(w{n}, hay) & hen(h{n}) & eats(h{n}, corn)" for n in range(30)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules, "MAX_PROVED_FACTS", 500)
        kb, found = loaded(tmp_path_factory.mktemp("world"), facts, sweeps=60)
    with kb:
        yield kb, found, hidden


def test_rules_are_listed_with_their_counts_and_sentences(world):
    _, found, _ = world
    formula = "generally x y z. born(x, z) & within(z, y) -> citizen(x, y)"
    rule = next(rule for rule in found.rules if rule.formula == formula)
    assert rule.probability > 0.9 and rule.weight > 3 and found.r_hat < 1.2
    assert (rule.confirmed, rule.unconfirmed) == (200, pytest.approx(50, rel=0.2))
    assert [s.text.split("(")[0] for s in rule.support[:3]] == ["born", "within", "citizen"]
    assert found.hierarchy["cat"] == ("mammal",)


def test_random_facts_get_no_reliable_rule(world):
    assert not [r for r in world[1].rules if "-> likes" in r.formula and r.reliability > 0.1]


def test_hidden_facts_are_likely_and_false_ones_are_not(world):
    kb, _, hidden = world
    for person, country in list(hidden.items())[:10]:
        ((value, probability),) = kb.query(f"citizen({person}, X)").likely
        assert str(value) == f"c{country}" and probability > 0.7
        assert kb.query(f"citizen({person}, c{country})").probability == probability
        assert kb.query(f"citizen({person}, c{(country + 1) % 6})").probability < 0.05
    likely = {str(value) for value, p in kb.query("citizen(X, c0)").likely if p > 0.5}
    assert likely == {person for person, country in hidden.items() if country == 0}


def test_types_constants_and_rules_that_were_read(world):
    kb = world[0]
    assert kb.query("animal(sam)").probability == kb.query("mammal(sam)").probability > 0.6
    assert [str(value) for value, _ in kb.query("mammal(X)").likely] == ["sam"]
    assert [str(value) for value, _ in kb.query("eats(bess, X)").likely] == ["hay"]
    assert [str(value) for value, _ in kb.query("eats(X, hay)").likely] == ["bess"]
    assert kb.query("speaks(p1, esk)").probability > 0.5 > kb.query("speaks(t1, esk)").probability


def test_the_open_sides_of_a_disjunction_share_its_probability(world):
    facts = "red(it)", "blue(it)", "pink(it)", "blue(hat)"
    probabilities = [world[0].query(fact).probability for fact in facts]
    assert probabilities == pytest.approx([0.5, 0.5, 0, 0], abs=0.01)


def test_two_weak_rules_together_are_not_certain(tmp_path, monkeypatch):
    monkeypatch.setattr(rules, "MAX_PROVED_FACTS", 0)
    random, facts, both = Random(0), [], []
    for n in range(600):
        facts += [f"{name}(a{n}, b{n})" for name in (["saw"], ["met"], ["saw", "met"])[n % 3]]
        if random.random() < 0.2:
            facts.append(f"hired(a{n}, b{n})")
        elif n % 3 == 2:
            both.append(f"hired(a{n}, b{n})")
    with loaded(tmp_path, facts)[0] as kb:
        assert 0.02 < fmean(kb.query(fact).probability for fact in both[:10]) < 0.3


def test_dense_facts_are_weighted_and_stored_whatever_the_workers(tmp_path, monkeypatch):
    monkeypatch.setattr("nelsp.executive.learning.inducing.MAX_WORDED", 0)
    random = Random(0)
    kin = [f"kin{(a - b) % 3}(p{a}, p{b})" for a, b in permutations(range(15), 2)]
    random.shuffle(kin)
    wrong = [f"kin{(int(fact[3]) + 1) % 3}{fact[4:]}" for fact in kin[:10]]
    kb, found = loaded(tmp_path, kin[30:])
    with kb:
        assert found == kb.induce(**QUICK | {"jobs": 2})
    assert all(rule.weight for rule in found.rules)
    assert "~" not in found.theory()
    with nelsp.KnowledgeBase(tmp_path / "kb.nelsp") as kb:
        assert fmean(kb.query(fact).probability for fact in kin[:10]) > 0.6
        assert fmean(kb.query(fact).probability for fact in wrong) < 0.05


def test_a_rule_that_often_fails_makes_nothing_likely(tmp_path, monkeypatch):
    """Five of eight pairs who met are friends, and nothing shows that more are."""
    monkeypatch.setattr(rules, "MAX_PROVED_FACTS", 0)
    facts = [f"met(a{n}, b{n})" for n in range(8)] + [f"friend(a{n}, b{n})" for n in range(5)]
    facts += [f"saw(c{n}, d{n})" for n in range(200)]
    with loaded(tmp_path, facts)[0] as kb:
        assert 0.1 < kb.query("friend(a7, b7)").probability < 0.5


def test_a_derived_fact_is_no_evidence_for_a_rule_on_stated_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(rules, "MAX_PROVED_FACTS", 0)
    facts = [f"near(a{n}, b{n}) & touch(a{n}, b{n})" for n in range(40)]
    facts += ["forall x y. saw(x, y) -> near(x, y)", "near(e, f)"]
    facts += [f"saw(c{n}, d{n})" for n in range(200)]
    with loaded(tmp_path, facts)[0] as kb:
        assert kb.query("touch(e, f)").probability > 0.5 > kb.query("touch(c1, d1)").probability
