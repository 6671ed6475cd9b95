"""Reads a lexicon for Datalog queries."""

import re
from typing import NamedTuple

from nelsp.errors import InputError
from nelsp.translators.queries.datalog_terms import Term, parse_datalog, unquoted

_ENTRY = re.compile(
    r"\w+\(\s*(?:(?P<group>\w+)\s*,\s*)?"
    r"\[(?P<words>.+?)\]\s*,(?P<term>.+)\)\s*\.?\s*(%.*)?"
)
_WORD = re.compile(r"'(?:[^'\\]|\\.|'')+'|[^,\s]+")


class Entry(NamedTuple):
    phrase: str
    term: Term
    group: str


def parse_lexicon(text: str, *, source: str | None = None) -> list[Entry]:
    """Each line is a fact such as `parse(NAME, [new,york], 'new york').`"""
    entries = []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        if not line or line[0] in "%#":
            continue
        try:
            if not (match := _ENTRY.fullmatch(line)):
                raise InputError("an entry is written like this: parse([new,york], 'new york').")
            words = (unquoted(word) for word in _WORD.findall(match["words"]))
            entries.append(
                Entry(" ".join(words), parse_datalog(match["term"]), match["group"] or "")
            )
        except InputError as error:
            raise InputError(error.reason, source=source, line=number) from None
    return entries
