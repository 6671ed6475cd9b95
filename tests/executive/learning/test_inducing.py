"""Induction as its users meet it. No shipped theory does the work."""

import json
import sqlite3
from random import Random

import pytest
from typer.testing import CliRunner

import nelsp
from nelsp.cli.commands import app
from nelsp.errors import InputError, StoreError
from nelsp.executive.learning.rule_wording import rule_in_english
from nelsp.induction.chain import Chain, Sample
from nelsp.induction.clauses import clauses_of
from nelsp.induction.sampling import r_hat
from nelsp.logic.syntax import parse_formula

CATS = ["Tom", "Felix", "Luna", "Milo", "Cleo", "Oscar", "Nala", "Simba"]
QUICK = {"chains": 2, "sweeps": 12, "jobs": 1}
CAT_RULE = "generally x. cat(x) -> mammal(x)"
QUESTION = "Is Sam a mammal?"


def members(names, *kinds):
    return " ".join(f"{name} is a {kind}." for name in names for kind in kinds)


def pets(dogs=("dog", "mammal")):
    others = members(["Rex", "Fido", "Spot"], *dogs), members(["Polly", "Tweety", "Kiwi"], "bird")
    return " ".join((members(CATS, "cat", "mammal"), *others, "Sam is a cat."))


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase(theories=()) as base:
        yield base


@pytest.fixture
def load(kb, tmp_path):
    def load_facts(facts, name="facts"):
        (file := tmp_path / f"{name}.theory").write_text("\n".join(facts))
        kb.load(file)

    return load_facts


def probable(found):
    return {rule.formula for rule in found.rules if rule.probability > 0.5}


def is_induced(answer):
    """A probability with explanations comes from abduction."""
    return answer.probability is not None and not answer.explanations


@pytest.mark.parametrize("dogs", [("dog", "mammal"), ("dog",)])
def test_a_cat_is_probably_a_mammal(kb, dogs):
    kb.read(pets(dogs))
    assert not is_induced(kb.ask(QUESTION))
    rule = next(rule for rule in kb.induce(**QUICK).rules if rule.formula == CAT_RULE)
    assert (rule.confirmed, rule.exceptions, rule.unconfirmed) == (8, 0, 1)
    assert [s.text for s in rule.support[:2]] == ["Tom is a cat.", "Tom is a mammal."]
    answer = kb.ask(QUESTION)
    assert answer.status == "unknown" and not answer.proofs and 0.8 < answer.probability < 1
    assert is_induced(answer)
    assert kb.query("~mammal(Sam)").probability == pytest.approx(1 - answer.probability)
    assert kb.ask("Is Polly a mammal?").probability < 0.3
    assert kb.ask("Is Rex a cat?").probability < 0.3
    assert 0.5 < kb.ask("Is every cat a mammal?").probability < answer.probability


@pytest.mark.parametrize("again", [False, True])
def test_examples_raise_the_probability_and_a_counterexample_lowers_it(kb, again):
    def after(text):
        kb.read(text)
        if again:
            kb.induce(**QUICK)
        return kb.ask(QUESTION).probability

    kb.read(pets())
    kb.induce(**QUICK)
    first = kb.ask(QUESTION).probability
    more = after(members(["Bella", "Leo", "Zoe", "Jasper", "Ginger", "Salem"], "cat", "mammal"))
    assert first < more > after("Robo is a cat. Robo is not a mammal.") > 0.5
    assert kb.ask("Is Robo a mammal?").status == "no"


def test_likely_values_stand_apart_from_proved_ones(kb):
    kb.read(pets())
    kb.induce(**QUICK)
    answer = kb.query("which x. mammal(x)")
    assert len(answer.values) == 11 and answer.probability == 1
    assert [str(value) for value, _ in answer.likely] == ["Sam"]
    assert list(map(str, answer.likeliest)) == sorted([*map(str, answer.values), "Sam"])


def test_rules_that_were_read_carry_probabilities_on_and_are_not_induced(kb):
    kb.read(pets() + " Every mammal is an animal. Every dog is a mammal.")
    assert probable(kb.induce(**QUICK)) == {CAT_RULE}
    assert kb.ask("Is Sam an animal?").probability > 0.8


