"""Questions that share their words with a text, which gives them no answer or another one."""

from itertools import chain

import pytest

import nelsp

FEE = "The fee was 10 dollars. The fee is now 12 dollars."
REVENUE = "Revenue was 4 million dollars in 2019. Revenue was 6 million dollars in 2020."
SALES = "Dorn sold 900 cars in 2021, down from 1200 in 2020."
STORM = "The storm killed 14 people in Cuba and 3 in Haiti."
PRICE = "Dorn paid 54 dollars per share for Acme."
TICKET = "The ticket costs 20 dollars for adults and 10 dollars for children."
PORTRAIT = "The museum acquired a portrait painted in 1650."
PENSION = "All staff receive a pension. This does not apply to temporary staff."
LEAVE = "Employees receive 25 days of leave. Part-time employees receive 12 days of leave."
MOVES = "Anna moved to Paris in 1920 and to London in 1935."
SEGMENTS = (
    "Dorn's revenue was $200 million in 2023. Dorn's revenue in Spain was $45 million in 2023."
)
RISE = "Dorn's revenue rose from $10 million in 2020 to $18 million in 2023."
FORD = "Henry Ford founded the Ford Motor Company."
RATES = "The bank did not raise rates. In June the bank raised rates."
VEIL = "Visitors may enter the shed with a veil."
YARD = "Guests may park in the yard after six."
ASPIRIN = "Aspirin is dangerous for young children."
WALL = "The wall is 3 metres thick at the base. It is 1 metre thick at the top."
PROBE = "The probe weighs 900 kg on Earth. It weighs 340 kg on Mars."
BRAND = "Zolo is the best-selling brand in Brazil."
BREACH = "The company apologised for the data breach in 2019 on Friday."

