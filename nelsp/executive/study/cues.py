"""Cues: the words whose presence shows that a sentence may help to prove a goal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from nelsp.executive.answering.presuppositions import looser_verbs
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.language.words.dictionary import inflections
from nelsp.logic import formulas as f
from nelsp.logic.vocabulary import split_predicate


class Cues:
    """Finds cues in the background rules: if "adjoin" implies "border", it is a cue for it."""

    def __init__(self, memory: Memory) -> None:
        self._vocabulary = memory.theory.vocabulary
        self._implied_by: dict[str, dict[str, None]] = defaultdict(dict)
        for number in sorted(memory.background):
            formula = stored_formula(memory.tables.sentence(number).formula or "")
            for condition, conclusion in _links(formula):
                self._implied_by[concept_of(conclusion)][concept_of(condition)] = None

    def phrases(self, concepts: Iterable[str]) -> list[str]:
        """Every inflected form of the concepts, and of the concepts that imply them."""
        scales, found = self._vocabulary.scales, list(concepts)
        found += [scales[concept].attribute for concept in found if concept in scales]
        found += [other for concept in found for other in self._implied_by.get(concept, ())]
        found += [verb for concept in found for verb in looser_verbs(concept, self._vocabulary)]
        return list(dict.fromkeys(p for concept in found for p in spellings(concept)))


def concept_of(atom: f.Atom) -> str:
    return split_predicate(atom.predicate)[0].rpartition(".")[2]


@lru_cache(maxsize=10_000)
def spellings(concept: str) -> tuple[str, ...]:
    *before, word = concept.replace("_", " ").split() or [concept]
    if not (tables := inflections(word)):
        import lemminflect  # late: its model of unseen words loads NumPy

        tables = lemminflect.getAllInflectionsOOV(word, "NOUN")
    forms = dict.fromkeys([word, *(form for forms in tables.values() for form in forms)])
    return tuple(" ".join((*before, form)) for form in forms)


def _links(formula: f.Formula) -> Iterator[tuple[f.Atom, f.Atom]]:
    """Pairs of a rule's condition and its conclusion, where both relate the same terms."""
    for whole in f.conjuncts(formula):
        for rule in f.conjuncts(whole.body) if isinstance(whole, f.ForAll) else ():
            if isinstance(rule, f.Implies):
                conditions = [atom for atom in f.walk(rule.condition) if isinstance(atom, f.Atom)]
                for part in f.conjuncts(rule.body):
                    if isinstance(part, f.Atom) and len(part.args) > 1:
                        yield from ((c, part) for c in conditions if set(part.args) <= set(c.args))
