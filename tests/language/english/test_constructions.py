"""Each case reads a text and asks about it. The text is always read whole."""

import pytest

import nelsp

LAND = """Tolm is one of the 3 provinces in Veska. Arran and Brill are provinces in Veska.
Tolm borders Arran. Arran borders Brill. The area of Tolm is 500 square miles.
The area of Arran is 2,000 square kilometers. The area of Brill is 90 square miles.
The population of Tolm is 1 million. The population of Arran is 40,000.
The population of Brill is 40,000. The capital of Tolm is Ostrey. Ostrey has 70,000 inhabitants.
Kell is a city in Tolm. The population of Kell is 90,000.
The Dun River flows through Tolm and Arran. The Dun is a river. The Dun is 300 miles long.
The Ister is a river in Brill. The length of the Ister is 400 km. There is 1 river in Brill."""

ABOUT_THE_LAND = {
    "Which provinces border Arran?": "Brill, Tolm",
    "which provinces does tolm border": "Arran",
    "What is the largest province?": "Arran",
    "What is the smallest province by population?": "Arran, Brill",
    "What is the largest city in Tolm?": "Kell",
    "What is the longest river?": "Dun River",
    "How long is the Ister?": "400 km",
    "How long is the Ister in meters?": "400000 meters",
    "What are the longest rivers?": "Dun River",
    "What is the number of provinces that border Tolm?": "at least 1",
    "How many provinces border Arran?": "at least 2",
    "How many people live in the capital of Tolm?": "70000",
    "How many people live in the largest city in Veska?": "90000",
    "What is the total population of the provinces in Veska?": "1080000",
    "What is the population density of Tolm?": "2000 per square mile",
    "What is the density of Tolm?": "2000 per square mile",
    "Which is more populous, Tolm or Brill?": "Tolm",
    "Which of Veska's provinces is the most densely populated?": "Tolm",
    "Of which province is Ostrey the capital?": "Tolm",
    "Name the capitals of all the provinces.": "Ostrey",
    "Which provinces share a border with Tolm?": "Arran",
    "Which provinces have a population of at least 50,000?": "Tolm",
    "Which province borders the most provinces?": "Arran",
    "Which province has the most people?": "Tolm",
    "Which provinces are larger than Tolm?": "Arran",
    "Through which provinces does the Dun run?": "Arran, Tolm",
    "Which province is Kell in?": "Tolm",
    "What is the population in Kell?": "90000",
    "What is the area of the province with the capital Ostrey?": "500 square miles",
    "What is the adjacent province of Brill?": "Arran",
    "Which province contains the largest city in Veska?": "Tolm",
    "Where is Kell?": "Tolm, Veska",
    "Which province's capital is Ostrey?": "Tolm",
    "Name the rivers in Brill.": "Ister",
    "Which rivers are not in Brill?": "Dun River",
    "Is Kell in Veska?": "yes",
    "Is the Dun longer than the Ister?": "yes",
    "Is Kell the capital of Tolm?": "no",
    "Does Tolm border Brill?": "unknown",
    "How many provinces grow olives?": "unknown",
}

