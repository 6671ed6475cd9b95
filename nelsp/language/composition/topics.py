"""Finds the nouns that a verb is only about, whose place need not be that of the verb."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import kind_of
from nelsp.language.words.senses import categories

_OF_A_DEED = ("about", "for", "over", "against")


def is_topic(noun: Node, verb: Node, classes: WordClasses) -> bool:
    """As in "condemned the raid", "wrote about life" and "was arrested for a robbery"."""
    if noun.kind is not Kind.WORD:
        return False
    is_deed = is_event(noun) and (noun.is_plural or noun.first("det") is not None)
    if noun in verb.all("obj"):
        lemma = tagged(verb.word, verb.tag).concept
        return lemma in classes["topical"] or (is_deed and lemma in classes["unrealising"])
    return noun.phrase("case") in (_OF_A_DEED if is_deed else ("about",))


def has_placed_topic(verb: Node, classes: WordClasses) -> bool:
    placed = (noun for noun in verb.below() if any(map(says_where, noun.all("nmod"))))
    return any(is_topic(noun, verb, classes) for noun in placed)


def says_where(phrase: Node) -> bool:
    """As "in Kell" and "at the mill" do, and "in her book" does not."""
    if phrase.phrase("case") not in ("in", "at", "near", "outside"):
        return False
    if phrase.kind is not Kind.WORD or phrase.tag[0] != "N":
        return phrase.mark == "LOC"
    kinds = categories(tagged(phrase.word, phrase.tag).concept)
    return "work" not in kinds and not {"place", "artifact"}.isdisjoint(kinds)


def is_event(noun: Node) -> bool:
    """By the last word of a name too: "the Salt War"."""
    if noun.tag[0] != "N":
        return False
    word = tagged(noun.word.partition(" of ")[0].split()[-1], "NNS" if noun.is_plural else "NN")
    return kind_of(word.concept) in ("act", "event")
