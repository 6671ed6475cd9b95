import copy
import pickle
import re
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_logic import random_form

import nelsp
from nelsp.errors import InputError, NelspError
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form
from nelsp.logic.formula_reading import read_formula
from nelsp.logic.quantities import Quantity
from nelsp.logic.scopes import scope_tree
from nelsp.logic.syntax import MAX_NESTING, parse_form, parse_formula, parse_logic
from nelsp.translators.notations import NOTATIONS

X, Y = f.Variable("X"), f.Variable("Y")
words = st.text(max_size=5) | st.sampled_from(
    ["forall", "true", "count", "x", "X", "a.b", "Łódź", "O'Fallon", "a\\x41;", "\\", "1", "%"]
)
quantities = st.builds(Quantity, st.fractions(), st.sampled_from(["", "km", "square miles", "'"]))
values = st.builds(f.Constant, words) | st.builds(f.Symbol, words) | quantities
entities = st.builds(f.Entity, st.integers(1, 99), st.booleans())
simple_terms = st.sampled_from([X, Y]) | values | entities


def larger_formulas(formulas):
    several = st.lists(formulas, min_size=2, max_size=3).map(tuple)
    variables = st.sampled_from([(X,), (Y,), (X, Y)])
    totals = st.builds(f.Aggregate, variables, formulas, st.sampled_from(["count", "sum", "that"]))
    operands = simple_terms | totals
    sums = st.builds(f.Arithmetic, st.sampled_from("+-*/"), operands, operands)
    terms = operands | sums | st.builds(f.Arithmetic, st.sampled_from("+-*/"), sums, sums)
    return st.one_of(
        st.builds(f.Not, formulas),
        st.builds(f.And, several),
        st.builds(f.Or, several),
        st.builds(f.Implies, formulas, formulas),
        st.builds(f.ForAll, variables, formulas, st.booleans()),
        st.builds(f.Exists, variables, formulas),
        st.builds(f.Compare, st.sampled_from(["=", "<", "<=", ">", ">="]), terms, terms),
        st.builds(f.Extreme, st.just((X, Y)), formulas, formulas, values, st.just("least")),
    )


atoms = st.builds(f.Atom, words, st.lists(simple_terms, max_size=2).map(tuple))
formulas = st.recursive(atoms | st.sampled_from([f.TRUE, f.FALSE]), larger_formulas, max_leaves=6)


@settings(max_examples=60)
@given(formulas)
def test_a_formula_is_read_back(formula):
    assert parse_logic(str(formula)) == formula


@settings(max_examples=200)
@given(formulas)
def test_a_stored_formula_is_read_back_without_the_grammar(formula):
    assert repr(read_formula(str(formula))) == repr(formula)


