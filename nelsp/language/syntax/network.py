"""Runs the shipped network, which scripts/syntax/ trains.

Its file is a ZIP archive of a JSON header and the bytes of each array, whose type and shape the
header gives.
"""

import json
import sys
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nelsp.errors import NelspError
from nelsp.language.syntax.pieces import WordPieces
from nelsp.language.syntax.transformer import Transformer

SHIPPED_MODEL = Path(__file__).with_name("english.model")
VERSION = 2
_DAMAGE = (zipfile.BadZipFile, LookupError, TypeError, ValueError)
_KINDS = dict.fromkeys(("amod", "flat", "nmod:desc"), "compound")
_KINDS |= {"nmod": "obl", "parataxis": "conj", "cop": "aux", "csubj": "nsubj"}

Table = NDArray[np.float32]


class Scores(NamedTuple):
    """Probabilities, with a row for the root and then one for each word."""

    tags: Table
    marks: Table
    heads: Table
    relations: Table
    """To the likeliest head."""
    other_relations: Table
    """To the second likeliest."""


def kind_of(relation: str) -> str:
    """To take a relation for another of its kind does not make a reading wrong."""
    universal = relation if relation in _KINDS else relation.split(":")[0]
    return _KINDS.get(universal, universal)


class Network:
    def __init__(self, path: Path) -> None:
        try:
            self._load(path)
        except (OSError, *_DAMAGE) as error:
            state = "missing" if isinstance(error, FileNotFoundError) else f"damaged ({error})"
            raise NelspError(
                f"the model of syntax {path} is {state}: install nelsp again"
            ) from None

    def _load(self, path: Path) -> None:
        header, arrays = read_model(path)
        self._pieces = WordPieces(header["vocabulary"])
        # Interned strings compare at once with those in the code.
        self.tags: list[str] = list(map(sys.intern, header["tags"]))
        self.marks: list[str] = list(map(sys.intern, header["marks"]))
        self.relations: list[str] = list(map(sys.intern, header["relations"]))
        named = enumerate(self.relations)
        self.subject_relations = [n for n, name in named if "subj" in name or name == "expl"]
        kinds = list(map(kind_of, self.relations))
        self.kinds = list(map(kinds.index, kinds))
        """For each relation, the number of the first of its kind."""
        sizes = header["layers"], header["heads"], len(self.tags), len(self.marks)
        self._transformer = Transformer(arrays, *sizes)

    def scores(self, words: Sequence[str]) -> Scores:
        return Scores(*self._transformer.scores(*self._pieces.encode(words)))

    def word_vectors(self, words: Sequence[str]) -> Table:
        """One of length 1 for each word, from its pieces alone. Like words have like vectors."""
        pieces, _, firsts = self._pieces.encode(words)
        sums = np.add.reduceat(self._transformer.vectors(pieces), firsts)[1:]
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True), np.float32)

    def piece_number(self, word: str) -> int | None:
        """Commoner words have lower numbers. None for a word of several pieces."""
        _, *pieces = self._pieces.encode([word]).pieces
        return pieces[0] if len(pieces) == 1 else None


def read_model(path: Path) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """Its header and its arrays."""
    with zipfile.ZipFile(path) as archive:
        header = json.loads(archive.read("header.json"))
        if header["version"] != VERSION:
            raise ValueError(f"it has format version {header['version']}")
        return header, {
            name: np.frombuffer(archive.read(name), kind).reshape(shape)
            for name, (kind, shape) in header["arrays"].items()
        }


@cache
def shipped_network() -> Network:
    return Network(SHIPPED_MODEL)
