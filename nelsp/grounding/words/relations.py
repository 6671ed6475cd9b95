"""Learns what an undefined word means from the known facts about the things that it joins.

The scene of "Ohio abuts Indiana" is what is known of Ohio and Indiana. With both names known, the
only meanings left are the facts that link the two, so the posterior over them has a closed form.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from nelsp.logic import formulas as f

THRESHOLD = 0.95
"""A meaning that is less probable is not learned."""

_SYNONYM = 0.15
"""The prior that a new word means one of the known relations."""
_OVERLAPPING = 0.05
"""The prior that it only tends to go with one, as "trades with" goes with "borders"."""
_SLIP = 0.02
"""The chance that a use of a synonym disagrees with the known facts."""
_OVERLAPS = np.linspace(0.01, 0.99, 50)

_Pair = tuple[f.Term, ...]


@dataclass(frozen=True)
class LearnedRelation:
    """`word(x, y)` means `relation(x, y)`, or if `reversed`, `relation(y, x)`."""

    word: str
    relation: str
    reversed: bool
    probability: float
    """The chance that a conclusion drawn by `rule` is right."""
    support: tuple[f.Atom, ...]
    """The uses of the word that the relation bears out."""

    @property
    def rule(self) -> f.Formula:
        """Generic, so that a proof lists it as an assumption. It leads only from the relation to
        the word, so that a slip never becomes a known fact."""
        pair = (f.Variable("x"), f.Variable("y"))
        known = f.Atom(self.relation, pair[::-1] if self.reversed else pair)
        return f.ForAll(pair, f.Implies(known, f.Atom(self.word, pair)), generic=True)

    def __str__(self) -> str:
        order = ", the other way round" if self.reversed else ""
        return f'"{self.word}" means {self.relation}{order} (probability {self.probability:.2f})'


def learn_relations(words: Iterable[str], statements: Iterable[f.Formula]) -> list[LearnedRelation]:
    """The meanings of those undefined predicates that the statements settle.

    The statements hold both the uses of the words and the known facts. Those that count are
    binary atoms about things, their denials, and conjunctions of these.
    """
    stated: dict[str, dict[_Pair, None]] = defaultdict(dict)
    denied: dict[str, set[_Pair]] = defaultdict(set)
    for part in (part for statement in statements for part in f.conjuncts(statement)):
        match part:
            case f.Atom(predicate, (_, _) as pair):
                stated[predicate][pair] = None
            case f.Not(f.Atom(predicate, (_, _) as pair)):
                denied[predicate].add(pair)
    undefined = dict.fromkeys(words)
    known = {name: set(pairs) for name, pairs in stated.items() if name not in undefined}
    found = (_learn(word, list(stated[word]), denied[word], known) for word in undefined)
    return [relation for relation in found if relation and relation.probability >= THRESHOLD]


def _learn(
    word: str, stated: Sequence[_Pair], denied: set[_Pair], known: Mapping[str, set[_Pair]]
) -> LearnedRelation | None:
    # "Indiana abuts Ohio" is no fresh evidence after "Ohio abuts Indiana".
    uses = list({frozenset(pair): pair for pair in stated}.values())
    candidates: dict[frozenset[_Pair], tuple[str, bool]] = {}
    for step in (1, -1):
        for name, facts in known.items():
            if 2 * sum(use[::step] in facts for use in uses) > len(uses):
                candidates.setdefault(frozenset(pair[::step] for pair in facts), (name, step < 0))
    if not candidates:
        return None
    # A word that means nothing known picks any pair from the narrowest range of things that fits.
    possible = min(len({a for a, _ in pairs}) * len({b for _, b in pairs}) for pairs in candidates)
    log_synonyms, log_others = [], [log(1 - _SYNONYM - _OVERLAPPING)]
    for pairs in candidates:
        hits = sum(use in pairs for use in uses)
        misses = len(uses) - hits + len(denied & pairs)
        shares = np.append(_OVERLAPS, 1 - _SLIP)
        ratios = hits * np.log(shares * possible / len(pairs) + 1 - shares)
        ratios += misses * np.log(1 - shares) - log(2 * len(known))
        log_synonyms.append(log(_SYNONYM) + ratios[-1])
        log_others.extend(log(_OVERLAPPING / len(_OVERLAPS)) + ratios[:-1])
    posteriors = np.exp(np.array(log_synonyms) - np.logaddexp.reduce(log_synonyms + log_others))
    best = list(candidates)[posteriors.argmax()]
    right = sum(p * len(best & pairs) for pairs, p in zip(candidates, posteriors, strict=True))
    support = tuple(f.Atom(word, pair) for pair in stated if pair in best)
    return LearnedRelation(word, *candidates[best], float(right / len(best)), support)
