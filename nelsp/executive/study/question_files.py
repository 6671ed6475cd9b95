"""Reads a list of questions: one a line, or JSON Lines with a `question` field."""

import json
import re

from nelsp.errors import InputError

_LAYOUT = re.compile(r"#.*|[-=_*]{3,}")
_BULLET = re.compile(r"([-*+•]|\d+[.)]|Q\d*[.:])\s+")
_OPTION = re.compile(r"(\([a-z\d]\)|\[[a-z\d]\]|[a-z]\)|[a-h]\.)\s", re.IGNORECASE)


def questions_in(text: str, source: str) -> list[str]:
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), start=1)]
    lines = [(number, line) for number, line in lines if line and not _LAYOUT.fullmatch(line)]
    if any(line.startswith("{") for _, line in lines[:2]):
        return [_from_json(line, source, number) for number, line in lines]
    questions: list[str] = []
    for _, line in lines:
        if questions and _OPTION.match(line):
            questions[-1] += f"\n{line}"
        else:
            questions.append(line[bullet.end() :] if (bullet := _BULLET.match(line)) else line)
    if len(questions) > 1 and _is_heading(questions[0]) and not _is_heading(questions[1]):
        del questions[0]
    if not questions:
        raise InputError("it holds no questions", source=source)
    return questions


def _is_heading(line: str) -> bool:
    """A few words with no stop. A question that only lacks its mark is longer, or asks."""
    asks = re.match(r"(?i)(wh|how\b|is\b|are\b|do|can\b)", line)
    return not asks and not re.search(r"[.?]", line) and (len(line.split()) < 6 or line[-1] == ":")


def _from_json(line: str, source: str, number: int) -> str:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        reason = f"not JSON Lines, one object a line: {getattr(error, 'msg', 'it is too large')}"
        raise InputError(reason, source=source, line=number) from None
    if not isinstance(record, dict) or not isinstance(record.get("question"), str):
        raise InputError('expected an object with a "question" string', source=source, line=number)
    return str(record["question"])
