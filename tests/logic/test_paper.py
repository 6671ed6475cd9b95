"""The worked examples of Saparov 4.2, and the restrictions of appendix C."""

import pytest
from random_logic import Model

import nelsp
from nelsp.errors import InputError
from nelsp.language.model import english_model
from nelsp.language.parsing.parser import parses
from nelsp.logic.scopes import scope_diagram, scope_tree
from nelsp.logic.syntax import parse_form, parse_formula
from nelsp.translators.plain import to_first_order
from nelsp.translators.sets.translation import to_sets

LIKE = "type(like) arg1(c: type(cat)) arg2(d: type(dog))"
BUILD = "type(build) arg1(p: type(person)) arg2({}h: type({}house))"
MAKE = "type(make) arg1(B: set(b: type(baker)) size(2)) arg2({}C: set(c: type(cake)) size(3))"

STRONG, WEAK = f"l[c, d]: {LIKE}", f"l[c d]: {LIKE}"
EACH_A_HOUSE, ONE_HOUSE = "b[p]: " + BUILD.format("", ""), "b[p]: " + BUILD.format("^", "")
SIX_CAKES, THREE_CAKES = "m[b, c]: " + MAKE.format(""), "m[b, c]: " + MAKE.format("^")
SHARED_CAKES = "m[b c]: " + MAKE.format("")
NOT_ALL, NOBODY = "b[-p]: " + BUILD.format("", ""), "-b[p]: " + BUILD.format("", "")
NO_ONE_HOUSE, SOMETHING_ELSE = "b[-p]: " + BUILD.format("^", ""), "b[p]: " + BUILD.format("", "-")

CATS_AND_DOGS = [
    "∀c(c ∈ S_c ↔ type(c, cat))",
    "∀d(d ∈ S_d ↔ type(d, dog))",
    "∀l. ∀c. ∀d(l ∈ S_l(c, d) ↔ type(l, like) ∧ arg1(l, c) ∧ arg2(l, d))",
]
SET_TRANSLATIONS = {
    "f: type(fly) arg1(b: type(bird))": [
        "∀b(b ∈ S_b ↔ type(b, bird) ∧ ∃f ∈ S_f(b))",
        "∀f. ∀b(f ∈ S_f(b) ↔ type(f, fly) ∧ arg1(f, b))",
        "∃b ∈ S_b. ∃f ∈ S_f(b)",
    ],
    "f: type(follow) arg1(c: type(cat)) arg2(m: type(mouse))": [
        "∀c(c ∈ S_c ↔ type(c, cat) ∧ ∃m ∈ S_m. ∃f ∈ S_f(c, m))",
        "∀m(m ∈ S_m ↔ type(m, mouse) ∧ ∃c ∈ S_c. ∃f ∈ S_f(c, m))",
        "∀f. ∀c. ∀m(f ∈ S_f(c, m) ↔ type(f, follow) ∧ arg1(f, c) ∧ arg2(f, m))",
        "∃c ∈ S_c. ∃m ∈ S_m. ∃f ∈ S_f(c, m)",
    ],
    "g: type(groom) arg1(c: type(cat)) arg2(c)": [
        "∀c(c ∈ S_c ↔ type(c, cat) ∧ ∃g ∈ S_g(c))",
        "∀g. ∀c(g ∈ S_g(c) ↔ type(g, groom) ∧ arg1(g, c) ∧ arg2(g, c))",
        "∃c ∈ S_c. ∃g ∈ S_g(c)",
    ],
    "l: type(like) arg1(b: type(bird)) arg2(f: type(fly) arg1(b))": [
        "∀b(b ∈ S_b ↔ type(b, bird) ∧ ∃f ∈ S_f(b). ∃l ∈ S_l(b, f))",
        "∀f. ∀b(f ∈ S_f(b) ↔ type(f, fly) ∧ arg1(f, b) ∧ ∃l ∈ S_l(b, f))",
        "∀l. ∀b. ∀f(l ∈ S_l(b, f) ↔ type(l, like) ∧ arg1(l, b) ∧ arg2(l, f))",
        "∃b ∈ S_b. ∃f ∈ S_f(b). ∃l ∈ S_l(b, f)",
    ],
    STRONG: [*CATS_AND_DOGS, "∀c ∈ S_c. ∀d ∈ S_d. ∃l ∈ S_l(c, d)"],
    WEAK: [
        *CATS_AND_DOGS,
        "∀c ∈ S_c. ∃d ∈ S_d. ∃l ∈ S_l(c, d) ∧ ∀d ∈ S_d. ∃c ∈ S_c. ∃l ∈ S_l(c, d)",
    ],
}


def conjuncts_in_sets(form):
    lines = nelsp.translate(form, to="sets").removesuffix(")").splitlines()[1:]
    return [line.strip().removesuffix(" ∧") for line in lines]


@pytest.mark.parametrize("form", SET_TRANSLATIONS)
def test_set_translations(form):
    assert sorted(conjuncts_in_sets(form)) == sorted(SET_TRANSLATIONS[form])


