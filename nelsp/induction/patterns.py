"""Finds the shapes of rules by generalising what surrounds the facts. No template is given."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from random import Random
from typing import NamedTuple, TypeVar

from nelsp.induction.facts import Facts, Pattern
from nelsp.logic.formulas import Entity

_LONGER_SUPPORT = 3
_EXAMPLES = 80
"""Of one relation, from which rules with several conditions are generalised."""
_NEIGHBOURS, _FAR_NEIGHBOURS, _TYPES = 30, 10, 6
_SHAPES = 20
"""For one head, of each number of conditions and of types among them."""
_CONSTANT_SUPPORT = 4

_Item = TypeVar("_Item")


class Shape(NamedTuple):
    head: Pattern
    conditions: tuple[Pattern, ...]


def generalise(head: Pattern, conditions: Sequence[Pattern], keep: int | None = None) -> Shape:
    """Make a variable of each argument but `keep`. The order of the conditions does not matter."""
    return min((_numbered(head, order, keep) for order in permutations(conditions)), key=_onwards)


@lru_cache(maxsize=50_000)
def _ordered(shape: Shape) -> Shape:
    return generalise(*shape)


def _numbered(head: Pattern, conditions: Sequence[Pattern], keep: int | None) -> Shape:
    names = {} if keep is None else {keep: keep}
    kept = len(names)
    general = [
        Pattern(relation, tuple([names.setdefault(n, kept - len(names) - 1) for n in args]))
        for relation, args in (head, *conditions)
    ]
    return Shape(general[0], tuple(general[1:]))


def _onwards(shape: Shape) -> list[tuple[int, bool, bool, Pattern]]:
    """Prefers the order that leads away from the subject, with the types last."""
    return [(-len(p.args), -1 not in p.args, -2 in p.args, p) for p in shape.conditions]


class Surroundings:
    def __init__(self, facts: Facts, random: Random, support: int) -> None:
        self._facts, self._random, self._support = facts, random, support
        self._edges: dict[int, list[tuple[Pattern, int]]] = defaultdict(list)
        self._links: dict[tuple[int, int], list[Pattern]] = defaultdict(list)
        for fact in facts.all():
            for here, there in permutations(dict.fromkeys(fact.args), 2):
                self._links[here, there].append(fact)
                self._edges[here] += [(fact, there)] if len(fact.args) == 2 else []

    def shapes(self, heads: Sequence[Pattern]) -> list[Shape]:
        """The shapes that fit several of these facts of one relation, the shorter first."""
        simple = Counter(shape for head in heads for shape in dict.fromkeys(self._simple(head)))
        examples = self._some(heads, _EXAMPLES) if len(heads) > _LONGER_SUPPORT else ()
        longer = Counter(shape for head in examples for shape in dict.fromkeys(self._longer(head)))
        groups: dict[tuple[int, int], list[Shape]] = defaultdict(list)
        for shape, support in longer.most_common():
            if support >= _LONGER_SUPPORT:
                types = sum(len(condition.args) == 1 for condition in shape.conditions)
                groups[len(shape.conditions), types].append(shape)
        found = [shape for shape, support in simple.items() if support >= self._support]
        return found + [shape for key in sorted(groups) for shape in groups[key][:_SHAPES]]

    def _simple(self, head: Pattern) -> Iterator[Shape]:
        args = head.args
        around = self._facts.about[args[0]] if len(args) == 1 else self._links[args[0], args[1]]
        for fact in self._some(around, 10 * _NEIGHBOURS):
            if fact != head and set(args) <= set(fact.args):
                yield generalise(head, [fact])
                if len(args) == 1 and (constant := self._constant(fact, args[0])) is not None:
                    yield generalise(head, [fact], constant)
        for subject in args:
            if (constant := self._constant(head, subject)) is not None:
                yield from (generalise(head, [kind], constant) for kind in self._kinds(subject))

    def _constant(self, fact: Pattern, subject: int) -> int | None:
        """The other argument, if many things are related to it as the subject is."""
        if len(set(fact.args)) != 2 or len(fact.args) != 2:
            return None
        position = 1 - fact.args.index(subject)
        other = fact.args[position]
        if isinstance(thing := self._facts.things[other], Entity) and not thing.named:
            return None
        uses = self._facts.slot(fact.relation, position)[other]
        return other if len(uses) >= _CONSTANT_SUPPORT else None

    def _longer(self, head: Pattern) -> Iterator[Shape]:
        bodies: Iterator[list[Pattern]] = iter(())
        if len(head.args) == 1:
            bodies = self._descriptions(*head.args)
        elif len(head.args) == len(set(head.args)) == 2:
            bodies = self._routes(*head.args)
        # Most bodies have a twin with other things in it, and ordering them is the costly part.
        twins = {_numbered(head, body, None): None for body in bodies if head not in body}
        return map(_ordered, twins)

    def _descriptions(self, thing: int) -> Iterator[list[Pattern]]:
        for size in (2, 3):
            yield from map(list, combinations(self._kinds(thing), size))
        for edge, other in self._some(self._edges[thing], _FAR_NEIGHBOURS):
            yield from ([edge, kind] for kind in self._kinds(other) + self._kinds(thing))

    def _routes(self, start: int, end: int) -> Iterator[list[Pattern]]:
        direct = self._some(self._links[start, end], _FAR_NEIGHBOURS)
        ends = self._kinds(start) + self._kinds(end)
        yield from map(list, combinations(direct, 2))
        yield from ([link, kind] for link in direct for kind in ends)
        near, far = sorted((start, end), key=lambda thing: len(self._edges[thing]))
        for first, middle in self._some(self._edges[near], _NEIGHBOURS):
            for second in self._links.get((middle, far), ()):
                yield [first, second]
                yield from ([first, second, kind] for kind in ends + self._kinds(middle))
        for first, middle in self._some(self._edges[near], _FAR_NEIGHBOURS):
            for second, other in self._some(self._edges[middle], _FAR_NEIGHBOURS):
                if middle != far and other != near:
                    yield from ([first, second, last] for last in self._links.get((other, far), ()))

    def _kinds(self, thing: int) -> list[Pattern]:
        return [Pattern(kind, (thing,)) for kind in self._some(self._facts.types[thing], _TYPES)]

    def _some(self, items: Sequence[_Item], limit: int) -> Sequence[_Item]:
        return items if len(items) <= limit else self._random.sample(items, limit)
