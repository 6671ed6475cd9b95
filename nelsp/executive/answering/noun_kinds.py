"""Sorts nouns by the senses in which a verb can be said of them."""

from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.reference.sorts import PERSON, Sort, noun_sort
from nelsp.language.words import senses
from nelsp.language.words.relatives import NOUN, implied_by

_PHYSICAL = frozenset(("person", "animal", "plant", "artifact", "body", "food", "substance"))


def is_physical(noun: str) -> bool:
    """By its commonest senses, none of which is an event or a body of people."""
    kinds = senses.categories(noun)
    return not _PHYSICAL.isdisjoint(kinds[:1]) and {"event", "group"}.isdisjoint(kinds)


def may_be_job(noun: str) -> bool:
    is_other = noun in word_class("standings") or "relative" in implied_by(noun, NOUN)
    return noun_sort(noun) in PERSON and not is_other


def may_be_permitted(noun: str) -> bool:
    """Rules say what people, firms, dogs and cars may do. What a drug may do is only possible."""
    wider = (noun, *implied_by(noun, NOUN), *senses.possibly_implied(noun, NOUN))
    is_living = not {"person", "group", "animal"}.isdisjoint(senses.categories(noun)[:1])
    return is_living or noun_sort(noun) in PERSON | Sort.GROUP or "vehicle" in wider
