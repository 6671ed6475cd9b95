"""Tells where a verb of a sentence does not have the sense that the tables of words give it."""

from nelsp.executive.answering.entailment import slots
from nelsp.executive.answering.entailment.antecedents import PRONOUNS
from nelsp.executive.answering.entailment.phrases import COMPLEMENT, OBJECT, SUBJECT, Phrase
from nelsp.executive.answering.noun_kinds import is_physical, may_be_permitted
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.reference.traits import Traits
from nelsp.language.words import senses
from nelsp.language.words.relatives import differ_with_object


def has_other_sense(said: Phrase) -> bool:
    """Who raises a child does not increase it, and who beats eggs does not defeat them."""
    objects = said.all(OBJECT)
    if said.node.word == "lied":
        return True  # What is somewhere "lay" there.
    if any(part.is_clause for part in said.all(COMPLEMENT)):
        return False  # "enabled Ann to leave"
    if said.word in word_class("of_abstract_objects") and any(map(_is_physical, objects)):
        return True
    if said.word in word_class("of_abstract_subjects") and not objects:
        return any(map(_is_physical, said.all(SUBJECT)))
    return said.word in word_class("of_people") and not all(map(_is_someone, objects))


def share_a_sense(said: Phrase, asked: Phrase) -> bool:
    """Of two verbs in synonyms.txt. A ball that drops falls, though it does not decrease."""
    has_object = not all(map(slots.has_figure, said.all(OBJECT)))
    if has_object and said.word in word_class("of_no_objects"):
        return False
    return {said.word, asked.word} <= word_class("vertical") or not has_other_sense(said)


def differ_by_object(said: Phrase, asked: Phrase) -> bool:
    """Of two verbs that WordNet relates. Who employs Ann does not use her."""
    if said.node.word == "lied":
        return True
    one, other = (verb.word.replace(" ", "_") for verb in (said, asked))
    objects = () if said.all(COMPLEMENT) else said.all(OBJECT)
    return any(differ_with_object(one, other, is_person=_is_person(part)) for part in objects)


def has_other_construction(said: Phrase, asked: Phrase) -> bool:
    """A path leads to a chapel, and a fee is due to a supplier, but these are no causes.

    A prisoner who is held in Kell is there, but does not take place there.
    """
    is_way = said.word == "lead" and any(p.is_name or slots.is_place(p) for p in said.all("to"))
    parties = said.all("because", "to") if said.word in ("be", "due") else ()
    is_kept = said.word == "hold" and asked.word == "be"
    is_other = has_other_sense(said) and not is_kept
    return is_way or is_other or any(map(slots.may_be_someone, parties))


def is_only_possible(said: Phrase) -> bool:
    """Whether its "may" or "might" says "perhaps", and gives no leave and no ability."""
    if said.modal not in ("may", "might") or said.word in word_class("befalling"):
        return False
    nouns = (part.word for part in said.all(SUBJECT) if not (part.is_name or part.is_pronoun))
    return any(senses.categories(noun) and not may_be_permitted(noun) for noun in nouns)


def _is_physical(thing: Phrase) -> bool:
    return _is_person(thing) or (not thing.is_name and is_physical(thing.word))


def _is_person(thing: Phrase) -> bool:
    if thing.is_name:
        return thing.node.mark == "PER"
    return Traits(nouns=frozenset([thing.word]), pronoun=PRONOUNS.get(thing.word)).is_person


def _is_someone(thing: Phrase) -> bool:
    is_open = thing.is_pronoun or not senses.categories(thing.word)
    return is_open or slots.may_be_someone(thing) or "person" in senses.categories(thing.word)
