"""Truths that come with a predicate's name or with an operator.

Flat events need them to mean what events with roles would: whoever runs through a place runs.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations

from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.logic.shapes import shape_of, slot
from nelsp.logic.vocabulary import (
    TENSES,
    Signature,
    Vocabulary,
    role_predicate,
    signature_of,
    split_predicate,
)

_X, _V, _W, _EVENT = Variable("x"), Variable("v"), Variable("w"), Variable("e")


class Postulates:
    """Gives each postulate once, when the last of the predicates in it is first seen."""

    def __init__(self) -> None:
        self._seen: set[Hashable] = set()
        self._signatures: dict[Signature, list[Signature]] = defaultdict(list)
        """Under each choice of their roles, of which the empty one lists all of an event."""
        self._compared: dict[str, list[str]] = defaultdict(list)

    def needed_by(self, formula: f.Expression, vocabulary: Vocabulary) -> list[Formula]:
        found = self.of_predicates(formula, vocabulary)
        for shaped in filter(None, map(_shaped, f.walk(formula))):
            if self._is_new(shape_of(shaped)[0]):
                found += _of_shape(shaped)
        return found

    def of_predicates(self, formula: f.Expression, vocabulary: Vocabulary) -> list[Formula]:
        found: list[Formula] = []
        for part in f.walk(formula):
            if isinstance(part, f.Atom) and (part.predicate, len(part.args)) not in self._seen:
                found += self._of_predicate(part.predicate, len(part.args), vocabulary)
                self.take_as_given(part.predicate, len(part.args), vocabulary)
        return found

    def take_as_given(self, predicate: str, arity: int, vocabulary: Vocabulary) -> None:
        """Note a predicate whose postulates the theory has."""
        if not self._is_new((predicate, arity)):
            return
        concept, named = split_predicate(predicate)
        if signature := signature_of(predicate, arity):
            for part in _with_fewer_roles(signature):
                self._signatures[part].append(signature)
        elif len(named) == 2 and named[0] == "as" and arity == 1 and concept in vocabulary.scales:
            self._compared[named[1]].append(concept)

    def for_question(self, question: f.Expression) -> list[Formula]:
        """Those of the counts and superlatives that no statement has. They are not noted."""
        shaped = {shape_of(x)[0]: x for x in map(_shaped, f.walk(question)) if x}
        return [p for shape, x in shaped.items() if shape not in self._seen for p in _of_shape(x)]

    def _is_new(self, key: Hashable) -> bool:
        new = key not in self._seen
        self._seen.add(key)
        return new

    def _of_predicate(
        self, predicate: str, arity: int, vocabulary: Vocabulary
    ) -> Iterator[Formula]:
        concept, named = split_predicate(predicate)
        tense, _, word = concept.rpartition(".")
        prefix = f"{tense}." if tense in TENSES else ""
        if signature := signature_of(predicate, arity):
            for part in _with_fewer_roles(signature):
                if part.roles and (part.predicate, len(part.roles)) in self._seen:
                    yield from _projections(signature, part)
            for whole in self._signatures.get(signature, ()):
                yield from _projections(whole, signature)
            if (f"{concept}.event", 1) in self._seen:
                yield from _bridges(signature)
        elif named == ["event"] and arity == 1:
            for signature in self._signatures.get(Signature(concept, ()), ()):
                yield from _bridges(signature)
        elif named in (["of"], ["degree"]) and arity == 2:
            value = f.Atom(predicate, (_V, _X))
            is_scale = any(scale.attribute == word for scale in vocabulary.scales.values())
            if named == ["degree"] or (is_scale and word not in vocabulary.attributes):
                both = f.And((value, f.Atom(predicate, (_W, _X))))
                yield _rule(both, f.Not(f.Compare(">", _V, _W)))
            elif word in vocabulary.attributes:
                if not prefix:
                    yield one_value(predicate)
            else:
                yield _rule(
                    value, f.And((f.Atom(concept, (_V,)), f.Atom(f"{prefix}have", (_X, _V))))
                )
        elif len(named) == 2 and named[0] == "as" and arity == 1:
            yield from self._of_relative_adjective(predicate, word, prefix, named[1], vocabulary)

    def _of_relative_adjective(
        self, predicate: str, adjective: str, prefix: str, noun: str, vocabulary: Vocabulary
    ) -> Iterator[Formula]:
        """A dog that is big is a big dog, and then it is no small dog."""
        plain = f.And((f.Atom(prefix + adjective, (_X,)), f.Atom(prefix + noun, (_X,))))
        yield f.ForAll((_X,), f.Implies(plain, f.Atom(predicate, (_X,))), generic=True)
        if (scale := vocabulary.scales.get(adjective)) and not prefix:
            for other in self._compared[noun]:
                rival = vocabulary.scales[other]
                if rival.attribute == scale.attribute and rival.rising != scale.rising:
                    yield _rule(
                        f.Atom(predicate, (_X,)), f.Not(f.Atom(f"{other}.as.{noun}", (_X,)))
                    )


def one_value(predicate: str) -> Formula:
    """That nothing has two values of an attribute, such as `area.of`."""
    both = f.And((f.Atom(predicate, (_V, _X)), f.Atom(predicate, (_W, _X))))
    return _rule(both, f.Compare("=", _V, _W))


def _shaped(part: f.Expression) -> f.Extreme | f.Aggregate | None:
    """The superlative, count or content that calls for postulates, if this part has one."""
    match part:
        case f.Extreme():
            return part
        case f.Compare("=", f.Aggregate() as term) | f.Atom(
            "can.content", (*_, f.Aggregate() as term)
        ):
            return term
    return None


def _of_shape(expression: f.Extreme | f.Aggregate) -> Iterator[Formula]:
    shape, terms = shape_of(expression)
    taken = set(f.parts_of(shape, Variable))
    other, v, w = (f.fresh_variable(stem, taken) for stem in "yvw")
    if isinstance(shape, f.Extreme):
        member, value = shape.variables
        rival = f.substitute(f.conjoin((shape.body, shape.measure)), {member: other, value: w})
        own = f.substitute(shape.measure, {member: slot(len(terms) - 1), value: v})
        beyond = f.Compare(">" if shape.operator == "greatest" else "<", w, v)
        yield _rule(f.conjoin((shape, own, rival)), f.Not(beyond))
    elif shape.operator != "that":
        both = f.And((f.Compare("=", shape, v), f.Compare("=", shape, w)))
        yield _rule(both, f.Compare("=", v, w))
    elif len(shape.variables) == 1 and _is_positive(shape.body):
        # Who does it can. With "not" or "or", that could be a rule about all things whatever.
        yield _rule(f.instance(shape, (other,)), f.Atom("can.content", (other, shape)))


def _is_positive(formula: f.Expression) -> bool:
    is_compound = isinstance(formula, f.And | f.Exists)
    return all(map(_is_positive, f.children(formula))) if is_compound else type(formula) is f.Atom


def _rule(condition: Formula, conclusion: Formula) -> Formula:
    whole = f.Implies(condition, conclusion)
    return f.for_all(f.free_variables(whole), whole)


def _arguments(signature: Signature) -> tuple[Variable, ...]:
    return tuple(Variable(f"x{n + 1}") for n in range(len(signature.roles)))


def _with_fewer_roles(signature: Signature) -> list[Signature]:
    sizes = range(len(signature.roles))
    choices = (roles for size in sizes for roles in combinations(signature.roles, size))
    return [Signature(signature.event, roles) for roles in dict.fromkeys(choices)]


def _projections(whole: Signature, part: Signature) -> Iterator[Formula]:
    """An event with some roles is also an event with fewer."""
    if not whole.holds_with_only(part.roles):
        return
    arguments = _arguments(whole)
    for kept in combinations(range(len(arguments)), len(part.roles)):
        if tuple(whole.roles[n] for n in kept) == part.roles:
            fewer = f.Atom(part.predicate, tuple(arguments[n] for n in kept))
            yield _rule(f.Atom(whole.predicate, arguments), fewer)


def _bridges(signature: Signature) -> Iterator[Formula]:
    """A flat atom holds just where there is such an event."""
    arguments = _arguments(signature)
    pairs = zip(signature.roles, arguments, strict=True)
    roles = (f.Atom(role_predicate(role), (_EVENT, argument)) for role, argument in pairs)
    event = f.And((f.Atom(f"{signature.event}.event", (_EVENT,)), *roles))
    flat = f.Atom(signature.predicate, arguments)
    yield _rule(event, flat)
    yield _rule(flat, f.Exists((_EVENT,), event))
