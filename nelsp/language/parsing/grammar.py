"""Semantic grammars."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from nelsp.language.meanings import FUNCTIONS, Edges, Feature, Meaning

ANY = "*"
"""As a function or in a mark: any concept that training saw in that place."""


@dataclass(frozen=True)
class Rule:
    """A child in quotes is any one of the words in it, which `|` separates."""

    parent: str
    children: tuple[str, ...]
    functions: tuple[str, ...]
    marks: Edges
    probability: float
    """Under the base distribution of the parent."""
    line: int

    @cached_property
    def text(self) -> str:
        """The right-hand side. Models know a rule by this, so they outlive edits of a grammar."""
        parts = [
            child if function == "head" or child.startswith('"') else f"{child}:{function}"
            for child, function in zip(self.children, self.functions, strict=True)
        ]
        return " ".join(parts) + (f" {{{_shown(self.marks)}}}" if self.marks else "")

    @cached_property
    def labels(self) -> frozenset[str]:
        """The labels that every meaning made by this rule has."""
        return frozenset(self.functions).difference(FUNCTIONS).union(dict(self.marks))


@dataclass(frozen=True)
class Grammar:
    start: str
    rules: tuple[Rule, ...]
    symbols: tuple[str, ...]
    """The child of a unary rule comes before its parent."""
    contexts: Mapping[str, tuple[Feature, ...]]
    """The features of its own meaning that a nonterminal's choice of rule depends on."""
    word_lists: Mapping[str, tuple[str, ...]]
    """Closed classes of words, each of which means the concept that it spells."""
    learned: tuple[str, ...]
    """Preterminals whose phrases all come from training."""
    concentrations: Mapping[str, tuple[float, ...]]
    """For each hierarchy, from its root down. The name "" stands for all others."""
    subtrees: frozenset[str]
    """The symbols that the trained model of English syntax scores. With none, it is not used."""
    text: str
    """What it was read from, with the included files in their places."""

    def filled(self, concepts: Mapping[str, Sequence[str]]) -> "Grammar":
        """With a rule for each value of each `*`. Labels are under `*`, and leaves by label."""
        return replace(self, rules=tuple(r for rule in self.rules for r in _fill(rule, concepts)))


def _fill(rule: Rule, concepts: Mapping[str, Sequence[str]]) -> Iterator[Rule]:
    # A meaning fits only one of these rules, so each keeps the whole probability.
    functions = [concepts[ANY] if function == ANY else [function] for function in rule.functions]
    marks = [
        [(label, value) for value in (concepts.get(label, ()) if target == ANY else [target])]
        for label, target in rule.marks
    ]
    for chosen, edges in product(product(*functions), product(*marks)):
        yield replace(rule, functions=chosen, marks=edges)


def _shown(meaning: Meaning) -> str:
    if not isinstance(meaning, tuple):
        return str(meaning)
    return " ".join(f"{label}({_shown(target)})" for label, target in meaning)
