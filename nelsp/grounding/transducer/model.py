"""A trained semantic parser."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from nelsp.errors import InputError
from nelsp.grounding.inference import Priors
from nelsp.grounding.text import MAX_WORDS, split_words
from nelsp.grounding.transducer.decoder import Decoder
from nelsp.grounding.transducer.reranker import Reranker
from nelsp.grounding.transducer.rules import UNKNOWN, Counts, Inventory
from nelsp.grounding.transducer.spelling import known_words
from nelsp.translators.queries.funql_terms import Term

CANDIDATES = 50
"""How many meanings the reranker chooses among."""


@dataclass(frozen=True)
class Parse:
    """A meaning, with its probability among the meanings that were found."""

    term: Term
    probability: float
    unknown_words: tuple[str, ...] = ()
    """Words that training never saw, and that the meaning therefore does not account for."""
    respelled: Mapping[str, str] = field(default_factory=dict)
    """Unseen words, each with the known words that it was read as."""
    words: tuple[str, ...] = ()
    """The sentence as the model read it."""

    def __str__(self) -> str:
        return str(self.term)


@dataclass(frozen=True, eq=False)
class Transducer:
    """Without priors the counts are used as they are, and an unseen word has no parse."""

    inventory: Inventory
    counts: Counts
    priors: Priors | None
    reranker: Reranker | None = None

    def parse(self, sentence: str, *, k: int = 1) -> list[Parse]:
        """Up to k distinct meanings, best first. There are none if no word is known."""
        if k < 1:
            raise InputError("the number of parses must be at least 1")
        words: list[str] = []
        unknown, respelled = [], {}
        for word in split_words(sentence):
            if word in self.inventory.vocabulary:
                words.append(word)
            elif known := known_words(word, self.inventory.vocabulary, self._name_words):
                words += known
                respelled[word] = " ".join(known)
            else:
                words.append(UNKNOWN)
                unknown.append(word)
        if len(words) > MAX_WORDS:
            raise InputError(f"the sentence has {len(words)} words, and the limit is {MAX_WORDS}")
        if len(unknown) == len(words):
            return []
        found = self.decoder.meanings(words, max(k, CANDIDATES))
        if self.reranker:
            found = self.reranker.rerank(words, found, self.inventory.phrases)
        terms: dict[Term, float] = {}
        for meaning, probability in found:  # one term may have several typed derivations
            term = meaning.term()
            terms[term] = terms.get(term, 0.0) + probability
        best = sorted(terms.items(), key=lambda item: -item[1])[:k]
        read = tuple(unknown), respelled, tuple(words)
        return [Parse(term, min(p, 1.0), *read) for term, p in best]

    @cached_property
    def decoder(self) -> Decoder:
        return Decoder(self.inventory, self.counts, self.priors)

    @cached_property
    def _name_words(self) -> frozenset[str]:
        phrases = self.inventory.phrases.values()
        return frozenset(word for known in phrases for phrase in known for word in phrase)
