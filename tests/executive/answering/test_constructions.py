"""Questions that are built otherwise than the text that answers them."""

import random

import pytest

import nelsp

HISTORY = """Ann joined Acme in 1990. Bo left Acme in 1995.
Cy was the mayor of Kell from 1988 to 1992. Dorn was founded in May 1921."""
DEVICE = "The device, which removes lead, has been installed in more than 3,000 villages."
CASES = [
    (HISTORY, "Who was the mayor of Kell when Ann joined Acme?", "Cy"),
    (HISTORY, "Who was the mayor of Kell when Bo left Acme?", "unknown"),
    (HISTORY, "Was Dorn founded in 1922?", "no"),
    (HISTORY, "Was Dorn founded before 1900?", "no"),
    (HISTORY, "Was Dorn founded in 1921?", "yes"),
    (HISTORY, "Did Ann join Acme in 1980?", "unknown"),
    ("Ann founded a firm in 1980.", "Did Ann found a firm in 1990?", "unknown"),
    ("Ann worked at Acme before she joined Zeta.", "Did Ann join Zeta?", "yes"),
    ("Ann worked at Acme before she joined Zeta.", "When did Ann work at Acme?",
     "before she joined Zeta"),
    ("Ann left before Bo sang.", "Did Bo sing after Ann left?", "yes"),
    ("Ann left. Bo sang.", "Did Ann leave before Bo sang?", "unknown"),
    ("Ann founded Dorn in 1985. Six years later she sold it.", "When did Ann sell Dorn?", "1991"),
    ("Ann left in 1985. Bo sang. Six years later Cy left.", "When did Cy leave?", "unknown"),
    ("Ann worked at Acme in 1990.", "Where did Ann work?", "Acme"),
    ("Ann travelled by train.", "How did Ann travel?", "train"),
    ("The flight lasted 3 hours.", "How long did the flight last?", "3 hours"),
    ("The Kell Baths were opened in 1908.", "When did the Kell Baths open?", "1908"),
    ("Ann said on Monday that Bo sang.", "Who said that Bo sang?", "Ann"),
    ("Ann won the Halden Medal.", "Which medal did Ann win?", "Halden Medal"),
    ("Bo hired Ann Baker.", "Which baker did Bo hire?", "unknown"),
    ("Ann drinks strong coffee.", "Does Ann drink coffee?", "yes"),
    ("Ann was a poet. Ann won a prize.", "Which poet won a prize?", "Ann"),
    ("Ann was a poet.", "Who is a poet?", "unknown"),
    ("Pi is as fast as Rex. Rex is fast.", "Is Pi fast?", "yes"),
    ("Pi is faster than Rex. Pi is fast.", "Is Rex fast?", "unknown"),
    ("The meal allowance is £45.", "What is the meal allowance?", "45 GBP"),
    ("Ann joined Acme in 2015. Bob joined Acme in 2018.", "Did Ann join Acme before Bob?", "yes"),
    ("Acme hired 5 cooks in 2019. Acme hired 7 cooks in 2020.",
     "How many cooks did Acme hire in 2020?", "7"),
    ("Acme has hundreds of employees. Ann is an employee of Acme.",
     "How many employees does Acme have?", "hundreds"),
    ("Ann built a mill in Kell.", "Where did Ann build a mill?", "Kell"),
    ("Bo bought a boat. The boat is in Ulm.", "Where did Bo buy a boat?", "unknown"),
    ("Acme sells robots in every country except France.", "Does Acme sell robots in France?", "no"),
    ("Leave requests must be approved by a manager.", "Who must approve leave requests?",
     "a manager"),
    ("Tolm is a country that banned boating.", "Name two countries that banned boating.", "Tolm"),
    ("Ann sang.", "What are two examples of ports?", "unknown"),
    ("A wren is a small bird of Tolm. Pi is a wren.", "What is a wren?", "a small bird of Tolm"),
    ("A wren is a small bird. Pi is a wren.", "What are the wrens?", "Pi"),
    ("Ann Lee, a chemist, lives in Kell.", "What is Ann Lee's job?", "a chemist"),
    ("Ann Lee married Piet Dunn.", "Who was Ann Lee's husband?", "Piet Dunn"),
    ("Ann Lee married Piet Dunn.", "Who was Ann Lee's wife?", "unknown"),
    ("The way in which bees dance was described by Ann.", "What did Ann describe?",
     "the way in which bees dance"),
    ("Kell is a non-coastal town.", "Is Kell a coastal town?", "no"),
    ("PickBot is manufactured in Delft.", "Where is PickBot made?", "Delft"),
    ("Ann defended herself with a powerful kick.", "How did Ann defend herself?",
     "a powerful kick"),
    ("Two varieties of flutes are used.", "How many varieties of flutes are used?", "2"),
    ("Jean Luc Roe is a poet. He lives in Kell. He wrote Tides.", "Where does Jean-Luc Roe live?",
     "Kell"),
    ("On Monday Acme announced that it will close the mill.", "What did Acme announce?",
     "that it will close the mill"),
    ("Cy did not say that it rained. Bo said that it rained.", "What did Cy say?", "unknown"),
    ("The strings of the lyre were made of gut.", "What were the strings of the lyre made of?",
     "gut"),
    ("Recent findings suggested that Kell was old.", "Which findings suggested that Kell was old?",
     "recent findings"),
    ("The phytoplankton is green.", "What are phytoplankton?", "unknown"),
    ("40 tons of dust remain in the air.", "How many tons of dust remain in the air?", "40 tons"),
    ("Pi is larger than Rex. If X is young then X is not big. Pi is young.", "Is Rex big?",
     "unknown"),
    ("Instead of joining the army, Ann studied law.", "Did Ann join the army?", "no"),
    ("Ann was to have directed Jaws.", "Did Ann direct Jaws?", "unknown"),
    ("Of the 214 people on board, 37 died.", "How many people died?", "37"),
    ("Acme makes helmets in Kell and tires in Tolm.", "Where does Acme make helmets?", "Kell"),
    ("The tenant pays for water and the landlord for heating.", "Who pays for heating?",
     "the landlord"),
    ("It was Ann who founded Acme.", "Who founded Acme?", "Ann"),
    ("Ann regretted that Bo had left.", "Did Bo leave?", "yes"),
    ("Ann feared that Bo had left.", "Did Bo leave?", "unknown"),
    ("Kell lacks a hospital.", "Does Kell have a hospital?", "no"),
    ("Ann has yet to pay the fine.", "Has Ann paid the fine?", "no"),
    ("Although Kell is small, it does not have a school.", "Does Kell have a school?", "no"),
    ("Despite the protests of Ann, Bo did not resign.", "Did Bo resign?", "no"),
    ("After Ann left Leeds, she joined Acme.", "Who joined Acme?", "Ann"),
    ("She joined Acme after Ann left Leeds.", "Did Ann join Acme?", "unknown"),
    ("Bo died from a fever in Vienna, aged 65.", "How old was Bo when he died?", "65"),
    ("Ann died at the age of 65.", "At what age did Ann die?", "65"),
    ("Dorn founder Ann Lee died in 1990.", "Who founded Dorn?", "Ann Lee"),
    ("Ann sings on Mondays.", "Does Ann always sing?", "unknown"),
    ("Ann has lived in Kell since Bo died.", "Why has Ann lived in Kell?", "unknown"),
    ("The panel meets twice a year.", "How often does the panel meet?", "twice a year"),
    ("The board meets every month.", "Does the board meet monthly?", "yes"),
    ("The sitcom Flat Nine ran for six seasons on Channel Meridia, ending with an episode in 2002.",
     "How many seasons of Flat Nine were there?", "unknown"),
    ("Ann led Dorn until her death in 1960.", "When did Ann die?", "1960"),
    ("Acme reported revenue of $4 million in 2022.", "What was Acme's revenue in 2022?",
     "4 million dollars"),
    ("Varrin was the capital of Esk until 1867, when the king moved to Nyhall, which has been "
     "the capital ever since.", "Is Nyhall Varrin?", "no"),
    ("Al Bell met Hal Stroud. The latter left in 1913.", "Who left in 1913?", "unknown"),
    ("Dorn no longer makes flour, having been sold in 1985.", "Does Dorn make flour?", "no"),
    ("Claims must be sent within 30 days of the end of the trip.",
     "Must claims be sent within 30 days?", "yes"),
    ("Headquartered in Port Ellery, Sandover Marine builds boats.",
     "Where is Sandover Marine based?", "Port Ellery"),
    ("Mount Essary is an active volcano on the island of Tamoa which last erupted in 1991.",
     "What erupted in 1991?", "Mount Essary"),
    ("The tenant is responsible for internal repairs, and the landlord for repairs to the roof.",
     "Who is responsible for repairs to the roof?", "the landlord"),
    ("Each of the four offices employs twelve clerks.", "Do the offices employ twelve clerks?",
     "unknown"),
    ("Gannet Foods recalled 4,000 of the 90,000 jars.", "How many jars did Gannet Foods recall?",
     "4000"),
    ("Jo Kell succeeded Amy Deen as chair of Dorn in 2020.", "Who was the chair of Dorn in 2020?",
     "Jo Kell"),
    ("Ann is a senator of Esk. Bo is a senator of Esk.", "Who are the two senators of Esk?",
     "Ann, Bo"),
    ("Kell is a city in the U.S. State of Ohio.", "Which state is Kell in?", "Ohio"),
    ("The vaccine, which was approved in 2019, did not work.", "When was the vaccine approved?",
     "2019"),
    ("Dorn posted a loss of 12 million euros in 2020 and a profit of 3 million euros in 2021.",
     "When did Dorn post a profit?", "2021"),
    ("Kell had a population of 500 in 1900 and 900 in 2000.",
     "What was the population of Kell in 2000?", "900"),
    ("The Herald reported a loss of $4 million at Dorn.", "What was the loss of the Herald?",
     "unknown"),
    ("Ann, a chemist, was born in Kell.", "Was Ann a chemist?", "yes"),
    ("The filter was patented in 1961. The device removes lead.", "Does the filter remove lead?",
     "yes"),
    ("The driver stopped. The operator waved.", "Did the driver wave?", "unknown"),
    (DEVICE, "Has the device been installed in fewer than 2,000 villages?", "no"),
    (DEVICE, "Has the device been installed in fewer than 4,000 villages?", "unknown"),
    ("The skink usually lays eggs.", "Does the skink always lay eggs?", "unknown"),
    ("In 1936 Kon Belyar married the dancer Vera Olmstedt, with whom he had three daughters.",
     "Whom did Kon Belyar marry?", "Vera Olmstedt"),
    ("Ann presented the quarterly sales figures.", "What did Ann present?",
     "the quarterly sales figures"),
    ("Ann, who sings, bought 30 books in Kell last year.", "Where did Ann buy books?", "Kell"),
    ("Ann paid a fine of $50. Bo received $50.", "Did Bo receive a fine?", "unknown"),
    ("Ann paid a fine of $50. Bo received $50.", "Did Ann pay a fine?", "yes"),
    ("Watt's improvements to the engine were important.",
     "Watt's improvements of what were important?", "unknown"),
    ("The price of oil rose in 1973.", "When did the oil price rise?", "1973"),
    ("Oil prices rose in 1973.", "When did the price of oil rise?", "1973"),
    ("The price of gas rose in 1973.", "When did the oil price rise?", "unknown"),
    ("Kell has 12 schools.", "How many schools are there in Kell?", "12"),
    ("The mill was destroyed in 1920.", "When was the destruction of the mill?", "1920"),
    ("The war ended in 1763.", "When was the end of the war?", "1763"),
    ("Ann died of cancer.", "How did Ann die?", "cancer"),
    ("The population of Kell rose to 900 in 1990.", "What was the population of Kell in 1990?",
     "900"),
    ("The population of Kell rose to 900 in 1990.", "What was the population of Kell in 1980?",
     "unknown"),
    ("Ann Lee (born 26 May 1970) is a poet.", "Who was born in May?", "Ann Lee"),
    ("Ann Lee (born 26 May 1970) is a poet.", "Who was born in June?", "unknown"),
    ("The valve is located behind the panel.", "Where is the valve?", "behind the panel"),
    ("The desk opens at 7:30 a.m. and closes at 6 p.m.", "What time does the desk close?",
     "6 p.m."),
    ("Dorn, also known as Dorn Pumps, is a firm.", "What is another name for Dorn?", "Dorn Pumps"),
    ("The Data Board (DB) met Ann.", "What does DB stand for?", "Data Board"),
    ("The process is called annealing.", "What is the name of the process?", "annealing"),
    ("The Kell rainforest is a moist forest.", "What kind of forest is the Kell rainforest?",
     "a moist forest"),
    ("Ann and Bo are Danish researchers.", "What nationality are Ann and Bo?", "unknown"),
    ("There are three types of rock: igneous, sedimentary, and metamorphic.",
     "What are the three types of rock?", "igneous, metamorphic, sedimentary"),
    # Kinds
    ("Violins have four strings.", "How many strings does a violin have?", "4"),
    ("Violins have four strings.", "Does a violin have four strings?", "yes"),
    ("Violins have four strings.", "Is there a violin?", "unknown"),
    ("The lyre is a musical instrument. The lyre has a yoke.", "Do lyres have a yoke?", "yes"),
    ("The dog is hungry. The dog has a bone.", "Do dogs have a bone?", "unknown"),
    ("Staff who enter the plant must wear a helmet.", "Who must wear a helmet?",
     "staff who enter the plant"),
    ("Owls eat mice. Cats eat fish.", "Which birds eat mice?", "owls"),
    ("Cats eat mice.", "Which birds eat mice?", "unknown"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_a_question_finds_another_construction(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected


def test_a_denial_by_date_says_that_the_event_is_taken_to_be_the_only_one():
    with nelsp.KnowledgeBase() as kb:
        kb.read(HISTORY)
        assert "only once" in kb.ask("Was Dorn founded in 1922?").assumptions[-1]


def test_the_order_of_events_is_that_of_their_years():
    chance = random.Random(0)
    years = {name: chance.randint(1990, 1993) for name in ("Ann", "Bob", "Eve", "Tom", "Sue")}
    with nelsp.KnowledgeBase() as kb:
        kb.read(" ".join(f"{name} joined Acme in {year}." for name, year in years.items()))
        for _ in range(12):
            one, other = chance.sample(sorted(years), 2)
            word, sign = chance.choice((("before", 1), ("after", -1)))
            gap = sign * (years[other] - years[one])
            expected = "yes" if gap > 0 else "no" if gap < 0 else "unknown"
            assert kb.ask(f"Did {one} join Acme {word} {other} joined Acme?").status == expected


def test_no_rival_reading_takes_a_division_for_a_name():
    parses = nelsp.parse("Kell is a city in the U.S. State of Ohio.", k=5)
    assert parses
    assert not any("U.S. State" in str(parse.form) for parse in parses)