CASES = {
    "conditions of a permission": [
        (VEIL, "May visitors enter the shed?", "unknown"),
        (VEIL, "May visitors enter the shed with a veil?", "yes"),
        (VEIL, "May visitors enter the shed with a hat?", "unknown"),
        ("Guests may swim with a cap.", "May guests swim?", "unknown"),
        ("Guests can enter the shed with a veil.", "Can guests enter the shed?", "unknown"),
        ("Guests may park here on Sundays.", "Can guests park?", "unknown"),
        (YARD, "May guests park in the yard?", "unknown"),
        (YARD, "May guests park in the yard after six?", "yes"),
        ("Guests may use the pool during events.", "May guests use the pool?", "unknown"),
        ("Ann may park in Kell on Sundays.", "Where may Ann park?", "Kell"),
        ("Guests may not smoke.", "May guests smoke in the yard?", "no"),
        ("Guests may not smoke in the shed.", "May guests smoke?", "unknown"),
    ],
    "settings of a duty or an entitlement": [
        ("Dogs must be kept on a lead near the pond.", "Must dogs be kept on a lead?", "unknown"),
        ("Clerks must submit the form by Friday.", "Must clerks submit the form?", "yes"),
        ("Al must wear a hat in the yard.", "What must Al wear?", "a hat"),
        ("Smoking is prohibited indoors.", "Is smoking prohibited?", "unknown"),
        ("Smoking is strictly prohibited.", "Is smoking prohibited?", "yes"),
        ("Dogs are allowed in the garden.", "Are dogs allowed?", "unknown"),
        ("Members get free entry on their birthday.", "Do members get free entry?", "unknown"),
        ("Al must pay for repairs caused by neglect.", "Must Al pay for repairs?", "unknown"),
        ("Dorn will pay a bonus upon completion of the job.", "Will Dorn pay a bonus?", "unknown"),
        (ASPIRIN, "Is aspirin dangerous for children?", "unknown"),
        (ASPIRIN, "Is aspirin dangerous for young children?", "yes"),
    ],
    "settings of a figure or a quality": [
        (WALL, "Is the wall 3 metres thick?", "unknown"),
        (WALL, "How thick is the wall at the top?", "1 metre"),
        (PROBE, "Does the probe weigh 900 kg?", "unknown"),
        (PROBE, "How much does the probe weigh on Mars?", "340 kg"),
        ("Water boils at 70 degrees on Everest.", "Does water boil at 70 degrees?", "unknown"),
        ("The ferry runs daily in summer.", "Does the ferry run daily?", "unknown"),
        ("The ferry runs daily in summer.", "Does the ferry run in summer?", "yes"),
        ("The rate is 5% for the first year.", "Is the rate 5%?", "unknown"),
        ("Profit was down 10% on last year.", "Was profit 10%?", "unknown"),
        ("Gallium is liquid above 30 degrees.", "Is gallium solid?", "unknown"),
        ("Gallium is liquid above 30 degrees.", "Is gallium liquid above 30 degrees?", "yes"),
        ("The alloy becomes brittle at low temperatures.", "Is the alloy brittle?", "unknown"),
        ("The warranty on the battery is 8 years.", "Is the warranty 8 years?", "unknown"),
        (
            "The warranty on the motor lasts ten years. The warranty on the frame lasts two years.",
            "Does the warranty last ten years?",
            "unknown",
        ),
        (
            "The board met in May. Six members attended. It met in June. Eight members attended.",
            "Did eight members attend?",
            "yes",
        ),
        (
            "The team won three games in May. It won five games in June.",
            "How many games did the team win?",
            "unknown",
        ),
    ],
    "words that change their noun": [
        ("The sauce contains peanut butter.", "Does the sauce contain butter?", "unknown"),
        ("The sauce contains peanut butter.", "What does the sauce contain?", "peanut butter"),
        ("The cake is made with almond milk.", "Is the cake made with milk?", "unknown"),
        ("The tank holds a sea horse.", "Does the tank hold a horse?", "unknown"),
        ("The maximum fine is $500.", "Is the fine $500?", "unknown"),
        ("The maximum fine is $500.", "What is the maximum fine?", "500 dollars"),
        ("The average salary at Dorn is $900.", "Is the salary at Dorn $900?", "unknown"),
        (BRAND, "Where is Zolo?", "unknown"),
        (BRAND, "What is the best-selling brand in Brazil?", "Zolo"),
        ("Orm is the most popular beach in Brazil.", "Where is Orm?", "Brazil"),
        ("Bo is a poet. The current mayor is Bo.", "Who is the current poet?", "unknown"),
    ],
    "always": [
        ("Swans are white.", "Swans are always white.", "unknown"),
        ("Owls hunt at night.", "Do owls always hunt at night?", "unknown"),
        ("Owls always hunt at night.", "Do owls always hunt at night?", "yes"),
        ("Owls always hunt at night. Al is an owl.", "Does Al hunt at night?", "yes"),
    ],
    "names of firms": [
        ("Procter and Gamble bought Gillette.", "Who bought Gillette?", "Procter and Gamble"),
        (
            "Procter and Gamble makes soap. Ann works for Procter and Gamble.",
            "Does Ann work for Gamble?",
            "unknown",
        ),
        ("Walt Disney died in 1966. Disney bought Pixar in 2006.", "Who bought Pixar?", "Disney"),
    ],
    "values at other times": [
        (FEE, "What is the fee?", "12 dollars"),
        ("The fee is $50.", "Is the fee $50?", "yes"),
        ("The fee is $50.", "Is the fee $60?", "no"),
        (FEE, "What was the fee?", "10 dollars"),
        (FEE, "Is the fee 10 dollars?", "no"),
        (REVENUE, "What was revenue in 2019?", "4 million dollars"),
        (REVENUE, "What was the revenue in 2020?", "6 million dollars"),
        ("The deadline was Monday. The deadline is now Friday.", "What is the deadline?", "Friday"),
        ("The crowd was 500 in 1900. The crowd is 800 today.", "What is the crowd?", "800"),
        ("Dorn paid a dividend last year.", "Did Dorn pay a dividend this year?", "unknown"),
        ("Dorn paid a dividend this year.", "Did Dorn pay a dividend this year?", "yes"),
    ],
    "some and all": [
        ("Some products do not contain nuts.", "Do any products contain nuts?", "unknown"),
        (
            "Tom did not attend the fair. Anna attended the fair.",
            "Did anyone attend the fair?",
            "yes",
        ),
        ("Ann did not check all the invoices.", "Did Ann check any invoices?", "unknown"),
        ("Dorn cancelled all flights to Rome.", "Did Dorn cancel all flights?", "unknown"),
        ("Dorn cancelled all flights to Rome.", "Did Dorn cancel all flights to Rome?", "yes"),
        ("At Dorn, all clerks get a bonus. Al is a clerk.", "Does Al get a bonus?", "unknown"),
        ("Three of the 90 passengers survived.", "Did the passengers survive?", "unknown"),
        ("Sales doubled from 2015 to 2020.", "Did sales double in 2017?", "unknown"),
        ("Sales doubled from 2015 to 2020.", "Did sales double from 2015 to 2020?", "yes"),
        ("Dorn owns 2 percent of Apple.", "Who owns Apple?", "unknown"),
    ],
    "amounts": [
        (SALES, "How many cars did Dorn sell in 2020?", "unknown"),
        (SALES, "How many cars did Dorn sell in 2021?", "900"),
        (STORM, "How many people did the storm kill?", "unknown"),
        (STORM, "How many people did the storm kill in Haiti?", "3"),
        (
            "Dorn has 40 stores in Europe and Asia.",
            "How many stores does Dorn have in Asia?",
            "unknown",
        ),
        ("The van costs 200 dollars less than the car.", "How much does the van cost?", "unknown"),
        (
            "The school has 30 fewer teachers than Eton.",
            "Does the school have 30 teachers?",
            "unknown",
        ),
        ("Dorn bought two dozen trucks.", "Did Dorn buy two trucks?", "unknown"),
        ("Dorn published its 2019 reports.", "How many reports did Dorn publish?", "unknown"),
        (PRICE, "How much did Dorn pay for Acme?", "54 dollars per share"),
        (PRICE, "Did Dorn pay less than 100 dollars for Acme?", "unknown"),
        (PRICE, "Did Dorn pay 54 dollars per share?", "yes"),
        (TICKET, "How much does the ticket cost for children?", "10 dollars"),
    ],
    "figures that hold only in part": [
        (SEGMENTS, "Was Dorn's revenue $45 million in 2023?", "unknown"),
        (SEGMENTS, "What was Dorn's revenue in 2023?", "200 million dollars"),
        (RISE, "Was Dorn's revenue $18 million in 2020?", "unknown"),
        (RISE, "What was Dorn's revenue in 2020?", "10 million dollars"),
        ("Entry is free for children under 5.", "Is entry free for children under 12?", "unknown"),
        ("The fee is $50 for residents.", "Is the fee $50 for non-residents?", "unknown"),
        ("Parking costs $2 per hour.", "How much does parking cost?", "$2 per hour"),
    ],
    "what a wh-word asks for": [
        ("Dorn paid Acme 3 million dollars.", "Who did Dorn pay?", "unknown"),
        ("Anna has worked for Dorn for ten years.", "Who has Anna worked for?", "Dorn"),
        ("Diocletian was an emperor.", "Who was the emperor?", "Diocletian"),
        ("Paul died at 84.", "Where did Paul die?", "unknown"),
        ("Paul died in prison.", "Where did Paul die?", "prison"),
        ("Anna was born in poverty.", "Where was Anna born?", "unknown"),
        ("The report was published in English.", "Where was the report published?", "unknown"),
        ("Tom was arrested for fraud on Monday.", "Why was Tom arrested?", "for fraud"),
        (
            "The shop is open from Monday to Friday.",
            "When is the shop open?",
            "from Monday to Friday",
        ),
    ],
    "dates of other events": [
        ("Tom died three days after the accident on 5 May.", "When did Tom die?", "unknown"),
        ("Tom died two years after the war ended in 1945.", "Did Tom die in 1945?", "unknown"),
        (
            "Ann made a film about the invasion of Kell in 1944.",
            "Did Ann make a film in 1944?",
            "unknown",
        ),
        ("Dorn promised a ban on lead by 2035.", "When did Dorn promise a ban?", "unknown"),
        (BREACH, "When did the company apologise?", "Friday"),
        ("Bo apologised for the massacre in 1972.", "When did Bo apologise?", "unknown"),
        (PORTRAIT, "When did the museum acquire the portrait?", "unknown"),
        (PORTRAIT, "When was the portrait painted?", "1650"),
        (
            "The court overturned a law passed in 1994.",
            "When did the court overturn the law?",
            "unknown",
        ),
    ],
    "what need not be so": [
        ("The council ruled out a tax increase.", "Was there a tax increase?", "unknown"),
        ("The union called off the strike.", "Was there a strike?", "unknown"),
        ("The union survived a strike.", "Was there a strike?", "yes"),
        ("The update may not work on phones.", "Can the update work on phones?", "unknown"),
        ("You can cancel at any time before shipping.", "Can you cancel at any time?", "unknown"),
    ],
    "denials": [
        ("Dorn initially refused to pay the fine.", "Did Dorn pay the fine?", "unknown"),
        (RATES, "Did the bank raise rates?", "unknown"),
        (RATES, "When did the bank raise rates?", "unknown"),
        ("Dorn changed its name to Acme in 2021.", "Is Dorn Acme?", "unknown"),
        ("Dorn sells laptops, but Acme does not.", "Does Acme sell laptops?", "no"),
    ],
    "exceptions in a later sentence": [
        (PENSION, "Do temporary staff receive a pension?", "unknown"),
        (PENSION, "Do staff receive a pension?", "yes"),
        (
            f"{PENSION} Al is a temporary clerk. Every clerk is staff.",
            "Does Al receive a pension?",
            "unknown",
        ),
        (LEAVE, "Do part-time employees receive 25 days of leave?", "unknown"),
        (LEAVE, "How many days of leave do part-time employees receive?", "12 days"),
        (LEAVE, "How many days of leave do employees receive?", "25 days"),
    ],
    "what has ended": [
        ("Anna sold her house.", "Does Anna have a house?", "unknown"),
        ("The law lifted the ban on cannabis.", "Is there a ban on cannabis?", "unknown"),
        ("The concert in Oslo was cancelled.", "Was there a concert in Oslo?", "unknown"),
        ("President Orm signed the act in 1863.", "Who is the president?", "unknown"),
        ("President Orm signed the act in 1863.", "Which president signed the act?", "Orm"),
        ("Anna painted her house.", "Does Anna have a house?", "yes"),
        ("Dorn fired its chairman, Bob Lyle.", "Who is the chairman of Dorn?", "unknown"),
        ("Dorn praised its chairman, Bob Lyle.", "Who is the chairman of Dorn?", "Bob Lyle"),
    ],
    "pairs of phrases": [
        (MOVES, "When did Anna move to London?", "1935"),
        (MOVES, "Did Anna move to Paris in 1935?", "unknown"),
        (
            "Dorn flies from Oslo to Rome and from Paris to Madrid.",
            "Does Dorn fly from Oslo to Madrid?",
            "unknown",
        ),
        (
            "The fee is 40 dollars for adults and 15 dollars for children.",
            "What is the fee for children?",
            "15 dollars",
        ),
    ],
    "who did what": [
        ("Maria Lund was given a medal by the king.", "What did the king give?", "a medal"),
        ("Maria Lund was given a medal by the king.", "Who was given a medal?", "Maria Lund"),
        ("Tom was paid 900 dollars by Dorn.", "How much did Dorn pay?", "900 dollars"),
        (
            "Police arrested a man selling drugs near the station.",
            "Did police sell drugs?",
            "unknown",
        ),
        ("Kell was taken by neither the Danes nor the Scots.", "Who took Kell?", "unknown"),
        ("One pilot died. The other pilot survived.", "Did the other pilot die?", "unknown"),
        ("One pilot died. The other pilot survived.", "Did the other pilot survive?", "yes"),
        ("Version 2.1 supports encryption.", "Does version 2.10 support encryption?", "unknown"),
        ("Version 2.10 supports encryption.", "Does version 2.10 support encryption?", "yes"),
    ],
    "lists and pronouns": [
        (
            "The job requires a diploma or three years of experience.",
            "What does the job require?",
            "a diploma or three years of experience",
        ),
        (
            "The kit contains a cable, a charger and two batteries.",
            "What does the kit contain?",
            "a cable, a charger, two batteries",
        ),
        (
            "The crash killed the pilot, a nurse and two children.",
            "Who did the crash kill?",
            "the pilot, a nurse, two children",
        ),
        ("Mara keeps bees. She keeps twelve hives.", "Who keeps twelve hives?", "Mara"),
        (
            "The crash killed the pilot, a nurse and a child.",
            "Who did the crash kill?",
            "the pilot, a child, a nurse",
        ),
        (
            "Guests can take either a bus or a taxi.",
            "Can guests take both a bus and a taxi?",
            "unknown",
        ),
        ("Dorn and Acme are based in Oslo and Rome.", "Where is Dorn based?", "unknown"),
        ("France exports wine and Germany cars.", "Does France export cars?", "unknown"),
        (f"{FORD} Ford employs 900 people.", "Does Henry Ford employ 900 people?", "unknown"),
        (
            f"{FORD} He built a car. He wrote a book. Ford died in 1947.",
            "When did Henry Ford die?",
            "1947",
        ),
        ("Anna has a sister. She lives in Rome.", "Where does Anna live?", "unknown"),
    ],
}


