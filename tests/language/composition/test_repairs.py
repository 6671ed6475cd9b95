"""Sentences whose tree is easily got wrong, and subjects that may stand for a whole kind."""

import pytest

import nelsp

HISTORIANS = "The historian Ann Lee sang. The historian Bo Dunn danced."
SURVEY = """In the meantime, on May 3, 1811, a survey led by the Danish geologist Henrik Dahl \
directed steam at copper wire inside a jar."""
EXPENSES = """Any expense over $500 must be approved by a director.
The Rome trip is an expense. The Rome trip costs $900.
The York trip is an expense. The York trip costs $400."""
CASES = [
    # Main clauses
    ("The motion, which was proposed by Councillor Judith Penn, passed by eleven votes to four "
     "after a three-hour debate.", "Who proposed the motion?", "Judith Penn"),
    ("The motion, which was proposed by Councillor Judith Penhallow, passed by eleven votes to "
     "four after a three-hour debate.", "Who proposed the motion?", "Judith Penhallow"),
    ("Located within Esk County, Ordinary is on Tolm Route 32.", "Is Ordinary in Esk County?",
     "yes"),
    ("Six years later Acme bought Fenlow Controls, which made sensors, for £5 million.",
     "How much did Acme pay for Fenlow Controls?", "5 million GBP"),
    ("Grebes are not ducks and also not geese. Pi is a grebe.", "Is Pi a goose?", "no"),
    ("Tides was directed, written, and produced by Ann Lee.", "Who wrote Tides?", "Ann Lee"),
    ("Bo has yet to pay the fee.", "Must Bo pay the fee?", "unknown"),
    ("The storm hit Kell, killing five people.", "How many people did the storm kill?", "5"),
    ("The storm did not hit Kell, killing five people.", "Did the storm kill people?", "unknown"),
    ("The Dorn has been installed in more than 3,000 villages.",
     "The Dorn has been installed in fewer than 2,000 villages.", "no"),
    # Titles and names
    ("Kell is the capital of Tolm and the principal city of Esk District.",
     "Is Esk District the capital of Tolm?", "no"),
    (HISTORIANS, "Did Ann Lee dance?", "unknown"),
    (SURVEY, "Is Henrik Dahl a survey?", "unknown"),
    (SURVEY, "Is Henrik Dahl a geologist?", "yes"),
    ("The Drifters are a band. Ann likes The Drifters.", "Does Ann like a band?", "yes"),
    ("Hague is a poet. Ann likes The Hague.", "Does Ann like a poet?", "unknown"),
    (HISTORIANS, "Is Bo Dunn a historian?", "yes"),
    ("The park is named for author Tam Roe, a Kell native.", "Is Tam Roe a park?", "unknown"),
    ("In 1986, Ann married professional tennis player John Roe, with whom she had three children.",
     "Who did Ann marry?", "John Roe"),
    ("Ann Lee was managing director of Dorn from 1980 to 1995.",
     "Who was managing director of Dorn in 1990?", "Ann Lee"),
    ("Ann Rice (born Bo Allen; October 4, 1941) is an author.", "When was Ann Rice born?",
     "October 4, 1941"),
    ("Ann Lee, known professionally as Runa, is a singer.", "Is Runa a singer?", "yes"),
    ("Private Lives is a comedy.", "Name a comedy.", "Private Lives"),
    ("Bo Lee is a former arms dealer and author.", "Is Bo Lee an author?", "unknown"),
    ("The capital of Tolm is Kell, formerly Ostrey.", "Is Kell in Ostrey?", "unknown"),
    ("Ann closed the Kell Street Baths. The baths, which opened in 1908, were old.",
     "When did the Kell Street Baths open?", "1908"),
    # Kinds
    ("A unitary state, Tolm is a republic.", "Is Tolm a republic?", "yes"),
    ("A judge never tells lies. Ann is a judge.", "Does Ann tell lies?", "no"),
    ("People who supported the Whigs did not get a seat. William Dunn supported the Whigs.",
     "Did William Dunn get a seat?", "no"),
    ("Guests either pay or leave. Ann does not pay. Ann does not leave.", "Is Ann a guest?", "no"),
    ("All staff not on leave get a badge. Al is staff. Al is on leave.", "Does Al get a badge?",
     "unknown"),
    ("The Dun Bridge is a bridge over the Dun connecting both campuses. Orm is a campus.",
     "Does the Dun Bridge connect Orm?", "unknown"),
    ("People who have a lot of money own a boat. John Lee has money.", "Does John Lee own a boat?",
     "unknown"),
    # Rules
    ("If you are late, you must pay a fine. John Lee is late.", "Must John Lee pay a fine?", "yes"),
    ("If Sam is a teacher, then they are on the payroll. Sam is a teacher.",
     "Is Sam on the payroll?", "yes"),
    ("If someone can make cookies and muffins, they are a baker. "
     "Luke can make cookies and muffins.", "Is Luke a baker?", "yes"),
    (EXPENSES, "Must the Rome trip be approved by a director?", "yes"),
    (EXPENSES, "Must the York trip be approved by a director?", "unknown"),
    ("Employees must submit receipts within 30 days. Al is an employee.",
     "When must Al submit receipts?", "30 days"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_answers(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        assert not kb.read(text).skipped
        assert str(kb.ask(question)) == expected
