"""Gives the tree of a stored sentence in normal form, with what stands in its brackets."""

from functools import lru_cache

from nelsp.executive.answering.entailment.asides import with_asides
from nelsp.executive.answering.entailment.normalising import MAX_TOKENS, clause, is_whole
from nelsp.executive.answering.entailment.phrases import Phrase
from nelsp.language.composition.repairs import repaired
from nelsp.language.model import english_model
from nelsp.language.syntax.sentence import Analysed, analysed
from nelsp.language.words.tokens import tokenize


@lru_cache(maxsize=256)
def sentence_of(text: str) -> tuple[Analysed, Phrase] | None:
    """With its main clause. None unless it has one, with a subject."""
    if not 1 < len(tokens := tokenize(text)) <= MAX_TOKENS:
        return None
    sentence = analysed(text, tokens, lambda _: False)
    root = repaired(sentence, english_model().classes)
    if not (root.is_clause and root.subject and is_whole(sentence, root)):
        return None
    main = clause(root)
    return with_asides(sentence, main), main
