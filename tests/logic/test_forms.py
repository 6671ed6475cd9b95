"""The compiled forms, beside plain definitions."""

import pickle
from dataclasses import replace
from itertools import count, product
from random import Random

import pytest

from nelsp.logic.forms import Edge, Form, Index
from nelsp.logic.formulas import Symbol, Variable


def random_form(seed, letter="x"):
    rng, numbers = Random(seed), count()

    def node(depth):
        variable, edges = Variable(f"{letter}{next(numbers)}"), []
        for _ in range(rng.randrange(3) if depth else 0):
            leaf = rng.choice((Symbol("a"), Variable(f"{letter}0"), variable, None, None))
            edges.append(
                Edge(rng.choice(("type", "of")), leaf or node(depth - 1), rng.random() < 0.1)
            )
        indices = (Index((variable,), rng.randrange(2)),) if rng.random() < 0.1 else ()
        return Form(variable, tuple(edges), indices, int(rng.random() < 0.1), place=(1, 2))

    return node(3)


def nodes_of(form):
    below = (edge.target for edge in form.edges if isinstance(edge.target, Form))
    return [form, *(node for target in below for node in nodes_of(target))]


def test_forms_are_equal_if_only_their_variables_differ():
    pairs = [(random_form(seed), random_form(seed, "y")) for seed in range(120)]
    for (one, _), (alike, other) in product(pairs, repeat=2):
        assert (one == other) is (repr(one) == repr(alike)) is not (one != other)
        assert one != other or hash(one) == hash(other)


@pytest.mark.parametrize("seed", range(30))
def test_walks_over_a_form(seed):
    form = random_form(seed)
    assert list(map(id, form.nodes())) == list(map(id, nodes_of(form)))
    names = {Variable(f"x{n}"): Variable(f"y{n}") for n in range(20)}
    assert repr(form.renamed(names)) == repr(random_form(seed, "y"))
    raised = form.map_nodes(lambda node: replace(node, raised=7))
    assert repr(raised) == repr(form).replace("raised=0", "raised=7")
    twin = pickle.loads(pickle.dumps(form))
    assert (repr(twin), twin.place, raised.place) == (repr(form), (1, 2), (1, 2))
    targets = [edge.target for edge in form.edges if edge.label == "of"]
    assert (form.targets("of"), form.has("of", "in")) == (targets, bool(targets))
    assert form.target("of") is next(iter(targets), None)
    assert len(form.without("of").edges) == len(form.edges) - len(targets)


def test_a_very_deep_form_does_not_overflow_the_stack():
    form = Form(Variable("x"))
    for _ in range(200_000):
        form = Form(Variable("x"), (Edge("of", form),))
    for work in (str, lambda form: form.renamed({})):
        with pytest.raises(RecursionError):
            work(form)
