"""Gives "15 km south of Ulm" and "15 km from Ulm" one shape: a place, with a measure before it.

A parser may take any of the three parts for the head. The measure is that of no thing.
"""

from dataclasses import replace
from fractions import Fraction

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node, heads_in
from nelsp.logic.quantities import Quantity

MEASURES = ("obl:unmarked", "nmod:unmarked")
_METRE = Quantity(Fraction(1), "m")
_LYING = ("lies", "lie", "lay", "lying", "located", "situated", "stands", "stood", "sits")


def measure_before(phrase: Node) -> Node | None:
    """As in "12 m below the sea" and "two years after the war"."""
    case = phrase.first("case")
    if case is None or case.start > phrase.start:
        return None
    return next((n for n in phrase.all(*MEASURES, "nummod") if n.start < case.start), None)


def mend_distances(root: Node, classes: WordClasses) -> None:
    for length in [node for node in root.below() if isinstance(node.value, Quantity)]:
        heads = heads_in(root)
        starts = {node.start: node for node in (root, *heads)}
        way = starts.get(length.end)
        is_way = way is not None and (way.word in classes["Direction"] or way.word == "away")
        way = way if is_way else None
        case = starts.get((way or length).end)
        is_marked = case and case.relation == "case" and case.word in ("from", *["of"] * is_way)
        if case and is_marked and _is_length(length):  # last, as a rare unit loads Pint
            _join(length, way, case, heads, classes)


def _is_length(node: Node) -> bool:
    value = node.value
    is_length = isinstance(value, Quantity) and value.dimension == _METRE.dimension
    return is_length and node.phrase("case") in ("", "about", "around", "over")


def _join(
    length: Node, way: Node | None, case: Node, heads: dict[Node, Node], classes: WordClasses
) -> None:
    """The place goes where the highest of the parts was, with the dependents of them all."""
    place = heads[case]
    parts = [length, *filter(None, [way]), place]
    tops = [part for part in parts if heads.get(part) not in parts]
    top = next((part for part in tops if part.is_clause), tops[0])
    head = heads.get(top)
    is_moved = head is not None and head.is_verb and head.word not in _LYING and not top.is_clause
    if (is_moved and (not way or top.relation == "obj")) or top.relation.startswith("nsubj"):
        return  # "She ran 5 km from Kell to Ulm"
    if any(part in other.below() for part in tops for other in tops if other is not part):
        return
    for other in (other for other in tops if other is not top):
        heads[other].children.remove(other)
        top.doubt = min(top.doubt, other.doubt) if heads[other] is head else top.doubt
    rest = [child for part in parts for child in part.children if child not in parts]
    bounds = [c for c in rest if c.relation in ("advmod", "case") and _is_bound(c, length)]
    for bound in bounds:
        bound.relation = "advmod"
    size = replace(length, relation=MEASURES[1], doubt=0.0, children=bounds)
    if way:
        case.start = way.start
        case.word = f"{classes['Direction'][way.word]} of" if way.word != "away" else case.word
    top.take_words(place)
    top.children = sorted((size, *(c for c in rest if c not in bounds)), key=lambda n: n.start)
    if head and not top.is_clause and top.relation != "conj":
        top.relation = "nmod" if head.kind is not Kind.WORD or head.tag[0] == "N" else "obl"


def _is_bound(word: Node, length: Node) -> bool:
    return word.extent()[1] == length.start and word.word not in ("not", "n't", "never")
