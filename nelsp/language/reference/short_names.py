"""Tells whether one name is short for another: a surname, a firm's first word, or initials."""

import re
from collections.abc import Iterable

from nelsp.language.reference.sorts import (
    ANY,
    FIRM_NOUNS,
    FIRM_WORDS,
    HONORIFICS,
    LEGAL_FORMS,
    PERSON,
    Sort,
    is_firm_name,
    is_line_of_business,
    is_place_name,
    name_words,
)
from nelsp.language.reference.traits import Traits
from nelsp.language.syntax.sentence import analysed
from nelsp.language.words import dictionary
from nelsp.language.words.tokens import tokenize

NAME_SUFFIXES = frozenset(("Jr", "Sr", "II", "III", "IV"))
_PARTICLES = frozenset(
    ("de", "del", "di", "da", "du", "dos", "la", "le", "van", "von", "der", "bin")
)
_MOST_NAME_WORDS = 5
SURE_MARK = 0.9
"""A less likely mark says nothing of what sort of thing a name stands for."""


def is_short_for(short: str, used: Traits, bearer: Traits) -> bool:
    """`used` is what the sentence says of the short name: "in Washington" is no person."""
    words = name_words(short)
    if not words or not Traits(nouns=used.nouns, usage=used.usage).sort & bearer.sort:
        return False
    may_be_person = bool(Traits(nouns=used.nouns, usage=used.usage).sort & bearer.sort & PERSON)
    return any(
        _is_initialism(words, full)
        or (may_be_person and _is_short_for_person(words, full, bearer))
        or _is_short_for_firm(words, full, used, bearer)
        for full in map(name_words, bearer.names)
        if len(full) > 1 and full != words
    )


def may_be_firm(short: str, used: Traits, others: Iterable[str]) -> bool:
    """After "Henry Ford founded the Ford Motor Company", "Ford" may be either."""
    firms = (name for name in others if name.startswith(f"{short} ") and is_firm_name(name))
    return used.usage not in PERSON and any(firms)


def mark_of(name: str, sentence: str) -> str:
    """What the model of syntax takes the name for: PER, ORG, LOC, MISC, or nothing."""
    tokens = tokenize(sentence)
    analysis = analysed(sentence, tokens, lambda _: False).analysis
    starts = {match.start() for match in re.finditer(rf"\b{re.escape(name)}(?!\w)", sentence)}
    n = next((n for n, token in enumerate(tokens) if token.start in starts), None)
    is_sure = n is not None and analysis.scores.marks[n + 1].max() > SURE_MARK
    return analysis.marks[n][2:] if n is not None and is_sure else ""


def initials(name: str) -> str:
    return "".join(word[0] for word in name_words(name) if word[0].isupper())


def _is_initialism(short: list[str], full: list[str]) -> bool:
    """Two letters would too often fit by chance."""
    plain = [word for word in full if word not in LEGAL_FORMS]
    spelled = initials(" ".join(full)), initials(" ".join(plain))
    return len(short) == 1 and len(short[0]) > 2 and short[0] in spelled


def _is_short_for_person(short: list[str], full: list[str], bearer: Traits) -> bool:
    if len(short) > 1 and short[0] in HONORIFICS:
        if not HONORIFICS[short[0]] & bearer.sort:
            return False
        short = short[1:]
    plain = [word for word in full if word not in NAME_SUFFIXES]
    plain = plain[1:] if plain and plain[0] in HONORIFICS else plain
    if short == plain:
        return full[0] in HONORIFICS or full == plain
    if plain[1:2] in (["the"], ["of"]) and len(plain) == 3:
        # Edward the Confessor is Edward. Ann of Kell is Ann, but "Duke" is no name.
        is_given = plain[1] == "the" or not _is_common(plain[0])
        return short == plain[:1] and bearer.sort in PERSON and is_given
    is_personal = all(word[0].isupper() or word in _PARTICLES for word in plain)
    if not (is_personal and 1 < len(plain) <= _MOST_NAME_WORDS):
        return False
    if bearer.sort not in PERSON:
        # Nothing says that Tam Dorn is a person. But South Sudan is none.
        is_unknown = bearer.sort == ANY and not bearer.nouns and not any(map(_is_common, plain))
        return is_unknown and short == plain[-1:] and not is_place_name(short[0])
    # Chris Kyle is Christopher Scott Kyle, and so is Scott Kyle.
    is_given = len(short[0]) > 2 and any(name.startswith(short[0]) for name in plain[:-1])
    is_given &= short[0] in plain or len(plain[0]) - len(short[0]) > 3  # not Paul for Paula
    is_ends = is_given and short[1:] == plain[-1:] and full[-1] not in NAME_SUFFIXES
    # At the start of a sentence, "van Dorn" is "Van Dorn".
    is_surname = [word.lower() for word in short] == [word.lower() for word in plain[-len(short) :]]
    return is_ends or is_surname or short == plain[:1]


def _is_short_for_firm(short: list[str], full: list[str], used: Traits, bearer: Traits) -> bool:
    rest = full[len(short) :]
    if full[: len(short)] != short or not rest:
        return False
    # "Kell Foods is a firm. Kell is a town."
    if is_place_name(" ".join(short)) or not Traits(nouns=used.nouns).sort & Sort.GROUP:
        return False
    if LEGAL_FORMS.issuperset(rest):
        return True
    is_firm = FIRM_WORDS.issuperset(rest) or not FIRM_NOUNS.isdisjoint(bearer.nouns)
    is_firm |= len(rest) == 1 and is_firm_name(" ".join(full))
    # "Nimbus Robotics" is Nimbus, but "Northern Foods" is not Northern.
    is_noun = not short[1:] and {*dictionary.lemmas(short[0].lower())} == {"NOUN"}
    if is_noun and len(rest) == 1 and is_line_of_business(rest) and not bearer.nouns - FIRM_NOUNS:
        return True
    return is_firm and not all(map(_is_common, short))


def _is_common(word: str) -> bool:
    return bool(dictionary.lemmas(word.lower()))
