"""Turns stored records and checked proofs into results that name their sentences."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import cache

from nelsp.executive import results
from nelsp.executive.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.formula_text import show_formula
from nelsp.logic.formulas import Entity, Term
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.proofs import Proof, Rule, applies_generic, steps_of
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
        skipped, conflicts, unchecked, partial = [], [], [], []
        # A file of facts may have a million, and none that is read in part.
        unless = None if source.kind is SourceKind.TEXT else Standing.ACCEPTED
        for number, record in self._tables.sentences_of(source.id, unless=unless):
            if record.status is Standing.SKIPPED:
                skipped.append(
                    results.Skipped(**asdict(self._placed(record)), reason=record.reason or "")
                )
            elif record.status is Standing.DISPUTED:
                conflicts.append(self.conflict(number))
            else:
                if record.reason:
                    partial.append(
                        results.Skipped(**asdict(self._placed(record)), reason=record.reason)
                    )
                unchecked += [self._placed(record)] if record.status is Standing.UNCHECKED else []
        return results.Report(
            source.name,
            self._tables.count(source.id) - len(skipped) - len(conflicts),
            tuple(skipped),
            tuple(conflicts),
            tuple(unchecked),
            partial=tuple(partial),
        )

    def evidence(self, proofs: Iterable[Proof]) -> tuple[results.Sentence, ...]:
        numbers = {n for step in steps_of(proofs) if (n := step.statement or 0) > 0}
        numbers.update(self._tables.others(*numbers))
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
        self._name_of = cache(lambda entity: show_formula(self.spelled(entity)))
        self._shown: dict[Proof, tuple[str, str, results.Sentence | None, bool]] = {}

    def spelled(self, term: Term) -> Term:
        if not isinstance(term, Entity):
            return term
        return (
            f.Constant(self._strangers[term])
            if term in self._strangers
            else self._memory.spelled(term)
        )

    def text(self, expression: f.Expression) -> str:
        return show_formula(expression, self._name_of)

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
            rule, text, sentence, minor = self._shown.get(step) or self._show(step)
            premises = tuple([numbers[premise] for premise in step.premises])
            if not (shown := steps.get(key := (step.conclusion, rule, premises, step.statement))):
                shown = results.Step(len(steps) + 1, rule, text, premises, sentence, minor)
                steps[key] = shown
            numbers[step] = shown.number
        return results.Proof(text, tuple(steps.values()))

    def _show(self, step: Proof) -> tuple[str, str, results.Sentence | None, bool]:
        """What is the same in every proof that takes the step."""
        number = step.statement or 0
        rule = "by meaning" if number < 0 else str(step.rule)
        sentence = self.citations.sentence(number) if number > 0 else None
        self._shown[step] = rule, self.text(step.conclusion), sentence, step.rule in _MINOR
        return self._shown[step]

    def assumptions(self, proofs: Iterable[Proof], *, exact: bool) -> tuple[str, ...]:
        """`exact` says that the known things are proved to be all that there are."""
        steps, found = steps_of(proofs), []
        for general in (step.premises[0] for step in steps if applies_generic(step)):
            number = general.statements()[0]
            cited = number > 0 and self.citations.sentence(number).text
            found.append(cited or self.text(general.conclusion))
        rules = (step.rule for step in steps if not (exact and step.rule is Rule.KNOWN))
        found += (TAKEN_FOR_GRANTED[rule] for rule in rules if rule in TAKEN_FOR_GRANTED)
        return tuple(dict.fromkeys(found))
