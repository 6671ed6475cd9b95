"""Shows what was proved, with names for its things and with the sentences that it rests on."""

from collections.abc import Mapping

from nelsp.executive.results import types as results
from nelsp.executive.results.citations import Citations
from nelsp.executive.results.proof_text import ProofWriter
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words.numbers import CURRENCIES
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Term, show_formula
from nelsp.logic.quantities import Quantity, calculate
from nelsp.reasoning.proofs import Proof, Rule, applies_generic, steps_of
from nelsp.reasoning.rules import TAKEN_FOR_GRANTED
from nelsp.reasoning.verdicts import Status, Verdict


class Presenter:
    """`unknown_names` has the names that occur only in the question, by their placeholders."""

    def __init__(self, memory: Memory, unknown_names: Mapping[Entity, str]) -> None:
        self._memory, self._unknown_names = memory, unknown_names
        self.citations = memory.part(_citations)
        self._name_of = self._shown_name if unknown_names else memory.names.shown.__getitem__

    def text(self, expression: f.Expression) -> str:
        return show_formula(expression, self._name_of)

    def value(self, term: Term, proof: Proof | None = None) -> results.Value:
        """A number is given in the unit that its proof has, and not in base units."""
        if isinstance(term, Quantity):
            parts = (p for step in proof.steps() for p in f.walk(step.conclusion)) if proof else ()
            numbers = sorted(parts, key=lambda part: not isinstance(part, f.Arithmetic))
            same = (n for n in map(_calculated, numbers) if n and n == term)
            term = next((p for p in same if "^" not in p.unit), term)
            return results.Value(_spelled(term), term.value, term.unit or None)
        if isinstance(term, f.Symbol) and proof and any(map(_gives_a_term, proof.steps())):
            return results.Value(term.name.replace("_", " "))
        if isinstance(term, Entity):
            if term in self._unknown_names:
                return results.Value(self._unknown_names[term])
            term = self._memory.names.spelled(self._memory.best_known(term))
        return results.Value(term.name if isinstance(term, f.Constant | f.Symbol) else str(term))

    def settled(self, verdict: Verdict, reading: str) -> results.Answer:
        """The answer for a verdict with its proofs."""
        values: tuple[results.Value, ...] = ()
        proofs, citations = verdict.proofs, self.citations
        if verdict.values:
            pairs = zip(map(self.value, verdict.values, proofs), proofs, strict=True)
            values, proofs = zip(*sorted(pairs, key=lambda pair: rank(pair[0])), strict=True)
        writer = ProofWriter(self._name_of, citations.sentences)
        written, numbers = tuple(map(writer.write, proofs)), writer.statements
        if unwritten := verdict.exclusions + verdict.row_proofs:
            numbers |= {n for s in steps_of(unwritten) if (n := s.statement or 0) > 0}
        return results.Answer(
            verdict.status,
            values,
            verdict.complete,
            0.0 if verdict.status is Status.NO else 1.0,
            written,
            citations.evidence(numbers),
            self._assumptions(writer.granted, exact=verdict.is_exact) if writer.granted else (),
            reading,
            rows=self._rows(verdict) if verdict.rows else (),
            disputed=citations.disputing(numbers),
        )

    def _rows(self, verdict: Verdict) -> tuple[tuple[results.Value, ...], ...]:
        pairs = zip(verdict.rows, verdict.row_proofs, strict=True)
        rows = (tuple(self.value(term, proof) for term in row) for row, proof in pairs)
        return tuple(sorted(rows, key=lambda row: list(map(rank, row))))

    def _assumptions(self, steps: list[Proof], *, exact: bool) -> tuple[str, ...]:
        """`exact` says that the known things are proved to be all that there are."""
        found, sentences = [], self.citations.sentences
        for general in (step.premises[0] for step in steps if applies_generic(step)):
            # One that the claim itself supposes is no assumption of the answer.
            for number in general.statements()[:1]:
                text = number > 0 and sentences[number].text
                found.append(text or self.text(general.conclusion))
        rules = (step.rule for step in steps if not (exact and step.rule is Rule.KNOWN))
        found += (TAKEN_FOR_GRANTED[rule] for rule in rules if rule in TAKEN_FOR_GRANTED)
        return tuple(dict.fromkeys(found))

    def _shown_name(self, entity: Entity) -> str:
        if entity in self._unknown_names:
            return show_formula(f.Constant(self._unknown_names[entity]))
        return self._memory.names.shown[entity]


def rank(value: results.Value) -> tuple[object, ...]:
    """Names in alphabetical order, then numbers. Prolog's own order differs from run to run."""
    return value.number is not None, value.unit or "", value.number or 0, value.text.casefold()


def _spelled(size: Quantity) -> str:
    """A large round sum of money is given as people write it: "6.2 million dollars"."""
    for word, scale in (("trillion", 10**12), ("billion", 10**9), ("million", 10**6)):
        if size.unit in CURRENCIES.values() and size.value >= scale:
            is_round = size.value % (scale // 1000) == 0
            return f"{Quantity(size.value / scale)} {word} {size.unit}" if is_round else str(size)
    return str(size)


def _gives_a_term(step: Proof) -> bool:
    """As "Young swans are called cygnets" does."""
    return isinstance(step.conclusion, f.Atom) and step.conclusion.predicate.endswith("called")


def _citations(memory: Memory) -> Citations:
    """A cache that is safe to share, as a sentence's place and links outlast the memory."""
    return Citations(memory.tables)


def _calculated(part: f.Expression) -> Quantity | None:
    if isinstance(part, f.Arithmetic):
        left, right = _calculated(part.left), _calculated(part.right)
        return left and right and calculate(part.operator, left, right)
    return part if isinstance(part, Quantity) else None
