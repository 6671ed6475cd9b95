import pytest

from nelsp.language.generation.paraphrases import paraphrase
from nelsp.logic.syntax import parse_formula


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("past.found.arg2.time('Acme', X)", "Acme was founded at some time"),
        ("~past.buy('Acme', 'Fenlow')", "Acme did not buy Fenlow"),
        ("capital.of('Dun', 'Esk') & in('Dun', 'Esk')", "Dun is a capital of Esk; Dun is in Esk"),
        ("exists d. dog(d) & own('Ann', d) & bark.arg1(d)", "Ann owns a dog; the dog barks"),
        ("forall c. cat(c) -> ~bark.arg1(c)", "if something is a cat, then it does not bark"),
        ("count{r: river(r)} >= 2", "the number of cases where something is a river is at least 2"),
        ("X >= 19570101", "the date is not before 1957-01-01"),
        ("X >= 20000000", "something is at least 20000000"),
        ("red('Rex') | old('Rex')", "either Rex is red or Rex is old"),
    ],
)
def test_formulas_are_said_in_words(formula, words):
    assert paraphrase(parse_formula(formula)) == words
