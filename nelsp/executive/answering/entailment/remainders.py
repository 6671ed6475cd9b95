"""Takes apart a question for the rest of a list: "Besides wine, what does the valley produce?"."""

import re
from typing import NamedTuple

from nelsp.executive.answering.entailment.phrases import singular

_BESIDES = r"(?:besides|(?:along|together) with|other than|in addition to|(?:apart|aside) from)"
_WH = r"(?:what|which|who|whom|where)\b"
_PATTERNS = (
    rf"{_BESIDES} (?P<known>.+), (?P<start>(?:\w+ )?{_WH}.+)",
    rf"(?P<start>.*{_WH}.+?),? {_BESIDES} (?P<known>[^?]+)(?P<end>\??)",
    rf"(?P<start>{_WH}[\w ]*?),? {_BESIDES} (?P<known>[^,]+),(?P<end> .+)",
    rf"(?P<known>(?!{_WH}).+?),? and (?P<start>{_WH} (?:else|other) .+\w.+)",
)
_OTHER = re.compile(rf"({_WH}(?: \w+)??) (?:else|other)\b", re.IGNORECASE)


class Remainder(NamedTuple):
    question: str
    """For the whole list."""
    known: frozenset[str]
    """The words for the members that it names."""

    def is_known(self, value: str) -> bool:
        words = _words(value.partition(" of ")[0])
        return bool(words) and words[-1] in self.known and self._has_no_rival(words)

    def _has_no_rival(self, words: list[str]) -> bool:
        """Red wine is not known from "white wine", though it is from "wine"."""
        return len(self.known) == 1 or len(words) == 1 or words[-2] in self.known


def remainders(question: str) -> list[Remainder]:
    found = []
    for pattern in _PATTERNS:
        if match := re.fullmatch(pattern, question.strip(), re.IGNORECASE):
            rest = _OTHER.sub(r"\1", match["start"] + match.groupdict().get("end", ""))
            found.append(Remainder(rest[0].upper() + rest[1:], frozenset(_words(match["known"]))))
    return found


def _words(text: str) -> list[str]:
    words = re.findall(r"\w+", text.lower())
    return [singular(word) for word in words if word not in ("the", "a", "an", "and")]
