"""Says which kinds do not overlap and which nation a word names, by the theories and by WordNet."""

from nelsp.language.words import senses
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.relatives import NOUN, relatives
from nelsp.logic.vocabulary import Vocabulary

_APART = {
    "person": {"animal", "plant", "place", "artifact", "work", "food", "substance", "group"},
    "animal": {"plant", "place", "artifact", "work", "group"},
    "place": {"person", "animal", "plant", "work", "food", "substance"},
    "work": {"person", "animal", "plant", "place", "food", "substance"},
    "group": {"animal", "plant", "food", "substance"},
}
"""For each of WordNet's categories, those that a thing in it is not also in. A firm may be a
maker, a film an artifact, and a cat a mother."""


def rival_kind(
    noun: str, stated: list[str], vocabulary: Vocabulary, *, is_person: bool
) -> str | None:
    """One of a thing's nouns and adjectives that excludes this noun, if none is of its kind."""
    own = _declared(noun, vocabulary)
    if senses.place_of(noun) or any(own & _declared(word, vocabulary) for word in stated):
        return None
    lines = {line for line, _ in own}
    if rival := next((w for w in stated if lines & {n for n, _ in _declared(w, vocabulary)}), None):
        return rival
    nouns = [w for n, w in enumerate(stated) if not n or "ADJ" not in lemmas(w)]
    known = {word: _categories(word, vocabulary) for word in nouns}
    if is_person:  # "Ann Lee is a model" has the sense of the word that is a person.
        known |= {w: {"person"} for w, ks in known.items() if "person" in ks and "animal" not in ks}
    wanted = _categories(noun, vocabulary)
    if not wanted or any(kinds & wanted - {"other"} for kinds in known.values()):
        return None
    apart = (w for w, kinds in known.items() if all(wanted <= _APART.get(k, set()) for k in kinds))
    return next((word for word in apart if known[word]), None)


def _is_work(noun: str, vocabulary: Vocabulary) -> bool:
    """Whether it is a declared kind that WordNet has for a work, as "film" is and "name" is not."""
    entry = relatives(noun, NOUN)
    is_declared = any(_declared(w, vocabulary) for w in (noun, *(entry.implied if entry else ())))
    return is_declared and "work" in senses.categories(noun)


def is_local(noun: str, vocabulary: Vocabulary) -> bool:
    """Whether such a thing lies in one place."""
    is_place = "place" in senses.categories(noun) and bool(_declared(noun, vocabulary))
    return is_place or noun in ("university", "building")


def nation_of(word: str) -> senses.Place | None:
    """The country whose adjective a compound starts with."""
    parts = word.split("_")
    names = filter(None, (senses.place_of("_".join(parts[:n])) for n in (2, 1)))
    return next((p for p in map(senses.place, names) if p and "country" in p.kinds), None)


def _declared(noun: str, vocabulary: Vocabulary) -> set[tuple[str, str]]:
    """Each declaration of exclusive kinds that has the noun, with the nouns of its own kind."""
    kinds = ((line, kind) for line in vocabulary.exclusive for kind in line.split("|"))
    return {(line, kind) for line, kind in kinds if noun in kind.split("/")}


def _categories(noun: str, vocabulary: Vocabulary) -> set[str]:
    kinds = {*senses.categories(noun)}
    if _is_work(noun, vocabulary):
        return {"work"}
    # A town may also be its people. WordNet's works include all that is said or written.
    return {
        "other" if kind == "work" else kind
        for kind in kinds - ({"group"} if "place" in kinds else set())
    }
