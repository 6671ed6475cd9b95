"""Reads "stands 30 m tall" and "measures 4 m in length" as "is 30 m tall" and "is 4 m long"."""

from collections.abc import Iterator
from dataclasses import replace

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged

_MEASURING, _GROWING = ("stand", "measure"), ("grow", "reach")
_ADJECTIVES = ("tall", "high", "long", "wide", "deep", "thick")
_BOUNDS = ("about", "around", "over", "nearly", "almost", "approximately", "roughly", "up", "to")
_BE = {"VBZ": "is", "VBP": "are", "VBD": "was", "does": "is", "do": "are", "did": "was"}


def size_as_quality(verb: Node, classes: WordClasses) -> None:
    """What grows up to 30 m tall is at most that tall. What grows 3 m has only gained so much."""
    lemma = tagged(verb.word, verb.tag).concept if verb.is_verb and verb.subject else ""
    if lemma not in (*_MEASURING, *_GROWING) or _asked_size(verb):
        return
    later = [c for c in verb.children if c.start > verb.start and not _is_other_clause(c)]
    words = sorted((node for child in later for node in child.below()), key=lambda n: n.start)
    is_bounded = [node.word for node in words[:2]] == ["up", "to"]
    sizes = list(_sizes(words, classes)) if is_bounded or lemma in _MEASURING else []
    if sizes and sizes[-1].end == words[-1].end and verb.tag in _BE and not verb.first("aux"):
        first, *others = sizes
        kept = [child for child in verb.children if child not in later]
        parts = (*kept, _copula(verb, verb.tag), *first.children, *others)
        verb.children = sorted(parts, key=lambda node: node.start)
        verb.take_words(first)


def _is_other_clause(child: Node) -> bool:
    return child.is_verb and child.relation in ("conj", "advcl", "parataxis")


def _asked_size(verb: Node) -> bool:
    """Mends "How tall does it stand?". Returns whether it is such a question."""
    size, helper = verb.children[0], verb.first("aux")
    is_asked = size.word in _ADJECTIVES and size.phrase("advmod") == "how"
    if not (is_asked and helper and helper.word in _BE and verb.children[3:] == []):
        return False
    verb.children = [*size.children, _copula(helper, helper.word), *verb.children[2:]]
    verb.take_words(replace(size, tag="JJ"))
    return True


def _copula(place: Node, form: str) -> Node:
    word = _BE[form]
    tag = next(tag for tag, other in _BE.items() if other == word)
    return replace(place, word=word, tag=tag, relation="cop", children=[], doubt=0.0)


def _sizes(words: list[Node], classes: WordClasses) -> Iterator[Node]:
    """An adjective with its measure for each of those that the words begin with."""
    waiting: list[Node] = []
    rest = iter(words)
    for word in rest:
        if word.word in (*_BOUNDS, "and", "at"):
            waiting.append(word)
            continue
        name = next(rest, word)
        is_noun = name.word == "in" and (name := next(rest, name)).word in classes["Dimension"]
        adjective = classes["Dimension"][name.word] if is_noun else name.word
        if word.kind is not Kind.QUANTITY or adjective not in _ADJECTIVES:
            return
        joins = [_leaf(node, "cc") for node in waiting if node.word == "and"]
        bounds = [_leaf(node, "advmod") for node in waiting if node.word in _BOUNDS]
        if [node.word for node in bounds] == ["up", "to"]:
            bounds = [replace(bounds[0], children=[_leaf(bounds[1], "fixed")])]
        measure = replace(_leaf(word, "obl:unmarked"), children=bounds)
        size = replace(_leaf(name, "conj"), word=adjective, tag="JJ", children=[*joins, measure])
        yield replace(size, kind=Kind.WORD, value=None)
        waiting = []


def _leaf(node: Node, relation: str) -> Node:
    return replace(node, relation=relation, children=[], doubt=0.0)
