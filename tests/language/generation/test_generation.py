import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nelsp
from nelsp.errors import InputError, NotUnderstood
from nelsp.language.generation.formulas import in_english
from nelsp.language.learning.form_pairs import same_form
from nelsp.logic.syntax import parse_formula, parse_logic


@st.composite
def forms(draw):
    """Written as text, so that the grammar has no part in making them."""
    letters = iter("abcdefghijk")

    def pick(*options):
        return draw(st.sampled_from(options))

    def thing(depth):
        if depth < 2 and draw(st.booleans()):
            return pick('"Mira"', '"Tessin Bay"', '"Orlund"')
        parts = [f"type({pick('otter', 'village', 'child', 'wumpus')})"]
        parts += [f"quality({pick('old', 'red')})"] * draw(st.booleans())
        if depth and draw(st.booleans()):
            verb = f"{next(letters)}: type({pick('follow', 'own')}) arg2({thing(0)})"
            parts.append(pick(f"arg1_of({verb})", 'in("Velmar")'))
        return f"{next(letters)}: {' '.join(parts)}{pick('', ' det(the)')}"

    verb, tense = pick("chase", "see", "carry"), pick("", " tense(past)")
    shape = pick("plain", "denied", "every", "question")
    if shape == "every":
        return f"v[s]: type({verb}) arg1(s: type(heron)) arg2({thing(1)}){tense}"
    subject = pick('"Ivo"', "s: type(fox) det(the)")
    mood = " mood(question)" * (shape == "question")
    return (
        f"{'-' * (shape == 'denied')}v: type({verb}) arg1({subject}) arg2({thing(2)}){tense}{mood}"
    )


@settings(max_examples=30)
@given(forms())
def test_what_is_generated_parses_back_to_its_form(text):
    assert same_form(nelsp.parse(nelsp.generate(text))[0].form, parse_logic(text))


@pytest.mark.parametrize(
    "sentence",
    [
        "The capital of Orlund is Brask.",
        "There are 4 lakes in Kestria.",
        "No reptile is a bird.",
        "Every heron has a beak.",
        "The bridge was built in 1890.",
        "Ivo owns a computer science book.",
        "How many people live in Norrby?",
        "Which province borders Velmar?",
        "How long is the Aune?",
    ],
)
def test_a_plain_sentence_comes_back_word_for_word(sentence):
    assert nelsp.generate(nelsp.parse(sentence)[0].form) == sentence


@pytest.mark.parametrize(
    ("formula", "sentence"),
    [
        ("province('Velmar')", "Velmar is a province."),
        ("~red('the fox')", "The fox is not red."),
        ("in('Tessin Bay', 'Velmar')", "Tessin Bay is in Velmar."),
        ("population.of(1200, 'Brask')", "The population of Brask is 1200."),
        ("past.see('Xqb', 'Xqa')", "Xqb saw Xqa."),
        ("forall x. otter(x) -> animal(x)", "Every otter is an animal."),
        ("generally x. bird(x) -> fly.arg1(x)", "Birds fly."),
        ("forall y x. border(x, y) -> border(y, x)", "If X borders Y then Y borders X."),
        ("count{r: river(r) & in(r, 'Orlund')} = 2", "There are 2 rivers in Orlund."),
        ("count{s: state(s) & border(s, 'Ulm')} = 1", "There is 1 state bordering Ulm."),
        (
            "greatest{r v: river(r) & in(r, 'Orlund'); length.of(v, r)}('Aune')",
            "No river in Orlund is longer than Aune.",
        ),
        (
            "river('Aune') & least{r v: river(r); length.of(v, r)}('Aune')",
            "Aune is the shortest river.",
        ),
        (
            "mill('Tor') & greatest{m v: mill(m); area.of(v, m)}('Tor')",
            "Tor is the mill with the largest area.",
        ),
        ("lake('Aune') & least{r v: river(r); length.of(v, r)}('Aune')", None),
        ("generally x y. border(x, y) -> like(x, y)", None),
        ("forall x. exists y. love(x, y)", None),
        ("p('a', 'b', 'c', 'd')", None),
    ],
)
def test_facts_and_rules_are_said_or_left(formula, sentence):
    assert in_english(parse_formula(formula)) == sentence


@pytest.mark.parametrize(
    ("form", "error"),
    [
        ("x: frob(y: nitz(z: type(a)))", NotUnderstood),
        ("exists x. dog(x) | 1 > 2", NotUnderstood),
        ("x: " + "quality(red) " * 40, NotUnderstood),
        ("x: type(", InputError),
    ],
)
def test_what_cannot_be_said_is_refused(form, error):
    with pytest.raises(error):
        nelsp.generate(form)
