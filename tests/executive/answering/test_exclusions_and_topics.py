"""What a sentence excludes, and whom a text goes on about, each with what must not follow."""

from itertools import chain

import pytest

import nelsp

CLUB = "Kell Rovers is a football club in Tolm. The team plays its home games at Dun Park."
LEES = "Ann Lee is a cook. Bo Lee is a baker. Lee lives in Kell."
WALK = "Kell is a town. It takes two hours to walk to Ulm."

CASES = {
    "opposite verbs": [
        ("The council rejected the plan in May.", "Did the council approve the plan?", "no"),
        ("Ann lost a match in May.", "Did Ann win a match?", "unknown"),
        (
            "The council rejected the plan in May. The council approved the plan in June.",
            "Did the council approve the plan?",
            "yes",
        ),
    ],
    "what is set against a phrase": [
        ("The balloon used hot air instead of helium.", "Did the balloon use helium?", "no"),
        ("The balloon used hot air instead of helium.", "What did the balloon use?", "hot air"),
        ("The balloon used hot air instead of helium.", "Did the balloon use rope?", "unknown"),
    ],
    "ranks and degrees": [
        ("Kell is the second-largest town in Tolm.", "Is Kell the largest town in Tolm?", "no"),
        ("Silk is stronger than nylon.", "Is nylon stronger than silk?", "no"),
        ("The bridge is all but finished.", "Is the bridge finished?", "unknown"),
        ("Voles typically dig burrows.", "Does every vole dig burrows?", "unknown"),
    ],
    "the topic of a short text": [
        (CLUB, "Where does Kell Rovers play its home games?", "Dun Park"),
        ("Kell is a town. Ostrey whether of. It is 400 years old.", "How old is Kell?", "unknown"),
        (LEES, "Does Ann Lee live in Kell?", "unknown"),
        (LEES, "Where does Ann Lee live?", "unknown"),
        ("Kell is a town. It rains in Ulm.", "Does Kell rain?", "unknown"),
        (WALK, "Does Kell take two hours?", "unknown"),
        (WALK, "How long does it take to walk to Ulm?", "2 hours"),
    ],
    "exceptions and terms": [
        ("The museum is open every day but Monday.", "Is the museum open on Monday?", "unknown"),
        (
            "A ticket costs £6 for students and £11 for everyone else.",
            "Does a ticket cost £11 for students?",
            "unknown",
        ),
        ("Of the 60 patients, 45 recovered.", "How many patients recovered?", "45"),
        ("Abel or Seth killed the wolf.", "Who killed the wolf?", "Abel or Seth"),
        ("The dam opened in 1950, providing power to Kell.", "When did the dam open?", "1950"),
    ],
    "a speaker's correction": [
        (
            "The meeting is on Monday. Sorry, I meant Friday.",
            "Is the meeting on Monday?",
            "unknown",
        ),
        ("Ann lives in Kell. Actually, scratch that.", "Does Ann live in Kell?", "unknown"),
    ],
    "the kind of value": [
        ("The film is based on a novel.", "Where is the film based?", "unknown"),
        ("The firm is based on Jersey.", "Where is the firm based?", "Jersey"),
        ("Ann worked on a novel.", "Where did Ann work?", "unknown"),
        ("Ann works on a farm.", "Where does Ann work?", "a farm"),
        ("Ann spent 5 dollars on a hat.", "Where did Ann spend 5 dollars?", "unknown"),
        ("Ann smiled at the baby.", "Where did Ann smile?", "unknown"),
        ("Ann retired after the war.", "In what year did Ann retire?", "unknown"),
        ("Ann walked to a bakery.", "How far did Ann walk?", "unknown"),
    ],
    "roles and times that carry over": [
        ("Ann was forced to resign by the strike.", "What forced Ann to resign?", "the strike"),
        ("Dorn has owned the mill since 2004.", "Who owns the mill?", "Dorn"),
        ("Dorn has won the cup twice since 2004.", "Is Dorn winning the cup?", "unknown"),
    ],
}


@pytest.mark.parametrize(("text", "question", "expected"), [*chain(*CASES.values())])
def test_answers(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected
