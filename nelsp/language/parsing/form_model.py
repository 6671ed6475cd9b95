"""The model whose meanings are our own logical forms."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import log
from typing import Any

from nelsp.language.composition.classes import WordClasses
from nelsp.language.meanings import Feature, Meaning, Word, feature, merge
from nelsp.language.parsing.generative import Derivation, Model, Step
from nelsp.language.parsing.grammar import Grammar, Rule
from nelsp.language.parsing.hdp import Count, Draw, Hdp, Path
from nelsp.language.parsing.lexicon import Lexicon
from nelsp.language.words.tokens import Token

OTHER_SENSE = 1e-4
"""Under the base distribution, that a word means a given concept which it does not spell."""


class FormModel(Model):
    """Each word also has a Dirichlet process over its senses, shared among its inflections."""

    def __init__(self, grammar: Grammar, counts: Iterable[Count] = ()) -> None:
        self.lexicon = Lexicon(grammar)
        self.classes = WordClasses(grammar.word_lists)
        paths = {path for context in grammar.contexts.values() for path in context}
        self._features = sorted({path[n:] for path in paths for n in range(len(path))})
        super().__init__(grammar, counts)

    def words(
        self, sentence: str, tokens: Sequence[Token], is_name: Callable[[str], bool]
    ) -> Iterator[Word]:
        for word in self.lexicon.words(sentence, tokens, is_name):
            is_taught = type(word.meaning) is str and word.meaning in self._spellings
            if not (is_taught and (senses := self.senses(word))):
                yield word
                continue
            for sense in dict.fromkeys((str(word.meaning), *senses)):
                score = word.score + log(self.hdp.probability(*sense_draw(word, sense)))
                guessed = word.guessed and sense not in senses
                yield word._replace(score=score, meaning=sense, guessed=guessed)

    def likeliest_sense(self, word: Word) -> Word:
        if word.meaning not in self._spellings or not (senses := self.senses(word)):
            return word
        options = (str(word.meaning), *senses)
        sense = max(options, key=lambda option: self.hdp.probability(*sense_draw(word, option)))
        return word._replace(meaning=sense, guessed=word.guessed and sense not in senses)

    def senses(self, word: Word) -> list[str]:
        """The concepts that examples have used the word for."""
        return list(self.hdp.dishes(_sense_path(word)))

    def signature(self, meaning: Meaning) -> Meaning:
        """The meaning with only the edges that features read."""
        if not isinstance(meaning, tuple):
            return str(meaning)
        found = ((path, feature(meaning, path)) for path in self._features)
        return tuple([_nested(path, str(leaf)) for path, leaf in found if leaf is not None])

    def word_signature(self, meaning: Meaning) -> Hashable:
        if isinstance(meaning, tuple):
            return self.signature(meaning)
        return text if (text := str(meaning)) in self._values else ""

    def step(self, rule: Rule, signatures: Sequence[Any]) -> Step:
        signature = self.signature(merge(rule.functions, rule.marks, signatures))
        values: list[Any] = [feature(signature, p) for p in self.grammar.contexts[rule.parent]]
        return signature, [Draw((rule.parent, *values), rule.text, rule.probability)]

    def draws(self, derivation: Derivation) -> Iterator[Draw]:
        """Those of its rules."""
        for node in derivation.steps():
            signatures = [self.signature(child.meaning) for child in node.children]
            yield from self.step(self.grammar.rules[node.rule], signatures)[1]

    def _take(self, hdp: Hdp) -> None:
        super()._take(hdp)
        self.is_shipped = False
        """Whether it is the English model as it comes, with no further training."""
        paths = hdp.paths()
        self._values = {value for path in (*paths, *self._features) for value in path[1:]}
        self._values.update(path[0] for path in self._features)
        names = (str(path[0]) for path in paths)
        self._spellings = {n[:-1].partition(",")[2] for n in names if n.startswith("sense[")}


def sense_draw(word: Word, concept: str) -> Draw:
    """That a word of the lexicon, which spells its own meaning, means the concept."""
    return Draw(_sense_path(word), concept, 1.0 if concept == word.meaning else OTHER_SENSE)


def _sense_path(word: Word) -> Path:
    return (f"sense[{word.category.partition('[')[0]},{word.meaning}]",)


def _nested(path: Feature, leaf: str) -> tuple[str, Meaning]:
    return path[0], ((_nested(path[1:], leaf),) if path[1:] else leaf)
