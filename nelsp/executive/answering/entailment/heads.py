"""Tells whether the head of a question's noun phrase is true of a stated thing."""

from collections.abc import Iterator

from nelsp.executive.answering.entailment import (
    derivations,
    measures,
)
from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.phrases import (
    OBJECT,
    SUBJECT,
    Phrase,
    is_model_of,
    singular,
    words_of,
)
from nelsp.executive.answering.word_tables.lexicon import are_synonyms, implies, word_class
from nelsp.executive.answering.wordings import has_stated_rule, wording
from nelsp.language.composition.chunks import Kind
from nelsp.language.reference.likenesses import imitates
from nelsp.language.reference.sorts import PERSON, name_sort, noun_sort
from nelsp.language.words import senses
from nelsp.language.words.numbers import MONTHS
from nelsp.language.words.relatives import NOUN, implied_by
from nelsp.logic.vocabulary import concept_name

_SORTS = {"type", "kind", "sort"}
_PLACES = ("place", "area", "region", "location", "land", "territory")
_BY_MARK = {"ORG": ("organization", "organisation", "group", "body"), "LOC": _PLACES}
_BY_CATEGORY = {"place": _PLACES, "event": ("process", "activity", "event", "action")}
_BY_CATEGORY |= {"substance": ("substance", "chemical", "material"), "person": ("person",)}


def same_head(
    pair: Pair, asked: Phrase, modifiers: list[str], said: Phrase, *, needs_all: bool, is_slot: bool
) -> str | None:
    """None unless it is. Otherwise the assumption that this takes, which may be empty."""
    head, theirs = asked.head_words, said.head_words
    if said.is_pronoun:
        return None
    if [*modifiers, *head] == [*said.modifying_words, *theirs]:
        return ""
    if is_slot and (_is_date(asked.word, said) or measures.is_measure(asked.word, said)):
        return ""
    if _is_name_before_noun(asked, modifiers, said):
        return f"'{asked.name}' is the name of the {said.word}."
    if _is_short_name(pair, asked, modifiers, said):
        return f"'{' '.join((*modifiers, asked.word))}' means '{said.name}'."
    if asked.node.kind is Kind.TIME:
        is_range = said.node.high is not None or not {"-", "–"}.isdisjoint(said.word)
        return "" if said.node.kind is Kind.TIME and {*head} <= {*theirs} and not is_range else None
    if asked.node.kind is not Kind.WORD:
        # "The Energy Department" is the Department of Energy.
        is_turned = "of" in theirs and sorted(head) == sorted({*theirs} - {"of", "the"})
        return "" if is_turned or (head == theirs and said.node.kind is not Kind.WORD) else None
    if head[-1:] == theirs[-1:] and not said.is_name:
        # A filter need be no pre-filter.
        return "" if {*head} <= {*said.modifying_words, *theirs} else None
    if pair.wh and derivations.is_event(asked) and derivations.are_cognate(asked.word, said.word):
        return f"'{said.word}' implies '{asked.word}' here."
    if {asked.word, said.word} <= _SORTS or (is_slot and _says_nothing(asked, said)):
        return ""
    # A small elephant is no small animal.
    is_relative = any(
        w in pair.vocabulary.scales or w in pair.vocabulary.relative for w in modifiers
    )
    is_likeness = any(imitates(word, said.word) for word in said.modifying_words)
    if pair.vocabulary.are_synonyms(asked.word, said.word):
        return ""
    if are_synonyms(said.word, asked.word, NOUN):
        return f"'{said.word}' implies '{asked.word}' here."
    is_free = is_slot or (pair.wh is not None and not asked.links)
    kinds = [*_kinds(said, in_any_sense=is_free), *_genres(said)]
    kinds += pair.referents.nouns_of(said) if pair.wh and said.is_name and not asked.links else ()
    is_kind = asked.word in kinds or any(implies(k, asked.word, NOUN) for k in _own_nouns(said))
    if needs_all or is_relative or is_likeness or not is_kind:
        return None
    # A text that has rules for "metropolis" means no mere synonym of "city".
    noun = wording(concept_name(asked.word), 1)
    if noun and asked.word not in _PLACES and has_stated_rule(pair.theory, noun):
        return None
    return f"'{asked.word}' is true of '{said.name or said.word}'."


