"""Training examples and name lists, and their files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nelsp.errors import InputError
from nelsp.files import read_records, text_field
from nelsp.grounding.text import split_words
from nelsp.grounding.transducer.signatures import (
    Meaning,
    Signature,
    parse_signature,
    typed_meaning,
    untyped_meaning,
)
from nelsp.translators.queries.funql_terms import Term, parse_funql


@dataclass(frozen=True)
class Example:
    """A sentence's words and its meaning, with the typed derivation if one was given for it."""

    words: tuple[str, ...]
    term: Term
    typed: Meaning | None = None

    @classmethod
    def of(cls, sentence: str, meaning: str, productions: Sequence[str] = ()) -> "Example":
        term = parse_funql(meaning)
        untyped_meaning(term)  # for its checks
        typed = typed_meaning(productions) if productions else None
        return cls(_words(sentence), term, typed if typed and typed.term() == term else None)


@dataclass(frozen=True)
class Name:
    """A phrase for a constant. `within` is its type, or a term such as `stateid('ohio')`."""

    words: tuple[str, ...]
    constant: Term
    within: str | Term

    @classmethod
    def of(cls, phrase: str, meaning: str) -> "Name":
        """The meaning is a term around one constant, or a production for it."""
        if "->" in meaning:
            signature: Signature = parse_signature(meaning)
            if signature.body.is_constant:
                return cls(_words(phrase), signature.body, signature.type)
        else:
            term = parse_funql(meaning)
            constants = [arg for arg in term.args if arg.is_constant]
            if len(constants) == 1:
                return cls(_words(phrase), constants[0], term)
        raise InputError("a name's meaning must hold one constant, as stateid('ohio') does")


def read_examples(path: Path) -> list[Example]:
    """Lines with `sentence`, `meaning` and optionally `productions`."""

    def example(record: Mapping[str, Any]) -> Example:
        sentence, meaning = text_field(record, "sentence"), text_field(record, "meaning")
        return Example.of(sentence, meaning, _productions(record))

    return read_records(path, example)


def read_names(path: Path) -> list[Name]:
    """Lines with `sentence`, and either `meaning` or one production in `productions`."""

    def name(record: Mapping[str, Any]) -> Name:
        productions = _productions(record)
        meaning = productions[0] if len(productions) == 1 else text_field(record, "meaning")
        return Name.of(text_field(record, "sentence"), meaning)

    return read_records(path, name)


def _productions(record: Mapping[str, Any]) -> list[str]:
    productions = record.get("productions") or []
    if not isinstance(productions, list) or not all(isinstance(p, str) for p in productions):
        raise InputError('"productions" must be a list of strings')
    return productions


def _words(sentence: str) -> tuple[str, ...]:
    if words := split_words(sentence):
        return words
    raise InputError("the sentence has no words")
