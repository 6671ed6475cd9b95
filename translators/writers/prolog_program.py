"""Writes the Horn part of a theory as a program for SWI-Prolog, and says what it leaves out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.quantities import Quantity
from nelsp.translators.writers.elementary import as_rule
from nelsp.translators.writers.statements import Statement, Symbols, comments, second_names

# What a program may not define, and hooks that Prolog would call.
_RESERVED = """
abolish acyclic_term arg asserta assertz at_end_of_stream atom atom_chars atom_codes atom_concat
atom_length atomic bagof call callable catch char_code char_conversion clause close compare compound
copy_term current_char_conversion current_input current_op current_output current_predicate
current_prolog_flag discontiguous dynamic fail false findall float flush_output functor get_byte
get_char get_code ground halt initialization integer is keysort length message_queue_create
message_queue_destroy message_queue_property multifile mutex_create mutex_destroy mutex_lock
mutex_property mutex_trylock mutex_unlock nl nonvar number number_chars number_codes numbervars once
op open peek_byte peek_char peek_code phrase predicate_property put_byte put_char put_code read
read_term repeat retract retractall set_input set_output set_prolog_flag set_stream_position setof
sort stream_property sub_atom subsumes_term term_variables thread_create thread_detach
thread_get_message thread_peek_message thread_property thread_self thread_send_message thread_signal
throw true unify_with_occurs_check var with_mutex write write_canonical write_term writeq
begin_of_file end_of_file exception expand_answer expand_query file_search_path goal_expansion
library_directory message_hook message_property portray prolog_file_type prolog_list_goal
prolog_load_file resource term_expansion thread_message_hook table start_tabling use_module
string rational nelsp_order nelsp_differ nelsp_named nelsp_second_name
"""
_ORDER = """\
nelsp_order(Test, A, B) :- rational(A), rational(B), call(Test, A, B).
nelsp_order(Test, quantity(A, U), quantity(B, U)) :- rational(A), rational(B), call(Test, A, B)."""
_DIFFER = """\
% Only names differ for certain, and numbers with one unit. A thing without a name may be any.
:- dynamic nelsp_second_name/1.
nelsp_differ(A, B) :- nelsp_named(A, K), nelsp_named(B, L), A \\== B,
    \\+ ( K = unit(U), L = unit(V), U \\== V ).
