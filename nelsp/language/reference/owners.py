"""When a possessive need not go back to the subject of its clause."""

import re

from nelsp.language.reference.descriptions import name_of
from nelsp.language.reference.salience import Candidate, Rank
from nelsp.language.reference.sorts import PERSON, Sort, noun_sort
from nelsp.language.reference.traits import Traits, subject_of
from nelsp.language.words import dictionary
from nelsp.language.words.senses import categories
from nelsp.logic.forms import Edge, Form

_REASONS = ("for", "by", "according_to", "because_of", "due_to", "despite", "of", "about")
"""What follows one of these is often the object's: "Buyers prize the pots for their glaze"."""
_OF_PLACES = ("capital", "mayor", "coastline", "climate")
_INHABITED = ("place", "group", "artifact", "person")
_FRONTED = re.compile(r"(?:\w+ ){1,3}(?:its|their|his|her) \S+ (.*)")


def may_own(traits: Traits) -> bool:
    """Whether it is a person, a body or a thing with a name, as most owners are."""
    return traits.has_proper_name or traits.sort in PERSON | Sort.GROUP


def may_have(owner: Traits, owned: Edge | None) -> bool:
    """A language has no capital."""
    noun = owned.target.concept() if owned and isinstance(owned.target, Form) else None
    sorts = {sort for kind in owner.nouns for sort in categories(kind)}
    return noun not in _OF_PLACES or not sorts or not sorts.isdisjoint(_INHABITED)


def may_own_instead(other: Candidate, subject: Candidate, owned: Edge) -> bool:
    """As in "Bo thanked Tom for his help" and "Growth slowed in Peru after its election".

    The `other` stands between the subject and the phrase that is `owned`.
    """
    if other.referent == subject.referent:
        return False
    if may_own(other.traits):
        return other.rank is Rank.OBJECT or _is_abstract(subject.traits)
    # Not so in "Dorn bought a van for its work" and "The firms built houses for their workers".
    noun = owned.target.concept() if isinstance(owned.target, Form) else None
    is_reason = owned.label in _REASONS and noun_sort(noun or "") not in PERSON | Sort.GROUP
    return is_reason and other.rank is Rank.OBJECT and (other.is_plural or not other.is_new)


def _is_abstract(traits: Traits) -> bool:
    """As growth and ideas are."""
    kinds = traits.categories
    return not traits.has_proper_name and bool(kinds) and kinds <= {"event", "other"}


def is_inverted(clause: Form, text: str) -> bool:
    """In "At its centre stands a church" the verb comes between a possessive and the subject."""
    subject, fronted = subject_of(clause), _FRONTED.match(text)
    word = name_of(subject) or (subject.concept() if isinstance(subject, Form) else None)
    if not (fronted and word):
        return False
    before, found, _ = fronted[1].lower().partition(word.lower())
    forms = dictionary.inflections(clause.concept() or "be")
    verbs = {
        "is",
        "are",
        "was",
        "were",
        *(w for t in ("VBZ", "VBP", "VBD") for w in forms.get(t, ())),
    }
    return bool(found) and "," not in before and not verbs.isdisjoint(before.split())
