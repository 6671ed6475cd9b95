"""What "the capital" and the like pick out, with words before them or with no clear owner."""

import pytest

import nelsp

RESTRICTED = [
    ("Ulm is the wine capital of Kell.", "wine capital", "capital", "Ulm"),
    ("Ulm is the old capital of Kell.", "old capital", "capital", "Ulm"),
    ("Ulm is the wine capital city of Kell.", "wine capital city", "capital", "Ulm"),
    ("Ann is the assistant manager of Kell.", "assistant manager", "manager", "Ann"),
    ("The urban population of Kell is 900.", "urban population", "population", "900"),
    ("Kell is a town. The urban population is 900.", "urban population", "population", "900"),
    ("Kell has a student population of 900.", "student population", "population", "900"),
    ("The Danish population of Kell is 900.", "Danish population", "population", "900"),
    ("Ulm is the Catholic capital of Kell.", "Catholic capital", "capital", "Ulm"),
    ("Kell has a maximum depth of 9 m.", "maximum depth", "depth", "9 m"),
]

UNRESTRICTED = [
    ("Ulm is the state capital of Kell.", "capital", "Ulm"),
    ("Ulm is the capital city of Kell.", "capital", "Ulm"),
    ("Ann is the new manager of Kell.", "manager", "Ann"),
    ("Kell has an estimated population of 900.", "population", "900"),
    ("Kell has a small population of 900.", "population", "900"),
    ("Kell has a total area of 9 km2.", "area", "9 km2"),
    ("Kell has a surface area of 9 km2.", "area", "9 km2"),
]


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase() as kb:
        yield kb


@pytest.mark.parametrize(("text", "term", "noun", "value"), RESTRICTED)
def test_a_modified_role_or_attribute_is_not_the_bare_one(kb, text, term, noun, value):
    kb.read(text)
    assert str(kb.ask(f"What is the {term} of Kell?")) == value
    assert kb.ask(f"What is the {noun} of Kell?").status == "unknown"


@pytest.mark.parametrize(("text", "noun", "value"), UNRESTRICTED)
def test_some_modifiers_leave_the_sense_alone(kb, text, noun, value):
    kb.read(text)
    assert str(kb.ask(f"What is the {noun} of Kell?")) == value


def test_a_town_has_both_a_population_and_a_metropolitan_one(kb):
    report = kb.read("Kell has a population of 400. Kell has a metropolitan population of 900.")
    assert (report.accepted, report.conflicts) == (2, ())
    assert str(kb.ask("What is the population of Kell?")) == "400"


def test_a_role_with_no_clear_owner_is_read_in_part(kb):
    (part,) = kb.read("Kell is a town. Ulm is the capital.").partial
    assert part.reason == "it is unclear whose capital is meant"
    assert kb.ask("Is Ulm a capital?").status == "yes"
    assert kb.ask("Is Ulm the capital of Kell?").status == "unknown"
    assert kb.ask("Where is Ulm?").status == "unknown"


def test_a_denial_about_an_unclear_description_is_about_one_thing(kb):
    report = kb.read("Acme Ltd hired Bolt Ltd. The company does not sing.")
    assert [part.reason for part in report.partial] == [
        "it is unclear what 'the company' refers to"
    ]
    kb.read("Dorn is a company.")
    assert kb.ask("Does Dorn sing?").status == "unknown"
    assert kb.ask("Does Acme Ltd sing?").status == "unknown"


@pytest.mark.parametrize(
    ("phrase", "claim", "status"),
    [
        ("the Balochistan province of Pakistan", "Pakistan a province", "unknown"),
        ("the Balochistan province of Pakistan", "Balochistan a province", "yes"),
        ("the Sichuan province of China", "China a province", "unknown"),
        ("the coastal region of Kenya", "Kenya a region", "unknown"),
        ("the coastal region of Kenya", "Kell in Kenya", "yes"),
        ("the French region of Alsace", "Alsace a region", "yes"),
        ("the Greek island of Kos", "Kos an island", "yes"),
    ],
)
def test_the_name_after_of_is_the_place_itself_or_what_holds_it(phrase, claim, status):
    with nelsp.KnowledgeBase() as kb:
        kb.read(f"Kell is a town in {phrase}.")
        assert kb.ask(f"Is {claim}?").status == status
