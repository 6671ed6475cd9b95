"""How an encyclopedia says things, and what a wh-question takes for granted."""

import json

import pytest

import nelsp

ARTICLES = {
    "Ann Lee": "Ann Lee, CBE (born: 2 May 1901, Kell - died: 3 June 1980, Orwick) was a poet. "
    "She married Bo Dunn in 1930. She lived in Esk. Her novel Reeds won a prize.",
    "Cat Marr": "Eva Holm (May 4, 1906January 17, 1997) was a singer. "
    "She was born and died in Leeds.",
    "Paul Orm": "Paul Orm is an actor. Orm has been married to Ida Voss since 2005. "
    "He founded a club.",
    "Tom Voss": "Tom Voss is an actor. He married Una Marr in 1990.",
    "Dorn": "Dorn is a restaurant. It was started in 1964 in Kell by John Hale.",
    "Moss": "Moss are a band. Moss formed in Leeds in 1990.",
    "Holm Shop": "Holm Shop was a Canadian retailer. It was founded by Rosa Lund.",
    "Kell University": "Kell University (in Latin: Kellia) is a private university in Kell.",
    "Tolm Foods": "Tolm Foods is a Leeds-based company.",
    "Orm Software": "Orm Software is a Linux-based company.",
    "Esk Trains": "Esk Trains is a company. Based in Derby, it runs trains.",
    "Velm Speedway": "Velm Speedway is a racetrack. The track was built in 1968.",
    "Dart": "Dart was a car made by Hale Brothers from 1986 until 2006.",
    "Swift": "Swift was a car made by Peter Lund.",
    "Tides": "Tides is a 1975 film by Paul Orm.",
    "Waves": "Waves is a 1977 film by Tolm Foods.",
    "The Academy in Kell": "The Academy in Kell is an album by Ivo Marr.",
    "51 Dunes": "51 Dunes is a 1989 romantic comedy and drama movie. It was directed by Cy Hale.",
    "Princess Ilsa": "Princess Ilsa Orm is a fictional character. She was played by Mary Dunn.",
}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    source = tmp_path_factory.mktemp("articles") / "articles.jsonl"
    lines = (json.dumps({"title": title, "text": text}) for title, text in ARTICLES.items())
    source.write_text("\n".join(lines))
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(source, jobs=1)
        yield kb


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Where was Ann Lee born?", "Kell"),
        ("Where did Ann Lee die?", "Orwick"),
        ("When did Cat Marr die?", "January 17, 1997"),
        ("Where was Cat Marr born?", "Leeds"),
        ("Where did Cat Marr die?", "Leeds"),
        ("Who wrote Reeds?", "Ann Lee"),
        ("Who founded Holm Shop?", "Rosa Lund"),
        ("When was Velm Speedway built?", "1968"),
        ("Who performed The Academy in Kell?", "Ivo Marr"),
        ("Who directed 51 Dunes?", "Cy Hale"),
        ("Who played Princess Ilsa?", "Mary Dunn"),
        ("Who is Paul Orm married to?", "Ida Voss"),
        ("Where is Tolm Foods based?", "Leeds"),
        ("Where is Orm Software based?", "unknown"),
        ("Where are the headquarters of Esk Trains?", "Derby"),
    ],
)
def test_an_article_says_it_of_its_topic(kb, question, expected):
    assert str(kb.ask(question)) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who founded Dorn?", "John Hale"),
        ("Who is the founder of Dorn?", "John Hale"),
        ("Where was Moss founded?", "Leeds"),
        ("Where are the headquarters of Kell University?", "Kell"),
        ("Which company is Dart produced by?", "Hale Brothers"),
        ("Who directed Tides?", "Paul Orm"),
        ("Who is Ann Lee married to?", "Bo Dunn"),
    ],
)
def test_what_a_question_takes_for_granted_is_listed(kb, question, expected):
    answer = kb.ask(question)
    assert str(answer) == expected
    assert answer.assumptions


