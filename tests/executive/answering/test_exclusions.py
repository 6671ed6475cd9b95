"""Claims that a stated value excludes, names in another spelling, and the nearest places."""

import pytest

import nelsp

TEXT = """Ada Penrose (born 3 May 1960) is a Danish actress. Bo Voss is an English poet.
Tides is a 1990 film directed by Cy Dunmore. Cy Dunmore founded Orvane. Orvane is a company.
Kell is a town in Spain. The Dun is a river in Spain. Harlow is a university.
The X-5 first flew on 2 June 1950. Brandt retired in 1970. Di Lund was born in Naples.
Eva Roth was born in 1961. Pip is a wren."""


@pytest.fixture(scope="module")
def kb():
    with nelsp.KnowledgeBase() as opened:
        opened.read(TEXT)
        yield opened


@pytest.mark.parametrize(
    ("claim", "status", "assumed"),
    [
        ("Ada Penrose is a dog.", "no", "exclude each other"),
        ("Tides is a song.", "no", "exclude each other"),
        ("Tides is not a book.", "yes", "exclude each other"),
        ("Ada Penrose was born in June.", "no", "only once"),
        ("Tides is a 1980 film.", "no", "only once"),
        ("Di Lund was born in Paris.", "no", "only once"),
        ("Kell is in Mexico.", "no", "one place"),
        ("The Dorn X-5 Falcon first flew in 1951.", "no", "means 'X-5'"),
        ("Gus Brandt retired in 1970.", "yes", "means 'Brandt'"),
        ("Ada Penrsoe is an actress.", "yes", "means 'Ada Penrose'"),
        ("Harlow University is a university.", "yes", "means 'Harlow'"),
    ],
)
def test_the_assumption_is_listed(kb, claim, status, assumed):
    answer = kb.ask(claim)
    assert answer.status == status and answer.proofs and answer.evidence
    assert any(assumed in assumption for assumption in answer.assumptions)


@pytest.mark.parametrize(
    "claim",
    [
        "Ada Penrose is a poet.",
        "Ada Penrose is a chair.",
        "Ada Penrose is a mammal.",
        "Pip is blind.",
        "Pip is a mother.",
        "Orvane is a publisher.",
        "Eva Roth was born in June.",
        "The Dun is in Portugal.",
        "Flo Marsh founded Orvane.",
        "Ida Penrose is an actress.",
    ],
)
def test_what_may_hold_as_well_is_not_denied_or_proved(kb, claim):
    assert kb.ask(claim).status == "unknown"


@pytest.mark.parametrize(
    "claim", ["Bo Voss is British.", "Di Lund was born in Italy.", "Kell is in Europe."]
)
def test_a_place_around_the_stated_one_is_no_rival(kb, claim):
    assert kb.ask(claim).status == "yes"


@pytest.mark.parametrize(
    "claim", ["Ada Penrose is a French actress.", "Tides was directed by Flo Marsh."]
)
def test_another_nationality_or_maker_only_makes_a_claim_doubtful(kb, claim):
    assert kb.ask(claim).status == "unknown"
    assert [claim.verdict for claim in kb.verify(claim)] == ["doubtful"]


def test_a_kind_in_brackets_is_part_of_the_claim(kb):
    answer = kb.ask("Tides (1990 film) was directed by Cy Dunmore.")
    assert answer.status == "yes"
    assert {step.sentence for step in answer.proofs[0].steps} >= {*answer.evidence}
    assert not kb.ask("Tides (1990 song) was directed by Cy Dunmore.")


def test_where_gives_the_nearest_places():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Kell is in Tolm. Tolm is in Veska. Veska is in Orm. Orm is a continent.")
        assert str(kb.ask("Where is Kell?")) == "Tolm, Veska"
        assert str(kb.ask("Which continent is Kell in?")) == "Orm"
        assert str(kb.query("in('Kell', X)")) == "Orm, Tolm, Veska"