def test_a_rule_that_was_read_is_no_evidence_for_its_converse(kb, load):
    load([f"city(c{n})" for n in range(30)] + [f"dog(d{n})" for n in range(30)])
    load(["forall x. city(x) -> settlement(x)"], "rule")
    assert not kb.induce(**QUICK).rules


def test_a_rival_type_blocks_a_rule(kb, load):
    load([f"bird(b{n}) & flier(b{n})" for n in range(20)] + [f"dog(d{n})" for n in range(60)])
    load([f"bee(e{n}) & flier(e{n})" for n in range(20)], "bees")
    load([f"bird(p{n}) & penguin(p{n})" for n in range(3)] + ["bird(new)"], "more")
    kb.induce(**QUICK)
    assert kb.query("flier(new)").probability > 0.75 > 0.5 > kb.query("flier(p0)").probability


def test_a_hedge_raises_a_probability_and_proves_nothing(kb):
    kb.read(pets() + " Polly is probably a pet. Kiwi is probably not a pet. Max is probably a cat.")
    kb.induce(**QUICK)
    kb.read("Rex is probably a pet.")
    answers = [kb.ask(f"Is {name} a pet?") for name in ("Polly", "Rex", "Kiwi", "Tweety")]
    assert {str(answer.status) for answer in answers} == {"unknown"}
    assert [answer.probability > 0.75 for answer in answers] == [True, True, False, False]
    assert 0.6 < kb.ask("Is Max a mammal?").probability < kb.ask(QUESTION).probability


def test_a_disjunction_shares_its_probability(kb, load):
    load(["cat(tom) | dog(tom) | bird(tom)", "~bird(tom)", "cat(a)", "dog(b)", "fish(c)"])
    kb.induce(chains=2, sweeps=30)
    cat, dog, fish = (kb.query(f"{kind}(tom)").probability for kind in ("cat", "dog", "fish"))
    assert min(cat, dog) > 2 * fish and max(cat, dog) < 0.8


def planted():
    return [
        (kind, f"e{family}{genus}{n}")
        for family in range(2)
        for genus in range(3)
        for n in range(6)
        for kind in ("animal", f"family{family}", f"genus{family}{genus}")
    ]


def test_a_planted_hierarchy_is_recovered(kb, load):
    load([f"{kind}({thing})" for kind, thing in planted()] + ["genus00(new)"])
    hierarchy = kb.induce(**QUICK).hierarchy
    genera = {f"genus{f}{g}": (f"family{f}",) for f in range(2) for g in range(3)}
    assert (
        hierarchy
        == {"animal": ("object",), "family0": ("animal",), "family1": ("animal",)} | genera
    )
    assert kb.query("animal(new)").probability > 0.7 > 0.3 > kb.query("family1(new)").probability


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_facts_yield_no_rule(kb, load, seed):
    kinds, things = map(list, zip(*planted(), strict=True))
    Random(seed).shuffle(things)
    load([f"{kind}({thing})" for kind, thing in zip(kinds, things, strict=True)])
    assert not probable(kb.induce(**QUICK))


def test_symmetry_restores_missing_directions(kb, load):
    random = Random(0)
    pairs = sorted({tuple(sorted(random.sample(range(30), 2))) for _ in range(60)})
    load([f"link(n{a}, n{b})" for a, b in pairs] + [f"link(n{b}, n{a})" for a, b in pairs[10:]])
    assert probable(kb.induce(**QUICK)) == {"generally x y. link(y, x) -> link(x, y)"}
    assert all(kb.query(f"link(n{b}, n{a})").probability > 0.8 for a, b in pairs[:10])


def test_a_chain_of_three_conditions_is_learned(kb, load):
    facts = [f"works(p{n}, f{n}) & based(f{n}, t{n}) & within(t{n}, c{n % 7})" for n in range(25)]
    load(facts + [f"taxed(p{n}, c{n % 7})" for n in range(1, 25)])
    kb.induce(**QUICK)
    ((value, probability),) = kb.query("taxed(p0, X)").likely
    assert str(value) == "c0" and probability > 0.8


