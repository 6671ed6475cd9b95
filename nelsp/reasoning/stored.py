"""Reads the formulas that a knowledge base has stored as text."""

import re
from functools import lru_cache

from nelsp.errors import InputError, StoreError
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.syntax import MAX_NESTING, parse_formula

# Most are facts or plain rules, and these patterns read them ten times quicker than the grammar.
_NAME, _LETTER = r"[a-z][\w.]*", r"[a-z]\w*"
_TERM = rf"(?:#\??\d+|@?{_LETTER}|@`[^`\\]*`)"
_ATOM = rf"{_NAME}\({_TERM}(?:, {_TERM})*\)"
_ATOMS, _LETTERS = rf"{_ATOM}(?: & {_ATOM})*", rf"{_LETTER}(?: {_LETTER})*"
_PLAIN = re.compile(
    rf"(?:(forall|generally) ({_LETTERS})\. ({_ATOMS}) -> )?(?:exists ({_LETTERS})\. )?({_ATOMS})"
)
_ATOM_PATTERN, _TERM_PATTERN = re.compile(_ATOM), re.compile(_TERM)


@lru_cache(maxsize=1024)
def stored_formula(text: str) -> Formula:
    if plain := _PLAIN.fullmatch(text):
        quantifier, universals, condition, existentials, conclusion = plain.groups("")
        body = f.exists(map(f.Variable, existentials.split()), _atoms(conclusion))
        rule = f.Implies(_atoms(condition), body) if quantifier else body
        variables = map(f.Variable, universals.split())
        return f.for_all(variables, rule, generic=quantifier == "generally")
    try:
        formula = parse_formula(text, max_nesting=10 * MAX_NESTING)
    except InputError as error:
        raise StoreError("a stored formula is malformed") from error
    assert not isinstance(formula, f.Which)
    return formula


def _atoms(text: str) -> Formula:
    split = (atom.partition("(") for atom in _ATOM_PATTERN.findall(text))
    atoms = [
        f.Atom(name, tuple(map(_term, _TERM_PATTERN.findall(rest)))) for name, _, rest in split
    ]
    return atoms[0] if len(atoms) == 1 else f.And(tuple(atoms))


def _term(text: str) -> Term:
    if text[0] == "#":
        return f.Entity(int(text.lstrip("#?")), named="?" not in text)
    return f.Symbol(text[1:].strip("`")) if text[0] == "@" else f.Variable(text)
