"""Runs the shipped network, which scripts/syntax/ trains.

Its file is a ZIP archive of a JSON header, an ONNX graph, and the vector of each WordPiece at four
bits a number, with one step size for each piece.
"""

import json
import zipfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidGraph, InvalidProtobuf

from nelsp.errors import NelspError
from nelsp.language.syntax.pieces import WordPieces

SHIPPED_MODEL = Path(__file__).with_name("english.model")
VERSION = 1
_DAMAGE = (zipfile.BadZipFile, LookupError, TypeError, ValueError)
_ONNX_DAMAGE = (Fail, InvalidGraph, InvalidProtobuf)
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
        except (OSError, *_DAMAGE, *_ONNX_DAMAGE) as error:
            state = "missing" if isinstance(error, FileNotFoundError) else f"damaged ({error})"
            raise NelspError(
                f"the model of syntax {path} is {state}: install nelsp again"
            ) from None

    def _load(self, path: Path) -> None:
        with zipfile.ZipFile(path) as archive:
            header = json.loads(archive.read("header.json"))
            if header["version"] != VERSION:
                raise ValueError(f"it has format version {header['version']}")
            self._steps = np.frombuffer(archive.read("steps.bin"), "<f4")[:, None]
            codes = np.frombuffer(archive.read("codes.bin"), np.uint8)
            graph = archive.read("network.onnx")
        self._codes = codes.reshape(len(self._steps), -1)
        self._pieces = WordPieces(header["vocabulary"])
        self.tags: list[str] = header["tags"]
        self.marks: list[str] = header["marks"]
        self.relations: list[str] = header["relations"]
        is_subject = ["subj" in name or name == "expl" for name in self.relations]
        self.subject_relations: Table = np.array(is_subject, np.float32)
        kinds = np.array([kind_of(name) for name in self.relations])
        self.alike: Table = (kinds[:, None] == kinds).astype(np.float32)
        """For each two relations, whether they are of one kind."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a sentence is too small a job to share
        options.log_severity_level = 3  # errors only
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def scores(self, words: Sequence[str]) -> Scores:
        pieces, shapes, firsts = map(np.array, self._pieces.encode(words))
        inputs = {"vectors": self._vectors(pieces), "shapes": shapes, "firsts": firsts}
        return Scores(*self._session.run(None, inputs))

    def word_vectors(self, words: Sequence[str]) -> Table:
        """One of length 1 for each word, from its pieces alone. Like words have like vectors."""
        pieces, _, firsts = map(np.array, self._pieces.encode(words))
        sums = np.add.reduceat(self._vectors(pieces), firsts)[1:]
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True), np.float32)

    def piece_number(self, word: str) -> int | None:
        """Commoner words have lower numbers. None for a word of several pieces."""
        _, *pieces = self._pieces.encode([word]).pieces
        return pieces[0] if len(pieces) == 1 else None

    def _vectors(self, pieces: NDArray[np.int64]) -> Table:
        codes = self._codes[pieces]
        vectors = (np.hstack((codes & 15, codes >> 4)) - np.float32(7.5)) * self._steps[pieces]
        return np.asarray(vectors, np.float32)


@cache
def shipped_network() -> Network:
    return Network(SHIPPED_MODEL)
