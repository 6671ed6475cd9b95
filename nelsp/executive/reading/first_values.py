"""Finds the facts of a bulk load that give a new thing its only value of an attribute.

An attribute has one value, so its facts are never inert. But these cannot break that rule.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from nelsp.executive.entities.names import name_keys
from nelsp.executive.reading.fact_naming import Numbers
from nelsp.executive.workspace.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.entries import Statements
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.statements.postulates import one_value
from nelsp.reasoning.statements.theory import Theory


def first_values(
    memory: Memory, entries: Statements, is_inert: Callable[[str], bool]
) -> Iterator[tuple[str, Numbers]]:
    """For each attribute that nothing else limits, its key and the positions of such facts."""
    if not entries.attributes:
        return
    kinds, starts = np.asarray(entries.kinds), np.asarray(entries.starts)
    numbers = {predicate: entries.kind(predicate, 2) for predicate in entries.attributes}
    facts = np.flatnonzero(np.isin(kinds, list(numbers.values())))
    terms, owners = np.unique(np.asarray(entries.arguments)[starts[facts] + 1], return_inverse=True)
    keys, ids = name_keys([str(entries.terms[n]) for n in terms.tolist()]), dict[str, int]()
    owners = np.array([ids.setdefault(key, len(ids)) for key in keys], np.int64)[owners]
    is_new = np.ones(len(ids), bool)
    is_new[[*memory.resolver.known_constants(list(ids), list(ids), are_atoms=False)]] = False
    for predicate, given in entries.attributes.items():
        with _with_many_values(memory.theory, given):
            if not is_inert(key := _key(predicate)):
                continue
        rivals = [numbers[p] for p, others in entries.attributes.items() if others & given]
        values = np.bincount(owners[np.isin(kinds[facts], rivals)], minlength=len(ids))
        is_first = (kinds[facts] == numbers[predicate]) & (is_new & (values == 1))[owners]
        yield key, facts[is_first]


@contextmanager
def _with_many_values(theory: Theory, predicates: frozenset[str]) -> Iterator[None]:
    """Sets aside the postulates that give these attributes one value."""
    postulates = {
        number: rule
        for predicate in predicates
        for number in list(theory.rules_on(_key(predicate)))
        if number < 0 and (rule := theory.formulas[number]) == one_value(predicate)
    }
    for number in postulates:
        theory.retract(number)
    yield
    for number, rule in postulates.items():
        theory.add(number, rule)


def _key(predicate: str) -> str:
    return atom_key(f.Atom(predicate, (f.Symbol("any"),) * 2))
