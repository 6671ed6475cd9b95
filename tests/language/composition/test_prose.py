"""What follows from adult prose, and what must not."""

import pytest

import nelsp

FOLLOWS = [
    ("Among the founders of Dorn was Ann Lee.", "Who founded Dorn?", "Ann Lee"),
    ("Among the largest cats are the lion and the tiger.", "Is the tiger a cat?", "yes"),
    ("Ann was the first woman to fly.", "Was Ann one of the first women to fly?", "yes"),
    ("The oldest towns are Kell and Orm.", "What are the oldest towns?", "Kell, Orm"),
    ("Ann plays for the Kell Rovers of the Esk League.", "Who plays for the Kell Rovers?", "Ann"),
    ("Ann was the author of Dorn.", "Who wrote Dorn?", "Ann"),
    # Subordinate and participial clauses
    ("Although Ann lived in Leeds, she painted a mural.", "Did Ann live in Leeds?", "yes"),
    ("Because the Dun flooded Kell, Bo built a dam.", "Who built a dam?", "Bo"),
    ("Born in Leeds, Ann Lee studied law.", "Where was Ann Lee born?", "Leeds"),
    ("Tides is a movie directed by Ann Lee.", "Who directed Tides?", "Ann Lee"),
    ("Dorn, founded in 1921 by Tam Roe, makes pumps.", "When was Dorn founded?", "1921"),
    # Appositives, brackets, colons and quotations
    ("Ann Lee, the author of several books about the sea, lives in Kell.",
     "Where does Ann Lee live?", "Kell"),
    ("Ann Lee (born May 8, 1917) is a poet.", "When was Ann Lee born?", "May 8, 1917"),
    ("Ann Lee (1901–1980) was a poet.", "When did Ann Lee die?", "1980"),
    ("Tolm has three ports: Kell, Ostrey and Brill.", "Is Ostrey a port?", "yes"),
    ("Tolm has three ports: Kell, Ostrey and Brill.", "Does Tolm have three ports?", "yes"),
    ('Ann Lee wrote "The Salt of the Sea".', "What did Ann Lee write?", "The Salt of the Sea"),
    ("Ann Lee, 52, is a nurse.", "How old is Ann Lee?", "52 years"),
    ('"Tides "is a song by Ann Lee.', "Is Tides a song?", "yes"),
    ("Ann wrote 'The Salt Road' in 1990.", "What did Ann write?", "The Salt Road"),
    # Lists and attachments
    ("It is between Kell and Tolm. Ostrey is next to Kell, Brill and Tolm in the far hills.",
     "Is Ostrey next to Brill?", "yes"),
    ("Ann went up the Dun, continued along the shore of Lake Orm, crossed the bridge at Kell, "
     "and followed the Wend.", "Where did Ann cross the bridge?", "Kell"),
    ("Bo Lund was born in Stamford, Connecticut, the son of Ann Lund.", "Who is Ann Lund's son?",
     "Bo Lund"),
    ("A keen sailor, Ann Lee founded Dorn.", "Is Ann Lee a sailor?", "yes"),
    ("Ann visited the Kell Centre for the Arts.", "What did Ann visit?",
     "Kell Centre for the Arts"),
    ("Dorn was founded in 1961 by two brothers.", "When was Dorn founded?", "1961"),
    ("Ann, a chemist, bought Dorn or Acme.", "Who is a chemist?", "Ann"),
    # What verbs imply, and instructions
    ("A flood forced Dorn to close its mill.", "Did Dorn close its mill?", "yes"),
    ("An injury prevented Ann from competing at Kell.", "Did Ann compete at Kell?", "no"),
    ("Acme appointed Ann Lee as its treasurer in 2020.", "Who was the treasurer of Acme?",
     "Ann Lee"),
    ("Dorn lost a lawsuit. This led to a strike.", "What led to a strike?", "Dorn lost a lawsuit"),
    ("Guests may pay by cash or card.", "Can guests pay by card?", "yes"),
    ("Store the glue in a dry cupboard.", "Where should I store the glue?", "a dry cupboard"),
    ("Do not use bleach on the hob.", "Can I use bleach on the hob?", "no"),
    ("Interns are not eligible for the plan, although they may use the gym.",
     "Are interns eligible for the plan?", "no"),
    ("Bo resigned before he could sign the lease, which was signed by Ann.",
     "Who signed the lease?", "Ann"),
    # Words that are left out
    ("Ann was born in Leeds and Bo in York.", "Where was Bo born?", "York"),
    ("Ann and Bo live in Leeds and York, respectively.", "Where does Bo live?", "York"),
    ("Dorn is an oil and gas company.", "Is Dorn a company?", "yes"),
    ("Ann wrote and directed Tides.", "Who wrote Tides?", "Ann"),
    # Titles and compounds
    ("Poet and painter Ann Lee lives in Kell.", "Is Ann Lee a painter?", "yes"),
    ("President Tam Roe visited Kell.", "Who visited Kell?", "Tam Roe"),
    ("Kell is a coal mining town.", "Is Kell a town?", "yes"),
    ("Ann Lee is the CEO of Acme.", "Who is the CEO of Acme?", "Ann Lee"),
    ("Bill Roe and Paul Dunn founded Dorn.", "Who founded Dorn?", "Bill Roe, Paul Dunn"),
    # Amounts
    ("Ann is 6 feet 2 inches tall.", "How tall is Ann?", "74 inches"),
    ("Ann is 3 years older than Bo.", "Is Ann older than Bo?", "yes"),
    ("Tolm has one and a half million inhabitants.", "What is the population of Tolm?", "1500000"),
    ("Dorn paid $5 million for Acme.", "How much did Dorn pay for Acme?", "5000000 dollars"),
    ("Sales rose by 12% in 2020.", "When did sales rise?", "2020"),
    # Conditions
    ("Ann sings, provided that Bo dances. Bo dances.", "Does Ann sing?", "yes"),
    ("Ann has no brothers and sisters.", "Does Ann have a sister?", "no"),
    # Fixed phrases, contrasts and reciprocals
    ("The statue stands in front of the mill.", "What stands in front of the mill?", "the statue"),
    ("Dorn closed as a result of a fire.", "Why did Dorn close?", "a fire"),
    ("The festival takes place in Kell.", "Where does the festival happen?", "Kell"),
    ("Acme was founded by Ann, not Bo.", "Did Bo found Acme?", "no"),
    ("Acme was founded by Ann, not Bo.", "Who founded Acme?", "Ann"),
    ("Ann is not a cook but a baker.", "Is Ann a baker?", "yes"),
    ("Ann is not a cook but a baker.", "Is Ann a cook?", "no"),
    ("Wren runs on Linux but not on Windows.", "Does Wren run on Windows?", "no"),
    ("Karl and Tam admire each other.", "Does Tam admire Karl?", "yes"),
    ("Tides was created and written by Ann Lee.", "Who created Tides?", "Ann Lee"),
    ("Kell is a town without a harbour.", "Does Kell have a harbour?", "no"),
    ("Kell is 12 meters below sea level.", "What is the elevation of Kell?", "-12 meters"),
    ("The Dun is 2 1/2 km long.", "Is the Dun 2.5 km long?", "yes"),
    ("Ann sings if and only if Bo dances. Ann sings.", "Does Bo dance?", "yes"),
    ("If people like history, then they attend fairs. Ann likes history.",
     "Does Ann attend fairs?", "yes"),
    ("People born in Kell are Tolmians. Ann was born in Kell.", "Is Ann a Tolmian?", "yes"),
    # What a verb implies
    ("Ann Lee became the mayor of Kell in 1990.", "Who was the mayor of Kell in 1990?", "Ann Lee"),
    ("Ann Lee served as treasurer from 1990 to 1995.", "Who was treasurer in 1992?", "Ann Lee"),
    ("Ann is a retired teacher who chairs the Kell Club.", "Who chairs the Kell Club?", "Ann"),
    ("Tides originally aired on Channel Nine.", "Did Tides air on Channel Nine?", "yes"),
    # Questions
    ("Ann left Kell to find work.", "Why did Ann leave Kell?", "to find work"),
    ("Ann left Kell because of the war.", "Why did Ann leave Kell?", "the war"),
    ("Ann bought three books.", "How many books did Ann buy?", "3"),
    ("Bo's sister founded Dorn.", "Whose sister founded Dorn?", "Bo"),
    ("Ann founded Dorn in 1921.", "Ann founded Dorn in what year?", "1921"),
    ("Ann founded Dorn in 1921.", "who founded dorn", "Ann"),
    ("A young swan is called a cygnet.", "What is a young swan called?", "cygnet"),
    ("After Bo sold Acme, Ann founded Dorn.", "After Bo sold Acme, who founded Dorn?", "Ann"),
]  # fmt: skip

