"""Questions that share their words with a text, which gives them no answer or another one."""

from itertools import chain

import pytest

import nelsp

FEE = "The fee was 10 dollars. The fee is now 12 dollars."
REVENUE = "Revenue was 4 million dollars in 2019. Revenue was 6 million dollars in 2020."
SALES = "Dorn sold 900 cars in 2021, down from 1200 in 2020."
STORM = "The storm killed 14 people in Cuba and 3 in Haiti."
PRICE = "Dorn paid 54 dollars per share for Acme."
TICKET = "The ticket costs 20 dollars for adults and 10 dollars for children."
PORTRAIT = "The museum acquired a portrait painted in 1650."
PENSION = "All staff receive a pension. This does not apply to temporary staff."
LEAVE = "Employees receive 25 days of leave. Part-time employees receive 12 days of leave."
MOVES = "Anna moved to Paris in 1920 and to London in 1935."
SEGMENTS = (
    "Dorn's revenue was $200 million in 2023. Dorn's revenue in Spain was $45 million in 2023."
)
RISE = "Dorn's revenue rose from $10 million in 2020 to $18 million in 2023."
FORD = "Henry Ford founded the Ford Motor Company."
RATES = "The bank did not raise rates. In June the bank raised rates."
VEIL = "Visitors may enter the shed with a veil."

