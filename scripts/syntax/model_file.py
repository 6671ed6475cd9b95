"""Writes a trained network as the file that nelsp/language/syntax/network.py reads."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nelsp.language.syntax.network import VERSION

Arrays = dict[str, NDArray[Any]]
LARGEST_CODE = 64  # with more, a sum of two products overflows on processors that lack VNNI
MATRICES = {
    "attention": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "expand": ("intermediate.dense",),
    "contract": ("output.dense",),
}
NORMS = {"first_norm": "attention.output.LayerNorm", "last_norm": "output.LayerNorm"}


def arrays_of(state: Arrays, layers: int, codes: NDArray[np.uint8], steps: NDArray[Any]) -> Arrays:
    """From the student's `state_dict`, and the vectors of its pieces at four bits a number."""

    def matrix(name: str, *parts: str) -> Arrays:
        weights = np.vstack([state[f"{part}.weight"] for part in parts])
        sizes = np.abs(weights).max(1) / LARGEST_CODE
        return {
            f"{name}.codes": (weights / sizes[:, None]).round().astype(np.int8),
            f"{name}.steps": sizes,
            f"{name}.bias": np.hstack([state[f"{part}.bias"] for part in parts]),
        }

    def norm(name: str, part: str) -> Arrays:
        return {f"{name}.{field}": state[f"{part}.{field}"] for field in ("weight", "bias")}

    low, high = np.hsplit(codes, 2)
    arrays = {"pieces.codes": low | high << 4, "pieces.steps": steps.ravel()}
    arrays |= {"shapes": state["shapes.weight"], "places": state["encoder.places.weight"]}
    arrays |= norm("norm", "encoder.norm")
    for layer in (f"layers.{n}" for n in range(layers)):
        for name, parts in MATRICES.items():
            arrays |= matrix(f"{layer}.{name}", *(f"encoder.{layer}.{part}" for part in parts))
        for name, part in NORMS.items():
            arrays |= norm(f"{layer}.{name}", f"encoder.{layer}.{part}")
    for name in ("project", "bilinear", "length", "relation"):
        arrays |= matrix(name, f"scorer.{name}")
    return arrays


def write(path: Path, header: Mapping[str, object], arrays: Arrays) -> None:
    """`header` has the labels, the vocabulary, and the numbers of layers and attention heads."""
    kinds = {name: (array.dtype.str, array.shape) for name, array in arrays.items()}
    with zipfile.ZipFile(path, "w") as archive:
        text = json.dumps({"version": VERSION, **header, "arrays": kinds})
        archive.writestr(zipfile.ZipInfo("header.json"), text)
        for name, array in arrays.items():
            archive.writestr(zipfile.ZipInfo(name), array.tobytes())
