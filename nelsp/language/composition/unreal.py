"""Finds the nouns for events that a sentence does not say happened: "the planned closure"."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import NOUN, relatives

_LINKS = ("", "of", "for", "on", "to", "against", "about", "at", "from")


def unreal_events(governor: Node, classes: WordClasses) -> list[Node]:
    """As in "prevented the closure of the mill" and "rumours of her death"."""
    if governor.kind is not Kind.WORD or not governor.children:
        return []
    if tagged(governor.word, governor.tag).concept not in classes["unrealising"]:
        return []
    parts = governor.all("obj", "nsubj:pass", "obl", "nmod")
    governed = (part for part in parts if part.phrase("case") in _LINKS)
    return [noun for part in governed for noun in (part, *part.all("conj")) if _is_event(noun)]


def _is_event(noun: Node) -> bool:
    """Only one with an owner is taken for a deed elsewhere."""
    has_owner = noun.first("nmod:poss") or any(n.phrase("case") == "of" for n in noun.all("nmod"))
    if noun.kind is not Kind.WORD or noun.tag[0] != "N" or not has_owner:
        return False
    entry = relatives(tagged(noun.word, noun.tag).concept, NOUN)
    return entry is not None and entry.kind in ("act", "event")
