"""Finds the phrases that limit a general statement to some cases: "in mice", "for trips abroad"."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.topics import is_event
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import NOUN, implied_by, kind_of, relatives
from nelsp.language.words.senses import categories
from nelsp.logic.vocabulary import GIVEN, MODALS

_PAST = ("did", "was", "were", "had", "has", "have")
_MARKET = "amid"
"""The preposition for where a thing is liked or sold, which does not place it."""
_CREATURES, _OCCASIONS = ("person", "animal"), ("act", "event")
_ON_OCCASIONS = ("after", "during", "under")
"""A road that floods after heavy rain need not flood after rain."""
_CHARGES = frozenset(("cost", "charge", "levy", "penalty", "discount", "ban", "limit"))
"""These, and their kinds in WordNet, apply to all the cases that they are for."""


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


def mark_market(noun: Node, classes: WordClasses) -> None:
    """The best-selling brand in Brazil need not be in Brazil, as the most popular beach is."""
    words = (word.word.rpartition("-")[2] for word in noun.all("amod", "compound"))
    if noun.kind is Kind.WORD and not classes["reception"].keys().isdisjoint(words):
        entry = relatives(_lemma(noun), NOUN)
        is_fixed = "place" in categories(_lemma(noun)) or (entry and "structure" in entry.implied)
        for place in () if is_fixed else noun.all("nmod"):
            if place.phrase("case") == "in" and place.mark == "LOC":
                place.all("case")[0].word = _MARKET


def is_market(phrase: Node) -> bool:
    return phrase.relation == "nmod" and phrase.phrase("case") == _MARKET


def kinds_of_case(clause: Node, classes: WordClasses) -> list[Node]:
    """The plurals whose words all count: what is bad for young dogs need not be bad for dogs.

    So it is in "must pay for repairs caused by neglect", "a fee for late returns" and "avoids red
    meat".
    """
    if found := _charged_cases(clause) or _shunned_cases(clause, classes):
        return found
    if any(verb.word in MODALS for verb in clause.all("aux")):
        nouns = filter(_is_bare_plural, clause.all("obj", "obl"))
        return [noun for noun in nouns if noun.first("acl", "acl:relcl")]
    is_rule = clause.tag == "JJ" and clause.phrase("cop") in ("is", "are")
    is_present = clause.tag in ("VBZ", "VBP") or clause.phrase("aux:pass") in ("is", "are")
    is_present |= clause.tag == "VB" and clause.phrase("aux") in ("do", "does")
    is_rule |= is_present and _lemma(clause) in classes["entitling"]
    cases = ("for", GIVEN) * is_rule + _ON_OCCASIONS * is_present
    phrases = (c for c in clause.all("obl") if c.phrase("case") in cases and _is_bare(c))
    return [c for c in phrases if c.first("amod", *("compound", "nmod", "acl") * is_rule)]


def _charged_cases(head: Node) -> list[Node]:
    """What a fee, a tax or a discount is for, whether the tree has that on it or on its verb."""
    if not any(map(_is_charge, (head, *head.all("obj", "nsubj", "nsubj:pass")))):
        return []
    phrases = (c for c in head.all("nmod", "obl") if c.phrase("case") in ("for", "on", "to", GIVEN))
    return [c for c in phrases if _is_bare(c) and c.first("amod")]


def _shunned_cases(head: Node, classes: WordClasses) -> list[Node]:
    """Also "the sale of tobacco to minors", after "bans"."""
    if head.tag[0] not in "VJ" or _lemma(head) not in classes["averse"]:
        return []
    phrases = (c for c in head.all("obl") if c.phrase("case") in ("to", "of", "against", "on"))
    firsts = head.all("obj") if head.is_verb else phrases
    nouns = [noun for first in firsts for noun in (first, *first.all("conj"))]
    deeds = (n for n in nouns if is_event(n) and sum(p.relation == "nmod" for p in n.below()) > 1)
    return [*deeds, *(n for n in nouns if _is_bare(n) and n.first("amod", "compound", "nmod"))]


def _is_bare(noun: Node) -> bool:
    is_common = noun.kind is Kind.WORD and noun.tag[0] == "N"
    return is_common and not noun.first("det", "nmod:poss", "nummod")


def _is_charge(noun: Node) -> bool:
    if noun.kind is not Kind.WORD or noun.tag[0] != "N":
        return False
    word = _lemma(noun)
    return not _CHARGES.isdisjoint((word, *implied_by(word, NOUN)))


def _lemma(word: Node) -> str:
    return tagged(word.word, word.tag).concept


def is_limit(phrase: Node) -> bool:
    return phrase.phrase("case") == GIVEN


def _is_bare_plural(noun: Node) -> bool:
    return noun.tag == "NNS" and _is_bare(noun)


def _limits(clause: Node, phrase: Node, classes: WordClasses) -> bool:
    case, kind = phrase.phrase("case"), kind_of(_lemma(phrase))
    if case == "in" and kind in _CREATURES:
        # "Fleas live in dogs" and "It is found in mice" say where.
        opens = clause.subject is not None and phrase.start < clause.subject.start
        return opens or clause.first("obj") is not None or clause.tag == "JJ"
    is_rule = (
        any(verb.word in ("must", "should") for verb in clause.all("aux"))
        and clause.first("obj") is not None
    )
    is_rule |= clause.is_verb and _lemma(clause) in classes["entitling"]
    return case == "for" and kind in _OCCASIONS and is_rule
