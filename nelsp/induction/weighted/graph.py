"""The facts of one and two arguments as a graph, and the conditions of rules over it."""

from array import array
from collections.abc import Iterable
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nelsp.induction.clauses import Literal, Relation
from nelsp.induction.weighted.walks import Edges
from nelsp.logic.formulas import Entity, Term

Numbers = NDArray[np.int64]
ANY = -1
END_BITS = 32


class Mark(NamedTuple):
    """That a thing has an edge by this step, to `end` or to `ANY` thing. A type is such an edge."""

    step: int
    end: int = ANY


class Body(NamedTuple):
    """The conditions of a rule that concludes r(x, y) or r(x)."""

    path: tuple[int, ...] = ()
    """The steps from x to y."""
    of_x: tuple[Mark, ...] = ()
    of_y: tuple[Mark, ...] = ()
    constant: int = ANY
    """The thing that y is, if there is no path."""

    @property
    def steps(self) -> tuple[int, ...]:
        return (*self.path, *(mark.step for mark in (*self.of_x, *self.of_y)))

    @property
    def is_link(self) -> bool:
        """Whether its one condition relates x to y. Only such a rule can speak against a fact."""
        return len(self.steps) == len(self.path) == 1


class Graph:
    """Numbers alone, so that it is quickly sent to a worker."""

    def __init__(self, facts: Numbers, named: NDArray[np.bool_], arities: list[int]) -> None:
        """Each row of `facts` is a relation and two things. A type has `nothing` as its second."""
        self.named, self.arities, self.nothing = named, arities, len(named)
        relation, x, y = facts.T
        starts, ends = np.concatenate((x, y)), np.concatenate((y, x))
        keys = np.concatenate((2 * relation, 2 * relation + 1)) << END_BITS | ends
        order = np.lexsort((keys, starts))
        fresh = np.diff(keys[order], prepend=-1) | np.diff(starts[order], prepend=-1)
        starts, keys = starts[order[fresh != 0]], keys[order[fresh != 0]]
        self.edges = Edges(np.searchsorted(starts, np.arange(self.nothing + 2)), keys)
        by_step = np.argsort(keys >> END_BITS, kind="stable")
        self._starts, self._ends = starts[by_step], keys[by_step] % (1 << END_BITS)
        self._places = np.searchsorted(keys[by_step] >> END_BITS, np.arange(2 * len(arities) + 1))
        self.sizes: Numbers = np.diff(self._places)[::2]
        """The number of facts of each relation."""

    def pairs(self, step: int) -> tuple[Numbers, Numbers]:
        """The starts of a step's edges, in order, and their ends."""
        places = slice(self._places[step], self._places[step + 1])
        return self._starts[places], self._ends[places]

    def members(self, mark: Mark) -> Numbers:
        """In order."""
        if mark.end == ANY:
            starts = self.pairs(mark.step)[0]
            return starts.compress(np.diff(starts, prepend=-1) != 0)
        starts, ends = self.pairs(mark.step ^ 1)
        return ends[slice(*np.searchsorted(starts, (mark.end, mark.end + 1)))]

    def bears(self, things: Numbers, mark: Mark) -> NDArray[np.bool_]:
        if mark.end == ANY:
            return self.edges.degrees(things, mark.step) > 0
        return self.edges.has(things, mark.step, np.full(len(things), mark.end))

    def log_odds(self, head: int, body: Body) -> float:
        """The prior of a rule. It pays for each condition, other relation and constant."""
        relations = {step // 2 for step in body.steps} - {head}
        ends = (body.constant, *(mark.end for mark in (*body.of_x, *body.of_y)))
        constants = sum(end not in (ANY, self.nothing) for end in ends)
        choices = len(relations) * log(len(self.arities)) + constants * log(self.nothing)
        return -choices - (len(body.steps) - 0.5) * log(4)


class Numbering:
    """The relations and things of some facts, by their numbers in the graph."""

    def __init__(self, literals: Iterable[Literal]) -> None:
        relations: dict[Relation, int] = {}
        things: dict[Term, int] = {}
        rows = array("q")
        for relation, args in literals:
            if relation.arity <= 2:
                rows.append(relations.setdefault(relation, len(relations)))
                rows.extend([things.setdefault(arg, len(things)) for arg in args])
                rows.extend([ANY] * (2 - relation.arity))
        self.relations, self.things = list(relations), list(things)
        facts = np.array(rows, np.int64).reshape(-1, 3)
        facts[facts == ANY] = len(things)
        named = np.array([not isinstance(t, Entity) or t.named for t in things], bool)
        self.graph = Graph(facts, named, [relation.arity for relation in relations])
