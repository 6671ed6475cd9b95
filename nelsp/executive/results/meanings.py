"""Says stored formulas and open goals in English."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from nelsp.executive.results.citations import Citations
from nelsp.executive.results.types import Reading
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.language.generation.paraphrases import paraphrase
from nelsp.logic.formulas import Entity, Formula
from nelsp.store.records import SourceRecord, Standing


def readings_of(memory: Memory, source: SourceRecord) -> Iterator[Reading]:
    citations = Citations(memory.tables)
    for number, record in memory.tables.sentences_of(source.id):
        meaning = in_words(memory, stored_formula(record.formula)) if record.formula else None
        if meaning and record.status is Standing.LIKELY:
            meaning = f"probably, {meaning}"
        place, is_disputed = asdict(citations.sentence(number)), record.status is Standing.DISPUTED
        yield Reading(**place, meaning=meaning, form=record.form, disputed=is_disputed)


def in_words(
    memory: Memory,
    formula: Formula,
    beside: Sequence[Formula] = (),
    unknown_names: Mapping[Entity, str] | None = None,
) -> str:
    """`beside` and `unknown_names` are the other goals of a question, and its new names."""

    def name_of(entity: Entity) -> str | None:
        if unknown_names and entity in unknown_names:
            return unknown_names[entity]
        return memory.names.bearers[entity].name if memory.names.has_name(entity) else None

    def noun_of(entity: Entity) -> str:
        bearer = memory.names.bearers.get(entity)
        return bearer.name.removeprefix("some ") if bearer else ""

    return paraphrase(formula, name_of, noun_of, beside) or str(formula)
