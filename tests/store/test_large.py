"""A knowledge base that fetches from its file answers as one that holds everything."""

import sqlite3

import pytest

import nelsp
from nelsp.executive.answering.questions import ask
from nelsp.executive.workspace import memory
from nelsp.reasoning.statements import fetcher, theory

TEXT = """Vell is a state in Orn. Dax is a city in Vell. Lum is a city in Vell.
The capital of Vell is Dax. The population of Dax is 900. The population of Lum is 400.
There are 2 cities in Vell. The Isk River is a river in Vell. Gem is Vell. Tor borders Gem.
Rex is a penguin. Tia is a robin. Robins are birds. Every penguin is a bird. Birds are animals.
Birds fly. Penguins do not fly. Cats are animals. Ann runs quickly."""
ANSWERS = {
    "Is Dax in Orn?": "yes",
    "What is the capital of Gem?": "Dax",
    "What is the largest city in Vell?": "Dax",
    "How many people live in Lum?": "400",
    "Does Vell border Tor?": "yes",
    "Is the Isk a city?": "no",
    "Does Rex fly?": "no",
    "Does Tia fly?": "yes",
    "Is Tia an animal?": "yes",
    "Does Ann run?": "yes",
    "Is Tor in Orn?": "unknown",
}


@pytest.fixture(params=[32, 0], ids=["rules by predicate", "rules by links"])
def path(request, monkeypatch, tmp_path):
    monkeypatch.setattr(memory, "INDEXED_ABOVE", 0)
    monkeypatch.setattr(fetcher, "_LISTED", dict.fromkeys(fetcher._LISTED, request.param))
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        report = kb.read(TEXT, source="text")
        assert not report.skipped and not report.conflicts
    return tmp_path / "kb"


def cold(path, method, argument, **options):
    with nelsp.KnowledgeBase(path) as kb:
        return getattr(kb, method)(argument, **options)


def test_cold_answers(path):
    assert {question: str(cold(path, "ask", question)) for question in ANSWERS} == ANSWERS
    assert cold(path, "ask", "Is Daxx a city?").missing[0].names == ("Dax",)


def test_namesakes_give_their_alternatives(path):
    text = """Tolm and Arran are provinces. The population of the city of Kell, Tolm is 500.
        The population of the city of Kell, Arran is 700."""
    cold(path, "read", text, source="more")
    answer = cold(path, "ask", "What is the population of Kell?")
    assert {str(answer), *map(str, answer.alternatives)} == {"500", "700"}


def test_cold_conflicts(path):
    for sentence in ("Zed is a city in Gem.", "The capital of Vell is Lum.", "Rex is not a bird."):
        assert cold(path, "read", sentence).conflicts, sentence


def test_a_question_fetches_only_what_it_needs(path):
    with nelsp.KnowledgeBase(path) as kb:
        kb.tell(" & ".join(f"pebble(p{n})" for n in range(5)))
    with nelsp.KnowledgeBase(path) as kb, kb._sessions.open(write=False) as corpus:
        held = corpus.memory.theory
        assert ask(corpus.memory, "Is Dax a city?").status == "yes"
        assert not any("pebble" in str(formula) for formula in held._formulas.values())
        assert any("pebble" in str(formula) for formula in held.formulas.values())


def test_a_statement_that_was_fetched_in_part_still_serves_whole(path):
    cold(path, "tell", "moss('Ebb') & damp('Ebb') & (forall x. moss(x) -> ~dry(x))")
    with nelsp.KnowledgeBase(path) as kb:
        assert kb.query("damp('Ebb')").status == "yes"
        with kb._sessions.open(write=False) as corpus:
            assert [len(x.facts) for x in corpus.memory.theory._excerpts.values()] == [1]
        assert kb.tell("dry('Ebb')").conflicts
        kb.tell("'Ebb' = 'Dax'")
        assert kb.query("damp('Dax') & moss('Dax')").status == "yes"


def test_a_denial_about_all_in_a_large_place_starts_from_its_opposite(path):
    towns = " & ".join(f"country('C{n}') & in('C{n}', 'Big')" for n in range(40))
    cold(path, "tell", f"{towns} & in('Big', 'C7')")
    assert cold(path, "query", "region('Big')").status == "no"
    assert cold(path, "query", "region('Orn')").status == "unknown"


def test_a_superlative_is_tried_only_for_the_sets_that_have_its_subject(path):
    with nelsp.KnowledgeBase(path) as kb:
        answer = kb.query("greatest{c v: city(c) & in(c, X); population.of(v, c)}('Dax')")
        assert {*map(str, answer.values)} == {"Orn", "Vell"}
        with kb._sessions.open(write=False) as corpus:
            assert "penguin" not in str(corpus.memory.theory._formulas)


def test_a_long_reading_that_needs_prolog_has_all_its_statements(path, monkeypatch):
    monkeypatch.setattr(theory, "_MAX_DEFERRED", -1)
    with nelsp.KnowledgeBase(path) as kb:
        with kb._sessions.open(write=True) as corpus:
            corpus.memory.consistency.saturate()
        kb.read("Pim is a town in Vell. Oda is Pim.")
        with kb._sessions.open(write=False) as corpus:
            assert corpus.memory.theory._deferred
        assert kb.read("Ray is a penguin. Ray is not a bird.").conflicts
        assert kb.read("Owls hunt. Owls do not hunt.").conflicts
        assert [str(kb.ask(q)) for q in ("Is Oda in Orn?", "Does Ray fly?")] == ["yes", "no"]


