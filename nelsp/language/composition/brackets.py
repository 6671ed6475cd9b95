"""What stands in brackets. The tokens leave it out, and each part is read by itself."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nelsp.errors import NotUnderstood
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged
from nelsp.language.words.tokens import Token, left_out, plain_characters

_CITATION = re.compile(r"\[(\d+|[a-z]|note \d+|sic|edit|[a-z ]+ needed|[a-z ]+\?)\]")
_POINTER = re.compile(r"see |cf\.|pronounced|pronunciation|IPA|listen$|\[[^]]*[ˈˌː]|/[^/]+/$")
"""It says where to read on, or how to say a word."""
_MEASURE = re.compile(
    r"((about|around|or) )?[-+−$€£]?\d[\d,./–-]*( (to|and) \d[\d,.]*)?"
    r"( ?[^\W\d][\w/]{0,11}| ?°[CF]|%){1,3}"
)
_DATE = r"(?:c\. ?)?(?:\d\d? )?(?:[A-Z][a-z]+ )?(?:\d\d?,? )?\d{3,4}(?: BCE?| AD| CE)?"
_PLACE = r"(?:(?:,| in|, in) [A-Z][^–—;]*?)?"
_PERIOD = re.compile(
    rf"(?:born )?({_DATE})({_PLACE})(?: ?[-–—] ?| to | +)(?:died )?({_DATE})({_PLACE})"
)
_BIRTH = re.compile(rf"((?:born|née) [A-Z][^;\d]*); (?={_DATE}$)")
"""A name at birth, before its date."""
_QUALIFYING = ("restrictions", "framing", "retractions", "truths_denied")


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
        inside = _BIRTH.sub(r"\1 on ", plain_characters(text[start + 1 : end - 1]))
        follows_number = any(t.text[0].isdigit() for t in tokens[max(0, after - 4) : after])
        for part in (part.strip(" ,") for part in inside.split(";")):
            _refuse_if_qualifying(part, classes)
            # "5 km (3 miles)" says one thing twice.
            is_repeated = follows_number and _MEASURE.fullmatch(part)
            if any(map(str.isalnum, part)) and not (is_repeated or _POINTER.match(part)):
                yield Bracket(after, part)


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
        is_quantified = noun.phrase("det") in ("all", "every", "each", "any", "no")
        is_kind = noun.tag == "NNS" and noun is root.subject and not noun.first("det")
        for after, text in unread:
            is_plain = not text[0].isupper() or any(map(str.isdigit, text))
            if noun.end <= after <= noun.extent()[1] and (is_quantified or (is_kind and is_plain)):
                raise NotUnderstood(f"'({text})' may restrict the phrase before it")


def period(part: str) -> tuple[str, str, str, str] | None:
    """The first date and its place, and the second and its place, in "1901, Leeds – 1980"."""
    if not (match := _PERIOD.fullmatch(part)):
        return None
    first, first_place, last, last_place = match.groups()
    return first, _place(first_place), last, _place(last_place)


def _place(text: str) -> str:
    return re.sub(r"^(, in|,| in) ", " in ", text).rstrip()
