"""What the formula of a sentence has, beside the wrong fact that it could easily have."""

import pytest

import nelsp

FACTS = [
    # Numbers that count nothing
    ("Four cylinder engines are common.", "four_cylinder_engine(", "= 4"),
    ("Ann owns three brick houses.", "= 3", "three_brick"),
    ("Bo played in 1974 FIFA World Cup matches.", "time(", "amount("),
    ("Ann visited 10 Mill Street.", "'10 Mill Street'", "amount("),
    ("Ann bought a Boeing 747 jet.", "boeing_747_jet(", "extent("),
    ("Kell United beat Tolm City 3–1 in the final.", "'Tolm City'", "City 3"),
    ("Three out of four doctors recommend tea.", "three_out_of_four", "count{"),
    ("One in five patients has a rash.", "one_in_five", ", 5)"),
    # Measures that are those of no thing
    ("Kell is a town about 15 km southeast of Ulm.", "southeast('Kell', 'Ulm')", "roughly('Kell'"),
    ("Kell is 15 km from Ulm.", "lie.extent.from(", "amount("),
    ("The price was reduced by 30%.", "reduce.arg2.extent(", "reduce(30"),
    ("Steel is about three times as dense as tin.", ">=", "count{"),
    ("Patients receive half the usual dose.", "half_dose(", " dose("),
    ("Ann gets 25 days of leave a year.", "leave(", "year("),
    # Clauses and phrases that are not about the nearest name
    ("Ann tried to buy Dorn, which eventually failed.", "past.try", "fail.arg1('Dorn')"),
    ("Ann moved to Kell, which surprised Bo.", "past.move.to(", "surprise('Kell'"),
    ("The court acquitted Marsh of fraud.", "acquit.of(", "of('Marsh'"),
    ("Dorn has 300 workers, half of them in Leeds.", "include(", "part.of("),
    ("Goats eat plants other than ivy.", "other_than(", "-> ~"),
    # Parts that are read in place
    ("Dorn employs 300 people, 40 of whom work in Leeds.", "work.in(", "unread"),
    ("Ann thanked Bo Lund (whose brother was a judge).", "brother.of(", "unread"),
    ("Dorn was famous in those days (Ann won a cup in 1920).", "past.win", "unread"),
    ("The rope was long enough to reach the ground.", "long_enough", "past.long("),
    ("Ann left the island, probably by boat.", "leave.probably_by(", "leave.by("),
    ("The fleet sailed in early August.", "'early August'", "unread"),
    ("Ann chose tea rather than milk.", "choose.replacing(", "unread"),
    # Others
    ("They feared the possible closure of the mill.", "possible_closure", "possible_possible"),
    ("Bo Lund, then a student, wrote a song.", "past.student(", " student("),
    ("Ann must pay on or before 1 May.", "pay.by_time(", "pay.time("),
    ("The match was abandoned owing to fog.", "because", "owe"),
    ("Dorn sells everything from pumps to valves.", "sell", "forall"),
    ("Full-time employees get a bonus.", "generally", "exists thing1 thing2"),
]


@pytest.mark.parametrize(("text", "right", "wrong"), FACTS)
def test_the_facts(text, right, wrong):
    with nelsp.KnowledgeBase(theories=()) as kb:
        kb.read(text)
        facts = "".join(f" {line}" for line in kb.export().splitlines() if line[0] != "%")
    assert right in facts
    assert wrong not in facts
