"""Drops the values that a wh-word cannot ask for: "died at 84" does not say where."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from nelsp.executive.answering.narrowing import with_only
from nelsp.executive.results.types import Answer, Value
from nelsp.language.model import english_model
from nelsp.language.reference.sorts import PERSON, noun_sort
from nelsp.language.words import senses
from nelsp.language.words.morphology import tagged
from nelsp.language.words.numbers import MONTHS, WEEKDAYS, amounts_from
from nelsp.language.words.relatives import NOUN, implied_by
from nelsp.logic.quantities import Quantity
from nelsp.logic.times import interval

_ABSTRACT = frozenset(("other", "event", "work"))
"""A bare noun that has only these of WordNet's categories is no place: "in poverty"."""
_NAME_OF = re.compile(r"what (is|was|are|were) the names? of (?P<thing>the (\w+ )?\w+)")
_EQUATION = re.compile(r"(what|who) (is|was|are|were) (?!.* or )")
_OWNED = ("his", "her", "its", "their")
_OCCASIONS = ("affair", "ceremony", "contest", "competition", "fight", "celebration", "show")
_MANNERS = ("clothing", "implement", "utterance", "tie", "draw", "volume")
"""What is done in one of these is done in a way: "in pencil", "in a whisper", "in two volumes"."""
_UNTOLD = re.compile(
    r"(\w+ )?(an? |some )?(un(known|clear|specified|disclosed|explained|stated) \w+"
    r"|(some|no|various|several|many) reasons?|reasons (that are |which are )?un(known|clear))"
)
_VAGUE = """all any both couple double dozen each every few fraction full half handful hundred huge
    large least less little long lot majority many million billion minority more most much multiple
    no none nothing numerous once pair quarter several short single small some third thousand
    twice"""
_AMOUNTS = frozenset(_VAGUE.split())
_SECOND, _METRE = (Quantity(Fraction(1), unit).dimension for unit in ("seconds", "m"))


def of_asked_type(question: str, answer: Answer) -> Answer:
    """With no value left, it is unknown."""
    text = question.strip().rstrip("?. ").lower()
    fits = next((test for pattern, test in _TYPES if re.match(pattern, text)), None)
    if named := _NAME_OF.match(text):
        fits = partial(_may_be_name, named["thing"].split())
    elif re.match(r"where\b", text):
        fits = partial(_may_be_site, text)
    elif fits in (None, _may_be_someone) and _EQUATION.match(text):
        fits = partial(_is_news, text)
    if fits is None:
        return answer
    return with_only(
        answer, [fits(value) and not _is_subject(value, text) for value in answer.values]
    )


def _is_subject(value: Value, question: str) -> bool:
    """ "Who was Emperor Diocletian?" is not answered by his name."""
    first, *rest = map(re.escape, value.text.lower().split() or [""])
    name = " ".join((first, *rest[-1:]))
    return re.match(rf"who (is|was) (?!the )(\w+ )?{name}($| \w+ing\b)", question) is not None


def _may_be_name(asked: list[str], value: Value) -> bool:
    """ "An anonymous donor" is not the name of the donor."""
    first, *rest = value.text.split() or [""]
    return not (first in ("a", "an", "the") and value.text.islower() and {*rest[-1:]} <= {*asked})


def _is_news(question: str, value: Value) -> bool:
    """ "Its largest employer" does not say what the town's largest employer is."""
    first, *rest = value.text.split() or [""]
    is_description = first in ("the", *_OWNED) and value.text.islower()
    is_echo = is_description and {*rest} <= {*re.findall(r"[\w-]+", question)}
    return not is_echo and (question.startswith("what") or _may_be_someone(value))


def _may_be_someone(value: Value) -> bool:
    return value.number is None


def _may_be_place(value: Value) -> bool:
    """A height or a depth is one too."""
    if value.number is not None:
        return _dimension(value) == _METRE
    if interval(value.text) or value.text.lower() in (*WEEKDAYS, *MONTHS, "the world"):
        return False
    is_language = senses.place_of(value.text) is not None and senses.place(value.text) is None
    first, *rest = value.text.split() or [""]
    noun = tagged(rest[0], "NNS").concept if first.isdigit() and len(rest) == 1 else value.text
    kinds = senses.categories(noun) if value.text.islower() else ()
    return not (is_language or (kinds and _ABSTRACT.issuperset(kinds)) or _is_circumstance(value))


