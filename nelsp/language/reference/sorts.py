"""What sort of thing a noun, a name or the argument of a verb stands for, as far as pronouns go.

>>> noun_sort("daughter"), name_sort("Mr. Voss"), noun_sort("glorp") == ANY
(<Sort.FEMALE: 2>, <Sort.MALE: 1>, True)

The tables beside this file are written by scripts/learn_sorts.py.
"""

import re
from collections import defaultdict
from enum import Flag, auto
from functools import cache, lru_cache
from pathlib import Path

from nelsp.files import read_text
from nelsp.language.words import dictionary


class Sort(Flag):
    """A value with several members leaves open which of them holds."""

    MALE = auto()
    FEMALE = auto()
    GROUP = auto()
    PLACE = auto()
    THING = auto()


PERSON = Sort.MALE | Sort.FEMALE
NEUTER = Sort.GROUP | Sort.PLACE | Sort.THING
ANIMAL = PERSON | Sort.THING
ANY = PERSON | NEUTER
PRONOUN_SORTS = {"he": Sort.MALE, "she": Sort.FEMALE, "it": NEUTER}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MALE_NOUNS = _words(
    """man boy male gentleman father dad son brother husband uncle nephew grandfather grandson
    stepfather stepson widower bachelor groom boyfriend king prince emperor duke earl baron lord
    sultan tsar pope monk businessman"""
)
_FEMALE_NOUNS = _words(
    """woman girl female lady mother mum mom daughter sister wife aunt niece grandmother
    granddaughter stepmother stepdaughter widow bride girlfriend queen princess empress duchess
    countess baroness nun actress waitress hostess goddess heiress heroine ballerina"""
)
HONORIFICS = (
    dict.fromkeys(("Mr", "Sir", "Lord"), Sort.MALE)
    | dict.fromkeys(("Mrs", "Ms", "Miss", "Dame", "Lady"), Sort.FEMALE)
    | dict.fromkeys(("Dr", "Prof", "Professor", "President", "Senator", "Judge"), PERSON)
)
LEGAL_FORMS = _words("Inc Incorporated Ltd Limited LLC LLP PLC plc Corp Corporation Co GmbH AG SA")
FIRM_WORDS = LEGAL_FORMS | _words(
    """Company Group Holdings Industries Enterprises Systems Technologies Software Labs Solutions
    Partners Associates Logistics Electronics Pharmaceuticals Motors Foods"""
)
"""They end the name of a firm, and are left out when it is mentioned again."""
_TRADES = _words("Energy Engineering Analytics Capital Media Travel Freight Insurance Steel Homes")
FIRM_NOUNS = _words("company firm business corporation")
BODY_NOUNS = FIRM_NOUNS | {"organization", "organisation"}
_NOUN_LABELS = {
    "person": PERSON,
    "animal": ANIMAL,
    "group": Sort.GROUP,
    "place": Sort.PLACE,
    "either": ANY,
}
_GIVEN_LABELS = {"man": Sort.MALE, "woman": Sort.FEMALE, "person": PERSON}


def narrowed(sort: Sort, hint: Sort) -> Sort:
    """A hint that does not fit is ignored."""
    return sort & hint or sort


@lru_cache(maxsize=16_384)
def noun_sort(noun: str) -> Sort:
    """By the commonest sense of its last word. An unknown noun may be anything."""
    head = noun.rpartition("_")[2]
    if head in _MALE_NOUNS:
        return Sort.MALE
    if head in _FEMALE_NOUNS or head.endswith("woman"):
        return Sort.FEMALE
    if head in FIRM_NOUNS:
        return Sort.GROUP
    for label, sort in _NOUN_LABELS.items():
        if head in _table("noun")[label]:
            return sort
    return NEUTER if "NOUN" in dictionary.lemmas(head) else ANY


def is_rarely_a_person(noun: str) -> bool:
    """Only in a lesser sense, and with no ending that says so, as "builder" has.

    The ending says nothing where the whole word is a verb too, as "power" is.
    """
    head = noun.rpartition("_")[2]
    is_doer = head.endswith(("er", "or")) and "VERB" not in dictionary.lemmas(head)
    return head in _table("noun")["either"] and not is_doer


def name_words(name: str) -> list[str]:
    """Without their stops, commas and quotation marks."""
    return re.sub('[."“”]', "", name).replace(",", " ").replace("–", " ").split()


@lru_cache(maxsize=16_384)
def name_sort(name: str) -> Sort:
    """What the words of a name suggest. "Georgia" may be a woman or a place."""
    table, words = _table("name"), name_words(name)
    if not words:
        return ANY
    if name.islower():  # "gold", or a description that serves as a name: "the cat"
        return noun_sort(words[-1])
    given = next((s for label, s in _GIVEN_LABELS.items() if words[0] in table[label]), None)
    if "_".join(words) in table["place"]:
        return NEUTER | given if given else NEUTER
    if len(words) == 1:
        return given or ANY
    if is_firm_name(name):
        return Sort.GROUP
    is_plural = words[-1].endswith("s") and bool(dictionary.lemmas(words[-1].lower()))
    if words[-1] in table["last"] or (is_plural and words[2:] and words[-2] in table["last"]):
        # Ann Church may be a woman, and Ann Lee Church is a building.
        return NEUTER | given if given and len(words) == 2 else NEUTER
    return HONORIFICS.get(words[0]) or given or (NEUTER if words[0] in table["first"] else ANY)


def is_firm_name(name: str) -> bool:
    """Whether it ends as "Dorn Ltd" does, or has a line of business, as "Dorn Valves" has."""
    first, *rest = name_words(name) or [""]
    if rest[-1:] and rest[-1] in FIRM_WORDS:
        return True
    if not rest or dictionary.lemmas(first.lower()) or name_sort(first) != ANY:
        return False
    return is_line_of_business(rest)


def is_line_of_business(words: list[str]) -> bool:
    """As "Valves" and "Freight" are, at the end of a name."""
    if any(word in _table("name")["last"] and word not in _TRADES for word in words):
        return False
    nouns = (dictionary.lemmas(word.lower()).get("NOUN", ("",))[0] for word in words)
    is_goods = words[-1].endswith(("s", "ware", "wear")) or words[-1] in _TRADES
    return is_goods and all(noun and noun_sort(noun) & Sort.THING for noun in nouns)


def is_place_name(name: str) -> bool:
    return "_".join(name_words(name)) in _table("name")["place"]


def argument_sort(verb: str, role: str) -> Sort:
    """What nearly always is the `subject`, `object` or passive `patient` of a verb."""
    table = _table("verb")
    if verb in table[f"{role}_thing"]:
        return NEUTER
    return PERSON if verb in table[f"{role}_person"] else ANY


def is_agentive(verb: str) -> bool:
    """Whether its subject is more often a person than not."""
    return verb in _table("verb")["subject_agent"]


@cache
def _table(name: str) -> dict[str, set[str]]:
    """Each line of the file is a label and some of its words."""
    table = defaultdict[str, set[str]](set)
    for line in read_text(Path(__file__).with_name(f"{name}_sorts.txt")).splitlines():
        label, *words = line.split()
        table[label].update(words)
    return table
