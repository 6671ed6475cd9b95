"""The words by which to spot a sentence that bears on a goal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from nelsp.executive.memory import Memory, stored_formula
from nelsp.logic import formulas as f
from nelsp.logic.vocabulary import split_predicate


class Cues:
    """The background theories say which relations give which: what adjoins a place borders it."""

    def __init__(self, memory: Memory) -> None:
        self._vocabulary = memory.theory.vocabulary
        self._givers: dict[str, dict[str, None]] = defaultdict(dict)
        for number in sorted(memory.background):
            formula = stored_formula(memory.tables.sentence(number).formula or "")
            for condition, conclusion in _simple_rules(formula):
                if len(condition.args) == len(conclusion.args) > 1:
                    self._givers[concept_of(conclusion)][concept_of(condition)] = None

    def phrases(self, concepts: Iterable[str]) -> list[str]:
        """Every spelling of the concepts, and of those that give them."""
        scales, found = self._vocabulary.scales, list(concepts)
        found += [scales[concept].attribute for concept in found if concept in scales]
        found += [giver for concept in found for giver in self._givers.get(concept, ())]
        return list(dict.fromkeys(p for concept in found for p in spellings(concept)))


def concept_of(atom: f.Atom) -> str:
    return split_predicate(atom.predicate)[0].rpartition(".")[2]


def spellings(concept: str) -> list[str]:
    import lemminflect  # late: it loads its tables

    *before, word = concept.replace("_", " ").split() or [concept]
    tables = lemminflect.getAllInflections(word) or lemminflect.getAllInflectionsOOV(word, "NOUN")
    forms = dict.fromkeys([word, *(form for forms in tables.values() for form in forms)])
    return [" ".join((*before, form)) for form in forms]


def _simple_rules(formula: f.Formula) -> Iterator[tuple[f.Atom, f.Atom]]:
    """Each conclusion of the rules with one condition, with that condition."""
    for whole in f.conjuncts(formula):
        for rule in f.conjuncts(whole.body) if isinstance(whole, f.ForAll) else ():
            if isinstance(rule, f.Implies) and isinstance(rule.condition, f.Atom):
                parts = f.conjuncts(rule.body)
                yield from ((rule.condition, part) for part in parts if isinstance(part, f.Atom))
