"""The forest of all derivations that give one sentence with one meaning."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from nelsp.errors import NotUnderstood
from nelsp.language.meanings import Meaning, Word, splits
from nelsp.language.parsing.chart import Bounds, Forest, Rules, TooAmbiguous
from nelsp.language.parsing.generative import Model
from nelsp.language.parsing.hdp import Draw

MAX_EXPANSIONS = 200_000

Item = tuple[str, Meaning]
"""A symbol that has to say a meaning."""


class Pair(NamedTuple):
    """A sentence with its meaning. A word's score is what its draws leave of its probability."""

    length: int
    meaning: Meaning
    words: Sequence[tuple[Word, Sequence[Draw]]]


class Expansion(NamedTuple):
    parent: Item
    rule: int
    children: tuple[Item, ...]
    draws: Sequence[Draw]


class Expander:
    """Applies rules downwards. Pairs share many small meanings, so it remembers them."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._known: dict[tuple[int, Meaning], list[Expansion]] = {}
        self._signatures: dict[Meaning, Hashable] = {}

    def forest(
        self, pair: Pair
    ) -> tuple[Forest, list[Expansion], list[tuple[Word, Sequence[Draw]]]]:
        """The forest with its rules and its leaves, under the grammar that says only this."""
        model = self._model
        words = [entry for entry in pair.words if entry[0].category in model.numbers]
        try:
            rules = model.forest([word for word, _ in words], pair.length).used_rules()
            goal = model.grammar.start, pair.meaning
            said = {(word.category, word.meaning) for word, _ in words}
            expansions = _productive(list(self._below(goal, sorted(rules))), said)
            items = {goal: None} | dict.fromkeys(c for e in expansions for c in e.children)
            items |= dict.fromkeys(expansion.parent for expansion in expansions)
            ordered = sorted(items, key=lambda item: model.numbers[item[0]])
            numbers = {item: number for number, item in enumerate(ordered)}
            words = [entry for entry in words if (entry[0].category, entry[0].meaning) in numbers]
            forest = Forest(
                Rules(
                    len(numbers),
                    ((numbers[e.parent], [numbers[c] for c in e.children]) for e in expansions),
                ),
                Bounds([0.0] * len(expansions)),
                pair.length,
                [(numbers[w.category, w.meaning], w.start, w.end, 0.0) for w, _ in words],
                numbers[goal],
            )
        except TooAmbiguous:
            raise NotUnderstood("it has too many derivations to sample") from None
        if not forest:
            raise NotUnderstood("no derivation of the grammar gives this sentence this meaning")
        return forest, expansions, words

    def _below(self, goal: Item, numbers: Iterable[int]) -> Iterator[Expansion]:
        rules = self._model.grammar.rules
        rules_of = defaultdict(list)
        for number in numbers:
            rules_of[rules[number].parent].append((number, rules[number].labels))
        todo, seen, count = [goal], {goal}, 0
        while todo:
            symbol, meaning = todo.pop()
            labels = {label for label, _ in meaning} if isinstance(meaning, tuple) else set()
            for number, needed in rules_of[symbol]:
                for expansion in self._expansions(number, meaning) if needed <= labels else ():
                    if (count := count + 1) > MAX_EXPANSIONS:
                        raise TooAmbiguous
                    yield expansion
                    todo += [c for c in dict.fromkeys(expansion.children) if c not in seen]
                    seen.update(expansion.children)

    def _expansions(self, number: int, meaning: Meaning) -> list[Expansion]:
        if (known := self._known.get((number, meaning))) is None:
            rule = self._model.grammar.rules[number]
            known = self._known[number, meaning] = []
            for parts in splits(rule.functions, rule.marks, meaning):
                if step := self._model.step(rule, [self._signature(part) for part in parts]):
                    children = tuple(zip(rule.children, parts, strict=True))
                    known.append(Expansion((rule.parent, meaning), number, children, step[1]))
        return known

    def _signature(self, meaning: Meaning) -> Hashable:
        if meaning not in self._signatures:
            self._signatures[meaning] = self._model.signature(meaning)
        return self._signatures[meaning]


def _productive(expansions: list[Expansion], said: set[Item]) -> list[Expansion]:
    """The expansions all of whose children lead down to words."""
    users = defaultdict(list)
    for number, expansion in enumerate(expansions):
        for child in expansion.children:
            users[child].append(number)
    missing = [len(expansion.children) for expansion in expansions]
    todo = list(said)
    while todo:
        for number in users.pop(todo.pop(), ()):
            missing[number] -= 1
            if not missing[number]:
                todo.append(expansions[number].parent)
    return [expansion for expansion, left in zip(expansions, missing, strict=True) if not left]