DOES_NOT_FOLLOW = [
    ("Ann is a nuclear physicist.", "Ann is nuclear."),
    ("Ann Lee was the Prime Minister of Tolm.", "Ann Lee was prime."),
    ("Ann gave up the plan.", "Ann gave the plan."),
    ("The district was formed by joining two towns.", "The district joined two towns."),
    ("Tides is a movie directed by Ann Lee.", "Ann Lee directs Tides."),
    ("Ann left because Bo sang. Cy danced.", "Ann left because Cy danced."),
    ("Ann tried to buy Dorn in 1990.", "Ann tried in 1990."),
    ("Ann sings, provided that Bo dances.", "Ann sings."),
    ("Ann sings as long as Bo dances.", "Ann sings."),
    ("Ann sings unless Bo dances.", "Ann sings."),
    ("All employees (excluding interns) get a bonus. Bo is an employee.", "Bo gets a bonus."),
    ("Dorn bought Acme (unconfirmed).", "Dorn bought Acme."),
    ("In legend, Orm founded Kell.", "Orm founded Kell."),
    ("According to Bo, Ann founded Dorn.", "Ann founded Dorn."),
    ("Ann founded Dorn, the lawsuit claims.", "Ann founded Dorn."),
    ("Bo claimed that Ann sang and Tam danced.", "Tam danced."),
    ("Ann does not always sing.", "Ann does not sing."),
    ("Ann was born in Leeds and Bo in York.", "Ann was born in York."),
    ("Ann and Bo live in Leeds and York, respectively.", "Ann lives in York."),
    ("Dorn is an oil and gas company.", "Dorn is an oil."),
    ("Dorn is a car and truck maker.", "Dorn is a car."),
    ("Kell is a coal mining town.", "Kell mines a town."),
    ("It is not the case that Ann sings and Bo dances.", "Bo dances."),
    ("Zip is an insulin blocking drug.", "Zip is an insulin."),
    ("Velm is a wine producing region.", "Velm is a wine."),
    ("Norvask is a car and truck maker.", "Norvask is a car."),
    ("Tam was the husband of Runa who was the last wife of Karl.", "Tam was a wife."),
    ("Ann is a potential customer.", "Ann is a customer."),
    ("All employees (grade 5 and above) get a car. Bo is an employee.", "Bo gets a car."),
    ("Many British delegates voted.", "Many delegates voted."),
    ("Ann almost won the prize.", "Ann won the prize."),
    ("Ann is a so-called expert on birds.", "Ann is an expert."),
    ("Ann and Bo together own three farms.", "Ann owns three farms."),
    ("Dorn plans to buy Acme.", "Dorn buys Acme."),
    ("Ann is an aide to Bo. Ann is a friend.", "Ann is a friend to Bo."),
    ("Ann began to build the bridge.", "Ann built the bridge."),
    ("Acme asked Dorn to close the mill.", "Dorn closed the mill."),
    ("Guests must pay by cash or card.", "Guests must pay by card."),
    ("Managers may use bleach.", "Can I use bleach?"),
    ("Store the glue in the shed.", "The glue is in the shed."),
    ("Ann makes apple and pear juice.", "Ann makes an apple."),
    ("Ann hosted the show with Bo Lund.", "The show has Bo Lund."),
    ("Bo Lund was born in Stamford, Connecticut, the son of Ann Lund.", "Stamford is a son."),
    ("The soup is hot.", "The soup is too hot."),
    ("Kell is one of the oldest towns in Peru.", "Kell is the oldest town in Peru."),
    ("Kell is among the oldest towns in Peru.", "Kell is the oldest town in Peru."),
    ("Ann was one of the first women to fly.", "Ann was the first woman to fly."),
    ("Ann was among the trees of Kell.", "Ann was a tree."),
    ("A study by Bo found a flaw. He left Kell.", "A study left Kell."),
    ("Bo met a French scout. Ann feared the French.", "Ann feared a scout."),
    ("Bo burned the fort and large stores of grain.", "Bo burned a fort of grain."),
    ("King Olaf's War ended in 1697. Queen Anne's War began.", "Queen Anne's War ended in 1697."),
    ("The mill was sold in Kell, the son of Bo.", "Kell is a son."),
    ("The vaccine, which was approved in 2019, did not work.", "No vaccine worked."),
    ("Ann founded Dorn, which is false.", "Ann founded Dorn."),
    ("Had Ann left Kell, she would have sold Dorn.", "Ann sold Dorn."),
]


@pytest.mark.parametrize(("text", "question", "expected"), FOLLOWS)
def test_what_follows(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        assert not kb.read(text).skipped
        assert str(kb.ask(question)) == expected


@pytest.mark.parametrize(("text", "claim"), DOES_NOT_FOLLOW)
def test_what_does_not_follow(text, claim):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert kb.ask(claim).status == "unknown"
