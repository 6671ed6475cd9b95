"""Questions that follow from the wording of a sentence, and those that only seem to."""

import pytest

import nelsp
from nelsp.executive.answering.entailment.asking import by_wording
from nelsp.executive.answering.entailment.proving import BY_WORDING

FOLLOWS = [
    ("Orvane paid its staff in gold bars because the banks were closed.",
     "Why did Orvane pay its staff?", "because the banks were closed"),
    ("Skiffs can cross the bay by following the old buoys.",
     "How do skiffs cross the bay?", "by following the old buoys"),
    ("The Tolm fever has a death rate of 20 to 30 percent.",
     "What is the death rate of the Tolm fever?", "20 to 30 percent"),
    ("Ann Lee retired in 1800, the year that her patent expired.",
     "When did Ann Lee retire?", "1800"),
    ("There are three kinds of kiln: updraft, downdraft and crossdraft.",
     "What are the three kinds of kiln?", "crossdraft, downdraft, updraft"),
    ("The troops captured Fort Ellery in 1755.",
     "What fort did the troops capture?", "Fort Ellery"),
    ("The castle has eleven ruined towers.",
     "How many towers does the castle have?", "eleven ruined towers"),
    ("Tides is a Danish television drama series.", "Tides is a television series.", "yes"),
    ("Bo Voss served as the mayor of Kell.", "Was Bo Voss the mayor of Kell?", "yes"),
    ("Cy sold the old mill in 1990.", "Cy did not sell the mill.", "no"),
    ("Di did not sell a car.", "Did Di sell a car?", "no"),
    ("Potters use a probe to measure the heat.", "How do potters measure the heat?", "a probe"),
    ("The aim of the league was to end the tolls.",
     "What was the aim of the league?", "end the tolls"),
    ("Glazes include celadon, which needs a smoky flame.",
     "Which glaze needs a smoky flame?", "celadon"),
    ("A saggar is a box that shields pots from ash.",
     "What is the box that shields pots from ash called?", "a saggar"),
    ("Eli argued that tolls harm the trade.", "Who argues that tolls harm the trade?", "Eli"),
    ("Long droughts lead to crop failures.", "What causes crop failures?", "long droughts"),
    ("The seizure of the keep by the rebels in 1702 shocked the court.",
     "When did the rebels seize the keep?", "1702"),
    ("Some metals (e.g. tin and zinc) melt easily.", "Which metals melt easily?", "tin, zinc"),
    ("The plant (closed in 1990) made tiles.", "When was the plant closed?", "1990"),
    ("One of the uses of printing was the chao, the paper money of the Yuan.",
     "What was the Yuan's paper money called?", "the chao"),
    ("Nia argued that tariffs raise prices.", "According to Nia, what raises prices?", "tariffs"),
    ("An electrical fire that sank the barge was investigated.",
     "What type of fire sank the barge?", "an electrical fire"),
    ("Moles dig tunnels.", "What do moles do?", "dig tunnels"),
    ("Oma is a teacher of Latin.", "What does Oma teach?", "Latin"),
    ("In deep lakes, the eggs hatch after six weeks.",
     "When do the eggs in deep lakes hatch?", "after six weeks"),
    ("Pell Rock is a lighthouse in the north of Spain.",
     "Pell Rock is a lighthouse in Europe.", "yes"),
    ("Brandt is a 1980 Danish prison film.", "Brandt is a solely Polish film.", "no"),
    ("Embers is the third album by Vey.", "Embers is the second album by Vey.", "no"),
    ("Quay End is the largest village in Wold.", "Quay End is the smallest village in Wold.", "no"),
    ("Ros refused to sign the lease.", "Did Ros sign the lease?", "no"),
    ("Brook is the third novel by Nell.", "Brook is not the second novel by Nell.", "yes"),
    ("Kit Ames is a potter and a singer.", "Kit Ames is incapable of being a singer.", "no"),
    ("Lou Dane sold pumps and valves.", "Lou Dane only sold pumps.", "no"),
    ("Maurice Platt, 1st Earl of Stock, (10 February 1894–29 December 1986) was a politician.",
     "Maurice Platt was born on February 20, 1894.", "no"),
    ("A distinct molecule is found in jawless fish, such as the lamprey and hagfish.",
     "What are two examples of jawless fish?", "hagfish, the lamprey"),
    ("The effect of trade is minor.", "The effect of trade is what?", "minor"),
    ("The largest and oldest park is Vey Park.", "Is Vey Park the oldest park?", "yes"),
    ("Stowe has a high crime rate.", "Is the crime rate of Stowe high?", "yes"),
    ("Ivo found that eddies follow the wind.",
     "What did Ivo find about eddies?", "eddies follow the wind"),
    ("Tolm Vale produces wine, olives and figs.",
     "Besides wine and figs, what does Tolm Vale produce?", "olives"),
    ("Reef is a 2010 film written and directed by Ida Vey.",
     "Reef was written and directed by Ida Vey.", "yes"),
    ("About 60% of the imported timber came from Sweden.",
     "How much imported timber came from Sweden?", "about 60%"),
    ("Voss made a study of newts in 1931.", "When did Voss study newts?", "1931"),
    ("The guild won 47 seats in the 2007 election.",
     "In what year did the guild win 47 seats?", "2007"),
    ("In 1271, Oran seized the throne and moved the mint to Dadu.",
     "When did Oran move the mint?", "1271"),
    ("Holt served as treasurer between 1990 and 1998.",
     "When did Holt serve as treasurer?", "between 1990 and 1998"),
    ("If the pressure rises, the valve opens.",
     "What happens if the pressure rises?", "the valve opens"),
    ("The most commonly used solder is a tin alloy.",
     "What is the most frequently used type of solder?", "a tin alloy"),
    ("Sailors face several hazards, including scurvy.",
     "What is one hazard that sailors face?", "scurvy"),
    ("Divers must pass a test.", "What do divers have to pass?", "a test"),
    ("The jurors are replaced every four years.",
     "How often are the jurors replaced?", "every four years"),
]  # fmt: skip
DOES_NOT = [
    ("Rex is a stone lion.", "Is Rex an animal?"),
    ("The aim of the guild was to buy the wharf.", "What did the guild buy?"),
    ("Una used a pin to open the safe, in vain.", "What did Una open?"),
    ("Ann wrote about life in Kell.", "Did Ann write in Kell?"),
    ("Ann wrote a book about life in Kell.", "Did Ann write a book in Kell?"),
    ("Had Eva stayed, she would have won.", "Did Eva stay?"),
    ("Eva is to buy the farm.", "Who bought the farm?"),
    ("Critics claim that Dorn bribed the judge.", "Who bribed the judge?"),
    ("In the novel, Flo kills the king.", "Who kills the king?"),
    ("Gus nearly won the race in 1990.", "When did Gus win the race?"),
    ("Gus was writing a novel in 1990.", "Did Gus write a novel?"),
    ("Hal did not sell the red van.", "Did Hal sell a van?"),
    ("Red wines contain tannin.", "Do wines contain tannin?"),
    ("Some owls hunt voles.", "Do owls hunt voles?"),
    ("Staff may park in the yard with a permit.", "May staff park in the yard?"),
    ("While the alarm sounds, the doors are locked.", "Are the doors locked?"),
    ("Ida is the assistant manager of Dorn.", "Who is the manager of Dorn?"),
    ("Ida is the ex-wife of Jon.", "Is Ida the wife of Jon?"),
    ("Ulm is the second largest town in Tolm.", "What is the largest town in Tolm?"),
    ("Ulm is the wine capital of Tolm.", "Is Ulm the capital of Tolm?"),
    ("Ulm has about 400 houses.", "Does Ulm have 400 houses?"),
    ("Ulm has no cars and buses.", "Does Ulm have buses?"),
    ("Jon and Kay own three shops.", "How many shops does Jon own?"),
    ("Kay was born in 1410 or 1411.", "When was Kay born?"),
    ("Lev was born in Ulm and Max in Esk.", "Was Lev born in Esk?"),
    ("The storm sank the ferry.", "Did the storm sink?"),
    ("Most tribes do not have clearly defined borders.",
     "Do most tribes have clearly defined borders?"),
    ("The fire that killed the crew in 1967 was investigated.",
     "What type of fire killed the crew?"),
    ("Floods rarely lead to famines.", "What causes famines?"),
    ("The path leads to the chapel.", "What causes the chapel?"),
    ("The acquisition of Fenlow by Garth was blocked in 2001.", "Who acquired Fenlow?"),
    ("The board discussed the dismissal of Sam.", "Was Sam dismissed?"),
    ("The defeat of Wick ended the feud.", "Who did Wick defeat?"),
    ("The buyer of the cottage must pay the fee.", "Who bought the cottage?"),
    ("The sheriff (Labour) opened the fair.", "Who is the sheriff?"),
    ("The quarry (allegedly flooded in 1990) yields slate.", "When was the quarry flooded?"),
    ("According to Tam, tithes ruin farmers.", "What ruins farmers?"),
    ("Uri, who met Val in Rome, married Wyn.", "Who did Uri marry in Rome?"),
    ("The French attacked the camp at Oswego.", "Where was the French camp?"),
    ("Judge Helen Marsh fined Sonia Teller because she had forged a signature.",
     "Who forged a signature?"),
    ("Clerks who steal money are dismissed.", "What do clerks steal?"),
    ("Zed was wrongly called a thief.", "Was Zed a thief?"),
    ("Norr was located in Prussia until 1918.", "Is Norr in Prussia?"),
    ("Ysa owns a large dog.", "Ysa owns a small dog."),
    ("Abe visited Spain in 1990.", "Abe visited France only in 1990."),
    ("Eels live in lakes such as Orr and Tay.", "What are three examples of lakes?"),
    ("The population of the capital of Yarrow is 500.", "What is the population of Yarrow?"),
    ("The height of the silo door is 2 m.", "What is the height of the silo?"),
    ("Pat knows whether Quin left Leeds.", "What did Quin leave?"),
    ("The wardens (or their deputies) sign the forms.", "Do the deputies sign the forms?"),
    ("Velm borders Osland and Tarn borders Brel.", "Does Velm border Brel?"),
    ("Lark Hill is the first and only public garden.", "Is Lark Hill the only garden?"),
    ("Thorne has a large pool and a small pool.", "Is the pool of Thorne small?"),
    ("Ostia defeated Brune in 1700.", "When was the defeat of Ostia?"),
    ("Mel Hart sold lamps and rugs.", "Only Mel Hart sold lamps."),
    ("Dunby was a small town.", "Dunby was a large town."),
    ("Hawks eat frogs in winter.", "What do hawks usually eat?"),
    ("Miners use drills to reach the ore.", "What are wooden ladders used to reach?"),
    ("Wold Farm sells eggs and honey.", "Besides cheese, what does Wold Farm sell?"),
    ("If the drum spins, the lid locks.", "What locks?"),
    ("In 1500, Pia rented the barn and later sold the plough.", "When did Pia sell the plough?"),
    ("Overseas express orders take ten days.", "How long do express orders take?"),
    ("The scheme involved the demolition of the weir.", "Was the weir demolished?"),
    ("Salt is a major export of Esk.", "What is the main export of Esk?"),
]  # fmt: skip


