"""Finds the things for the constants of many plain facts at once."""

from collections.abc import Callable
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nelsp.executive.names import Names, name_keys
from nelsp.logic import formulas as f

Numbers = NDArray[np.int64]


class Naming(NamedTuple):
    entities: Numbers
    """The id for each term. It is 0 for one that is no constant, or is not in use."""
    mentions: tuple[list[int], list[int], list[str], list[str]]
    """The sentence, entity, name and key of the first mention of each name."""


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
    texts, sentences = spelled[used], sentences[used]
    keys = np.fromiter(name_keys(texts.tolist()), object)

    leaders = _firsts(keys.tolist())
    is_new = leaders == np.arange(len(used))
    ids, distinct = np.zeros_like(leaders), np.flatnonzero(is_new)
    for n in distinct[names.known_among(keys[distinct].tolist())].tolist():
        if (thing := resolve(texts[n], int(sentences[n]))).named:
            ids[n], is_new[n] = thing.id, False
    ids[is_new] = names.new_ids(int(is_new.sum()))
    entities = np.zeros(len(terms), np.int64)
    entities[used] = ids = ids[leaders]

    # Only where a key comes again can a name come again.
    kept = distinct if len(distinct) == len(used) else np.unique(_firsts(texts.tolist()))
    columns = sentences[kept].tolist(), ids[kept].tolist(), texts[kept].tolist()
    return Naming(entities, (*columns, keys[kept].tolist()))


def _firsts(texts: list[str]) -> Numbers:
    """For each, the position of the first that is equal."""
    return np.fromiter(map(dict[str, int]().setdefault, texts, count()), np.int64)
