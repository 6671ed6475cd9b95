"""What stands in brackets. The tokens leave it out, and each part is read by itself."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nelsp.errors import NotUnderstood
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import EVERY, Node
from nelsp.language.words.morphology import tagged
from nelsp.language.words.tokens import Token, left_out, plain_characters

_CITATION = re.compile(r"\[(\d+|[a-z]|note \d+|sic|edit|update|[a-z ]+ needed|[a-z ]+\?)\]")
_POINTER = re.compile(r"see |cf\.|pronounced|pronunciation|IPA|listen$|\[[^]]*[ˈˌː]|/[^/]+/$")
"""It says where to read on, or how to say a word."""
_SOURCE = re.compile(
    r"[A-Z][\w'-]+( et al\.?| (and|&) [A-Z][\w'-]+)?,? \d{4}"
    r"(: ?|, pp?\. ?|, [Cc]h(apter |\. ?))[\d.]+([-–]\d+)?"
)
"""An author, a year and a page."""
_FUNCTION = re.compile(r"(?<![\w.'])[^\W\d]$")
"""One letter straight before a bracket, as in "f(x)"."""
_MEASURE = re.compile(
    r"((about|around|or) )?[-+−$€£]?\d[\d,./–-]*( (to|and) \d[\d,.]*)?"
    r"( ?[^\W\d][\w/]{0,11}| ?°[CF]|%){1,3}( \d[\d.]* (in|oz))?"
)
_DATE = r"(?:c\. ?)?(?:\d\d? )?(?:[A-Z][a-z]+ )?(?:\d\d?,? )?\d{3,4}(?: BCE?| AD| CE)?"
_NAME = r"(?![ON]\.S\.)[A-Z][^–—;\d]*?"
_EVENT = re.compile(
    rf"(?:(?P<near>in|near|at) (?P<before>{_NAME}),? )??(?:on |in )?(?P<date>{_DATE})"
    rf"(?:(?:,|,? (?P<close>in|near|at)) (?P<after>{_NAME}))?"
)
"""A date, with any place before or after it."""
_BETWEEN_EVENTS = re.compile(r" ?[-–—] ?| to |(?<=\d{4}) +|,? (?=died )")
_GLUED = re.compile(r"\b(\d{4})(?=(?:\d\d? )?[A-Z][a-z]+ (?:\d\d?, )?\d{4})")
"""The dash between two dates is often lost with the markup."""
_NAME_FIRST = re.compile(
    rf'^((?:born |née |or |also )?"?[A-Z][^;\d]*?), (?=(?:born )?{_DATE} ?[-–—] ?{_DATE}$)'
)
"""Another name, before the dates of a life."""
_BIRTH = re.compile(rf"((?:born|née) [A-Z][^;\d]*); (?={_DATE}$)")
"""A name at birth, before its date."""
_NAME_OR_PLACE = re.compile(rf"^born ([A-Z][^;\d]*?), (?={_DATE}$)")
"""Either may stand there: "born Anna Roth, 2 May 1953" and "born Moscow, 2 May 1953"."""
_LIVING = re.compile(r"^(\d\d? [A-Z][a-z]+ \d{4}|[A-Z][a-z]+ \d\d?, \d{4}) ?[-–—] *$")
"""A date of birth, with a dash and no date of death."""
_QUALIFYING = ("restrictions", "framing", "retractions", "truths_denied")


class Event(NamedTuple):
    date: str
    place: str
    """With a space and its preposition before it, or empty."""

    def __str__(self) -> str:
        year = self.date.removeprefix("c.").strip()
        word = "around" if year != self.date else "in" if year.isdecimal() else "on"
        return f"{word} {year}{self.place}"


class Bracket(NamedTuple):
    after: int
    """How many tokens come before it."""
    text: str
    """One of the parts that semicolons divide it into."""


def brackets(text: str, tokens: Sequence[Token], classes: WordClasses) -> Iterator[Bracket]:
    """Those that say something. Raises `NotUnderstood` for one that may qualify its sentence."""
    for start, end in left_out(text):
        after = bisect_right([token.end for token in tokens], start)
        if _CITATION.fullmatch(text, start, end):
            continue
        if _FUNCTION.search(text, max(0, start - 2), start):
            raise NotUnderstood(f"it has the formula '{text[start - 1 : end][:40]}'")
        inside = _tidied(plain_characters(text[start + 1 : end - 1]))
        if _is_life(inside.rpartition(";")[2].strip()):
            after = _before_honours(tokens, after, classes)
        before = [token.text.lower() for token in tokens[max(0, after - 4) : after]]
        follows_number = any(word[0].isdigit() or word in classes["units"] for word in before)
        for part in (part.strip(" ,") for part in inside.split(";")):
            _refuse_if_qualifying(part, classes)
            # "5 km (3 miles)" says one thing twice.
            is_repeated = follows_number and _MEASURE.fullmatch(part)
            is_pointer = _POINTER.match(part) or _SOURCE.fullmatch(part)
            if any(map(str.isalnum, part)) and not (is_repeated or is_pointer):
                yield Bracket(after, part)


def _tidied(inside: str) -> str:
    """With a semicolon between a name and the dates of a life."""
    inside = _GLUED.sub(r"\1 – ", re.sub(r"\b(born|died):", r"\1", inside))
    inside = _LIVING.sub(r"born \1", inside)
    inside = _NAME_OR_PLACE.sub(r"\1; born on ", inside)
    return _BIRTH.sub(r"\1 on ", _NAME_FIRST.sub(r"\1; ", inside))


def _is_life(part: str) -> bool:
    return part.startswith(("born ", "died ")) or period(part) is not None


def _before_honours(tokens: Sequence[Token], after: int, classes: WordClasses) -> int:
    """In "Ann Lee, CBE (born 1950)", the brackets go with the name."""
    words = [token.text for token in tokens[:after]]
    while words[1:] and (words[-1] == "," or (words[-2] == "," and is_honour(words[-1], classes))):
        words.pop()
    return len(words)


def is_honour(word: str, classes: WordClasses) -> bool:
    return word[0].isupper() and word.lower() in classes["honours"]


def _refuse_if_qualifying(part: str, classes: WordClasses) -> None:
    words = re.findall(r"[\w']+", part if part[1:] != part[1:].lower() else part.lower())
    spaced = f" {' '.join(words)} "
    opens = words[:1] and words[0] in classes["qualifying_openers"] and "confused" not in words
    is_report = any(
        tagged(w, "VBD").concept in classes["reporting"]
        for w in (*words[:1], *words[-1:])
        if w.endswith(("s", "d"))
    )
    # "(possibly)" doubts the sentence, and "(possibly a lake)" only itself.
    is_hedge = any(word in classes["hedges"] for word in (words if len(words) < 3 else words[-1:]))
    if (
        opens
        or is_hedge
        or (is_report and len(words) > 1 and words[-1] != "added")
        or any(f" {phrase} " in spaced for name in _QUALIFYING for phrase in classes[name])
    ):
        raise NotUnderstood(f"'({part})' may qualify the rest")


def refuse_restrictions(root: Node, unread: Sequence[Bracket]) -> None:
    """As in "All staff (grade 5 and above)". "Lions (Panthera leo)" are all lions."""
    for noun in root.below():
        is_quantified = noun.phrase("det") in (*EVERY, "any", "no")
        is_kind = noun.tag == "NNS" and noun is root.subject and not noun.first("det")
        for after, text in unread:
            is_plain = not text[0].isupper() or any(map(str.isdigit, text))
            if noun.end <= after <= noun.extent()[1] and (is_quantified or (is_kind and is_plain)):
                raise NotUnderstood(f"'({text})' may restrict the phrase before it")


def period(part: str) -> tuple[Event, Event] | None:
    """The two ends of "1901, Leeds – 1980"."""
    for gap in _BETWEEN_EVENTS.finditer(part):
        first = event(part[: gap.start()].removeprefix("born "))
        last = event(part[gap.end() :].removeprefix("died "))
        if first and last:
            return first, last
    return None


def event(text: str) -> Event | None:
    if not (match := _EVENT.fullmatch(text)) or (match["before"] and match["after"]):
        return None
    place = match["before"] or match["after"]
    word = match["near"] or match["close"] or "in"
    return Event(match["date"], f" {word} {place}" if place else "")
