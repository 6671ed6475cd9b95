"""Reads a file of Prolog facts as data. Nothing in it is run.

A list stands for each of its elements: `border(a, [b, c])` is two facts. An argument with
arguments of its own becomes one opaque symbol.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from nelsp.errors import InputError
from nelsp.files import read_text
from nelsp.logic import formulas as f
from nelsp.logic.quantities import Quantity
from nelsp.logic.syntax import MAX_NESTING
from nelsp.logic.theory_files import Entry, TheoryFile

MAX_FACTS_PER_CLAUSE = 100_000
_TOKEN = re.compile(
    r"""(?:\s+|%[^\n]*|/\*.*?\*/)*+
    (?: (?P<number>-?\d{1,1000}(?:\.\d{1,1000})?(?:[eE][-+]?\d{1,3})?)
      | (?P<word>[^\W\d]\w*)
      | (?P<quoted>'(?:[^'\\\n]|''|\\(?:x[0-9a-fA-F]+\\|.))*'
                  |"(?:[^"\\\n]|""|\\(?:x[0-9a-fA-F]+\\|.))*")
      | (?P<end>\.(?=\s|%|\Z))
      | (?P<neck>:-|\?-|-->)
      | (?P<other>.)
      | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPES = {"n": "\n", "t": "\t", "\n": "", "\\": "\\", "'": "'", '"': '"', "`": "`"}


class _Token(NamedTuple):
    kind: str
    text: str
    offset: int


class _Fault(Exception):
    pass


def read_prolog_facts(path: Path) -> TheoryFile:
    text = read_text(path)
    facts: list[Entry] = []
    others: list[Entry] = []
    line, counted = 1, 0
    try:
        for tokens in _clauses(text):
            start = tokens[0].offset
            line, counted = line + text.count("\n", counted, start), start
            written = " ".join(text[start : tokens[-1].offset + 1].split())
            place = written, str(path), line, start - text.rfind("\n", 0, start)
            if any(token.kind == "neck" for token in tokens):
                others.append(Entry(f.TRUE, *place))
            else:
                facts.append(Entry(_fact(tokens[::-1]), *place))
    except _Fault as fault:
        reason, offset = fault.args
        line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
        excerpt = text[offset - column + 1 :].partition("\n")[0]
        raise InputError(reason, source=str(path), line=line, column=column, text=excerpt) from None
    return TheoryFile(tuple(facts), left_out=tuple(others))


def _clauses(text: str) -> Iterator[list[_Token]]:
    tokens: list[_Token] = []
    for match in _TOKEN.finditer(text):
        if kind := match.lastgroup:
            tokens.append(_Token(kind, match[kind], match.start(kind)))
            if kind == "end":
                yield tokens
                tokens = []
    if tokens:
        raise _Fault("the last clause has no final stop", tokens[-1].offset)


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
        return [Quantity(Fraction(token.text))]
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
        if match[1] and int(match[1], 16) < 0x110000:
            return chr(int(match[1], 16))
        return _ESCAPES.get(match[2], match[0]) if match[0][0] == "\\" else match[0][0]

    quote = token.text[0]
    return re.sub(rf"(?s)\\x([0-9a-fA-F]+)\\|\\(.)|{quote}{quote}", unescape, token.text[1:-1])
