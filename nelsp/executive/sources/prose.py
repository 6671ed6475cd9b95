"""Tells prose from the debris that stripped markup leaves, for every format."""

import re
import unicodedata
from collections.abc import Iterable

# Stands for what cannot be put into words. Closing the hole would change the sentence's meaning.
GAP = "…"

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|"  # a terminal's colour code
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    r"\ud800-\udfff\ufeff]"
)
_PARENTHESIS = re.compile(r" ?\(([^()]*)\)")
_FINISHED = re.compile(r"""[.!?]["”’')\]]{0,3}$""")
# A stop after a short capitalised word or an initial may be an abbreviation's: "St. Louis".
_SENTENCE_END = re.compile(
    r"""(?<!\b[A-Za-z])(?<!\b[A-Z][a-z])(?<!\b[A-Z][a-z]{2})[.!?]["”’')]{0,3}(?= ["“]?[A-Z])"""
)
_FINITE_VERB = re.compile(r"\b(?:is|are|was|were|has|have|had|can|will)\b")
_UNFINISHED = re.compile(
    r"(?:[:;,–—-]|\b(?:is|are|was|were|be|an?|the|of|and|or|in|to|by|as|includes?))$"
)
_BACK_MATTER = re.compile(
    r"(?:(?:references?|(?:foot|end)?notes|sources|citations|bibliography|gallery|see also"
    r"|works cited|(?:further|more) reading|external links?|other websites|related pages)"
    r"(?: and |:?$))+",
    re.IGNORECASE,
)
# A raised letter after a word, or a raised number after a name or a stop, points to a note.
_NOTE_MARK = re.compile(
    r"(?:(?<=[^\W\d]{3})|(?<=[.,;:])) ?\^[a-z](?:,[a-z])*\b"
    r"|(?:(?<=[.,;:])|(?P<name>\b[A-Z][^\W\d²³¹⁰-⁹]{3,}+))[²³¹⁰⁴-⁹]+"
    r"|(?<=[a-z]{2})¹(?![²³¹⁰⁴-⁹])"
)
_SUPERSCRIPTS = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")


def printable(text: str) -> str:
    """One line with single spaces, and without control or direction characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def superscript(text: str) -> str:
    """Keeps a power apart from its base, so that 10³ does not become 103."""
    if text in ("", "st", "nd", "rd", "th"):
        return text
    if re.fullmatch(r"\[.*\]|[*†‡§]+|(?:note|nb) ?\d+", text.strip()):
        return ""
    return text.translate(_SUPERSCRIPTS) if re.fullmatch(r"[-−+]?\d+", text) else f"^{text}"


def is_finished(text: str) -> bool:
    return _FINISHED.search(text[-4:]) is not None


def has_verb(text: str) -> bool:
    """Whether one of the commonest verbs shows the text to be a sentence."""
    return _FINITE_VERB.search(text) is not None


def first_sentence(text: str) -> str:
    end = _SENTENCE_END.search(text)
    return text[: end.end()] if end else text


def tidy(text: str) -> str:
    """Drops marks of notes, and clears parentheses of what was lost: "Ali (…; born 1935)"."""
    text = printable(text)
    if re.search("[\\^²³¹⁰⁴-⁹]", text):
        text = _NOTE_MARK.sub(lambda mark: mark["name"] or "", text)
    return _PARENTHESIS.sub(_tidy_parenthesis, text).strip()


def _tidy_parenthesis(match: re.Match[str]) -> str:
    parts = match[1].split(";")
    kept = [re.sub(f"^[ ,{GAP}]*, ", "", part).strip(" ,") for part in parts]
    inside = "; ".join(part for part in kept if GAP not in part and re.search(r"\w", part))
    return f"{match[0].partition('(')[0]}({inside})" if inside else ""


def wiki_prose(lines: Iterable[str]) -> str:
    """Joins the lines that are prose, less any last words that led into a list or a formula."""
    return "\n\n".join(filter(None, (_whole_sentences(tidy(line)) for line in lines)))


def _whole_sentences(line: str) -> str:
    if is_finished(line):
        return line if re.search(r"[^\W\d]{2}.* ", line) else ""
    cut = max((end.end() for end in _SENTENCE_END.finditer(line)), default=0)
    tail = line[cut:]
    lacks_only_its_stop = (
        not _UNFINISHED.search(tail[-10:])
        and len(tail.split()) > 3
        and (cut > 0 or (has_verb(tail) and not tail[0].islower()))
    )
    return line if lacks_only_its_stop else line[:cut]


class Outline:
    """Follows an article's headings, to know when its references and links have begun."""

    def __init__(self) -> None:
        self._back_matter_level: int | None = None

    def enter(self, level: int, heading: str) -> None:
        if self._back_matter_level is None or level <= self._back_matter_level:
            self._back_matter_level = level if _BACK_MATTER.fullmatch(printable(heading)) else None

    @property
    def in_body(self) -> bool:
        return self._back_matter_level is None
