"""Takes the facts out of a Prolog file.

A list stands for each of its elements: `border(a, [b, c])` is two facts. An argument with
arguments of its own becomes one opaque symbol.
"""

from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path

from nelsp.errors import InputError
from nelsp.files import file_name, read_text
from nelsp.logic import formulas as f
from nelsp.logic.entries import Entry, LeftOut, Statements
from nelsp.logic.fact_lines import FactLines
from nelsp.logic.quantities import Quantity
from nelsp.logic.theory_files import TheoryFile
from nelsp.translators.prolog.directives import Directives
from nelsp.translators.prolog.terms import STANDARD_OPERATORS, Compound, Term, parse_clause
from nelsp.translators.prolog.tokens import Fault, Token, clause_at

MAX_FACTS_PER_CLAUSE = 100_000
_NECKS = (":-", "?-", "-->", "=>")
_NO_FACT = "it is a rule or directive, and only facts are read"
_THE_END = "it ends the file, and what follows is not read"


def is_prolog_file(name: str) -> bool:
    return name.lower().endswith(".pl")


def read_prolog_facts(path: Path) -> TheoryFile:
    text = read_text(path)
    try:
        return _read(text, file_name(path))
    except Fault as fault:
        reason, offset = fault.args
        line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
        excerpt = text[offset - column + 1 :].partition("\n")[0]
        raise InputError(reason, source=str(path), line=line, column=column, text=excerpt) from None


def _read(text: str, file: str) -> TheoryFile:
    facts, left_out, directives = Statements(), list[LeftOut](), Directives()
    plain_lines, line = FactLines(text, file, facts), 1
    offset = len(text.partition("\n")[0]) if text.startswith("#!") else 0
    obstacle = None
    while tokens := clause_at(text, offset if obstacle else plain_lines.read(offset, line)):
        line += text.count("\n", offset, tokens[0].offset)
        start, offset = tokens[0].offset, tokens[-1].offset + 1
        words, column = " ".join(text[start:offset].split()), start - text.rfind("\n", 0, start)
        meaning: f.Formula | str
        if tokens[0].text in (":-", "?-"):
            directives.follow(tokens[1:])
            meaning, obstacle = _NO_FACT, directives.obstacle()
        else:
            meaning = obstacle or _meaning(tokens, directives)
        if not isinstance(meaning, str):
            facts.append(Entry(meaning, words, file, line, column))
        elif meaning != _THE_END or text[offset:].strip():
            left_out.append(LeftOut(words, line, column, meaning))
        if meaning == _THE_END:
            break
        line += text.count("\n", start, offset)
    directives.finish()
    return TheoryFile(facts, left_out=tuple(left_out))


def _meaning(tokens: list[Token], directives: Directives) -> f.Formula | str:
    """What a clause states, or why it is left out."""
    if _is_rule(tokens):
        return _NO_FACT
    clause, offset = parse_clause(tokens, directives.operators), tokens[0].offset
    if clause == "end_of_file":
        return _THE_END
    while isinstance(clause, Compound) and clause.name == ":" and len(clause.arguments) == 2:
        module, clause = clause.arguments
        if not (isinstance(module, str) and module in directives.modules):
            return "it is a fact of another module"
    if isinstance(clause, str):
        return f.Atom(clause, ())
    if not isinstance(clause, Compound):
        raise Fault(f"a fact starts with a name, not {tokens[0].text!r}", offset)
    if clause.name in (",", ";", "|"):
        raise Fault(f"a stop should end each fact, not {clause.name!r}", offset)
    arguments = list(map(_values, clause.arguments))
    if prod(map(len, arguments)) > MAX_FACTS_PER_CLAUSE:
        raise Fault(f"its lists make more than {MAX_FACTS_PER_CLAUSE} facts", offset)
    return f.conjoin(f.Atom(clause.name, terms) for terms in product(*arguments))


def _is_rule(tokens: list[Token]) -> bool:
    """Rules are not parsed, as they may use the operators of any library."""
    in_arguments = 0
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.text in _NECKS and not in_arguments:
            return True
        if token.text == "(":
            # Parentheses may also stand around a whole rule: `(a :- b)`, `user:(a :- b)`.
            in_arguments += bool(in_arguments or (before and before.text not in (":", "(")))
        elif token.text == ")":
            in_arguments = max(0, in_arguments - 1)
    return False


def _values(term: Term) -> list[f.Term]:
    if isinstance(term, list):
        return [value for element in term for value in _values(element)]
    if isinstance(term, Fraction):
        return [Quantity(term)]
    return [f.Constant(term) if isinstance(term, str) else f.Symbol(_text(term))]


def _text(term: Term, *, is_operand: bool = False) -> str:
    """The same text for terms that are the same, however they were written."""
    match term:
        case Compound(name, [left, right]) if (name, "infix") in STANDARD_OPERATORS:
            text = f"{_text(left, is_operand=True)} {name} {_text(right, is_operand=True)}"
            return f"({text})" if is_operand else text
        case Compound(name, arguments):
            return f"{name}({', '.join(map(_text, arguments))})"
        case list(elements):
            return f"[{', '.join(map(_text, elements))}]"
    return str(_values(term)[0])
