"""Tempting questions that a text leaves open, each beside one that it settles."""

import pytest

import nelsp

STAFF = "Al is an employee."
CASES = [
    # Work in progress
    ("Brandt was making a clock when the mill flooded.", "Did Brandt make a clock?",
     "What was Brandt making?", "a clock"),
    ("Brandt was making a clock when the mill flooded.", "Is there a clock?",
     "Did the mill flood?", "yes"),
    ("Ann was crossing the street. Cy was wearing a hat.", "Did Ann cross the street?",
     "Did Cy wear a hat?", "yes"),
    ("Bo was dying. Cy was singing.", "Did Bo die?", "Did Cy sing?", "yes"),
    ("The bridge was being repaired.", "Was the bridge repaired?",
     "Was the bridge being repaired?", "yes"),
    # Occasions and conditions
    ("The shop is closed on Sundays.", "Is the shop closed?",
     "When is the shop closed?", "Sundays"),
    (f"Employees may work remotely with approval. {STAFF}", "May Al work remotely?",
     "May Al work remotely with approval?", "yes"),
    (f"Employees may borrow a van with written permission. {STAFF}", "Can Al borrow a van?",
     "May Al borrow a van with written permission?", "yes"),
    (f"Employees may enter the loft with a permit. {STAFF}", "May Al enter the loft?",
     "May Al enter the loft with a permit?", "yes"),
    (f"Employees may enter the mine with a guide. {STAFF}", "May Al enter the mine?",
     "May Al enter the mine with a guide?", "yes"),
    (f"Employees must call a doctor in an emergency. {STAFF}", "Must Al call a doctor?",
     "Must Al call a doctor in an emergency?", "yes"),
    ("Staff are allowed to use the van with permission.", "Are staff allowed to use the van?",
     "Are staff allowed to use the van with permission?", "yes"),
    (f"Employees get a bonus after one year. {STAFF}", "Does Al get a bonus?",
     "Does Al get a bonus after one year?", "yes"),
    ("In emergencies, nurses may give drugs. Al is a nurse.", "May Al give drugs?",
     "May Al give drugs in emergencies?", "yes"),
    ("Without oxygen, cells die. Pip is a cell.", "Does Pip die?",
     "Does Pip die without oxygen?", "yes"),
    # Things that need not exist
    ("Ann wants a house.", "Is there a house?", "What does Ann want?", "a house"),
    ("Ann is looking for a unicorn.", "Is there a unicorn?", "What is Ann looking for?",
     "a unicorn"),
    (f"Employees need a badge. {STAFF}", "Is there a badge?", "What does Al need?", "a badge"),
    ("Ann prevented the destruction of Kell.", "Was Kell destroyed?",
     "Who prevented the destruction of Kell?", "Ann"),
    ("The rumour of Ann's death spread.", "Did Ann die?", "Did a rumour spread?", "yes"),
    ("The theory that Orm founded Kell was rejected.", "Did Orm found Kell?",
     "Was a theory rejected?", "yes"),
    ("Ann closed the mill before anyone was hurt.", "Was anyone hurt?",
     "Did Ann close the mill?", "yes"),
    ("The knot is difficult to untie in winter.", "Is the knot difficult in winter?",
     "Is the knot difficult to untie in winter?", "yes"),
    # Lists and nested places
    ("Ann has lived in Paris, Rome, Berlin.", "Is Paris in Rome?", "Did Ann live in Rome?", "yes"),
    ("Ann sang in Kell, Ulm, Tolm, etc.", "Is Kell in Ulm?", "Did Ann sing in Ulm?", "yes"),
    ("Ann was born in Paris, Texas.", "Is Texas in Paris?", "Is Paris in Texas?", "yes"),
    ("Blay is found in the region Orm in the Esk department in the north of Tolm.",
     "Is Orm in Esk?", "Is Blay in Esk?", "yes"),
    ("Ann Lee, Bo Roe and Cy Orr played Rex, Pip and Zed.", "Did Ann Lee play Zed?",
     "Was Rex played?", "yes"),
    ("Ann Lee and Bo Roe are from Kell.", "Is Cy from Kell?", "Is Bo Roe from Kell?", "yes"),
    # Attachments
    ("Ann was known by the name Pip.", "Did Pip know Ann?", "Was Ann known as Pip?", "yes"),
    ("As of the 2010 census, Kell had a population of 500.", "Did Kell have a census?",
     "What was the population of Kell in 2010?", "500"),
    ("The Romans destroyed Kell and its temple.", "Did the Romans have a temple?",
     "Who destroyed the temple of Kell?", "Romans"),
    ("Bo not only sang in Kell but also danced.", "Did Bo only sing?", "Did Bo sing?", "yes"),
    ("Kell was named after the leader of the expedition, David Roe.",
     "Is David Roe an expedition?", "Who was Kell named after?", "David Roe"),
    ("Ann signed the deed on behalf of Dorn.", "Did Dorn sign the deed?",
     "Who signed the deed?", "Ann"),
    # Exceptions
    ("Every clock except the Marlow chimes. Big Tom is a clock.", "Does Rex chime?",
     "Does the Marlow chime?", "no"),
    # Likenesses
    ("Ann drew a lion.", "Is there a lion?", "What did Ann draw?", "a lion"),
    ("Tides is a novel about a boy who kills a dragon.", "Is there a dragon?",
     "Is Tides about a boy?", "yes"),
    ("Ann is a student nurse.", "Is Ann a nurse?", "What is Ann?", "a student nurse"),
    ("Ann has a wooden horse.", "Does Ann have a horse?", "What does Ann have?", "a wooden horse"),
    ("Ann wants a cat or a dog.", "Is there an animal?", "Does Ann want a cat or a dog?", "yes"),
    # Limits to some cases
    (f"Employees need a visa for trips abroad. {STAFF}", "Does Al need a visa?",
     "What does Al need for trips abroad?", "a visa"),
    ("Lipor causes cancer in mice.", "Does Lipor cause cancer?",
     "Does Lipor cause cancer in mice?", "yes"),
    ("In Tolm, gambling is legal.", "Is gambling legal?", "Where is gambling legal?", "Tolm"),
    ("These cities all have a port. Kell is a city.", "Does Kell have a port?",
     "Is there a port?", "yes"),
    ("Dorn makes the ethanol that people use. Al is a person.", "Does Al use ethanol?",
     "Who makes ethanol?", "Dorn"),
    ("Critics say that Tides is dull. Al is a critic.", "Does Al say that Tides is dull?",
     "Who is a critic?", "Al"),
    # Lists, ranks and names
    ("Ann climbed the highest mountain in Costa Rica, Cerro Chirripo.",
     "Is Costa Rica in Cerro Chirripo?", "Is Cerro Chirripo in Costa Rica?", "yes"),
    ("Kell is a town in Orm district, Germany.", "Is Germany a district?",
     "Is Kell in Germany?", "yes"),
    ("Tolm is the least developed area of Kell.", "Is Tolm the most developed area of Kell?",
     "Is Tolm the least developed area of Kell?", "yes"),
    ("Tides is a series of novels.", "Is Tides a novel?", "Is Tides a series?", "yes"),
    ("Ann lived in Trinidad and Tobago.", "Did Ann live in Grenada?",
     "Where did Ann live?", "Trinidad and Tobago"),
    ("Beginning in 1977, Ann was a judge.", "Did Ann begin in 1977?", "Was Ann a judge?", "yes"),
    # A place that may be a noun's
    ("The judge sentenced Ruiz to 12 years in jail.", "Was Ruiz sentenced in jail?",
     "Was Ruiz sentenced to 12 years in jail?", "yes"),
    ("The UN condemned the attack in Kabul.", "Where did the UN condemn the attack?",
     "Where was the attack?", "Kabul"),
    ("Ruiz was arrested for a robbery in Leeds.", "Where was Ruiz arrested?",
     "Was Ruiz arrested for a robbery in Leeds?", "yes"),
    ("Ann wrote a book about life in Paris.", "Where did Ann write a book?",
     "Who wrote a book?", "Ann"),
    ("Bo lied in court.", "Was Bo located in court?", "Did Bo lie?", "yes"),
    ("The heart is a metaphor for love.", "What is the heart for?",
     "What is the heart a metaphor for?", "love"),
    # Words that all count
    ("There is a fee for late returns.", "Is there a fee for returns?",
     "Is there a fee for late returns?", "yes"),
    ("The diet avoids red meat.", "Does the diet avoid meat?",
     "Does the diet avoid red meat?", "yes"),
    ("Tom is allergic to raw eggs.", "Is Tom allergic to eggs?",
     "Who is allergic to raw eggs?", "Tom"),
    ("The road floods after heavy rain.", "Does the road flood after rain?",
     "Does the road flood after heavy rain?", "yes"),
    ("It is illegal to sell raw milk.", "Is it illegal to sell milk?",
     "Is it illegal to sell raw milk?", "yes"),
    ("Parking is free on Sundays after 6 pm.", "Is parking free after 6 pm?",
     "When is parking free?", "Sundays after 6 pm"),
    ("The museum is open on Fridays until 9 pm.", "Is the museum open until 9 pm?",
     "Is the museum open on Fridays?", "yes"),
    ("The trip takes at least two hours.", "Does the trip take two hours?",
     "Does the trip take at least two hours?", "yes"),
    ("The kit costs $40 plus tax.", "Does the kit cost $40?",
     "How much does the kit cost?", "$40 plus tax"),
    ("Radon is the second leading cause.", "Is radon the leading cause?",
     "Is radon a cause?", "yes"),
    # Adjectives that name a sort
    ("Ann paid a late fee.", "Was the fee late?", "Did Ann pay a fee?", "yes"),
    ("Kell is a civil parish.", "Is Kell civil?", "Is Kell a parish?", "yes"),
    # Modal verbs
    ("You cannot delete the file.", "Can anyone delete the file?", "Can I delete the file?", "no"),
    ("Children may choke.", "Are children allowed to choke?", "Can children choke?", "yes"),
    # What a list does together
    ("The order form and the terms constitute the agreement.",
     "Does the order form constitute the agreement?",
     "Do the order form and the terms constitute the agreement?", "yes"),
    ("England and Wales make up the region.", "Does Wales make up the region?",
     "What makes up the region?", "England and Wales"),
    ("Ann and Bo together own the mill.", "Does Ann own the mill?",
     "Who owns the mill?", "Ann and Bo"),
    ("Ann read all of the books. Bo read some of the letters.", "Did Bo read the letters?",
     "Did Ann read the books?", "yes"),
    # What there is
    ("Bo resigned over allegations of fraud.", "Was there fraud?", "Who resigned?", "Bo"),
    ("Dorn dropped plans for a second mill.", "Is there a second mill?",
     "Did Dorn drop plans for a second mill?", "yes"),
    ("Albion is an insurer. The account is new. There is no monthly fee.",
     "Does Albion have a monthly fee?", "Does the account have a monthly fee?", "no"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "open_question", "question", "answer"), CASES)
