"""A thing's kinds, places and dates, as far as they help to tell namesakes apart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

from nelsp.executive.entities.memo import Memo
from nelsp.executive.entities.names import Names
from nelsp.executive.entities.signs import Signs, signs_of
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import signature_of
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.statements.theory import Theory
from nelsp.translators.normal.times import NOT_AFTER, NOT_BEFORE

_STATEMENTS_CONSULTED = 25
_RULES_CONSULTED = 60
_PLACES_CONSULTED = 12


@dataclass(frozen=True)
class Profile:
    kinds: frozenset[str]
    homes: frozenset[Entity]
    words: frozenset[str]
    """All the nouns and adjectives that are said of it."""
    dates: frozenset[tuple[str, Fraction, Fraction]]
    """Each verb that happens to it just once, with the first and the last day that it may be."""

    @property
    def is_classified(self) -> bool:
        return bool(self.words)

    @property
    def is_telling(self) -> bool:
        return bool(self.kinds or self.homes or self.dates)


class Profiler:
    """Follows only rules with a single condition, which is quick and enough for this."""

    def __init__(self, theory: Theory, names: Names) -> None:
        self._theory, self._names = theory, names
        self._known: dict[Entity, tuple[list[int], Profile]] = {}
        """Each profile, with the statements that it was made from."""
        self._in_theory: Callable[[Entity], Profile] = self._look_up
        self._chain: Callable[[Entity], list[Entity]] = self._climb
        self._said = Memo[tuple[Entity, Formula | f.Which], Profile](
            lambda pair: self._profile(pair[0], stated_atoms(pair[1]))
        )
        self._implied: dict[tuple[str, int], list[f.Atom]] = {}
        self._implications = Memo[int, list[tuple[f.Atom, f.Atom]]](
            lambda number: list(_implications(theory.peek(number)))
        )
        self._rules: dict[str, list[tuple[f.Atom, f.Atom]]] = {}
        self._users = defaultdict[str, set[tuple[str, int]]](set)
        """For each key of `_rules`, the entries of `_implied` that rest on it."""
        self._revisions, self._vocabulary = len(theory.revised), theory.vocabulary

    @property
    def signs(self) -> Signs:
        return signs_of(self._theory.vocabulary.namesakes)

    def in_formula(self, entity: Entity, formula: Formula | f.Which) -> Profile:
        self._refresh()
        return self._said[entity, formula]

    def in_theory(self, entity: Entity) -> Profile:
        """From the first statements about it, and the one that opens its article."""
        return self._in_theory(entity)

    @contextmanager
    def steady(self) -> Iterator[None]:
        """While no statement or mention is added, nothing needs to be looked up twice."""
        before = self._in_theory, self._chain
        self._in_theory, self._chain = (
            Memo(self._look_up).__getitem__,
            Memo(self._climb).__getitem__,
        )
        try:
            yield
        finally:
            self._in_theory, self._chain = before

    def _look_up(self, entity: Entity) -> Profile:
        theory, bearer = self._theory, self._names.bearers.get(entity)
        about = theory.about.get(entity, {})
        numbers = [*islice(about, _STATEMENTS_CONSULTED)]
        numbers += [bearer.opening] if bearer and bearer.opening and bearer.opening in about else []
        self._refresh()
        if self._known.get(entity, [None])[0] != numbers:
            atoms = (a for n in numbers for a in stated_atoms(theory.current(n)))
            profile = self._profile(entity, atoms)
            if not numbers:
                return profile
            self._known[entity] = numbers, profile
        return self._known[entity][1]

    def chain_of_homes(self, part: Entity) -> list[Entity]:
        """Its homes, their homes, and so on for a short way."""
        return self._chain(part)

    def _climb(self, part: Entity) -> list[Entity]:
        places = [self._theory.representative(part)]
        for place in islice(places, _PLACES_CONSULTED):
            homes = sorted(self.in_theory(place).homes, key=lambda home: home.id)
            places += (home for home in homes if home not in places)
        return places[1:]

    def _refresh(self) -> None:
        """Most new rules change no consequence, and then the profiles stand."""
        if self._vocabulary is not self._theory.vocabulary:
            self._vocabulary, self._implied, self._known = self._theory.vocabulary, {}, {}
            self._users.clear()
            self._said.clear()
        if self._revisions == len(revised := self._theory.revised):
            return
        keys, self._revisions = self._rules.keys() & revised[self._revisions :], len(revised)
        changed = [key for key in keys if self._rules.pop(key) != self._rules_on(key)]
        for user in {user for key in changed for user in self._users[key]}:
            before, self._implied[user] = self._implied[user], self._follow(*user)
            if before != self._implied[user]:
                self._known = {}
                self._said.clear()

    def _profile(self, entity: Entity, atoms: Iterable[f.Atom]) -> Profile:
        stated = list(atoms)
        own = [atom for atom in stated if entity in atom.args]
        kinds, homes = set(), set()
        for atom in own:
            for pattern in self.consequences(atom):
                args = [atom.args[int(a.name)] for a in pattern.args if isinstance(a, Variable)]
                if args == [entity]:
                    kinds.add(pattern.predicate)
                elif len(args) == 2 and args[0] == entity and isinstance(args[1], Entity):
                    homes.add(args[1])
        words = (atom.predicate.removeprefix("past.") for atom in own if len(atom.args) == 1)
        dates = _dates(entity, own, stated, self.signs.date)
        return Profile(frozenset(kinds), frozenset(homes), frozenset(words), frozenset(dates))

    def _rules_on(self, key: str) -> list[tuple[f.Atom, f.Atom]]:
        """Each atom that a stated rule concludes from one with this predicate alone."""
        if key not in self._rules:
            numbers = [*islice((n for n in self._theory.rules_on(key) if n > 0), _RULES_CONSULTED)]
            pairs = (pair for number in numbers for pair in self._implications[number])
            self._rules[key] = [pair for pair in pairs if atom_key(pair[0]) == key]
        return self._rules[key]

    def consequences(self, atom: f.Atom) -> list[f.Atom]:
        """The kinds and locations that follow, with numbers in place of the atom's arguments."""
        self._refresh()
        key = atom.predicate, len(atom.args)
        if key not in self._implied:
            self._implied[key] = self._follow(*key)
        return self._implied[key]

    def _follow(self, predicate: str, arity: int) -> list[f.Atom]:
        name = predicate.removeprefix("past.")
        start = f.Atom(name, tuple(Variable(str(n)) for n in range(arity)))
        found = [start]
        if name.endswith(".of"):
            found.append(f.Atom(name.removesuffix(".of"), start.args[:1]))
        for known in found:
            self._users[atom_key(known)].add((predicate, arity))
            for condition, conclusion in self._rules_on(atom_key(known)):
                values: dict[Term, Term] = dict(zip(condition.args, known.args, strict=True))
                general = all(isinstance(a, Variable) and a in values for a in conclusion.args)
                new = f.substitute(conclusion, values)
                if general and f.substitute(condition, values) == known and new not in found:
                    found.append(new)
        telling = self._theory.vocabulary.kinds | self.signs.place
        return [atom for atom in found if atom.predicate in telling]