CASES = {
    "conditions of a permission": [
        (VEIL, "May visitors enter the shed?", "unknown"),
        (VEIL, "May visitors enter the shed with a veil?", "yes"),
        (VEIL, "May visitors enter the shed with a hat?", "unknown"),
        ("Guests may swim with a cap.", "May guests swim?", "unknown"),
    ],
    "values at other times": [
        (FEE, "What is the fee?", "12 dollars"),
        ("The fee is $50.", "Is the fee $50?", "yes"),
        ("The fee is $50.", "Is the fee $60?", "no"),
        (FEE, "What was the fee?", "10 dollars"),
        (FEE, "Is the fee 10 dollars?", "no"),
        (REVENUE, "What was revenue in 2019?", "4 million dollars"),
        (REVENUE, "What was the revenue in 2020?", "6 million dollars"),
        ("The deadline was Monday. The deadline is now Friday.", "What is the deadline?", "Friday"),
        ("The crowd was 500 in 1900. The crowd is 800 today.", "What is the crowd?", "800"),
        ("Dorn paid a dividend last year.", "Did Dorn pay a dividend this year?", "unknown"),
        ("Dorn paid a dividend this year.", "Did Dorn pay a dividend this year?", "yes"),
    ],
    "some and all": [
        ("Some products do not contain nuts.", "Do any products contain nuts?", "unknown"),
        (
            "Tom did not attend the fair. Anna attended the fair.",
            "Did anyone attend the fair?",
            "yes",
        ),
        ("Ann did not check all the invoices.", "Did Ann check any invoices?", "unknown"),
        ("Dorn cancelled all flights to Rome.", "Did Dorn cancel all flights?", "unknown"),
        ("Dorn cancelled all flights to Rome.", "Did Dorn cancel all flights to Rome?", "yes"),
        ("At Dorn, all clerks get a bonus. Al is a clerk.", "Does Al get a bonus?", "unknown"),
        ("Three of the 90 passengers survived.", "Did the passengers survive?", "unknown"),
        ("Sales doubled from 2015 to 2020.", "Did sales double in 2017?", "unknown"),
        ("Sales doubled from 2015 to 2020.", "Did sales double from 2015 to 2020?", "yes"),
        ("Dorn owns 2 percent of Apple.", "Who owns Apple?", "unknown"),
    ],
    "amounts": [
        (SALES, "How many cars did Dorn sell in 2020?", "unknown"),
        (SALES, "How many cars did Dorn sell in 2021?", "900"),
        (STORM, "How many people did the storm kill?", "unknown"),
        (STORM, "How many people did the storm kill in Haiti?", "3"),
        (
            "Dorn has 40 stores in Europe and Asia.",
            "How many stores does Dorn have in Asia?",
            "unknown",
        ),
        ("The van costs 200 dollars less than the car.", "How much does the van cost?", "unknown"),
        (
            "The school has 30 fewer teachers than Eton.",
            "Does the school have 30 teachers?",
            "unknown",
        ),
        ("Dorn bought two dozen trucks.", "Did Dorn buy two trucks?", "unknown"),
        ("Dorn published its 2019 reports.", "How many reports did Dorn publish?", "unknown"),
        (PRICE, "How much did Dorn pay for Acme?", "54 dollars per share"),
        (PRICE, "Did Dorn pay less than 100 dollars for Acme?", "unknown"),
        (PRICE, "Did Dorn pay 54 dollars per share?", "yes"),
        (TICKET, "How much does the ticket cost for children?", "10 dollars"),
    ],
    "figures that hold only in part": [
        (SEGMENTS, "Was Dorn's revenue $45 million in 2023?", "unknown"),
        (SEGMENTS, "What was Dorn's revenue in 2023?", "200 million dollars"),
        (RISE, "Was Dorn's revenue $18 million in 2020?", "unknown"),
        (RISE, "What was Dorn's revenue in 2020?", "10 million dollars"),
        ("Entry is free for children under 5.", "Is entry free for children under 12?", "unknown"),
        ("The fee is $50 for residents.", "Is the fee $50 for non-residents?", "unknown"),
        ("Parking costs $2 per hour.", "How much does parking cost?", "$2 per hour"),
    ],
    "what a wh-word asks for": [
        ("Dorn paid Acme 3 million dollars.", "Who did Dorn pay?", "unknown"),
        ("Anna has worked for Dorn for ten years.", "Who has Anna worked for?", "Dorn"),
        ("Diocletian was an emperor.", "Who was the emperor?", "Diocletian"),
        ("Paul died at 84.", "Where did Paul die?", "unknown"),
        ("Paul died in prison.", "Where did Paul die?", "prison"),
        ("Anna was born in poverty.", "Where was Anna born?", "unknown"),
        ("The report was published in English.", "Where was the report published?", "unknown"),
        ("Tom was arrested for fraud on Monday.", "Why was Tom arrested?", "for fraud"),
        (
            "The shop is open from Monday to Friday.",
            "When is the shop open?",
            "from Monday to Friday",
        ),
    ],
    "dates of other events": [
        ("Tom died three days after the accident on 5 May.", "When did Tom die?", "unknown"),
        ("Tom died two years after the war ended in 1945.", "Did Tom die in 1945?", "unknown"),
        (
            "Ann made a film about the invasion of Kell in 1944.",
            "Did Ann make a film in 1944?",
            "unknown",
        ),
        ("Dorn promised a ban on lead by 2035.", "When did Dorn promise a ban?", "unknown"),
        (PORTRAIT, "When did the museum acquire the portrait?", "unknown"),
        (PORTRAIT, "When was the portrait painted?", "1650"),
        (
            "The court overturned a law passed in 1994.",
            "When did the court overturn the law?",
            "unknown",
        ),
    ],
    "what need not be so": [
        ("The council ruled out a tax increase.", "Was there a tax increase?", "unknown"),
        ("The union called off the strike.", "Was there a strike?", "unknown"),
        ("The union survived a strike.", "Was there a strike?", "yes"),
        ("The update may not work on phones.", "Can the update work on phones?", "unknown"),
        ("You can cancel at any time before shipping.", "Can you cancel at any time?", "unknown"),
    ],
    "denials": [
        ("Dorn initially refused to pay the fine.", "Did Dorn pay the fine?", "unknown"),
        (RATES, "Did the bank raise rates?", "unknown"),
        (RATES, "When did the bank raise rates?", "unknown"),
        ("Dorn changed its name to Acme in 2021.", "Is Dorn Acme?", "unknown"),
        ("Dorn sells laptops, but Acme does not.", "Does Acme sell laptops?", "no"),
    ],
    "exceptions in a later sentence": [
        (PENSION, "Do temporary staff receive a pension?", "unknown"),
        (PENSION, "Do staff receive a pension?", "yes"),
        (
            f"{PENSION} Al is a temporary clerk. Every clerk is staff.",
            "Does Al receive a pension?",
            "unknown",
        ),
        (LEAVE, "Do part-time employees receive 25 days of leave?", "unknown"),
        (LEAVE, "How many days of leave do part-time employees receive?", "12 days"),
        (LEAVE, "How many days of leave do employees receive?", "25 days"),
    ],
    "what has ended": [
        ("Anna sold her house.", "Does Anna have a house?", "unknown"),
        ("Anna painted her house.", "Does Anna have a house?", "yes"),
        ("Dorn fired its chairman, Bob Lyle.", "Who is the chairman of Dorn?", "unknown"),
        ("Dorn praised its chairman, Bob Lyle.", "Who is the chairman of Dorn?", "Bob Lyle"),
    ],
    "pairs of phrases": [
        (MOVES, "When did Anna move to London?", "1935"),
        (MOVES, "Did Anna move to Paris in 1935?", "unknown"),
        (
            "Dorn flies from Oslo to Rome and from Paris to Madrid.",
            "Does Dorn fly from Oslo to Madrid?",
            "unknown",
        ),
        (
            "The fee is 40 dollars for adults and 15 dollars for children.",
            "What is the fee for children?",
            "15 dollars",
        ),
    ],
    "who did what": [
        ("Maria Lund was given a medal by the king.", "What did the king give?", "a medal"),
        ("Maria Lund was given a medal by the king.", "Who was given a medal?", "Maria Lund"),
        ("Tom was paid 900 dollars by Dorn.", "How much did Dorn pay?", "900 dollars"),
        (
            "Police arrested a man selling drugs near the station.",
            "Did police sell drugs?",
            "unknown",
        ),
        ("Kell was taken by neither the Danes nor the Scots.", "Who took Kell?", "unknown"),
        ("One pilot died. The other pilot survived.", "Did the other pilot die?", "unknown"),
        ("One pilot died. The other pilot survived.", "Did the other pilot survive?", "yes"),
        ("Version 2.1 supports encryption.", "Does version 2.10 support encryption?", "unknown"),
        ("Version 2.10 supports encryption.", "Does version 2.10 support encryption?", "yes"),
    ],
    "lists and pronouns": [
        (
            "The crash killed the pilot, a nurse and a child.",
            "Who did the crash kill?",
            "the pilot, a child, a nurse",
        ),
        (
            "Guests can take either a bus or a taxi.",
            "Can guests take both a bus and a taxi?",
            "unknown",
        ),
        ("Dorn and Acme are based in Oslo and Rome.", "Where is Dorn based?", "unknown"),
        ("France exports wine and Germany cars.", "Does France export cars?", "unknown"),
        (f"{FORD} Ford employs 900 people.", "Does Henry Ford employ 900 people?", "unknown"),
        (
            f"{FORD} He built a car. He wrote a book. Ford died in 1947.",
            "When did Henry Ford die?",
            "1947",
        ),
        ("Anna has a sister. She lives in Rome.", "Where does Anna live?", "unknown"),
    ],
}