@pytest.mark.parametrize(
    "question",
    [
        "What did John Hale found?",
        "Who makes Dart?",
        "Which company is Swift produced by?",
        "Who directed Waves?",
        "Who is Tom Voss married to?",
        "Is Ann Lee married to Bo Dunn?",
        "Where does Ann Lee live?",
    ],
)
def test_nothing_more_follows(kb, question):
    assert kb.ask(question).status == "unknown"


def test_a_bare_name_is_not_the_river_of_that_name():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Ostra is a city. Kell lies on the Ostra River. Ann crossed the Ostra river.")
        assert kb.ask("Is Ostra a river?").status == "no"
        assert kb.ask("Is the Ostra a river?").status == "yes"


def test_of_two_namesakes_a_question_means_the_one_that_more_articles_name(tmp_path):
    articles = {
        "Velm (country)": "Velm is a country. Its capital is Orm. It is old. It is cold.",
        "Velm (state)": "Velm is a state. Its capital is Kell.",
        "Esk": "Esk is a town in the state of Velm.",
    }
    lines = (json.dumps({"title": title, "text": text}) for title, text in articles.items())
    (source := tmp_path / "articles.jsonl").write_text("\n".join(lines))
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(source, jobs=1)
        answer = kb.ask("What is the capital of Velm?")
        assert [str(a) for a in (answer, *answer.alternatives)] == ["Kell", "Orm"]


def test_a_date_that_was_read_before_is_still_a_date():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Bo left on 21 October 2014. Ann died on 21 October 2014 in Kell, aged 98.")
        assert str(kb.ask("Where did Ann die?")) == "Kell"
        assert str(kb.ask("When did Ann die?")) == "21 October 2014"


def test_a_first_word_before_the_name_of_a_model():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Early 3DS games were cheap. New 3D films won. Most 2D games sold well.")
        assert kb.ask("Did a film win?").status == "yes"


def test_a_list_of_bearings_is_no_row_of_appositives():
    with nelsp.KnowledgeBase() as kb:
        kb.read(
            "Velm is bordered by Austria in the southwest, Hungary in the south, Ukraine in the"
            " east, Poland in the north and Czech Republic in the northwest."
        )
        assert len(kb.ask("What borders Velm?").values) == 5


def test_a_capital_city_is_a_capital_though_its_first_word_is_taken_for_an_adjective():
    with nelsp.KnowledgeBase() as kb:
        city = 'c: type(city) quality(capital) of("Velm") det(the)'
        kb.read("Velm is a country.")
        kb.correct("Velm is a country.", f'b: type(be) arg1("Orm") arg2({city})')
        assert str(kb.ask("What is the capital of Velm?")) == "Orm"


@pytest.mark.parametrize(
    ("question", "expected", "alternatives"),
    [
        ("What is the population of Velm?", "unknown", ["900"]),
        ("Who is Ann Lee married to?", "unknown", ["Bo Dunn"]),
        ("Which state is Velm in?", "Orm", []),
        ("What is the length of Velm?", "40 km", []),
    ],
)
def test_a_namesake_of_the_same_kind_does_not_answer_for_the_subject_of_an_article(
    question, expected, alternatives, tmp_path
):
    articles = {
        "Velm": "Velm is a city in Esk.",
        "Velm, Orm": "Velm is a city in the state of Orm. Its population is 900.",
        "Velm (river)": "Velm is a river. It is 40 km long.",
        "Ann Lee": "Ann Lee (born 2 May 1951) is a poet.",
        "Ann Lee (singer)": "Ann Lee (born 3 June 1980) is a singer. She is married to Bo Dunn.",
    }
    lines = (json.dumps({"title": title, "text": text}) for title, text in articles.items())
    (source := tmp_path / "articles.jsonl").write_text("\n".join(lines))
    with nelsp.KnowledgeBase() as kb:
        kb.read_all(source, jobs=1)
        answer = kb.ask(question)
        assert [str(a) for a in (answer, *answer.alternatives)] == [expected, *alternatives]
