"""Reads a file of Prolog facts as data. Nothing in it is run.

A list stands for each of its elements: `border(a, [b, c])` is two facts. An argument with
arguments of its own becomes one opaque symbol.
"""

import re
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from nelsp.errors import InputError
from nelsp.files import read_text
from nelsp.logic import formulas as f
from nelsp.logic.entries import Entry, Statements
from nelsp.logic.fact_lines import FactLines
from nelsp.logic.quantities import Quantity
from nelsp.logic.syntax import MAX_NESTING
from nelsp.logic.theory_files import TheoryFile

MAX_FACTS_PER_CLAUSE = 100_000
MAX_TOKENS_PER_CLAUSE = 300_000
_TOKEN = re.compile(
    r"""(?:\s+|%[^\n]*|/\*.*?\*/)*+
    (?: (?P<character>0'(?:\\.|''|.))
      | (?P<number>-?\d(?:_?\d){0,999}
            (?:r[1-9]\d{0,999}|(?:\.\d{1,1000})?(?:[eE][-+]?\d{1,3})?))
      | (?P<word>[^\W\d]\w*)
      | (?P<code>`[^`\n]{0,1000}`)
      | (?P<quoted>'(?:[^'\\\n]|''|\\(?:x[0-9a-fA-F]+\\|[0-7]+\\|.))*'
                  |"(?:[^"\\\n]|""|\\(?:x[0-9a-fA-F]+\\|[0-7]+\\|.))*")
      | (?P<end>\.(?=\s|%|\Z))
      | (?P<neck>:-|\?-|-->)
      | (?P<unclosed>/\*|['"])
      | (?P<other>.)
      | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = r"\\(?:x([0-9a-fA-F]+)\\|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|([0-7]+)\\|(.))"
_ESCAPED = dict(zip("abefnrstv\\'\"`", "\a\b\x1b\f\n\r \t\v\\'\"`", strict=True)) | {"\n": ""}


class _Token(NamedTuple):
    kind: str
    text: str
    offset: int


class _Fault(Exception):
    pass


def read_prolog_facts(path: Path) -> TheoryFile:
    text, file = read_text(path), str(path)
    facts = Statements()
    others: list[Entry] = []
    plain_lines, offset, line = FactLines(text, file, facts), 0, 1
    try:
        while tokens := _tokens(text, plain_lines.read(offset, line)):
            line += text.count("\n", offset, tokens[0].offset)
            start, offset = tokens[0].offset, tokens[-1].offset + 1
            column = start - text.rfind("\n", 0, start)
            place = " ".join(text[start:offset].split()), file, line, column
            if any(token.kind == "neck" for token in tokens):
                others.append(Entry(f.TRUE, *place))
            else:
                facts.append(Entry(_fact(tokens[::-1]), *place))
            line += text.count("\n", start, offset)
    except _Fault as fault:
        reason, offset = fault.args
        line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
        excerpt = text[offset - column + 1 :].partition("\n")[0]
        raise InputError(reason, source=str(path), line=line, column=column, text=excerpt) from None
    return TheoryFile(facts, left_out=tuple(others))


def _tokens(text: str, offset: int) -> list[_Token]:
    """Of the next clause."""
    tokens: list[_Token] = []
    for match in _TOKEN.finditer(text, offset):
        if kind := match.lastgroup:
            tokens.append(_Token(kind, match[kind], match.start(kind)))
            if kind == "end":
                return tokens
            if kind == "unclosed":
                raise _Fault(f"this {match[kind]} is not closed", tokens[-1].offset)
            if len(tokens) > MAX_TOKENS_PER_CLAUSE:
                reason = f"no stop ends the clause within {MAX_TOKENS_PER_CLAUSE:,} tokens"
                raise _Fault(reason, tokens[0].offset)
    if tokens:
        raise _Fault("the last clause has no final stop", tokens[-1].offset)
    return tokens


def _fact(stack: list[_Token]) -> f.Formula:
    """`stack` holds the tokens of one clause, the first on top."""
    head = stack.pop()
    if head.kind not in ("word", "quoted"):
        raise _Fault(f"a fact starts with a name, not {head.text!r}", head.offset)
    name = _name(head)
    arguments = _sequence(stack, ")", 1) if _takes(stack, "(") else []
    if stack[-1].kind != "end":
        raise _Fault(f"unexpected {stack[-1].text!r}: a stop should end the fact", stack[-1].offset)
    if prod(map(len, arguments)) > MAX_FACTS_PER_CLAUSE:
        raise _Fault(f"its lists make more than {MAX_FACTS_PER_CLAUSE} facts", head.offset)
    return f.conjoin(f.Atom(name, terms) for terms in product(*arguments))


def _takes(stack: list[_Token], text: str) -> bool:
    return stack[-1].text == text and bool(stack.pop())


def _sequence(stack: list[_Token], closing: str, depth: int) -> list[list[f.Term]]:
    if depth > MAX_NESTING:
        raise _Fault(f"terms are nested more than {MAX_NESTING} deep", stack[-1].offset)
    items: list[list[f.Term]] = []
    while not _takes(stack, closing):
        if items and not _takes(stack, ","):
            raise _Fault(f"expected ',' or {closing!r}, not {stack[-1].text!r}", stack[-1].offset)
        items.append(_values(stack, depth))
    return items


def _values(stack: list[_Token], depth: int) -> list[f.Term]:
    token = stack.pop()
    if token.text == "[":
        return [term for item in _sequence(stack, "]", depth + 1) for term in item]
    if token.kind == "number":
        return [Quantity(Fraction(token.text.replace("r", "/")))]
    if token.kind not in ("word", "quoted"):
        raise _Fault(f"unexpected {token.text!r}", token.offset)
    if _takes(stack, "("):
        inner = (" ".join(map(str, item)) for item in _sequence(stack, ")", depth + 1))
        return [f.Symbol(f"{_name(token)}({', '.join(inner)})")]
    return [f.Constant(_name(token))]


def _name(token: _Token) -> str:
    if token.kind == "word":
        if token.text[0].isupper() or token.text[0] == "_":
            raise _Fault(f"{token.text} is a variable; put a name in quotes", token.offset)
        return token.text

    def unescape(match: re.Match[str]) -> str:
        if match.lastindex is None:  # a doubled quote
            return match[0][0]
        if match[5]:
            return _ESCAPED.get(match[5], match[0])
        code = int(match[match.lastindex], 8 if match[4] else 16)
        if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
            raise _Fault(f"{match[0]} is not a character", token.offset)
        return chr(code)

    return re.sub(f"(?s){_ESCAPE}|{token.text[0] * 2}", unescape, token.text[1:-1])
