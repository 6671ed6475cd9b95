"""Puts each constant of a bulk load to the resolver once, and numbers those that are new."""

from collections.abc import Callable
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nelsp.executive.entities.mentions import Resolver
from nelsp.executive.entities.names import Names, name_key, name_keys
from nelsp.logic import formulas as f

Numbers = NDArray[np.int64]


class Mentions(NamedTuple):
    """The first mention of each name, in columns."""

    sentences: Numbers
    entities: Numbers
    names: list[str]
    keys: list[str]


class Naming(NamedTuple):
    entities: Numbers
    """The id for each term. It is 0 for one that is no constant, or is not in use."""
    mentions: Mentions


def name_things(
    names: Names,
    resolver: Resolver,
    terms: list[str | f.Term],
    sentences: Numbers,
    is_telling: NDArray[np.bool_],
    resolve: Callable[[str, int], f.Entity],
    *,
    are_atoms: bool,
) -> Naming:
    """The entity for each of the `terms`, and the mentions that are to be stored.

    For each term, `sentences` has the id of the first sentence that uses it, or 0, and `is_telling`
    says whether that sentence could tell entities of the same name apart. `resolve` is called only
    for a known name that may mean several entities.

    A constant means one entity throughout a file, so only its first mention is resolved. With
    `are_atoms`, constants that differ only in letter case or stops are different entities.
    """
    spelled = np.fromiter(terms, object)
    used = np.flatnonzero((sentences != 0) & np.fromiter(map(isinstance, terms, repeat(str)), bool))
    used = used[np.argsort(sentences[used], kind="stable")]
    texts, sentences = spelled[used].tolist(), sentences[used]
    keys = name_keys(texts)
    found, synonyms = resolver.known_constants(texts, keys, are_atoms=are_atoms), resolver.synonyms
    aliases = {n: name_key(synonyms[keys[n]][0]) for n in found if keys[n] in synonyms}
    labels = texts if are_atoms else keys
    leaders = _firsts(
        [aliases.get(n, text) for n, text in enumerate(labels)] if aliases else labels
    )
    is_leader, ids = leaders == np.arange(len(used)), np.zeros_like(leaders)

    known, bearers = np.fromiter(found.items(), (np.int64, 2)).T
    ids[known] = bearers
    for n in sorted(known[(bearers == 0) | is_telling[used[known]]].tolist()):
        if is_leader[n]:
            thing = resolve(texts[n], int(sentences[n]))
            ids[n] = thing.id if thing.named else 0
    if are_atoms:
        # Of several atoms that fit a known thing, the first gets it.
        owners: dict[tuple[str, int], int] = {}
        for n in np.flatnonzero(is_leader & (ids != 0)).tolist():
            ids[n] *= owners.setdefault((keys[n], ids[n]), n) == n
    is_new = is_leader & (ids == 0)
    ids[is_new] = names.new_ids(int(is_new.sum())) + np.arange(is_new.sum())
    entities = np.zeros(len(terms), np.int64)
    entities[used] = ids = ids[leaders]

    if not is_leader.all():
        kept = np.unique(_firsts(texts))
        texts, keys = [texts[n] for n in kept], [keys[n] for n in kept]
        sentences, ids = sentences[kept], ids[kept]
    return Naming(entities, Mentions(sentences, ids, texts, keys))


def _firsts(texts: list[str]) -> Numbers:
    """For each text, the position of its first occurrence."""
    if len(set(texts)) == len(texts):
        return np.arange(len(texts))
    return np.fromiter(map(dict[str, int]().setdefault, texts, count()), np.int64)
