"""Sends the sentences of one text through the pipeline, and stores what becomes of each."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.reading.interpreting import Meaning, pass_over
from nelsp.executive.reading.parsing import taught_model
from nelsp.executive.reading.pipeline import Pipeline
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words import unread
from nelsp.language.words.sentences import Sentence
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form
from nelsp.logic.syntax import parse_logic
from nelsp.reasoning.consistency import Consistency, Finding
from nelsp.store.records import Mention, SentenceRecord, SourceRecord, Standing
from nelsp.translators.plain import UNREAD

_STANDINGS = {
    Consistency.CONSISTENT: Standing.ACCEPTED,
    Consistency.UNDECIDED: Standing.UNCHECKED,
    Consistency.INCONSISTENT: Standing.DISPUTED,
}


class Reader:
    def __init__(self, memory: Memory, source: SourceRecord) -> None:
        self._memory, self._source = memory, source
        self._pipeline = Pipeline(memory, source)
        self._discourse, self._title = self._pipeline.discourse, self._pipeline.title
        self._position = self._line = 0
        self._next_number = memory.tables.next_id("sentences")

    def read(self, sentence: Sentence, forms: Iterable[Form]) -> None:
        """`forms` are those of its `credible_parses`. Asking for one may raise `NotUnderstood`."""
        record = SentenceRecord(self._source.id, 0, sentence.line, sentence.column, sentence.text)
        if sentence.unasserted and sentence.text not in taught_model(self._memory).corrections:
            forms = _refused(sentence.unasserted)
        self._take(record, forms, droppable=sentence.may_be_title)

    def go_to(self, position: int) -> None:
        """The next sentence has this position. Nothing refers back across a gap."""
        if position != self._position + 1:
            self._discourse.lose_track()
        self._position = position - 1

    def restore(self, record: SentenceRecord) -> None:
        """Bring a sentence that is already stored back into the discourse."""
        self.go_to(record.position)
        self._position += 1
        self._note_place(record)
        opening, mentions = self._position == 1, self._memory.tables.mentions_in
        with suppress(NotUnderstood, InputError), self._memory.consistency.statement_budget():
            if form := _stored_form(record):
                self._pipeline.interpret(
                    form, record.text, opening=opening, stored=mentions(record)
                )
                return
        pass_over(self._discourse, record.text, self._title, opening=opening)

    def repeat(self, records: Iterable[SentenceRecord]) -> None:
        """Read a text again from its stored forms, after a source that it rested on has gone."""
        for record in sorted(records, key=lambda record: record.position):
            self.go_to(record.position)
            if form := _stored_form(record):
                self._take(replace(record, formula=None), [form])
            else:
                pass_over(self._discourse, record.text, self._title, opening=record.position == 1)
                self._store(record)

    def _note_place(self, record: SentenceRecord) -> None:
        is_apart = record.column == 1 and record.line > self._line + 1 > 1
        if self._title and is_apart:
            self._discourse.start_paragraph()
        self._line = record.line

    def _take(
        self, record: SentenceRecord, forms: Iterable[Form], *, droppable: bool = False
    ) -> None:
        """Store the sentence with the first form that can be interpreted, or else as skipped."""
        self._note_place(record)
        opening = self._position == 0
        try:
            with self._memory.consistency.statement_budget():
                form, meaning = self._first_meaning(record.text, forms, opening=opening)
                finding = self._pipeline.admit(meaning, self._next_number)
        except NotUnderstood as error:
            pass_over(self._discourse, record.text, self._title, opening=opening)
            if not droppable:
                self._store(replace(record, status=Standing.SKIPPED, reason=str(error), form=None))
        else:
            self._store(replace(record, form=str(form)), meaning, finding)
            self._memory.discourse = self._discourse

    def _first_meaning(
        self, text: str, forms: Iterable[Form], *, opening: bool
    ) -> tuple[Form, Meaning]:
        """If no form has a meaning, the reason for the best one is raised."""
        fault: Exception | None = None
        try:
            for form in forms:
                try:
                    return form, self._pipeline.interpret(form, text, opening=opening)
                except (NotUnderstood, InputError) as error:
                    fault = fault or error
        except NotUnderstood as error:
            fault = fault or error
        raise NotUnderstood(str(fault))

    def _store(
        self,
        record: SentenceRecord,
        meaning: Meaning | None = None,
        finding: Finding | None = None,
    ) -> None:
        self._position += 1
        record = replace(record, position=self._position)
        mentions: tuple[Mention, ...] = ()
        others: tuple[int, ...] = ()
        if meaning and finding:
            status = Standing.LIKELY if meaning.is_likely else _STANDINGS[finding.status]
            reason = _gaps(meaning)
            record = replace(record, status=status, formula=str(meaning.formula), reason=reason)
            mentions, others = meaning.mentions, finding.conflict or meaning.supports
        self._memory.tables.add_sentence(self._next_number, record, mentions, others)
        for mention in mentions:
            self._memory.names.add(mention, self._source.id, self._next_number)
        self._next_number += 1


def _refused(reason: str) -> Iterator[Form]:
    """No forms: asking for the first gives the reason."""
    yield from ()
    raise NotUnderstood(reason)


def _stored_form(record: SentenceRecord) -> Form | None:
    form = parse_logic(record.form) if record.form else None
    return form if isinstance(form, Form) else None


def _gaps(meaning: Meaning) -> str | None:
    """Why a sentence was read only in part."""
    atoms = (a for a in f.walk(meaning.formula) if isinstance(a, f.Atom) and a.predicate == UNREAD)
    texts = (term.name for atom in atoms if isinstance(term := atom.args[-1], f.Symbol))
    stretches = {f"'{unread.stretch_of(text)}'": unread.is_unplaced(text) for text in texts}
    passed = [stretch for stretch, is_read in stretches.items() if not is_read]
    gaps = [f"passed over {', '.join(passed)}"] if passed else []
    gaps += (f"it is unclear where {s} belongs" for s, is_read in stretches.items() if is_read)
    return "; ".join((*gaps, *meaning.unclear)) or None
