"""A pronoun goes by sex, number and kind. Where two things fit, nothing is proved of either."""

from itertools import permutations

import pytest

import nelsp

RESOLVED = [
    ("Ann hired Bob. He sings.", "Who sings?", "Bob"),
    ("Ann hired Bob. She sings.", "Who sings?", "Ann"),
    ("Mr. Voss hired Mrs. Lund. She sings.", "Who sings?", "Mrs. Lund"),
    ("Ann founded Acme. She sings.", "Who sings?", "Ann"),
    ("Ilse Dorn, a cook known for her soups, lives in Kell. She sings.", "Who sings?", "Ilse Dorn"),
    ("John and his sister left.", "Whose sister left?", "John"),
    ("Acme moved its office to Kell.", "Where did Acme move its office to?", "Kell"),
    ("Tom is a cook. He is old. He lives in Kell. Bob is a baker.", "Where does he live?", "Kell"),
    ("Ann founded Acme. It sells boats.", "What sells boats?", "Acme"),
    ("Karl has a daughter named Runa. She sings.", "Who sings?", "Runa"),
    ("Tam is a sailor. He married Runa. She sings.", "Who sings?", "Runa"),
    ("Maria is a cook. Tom is a baker. Kell is a town. She sings.", "Who sings?", "Maria"),
    ("Kell is a town. Ann is a cook. It has a harbour.", "What has a harbour?", "Kell"),
    ("Ann lives in Kell. It is a town.", "Name the towns.", "Kell"),
    ("Kell is a town in Tolm. It has a harbour.", "What has a harbour?", "Kell"),
    ("Kell is a town in Tolm. Ann lives there.", "Where does Ann live?", "Kell"),
    ("Georgia is a state. Tam is a cook. She sings.", "Who sings?", "Tam"),
    ("The capital of Velm is Harnby. It is old.", "What is old?", "Harnby"),
    ("Rex is a dog. It barks.", "What barks?", "Rex"),
    ("Rex is a dog. He barks.", "What barks?", "Rex"),
    ("Orm is a band. They sing.", "Who sings?", "Orm"),
    ("Ann and Bob own a boat. They sing.", "Does Bob sing?", "yes"),
    ("Ann owns boats. Kell is a town. It is old.", "Is Kell old?", "yes"),
    ("Ann hired Bob and he sings.", "Who sings?", "Bob"),
    ("Bob is a cook. Ann likes his dog.", "Does Ann like Bob's dog?", "yes"),
    ("Mary is a cook. Ann likes her dog.", "Does Ann like Ann's dog?", "yes"),
    ("Mary is a cook. Ann likes her.", "Who does Ann like?", "Mary"),
    ("Mary is a cook. Ann is her sister.", "Who is the sister of Mary?", "Ann"),
    ("Tolm is a province. Its population is 900. It borders Arran.", "What borders Arran?", "Tolm"),
    ("Tolm is a province. Its capital is Ostrey. Its port is Kell.",
     "What is the port of Tolm?", "Kell"),
    ("If a farmer owns a donkey then it brays. Ann is a farmer. Ann owns Ned. Ned is a donkey.",
     "What brays?", "Ned"),
]  # fmt: skip

