"""The semantic parser as a multi-weighted synchronous grammar (6.2)."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import permutations, product
from typing import Any

from nelsp.grounding.grammar import Factor, Multinomial, Rule, Symbol, Tree
from nelsp.grounding.transducer.signatures import Signature

KINDS = ("meaning", "name", "order", "spelling", "source", "word", "length")
"""The kinds of distribution, each with a prior of its own."""
UNKNOWN = ""
"""Stands for any word that training never saw."""

Counts = Mapping[tuple[str, str], Mapping[str, float]]
"""Expected counts by outcome, for each kind and context of distribution."""
_Pattern = tuple[int | None, ...]
"""A linearisation: the arguments in their order in the sentence, with None for a run of words."""

_ROOT = "root"
_ANY_WORD = ("any word",)
_MAX_WORDLESS = 3
"""The most functions in a row that add no words. Else a sentence has endless meanings."""
_RARE = 0.05
"""When translating, wordless functions and words for names need a higher expected count."""


class Inventory:
    """The signatures, phrases and words from which rules and their factors are made."""

    def __init__(
        self,
        signatures: Iterable[Signature],
        root_types: Iterable[str],
        phrases: Mapping[str, Collection[tuple[str, ...]]],
        vocabulary: Iterable[str],
    ) -> None:
        self.signatures = {s.label: s for s in sorted(signatures, key=lambda s: s.label)}
        self.root_types = tuple(sorted(root_types))
        self.phrases = {label: sorted(known) for label, known in sorted(phrases.items())}
        self.vocabulary = frozenset(vocabulary)
        self._sizes = Counter(s.type for s in self.signatures.values())
        self._function_types = {s.type for s in self.signatures.values() if not s.body.is_constant}

    def choice(self, place: str, types: Sequence[str], signature: Signature) -> Factor:
        """P(signature | place), a place being one argument of the parent's signature."""
        size = sum(self._sizes[kind] for kind in types)
        if place == _ROOT or signature.type in self._function_types:
            return Multinomial("meaning", place, size), signature.label
        return Multinomial("name", signature.type, size), signature.label

    def linearisations(self, signature: Signature, children: tuple[Symbol, ...]) -> Iterator[Rule]:
        label = signature.label
        words = ("words", signature.function, signature.stems)
        if signature.body.is_constant:
            spelling = Multinomial("spelling", "", 2)
            yield Rule(label, (), (words,), ((spelling, "learned"),))
            for phrase in self.phrases.get(label, ()):
                yield Rule(label, (), phrase, ((spelling, "listed"),))
            return
        patterns = _patterns(len(children))
        order = Multinomial("order", label, len(patterns))
        for spelled, pattern in patterns.items():
            string = tuple(words if part is None else part for part in pattern)
            yield Rule(label, children, string, ((order, spelled),))

    def runs(
        self, function: str, stems: tuple[str, ...], stem: str, words: Iterable[str]
    ) -> Iterator[Rule]:
        """A word drawn for one stem of the function, and then maybe more words."""
        source = Multinomial("source", function, len(stems)), stem
        unigram = Multinomial("word", stem, len(self.vocabulary) + 1)
        for word in words:
            length = Multinomial("length", f"{function} {word}", 2)
            first = _ANY_WORD if word == UNKNOWN else word
            rest = ("words", function, stems)
            yield Rule(None, (), (first,), (source, (unigram, word), (length, "stop")))
            yield Rule(None, (), (first, rest), (source, (unigram, word), (length, "go on")))


class PairGrammar:
    """The rules that can derive a meaning together with one sentence."""

    def __init__(self, inventory: Inventory, words: Sequence[str]) -> None:
        self._inventory = inventory
        self._words = sorted(set(words))
        self.start: Symbol = ("place", _ROOT, inventory.root_types)

    def __call__(self, symbol: tuple[Any, ...], tree: Tree | None) -> Iterator[Rule]:
        inventory = self._inventory
        match symbol:
            case "place", place, types if tree:
                signature = inventory.signatures[tree.labels[0]]
                choice = inventory.choice(place, types, signature)
                yield Rule(None, (("function", signature.label),), (0,), (choice,))
            case "function", label:
                signature = inventory.signatures[label]
                edges = tuple(("edge", label, n) for n in range(len(signature.arguments)))
                yield from inventory.linearisations(signature, edges)
            case "edge", label, n:
                kind = inventory.signatures[label].arguments[n]
                yield Rule(str(n), (("place", _place(label, n), (kind,)),), (0,))
            case "words", function, stems:
                for stem in stems:
                    yield from inventory.runs(function, stems, stem, self._words)


class SentenceGrammar:
    """The same model for translating: every meaning, with one rule for all unseen words."""

    def __init__(self, inventory: Inventory, counts: Counts) -> None:
        self._inventory = inventory
        self._counts = counts
        self._constants = {s.function for s in inventory.signatures.values() if s.body.is_constant}
        self._wordless = [
            signature
            for signature in inventory.signatures.values()
            if counts.get(("order", signature.label), {}).get(_spelled((0,)), 0) > _RARE
        ]
        self.start: Symbol = ("place", _ROOT, inventory.root_types, _MAX_WORDLESS)

    def __call__(self, symbol: tuple[Any, ...], tree: Tree | None) -> Iterator[Rule]:
        inventory = self._inventory
        match symbol:
            case "place", place, types, wordless:
                yield Rule(string=(("worded", place, types),))
                for signature in self._wordless if wordless else ():
                    if signature.type in types:
                        choice = inventory.choice(place, types, signature)
                        bare = ("wordless", signature.label, wordless - 1)
                        yield Rule(string=(bare,), factors=(choice,))
            case "worded", place, types:
                for signature in inventory.signatures.values():
                    if signature.type in types:
                        choice = inventory.choice(place, types, signature)
                        yield Rule(string=(("function", signature.label),), factors=(choice,))
            case "wordless", label, wordless:
                yield from (r for r in self._linearisations(label, wordless) if r.string == (0,))
            case "function", label:
                rules = self._linearisations(label, _MAX_WORDLESS)
                yield from (rule for rule in rules if rule.string != (0,))
            case "words", function, stems:
                for stem in stems:
                    seen = self._counts.get(("word", stem), {})
                    if function in self._constants:  # a name is never guessed from a strange word
                        words = [word for word, count in seen.items() if count > _RARE]
                    else:
                        words = [*seen, UNKNOWN]
                    yield from inventory.runs(function, stems, stem, words)
            case ("any word",):
                yield from (Rule(string=(w,)) for w in (UNKNOWN, *sorted(inventory.vocabulary)))

    def _linearisations(self, label: str, wordless: int) -> Iterator[Rule]:
        signature = self._inventory.signatures[label]
        places = tuple(
            ("place", _place(label, n), (kind,), wordless)
            for n, kind in enumerate(signature.arguments)
        )
        return self._inventory.linearisations(signature, places)


def _place(label: str, position: int) -> str:
    return f"{label} #{position + 1}"


@cache
def _patterns(arity: int) -> dict[str, _Pattern]:
    patterns: list[_Pattern] = []
    for order in permutations(range(arity)):
        for gaps in product(((), (None,)), repeat=arity + 1):
            pieces = ((*gap, *order[n : n + 1]) for n, gap in enumerate(gaps))
            patterns.append(tuple(part for piece in pieces for part in piece))
    return {_spelled(pattern): pattern for pattern in patterns if pattern}


def _spelled(pattern: _Pattern) -> str:
    return " ".join("words" if part is None else f"#{part + 1}" for part in pattern)
