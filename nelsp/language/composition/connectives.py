"""Spells out predicates that "either", "neither" and "both" nest, as a sentence for each.

"Bo is either rich and idle, or neither rich nor idle" has a structure that its small words fix, and
that a dependency tree does not show. So it is found in the words.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from nelsp.language.meanings import Edges
from nelsp.language.syntax.sentence import Analysed

_OPENERS = {"either": "or", "neither": "nor", "both": "and"}
_DENIALS = ("it is not the case that", "it is not true that", "it is false that")
_BICONDITIONAL = ("if", "and", "only", "if")
_BE = ("is", "are", "was", "were")
_DO = ("does", "do", "did")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_PRONOUNS = ("he", "she", "it", "they")


class Joined(NamedTuple):
    word: str
    """and, or, not, or if: the first of two parts implies the second."""
    parts: tuple["Joined | str", ...]


class _Unclear(Exception):
    pass


def nested(sentence: Analysed, names: dict[int, int]) -> Joined | None:
    """None unless it joins predicates of one name. `names` has the end of each, by its start."""
    lower = sentence.lower
    for denial in (phrase.split() for phrase in _DENIALS):
        if [*lower[: len(denial)]] == denial and lower[len(denial) :]:
            return Joined("not", (_sentence(sentence.source(len(denial), len(lower))),))
    if 0 in names and (at := _position(lower, _BICONDITIONAL)):
        spans = (0, at - (lower[at - 1] == ",")), (at + len(_BICONDITIONAL), len(lower))
        one, other = (_sentence(sentence.source(*span)) for span in spans)
        return Joined("and", (Joined("if", (one, other)), Joined("if", (other, one))))
    is_denied_pair = "not" in lower and "and" in lower and lower[0] == "if"
    if _OPENERS.keys().isdisjoint(lower) and not is_denied_pair:
        return None
    try:
        found = _Splitter(sentence, names).statement()
    except _Unclear:
        return None
    return found if isinstance(found, Joined) else None


def _position(lower: tuple[str, ...], words: tuple[str, ...]) -> int:
    """Where the words stand between others, or 0."""
    return next((n for n in range(len(lower) - len(words)) if lower[n:][: len(words)] == words), 0)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def meaning_of(part: Joined | str, read: Callable[[str], Edges]) -> Edges:
    if isinstance(part, str):
        return read(part)
    parts = [meaning_of(inner, read) for inner in part.parts]
    if part.word == "not":
        return ("and", parts[0]), ("not", "yes")
    labels = ("if", "then") if part.word == "if" else [part.word] * len(parts)
    return tuple(zip(labels, parts, strict=True))


class _Splitter:
    def __init__(self, sentence: Analysed, names: dict[int, int]) -> None:
        self._sentence, self._names = sentence, names
        self._lower, self._tags = sentence.lower, sentence.analysis.tags
        self._subject = ""

    def statement(self) -> Joined | str:
        lower, end = self._lower, len(self._lower)
        if lower[0] != "if":
            return self._clause(0, end)
        if lower.count("then") != 1 or lower.count("if") > 1:
            raise _Unclear
        then = lower.index("then")
        return Joined("if", (self._clause(1, then), self._clause(then + 1, end)))

    def _clause(self, start: int, end: int) -> Joined | str:
        after = self._after_subject(start)
        if after == start:
            raise _Unclear
        return self._predicates(after, end, "")

    def _after_subject(self, start: int) -> int:
        """Takes note of the subject that stands here, if one does."""
        if self._subject and self._lower[start] in _PRONOUNS:
            return start + 1
        end = self._names.get(start, start)
        name = self._sentence.source(start, end) if end > start else ""
        is_before_verb = end < len(self._lower) and (
            self._tags[end][0] in "VM" or self._lower[end] in (*_OPENERS, *_BE)
        )
        if not (name and is_before_verb) or self._subject not in ("", name):
            return start
        self._subject = name
        return end

    def _predicates(self, start: int, end: int, verb: str) -> Joined | str:
        """`verb` is the form of "be" that the words lack, if they have no verb of their own."""
        lower = self._lower
        while start < end and lower[end - 1] == ",":
            end -= 1
        if start < end:
            start = self._after_subject(start)
        if start >= end:
            raise _Unclear
        word, following = lower[start], lower[start + 1 : end]
        if word in _BE and following:
            return self._predicates(start + 1, end, word)
        if word in ("either", "neither") and (parts := self._split(start + 1, end, _OPENERS[word])):
            found = self._joined("or", parts, verb)
            return found if word == "either" else Joined("not", (found,))
        if word == "not" and verb and (following[:1] == ("both",) or "or" not in following):
            return Joined("not", (self._predicates(start + 1, end, verb),))
        start += word == "both" and bool(following)
        for conjunction in ("or", "and"):
            if parts := self._split(start, end, conjunction):
                return self._joined(conjunction, parts, verb)
        if not {"either", "neither", "nor", "if"}.isdisjoint(lower[start:end]):
            raise _Unclear
        is_verb = self._tags[start] in _FINITE or lower[start] in _DO or self._is_adverb(start)
        words = (self._subject, "" if is_verb else verb, self._sentence.source(start, end))
        return f"{' '.join(filter(None, words))}."

    def _joined(self, word: str, parts: list[tuple[int, int]], verb: str) -> Joined:
        # In "is rich and idle", the second part has the verb of the first.
        first = self._lower[parts[0][0]]
        verb = first if first in _BE else verb
        return Joined(word, tuple(self._predicates(*part, verb) for part in parts))

    def _split(self, start: int, end: int, word: str) -> list[tuple[int, int]]:
        """The two sides of the first conjunction that stands between whole predicates."""
        places = [
            n for n in self._unclaimed(start, end, word) if self._opens_predicate(n + 1, start)
        ]
        place = next((n for n in places if self._lower[n - 1] == ","), places[0] if places else 0)
        return [(start, place), (place + 1, end)] if place else []

    def _unclaimed(self, start: int, end: int, word: str) -> Iterator[int]:
        """The places of the word that no inner "either", "neither" or "both" calls for."""
        waiting = 0
        for n in range(start, end - 1):
            if _OPENERS.get(self._lower[n]) == word:
                waiting += 1
            elif self._lower[n] == word and n > start:
                waiting -= 1
                if waiting < 0:
                    waiting = 0
                    yield n

    def _opens_predicate(self, n: int, start: int) -> bool:
        lower, tags = self._lower, self._tags
        if lower[n] in (*_OPENERS, *_BE, *_DO, *_PRONOUNS, "not") or tags[n] in _FINITE:
            return True
        if lower[n - 1] == "nor" or lower[start - 1] == "either" or self._is_adverb(n):
            return True
        # "Makes pumps and valves" has one predicate, and so has "is a maker of pumps and valves".
        own = range(start + (lower[start] in _BE), n)
        has_verb = tags[own[0]] in _FINITE or lower[own[0]] in _DO
        is_plain = not any(tags[m] in ("IN", "TO", "WP", "WDT") for m in own)
        return not has_verb and (is_plain or lower[n] in ("a", "an"))

    def _is_adverb(self, n: int) -> bool:
        return self._tags[n] == "RB" and "".join(self._tags[n + 1 : n + 2]) in _FINITE
