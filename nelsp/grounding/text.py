"""Words of any language, and the lines of JSON Lines files."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from nelsp.errors import InputError
from nelsp.files import read_text

MAX_WORDS = 50
"""The longest sentence. Parsing is cubic in its length."""

Item = TypeVar("Item")

# Only the accents of Latin, Greek and Cyrillic: other scripts write vowels with combining marks.
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’]")


def split_words(sentence: str, *, keep_accents: bool = False) -> tuple[str, ...]:
    """The words, without letter case, punctuation or, unless they are kept, accents."""
    if keep_accents:
        text = re.sub("['’]", "", sentence.lower())
    else:
        text = _ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFD", sentence.casefold()))
    letters = (" " if unicodedata.category(c)[0] in "PC" else c for c in text)
    words = tuple(unicodedata.normalize("NFC", "".join(letters)).split())
    if len(words) > MAX_WORDS:
        raise InputError(f"the sentence has {len(words)} words, and the limit is {MAX_WORDS}")
    return words


def read_records(path: Path, convert: Callable[[Mapping[str, Any]], Item]) -> list[Item]:
    """Converts each line's JSON object, and gives any fault its place."""
    items = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if not isinstance(record, dict):
                raise InputError("each line must be one JSON object")
            items.append(convert(record))
        except json.JSONDecodeError as error:
            reason = f"each line must be one JSON object ({error.msg})"
            raise InputError(
                reason, source=str(path), line=number, column=error.colno, text=line
            ) from None
        except (ValueError, RecursionError):
            reason = "the line has too large a number, or is nested too deeply"
            raise InputError(reason, source=str(path), line=number) from None
        except InputError as error:
            raise InputError(
                error.reason, source=str(path), line=number, column=error.column, text=error.text
            ) from None
    return items


def text_field(record: Mapping[str, Any], name: str) -> str:
    value = record.get(name)
    if not isinstance(value, str):
        raise InputError(f'the line needs "{name}", as a string')
    return value