CASES = [
    ("New Esk is a state. The population of the city of New Esk, New Esk is 70.",
     "Which cities are in New Esk?", "New Esk"),
    ("Kell is a capital. Ulm is a capital. The size of Kell is 9. The size of Ulm is 2. "
     "Tolm is a state. Its capital is Ulm.", "What is the largest capital?", "Kell"),
    ("Tolm is a state. Kell is in Tolm.", "Name all the lakes of Tolm.", "unknown"),
    ('Ann wrote a book about Bo, "Far Away".', "Is Bo in Far Away?", "unknown"),
    # Quantifiers, negation and rules
    ("Every dog barks. Rex is a dog.", "Does Rex bark?", "yes"),
    ("No cat is a dog. Rex is a dog.", "Is Rex a cat?", "no"),
    ("Some dogs swim. Rex is a dog.", "Does Rex swim?", "unknown"),
    ("All cold, kind people are quiet. Bo is a cold person. Bo is kind.", "Bo is quiet.", "yes"),
    ("If something is red then it is hot. The ball is red.", "The ball is hot.", "yes"),
    ("If X likes Y then Y trusts X. Ann likes Bo.", "Who trusts Ann?", "Bo"),
    ("Rex is a cat or a dog. Rex is not a cat.", "Is Rex a dog?", "yes"),
    ("Every glorp is a snib. Snibs are fuzzy. Zed is a glorp.", "Is Zed fuzzy?", "yes"),
    ("Every farmer who owns a donkey feeds it. Ann is a farmer. Ann owns Ned. Ned is a donkey.",
     "Does Ann feed Ned?", "yes"),
    ("Every cat or dog is a pet. Rex is a dog.", "Is Rex a pet?", "yes"),
    ("Every Swede is a European. Lars is a Swede.", "Is Lars a European?", "yes"),
    ("Ann, Bo and several cooks sang.", "Did Bo sing?", "yes"),
    ("At least three cats sleep.", "Do at least two cats sleep?", "yes"),
    ("At most two cats sleep.", "Do three cats sleep?", "no"),
    ("Most cats sleep. Tom is a cat.", "Does Tom sleep?", "unknown"),
    ("Ann won more games than Bo lost. Bo lost ten games.", "Ann won at least 11 games.", "yes"),
    ("Ann has twice as many cats as Bo. Bo has 3 cats.", "Ann has 6 cats.", "yes"),
    # Generics have exceptions
    ("Birds fly. Penguins are birds. Penguins do not fly. Pi is a penguin.", "Does Pi fly?", "no"),
    ("Birds fly. Penguins are birds. Penguins do not fly. Jo is a bird.", "Does Jo fly?", "yes"),
    ("A wren is a bird. Birds are animals.", "Is a wren an animal?", "yes"),
    ("A bicycle, or bike, is a vehicle.", "Is a bike a vehicle?", "yes"),
    ("Pines are a large family of conifers.", "Is a pine a conifer?", "yes"),
    ("Veska is a sovereign state.", "Is Veska a country?", "yes"),
    ("Kell is a city. Kell's population is 9. Tolm is a state.", "Name the largest city.", "Kell"),
    ("Only cooks have a key. Bo has a key.", "Is Bo a cook?", "yes"),
    ("Not every cook sings.", "Does every cook sing?", "no"),
    ("Jo bought a violin. She polished it.", "Did Jo polish a violin?", "yes"),
    ("Dun is a river in Tolm.", "Is Dun the only river in Tolm?", "unknown"),
    ("Ulm, Orm and Tolm are countries. Tolm is old. To the north is Ulm, and to the east is Orm.",
     "Which countries border Tolm?", "Orm, Ulm"),
    ("Cod is a kind of fish.", "Is a cod a fish?", "yes"),
    ("Soldiers crossed the river. Ann is a soldier.", "Did Ann cross the river?", "unknown"),
    ("The rules are simple. Rex is a rule.", "Is Rex simple?", "unknown"),
    ("Tolm is a state. East of Tolm are the states Ulm and Orm.", "What borders Tolm?", "Orm, Ulm"),
    ("Tolm and Ulm are states. Tolm is north of Orm, east of Ulm and south of Kesh.",
     "Which states border Tolm?", "Ulm"),
    ("Tolm is north of Orm, east of Ulm and south of Kesh.", "Is Tolm east of Ulm?", "yes"),
    ("Other towns include Kell and Ulm.", "Name the towns.", "Kell, Ulm"),
    ("The Dun is 40 km in length.", "How long is the Dun?", "40 km"),
    ("Ann sings every year.", "Does Ann sing?", "yes"),
    ("Ann is one of three sisters.", "Is Ann a sister?", "yes"),
    ("Ann is a movie, stage and voice actor.", "Is Ann an actor?", "yes"),
    ("Tolm has 2 cities. Ulm is a state. Kell is a big city in Ulm. Ulm is the only state.",
     "Which state has the most big cities?", "Ulm"),
    # What does not follow
    ("Ann is a movie, stage and voice actor.", "Is Ann a movie?", "unknown"),
    ("Ann is the daughter of Orm, the King of Tolm.", "Where is Orm?", "unknown"),
    ("Ulm, Orm, the Isle of Dun, Kell, Brill and Kesh are voters.", "Is Ulm in Orm?", "unknown"),
    ("Kell is the old capital of Tolm.", "What is the capital of Tolm?", "unknown"),
    ("Kell is the current capital of Tolm.", "What is the capital of Tolm?", "Kell"),
    ("Bo is a retired professional boxer.", "Is Bo a boxer?", "unknown"),
    ("Diking is a method of reclaiming land.", "Is Diking a method of some land?", "unknown"),
    ("Bo played for A.C. Kell.", "Who played for A.C. Kell?", "Bo"),
    ("Kell is a town. On 3 May 2012, 4 people lived there.", "Did a person live in Kell?", "yes"),
    ("Ann signed a contract with Bo.", "Does a contract have Bo?", "unknown"),
    ("Ann started selling hats.", "Did Ann start a hat?", "unknown"),
    ("Ulm is considered a city.", "Is Ulm a city?", "unknown"),
    ("Other birds sing. Pi is a bird.", "Does Pi sing?", "unknown"),
    ("Ulm and Orm are countries. Ulm is north of Orm.", "Does Ulm border Orm?", "unknown"),
    ("Ann is a former teacher.", "Is Ann a teacher?", "no"),
    ("Ann was a teacher.", "Is Ann a teacher?", "unknown"),
    ("Zed is a fictional detective.", "Is Zed a detective?", "unknown"),
    ("Ann might sing.", "Does Ann sing?", "unknown"),
    ("Bo says that Ann sings.", "Does Ann sing?", "unknown"),
    ("Ann often sings.", "Does Ann sing?", "yes"),
    ("Birds often sing. Pi is a bird.", "Does Pi sing?", "unknown"),
    ("Sam is probably a cat.", "Is Sam a cat?", "unknown"),
    ("Dumbo is a small elephant. Every elephant is an animal.",
     "Dumbo is a small animal.", "unknown"),
    ("Ann left because Bo sang.", "Did Bo sing?", "yes"),
    ("Ann left. Bo sang.", "Ann left because Bo sang.", "unknown"),
    ("Ann was the Mayor of Kell. Bo was the Mayor of Kell.", "Is Ann Bo?", "no"),
    ("Tolm borders Arran to the north.", "Does Tolm border Arran to the south?", "unknown"),
    # Names and descriptions
    ("The VSK is Veska. Kell is a city in the VSK.", "Which cities are in Veska?", "Kell"),
    ("Kell, also called Old Kell, is a town.", "Is Old Kell a town?", "yes"),
    ("The Royal Tolm Orchestra (RTO) is an orchestra.", "Is the RTO an orchestra?", "yes"),
    ("Kell is a city in the United States.", "Which cities are in the U.S.?", "Kell"),
    ("Kell is a city in the United States.", "which cities are in america", "Kell"),
    ("Tolm is a province. Its capital is Ostrey.", "What is the capital of Tolm?", "Ostrey"),
    ("Tolm is a province. Its capital is Ostrey and its largest city is Kell.",
     "What is the largest city in Tolm?", "Kell"),
    ("Kell is home to the Arran and Brill University.", "Is Kell home to Arran?", "unknown"),
    ("The Salt and Coal Museum is in Kell.", "What is in Kell?", "Salt and Coal Museum"),
    ("Tolm and Kell University are schools.", "Is Kell University a school?", "yes"),
    ("Ann visited Tolm College and Kell University.", "Did Ann visit Tolm College?", "yes"),
    ("Ann visited the College of Tolm and Kell University.", "Did Ann visit Kell University?",
     "yes"),
    ("Ann visited Tolm, Brill and Kell University.", "Did Ann visit Brill?", "yes"),
    ("Ann lives in Tolm and Kell University is a school.", "Where does Ann live?", "Tolm"),
    ("Kell is in Northern and Central Veska.", "Is Kell in Northern?", "unknown"),
    ("Tolm is a province. The capital and largest city is Ostrey.",
     "What is the largest city in Tolm?", "Ostrey"),
    ("Ostrey is the capital and largest city of Tolm.", "What is the capital of Tolm?", "Ostrey"),
    ("Tolm is a province. It is bordered by Arran. Its capital is Ostrey.",
     "What is the capital of Tolm?", "Ostrey"),
    ("Ann Lee, Jr. is a poet.", "Who is a poet?", "Ann Lee, Jr."),
    ("Bo ran at the 1964 Tolm Games.", "Did Bo run?", "yes"),
    ("Ann was born in Kell on May 8, 1917.", "When was Ann born?", "May 8, 1917"),
    ("Ann was born in Kell and educated in Ostrey.", "Where was Ann educated?", "Ostrey"),
    ("Łódź is a city. O'Fallon is a city. St. John's is a city.",
     "Name the cities.", "O'Fallon, St. John's, Łódź"),
    ("The population of Vell is 1234567890123456789012345.",
     "What is the population of Vell?", "1234567890123456789012345"),
]  # fmt: skip

