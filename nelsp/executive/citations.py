"""Turns stored records and checked proofs into results that name their sentences."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from nelsp.executive import results
from nelsp.executive.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Term
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.proofs import Proof, Rule
from nelsp.store.records import SentenceRecord, SourceKind, SourceRecord, Standing
from nelsp.store.tables import Tables

_MINOR = (Rule.AND_ELIM, Rule.AND_INTRO, Rule.FORALL_ELIM, Rule.TRUTH)
TAKEN_FOR_GRANTED = {
    Rule.DISTINCT: "Different names stand for different things.",
    Rule.COUNTING: "Different names stand for different things.",
    Rule.KNOWN: "Only the things that are known are counted and compared.",
}


class Citations:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._sources: dict[int, SourceRecord] = {}
        self._cited: dict[int, tuple[results.Sentence, bool]] = {}

    def sentence(self, number: int) -> results.Sentence:
        return self._lookup(number)[0]

    def is_background(self, number: int) -> bool:
        return self._lookup(number)[1]

    def conflict(self, number: int) -> results.Conflict:
        others = self._tables.others(number)
        return results.Conflict(
            **asdict(self.sentence(number)),
            contradicts=tuple(self.sentence(n) for n in others if not self.is_background(n)),
            rules=tuple(self.sentence(n) for n in others if self.is_background(n)),
        )

    def report(self, source: SourceRecord) -> results.Report:
        accepted, skipped, conflicts, unchecked, partial = 0, [], [], [], []
        # A file of facts may have a million, and none that is read in part.
        unless = None if source.kind is SourceKind.TEXT else Standing.ACCEPTED
        accepted += self._tables.count(source.id, unless) if unless else 0
        for number, record in self._tables.sentences_of(source.id, unless=unless):
            if record.status is Standing.SKIPPED:
                skipped.append(
                    results.Skipped(**asdict(self._placed(record)), reason=record.reason or "")
                )
            elif record.status is Standing.DISPUTED:
                conflicts.append(self.conflict(number))
            else:
                accepted += 1
                if record.reason:
                    partial.append(
                        results.Skipped(**asdict(self._placed(record)), reason=record.reason)
                    )
                unchecked += [self._placed(record)] if record.status is Standing.UNCHECKED else []
        return results.Report(
            source.name,
            accepted,
            tuple(skipped),
            tuple(conflicts),
            tuple(unchecked),
            partial=tuple(partial),
        )

    def evidence(self, proofs: Iterable[Proof]) -> tuple[results.Sentence, ...]:
        numbers = {number for proof in proofs for number in proof.statements() if number > 0}
        numbers.update([other for number in numbers for other in self._tables.others(number)])
        return tuple(self.sentence(n) for n in sorted(numbers) if not self.is_background(n))

    def _lookup(self, number: int) -> tuple[results.Sentence, bool]:
        if number not in self._cited:
            record = self._tables.sentence(number)
            background = self._source(record).kind is SourceKind.BACKGROUND
            self._cited[number] = self._placed(record), background
        return self._cited[number]

    def _source(self, record: SentenceRecord) -> SourceRecord:
        if record.source not in self._sources:
            source = self._tables.source(record.source)
            assert source
            self._sources[record.source] = source
        return self._sources[record.source]

    def _placed(self, record: SentenceRecord) -> results.Sentence:
        name = record.file or self._source(record).name
        return results.Sentence(name, record.position, record.line, record.column, record.text)


class Presenter:
    """Shows formulas and proofs with names. `strangers` are names that only a question uses."""

    def __init__(self, memory: Memory, strangers: Mapping[Entity, str]) -> None:
        self.citations = Citations(memory.tables)
        self._memory, self._strangers = memory, strangers
        self._shown: dict[f.Expression, str] = {}

    def spelled(self, term: Term) -> Term:
        if not isinstance(term, Entity):
            return term
        return (
            f.Constant(self._strangers[term])
            if term in self._strangers
            else self._memory.spelled(term)
        )

    def text(self, expression: f.Expression) -> str:
        if expression not in self._shown:
            names = {entity: self.spelled(entity) for entity in f.entities(expression)}
            self._shown[expression] = str(f.substitute(expression, names))
        return self._shown[expression]

    def value(self, term: Term, proof: Proof | None = None) -> results.Value:
        """A number is given in the unit that its proof has, and not in base units."""
        if isinstance(term, Quantity):
            parts = (p for step in proof.steps() for p in f.walk(step.conclusion)) if proof else ()
            same = (p for p in parts if isinstance(p, Quantity) and p == term)
            term = next((p for p in same if "^" not in p.unit), term)
            return results.Value(str(term), term.value, term.unit or None)
        if isinstance(term, Entity) and term not in self._strangers:
            term = self._memory.best_known(term)
        term = self.spelled(term)
        return results.Value(term.name if isinstance(term, f.Constant | f.Symbol) else str(term))

    def proof(self, proof: Proof) -> results.Proof:
        """A step that is taken more than once is shown once."""
        numbers: dict[Proof, int] = {}
        steps: dict[object, results.Step] = {}
        for step in proof.steps():
            text, premises = self.text(step.conclusion), tuple(numbers[p] for p in step.premises)
            if (key := (step.conclusion, step.rule, premises, step.statement)) not in steps:
                cited = step.statement is not None and step.statement > 0
                steps[key] = results.Step(
                    len(steps) + 1,
                    "by meaning" if step.statement and not cited else str(step.rule),
                    text,
                    premises,
                    self.citations.sentence(step.statement or 0) if cited else None,
                    step.rule in _MINOR,
                )
            numbers[step] = steps[key].number
        return results.Proof(self.text(proof.conclusion), tuple(steps.values()))

    def assumptions(self, proofs: Iterable[Proof], *, exact: bool) -> tuple[str, ...]:
        """`exact` says that the known things are proved to be all that there are."""
        found: dict[str, None] = {}
        for proof in proofs:
            for step in proof.generic_steps():
                number = step.premises[0].statements()[0]
                generic = step.premises[0].conclusion
                said = self.citations.sentence(number).text if number > 0 else self.text(generic)
                found[said] = None
            rules = (s.rule for s in proof.steps() if not (exact and s.rule is Rule.KNOWN))
            found.update(
                dict.fromkeys(TAKEN_FOR_GRANTED[r] for r in rules if r in TAKEN_FOR_GRANTED)
            )
        return tuple(found)
