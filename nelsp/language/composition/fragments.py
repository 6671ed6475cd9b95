"""Reads a part of a sentence by itself, where it is unclear what it depends on."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.distances import measure_before
from nelsp.language.composition.qualifiers import in_context
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import NEGATIONS, Place, Walk
from nelsp.language.meanings import Edges

BREAKS = (";", "–", "—", "-", "--")
"""A whole clause after one of these stands by itself."""
_OPERATORS = frozenset(("that", "whether", "or", "no", "every", "each", "all", "any", "without"))
_OPERATOR_CLASSES = ("hedges", "restrictions", "conditional", "sufficient", "frames", "Privative")
_EMBEDDING_VERBS = ("reporting", "denying")


def statement(walk: Walk, node: Node, place: Place) -> Edges:
    """It is a fact only if nothing could govern it. Otherwise it holds in an unknown context."""
    is_fact = place.upward and is_ungoverned(walk, node)
    own = Place(past=place.past) if is_fact else place.restricting()._replace(denied=False)
    if node.is_clause:
        adverbs = [child for child in node.children if child.tag[0] == "W"]
        is_whole = node.subject is not None and node.subject not in adverbs
        words = " ".join(n.word for n in (*adverbs, *node.all("mark")))
        is_fact &= is_whole and (not words or words in walk.classes["veridical"])
        is_fact &= is_finite(node)
        own = own if is_fact else own.restricting()
        said = walk.clause(node, own, given=not is_whole, without=adverbs)
    elif _is_described(node):
        measures = [*filter(None, [measure_before(node)])]
        things = walk.conjoined(node, own._replace(asserted=False), measures)
        each: list[Edges] = [(("type", "exist"), ("arg1", thing)) for thing in things]
        said = tuple(("and", part) for part in each) if each[1:] else each[0]
    else:
        raise walk.unclear(node)
    return said if is_fact else in_context((), said)


def is_finite(clause: Node) -> bool:
    verbs = (clause, *clause.all("aux", "aux:pass", "cop"))
    return any(verb.tag in ("VBD", "VBZ", "VBP") for verb in verbs)


def is_ungoverned(walk: Walk, node: Node, *, denials: bool = True) -> bool:
    """Whether no word since the last semicolon could deny, report or quantify over it.

    Without `denials`, a negation is taken not to reach it.
    """
    lower, tags, end = walk.sentence.lower, walk.sentence.analysis.tags, node.extent()[0]
    start = max((n for n in range(end) if lower[n] == ";"), default=0)
    for n in range(end + 1):
        word = lower[n]
        if tags[n][0] == "V":
            is_verb = any(walk.lemma(word, tags[n]) in walk.classes[c] for c in _EMBEDDING_VERBS)
            if is_verb and n < end:
                return False
        is_operator = tags[n] in ("MD", "TO") or word in NEGATIONS or word in _OPERATORS
        is_operator |= any(word in walk.classes[name] for name in _OPERATOR_CLASSES)
        is_operator &= denials or word not in (*NEGATIONS, "no")
        if (is_operator and n >= start) or walk.sentence.tokens[n].quoted:
            return False
    return True


def _is_described(node: Node) -> bool:
    """A name or a number alone says nothing."""
    if node.kind is Kind.WORD:
        is_noun = node.tag[0] == "N" and not (node.word == "times" and node.first("nummod"))
        return is_noun or node.first("det", "nmod") is not None
    return any(child.kind is Kind.WORD and child.tag[0] in "NVJ" for child in node.below())
