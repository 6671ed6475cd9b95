"""Signs that a sentence says something else than its best parse.

The model finds a meaning for almost any words, also for a question outside its domain.
"""

from collections.abc import Sequence

from nelsp.grounding.transducer.model import Parse, Transducer

_SURE_CUE = 4
"""A word stands for a function once it has come this often, and never without it."""
_ORDINARY = 0.5
"""A word of a name with this expected count under functions is also an ordinary word."""


def doubt(model: Transducer, best: Parse, rivals: Sequence[Parse]) -> str | None:
    """Why the best parse should not be trusted, if there is a reason."""
    if len(best.unknown_words) > 1:
        return "the model does not know enough of its words"
    spoken = _spoken_names(model, best.words)
    constants = {part.head for part in best.term.subterms() if part.is_constant}
    if best.unknown_words and not (constants and constants <= {name for name, _ in spoken}):
        return "the unknown word may name what it asks about"
    covered = {word for name, phrase in spoken if name in constants for word in phrase}
    for _, phrase in spoken:
        if covered.isdisjoint(phrase) and not all(_is_ordinary(model, word) for word in phrase):
            return f'its best reading leaves out "{" ".join(phrase)}"'
    for word, function in _cues(model, best.words):
        if not _uses(best, function) and any(_uses(rival, function) for rival in rivals):
            return f'its best reading leaves out "{word}"'
    return None


def _spoken_names(model: Transducer, words: tuple[str, ...]) -> list[tuple[str, tuple[str, ...]]]:
    """Each constant that the words spell, with its phrase."""
    inventory = model.inventory
    return [
        (inventory.signatures[label].body.head, phrase)
        for label, phrases in inventory.phrases.items()
        for phrase in phrases
        if any(words[start : start + len(phrase)] == phrase for start in range(len(words)))
    ]


def _is_ordinary(model: Transducer, word: str) -> bool:
    signatures = model.inventory.signatures.values()
    stems = {stem for s in signatures if not s.body.is_constant for stem in s.stems}
    return sum(model.counts.get(("word", stem), {}).get(word, 0) for stem in stems) >= _ORDINARY


def _cues(model: Transducer, words: tuple[str, ...]) -> list[tuple[str, str]]:
    counts = model.reranker.triggers.counts if model.reranker else {}
    return [
        (word, function)
        for word in words
        for function, count in counts.get(word, {}).items()
        if function and count == counts[word][""] >= _SURE_CUE
    ]


def _uses(parse: Parse, function: str) -> bool:
    return any(part.head == function for part in parse.term.subterms())
