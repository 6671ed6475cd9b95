"""Says which phrases can answer "when", "where", "why", "how" and "who"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nelsp.executive.answering.entailment import measures, monotonicity
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    OBJECT,
    SUBJECT,
    Link,
    Phrase,
    singular,
)
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.amounts import AMOUNTS
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.model import english_model
from nelsp.language.reference.sorts import ANY, PERSON, Sort, is_place_name, noun_sort
from nelsp.language.words import senses
from nelsp.language.words.numbers import CURRENCIES, WEEKDAYS
from nelsp.language.words.relatives import NOUN
from nelsp.language.words.valency import governs

_YEAR = re.compile(r"1\d{3}|20\d\d")
AT_A_TIME = ("in", "on", "at", "during")
DATES = ("year", "date", "day", "month", "decade", "century", "time", "period")
_AT = ("in", "on", "at")
_WHEN = (*AT_A_TIME, "after", "before", "around", "throughout", "between", "by", "following")
_WHERE: tuple[str, ...] = (
    *_AT,
    "near",
    "throughout",
    "across",
    "along",
    "among",
    "around",
    "under",
    "outside",
)
_WHERE += ("beneath", "underneath", "beside", "behind", "off", "atop", "aboard")


def adverbials(word: str, said: Phrase) -> Iterator[Link]:
    """Those of a clause or a noun that answer this wh-word."""
    tests = {"when": _says_when, "where": _says_where, "why": _says_why, "how": _says_how}
    tests |= {"how long": _says_how_long, "how much": _says_how_much, "how often": _says_how_often}
    tests |= {"how soon": _says_how_soon}
    if (adverb := word.removeprefix("how ")) in measures.ADVERBS:
        return (link for link in said.links if measures.says_how(adverb, link))
    return (link for link in said.links if tests[word](link, said))


def narrowing_times(links: list[Link]) -> dict[Link, Link]:
    """For a time such as "on Sundays", the next one, if that is a part of it: "after 6 pm"."""
    return {
        day: hours
        for day, hours in pairwise(links)
        if day.target.word.removesuffix("s") in WEEKDAYS and not (day.joined or hours.joined)
        if hours.target.node.extent()[0] == day.target.node.end and not hours.target.is_clause
    }


def needs_preposition(link: Link) -> bool:
    """As "after 1990" does in an answer, and "in 1990" does not."""
    case = link.target.node.phrase("case")
    is_telling = bool(case) and link.role not in (*_AT, "to", "of", ADVERB, OBJECT)
    is_telling |= link.target.word in word_class("media")
    return link.target.is_clause or is_telling or (case == "within" and _is_period(link.target))


def is_time(phrase: Phrase) -> bool:
    times = english_model().classes["measures_of_time"]
    is_period = phrase.word in times and bool(phrase.modifiers or phrase.links)
    is_day = phrase.word.removesuffix("s") in WEEKDAYS
    return not phrase.is_clause and (phrase.node.kind is Kind.TIME or is_period or is_day)


def year_of(noun: Phrase) -> Node | None:
    """That of an event such as "the 1702 flood"."""
    is_event = any("event" in senses.categories(word) for word in noun.head_words[-1:])
    years = (node for node in noun.modifiers if is_event and _YEAR.fullmatch(node.word))
    return next(years, None)


def has_figure(noun: Phrase) -> bool:
    """Whether it is one, or is counted."""
    return is_figure(noun) or noun.node.first("nummod") is not None


def is_figure(phrase: Phrase) -> bool:
    return phrase.node.kind in AMOUNTS or phrase.word in ("half", "third")


def is_size(phrase: Phrase, *, of_something: bool) -> bool:
    """After "of". A fee of $5 is $5. The height of a tower may be 30 m, but the tower is not."""
    is_money = getattr(phrase.node.value, "unit", "") in CURRENCIES.values()
    return phrase.node.kind is Kind.QUANTITY and (of_something or is_money)


def may_be_someone(phrase: Phrase) -> bool:
    sort = noun_sort(phrase.word)
    is_noun = phrase.node.kind is Kind.WORD and (sort in PERSON or sort is Sort.GROUP)
    is_noun |= phrase.word.endswith(("ist", "ists", "grapher", "graphers")) and sort is ANY
    is_noun |= phrase.word in english_model().classes["posts"]
    return is_noun or phrase.is_name or phrase.word in ("anyone", "everyone")


def _says_when(link: Link, head: Phrase) -> bool:
    role, part = link.role, link.target
    if part.is_clause:
        return role in ("when", "after", "before", "once")
    if not head.is_clause:
        return role in (*_WHEN, "from", "of") and part.node.kind is Kind.TIME
    if role == "from" and is_time(part):
        return part.node.high is not None or bool(part.all("to"))
    is_event = role in ("during", "after", "before", "following")
    is_event |= role == "by" and part.word in english_model().classes["deadlines"]
    is_event |= role in _AT and year_of(part) is not None
    is_event |= part.node.phrase("case") == "within" and _is_period(part)
    return is_event or (role == ADVERB and part.word == "ago") or (role in _WHEN and is_time(part))


def _says_where(link: Link, head: Phrase) -> bool:
    if governs(head.word, link.role):
        return is_place(link.target) and (link.target.is_name or _is_site(link.target.word))
    is_goal = link.role in ("to", "into") and head.word in word_class("moving")
    is_origin = link.role == "from" and head.word in word_class("getting")
    is_located = (is_origin or head.word in word_class("staying")) and not is_time(link.target)
    is_located |= link.role == "at" and link.target.is_name and link.target.node.mark == "MISC"
    is_located |= link.role in _AT and _is_installation(link.target, head)
    return (link.role in _WHERE or is_goal or is_origin) and (is_located or is_place(link.target))


def _is_installation(noun: Phrase, head: Phrase) -> bool:
    """A desk at which one signs in, or a register in which one enters something."""
    kinds = () if noun.is_clause else senses.categories(noun.word)
    is_thing = not {"artifact", "work"}.isdisjoint(kinds) and not is_time(noun)
    return is_thing and noun.determiner == "the" and head.word in word_class("lodging")


def _says_why(link: Link, head: Phrase) -> bool:
    is_purpose = link.role in ("to", "for", "so that") and link.target.is_clause
    is_since = link.role == "since" and link.target.tense == "present"
    is_since |= link.role == "as" and monotonicity.is_given_reason(link, head)
    is_purpose |= link.role == "for" and link.target.word in ("purpose", "reason", "sake")
    is_purpose |= (
        link.role == "for" and head.word in word_class("judging") and _is_deed(link.target)
    )
    is_ground = link.role == "on" and link.target.word == "ground" and bool(link.target.links)
    return (
        is_purpose
        or is_ground
        or link.role in ("because", "in response to", "thanks to")
        or is_since
    )


def _is_deed(noun: Phrase) -> bool:
    return not (noun.is_name or is_time(noun) or is_figure(noun) or may_be_someone(noun))


def _says_how(link: Link, head: Phrase) -> bool:
    is_measure = is_time(link.target) or link.target.node.kind is Kind.QUANTITY
    is_manner = link.role == ADVERB and link.target.word.endswith("ly") and link.target.modifiers
    is_tool = link.role in ("while", COMPLEMENT) and link.target.word == "use"
    is_agent = link.role == SUBJECT and head.is_passive and not link.target.is_pronoun
    is_agent &= not may_be_someone(link.target)
    is_means = link.role in ("by", "through", "via", "by means of") or is_agent
    is_means |= link.role == "in" and link.target.word in word_class("media")
    is_artifact = senses.categories(link.target.word)[:1] == ("artifact",)
    is_means |= link.role == "with" and is_artifact and head.node.is_verb and bool(head.all(OBJECT))
    return (is_means and not is_measure) or bool(is_manner or is_tool)


def _says_how_much(link: Link, head: Phrase) -> bool:
    return link.role == "by" and is_figure(link.target)


def _says_how_often(link: Link, head: Phrase) -> bool:
    part, classes = link.target, english_model().classes
    is_period = singular(part.word.split()[-1]) in classes["measures_of_time"]
    is_rate = link.role == ADVERB and part.word in classes["rates"]
    return is_rate or (is_period and part.determiner in ("every", "each"))


def _says_how_long(link: Link, head: Phrase) -> bool:
    is_length = link.role == "for" or (link.role == OBJECT and head.word in ("last", "take"))
    return is_length and _is_period(link.target)


def _says_how_soon(link: Link, head: Phrase) -> bool:
    is_exact = link.target.node.kind is Kind.QUANTITY
    return link.role in ("in", "after") and is_exact and _is_period(link.target)


def _is_period(phrase: Phrase) -> bool:
    """As "45 days" and "many years" are."""
    is_unit = singular(phrase.word.split()[-1]) in english_model().classes["measures_of_time"]
    is_several = phrase.node.kind is Kind.QUANTITY or phrase.node.is_plural
    return (is_unit and is_several) or measures.is_measure("duration", phrase)


def _is_site(noun: str) -> bool:
    """Such as a coast or a farm, which WordNet counts as a geographic point."""
    is_mostly_place = senses.categories(noun)[:1] == ("place",)
    return is_mostly_place or "point" in senses.possibly_implied(noun, NOUN)


def is_place(phrase: Phrase) -> bool:
    if phrase.is_name:
        is_marked = phrase.node.mark in ("LOC", "ORG") or senses.place(phrase.word) is not None
        return is_marked or is_place_name(phrase.name)
    if phrase.word in ("part", "most", "much"):
        return any(map(is_place, phrase.all("of")))
    kinds = () if phrase.is_clause else senses.categories(phrase.word)
    return "place" in kinds or "body" in kinds or kinds == ("artifact",)
