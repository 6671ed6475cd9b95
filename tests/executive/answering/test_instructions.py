"""Questions on policies, contracts and manuals, which speak of duties and to the reader."""

from itertools import chain

import pytest

import nelsp

SIGNING = "All guests must sign in at the front desk and wear a badge."
NOT_BOOKS = "We reimburse tuition, but not books or parking."
COVER = "The warranty covers the motor for five years but excludes the blades."
SALES = "Online sales rose 12 percent, but sales in stores fell sharply."
DEPOSIT = "A deposit of $900 is due on signing and is not refundable."
DISPATCH = "You must dispatch orders within three days, and we release your money if Bo agrees."
RATES = "Dorn pays $5 on weekdays and $8 on Sundays."
NEEDLES = "Use a size 16 needle for denim and a size 9 needle for silk."
ARMY = "The library closed. The king promised to send an army, but it never arrived."

CASES = {
    "duties": [
        (SIGNING, "Where do guests sign in?", "the front desk"),
        (SIGNING, "Where did guests sign in?", "unknown"),
        (SIGNING, "Do guests wear a badge?", "unknown"),
        ("Every gift has to be entered in the register.", "Where must gifts be entered?",
         "the register"),
        ("Guests do not have to wear a badge.", "Can guests wear a badge?", "unknown"),
        ("Guests are not required to wear a badge.", "May guests wear a badge?", "unknown"),
        ("Guests should wear a badge.", "Must guests wear a badge?", "unknown"),
        ("Courses must be approved by the dean before the term begins.",
         "Who must approve the courses?", "the dean"),
        ("Courses must be approved by the dean if they are abroad.",
         "Who must approve the courses?", "unknown"),
        ("Complaints must be made in writing within 48 hours.", "How must complaints be made?",
         "in writing"),
        ("Ann Lee is to organise a drill in October.", "Who will organise the drill?", "Ann Lee"),
    ],
    "the reader": [
        ("Descale every three months using citric acid.", "How often should I descale?",
         "every three months"),
        ("Never clean the bike with a hose, as water can enter the motor.",
         "Can I clean the bike with a hose?", "no"),
        ("Never clean the bike with a hose, as water can enter the motor.",
         "Can I clean the bike?", "unknown"),
        ("You can upgrade the memory, whereas the disk is fixed.", "Can I upgrade the memory?",
         "yes"),
        ("To reset the bell, hold the button for ten seconds.", "How do I reset the bell?",
         "hold the button for ten seconds"),
        ("To reset the bell, hold the button if it is red.", "How do I reset the bell?", "unknown"),
        ("To avoid damage, do not hold the button.", "How do I avoid damage?", "unknown"),
        ("Afterwards, please log your hours in the register.", "Where should I log my hours?",
         "the register"),
    ],
    "conditions": [
        (DISPATCH, "How soon must I dispatch orders?", "3 days"),
        (DISPATCH, "Does the company release my money?", "unknown"),
        ("You may enter the yard and use the crane if Bo agrees.", "Can I enter the yard?",
         "unknown"),
        ("Police are asking for help after lead was stolen from the church.",
         "What was stolen from the church?", "lead"),
        ("Staff may leave after the alarm has stopped.", "Did the alarm stop?", "unknown"),
        ("Goats can carry the germ without becoming ill.", "Can goats carry the germ?", "yes"),
        ("Members can borrow ladders at no charge.", "What can members borrow?", "ladders"),
    ],
    "the writer": [
        (NOT_BOOKS, "What does the company reimburse?", "tuition"),
        (NOT_BOOKS, "Does the company reimburse parking?", "no"),
        ("I founded Dorn in 1990.", "When was Dorn founded?", "1990"),
        ("I founded Dorn in 1990.", "Did I found Dorn?", "unknown"),
        ("I founded Dorn in 1990.", "Who founded Dorn?", "unknown"),
        ("We sell cars. Ann is a nurse.", "Does Ann sell cars?", "unknown"),
    ],
    "sums and periods": [
        ("The suite was recorded in a single night.", "In what year was the suite recorded?",
         "unknown"),
        ("Ann paid £5, and the council paid the rest.", "How much did the council pay?", "unknown"),
        (DEPOSIT, "How much is the deposit?", "$900"),
        ("A purchase of $900 is free of tax.", "Is the purchase free of tax?", "unknown"),
        ("The pump takes about 40 seconds to heat up.", "How long does the pump take to heat up?",
         "about 40 seconds"),
        ("The stove weighs 310 grams without the can.", "How much does the can weigh?", "unknown"),
        ("Dorn keeps files for eight years after a claim is closed.",
         "How long does Dorn keep files?", "for eight years"),
        ("The court has fined Dorn £38 million for overcharging clients.", "Why was Dorn fined?",
         "for overcharging clients"),
    ],
    "contrasts": [
        (COVER, "Does the warranty cover the blades?", "no"),
        (SALES, "Did sales in stores rise?", "no"),
        (SALES, "Did sales rise?", "unknown"),
        (SALES, "Did online sales rise?", "yes"),
    ],
    "objects with a phrase each": [
        (RATES, "Does Dorn pay $8 on weekdays?", "unknown"),
        (RATES, "Does Dorn pay $8 on Sundays?", "yes"),
        (NEEDLES, "Should I use a size 9 needle for denim?", "unknown"),
        (NEEDLES, "Should I use a size 9 needle for silk?", "yes"),
        ("Dorn sells hats to farmers and boots.", "Does Dorn sell boots to farmers?", "unknown"),
    ],
    "nouns": [
        ("The filter must be replaced.", "Must the pre-filter be replaced?", "unknown"),
        ("The developer, Ashlar Homes, has six months to appeal.", "Who is the developer?",
         "Ashlar Homes"),
    ],
    "it": [
        (ARMY, "Did the library arrive?", "unknown"),
        ("The library closed. Bo opened a shop and a mill but did not sell it.",
         "Did Bo sell the library?", "unknown"),
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "question", "expected"), [*chain(*CASES.values())])
def test_answers(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected
