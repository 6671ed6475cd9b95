"""A rule does not hold of its exception, and what is said of a whole is not said of a part."""

from itertools import chain

import pytest

import nelsp

PARK = "Vehicles may not enter the park. This rule does not apply to emergency vehicles."
RETURNS = "Returns are free. International returns cost $15."
VOTE = "Members can vote. Junior members cannot."
GUESTS = "Members may bring one guest. Gold members may bring three guests."
TICKET = "The ticket costs $40 plus a $5 booking fee."
DOGS = "The hotel allows cats but not large dogs."
TRIAL = "Twelve patients in the placebo group died."
JOBS = "Acme cut 300 of its 2,000 jobs."
VASE = "Ann bought a vase made in China in 1400."
REVENUE = "Revenue was $8 million in 2020, up from $6 million in 2019."

CASES = {
    "exceptions": [
        (PARK, "May emergency vehicles enter the park?", "unknown"),
        (PARK, "May vehicles enter the park?", "no"),
        (RETURNS, "Are international returns free?", "unknown"),
        (RETURNS, "Are returns free?", "yes"),
        (VOTE, "Can junior members vote?", "unknown"),
        (VOTE, "Can members vote?", "yes"),
        (GUESTS, "How many guests may gold members bring?", "unknown"),
        ("Purchases are refundable. Card purchases are not refundable.",
         "Are all purchases refundable?", "unknown"),
        ("Tickets cost $20. Student tickets cost $12.", "Do all tickets cost $20?", "unknown"),
        ("Deposits are non-refundable. However, we refund deposits if we cancel the tour.",
         "Are deposits refundable if we cancel the tour?", "unknown"),
    ],
    "contrasts": [
        (DOGS, "Does the hotel allow dogs?", "unknown"),
        (DOGS, "Does the hotel allow large dogs?", "no"),
        ("You can use margarine instead of butter.", "Can I use butter?", "unknown"),
        ("Your insurance may not cover the treatment.", "Can your insurance cover the treatment?",
         "unknown"),
        ("You own your content. We own the software.", "Do we own your content?", "unknown"),
    ],
    "parts": [
        (TICKET, "Does the ticket cost more than $40?", "unknown"),
        ("The total is $100 plus tax.", "Is the total exactly $100?", "unknown"),
        ("The rent and the deposit come to $2,000.", "How much does the rent come to?", "unknown"),
        ("The gold plan includes everything in the basic plan.",
         "Does the basic plan include everything?", "unknown"),
        ("Each room has two beds.", "How many beds are there?", "unknown"),
        (JOBS, "How many jobs does Acme have?", "unknown"),
        (JOBS, "How many jobs did Acme cut?", "300"),
        (TRIAL, "How many patients died?", "twelve patients in the placebo group"),
        (TRIAL, "How many patients in the placebo group died?", "12"),
        ("Ann has three of the keys.", "How many keys does Ann have?", "3"),
        ("The party lost 20 of its 80 seats.", "Did the party lose its seats?", "unknown"),
    ],
    "dates": [
        (VASE, "When did Ann buy a vase?", "unknown"),
        (VASE, "Who bought a vase?", "Ann"),
        ("Acme announced plans to open a store in Paris in 2030.", "When did Acme announce plans?",
         "unknown"),
        ("Ruiz was arrested on Friday for a robbery in 2019.", "When was Ruiz arrested?", "Friday"),
        (REVENUE, "What was revenue in 2019?", "unknown"),
        (REVENUE, "What was revenue in 2020?", "8 million dollars"),
    ],
    "sorts of answer": [
        ("The company reimburses meals.", "How much does the company reimburse?", "unknown"),
        ("The office opens on Mondays.", "What time does the office open?", "unknown"),
        ("Water freezes at 0 degrees.", "Where does water freeze?", "unknown"),
        ("Curie used radium in her experiment.", "Where did Curie use radium?", "unknown"),
        ("Ivo wrote the letter in pencil.", "Where did Ivo write the letter?", "unknown"),
        ("The match ended in a tie.", "Where did the match end?", "unknown"),
        ("Ben believes in ghosts.", "Where does Ben believe?", "unknown"),
        ("Ann met Bo at a wedding.", "Where did Ann meet Bo?", "a wedding"),
        ("The mill closed for unknown reasons.", "Why did the mill close?", "unknown"),
        ("Bo went to Rome with his sister.", "How did Bo go to Rome?", "unknown"),
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "question", "expected"), [*chain(*CASES.values())])
def test_answers(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected


def test_a_search_that_builds_a_cyclic_term_ends():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Only 3 of the 50 passengers survived.")
        assert str(kb.ask("Did the passengers survive?")) == "unknown"
        assert str(kb.ask("How many passengers were there?")) == "unknown"
