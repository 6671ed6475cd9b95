"""Reads back what `show_formula` printed, nearly ten times quicker than the grammar does."""

import re
from fractions import Fraction

from nelsp.logic.formulas cimport unquoted
from nelsp.logic.formulas cimport And, Atom, Entity, Exists, ForAll, Implies, Variable
from nelsp.logic.formulas import (
    FALSE, TRUE, Aggregate, Arithmetic, Compare, Constant, Extreme, Formula, Not, Or, Symbol, Term,
)
from nelsp.logic.quantities import Quantity

# The printer puts spaces around each operator, and none before the bracket of a predicate.
_TOKEN = re.compile(
    r"""[^\W\d]\w*(?:(?:\.\w+)*\(|\{)? | \#\??\d+ | -?\d[\d./]* | -> | [<>!]=
    | `(?:\\.|[^`\\])*`\(? | '(?:\\.|[^'\\])*' | "(?:\\.|[^"\\])*" | \S""",
    re.VERBOSE,
)
cdef int MAX_DEPTH = 4000

cdef enum Strength:
    NONE, IMPLICATION, DISJUNCTION, CONJUNCTION, COMPARISON, SUM, PRODUCT, TIGHT

cdef dict _STRENGTHS = {
    "->": IMPLICATION, "|": DISJUNCTION, "&": CONJUNCTION,
    **dict.fromkeys(("=", "!=", "<", "<=", ">", ">="), COMPARISON),
    "+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT,
}
cdef frozenset _FORMULAS = frozenset(Formula.__args__), _TERMS = frozenset(Term.__args__)


def read_formula(str text):
    cdef _Reader reader = _Reader()
    reader.tokens = [*_TOKEN.findall(text), " "]
    try:
        formula = reader.formula(IMPLICATION)
        reader.expect(" ")
    except (ValueError, IndexError, RecursionError, ZeroDivisionError) as error:
        raise ValueError(f"{text[:40]!r} is no printed formula") from error
    return formula


cdef _among(frozenset kinds, part):
    if type(part) not in kinds:
        raise ValueError(part)
    return part


cdef class _Reader:
    cdef list tokens
    cdef Py_ssize_t position
    cdef int depth

    cdef str take(self):
        self.position += 1
        return self.tokens[self.position - 1]

    cdef bint accept(self, str token) except -1:
        cdef bint is_next = self.tokens[self.position] == token
        self.position += is_next
        return is_next

    cdef expect(self, str token):
        if not self.accept(token):
            raise ValueError(token)

    cdef formula(self, int least):
        return _among(_FORMULAS, self.expression(least))

    cdef term(self, int least):
        return _among(_TERMS, self.expression(least))

    cdef expression(self, int least):
        """As far as operators reach that are at least so strong."""
        cdef int strength
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise RecursionError
        left = self.operand(self.take())
        while (strength := _STRENGTHS.get(self.tokens[self.position], NONE)) >= least:
            left = self.operation(left, self.take(), strength)
        self.depth -= 1
        return left

    cdef operation(self, left, str operator, int strength):
        if strength == IMPLICATION:
            return Implies(_among(_FORMULAS, left), self.formula(IMPLICATION))
        if strength < COMPARISON:
            parts = [_among(_FORMULAS, left), self.formula(strength + 1)]
            while self.accept(operator):
                parts.append(self.formula(strength + 1))
            return (And if strength == CONJUNCTION else Or)(tuple(parts))
        sides = _among(_TERMS, left), self.term(strength + 1)
        if operator == "!=":
            return Not(Compare("=", *sides))
        return (Compare if strength == COMPARISON else Arithmetic)(operator, *sides)

    cdef operand(self, str token):
        cdef Py_UCS4 first = token[0], last = token[-1]
        if first == "#":
            return Entity(int(token.lstrip("#?")), "?" not in token)
        if first == "(":
            return self.closed(self.expression(IMPLICATION), ")")
        if last == "(":
            return Atom(_word(token[:-1]), self.arguments())
        if last == "{":
            return self.braced(token[:-1])
        if first == "~":
            return Not(self.formula(TIGHT))
        if first == "@":
            return Symbol(_word(self.take()))
        if first == "'" and len(token) > 1:
            return Constant(unquoted(token))
        if first == "-" or first.isdecimal():
            has_unit = self.tokens[self.position].startswith('"')
            return Quantity(Fraction(token), unquoted(self.take()) if has_unit else "")
        if token in ("true", "false"):
            return TRUE if token == "true" else FALSE
        if token in ("forall", "generally", "exists") and _is_name(self.tokens[self.position]):
            bound = self.variables("."), self.formula(IMPLICATION)
            return Exists(*bound) if token == "exists" else ForAll(*bound, token == "generally")
        return Variable(_name(token))

    cdef tuple arguments(self):
        if self.accept(")"):
            return ()
        terms = [self.term(SUM)]
        while self.accept(","):
            terms.append(self.term(SUM))
        return self.closed(tuple(terms), ")")

    cdef braced(self, str operator):
        variables, body = self.variables(":"), self.formula(IMPLICATION)
        if not self.accept(";"):
            return self.closed(Aggregate(variables, body, operator), "}")
        measure = self.closed(self.formula(IMPLICATION), "}")
        self.expect("(")
        return Extreme(variables, body, measure, self.closed(self.term(SUM), ")"), operator)

    cdef tuple variables(self, str end):
        found = []
        while not self.accept(end):
            found.append(Variable(_name(self.take())))
        return tuple(found)

    cdef closed(self, part, str bracket):
        self.expect(bracket)
        return part


cdef bint _is_name(str token):
    cdef Py_UCS4 first = token[0]
    return first == "_" or first.isalnum()


cdef str _name(str token):
    if not _is_name(token):
        raise ValueError(token)
    return token


cdef str _word(str token):
    return unquoted(token) if token.startswith("`") else _name(token)
