"""First-order formulas in SMT-LIB, the language of Z3.

All things have one sort. A number is a thing with an `amount`; each dimension has an unknown
positive unit, so that metres and seconds do not compare. A count is an integer function, tied by
axioms to the members that have names.
"""

import re
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, count, permutations

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.logic.quantities import Quantity, by_dimension
from nelsp.logic.shapes import shape_of

MAX_SPELLED_COUNT = 3
"""Under a quantifier, a count up to this is spelled out with that many variables."""
MAX_COMPARED_COUNTS = 8
_PRELUDE = "(declare-sort Thing 0)", "(declare-fun amount (Thing) Real)"


@dataclass
class Piece:
    """The text of one formula, with what it needs beside it."""

    text: str = ""
    declarations: dict[str, None] = field(default_factory=dict)
    axioms: dict[str, None] = field(default_factory=dict)
    named: dict[Term, None] = field(default_factory=dict)
    counts: dict[f.Aggregate, None] = field(default_factory=dict)


class Encoder:
    """Gives the same symbols to the same things in all the formulas that it encodes."""

    def __init__(self) -> None:
        self._symbols: dict[Hashable, str] = {}
        self._variables = count(1)

    def piece(self, formula: Formula, *, generics: bool = False) -> Piece:
        """Unless `generics` makes them strict, generic statements say nothing here."""
        piece = Piece()
        piece.text = self._formula(formula if generics else _strict(formula), {}, piece)
        return piece

    def background(self, pieces: Iterable[Piece]) -> list[str]:
        """The commands that must come before the pieces are asserted."""
        whole = Piece()
        for piece in pieces:
            whole.declarations |= piece.declarations
            whole.axioms |= piece.axioms
            whole.named |= piece.named
            whole.counts |= piece.counts
        axioms = list(self._counting(whole))
        things, groups = by_dimension(whole.named)
        for numbers in groups or [[]]:
            if len(distinct := [self._thing(t, {}, whole) for t in (*things, *numbers)]) > 1:
                axioms.append(f"(distinct {' '.join(distinct)})")
        assertions = (f"(assert {axiom})" for axiom in (*whole.axioms, *axioms))
        return [*_PRELUDE, *whole.declarations, *assertions]

    def symbol(self, key: Hashable, hint: str) -> str:
        """A new symbol. The key is a term, a (predicate, arity), ("unit", base) or a shape."""
        stem = re.sub(r"[^A-Za-z0-9_.]", "_", hint)[:40]
        return f"{stem if stem[:1].isalpha() else 'c' + stem}!{len(self._symbols)}"

    def _apply(
        self, key: Hashable, hint: str, sort: str, arguments: list[str], piece: Piece
    ) -> str:
        if key not in self._symbols:
            self._symbols[key] = self.symbol(key, hint)
        symbol = self._symbols[key]
        domain = " ".join(["Thing"] * len(arguments))
        piece.declarations[f"(declare-fun {symbol} ({domain}) {sort})"] = None
        return f"({symbol} {' '.join(arguments)})" if arguments else symbol

    def _formula(self, formula: Formula, names: dict[Variable, str], piece: Piece) -> str:
        match formula:
            case f.Not(body):
                return f"(not {self._formula(body, names, piece)})"
            case f.And(parts) | f.Or(parts):
                word, empty = ("and", "true") if isinstance(formula, f.And) else ("or", "false")
                texts = [self._formula(part, names, piece) for part in parts] or [empty]
                return f"({word} {' '.join(texts)})" if texts[1:] else texts[0]
            case f.Implies(condition, body):
                both = (self._formula(part, names, piece) for part in (condition, body))
                return f"(=> {' '.join(both)})"
            case f.ForAll(variables, body) | f.Exists(variables, body):
                bound = {variable: f"x{next(self._variables)}" for variable in variables}
                sorted_ = " ".join(f"({name} Thing)" for name in bound.values())
                keyword = "forall" if isinstance(formula, f.ForAll) else "exists"
                return f"({keyword} ({sorted_}) {self._formula(body, names | bound, piece)})"
            case f.Extreme(operator=operator):
                return self._opaque(formula, operator, "Bool", names, piece)
            case f.Compare():
                return self._comparison(formula, names, piece)
            case f.Atom(predicate, args):
                for position, term in enumerate(args):
                    if _is_calculated(term):
                        value = Variable(f"_value{position}")
                        atom = f.Atom(predicate, (*args[:position], value, *args[position + 1 :]))
                        body = f.And((f.Compare("=", value, term), atom))
                        return self._formula(f.Exists((value,), body), names, piece)
                things = [self._thing(term, names, piece) for term in args]
                return self._apply((predicate, len(args)), predicate, "Bool", things, piece)

    def _comparison(self, comparison: f.Compare, names: dict[Variable, str], piece: Piece) -> str:
        sides = comparison.left, comparison.right
        if f.free_variables(comparison) and (spelled := spell_count(comparison, MAX_SPELLED_COUNT)):
            return self._formula(spelled, names, piece)
        numeric = comparison.operator != "=" or any(map(_is_calculated, sides))
        texts = ((self._number if numeric else self._thing)(side, names, piece) for side in sides)
        return f"({comparison.operator} {' '.join(texts)})"

    def _opaque(
        self,
        part: f.Extreme | f.Aggregate,
        hint: str,
        sort: str,
        names: dict[Variable, str],
        piece: Piece,
    ) -> str:
        shape, terms = shape_of(part)
        return self._apply(shape, hint, sort, [self._thing(t, names, piece) for t in terms], piece)

    def _thing(self, term: Term, names: dict[Variable, str], piece: Piece) -> str:
        if isinstance(term, Variable):
            return names[term]
        if isinstance(term, f.Aggregate):
            return self._opaque(term, "that", "Thing", names, piece)
        symbol = self._apply(term, str(term).strip("'@"), "Thing", [], piece)
        if not isinstance(term, f.Witness) and (not isinstance(term, f.Entity) or term.named):
            piece.named[term] = None
        if isinstance(term, Quantity):
            piece.axioms[f"(= (amount {symbol}) {self._number(term, names, piece)})"] = None
        return symbol

    def _number(self, term: Term, names: dict[Variable, str], piece: Piece) -> str:
        if isinstance(term, f.Arithmetic):
            operands = (self._number(side, names, piece) for side in (term.left, term.right))
            return f"({term.operator} {' '.join(operands)})"
        if isinstance(term, Quantity):
            factors = [_real(term.magnitude)]
            for base, power in term.dimension:
                unit = self._apply(("unit", base), base, "Real", [], piece)
                piece.axioms[f"(> {unit} 0.0)"] = None
                factors += [unit if power > 0 else f"(/ 1.0 {unit})"] * abs(power)
            return f"(* {' '.join(factors)})" if term.dimension else factors[0]
        if not (isinstance(term, f.Aggregate) and _is_calculated(term)):
            return f"(amount {self._thing(term, names, piece)})"
        if term.operator != "count":
            return self._opaque(term, term.operator, "Real", names, piece)
        if not f.free_variables(term) and len(term.variables) == 1:
            piece.counts[term] = None
        return f"(to_real {self._opaque(term, 'count', 'Int', names, piece)})"

    def _counting(self, whole: Piece) -> Iterator[str]:
        def text(formula: Formula) -> str:
            return self._formula(formula, {}, whole)

        named = [term for term in whole.named if isinstance(term, f.Entity | f.Constant)]
        numbers = list(whole.counts)
        for number in numbers:
            size, (member,) = self._number(number, {}, whole), number.variables
            ones = (f"(ite {text(f.instance(number, (thing,)))} 1.0 0.0)" for thing in named)
            listed = f"(+ 0.0 0.0 {' '.join(ones)})"
            unnamed = (f.Not(f.Compare("=", member, thing)) for thing in named)
            others = f.Exists((member,), f.conjoin((number.body, *unnamed)))
            yield f"(>= {size} {listed})"
            yield f"(= (> {size} {listed}) {text(others)})"
            yield f"(= (>= {size} 2.0) {text(_at_least(2, number))})"
        for part, other in permutations(numbers if len(numbers) <= MAX_COMPARED_COUNTS else [], 2):
            within = f.ForAll(
                part.variables, f.Implies(part.body, f.instance(other, part.variables))
            )
            yield f"(=> {text(within)} {text(f.Compare('<=', part, other))})"


