"""The joint model of scene, meaning and words, as a synchronous grammar (8.1).

The tree side is the scene. The meaning is the part of it that is linked to the string, and the
rest is background, derived by tree-only rules.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

from nelsp.grounding.grammar import Factor, Multinomial, Rule, Symbol, Tree
from nelsp.grounding.words.scenes import ANONYMOUS, FOREST, MAX_RELATIONS, Scene

FOREGROUND = "foreground word"
BACKGROUND = "background word"
KINDS = (FOREGROUND, BACKGROUND, "meaning", "order", "scene", "choice")

START: Symbol = ("start",)
MAX_SPOKEN_ROLES = 3
"""The most roles of one vertex that a meaning can include."""

_FILLER: Symbol = ("background words",)
_VERTEX: Symbol = ("background vertex",)
_EDGE: Symbol = ("background edge",)


@dataclass(frozen=True)
class Sizes:
    """How many outcomes the distributions have, over the whole corpus."""

    words: int
    concepts: int
    roles: int
    role_sets: int

    @classmethod
    def of(cls, scenes: Iterable[Scene], words: Collection[str]) -> "Sizes":
        vertices: set[Tree] = set()
        level = {tree for scene in scenes for tree in scene.forest.children}
        while level:
            vertices |= level
            level = {edge.children[0] for vertex in level for edge in vertex.children}
        return cls(
            len(words),
            len({label for vertex in vertices for label in vertex.labels}),
            len({edge.labels for vertex in vertices for edge in vertex.children}),
            len({roles for vertex in vertices for roles in _role_sets(vertex)}),
        )


@dataclass(frozen=True)
class SceneGrammar:
    """The rules for a scene's utterances, which use only `words`. `seeds` maps word to concept."""

    sizes: Sizes
    words: Sequence[str]
    seeds: Mapping[str, str]
    stop_words: Collection[str]

    def __call__(self, symbol: tuple[Any, ...], tree: Tree | None) -> Iterator[Rule]:
        match symbol:
            case ("start",) if tree:
                yield from _scene_rules(len(tree.children))
            case ("vertex",) if tree:
                for label in tree.labels:
                    yield Rule(None, (("concept", label),), (0,), (self._concept(label),))
            case "concept", label if tree:
                yield from self._concept_rules(label, tree)
            case "edge", role:
                yield Rule(role, (("vertex",),), (0,))
            case "phrase", label, kind:
                word: Symbol = ("foreground word", label)
                choice = f"filler before a {kind}"
                yield Rule(string=(word,), factors=(_choice(choice, False),))
                yield Rule(string=(_FILLER, word), factors=(_choice(choice, True),))
            case "foreground word", label:
                yield from self._foreground_rules(label)
            case ("background words",):
                word = ("background word",)
                yield Rule(string=(word,), factors=(_choice("more filler", False),))
                yield Rule(string=(word, _FILLER), factors=(_choice("more filler", True),))
            case ("background word",):
                unigram = Multinomial(BACKGROUND, "", self.sizes.words)
                yield from (Rule(string=(w,), factors=((unigram, w),)) for w in self.words)
            case ("background vertex",) if tree:
                edges = (_EDGE,) * len(tree.children)
                count = _unspoken("background", len(edges))
                yield from (Rule(c, edges, (), (self._concept(c), count)) for c in tree.labels)
            case ("background edge",) if tree:
                role = Multinomial("scene", "role", self.sizes.roles), tree.labels[0]
                yield Rule(tree.labels[0], (_VERTEX,), (), (role,))

    def _concept(self, label: str) -> Factor:
        """Meaning and background share this. Given a distribution of its own, the meaning settles
        on whatever part of the scene is easiest to predict, no matter what was said."""
        return Multinomial("scene", "concept", self.sizes.concepts), label

    def _concept_rules(self, label: str, tree: Tree) -> Iterator[Rule]:
        """Chooses the roles to speak of, their order, and the place of the concept's own word."""
        role_sets = Multinomial("meaning", f"roles of {label}", self.sizes.role_sets)
        kind = "head" if tree.children else "leaf"
        phrase = ("phrase", label, kind)
        for roles in _role_sets(tree):
            rest = len(tree.children) - len(roles)
            named = " ".join(roles)
            orders = sorted(set(permutations(roles)))
            links = tuple(range(len(roles)))
            for order in orders:
                children = (*(("edge", role) for role in order), *(_EDGE,) * rest)
                factors = (
                    (role_sets, named),
                    (Multinomial("order", f"roles {named}", len(orders)), " ".join(order)),
                    _unspoken(kind, rest),
                )
                if label == ANONYMOUS:
                    if links:
                        yield Rule(label, children, links, factors)
                    continue
                places = Multinomial("order", f"word of {label} among {len(links)}", len(links) + 1)
                for place in range(len(links) + 1):
                    string: tuple[int | Symbol, ...] = (*links[:place], phrase, *links[place:])
                    yield Rule(label, children, string, (*factors, (places, str(place))))

    def _foreground_rules(self, label: str) -> Iterator[Rule]:
        known = [word for word, concept in self.seeds.items() if concept == label]
        unigram = Multinomial(FOREGROUND, label, len(known) or self.sizes.words)
        free = (w for w in self.words if w not in self.seeds and w not in self.stop_words)
        return (Rule(string=(word,), factors=((unigram, word),)) for word in known or free)


def _scene_rules(trees: int) -> Iterator[Rule]:
    """One tree holds the meaning, or the utterance is not about the scene at all."""
    yield Rule(FOREST, (_VERTEX,) * trees, (_FILLER,), (_choice("about the scene", False),))
    children = (("vertex",), *(_VERTEX,) * (trees - 1))
    for filler in (False, True):
        factors = _choice("about the scene", True), _choice("filler at the end", filler)
        yield Rule(FOREST, children, (0, _FILLER) if filler else (0,), factors)


def _role_sets(vertex: Tree) -> list[tuple[str, ...]]:
    counts = Counter(edge.labels[0] for edge in vertex.children)
    roles = sorted(role for role, n in counts.items() for _ in range(min(n, MAX_SPOKEN_ROLES)))
    return sorted({c for size in range(MAX_SPOKEN_ROLES + 1) for c in combinations(roles, size)})


def _unspoken(owner: str, count: int) -> Factor:
    return Multinomial("scene", f"edges of {owner}", MAX_RELATIONS + 1), str(count)


def _choice(question: str, answer: bool) -> Factor:
    return Multinomial("choice", question, 2), "yes" if answer else "no"
