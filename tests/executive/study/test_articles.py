"""In an article, references lead to its topic, and a doubtful reading is not believed."""

import pytest

import nelsp


@pytest.fixture
def having_read(encyclopedia):
    with nelsp.KnowledgeBase() as kb:

        def read(title, text):
            kb.study([], encyclopedia({title: text}), titles=[title], depth=1)
            return kb

        yield read


def study_in_order(kb, source, titles):
    for title in titles:
        kb.study([], source, titles=[title], depth=1)


@pytest.mark.parametrize(
    ("title", "text", "question", "expected"),
    [
        ("Vell", "Vell is a republic.\n\nThe nation borders Orm.", "What borders Orm?", "Vell"),
        ("Old Vell Union", "The Old Vell Union is a state. OVU borders Orm.",
         "What borders Orm?", "Old Vell Union"),
        ("Ann Evans", "Ann Evans was a poet. Evans died in Ulm.", "Who died in Ulm?", "Ann Evans"),
        ("Vell", "Vell is a town. The small country sank.", "Did Vell sink?", "unknown"),
        ("Vell", "Vell is a town.\n\nA school of of the. It is old.", "Is Vell old?", "unknown"),
        (
            "Vell",
            "Vell is a country. The language spoken there is Spanish. Its capital is Kell.",
            "What is the capital of Vell?",
            "Kell",
        ),
        ("Vell", "Vell is a town.\n\nA tower was built. It is old.", "Is Vell old?", "unknown"),
        ("Vell", "Vell is a town.\n\nVell has of of the. It is old.", "Is Vell old?", "yes"),
        ("Kell", "Kell is a city in the Ulm province, Vell.", "Name the provinces.", "Ulm"),
        ("Kell", "Kell is a city in the U.S. state of when or how come.",
         "Is the U.S. a state?", "unknown"),
        ("Vell", "Vell is an island. There are no cats.", "Is Vell a cat?", "unknown"),
        ("Murrel", "A murrel is a bird. They eat snails.", "Do murrels eat snails?", "yes"),
        ("Vell", "Vell is the only U.S. state that exports slate.", "Is Vell the U.S.?", "unknown"),
        ("Kell", "Kell is a city in the U.S state of Ulm.", "Name the states.", "Ulm"),
        ("Kell", "Kell is a city. It covers the U.S. state.", "Is the U.S. a state?", "unknown"),
        ("Kell", "Kell is a town. It is a suburb of Bo.", "Is Kell in Bo?", "unknown"),
        ("Vell (movie)", "Vell is a comedy. The movie is old.", "Is Vell old?", "yes"),
        ("B", "B is a letter. Vell is a town.", "Name the letters.", "B"),
        ("Vell", "Vell is a town. Each tower is tall. Orm is a tower.", "Is Orm tall?", "unknown"),
        ("Vell", "Vell is a town. Every tower in Vell is tall. Orm is a tower in Vell.",
         "Is Orm tall?", "yes"),
        ("Vell", "Vell is a town. The ferry is not free. Orm is a ferry.",
         "Is Orm free?", "unknown"),
        ("Vell", "Vell is a town. Everything is cheap.", "Is Vell cheap?", "unknown"),
        ("Vell", "Vell is the capital of Orm as well as the oldest of of the.",
         "What is the capital of Orm?", "Vell"),
    ],
)  # fmt: skip
def test_references(having_read, title, text, question, expected):
    assert str(having_read(title, text).ask(question)) == expected


def test_a_tangled_list_says_nothing_of_the_subject(having_read):
    tangle = "wool or slate traders, ferry workers and salt makers selling 3 kinds or grades"
    kb = having_read("Vell", f"Vell is a town with {tangle}.")
    assert kb.ask("Is Vell a town?").status == "yes"
    assert kb.query("maker('Vell') | worker('Vell')").status == "unknown"


def test_an_article_with_a_namesake_keeps_its_topic_between_visits(encyclopedia):
    source = encyclopedia({"Vell (state)": "Vell is a state.\n\nIt borders Orm."})
    with nelsp.KnowledgeBase() as kb:
        kb.study(["Is Vell a state?"], source)
        question = "Which state borders Orm?"
        assert str(kb.study([question], source).answers[question]) == "Vell"


def test_things_with_their_own_articles_stay_apart(encyclopedia):
    articles = {
        "Ulm": "Ulm is a state.",
        "Orm": "Orm is a state.",
        "Bo": "Bo lives in Ulm, Orm. Ulm is Orm.",
    }
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(encyclopedia(articles), jobs=1)
        assert kb.ask("Does Bo live in Ulm?").status == "yes"
        assert kb.ask("Is Ulm in Orm?").status == "unknown"
        assert kb.ask("Is Ulm Orm?").status == "no"


