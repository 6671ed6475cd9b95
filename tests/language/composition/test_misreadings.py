"""Names, rankings, places and denials that are easily taken for something else."""

import pytest

import nelsp

ANSWERS = [
    # Names
    ("At Wijk bij Duurstede, the Nederrijn changes its name.",
     "Where does the Nederrijn change its name?", "Wijk bij Duurstede"),
    ("Bo lives in Alphen aan den Rijn.", "Where does Bo live?", "Alphen aan den Rijn"),
    ("Ann was born in Frankfurt am Main.", "Where was Ann born?", "Frankfurt am Main"),
    ("Ann was born in Kell oppe Tolm.", "Where was Ann born?", "Kell oppe Tolm"),
    ("Ann gave Bo an Oscar.", "Who gave Bo an Oscar?", "Ann"),
    ("Henry was the son of William the Conqueror. William died in Rouen.",
     "Who died in Rouen?", "William the Conqueror"),
    ("By 1974, Secretary of State Henry Kissinger had negotiated a truce.",
     "Who negotiated a truce?", "Henry Kissinger"),
    ("Plants give off O\n2 by day. The gas is light.", "Do plants give off O?", "unknown"),
    ("The physician Ann Lee (1801–1870) founded Dorn.", "When did Ann Lee die?", "1870"),
    ("One of the more notable uses of printing was the chao, the paper money of the Yuan.",
     "What was the Yuan's paper money called?", "the chao"),
    ("One of the towers of Kell was the home of Ann.", "What was the home of Ann?",
     "one of the towers of Kell"),
    # A division is not the city that it is named for.
    ("Antwerp has a port. The Antwerp province has 900 inhabitants.",
     "What is the population of Antwerp?", "unknown"),
    ("Antwerp has a port. The Antwerp province has 900 inhabitants.",
     "What is the population of the province of Antwerp?", "900"),
    ("Kell is in the Ain department. Ain is in France.", "Is Kell in France?", "yes"),
    ("The Ohio river is long. Ohio is a state.", "Is Ohio a state?", "yes"),
    ("Ann lived in the Midwest, mainly in Missouri.", "Is the Midwest in Missouri?", "unknown"),
    # Rankings
    ("Ann was the first to climb Orm.", "Who climbed Orm?", "Ann"),
    ("Ann was the first to climb Orm.", "Why was Ann the first?", "unknown"),
    ("The first to climb Orm was Ann Lee.", "Who climbed Orm?", "Ann Lee"),
    ("Cy was among the first to use radar.", "Who used radar?", "Cy"),
    ("Ed was one of the first to study Orm.", "Was Ed the first to study Orm?", "unknown"),
    ("Ann will be the first to climb Orm.", "Did Ann climb Orm?", "unknown"),
    # Denials, lists and pronouns
    ("The cave has no light and one exit.", "Does the cave have an exit?", "unknown"),
    ("The cave has no light and one exit.", "Does the cave have light?", "no"),
    ("Ann sang jazz and bossa nova.", "Did Ann sing bossa?", "unknown"),
    ("The rock became longer and thinner.", "Did the rock become thinner?", "yes"),
    ("The change of rule in Tolm halved its trade.", "Did the change have trade?", "unknown"),
    ("Rex had nostrils. They breathed air.", "Did nostrils breathe air?", "unknown"),
    ("Rex had puppies. They breathed air.", "Did puppies breathe air?", "yes"),
    ("The study showed that the drug works. It is cheap.", "Is the study cheap?", "unknown"),
    # Having something made
    ("In 1820 the king, Otto Lind, had a road built from Kell to the coast.",
     "Did Otto Lind have a road?", "unknown"),
    ("In 1820 the town of Kell had a bridge built of stone and oak.", "What did Kell have?",
     "a bridge"),
    ("In 1820 Otto Lind had a rival arrested by his soldiers.", "What did Otto Lind have?",
     "unknown"),
    ("Otto Lind had a son named Karl.", "Did Otto Lind have a son?", "yes"),
    ("Tolm is a state. Kell is a city in Tolm.", "What states have cities named Kell?", "Tolm"),
    # Distances after a noun
    ("Kell is a town about 15 km southeast of Ulm and 20 km north of Rome.",
     "What is Kell southeast of?", "Ulm"),
    ("Kell is 15 km north of Ulm.", "How far is Kell from Ulm?", "15 km"),
    # What has ended
    ("Kell was called Orm, but no longer.", "Is Kell Orm?", "unknown"),
    ("Ann was a nurse, but not any more.", "Is Ann a nurse?", "no"),
    ("Kell was formerly known as Orm.", "What was Kell called?", "Orm"),
    # Stops between groups of digits
    ("Ulm has a population of 250.000.", "What is the population of Ulm?", "250000"),
    ("Ulm has 12.500 inhabitants.", "What is the population of Ulm?", "12500"),
    ("Ulm has 1.250.000 inhabitants.", "What is the population of Ulm?", "1250000"),
    ("Ulm has a population of 1.250 million.", "What is the population of Ulm?", "1250000"),
    ("The rod is 2.500 metres long.", "How long is the rod?", "2.5 metres"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "question", "answer"), ANSWERS)
def test_the_answer(text, question, answer):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        found = kb.ask(question)
        assert (str(found) if found.values else found.status) == answer
