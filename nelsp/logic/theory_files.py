"""Reads theory files. docs/logic.md describes the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.resources import files
from os.path import isfile
from pathlib import Path
from unicodedata import normalize

from nelsp.errors import InputError
from nelsp.files import file_name, read_text
from nelsp.logic.entries import Entry, LeftOut, Statements
from nelsp.logic.formulas import Atom, Term, Which
from nelsp.logic.printing import printable
from nelsp.logic.syntax import check_length, parse_formula, parse_logic
from nelsp.logic.vocabulary import SIGNS, Scale, Vocabulary, concept_name

MAX_INCLUDE_DEPTH = 20
SHIPPED = Path(str(files("nelsp"))) / "theories"
_STATUSES = ("yes", "no", "unknown")
_DECLARATION = re.compile(
    r"(?i)(scale|attribute|role|kind|relative|alias|synonym|converse|counts|located|once|ergative"
    r"|include|crosses|namesakes|loosely|exclusive)\s+(?![\s(:=<>!\[])"
)
_QUOTED = re.compile(r""""([^"|]+)"|'([^'|]+)'|“([^“”|]+)”""")
_CODE = re.compile(
    r"""(?:[^%"'`“]++|"(?:\\.|[^"\\]++)*+"?|'(?:\\.|[^'\\]++)*+'?|`[^`]*+`?|“[^”]*+”?)*+"""
)
"""A line up to its comment. A quote that is not closed runs to the end."""


@dataclass(frozen=True)
class TheoryFile:
    statements: Statements = field(default_factory=Statements)
    queries: tuple[Entry, ...] = ()
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    left_out: tuple[LeftOut, ...] = ()
    """What a file of Prolog facts, a table or a graph holds that is not read."""
    titles: tuple[LeftOut, ...] = ()
    """What stands above the header of a table."""


def read_theory(path: Path) -> TheoryFile:
    statements = Statements()
    queries: list[Entry] = []
    vocabulary = Vocabulary()
    for item in _items(path, (), set()):
        if isinstance(item, Vocabulary):
            vocabulary |= item
        else:
            (statements if item.expected is None else queries).append(item)
    return TheoryFile(statements, tuple(queries), vocabulary)


def _items(
    path: Path, including: tuple[Path, ...], done: set[Path]
) -> Iterator[Entry | Vocabulary]:
    done.add(path.resolve())
    lines = normalize("NFC", read_text(path)).split("\n")
    for line, text in _entries(lines):
        try:
            check_length(text)
            declaration = _DECLARATION.match(text.lstrip())
            keyword = declaration[1].lower() if declaration else None
            rest = text.lstrip()[declaration.end() :].strip() if declaration else ""
            if keyword == "include":
                other = _included(path, rest.strip("\"'"), (*including, path.resolve()))
            elif keyword:
                yield _declared(keyword, rest)
                continue
            else:
                yield _entry(text, file_name(path), line)
                continue
        except InputError as error:
            at = line + (error.line or 1) - 1
            place = {"line": at, "column": error.column or 1, "text": lines[at - 1]}
            raise InputError(error.reason, source=str(path), **place) from None  # type: ignore[arg-type]
        if other.resolve() not in done:
            yield from _items(other, (*including, path.resolve()), done)


def _entries(lines: list[str]) -> Iterator[tuple[int, str]]:
    """An entry goes on over the lines that are indented further than its first."""
    start, margin, parts = 0, 0, list[str]()
    for number, line in enumerate(lines, start=1):
        code = "" if re.match(r"\s*#(?![?\d])", line) else _CODE.match(line)[0].rstrip()  # type: ignore[index]
        indent = len(code) - len(code.lstrip())
        if parts and (not code or indent > margin):
            parts.append(code)
        elif code:
            if parts:
                yield start, "\n".join(parts).rstrip()
            start, margin, parts = number, indent, [code]
    if parts:
        yield start, "\n".join(parts).rstrip()


def _included(path: Path, name: str, including: tuple[Path, ...]) -> Path:
    # Unlike Path.is_file, this does not raise for a name that is too long.
    other = next((p for p in (path.parent / name, SHIPPED / name) if isfile(p)), None)  # noqa: PTH113
    if other is None:
        raise InputError(f"cannot find the included file {name!r}")
    if other.resolve() in including:
        raise InputError(f"{name!r} includes itself")
    if len(including) > MAX_INCLUDE_DEPTH:
        raise InputError(f"includes are nested more than {MAX_INCLUDE_DEPTH} deep")
    return other


