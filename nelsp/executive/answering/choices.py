"""Multiple-choice questions (Saparov, figure 3.1): the options are matched against the answer."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from string import ascii_lowercase

from nelsp.executive.entities.names import name_key
from nelsp.executive.results.types import Answer, Value
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words.numbers import numbers_from
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.verdicts import Status

_LABEL = re.compile(r"(?<!\S)(?:\(([a-z\d])\)|\[([a-z\d])\]|([a-z\d])[).:](?=\s))", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s*[,;]\s+(?:and\s+)?|\s+(?:and|&)\s+|,(?=[^\W\d])")
_LEAD_IN = re.compile(r"^(only|both|just)\s+|\s+only$", re.IGNORECASE)
_ARTICLE = re.compile(r"^(the|an?) ")
_PARTS_OF_A_NAME = 4
_VERDICTS = {
    Status.YES: ("yes", "true"),
    Status.NO: ("no", "false"),
    Status.UNKNOWN: ("unknown", "not known", "uncertain"),
}
_NONE = ("none", "nothing", "nobody", "no one")
_NO_OTHER = ("none of these", "none of the above", "none of them", "neither")
_ALL = ("all of these", "all of the above", "all of them", "both")

_Item = frozenset[object]
"""One member of an option or an answer, as its keys: its spelling, entities and quantities."""


def split_options(question: str) -> tuple[str, dict[str, str]]:
    """The question itself, and the options that follow it, by their labels as written."""
    labels = list(_LABEL.finditer(question))
    for sequence in (ascii_lowercase, "123456789"):
        run: list[re.Match[str]] = []
        for label in labels:
            before = question[: label.start()].rstrip(" \t")
            opens = before.strip() and before.endswith(("?", ":", "\n"))
            if (run or opens) and sequence[len(run) :].startswith(_letter(label).lower()):
                run.append(label)
        if len(run) > 1:
            ends = [label.start() for label in run[1:]] + [len(question)]
            texts = (question[label.end() : end] for label, end in zip(run, ends, strict=True))
            stem = question[: run[0].start()].strip().removesuffix(":")
            return stem, dict(zip(map(_letter, run), map(_trimmed, texts), strict=True))
    return question, {}


def choose(memory: Memory, answer: Answer, options: Mapping[str, str]) -> Answer:
    """The answer with the option that it picks out, if there is just one."""
    keys = {label: name_key(text) for label, text in options.items()}

    def worded(*wordings: str) -> list[str]:
        return [label for label, key in keys.items() if key in wordings]

    def picking(labels: list[str], *assumptions: str) -> Answer:
        if len(labels) != 1:
            return answer
        assumptions = tuple(dict.fromkeys(answer.assumptions + assumptions))
        return replace(answer, choice=labels[0], assumptions=assumptions)

    if answer.status is not Status.FOUND:
        return picking(worded(*_VERDICTS.get(answer.status, ())))
    if not answer.values:
        return picking(worded(*_NONE, *_NO_OTHER))
    values = [_of_value(memory, value) for value in answer.values]
    special = worded(*_NONE, *_NO_OTHER, *_ALL)
    listed = {
        label: list(_items(memory, text)) for label, text in options.items() if label not in special
    }
    proved = [label for label, items in listed.items() if _are_among(items, values)]
    covering = [label for label, items in listed.items() if _are_among(values, items)]
    if exact := [label for label in proved if label in covering]:
        could_be_more = len(covering) > len(exact) and not answer.complete
        return picking(exact, *["There are no values but those that are known."] * could_be_more)
    if covering and not answer.complete:
        return picking(covering, "One of the options lists all the values.")
    if len(proved) == len(listed) > 1:
        return picking(worded(*_ALL))
    return picking(proved or (worded(*_NO_OTHER) if answer.complete else []))


def _letter(label: re.Match[str]) -> str:
    return label[label.lastindex or 0]


def _trimmed(option: str) -> str:
    return re.sub(r"([,;]? or|[,;.?])$", "", " ".join(option.split())).strip()


def _items(memory: Memory, option: str) -> Iterator[_Item]:
    """The things in a list. A known name may hold a comma or an "and"."""
    option = _LEAD_IN.sub("", option)
    gaps = list(_SEPARATOR.finditer(option))
    starts, ends = [0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(option)]
    first = 0
    while first < len(starts):
        longer = range(min(first + _PARTS_OF_A_NAME, len(ends)) - 1, first, -1)
        named = (n for n in longer if _bearers(memory, option[starts[first] : ends[n]]))
        last = next(named, first)
        yield _of_text(memory, option[starts[first] : ends[last]])
        first = last + 1


def _of_text(memory: Memory, text: str) -> _Item:
    words = text.split()
    numbers = numbers_from([word.lower() for word in words], 0) if words else ()
    amounts = (Quantity(number, " ".join(words[end:])) for end, number in numbers)
    return frozenset({_bare(text), *_bearers(memory, text), *amounts})


def _of_value(memory: Memory, value: Value) -> _Item:
    if value.number is None:
        return frozenset({_bare(value.text), *_bearers(memory, value.text)})
    return frozenset({Quantity(value.number, value.unit or ""), Quantity(value.number)})


def _bearers(memory: Memory, name: str) -> set[object]:
    return set(map(memory.theory.representative, memory.names.with_name(_bare(name))))


def _bare(text: str) -> str:
    return _ARTICLE.sub("", name_key(text))


def _are_among(items: list[_Item], others: list[_Item]) -> bool:
    return all(any(item & other for other in others) for item in items)