UNCLEAR = [
    ("He sings.", "he", "Who sings?"),
    ("Ann is a cook. He sings.", "he", "Does Ann sing?"),
    ("Ann is a cook. It sings.", "it", "Does Ann sing?"),
    ("Kell is a town. They sing.", "they", "Does Kell sing?"),
    ("Ann hired Mary. She sings.", "she", "Does Ann or Mary sing?"),
    ("Tam hired Runa. He sings.", "he", "Does Tam or Runa sing?"),
    ("Bob works with Tom. He sings.", "he", "Does Bob or Tom sing?"),
    ("Booth shot Lincoln. He died.", "he", "Who died?"),
    ("Lincoln was shot by Booth. He died.", "he", "Did Booth die?"),
    ("Nelson was defeated by Varga. He fled to Spain.", "he", "Who fled to Spain?"),
    ("Tom Reed was hired by Sam Cole. He lives in Kell.", "he", "Where does Sam Cole live?"),
    ("Tom Reed was hired by Sam Cole. He founded Dorn.", "he", "What did Tom Reed found?"),
    ("Bob has a son. He sings.", "he", "Does Bob sing?"),
    ("Bob is a cook. He hired Tom. He sings.", "he", "Does Bob or Tom sing?"),
    ("Ann hired Mary and she sings.", "she", "Does Ann or Mary sing?"),
    ("Bob is a cook. Bob likes him.", "he", "Does Bob like Bob?"),
    ("Tam lives in Kell. It is a town.", "it", "Is Tam a town?"),
    ("Velm is a province. It contains Lake Orm. It is deep.", "it", "Is Velm deep?"),
    ("Velm is big. Velm's capital is Harnby. It is old.", "it", "Is Velm or Harnby old?"),
    ("Cats chase birds. They sing. Tib is a cat. Pi is a bird.", "they", "Does Tib or Pi sing?"),
    ("Ann is a cook. " + "Kell is a town. " * 5 + "She sings.", "she", "Does Ann sing?"),
]


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase() as kb:
        yield kb


@pytest.mark.parametrize(("text", "question", "expected"), RESOLVED)
def test_a_pronoun_means_the_one_thing_that_fits(kb, text, question, expected):
    report = kb.read(text)
    assert (report.skipped, report.partial) == ((), ())
    assert str(kb.ask(question)) == expected


@pytest.mark.parametrize(("text", "pronoun", "question"), UNCLEAR)
def test_an_unclear_pronoun_is_reported_and_proves_nothing_of_anyone(kb, text, pronoun, question):
    report = kb.read(text)
    assert not report.skipped
    assert [part.reason for part in report.partial] == [f"it is unclear what '{pronoun}' refers to"]
    assert kb.ask(question).status == "unknown"


@pytest.mark.parametrize("order", list(permutations(("Mary", "Tom", "Lake Orm"))))
def test_the_order_of_mention_does_not_matter_where_one_thing_fits(kb, order):
    kb.read(" ".join(f"{name} is old." for name in order) + " She likes him. It is deep.")
    assert kb.ask("Does Mary like Tom?").status == "yes"
    assert str(kb.ask("What is deep?")) == "Lake Orm"


def test_the_rest_of_a_sentence_with_an_unclear_pronoun_is_kept(kb):
    report = kb.read("She is a cook. She lives in Kell, a town in Tolm. She does not sing.")
    assert (report.accepted, len(report.partial)) == (3, 3)
    assert kb.ask("Is Kell in Tolm?").status == "yes"
    assert kb.ask("Does a cook live in Kell?").status == "yes"
    kb.read("Ann is a cook.")
    assert kb.ask("Does Ann sing?").status == "unknown"


def test_an_unclear_pronoun_in_a_question_is_refused(kb):
    kb.read("Ann hired Mary. Bob sings.")
    assert kb.ask("Does he sing?").status == "yes"
    assert kb.ask("Does she sing?").status == "unparsed"


def test_an_unnamed_thing_outlasts_the_session(tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "notes.nelsp") as kb:
        kb.read("He is a cook. He sings.")
    with nelsp.KnowledgeBase(tmp_path / "notes.nelsp") as kb:
        kb.read("Ann dances.")
        assert kb.ask("Does a cook sing?").status == "yes"
        assert kb.ask("Does a cook dance?").status == "unknown"


def test_no_one_thing_stands_in_for_a_pronoun_that_varies_with_a_quantifier(kb):
    report = kb.read("Every farmer who owns a cart and a boat paints it.")
    assert "'it'" in (*report.skipped, *report.partial)[0].reason
    kb.read("Bo is a farmer. Bo owns a cart and a boat.")
    assert kb.ask("Does Bo paint something?").status == "unknown"


def test_what_the_topic_became_is_no_rival_of_it():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Tolm\n\nTolm is a region. It became a state in 1850. It borders Velm.")
        assert str(kb.ask("What borders Velm?")) == "Tolm"
