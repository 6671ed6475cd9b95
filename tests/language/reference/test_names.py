"""A short name or a description means the thing that was introduced, and no look-alike."""

import pytest

import nelsp

SAME = [
    ("Daniel Reyes is a cook. Reyes sings.", "Daniel Reyes"),
    ("Daniel Reyes is a cook. Daniel sings.", "Daniel Reyes"),
    ("Daniel Reyes is a cook. Mr. Reyes sings.", "Daniel Reyes"),
    ("Daniel J. Reyes is a cook. Daniel Reyes sings.", "Daniel J. Reyes"),
    ("Daniel Reyes hired Mary Reyes. Mrs. Reyes sings.", "Mary Reyes"),
    ("Ilsa Dorn owns a boat. Dorn sings.", "Ilsa Dorn"),
    ("Ann van Dorn is a poet. Van Dorn sings.", "Ann van Dorn"),
    ("Brightwell Systems hired Ann. Brightwell sings.", "Brightwell Systems"),
    ("Brightwell Systems hired Ann. The company sings.", "Brightwell Systems"),
    ("Dunmarrow Valves hired Ann. Dunmarrow sings.", "Dunmarrow Valves"),
    ("Dunmarrow Valves hired Ann. The company sings.", "Dunmarrow Valves"),
    ("Christopher Scott Kyle is a cook. Chris Kyle sings.", "Christopher Scott Kyle"),
    ("Ann closed the Kell Street Baths. The baths sing.", "Kell Street Baths"),
    ("The K400 is a pump. It is red. It is small. The unit sings.", "K400"),
    ("Brightwell is a company. The firm sings.", "Brightwell"),
    ("Acme was founded in 1990. The company sings.", "Acme"),
    ("Acme is a company. Bolt is a company. The company sings.", "Bolt"),
    ("Ann visited Kell University. The university sings.", "Kell University"),
    ("The Kell Youth Choir is old. KYC sings.", "Kell Youth Choir"),
    ("Ann is the manager. The manager sings.", "Ann"),
    ("Ann met a cook. Bob is the cook. The cook sings.", "Bob"),
    ("Singer and actress Ilsa Lund sings.", "Ilsa Lund"),
    ("Ann Lee and Paul Dorn founded Acme. Dorn sings.", "Paul Dorn"),
    ("In 1990, Ann Lee and Paul Dorn founded Acme. Lee sings.", "Ann Lee"),
]

DIFFERENT = [
    ("Ann Lee is a cook. Bob Lee is a baker. Lee sings.", "Does Ann Lee or Bob Lee sing?"),
    ("Daniel Reyes is a cook. Mrs. Reyes sings.", "Does Daniel Reyes sing?"),
    ("Karl Voss Jr. is a cook. Karl Voss sings.", "Does Karl Voss Jr. sing?"),
    ("Ann Kell is a cook. Kell is a town.", "Is Ann Kell a town?"),
    ("Ann Kell is a cook. Bob lives in Kell.", "Does Bob live in Ann Kell?"),
    ("Karl Dorn is a cook. Karl Dorn founded Dorn.", "Did Karl Dorn found Karl Dorn?"),
    ("Kell Foods is a firm. Kell is a town.", "Is Kell Foods a town?"),
    ("Kell University is old. Kell sings.", "Does Kell University sing?"),
    ("South Velm is old. Velm sings.", "Does South Velm sing?"),
    ("Velm is a country. Velm City has 900 inhabitants.", "What is the population of Velm?"),
    ("Orm is a state. Lake Orm is 30 m deep.", "How deep is Orm?"),
    ("Kansas City is a city in Missouri.", "Is Kansas in Missouri?"),
    ("Lake Michigan is 281 m deep.", "how deep is michigan"),
    ("Acme Ltd hired Bolt Ltd. The company sings.", "Does Acme Ltd or Bolt Ltd sing?"),
    ("Ann is the CEO of Acme. Bob is the CEO of Acme. Ann sings.", "Does Bob sing?"),
    ("Ann is the manager. Bob is the manager. Ann sings.", "Does Bob sing?"),
    ("Ann is the Sales Director. Bob is the Sales Director. Ann sings.", "Does Bob sing?"),
]


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase() as kb:
        yield kb


@pytest.mark.parametrize(("text", "singer"), SAME)
def test_a_short_name_means_the_thing_that_was_introduced(kb, text, singer):
    report = kb.read(text)
    assert (report.skipped, report.partial) == ((), ())
    assert str(kb.ask("Who sings?")) == singer


@pytest.mark.parametrize(("text", "question"), DIFFERENT)
def test_names_that_look_alike_stay_apart(kb, text, question):
    assert not kb.read(text).skipped
    assert kb.ask(question).status in ("unknown", "no")


@pytest.mark.parametrize(
    "office", ["the CEO of Acme", "the Head of Sales", "the CTO", "the manager"]
)
def test_an_office_can_be_asked_for(kb, office):
    kb.read(f"Ann is {office}. Bob is a cook.")
    assert str(kb.ask(f"Who is {office}?")) == "Ann"
    assert kb.ask(f"Is Ann {office}?").status == "yes"


def test_an_office_is_the_same_with_a_possessive(kb):
    kb.read("Ann is Acme's CEO. Bob is the CEO of Bolt.")
    assert str(kb.ask("Who is the CEO of Acme?")) == "Ann"
    assert str(kb.ask("Who is Bolt's CEO?")) == "Bob"


def test_a_description_that_fits_two_things_is_reported(kb):
    (part,) = kb.read("Acme Ltd hired Bolt Ltd. The company sings.").partial
    assert part.reason == "it is unclear what 'the company' refers to"


def test_a_short_name_reaches_other_documents_and_questions(tmp_path):
    with nelsp.KnowledgeBase(tmp_path / "firm.nelsp") as kb:
        kb.read("Daniel Reyes works for Brightwell Systems. Ann Lee hired Bob Lee.")
    with nelsp.KnowledgeBase(tmp_path / "firm.nelsp") as kb:
        assert str(kb.ask("Who works for Brightwell?")) == "Daniel Reyes"
        assert kb.ask("Did Lee hire Bob Lee?").status == "unknown"
        kb.read("Reyes sings. Daniel dances.")
        assert str(kb.ask("Who sings?")) == "Daniel Reyes"
        assert kb.ask("Does Daniel Reyes dance?").status == "unknown"


def test_a_name_with_and_is_one_thing_before_a_singular_verb(kb):
    kb.read("Velm and Orm is a country. Ann Lee and Paul Dorn founded Acme.")
    assert [*map(str, kb.ask("Name the countries.").values)] == ["Velm and Orm"]
    assert {*map(str, kb.ask("Who founded Acme?").values)} == {"Ann Lee", "Paul Dorn"}


def test_a_question_may_leave_out_the_word_of_kind(kb):
    kb.read("Lake Orm is 30 m deep.")
    assert str(kb.ask("How deep is Orm?")) == "30 m"


@pytest.mark.parametrize("phrase", ["Her daughter, Ann Lee,", "Her daughter, also named Ann Lee,"])
def test_a_relative_with_the_same_name_is_another_person(phrase):
    with nelsp.KnowledgeBase() as kb:
        kb.read(f"Ann Lee is a poet. {phrase} is a singer.")
        assert kb.query("exists x y. poet(x) & daughter.of(y, x) & singer(y)").status == "yes"
        assert kb.query("exists x. poet(x) & singer(x)").status == "unknown"