def test_subtypes_inherit_typed_and_required_arguments(kb, load):
    facts = [f"country(c{n}) & ruler(r{n}, c{n})" for n in range(12)]
    load(
        [*facts, *(f"kingdom(c{n})" for n in range(6)), *(f"republic(c{n})" for n in range(6, 12))]
    )
    load(["kingdom(new)", "ruler(someone, other)"], "more")
    kb.induce(**QUICK)
    assert kb.query("exists x. ruler(x, new)").probability > 0.6
    assert kb.query("country(other)").probability > 0.6
    assert not kb.query("ruler(X, new)").likely


def test_an_induced_rule_changes_a_parse(kb):
    towns = ["Alba", "Brina", "Corvo", "Dalen", "Elma", "Faro", "Gorse", "Hale"]
    kb.read(" ".join(f"{t} is a town. {t} is near Lake {t}n. Lake {t}n is a lake." for t in towns))
    kb.read("Ann is a person. Rex is a dog.")
    question, dog_is_near = "Did Ann see a dog near Lake Alban?", "type(dog) near("
    assert dog_is_near in kb.ask(question).reading
    assert "generally x y. near(x, y) -> town(x)" in probable(kb.induce(**QUICK))
    assert dog_is_near not in kb.ask(question).reading


@pytest.mark.parametrize(
    ("rule", "english"),
    [
        ("generally x. cat(x) -> mammal(x)", "A cat is a mammal."),
        (
            "generally x y. carries_out(x, y) -> ~affects(y, x)",
            'If X carries-out Y, then generally it is false that Y "affects" X.',
        ),
        (
            "generally x y. nextTo(x, y) & town(y) -> exists z. builtBy(x, z)",
            'If X is "next to" Y and Y is a town, then generally for some Z, X is "built by" Z.',
        ),
    ],
)
def test_every_rule_is_said_in_english(rule, english):
    assert rule_in_english(*clauses_of(parse_formula(rule))) == english


def test_the_later_rules_of_a_long_list_are_spelled_out(kb, load, monkeypatch):
    monkeypatch.setattr("nelsp.executive.learning.inducing.MAX_WORDED", 1)
    sizes = {"cat": 8, "dog": 5}
    load([f"{kind}({kind}{n}) & pet({kind}{n})" for kind in sizes for n in range(sizes[kind])])
    load([f"bird(b{n})" for n in range(9)], "birds")
    said = [rule.english for rule in kb.induce(**QUICK).rules[:2]]
    assert said == ["A cat is a pet.", 'If X is "dog", then generally X is "pet".']


def test_samples_are_stored_and_go_with_their_source(tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "pets.nelsp", theories=()) as kb:
        kb.read(pets(), source="pets")
        kb.induce(**QUICK)
        before = kb.ask(QUESTION).probability
    with nelsp.KnowledgeBase(tmp_path / "pets.nelsp") as kb:
        kb.read("Sam is a cat. Robo is a cat. Robo is not a mammal.", source="later")
        assert kb.ask(QUESTION).probability < before
        kb.forget("later")
        assert kb.ask(QUESTION).probability == before
        kb.read("Sam is a cat.")
        kb.forget("pets")
        assert not is_induced(kb.ask(QUESTION))
    with sqlite3.connect(tmp_path / "pets.nelsp") as file:
        assert not file.execute("SELECT * FROM induced_formulas").fetchall()


def test_the_next_run_starts_from_the_stored_rules(kb, monkeypatch):
    kb.read(pets())
    kb.induce(**QUICK)
    kb.read("Bella is a cat.")
    starts, start_from = [], Chain.start_from
    monkeypatch.setattr(Chain, "start_from", lambda c, r: starts.append(r) or start_from(c, r))
    kb.induce(**QUICK)
    assert [parse_formula(CAT_RULE) in rules for rules in starts] == [True, True]