def _declared(keyword: str, rest: str) -> Vocabulary:
    def words(text: str) -> list[str]:
        return [concept_name(word) for word in text.replace(",", " ").split()]

    if keyword == "alias":
        names = [printable("".join(groups)) for groups in _QUOTED.findall(rest)]
        if len(names) < 2 or _QUOTED.sub("", rest).replace(",", "").strip().strip("."):
            raise InputError('an alias is two or more names in quotes: alias "Holland" "NL"')
        return Vocabulary(aliases=frozenset({"|".join(names)}))
    if keyword in ("synonym", "converse"):
        linked = rest.lower().replace(",", " ").removesuffix(".").split()
        is_pair = len(linked) == 2 or (keyword == "synonym" and len(linked) > 2)
        if not (is_pair and all(re.fullmatch(r"\w+(\.\w+){0,2}", word) for word in linked)):
            example = "buy purchase" if keyword == "synonym" else "buy.from sell.to"
            raise InputError(f"a {keyword} is written like this: {keyword} {example}")
        return Vocabulary(links=frozenset({"|".join((keyword, *linked))}))
    if keyword == "exclusive":
        kinds = rest.lower().replace(",", " ").removesuffix(".").split()
        if len(kinds) < 2 or not all(re.fullmatch(r"\w+(/\w+)*", kind) for kind in kinds):
            raise InputError("exclusive kinds are declared like this: exclusive film/movie song")
        return Vocabulary(exclusive=frozenset({"|".join(kinds)}))
    if keyword == "counts":
        attribute, colon, nouns = rest.partition(":")
        if not (colon and words(nouns) and len(words(attribute)) == 1):
            raise InputError("a count is declared like this: counts population: inhabitant")
        return Vocabulary(counts=frozenset(f"{words(attribute)[0]}|{n}" for n in words(nouns)))
    if keyword == "loosely":
        verb, colon, others = rest.partition(":")
        if not (colon and words(others) and len(words(verb)) == 1):
            raise InputError("looser verbs are declared like this: loosely found: start form")
        return Vocabulary(loosely=frozenset(f"{words(verb)[0]}|{v}" for v in words(others)))
    if keyword == "crosses":
        if not (pair := re.fullmatch(r"(\w+)\s*:\s*(\w+(?:\.\w+)?)\.?", rest.lower().strip())):
            raise InputError("a crossing is declared like this: crosses river: flow.through")
        return Vocabulary(crosses=frozenset({"|".join(pair.groups())}))
    if keyword == "namesakes":
        sign, _, given = rest.lower().partition(":")
        if sign.strip() not in SIGNS or not words(given):
            raise InputError(f"namesakes takes one of {', '.join(SIGNS)}, a colon and words")
        return Vocabulary(namesakes=frozenset(f"{sign.strip()}|{word}" for word in words(given)))
    if keyword != "scale":
        key = f"{keyword}s" if keyword in ("attribute", "role", "kind") else keyword
        return Vocabulary(**{key: frozenset(words(rest))})  # type: ignore[arg-type]
    match = re.fullmatch(r"(\w+)\s*:([^/]*)/?([^/]*)", rest)
    if not match:
        raise InputError("a scale is written like this: scale length: long / short")
    sides = (True, match[2]), (False, match[3])
    return Vocabulary({w: Scale(match[1].lower(), up) for up, text in sides for w in words(text)})


def _entry(text: str, file: str, line: int) -> Entry:
    column, written = len(text) - len(text.lstrip()) + 1, " ".join(text.split())
    text = text.removesuffix(".")
    if not text.lstrip().startswith("?"):
        logic = parse_logic(text)
        if isinstance(logic, Which):
            raise InputError("a query starts with '?' and ends with '=> ANSWER'", column=column)
        return Entry(logic, written, file, line, column)
    question, arrow, answer = text.replace("?", " ", 1).rpartition("=>")
    if not arrow:
        raise InputError("a query ends with '=> ANSWER'", column=column)
    expected: str | tuple[Term, ...] = answer.strip().lower()
    if expected not in _STATUSES:
        try:
            values = parse_formula(f"values({'' if expected == 'none' else answer})")
        except InputError:
            values = None
        if not isinstance(values, Atom):
            reason = "an answer is yes, no, unknown, none, or values with commas between them"
            raise InputError(reason, line=question.count("\n") + 1, column=column)
        expected = values.args
    english = re.fullmatch(r'\s*"([^"]*)"\s*', question)
    return Entry(
        english[1] if english else parse_logic(question), written, file, line, column, expected
    )
