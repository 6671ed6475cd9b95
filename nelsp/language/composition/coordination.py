"""Noun phrases that are joined by "and", "or" or "nor"."""

from collections.abc import Collection
from dataclasses import replace

from nelsp.language.composition.amounts import AMOUNTS
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.ellipsis import in_place_of
from nelsp.language.composition.nominals import single
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import MAX_DOUBT, NEGATIONS, Place, Walk
from nelsp.language.meanings import Edges
from nelsp.language.words.place_ranks import is_country
from nelsp.language.words.senses import place as known_place

_SETTLEMENTS = ("towns", "villages", "suburbs")
_DIVISIONS = ("country", "state", "province", "county", "city", "island")
_AND_SO_ON = ("etc", "etc.")
_DENIED = ("no", "any")
_OF_ALL = ("det", "nmod:poss")


def conjunction(nodes: Collection[Node]) -> str:
    """ "and", "or" or "nor". A list that has "or" anywhere says no more than a disjunction."""
    words = {child.word for node in nodes for child in node.all("cc")}
    return "nor" if "nor" in words else "or" if words & {"or", "and/or", "/"} else "and"


def members(
    walk: Walk, node: Node, place: Place, without: Collection[Node]
) -> tuple[str, list[Edges]]:
    """The conjunction, and the meaning of each member."""
    others = [c for c in node.all("conj") if c not in without and c.word not in _AND_SO_ON]
    without = [*without, *(c for c in node.all("conj") if c.word in _AND_SO_ON)]
    if not others and (listed := _named_members(walk, node, place)) and listed not in without:
        kind = ("same", (("type", walk.concept(node)),))
        names = walk.conjoined(listed, place.inner(), alternatives=True)
        group = single(walk, node, place, (*without, listed)) + walk.glosses(node)
        return "and", [group, *((*name, kind) for name in names)]
    if not others and (owned := _one_for_each_owner(node, place)):
        return "and", [single(walk, noun, place.inner(), without) for noun in owned]
    if not others:
        return "and", [single(walk, node, place, without) + walk.glosses(node)]
    if node.phrase("det") in ("every", "each") and node.first("acl:relcl"):
        raise walk.unclear(node)  # The rest of the list may be inside the relative clause.
    word = conjunction(others)
    each = place.inner()._replace(role="predicate" if place.role == "predicate" else "")
    first = single(walk, _with_shared_end(node, others), each, (*without, *others))
    found = [first + walk.glosses(node)]
    for other in others:
        is_denied = any(child.word in NEGATIONS for child in other.all("advmod"))
        is_apart = is_denied or other.phrase("cc") in ("rather than", "instead of")
        # One thing cannot be two people.
        is_apart |= place.role == "predicate" and other.mark == "PER" and node.kind is Kind.NAME
        # Nor is "a town of the north and Tolm" Tolm, or 7 feet the same as 8 feet.
        is_one = other.mark == "LOC" or (other.kind in AMOUNTS and node.kind in AMOUNTS)
        is_apart |= place.role == "predicate" and is_one and not walk.asks
        is_apart |= _ends_examples(walk, node, other)
        is_apart |= other.is_clause and not other.tag == node.tag == "VBG"

        def read(other: Node) -> Edges:
            member = _with_shared_start(node, other)
            # "A and B, as well as C and D" is one list.
            if word == "and" == conjunction(other.all("conj")) and other.phrase("det") != "no":
                return tuple(("member", part) for part in walk.conjoined(member, each))
            return (("member", walk.nominal(member, each)),)

        if word != "and":
            edges = read(other)
        elif is_denied and place.upward:
            edges = walk.left_out(other, place)
        else:
            edges = (
                walk.passed_over(other, place) if is_apart else walk.optional(other, place, read)
            )
        if edges[0][0] == "member":
            found += (member for _, member in edges if isinstance(member, tuple))
        else:
            found[0] += edges
    return word, found


def _ends_examples(walk: Walk, first: Node, other: Node) -> bool:
    """As "banks" does in "firms such as Acme and Dorn, and banks such as Kell"."""
    is_named = first.kind is Kind.NAME and first.phrase("case") in walk.classes["examples"]
    has_own = any(part.phrase("case") in walk.classes["examples"] for part in other.children)
    return is_named and other.tag == "NNS" and has_own


