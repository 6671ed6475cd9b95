"""Drops a yes where the question says more than its sentences, in words that no form shows."""

import re

from nelsp.executive.results.types import Answer
from nelsp.language.model import english_model
from nelsp.reasoning.verdicts import Status

_MAY_BOTH = re.compile(r"\b(can|may)\b.* and ", re.IGNORECASE)
_ONLY_ONE = re.compile(r"\b(both|either)\b")
_EVERY = re.compile(r"(\w+ )?(every|all|each)\b")
_THE_PLURAL = re.compile(r"(?:(?:did|do|were|are|have) )?the (\w+s)\b")


def without_overstatement(question: str, answer: Answer) -> Answer:
    texts = [sentence.text.lower() for sentence in answer.evidence]
    tests = _takes_both, _takes_all, _takes_every
    if answer.status is Status.YES and any(test(question.lower(), texts) for test in tests):
        return Answer(Status.UNKNOWN, reading=answer.reading)
    return answer


def _takes_both(question: str, texts: list[str]) -> bool:
    """Who may have either a refund or a repair may have each, but need not get both."""
    choices = [text for text in texts if " or " in text and _MAY_BOTH.search(question)]
    return bool(choices and _ONLY_ONE.search(" ".join((question, *choices))))


def _takes_all(question: str, texts: list[str]) -> bool:
    """That three of the passengers survived does not show that the passengers did."""
    if not (subject := _THE_PLURAL.match(question)):
        return False
    part = re.compile(
        rf"(only )?(?!all |both |each )\S+ of (the|its|their) (\S+ ){{0,2}}{subject[1]}\b"
    )
    return bool(texts) and all(map(part.match, texts))


def _takes_every(question: str, texts: list[str]) -> bool:
    """What voles typically do, not every vole need do."""
    habitual = english_model().classes["habitual"]
    if not _EVERY.match(question) or any(word in habitual for word in question.split()):
        return False
    hedged = (text for text in texts if any(word in habitual for word in text.split()))
    return any(not _EVERY.match(text) for text in hedged)
