"""Finds the phrases of a sentence that stand for one thing."""

from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.phrases import (
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    SECOND_OBJECT,
    SUBJECT,
    Phrase,
)
from nelsp.executive.answering.entailment.verbs import NAMING
from nelsp.language.composition.chunks import Kind

EXAMPLES = ("such as", "including")


def in_apposition(pair: Pair, noun: Phrase) -> list[Phrase]:
    """Also its other names, as in "a spear, called a pike". But "Kell, Tolm" are two places."""
    found = [other for other in noun.same if Kind.WORD in (noun.node.kind, other.node.kind)]
    firsts = [other for other in found if other.node.start < noun.node.start]
    found += (o for first in firsts for o in first.same if o.node.kind is not noun.node.kind)
    for clause, link in noun.uses:
        if clause.word in NAMING and clause.is_passive and pair.holds(clause):
            roles = ("as",) if clause.word in ("know", "refer") else (COMPLEMENT, SECOND_OBJECT)
            names = [name for name in clause.all(*roles) if not name.is_clause]
            found += names if link.role == OBJECT else clause.all(OBJECT) if noun in names else ()
    return found


def same_as(pair: Pair, noun: Phrase) -> list[Phrase]:
    """Itself, those in apposition, and those that "is" joins to them."""
    found = [noun, *in_apposition(pair, noun)]
    for clause, link in [use for thing in found for use in thing.uses]:
        if clause.word == "be" and pair.holds(clause) and link.joined != "or":
            role = {SUBJECT: PREDICATE, PREDICATE: SUBJECT}.get(link.role)
            others = (o.target for o in clause.links if o.role == role and o.joined != "or")
            found += (other for other in others if other in pair.asserted)
    return list(dict.fromkeys(found))


def is_term_for(term: Phrase, noun: Phrase) -> bool:
    """As "pike" is in "a spear called a pike" and in "a pike is a spear that ..."."""
    for clause, link in term.uses:
        if clause.word in NAMING and link.role != OBJECT:
            return True
        is_defined = clause.word == "be" and link.role == SUBJECT and noun in clause.all(PREDICATE)
        if is_defined and term.node.tag[0] == "N":
            return True
    return False


def kinds_of(pair: Pair, noun: Phrase) -> list[Phrase]:
    """Those that it is given as an example of, by "such as" or "include"."""
    found = []
    for head, link in noun.uses:
        if link.role in EXAMPLES and not head.is_clause:
            found.append(head)
        elif link.role == OBJECT and head.word == "include" and pair.holds(head):
            found += (kind for kind in head.all(SUBJECT) if kind.node.is_plural)
    return found
