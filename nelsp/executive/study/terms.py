"""The words of a sentence that are worth looking up."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from nelsp.language.parsing.parser import Parse
from nelsp.language.words.morphology import analyses
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Constant, Symbol

_WORD = re.compile(r"\w(?:[\w-]|['’](?!s\b)|\.(?=\w))*(?:(?<=\b[A-Z][a-z])\.|(?<=\.\w)\.)?")
_MAX_TITLE_WORDS = 7
_MAX_WORDS = 150
_CONTENT = ("type", "modifier", "quality", "degree")


class Term(NamedTuple):
    text: str
    is_name: bool


def names_in(form: Form) -> list[str]:
    targets = (edge.target for node in form.nodes() for edge in node.edges)
    return list(dict.fromkeys(t.name for t in targets if isinstance(t, Constant)))


def concepts_in(form: Form) -> list[str]:
    """What its nouns, verbs and adjectives stand for."""
    targets = (t for node in form.nodes() for label in _CONTENT for t in node.targets(label))
    return list(dict.fromkeys(t.name for t in targets if isinstance(t, Symbol) and t.name != "be"))


def is_whole(form: Form) -> bool:
    """Whether no stretch of its sentence was passed over."""
    return not any(node.has("unread", "aside") for node in form.nodes())


def unknown_words(parse: Parse) -> list[Term]:
    """The common words that are not in the dictionary, as the concepts that they spell."""
    spelled = {a.concept for w in parse.unknown_words for a in analyses(w.lower())}
    return [Term(c.replace("_", " "), False) for c in concepts_in(parse.form) if c in spelled]


def classes_in(form: Form) -> list[Term]:
    """The nouns that a definition puts its subject under: "a kind of bird" gives both."""
    pending = [t for node in form.nodes() if node.concept() == "be" for t in node.targets("arg2")]
    found: list[str] = []
    for node in pending:
        if isinstance(node, Form):
            found += filter(None, [node.concept()])
            pending += [t for label in ("of", "set", "and", "member") for t in node.targets(label)]
    return [Term(concept.replace("_", " "), False) for concept in dict.fromkeys(found)]


def titles_in(text: str, is_title: Callable[[str], bool], *, any_case: bool = False) -> list[str]:
    """The longest spans of the text that are titles of articles.

    This needs no parse, so it can tell the parser that "Trinidad and Tobago" is one name. Unless
    `any_case` is set, a span consists of whole runs of capitalised words.
    """
    words = list(_WORD.finditer(text))[:_MAX_WORDS]

    def is_capital(n: int) -> bool:
        return words[n][0][0].isupper() and (n > 0 or not _is_common(words[n][0]))

    def continues(n: int) -> bool:
        """Whether word n belongs to a run that began before it."""
        if not 0 < n < len(words) or text[words[n - 1].end() : words[n].start()].strip():
            return False
        return is_capital(n - 1) and is_capital(n)

    def ends(start: int) -> Iterator[int]:
        for end in range(min(start + _MAX_TITLE_WORDS, len(words)), start, -1):
            if any_case:
                yield end
            elif words[start][0][0].isupper() and is_capital(end - 1):
                yield from () if continues(start) or continues(end) else (end,)

    found, start = [], 0
    while start < len(words):
        spans = ((end, text[words[start].start() : words[end - 1].end()]) for end in ends(start))
        plain = (span for span in spans if not re.search(r"[,;:()]", span[1]))
        end, title = next((span for span in plain if is_title(span[1])), (start + 1, ""))
        found += [title] if title else []
        start = end
    return list(dict.fromkeys(found))


def _is_common(word: str) -> bool:
    return len(word) <= 3 or any(a.in_dictionary for a in analyses(word.lower()))
