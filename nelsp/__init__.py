"""nelsp reads English into logic and answers questions with proofs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nelsp.errors import NelspError

if TYPE_CHECKING:
    from nelsp.executive.evaluation.tasks import evaluate
    from nelsp.executive.models.readings import generate, parse
    from nelsp.executive.models.training import train
    from nelsp.executive.results.types import Answer, Report
    from nelsp.grounding.words import learn_words
    from nelsp.knowledge_base import KnowledgeBase
    from nelsp.translators.notations import translate

__all__ = [
    "Answer",
    "KnowledgeBase",
    "NelspError",
    "Report",
    "evaluate",
    "generate",
    "learn_words",
    "parse",
    "train",
    "translate",
]

# Loaded on first use, so that importing nelsp is instant.
_HOMES = {
    "Answer": "nelsp.executive.results.types",
    "KnowledgeBase": "nelsp.knowledge_base",
    "Report": "nelsp.executive.results.types",
    "evaluate": "nelsp.executive.evaluation.tasks",
    "generate": "nelsp.executive.models.readings",
    "learn_words": "nelsp.grounding.words",
    "parse": "nelsp.executive.models.readings",
    "train": "nelsp.executive.models.training",
    "translate": "nelsp.translators.notations",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nelsp' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
