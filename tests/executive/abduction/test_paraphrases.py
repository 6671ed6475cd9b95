"""Rules between wordings: how they are counted, and that a user's reading adds to them."""

import nelsp
from nelsp.executive.abduction.paraphrases import DOUBT, Evidence, Rule, rules_for, shipped_rules

FIRMS = {
    "Orvane": "Ada Penrose",
    "Fenlow": "Paul Dorn",
    "Corbex": "Ivo Marsh",
    "Dunmar": "Eva Roth",
}


def test_a_rule_is_tried_only_where_the_text_gives_its_goal():
    evidence = Evidence[int]()
    sentences = [
        ("Orvane", "It was hatched by Ada Penrose."),
        ("Orvane", "It was founded by Ada Penrose."),
        ("Fenlow", "It was hatched by Paul Dorn."),
        ("Fenlow", "It was founded by Eva Roth."),
        ("Corbex", "It was hatched by Ivo Marsh."),
    ]
    for number, (topic, sentence) in enumerate(sentences):
        evidence.add(sentence, topic, number)
    rule = evidence.rules_for("found by")["hatch by"]
    assert rule == Rule("found by", held=1, tried=2, support=(0, 1))
    assert rule.reliability == 1 / (2 + DOUBT)


def test_shipped_and_new_cases_add_up():
    evidence, shipped = Evidence[int](), shipped_rules()["found by"]["create by"]
    evidence.add("It was created by Ada Penrose.", "Orvane", 1)
    evidence.add("It was founded by Ada Penrose.", "Orvane", 2)
    rule = rules_for(["found by"], evidence)["create by"]
    assert (rule.held, rule.tried) == (shipped.held + 1, shipped.tried + 1)


def test_reading_teaches_a_wording_that_no_shipped_rule_has(encyclopedia):
    assert "hatch by" not in shipped_rules()["found by"]
    articles = {
        firm: f"{firm} is a company. It was hatched by {name}. It was founded by {name}."
        for firm, name in FIRMS.items()
    }
    articles["Kelmar"] = (
        "Kelmar is a company. It was sued by Tom Vane. It was hatched by Rita Cole."
    )
    source, question = encyclopedia(articles), "Who founded Kelmar?"
    with nelsp.KnowledgeBase() as kb:
        kb.study([], source, titles=["Kelmar"], depth=1)
        before = {str(value): chance for value, chance in kb.ask(question).likely}
        kb.study([], source, titles=list(FIRMS), depth=1)
        after = kb.ask(question)
    assert (after.status, str(after.likely[0][0])) == ("unknown", "Rita Cole")
    assert after.probability > max(0.5, before.get("Rita Cole", 0) + 0.2)
    assert after.explanations[0].hypotheses[-1] == (
        "'hatch by' gives 'found by' here, as it did in 4 of 4 cases (see Orvane:2 and Orvane:3)"
    )
