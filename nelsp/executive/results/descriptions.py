"""Says what a thing with no name is, from the sentence that speaks of it."""

import re
from collections.abc import Iterable

from nelsp.executive.entities.names import is_description
from nelsp.executive.results.types import Sentence
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.language.composition.phrases import phrases_for
from nelsp.language.model import english_model
from nelsp.language.words.dictionary import inflections
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Term
from nelsp.logic.quantities import Quantity
from nelsp.store.records import Style

_BOUNDS = {">": "more than", ">=": "at least", "<": "less than", "<=": "at most"}
_PREFIX = "some "


def description(memory: Memory, thing: Entity) -> str | None:
    """For an amount, its bounds. For anything else, its phrase as it was written."""
    for number in sorted(n for n in memory.theory.about.get(thing, ()) if n > 0):
        record = memory.tables.sentence(number)
        if bounds := in_words(thing, f.conjuncts(stored_formula(record.formula or ""))):
            return bounds
        unnamed = [m for m in memory.tables.mentions_in(record) if m.style is Style.INDEFINITE]
        if name := next((mention.name for mention in unnamed if mention.entity == thing), None):
            namesakes = [mention.entity for mention in unnamed if mention.name == name]
            noun, classes = name.removeprefix(_PREFIX), english_model().classes
            phrases = phrases_for(noun, record.text, classes, whole=True)
            # Things of one kind are mentioned in the order of their phrases.
            if len(phrases) == len(namesakes):
                return phrases[namesakes.index(thing)]
            return _best_fitting(phrases, _words_about(memory, thing, number))
    return None


def _words_about(memory: Memory, thing: Entity, number: int) -> set[str]:
    """The nouns and adjectives of the thing, and the names of those that they tie it to."""
    parts = f.conjuncts(memory.theory.premises[number].formula)
    atoms = (a for a in parts if isinstance(a, f.Atom) and a.args[:1] == (thing,))
    words = set()
    for atom in (atom for atom in atoms if len(atom.args) == 1 or atom.predicate.endswith(".of")):
        bearers = (memory.names.bearers.get(other) for other in f.entities(atom) if other != thing)
        names = (bearer.name.removeprefix(_PREFIX) for bearer in bearers if bearer)
        words |= {*re.split(r"[\W_]+", " ".join((atom.predicate, *names)).lower())}
    return words - {"of", "as", "past", "the", ""}


def _best_fitting(phrases: list[str], words: set[str]) -> str | None:
    """The one phrase that has all the words."""
    fitting = [phrase for phrase in phrases if all(word in phrase.lower() for word in words)]
    return fitting[0] if len(fitting) == 1 else None


def as_written(name: str, sentences: Iterable[Sentence]) -> str:
    """A name such as "the sale figure" is made of lemmas. A sentence has "the sales figures"."""
    if not is_description(name) or not (words := name.split()[1:]):
        return name
    stems = [re.escape(word.rstrip("ey") or word) + r"\w{0,3}" for word in words[:-1]]
    nouns = map(re.escape, (words[-1], *inflections(words[-1]).get("NNS", ())))
    phrase = "[ -]".join((*stems, f"(?:{'|'.join(nouns)})"))
    pattern = re.compile(rf"\bthe ({phrase})\b", re.IGNORECASE)
    matches = filter(None, (pattern.search(sentence.text) for sentence in sentences))
    return next((f"the {match[1]}" for match in matches), name)


def in_words(amount: Term, parts: Iterable[Formula]) -> str | None:
    """What these formulas say of an amount: "about 400", "more than 20", "3 to 4 km"."""
    bounds: dict[str, Quantity] = {}
    for part in parts:
        match part:
            case f.Atom("roughly", (term, Quantity() as size)) if term == amount:
                return f"about {size}"
            case f.Compare(order, term, Quantity() as size) if term == amount and order in _BOUNDS:
                bounds[order] = size
    if bounds.keys() == {">=", "<="} and bounds[">="].unit == bounds["<="].unit:
        return f"{Quantity(bounds['>='].value)} to {bounds['<=']}"
    return " and ".join(f"{_BOUNDS[order]} {size}" for order, size in bounds.items()) or None
