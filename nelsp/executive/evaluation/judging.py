"""Judges one answer against its gold answer: right, wrong or missed."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from nelsp.executive.entities.names import name_key
from nelsp.executive.results.types import Answer, Value

Result = Literal["right", "wrong", "missed"]
STATUSES = {"yes": {"yes"}, "no": {"no"}, "unknown": {"unknown"}, "not-yes": {"no", "unknown"}}
"""For each gold answer that is a word, the statuses that agree with it."""
MAX_EXTRA_VALUES = 5
"""An answer with a right value may also have up to this many others."""

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())}


class AllOf(NamedTuple):
    """Every right value. Each may have several spellings, set apart by "|"."""

    values: tuple[str, ...]


class AnyOf(NamedTuple):
    """Free wordings of one answer. With none, the text does not give the answer."""

    wordings: tuple[str, ...]


Gold = str | AllOf | AnyOf


def judge(answer: Answer, gold: Gold, *, all_read: bool) -> Result:
    """An "unknown" is right only with `all_read`: if no sentence of the text was skipped."""
    if isinstance(gold, AnyOf):
        return _judge_wordings(answer, gold.wordings)
    is_fairly_unknown = answer.status == "unknown" and all_read
    if isinstance(gold, str):
        if answer.status in STATUSES[gold]:
            return "right" if answer.status != "unknown" or all_read else "missed"
        return "wrong" if answer.status in ("yes", "no", "found") else "missed"
    matched = [[_matches(value, name) for name in gold.values] for value in answer.values]
    if not all(map(any, matched)):
        return "wrong"
    has_all = all(any(row[n] for row in matched) for n in range(len(gold.values)))
    return "right" if has_all and (answer.status == "found" or is_fairly_unknown) else "missed"


def _judge_wordings(answer: Answer, wordings: Sequence[str]) -> Result:
    values = [value.text for value in answer.values]
    if not wordings:
        return "wrong" if values else "right"

    def fits(text: str) -> bool:
        return any(_overlaps(text, wording) for wording in wordings)

    fitting = sum(map(fits, values))
    if fits(" ".join(values)) or (fitting and len(values) - fitting <= MAX_EXTRA_VALUES):
        return "right"
    return "wrong" if answer.status == "found" else "missed"


def _overlaps(text: str, wording: str) -> bool:
    """Whether the F1 of their words is at least one half."""
    ours, theirs = _content_words(text), _content_words(wording)
    return bool(ours) and 4 * (ours & theirs).total() >= ours.total() + theirs.total()


def _content_words(text: str) -> Counter[str]:
    """Without articles, "and", and plural or possessive endings. Small numbers become digits."""
    words = _words(re.sub(r"(?<=\d),(?=\d{3})|['’]s\b", "", text))
    kept = (word for word in words if word not in ("a", "an", "the", "and"))
    return Counter(_DIGITS.get(word) or word.removesuffix("s") for word in kept)


def _matches(value: Value, gold: str) -> bool:
    for spelling in gold.split("|"):
        number = re.match(r"\s*-?\d[\d,]*\.?\d*([eE][-+]?\d{1,2})?(?!\S)", spelling)
        if value.number is not None and number:
            if math.isclose(value.number, float(number[0].replace(",", "")), rel_tol=1e-6):
                return True
        elif _same_name(value.text, spelling):
            return True
    return False


def _same_name(one: str, other: str) -> bool:
    """Either may leave out a qualifier: "Dallas, Texas" is "Dallas", but not "Dallas, Oregon"."""
    (head, *ours), (other_head, *theirs) = _name_parts(one), _name_parts(other)
    return head == other_head and all(a == b for a, b in zip(ours, theirs, strict=False))


def _name_parts(name: str) -> list[list[str]]:
    """The words, but for "the", of a name and of each qualifier after a comma or bracket."""
    parts = re.split(r", | \(", name)
    return [[word for word in _words(name_key(part)) if word != "the"] for part in parts]


def _words(text: str) -> list[str]:
    """In lower case, and without accents."""
    letters = unicodedata.normalize("NFKD", text.lower())
    return re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
