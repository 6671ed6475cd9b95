"""Answers that take one step of everyday knowledge, and those that such a step must not give."""

import datetime
import random

import pytest

import nelsp
from nelsp.executive.answering.periods import age_at, time_between

FAMILY = """Mary Lind is the mother of Tom. Her daughter Sue is a vet. Sue is married to Omar.
Jonah is the son of Sue. Rob is Tom's stepfather. Eve is Tom's former wife."""
POSTS = """Carol Whit took over from Dennis Amory in 2021.
Ines Carvell beat Mika Torsen in the final. Sam Cole beat Paul Dorn with a stick.
Tom Reed replaced the battery. Orion bought Bella from Conti.
Ann Holt belongs to the Kell Chess Club. Tarnwell rejected the offer. The trip costs £12."""
PLACES = """Ann Holt was born in Porto. Bo Lind was born in Birmingham.
Cy Dorn was born in Paris, Texas. Di Moss was born at Mercy Hospital in Kell.
Ed Reed lives in Madrid. Helix Labs is based in Zagreb, Croatia. The treaty was signed in Ulm.
Ulm is in Tolm. Lena Vogt was a German painter. Lena Vogt was in Rome.
Tom Webb is an English teacher.
Flo Park was born in Belfast. Gil Roy lives in San Marino. Hal Fox lives in Belgrade.
Ivo Lenz lives in Vatican City."""
DATES = """Bo Lind was born on 3 May 1900 and died on 2 April 1950. Ida Moss was born in 1902.
Ida Moss taught at Kell College from 1930 to 1964. The forum was held from 3 to 5 March 2024.
The railway opened in 1851. The canal opened in 1841.
The treaty was signed between 1801 and 1805."""
RANGES = """The museum is open from Tuesday to Sunday. The shop is open from 9 am to 5 pm.
The meeting was moved from Tuesday to Friday. The tank holds up to 40 litres."""
GYM = "The gym is open from Monday to Friday. Members may also use it on Sundays."
FIGURES = """The Rhine is longer than the Thames. Revenue rose 12% in 2023.
Bella employs 340 people. The population of Kell grew from 900 in 1800 to 15,000 in 1900.
Entry is free on the first Sunday of each month."""
OUTCOMES = """Ida passed away in 2001. Hal was assassinated in Rome. Gus survived the crash.
The meeting was cancelled. Tom passed the exam. Max divorced Nan. Kell is north of Ulm.
The mill is behind the church."""
KETTLE = "The Zephra kettle has a steel body and a plastic lid. The lid is removable."
SIZES = """Mount Orr is 4,200 m high. Mount Kell is 3.9 km high. The X2 costs $799.
The X1 costs $549. Lake Vey has an area of 52 km². The lease runs for three years."""
NOTES = """Zorn is an interpreted language. The report, published in 2008, was not accurate.
Ann Holt was elected mayor of Vell on 5 May 2022. Smoking increases the risk of stroke.
Bo Lind was called a liar."""
CASES = {
    FAMILY: {
        "Who is Sue's brother?": "Tom",
        "Who is Jonah's grandmother?": "Mary Lind",
        "Who was Jonah's uncle?": "Tom",
        "Who is Mary Lind's son-in-law?": "Omar",
        "Does Tom have a sister?": "yes",
        "Does Tom have children?": "unknown",
        "Is Mary Lind a child?": "unknown",
        "What does Jonah do for a living?": "unknown",
        "Is Rob Tom's father?": "unknown",
        "Is Omar Jonah's father?": "unknown",
        "Who is Mary Lind's daughter-in-law?": "unknown",
    },
    POSTS: {
        "Who was Carol Whit's predecessor?": "Dennis Amory",
        "Who lost the final?": "Mika Torsen",
        "Did Sam Cole win?": "unknown",
        "Who is the battery's successor?": "unknown",
        "Did Conti own Bella?": "yes",
        "Does the Kell Chess Club own Ann Holt?": "unknown",
        "Did Tarnwell accept the offer?": "no",
        "Is the trip free?": "no",
    },
    PLACES: {
        "Does Gil Roy live in Italy?": "unknown",
        "Does Ivo Lenz live in Italy?": "unknown",
        "In which country does Hal Fox live?": "unknown",
        "In which country was Ann Holt born?": "Portugal",
        "Was Ann Holt born in Europe?": "yes",
        "Was Flo Park born in Ireland?": "unknown",
        "Is Porto in Portugal?": "unknown",
        "In which country was Bo Lind born?": "unknown",
        "Was Cy Dorn born in France?": "unknown",
        "Was Di Moss born in Kell?": "yes",
        "What country does Ed Reed live in?": "Spain",
        "In which country is Helix Labs based?": "Croatia",
        "Was the treaty signed in Tolm?": "yes",
        "What nationality was Lena Vogt?": "German",
        "Where was Lena Vogt from?": "Germany",
        "What nationality is Tom Webb?": "unknown",
        "What does Tom Webb do?": "an English teacher",
    },
    DATES: {
        "How old was Bo Lind when he died?": "49",
        "At what age did Bo Lind die?": "49",
        "How old was Ida Moss in 1950?": "47 or 48",
        "How old was Bo Lind in 1960?": "unknown",
        "Was Bo Lind alive in 1920?": "yes",
        "Was Bo Lind alive in 1951?": "no",
        "Was Ida Moss alive in 2020?": "unknown",
        "Who is younger, Bo Lind or Ida Moss?": "Ida Moss",
        "Was Ida Moss born after Bo Lind?": "yes",
        "How long did Ida Moss teach at Kell College?": "about 34 years",
        "When did the forum start?": "3 March 2024",
        "How long did the forum last?": "3 days",
        "How long was the treaty signed?": "unknown",
        "Which opened first, the railway or the canal?": "the canal",
        "In which decade did the canal open?": "the 1840s",
    },
    RANGES: {
        "Is the museum open on Thursday?": "yes",
        "Is the museum open on Monday?": "no",
        "What time does the museum open?": "unknown",
        "Is the shop open at 10 am?": "yes",
        "When does the shop close?": "5 pm",
        "Was the meeting moved on Wednesday?": "unknown",
        "Can the tank hold 30 litres?": "yes",
        "Can the tank hold 50 litres?": "no",
        "What is the capacity of the tank?": "40 litres",
    },
    OUTCOMES: {
        "When did Ida die?": "2001",
        "Where did Hal die?": "Rome",
        "Did Gus die in the crash?": "no",
        "Did the meeting take place?": "no",
        "Did Tom fail the exam?": "no",
        "Is Max married to Nan?": "no",
        "Was Nan married to Max?": "yes",
        "Is Ulm south of Kell?": "yes",
        "Where is the mill?": "behind the church",
    },
    GYM: {"Is the gym open on Sunday?": "unknown"},
    FIGURES: {
        "Which is shorter, the Rhine or the Thames?": "the Thames",
        "By how much did revenue rise?": "12 %",
        "How many employees does Bella have?": "340",
        "How many people work for Bella?": "340",
        "What was the population of Kell in 1900?": "15000",
        "When is entry free?": "the first Sunday of each month",
    },
    KETTLE: {"Does it have a steel body?": "yes"},
    "Ann was born on 3 May 1990. Bo was born on 5 May 1990.": {
        "How much older is Ann than Bo?": "2 days",
    },
    SIZES: {
        "How much higher is Mount Orr than Mount Kell?": "300 m",
        "How much more does the X2 cost than the X1?": "250 dollars",
        "How much less does the X2 cost than the X1?": "unknown",
        "How big is Lake Vey?": "52 km²",
        "How long is the lease?": "3 years",
    },
    NOTES: {
        "What kind of language is Zorn?": "an interpreted language",
        "When was the report published?": "2008",
        "When was Ann Holt elected?": "5 May 2022",
        "Does smoking reduce the risk of stroke?": "no",
        "Was Bo Lind called?": "unknown",
    },
}


