"""A sentence with its tokens, and what the network makes of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from nelsp.language.syntax.analysis import Analysis, Arc, analyse
from nelsp.language.syntax.attachments import shipped_counts
from nelsp.language.syntax.network import shipped_network
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.morphology import dictionary_analyses
from nelsp.language.words.numbers import date_ends
from nelsp.language.words.relatives import kind_of
from nelsp.language.words.tokens import Token

_LONGEST_NAME, _MOST_SMALL_WORDS = 10, 4
_LONGEST_LOWER_CASE_NAME = 5
_SMALL_WORD = 4  # letters
_AFTER_A_SUBJECT = ("is", "was", "are", "were", "(")
_WORKS: tuple[str, ...] = (
    "film",
    "movie",
    "documentary",
    "novel",
    "book",
    "song",
    "album",
    "play",
    "poem",
    "opera",
)
_WORKS += ("painting", "portrait", "sculpture", "sitcom", "musical", "symphony", "memoir")
_AFTER_A_NOUN = ("by", "about", "of", "in", "from", "that", "which", "who", "with", ",")
_SURE = 0.7
_STAND_IN = "Alpha"
"""The network sees this for each word of a title, so that it looks for no syntax inside."""

_PLAIN_VERBS = {"V[past]": "took", "V[s]": "takes"}
_LAST_VERBS = {"V[s]": "exists", "V[base]": "exist"}
_CONJUNCTIONS = (" that", " if", " unless", " because", " while", " when", " as long as")
_QUANTIFIERS = ("Every", "Each", "All", "No")
_OPEN_A_PHRASE = ("DT", "NNP", "PRP", "CD")

Span = tuple[int, int]


@dataclass(frozen=True)
class Analysed:
    text: str
    tokens: Sequence[Token]
    lower: tuple[str, ...]
    titles: tuple[Span, ...]
    """Names that capitals do not show: those in quotation marks, and known ones."""
    analysis: Analysis

    def source(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]


def analysed(text: str, tokens: Sequence[Token], is_name: Callable[[str], bool]) -> Analysed:
    titles = tuple(_titles(text, tokens, is_name))
    analysis = _with_stand_ins(text, tokens, titles)
    opening = _opening_name(text, tokens, is_name)
    if opening and opening not in titles and not _is_seen_as_one(opening, analysis):
        titles = (opening, *(span for span in titles if span[0] >= opening[1]))
        analysis = _with_stand_ins(text, tokens, titles)
    if text.endswith("?") and (split := [*_split_names(text, tokens, analysis, is_name)]):
        others = (t for t in titles if all(t[1] <= start or end <= t[0] for start, end in split))
        titles = tuple(sorted((*split, *others)))
        analysis = _with_stand_ins(text, tokens, titles)
    return Analysed(text, tokens, tuple(token.text.lower() for token in tokens), titles, analysis)


def _with_stand_ins(text: str, tokens: Sequence[Token], titles: Sequence[Span]) -> Analysis:
    words = [token.text for token in tokens]
    for start, end in titles:
        words[start:end] = [_STAND_IN] * (end - start)
    ending = text.rstrip("\"'”’) ")[-1:]
    words += ending if ending in (".", "?") else ()
    analysis = analysis_of(tuple(words))
    if ending == "." and _subject_of_root(analysis) is None:
        analysis = _with_main_verb(words, analysis) or analysis
    if ending == "." and _may_end_in_verb(words, analysis):
        analysis = _with_verb(words, len(words) - 2, _LAST_VERBS["V[s]"]) or analysis
    return analysis


def _subject_of_root(analysis: Analysis) -> Arc | None:
    arcs = analysis.arcs
    subjects = (arc for arc in arcs if "subj" in arc.relation or arc.relation == "expl")
    return next((arc for arc in subjects if arcs[arc.head].head < 0), None)


def _with_main_verb(words: list[str], analysis: Analysis) -> Analysis | None:
    """In "A flood forced Dorn to close", the verb may be taken for a participle or a noun.

    So a word that can only be a verb is put in its place, to see if the rest then fits it.
    """
    tags = analysis.tags
    if any(tag in ("VBZ", "VBP", "MD") for tag in tags):
        return None
    for n in range(1, len(words) - 1):
        is_last = n == len(words) - 2 and words[0] in _QUANTIFIERS
        follows_noun = tags[n - 1].startswith("NN") or not lemmas(words[n - 1].lower())
        is_between = follows_noun and tags[n + 1].startswith(_OPEN_A_PHRASE)
        verbs = _LAST_VERBS if is_last else _PLAIN_VERBS if is_between else {}
        found = dictionary_analyses(words[n]) if verbs and words[n].islower() else ()
        if verb := next((verbs[f.category] for f in found if f.category in verbs), ""):
            other = _with_verb(words, n, verb)
            return other if other and other.arcs[n].head < 0 else None
    return None


def _may_end_in_verb(words: list[str], analysis: Analysis) -> bool:
    """As "provided that Bo dances" does, though "Bo dances" could be a compound."""
    if len(words) < 3 or not words[-3][0].isupper() or analysis.arcs[-3].relation != "compound":
        return False
    before = " ".join(words[:-3])
    is_opened = not before or f" {before}".endswith(_CONJUNCTIONS)
    return is_opened and any(f.category == "V[s]" for f in dictionary_analyses(words[-2]))


def _with_verb(words: list[str], n: int, verb: str) -> Analysis | None:
    """With this verb for the word at `n`, if it then has a subject."""
    other = analysis_of((*words[:n], verb, *words[n + 1 :]))
    return other if any(arc.head == n and "subj" in arc.relation for arc in other.arcs) else None


def _opening_name(
    text: str, tokens: Sequence[Token], is_name: Callable[[str], bool]
) -> Span | None:
    """The longest known name of several words, or else the title, that a definition opens with."""
    words = [token.text for token in tokens[: _LONGEST_NAME + 2]]
    ends = [n for n, word in enumerate(words) if word in _AFTER_A_SUBJECT]
    for end in reversed(ends):
        for start in (0, 1) if words[0] == "The" else (0,):
            is_cased = not words[start][0].islower() and not words[end - 1][0].islower()
            is_long = end - start > 1 + (words[start] == "The")
            if is_cased and is_long and is_name(text[tokens[start].start : tokens[end - 1].end]):
                return start, end
    return (0, ends[0]) if ends and _is_title_of_work(tokens, ends[0]) else None


def _is_title_of_work(tokens: Sequence[Token], end: int) -> bool:
    """As in "A Lamp for Agnes is a silent film", which says nothing of lamps."""
    title = [token.text for token in tokens[:end]]
    small = [word for word in title if not (word[0].isupper() or word[0].isdigit())]
    is_cased = 0 < len(small) <= end / 2 and not {title[0], title[-1]} & {*small}
    if not (is_cased and all(len(word) <= _SMALL_WORD and word.isalpha() for word in small)):
        return False
    rest = [token.text for token in tokens[end : end + _LONGEST_NAME]]
    words = takewhile(lambda word: word not in _AFTER_A_NOUN, rest[2:])
    nouns = [word for word in words if word in _WORKS or kind_of(word) in ("person", "group")]
    is_defined = rest[0] in ("is", "was") and rest[1:2] in (["a"], ["an"])
    return is_defined and bool(nouns) and nouns[-1] in _WORKS


def _split_names(
    text: str, tokens: Sequence[Token], analysis: Analysis, is_name: Callable[[str], bool]
) -> Iterator[Span]:
    """The known names that the network takes for a title and a name: "Princess Leia"."""
    shapes = "".join("A" if token.text[0].isupper() else "a" for token in tokens)
    for start, end in (run.span() for run in re.compile("AA+").finditer(shapes, 1)):
        has_title = any(arc.relation == "nmod:desc" for arc in analysis.arcs[start:end])
        has_title |= kind_of(tokens[start].text.lower()) == "person"
        if has_title and is_name(text[tokens[start].start : tokens[end - 1].end]):
            yield start, end


def _is_seen_as_one(name: Span, analysis: Analysis) -> bool:
    """Whether the network takes it for a run of proper nouns, which are surely one phrase."""
    inside = range(name[0] + (analysis.tags[name[0]] == "DT"), name[1])
    outer = [arc for n in inside if (arc := analysis.arcs[n]).head not in inside]
    is_subject = len(outer) == 1 and outer[0].relation.startswith("nsubj")
    is_sure = is_subject and outer[0].probability * outer[0].relation_probability > _SURE
    is_marked = all(mark.startswith("I-") for mark in analysis.marks[inside[0] + 1 : name[1]])
    return is_sure and (is_marked or all(analysis.tags[n].startswith("NNP") for n in inside))


@lru_cache(maxsize=512)  # a study looks at a sentence several times
def analysis_of(words: tuple[str, ...]) -> Analysis:
    # The counts are those of statements.
    return analyse(words, shipped_network(), None if words[-1:] == ("?",) else shipped_counts())


def _titles(text: str, tokens: Sequence[Token], is_name: Callable[[str], bool]) -> Iterator[Span]:
    in_lower_case = text[1:].islower() and (text.islower() or "?" in text)
    start, lower = 0, tuple(token.text.lower() for token in tokens)
    while start < len(tokens):
        if not (end := _quoted_end(tokens, start) if tokens[start].quoted else 0):
            for last in (_lower_case_ends if in_lower_case else _mixed_ends)(tokens, start):
                is_known = is_name(text[tokens[start].start : tokens[last - 1].end])
                # A date that was read before is stored as a name is.
                end = last if is_known and last not in date_ends(lower, start) else end
        if end:
            yield start, end
        start = end or start + 1


def _quoted_end(tokens: Sequence[Token], start: int) -> int:
    """A title has capitals on all but its small words. Speech has not."""
    quotation = tokens[start].quoted
    if start and tokens[start - 1].quoted == quotation:
        return 0
    words = [token.text for token in tokens if token.quoted == quotation]
    words = words[:-1] if words[-1] in (",", ".") else words
    small = [word for word in words if word.islower() and word[0].isalpha() and word != "n't"]
    is_title = all(len(word) <= _SMALL_WORD for word in small) and 2 * len(small) <= len(words)
    is_title &= bool(words) and not words[0].islower() and not {"is", "was", "are"} & set(small)
    return start + len(words) if is_title else 0


def _mixed_ends(tokens: Sequence[Token], start: int) -> Iterator[int]:
    """Where a name with capitals could end after a small word: "Singin' in the Rain"."""
    is_numbered = tokens[start].text.isdecimal()  # "102 Dalmatians"
    if not (tokens[start].text[0].isupper() or is_numbered):
        return
    small = int(is_numbered)
    for n in range(start + 1, min(start + _LONGEST_NAME, len(tokens))):
        word = tokens[n].text
        if word[0].isupper() or word[0].isdigit():
            is_last = n + 1 == len(tokens) or not tokens[n + 1].text[0].isupper()
            if is_last and (small or word[0].isdigit()):
                yield n + 1
        elif (small := small + 1) > _MOST_SMALL_WORDS or len(word) > _SMALL_WORD or word == ",":
            return


def _lower_case_ends(tokens: Sequence[Token], start: int) -> Iterator[int]:
    """One everyday word is seldom meant as a name."""
    word = tokens[start].text.lower()
    is_rare = len(word) > 2 and word.isalpha() and not dictionary_analyses(word)
    last = min(start + _LONGEST_LOWER_CASE_NAME, len(tokens))
    yield from range(start + (1 if is_rare else 2), last + 1) if word != "the" and start else ()