@pytest.mark.parametrize(
    ("form", "claim"),
    [
        (EACH_A_HOUSE, "∀p ∈ S_p. ∃h ∈ S_h(p). ∃b ∈ S_b(p, h)"),
        (ONE_HOUSE, "∃h ∈ S_h. ∀p ∈ S_p. ∃b ∈ S_b(p, h)"),
        (SIX_CAKES, "∃B ∈ S_B. ∀b ∈ B. ∃C ∈ S_C(b). ∀c ∈ C. ∃m ∈ S_m(b, c)"),
        (THREE_CAKES, "∃B ∈ S_B. ∃C ∈ S_C. ∀b ∈ B. ∀c ∈ C. ∃m ∈ S_m(b, c)"),
        (
            SHARED_CAKES,
            "∃B ∈ S_B. ∃C ∈ S_C. (∀b ∈ B. ∃c ∈ C. ∃m ∈ S_m(b, c) ∧ ∀c ∈ C. ∃b ∈ B. ∃m ∈ S_m(b, c))",
        ),
        (NOT_ALL, "¬∀p ∈ S_p. ∃h ∈ S_h(p). ∃b ∈ S_b(p, h)"),
        (NOBODY, "∀p ∈ S_p. ¬∃h ∈ S_h(p). ∃b ∈ S_b(p, h)"),
    ],
)
def test_last_conjuncts(form, claim):
    assert conjuncts_in_sets(form)[-1] == claim


def test_sets_under_a_negation_cannot_just_be_empty():
    sets = to_sets(parse_form("-s: type(see) arg1(c: type(cat)) arg2(d: type(dog))"))
    facts = [("cat", 0), ("dog", 1), ("see.event", 0), ("arg1", 0, 0)]
    assert Model(2, facts).satisfies(sets)
    assert not Model(2, [*facts, ("arg2", 0, 1)]).satisfies(sets)


@pytest.mark.parametrize(
    ("form", "formula"),
    [
        ("f: type(fly) arg1(b: type(bird))", "exists b. bird(b) & fly.arg1(b)"),
        ("b: type(bird) arg1_of(f: type(fly))", "exists b. bird(b) & fly.arg1(b)"),
        ("g: type(groom) arg1(c: type(cat)) arg2(c)", "exists c. cat(c) & groom(c, c)"),
        (STRONG, "forall c d. cat(c) & dog(d) -> like(c, d)"),
        (EACH_A_HOUSE, "forall p. person(p) -> exists h. house(h) & build(p, h)"),
        (ONE_HOUSE, "exists h. house(h) & forall p. person(p) -> build(p, h)"),
        (SIX_CAKES, "count{b: baker(b) & count{c: cake(c) & make(b, c)} >= 3} >= 2"),
        (SOMETHING_ELSE, "forall p. person(p) -> exists h. ~house(h) & build(p, h)"),
        (NOBODY, "forall p. person(p) -> ~exists h. house(h) & build(p, h)"),
        # Each caret lifts the house over one more operator.
        (NOT_ALL, "~forall p. person(p) -> exists h. house(h) & build(p, h)"),
        (NO_ONE_HOUSE, "~exists h. house(h) & forall p. person(p) -> build(p, h)"),
        (
            "b[-p]: " + BUILD.format("^^", ""),
            "exists h. house(h) & ~forall p. person(p) -> build(p, h)",
        ),
    ],
)
def test_plain_translations(form, formula):
    assert to_first_order(parse_form(form)) == parse_formula(formula)


@pytest.mark.parametrize(
    ("made", "true_readings"),
    [
        ({0: "234", 1: "234"}, {SIX_CAKES, THREE_CAKES, SHARED_CAKES}),
        ({0: "234", 1: "345"}, {SIX_CAKES, SHARED_CAKES}),
        ({0: "23", 1: "4"}, {SHARED_CAKES}),
        ({0: "2345", 1: ""}, set()),
    ],
)
def test_the_readings_of_two_bakers_made_three_cakes_differ(made, true_readings):
    facts = [("baker", b) for b in made] + [("cake", c) for c in range(2, 6)]
    model = Model(6, facts + [("make", b, int(c)) for b in made for c in made[b]])
    forms = SIX_CAKES, THREE_CAKES, SHARED_CAKES
    assert {
        form for form in forms if model.holds(to_first_order(parse_form(form)))
    } == true_readings


def outline(box):
    below = ", ".join(f"{label} {outline(child)}" for label, child in box.children)
    return f"{box.text}({below})" if below else box.text


