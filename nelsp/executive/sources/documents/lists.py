"""Reads a list with the line that leads into it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from nelsp.executive.sources.documents.blocks import Anchor, Block, Role
from nelsp.executive.sources.prose import has_verb, is_finished
from nelsp.language.words.dictionary import lemmas

_CONDITION = re.compile(r"\b(?:if|when|whenever|provided(?: that)?):$")
_WANTS_A_VERB = re.compile(r"\b(?:must|shall|should|will|can|to):$")
_WANTS_A_PHRASE = re.compile(
    r"\b(?:is|are|was|were|has|have|had|in|of|by|with|from|for|through"
    r"|(?:include|contain|border|require|need)s?):$"
)
_CHOICE = re.compile(r"\b(?:either|any|one|some|not?|never|following|these)\b", re.IGNORECASE)
_ITEM_END = re.compile(r"[,;.]?(?: (and|or),?)?$")
_OPENER = re.compile(r"(?:The|An?|It|Its|He|His|She|Her|They|Their|You|Your)\b")
_LONGEST = 8
"""A longer list would make a sentence too long to parse."""


def with_lists_joined(blocks: Sequence[Block]) -> Iterator[Block]:
    """Items that only complete their lead-in become one sentence with it.

    "Staff must:", "sign in", "wear a badge" is "Staff must sign in and wear a badge."
    """
    n = 0
    while n < len(blocks):
        block, n = blocks[n], n + 1
        following = (blocks[later] for later in range(n, len(blocks)))
        if block.role is Role.PARAGRAPH:
            items = list(takewhile(lambda item: item.role is Role.ITEM, following))
            if joined := _joined(block, items):
                block, n = joined, n + len(items)
        elif block.role is Role.ITEM and _has_sublist(block, next(following, None)):
            block = replace(block, text=f"{block.text}:")
        yield block


def _has_sublist(item: Block, following: Block | None) -> bool:
    """Whether the item is a label above deeper ones, and so leads into them."""
    is_deeper = following and following.role is Role.ITEM and following.level > item.level
    return bool(is_deeper) and not is_finished(item.text) and not item.text.endswith(":")


def _joined(lead: Block, items: list[Block]) -> Block | None:
    last_sentence = " ".join(lead.text[-300:].split()).rpartition(". ")[2]
    if not 0 < len(items) <= _LONGEST or _CHOICE.search(last_sentence) or " " not in last_sentence:
        return None
    texts = [" ".join(item.text.split()) for item in items]
    ends = [end for text in texts if (end := _ITEM_END.search(text, max(len(text) - 6, 0)))]
    phrases = [text[: end.start()] for text, end in zip(texts, ends, strict=True)]
    conjunctions = {end[1] for end in ends if end[1]} or {"and"}
    is_flat = all(item.level == items[0].level for item in items)
    if not is_flat or len(conjunctions) > 1 or any(re.search(r"[:;]|\. |^$", p) for p in phrases):
        return None
    if _WANTS_A_VERB.search(last_sentence) and all(map(_starts_with_verb, phrases)):
        phrases = [phrase[0].lower() + phrase[1:] for phrase in phrases]
    elif _CONDITION.search(last_sentence) or (
        _WANTS_A_PHRASE.search(last_sentence) and not any(map(_is_clause, texts))
    ):
        phrases = [p[0].lower() + p[1:] if _OPENER.match(p) else p for p in phrases]
    else:
        return None
    *others, last = phrases
    listed = f"{', '.join(others)} {conjunctions.pop()} {last}" if others else last
    anchors = (*lead.anchors, Anchor(len(lead.text), items[0].place()))
    return replace(lead, text=f"{lead.text[:-1]} {listed}.", anchors=anchors)


def _starts_with_verb(phrase: str) -> bool:
    word = phrase.split()[0].lower()
    return word in ("be", "have") or word in lemmas(word).get("VERB", ())


def _is_clause(text: str) -> bool:
    return has_verb(text) or (text[0].isupper() and is_finished(text) and " " in text)
