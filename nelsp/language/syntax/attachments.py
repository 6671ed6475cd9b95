"""What reading has shown of where prepositional phrases belong, after Hindle and Rooth (1993).

Where the network was sure of a phrase, its head, preposition and object were counted, as words and
as kinds. Where it wavers between two heads, those counts vote. scripts/syntax/attachments.py writes
the shipped table, in which each key is a checksum.
"""

import zipfile
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import log, log1p
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from nelsp.errors import NelspError
from nelsp.language.words.morphology import tagged
from nelsp.language.words.relatives import NOUN, relatives

SHIPPED_COUNTS = Path(__file__).with_suffix(".npz")
AMBIGUOUS = 0.95
"""A phrase is ambiguous if its likeliest head has a lower probability."""

Key = tuple[str, ...]


class Word(NamedTuple):
    """At four levels of detail."""

    text: str
    lemma: str
    """With its part of speech. For a name or a number, its kind."""
    kind: str
    part: str


class Attachment(NamedTuple):
    head: Word
    preposition: str
    object: Word


class Counts(NamedTuple):
    checksums: NDArray[np.uint32]
    """In order."""
    counts: NDArray[np.uint32]
    weights: NDArray[np.float64]
    """Of the `measures`, where the network's log probability has 1."""

    def of(self, keys: Sequence[Key]) -> list[int]:
        wanted = np.array(list(map(checksum, keys)), np.uint32)
        places = self.checksums.searchsorted(wanted)
        is_there = self.checksums.take(places, mode="clip") == wanted
        found: list[int] = (self.counts.take(places, mode="clip") * is_there).tolist()
        return found

    def evidence(self, attachment: Attachment) -> float:
        """What is added to the log probability of its head."""
        return float(self.weights @ measures(attachment, self.of))


def checksum(key: Key) -> int:
    return crc32("\t".join(key).encode("utf-8", "replace"))


@lru_cache(maxsize=16_384)
def word_of(text: str, tag: str, mark: str) -> Word:
    is_name, part = tag.startswith("NNP"), tag[0]
    is_inflected = tag.startswith(("NN", "VB")) and not is_name
    lemma = tagged(text.lower(), tag).concept if is_inflected else text.lower()
    if tag == "CD":
        kind = "YEAR" if len(text) == 4 and text.isdigit() else "NUMBER"
    elif mark != "O":
        kind = mark[2:]
    elif entry := part == "N" and relatives(lemma, NOUN):
        kind = entry.kind or ("artifact" if "artifact" in entry.implied else part)
    else:
        kind = part
    return Word(lemma, kind if is_name or tag == "CD" else f"{lemma}/{part}", kind, part)


def word_keys(word: Word) -> Sequence[Key]:
    """What is counted for each word that is read."""
    return ("lemma", word.lemma), ("kind", word.kind), ("part", word.part)


def attachment_keys(attachment: Attachment) -> Sequence[Key]:
    """What is counted for each sure attachment."""
    head, preposition, thing = attachment
    keys = (
        ("any",),
        ("part", head.part),
        ("lemma", head.lemma),
        ("to kind", thing.kind),
        ("to lemma", thing.lemma),
        ("lemma to kind", head.lemma, thing.kind),
        ("lemma to lemma", head.lemma, thing.lemma),
        ("kind to lemma", head.kind, thing.lemma),
        ("fact", head.text, thing.text),
    )
    return [("phrase", preposition, *key) for key in keys]


def measures(attachment: Attachment, count: Callable[[Sequence[Key]], list[int]]) -> list[float]:
    """Four logs of how much more often than by chance its parts met, and how often all of it did.

    The small numbers smooth the counts.
    """
    found = count([*word_keys(attachment.head), *attachment_keys(attachment)])
    lemmas, kinds, parts, total, by_part, by_lemma, to_kind, to_lemma, *joint, facts = found
    usual = (by_part + 0.5) / (parts + 100)
    kind_share, lemma_share = (to_kind + 1) / (total + 10), (to_lemma + 0.1) / (total + 100)
    return [
        log((by_lemma + 20 * usual) / (lemmas + 20) / usual),
        log((joint[0] + 2) / (by_lemma * kind_share + 2)),
        log((joint[1] + 0.5) / (by_lemma * lemma_share + 0.5)),
        log((joint[2] + 1) / (kinds * usual * lemma_share + 1)),
        log1p(facts),
    ]


def write_counts(counts: Counts, path: Path) -> None:
    """The gaps between the checksums take less room than these do."""
    gaps = np.diff(counts.checksums, prepend=np.uint32(0))
    np.savez_compressed(path, gaps=gaps, counts=counts.counts, weights=counts.weights)


def read_counts(path: Path) -> Counts:
    try:
        with np.load(path) as arrays:
            checksums = arrays["gaps"].cumsum(dtype=np.uint32)
            return Counts(checksums, arrays["counts"], arrays["weights"])
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise NelspError(f"{path} cannot be read ({error}): install nelsp again") from None


@cache
def shipped_counts() -> Counts:
    return read_counts(SHIPPED_COUNTS)
