"""Finds the things for the constants of many plain facts at once."""

from collections.abc import Callable
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nelsp.executive.names import Names, name_keys
from nelsp.logic import formulas as f

Numbers = NDArray[np.int64]


class Mentions(NamedTuple):
    """The first of each name."""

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
    terms: list[str | f.Term],
    sentences: Numbers,
    resolve: Callable[[str, int], f.Entity],
) -> Naming:
    """`sentences` has the first to use each term, or 0. `resolve` is for a name that is known.

    A constant means one thing throughout, so only its first mention is resolved and kept.
    """
    spelled = np.fromiter(terms, object)
    used = np.flatnonzero((sentences != 0) & np.fromiter(map(isinstance, terms, repeat(str)), bool))
    used = used[np.argsort(sentences[used], kind="stable")]
    texts, sentences = spelled[used].tolist(), sentences[used]
    keys = name_keys(texts)

    leaders = _firsts(keys)
    is_new, ids = leaders == np.arange(len(used)), np.zeros_like(leaders)
    is_repeated = not is_new.all()
    for n in names.known_among(keys):
        if is_new[n] and (thing := resolve(texts[n], int(sentences[n]))).named:
            ids[n], is_new[n] = thing.id, False
    ids[is_new] = names.new_ids(int(is_new.sum())) + np.arange(is_new.sum())
    entities = np.zeros(len(terms), np.int64)
    entities[used] = ids = ids[leaders]

    if is_repeated:
        kept = np.unique(_firsts(texts))
        texts, keys = [texts[n] for n in kept], [keys[n] for n in kept]
        sentences, ids = sentences[kept], ids[kept]
    return Naming(entities, Mentions(sentences, ids, texts, keys))


def _firsts(texts: list[str]) -> Numbers:
    """For each, the position of the first that is equal."""
    if len(set(texts)) == len(texts):
        return np.arange(len(texts))
    return np.fromiter(map(dict[str, int]().setdefault, texts, count()), np.int64)
