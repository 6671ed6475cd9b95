"""Generic statements with several conditions, among so many that the index has to find them."""

import shutil
from random import Random

import pytest

import nelsp
from nelsp.executive.workspace import memory
from nelsp.reasoning import verdicts

KINDS = [f"kind{n}" for n in range(6)]
NAMES = ["ann", "bo", "cy"]


def indexed_file(folder, rules):
    (folder / "rules.theory").write_text("\n".join(rules))
    with (
        pytest.MonkeyPatch.context() as patch,
        nelsp.KnowledgeBase(folder / "kb", theories=()) as kb,
    ):
        patch.setattr(memory, "INDEXED_ABOVE", 0)
        kb.load(folder / "rules.theory")
    return folder / "kb"


@pytest.fixture(scope="module")
def padded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    rules = (f"generally x. other{n}(x) -> {kind}(x)" for kind in KINDS for n in range(34))
    return indexed_file(folder, rules)


def assert_forward_chaining(kb, facts, rules):
    facts = set(facts)
    for _ in KINDS:
        facts |= {(k, n) for first, k in rules for n in NAMES if {(c, n) for c in first} <= facts}
    proved = {(k, n) for k in KINDS for n in NAMES if kb.query(f"{k}({n})")}
    assert proved == facts


@pytest.mark.parametrize("seed", range(3))
def test_the_index_finds_each_rule_that_fires(seed, padded, tmp_path):
    random, path = Random(seed), shutil.copy(padded, tmp_path / "kb")
    facts, rules = [], []
    with nelsp.KnowledgeBase(path) as kb:
        for _ in range(4):
            for name in random.sample(NAMES, 1):
                facts.append((random.choice(KINDS), name))
                kb.tell("{}({})".format(*facts[-1]))
            for _ in range(3):
                kind, *first = random.sample(KINDS, random.choice((2, 2, 3, 3, 4)))
                rules.append((first, kind))
                kb.tell(f"generally x. {' & '.join(f'{c}(x)' for c in first)} -> {kind}(x)")
            assert_forward_chaining(kb, facts, rules)
    with nelsp.KnowledgeBase(path) as kb:
        assert_forward_chaining(kb, facts, rules)


@pytest.mark.parametrize("stated", ["kind1", "kind2"])
def test_either_condition_may_follow_from_the_other(stated, padded, tmp_path):
    (other,) = {"kind1", "kind2"} - {stated}
    with nelsp.KnowledgeBase(shutil.copy(padded, tmp_path / "kb")) as kb:
        kb.tell("generally x. kind1(x) & kind2(x) -> kind3(x)")
        for first, then in ((stated, "kind0"), ("kind0", other), ("kind3", "kind4")):
            kb.tell(f"generally x. {first}(x) -> {then}(x)")
        kb.tell(f"{stated}(ann)")
        assert kb.query("kind4(ann)").status == "yes"


def test_a_thing_without_a_name_can_meet_the_second_condition(padded, tmp_path):
    with nelsp.KnowledgeBase(shutil.copy(padded, tmp_path / "kb")) as kb:
        kb.tell("generally x. kind1(x) & kind2(x) -> kind3(x)")
        kb.tell("forall x y. leads(x, bo) & leads(y, bo) -> x = y")
        kb.tell("leads(ann, bo) & kind1(ann) & exists x. leads(x, bo) & kind2(x)")
        kb.tell("forall x. kind3(x) -> kind4(x)")
        assert kb.query("kind4(ann)").status == "yes"
        assert str(kb.query("kind4(X)")) == "ann"


@pytest.fixture(scope="module")
def with_events(tmp_path_factory):
    """So many rules give each flat atom that none is listed, and an event has several verbs."""
    folder = tmp_path_factory.mktemp("events")
    verbs = ("marry", "wed", "meet")
    rules = [f"forall x y. other{n}(x, y) -> {verb}(x, y)" for verb in verbs for n in range(34)]
    rules += (f"exists e. {verb}.event(e) & arg1(e, di) & arg2(e, ed)" for verb in verbs)
    return indexed_file(folder, rules)


@pytest.mark.parametrize(
    "statements",
    [
        ["exists e. wed.event(e) & arg1(e, ann) & arg2(e, bo)"],
        ["wed.event(day)", "arg1(day, ann)", "arg2(day, bo)"],
        ["marry.event(day) & arg1(day, ann) & arg2(day, bo)", "wed.event(day)"],
        [
            "exists e. marry.event(e) & arg1(e, ann) & arg2(e, bo)",
            "forall e. marry.event(e) -> wed.event(e)",
        ],
        ["bride(ann)", "forall x. bride(x) -> exists e. wed.event(e) & arg1(e, x) & arg2(e, bo)"],
    ],
)
def test_an_event_gives_the_flat_atom_of_its_own_verb(statements, with_events, tmp_path):
    def assert_wed(kb):
        assert kb.query("wed(ann, bo)").status == "yes"
        assert str(kb.query("wed(X, bo)")) == "ann"
        assert kb.query("meet(ann, bo)").status == "unknown"

    with nelsp.KnowledgeBase(path := shutil.copy(with_events, tmp_path / "kb")) as kb:
        for statement in statements:
            kb.tell(statement)
        assert_wed(kb)
    with nelsp.KnowledgeBase(path) as kb:
        assert_wed(kb)


def test_a_fact_that_many_statements_repeat_hides_none_beside_it(padded, tmp_path):
    with nelsp.KnowledgeBase(path := shutil.copy(padded, tmp_path / "kb")) as kb:
        for n in range(8):
            kb.tell(f"near(ann, bo) & near(town{n}, ann)")
        kb.tell("near(ann, bo) & near(ann, cy)")
        kb.tell("near(ann, bo) & (exists x. tall(x) & near(ann, di))")
    with nelsp.KnowledgeBase(path) as kb:
        assert str(kb.query("near(ann, X)")) == "bo, cy, di"
        assert len(kb.query("near(X, ann)").values) == 8


def test_a_measure_fetches_only_the_facts_that_have_one(tmp_path, monkeypatch):
    facts = [f"near(town{n}, port)" for n in range(400)]
    path = indexed_file(tmp_path, [*facts, "near(mill, 2.5)", 'near(dam, 3 "km")'])
    monkeypatch.setattr(verdicts, "QUESTION_STEPS", 50_000)
    with nelsp.KnowledgeBase(path) as kb:
        for measure, thing in (("2.5", "mill"), ('3000 "m"', "dam")):
            assert [str(value) for value in kb.query(f"near(X, {measure})").values] == [thing]
