"""Takes the sentences of one text into a knowledge base."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.reading.credence import credible
from nelsp.executive.reading.interpreting import Interpreter, Meaning
from nelsp.executive.reading.parsing import close_parses
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words import unread
from nelsp.language.words.sentences import Sentence
from nelsp.logic import formulas as f
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Formula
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
        self._interpreter = Interpreter(memory, source)
        self._position = self._line = 0
        self._next_number = memory.tables.next_id("sentences")

    def read(self, sentence: Sentence, forms: Iterable[Form] | None = None) -> None:
        """`forms`, if given, are those of the sentence's `credible` parses."""
        if sentence.unasserted:
            forms = _refused(sentence.unasserted)
        elif forms is None:
            forms = self._forms(sentence.text)
        record = SentenceRecord(self._source.id, 0, sentence.line, sentence.column, sentence.text)
        self._take_text(record, forms, droppable=sentence.may_be_title)

    def go_to(self, position: int) -> None:
        """The next sentence has this position. Nothing refers back across a gap."""
        if position != self._position + 1:
            self._interpreter.discourse.lose_track()
        self._position = position - 1

    def restore(self, record: SentenceRecord) -> None:
        """Bring a sentence that is already stored back into the discourse."""
        self.go_to(record.position)
        self._position += 1
        self._note_place(record)
        if record.form:
            with suppress(NotUnderstood, InputError):
                self._interpreter.interpret(
                    parse_logic(record.form),
                    opening=self._position == 1,
                    stored=self._memory.tables.mentions_in(record),
                )
                return
        self._interpreter.pass_over(record.text, opening=self._position == 1)

    def repeat(self, records: Iterable[SentenceRecord]) -> None:
        """Take in a text again from its stored forms, as the theory has changed under it."""
        for record in sorted(records, key=lambda record: record.position):
            self.go_to(record.position)
            if isinstance(form := parse_logic(record.form) if record.form else None, Form):
                self._take_text(replace(record, formula=None), [form])
            else:
                self._interpreter.pass_over(record.text, opening=record.position == 1)
                self._store(record)

    def _note_place(self, record: SentenceRecord) -> None:
        is_apart = record.column == 1 and record.line > self._line + 1 > 1
        if self._interpreter.title and is_apart:
            self._interpreter.discourse.start_paragraph()
        self._line = record.line

    def _forms(self, text: str) -> Iterator[Form]:
        title = self._interpreter.title
        parses = partial(close_parses, text, self._memory, is_name=title.is_name if title else None)
        yield from (parse.form for parse in credible(text, parses, in_article=bool(title)))

    def _take_text(
        self, record: SentenceRecord, forms: Iterable[Form], *, droppable: bool = False
    ) -> None:
        self._note_place(record)
        fault: Exception | None = None
        try:
            for form in forms:
                try:
                    meaning = self._interpreter.interpret(form, opening=self._position == 0)
                except (NotUnderstood, InputError) as error:
                    fault = fault or error
                    continue
                finding = Finding(Consistency.CONSISTENT)
                if not meaning.is_likely:
                    finding = self._memory.consistency.admit(self._next_number, meaning.formula)
                self._store(replace(record, form=str(form)), meaning, finding)
                self._memory.discourse = self._interpreter.discourse
                return
        except NotUnderstood as error:
            fault = fault or error
        self._interpreter.pass_over(record.text, opening=self._position == 0)
        if not droppable:
            self._store(replace(record, status=Standing.SKIPPED, reason=str(fault), form=None))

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
            reason = _passed_over(meaning.formula)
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


def _passed_over(formula: Formula) -> str | None:
    atoms = (a for a in f.walk(formula) if isinstance(a, f.Atom) and a.predicate == UNREAD)
    texts = (term.name for atom in atoms if isinstance(term := atom.args[-1], f.Symbol))
    stretches = dict.fromkeys(f"'{unread.stretch_of(text)}'" for text in texts)
    return f"passed over {', '.join(stretches)}" if stretches else None
