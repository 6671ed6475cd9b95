"""Learns what an undefined word means from the known facts about the things that it joins.

The scene of "Ohio abuts Indiana" is what is known of Ohio and Indiana. With both names known, the
only meanings left are the facts that link the two, so the posterior over them has a closed form.
"""

from collections.abc import Iterable, Mapping, Set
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

Pair = tuple[f.Term, ...]


@dataclass(frozen=True)
class LearnedRelation:
    """`word(x, y)` means `relation(x, y)`, or if `reversed`, `relation(y, x)`."""

    word: str
    relation: str
    reversed: bool
    probability: float
    """The chance that a conclusion drawn from the relation to the word is right."""
    unopposed: bool
    """No use of the word went against the known facts."""

    @property
    def rules(self) -> tuple[f.Formula, ...]:
        """Generic, so that a proof lists them as assumptions. The word leads back to the relation
        only if it is unopposed, so that a slip does not become a fact."""
        pair = (f.Variable("x"), f.Variable("y"))
        known = f.Atom(self.relation, pair[::-1] if self.reversed else pair)
        said = f.Atom(self.word, pair)
        ways = [(known, said), (said, known)] if self.unopposed else [(known, said)]
        return tuple(f.ForAll(pair, f.Implies(*way), generic=True) for way in ways)


def learn_relation(
    word: str, stated: Iterable[Pair], denied: Set[Pair], known: Mapping[str, Set[Pair]]
) -> LearnedRelation | None:
    """The meaning of a word that is stated of some pairs and denied of others, if they settle it.

    `known` has the pairs of each relation that the word could have meant.
    """
    # "Indiana abuts Ohio" is no fresh evidence after "Ohio abuts Indiana".
    uses: dict[frozenset[f.Term], set[Pair]] = {}
    for pair in stated:
        uses.setdefault(frozenset(pair), set()).add(pair)
    candidates: dict[frozenset[Pair], tuple[str, bool]] = {}
    for step in (1, -1):
        for name, facts in known.items():
            pairs = frozenset(pair[::step] for pair in facts)
            if 2 * sum(use <= pairs for use in uses.values()) > len(uses):
                candidates.setdefault(pairs, (name, step < 0))
    if not candidates:
        return None
    # A word that means nothing known picks any pair from the narrowest range of things that fits.
    possible = min(len({a for a, _ in pairs}) * len({b for _, b in pairs}) for pairs in candidates)
    log_synonyms, log_others, misses = [], [log(1 - _SYNONYM - _OVERLAPPING)], {}
    shares = np.append(_OVERLAPS, 1 - _SLIP)
    for pairs in candidates:
        hits = sum(use <= pairs for use in uses.values())
        misses[pairs] = len(uses) - hits + len(denied & pairs)
        ratios = hits * np.log(shares * possible / len(pairs) + 1 - shares)
        ratios += misses[pairs] * np.log(1 - shares) - log(2 * len(known))
        log_synonyms.append(log(_SYNONYM) + ratios[-1])
        log_others.extend(log(_OVERLAPPING / len(_OVERLAPS)) + ratios[:-1])
    posteriors = np.exp(np.array(log_synonyms) - np.logaddexp.reduce(log_synonyms + log_others))
    best = list(candidates)[posteriors.argmax()]
    right = sum(p * len(best & pairs) for pairs, p in zip(candidates, posteriors, strict=True))
    if (probability := float(right / len(best))) < THRESHOLD:
        return None
    return LearnedRelation(word, *candidates[best], probability, not misses[best])
