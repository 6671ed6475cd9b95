"""What no hypothesis can make an answer, however cheap the cost model finds it.

That model compares the phrases of a text with each other. Where the text lacks the answer, the
best of them may be of another sort altogether: a town for "How many?".
"""

import re

from nelsp.executive.abduction.alignment import DERIVED, RELATED, are_opposite
from nelsp.executive.abduction.costs import Phrase
from nelsp.executive.abduction.graphs import Word
from nelsp.executive.abduction.vocabulary import is_contrary
from nelsp.executive.answering.answer_types import is_amount_word
from nelsp.language.model import english_model
from nelsp.language.words import senses
from nelsp.language.words.relatives import NOUN, implied_by

_SIZES = ("much", "old", "tall", "high", "deep", "wide", "far", "fast", "heavy", "long", "big")
_FIGURES = ("percentage", "percent", "proportion", "fraction", "share", "temperature", "price")
_DATES = ("year", "date", "decade", "century")
_MONEY = re.compile(r"[$£€¥]")


def can_answer(phrase: Phrase) -> bool:
    question, graph = phrase.alignment.question, phrase.alignment.passage.graph
    words, head = graph.words[phrase.start : phrase.end], graph.words[phrase.head]
    asking = [question.graph.words[n].lemma for n in question.phrase]
    if _only_repeats(phrase, words) or _is_of_the_opposite(phrase):
        return False
    if question.sort == "count":
        return _has_amount(words) and not _counts_another(phrase)
    focus = question.graph.words[question.focus].lemma if question.focus is not None else ""
    if (asking[0] == "how" and asking[-1] in _SIZES) or focus in _FIGURES:
        return _has_amount(words) or any(map(_is_measure, words)) or head.tag[0] in "JR"
    if question.sort == "time":
        is_dated = any(word.is_figure or word.lemma in _DATES for word in words)
        is_other = head.mark in ("PER", "ORG", "LOC") or (head.is_verb and head.relation == "root")
        return is_dated or not (asking[-1] in _DATES or is_other)
    if question.sort == "person":
        return head.is_name or not (head.is_figure or head.tag[0] in "VR")
    return question.sort != "place" or not (head.mark == "TIME" or _MONEY.search(phrase.text))


def _only_repeats(phrase: Phrase, words: tuple[Word, ...]) -> bool:
    """Not so in a question that offers a choice."""
    asked = phrase.alignment.question.graph
    known, own = {word.lemma for word in asked.words}, [w for w in words if w.is_content]
    is_thing = len(own) > 1 or any(word.is_name for word in own)
    return is_thing and all(word.lemma in known for word in own) and "or" not in known


def _is_of_the_opposite(phrase: Phrase) -> bool:
    """Where she was born is not where she died, nor is when it began when it ended."""
    alignment, graph = phrase.alignment, phrase.alignment.passage.graph
    question, verb = alignment.question, graph.verb_above(phrase.head)
    if question.sort not in ("time", "place") or question.verb is None:
        return False
    asked, stated = question.graph.words[question.verb], graph.words[verb]
    # To sell to Ann is for Ann to buy.
    partners = (n for n in graph.under(verb, "obl") if graph.preposition(n) in ("to", "from"))
    is_converse = any(alignment.likeness[:, n].max() >= RELATED for n in partners)
    is_opposite = is_contrary(asked.lemma, stated.lemma) or are_opposite(asked, stated)
    return is_opposite and not is_converse and alignment.likeness[question.verb].max() < DERIVED


def _has_amount(words: tuple[Word, ...]) -> bool:
    return any(word.is_figure or is_amount_word(word.lemma) for word in words)


def _is_measure(word: Word) -> bool:
    classes = english_model().classes
    is_listed = word.lemma in classes["units"] or word.lemma in classes["measures_of_time"]
    return is_listed or "unit" in implied_by(word.lemma, NOUN)


def _counts_another(phrase: Phrase) -> bool:
    """Eight weeks are no number of images, and 210 trucks no number of drivers."""
    alignment, stated = phrase.alignment, phrase.alignment.passage.graph.words
    focus, inside = alignment.question.focus, stated[phrase.start : phrase.end]
    nouns = [word.head for word in inside if word.relation == "nummod"]
    if focus is None or not nouns:
        return False
    asked, noun = alignment.question.graph.words[focus], stated[nouns[0]]
    if alignment.likeness[focus, nouns[0]] >= RELATED or _is_measure(asked) or noun.is_figure:
        return False
    if _is_measure(noun) or _MONEY.fullmatch(noun.text):
        return noun.lemma != "percent"
    ours, theirs = (senses.categories(word.lemma) for word in (asked, noun))
    living = {"person", "group"}
    return bool(ours and theirs) and living.isdisjoint(ours) != living.isdisjoint(theirs)