@pytest.mark.parametrize(
    "text",
    [
        *("", "x", "((", "p(#1", "p(#1))", "p(#1) &", "x & y", "p(q())", "p(')", "p(1/0)", "p(#)"),
        *("exists x p(x)", "count{x: p(x)}", "1 = 2 = 3", "~1", "p(1.2.3)", "p(@)", "p(,)"),
        *("~" * 2_000 + "p()", "(" * 100_000),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_stored_formula_is_refused(text):
    with pytest.raises(ValueError, match="is no printed formula"):
        read_formula(text)


@given(st.lists(st.builds(Edge, words, values | entities, st.just(False)), max_size=3))
def test_any_label_and_value_is_read_back(edges):
    form = Form(f.Variable("x"), tuple(edges))
    assert parse_form(str(form)) == form


def test_forms_are_read_back_and_equal_up_to_renaming():
    rng = Random(0)
    forms = [random_form(rng) for _ in range(150)]
    for form in forms:
        renamed = form.renamed({n.variable: f.Variable(f"v{n.variable}") for n in form.nodes()})
        assert parse_form(str(renamed)) == form
        assert hash(renamed) == hash(form)
    assert len(set(forms)) == len({str(form) for form in forms})


def test_renaming_does_not_confuse_bound_variables():
    one = parse_formula("forall x. exists y. see(x, y)")
    assert {one} == {parse_formula("forall y. exists x. see(y, x)")}
    assert one != parse_formula("forall x. exists y. see(y, x)")
    assert {copy.deepcopy(one)} == {one}


def test_a_cached_hash_is_not_sent_to_another_process():
    formula = parse_formula("forall x. exists y. see(x, y)")
    unhashed = pickle.dumps(formula)
    hash(formula)
    assert pickle.dumps(formula) == unhashed


def test_long_numbers_stay_exact():
    (number,) = parse_formula("p(1234567890123456789012345.5)").args
    assert number.value == Fraction(2469135780246913578024691, 2)


@pytest.mark.parametrize(
    "text",
    [
        "~" * 5000 + "p()",
        "p() -> " * 5000 + "p()",
        "p(" + "1 + " * 5000 + "1)",
        "x: of(" * 5000 + "y" + ")" * 5000,
        "greatest{x v: " * 2000 + "p(x)" + "; q(v)}(1)" * 2000,
        "(p() <-> " * 40 + "p()" + ")" * 40,
        "-" * 5000 + "x: type(a)",
        "e["
        + ", ".join(f"x{n}" for n in range(500))
        + "]: "
        + " ".join(f"of(x{n}: type(a))" for n in range(500)),
    ],
    ids=lambda text: text[:12],
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(InputError, match=r"nested|more than"):
        nelsp.translate(text)


@pytest.mark.parametrize("to", NOTATIONS)
def test_nesting_up_to_the_limit_works(to):
    depth = MAX_NESTING - 3
    text = "".join(f"x{n}: type(a) of(" for n in range(depth)) + "y: type(b)" + ")" * depth
    assert nelsp.translate(text, to=to)


TOKEN = re.compile(r"\w+\{|[\w.]*\w|[-<>=]+|\S")
SEEDS = [
    "m[b, -c]: type(make) arg1(B: set(b: type(man)) size(2)) arg2(^C: set(c: type(cake)) size(3))",
    'x: type(state) det(which) top(d: degree(large)) arg1_of(e: type(border) arg2(n: name("A")))',
    "e: if(a: type(be) arg1(X) arg2(y: quality(red))) then(b: type(see) arg1(X) arg2(y))",
    "x: type(river) compare(c: order(more) degree(long) than(3 km)) count(y: type(city) in(x))",
    "w: type(want) arg1(p: type(person)) content(e: or(a: type(go)) or(b: type(stay)))",
    "which x. greatest{m v: state(m); area.of(v, m)}(x) & count{y: border(x, y)} >= 2 / 3",
    "generally x. bird(x) | x = 'Rex' -> ~(exists y. eat(x, y) <-> true) & want(x, that{s: p(s)})",
]


def test_mangled_text_is_translated_or_refused_cleanly():
    rng, outcomes = Random(0), set()
    for _ in range(600):
        outcomes.add(translates(mangled(rng), rng.choice(list(NOTATIONS))))
    assert outcomes == {True, False}


def mangled(rng):
    tokens, spare = (TOKEN.findall(rng.choice(SEEDS)) for _ in range(2))
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(tokens))
        alike = [t for t in spare if t.isalnum() == tokens[at].isalnum()]
        tokens[at : at + 1] = rng.choice(([], [rng.choice(alike)], [rng.choice(alike)]))
    return " ".join(tokens)


def translates(text, to):
    try:
        return bool(nelsp.translate(text, to=to))
    except NelspError:
        return False


def test_forms_and_scope_trees_are_pictures_in_jupyter():
    form = parse_form('g[c]: type(groom) arg1(c: type(cat) of("<b>&\\x0;")) arg2(c)')

    def texts(thing):
        picture = ElementTree.fromstring(thing._repr_svg_())
        return sorted(text.text for text in picture.findall("{*}text"))

    labels = ["type", "type", "arg1", "arg2", "of"]
    assert texts(form) == sorted([*labels, "g[c]", "groom", "c", "cat", "“<b>& ”"])
    assert texts(scope_tree(form)) == ["{}", "{}", "{∃g}", "∀c antecedent", "∀c consequent"]


def outcome(read, text):
    try:
        return read(text)
    except InputError as error:
        return error.reason


def test_plain_atoms_are_read_as_the_grammar_reads_them():
    random = Random(0)
    words = ["a", "X", "Y2", "X٣", "Xa", "É", "_", "true", "which", "count", "a.b", "a.", "7", ""]
    terms = [*words, "''", "'a, b)'", "'X'", '"O\'Fallon"', r"'a\'b'", "'a", "@a", "'%'", "a b"]
    read = 0
    for _ in range(3000):
        arguments = random.choice([",", ", "]).join(random.choices(terms, k=random.randint(1, 3)))
        text = f"{random.choice(words)}({arguments})"
        assert outcome(parse_logic, text) == outcome(parse_formula, text), text
        read += isinstance(outcome(parse_logic, text), f.Atom)
    assert read > 500
