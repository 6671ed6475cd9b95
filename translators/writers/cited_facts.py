"""The plain facts of a theory with their sentences, and a CSV table of them."""

import csv
import re
from collections.abc import Iterable
from io import StringIO
from typing import NamedTuple

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.quantities import Quantity, exact_decimal
from nelsp.translators.plain import UNREAD

_PLAIN = (f.Constant, f.Entity, f.Symbol, Quantity)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LIKE_A_FORMULA = re.compile(r"\s*(?!-[\d.]+$)[=+\-@＝＋－＠]")


class CitedFact(NamedTuple):
    atom: f.Atom
    holds: bool
    """False if it is denied."""
    sentence: str
    source: str
    line: int


def literals(formula: Formula) -> tuple[list[tuple[f.Atom, bool]], bool]:
    """The atoms that a formula asserts or denies of particular things, and whether that is all."""
    found, parts = [], f.conjuncts(formula)
    for part in parts:
        atom = part.body if isinstance(part, f.Not) else part
        is_plain = isinstance(atom, f.Atom) and all(isinstance(t, _PLAIN) for t in atom.args)
        if isinstance(atom, f.Atom) and is_plain and atom.predicate != UNREAD:
            found.append((atom, atom is part))
    return found, len(found) == len(parts)


def subject_first(atom: f.Atom) -> tuple[f.Term, ...]:
    """Its arguments, with a noun's owner in front: Kell's `population.of` is 900."""
    return atom.args[::-1] if len(atom.args) == 2 and atom.predicate.endswith(".of") else atom.args


def term_text(term: f.Term) -> str:
    """A name, an exact number with its unit, or the number of a thing that has no name."""
    if isinstance(term, Quantity):
        return f"{exact_decimal(term.value) or term.value} {term.unit}".rstrip()
    return visible(term.name) if isinstance(term, f.Constant | f.Symbol) else str(term)


def visible(text: str) -> str:
    """On one line, and with escapes for what a terminal would obey."""
    line = " ".join(text.split())
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), line)


def write_csv(facts: Iterable[CitedFact]) -> str:
    """A fact with more than two arguments adds columns at the end."""
    rows = []
    for atom, holds, sentence, source, line in facts:
        subject, target, *more = [
            *map(term_text, subject_first(atom)),
            *[""] * (2 - len(atom.args)),
        ]
        predicate = atom.predicate if holds else f"not {atom.predicate}"
        rows.append([subject, predicate, target, sentence, source, str(line), *more])
    header = ["subject", "predicate", "object", "sentence", "source", "line"]
    header += (f"argument {n - 3}" for n in range(6, max(map(len, rows), default=0)))
    writer = csv.writer(text := StringIO(), lineterminator="\n")
    writer.writerow(header)
    writer.writerows([*map(_as_text, row), *[""] * (len(header) - len(row))] for row in rows)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """With an apostrophe wherever a spreadsheet could start a formula.

    That is also after a semicolon, at which many split a CSV file whatever its quotes say.
    """
    pieces = visible(cell).split(";")
    return ";".join(f"'{p}" if _LIKE_A_FORMULA.match(p.lstrip('"')) else p for p in pieces)
