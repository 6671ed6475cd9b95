"""A word proves only what it says in the sense that it has in its sentence."""

from itertools import chain

import pytest

import nelsp

DRUG = "The drug may cure cancer."
PRISONER = "The prisoner was held in Kell."
PERMIT = "Visitors must have a permit to park."
RISE = "Dorn's revenue rose from $10 million in 2020 to $18 million."

TWO_ROLES = "Orvex is a cure for gout and a poison for cats."

CASES = {
    "objects": [
        ("Dorn employs Ann.", "Does Dorn use Ann?", "unknown"),
        ("Dorn uses Bo Reyes.", "Does Dorn employ Bo Reyes?", "unknown"),
        ("The kiln uses gas.", "Does the kiln employ gas?", "yes"),
        ("Ann let the flat.", "Did Ann allow the flat?", "unknown"),
        ("Bo let Cy leave.", "Did Bo allow Cy to leave?", "yes"),
        ("Ann declined the offer.", "Did Ann drop the offer?", "unknown"),
        ("Sales declined 5%.", "Did sales fall?", "yes"),
        ("The warranty excludes the blades.", "Does the warranty cover the blades?", "no"),
    ],
    "complements of nouns": [
        (TWO_ROLES, "Is Orvex a cure for gout?", "yes"),
        (TWO_ROLES, "Is Orvex a poison for gout?", "unknown"),
        (TWO_ROLES, "Is Orvex a cure for cats?", "unknown"),
        ("Kell is a threat to Tolm. It is a gateway to Dorn.", "What is Kell a threat to?", "Tolm"),
        ("Halden is a school for girls.", "Is Halden an institution for girls?", "yes"),
        ("Kell is home to the Dorn Museum.", "Where is the Dorn Museum?", "Kell"),
    ],
    "a stop with no space": [
        ("Tides is a horror movie.because of it, Ann left.", "Is Tides a horror movie?", "yes"),
    ],
    "bounds": [
        ("The price is over 50 dollars.", "Is the price about 50 dollars?", "unknown"),
        ("The price is over 50 dollars.", "What is the price?", "over 50 dollars"),
        ("The price is at least 50 dollars.", "Is the price roughly 50 dollars?", "unknown"),
        ("The price is about 50 dollars.", "Is the price exactly 50 dollars?", "unknown"),
        ("The price is about 50 dollars.", "Is the price approximately 50 dollars?", "yes"),
        ("The price is 50 dollars.", "Is the price about 50 dollars?", "yes"),
        ("The price is not 50 dollars.", "Is the price about 50 dollars?", "unknown"),
    ],
    "may": [
        (DRUG, "Can the drug cure cancer?", "unknown"),
        (DRUG, "What can the drug cure?", "unknown"),
        (DRUG, "What may the drug cure?", "cancer"),
        ("Zol is a drug. Zol may cure cancer.", "Can Zol cure cancer?", "unknown"),
        ("Drugs may cure cancer.", "Can drugs cure cancer?", "unknown"),
        ("The drug may cause nausea.", "Can the drug cause nausea?", "yes"),
        ("Employees may work from home.", "Can employees work from home?", "yes"),
        ("Cars may use the bridge.", "Can cars use the bridge?", "yes"),
        ("Tickets may be returned.", "Can tickets be returned?", "yes"),
    ],
    "hold": [
        (PRISONER, "Did the prisoner take place in Kell?", "unknown"),
        (PRISONER, "Did the prisoner occur in Kell?", "unknown"),
        (PRISONER, "Was the prisoner in Kell?", "yes"),
        (PRISONER, "Where was the prisoner?", "Kell"),
        ("The festival was held in Kell.", "Did the festival take place in Kell?", "yes"),
        ("The match was held in 1990.", "When did the match take place?", "1990"),
    ],
    "opposites": [
        ("The bus passed.", "Did the bus fail?", "unknown"),
        ("Ann passed the exam.", "Did Ann fail the exam?", "no"),
        ("Ann failed the exam in May.", "Did Ann pass the exam?", "unknown"),
        ("The price rose in May.", "Did the price fall?", "unknown"),
        ("The price rose in May.", "Did the price fall in May?", "no"),
        ("The price rose in May 2020.", "Did the price fall in 2020?", "unknown"),
        ("The price rose sharply by 5%.", "Did the price fall?", "no"),
        ("Kell won the battle in 1702.", "Did Kell lose the battle?", "no"),
        ("Ann lowered the flag.", "Did Ann raise the flag?", "unknown"),
    ],
    "purposes": [
        (PERMIT, "Must visitors have a permit?", "unknown"),
        (PERMIT, "Must visitors have a permit to park?", "yes"),
        ("Visitors need a permit to park.", "Do visitors need a permit?", "unknown"),
        ("Visitors must have a permit.", "Must visitors have a permit?", "yes"),
    ],
    "other senses": [
        ("Ann executed the plan.", "Did Ann kill the plan?", "unknown"),
        ("The king executed the traitor.", "Did the king kill the traitor?", "yes"),
        ("Ann raised the child.", "Did Ann increase the child?", "unknown"),
        ("Dorn raised the price.", "Did Dorn increase the price?", "yes"),
        ("Ann fell.", "Did Ann shrink?", "unknown"),
        ("Ann secured the door.", "Did Ann get the door?", "unknown"),
        ("The ball dropped.", "Did the ball fall?", "yes"),
        ("Ann beat the eggs.", "Did Ann defeat the eggs?", "unknown"),
        ("Ann offered a job to Bo.", "Did Ann give a job to Bo?", "unknown"),
        ("Ann experienced joy.", "Did Ann suffer joy?", "unknown"),
        ("The storm delayed the train.", "Did the storm postpone the train?", "unknown"),
        ("Ann filled the vessel.", "Did Ann fill the ship?", "unknown"),
        ("Ann wrote a critical review.", "Did Ann write an important review?", "unknown"),
        ("Ann developed cancer.", "Was Ann responsible for cancer?", "unknown"),
        ("Ann was blamed for the fire.", "Was Ann credited with the fire?", "unknown"),
        ("Ann succumbed to temptation.", "Did Ann die of temptation?", "unknown"),
    ],
    "times": [
        ("Ann left after Bo died in 1990.", "When did Ann leave?", "after Bo died in 1990"),
        ("Ann said that Bo sold a car in 1990.", "When did Ann say that Bo sold a car?", "unknown"),
        (RISE, "Did Dorn's revenue rise to $18 million in 2020?", "unknown"),
        (RISE, "When did Dorn's revenue rise to $18 million?", "unknown"),
        ("Dorn's revenue rose from $10 million to $18 million in 2023.",
         "What was Dorn's revenue in 2023?", "18 million dollars"),
        ("Kell had 900 people in the 2010 census.", "Did Kell have 900 people in 2010?", "yes"),
    ],
}  # fmt: skip


def answer(text, question):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        return str(kb.ask(question))


@pytest.mark.parametrize(("text", "question", "expected"), [*chain(*CASES.values())])
def test_answers(text, question, expected):
    assert answer(text, question) == expected


@pytest.mark.parametrize("text", [RISE, RISE.replace("million.", "million in 2023.")])
def test_the_date_of_the_first_figure_is_not_that_of_the_last(text):
    assert "18" not in answer(text, "What was Dorn's revenue in 2020?")
