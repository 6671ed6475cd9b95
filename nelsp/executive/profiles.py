"""What kind of place a thing is and where it lies, as far as that helps to tell namesakes apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term, Variable
from nelsp.reasoning.theory import Theory

_STATEMENTS_CONSULTED = 25


@dataclass(frozen=True)
class Profile:
    kinds: frozenset[str]
    homes: frozenset[Entity]
    is_classified: bool
    """Whether any noun or adjective is said of it."""


class Profiler:
    """Follows only rules with a single condition, which is quick and enough for this."""

    def __init__(self, theory: Theory) -> None:
        self._theory = theory
        self._rules: dict[tuple[str, int], list[tuple[f.Atom, f.Atom]]] = defaultdict(list)
        self._implied: dict[tuple[str, int], list[f.Atom]] = {}
        self._learned: set[int] = set()

    def in_formula(self, entity: Entity, formula: Formula | f.Which) -> Profile:
        return self._profile(entity, stated_atoms(formula))

    def in_theory(self, entity: Entity) -> Profile:
        theory = self._theory
        numbers = islice(theory.about.get(entity, ()), _STATEMENTS_CONSULTED)
        return self._profile(
            entity, (a for n in numbers for a in stated_atoms(theory.premises[n].formula))
        )

    def _profile(self, entity: Entity, atoms: Iterable[f.Atom]) -> Profile:
        self._learn()
        kinds, homes, is_classified = set(), set(), False
        for atom in atoms:
            is_classified |= atom.args == (entity,)
            for pattern in self._consequences(atom) if entity in atom.args else ():
                args = [atom.args[int(a.name)] for a in pattern.args if isinstance(a, Variable)]
                if args == [entity]:
                    kinds.add(pattern.predicate)
                elif len(args) == 2 and args[0] == entity and isinstance(args[1], Entity):
                    homes.add(args[1])
        return Profile(frozenset(kinds), frozenset(homes), is_classified)

    def _learn(self) -> None:
        theory = self._theory
        if len(self._learned) == len(theory.general):
            return
        for number in theory.general.keys() - self._learned:
            for rule in f.conjuncts(theory.premises[number].formula):
                for part in f.conjuncts(rule.body) if isinstance(rule, f.ForAll) else ():
                    if isinstance(part, f.Implies) and isinstance(
                        condition := part.condition, f.Atom
                    ):
                        key = condition.predicate, len(condition.args)
                        self._rules[key] += [(condition, atom) for atom in stated_atoms(part.body)]
        self._learned, self._implied = set(theory.general), {}

    def _consequences(self, atom: f.Atom) -> list[f.Atom]:
        """The kinds and locations that follow, with numbers in place of the atom's arguments."""
        key = atom.predicate, len(atom.args)
        if key not in self._implied:
            name = atom.predicate.removeprefix("past.")
            start = f.Atom(name, tuple(Variable(str(n)) for n in range(len(atom.args))))
            found = [start]
            if name.endswith(".of"):
                found.append(f.Atom(name.removesuffix(".of"), start.args[:1]))
            for known in found:
                for condition, conclusion in self._rules.get(
                    (known.predicate, len(known.args)), ()
                ):
                    values: dict[Term, Term] = dict(zip(condition.args, known.args, strict=True))
                    general = all(isinstance(a, Variable) and a in values for a in conclusion.args)
                    new = f.substitute(conclusion, values)
                    if general and f.substitute(condition, values) == known and new not in found:
                        found.append(new)
            kinds = self._theory.vocabulary.kinds
            self._implied[key] = [a for a in found if a.predicate == "in" or a.predicate in kinds]
        return self._implied[key]


def stated_atoms(formula: Formula | f.Which) -> Iterator[f.Atom]:
    """The atoms that hold if the formula does."""
    if isinstance(formula, f.Atom):
        yield formula
    elif isinstance(formula, f.And | f.Exists | f.Which):
        for part in f.children(formula):
            yield from stated_atoms(part)  # type: ignore[arg-type]
