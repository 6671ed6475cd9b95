"""The words before a noun: adjectives, other nouns, names and measures."""

from nelsp.language.composition.adjectives import quality
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import NEGATIONS, Detail, Place, Walk
from nelsp.language.meanings import Edges
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.morphology import dictionary_analyses

FORMER = ("former", "retired")


def premodifier(walk: Walk, noun: Node, child: Node, place: Place, *, is_ranked: bool) -> Edges:
    """A word before a noun is never passed over: a "so-called expert" need be no expert."""
    if child.word in FORMER and not child.children:
        is_plain = walk.detail is Detail.FULL and place.role == "predicate" and not is_ranked
        # "A former judge and author" may still be an author.
        is_plain &= all(word.start < child.start for word in noun.all("cc"))
        is_plain &= "," not in walk.sentence.lower[child.start : noun.start]
        return (("former", "yes"),) if is_plain and not place.past else (("privative", child.word),)
    words = {part.word for part in child.below()}
    if words == {"great"} and noun.word.startswith(tuple(walk.classes["great_kin"])):
        return (("privative", "great"),)
    if not words.isdisjoint((*walk.classes["Privative"], *walk.classes["hedges"], *NEGATIONS)):
        return (("privative", walk.spelled(child)),)
    if child.kind is Kind.NAME and not child.all("conj", "compound", "amod", "nummod"):
        return (("of" if is_body_of(noun, child, walk.classes) else "quality", walk.name(child)),)
    if child.value is not None and not (child.children or child.high):
        return (("time" if child.kind is Kind.TIME else "extent", child.value),)
    if child.relation == "amod" and not _is_title_word(walk, child, noun):
        others = child.all("conj")
        if noun.is_plural or any(other.phrase("cc") == "or" for other in others):
            others = []  # French and German ships are not each of them both.
        return tuple(("quality", quality(walk, one, others)) for one in (child, *others))
    parts = sorted((n for n in child.below() if n.relation != "punct"), key=lambda n: n.start)
    if any(part.relation not in ("compound", "amod") for part in parts if part is not child):
        return (("modifier", walk.spelled(child)),)
    return tuple(
        ("quality", walk.name(n))
        if n.kind is Kind.NAME
        else ("modifier", walk.concept(n, _as_noun(n)))
        for n in parts
    )


def is_body_of(noun: Node, name: Node, classes: WordClasses) -> bool:
    """As Acme is in "Acme founder"."""
    is_name = name.kind is Kind.NAME and name.relation == "compound" and name.tag == "NNP"
    is_name &= name.mark in ("ORG", "LOC") or not dictionary_analyses(name.word)
    return is_name and noun.word in classes["posts"] and not noun.first("nmod", "nmod:poss")


def _is_title_word(walk: Walk, adjective: Node, noun: Node) -> bool:
    """A prime minister is not prime."""
    return (
        adjective.word in walk.classes["titles"] and not adjective.children and noun.tag[0] == "N"
    )


def _as_noun(node: Node) -> str:
    """The tagger may take "payments" for a singular in "the payments team"."""
    is_plural = node.word not in lemmas(node.word).get("NOUN", (node.word,))
    return "NNS" if node.tag == "NNS" or is_plural else "NN"
