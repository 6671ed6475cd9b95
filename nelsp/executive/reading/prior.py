"""The semantic prior: how well a logical form fits what the theory holds (Saparov 3.2).

Each relation in the form gives evidence: for it, if it is a known fact or its arguments are of the
kinds that it is known to take; against it, if they are of other kinds. The factor is a logistic
function of the sum. So it is below 1, and the same for all forms that the theory is silent about.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from math import exp, log, log1p
from typing import NamedTuple

from nelsp.executive.entities.names import Names
from nelsp.executive.entities.profiles import stated_atoms
from nelsp.executive.reading.usages import SAMPLE, Usages
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant
from nelsp.reasoning.statements.theory import Theory
from nelsp.translators.predicates import nouns

KNOWN_FACT, USUAL_KIND, ODD_KIND = 3.0, 1.25, -1.5
_NEUTRAL = -2.5
"""The log odds of a form without evidence."""
_WORST = -4.0
_BEARERS = 3

ArgumentKinds = Mapping[tuple[str, int], Mapping[str, float]]
"""For a predicate and a position, the induced probability of each kind of thing there."""


class Relation(NamedTuple):
    predicate: str
    args: tuple[Target, ...]


class _Thing(NamedTuple):
    entities: frozenset[f.Term]
    kinds: frozenset[str]
    facts: tuple[f.Atom, ...]


class SemanticPrior:
    """Scores a form against the theory, in a time that does not grow with the theory."""

    def __init__(
        self, theory: Theory, names: Names, usages: Usages, induced: Callable[[], ArgumentKinds]
    ) -> None:
        self._theory, self._names, self._usages, self._induced = theory, names, usages, induced

    def log_factor(self, form: Form, things: dict[str, _Thing]) -> float:
        """`things` remembers names among the rival forms of one sentence."""
        evidence = sum(self._evidence(relation, things) for relation in relations(form))
        return -log1p(exp(-_NEUTRAL - max(evidence, _WORST)))

    def likely_kinds(self, form: Form, name: str) -> list[str]:
        """The kinds of thing that the relations of the form expect where the name stands."""
        kinds: Counter[str] = Counter()
        for relation in relations(form):
            usages = self._usages.of(relation.predicate, len(relation.args))
            for arg, usage in zip(relation.args, usages, strict=True):
                if _name(arg) == name:
                    kinds.update(usage.kinds)
        return [kind for kind, _ in kinds.most_common(3)]

    def _evidence(self, relation: Relation, known: dict[str, _Thing]) -> float:
        things = [self._thing(arg, known) for arg in relation.args]
        for fact in (fact for thing in things for fact in thing.facts):
            if (fact.predicate, len(fact.args)) == (relation.predicate, len(things)) and all(
                arg in thing.entities for arg, thing in zip(fact.args, things, strict=True)
            ):
                return KNOWN_FACT
        if not any(thing.kinds for thing in things):
            return 0.0
        evidence, induced = 0.0, self._induced()
        usages = self._usages.of(relation.predicate, len(things))
        for position, (thing, usage) in enumerate(zip(things, usages, strict=True)):
            if not thing.kinds:
                continue
            expected = induced.get((relation.predicate, position), {})
            if not thing.kinds.isdisjoint(usage.kinds) or not thing.kinds.isdisjoint(expected):
                evidence += USUAL_KIND
            else:
                doubts = (log(max(1 - probability, 0.01)) for probability in expected.values())
                evidence += min([ODD_KIND * usage.is_settled, *doubts])
        return evidence

    def _thing(self, target: Target, known: dict[str, _Thing]) -> _Thing:
        said = frozenset(nouns(target) if isinstance(target, Form) else ())
        if (name := _name(target)) is None:
            return _Thing(frozenset(), said, ())
        if name not in known:
            known[name] = self._named(name)
        return known[name]._replace(kinds=known[name].kinds | said)

    def _named(self, name: str) -> _Thing:
        names, theory = self._names, self._theory
        bearers = [*names.with_longer_name(name), *names.with_name(name)][-_BEARERS:]
        entities = frozenset(map(theory.representative, bearers))
        facts = tuple(
            atom
            for entity in entities
            for number in [*islice(theory.about.get(entity, ()), SAMPLE)]
            for atom in stated_atoms(theory.premises[number].formula)
        )
        kinds = (
            fact.predicate for fact in facts if len(fact.args) == 1 and fact.args[0] in entities
        )
        return _Thing(entities, frozenset(kinds), facts)


def relations(node: Form, roles: tuple[tuple[str, Target], ...] = ()) -> Iterator[Relation]:
    """The relations that a form states, ignoring its quantifiers and negations."""
    given = dict(roles) | {edge.label: edge.target for edge in node.edges}
    core = tuple(given[role] for role in ("arg1", "arg2") if role in given)
    head = node.concept()
    verb = f"{tense}.{head}" if (tense := node.concept("tense")) else head
    itself = given.get("itself", node)
    if len(core) == 2 and verb and head != "be":
        yield Relation(verb, core)
    for edge in node.edges:
        label, target = edge.label, edge.target
        passed: tuple[tuple[str, Target], ...] = ()
        if label in ("arg1_of", "arg2_of"):
            passed = ((label.removesuffix("_of"), itself),)
        elif label == "arg2" and head == "be" and _name(core[0]):
            passed = (("itself", core[0]),)
        elif label not in ("arg1", "arg2", "name") and _is_thing(target):
            if core:
                yield Relation(f"{verb}.{label}", (*core, target))
            else:
                yield Relation(f"{head}.of" if label == "of" else label, (itself, target))
        if isinstance(target, Form):
            yield from relations(target, passed)


def _is_thing(target: Target) -> bool:
    if isinstance(target, Form):
        return target.has("type", "name") and not target.has("arg1", "arg2")
    return isinstance(target, Constant)


def _name(target: Target) -> str | None:
    name = target.target("name") if isinstance(target, Form) else target
    return name.name if isinstance(name, Constant) else None