@pytest.mark.parametrize("priors", [("structured", "fragments"), ("simple", "steps")])
def test_statements_of_every_shape_can_be_explained(kb, load, priors):
    statements = [
        "forall x. cat(c0) -> pet(c0)",
        "forall x. cat(x) <-> feline(x)",
        "forall x y. cat(x) & cat(y) & x != y -> meets(x, y)",
        "forall x. cat(x) -> exists y. owns(y, x) & person(y)",
        "generally x. cat(x) -> ~swims(x) & purrs(x)",
        "swims(c1) & meets(c0, c1) & likes(c0, c0) & likes(c1, c1) & raining()",
        "count{x: cat(x)} = 4",
        "exists x y. chases(x, y) & ~cat(y)",
        *(f"cat(c{n}) & weighs(c{n}, 4 kg) & gives(c{n}, c0, c1) & ~dog(c{n})" for n in range(4)),
    ]
    load(statements)
    kb.induce(**QUICK | {"sweeps": 6}, theory_prior=priors[0], proof_prior=priors[1])
    assert 0 < kb.query("likes(c2, c2) | ~chases(c0, c1)").probability < 1
    assert kb.query("count{x: likes(x, x)} = 3").probability is None


def test_others_can_write_while_it_samples(tmp_path):
    file = tmp_path / "pets.nelsp"
    with nelsp.KnowledgeBase(file, theories=()) as kb, nelsp.KnowledgeBase(file) as other:
        kb.read(pets(), source="pets")
        assert kb.induce(**QUICK, progress=lambda *_: other.tell("fish(wanda)")).rules
        assert other.ask(QUESTION).probability > 0.8
        with pytest.raises(StoreError, match="while inducing"):
            kb.induce(**QUICK, progress=lambda *_: other.read("Rex is a dog.", source="pets"))


def test_the_result_depends_on_the_seed_and_not_on_the_workers():
    def result(**options):
        with nelsp.KnowledgeBase(theories=()) as kb:
            kb.read(pets() + " Max is a cat or a dog. Every dog barks.")
            return kb.induce(chains=2, sweeps=6, **options), kb.ask("Is Max a cat?").probability

    assert result(jobs=1) == result(jobs=2) != result(jobs=1, seed=1)


def test_an_empty_knowledge_base_has_no_rules(kb):
    found = kb.induce()
    assert (found.rules, found.warning) == ((), None)


@pytest.mark.parametrize(
    "option",
    [
        {"chains": 0},
        {"sweeps": 1},
        {"seed": "a"},
        {"check_every": 0},
        {"theory_prior": "flat"},
        {"jobs": 0},
    ],
)
def test_bad_options_are_named(kb, option):
    with pytest.raises(InputError, match=next(iter(option))):
        kb.induce(**option)


def test_r_hat_tells_chains_that_disagree():
    random = Random(0)
    chains = [[random.gauss(0, 1) for _ in range(400)] for _ in range(4)]
    assert r_hat(chains) < 1.02
    assert r_hat([*chains, [x + 3 for x in chains[0]]]) > 1.2
    assert r_hat([[0.0] * 10, [1.0] * 10]) > 1.2


def test_the_warning_names_a_rule_on_which_chains_disagree(kb, monkeypatch):
    kb.read(pets())
    sweep, stuck = Chain.sweep, []

    def sweep_or_stick(chain, times):
        if not stuck or stuck[0] is chain:
            stuck.append(chain)
            chain.samples += [Sample((), (), chain.state.log_probability)] * times
            return chain
        return sweep(chain, times)

    monkeypatch.setattr(Chain, "sweep", sweep_or_stick)
    warning = kb.induce(**QUICK).warning
    assert "have not mixed" in warning and warning.endswith("-> mammal(x)")


def test_the_command_writes_a_theory_that_loads(kb, tmp_path, monkeypatch):
    with nelsp.KnowledgeBase(tmp_path / "pets.nelsp", theories=()) as stored:
        stored.read(pets())
    options = ["--kb", "pets.nelsp", "--json", "--sweeps", "12", "-o", "rules.theory"]
    monkeypatch.chdir(tmp_path)
    output = CliRunner().invoke(app, ["induce", *options], catch_exceptions=False).stdout
    assert json.loads(output)["rules"][0]["formula"] == CAT_RULE
    kb.load(tmp_path / "rules.theory")
    kb.read("Sam is a cat.")
    answer = kb.ask(QUESTION)
    assert answer.status == "yes" and answer.assumptions
