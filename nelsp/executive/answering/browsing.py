"""Completes names, and lists the sentences about a named entity."""

from itertools import islice

from nelsp.executive.entities.names import is_description, name_key
from nelsp.executive.results.citations import Citations
from nelsp.executive.results.types import Sentence
from nelsp.executive.workspace.memory import Memory
from nelsp.store.name_table import NameTable


def names_starting(memory: Memory, prefix: str, limit: int) -> tuple[str, ...]:
    key = name_key(prefix)
    near = sorted(NameTable(memory.tables.connection).around(key, limit).items())
    return tuple(name for k, name in near if k.startswith(key) and not is_description(name))


def sentences_about(memory: Memory, name: str, limit: int) -> tuple[Sentence, ...]:
    theory, citations = memory.theory, Citations(memory.tables)
    bearers = (*memory.names.with_name(name), *memory.names.with_longer_name(name))
    things = dict.fromkeys(map(theory.representative, bearers))
    numbers = (number for thing in things for number in theory.about.get(thing, ()) if number > 0)
    return tuple(map(citations.sentence, sorted(set(islice(numbers, limit)))))
