"""Finds the runs of tokens that act as one word: names, dates and amounts."""

from collections.abc import Iterator

from nelsp.language.composition.capitals import PROPER_TAGS
from nelsp.language.composition.chunks import Chunk, Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.figure_chunks import amount_at, range_at, score_at, time_at
from nelsp.language.composition.name_chunks import after_suffix, name_at
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words import numbers
from nelsp.logic.formulas import Constant

_OPENING_TAGS = (*PROPER_TAGS, "CD", "$")


def chunks(sentence: Analysed, classes: WordClasses) -> Iterator[Chunk]:
    """They cover the tokens, in order."""
    titles, start = dict(sentence.titles), 0
    while start < len(sentence.tokens):
        if end := titles.get(start):
            end = after_suffix(sentence, end, classes) or end
            mark = "MISC" if sentence.tokens[start].quoted else ""
            chunk = Chunk(start, end, Kind.NAME, Constant(sentence.source(start, end)), mark)
        elif _is_plain_word(sentence, start):
            chunk = Chunk(start, start + 1, Kind.WORD)
        else:
            chunk = (
                range_at(sentence, start, classes)
                or time_at(sentence, start, classes)
                or name_at(sentence, start, classes)
                or score_at(sentence, start, classes)
                or amount_at(sentence, start, classes)
                or Chunk(start, start + 1, Kind.WORD)
            )
        yield chunk
        start = chunk.end


def _is_plain_word(sentence: Analysed, n: int) -> bool:
    """Most words can open no name, date or amount."""
    word = sentence.lower[n]
    is_plain = word == sentence.tokens[n].text and sentence.analysis.tags[n] not in _OPENING_TAGS
    return is_plain and word not in ("year", "between") and not numbers.may_open_figure(word)
