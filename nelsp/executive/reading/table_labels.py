"""Tells from its headers and its name what a table's rows are, and what its columns say of them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from nelsp.errors import InputError
from nelsp.executive.reading.wording import (
    THING,
    VALUE,
    Relation,
    counted,
    is_plural,
    relation,
    singular,
)
from nelsp.executive.sources.tables.columns import Column, Content, words_of
from nelsp.executive.sources.tables.table import Table
from nelsp.language.words.place_ranks import REGIONS, SETTLEMENTS
from nelsp.logic import formulas as f
from nelsp.logic.entries import Statements
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import ENCLOSING
from nelsp.translators.notations import shipped_vocabulary

_FILLER = re.compile(r"[\W\d]+|\b(?:all|copy|data|export|final|list|of|our|table|the|v)\b")
_NO_KIND = re.compile(
    "name|title|label|id|no|nr|number|code|key|index|rank|row|first|last|full|nick|display|short"
    "|(?:sur|user|nick|first|last)name|who|what|description|comment|note|value|entry|record|detail"
    "|result|score|figure|stat|statistic|fact|total|sale|expense|mark|grade|setting|instruction|"
)
"""Words for the data itself, and not for what the data is about."""
_GIVES_KINDS = re.compile(
    "(?:job |employment |contract |employee )?(?:role|position|type|kind|category|status)"
    "|job(?: title)?|occupation|profession|species"
)
_NO_MEASURE = re.compile(r"\b(?:year|number|no|nr|index|key|row)\b", re.IGNORECASE)


def row_kind(table: Table, names: Sequence[str], *, complete: bool) -> str | None:
    """By the header of the name column, or else by a plural as the name of the sheet or file."""
    by_header = _kind(re.sub(r"(?:'s)? (?:name|id|no\.?|number|code)$", "", table.name_label))
    phrases = (" ".join(_FILLER.sub(" ", words_of(name).lower()).split()) for name in names)
    taken = {None, *(singular(column.label.lower()) for column in table.columns)}
    by_name = next((k for k in map(_kind, filter(is_plural, phrases)) if k not in taken), None)
    if complete and not (by_header or by_name):
        reason = "to list all of a kind, it must name that kind: head the names with, say, Employee"
        raise InputError(reason, line=table.header_line, column=table.name_column)
    if complete and by_header and by_name and by_header != by_name:
        reason = (
            f"it may list every {by_header} or every {by_name}; give it and its names one title"
        )
        raise InputError(reason, line=table.header_line, column=table.name_column)
    return by_header or by_name


def _kind(words: str) -> str | None:
    noun = singular(words)
    is_phrase = re.fullmatch(r"[^\W\d]{2,}(?:[ -][^\W\d]+){0,2}", noun)
    return noun if is_phrase and not _NO_KIND.fullmatch(noun.rpartition(" ")[2]) else None


def gives_kinds(column: Column) -> bool:
    """Whether its cells say what a row is, as "intern" does under "Role"."""
    return column.content is Content.NAMES and bool(_GIVES_KINDS.fullmatch(column.label.lower()))


def is_measure(label: str) -> bool:
    return not _NO_MEASURE.search(label)


def as_attribute(meaning: Relation, statements: Statements, nouns: set[str]) -> Relation:
    """Adds to the `nouns` to declare as attributes, so that "the highest salary" compares values.

    Text that was read before took them for things that one has. The new relation implies that too.
    """
    atoms = [part for part in (meaning.atom, *meaning.implied) if isinstance(part, f.Atom)]
    given = [a.predicate for a in atoms if a.args == (VALUE, THING) and a.predicate.endswith(".of")]
    if meaning.atom.predicate not in given:
        return meaning
    known = statements.attributes.get(meaning.atom.predicate, frozenset())
    statements.attributes[meaning.atom.predicate] = known.union(given)
    implied = list(meaning.implied)
    for noun in (predicate.removesuffix(".of") for predicate in given):
        if noun not in shipped_vocabulary().attributes:
            nouns.add(noun)
            implied += (f.Atom(noun, (VALUE,)), f.Atom("have", (THING, VALUE)))
    return meaning._replace(implied=tuple(dict.fromkeys(implied)))


def enclosing(meaning: Relation, kinds: Sequence[f.Atom] = ()) -> Relation:
    """For a label such as "Country" or "City". Others stay as they are.

    `kinds` are those of the rows. An employee is in her city, and a town in its country, but a
    product may only come from its country, and a country has its city inside.
    """
    noun, nouns = meaning.atom.predicate.removesuffix(".of"), {kind.predicate for kind in kinds}
    if noun == meaning.atom.predicate or noun not in (*REGIONS, *SETTLEMENTS, "department"):
        return meaning
    if noun in SETTLEMENTS and not nouns.isdisjoint(REGIONS):
        return meaning
    is_place = not nouns.isdisjoint(shipped_vocabulary().kinds)
    is_inside = not nouns or noun == "department" or is_place == (noun in REGIONS)
    implied = [f.Atom("in", (THING, VALUE))] if is_inside else []
    implied.append(f.Atom(noun, (VALUE,)))
    if nouns and not is_place:
        implied.append(f.Atom("have", (THING, VALUE)))
    return Relation(f.Atom(f"{ENCLOSING}{noun}.of", (VALUE, THING)), tuple(implied))


def relations(columns: Sequence[Column], kinds: Sequence[f.Atom]) -> dict[int, Relation]:
    """By the number of each column. `kinds` are those of the rows."""
    found = {column.number: _relation(column) for column in columns}
    stated = {meaning.atom for meaning in found.values()}
    uses = Counter(part for meaning in found.values() for part in meaning.implied)
    for column in columns:
        atom, implied = found[column.number]
        # "Lowest price" and "Highest price" cannot both be the price.
        shared = [part for part in implied if uses[part] > 1 or part in stated]
        is_told_by_value = any(THING not in f.free_variables(part) for part in implied)
        is_exclusive = column.content is Content.NUMBERS or not stated.isdisjoint(shared)
        if shared and is_told_by_value:
            implied = ()
        elif shared and is_exclusive:
            implied = tuple(part for part in implied if part not in shared)
        found[column.number] = enclosing(Relation(atom, implied), kinds)
    return found


def _relation(column: Column) -> Relation:
    if column.content is Content.NUMBERS and are_counts(column.values.values()):
        return counted(column.label) or relation(column.label, of_times=_holds_years(column))
    return relation(column.label, of_times=column.content is Content.DATES)


def are_counts(values: Iterable[object]) -> bool:
    numbers = (value for value in values if isinstance(value, Quantity))
    return all(not n.unit and n.value.denominator == 1 and n.value >= 0 for n in numbers)


def _holds_years(column: Column) -> bool:
    return all(1000 <= v.value < 3000 for v in column.values.values() if isinstance(v, Quantity))