def spell_count(comparison: f.Compare, limit: int) -> Formula | None:
    """A comparison of a count with a whole number up to `limit`, in plain first-order logic."""
    number, bound = comparison.left, comparison.right
    if not (isinstance(number, f.Aggregate) and isinstance(bound, Quantity)):
        return None
    if number.operator != "count" or len(number.variables) > 1 or bound.dimension:
        return None
    if bound.magnitude.denominator > 1 or not 0 <= bound.magnitude <= limit:
        return None
    reached, passed = (_at_least(int(bound.magnitude) + extra, number) for extra in (0, 1))
    return {
        ">=": reached,
        ">": passed,
        "<": f.Not(reached),
        "<=": f.Not(passed),
        "=": f.And((reached, f.Not(passed))),
    }[comparison.operator]


def _at_least(size: int, number: f.Aggregate) -> Formula:
    taken = set(f.parts_of(number, Variable))
    members = [f.fresh_variable("m", taken) for _ in range(size)]
    distinct = (f.Not(f.Compare("=", *pair)) for pair in combinations(members, 2))
    return f.exists(members, f.conjoin((*(f.instance(number, (m,)) for m in members), *distinct)))


def _is_calculated(term: Term) -> bool:
    return isinstance(term, f.Arithmetic) or (
        isinstance(term, f.Aggregate) and term.operator != "that"
    )


def _strict(formula: Formula) -> Formula:
    match formula:
        case f.ForAll(generic=True):
            return f.TRUE
        case f.Implies(condition, body):
            return f.Implies(condition, _strict(body))
        case f.And() | f.Or() | f.ForAll() | f.Exists():
            return f.map_children(formula, _strict)
    return formula


def _real(value: Fraction) -> str:
    size = f"{abs(value.numerator)}.0"
    size = size if value.denominator == 1 else f"(/ {size} {value.denominator}.0)"
    return size if value >= 0 else f"(- {size})"
