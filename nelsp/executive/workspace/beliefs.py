"""The theories that `induce` sampled, updated with the statements that were read since."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from nelsp.executive.workspace.memory import Memory, current_formula
from nelsp.induction.clauses import Clause, Literal, Relation, clauses_of, literals_of
from nelsp.induction.estimates import Estimate, Estimator
from nelsp.induction.prediction import Args, Inference, Predictor, Vector
from nelsp.induction.reliability import VOTES, Claim, Rival, Tally
from nelsp.induction.weighted.scoring import Model, Scorer
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term, Variable
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.prover import Prover
from nelsp.store import induction as store
from nelsp.store.induction import Role, StoredFormula
from nelsp.store.records import Standing

HEDGE = 0.8
"""The probability given to a sentence that says "probably"."""
MAX_LATER = 200
"""Only this many statements after `induce` add rules or update the counts of induced ones."""


class Beliefs:
    def __init__(self, memory: Memory) -> None:
        stored = store.load(memory.tables.connection)
        assert stored
        self._memory, self._prover = memory, Prover(memory.theory)
        self._induced = self._seen = stored.last_sentence
        self._later = 0
        self._base_rates = {Relation(name, arity): rate for name, arity, rate in stored.base_rates}
        theories = Counter(frozenset(sample) for chain in stored.chains for sample in chain)
        self._weights = np.array(list(theories.values())) / theories.total()
        self._certain = np.ones(len(theories))
        self._claims: list[tuple[Claim, Vector]] = []
        self._inferences: list[Inference] = []
        self._statements: dict[Formula, Vector] = {}
        self._recounted: set[tuple[Claim, Args]] = set()
        self._estimator: Estimator | None = None
        self._models: list[Model] = []
        self._hubs: list[Literal] = []
        self._weighted: list[tuple[Clause, float]] = []
        """Each weighted rule, with its probability times its reliability."""
        for number, item in enumerate(stored.formulas):
            formula = current_formula(item.formula, memory)
            if item.role in (Role.MODEL, Role.WEIGHTED, Role.HUB):
                self._hold_weighted(formula, item)
                continue
            if item.role in (Role.READ, Role.HEDGED):
                usual = HEDGE if item.role is Role.HEDGED else 1.0
                self._hold(formula, item.counts["probability"] if item.counts else usual)
                continue
            presence = np.array([float(number in theory) for theory in theories])
            if item.role is Role.RULE:
                self._claims.append((self._claim(formula, item), presence))
            else:
                self._statements[formula] = presence
        self.argument_kinds = self._argument_kinds()

    def estimate(self, question: Formula | f.Which, proved: Sequence[Term]) -> Estimate | None:
        memory = self._memory
        self._prover = Prover(memory.theory)
        self._catch_up()
        self._estimator = self._estimator or self._build()
        found = self._estimator.estimate(question, proved, memory.has_name)
        if self._prover.undecided:
            self._estimator = None  # its tables may lack facts
            return None
        return found

    def _known(self, variables: tuple[Variable, ...], formula: Formula) -> Collection[Args]:
        return self._prover.solve(variables, formula).keys()

    def _stated(self, variables: tuple[Variable, ...], formula: Formula) -> Collection[Args]:
        """Weighted rules were fitted on facts as stated. Derived ones would count them twice."""
        premises = self._memory.theory.premises

        def is_stated(proof: Proof) -> bool:
            numbers = proof.statements()
            return all(n > 0 and not isinstance(premises[n].formula, f.ForAll) for n in numbers)

        found = self._prover.solve(variables, formula)
        return [row for row, proof in found.items() if is_stated(proof)]

    def _claim(self, formula: Formula, item: StoredFormula) -> Claim:
        (clause,), counts = clauses_of(formula), dict(item.counts or {})
        rivals = []
        for text, factor in counts.pop("rivals"):
            rival = current_formula(text, self._memory)
            rivals.append(Rival(rival.body if isinstance(rival, f.ForAll) else rival, factor))
        return Claim(clause, Tally(**counts), tuple(rivals))

    def _hold_weighted(self, formula: Formula, item: StoredFormula) -> None:
        """The rules of a relation are stored right after its model."""
        assert isinstance(formula, f.ForAll)
        counts = item.counts or {}
        if item.role is Role.HUB:
            self._hubs += literals_of(formula.body)
        elif item.role is Role.MODEL:
            (fact,) = literals_of(formula.body)
            self._models.append(Model(fact.relation, rules=[], **counts))
        else:
            (clause,) = clauses_of(formula)
            self._models[-1].rules.append((clause, counts["weight"], counts.get("ceiling", 1.0)))
            self._weighted.append((clause, counts["probability"] * counts["reliability"]))

    def _hold(self, formula: Formula, probability: float) -> None:
        reliability = (probability,) * len(VOTES)
        for clause in clauses_of(formula):
            self._inferences.append(
                Inference(clause, self._certain, reliability, read=probability == 1)
            )
        for part in (formula, *f.conjuncts(formula)) if probability < 1 else ():
            self._statements[part] = probability * self._certain

    def _catch_up(self) -> None:
        rows = list(store.statements(self._memory.tables.connection, self._seen))
        for self._seen, text, standing, _ in rows:
            self._estimator = None
            if standing is Standing.LIKELY:
                self._hold(current_formula(text, self._memory), HEDGE)
            elif self._later < MAX_LATER:
                self._later += 1
                self._hold(formula := current_formula(text, self._memory), 1.0)
                for literal in literals_of(formula):
                    for claim, _ in self._claims:
                        self._recount(claim, literal)

    def _recount(self, claim: Claim, literal: Literal) -> None:
        """Count the instances that a new fact helps to confirm or contradict."""
        clause = claim.clause
        for holds, instance in _instances_with(clause, literal):
            body = f.conjoin(part.formula for part in instance)
            variables = f.free_variables(body)
            for row, proof in self._prover.solve(variables, body).items():
                args = instance[0].under(dict(zip(variables, row, strict=True))).args
                is_new = max(proof.statements(), default=0) > self._induced
                if is_new and (claim, args) not in self._recounted:
                    self._recounted.add((claim, args))
                    claim.tally.count(holds)

    def _build(self) -> Estimator:
        beliefs: dict[Literal, Vector] = {}
        for formula, probability in self._statements.items():
            for literal in literals_of(formula):
                beliefs[literal] = np.maximum(beliefs.get(literal, 0.0), probability)
        inferences, statements = list(self._inferences), dict(self._statements)
        for claim, presence in self._claims:
            clause, tally = claim.clause, claim.tally
            reliability = (
                tally.reliability_by_vote if clause.votes else [tally.reliability] * len(VOTES)
            )
            inferences.append(Inference(clause, presence, reliability, claim.rivals))
            if isinstance(rule := clause.formula, f.ForAll):
                statements[rule] = presence * tally.reliability
                statements[f.ForAll(rule.variables, rule.body)] = (
                    presence * tally.chance_of_no_exception
                )
        statements |= {clause.formula: p * self._certain for clause, p in self._weighted}
        scorer = Scorer(self._models, self._hubs, self._stated)
        predictor = Predictor(inferences, beliefs, self._known, len(self._weights), scorer)
        return Estimator(predictor, self._weights, statements, self._base_rates)

    def _argument_kinds(self) -> dict[tuple[str, int], dict[str, float]]:
        kinds: dict[tuple[str, int], dict[str, float]] = defaultdict(dict)
        sampled = [
            (claim.clause, float(self._weights @ presence) * claim.tally.reliability)
            for claim, presence in self._claims
        ]
        for clause, probability in (*sampled, *self._weighted):
            (kind, args), (condition, *others) = clause.head, clause.conditions
            general = all(isinstance(arg, Variable) for arg in condition.args)
            if (
                len(args) == 1
                and general
                and not (others or kind.denied or condition.relation.denied)
            ):
                place = condition.relation.name, condition.args.index(args[0])
                kinds[place][kind.name] = probability
        return dict(kinds)


def _instances_with(clause: Clause, fact: Literal) -> Iterator[tuple[bool, list[Literal]]]:
    """The instances of a rule in which the fact takes part.

    Each is a flag and a list of literals, the head first. The flag is true where the instance would
    confirm the rule, and false where the head is negated, so that it would be an exception.
    """
    denial = Literal(clause.head.relation.opposite, clause.head.args)
    for holds, head in ((True, clause.head), (False, denial))[: 1 if clause.unnamed else 2]:
        parts = (head, *clause.conditions)
        for part in parts:
            if part.relation == fact.relation and (values := part.match(fact.args)) is not None:
                yield holds, [other.under(values) for other in parts]
