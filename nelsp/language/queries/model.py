"""The model whose meanings are Datalog queries."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from math import exp, inf, log
from typing import Any

from nelsp.errors import InputError, NotUnderstood
from nelsp.language.meanings import Meaning, Word
from nelsp.language.parsing.generative import MAX_SEARCH_STEPS, Derivation, Model, Step
from nelsp.language.parsing.grammar import ANY, Grammar, Rule
from nelsp.language.parsing.hdp import Count, Draw, Hdp
from nelsp.language.parsing.parser import Derivations, checked_tokens
from nelsp.language.queries.cues import Weights, evidence, labels
from nelsp.language.queries.phrases import (
    CONCEPT_CLASSES,
    NAME,
    PROPERTY,
    RELATION,
    SHAPE,
    Phrases,
    concepts,
    stems,
)
from nelsp.language.queries.prior import NAME_ROOTS, RAISED, Inventory, Prior, Summary, Unfit
from nelsp.language.queries.pruning import within_beam
from nelsp.language.queries.types import Types
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.tokens import Token
from nelsp.translators.queries.datalog import to_query
from nelsp.translators.queries.datalog_terms import NUMBER, Term, atom

DERIVATIONS = 50
MARGIN = 6.0
CUE_WEIGHT = 0.7
_BEAMS, _QUICK_STEPS = (inf, 15.0, 10.0), 40_000
_NEW_NAME, _COMMON_WORD = -6.0, -3.0
_LONGEST_NEW_NAME = 3
_CONTEXTS = {("head",), ("below",)}


@dataclass(frozen=True)
class Query:
    term: Term
    probability: float
    unknown_words: tuple[str, ...]


class QueryModel(Model):
    """In training a model is not `checked`: a given meaning stands, whatever the types say."""

    def __init__(
        self,
        grammar: Grammar,
        inventory: Inventory,
        types: Types,
        counts: Iterable[Count] = (),
        cues: Weights | None = None,
        *,
        checked: bool = True,
    ) -> None:
        if {path for paths in grammar.contexts.values() for path in paths} - _CONTEXTS:
            raise InputError("in a grammar for Datalog, a context is 'head' or 'below'")
        self.inventory, self.types, self.cues = inventory, types, cues or {}
        self._prior = Prior(inventory, types, checked=checked)
        self.fillers = [name for name in grammar.learned if name not in CONCEPT_CLASSES]
        choices = {ANY: inventory.relations, "is": inventory.properties, "as": inventory.shapes}
        super().__init__(grammar.filled(choices), counts)

    def queries(self, sentence: str, k: int) -> list[Query]:
        """The k likeliest queries, each summed over its share of the best derivations."""
        tokens = checked_tokens(sentence)
        hints = evidence(self.cues, stems(tokens))
        # A concept that the words speak against is tried late, and one that they ask for early.
        guided = [
            Word(w.category, w.start, w.end, w.score + _guidance(w, hints), w.meaning)
            for w in self.words(sentence, tokens, lambda _: False)
        ]
        scores: dict[Any, list[float]] = defaultdict(list)
        for score, derivation in self._best(guided, tokens, k):
            score -= sum(_guidance(word, hints) for word in derivation.words())
            scores[_sorted(derivation.meaning)].append(score)
        totals = {}
        for tree, found_scores in scores.items():
            said = labels(concept for kind, concept in concepts(tree) if kind != NAME)
            hinted = CUE_WEIGHT * sum(hints.get(label, 0.0) for label in said)
            totals[tree] = _log_sum(found_scores) + hinted
        known = self._phrases.known
        unknown = tuple(
            token.text
            for token, stem in zip(tokens, stems(tokens), strict=True)
            if stem not in known and not NUMBER.fullmatch(stem)
        )
        if len(unknown) == len(tokens):
            raise NotUnderstood("training saw none of its words")
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)[:k]
        whole = _log_sum(totals.values())
        return [Query(to_query(tree), exp(totals[tree] - whole), unknown) for tree in ranked]

    def _best(
        self, words: list[Word], tokens: Sequence[Token], k: int
    ) -> list[tuple[float, Derivation]]:
        """Exact for most sentences. Where that takes long, unlikely phrases are left out."""

        def among(leaves: list[Word], steps: int) -> Iterator[tuple[float, Derivation]]:
            found = Derivations(self, leaves, tokens, steps)
            for score, derivation in islice(found, k * DERIVATIONS):
                found.stop_below(score - MARGIN - 2 * log(k))
                yield score, derivation

        for beam in _BEAMS:
            with suppress(NotUnderstood):
                leaves = words if beam == inf else within_beam(words, len(tokens), beam)
                return list(among(leaves, k * _QUICK_STEPS))
        return list(among(words, MAX_SEARCH_STEPS))

    def words(
        self, sentence: str, tokens: Sequence[Token], is_name: Callable[[str], bool]
    ) -> Iterator[Word]:
        phrases, words = self._phrases, stems(tokens)
        sayers: dict[tuple[str, str | None], list[int]] = {
            (category, None): list(range(len(words))) for category in self.fillers
        }
        for n, word in enumerate(words):
            if NUMBER.fullmatch(number := word.replace(",", "")):
                yield Word(NAME, n, n + 1, 0.0, number)
            elif word not in phrases.known:
                yield from self._new_names(tokens, words, n)
            for sayer in phrases.sayers.get(word, ()) if word in phrases.known else self._concepts:
                sayers.setdefault(sayer, []).append(n)
        for (category, concept), seen in sayers.items():
            for start, end, score in phrases.scores(category, concept, words, seen):
                yield Word(category, start, end, score, concept or ())

    def signature(self, meaning: Meaning) -> Any:
        if not isinstance(meaning, tuple) or not meaning or "name" in dict(meaning):
            return meaning
        try:
            edges = [self._prior.edge(label, self.signature(part), []) for label, part in meaning]
        except Unfit:
            return None
        head = min(edges, key=lambda edge: edge.rank)
        return head._replace(raised=any(edge.raised for edge in edges))

    def step(self, rule: Rule, signatures: Sequence[Any]) -> Step | None:
        draws: list[Draw] = []
        try:
            built = self._built(rule, signatures, draws)
            if rule.parent == self.grammar.start:
                draws += self._prior.root(built)
        except Unfit:
            return None
        context = [getattr(built, path[0], None) for path in self.grammar.contexts[rule.parent]]
        draws.append(Draw((rule.parent, *context), rule.text, rule.probability))
        return (None if rule.parent == self.grammar.start else built), draws

    def promise(self, signature: Any) -> float:
        return self._promise(signature)

    def _promised(self, words: list[Word]) -> list[Word]:
        return [
            Word(category, start, end, score + self._promise(meaning), meaning)
            for category, start, end, score, meaning, _ in words
        ]

    def _built(self, rule: Rule, signatures: Sequence[Any], draws: list[Draw]) -> Any:
        parts = [p for p in zip(rule.functions, signatures, strict=True) if p[0] != "none"]
        if any(f == "none" and s for f, s in zip(rule.functions, signatures, strict=True)):
            raise Unfit  # a concept that is said must be in the query
        parts += rule.marks
        given = dict(parts)
        if "name" in given and rule.parent != self.grammar.start:
            is_constant = given.keys() - {"second"} == {"name", SHAPE} and len(given) == len(parts)
            if not (is_constant and all(map(self._prior.is_name, given.values()))):
                raise Unfit
            return tuple(sorted(parts))
        if "label" in given:
            parts = [part for part in parts if part[0] != "label"]
            parts = [(given["label"] if f == "under" else f, target) for f, target in parts]
        nodes = [
            target if function in ("head", "one") else self._prior.edge(function, target, draws)
            for function, target in parts
        ]
        if not (nodes and all(isinstance(node, Summary) for node in nodes)):
            raise Unfit
        first = [function for function, _ in parts].index("head") if "head" in given else 0
        node = nodes[first]
        for n, other in enumerate(nodes):
            if n != first:
                node = self._prior.join(node, other, "left" if n < first else "right", draws)
        return node

    def _find_promise(self, signature: Hashable) -> float:
        bound, base, below = self.hdp.upper_bound, self._prior.base, 1.0
        if isinstance(signature, Summary):
            if signature.below:
                below = bound(("prior", signature.head), signature.below, base)
            signature = signature.head
        elif isinstance(signature, tuple):
            return sum(self._promise(name) for label, name in signature if label != SHAPE)
        elif not isinstance(signature, str) or NUMBER.fullmatch(signature):
            return 0.0
        elif signature not in (*self.inventory.properties, *self.inventory.relations):
            names = (bound((root,), signature, self._prior.name_base) for root in NAME_ROOTS)
            return log(max(bound(("prior",), signature, base), *names))
        return log(below * max(bound(("prior",), f"{signature}{m}", base) for m in ("", RAISED)))

    def _new_names(self, tokens: Sequence[Token], words: list[str], start: int) -> Iterator[Word]:
        for end in range(start + 1, min(start + _LONGEST_NEW_NAME, len(words)) + 1):
            if words[end - 1] in self._phrases.known:
                return
            name = atom(" ".join(token.text.lower() for token in tokens[start:end]))
            common = sum(bool(lemmas(token.text.lower())) for token in tokens[start:end])
            score = _NEW_NAME * (end - start) + _COMMON_WORD * common
            yield Word(NAME, start, end, score, name, guessed=True)

    def _take(self, hdp: Hdp) -> None:
        super()._take(hdp)
        self._promise = lru_cache(maxsize=100_000)(self._find_promise)
        self._concepts = [(PROPERTY, concept) for concept in self.inventory.properties]
        self._concepts += [(RELATION, concept) for concept in self.inventory.relations]
        paths = (path for path, _, _ in hdp.counts() if path[0] == NAME and len(path) == 2)
        names = [(NAME, str(path[1])) for path in dict.fromkeys(paths)]
        self._phrases = Phrases(hdp, self._concepts + names, self.inventory.words)


def _guidance(word: Word, hints: Mapping[str, float]) -> float:
    if word.category not in (PROPERTY, RELATION):
        return 0.0
    return CUE_WEIGHT * hints.get(str(word.meaning), 0.0)


def _log_sum(scores: Collection[float]) -> float:
    best = max(scores)
    return best + log(sum(exp(score - best) for score in scores))


def _sorted(meaning: Meaning) -> Meaning:
    if not isinstance(meaning, tuple):
        return meaning
    edges = [(label, _sorted(target)) for label, target in meaning]
    return tuple(sorted(edges, key=repr) if len(edges) > 1 else edges)
