"""What a thing is called: "called Bo", "known as sleet"."""

from collections.abc import Callable
from functools import partial

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import Place, Walk
from nelsp.language.meanings import Edges
from nelsp.logic.vocabulary import concept_name

_FORMERLY = ("formerly", "previously", "once")
_NOT_NOW = ("only", *_FORMERLY, "originally", "initially", "briefly")
_TITLE_RELATIONS = ("xcomp", "obj", "obl", "obl:agent")
_FRAME_OF_A_TITLE = ("punct", "det", "case", "mark", "cc", "conj", "advmod")

Modifier = Callable[..., Edges]
"""Reads what follows a noun, as `modifiers.modifier` does."""


def naming(walk: Walk, verb: Node, place: Place, modifier: Modifier, *, is_plural: bool) -> Edges:
    """For "called Bo" and "known as sleet", with nothing else but adverbs of no weight.

    A former name, or that of several things, is only what they are called, and stands for nothing.
    """
    if verb.word not in walk.classes["namings"]:
        return ()
    rest = [c for c in verb.children if not c.relation.startswith(("aux", "nsubj", "punct", "cc"))]
    formerly = [c for c in rest if c.word in _FORMERLY and not c.children]
    rest = [c for c in rest if not _is_naming_adverb(walk, c) and c not in formerly]
    is_former = bool(formerly) or _has_ended(walk)
    if len(rest) != 1 or rest[0].is_clause or rest[0].relation not in _TITLE_RELATIONS:
        return ()
    names = [name for name in rest[0].all("appos") if name.kind is Kind.NAME and not name.children]
    if rest[0].word in ("name", "nickname") and len(names) == 1 and not (is_plural or is_former):
        return (("named", walk.name(names[0])),)  # "Known by the name Pip"
    if (words := rest[0].phrase("case", "mark")) not in ("", "as", "to as"):
        return ()
    if verb.word in ("known", "referred") and (not words or rest[0].phrase("det") in ("a", "an")):
        return ()
    if walk.sentence.tokens[rest[0].start].quoted and rest[0].first("acl", "acl:relcl"):
        return ()  # The clause is a part of the title.
    edges: Edges = ()
    for title in (rest[0], *rest[0].all("conj")):
        inside = [n for n in title.children if n.relation in ("compound", "amod", "flat")]
        start = (
            min(n.extent()[0] for n in (*inside, title) if n is not title)
            if inside
            else title.start
        )
        other = [
            n for n in title.children if n not in inside and n.relation not in _FRAME_OF_A_TITLE
        ]
        if walk.is_asked_in(title):
            edges += (("called", (("det", "which"),)),)
        elif title.kind is Kind.NAME and not inside and is_former:
            edges += (("called", walk.sentence.source(title.start, title.end)),)
        elif title.kind is Kind.NAME and not inside and not is_plural:
            edges += (("named", walk.name(title)),)
        else:
            words = " ".join((*walk.sentence.lower[start : title.start], walk.concept(title)))
            edges += (("called", concept_name(words)),)
        for child in other:
            edges += walk.optional(child, place, partial(modifier, walk, title, place=place))
    return (
        (("arg1_of", (("type", "be"), ("arg2", edges), ("tense", "past"))),) if formerly else edges
    )


def _has_ended(walk: Walk) -> bool:
    """A thing that "was called Orm, but no longer" does not bear that name."""
    text = f" {' '.join(walk.sentence.lower)} "
    return any(f" {words} " in text for words in walk.classes["ended"])


def _is_naming_adverb(walk: Walk, word: Node) -> bool:
    is_manner = word.tag == "RB" and word.word.endswith("ly")
    is_manner &= word.word not in walk.classes["hedges"] and word.word not in _NOT_NOW
    return not word.children and (is_manner or word.word in walk.classes["naming_adverbs"])
