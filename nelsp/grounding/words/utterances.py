"""Utterances with their scenes, and their file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from nelsp.errors import InputError
from nelsp.files import read_records, text_field
from nelsp.grounding.text import split_words
from nelsp.grounding.words.scenes import Scene


@dataclass(frozen=True)
class Utterance:
    words: tuple[str, ...]
    scene: Scene

    @classmethod
    def of(cls, text: str, scene: str | Sequence[str]) -> "Utterance":
        """The scene is a formula, or a list of concepts."""
        if not isinstance(scene, str):
            if not isinstance(scene, Sequence) or not all(isinstance(c, str) for c in scene):
                raise InputError('the line needs "scene", as a list of concepts or a formula')
            scene = tuple(concept.strip() for concept in scene if concept.strip())
        return cls(split_words(text, keep_accents=True), _scene(scene))

    @classmethod
    def of_record(cls, record: Mapping[str, Any]) -> "Utterance":
        if not isinstance(record, Mapping):
            raise InputError('an utterance is a mapping with "utterance" and "scene"')
        return cls.of(text_field(record, "utterance"), record.get("scene", 0))


def read_utterances(path: Path) -> list[Utterance]:
    """Lines with `utterance` and `scene`."""
    return read_records(path, Utterance.of_record)


@lru_cache(maxsize=256)  # many utterances share a scene
def _scene(scene: str | tuple[str, ...]) -> Scene:
    if isinstance(scene, str) and scene.strip():
        return Scene.of_formula(scene)
    return Scene.of_concepts(scene if isinstance(scene, tuple) else ())