def test_only_what_is_said_follows(text, open_question, question, answer):
    with nelsp.KnowledgeBase() as kb:
        assert not kb.read(text).skipped
        assert kb.ask(open_question).status == "unknown"
        assert str(kb.ask(question)) == answer


@pytest.mark.parametrize(
    ("text", "question"),
    [
        (
            "Ann invented the loom. At least, that is what her family claimed.",
            "Did Ann invent the loom?",
        ),
        ("Ann invented the loom. Or so the story goes.", "Did Ann invent the loom?"),
        ("Ann invented the loom. However, this is not true.", "Did Ann invent the loom?"),
        ("The fair is in Kell. Correction: the fair is in Tolm.", "Is the fair in Kell?"),
        (
            "Had the Corran dam collapsed, the river would have flooded the village of Eske.",
            "Did the Corran dam collapse?",
        ),
        ("Ann has almost no money.", "Does Ann have money?"),
    ],
)
def test_what_is_taken_back_supposed_or_hedged_settles_nothing(text, question):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert kb.ask(question).status == "unknown"


def test_a_correction_stands_and_so_does_what_is_confirmed():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Bo sang in Kell. Correction: the fair is in Tolm. Ann sang. That is true.")
        assert str(kb.ask("Where is the fair?")) == "Tolm"
        assert kb.ask("Did Ann sing?").status == "yes"


def test_the_name_after_a_town_and_a_comma_is_where_it_lies():
    with nelsp.KnowledgeBase() as kb:
        kb.read("The population of the city of Longview, Texas is 62762.")
        assert str(kb.ask("What is the population of Longview?")) == "62762"
        assert kb.ask("Is Texas a city?").status == "unknown"


def test_if_and_then_mark_the_clauses_of_a_long_rule():
    with nelsp.KnowledgeBase(logic="rules") as kb:
        kb.read(
            "If the fox visits the otter and the fox is round then the fox sees the hen."
            " The fox visits the otter. The fox is round."
        )
        assert kb.ask("Does the fox see the hen?").status == "yes"
