"""Where sentences end, which of them a text asserts, and that nothing of the text is lost."""

import random
import re
from collections import Counter

import pytest

import nelsp
from nelsp.language.words.layout import paragraphs
from nelsp.language.words.sentences import divide, split_sentences

# A bar marks each end. A text without one is a single sentence.
TEXTS = """\
Tam founded Dorn Ltd. | Runa is a nurse.
Tam works for Dorn, Inc. | Runa sings.
Tam lives in the U.S. | Runa lives in Orwick.
Tam lives in the U.S. | Dogs bark.
Tam visited Peru and the U.S. | Runa is a nurse.
Tam lives in Washington, D.C. | Runa and Bo live in Orwick.
Karl fought in World War I. | Tam fought in World War II.
Ann has blood of type B. | Runa is a nurse.
Kale is rich in vitamin K. | Farmers grow it.
The heir was Otto I. | Runa, a nurse, is his niece.
Bo met Karl Voss Jr. | Runa is a nurse.
The shop is on Mill St. | Runa owns the shop.
The shop opens at 9 a.m. | Runa works there.
Bo sells pots, pans, etc. | Runa sings.
The pond has a depth of 30 m. | 400 ducks live on it.
If X is red then Y likes X. | Rex is red.
Ann is a sales rep. | She sings.
The answer was no. | Bo left.
Ann plays R&B. | Around noon she stops.
Is Kell a town? | It is! | Ann lives there.
ann sings. | bo dances.
Ann sings. | (Bo does not.) | Cy dances.
The U.S. Army is large.
In 1990 the U.S. Army was large.
Tam joined the U.S. Army in 1990 and served in Peru.
Tam visited two U.S. Army bases in Peru.
Tam said the U.S. Army is large.
Tam says that the U.S. Navy is large.
The man who joined the U.S. Army is tall.
When Tam left, the U.S. Army was large.
The base used by the U.S. Army is large.
Tam left and the U.S. Army followed him.
Tam served in the U.S. Army from 1944 to 1946 (in Peru). | He was a cook.
John F. Kennedy was a president.
Ann read a book by John F. Kennedy published in 1956.
Ann met J. R. R. Tolkien and A. Lee in St. Louis.
Ann lives in Fort St. John, and Dr. Voss is her doctor.
Karl Voss Jr. Park is a park.
Dorn Ltd. is a firm.
Ann met Dorn Inc. CEO Bo Lund.
The song was No. 1 in Oct. 1990.
Lund et al. (2002) found that E. coli is common.
It was built c. 1900 by Mr. Lund, i.e. Ann's father.
Ann Lee (b. 1950) is a poet.
Whizz! is a show.
The case of Lund v. Voss is old.
The tool costs $3.50 at shop.example.org today."""


@pytest.mark.parametrize("marked", TEXTS.splitlines())
def test_sentences_end_at_the_bars(marked):
    found = split_sentences(marked.replace(" | ", " "))
    assert [sentence.text for sentence in found] == marked.split(" | ")


UNASSERTED = [
    'Bo said, "Ann sings. Cy sings. Di sings." Ed sings.',
    "“Ann sings. Cy sings. Di sings,” said Bo. Ed sings.",
    "Bo wrote: ‘Ann sings. Cy sings. Di sings.’ Ed sings.",
    '"Ann sings." Ed sings.',
    'Bo said, "Ann sings.\n\n"Cy sings.\n\n"Di sings."\n\nEd sings.',
    'Bo said, "Ann sings.\n\nCy sings.\n\nDi sings." Ed sings.',
    'Bo said, "Ann sings. Cy sings.\n\nEd sings.',
    "> Ann sings. Cy sings.\n> Di sings.\n\nEd sings.",
    "None of these is true:\n- Ann sings.\n- Cy sings. Di sings.\n\nEd sings.",
    "If it rains:\n\n1. Ann sings.\n\n2. Cy sings.\n\nEd sings.",
    "The following claims are false.\n* Ann sings\n* Cy sings\n\nEd sings.",
    "The following are false: Ann sings. Cy sings.\n\nEd sings.",
    "Bo wrote:\n\nAnn sings. Cy sings.\n\nEd sings.",
    "## Myths\n\n- Ann sings.\n- Cy sings.\n\n## Facts\n\n- Ed sings.",
    "Myths\n\n- Ann sings.\n- Cy sings.\n\nFacts:\n\n- Ed sings.",
    "Either of these holds:\n(a) Ann sings.\n(b) Cy sings.\n\nEd sings.",
]


@pytest.mark.parametrize("text", UNASSERTED)
def test_what_is_quoted_or_under_a_qualifying_lead_in_is_no_fact(text):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask("Who sings?")) == "Ed"


@pytest.mark.parametrize(
    "text",
    [
        "Notes of 3 May:\n- Ed sings.",
        "Bo does not dance.\n- Ed sings.",
        'Bo has a 6" nail. Ed sings. Cy has a 2" nail.',
        'Bo wrote "Gem." Ed sings.',
        "The boys' dog barks. Ed sings. 'Tis the girls' cat.",
    ],
)
def test_other_lists_and_marks_withhold_nothing(text):
    assert not any(sentence.unasserted for sentence in split_sentences(text))


