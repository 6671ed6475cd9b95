"""The compiled nodes, beside plain definitions."""

import pickle
from dataclasses import astuple, replace
from random import Random

import pytest

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.nodes import Node, heads_in

RELATIONS = ("nsubj", "nsubj:pass", "case", "fixed", "punct", "cop")


def word(place, relation, tag="NN"):
    # A slice is a new string, so relations must be compared by their letters.
    return Node(
        place, place + 1, Kind.WORD, None, "", None, f"w{place}", tag, f" {relation}"[1:], 0
    )


def random_tree(seed):
    """Its nodes, the root first."""
    rng, nodes = Random(seed), []
    for place in rng.sample(range(12), 12):
        node = word(place, rng.choice(RELATIONS), rng.choice(("NN", "NNS", "VBD", "MD")))
        if nodes:
            rng.choice(nodes).children.append(node)
        nodes.append(node)
    return nodes


def under(node):
    return [node, *(other for child in reversed(node.children) for other in under(child))]


@pytest.mark.parametrize("seed", range(20))
def test_what_a_node_says_of_those_under_it(seed):
    nodes = random_tree(seed)
    assert heads_in(nodes[0]) == {child: node for node in nodes for child in node.children}
    for node in nodes:
        assert list(node.below()) == under(node)
        chosen = [child for child in node.children if child.relation in ("case", "cop")]
        assert node.all("case", "cop") == chosen
        assert node.first("case", "cop") is next(iter(chosen), None)
        assert node.subject is next((c for c in node.children if "subj" in c.relation), None)
        words = [
            n.word for c in chosen for n in (c, *c.children) if n is c or n.relation == "fixed"
        ]
        assert node.phrase("case", "cop") == " ".join(words)
        places = [n.start for n in under(node) if n.relation != "punct"] or [node.start]
        assert node.extent() == (min(places), max(places) + 1)
        is_verb, has_copula = node.tag in ("VBD", "MD"), "cop" in [c.relation for c in chosen]
        assert (node.is_verb, node.is_clause) == (is_verb, is_verb or has_copula)


@pytest.mark.parametrize("copy", [Node.copy, lambda root: pickle.loads(pickle.dumps(root))])
def test_a_copy_is_alike_and_shares_no_node(copy):
    root, *_ = random_tree(0)
    assert astuple(twin := copy(root)) == astuple(root)
    assert not {*twin.below()} & {*root.below()}


def test_a_moved_node_takes_its_place_in_the_order_of_words():
    first, moved, last = word(1, "case"), word(2, "case"), word(3, "case")
    old, new = replace(word(0, "root"), children=[moved]), replace(last, children=[first, last])
    moved.move(old, new, "obl", 0.25)
    assert (old.children, new.children) == ([], [first, moved, last])
    assert (moved.relation, moved.doubt) == ("obl", 0.25)


def test_a_walk_sees_children_that_are_changed_on_the_way():
    root, added, seen = word(0, "root"), word(1, "obj"), []
    for node in root.below():
        seen.append(node)
        root.children = [added]
    assert seen == [root, added]
