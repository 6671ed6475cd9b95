"""Splits a sentence into tokens."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

_ABBREVIATIONS = """a.d a.m approx b.c c ca capt co col corp d.c dr e.g etc f.c ft gen gov i.e
inc jr lt ltd mr mrs ms mt p.m prof pt rep rev sen sgt sr st ste u.k u.n u.s u.s.a u.s.s.r v vs"""
ABBREVIATIONS = frozenset(_ABBREVIATIONS.split())

# One character for one, so that places in the text stay the same.
_PLAIN = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’ʼ`", "'")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u200b\ufeff\f\v", " ")
    | dict.fromkeys("−‐‑", "-")
)
_FANCY = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_CHUNK = re.compile(r'°?(?:[^\s"£€¥°—–]++|(?<=\w)–(?=\w))+|["£€¥°—–]')
_PLAIN_CHUNK = re.compile(r"(\(?)(\w+(?:[-./]\w+|[,:]\d\w*)*\.?)?((?<=\w)'s)?(\)?)([,;:]?)")
"""What NLTK would split between these groups, at ten times the cost."""
_RESTRICTION = re.compile(
    r"\s*(not(?! to be confused)|except|excluding|other than|only|unless|if)\b"
)
_OTHER_NAME = re.compile(r"(also|officially|or|called|known|abbreviated|often|sometimes) ")
_UNIT_WITH_STOP = re.compile(r"(?<=\d )(ft|FT|mi|yd|lbs?|oz)\.(?!\w)")
_IN_SINGLE_QUOTES = re.compile(r"""(?<![^\s(])'([^\W\d][^'"]{1,100}[\w.,?!])'(?![^\s.,;:?!)])""")
_WRAPPED = re.compile(r"\([A-Z](?:[^()]|\([^()]*\))*\.\)")
_FUSED = re.compile(r"(?i)\b(cannot|gimme|gonna|gotta|lemme|wanna)\b")


class Token(NamedTuple):
    text: str
    start: int
    end: int
    quoted: int = 0
    """For a token inside quotation marks, the number of that quotation, from 1."""


def plain_characters(text: str) -> str:
    return _FANCY.sub(lambda match: match[0].translate(_PLAIN), text)


def tokenize(sentence: str) -> list[Token]:
    """The words and inner punctuation. Most parentheses, quotation marks and the final stop go."""
    return list(_tokenized(sentence))


@lru_cache(maxsize=8)
def _tokenized(sentence: str) -> list[Token]:
    text = plain_characters(sentence)
    text = _IN_SINGLE_QUOTES.sub(r'"\1"', text) if "'" in text else text
    text = _without_final_stop(_unwrapped(text))
    tokens: list[Token] = []
    quotation = 0
    for chunk in _CHUNK.finditer(_blank_asides(text).replace("''", "  ")):
        if chunk[0] == '"':
            quotation = -quotation if quotation > 0 else 1 - quotation
            continue
        start, quoted = chunk.start(), quotation if quotation > 0 else 0
        for part in _parts(chunk[0]):
            if part == "," and tokens and tokens[-1].text == ",":
                tokens.pop()  # It is left where a parenthesis stood between commas.
            word = part if part.isascii() else unicodedata.normalize("NFC", part)
            tokens.append(Token(word, start, start := start + len(part), quoted))
    return tokens[:-1] if tokens and tokens[-1].text == "," else tokens


@lru_cache(maxsize=8192)
def _parts(chunk: str) -> tuple[str, ...]:
    if (match := _PLAIN_CHUNK.fullmatch(chunk)) and not _FUSED.search(chunk):
        return tuple(filter(None, match.groups()))
    # The added word keeps NLTK from splitting the stop off a last "U.S."
    return tuple(_tokenizer().tokenize(f"{chunk} x")[:-1])


def _without_final_stop(text: str) -> str:
    """An abbreviation keeps its stop, but a unit has none: "500 ft. long"."""
    text = text.rstrip()
    core = text.rstrip("\"')]")
    words = core.rstrip(".?! ")
    last = words.rpartition(" ")[2].lstrip("\"'([").lower()
    if core[len(words) :].startswith(".") and last in ABBREVIATIONS and len(last) > 1:
        words += "."
    words = _UNIT_WITH_STOP.sub(r"\1 ", words) if "." in words else words
    return words.ljust(len(core)) + text[len(core) :]


def left_out(text: str) -> list[tuple[int, int]]:
    """The outermost stretches in brackets, with these, that give no tokens."""
    found: list[tuple[int, int]] = []
    if "(" not in text and "[" not in text:
        return found
    opened = []
    for match in re.finditer(r"[][()]", _unwrapped(text)):
        if match[0] in "([":
            opened.append(match.start())
        elif opened:
            start = opened.pop()
            if not _matters(text[max(0, start - 120) : start], text[start + 1 : match.start()]):
                found = [*(span for span in found if span[0] < start), (start, match.end())]
    return found


def _unwrapped(text: str) -> str:
    """With spaces for the brackets around a whole sentence."""
    return f" {text[1:-1]} " if _WRAPPED.fullmatch(text) else text


def _blank_asides(text: str) -> str:
    for start, end in left_out(text):
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def is_restriction(parenthesis: str) -> bool:
    return _RESTRICTION.match(parenthesis) is not None


def _matters(before: str, inside: str) -> bool:
    """Whether a parenthesis restricts what is said, or may give the name before it another."""
    if is_restriction(inside):
        return True
    words = before.split()
    if not (words and words[-1].lstrip('"')[:1].isupper() and len(inside) < 80):
        return False
    if inside.isalpha() and inside.isupper() and len(inside) > 1:
        initials = "".join(word[0] for word in words if word[0].isupper())
        return initials.endswith(inside)
    return _OTHER_NAME.match(inside) is not None and not re.search(r"[][()]", inside)


@cache
def _tokenizer() -> Any:
    from nltk.tokenize import NLTKWordTokenizer  # late: NLTK is slow to import

    return NLTKWordTokenizer()