@pytest.mark.parametrize("text", CASES, ids=lambda text: text[:20])
def test_answers(text):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert {question: str(kb.ask(question)) for question in CASES[text]} == CASES[text]


def test_what_no_sentence_says_is_an_assumption():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Ann Holt was born in Porto.")
        answer = kb.ask("Was Ann Holt born in Portugal?")
    assert answer.assumptions == ("Porto is in Portugal.",)
    assert [sentence.text for sentence in answer.evidence] == ["Ann Holt was born in Porto."]


def test_there_is_none_of_it_without_the_theories():
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.read("Ann Holt was born in Porto.")
        assert kb.ask("Was Ann Holt born in Portugal?").status == "unknown"


def test_ages_and_days_agree_with_the_calendar():
    chance = random.Random(0)
    for _ in range(300):
        first = datetime.date(1900, 1, 1) + datetime.timedelta(chance.randrange(30_000))
        last = first + datetime.timedelta(chance.randrange(400, 30_000))
        age = last.year - first.year - ((last.month, last.day) < (first.month, first.day))
        assert age_at(f"{first:%d %B %Y}", f"{last:%B %d, %Y}") == str(age)
        assert str(age) in age_at(str(first.year), str(last.year)).split(" or ")
        days = chance.randrange(2, 50)
        assert time_between(str(first), str(first + datetime.timedelta(days - 1))) == f"{days} days"
