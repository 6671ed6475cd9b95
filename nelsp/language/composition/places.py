"""Mends the trees of places that lie in one another, and tells them from lists of places."""

from itertools import pairwise

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node, heads_in
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.place_ranks import SETTLEMENTS, are_peers, is_country
from nelsp.language.words.senses import place as known_place

_LOCATIVES = ("in", "at", "near")
_OPEN_ENDS = ("etc", "etc.", "others", "elsewhere")
_PARTS = ("center", "centre", "middle", "heart", "part", "area", "valley", "suburb")
_UNDISPUTED = 0.1
"""With less doubt, "in the hills in Tolm" is taken to put the hills there."""


def nest_places(root: Node) -> None:
    """In "in Kell, Esk, Tolm", with no "and", each place lies in the next."""
    heads = heads_in(root)
    for name, head in list(heads.items()):
        if name.relation == "appos" and (town := _named_before(name, head)):
            name.move(head, town, "appos")
            heads[name] = town
        elif name.relation == "appos" and name.kind is Kind.NAME and cannot_lie_in(head, name):
            # "The highest peak in Peru, Huascarán"
            noun = heads.get(head)
            is_ranked = noun is not None and any(a.tag == "JJS" for a in noun.all("amod"))
            if noun and is_ranked and not (noun.is_clause or noun.is_plural):
                name.move(head, noun, "appos")
                heads[name] = noun
    places = {n.start: n for n in heads if n.kind is Kind.NAME and n.mark != "PER"}
    starts = {node.start: node for node in heads}
    seen: set[Node] = set()
    for _, first in sorted(places.items()):
        chain = [first]
        while chain[-1].end not in starts and (place := places.get(chain[-1].end + 1)):
            chain.append(place)
        inside = set(first.below())
        is_chain = all(p in inside and not p.first("case", "cc") for p in chain[1:])
        if first in seen or not (chain[1:] and is_chain):
            continue
        seen.update(chain)
        has_and = any(node.first("cc") for place in chain for node in place.all("conj"))
        following = starts.get(chain[-1].end + 1)
        is_locative = first.phrase("case") in _LOCATIVES
        is_open = following is not None and following.word in _OPEN_ENDS
        # "At Kell, Esk, and Orm". If Kell does lie in Esk, what is at Kell is still in Esk.
        is_listed = has_and and not any(other.first("appos") for other in first.all("conj"))
        is_open |= is_listed and is_locative and following is not None and following.word == "and"
        are_alike = [are_peers(inner.word, outer.word) for inner, outer in pairwise(chain)]
        if is_open or all(are_alike):
            for other in chain[1:]:
                other.move(heads[other], first, "conj", other.doubt * is_listed)
        elif is_locative and not has_and:
            for inner, outer in pairwise(chain):
                outer.move(heads[outer], inner, "appos")


def _named_before(name: Node, noun: Node) -> Node | None:
    """Kell, in "the town of Kell, Tolm". But "the largest town of Tolm, Kell" is Kell."""
    if name.kind is not Kind.NAME or noun.word not in SETTLEMENTS or noun.first("amod", "compound"):
        return None
    names = (n for n in noun.all("nmod") if n.kind is Kind.NAME and n.phrase("case") == "of")
    return next((other for other in names if other.end + 1 == name.start), None)


def cannot_lie_in(inner: Node, outer: Node) -> bool:
    """A country lies in no lesser place. But "Lebanon, Ohio" is a namesake, as Ohio is known."""
    if not is_country(inner.word):
        return False
    found = known_place(outer.word)
    return (
        found is None
        or "mountain" in found.kinds
        or inner.word.replace(" ", "_") in found.wholes[1:]
    )


def place_division(noun: Node, sentence: Analysed, classes: WordClasses) -> None:
    """In "Kell district, Tolm", the comma means "in"."""
    if noun.word not in classes["divisions"] or noun.first("det"):
        return
    is_named = any(name.kind is Kind.NAME for name in noun.all("compound"))
    for place in noun.all("appos") if is_named else ():
        comma = place.start - 1
        if place.mark == "LOC" and sentence.lower[comma] == "," and not place.first("conj"):
            word = Node(comma, place.start, Kind.WORD, None, "", None, "in", "IN", "case", 0.0)
            place.relation, place.children = "nmod", [word, *place.children]


def widen_places(head: Node, classes: WordClasses) -> None:
    """What is "in Kell in Tolm" is in both, whichever word the second phrase was meant for."""
    phrases = [phrase for phrase in head.all("obl", "nmod") if _is_place(phrase, classes)]
    if not phrases:
        return
    for first in phrases:
        for later in (later for later in first.all("nmod") if _is_place(later, classes)):
            is_apart = later.doubt > _UNDISPUTED or is_narrowed(later, classes)
            if is_apart and not first.first("conj") and head.is_clause:
                later.move(first, head, first.relation, first.doubt)
                phrases.append(later)
    for first, later in pairwise(sorted(phrases, key=lambda phrase: phrase.start)):
        if later.extent()[0] - first.extent()[1] in (0, 1) and not first.first("acl", "acl:relcl"):
            later.doubt = min(later.doubt, first.doubt)


def is_narrowed(phrase: Node, classes: WordClasses) -> bool:
    """As the second is in "in Tolm, mainly in Kell"."""
    return any(word.word in classes["focusing"] for word in phrase.all("advmod"))


def _is_place(noun: Node, classes: WordClasses) -> bool:
    if noun.phrase("case") != "in":
        return False
    is_kind = noun.word in (*_PARTS, *classes["Direction"]) or f"{noun.word}s" in classes["Kinds"]
    return noun.mark == "LOC" or (is_kind and any(n.mark == "LOC" for n in noun.children))