BORDERS = [
    "Tolm borders Arran to the north, and Brill and Kesh to the south.",
    "Tolm is bordered by Arran in the north, Brill in the east and Kesh in the far west.",
    "Tolm is bordered on the west by Arran, and on the north and east by Brill and Kesh.",
    "Tolm has borders with Arran, Brill and Kesh.",
    "Tolm shares a border with Arran (40 km) on the west, Brill on the east and Kesh on the south.",
    "Tolm borders the provinces of Arran, Brill, and Kesh.",
    "Tolm borders the Veskan provinces of Arran, Brill, Ulm, Orm, and Kesh.",
    "Tolm is bordered by Arran, Brill, Ulm, Orm, Kesh, and Dun.",
    "Tolm is a small province, shaped like a boot, and bordered on the west by Arran and Brill"
    " across the Dun River, on the north by Kesh, and on the east and south by the sea.",
    "The states bordering Tolm are Arran to the north; Brill to the east; and Kesh in the west.",
    "Tolm is bordered by Arran and by Brill to the north, by Kesh to the east, and by Ulm to the"
    " south.",
    "Tolm is bordered on the north by Arran; on the east, across the Dun, by Brill; and on the west"
    " by Kesh.",
    "Tolm is bordered by Arran to the north, Brill across the Dun to the east, and Kesh.",
    "Tolm shares its borders with Arran, Brill and Kesh.",
    "Tolm is a province. Its neighbours are Arran, Brill and Kesh.",
]