def test_forgetting_leaves_no_name_or_entry(path):
    cold(path, "read", "Pim is a town in Orn.", source="more")
    cold(path, "forget", "text")
    assert cold(path, "ask", "Is Dax in Orn?").missing[0].text == "Dax"
    assert str(cold(path, "ask", "Which towns are in Orn?")) == "Pim"


def test_an_index_of_another_version_is_made_again(path):
    with sqlite3.connect(path) as file:
        file.executescript("UPDATE index_version SET version = 0; DELETE FROM occurrences;")
    assert cold(path, "ask", "Is Dax in Orn?").status == "yes"
    cold(path, "tell", "dog('Fido')")
    assert file.execute("SELECT version FROM index_version").fetchone() != (0,)
    file.close()
    assert cold(path, "ask", "Is Dax in Orn?").status == "yes"


def test_rules_on_other_things_stay_in_the_file(monkeypatch, tmp_path):
    monkeypatch.setattr(memory, "INDEXED_ABOVE", 0)
    rules = "\n".join(
        f"forall x. kind{n}(x) -> animal(x)\nkin{n}.of(a{n}, b{n})\n"
        f"count{{x: city(x) & in(x, c{n}) & sort{n}(x)}} = 1"
        for n in range(70)
    )
    (tmp_path / "rules.theory").write_text(rules + "\nkind7(rex)\nin(dax, vell)\nin(vell, orn)")
    cold(path := tmp_path / "kb", "load", tmp_path / "rules.theory")
    with nelsp.KnowledgeBase(path) as kb:
        for query in ("animal(rex)", "have(b9, a9)", "have(orn, dax)"):
            assert kb.query(query).status == "yes", query
        held = kb._sessions._corpus.memory.theory._formulas.values()
        assert not any(word in str(formula) for formula in held for word in ("kind68", "kin68"))
        assert str(kb.query("animal(X)")) == "rex"
    member = "city({0}) & in({0}, c3) & sort3({0})"
    assert not cold(path, "tell", member.format("lum")).conflicts
    assert cold(path, "tell", member.format("zed")).conflicts


def test_a_bound_on_one_value_fetches_no_other(path):
    cold(path, "tell", "town('Pim') & population.of(7, 'Pim')")
    cold(path, "tell", "town('Kell') & population.of(500, 'Kell')")
    with nelsp.KnowledgeBase(path) as kb:
        assert kb.read("Kell has more than 900 inhabitants.").conflicts
        held = kb._sessions._corpus.memory.theory._formulas.values()
        assert not any("population.of(7," in str(formula) for formula in held)


def test_a_year_fetches_no_other_year(path):
    cold(path, "read", "Ann was born in 1901. Bo was born in 1936.")
    with nelsp.KnowledgeBase(path) as kb:
        assert kb.read("Bo was born in 1950.").conflicts
        held = kb._sessions._corpus.memory.theory._formulas.values()
        assert not any("1901" in str(formula) for formula in held)


@pytest.mark.parametrize(
    "source",
    [
        "fall(troy, 1743)",
        "city(troy) & forall x. city(x) -> fall(x, 1743)",
        "rise(troy, 1700) & forall x n. rise(x, n) -> fall(x, n + 43)",
        "exists t. fall(troy, t) & t = 1743",
    ],
)
def test_rules_are_found_by_a_number_wherever_it_comes_from(path, source):
    cold(path, "tell", "forall x t. fall(x, t) & calm(t) -> false")
    cold(path, "tell", source)
    assert not cold(path, "tell", "calm(1744)").conflicts
    assert cold(path, "tell", "calm(1743)").conflicts


@pytest.mark.parametrize("path", [0], indirect=True)
def test_a_new_year_leaves_the_counts_of_other_years_in_the_file(path):
    cold(path, "read", "In 2001, 123 people visited Dax. In 2001, 124 people visited Lum.")
    with nelsp.KnowledgeBase(path) as kb:
        assert not kb.read("Ann was born in 1743.").unchecked
        held = kb._sessions._corpus.memory.theory._formulas.values()
        assert not any("124" in str(formula) for formula in held)


def test_a_cold_count_that_is_handed_on_notices_a_member(path):
    cold(path, "tell", "forall n. size(n) -> count{x: bear(x) & ~swim(x)} = n")
    cold(path, "tell", "size(1) & bear(a) & bear(b) & ~swim(a)")
    assert cold(path, "tell", "~swim(b)").conflicts


def test_a_question_on_a_kind_does_not_try_all_the_things_that_it_asks_among(path):
    with nelsp.KnowledgeBase(path) as kb:
        for n in range(5):
            kb.tell(f"food(dish{n})")
        kb.tell("food(krill) & (generally x. penguin(x) -> eat(x, krill) & eat(x, ice))")
    with nelsp.KnowledgeBase(path) as kb:
        answer = kb.query("food(F) & (generally x. penguin(x) -> eat(x, F))")
        assert [str(value) for value in answer.values] == ["krill"]
        held = kb._sessions._corpus.memory.theory._formulas.values()
        assert sum(str(formula).startswith("food") for formula in held) == 1


def test_what_something_can_fail_to_do_brings_no_other_place_into_a_search(path):
    with nelsp.KnowledgeBase(path) as kb:
        kb.tell("can.content(rex, that{x: ~in(x, zed)})")
        kb.tell("in(far, away)")
    with nelsp.KnowledgeBase(path) as kb:
        assert str(kb.query("in('Dax', X)")) == "Orn, Vell"
        held = kb._sessions._corpus.memory.theory._formulas.values()
        assert sum(str(formula).startswith("in(") for formula in held) == 0
