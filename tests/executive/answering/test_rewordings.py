import pytest

import nelsp
from nelsp.errors import InputError

SALE = "Acme sold Dorn to Harrow in 2020."


@pytest.fixture
def kb():
    with nelsp.KnowledgeBase() as kb:
        yield kb


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (SALE, "Who bought Dorn?", "Harrow"),
        (SALE, "When was Dorn purchased?", "2020"),
        (SALE, "Did Acme buy Dorn?", "unknown"),
        ("Dorn belongs to Acme.", "Who owns Dorn?", "Acme"),
        ("Ann is in Paris.", "Does Ann lie?", "unknown"),
        ("Kell is in Tolm.", "Does Kell lie in Tolm?", "yes"),
        ("Ann left her works to the city.", "Did Ann leave?", "unknown"),
        ("Ann left her works to the city in 1990.", "When did Ann leave?", "unknown"),
        ("Ann left the company in 2014 to start a farm.", "When did Ann leave?", "2014"),
        ("Ann left the company to her son.", "Did Ann leave?", "unknown"),
        ("Ann left the city.", "Did Ann leave?", "yes"),
        ("Four cylinder engines are common.", "Are there four engines?", "unknown"),
        ("Dorn hired a high school teacher.", "Did Dorn hire a high teacher?", "unknown"),
        ("The price was reduced by 30%.", "What reduced the price?", "unknown"),
        ("The price was cut by half.", "What cut the price?", "unknown"),
        ("The bill was passed by a wide margin.", "Who passed the bill?", "unknown"),
        ("Kell was run by a majority of monks.", "Who ran Kell?", "monks"),
        ("The goods were sent by rail.", "Who sent the goods?", "unknown"),
        ("The goods were sent by rail.", "How were the goods sent?", "rail"),
        ("Tides is a 1980 American prison drama film.", "Is Tides an American film?", "yes"),
        ("Ann was hit by a car.", "What hit Ann?", "a car"),
        ("The house was built by the river.", "Who built the house?", "unknown"),
        ("The valley was formed by the river.", "What formed the valley?", "the river"),
        ("The bridge was finished by Christmas.", "Who finished the bridge?", "unknown"),
        ("The bridge was finished by Christmas.", "When was the bridge finished?", "by Christmas"),
        ("The boom was caused by the end of war.", "What caused the boom?", "the end of war"),
        ("Ann grew tomatoes.", "Who grew?", "unknown"),
        ("Ann won the race.", "Did Ann win?", "yes"),
        ("Rex is a poodle.", "Is Rex an animal?", "yes"),
        ("Rex is an animal.", "Is Rex a poodle?", "unknown"),
        ("Rex is a poodle. Rex is not an animal.", "Is Rex an animal?", "no"),
        ("Rex is a poodle. Every animal eats.", "Does Rex eat?", "yes"),
        ("Every rich city is a metropolis. Kell is a city.", "Is Kell a metropolis?", "unknown"),
        ("Rex is dead.", "Is Rex alive?", "no"),
        ("Ann invented Zip.", "Who is the inventor of Zip?", "Ann"),
        ("Ann managed Acme.", "Who is the manager of Acme?", "unknown"),
        ("Dorn is a maker of pumps.", "Is Dorn a person?", "unknown"),
        ("Ann built a stone bridge.", "What did Ann build?", "a stone bridge"),
        ("Bo's father sings.", "Who is the father of Bo?", "unknown"),
        ("Tides is a tragedy written by Ann Lee.", "What is Tides?", "a tragedy"),
    ],
)
def test_answers(kb, text, question, expected):
    kb.read(text)
    assert str(kb.ask(question)) == expected


def test_what_is_taken_for_granted_is_listed(kb):
    kb.read("Rex is a poodle. Everyone who sings dances. Mary sings.")
    assert "poodle" in kb.ask("Is Rex a dog?").assumptions[0]
    assert kb.ask("Does Mary dance?").assumptions == ("Mary is a person.",)


@pytest.mark.parametrize("settings", [{"theories": ()}, {"logic": "rules"}])
def test_wordnet_can_be_off(settings):
    with nelsp.KnowledgeBase(**settings) as kb:
        kb.read("Rex is a poodle.")
        assert kb.ask("Is Rex a dog?").status == "unknown"


def test_one_line_joins_words_in_every_tense_and_voice(tmp_path):
    (tmp_path / "words.theory").write_text("synonym hire recruit\nconverse teach learn.from\n")
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        kb.read("Bo was hired by Acme in 2001. Acme will hire Ann. Tam teaches Ivo.")
        kb.load(tmp_path / "words.theory")
    with nelsp.KnowledgeBase(tmp_path / "kb") as kb:
        assert str(kb.ask("When did Acme recruit Bo?")) == "2001"
        assert str(kb.ask("Who will Acme recruit?")) == "Ann"
        assert str(kb.ask("Does Ivo learn from Tam?")) == "yes"
        assert str(kb.ask("Does Tam learn from Ivo?")) == "unknown"
        assert "converse teach learn.from" in kb.export(to="fol")


@pytest.mark.parametrize("line", ["synonym hire", "converse a b c", "counts population"])
def test_a_faulty_declaration_shows_how_to_write_it(kb, tmp_path, line):
    (tmp_path / "words.theory").write_text(line)
    with pytest.raises(InputError, match="like this"):
        kb.load(tmp_path / "words.theory")


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee destroyed Kell in 1921.",
        "Kell was destroyed by Ann Lee in 1921.",
        "Ann Lee, who destroyed Kell in 1921, sings.",
        "Kell, destroyed in 1921 by Ann Lee, is small.",
    ],
)
def test_rewording_a_sentence_changes_no_answer(kb, text):
    kb.read(text)
    assert str(kb.ask("Who destroyed Kell?")) == "Ann Lee"
    assert str(kb.ask("When was Kell destroyed?")) == "1921"
    assert kb.ask("Did Kell destroy Ann Lee?").status == "unknown"


def test_a_word_that_only_a_question_had_is_found_once_it_is_read():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Ann is a cook.")
        assert kb.ask("What did Ann whittle?").status == "unknown"
        kb.read("Ann whittled a spoon.")
        assert str(kb.ask("What did Ann whittle?")) == "a spoon"


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("The Harlow Mill was rebuilt in 1884.", "When was the Harlow Mill built?"),
        ("The Kell Bridge was reconstructed in 1950.", "When was the Kell Bridge built?"),
        ("The Dorn Museum reopened in 1990.", "When did the Dorn Museum open?"),
        ("The Dorn Museum re-opened in 1990.", "When did the Dorn Museum open?"),
        ("The Dorn Club was re-established in 1990.", "When was the Dorn Club founded?"),
        ("Tides was re-released in 2004.", "When was Tides released?"),
        ("Ann Lee remade Tides.", "Who made Tides?"),
    ],
)
def test_doing_it_again_is_not_the_first_time(kb, text, question):
    assert kb.read(text).accepted
    assert kb.ask(question).status == "unknown"


@pytest.mark.parametrize("word", ["only", "just", "merely"])
def test_being_one_thing_is_not_being_only_that(kb, word):
    kb.read(f"Ann Lee is an actress. Bo Lind is {word} a clerk.")
    claims = kb.verify(f"Ann Lee is {word} an actress. Bo Lind is {word} a clerk.")
    assert [claim.verdict for claim in claims] == ["unsupported", "supported"]