nelsp_named(A, name) :- atom(A), \\+ nelsp_second_name(A).
nelsp_named(A, name) :- ground(A), A = concept(_).
nelsp_named(A, unit(1)) :- rational(A).
nelsp_named(A, unit(U)) :- ground(A), A = quantity(_, U)."""
_DENIED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@dataclass(frozen=True)
class _Clause:
    head: Formula
    body: tuple[Formula, ...]


def write_prolog(statements: Iterable[Statement], remarks: Iterable[str] = ()) -> str:
    program, statements = _Program(), list(statements)
    for statement in statements:
        program.add(statement)
    return program.text(remarks, second_names(statements))


class _Program:
    def __init__(self) -> None:
        self._predicates = Symbols(_RESERVED.split())
        self._numbers = count(1)
        self._clauses: dict[str, dict[str, None]] = defaultdict(dict)
        """By predicate indicator."""
        self._tabled: set[str] = set()
        self._left_out: list[str] = []
        self._compares = self._differs = False

    def add(self, statement: Statement) -> None:
        clauses = list(self._split(as_rule(statement.formula), (), top=True))
        written = [clause for clause in clauses if _is_horn(clause)]
        for clause in written:
            self._write(clause)
        if len(written) < len(clauses):
            extent = "Left out in part" if written else "Left out"
            self._left_out.append(f"{extent}: {statement.formula}")

    def text(self, remarks: Iterable[str], second: Iterable[f.Constant]) -> str:
        lines = [":- encoding(utf8).", *comments("%", *remarks, *self._left_out)]
        for indicator, clauses in self._clauses.items():
            # Tabling ends symmetric and transitive rules. An empty predicate must fail quietly.
            declaration = "table" if indicator in self._tabled else "dynamic"
            lines += ["", f":- {declaration} {indicator}.", *clauses]
        if self._compares:
            lines += ["", _ORDER]
        if self._differs:
            lines += [
                "",
                _DIFFER,
                *sorted(f"nelsp_second_name({_quoted(c.name)})." for c in second),
            ]
        return "\n".join(lines)

    def _split(
        self, formula: Formula, body: tuple[Formula, ...], *, top: bool
    ) -> Iterator[_Clause]:
        """Clauses that together say what the formula does. Some may be no Horn clauses."""
        match formula:
            case f.And(parts):
                for part in parts:
                    yield from self._split(part, body, top=top)
            case f.ForAll(generic=False):
                yield from self._split(self._opened(formula), body, top=False)
            case f.Exists(variables) if top:
                things = [f.Witness(next(self._numbers)) for _ in variables]
                yield from self._split(f.instance(formula, things), body, top=True)
            case f.Implies(condition, conclusion):
                yield from self._split(conclusion, (*body, self._goal(condition)), top=top)
            case f.Not(f.Or(parts)):
                yield from self._split(f.And(tuple(map(f.opposite, parts))), body, top=top)
            case f.Not(f.Exists(variables, denied)):
                yield from self._split(f.ForAll(variables, f.opposite(denied)), body, top=top)
            case f.Not(f.And(parts)) if parts:
                *others, last = sorted(parts, key=lambda part: not _is_comparison(part))
                rule = f.Implies(f.conjoin(others), f.opposite(last))
                yield from self._split(rule, body, top=top)
            case f.Not(f.Compare("=") as equation) if _has_atom(goals := f.conjoin(body)):
                yield from self._split(f.Not(f.conjoin((equation, goals))), (), top=top)
            case _:
                yield _Clause(formula, tuple(g for goal in body for g in f.conjuncts(goal)))

    def _opened(self, binder: f.Binder) -> Formula:
        return f.instance(binder, [Variable(f"#{next(self._numbers)}") for _ in binder.variables])

    def _goal(self, condition: Formula) -> Formula:
        """The condition without its existential quantifiers."""
        match condition:
            case f.Exists():
                return self._goal(self._opened(condition))
            case f.And(parts):
                return f.conjoin(map(self._goal, parts))
            case f.Or(parts):
                return f.Or(tuple(map(self._goal, parts)))
        return condition

    def _write(self, clause: _Clause) -> None:
        parts = (part for formula in (clause.head, *clause.body) for part in f.walk(formula))
        uses = Counter(part for part in parts if isinstance(part, Variable))
        names = {v: f"X{n}" if uses[v] > 1 else "_" for n, v in enumerate(uses, start=1)}
        indicator, head = self._literal(clause.head, names)
        if clause.body:
            self._tabled.add(indicator)
            head += f" :- {self._body(f.And(clause.body), names)}"
        self._clauses[indicator][f"{head}."] = None

    def _body(self, goal: Formula, names: dict[Variable, str]) -> str:
        match goal:
            case f.And(parts):
                ordered = sorted(parts, key=_is_test)
                return ", ".join(self._body(part, names) for part in ordered) or "true"
            case f.Or(parts):
                return f"({' ; '.join(self._body(part, names) for part in parts) or 'fail'})"
            case f.Compare("=", left, right):
                return f"{self._term(left, names)} = {self._term(right, names)}"
            case f.Compare(order, left, right):
                self._compares = True
                sides = ", ".join(self._term(side, names) for side in (left, right))
                return f"nelsp_order({order.replace('<=', '=<')}, {sides})"
            case f.Not(f.Compare("=", left, right)):
                self._differs = True
                return f"nelsp_differ({self._term(left, names)}, {self._term(right, names)})"
            case f.Not(f.Compare(order, left, right)):
                return self._body(f.Compare(_DENIED[order], left, right), names)
        return self._literal(goal, names)[1]

    def _literal(self, literal: Formula, names: dict[Variable, str]) -> tuple[str, str]:
        """The predicate's indicator, and the text."""
        atom = literal.body if isinstance(literal, f.Not) else literal
        assert isinstance(atom, f.Atom)
        wanted = atom.predicate if atom is literal else f"not_{atom.predicate}"
        # Punctuation and `$` start Prolog's own predicates.
        wanted = wanted if wanted[:1].isalpha() else f"p_{wanted}"
        word = self._predicates.give((atom.predicate, atom is literal), wanted)
        # In quotes, a word such as `mod` is never an operator.
        name, quoted = _atom(word), _quoted(word)
        indicator = f"{quoted}/{len(atom.args)}"
        self._clauses.setdefault(indicator, {})
        arguments = ", ".join(self._term(term, names) for term in atom.args)
        return indicator, f"{name}({arguments})" if arguments else quoted

    def _term(self, term: Term, names: dict[Variable, str]) -> str:
        match term:
            case Variable():
                return names[term]
            case Quantity(dimension=()):
                return _number(term.magnitude)
            case Quantity():
                unit = " * ".join(u if n == 1 else f"{u}^{n}" for u, n in term.dimension)
                return f"quantity({_number(term.magnitude)}, {_atom(unit)})"
            case f.Constant(name):
                return _quoted(name)
            case f.Symbol(name):
                return f"concept({_atom(name)})"
            case f.Entity(number):
                return f"thing({number})"
        assert isinstance(term, f.Witness)
        return f"witness({term.id})"


def _is_horn(clause: _Clause) -> bool:
    def is_literal(formula: Formula) -> bool:
        return isinstance(formula.body if isinstance(formula, f.Not) else formula, f.Atom)

    def is_goal(formula: Formula) -> bool:
        if isinstance(formula, f.And | f.Or):
            return all(map(is_goal, formula.parts))
        return _is_comparison(formula) or is_literal(formula)

    parts = f.walk(f.And((clause.head, *clause.body)))
    computed = any(isinstance(part, f.Aggregate | f.Arithmetic) for part in parts)
    return is_literal(clause.head) and all(map(is_goal, clause.body)) and not computed


def _is_comparison(formula: Formula) -> bool:
    return isinstance(formula.body if isinstance(formula, f.Not) else formula, f.Compare)


def _has_atom(formula: Formula) -> bool:
    return any(isinstance(part, f.Atom) for part in f.conjuncts(formula))


def _is_test(goal: Formula) -> bool:
    """Whether it needs its variables bound, as all comparisons but an equation do."""
    if isinstance(goal, f.And | f.Or):
        return any(map(_is_test, goal.parts))
    return _is_comparison(goal) and not (isinstance(goal, f.Compare) and goal.operator == "=")


def _number(value: Fraction) -> str:
    return str(value).replace("/", "r")


def _atom(name: str) -> str:
    return name if re.fullmatch(r"[a-z][A-Za-z0-9_]*", name) else _quoted(name)


def _quoted(name: str) -> str:
    text = name.replace("\\", "\\\\").replace("'", "\\'")
    return "'" + "".join(c if c.isprintable() else f"\\x{ord(c):x}\\" for c in text) + "'"