def _is_circumstance(value: Value) -> bool:
    """As "her experiment", "an accident" and "a red dress" are, after "in".

    A wedding or a battle has a place of its own.
    """
    words = value.text.split()
    has_phrase = any(word in english_model().classes["Prep"] for word in words[1:])
    if has_phrase or not value.text.islower():
        return False
    noun = tagged(words[-1], "NNS").concept
    kinds, sure = senses.categories(noun), {noun, *implied_by(noun, NOUN)}
    wider = {*sure, *senses.possibly_implied(noun, NOUN)}
    is_abstract = bool(kinds) and {*kinds} <= {"event", "other"} and wider.isdisjoint(_OCCASIONS)
    is_abstract &= words[0] != "the" or "event" in kinds
    return is_abstract or (words[0] not in ("the", *_OWNED) and not sure.isdisjoint(_MANNERS))


def _may_be_site(question: str, value: Value) -> bool:
    """Who believes in ghosts does not believe there."""
    is_governed = question.split()[-1] in english_model().classes["taking_in"]
    return _may_be_place(value) and _is_told(value) and not is_governed


def _may_be_means(value: Value) -> bool:
    """ "With his sister" and "by noon" do not say how."""
    *rest, last = value.text.split() or [""]
    is_companion = rest[:1] in ([word] for word in _OWNED) and noun_sort(last) in PERSON
    return not (is_companion or last in english_model().classes["deadlines"])


def _is_told(value: Value) -> bool:
    """ "For unknown reasons" does not say why, nor "an undisclosed location" where."""
    return not _UNTOLD.fullmatch(value.text)


def _may_be_price(value: Value) -> bool:
    if value.number is not None:
        return _dimension(value) != _SECOND
    return _may_be_amount(value)


def _may_be_amount(value: Value) -> bool:
    """As "a small fee" and "half of it" may be, and "meals" and "the rest" are not."""
    return has_figure(value.text) or any(map(is_amount_word, value.text.lower().split()))


def is_amount_word(word: str) -> bool:
    """Whether it says how many or how much, without a figure."""
    return word.removesuffix("s") in _AMOUNTS or word in _AMOUNTS


def _may_be_hour(value: Value) -> bool:
    """A weekday is none, nor is a range of them."""
    words = [word.removesuffix("s") for word in value.text.lower().split()]
    return not {*words} <= {*WEEKDAYS, "from", "to", "on", "and"}


def _may_be_age(value: Value) -> bool:
    return not re.search(r"\b\d{4}\b", value.text) and value.text.lower() not in MONTHS


def _may_be_size(value: Value) -> bool:
    """As "a short way" and "a few miles" may be, and "a bakery" is not."""
    words = value.text.split()
    kinds = senses.categories(tagged(words[-1], "NNS").concept)
    is_thing = words[0] in ("a", "an", "the") and bool(kinds) and _ABSTRACT.isdisjoint(kinds)
    return has_figure(value.text) or not is_thing


def _may_be_year(value: Value) -> bool:
    first, *rest = value.text.split()
    is_period = first in ("a", "an", "one") and "year" not in rest  # "in a single night"
    is_relative = not {"following", "next", "same", "previous"}.isdisjoint(rest)
    return not (is_period or is_relative or first in ("after", "before", "while", "when"))


def _may_be_material(value: Value) -> bool:
    """What was made from 1990 to 1995 is not made from 1990."""
    return interval(value.text) is None


def has_figure(text: str) -> bool:
    """In digits or in words."""
    words = text.split()
    is_spelled = any(any(amounts_from(words, n, ())) for n in range(len(words)))
    return is_spelled or any(map(str.isdigit, text))


def _dimension(value: Value) -> object:
    assert value.number is not None
    return Quantity(value.number, value.unit or "").dimension


_TYPES: tuple[tuple[str, Callable[[Value], bool]], ...] = (
    (r"who\b|(\w+ )?whom\b", _may_be_someone),
    (r"how (did|do|does|was|were|is|are|can|will)\b", _may_be_means),
    (r"why\b|when\b", _is_told),
    (r"how much .* for$|for how much\b", _may_be_price),
    (r"how much (did|do|does|has|have|will)\b", _may_be_amount),
    (r"how (far|fast|long|high|deep|wide|tall)\b", _may_be_size),
    (r"(at )?what age\b", _may_be_age),
    (r"(at )?what time\b", _may_be_hour),
    (r"(in )?(what|which) year\b", _may_be_year),
    (r"what (is|was|are|were) .* made (of|from)$", _may_be_material),
)