def shown(answer):
    return ", ".join(sorted(map(str, answer.values))) or str(answer.status)


@pytest.fixture(scope="module")
def land():
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(LAND)
        assert not (report.skipped or report.conflicts or report.partial)
        yield kb


@pytest.mark.parametrize(("question", "expected"), ABOUT_THE_LAND.items())
def test_questions_about_a_land(land, question, expected):
    assert shown(land.ask(question)) == expected


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_what_follows_from_a_text(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        report = kb.read(text)
        assert not (report.skipped or report.conflicts)
        assert shown(kb.ask(question)) == expected


@pytest.mark.parametrize("sentence", BORDERS)
def test_lists_with_a_modifier_on_each_member(sentence):
    with nelsp.KnowledgeBase() as kb:
        kb.read(f"Arran, Brill and Kesh are provinces. {sentence}")
        assert shown(kb.ask("Which provinces border Tolm?")).startswith("Arran, Brill, Kesh")
        assert kb.query("exists x y. in(x, y)").status == "unknown"


def test_every_sentence_read_is_then_answered_yes(land):
    sentences = [sentence.strip(". ") + "." for sentence in LAND.replace("\n", " ").split(". ")]
    assert {s: land.ask(s).status for s in sentences} == dict.fromkeys(sentences, "yes")


def test_a_count_makes_an_answer_complete(land):
    assert land.ask("Which rivers are in Brill?").complete
    assert not land.ask("Which rivers are in Tolm?").complete
    assert land.ask("What is the largest province in Veska?").complete
    assert not land.ask("What is the longest river?").complete
