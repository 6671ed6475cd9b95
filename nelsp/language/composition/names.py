"""A name, with the titles and other words around it."""

from dataclasses import replace

from nelsp.language.composition.adjectives import degree_of, quality
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.modifiers import modifiers
from nelsp.language.composition.titles import is_dated_title
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import Place, Walk
from nelsp.language.meanings import Edges
from nelsp.logic.vocabulary import concept_name

THE: Edges = (("det", "the"),)
_TITLES = ("compound", "nmod:desc", "flat")


def named(walk: Walk, node: Node, place: Place, rest: list[Node]) -> Edges:
    """What is said of a name's bearer in passing holds whatever the clause does."""
    if node.word in walk.classes["Direction"] and "°" in "".join(walk.sentence.lower[: node.start]):
        raise walk.unclear(node)  # "49° 55 North" names no place.
    whole = _with_pieces(walk, node, rest)
    rest = [child for child in rest if not whole.start <= child.start < whole.end]
    rest = [child for child in rest if child.word not in walk.classes["honorifics"]]
    later = [c for c in rest if c.start > node.start or c.relation in ("nmod:poss", "appos")]
    earlier = [child for child in rest if child not in later and child.relation != "det"]
    # In "a film about Ann winning", she need not have won.
    deeds = [c for c in later if c.tag == "VBG" and walk.token_before(c) != "," and c.is_verb]
    unsaid = [] if place.upward or walk.asks else deeds
    later = [child for child in later if child not in unsaid]
    marks = tuple(mark for deed in unsaid for mark in walk.left_out(deed, place))
    name = walk.name(whole)
    compass = (c for c in earlier if c.word in walk.classes["Compass"] and not c.children)
    if side := next(compass, None):
        # "Northern Peru" is a part of Peru.
        earlier.remove(side)
        edges: Edges = (("quality", walk.classes["Compass"][side.word]), ("in", name))
        place = place.inner()
    else:
        edges = (("name", name), *(THE if any(c.word == "the" for c in rest) else ()))
        place = Place(past=place.past, asserted=False)
    for child in earlier:
        edges += _before_name(walk, child, earlier, place)
    return edges + marks + modifiers(walk, node, later, place)


def _with_pieces(walk: Walk, node: Node, rest: list[Node]) -> Node:
    """The name with the words beside it that the tree shows to be part of it."""
    start, end = node.start, node.end
    for child in sorted(rest, key=lambda child: abs(child.start - node.start)):
        is_piece = child.relation in ("flat", "nummod")
        is_piece |= child.relation == "compound" and child.kind is Kind.NAME
        is_piece &= not (child.kind is Kind.NUMBER and "," in child.word)  # It counts something.
        is_title = child.word in walk.classes["honorifics"] or child.word in walk.classes["titles"]
        is_piece |= child.relation == "compound" and child.kind is Kind.NUMBER and bool(rest[1:])
        is_beside = child.end == start or child.start == end
        is_beside &= child.mark in ("", node.mark) or node.mark in ("MISC", "ORG")
        tokens = walk.sentence.tokens
        is_beside &= tokens[child.start].quoted == tokens[node.start].quoted
        if is_piece and is_beside and not (is_title or child.children):
            start, end = min(start, child.start), max(end, child.end)
    return replace(node, start=start, end=end)


def _before_name(walk: Walk, child: Node, earlier: list[Node], place: Place) -> Edges:
    is_sort = child.relation == "compound" and walk.sentence.tokens[child.end].quoted > 0
    is_title = (child.relation == "nmod:desc" and not child.mark) or (is_sort and child.tag == "NN")
    if is_title and child.kind is Kind.NAME:
        # "Economist" and "Colonel" have their capitals only from their place.
        title = replace(child, kind=Kind.WORD, tag="NN", value=None)
        return walk.attempted(title, place, lambda node: _titles(walk, node, place))
    titles = [c for c in earlier if c.relation in _TITLES and c.kind is Kind.WORD]
    if child in titles:
        # The adjectives before a title belong to it: "former president Ann Lee".
        before = [c for c in earlier if c.relation == "amod" and c.start < child.start]
        title = replace(child, children=[*before, *child.children])
        return walk.optional(title, place, lambda node: _titles(walk, node, place))
    if child.relation == "compound" and child.kind is Kind.NAME:
        return walk.optional(child, place, lambda node: (("of", walk.nominal(node, place)),))
    if child.relation == "compound" and child.value and not (child.children or child.high):
        return (("time" if child.kind is Kind.TIME else "extent", child.value),)
    if child.relation == "amod" and any(title.start > child.start for title in titles):
        return ()
    # "Liquid Oxygen" and "eastern Anatolia" say nothing of the whole, while "Polish" does.
    is_origin = walk.sentence.tokens[child.start].text[0].isupper() and child.start > 0
    if child.relation == "amod" and is_origin and degree_of(walk, child) is None:
        return (("quality", quality(walk, child)),)
    if child.relation == "amod" and not child.children:
        return (("described_as", concept_name(child.word)),)  # "The first Consul", "former Zaire".
    return walk.passed_over(child, place)


def _titles(walk: Walk, title: Node, place: Place) -> Edges:
    if title.tag[0] != "N":
        raise walk.unclear(title)
    parts = walk.conjoined(title, place._replace(role="predicate"))
    if is_dated_title(title, walk.sentence, walk.classes):
        return tuple(("arg1_of", (("type", "be"), ("arg2", p), ("tense", "past"))) for p in parts)
    return tuple(("same", part) for part in parts)
