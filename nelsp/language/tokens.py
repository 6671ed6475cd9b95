"""Splits a sentence into tokens."""

import re
from functools import cache
from typing import Any, NamedTuple

_ABBREVIATIONS = """a.d approx b.c c ca capt co col corp d.c dr e.g etc ft gen gov i.e inc jr lt ltd
mr mrs ms mt prof pt rep rev sen sgt sr st ste u.k u.n u.s u.s.a u.s.s.r vs"""
ABBREVIATIONS = frozenset(_ABBREVIATIONS.split())

# One character for one, so that places in the text stay the same.
_PLAIN = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’ʼ`", "'")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u200b\ufeff\f\v", " ")
    | dict.fromkeys("−‐‑", "-")
)
_ONLY_WORDS = re.compile(r"[A-Za-z0-9 ]*")
_FUSED = re.compile(r"(?i)\b(cannot|gimme|gonna|gotta|lemme|wanna)\b")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    quoted: int = 0
    """For a token inside quotation marks, the number of that quotation, from 1."""


def plain_characters(text: str) -> str:
    return text.translate(_PLAIN)


def tokenize(sentence: str) -> list[Token]:
    """The words and inner punctuation. Parentheses, quotation marks and the final stop go."""
    text = _without_final_stop(plain_characters(sentence))
    if _ONLY_WORDS.fullmatch(text) and not _FUSED.search(text):
        # NLTK would split these at the spaces too, at ten times the cost.
        return [Token(match[0], *match.span()) for match in re.finditer(r"\S+", text)]
    tokens: list[Token] = []
    quotation = 0
    for piece in re.finditer(r'[^"]+|"', _blank_asides(text)):
        if piece[0] == '"':
            quotation = -quotation if quotation > 0 else 1 - quotation
            continue
        # The added word keeps NLTK from splitting the stop off a last "U.S."
        for start, end in _tokenizer().span_tokenize(piece[0].replace("''", "  ") + " x"):
            start, end = start + piece.start(), end + piece.start()
            if end <= piece.end():
                tokens.append(Token(text[start:end], start, end, max(quotation, 0)))
    return tokens


def _without_final_stop(text: str) -> str:
    text = text.rstrip()
    core = text.rstrip("\"')]")
    words = core.rstrip(".?! ")
    last = words.rpartition(" ")[2].lstrip("\"'([").lower()
    if core[len(words) :].startswith(".") and last in ABBREVIATIONS and len(last) > 1:
        words += "."
    return words.ljust(len(core)) + text[len(core) :]


def _blank_asides(text: str) -> str:
    """Blank out what is in brackets: the rest of a sentence holds without it."""
    characters, opened = list(text), []
    for match in re.finditer(r"[][()]", text):
        if match[0] in "([":
            opened.append(match.start())
        elif opened:
            start = opened.pop()
            if not re.match(r"\s*(not|except|only|unless|if)\b", text[start + 1 : start + 20]):
                characters[start : match.end()] = " " * (match.end() - start)
    return "".join(characters)


@cache
def _tokenizer() -> Any:
    from nltk.tokenize import NLTKWordTokenizer  # late: NLTK is slow to import

    return NLTKWordTokenizer()
