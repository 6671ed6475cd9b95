"""The patterns in which a sentence uses its names. It takes no parse, so it suits a whole corpus.

A pattern is a word and the role that the name has for it: "by" for an agent, "is" for what a noun
is said of, a preposition, or nothing for an object. "In" stands for "at" and "on" too.

>>> for use in uses_in("It is a song recorded by the singer Ann Holt in Kell."):
...     print(use.name, use.patterns)
It ('song is',)
Ann Holt ('singer is', 'record by')
Kell ('record in',)
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from nelsp.executive.abduction.questions import Question
from nelsp.language.words.morphology import analyses
from nelsp.language.words.numbers import MONTHS

PRONOUNS = frozenset(("he", "she", "it", "they", "his", "her", "its", "their"))
_OTHER_ROLES = """by of to from for with as into through about after against under between during
    across along around over"""
_PREPOSITIONS = dict.fromkeys(("in", "at", "on", "near", "within"), "in")
_PREPOSITIONS |= {word: word for word in _OTHER_ROLES.split()}
_COPULAS = frozenset(("is", "are", "was", "were", "be", "been", "became", "becomes"))
_AUXILIARIES = frozenset(("has", "have", "had", "also", "then", "later", "first", "now", "who"))
_DETERMINERS = frozenset(("the", "a", "an", "his", "her", "its", "their", "this"))
_JOINERS = "and or but which that when while these there not he she it they"
_CLOSED = frozenset(_JOINERS.split()).union(_PREPOSITIONS, _COPULAS, _AUXILIARIES, _DETERMINERS)
_IN_NAMES = frozenset(("of", "de", "van", "von", "da", "la", "del", "&"))
_TOKEN = re.compile(r"(?:[A-Z]\.)+|\b(?:St|Mt|Dr|Jr)\.|['’]s\b|\w+(?:(?:-|['’](?!s\b))\w+)*|[,;:&]")
_BRACKETS = re.compile(r"\([^()]*\)")
_MAX_MODIFIERS = 5


class Use(NamedTuple):
    name: str
    """Or a pronoun."""
    start: int
    """Its place in the sentence, in characters."""
    patterns: tuple[str, ...]


class _Word(NamedTuple):
    noun: str
    verb: str
    is_past: bool


@lru_cache(maxsize=4096)
def uses_in(sentence: str) -> tuple[Use, ...]:
    tokens = list(_TOKEN.finditer(_BRACKETS.sub(lambda part: " " * len(part[0]), sentence)))
    words = [token[0] for token in tokens]
    found: list[Use] = []
    last_end, shared = -9, tuple[str, ...]()
    for start, end in _names(words):
        is_joined = found and set(words[last_end:start]) <= {",", "and", "or", "the"}
        following = tuple(_after(words, end, is_owner=words[start].lower() in _DETERMINERS))
        if not (is_joined and not following):
            shared = () if words[start].lower() in PRONOUNS else tuple(_before(words, start))
        patterns = tuple(dict.fromkeys(shared or following))
        found.append(Use(" ".join(words[start:end]), tokens[start].start(), patterns))
        last_end = end
    return tuple(found)


def asked_patterns(question: Question) -> list[str]:
    """Those in which the answer would stand, if a sentence gave it in the question's words."""
    graph, slot, words = question.graph, question.slot, question.graph.words
    if slot is None or question.sort in ("time", "count", "amount", "reason", "manner"):
        return []
    stranded = [w.lemma for w in words[-2:] if w.lemma in _PREPOSITIONS]
    role = _PREPOSITIONS.get(graph.preposition(slot) or "".join(stranded[:1]), "")
    role = role or ("in" if words[slot].lemma == "where" else "")
    found = [] if question.focus is None else [f"{words[question.focus].lemma} is"]
    if question.verb is not None:
        is_agent = words[slot].relation == "nsubj" and not role
        found.append(f"{words[question.verb].lemma} {'by' if is_agent else role}".strip())
    elif role:
        nouns = (w for w in words if w.tag in ("NN", "NNS") and w.relation.startswith("nsubj"))
        found.append(f"{next((_word(n.lemma).noun or n.lemma for n in nouns), 'be')} {role}")
    return found


