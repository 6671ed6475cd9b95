"""Compiles statements to facts and rules, each of which remembers its origin."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.shapes import slot
from nelsp.reasoning.prolog.clauses import Compiler, counted_shape
from nelsp.reasoning.prolog.conditions import is_flat
from nelsp.reasoning.prolog.possibilities import clauses_of
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.saturation.codes import Codes
from nelsp.reasoning.saturation.counts import Counts, Watch
from nelsp.reasoning.saturation.facts import MAX_ARITY
from nelsp.reasoning.saturation.rules import Literal, Rule, Ungrounded, rules_of

Part = tuple[int, int]
"""A statement, and one of its conjuncts."""
_CONJUNCTS = 2**32


@dataclass
class Addition:
    """What some statements bring, each item with its origin. That is 0 if no statement gives it."""

    facts: list[tuple[Literal, int]] = field(default_factory=list)
    rules: list[tuple[Rule, int]] = field(default_factory=list)
    watches: dict[int, Watch] = field(default_factory=dict)
    samples: list[tuple[Formula | None, int]] = field(default_factory=list)
    """For each generic statement, that something is a sample of just what it is about. Its rules
    apply only to such a thing. None if it has no rules, or another on the same things has none."""
    is_whole: bool = True
    """Else some strict part is left out."""


class Encoder:
    def __init__(self, codes: Codes, counts: Counts) -> None:
        self._codes, self._counts = codes, counts
        self._parts = array("q", [0])
        self._predicates: dict[str, int] = {}
        self._unsampled = set[str]()

    def part(self, origin: int) -> Part:
        return divmod(self._parts[origin], _CONJUNCTS)

    def predicate(self, atom: f.Atom) -> int:
        if (key := atom_key(atom)) not in self._predicates:
            self._predicates[key] = self._codes.predicate(self._codes.symbols.predicate("+" + key))
        return self._predicates[key]

    def shape(self, shaped: f.Atom | f.Extreme) -> int:
        """The predicate of a superlative, or of an atom with a content."""
        compiler = Compiler(self._codes.symbols)
        return 4 * compiler.literal(shaped, compiler.bind(f.free_variables(shaped)))[0].predicate

    def encoded(self, statements: Iterable[tuple[int, Formula]]) -> Addition:
        addition = Addition()
        for number, formula in statements:
            for n, part in enumerate(f.conjuncts(formula)):
                origin = len(self._parts)
                self._parts.append(number * _CONJUNCTS + n)
                if is_flat(part) and len(part.args) < MAX_ARITY:
                    literal = self.predicate(part), *map(self._codes.of_term, part.args)
                    addition.facts.append((literal, origin))
                elif isinstance(part, f.ForAll) and part.generic:
                    self._add_generic(part, origin, addition)
                else:
                    addition.is_whole &= self._add(part, origin, addition)
        return addition

    def _add(self, part: Formula, origin: int, addition: Addition) -> bool:
        """Says whether all of it could be added."""
        compiler = Compiler(self._codes.symbols)
        try:
            rules = rules_of(clauses_of(part, compiler), self._codes)
            addition.rules += ((rule, origin) for rule in rules)
            for counted in filter(None, map(counted_shape, compiler.counts)):
                found = self._counts.watch(*counted)
                if found and found[0].predicate not in addition.watches:
                    addition.watches[found[0].predicate] = found[0]
                    addition.rules += ((rule, 0) for rule in found[1])
        except Ungrounded:
            return False
        return True

    def _add_generic(self, generic: f.ForAll, origin: int, addition: Addition) -> None:
        if not isinstance(rule := generic.body, f.Implies):
            return
        variables = f.free_variables(rule.condition)
        renamed = f.substitute(rule.condition, {v: slot(n) for n, v in enumerate(variables)})
        mark = f.Atom(f"{{sample}}{renamed}", variables)
        if not self._add(f.ForAll(generic.variables, f.Implies(mark, rule.body)), origin, addition):
            self._unsampled.add(mark.predicate)
        sample = f.Exists(generic.variables, f.conjoin((mark, rule.condition)))
        addition.samples.append((None if mark.predicate in self._unsampled else sample, origin))
