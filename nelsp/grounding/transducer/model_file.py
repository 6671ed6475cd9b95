"""Saves and loads a trained semantic parser as JSON."""

import json
from pathlib import Path
from typing import Any

from nelsp.errors import InputError
from nelsp.files import read_text
from nelsp.grounding.transducer.model import Transducer
from nelsp.grounding.transducer.reranker import GENERATIVE, Reranker, Triggers
from nelsp.grounding.transducer.rules import KINDS, Inventory
from nelsp.grounding.transducer.signatures import parse_signature

KIND = "transducer"
VERSION = 1


def save_transducer(model: Transducer, path: Path) -> None:
    inventory, reranker = model.inventory, model.reranker
    counts: dict[str, dict[str, Any]] = {}
    for (kind, context), outcomes in model.counts.items():
        counts.setdefault(kind, {})[context] = outcomes
    record = {
        "kind": KIND,
        "version": VERSION,
        "signatures": list(inventory.signatures),
        "root_types": inventory.root_types,
        "phrases": inventory.phrases,
        "vocabulary": sorted(inventory.vocabulary),
        "priors": model.priors,
        "counts": counts,
        "reranker": reranker
        and {"weights": reranker.weights, "triggers": reranker.triggers.counts},
    }
    try:
        text = json.dumps(record, ensure_ascii=False) + "\n"
        path.write_text(text, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise InputError(error.strerror or str(error), source=str(path)) from None


def load_transducer(path: Path) -> Transducer:
    try:
        record = json.loads(read_text(path))
    except (ValueError, RecursionError):
        raise InputError("not a model: it is not JSON", source=str(path)) from None
    if not isinstance(record, dict) or record.get("kind") != KIND:
        raise InputError(f'not a model of the kind "{KIND}"', source=str(path))
    if (version := record.get("version")) != VERSION:
        reason = f"the model has format version {version}, and this nelsp reads version {VERSION}"
        raise InputError(reason, source=str(path))
    try:
        return _model(record)
    except (AttributeError, InputError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"the model is damaged ({error})", source=str(path)) from None


def _model(record: dict[str, Any]) -> Transducer:
    inventory = Inventory(
        map(parse_signature, record["signatures"]),
        _words(record["root_types"]),
        {label: [_words(p) for p in known] for label, known in record["phrases"].items()},
        _words(record["vocabulary"]),
    )
    if strays := inventory.phrases.keys() - inventory.signatures.keys():
        raise ValueError(f"the name {min(strays)!r} has no production")
    counts = {
        (kind, context): _numbers(outcomes, least=0)
        for kind, contexts in record["counts"].items()
        for context, outcomes in contexts.items()
    }
    priors = record["priors"] and _numbers({k: record["priors"][k] for k in KINDS}, least=1e-9)
    reranker = None
    if saved := record["reranker"]:
        triggers = {
            word: _numbers(heads, least=1) | {"": float(heads[""])}
            for word, heads in saved["triggers"].items()
        }
        weights = _numbers(saved["weights"]) | {GENERATIVE: float(saved["weights"][GENERATIVE])}
        reranker = Reranker(weights, Triggers(triggers))
    return Transducer(inventory, counts, priors or None, reranker)


def _words(values: Any) -> tuple[str, ...]:
    if not values or not isinstance(values, list) or not all(isinstance(v, str) for v in values):
        raise ValueError("a list of words is missing")
    return tuple(values)


def _numbers(values: Any, least: float = -1e9) -> dict[str, float]:
    for name, value in values.items():
        if not least <= value <= 1e12:
            raise ValueError(f"{name!r} has the value {value}")
    return dict(values)
