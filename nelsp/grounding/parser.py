"""Parses unordered trees, tree-string pairs and strings with a synchronous grammar (chapter 4).

Matching a grammar against a tree leaves a string grammar whose nonterminals are tied to subtrees.
The chart parser then applies that to any number of sentences (4.4).
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from math import lgamma

from nelsp.grounding._chart import ChartParser, Forest
from nelsp.grounding.grammar import Grammar, Rule, RuleTable, Symbol, Tree, Vertex

_NONE = -1
_Need = tuple[tuple[Symbol, int], ...]
"""A multiset of tree-only nonterminals that are still to be given subtrees."""


class Parser:
    """A grammar made ready for the sentences of one tree, or with no tree, for translating.

    With `strings=False` the start symbol is tree-only, and `parse(())` parses the tree alone.
    Rules are numbered in `table`, which several parsers may share.
    """

    def __init__(
        self,
        grammar: Grammar,
        start: Symbol,
        tree: Tree | None,
        table: RuleTable,
        *,
        strings: bool = True,
    ) -> None:
        builder = _Builder(grammar, table)
        root = builder.nonterminal(start, tree, silent=not strings)
        while builder.agenda:
            builder.agenda.pop()()
        self._words = builder.words
        self._chart = ChartParser(builder.productions, builder.silent, root)

    def parse(self, words: Sequence[str]) -> Forest | None:
        """All derivations of the words, or None if there is none."""
        if not all(word in self._words for word in words):
            return None
        return self._chart.parse([self._words[word] for word in words])


class _Builder:
    """Builds the binary string grammar. A *silent* item covers part of the tree and no words."""

    def __init__(self, grammar: Grammar, table: RuleTable) -> None:
        self.productions: list[tuple[int, int, int, int]] = []
        self.silent: list[bool] = []
        self.words: dict[str, int] = {}
        self.agenda: list[Callable[[], None]] = []
        self._grammar = grammar
        self._table = table
        self._items: dict[Hashable, int] = {}
        self._matches: dict[tuple[Symbol, Tree], list[Rule]] = {}

    def nonterminal(self, symbol: Symbol, tree: Tree | None, *, silent: bool = False) -> int:
        key = (symbol, tree, silent)
        if key not in self._items:
            item = self._items[key] = self._fresh(silent)
            if tree is None:
                self.agenda.append(lambda: self._project(item, symbol))
            else:
                self.agenda.append(lambda: self._match(item, symbol, tree))
        return self._items[key]

    def _fresh(self, silent: bool) -> int:
        self.silent.append(silent)
        return len(self.silent) - 1

    def _add(self, head: int, parts: Sequence[int], rule: int) -> None:
        """Adds a production, sharing its binarised tail with others that end alike."""
        right = parts[-1] if len(parts) > 1 else _NONE
        for left in reversed(parts[1:-1]):
            key = (left, right)
            if key not in self._items:
                self._items[key] = self._fresh(self.silent[left] and self.silent[right])
                self.productions.append((self._items[key], left, right, self._table.number(())))
            right = self._items[key]
        self.productions.append((head, parts[0] if parts else _NONE, right, rule))

    def _string(self, rule: Rule, subtrees: dict[int, Tree]) -> list[int]:
        parts = []
        for part in rule.string:
            if isinstance(part, str):
                if part not in self.words:
                    self.words[part] = self._fresh(False)
                parts.append(self.words[part])
            elif isinstance(part, int):
                parts.append(self.nonterminal(rule.children[part], subtrees.get(part)))
            else:
                parts.append(self.nonterminal(part, None))
        return parts

    def _project(self, item: int, symbol: Symbol) -> None:
        """Keeps only the string side of a nonterminal's rules (3.3.2)."""
        for rule in self._grammar(symbol, None):
            vertex = None if rule.label is None else Vertex(rule.label, _links(rule))
            self._add(item, self._string(rule, {}), self._table.number(rule.factors, 0.0, vertex))

    def _rules(self, symbol: Symbol, tree: Tree) -> list[Rule]:
        if (symbol, tree) not in self._matches:
            self._matches[symbol, tree] = [
                rule
                for rule in self._grammar(symbol, tree)
                if (rule.label is None and len(rule.children) == 1)
                or (rule.label in tree.labels and len(rule.children) == len(tree.children))
            ]
        return self._matches[symbol, tree]

    def _match(self, item: int, symbol: Symbol, tree: Tree) -> None:
        for rule in self._rules(symbol, tree):
            if bool(rule.string) == self.silent[item]:
                continue
            parent = tree if rule.label is not None else Tree((), (tree,))
            links = _links(rule)
            unlinked = Counter(c for index, c in enumerate(rule.children) if index not in links)
            # Equation 4.4: the numerator here, and the denominator in `_cover`. Linked
            # nonterminals have a place in the string, which breaks their symmetry (4.4.1).
            number = self._table.number(rule.factors, _log_permutations(tuple(unlinked.items())))
            for taken in self._assignments([rule.children[link] for link in links], parent):
                subtrees = {link: parent.children[i] for link, i in zip(links, taken, strict=True)}
                string = self._string(rule, subtrees)
                cuts = pairwise([-1, *sorted(taken), len(parent.children)])
                gaps = [(before + 1, after) for before, after in cuts if before + 1 < after]
                for background in self._covers(parent, gaps, tuple(unlinked.items())):
                    self._add(item, string + background, number)

    def _assignments(
        self, symbols: Sequence[Symbol], parent: Tree, taken: tuple[int, ...] = ()
    ) -> Iterator[tuple[int, ...]]:
        """The distinct ways to give each of the symbols a child of its own."""
        if len(taken) == len(symbols):
            yield taken
            return
        for index, child in enumerate(parent.children):
            # Of identical subtrees take only the first that is free: others are duplicates (4.3.2).
            duplicate = index > 0 and index - 1 not in taken and parent.children[index - 1] == child
            if not duplicate and index not in taken and self._rules(symbols[len(taken)], child):
                yield from self._assignments(symbols, parent, (*taken, index))

    def _covers(
        self, parent: Tree, gaps: Sequence[tuple[int, int]], need: _Need
    ) -> Iterator[list[int]]:
        """The ways to share out tree-only nonterminals among ranges of children."""
        if not gaps:
            yield []
            return
        start, end = gaps[0]
        for share, rest in _divisions(need, end - start):
            for others in self._covers(parent, gaps[1:], rest):
                yield [self._range(parent, start, end, share), *others]

    def _range(self, parent: Tree, start: int, end: int, need: _Need) -> int:
        key = (parent, start, end, need)
        if key not in self._items:
            item = self._items[key] = self._fresh(True)
            self.agenda.append(lambda: self._cover(item, parent, start, end, need))
        return self._items[key]

    def _cover(self, item: int, parent: Tree, start: int, end: int, need: _Need) -> None:
        """Matches one run of identical children, and leaves the rest to a shorter range.

        Prefixes shrink from the right and other ranges from the left, so that all the ways to
        leave one child out share a linear number of items.
        """
        children = parent.children
        child = children[end - 1 if start == 0 else start]
        copies = 1
        while (
            copies < end - start
            and children[end - 1 - copies if start == 0 else start + copies] == child
        ):
            copies += 1
        rest = (start, end - copies) if start == 0 else (start + copies, end)
        for share, left in _divisions(need, copies):
            parts = [self.nonterminal(s, child, silent=True) for s, n in share for _ in range(n)]
            if left:
                parts.append(self._range(parent, *rest, left))
            self._add(item, parts, self._table.number((), -_log_permutations(share)))


def _links(rule: Rule) -> tuple[int, ...]:
    return tuple(part for part in rule.string if isinstance(part, int))


def _log_permutations(need: _Need) -> float:
    return sum(lgamma(count + 1) for _, count in need)


def _divisions(need: _Need, size: int) -> Iterator[tuple[_Need, _Need]]:
    """Each sub-multiset of the given size, with what it leaves."""
    if not need:
        yield (), ()
        return
    (symbol, count), others = need[0], need[1:]
    available = sum(n for _, n in others)
    for taken in range(max(0, size - available), min(count, size) + 1):
        for share, rest in _divisions(others, size - taken):
            yield (
                ((symbol, taken), *share) if taken else share,
                ((symbol, count - taken), *rest) if taken < count else rest,
            )
