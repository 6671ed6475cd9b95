"""Splits text, as people save it, into sentences with their places."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from nelsp.language.words.tokens import ABBREVIATIONS, plain_characters

# After an abbreviation, one of these with a capital starts a new sentence.
_OPENERS = """a after all an as at before but each every he her his however if in it its many most
no on she some the their there these they this we what when which who"""
_BULLET = re.compile(r"\s*([-*+•‣◦]|\d{1,3}[.)](?=\s+[A-Z]))\s+")
_HEADING = re.compile(r"\s*(#{1,6}\s.*|=+ .* =+\s*)")
_RULE = re.compile(r"\s*([-=*_~]\s*){3,}")
_FINISHED = re.compile(r"""[.?!]["')\]]*$""")
_PARENTHESIS = re.compile(r"\([^()]{1,200}\)")
# A name goes on after "A.C.", and a new sentence starts with one of the openers.
_INITIALS = re.compile(rf"\b(?:[A-Z]\.){{2,}}(?= (?!(?i:{'|'.join(_OPENERS.split())})\b)\w)")
_LETTER_AT_END = re.compile(r"\b[a-z]+ [XYZ]\.(?=\s+[A-Z0-9](?!\.))")


@dataclass(frozen=True)
class Sentence:
    text: str
    line: int
    column: int
    may_be_title: bool = False
    """It stands alone on top with no stop, so it is no loss if it does not parse."""


def split_sentences(text: str) -> Iterator[Sentence]:
    """Headings and bullets are layout. Hard-wrapped lines are joined."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    plain = plain_characters(text)
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    blocks = list(_blocks(plain))
    for number, (start, end) in enumerate(blocks):
        block = plain[start:end]
        on_top = number == 0 and len(blocks) > 1 and not _FINISHED.search(block)
        for left, right in _spans(block):
            line = bisect_right(line_starts, start + left)
            words = " ".join(text[start + left : start + right].split())
            column = start + left - line_starts[line - 1] + 1
            yield Sentence(words, line, column, on_top)


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """Stretches of text that no sentence crosses."""
    for paragraph in re.finditer(r"(?:^[^\S\n]*\S.*\n?)+", text, re.MULTILINE):
        lines = paragraph[0].rstrip().split("\n")
        width = max(len(line.rstrip()) for line in lines)
        unpunctuated = not any(_FINISHED.search(line.rstrip()) for line in lines)
        start, offset = None, paragraph.start()
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            underlined = _RULE.fullmatch(following) and not _FINISHED.search(line.rstrip())
            if not (_HEADING.fullmatch(line) or _RULE.fullmatch(line) or underlined):
                if start is None:
                    bullet = _BULLET.match(line)
                    start = offset + (bullet.end() if bullet else len(line) - len(line.lstrip()))
                if _ends_block(line.rstrip(), following, width, unpunctuated):
                    yield start, offset + len(line.rstrip())
                    start = None
            elif start is not None:
                yield start, offset - 1
                start = None
            offset += len(line) + 1


def _ends_block(line: str, following: str, width: int, unpunctuated: bool) -> bool:
    if not following or (_BULLET.match(following) and not following.lstrip()[0].isdigit()):
        return True
    if _BULLET.match(following) and (_BULLET.match(line) or line.endswith((".", ":"))):
        return True
    word = following.split()[0]
    if line.endswith(",") or not (word[0].isupper() or word[0].isdigit()):
        return False
    # A wrapped line ends because the next word would not fit.
    return unpunctuated or len(line) + 1 + len(word) < 0.75 * width


def _spans(block: str) -> Iterator[tuple[int, int]]:
    # A stop inside a short parenthesis, as in "(b. 1946)", ends nothing.
    masked = _PARENTHESIS.sub(lambda match: re.sub(r"[.?!](?!\))", "_", match[0]), block)
    masked = _INITIALS.sub(lambda match: match[0].replace(".", "_"), masked)
    for start, end in _punkt().span_tokenize(masked):
        # Punkt takes the X of "... contains X. Rex is ..." for an initial.
        for match in _LETTER_AT_END.finditer(block, start, end):
            yield start, match.end()
            start = end - len(block[match.end() : end].lstrip())
        yield start, end


@cache
def _punkt() -> Any:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer  # late: slow

    parameters = PunktParameters()
    parameters.abbrev_types = set(ABBREVIATIONS)
    parameters.sent_starters = set(_OPENERS.split())
    return PunktSentenceTokenizer(parameters)