def _names(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Runs of words with capitals, and the pronouns that may stand for the topic."""

    def is_capital(n: int) -> bool:
        if n >= len(words) or not words[n][0].isupper():
            return False
        lower = words[n].lower()
        is_common = lower in _CLOSED or (any(_word(lower)) and not is_capital(n + 1))
        return lower not in MONTHS and not (n == 0 and is_common)

    start = 0
    while start < len(words):
        end = start + 1
        if is_capital(start):
            while is_capital(end) or (is_capital(end + 1) and words[end] in _IN_NAMES):
                end += 1
            is_modifier = end < len(words) and words[end].islower() and _is_plain_noun(words[end])
            yield from () if is_modifier else ((start, end),)
        elif words[start].lower() in PRONOUNS and start == 0:
            yield start, end
        start = end


def _before(words: Sequence[str], start: int) -> Iterator[str]:
    at = start - 1
    if at >= 0 and words[at].islower() and _is_plain_noun(words[at]):
        yield f"{_word(words[at]).noun} is"
    while at >= max(start - _MAX_MODIFIERS, 0) and _is_modifier(words, at):
        at -= 1
    if at < 0:
        return
    word = words[at].lower()
    if role := _PREPOSITIONS.get(word):
        previous = words[at - 1] if at else ""
        if previous.islower() and _is_plain_noun(previous):
            yield f"{_word(previous).noun} {role}"
        if role != "of":
            yield from (f"{head} {role}" for head in _governors(words, at - 1))
    elif word in _COPULAS:
        yield from (f"{noun} is" for noun in _subject_noun(words, at))
    elif _is_verb(words, at):
        yield _word(word).verb


def _after(words: Sequence[str], end: int, *, is_owner: bool) -> Iterator[str]:
    at = end
    while at < len(words) and (words[at] in _AUXILIARIES or words[at].endswith("ly")):
        at += 1
    if at == len(words):
        return
    if is_owner or words[at] in ("'s", "’s"):
        yield from (f"{noun} of" for noun in _head_noun(words, at + (not is_owner)))
    elif words[at] in _COPULAS and at + 1 < len(words) and _is_verb(words, at + 1):
        yield _word(words[at + 1]).verb
    elif words[at] in _COPULAS:
        yield from (f"{noun} is" for noun in _head_noun(words, at + 1))
    elif _is_verb(words, at):
        yield f"{_word(words[at]).verb} by"


def _governors(words: Sequence[str], last: int) -> Iterator[str]:
    """The nearest verb on the left, with one that is joined to it: "written and directed"."""
    for at in range(last, -1, -1):
        if words[at] in _COPULAS:
            yield from _subject_noun(words, at)
            yield "be"
            return
        if _is_verb(words, at):
            yield _word(words[at]).verb
            if at > 1 and words[at - 1] == "and" and _is_verb(words, at - 2):
                yield _word(words[at - 2]).verb
            return


def _subject_noun(words: Sequence[str], copula: int) -> Iterator[str]:
    """ "Capital", before the verb of "The capital of Peru is"."""
    starts = (n for n in range(copula) if words[n].lower() in _DETERMINERS or words[n] == "'s")
    if (start := next(starts, None)) is not None:
        yield from _head_noun(words[:copula], start + 1)


def _head_noun(words: Sequence[str], start: int) -> Iterator[str]:
    """The last noun of the phrase that starts here."""
    end = start
    while end < len(words) and (_is_modifier(words, end) or words[end] == "first"):
        end += 1
    if end > start and words[end - 1].islower() and (noun := _word(words[end - 1]).noun):
        yield noun


def _is_modifier(words: Sequence[str], at: int) -> bool:
    word = words[at].lower()
    if word in _CLOSED:
        return word in _DETERMINERS
    return word[0].isalnum() and not _is_verb(words, at)


def _is_verb(words: Sequence[str], at: int) -> bool:
    """A word that may be a noun too is a verb only in the past, or after its subject."""
    word, previous = _word(words[at]), words[at - 1].lower() if at else ""
    if not (word.verb and words[at].islower()) or previous in _DETERMINERS:
        return False
    has_subject = previous in ("he", "she", "it", "they", "who", "which", "that", "to")
    return word.is_past or not word.noun or has_subject


def _is_plain_noun(text: str) -> bool:
    return bool((word := _word(text)).noun) and not word.is_past


@lru_cache(maxsize=65_536)
def _word(text: str) -> _Word:
    known = [] if text in _CLOSED else [a for a in analyses(text) if a.in_dictionary]
    nouns = [a.concept for a in known if a.category[0] == "N"]
    verbs = [a for a in known if a.category[0] == "V"]
    past = [a.concept for a in verbs if a.category in ("V[past]", "V[part]")]
    verb = (*past, *(a.concept for a in verbs), "")[0]
    noun = min(nouns, key=len, default="")
    return _Word(verb if noun == f"{verb}s" else noun, verb, bool(past))
