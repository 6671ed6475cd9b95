"""Learns what words mean from the situations in which they are used (chapters 7 and 8)."""

from nelsp.grounding.words.learner import Lexicon, learn_words
from nelsp.grounding.words.lexicon import WordMeaning
from nelsp.grounding.words.scenes import Scene
from nelsp.grounding.words.utterances import Utterance, read_utterances

__all__ = [
    "Lexicon",
    "Scene",
    "Utterance",
    "WordMeaning",
    "learn_words",
    "read_utterances",
]