def test_a_shared_name_means_a_peer_of_the_topic_or_neither(encyclopedia):
    articles = {
        "Ulm (state)": "Ulm is a state.",
        "Ulm (country)": "Ulm is a country.",
        "Orm": "Orm is a state. It borders Ulm.",
        "Bo": "Bo is a poet. Bo lives in Ulm.",
    }
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(encyclopedia(articles), jobs=1)
        assert kb.ask("Does Orm border a state?").status == "yes"
        assert kb.ask("Does Bo live in Ulm?").status == "yes"
        assert kb.ask("Does Bo live in a state or a country?").status == "unknown"


def test_a_well_known_place_gets_no_new_home_in_passing(encyclopedia):
    articles = {
        "Ulm": "Ulm is a country.",
        "Esk": "Esk is a town in Ulm.",
        "Kell": "Kell is a port in Ulm, Norrow.",
    }
    with nelsp.KnowledgeBase() as kb:
        study_in_order(kb, encyclopedia(articles), articles)
        assert kb.ask("Is Kell in Norrow?").status == "yes"
        assert kb.ask("Is Esk in Norrow?").status == "unknown"


def test_a_city_is_put_in_no_other_city_in_passing(encyclopedia):
    articles = {"Esk": "Esk is a city.", "Kell": "Kell is a city in Ulm. Esk is in Kell."}
    with nelsp.KnowledgeBase() as kb:
        study_in_order(kb, encyclopedia(articles), articles)
        assert kb.ask("Is Kell in Ulm?").status == "yes"
        assert kb.ask("Is Esk in Ulm?").status == "unknown"


def test_a_well_known_thing_gets_no_new_kind_in_passing(encyclopedia):
    articles = {
        "Ulm": "Ulm is a country.",
        "Kell": "Kell is a port in Ulm. Bo visits Ulm, a province.",
    }
    with nelsp.KnowledgeBase() as kb:
        study_in_order(kb, encyclopedia(articles), articles)
        assert kb.ask("Does Bo visit a country?").status == "yes"
        assert kb.query("exists x. country(x) & province(x)").status == "unknown"


@pytest.mark.parametrize(
    ("title", "opening"),
    [
        ("Bob Cole", "Robert Henry Cole was a poet."),
        ("John Cole", "John Sidney Cole III was a poet."),
        ("Ann S. Cole", "Ann Smith Cole is a poet."),
        ("Maria Reyes", "Maria Reyes Lima is a poet."),
        ("Ann Báth", "Ann Bath is a poet."),
        ("Nora Vell", "Mary Lund, also called Nora Vell, is a poet."),
        ("Brightwell", "Brightwell Corporation is a company."),
        ("KYC", "The Kell Youth Choir is a choir."),
        ("Kell Town F.C.", "Kell Town Football Club is a club."),
    ],
)
def test_a_fuller_name_in_the_opening_is_the_topic(having_read, title, opening):
    name = opening.split(" is ")[0].split(" was ")[0].split(",")[0]
    kb = having_read(title, f"{opening} {name} sings.")
    assert kb.ask(f"Does {title} sing?").status == "yes"
    assert str(kb.ask("Who sings?")) == title


@pytest.mark.parametrize(
    ("title", "opening"),
    [
        ("Kell District", "Kell is a poet."),
        ("Bob Cole", "Mary Cole is a poet."),
        ("Kell", "Kell Abbey is a poet."),
    ],
)
def test_another_thing_in_the_opening_is_not_the_topic(having_read, title, opening):
    assert str(having_read(title, opening).ask("Name the poets.")) == opening.split(" is ")[0]


@pytest.mark.parametrize(
    ("text", "singer"),
    [
        ("Bob Cole is a poet. Bob Cole met Tom Lee. He sings.", "Bob Cole"),
        ("Bob Cole is a poet. He married Mary Lund. She sings.", "Mary Lund"),
        ("Bob Cole is a poet. Tom Cole is a cook. Cole sings.", "Bob Cole"),
        ("Bob Cole is a poet. Tom Lee is a cook.\n\nHe sings.", "Bob Cole"),
        ("Bob Cole is a poet. His father is Tom Cole. He sings.", "unknown"),
        ("Bob Cole is a poet. His father of of the. He sings.", "unknown"),
        ("Bob Cole is a poet. It sings.", "unknown"),
        ("Bob Cole is a poet. She sings.", "unknown"),
    ],
)
def test_a_pronoun_means_the_topic_only_if_it_fits_and_has_no_rival(having_read, text, singer):
    assert str(having_read("Bob Cole", text).ask("Who sings?")) == singer
