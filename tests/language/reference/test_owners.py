"""A possessive, or a measure with no owner, is not given to the subject if another fits as well."""

import pytest

import nelsp

RESOLVED = [
    (
        "The tax angered the farmers and their wives.",
        "Did the tax anger the farmers' wives?",
        "yes",
    ),
    ("The flood ruined the mill and its wheel.", "Did the flood ruin the mill's wheel?", "yes"),
    ("Ann met Bob and his son.", "Whose son did Ann meet?", "Bob"),
    ("Ann painted the barn and her car.", "Did Ann paint Ann's car?", "yes"),
    ("Tom thanked his brother and his father.", "Whose father did Tom thank?", "Tom"),
    ("Tom thanked Ann for his prize.", "Did Tom thank Ann for Tom's prize?", "yes"),
    ("The farmers carried the sacks to their barn.", "Do the farmers have a barn?", "yes"),
    ("Dorn Ltd bought a van for its shop.", "Does Dorn Ltd have a shop?", "yes"),
    ("Unemployment in Norway reached its peak.", "Did unemployment reach a peak?", "yes"),
    ("Kell is a town. At its centre stands a church.", "Does Kell have a centre?", "yes"),
    ("Tolm is a province. Despite its debts, Kell has a port.", "Does Kell have debts?", "yes"),
    ("The Dutch built walls near their port.", "Do the Dutch have a port?", "yes"),
    ("Tolm borders Arran. The population is 4,000.", "What is the population of Tolm?", "4000"),
    ("Kell lies in Tolm. The population is 4,000.", "What is the population of Kell?", "4000"),
    ("Kell lies on a river. It has a harbour.", "What has a harbour?", "Kell"),
    ("Orm Abbey was damaged by a storm. It has a tower.", "What has a tower?", "Orm Abbey"),
    ("Dorn Ltd is a firm. It stands by a mill. It has a shop.", "What has a shop?", "Dorn Ltd"),
    ("The foundry was built by Hester Vane. She trained in Leeds.", "Who trained?", "Hester Vane"),
]

UNCLEAR = [
    "Tom met Bob and his son.",
    "The flood hit the mouth of Lake Orm and its shore.",
    "Tom thanked Bob for his help.",
    "The buyers sorted the pots by their size.",
    "Unemployment rose in Norway during its recession.",
    "Included in its terms was a ban.",
    "The French built a fort for his son.",
    "The power failed in his absence.",
    "A refund is a payment that a buyer can claim if they lose a parcel.",
    "Tolm invaded Kell. The population was 4,000.",
    "Tolm invaded Kell. The capital was Ostrey.",
    "Ann lives in Kell. The population is 4,000.",
    "The Maren was replaced by a bridge. It is 900 m long.",
    "Selwick Abbey stands by a mill. It burned.",
    "Tam is a cook in Kell. It has 40 ships.",
]


@pytest.mark.parametrize(("text", "question", "expected"), RESOLVED)
def test_the_one_owner_that_fits_is_taken(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(text)
        assert (report.skipped, report.partial) == ((), ())
        assert str(kb.ask(question)) == expected


@pytest.mark.parametrize("text", UNCLEAR)
def test_none_is_taken_where_two_fit_or_none_does(text):
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(text)
        assert not report.skipped
        assert [part.reason.startswith("it is unclear") for part in report.partial] == [True]


def test_what_does_a_thing_is_not_called_by_the_verb():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Orm is a river. Orm bends. The bend is sharp.")
        assert kb.ask("Is Orm sharp?").status == "unknown"