@pytest.fixture(scope="module")
def kb():
    with nelsp.KnowledgeBase() as opened:
        for text, *_ in (*FOLLOWS, *DOES_NOT):
            opened.read(text)
        yield opened


def entailed(kb, question):
    with kb._sessions.open(write=False) as context:
        return by_wording(context.memory, question, None)


@pytest.mark.parametrize(("text", "question", "expected"), FOLLOWS)
def test_a_sentence_entails_what_is_left_of_it(kb, text, question, expected):
    answer = entailed(kb, question)
    assert str(answer) == expected
    assert [sentence.text for sentence in answer.evidence] == [text]
    assert answer.assumptions[0] == BY_WORDING
    assert all(proof.steps[0].sentence.text == text for proof in answer.proofs)


@pytest.mark.parametrize(("text", "question"), DOES_NOT)
def test_nothing_follows_where_the_rest_takes_it_back(kb, text, question):
    assert not entailed(kb, question)


def test_ask_falls_back_on_the_wording_until_the_sentence_is_corrected():
    text, question, expected = FOLLOWS[1]
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected
        kb.correct(text, "Skiffs are boats.")
        assert kb.ask(question).status == "unknown"


def test_rules_alone_use_no_wording():
    text, question, _ = FOLLOWS[1]
    with nelsp.KnowledgeBase(logic="rules") as kb:
        kb.read(text)
        assert kb.ask(question).status == "unknown"


