"""How a text comes back to a thing: by a general noun, a defined term, a pronoun or a title."""

import pytest

import nelsp

FOLLOWS = [
    ("Halvorite is a blue mineral. The compound melts at 640 °C.",
     "Does Halvorite melt at 640 °C?", "yes"),
    ("Tides is a documentary. Its director lives in Kell. The film premiered in 2017.",
     "When did Tides premiere?", "2017"),
    ("Lumica is a language. Most of its words came from Dutch. Its last speaker was Rosa Teixel.",
     "Who was the last speaker of Lumica?", "Rosa Teixel"),
    ('Dorn Ltd (the "Tenant") leases a mill. The Tenant employs Bo Voss.',
     "Who employs Bo Voss?", "Dorn Ltd"),
    ("Ann Lee is an actress. She refused a role that went to Eva Roth. She directed Tides.",
     "Who directed Tides?", "Ann Lee"),
    ("Gold was discovered in 1893 by the prospector Jack Noonan.",
     "Is Jack Noonan a prospector?", "yes"),
    ("Orvane Ltd grew in 2022. Its rival Dunstan Weaving earned £7 million.",
     "Who is the rival of Orvane Ltd?", "Dunstan Weaving"),
    ("Ilse Holm was a botanist. The daughter of a surgeon, she studied in Kell.",
     "Where did Ilse Holm study?", "Kell"),
    ("A Lamp for Sister Agnes is a silent film. It was written by Hugo Lenz.",
     "Who wrote A Lamp for Sister Agnes?", "Hugo Lenz"),
    ("Children under 12 must wear a vest. Al is a child. Al is 8 years old.",
     "Must Al wear a vest?", "yes"),
    ("Ann Lee was a chemist. She proved Lee's law. Lee was born in Kell.",
     "Where was Ann Lee born?", "Kell"),
    ("Ulm Harbour\n\nUlm is a port. Bo Voss sang. Ulm grew. The port was bombed in 1941.",
     "When was Ulm bombed?", "1941"),
    ("The physician Ann Voss (1277–1347) invented a splint.", "When did Ann Voss die?", "1347"),
    ("Ann is 42.", "How old is Ann?", "42 years"),
    ("Ann lives in the Quebec municipality of Gatineau.", "Is Gatineau a municipality?", "yes"),
    ("Each tablet contains 50 mg of zinc.", "How much zinc does each tablet contain?", "50 mg"),
]  # fmt: skip
DOES_NOT = [
    ("Halvorite is a mineral. Tolmite is a salt. The compound melts.", "Does Halvorite melt?"),
    ("Kell is a town. Kell has a church. It is old.", "Is Kell old?"),
    ("The regulator fined Oakhaven Ltd $3 million. Its owner is Tessaly Holdings.",
     "Is Tessaly Holdings the owner of the regulator?"),
    ("Both models are made in Slovenia. Zed is a model.", "Is Zed made in Slovenia?"),
    ("Anders Celsius\n\nRex is an ander.", "Does Rex celsius?"),
    ("Ann sang.\n\nDefense Language Institute\n\nBo sang.", "Does Defense Language institute?"),
    ("The Denholm site, one of the four, has 60 staff.", "Is 4 a site?"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "question", "answer"), FOLLOWS)
def test_what_follows(text, question, answer):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == answer


@pytest.mark.parametrize(("text", "question"), DOES_NOT)
def test_what_does_not_follow(text, question):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert kb.ask(question).status == "unknown"