@pytest.fixture(scope="module")
def kb():
    with nelsp.KnowledgeBase() as kb:
        yield kb


@pytest.mark.parametrize(("text", "question", "expected"), [*chain(*CASES.values())])
def test_answers(kb, text, question, expected):
    report = kb.read(text, source="text")
    try:
        assert text == RATES or not report.conflicts
        assert str(kb.ask(question)) == expected
    finally:
        kb.forget("text")


def test_two_present_values_conflict(kb):
    report = kb.read("The toll is 10 dollars. The toll is 12 dollars.", source="tolls")
    assert [conflict.position for conflict in report.conflicts] == [2]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Unemployment was 5% in 2022.", "The temperature is 25 degrees."),
        ("The dose is 500 mg for adults.", "The dose is 250 mg for children."),
        ("The tax rate is 20% in Britain.", "The tax rate is 23% in Ireland."),
        ("The laptop costs $900 with a bag.", "The laptop costs $1,100 with a dock."),
        ("Parking costs $2 per hour.", "Parking costs $15 per day."),
        ("The rent is $50 a day.", "The rent is $280 a week."),
        ("Revenue was $12 million in Europe.", "Revenue was $18 million in Asia."),
        ("Dorn had 50 stores at the start of 2023.", "Dorn had 60 stores at the end of 2023."),
    ],
)
def test_figures_on_other_terms_both_hold(first, second):
    with nelsp.KnowledgeBase() as kb:
        assert kb.read(f"{first} {second}").accepted == 2
        assert [str(claim.verdict) for claim in kb.verify(f"{first} {second}")] == ["supported"] * 2