def test_an_article_is_about_its_topic_until_another_subject_comes():
    filler = " ".join(f"The wall has {n} gates." for n in range(2, 8))
    text = f"""Kell is a town. {filler} The main road is the Dun Way.
    Ostrey is a port. The chief export is salt."""
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        answer = entailed(kb, "What is the main road of Kell?")
        assert str(answer) == "Dun Way" and "topic" in answer.assumptions[1]
        assert entailed(kb, "What is the chief export of Kell?") is None
        assert entailed(kb, "What is the main road of Ostrey?") is None


def test_a_description_belongs_to_the_last_name_in_a_subject():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Kell lies on the coast. The harbour was dredged in 1902. Ostrey is a port.")
        kb.read("Dunby lies inland. Marl lies on a lake. The pier was painted in 1950.")
        answer = entailed(kb, "When was the harbour of Kell dredged?")
        assert str(answer) == "1902" and "'Kell'" in answer.assumptions[1]
        assert entailed(kb, "When was the harbour of Ostrey dredged?") is None
        assert entailed(kb, "When was the pier of Dunby painted?") is None


def test_a_pronoun_that_the_sentence_leaves_no_doubt_about_is_followed():
    with nelsp.KnowledgeBase() as kb:
        kb.read("The larvae stay small because they burrow in mud.")
        answer = entailed(kb, "What do the larvae burrow in?")
        assert str(answer) == "mud"


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who founded the goovernment school?", "Ada"),
        ("Who founded the govenrment school?", "Ada"),
        ("Who sells nitrite?", "unknown"),
        ("Who hired Johnston?", "unknown"),
    ],
)
def test_a_slip_of_the_keyboard_is_mended_but_not_another_word(question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read("Ada founded the government school. Bo sells nitrate. Cy hired Johnson.")
        answer = kb.ask(question)
        assert str(answer) == expected
        assert any("'government'" in text for text in answer.assumptions) == (expected == "Ada")


def test_the_wording_overrules_a_formula_that_has_lost_a_name_or_only():
    with nelsp.KnowledgeBase() as kb:
        kb.read("One of the uses of printing was the chao, the paper money of the Yuan.")
        kb.read("Ann Lee is an actress and a singer.")
        assert str(kb.ask("What was the Yuan's paper money called?")) == "the chao"
        assert kb.ask("Ann Lee is only an actress.").status == "no"


@pytest.mark.parametrize(
    "rest", ["or has a cold", "if the weather in Kell is very bad", "according to an old legend"]
)
def test_a_place_in_a_case_or_a_frame_is_not_the_place(rest):
    with nelsp.KnowledgeBase() as kb:
        assert kb.read(f"The old grey parrot is in the library {rest}.").accepted
        assert kb.ask("Is the old grey parrot in the library?").status == "unknown"
