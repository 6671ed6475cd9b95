"""What a chain may build its theories and proofs from. It does not change while sampling."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import log
from random import Random
from typing import NamedTuple

from nelsp.induction.candidates import Candidate
from nelsp.induction.clauses import Relation, as_literal, clauses_of, literals_of
from nelsp.induction.facts import Chances, Facts, Pattern, world_size
from nelsp.induction.mining import Miner
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.reasoning.proofs import Rule

Context = tuple[Formula | f.Witness, ...]
"""What a proof has supposed and which witnesses it has introduced, from the outside in."""


@dataclass(eq=False)
class Goal:
    """A formula to be proved in a context. A chain has one object for each."""

    formula: Formula
    context: Context = ()
    observed: bool = False

    @cached_property
    def axiom(self) -> Formula | None:
        """What a theory must hold to give it outright. None if it is supposed."""
        if self.formula in self.context:
            return None
        if not self.witnesses:
            return self.formula
        taken = set(f.parts_of(self.formula, f.Variable))
        names = {witness: f.fresh_variable("x", taken) for witness in self.witnesses}
        return f.ForAll(tuple(names.values()), f.substitute(self.formula, names))

    @cached_property
    def witnesses(self) -> tuple[f.Witness, ...]:
        parts = set(f.walk(self.formula)) if self.context else ()
        return tuple(item for item in self.context if isinstance(item, f.Witness) and item in parts)

    @cached_property
    def text(self) -> str:
        return f"{', '.join(map(str, self.context))} ⊢ {self.formula}"


class Step(NamedTuple):
    """How a goal is proved. `kind` is a rule of deduction, or a rule of the theory to apply."""

    kind: Rule | Candidate
    premises: tuple[Goal, ...] = ()
    terms: tuple[Term, ...] = ()
    log_choice: float = 0.0
    """The log probability of this step among those of its kind."""


LEAF = Step(Rule.AXIOM)


@dataclass
class Pool:
    """The closed parts of what was read. A proof takes its side formulas from them."""

    forms: list[Formula] = field(default_factory=list)
    conjunctions: dict[Formula, list[f.And]] = field(default_factory=lambda: defaultdict(list))
    implications: dict[Formula, list[f.Implies]] = field(default_factory=lambda: defaultdict(list))
    universals: dict[str, list[f.ForAll]] = field(default_factory=lambda: defaultdict(list))
    """By the last predicate in them, which every instance and every consequent shares."""
    disjunctions: list[f.Or] = field(default_factory=list)
    existentials: list[f.Exists] = field(default_factory=list)

    def add(self, form: Formula) -> None:
        self.forms.append(form)
        match form:
            case f.And(parts):
                for part in dict.fromkeys(parts):
                    self.conjunctions[part].append(form)
            case f.Implies(_, body):
                self.implications[body].append(form)
            case f.ForAll(generic=False):
                self.universals[last_predicate(form)].append(form)
            case f.Or():
                self.disjunctions.append(form)
            case f.Exists():
                self.existentials.append(form)


class Space:
    """`background` statements hold in every theory, and need no explaining."""

    def __init__(self, observations: Iterable[Formula], background: Sequence[Formula] = ()) -> None:
        self.observations = list(dict.fromkeys(observations))
        self.background = background
        self.goals = {form: Goal(form) for form in _closed_parts(self.observations)}
        self.pool = Pool()
        for form in self.goals:
            self.pool.add(form)
        self.entailed = {part for form in self.observations for part in (form, *f.conjuncts(form))}
        """The forms that follow from the observations, so that they are safe in any theory."""
        self.facts = Facts(literal for form in self.observations for literal in literals_of(form))
        self.stated = self.facts.all()
        self.rules_read = [
            (clause, form)
            for form in (*background, *self.observations)
            for clause in clauses_of(form)
        ]
        self.fact_goals: dict[Pattern, Goal] = {}
        self.roots = [self.goals[form] for form in self.observations]
        self._add_facts()
        for goal in self.roots:
            goal.observed = True
        self.given: list[Candidate] = []
        self.candidates: list[Candidate] = []
        self.applications: dict[Goal, dict[Candidate, list[Step]]] = defaultdict(dict)
        self.provable: dict[Candidate, list[Goal]] = {}
        self.derivations: dict[Goal, Step] = {}
        """A derived fact keeps its proof, or it could come to explain its own premises."""

    def mine(self, random: Random) -> None:
        miner = Miner(self.facts, self.stated)
        for clause, statement in self.rules_read:
            if given := miner.given(clause, statement):
                self.allow(given)
        rules = {rule.clause: rule for rule in self.given}
        for fact, (clause, premises) in self.facts.derivations.items():
            if clause in rules:
                goals = tuple([self.fact_goals[premise] for premise in premises])
                self.derivations[self.fact_goals[fact]] = Step(rules[clause], goals)
        for candidate in miner.induced(random):
            self.allow(candidate)

    def allow(self, candidate: Candidate) -> None:
        (self.given if candidate.statement else self.candidates).append(candidate)
        stated = {p: way for p, way in candidate.matches.items() if p not in self.facts.derivations}
        self.provable[candidate] = [self.fact_goals[fact] for fact in stated]
        for fact, ways in stated.items():
            goal, choice = self.fact_goals[fact], log(candidate.shares[fact] / len(ways))
            self.applications[goal][candidate] = [
                Step(candidate, tuple([self.fact_goals[p] for p in way]), (), choice)
                for way in ways
            ]

    def chances(self) -> dict[Formula, float]:
        """For each fact, the probability of its arguments."""
        chances = Chances(self.facts)
        return {goal.formula: chances.of_fact(fact) for fact, goal in self.fact_goals.items()}

    def base_rates(self) -> dict[Relation, float]:
        """For each relation, the share of all its possible facts that are known."""
        world, rows = world_size(self.facts), self.facts.rows
        return {r: len(rows[r]) * world**-r.arity for r in rows if not r.denied}

    def _add_facts(self) -> None:
        """What the rules that were read give for types and stated relations is observed too."""
        facts, stated = self.facts, set(self.stated)
        spoken = {relation.name for relation in facts.rows}
        clauses = [clause for clause, _ in self.rules_read]
        wanted = [
            c for c in clauses if c.head.relation.arity == 1 or c.head.relation.name in spoken
        ]
        facts.derive(wanted, limit=2 * len(stated) + 1000)
        for fact in facts.all():
            form = facts.literal(fact).formula
            goal = self.fact_goals[fact] = self.goals.setdefault(form, Goal(form))
            if fact not in stated:
                self.roots.append(goal)
                self.entailed.add(form)


def last_predicate(formula: Formula) -> str:
    atoms = [part.predicate for part in f.walk(formula) if isinstance(part, f.Atom)]
    return atoms[-1] if atoms else ""


def _closed_parts(formulas: Iterable[Formula]) -> Iterator[Formula]:
    for formula in formulas:
        yield formula
        if isinstance(formula, f.And | f.Or | f.Implies | f.Not) and not as_literal(formula):
            yield from _closed_parts(f.children(formula))  # type: ignore[arg-type]
