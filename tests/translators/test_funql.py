"""FunQL through the reasoner, over a small atlas in the shape of geobase.pl."""

import pytest

from nelsp import KnowledgeBase
from nelsp.errors import NotUnderstood
from nelsp.translators.queries.funql import funql_question
from nelsp.translators.queries.funql_terms import parse_funql

# Aria is a state and a river, and there are two Newtons.
ATLAS = """
state('aria', 'ar', 'newton', 900000, 300, 1, 'a', 'b', 'c', 'd').
state('borea', 'bo', 'port', 400000, 800, 2, 'a', 'b', 'c', 'd').
state('cymry', 'cy', 'hill', 400000, 100, 3, 'a', 'b', 'c', 'd').
state('delos', 'de', 'quay', 1000, 50, 4, 'a', 'b', 'c', 'd').
city('aria', 'ar', 'newton', 500000).
city('aria', 'ar', 'mills', 160000).
city('borea', 'bo', 'newton', 2000).
city('borea', 'bo', 'port', 90000).
river('aria', 800, ['borea', 'cymry']).
river('slow', 200, ['borea']).
border('aria', 'ar', ['borea']).
border('borea', 'bo', ['aria', 'cymry']).
border('cymry', 'cy', ['borea']).
border('delos', 'de', []).
highlow('aria', 'ar', 'crown', 900, 'sea', 0).
highlow('borea', 'bo', 'horn', 2000, 'marsh', 30).
"""


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    path = tmp_path_factory.mktemp("atlas") / "atlas.pl"
    path.write_text(ATLAS)
    with KnowledgeBase(logic="rules", theories=["geobase"]) as kb:
        kb.load(path)
        yield kb


@pytest.mark.parametrize(
    ("term", "values"),
    [
        ("state(next_to_2(stateid('borea')))", "aria cymry"),
        ("state(traverse_1(riverid('aria')))", "borea cymry"),
        ("size(riverid('aria'))", "800"),
        ("size(stateid('aria'))", "300"),
        ("population_1(cityid('newton', 'bo'))", "2000"),
        ("population_1(cityid('newton', _))", "2000 500000"),
        ("largest(city(loc_2(stateid('borea'))))", "port"),
        ("state(loc_1(smallest(city(all))))", "borea"),
        ("capital(loc_2(stateid('borea')))", "port"),
        ("major(city(all))", "mills newton"),
        ("count(city(all))", "6"),
        ("count(river(loc_2(stateid('delos'))))", "0"),
        ("sum(population_1(state(all)))", "1701000"),
        ("density_1(stateid('borea'))", "500"),
        ("largest_one(density_1(state(all)))", "cymry"),
        ("smallest_one(population_1(state(traverse_1(river(all)))))", "borea cymry"),
        ("most(state(next_to_2(state(all))))", "borea"),
        ("longest(river(traverse_2(next_to_2(most(state(next_to_2(state(all))))))))", "aria"),
        ("fewest(river(traverse_2(state(all))))", "slow"),
        ("exclude(state(all), next_to_2(stateid('borea')))", "borea delos"),
        ("intersection(next_to_2(stateid('borea')), traverse_1(river(all)))", "cymry"),
        ("place(higher_2(high_point_1(stateid('aria'))))", "horn"),
        ("longer(riverid('slow'))", "aria"),
        ("place(elevation_2(0))", "sea"),
        ("longest(river(loc_2(countryid('usa'))))", "aria"),
        ("state(next_to_2(stateid('delos')))", ""),
    ],
)
def test_answers(atlas, term, values):
    answer = atlas.query(str(funql_question(parse_funql(f"answer({term})"))))
    assert sorted(map(str, answer.values)) == values.split()
    assert len(answer.proofs) == len(answer.values)


def test_the_proof_cites_the_table(atlas):
    answer = atlas.query(str(funql_question(parse_funql("answer(len(riverid('slow')))"))))
    assert [sentence.text for sentence in answer.evidence] == ["river('slow', 200, ['borea'])."]


@pytest.mark.parametrize(
    "term",
    [
        "state",
        "state(all, all)",
        "most(state(all))",
        "sum(state(all))",
        "largest(" * 7 + "all" + ")" * 7,
    ],
)
def test_terms_without_a_meaning_are_refused(term):
    with pytest.raises(NotUnderstood):
        funql_question(parse_funql(term))
