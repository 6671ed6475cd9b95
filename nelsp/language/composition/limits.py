"""Finds the phrases that limit a general statement to some cases: "in mice", "for trips abroad"."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import kind_of
from nelsp.logic.vocabulary import GIVEN

_PAST = ("did", "was", "were", "had", "has", "have")
_CREATURES, _OCCASIONS = ("person", "animal"), ("act", "event")


def mark_limits(clause: Node, classes: WordClasses) -> None:
    """Gives each to the clause as a condition, even where the tree has it on the object."""
    small = clause.all("aux", "aux:pass", "cop")
    is_past = clause.tag == "VBD" or any(verb.word in _PAST for verb in small)
    if is_past or not (clause.is_clause and clause.subject):
        return
    for head in (clause, *clause.all("obj")):
        for phrase in head.all("obl" if head is clause else "nmod"):
            if _is_bare_plural(phrase) and _limits(clause, phrase, classes):
                phrase.all("case")[0].word = GIVEN
                phrase.move(head, clause, "obl")


def is_limit(phrase: Node) -> bool:
    return phrase.phrase("case") == GIVEN


def _is_bare_plural(noun: Node) -> bool:
    is_plural = noun.kind is Kind.WORD and noun.tag == "NNS"
    return is_plural and not noun.first("det", "nmod:poss", "nummod")


def _limits(clause: Node, phrase: Node, classes: WordClasses) -> bool:
    case, kind = phrase.phrase("case"), kind_of(tagged(phrase.word, phrase.tag).concept)
    if case == "in" and kind in _CREATURES:
        # "Fleas live in dogs" and "It is found in mice" say where.
        opens = clause.subject is not None and phrase.start < clause.subject.start
        return opens or clause.first("obj") is not None or clause.tag == "JJ"
    is_rule = (
        any(verb.word in ("must", "should") for verb in clause.all("aux"))
        and clause.first("obj") is not None
    )
    is_rule |= clause.is_verb and tagged(clause.word, clause.tag).concept in classes["entitling"]
    return case == "for" and kind in _OCCASIONS and is_rule
