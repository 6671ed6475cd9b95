import json

import pytest

import nelsp
from nelsp.executive.sources import open_source


def texts(sentences):
    return [sentence.text for sentence in sentences]


def study(kb, folder, articles):
    lines = (json.dumps({"title": title, "text": text}) for title, text in articles.items())
    (path := folder / "articles.jsonl").write_text("\n".join(lines))
    kb.read_all(path, whole=True, jobs=1)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NELSP_CACHE", str(tmp_path / "cache"))


def test_an_answer_cites_only_the_sentences_behind_it(tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        kb.read("Kell is in Tolm. Ann sings. Tolm is in Veska.", source="notes")
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        answer = kb.ask("Is Kell in Veska?")
    assert (answer.status, answer.probability) == ("yes", 1)
    assert [(s.source, s.position) for s in answer.evidence] == [("notes", 1), ("notes", 3)]
    assert "Tolm is in Veska.  [notes:1]" in str(answer.proofs[0])


def test_a_generic_statement_is_listed_as_an_assumption():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Birds sing. Every bird breathes. Jo is a bird.")
        assert kb.ask("Does Jo sing?").assumptions == ("Birds sing.",)
        assert kb.ask("Does Jo breathe?").assumptions == ()


def test_a_disputed_sentence_comes_back_when_its_rival_is_forgotten():
    with nelsp.KnowledgeBase() as kb:
        kb.read("The capital of Tolm is Kell.", source="old")
        (conflict,) = kb.read("The capital of Tolm is Ostrey.", source="new").conflicts
        assert texts(conflict.contradicts) == ["The capital of Tolm is Kell."]
        assert str(kb.ask("What is the capital of Tolm?")) == "Kell"
        kb.forget("old")
        assert str(kb.ask("What is the capital of Tolm?")) == "Ostrey"
        with pytest.raises(nelsp.NelspError, match="no source"):
            kb.forget("old")


def test_only_a_named_source_is_replaced():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Ann sings.", source="notes")
        kb.read("Bo sings.", source="notes")
        assert kb.read("Cy sings.").source != kb.read("Di sings.").source
        assert str(kb.ask("Who sings?")) == "Bo, Cy, Di"


def test_forms_formulas_and_english_share_their_names():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Rex is a dog.")
        kb.tell("forall x. dog(x) -> animal(x)")
        kb.tell('b: type(bark) arg1("Rex")')
        assert kb.query("animal('rex')").status == "yes"
        assert str(kb.ask("Which animals bark?")) == "Rex"


def test_settings_are_stored(tmp_path):
    nelsp.KnowledgeBase(tmp_path / "kb", logic="rules").close()
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        kb.read("Every dog barks. Tom does not bark.")
        assert kb.ask("Is Tom a dog?").status == "unknown"
    with pytest.raises(nelsp.NelspError, match="made with logic rules"):
        nelsp.KnowledgeBase(tmp_path / "kb", logic="classical")


def test_an_unknown_answer_says_what_is_missing():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Ostrey is a town. If something is old then it is famous.")
        goals = {str(m) for m in kb.ask("Is Ostrey famous?").missing if m.kind == "goal"}
        assert "Ostrey is old" in goals
        name = next(m for m in kb.ask("Is Ostrey in Ostry?").missing if m.kind == "name")
        assert (name.text, name.names) == ("Ostry", ("Ostrey",))


def test_namesakes_are_kept_apart():
    with nelsp.KnowledgeBase() as kb:
        report = kb.read("""Tolm and Arran are provinces. The Tolm is a river.
            The population of the city of Kell, Tolm is 500.
            The population of the city of Kell, Arran is 900.""")
        assert not report.conflicts
        assert str(kb.ask("What is the population of Kell, Arran?")) == "900"
        answer = kb.ask("What is the population of Kell?")
        assert {str(answer), *map(str, answer.alternatives)} == {"500", "900"}


def test_a_title_names_the_topic(tmp_path):
    articles = {
        "Veska": "The Republic of Veska is a country. Ostrey is a port.\n\nThe capital is Kell.",
        "Veska (province)": "Veska is a province of Arran. Its capital is Brill.",
        "Ann Lee": "Ann Marie Lee is a poet. Lee was born in Kell.",
        "Tarn pike": "The tarn pike is a large fish. It eats frogs.",
    }
    with nelsp.KnowledgeBase() as kb:
        study(kb, tmp_path, articles)
        answer = kb.ask("What is the capital of Veska?")
        assert (str(answer), *map(str, answer.alternatives)) == ("Kell", "Brill")
        assert str(kb.ask("Which country is Kell in?")) == "Veska"
        assert str(kb.ask("Where was Ann Marie Lee born?")) == "Kell"
        assert kb.ask("Is a tarn pike a fish?").status == "yes"
        assert kb.ask("Do tarn pikes eat frogs?").status == "yes"


@pytest.mark.shared_data
@pytest.mark.slow
def test_all_of_geobase_is_read_and_answers_in_a_new_session(shared_data, tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        report = kb.read(shared_data / "geoquery" / "geobase.txt")
    assert (report.accepted + len(report.conflicts), report.skipped) == (1320, ())
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        neighbours = set(map(str, kb.ask("Which states border Texas?").values))
        assert neighbours == {"Arkansas", "Louisiana", "New Mexico", "Oklahoma"}
        answer = kb.ask("What is the longest river that runs through Colorado?")
        assert "Rio Grande" in str(answer) and answer.evidence


@pytest.mark.shared_data
@pytest.mark.slow
def test_real_opening_paragraphs_name_their_capitals(shared_data):
    capitals = {"Alabama": "Montgomery", "Ohio": "Columbus", "Peru": "Lima"}
    source = open_source(shared_data / "simplewiki")
    with nelsp.KnowledgeBase() as kb:
        for title in capitals:
            kb.read(source.article(title).text.strip().split("\n")[0])
        assert {t: str(kb.ask(f"What is the capital of {t}?")) for t in capitals} == capitals
    source.close()


def test_two_large_counts_of_one_set_leave_a_list_decided():
    names = [f"Tol{letter}a" for letter in "bcdfgklmnprstvz"]
    with nelsp.KnowledgeBase() as kb:
        kb.read("Kell is one of the 50 states of Velm. Harn is one of the 50 states in Velm.")
        for one, other in zip(names, ["Kell", *names], strict=False):
            kb.read(f"{one} is a state in Velm. {one} borders {other}. {one} has a capital.")
        assert str(kb.ask("Which states border Tolba?")) == "Kell, Tolca"
