"""Tells whether a word has the capital of a name, or only that of an opening word."""

import re

from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words import numbers
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.morphology import dictionary_analyses, tagged
from nelsp.language.words.relatives import kind_of
from nelsp.language.words.senses import place_of

_MODEL = re.compile(r"\d+[A-Z]{1,2}")
"""As in "iPhone 5C"."""
REGNAL = re.compile("[IVX]+")
PROPER_TAGS = ("NNP", "NNPS")
_INDEFINITE = re.compile("(every|some|any|no)(one|body|thing)")
_NAME_OPENERS = ("New", "Old", "Great", "Little", "Upper", "Lower", "St.")
_ADJECTIVE_ENDINGS = tuple(
    "an ish ese ic i al ar ary ine ite ist ous ive esque ant ent ed ing less ful ble y".split()  # noqa: SIM905
)
_NUMBERED = ("army", "corps", "division", "brigade", "regiment", "battalion", "squadron", "fleet")


def is_capital(sentence: Analysed, n: int) -> bool:
    if n >= len(sentence.tokens):
        return False
    text, analysis = sentence.tokens[n].text, sentence.analysis
    is_marked = analysis.marks[n] != "O"
    follows_capital = n > 0 and sentence.tokens[n - 1].text != sentence.lower[n - 1]
    if text == sentence.lower[n]:
        return analysis.tags[n] in PROPER_TAGS and _is_name_in_lower_case(sentence, n)
    if text == "I" and analysis.tags[n] == "PRP" and not is_marked:
        return n > 1 and n + 1 == len(sentence.tokens) and follows_capital  # Otto I
    if text in ("He", "She", "They") and analysis.tags[n] == "PRP" and not is_marked:
        return False
    if not text[0].isalpha():
        is_beside = follows_capital or is_capital(sentence, n + 1)  # iPhone 5C, 3D Realms
        return _MODEL.fullmatch(text) is not None and is_beside
    is_division = sentence.lower[n : n + 2] in (("state", "of"), ("province", "of"))
    if is_division and n > 1 and sentence.tokens[n - 1].text[0].isupper():
        return False  # "The U.S. State of Ohio" is Ohio.
    if n and sentence.lower[n - 1] != ":" and not opens_quotation(sentence, n):
        return True
    if text.endswith("s") and sentence.lower[n + 1 : n + 2] == ("are",):
        return False  # "Wumpuses are shy" is about a kind.
    if is_first_plural(sentence, n):
        return False
    if analysis.tags[n] in PROPER_TAGS:
        return True
    is_strange = analysis.tags[n] in ("NN", "FW") and not dictionary_analyses(sentence.lower[n])
    is_strange |= analysis.tags[n] == "JJ" and not may_be_adjective(sentence.lower[n])
    is_strange &= not _INDEFINITE.fullmatch(sentence.lower[n])
    if "-" in text and text[1:].islower():  # "Full-time staff"
        is_strange &= not all(map(lemmas, sentence.lower[n].split("-")))
    if is_strange or not is_capital(sentence, n + 1):
        return is_strange
    # "Lake Orm" is one name, and "Poet Ann Lee" is not.
    is_kind = analysis.tags[n] == "NN" and analysis.marks[n + 1][2:] in ("LOC", "ORG")
    is_kind |= analysis.tags[n] == "NN" and bool(REGNAL.fullmatch(sentence.tokens[n + 1].text))
    # "Private Lives" is one name, and "Modern Peru" is not.
    is_title = analysis.tags[n] == "NN" and kind_of(sentence.lower[n]) == "person"
    is_modifier = analysis.tags[n] in ("JJ", "NN") and not is_title
    is_kind |= is_modifier and _is_ordinary_noun(sentence, n + 1)
    return is_kind or text in _NAME_OPENERS or (is_marked and analysis.tags[n][0] in "NJ")


def _is_name_in_lower_case(sentence: Analysed, n: int) -> bool:
    """Not so "fair" in "Ann saw the fair", where only the other words would have shown it."""
    tags = sentence.analysis.tags
    is_alone = tags[n - 1] == "DT" and "".join(tags[n + 1 : n + 2]) in ("", ".")
    is_everyday = is_alone and sentence.text.endswith(".") and bool(lemmas(sentence.lower[n]))
    return sentence.text[1:].islower() and not is_everyday


def may_be_adjective(word: str) -> bool:
    """Of a word with a capital. "Tolmish" may be one, and "Tolm" is a name."""
    return "-" in word or word.endswith(_ADJECTIVE_ENDINGS) or bool(lemmas(word) or place_of(word))


def is_first_plural(sentence: Analysed, n: int) -> bool:
    """As in "Wrens sing", where the capital is only that of the first word."""
    if n or "VBP" not in sentence.analysis.tags[1:2]:
        return False
    return any(found.category == "N[pl]" for found in dictionary_analyses(sentence.lower[0]))


def _is_ordinary_noun(sentence: Analysed, n: int) -> bool:
    is_marked = sentence.analysis.marks[n][2:] in ("PER", "LOC")
    is_noun = not is_marked and kind_of(tagged(sentence.lower[n], "NNS").concept)
    return is_noun not in (None, False, "person", "communication")


def opens_quotation(sentence: Analysed, n: int) -> bool:
    return sentence.tokens[n].quoted not in (0, sentence.tokens[n - 1].quoted)


def opens_edition(sentence: Analysed, n: int) -> bool:
    """As in "the 1964 Olympics"."""
    follows_the = n > 0 and sentence.lower[n - 1] == "the"
    if sentence.lower[n + 1 : n + 2] == ("century",) and sentence.lower[n][0].isdecimal():
        return is_capital(sentence, n + 1) and is_capital(sentence, n + 2)
    if follows_the and kind_of("".join(sentence.lower[n + 1 : n + 2])) == "person":
        return False  # the 45th Governor
    # "The German 1st Army" and "2nd Brigade", but not "her 2nd World Cup".
    is_unit = (
        sentence.lower[n].endswith(("st", "nd", "rd", "th")) and sentence.lower[n][0].isdecimal()
    )
    is_unit = is_unit and any(word in _NUMBERED for word in sentence.lower[n + 1 : n + 4])
    if not (
        (follows_the or is_unit)
        and numbers.is_edition(sentence.lower[n])
        and is_capital(sentence, n + 1)
    ):
        return False
    return sentence.analysis.tags[n + 1] in PROPER_TAGS
