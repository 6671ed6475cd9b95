"""Generic statements with several conditions, among so many that the index has to find them."""

import shutil
from random import Random

import pytest

import nelsp
from nelsp.executive.workspace import memory

KINDS = [f"kind{n}" for n in range(6)]
NAMES = ["ann", "bo", "cy"]


@pytest.fixture(scope="module")
def padded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    rules = (f"generally x. other{n}(x) -> {kind}(x)" for kind in KINDS for n in range(34))
    (folder / "rules.theory").write_text("\n".join(rules))
    with (
        pytest.MonkeyPatch.context() as patch,
        nelsp.KnowledgeBase(folder / "kb", theories=()) as kb,
    ):
        patch.setattr(memory, "INDEXED_ABOVE", 0)
        kb.load(folder / "rules.theory")
    return folder / "kb"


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
