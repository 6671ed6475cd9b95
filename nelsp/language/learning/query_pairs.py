"""Makes sentences with Datalog queries ready for training."""

from collections import Counter
from collections.abc import Iterator, Sequence

from nelsp.errors import NotUnderstood
from nelsp.language.learning.forests import Pair
from nelsp.language.meanings import Edges, Word
from nelsp.language.parsing.hdp import Draw
from nelsp.language.queries.cues import Weights, labels, train_cues
from nelsp.language.queries.lexicon_files import Entry
from nelsp.language.queries.model import QueryModel
from nelsp.language.queries.phrases import (
    DENIALS,
    NAME,
    PROPERTY,
    RELATION,
    SHAPE,
    concepts,
    phrase_draws,
    place,
    spans,
    stems,
)
from nelsp.language.queries.prior import Inventory
from nelsp.language.queries.types import Types
from nelsp.language.words.tokens import tokenize
from nelsp.translators.queries.datalog import NEGATION, template
from nelsp.translators.queries.datalog_terms import NUMBER, unquoted

_MISPLACED_DENIAL = -6.0
"""For a negation that is said without a word for it, and for such a word in any other phrase."""

Example = tuple[list[str], Edges]
"""The stems of a sentence, and its query as a tree."""


def inventory_of(examples: Sequence[Example], lexicon: Sequence[Entry], types: Types) -> Inventory:
    found = Counter(concept for _, tree in examples for concept in concepts(tree))
    kinds = (PROPERTY, RELATION, SHAPE, NAME)
    properties, relations, shapes, names = (
        [concept for (kind, concept), _ in found.most_common() if kind == wanted]
        for wanted in kinds
    )
    # A property that can stand alone is like a noun, and heads those that are like adjectives.
    alone = Counter(concept for _, tree in examples for concept in _sole_properties(tree))
    properties.sort(key=lambda concept: -alone[concept] / found[PROPERTY, concept])
    names += [*types.constants, *(entry.term.name for entry in lexicon if not entry.term.args)]
    words = {word for words, _ in examples for word in words}
    groups = {entry.term.name: entry.group for entry in lexicon if not entry.term.args}
    sizes = len(set(names)), max(len(words), 1)
    return Inventory(tuple(properties), tuple(relations), tuple(shapes), *sizes, groups)


def cues_of(examples: Sequence[Example], seed: int) -> Weights:
    said = ((words, (c for kind, c in concepts(tree) if kind != NAME)) for words, tree in examples)
    return train_cues([(words, labels(found)) for words, found in said], seed)


class Aligner:
    """Knows the phrases that are given: those of the lexicon, and each concept's own spelling."""

    def __init__(
        self, model: QueryModel, examples: Sequence[Example], lexicon: Sequence[Entry]
    ) -> None:
        self._model, inventory = model, model.inventory
        names = [c for _, tree in examples for kind, c in concepts(tree) if kind == NAME]
        names += [*model.types.constants, *(e.term.name for e in lexicon if not e.term.args)]
        predicates = [(PROPERTY, c) for c in inventory.properties]
        predicates += [(RELATION, c) for c in inventory.relations]
        named = [(NAME, name, name) for name in dict.fromkeys(names)]
        named += [(kind, concept, template(concept).name) for kind, concept in predicates]
        self._phrases: dict[tuple[str, str], list[list[str]]] = {}
        for kind, concept, name in named:
            texts = [entry.phrase for entry in lexicon if entry.term.name == name]
            if not NUMBER.fullmatch(name):
                texts.append(unquoted(name).replace("_", " "))
            phrases = (stems(tokenize(text)) for text in texts)
            self._phrases[kind, concept] = [phrase for phrase in phrases if phrase]
        if NEGATION in inventory.relations:
            self._phrases[RELATION, NEGATION] = [[word] for word in DENIALS]

    def given(self) -> list[Draw]:
        return [
            draw
            for (kind, concept), phrases in self._phrases.items()
            for phrase in phrases
            for draw in phrase_draws(place(kind, concept), phrase, self._model.inventory.words)
        ]

    def pair(self, example: Example) -> Pair:
        words, tree = example
        if self._model.signature(tree) is None:
            raise NotUnderstood("the grammar cannot build its query")
        sayers: list[tuple[str, str | None]] = [(name, None) for name in self._model.fillers]
        sayers += dict.fromkeys(concept for concept in concepts(tree) if concept[0] != SHAPE)
        leaves = [leaf for sayer in sayers for leaf in self._leaves(*sayer, words)]
        return Pair(len(words), tree, leaves)

    def _leaves(
        self, category: str, concept: str | None, words: list[str]
    ) -> Iterator[tuple[Word, list[Draw]]]:
        places = list(spans(concept, len(words)))
        if category == NAME and concept:
            numerals = [n for n, word in enumerate(words) if word.replace(",", "") == concept]
            if numerals and NUMBER.fullmatch(concept):
                yield from ((Word(NAME, n, n + 1, 0.0, concept), []) for n in numerals)
                return
            given = self._phrases.get((NAME, concept), [])
            places = [(start, end) for start, end in places if words[start:end] in given] or places
        path, vocabulary = place(category, concept), self._model.inventory.words
        for start, end in places:
            is_off = (concept == NEGATION) == set(words[start:end]).isdisjoint(DENIALS)
            word = Word(category, start, end, _MISPLACED_DENIAL * is_off, concept or ())
            yield word, phrase_draws(path, words[start:end], vocabulary)


def _sole_properties(tree: Edges) -> Iterator[str]:
    properties = [str(t) for label, t in tree if label == "is" and len(template(t).args) == 1]
    if len(properties) == 1:
        yield properties[0]
    for _, target in tree:
        if isinstance(target, tuple):
            yield from _sole_properties(target)
