"""Questions on more rows than a search can try one by one, against plain Python."""

import re
from random import Random

import pytest

import nelsp
from nelsp.reasoning.prolog import horn

RANDOM = Random(0)
AGES = {f"Emp{n}": RANDOM.randrange(20, 30) for n in range(700)}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    table = tmp_path_factory.mktemp("table") / "employees.csv"
    table.write_text("name,age\n" + "".join(f"{name},{age}\n" for name, age in AGES.items()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(horn, "CONFLICT_STEPS", 100_000)
        with nelsp.KnowledgeBase() as base:
            base.load(table, complete=True)
            yield base


def test_the_proofs_of_tied_winners_share_one_ranking(kb):
    answer = kb.ask("Which employee has the highest age?")
    assert {*map(str, answer.values)} == {name for name, age in AGES.items() if age == 29}
    assert sum(len(proof.steps) > len(AGES) for proof in answer.proofs) == 1


def test_an_average_is_written_out_once(kb):
    answer = kb.query("exists a. age.of(a, X) & a > average{v e: employee(e) & age.of(v, e)}")
    mean = sum(AGES.values()) / len(AGES)
    assert {*map(str, answer.values)} == {name for name, age in AGES.items() if age > mean}
    assert sum(len(proof.steps) > len(AGES) for proof in answer.proofs) == 1


def test_one_row_denies_a_claim_on_all(kb):
    answer = kb.ask("Is every employee younger than 29?")
    assert answer.status == "no"
    (name,) = {*re.findall(r"Emp\d+", " ".join(sentence.text for sentence in answer.evidence))}
    assert AGES[name] == 29
    assert kb.ask("Is every employee younger than 30?").status != "no"
