"""Sends the sentences of one text through the pipeline, and stores what becomes of each."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.reading.apart import Drafted
from nelsp.executive.reading.interpreting import Meaning, first_meant, unread_marks
from nelsp.executive.reading.parsing import parser_of, taught_model
from nelsp.executive.reading.pipeline import Pipeline
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words import unread
from nelsp.language.words.sentences import Sentence
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Entity
from nelsp.logic.syntax import parse_logic
from nelsp.reasoning.consistency import Consistency, Finding
from nelsp.store.records import Mention, SentenceRecord, SourceRecord, Standing

_STANDINGS = {
    Consistency.CONSISTENT: Standing.ACCEPTED,
    Consistency.UNDECIDED: Standing.UNCHECKED,
    Consistency.INCONSISTENT: Standing.DISPUTED,
}


class Reader:
    def __init__(self, memory: Memory, source: SourceRecord) -> None:
        self._memory, self._source = memory, source
        self._pipeline = Pipeline(memory, source, lambda text: parser_of(memory).reads_tree(text))
        self._drafter, self._position = self._pipeline.drafter, 0
        self._next_number = memory.tables.next_id("sentences")

    def read(self, sentence: Sentence, forms: Iterable[Form]) -> None:
        """`forms` are those of its `credible_parses`. Asking for one may raise `NotUnderstood`."""
        forms = if_asserted(sentence, forms, taught_model(self._memory).corrections)
        self._take(self._record(sentence), forms, droppable=sentence.may_be_title)

    def go_to(self, position: int) -> None:
        """The next sentence has this position."""
        self._position = position - 1

    def restore(self, record: SentenceRecord) -> None:
        """Bring a sentence that is already stored back into the discourse."""
        self._position = record.position
        self._drafter.arrive(record.position, record.line, record.column)
        with suppress(NotUnderstood, InputError), self._memory.consistency.statement_budget():
            if form := _stored_form(record):
                self._pipeline.interpret(form, record.text, self._memory.tables.mentions_in(record))
                return
        self._drafter.pass_over(record.text)

    def repeat(self, records: Iterable[SentenceRecord]) -> None:
        """Read a text again from its stored forms, after a source that it rested on has gone."""
        for record in sorted(records, key=lambda record: record.position):
            self.go_to(record.position)
            if form := _stored_form(record):
                self._take(replace(record, formula=None), [form])
            else:
                self._drafter.arrive(record.position, record.line, record.column)
                self._drafter.pass_over(record.text)
                self._store(record)

    def merge(self, sentences: Sequence[tuple[int, Sentence, Drafted | str]]) -> int:
        """Store what was drafted apart, by position, up to the first surprise. Returns how many.

        That is a draft which is refused, or whose names are not one and distinct just where it took
        them to be. Then the later drafts may be wrong, and the caller has to `read` the rest.
        """
        things: dict[Entity, Entity] = {}
        for done, (position, sentence, drafted) in enumerate(sentences):
            self.go_to(position)
            if isinstance(drafted, str):
                self._store(replace(self._record(sentence), reason=drafted))
                continue
            mentions = (*drafted.draft.unnamed, *drafted.draft.marked.mentions)
            new = {m.entity: self._memory.names.new_entity(named=m.entity.named) for m in mentions}
            draft = drafted.draft.renumbered(things | new)
            with self._memory.consistency.statement_budget():
                try:
                    linked = self._pipeline.link(draft)
                except (NotUnderstood, InputError):
                    return done
                meaning = self._pipeline.without_asides(draft, linked)
                finding = self._pipeline.admit(meaning, self._next_number)
            self._store(replace(self._record(sentence), form=drafted.form), meaning, finding)
            pairs = [(own, linked.links[new[name]]) for name, own in drafted.links.items()]
            pairs += ((own, linked.introduced[v]) for v, own in drafted.introduced.items())
            pairs += ((mention.entity, new[mention.entity]) for mention in drafted.draft.unnamed)
            is_kept = all(things.setdefault(own, thing) == thing for own, thing in pairs)
            if not is_kept or len({*things.values()}) < len(things):
                return done + 1
        return len(sentences)

    def _record(self, sentence: Sentence) -> SentenceRecord:
        place = self._source.id, 0, sentence.line, sentence.column
        return SentenceRecord(*place, sentence.text, Standing.SKIPPED)

    def _take(
        self, record: SentenceRecord, forms: Iterable[Form], *, droppable: bool = False
    ) -> None:
        """Store the sentence with the first form that can be interpreted, or else as skipped."""
        self._drafter.arrive(self._position + 1, record.line, record.column)
        try:
            with self._memory.consistency.statement_budget():
                form, meaning = first_meant(
                    forms, lambda form: (form, self._pipeline.interpret(form, record.text))
                )
                finding = self._pipeline.admit(meaning, self._next_number)
        except NotUnderstood as error:
            self._drafter.pass_over(record.text)
            if not droppable:
                self._store(replace(record, status=Standing.SKIPPED, reason=str(error), form=None))
        else:
            self._store(replace(record, form=str(form)), meaning, finding)
            self._memory.discourse = self._drafter.discourse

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


def if_asserted(
    sentence: Sentence, forms: Iterable[Form], corrected: Container[str]
) -> Iterator[Form]:
    """The forms. If the text only quotes the sentence, asking for one gives the reason."""
    if sentence.unasserted and sentence.text not in corrected:
        raise NotUnderstood(sentence.unasserted)
    yield from forms


def _stored_form(record: SentenceRecord) -> Form | None:
    form = parse_logic(record.form) if record.form else None
    return form if isinstance(form, Form) else None


def _gaps(meaning: Meaning) -> str | None:
    """Why a sentence was read only in part."""
    stretches = {f"'{unread.stretch_of(mark)}'": mark for mark in unread_marks(meaning.formula)}
    passed = [stretch for stretch, mark in stretches.items() if not unread.is_unplaced(mark)]
    gaps = [f"passed over {', '.join(passed)}"] if passed else []
    for stretch, mark in stretches.items():
        if unread.is_doubted(mark):
            gaps.append(f"withheld a doubtful fact from {stretch}")
        elif unread.is_unplaced(mark):
            gaps.append(f"it is unclear where {stretch} belongs")
    return "; ".join((*gaps, *meaning.unclear)) or None
