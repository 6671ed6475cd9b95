"""Splits Prolog text into clauses of tokens, and gives names and numbers their values."""

import re
from fractions import Fraction
from typing import NamedTuple

from nelsp.logic.syntax import MAX_DIGITS

MAX_TOKENS_PER_CLAUSE = 300_000
_ESCAPE = r"\\(?:x[0-9a-fA-F]+\\?|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-7]+\\?|[c\n]\s*|.)"
_QUOTED = "|".join(f"{q}(?:[^{q}\\\\]++|{q}{q}|{_ESCAPE})*+{q}" for q in "'\"`")
_SYMBOL = r"(?:[-+*/\\^<>=~:.?@#$&]|[^\w\s\x00-\x7f])"
_TOKEN = re.compile(
    rf"""(?:\s+|%[^\n]*|/\*.*?\*/)*+
    (?: (?P<character>0'(?:{_ESCAPE}|''|.))
      | (?P<number>0x[0-9a-fA-F](?:_?[0-9a-fA-F])*+|0o[0-7](?:_?[0-7])*+|0b[01](?:_?[01])*+
            |(?:[12][0-9]|3[0-6]|[2-9])'[0-9a-zA-Z]++
            |[0-9](?:(?:_\s*|[ ])?[0-9])*+
             (?:r[0-9]++|(?:\.[0-9]++)?(?:Inf|NaN|[eE][-+]?[0-9]++)?))
      | (?P<word>[^\W\d][\w\u0300-\u036f]*)
      | (?P<quoted>{_QUOTED})
      | (?P<end>\.(?=\s|%|\Z))
      | (?P<unclosed>/\*|['"`])
      | (?P<symbol>{_SYMBOL}+|[!;])
      | (?P<punctuation>.)
      | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPED = dict(zip("abefnrstv\\'\"`", "\a\b\x1b\f\n\r \t\v\\'\"`", strict=True))


class Token(NamedTuple):
    kind: str
    text: str
    offset: int


class Fault(Exception):
    """Its arguments are the reason and the offset in the text."""


def clause_at(text: str, offset: int) -> list[Token]:
    """The tokens of the next clause with its stop, or none at the end of the text."""
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text, offset):
        if kind := match.lastgroup:
            tokens.append(Token(kind, match[kind], match.start(kind)))
            if kind == "end":
                return tokens
            if kind == "unclosed":
                raise Fault(f"this {match[kind]} is not closed", tokens[-1].offset)
            if len(tokens) > MAX_TOKENS_PER_CLAUSE:
                reason = f"no stop ends the clause within {MAX_TOKENS_PER_CLAUSE:,} tokens"
                raise Fault(reason, tokens[0].offset)
    if tokens:
        raise Fault("the last clause has no final stop", tokens[-1].offset)
    return tokens


def name_of(token: Token) -> str:
    if token.kind != "quoted":
        return token.text
    return _unescaped(token.text[1:-1], token.text[0], token.offset)


def number_of(token: Token) -> Fraction:
    if token.kind == "character":
        if len(character := _unescaped(token.text[2:], "'", token.offset)) != 1:
            raise Fault(f"{token.text} is not a character", token.offset)
        return Fraction(ord(character))
    text = re.sub(r"[_\s]", "", token.text)
    base, _, digits = text.rpartition("'")
    if len(text) > MAX_DIGITS or re.fullmatch(r"[\d.]+[eE][-+]?0*[1-9]\d{3,}", text):
        raise Fault(f"a number has more than {MAX_DIGITS} digits", token.offset)
    try:
        if base or text.startswith(("0x", "0o", "0b")):
            return Fraction(int(digits, int(base or 0)))
        return Fraction(text.replace("r", "/"))
    except (ValueError, ZeroDivisionError):
        raise Fault(f"{text} is not a finite number", token.offset) from None


def _unescaped(text: str, quote: str, offset: int) -> str:
    def meaning(match: re.Match[str]) -> str:
        if match[0][0] == quote:
            return quote
        kind, digits = match[0][1], match[0][2:].removesuffix("\\")
        if kind in "c\n":
            return ""
        if kind in "01234567":
            code = int(kind + digits, 8)
        elif digits:
            code = int(digits, 16)
        else:
            return _ESCAPED.get(kind, match[0])
        if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
            raise Fault(f"{match[0][:12]} is not a character", offset)
        return chr(code)

    return re.sub(f"(?s){_ESCAPE}|{quote * 2}", meaning, text)
