"""Gives the tree of a stored sentence in normal form, with what stands in its brackets."""

from functools import lru_cache
from typing import NamedTuple

from nelsp.executive.answering.entailment.asides import with_asides
from nelsp.executive.answering.entailment.monotonicity import is_inert
from nelsp.executive.answering.entailment.normalising import MAX_TOKENS, clause, is_whole
from nelsp.executive.answering.entailment.phrases import Phrase
from nelsp.executive.answering.entailment.rival_trees import rivals
from nelsp.language.composition.repairs import repaired
from nelsp.language.model import english_model
from nelsp.language.syntax.sentence import Analysed, analysed
from nelsp.language.words.tokens import tokenize


class Reading(NamedTuple):
    sentence: Analysed
    root: Phrase


def sentence_of(text: str, names: frozenset[str] = frozenset()) -> Reading | None:
    """With its main clause. None unless it has one, with a subject. No name is taken apart."""
    return _sentence_of(text, names)


@lru_cache(maxsize=256)
def _sentence_of(text: str, names: frozenset[str]) -> Reading | None:
    """Phrases are compared by identity, so each sentence must have just one entry here."""
    sentence = _analysed(text, names)
    return _reading(sentence) if sentence else None


@lru_cache(maxsize=64)
def rival_readings(text: str) -> list[tuple[Reading, str]]:
    """Each with its assumption. No word that could deny, suppose or hedge is moved."""
    sentence, found = _analysed(text), []
    for other, place, assumption in rivals(sentence) if sentence else ():
        reading = _reading(other)
        moved = (
            p
            for p in (reading.root.below() if reading else ())
            if p.node.start <= place < p.node.end
        )
        if reading and (phrase := next(moved, None)) and is_inert(phrase):
            found.append((reading, assumption))
    return found


def _analysed(text: str, names: frozenset[str] = frozenset()) -> Analysed | None:
    tokens = tokenize(text)
    return analysed(text, tokens, names.__contains__) if 1 < len(tokens) <= MAX_TOKENS else None


def _reading(sentence: Analysed) -> Reading | None:
    root = repaired(sentence, english_model().classes)
    if not (root.is_clause and root.subject and is_whole(sentence, root)):
        return None
    main = clause(root)
    return Reading(with_asides(sentence, main), main)
