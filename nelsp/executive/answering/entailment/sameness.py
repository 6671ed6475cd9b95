"""Finds the phrases of a sentence that stand for one thing."""

from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.monotonicity import can_go, is_downward, is_inert
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    NAMELY,
    OBJECT,
    PREDICATE,
    SECOND_OBJECT,
    SUBJECT,
    Phrase,
)
from nelsp.executive.answering.entailment.verbs import NAMING
from nelsp.language.composition.chunks import Kind
from nelsp.language.model import english_model

EXAMPLES = ("such as", "including")
_COLLECTIONS: tuple[str, ...] = (
    "collection",
    "group",
    "series",
    "number",
    "variety",
    "range",
    "array",
    "set",
)
_COLLECTIONS += ("pair", "class", "sub-group", "subgroup", "phylum", "lot", "layer")
_COLLECTIONS += ("team", "crew", "panel", "consortium", "fleet", "herd", "flock")
_MEASURES = ("amount", "quantity", "level", "deal", "concept", "presence", "process", "idea")


def in_apposition(pair: Pair, noun: Phrase) -> list[Phrase]:
    """Also its other names, as in "a spear, called a pike". But "Kell, Tolm" are two places."""
    found = [other for other in noun.same if _may_be_same(noun, other)]
    firsts = [other for other in found if other.node.start < noun.node.start]
    found += (o for first in firsts for o in first.same if o.node.kind is not noun.node.kind)
    return [*found, *(name for thing in (noun, *found) for name in _other_names(pair, thing))]


def _other_names(pair: Pair, noun: Phrase) -> list[Phrase]:
    found: list[Phrase] = []
    for clause, link in noun.uses:
        is_fact = pair.is_said(clause) and not (clause.is_denied or clause.modal)
        is_fact &= all(map(is_inert, clause.all(ADVERB)))
        if clause.word in NAMING and clause.is_passive and is_fact:
            roles = ("as",) if clause.word in ("know", "refer") else (COMPLEMENT, SECOND_OBJECT)
            # To be called a thief is not to be one.
            names = [name for name in clause.all(*roles) if not name.is_clause]
            names = [name for name in names if pair.wh or name.determiner not in ("a", "an")]
            found += names if link.role == OBJECT else clause.all(OBJECT) if noun in names else ()
    return found


def _may_be_same(one: Phrase, other: Phrase) -> bool:
    is_short = any(noun.name.isupper() and noun.name.isalpha() for noun in (one, other))
    initials = ("".join(filter(str.isupper, noun.name)) for noun in (one, other))
    is_short = is_short and len({*initials}) == 1
    return (
        Kind.WORD in (one.node.kind, other.node.kind) or is_short or one.is_aside or other.is_aside
    )


def same_as(pair: Pair, noun: Phrase) -> list[Phrase]:
    """Itself, those in apposition, and those that "is" joins to them."""
    found = [noun, *in_apposition(pair, noun)]
    for clause, link in [use for thing in found for use in thing.uses]:
        if clause.word == "be" and pair.holds(clause) and link.joined != "or":
            role = {SUBJECT: PREDICATE, PREDICATE: SUBJECT}.get(link.role)
            others = (o.target for o in clause.links if o.role == role and o.joined != "or")
            found += (other for other in others if other in pair.asserted)
    found += [other for thing in found[1:] for other in in_apposition(pair, thing)]
    if pair.wh:  # A type of antibody is an antibody.
        found += [kind for thing in found if _is_sort(thing) for kind in thing.all("of")[:1]]
        found += [
            other
            for head, link in noun.uses
            if link.role == "of" and _is_sort(head) and not head.is_clause
            for other in _equals(pair, head)
        ]
    return list(dict.fromkeys(found))


def _equals(pair: Pair, sort: Phrase) -> list[Phrase]:
    """Wrens, in "wrens are a kind of bird" and "a kind of bird, called wrens"."""
    clauses = (c for c, link in sort.uses if link.role == PREDICATE and pair.holds(c))
    return [*in_apposition(pair, sort), *(s for clause in clauses for s in clause.all(SUBJECT))]


def _is_sort(noun: Phrase) -> bool:
    is_named = noun.word in ("type", "kind", "sort", "form", "class", "phylum", "sub-group")
    return is_named and not noun.node.is_plural and all(map(can_go, noun.modifiers))


def is_group(noun: Phrase) -> bool:
    return noun.word in _COLLECTIONS or noun.word in english_model().classes["sorts"]


def is_measure(noun: Phrase) -> bool:
    """Whether the thing after its "of" is what is spoken of: "3 tons of", "the presence of"."""
    return noun.word in _MEASURES or noun.node.kind is Kind.QUANTITY


def wholes(pair: Pair, noun: Phrase) -> list[Phrase]:
    """Those whose roles it has too: "birds" in "birds such as wrens", "a group" of wrens."""
    return [
        head
        for head, link in noun.uses
        if not (head.is_clause or is_downward(head))
        and (link.role in (*EXAMPLES, NAMELY) or (link.role == "of" and is_group(head)))
    ]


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
        if link.role in (*EXAMPLES, NAMELY) and not head.is_clause:
            found.append(head)
        elif link.role == OBJECT and head.word == "include" and pair.holds(head):
            found += (kind for kind in head.all(SUBJECT) if kind.node.is_plural)
    return found
