"""Which readings of a sentence are fit to be believed."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from nelsp.errors import NotUnderstood
from nelsp.language.doubt import doubt, doubt_in_articles
from nelsp.language.model import english_model
from nelsp.language.parsing.parser import Parse

_STRAIN = 16.0
# Nobody chose an article's sentences with the grammar in mind, so there it takes less.
_DOUBT, _DOUBT_IN_ARTICLES = 1.5, -1.4


class Readings(Protocol):
    def __call__(self, *, prefer_skips: bool) -> Iterable[Parse]:
        """The close parses of one sentence."""


def credible(sentence: str, readings: Readings, *, in_article: bool) -> Iterator[Parse]:
    """In doubt, a reading that passes over more of the sentence will do. With none, says why."""
    if sentence.rstrip("\"'”’)").endswith("?"):
        raise NotUnderstood("it is a question")
    rivals = iter(readings(prefer_skips=False))
    if not (fault := _fault(sentence, best := next(rivals), in_article)):
        yield best
        yield from (parse for parse in rivals if not _fault(sentence, parse, in_article))
    elif not _fault(sentence, shorter := next(iter(readings(prefer_skips=True))), in_article):
        yield shorter
    else:
        raise NotUnderstood(fault)


def _fault(sentence: str, parse: Parse, in_article: bool) -> str | None:
    strain = english_model().lexicon.strain(sentence, parse.log_probability)
    if strain > _STRAIN:
        return "the grammar has only a strained reading of it"
    if in_article:
        doubtful = doubt(parse, strain) + doubt_in_articles(parse, sentence) > _DOUBT_IN_ARTICLES
    else:
        doubtful = not parse.form.has("if") and doubt(parse, strain) > _DOUBT
    return "its best reading is too likely to be wrong" if doubtful else None