@pytest.fixture(scope="module")
def kb():
    with nelsp.KnowledgeBase() as kb:
        yield kb


@pytest.mark.parametrize(("text", "question", "expected"), [*chain(*CASES.values())])
def test_answers(kb, text, question, expected):
    report = kb.read(text, source="text")
    try:
        assert text == RATES or not report.conflicts
        assert str(kb.ask(question)) == expected
    finally:
        kb.forget("text")


def test_two_present_values_conflict(kb):
    report = kb.read("The toll is 10 dollars. The toll is 12 dollars.", source="tolls")
    assert [conflict.position for conflict in report.conflicts] == [2]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Unemployment was 5% in 2022.", "The temperature is 25 degrees."),
        ("The dose is 500 mg for adults.", "The dose is 250 mg for children."),
        ("The tax rate is 20% in Britain.", "The tax rate is 23% in Ireland."),
        ("The laptop costs $900 with a bag.", "The laptop costs $1,100 with a dock."),
        ("Parking costs $2 per hour.", "Parking costs $15 per day."),
        ("The rent is $50 a day.", "The rent is $280 a week."),
        ("Revenue was $12 million in Europe.", "Revenue was $18 million in Asia."),
        ("Dorn had 50 stores at the start of 2023.", "Dorn had 60 stores at the end of 2023."),
    ],
)
def test_figures_on_other_terms_both_hold(first, second):
    with nelsp.KnowledgeBase() as kb:
        assert kb.read(f"{first} {second}").accepted == 2
        assert [str(claim.verdict) for claim in kb.verify(f"{first} {second}")] == ["supported"] * 2


def test_who_someone_was_is_not_answered_by_the_name():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Diocletian was an emperor.")
        assert str(kb.ask("who was emperor diocletian?")) != "Diocletian"
