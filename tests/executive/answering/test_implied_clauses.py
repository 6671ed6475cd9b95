"""What a sentence says in short or in other words, each with what must not follow."""

from itertools import chain

import pytest

import nelsp

THERMOSTAT = "The Lumo T2 thermostat connects to networks. The device is assembled in Tolm."
LAPTOP = "A lost or stolen laptop should be reported to the manager within two hours."
NOVEL = "The Glass Orchard is the second novel by Ann Castellane."

CASES = {
    "sizes": [
        ("The tower stands 324 metres tall.", "How tall is the tower?", "324 metres"),
        ("The tower is 324 metres tall.", "How tall does the tower stand?", "324 metres"),
        ("The wall measures 3 metres in height.", "How high is the wall?", "3 metres"),
        ("The lake measures 4 km in length and 2 km in width.", "How wide is the lake?", "2 km"),
        ("The tree grows up to 30 metres tall.", "How tall is the tree?", "at most 30 metres"),
        ("The tree grew 3 metres in height.", "How high was the tree?", "unknown"),
        ("The tower stands 30 metres from the gate.", "How tall is the tower?", "unknown"),
    ],
    "prices": [
        ("Parking costs €20 a night.", "How much is parking?", "€20 a night"),
        ("Parking costs €20 a night.", "Does parking cost €20?", "unknown"),
        ("Tickets cost $5.", "Do tickets cost $5?", "yes"),
        ("Tickets cost $5 in 1990.", "Do tickets cost $5?", "unknown"),
    ],
    "clauses beside the main one": [
        ("Cows eat grass while owls eat mice.", "Do cows eat grass?", "yes"),
        ("The lamp uses power while the fan runs.", "Does the fan run?", "unknown"),
        ("Ann studied law before moving to Kell.", "Did Ann move to Kell?", "yes"),
        ("Ann died before finishing the book in 1990.", "Did Ann finish the book?", "unknown"),
        ("Ann hesitated before signing the deed.", "Did Ann sign the deed?", "unknown"),
        (
            "Users should save the file, since the update cannot be reversed.",
            "Can the update be reversed?",
            "no",
        ),
        ("Staff must wear a mask before entering.", "What must staff do before entering?",
         "wear a mask"),
    ],
    "clauses in a noun phrase": [
        ("The loom is a water-powered machine.", "Is the loom powered by water?", "yes"),
        ("The loom is a water-powered machine.", "What powers the loom?", "water"),
        ("Water-powered looms are cheap.", "Are looms powered by water?", "unknown"),
        ("Tyre maker Rondel will close its factory.", "Does Rondel make tyres?", "yes"),
        ("Former tyre maker Rondel sells toys.", "Does Rondel make tyres?", "unknown"),
        ("Ann is a school teacher.", "What does Ann teach?", "unknown"),
        ("Ann is a nurse at Kell Hospital.", "Where does Ann work?", "Kell Hospital"),
        ("Ann is a patient at Kell Hospital.", "Where does Ann work?", "unknown"),
        ("Ann was a nurse at Kell Hospital.", "Where does Ann work?", "unknown"),
        ("Coached by Bo Kell, Ann Lee won the race.", "Who was her coach?", "Bo Kell"),
        ("An audit of the mill was carried out by Ann Lee.", "Who audited the mill?", "Ann Lee"),
        ("An audit of the mill was planned by Ann Lee.", "Who audited the mill?", "unknown"),
        (NOVEL, "Is The Glass Orchard Castellane's second novel?", "yes"),
        (NOVEL, "Is The Glass Orchard Castellane's first novel?", "no"),
    ],
    "colours": [
        ("The mineral forms pale green crystals.", "What colour are the crystals?", "pale green"),
        ("The roof is dark red.", "What colour is the roof?", "dark red"),
        ("The roof is not red.", "What colour is the roof?", "unknown"),
        ("The roof was red.", "What colour is the roof?", "unknown"),
    ],
    "denials": [
        ("The comet is too faint to be seen by day.", "Can the comet be seen by day?", "no"),
        ("The comet is too faint to be seen by day.", "Can the comet be seen?", "unknown"),
        ("The flat may not be sublet under any circumstances.", "May the flat be sublet?", "no"),
        ("The flat may not be sublet to any student.", "May the flat be sublet?", "unknown"),
        ("Staff must never share keys, even with guests.", "May staff share keys?", "no"),
        ("Bo Kell was unhurt.", "Was Bo Kell hurt?", "no"),
        ("The cargo was unloaded.", "Was the cargo loaded?", "unknown"),
        ("Bo Kell voted against the plan.", "Did Bo Kell vote for the plan?", "no"),
        ("Bo Kell voted against a plan.", "Did Bo Kell vote for a plan?", "unknown"),
        ("Brennac is a hard cheese.", "Is Brennac a soft cheese?", "no"),
        ("The airport remains open.", "Is the airport closed?", "no"),
        ("Sales in the toy division fell.", "Did sales in the toy division rise?", "no"),
        ("Sales in the toy division fell.", "Did sales rise?", "unknown"),
    ],
    "rivals for a reference": [
        ("Bo Kell met Cy Orm. Bo Kell is a chemist. Because he published first, Kell won.",
         "Did Bo Kell publish first?", "yes"),
        ("Dorn Ltd sued Tarn Packaging. The company failed, so Dorn got nothing.",
         "Did Dorn Ltd fail?", "unknown"),
        ("Oskar Lind was taught by Emil Darrow. He died in 1931, leaving his violin to Lind.",
         "When did Oskar Lind die?", "unknown"),
        ("The Kovo camera comes with a trigger. The device is small and can fire the camera.",
         "Is the Kovo camera small?", "unknown"),
        ("Selwick is a castle. Selwick stands by a mill. It burned, but the castle survived.",
         "Did Selwick burn?", "unknown"),
        ("Dorn Ltd will buy Tarn Foods. The company, which Dorn admires, employs 240 people.",
         "How many people does Dorn Ltd employ?", "unknown"),
        ("Reuters reported a fire at a bakery. The company has closed.", "Has Reuters closed?",
         "unknown"),
        ("The Dorn plant makes a pump. The device weighs 4 kg.", "Does the Dorn plant weigh 4 kg?",
         "unknown"),
        ("Dorn Ltd opened a mill. It was built in 1990.", "When was Dorn Ltd built?", "unknown"),
        ("Ann Lee hired a nurse. She was born in 1980.", "When was Ann Lee born?", "unknown"),
        ("Ann Lee was treated by a nurse at Tolm Stadium.", "Where did the nurse work?", "unknown"),
    ],
    "contracts and rules": [
        ("Dorn Ltd (the Tenant) rents a shop. The Tenant must paint it.", "Who is the tenant?",
         "Dorn Ltd"),
        ("Bo Kell (the Rock) rents a shop.", "Is Bo Kell a rock?", "unknown"),
        (LAPTOP, "Who should a stolen laptop be reported to?", "the manager"),
        (LAPTOP, "Who should a laptop be reported to?", "unknown"),
        ("Staff meet on Mondays, when planning takes place.", "When does planning take place?",
         "Mondays"),
        ("The fee will rise in May to cover costs.", "Will the fee rise?", "yes"),
        ("The fee will rise to cover costs if Ann agrees.", "Will the fee rise?", "unknown"),
    ],
    "times and openers": [
        ("Kadri shot the film in 19 days.", "How long did it take to shoot the film?", "19 days"),
        ("Kadri shot the film in 1990.", "How long did it take to shoot the film?", "unknown"),
        (
            "Ann Lee was a botanist. The daughter of a cook, she studied law.",
            "Was Ann Lee the daughter of a cook?",
            "yes",
        ),
    ],
    "clauses of time": [
        ("When threatened, adults release a gas.", "What do adults release when threatened?",
         "a gas"),
        ("When threatened, adults release a gas.", "Do adults release a gas?", "unknown"),
        ("The lamp was used until Dorn banned it.", "Did Dorn ban the lamp?", "yes"),
        ("The lamp is used until Dorn bans it.", "Does Dorn ban the lamp?", "unknown"),
        (
            "The farmer sued after sparks from a locomotive set fire to the barn.",
            "What set fire to the barn?",
            "sparks from a locomotive",
        ),
        ("The observatory opened in 2003.", "Did the observatory open in 1993?", "no"),
        ("The shop opened on 3 May.", "Did the shop open on 4 May?", "unknown"),
    ],
    "other wordings": [
        ("The fern lacks chlorophyll.", "The fern has no chlorophyll.", "yes"),
        ("The fern lacks red leaves.", "The fern has no leaves.", "unknown"),
        ("The fern is native to Ecuador.", "Where is the fern native to?", "Ecuador"),
        ("The film was drawn by a team of 85 animators.", "How many animators drew the film?",
         "85"),
        ("Fraud can be reported through the hotline.", "Can fraud be reported?", "yes"),
        (
            "The ghost fern is a plant. The main threat to the species is the clearing of forest.",
            "What is the main threat to the species?",
            "the clearing of forest",
        ),
        (
            "Somnatin is a hormone. The hormone suppresses appetite. It was isolated in 1958.",
            "Was somnatin isolated in 1958?",
            "yes",
        ),
        (
            "Somnatin is a hormone. The hormone activates an enzyme. It was isolated in 1958.",
            "Was somnatin isolated in 1958?",
            "unknown",
        ),
    ],
    "words with another sense": [
        ("Ann owed 50 dollars to Bo.", "Did Bo give 50 dollars to Ann?", "unknown"),
        ("The tool is used in Spain.", "What is the tool used for?", "unknown"),
        ("The lamp is over the table.", "What is the lamp about?", "unknown"),
        ("The house was built from a plan.", "What was the house made of?", "unknown"),
        ("The car was produced from 1990.", "What was the car made from?", "unknown"),
        ("The door was carved from 1901 to 1905.", "What was the door made of?", "unknown"),
        ("The door was carved from oak.", "What was the door made of?", "oak"),
        ("The photo was taken from the roof.", "Where did the photo come from?", "unknown"),
        ("Ann fixed the price.", "Did Ann repair the price?", "unknown"),
        ("Ann repaired the roof.", "Did Ann fix the roof?", "yes"),
        ("Ann saved the file.", "Did Ann rescue the file?", "unknown"),
        ("The team excavated a trench.", "Did the team find a trench?", "unknown"),
        ("Ann met Bo.", "Did Ann miss Bo?", "unknown"),
        ("The tree grew.", "Did the tree fall?", "unknown"),
        ("Ann climbed in May.", "Did Ann fall in May?", "unknown"),
        ("The hospital admitted Bo.", "Did the hospital deny Bo?", "unknown"),
    ],
    "changes": [
        ("Shares in Dorn jumped 22 percent.", "Did shares in Dorn rise?", "yes"),
        ("The frog jumped 2 metres.", "Did the frog increase?", "unknown"),
    ],
    "names and descriptions": [
        (THERMOSTAT, "Where is the thermostat assembled?", "Tolm"),
        (THERMOSTAT, "What does the T2 connect to?", "networks"),
        (THERMOSTAT, "What does the T3 connect to?", "unknown"),
        (
            "Kestrel Kitchenware is recalling kettles. The company has received 54 complaints.",
            "How many complaints has Kestrel Kitchenware received?",
            "54",
        ),
        (
            "Westhaven City Council met on Monday. The company has received 54 complaints.",
            "Has Westhaven City Council received 54 complaints?",
            "unknown",
        ),
        (
            "Dorn was founded in 2014 by sisters Ana and Lidia Petrov.",
            "Who founded Dorn?",
            "Ana, Lidia Petrov",
        ),
    ],
}  # fmt: skip


@pytest.mark.parametrize(("text", "question", "expected"), [*chain(*CASES.values())])
def test_answers(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected
