"""Takes the sentences or statements of one source into a knowledge base."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.memory import Memory
from nelsp.executive.mentions import Marked
from nelsp.executive.parsing import close_parses
from nelsp.language.discourse import Discourse, resolve
from nelsp.language.sentences import Sentence
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Entity, Formula, Variable
from nelsp.logic.syntax import parse_logic
from nelsp.logic.theory_files import Entry
from nelsp.reasoning.bridge import OutOfBudget
from nelsp.reasoning.consistency import Consistency, Finding
from nelsp.store.records import Mention, SentenceRecord, SourceKind, SourceRecord, Standing, Style
from nelsp.translators.plain import to_first_order

_STANDINGS = {
    Consistency.CONSISTENT: Standing.ACCEPTED,
    Consistency.UNDECIDED: Standing.UNCHECKED,
    Consistency.INCONSISTENT: Standing.DISPUTED,
}


@dataclass(frozen=True)
class _Meaning:
    formula: Formula
    mentions: tuple[Mention, ...]
    supports: tuple[int, ...] = ()
    """The statements that showed which thing a description means."""


class Reader:
    def __init__(self, memory: Memory, source: SourceRecord) -> None:
        self._memory, self._source = memory, source
        self._discourse = Discourse()
        self._position = 0
        self._next_number = memory.tables.next_id("sentences")

    def read(self, sentence: Sentence) -> None:
        def forms() -> Iterator[Form]:
            if sentence.text.rstrip("\"'”’)").endswith("?"):
                raise NotUnderstood("it is a question")
            yield from (parse.form for parse in close_parses(sentence.text, self._memory))

        record = SentenceRecord(self._source.id, 0, sentence.line, sentence.column, sentence.text)
        self._take_text(record, forms(), droppable=sentence.may_be_title)

    def load(self, entries: Iterable[Entry]) -> None:
        """Take in statements of logic. They are checked together, and the latest are disputed."""
        numbers = []
        for entry in entries:
            file = None if entry.file == self._source.name else entry.file
            record = SentenceRecord(
                self._source.id, 0, entry.line, entry.column, entry.text, file=file
            )
            assert not isinstance(entry.logic, str)
            try:
                meaning = self._interpret(entry.logic)
            except (NotUnderstood, InputError) as error:
                line, column = entry.line, entry.column
                if isinstance(error, InputError) and error.line:
                    line, column = line + error.line - 1, error.column or 1
                reason = error.reason if isinstance(error, InputError) else str(error)
                raise InputError(reason, source=entry.file, line=line, column=column) from None
            numbers.append(self._next_number)
            self._memory.theory.add(self._next_number, meaning.formula)
            self._store(
                replace(record, form=str(entry.logic)), meaning, Finding(Consistency.CONSISTENT)
            )
        if self._source.kind is SourceKind.BACKGROUND:
            self._memory.background.update(numbers)
        else:
            self._check_together(numbers)

    def leave_out(self, entry: Entry, reason: str) -> None:
        self._store(
            SentenceRecord(self._source.id, 0, entry.line, entry.column, entry.text, reason=reason)
        )

    def repeat(self, records: Iterable[SentenceRecord]) -> None:
        """Take in a source again from its stored forms, as the theory has changed under it."""
        entries = []
        for record in records:
            logic = parse_logic(record.form) if record.form else None
            if logic is None:
                self._discourse.lose_track()
                self._store(record)
            elif isinstance(logic, Form) and self._source.kind is SourceKind.TEXT:
                self._take_text(replace(record, formula=None), [logic])
            else:
                file = record.file or self._source.name
                entries.append(Entry(logic, record.text, file, record.line, record.column))
        self.load(entries)

    def _take_text(
        self, record: SentenceRecord, forms: Iterable[Form], *, droppable: bool = False
    ) -> None:
        fault: Exception | None = None
        try:
            for form in forms:
                try:
                    meaning = self._interpret(form)
                except (NotUnderstood, InputError) as error:
                    fault = fault or error
                    continue
                finding = self._memory.guard.admit(self._next_number, meaning.formula)
                self._store(replace(record, form=str(form)), meaning, finding)
                self._memory.discourse = self._discourse
                return
        except NotUnderstood as error:
            fault = fault or error
        if not record.text.startswith(("It ", "Its ", "He ", "His ", "She ", "Her ")):
            self._discourse.lose_track()
        if not droppable:
            self._store(replace(record, status=Standing.SKIPPED, reason=str(fault), form=None))

    def _interpret(self, logic: Form | Formula | f.Which) -> _Meaning:
        memory = self._memory
        formula: Formula | f.Which
        if isinstance(logic, Form):
            if logic.has("mood"):
                raise NotUnderstood("it is a question")
            resolved = resolve(logic, self._discourse, memory.theory.vocabulary, lambda _: True)
            form, marked = memory.resolver.mark_form(resolved, asking=False)
            formula = to_first_order(form, memory.theory.vocabulary)
        else:
            form, (formula, marked) = None, memory.resolver.mark_formula(logic)
        if isinstance(formula, f.Which):
            raise NotUnderstood("it is a question")
        if stray := [e for e in f.entities(formula) if not _is_accounted_for(e, marked, memory)]:
            raise NotUnderstood(f"there is no entity {stray[0]}")
        formula = f.for_all(f.free_variables(formula), formula)
        chosen = memory.resolver.resolve(formula, marked, self._source.id, bool(self._source.title))
        mentions = tuple(
            replace(mention, entity=chosen[mention.entity]) for mention in marked.mentions
        )
        meaning = _Meaning(f.substitute(formula, chosen), mentions)
        if form is None or self._source.kind is not SourceKind.TEXT:
            return meaning
        meaning, introduced = self._introduce(meaning, form)
        self._discourse.remember(
            _resolved_with(form, chosen), meaning.formula, _entity_finder(introduced)
        )
        if self._source.title and self._discourse.topic is None:
            self._discourse.topic = self._discourse.focus
        return meaning

    def _introduce(self, meaning: _Meaning, form: Form) -> tuple[_Meaning, dict[Variable, Entity]]:
        """Give an entity to each thing that the sentence says exists, for later references."""
        formula = meaning.formula
        if not isinstance(formula, f.Exists):
            return meaning, {}
        nodes = {node.variable: node for node in form.nodes()}
        mentions, supports = list(meaning.mentions), list[int]()
        values: dict[Variable, Entity] = {}
        for variable in formula.variables:
            node = nodes.get(variable)
            found = (
                self._the_one(variable, formula.body)
                if node and node.concept("det") == "the"
                else None
            )
            if found:
                values[variable] = found[0]
                supports += found[1]
            else:
                values[variable] = self._memory.names.new_entity(named=False)
                noun = (node.concept() if node else None) or "thing"
                mentions.append(Mention(values[variable], f"some {noun}", Style.INDEFINITE))
        return _Meaning(
            f.substitute(formula.body, values), tuple(mentions), tuple(supports)
        ), values

    def _the_one(self, variable: Variable, body: Formula) -> tuple[Entity, list[int]] | None:
        """The thing known to be "the capital of Ohio", with the statements that say so."""
        theory = self._memory.theory
        relations = [
            part
            for part in f.conjuncts(body)
            if isinstance(part, f.Atom)
            and part.predicate.endswith(".of")
            and part.args[0] == variable
        ]
        if not relations or f.free_variables(goal := relations[0]) != (variable,):
            return None
        if theory.vocabulary.roles.isdisjoint(goal.predicate.removesuffix(".of").split("_")):
            return None
        goal = f.substitute(goal, {e: theory.representative(e) for e in f.entities(goal)})
        try:
            found = theory.horn.solve((variable,), goal, defaults=False).found
        except OutOfBudget:
            return None
        named = [(values[0], proof) for values, proof in found if self._memory.has_name(values[0])]
        if len(named) != 1 or not isinstance(thing := named[0][0], Entity):
            return None
        return thing, [number for number in named[0][1].statements() if number > 0]

    def _check_together(self, numbers: list[int]) -> None:
        memory = self._memory
        if not numbers or memory.guard.check(numbers).status is Consistency.CONSISTENT:
            return
        formulas = [memory.theory.formulas[number] for number in numbers]
        for number in reversed(numbers):
            memory.theory.retract(number)
        for number, formula in zip(numbers, formulas, strict=True):
            finding = memory.guard.admit(number, formula)
            memory.tables.set_status(number, _STANDINGS[finding.status])
            memory.tables.link(number, finding.conflict)

    def _store(
        self,
        record: SentenceRecord,
        meaning: _Meaning | None = None,
        finding: Finding | None = None,
    ) -> None:
        self._position += 1
        record = replace(record, position=self._position)
        mentions: tuple[Mention, ...] = ()
        others: tuple[int, ...] = ()
        if meaning and finding:
            status = _STANDINGS[finding.status]
            record = replace(record, status=status, formula=str(meaning.formula), reason=None)
            mentions, others = meaning.mentions, finding.conflict or meaning.supports
        self._memory.tables.add_sentence(self._next_number, record, mentions, others)
        self._next_number += 1
        for mention in mentions:
            self._memory.names.add(mention, self._source.id)


def _resolved_with(form: Form, chosen: dict[Entity, Entity]) -> Form:
    def change(target: Target) -> Target:
        if isinstance(target, Form):
            return target.map_targets(change)
        return chosen.get(target, target) if isinstance(target, Entity) else target

    return form.map_targets(change)


def _is_accounted_for(entity: Entity, marked: Marked, memory: Memory) -> bool:
    return entity in memory.names.bearers or any(m.entity == entity for m in marked.mentions)


def _entity_finder(introduced: dict[Variable, Entity]) -> Callable[[Target], Entity | None]:
    def entity_of(target: Target) -> Entity | None:
        if isinstance(target, Form):
            identity = target.target("entity")
            return identity if isinstance(identity, Entity) else introduced.get(target.variable)
        return target if isinstance(target, Entity) else None

    return entity_of