def test_a_lead_in_and_its_list_are_one_paragraph_of_an_article():
    text = "Ann sings.\n\nIf it rains:\n\n- Bo sings.\n\n- Cy sings.\n\nDi sings."
    assert [text[start:end].count("sings") for start, end in paragraphs(text)] == [1, 2, 1]


def test_the_report_lists_the_layout():
    text = "Of Kell\n\n# Kell\n- **Kell** is in [Tolm](http://t.org).[1] ~~Kell is a city.~~\n"
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(text, source="notes")
        assert (report.accepted, report.skipped) == (1, ())
        assert [(mark.line, mark.kind) for mark in report.layout[:4]] == [
            (1, "title"),
            (3, "heading"),
            (4, "bullet"),
            (4, "markup"),
        ]
        assert kb.ask("Is Kell in Tolm?").status == "yes"
        assert kb.ask("Is Kell a city?").status == "unknown"
        assert kb.read(text, source="notes") == report


@pytest.mark.parametrize(
    ("top", "accepted"),
    [
        ("Oss is a town. Kell is a town.<br>", 2),
        ("<p><b>Kell</b> is a town.</p>", 1),
        ("Kell is a town.<ref>Atlas</ref>", 0),
        ("Oss is a town. Kell is a town <img src=k>", 1),
        ("Kell is <s>a town</s>.", 0),
    ],
)
def test_a_first_paragraph_that_ends_in_a_tag_is_no_title(top, accepted):
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(f"{top}\n\nThe Dun is a river.")
    assert report.accepted == accepted + 1
    assert report.accepted + len(report.skipped) == top.count("a town") + 1


WORDS = "Ann|sings|is|a|the|U.S.|Ltd.|B.|St.|It|3|1.|(|)|[2]|.|.|?|...|,|:|\"|“|”|'|é"
MARKS = "\n|\n|\n\n|\r\n|\n- |\n# |\n---\n|\n2. |\t|*|**|_|~~|[a](b.c)|== x ==|>|<!--|-->|\n```\n"
PIECES = f"{WORDS}|{MARKS}|<b>|<br>".split("|")


def random_text(chance):
    pieces = chance.choices(PIECES, k=chance.randint(0, 30))
    return "".join(piece + chance.choice(("", " ", " ")) for piece in pieces)


def characters(*texts):
    return Counter("".join("".join(texts).split()))


def test_every_character_is_in_one_sentence_or_in_the_layout():
    chance = random.Random(0)
    for _ in range(3000):
        text = random_text(chance)
        sentences, layout = divide(text)
        assert characters(*(part.text for part in (*sentences, *layout))) == characters(text), text
        lines = re.split(r"\r\n?|\n", text)
        assert all(lines[p.line - 1][p.column - 1] == p.text[0] for p in (*sentences, *layout))


ASSERTING = [
    "{} sings. ",
    "{} sings.\n",
    "\n\n{}\nsings.\n\n",
    "\n\n- {} sings\n\n",
    "\n\n1. {} sings.\n\n",
    "**{}** sings.[3] ",
    "[{}](http://a.org/b) sings. ",
    "{} <!-- never --> sings. ",
    "Tam founded Dorn Ltd. {} sings. ",
]
WITHHOLDING = [
    "\n\n# {} sings\n\n",
    "\n\n{} sings\n=====\n\n",
    "~~{} sings.~~ ",
    "<!-- Note.\n\n{} sings.\n-->\n",
    "\n```text\n\n{} sings.\n```\n",
    "\n\n> {} sings.\n\n",
    "\n\nThese are false:\n- {} sings.\n\n## Notes\n\n",
    "Of {} of the. ",
]


@pytest.mark.parametrize("seed", range(12))
def test_each_statement_of_a_document_is_proved_or_reported_at_its_line(seed):
    chance = random.Random(seed)
    shapes = chance.choices(ASSERTING + WITHHOLDING, k=12)
    shape_of = {f"Zo{letter}": shape for letter, shape in zip("bcdfgklmnprt", shapes, strict=True)}
    text = "".join(shape.format(name) for name, shape in shape_of.items())
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(text.replace("\n", chance.choice(("\n", "\r\n"))))
        proved = {str(value) for value in kb.ask("Who sings?").values}
    assert proved == {name for name, shape in shape_of.items() if shape in ASSERTING}, text
    for name in shape_of.keys() - proved:
        (told,) = (part for part in (*report.skipped, *report.layout) if name in part.text)
        line = told.line + told.text.count("\n", 0, told.text.index(name))
        assert name in text.split("\n")[line - 1], text


def test_the_report_accounts_for_every_sentence():
    chance = random.Random(1)
    with nelsp.KnowledgeBase() as kb:
        for _ in range(100):
            report = kb.read(text := random_text(chance))
            sentences, layout = divide(text)
            told = (*report.skipped, *report.conflicts, *report.layout)
            assert report.accepted + len(told) == len(sentences) + len(layout), text


@pytest.mark.parametrize(
    "piece", ["A. ", ". ", '"a ', "(", "*a ", "[a](", "- a:\n", "1:", ".[1]", "<!--", "```\n"]
)
def test_long_repetitive_text_is_all_accounted_for(piece):
    sentences, layout = divide(text := piece * 10_000 + "x")
    assert characters(*(part.text for part in (*sentences, *layout))) == characters(text)
