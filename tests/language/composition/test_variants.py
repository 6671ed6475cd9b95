"""Constructions that the network analyses in several ways, and words that are easily misread."""

import pytest

import nelsp

CASES = [
    ("Tam teaches Ivo.", "Who does Tam teach?", "Ivo"),
    ("Ann sold her car.", "Whose car did Ann sell?", "Ann"),
    ("Tarn adjoins Vell.", "What adjoins Vell?", "Tarn"),
    ("Ilsa makes plum and pear jam.", "Does Ilsa make a plum?", "unknown"),
    ("Ann lives in Kell, Bo in Ulm.", "Does Ann live in Ulm?", "unknown"),
    ("Ann lives in Kell, Bo in Ulm.", "Where does Bo live?", "Ulm"),
    ("The box is not just for toys.", "Is the box just for toys?", "no"),
    ("Ann sells hats.", "Does Ann just sell hats?", "unknown"),
    ("Ann is an actress who works only in Rome.", "Is Ann only an actress?", "unknown"),
    ("Ann sells hats only in Kell.", "Does Ann just sell hats?", "unknown"),
    ("The box is only for toys.", "Is the box just for toys?", "yes"),
    ("Ann has just left.", "Has Ann just left?", "yes"),
    ("Ann says that the mill was sold.", "What does Ann say was sold?", "the mill"),
    ("Ann claims that the mill was sold.", "Does Ann claim to have sold the mill?", "unknown"),
    ('The name means "long neck".', "What does the name mean?", "long neck"),
    ("Dorn and Acme made cars such as the Kestrel and the Merlin.", "Did Dorn make the Merlin?",
     "unknown"),
    ("In some species, males guard eggs. Rex is a male.", "Does Rex guard eggs?", "unknown"),
    ("Ann saw Kell as nothing more than a village.", "Did Ann see Kell?", "unknown"),
    ("The sort takes O(n) steps.", "What is another name for O?", "unknown"),
    ("Kell lies near Orm Harbour.Dornby is a port.", "What is a port?", "Dornby"),
    ("Kell has had no pool since 2021, when the Orm Baths were closed because their roof leaked.",
     "Why were the Orm Baths closed?", "their roof leaked"),
    ("Theft is covered only where it is reported within a day.", "Is theft covered?", "unknown"),
    ("Theft is covered only where it is reported within a day.", "Is theft reported?", "unknown"),
    ("Dorn's founder, Tom Lund, holds no shares.", "Who founded Dorn?", "Tom Lund"),
    ("Dorn's founder, Tom Lund, joined the board after he left Acme.", "Who left Acme?",
     "Tom Lund"),
    ("Tom Lund, 26, scored 18 points a game.", "How old is Tom Lund?", "26 years"),
    ("Ann Lee left school at fifteen.", "At what age did Ann Lee leave school?", "15"),
    ("Ann will write the report.", "Who is going to write the report?", "Ann"),
    ("The mill is going to be sold.", "Will the mill be sold?", "yes"),
    ("Ann Lee lost. Tom Orr appointed her ambassador to Peru.", "Does Ann Lee have an ambassador?",
     "unknown"),
    ("Bo sells model trains.", "Does Bo sell trains?", "unknown"),
    ("Bo sells vegan cheese.", "Does Bo sell cheese?", "unknown"),
    ("Bo sells vegan soup.", "Does Bo sell soup?", "yes"),
    ("Ann was known as Pip in 1990.", "Was Ann known as Pip?", "yes"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "question", "expected"), CASES)
def test_answers(text, question, expected):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        assert str(kb.ask(question)) == expected


@pytest.mark.parametrize(
    ("text", "there", "absent"),
    [
        ("Kell has tens of thousands of trees.", "thousands", "ten.of"),
        ("Ann built a second mill, designed to grind oats.", "build", "rank"),
        ("The stone is thought by many people to mark a grave.", "think", "because"),
        ("It is not a toy, but rather a tool.", "tool", "rather"),
        ("The Danes, for their part, signed the treaty.", "sign", "part("),
        ("Bo led the reform of local councils (Law 142).", "reform", "gloss"),
        ("The line comes between forty-three and forty-five.", "between", "not_before"),
        ("Ann put a limit on running time.", "limit", "time."),
        ("Kell grew quickly, as did Tolm.", "grow", "do.arg1"),
    ],
)
def test_the_formula(text, there, absent):
    with nelsp.KnowledgeBase() as kb:
        kb.read(text)
        formulas = kb.export(to="fol").splitlines()[-1]
        assert there in formulas
        assert absent not in formulas
