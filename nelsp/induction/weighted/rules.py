"""Learns weighted rules for every relation of a graph, and states them as clauses."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from nelsp.induction.clauses import Clause, Literal, Relation
from nelsp.induction.facts import UNSEEN_SHARE, UNSEEN_THINGS
from nelsp.induction.reliability import Claim, Finding, Tally
from nelsp.induction.sampling import Settings
from nelsp.induction.weighted.graph import ANY, Body, Graph, Mark, Numbering
from nelsp.induction.weighted.learning import Theory, Visits, learn
from nelsp.induction.weighted.scoring import PATH_VARIABLES, Model, X, Y, ceiling
from nelsp.induction.weighted.walks import MAX_FAN
from nelsp.logic.formulas import Term, Variable
from nelsp.workers import Workers

MAX_PROVED_FACTS = 10_000
MAX_PROVED_ROUTES = 30
"""Past this many routes of two steps between the things of a typical fact, rules are weighted."""
MIN_FACTS, MAX_RELATIONS = 5, 1000
"""Rules are learned for relations with so many facts, the commonest first."""
_TASKS = 16
"""Each takes a copy of the graph to a worker."""
_EXAMPLES = 3
_MARK_VARIABLES = Variable("u"), Variable("v")

Edge = tuple[int, int, int]
"""A start, a step and an end."""


@dataclass(frozen=True)
class Weighted:
    rules: list[Finding] = field(default_factory=list)
    """In the order of the models."""
    models: list[Model] = field(default_factory=list)
    hubs: list[Literal] = field(default_factory=list)
    """Facts with one variable, for which there are more than `MAX_FAN` values."""
    base_rates: dict[Relation, float] = field(default_factory=dict)
    """Of the relations without a model."""
    acceptance: dict[str, float] = field(default_factory=dict)
    r_hats: dict[Relation, float] = field(default_factory=dict)


class _Rule(NamedTuple):
    body: Body
    probability: float
    weight: float
    stated: int
    denied: int
    silent: int
    examples: list[Edge]


class _Result(NamedTuple):
    """Of one relation, as a worker sends it back."""

    background: list[float]
    discount: float
    coverage: float
    visits: Visits
    rules: list[_Rule]


def has_too_many_proofs(graph: Graph) -> bool:
    if graph.sizes.sum() > MAX_PROVED_FACTS:
        return True
    links = [np.stack(graph.pairs(2 * n)) for n, arity in enumerate(graph.arities) if arity == 2]
    if not links:
        return False
    xs, ys = map(np.ascontiguousarray, np.hstack(links))
    pairs, paths = graph.edges.routes(xs, ys, -2, np.zeros((len(xs), 0), np.int64))
    routes = np.bincount(pairs[paths[:, 0] != ANY], minlength=len(xs))
    return bool(np.median(routes) > MAX_PROVED_ROUTES)


def weigh(
    numbering: Numbering,
    settings: Settings,
    workers: Workers,
    progress: Callable[[int, int], None] | None = None,
) -> Weighted:
    graph, relations = numbering.graph, numbering.relations
    commonest = np.argsort(-graph.sizes, kind="stable")[:MAX_RELATIONS].tolist()
    numbers = {relation: number for number, relation in enumerate(relations)}
    heads = [
        (n, numbers.get(relations[n].opposite)) for n in commonest if graph.sizes[n] >= MIN_FACTS
    ]
    batches = [heads[start::_TASKS] for start in range(min(_TASKS, len(heads)))]
    results = workers.map(_learn_all, ((graph, batch, settings) for batch in batches))
    rules, models, r_hats = [], [], {}
    moves: Counter[tuple[str, bool]] = Counter()
    for batch, learned in zip(batches, results, strict=True):
        for (head, _), found in zip(batch, learned, strict=True):
            own = [_stated(numbering, head, rule) for rule in found.rules]
            weighted = [
                (r.claim.clause, r.weight, ceiling(r.reliability, r.claim.tally.confirmed))
                for r in own
            ]
            models.append(
                Model(relations[head], found.background, found.discount, found.coverage, weighted)
            )
            rules += own
            moves += found.visits.moves
            r_hats[relations[head]] = found.visits.r_hat
        if progress:
            sweeps = settings.chains * settings.sweeps
            progress(sweeps * len(models) // len(heads), sweeps)
    world = (1 + UNSEEN_SHARE) * graph.nothing + UNSEEN_THINGS
    rates = {r: n * world**-r.arity for r, n in zip(relations, graph.sizes.tolist(), strict=True)}
    return Weighted(
        rules,
        models,
        list(_hubs(numbering)),
        {r: rate for r, rate in rates.items() if not r.denied and r not in r_hats},
        {name: moves[name, True] / n for (name, accepted), n in moves.items() if not accepted},
        r_hats,
    )


def _learn_all(task: tuple[Graph, Sequence[tuple[int, int | None]], Settings]) -> list[_Result]:
    """The task has the number of each relation, and that of its denial."""
    graph, heads, settings = task
    results = []
    for head, denial in heads:
        theory, discount, coverage, visits = learn(graph, head, settings)
        rules = list(_counted(graph, head, denial, theory))
        results.append(_Result(theory.background.tolist(), discount, coverage, visits, rules))
    return results


def _counted(graph: Graph, head: int, denial: int | None, theory: Theory) -> Iterator[_Rule]:
    """The counts are estimates, from the sample of pairs."""
    pairs = theory.examples
    denied = np.zeros_like(pairs.stated)
    if denial is not None:
        denied = graph.edges.has(pairs.xs, 2 * denial, pairs.ys)
    outcomes = np.array([pairs.stated, denied, ~pairs.stated & ~denied])
    counts = np.rint(outcomes * pairs.weights * pairs.scale @ (pairs.votes > 0)).astype(int)
    for n, (body, weight) in enumerate(
        zip(theory.bodies, theory.rule_weights.tolist(), strict=True)
    ):
        examples: list[Edge] = []
        for m in np.flatnonzero(pairs.stated & (pairs.votes[:, n] > 0))[: _EXAMPLES * (weight > 0)]:
            examples += _instance(graph, body, (int(pairs.xs[m]), 2 * head, int(pairs.ys[m])))
        stated, refuted, silent = counts[:, n].tolist()
        yield _Rule(body, float(theory.probabilities[n]), weight, stated, refuted, silent, examples)


def _instance(graph: Graph, body: Body, fact: Edge) -> list[Edge]:
    """The edges by which a fact meets the conditions, and then the fact."""
    x, head, y = fact

    def ends(thing: int, step: int) -> list[int]:
        return [int(end) for end in graph.members(Mark(step ^ 1, thing))[:MAX_FAN]]

    def routes(thing: int, path: tuple[int, ...]) -> Iterator[list[Edge]]:
        step, last = path[0], len(path) == 1
        if last and not graph.bears(np.array([thing]), Mark(step, y))[0]:
            return
        for end in [y] if last else ends(thing, step):
            if (edge := (thing, step, end)) not in (fact, (y, head ^ 1, x)):
                yield from ([edge, *rest] for rest in ([[]] if last else routes(end, path[1:])))

    marks = [
        (thing, step, ends(thing, step)[0] if end == ANY else end)
        for thing, borne in ((x, body.of_x), (y, body.of_y))
        for step, end in borne
    ]
    return [*(next(routes(x, body.path), []) if body.path else ()), *marks, fact]


def _stated(numbering: Numbering, head: int, rule: _Rule) -> Finding:
    body, things = rule.body, numbering.things

    def term(number: int, otherwise: Term) -> Term:
        return otherwise if number in (ANY, len(things)) else things[number]

    stops = (X, *PATH_VARIABLES[: len(body.path) - 1], Y)
    conditions = [_literal(numbering, stops[n], s, stops[n + 1]) for n, s in enumerate(body.path)]
    marks = [*((X, mark) for mark in body.of_x), *((Y, mark) for mark in body.of_y)]
    for (thing, mark), variable in zip(marks, _MARK_VARIABLES, strict=False):
        conditions.append(_literal(numbering, thing, mark.step, term(mark.end, variable)))
    conclusion = _literal(numbering, X, 2 * head, term(body.constant, Y))
    tally = Tally(rule.stated, rule.denied, rule.silent)
    reliability = tally.reliability
    if rule.weight < 0:
        conclusion = conclusion._replace(relation=conclusion.relation.opposite)
        tally, reliability = Tally(rule.denied, rule.stated, rule.silent), 1 - reliability
    examples = (_literal(numbering, things[a], s, term(b, Y)).formula for a, s, b in rule.examples)
    claim = Claim(Clause(conclusion, tuple(conditions), generic=True), tally, (), tuple(examples))
    return Finding(claim, rule.probability, reliability, rule.weight)


def _literal(numbering: Numbering, start: Term, step: int, end: Term) -> Literal:
    relation = numbering.relations[step // 2]
    return Literal(relation, ((end, start) if step % 2 else (start, end))[: relation.arity])


def _hubs(numbering: Numbering) -> Iterator[Literal]:
    graph = numbering.graph
    for relation in np.flatnonzero(graph.sizes > MAX_FAN).tolist():
        for step in (2 * relation, 2 * relation + 1) if graph.arities[relation] == 2 else ():
            things, counts = np.unique(graph.pairs(step)[0], return_counts=True)
            for thing in things[counts > MAX_FAN]:
                yield _literal(numbering, numbering.things[thing], step, X)
