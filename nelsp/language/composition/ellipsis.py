"""Spells out what a sentence says in short: "respectively" and "each other"."""

from dataclasses import replace

from nelsp.errors import NotUnderstood
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged

_OF_A_CLAUSE = ("nsubj", "cop", "aux", "obl", "advcl", "mark")


def is_pairing(node: Node) -> bool:
    return node.word == "respectively" or (node.word == "order" and node.phrase("det") == "that")


def may_pair_off(root: Node, classes: WordClasses) -> bool:
    """Whether "respectively" may be meant, as in "Ann and Bo were born in Leeds and York"."""
    subject = root.subject
    if not (subject and root.is_verb and subject.kind is Kind.NAME) or any(
        map(is_pairing, root.below())
    ):
        return False
    size = len(subject.all("conj"))
    has_list = size > 0 and any(len(part.all("conj")) == size for part in root.all("obj", "obl"))
    is_of_each = {"both", "each", "all"} & {node.word for node in root.below()}
    return has_list and not is_of_each and tagged(root.word, root.tag).concept in classes["pairing"]


def paired_off(root: Node) -> list[Node]:
    """A tree for each pair of members of the two lists. Without "respectively", the tree itself."""
    if not any(map(is_pairing, root.below())):
        return [root]
    lists = [
        node for node in root.below() if any(not other.is_clause for other in node.all("conj"))
    ]
    sizes = {len(node.all("conj")) for node in lists}
    if (
        len(lists) < 2
        or len(sizes) > 1
        or any(other in lists for n in lists for other in n.all("conj"))
    ):
        raise NotUnderstood("it is unclear what 'respectively' pairs off")
    return [_with_member(root, lists, n) for n in range(sizes.pop() + 1)]


def _with_member(node: Node, lists: list[Node], number: int) -> Node:
    if node in lists:
        others = node.all("conj")
        first = replace(node, children=[child for child in node.children if child not in others])
        node = in_place_of(first, others[number - 1]) if number else first
    kept = (child for child in node.children if not is_pairing(child))
    return replace(node, children=[_with_member(child, lists, number) for child in kept])


def reciprocated(root: Node) -> list[Node]:
    """A tree for each direction of "Ann and Bo like each other". Otherwise the tree itself."""
    subject = root.subject
    other = next((node for node in root.children if is_reciprocal(node)), None)
    if not (subject and other and len(subject.all("conj")) == 1) or subject.kind is not Kind.NAME:
        return [root]
    second = subject.all("conj")[0]
    first = replace(subject, children=[child for child in subject.children if child is not second])
    if second.kind is not Kind.NAME or second.phrase("cc") != "and":
        return [root]
    place = replace(other, children=other.all("case"))
    rest = [child for child in root.children if child not in (subject, other)]
    return [
        replace(root, children=[in_place_of(first, one), in_place_of(place, two), *rest])
        for one, two in ((first, second), (second, first))
    ]


def is_reciprocal(node: Node) -> bool:
    words = " ".join(part.word for part in node.children if part.relation != "case")
    return (node.word, words) in (("other", "each"), ("each", "other"), ("one", "another"))


def in_place_of(first: Node, member: Node) -> Node:
    """A later member of a list, with the preposition or the subject that only the first has."""
    own = [child for child in member.children if child.relation != "cc"]
    has = {child.relation for child in own}
    shared = [
        child
        for child in first.children
        if child.relation.startswith((*_OF_A_CLAUSE, "case")) and child.relation not in has
    ]
    children = sorted((*shared, *own), key=lambda child: child.start)
    return replace(member, relation=first.relation, doubt=first.doubt, children=children)
