"""Facts that are loaded in bulk are as if they were loaded one by one."""

from random import Random

import pytest

import nelsp
from nelsp.executive.reading import loading
from nelsp.executive.workspace import memory
from nelsp.reasoning.statements.archive import Place


@pytest.fixture(params=[0, 1000], ids=["in bulk", "one by one"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(loading, "BULK", request.param)


def test_names_conflicts_and_forgetting(either_way, tmp_path):
    facts = tmp_path / "facts.pl"
    facts.write_text(
        "likes(ann, 'O\\'Fallon'). likes('ann', bo). age(bo, 7). likes(cy, [bo]). city(dax).\n"
        "river(dax). sunny. link(a, b, c). p(X) :- q(X)."
    )
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        kb.read("Bo is a dog.", source="text")
        report = kb.load(facts)
        assert (report.accepted, len(report.skipped)) == (7, 1)
        assert [(c.text, c.line, c.position) for c in report.conflicts] == [("river(dax).", 2, 6)]
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert {str(value) for value in kb.query("likes(ann, X)").values} == {"O'Fallon", "Bo"}
        answer = kb.query("dog(X) & age(X, 7) & sunny() & link(Y, Z, c)")
        assert len(answer.evidence) == 4
        (conflict,) = kb.tell("forall x y. likes(x, y) -> ~dog(y)", source="rule").conflicts
        assert any(other.text.startswith("likes(") for other in conflict.contradicts)
        kb.forget(facts)
        assert kb.query("likes(X, Y)").status == "unknown"
        assert kb.query("~likes(ann, bo)").status == "yes"
        assert kb.names() == ("Bo",)


@pytest.mark.parametrize("text", ["", "The United States is a country."])
def test_an_alias_means_the_same_thing(either_way, text, tmp_path):
    (tmp_path / "a.pl").write_text("likes(ann, 'USA').\nlikes(bo, 'US').\nlikes(cy, usa).\n")
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        kb.load(tmp_path / "a.pl")
        assert kb.query("likes(ann, X) & likes(bo, X) & likes(cy, X)").values
        assert bool(kb.query("likes(ann, X) & country(X)").values) == bool(text)


def test_a_known_name_means_its_bearer_unless_the_kind_differs(either_way, tmp_path):
    (tmp_path / "a.pl").write_text(
        "likes(ann, 'New Ulm').\ncountry(kell).\nlikes(bo, 'Isk River').\nlikes(cy, brun).\n"
    )
    with nelsp.KnowledgeBase() as kb:
        kb.read("New Ulm is a state. Kell is an island. The Isk is a river. Brun is a state.")
        kb.load(tmp_path / "a.pl")
        assert str(kb.query("likes(X, Y) & state(Y)")) == "ann, cy"
        assert str(kb.query("country(X) & island(X)")) == "unknown"
        assert str(kb.query("likes(X, Y) & river(Y)")) == "bo"


def test_a_name_is_known_with_its_article(either_way, tmp_path):
    (tmp_path / "a.pl").write_text("likes(ann, 'The Isk').\nlikes(bo, 'The Kell').\n")
    with nelsp.KnowledgeBase() as kb:
        kb.read("The Isk is a river. Kell is a river.")
        kb.load(tmp_path / "a.pl")
        assert str(kb.query("likes(X, Y) & river(Y)")) == "ann"


def test_odd_names_come_back_from_the_file(either_way, tmp_path):
    facts = r"likes(ann, 'Ærø'). likes(ann, 'a\\b'). likes(ann, 'it''s'). likes(ann, '#1, (x)')."
    (tmp_path / "a.pl").write_text(facts, "utf-8")
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        kb.load(tmp_path / "a.pl")
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        found = set(map(str, kb.query("likes(ann, X)").values))
        assert found == {"Ærø", "a\\b", "it's", "#1, (x)"}


def test_numbers_stay_exact(either_way, tmp_path):
    (tmp_path / "a.pl").write_text("share(ann, 1r3).\nshare(bo, -0.25).\n")
    (tmp_path / "b.theory").write_text('plot(ann, 2 "square miles")\nplot(bo, @big)')
    with nelsp.KnowledgeBase(tmp_path / "kb", theories=()) as kb:
        kb.load(tmp_path / "a.pl")
        kb.load(tmp_path / "b.theory")
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert kb.query("share(ann, 1/3) & share(bo, -1/4) & plot(bo, @big)").status == "yes"
        assert str(kb.query("plot(ann, X)")) == "2 square miles"


def random_facts(random):
    def term():
        name = f"n{random.randrange(30)}"
        return random.choice([name, name, name, f"'{name.upper()}'", "7", "f(g)", "'Isk River'"])

    def fact():
        terms = ", ".join(term() for _ in range(random.randrange(5)))
        return f"p{random.randrange(3)}{terms and f'({terms})'}."

    return "".join(fact() + random.choice(["\n", "\n", " \n  ", " ", "\n\n"]) for _ in range(150))


def contents(kb):
    """All that can be asked of the file, with names in place of the things' numbers."""
    with kb._sessions.open(write=False) as corpus:
        memory, index = corpus.memory, corpus.memory.index
        keys = [f"+p{n}/{arity}" for n in range(3) for arity in range(5)]
        found = {
            key: (set(index.places(key)), [index.having(key, 1, limit=n) for n in (-1, 2)])
            for key in keys
        }
        for entity, bearer in memory.names.bearers.items():
            sides = [(key, place) for key in keys for place in (Place.FIRST, Place.SECOND)]
            found[bearer.name] = (
                set(index.about(entity.id)),
                {row for row in index.tally(entity.id) if row[1] != Place.MENTION},
                [index.having(*side, entity.id, limit) for side in sides for limit in (-1, 1)],
                entity.id <= index.last_thing(),
            )
        found["size"] = index.size(10_000), index.size(9), sorted(index.numbers())
    return found, kb.export(to="fol"), kb.about("n3"), kb.names(), kb.check()


@pytest.mark.parametrize("seed", range(3))
def test_random_files(seed, monkeypatch, tmp_path):
    monkeypatch.setattr(memory, "INDEXED_ABOVE", 0)
    random, found = Random(seed), []
    for name in "abc":
        (tmp_path / f"{name}.pl").write_text(random_facts(random))
    for bulk in (0, 1000):
        monkeypatch.setattr(loading, "BULK", bulk)
        with nelsp.KnowledgeBase(tmp_path / f"kb{bulk}", theories=()) as kb:
            reports = [kb.load(tmp_path / f"{name}.pl") for name in "abc"]
            kb.tell("p0(n3, n4)")
            kb.forget(tmp_path / "c.pl")
        with nelsp.KnowledgeBase(tmp_path / f"kb{bulk}") as kb:
            found.append((reports, *contents(kb)))
    assert found[0] == found[1]


def test_atoms_that_are_spelled_differently_are_different_things(either_way, tmp_path):
    (tmp_path / "a.pl").write_text(
        "hard('Co').\nairy('CO').\nlikes('No', 'NO').\nlikes('v.b', vb).\nhard('Tin').\n"
        "likes(kell, 'KELL').\n"
    )
    (tmp_path / "b.pl").write_text("blue('Co').\nblue('TIN').\n")
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        kb.read("Kell is a dog.")
        kb.load(tmp_path / "a.pl")
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        kb.load(tmp_path / "b.pl")
        questions = ["hard(X) & airy(X)", "likes(X, X)", "hard('CO')", "airy('Co')"]
        assert {str(kb.query(question)) for question in questions} == {"unknown"}
        assert str(kb.query("hard(X) & blue(X)")) == "Co"
        assert str(kb.query("dog(X) & likes(X, 'KELL')")) == "Kell"
        assert [str(kb.ask(f"Is {name} hard?")) for name in ("Co", "CO")] == ["yes", "unknown"]
        assert "airy('CO')." in kb.export(to="prolog")