def _says_nothing(asked: Phrase, said: Phrase) -> bool:
    """Whether the noun after "which" is true of anything in that place."""
    is_used = any(
        (head.word in ("use", "employ", "utilize") and use.role == OBJECT)
        or use.role in ("through", "via")
        for head, use in said.uses
    )
    is_event = derivations.is_event(said) or any(
        head.word in ("occur", "happen", "take place") and use.role == SUBJECT
        for head, use in said.uses
    )
    names = ("anything", *["means"] * is_used, *["happenings"] * is_event)
    return any(asked.word in word_class(name) for name in names)


def _own_nouns(said: Phrase) -> list[str]:
    """Its head. A name may have one too: "the Kell Institute of Art"."""
    words = said.word.partition(" of ")[0].split()
    is_told = not said.is_name or (" " in said.word and said.node.mark != "PER")
    return [singular(word) for word in words[-1:] if is_told]


def _is_date(noun: str, said: Phrase) -> bool:
    """Whether it is a year, a date or the like, as the noun demands."""
    if said.node.kind is not Kind.TIME:
        return False
    marks = {"decade": "0s", "century": "century"}
    is_unit = noun in ("year", "date", "time", "period") or marks.get(noun, "?") in said.word
    return is_unit or (noun in ("month", "day") and not {*said.head_words}.isdisjoint(MONTHS))


def _is_name_before_noun(asked: Phrase, modifiers: list[str], said: Phrase) -> bool:
    """As "Selene 4" is in "the Selene 4 probe". The Dorn plant is not Dorn."""
    is_named = said.determiner == "the" and said.word in word_class("christened")
    names = [words_of(node) for node in said.modifiers[-1:] if node.kind is Kind.NAME]
    is_model = said.determiner == asked.determiner == "the" and not said.links
    is_model &= is_model_of([*modifiers, *asked.head_words], said.modifying_words)
    return asked.is_name and (
        is_model or (is_named and not modifiers and names == [asked.head_words])
    )


def _is_short_name(pair: Pair, asked: Phrase, modifiers: list[str], said: Phrase) -> bool:
    """As "the Halden Act" is for "the Halden Fisheries Act", unless the text has both."""
    own, theirs = [*modifiers, *asked.head_words], said.head_words
    if not (pair.wh and said.is_name and own and said.node.mark != "PER"):
        return False
    rest = iter(theirs)
    is_part = len(own) > 1 and own[0] == theirs[0] and own[-1] == theirs[-1]
    is_part = is_part and all(word in rest for word in own)
    is_part |= asked.is_name and theirs in ([*own, "university"], [*own, "college"])
    return is_part and not pair.referents.is_known(" ".join(own))


def _kinds(said: Phrase, *, in_any_sense: bool) -> Iterator[str]:
    """The nouns that are true of it, besides its own."""
    words = said.word.partition(" of ")[0].replace("-", " ").split()
    noun = singular(words[-1]) if words else ""
    # The first word of a sentence has a capital, and may be taken for a name.
    is_plural = said.node.start == 0 and words[1:] == [] and noun != said.word
    if said.is_name and not (is_plural and said.node.is_plural and in_any_sense):
        if said.node.mark == "PER" or name_sort(said.name) in PERSON:
            yield from ["person", "individual"] * in_any_sense
            return
        if in_any_sense:
            yield from place.kinds if (place := senses.place(said.name)) else ()
            yield from (*_BY_MARK.get(said.node.mark, ()), *words[:-1][:1])  # "Fort Kell"
        if " " not in said.word or noun_sort(noun) in PERSON:
            return
        yield noun
    yield from implied_by(noun, NOUN)
    if in_any_sense:
        yield from senses.possibly_implied(noun, NOUN)
        yield from (kind for own in senses.categories(noun) for kind in _BY_CATEGORY.get(own, ()))
        yield from ["group"] * said.node.is_plural


def _genres(said: Phrase) -> list[str]:
    """A comedy film is a comedy."""
    last = said.modifying_words[-1:] if said.word in word_class("works") else []
    return [word for word in last if word in word_class("genres")]