def test_a_text_may_have_the_name_of_an_included_theory():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Ann died of flu.", source="events.theory")
        assert str(kb.ask("What killed Ann?")) == "flu"


def test_who_someone_was_is_not_answered_by_the_name():
    with nelsp.KnowledgeBase() as kb:
        kb.read("Diocletian was an emperor.")
        assert str(kb.ask("who was emperor diocletian?")) != "Diocletian"


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        ("Ann is a nurse. Ann's country is Tolm.", "Is Ann Tolm?", "no"),
        ("Ann is a nurse. Ann's country is Tolm.", "What is Ann's country?", "Tolm"),
        ("Ann is a nurse. Ann's country is Tolm.", "Where is Tolm?", "unknown"),
        ("Ann Lee visited her home town, Kell.", "Is Kell in Ann Lee?", "unknown"),
        ("Ann Lee visited her home town, Kell.", "What is Ann Lee's home town?", "Kell"),
        ("Dorn is a company. Its home city is Ulm.", "Where is Ulm?", "unknown"),
        ("Tolm's river is the Wend.", "Where is the Wend?", "Tolm"),
        ("Victoria is a state. Esk is a city of Victoria.", "Where is Esk?", "Victoria"),
    ],
)
def test_someones_place_is_not_its_owner_and_does_not_lie_in_her(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected


@pytest.mark.parametrize(
    ("text", "question", "expected"),
    [
        (
            "Those clerks are referred to as senior clerks and they specialize in tax law.",
            "What do senior clerks specialize in?",
            "tax law",
        ),
        ("Brenn University opened a lab in 2007.", "When did Brenn open a lab?", "2007"),
        ("Brenn University opened a lab in 2007.", "When did $ open a lab?", "unparsed"),
        (
            "Brenn is a town. Brenn University opened a lab in 2007.",
            "When did Brenn open a lab?",
            "unknown",
        ),
    ],
)
def test_a_thing_goes_by_another_name_only_if_nothing_else_has_it(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected
