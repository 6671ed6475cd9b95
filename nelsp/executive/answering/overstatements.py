"""Drops an answer where the question says more than its sentences, in words that no form shows."""

import re

from nelsp.executive.answering.answer_types import has_figure, is_amount_word
from nelsp.executive.results.types import Answer
from nelsp.language.composition.tree import EVERY
from nelsp.language.model import english_model
from nelsp.reasoning.verdicts import Status

_MAY_BOTH = re.compile(r"\b(can|may)\b.* and ", re.IGNORECASE)
_ONLY_ONE = re.compile(r"\b(both|either)\b")
_OPENS_WITH_EVERY = re.compile(rf"(\w+ )?({'|'.join(EVERY)})\b")
_ANYONE = re.compile(r"(can|could|may|must) any(one|body)?\b|(is|are) any.* (allowed|able)\b")
_OF_ALL = re.compile(r"\b(no|nobody|none|nothing|any\w*|every\w*|all|people)\b|\bnot be \w+e[dn]\b")
_DEFINITE = r"(?:the|its|their|his|her)"
_THE_PLURAL = re.compile(rf"(?<!\bof )\b{_DEFINITE} (?:\d\S* )?(\w+s)\b")
_PART = re.compile(rf"(\S+) of {_DEFINITE} ((?:\S+ ?){{1,3}})")
_HOW_MANY_IN_ALL = re.compile(
    r"how many (?:\w+ )?(?!does)(\w+s) (?:(?:are|were) there|.* (?:have|own))\b"
)
_HAVING = re.compile(r"\b(?:ha[sd]|have|own\w*) (?:\w+ )?\S+ of\b")


def without_overstatement(question: str, answer: Answer) -> Answer:
    asked, texts = question.lower(), [sentence.text.lower() for sentence in answer.evidence]
    by_status = {Status.YES: (_takes_both, _takes_all, _takes_every), Status.NO: (_takes_any,)}
    tests = by_status.get(answer.status, ())
    if any(test(asked, texts) for test in tests) or _counts_part(asked, texts, answer):
        return Answer(Status.UNKNOWN, reading=answer.reading)
    return answer


def _takes_both(question: str, texts: list[str]) -> bool:
    """Who may have either a refund or a repair may have each, but need not get both."""
    choices = [text for text in texts if " or " in text and _MAY_BOTH.search(question)]
    return bool(choices and _ONLY_ONE.search(" ".join((question, *choices))))


def _takes_all(question: str, texts: list[str]) -> bool:
    """That three of the passengers survived does not show that the passengers did."""
    nouns = _THE_PLURAL.findall(question) if texts else ()
    return any(all(_has_only_part(text, noun) for text in texts) for noun in nouns)


def _counts_part(question: str, texts: list[str], answer: Answer) -> bool:
    """Who cut 300 of its jobs does not have 300 jobs."""
    if not (answer.values and (asked := _HOW_MANY_IN_ALL.match(question))):
        return False
    counted = answer.values[0].number
    parts = (text for text in texts if _has_only_part(text, asked[1]) and not _HAVING.search(text))
    is_whole = counted is not None and any(
        f"{counted} {asked[1]}" in text.replace(",", "") for text in texts
    )
    return any(parts) and not is_whole


def _has_only_part(text: str, noun: str) -> bool:
    """Whether it has the noun just once, in a phrase such as "two of his sons"."""
    sizes = [size for size, whole in _PART.findall(text) if noun in re.findall(r"\w+", whole)]
    is_some = any(has_figure(size) or is_amount_word(size) for size in sizes)
    is_once = re.findall(r"\w+", text).count(noun) == 1
    return is_some and is_once and {*sizes}.isdisjoint(("all", "both", "each"))


def _takes_every(question: str, texts: list[str]) -> bool:
    """What voles typically do, not every vole need do."""
    habitual = english_model().classes["habitual"]
    if not _OPENS_WITH_EVERY.match(question) or any(word in habitual for word in question.split()):
        return False
    hedged = (text for text in texts if any(word in habitual for word in text.split()))
    return any(not _OPENS_WITH_EVERY.match(text) for text in hedged)


def _takes_any(question: str, texts: list[str]) -> bool:
    """That Ann cannot open it shows that not everyone can, and leaves open whether anyone can."""
    return bool(_ANYONE.match(question)) and not any(map(_OF_ALL.search, texts))
