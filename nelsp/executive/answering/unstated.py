"""Tells, with no search, that a question needs a word which nothing states or leads to."""

from collections.abc import Iterable

from nelsp.executive.workspace.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.reasoning.statements.archive import family


class _Unstated:
    """The words that only questions have had, since the last sentence was stored.

    The theory's own list of predicates cannot tell, as it takes in those of questions too.
    """

    def __init__(self, memory: Memory) -> None:
        self._words: set[str] = set()
        self._next = 0

    def among(self, memory: Memory, words: set[str]) -> set[str]:
        indexer, vocabulary = memory.theory.indexer, memory.theory.vocabulary
        new = {word for word in words if not indexer.predicates_of(word, vocabulary)}
        if not new and words.isdisjoint(self._words):
            return new
        if (following := memory.tables.next_id("sentences")) != self._next:
            self._words, self._next = set(), following
        self._words |= new
        return words & self._words


def note_words(memory: Memory, formulas: Iterable[f.Expression]) -> set[str]:
    """Those of their words that are unstated. Call it before the theory meets the formulas."""
    return unstated(memory, {word for formula in formulas for word in _words(formula)})


def unstated(memory: Memory, words: set[str]) -> set[str]:
    return memory.part(_Unstated).among(memory, words)


def is_underivable(memory: Memory, claim: Formula, given: list[Formula]) -> bool:
    """Whether one of its conjuncts has an unstated word that no given rule or fact can supply."""
    while isinstance(claim, f.Exists):
        claim = claim.body
    atoms = (part for part in f.conjuncts(claim) if isinstance(part, f.Atom))
    needed = {family(atom.predicate) for atom in atoms if not _may_be_postulated(atom)}
    given = [*given, *memory.theory.assumed.values()]
    lacking = note_words(memory, [claim, *given])
    rules = list(map(_as_rule, given)) if needed & lacking else []
    while supplied := {
        w for first, then in rules if first.isdisjoint(lacking) for w in then & lacking
    }:
        lacking -= supplied
    return bool(needed & lacking)


def _may_be_postulated(atom: f.Atom) -> bool:
    """A postulate leads to each of these from other words: a dog that is big is a big dog."""
    parts = atom.predicate.split(".")
    is_structural = parts[-1] in ("have", "role", "arg1", "arg2") and len(atom.args) == 2
    return is_structural or "as" in parts or f.has_part(atom, f.Aggregate)


def _as_rule(formula: Formula) -> tuple[set[str], set[str]]:
    """The words that it needs, and those that it may give."""
    body = formula.body if isinstance(formula, f.ForAll) else formula
    if not isinstance(body, f.Implies):
        return set(), _words(body)
    atoms = (part for part in f.conjuncts(body.condition) if isinstance(part, f.Atom))
    return {family(atom.predicate) for atom in atoms}, _words(body.body)


def _words(formula: f.Expression) -> set[str]:
    return {family(atom.predicate) for atom in f.parts_of(formula, f.Atom)}