@pytest.mark.parametrize(
    ("form", "tree"),
    [
        (STRONG, "{}(∀c antecedent {}, ∀c consequent {}(∀d antecedent {}, ∀d consequent {∃l}))"),
        (WEAK, "{}(∀c antecedent {}, ∀d antecedent {}, ∀ʷc d consequent {∃l})"),
        (EACH_A_HOUSE, "{}(∀p antecedent {}, ∀p consequent {∃b, ∃h})"),
        (ONE_HOUSE, "{∃h}(∀p antecedent {}, ∀p consequent {∃b})"),
        (
            SIX_CAKES,
            "{∃B}(∀b antecedent {}, ∀b consequent {∃C}(∀c antecedent {}, ∀c consequent {∃m}))",
        ),
        (
            THREE_CAKES,
            "{∃B, ∃C}(∀b antecedent {}, ∀b consequent {}(∀c consequent {∃m}), ∀c antecedent {})",
        ),
        (SHARED_CAKES, "{∃B, ∃C}(∀b antecedent {}, ∀c antecedent {}, ∀ʷb c consequent {∃m})"),
        (SOMETHING_ELSE, "{}(∀p antecedent {}, ∀p consequent {∃b, ∃h})"),
        (NOT_ALL, "{}(¬ {}(∀p antecedent {}, ∀p consequent {∃b, ∃h}))"),
        (NOBODY, "{}(∀p antecedent {}, ∀p consequent {}(¬ {∃b, ∃h}))"),
    ],
)
def test_scope_trees(form, tree):
    assert outline(scope_diagram(scope_tree(parse_form(form)))) == tree


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("e: arg1(x: type(a)) arg2(y: arg1_of(»g[x]: type(b)))", "not a descendant"),
        ("e: arg1(x: type(a)) arg2(y: arg1_of(»g[x]: arg2(x)))", "not a descendant"),
        ("»e[e]: arg1(x: type(a))", "not a descendant"),
        ("»e[x, x]: arg1(x: type(a))", "index twice"),
        ("e[x »x]: arg1(x: type(a))", "bound twice"),
        ("e: arg1(»g[x]: arg1(x: type(a)))", "must point away"),
        ("e[x y]: arg1(x: of(»y: type(a)))", "are nested"),
        ("e[y x]: arg1(x: of(»y: type(a)))", "are nested"),
        ("e[y, x]: arg1(x: of(»y: type(a)))", "comes before"),
        ("e[x]: arg1(y: arg1_of(»g[z]: arg2(z: of(x: type(a)))))", "overlap"),
        ("»e: arg1(x: arg1_of(-g: arg2(y: type(a)))) arg2(y)", "not referable"),
        ("e[x, y]: arg1(»x: of(y)) arg2(y: type(a))", "not referable"),
        ("e[x y]: arg1(x: type(a)) arg2(»y: of(x))", "not referable"),
        ("e[x]: arg1(x: type(a)) arg2(^»h: of(x))", "not referable"),
        ("e[x]: arg1(-»x: type(a))", "inside the brackets"),
        ("e[x]: arg1(^»x: type(a))", "cannot be raised"),
        ("e[x]: arg1(x: type(a)) arg2(^^»y: type(b))", "outermost"),
        ("e: arg1(»S: set(x: type(a)) set(y: type(b)))", "more than one 'set'"),
        ("»S[x]: set(x: type(a))", "cannot have indices"),
        ("e: arg1(x: type(a)) arg2(»x: type(b))", "declared twice"),
        ("e[x]: arg1(x: of(»y: type(a))) arg2(z: arg1_of(g[w]: arg2(w: of(y))))", None),
        ("»e[x, y]: arg1(x: of(y: type(a)))", None),
    ],
)
def test_a_broken_restriction_is_pointed_at(marked, reason):
    text = marked.replace("»", "")
    if reason is None:
        assert nelsp.translate(text).startswith("forall")
        return
    with pytest.raises(InputError, match=reason) as caught:
        nelsp.translate(text)
    assert (caught.value.line, caught.value.column) == (1, marked.index("»") + 1)
    assert text[-20:] in str(caught.value)


@pytest.mark.parametrize(
    ("sentence", "readings"),
    [
        ("every cat likes every dog", [STRONG, WEAK]),
        ("everyone built a house", [EACH_A_HOUSE, ONE_HOUSE]),
        ("two bakers made three cakes", [SIX_CAKES, THREE_CAKES, SHARED_CAKES]),
        ("everyone didn't build a house", [NOT_ALL, NOBODY, NO_ONE_HOUSE, SOMETHING_ELSE]),
    ],
)
def test_the_parser_gives_the_readings_of_the_paper(sentence, readings):
    found = {parse.form.without("tense") for parse in parses(sentence, english_model(), 10)}
    assert {parse_form(reading) for reading in readings} <= found


def test_they_are_all_the_pastries_that_were_eaten():
    with nelsp.KnowledgeBase() as kb:
        report = kb.read("Everyone ate a pastry. They were sweet. Ann is a person.")
        assert report.accepted == 3
        assert kb.ask("Did Ann eat a pastry that was sweet?").status == "yes"
        assert kb.query("forall x. pastry(x) -> past.sweet(x)").status == "unknown"
        assert kb.query("past.sweet('Ann')").status == "unknown"