def _dates(
    entity: Entity, own: list[f.Atom], stated: list[f.Atom], verbs: frozenset[str]
) -> Iterator[tuple[str, Fraction, Fraction]]:
    for atom in (atom for atom in own if atom.args[0] == entity and ".time" in atom.predicate):
        signature = signature_of(atom.predicate, len(atom.args))
        verb = signature.event.removeprefix("past.") if signature else ""
        if signature and verb in verbs and "time" in signature.roles:
            time = atom.args[signature.roles.index("time")]
            bounds = {
                other.predicate: day.value
                for other in stated
                if other.args[:1] == (time,) and isinstance(day := other.args[-1], Quantity)
            }
            if NOT_BEFORE in bounds and NOT_AFTER in bounds:
                yield verb, bounds[NOT_BEFORE], bounds[NOT_AFTER]


def _implications(statement: Formula) -> Iterator[tuple[f.Atom, f.Atom]]:
    for rule in f.conjuncts(statement):
        for part in f.conjuncts(rule.body) if isinstance(rule, f.ForAll) else ():
            match part:
                case f.Implies(f.Atom() as condition, body):
                    yield from ((condition, atom) for atom in stated_atoms(body))


def stated_atoms(formula: Formula | f.Which) -> Iterator[f.Atom]:
    """The atoms that hold if the formula does."""
    if isinstance(formula, f.Atom):
        yield formula
    elif isinstance(formula, f.And | f.Exists | f.Which):
        for part in f.children(formula):
            yield from stated_atoms(part)  # type: ignore[arg-type]