def group(walk: Walk, node: Node, place: Place, without: Collection[Node]) -> Edges:
    """Directly under a clause, what is said of a list holds of each member."""
    denial = next((det for det in node.all("det") if det.word == "no"), None)
    if denial and any(other not in without for other in node.all("conj")):
        # Whoever has no brothers and sisters has neither.
        if not place.role or place.denied:
            raise walk.unclear(node)
        # But "no cat and one dog" denies only the cat.
        had = [other for other in node.all("conj") if _is_affirmed(other) and other not in without]
        if had and not place.upward:
            raise walk.unclear(node)
        marks = tuple(mark for other in had for mark in walk.left_out(other, Place()))
        bare = replace(node, children=[child for child in node.children if child is not denial])
        each = place.restricting()._replace(role="predicate")
        found = members(walk, bare, each, (*without, *had))[1]
        return (*(("member", member) for member in found), ("det", "no"), *marks)
    word, found = members(walk, node, place, without)
    if len(found) == 1:
        return found[0]
    if word == "nor" and (not place.role or place.denied):
        raise walk.unclear(node)
    if word == "or" and place.free and place.role in ("object", "oblique"):
        word = "and"
    if word == "and" and place.role == "predicate":
        if sum(member[0][0] == "name" for member in found if member) > 1 and not walk.asks:
            raise walk.unclear(node, "{} cannot all be one thing")
        return tuple(("same", member) for member in found)
    if word == "and" and (not place.role or place.denied or place.collective):
        return tuple(("include", member) for member in found)
    mark = {"and": (("det", "every"),), "nor": (("det", "no"),), "or": ()}[word]
    if word == "or" and place.general:
        mark = (("det", "generic"),)
    return (*(("member", member) for member in found), *mark)


def _is_affirmed(member: Node) -> bool:
    own = [word for word in member.all("det", "nummod", "nmod:poss") if word.word not in _DENIED]
    return bool(own or member.phrase("cc") == "but") and member.phrase("cc") not in ("or", "nor")


def _named_members(walk: Walk, noun: Node, place: Place) -> Node | None:
    """After "three ports: A, B and C" or "ports such as A", what is said holds of each name."""
    is_plain = noun.tag == "NNS" and noun.kind is Kind.WORD and not noun.first("det:predet")
    is_plain &= noun.phrase("det") in ("", "the", "some") and not place.general
    is_free = place.upward and not (place.collective or place.denied or place.role == "predicate")
    if not (is_plain and is_free) or any(
        c.word in walk.classes["Privative"] for c in noun.children
    ):
        return None
    for child in noun.all("appos", "nmod"):
        words = child.phrase("case")
        is_list = words in walk.classes["examples"] or bool(not words and child.first("conj"))
        # "The towns of Kell, Orm and Esk". After two names, they may be the towns of two lands.
        is_list |= words == "of" and noun.word in _SETTLEMENTS and len(child.all("conj")) > 1
        is_list |= (
            words == "of" and bool(child.first("conj")) and _are_of_kind(child, walk.concept(noun))
        )
        are_names = all(name.kind is Kind.NAME for name in (child, *child.all("conj")))
        if is_list and words != "like" and are_names and child.doubt < MAX_DOUBT:
            return child
    return None


def _are_of_kind(first: Node, kind: str) -> bool:
    """As they are in "the states of Ohio and Iowa", and not in "the states of India and Peru"."""
    names = [name.word for name in (first, *first.all("conj"))]
    if kind not in _DIVISIONS or (kind != "country" and any(map(is_country, names))):
        return False
    if kind == "province":
        return bool(names[2:])  # To WordNet, a state is a province too.
    return any(kind in found.kinds for found in map(known_place, names) if found)


def _one_for_each_owner(noun: Node, place: Place) -> list[Node]:
    """In "includes the coasts of Kell and Tolm", no one coast is of both."""
    owner = next(
        (n for n in noun.all("nmod") if n.phrase("case") == "of" and n.first("conj")), None
    )
    if (
        not owner
        or noun.tag != "NNS"
        or place.role not in ("object", "oblique")
        or not place.upward
    ):
        return []
    others = owner.all("conj")
    are_places = all(n.mark == "LOC" and n.doubt < MAX_DOUBT for n in (owner, *others))
    if not are_places or conjunction(others) != "and" or noun.first("nummod", "det:predet"):
        return []
    first = replace(owner, children=[child for child in owner.children if child not in others])
    return [
        replace(noun, children=[one if child is owner else child for child in noun.children])
        for one in (first, *(in_place_of(first, other) for other in others))
    ]


def _with_shared_start(first: Node, other: Node) -> Node:
    """ "Her books and films" are her films. A former singer and actor may be a former actor."""
    if other.kind is not Kind.WORD or other.tag[0] != "N" or other.first(*_OF_ALL):
        return other
    shared = [c for c in first.all("amod") if c.word in ("former", "retired", "fictional")]
    shared = [c for c in shared if c.word not in other.phrase("amod").split()]
    shared += [c for c in first.all(*_OF_ALL) if c.word not in ("both", "either", "neither")]
    return replace(other, children=[*shared, *other.children]) if shared else other


def _with_shared_end(first: Node, others: list[Node]) -> Node:
    """In "the founder and head of Acme", the first noun has what follows the second."""
    last = others[-1]
    if first.kind is not Kind.WORD or last.kind is not Kind.WORD or last.first(*_OF_ALL):
        return first
    if first.all("nmod", "acl", "acl:relcl") or not any(c.word == "the" for c in first.all("det")):
        return first
    if first.is_plural != last.is_plural and last.first("amod", "nummod"):
        return first  # "the fort and large stores of grain"
    shared = [child for child in last.all("nmod") if child.phrase("case") == "of"]
    return replace(first, children=[*first.children, *shared])
