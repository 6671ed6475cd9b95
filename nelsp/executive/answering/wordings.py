"""A predicate taken apart into its tense, its word and its roles, and rules between predicates."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from nelsp.language.words.relatives import ADJECTIVE, NOUN, VERB
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Variable
from nelsp.logic.vocabulary import Signature, role_order, signature_of, split_predicate
from nelsp.reasoning.prolog.symbols import atom_key
from nelsp.reasoning.statements.theory import Theory

ITSELF = ("itself",)
"""The roles of a noun or an adjective."""
OWNED = ("arg1", "of")
"""Those of a noun with an owner."""


class Wording(NamedTuple):
    predicate: str
    tense: str
    word: str
    roles: tuple[str, ...]

    @property
    def parts_of_speech(self) -> tuple[str, ...]:
        if self.roles == ITSELF:
            return NOUN, ADJECTIVE
        return (NOUN,) if self.roles[:2] == OWNED else (VERB,)

    @property
    def atom(self) -> f.Atom:
        """Each variable has the name of its role."""
        return f.Atom(self.predicate, tuple(map(Variable, self.roles)))

    def with_role(self, old: str, new: str) -> f.Atom:
        """The atom in which the variable of the `old` role fills the `new` one."""
        roles = [new if role == old else role for role in self.roles]
        order, event = role_order(roles), split_predicate(self.predicate)[0]
        predicate = Signature(event, tuple(roles[n] for n in order)).predicate
        return f.Atom(predicate, tuple(Variable(self.roles[n]) for n in order))


@lru_cache(maxsize=4096)
def wording(predicate: str, arity: int) -> Wording | None:
    """None for a predicate with a content, which is only matched as a whole."""
    concept, named = split_predicate(predicate)
    tense, _, word = concept.rpartition(".")
    if signature := signature_of(predicate, arity):
        roles = signature.roles
    elif (named, arity) in (([], 1), (["of"], 2)):
        roles = OWNED if named else ITSELF
    else:
        return None
    return None if "content" in roles else Wording(predicate, tense, word, roles)


def wordings_in(formulas: Iterable[f.Expression]) -> list[Wording]:
    atoms = (atom for formula in formulas for atom in f.parts_of(formula, f.Atom))
    return list(filter(None, dict.fromkeys(wording(a.predicate, len(a.args)) for a in atoms)))


def has_stated_rule(theory: Theory, word: Wording) -> bool:
    """Whether a rule that is no part of the background uses it."""
    numbers = theory.rules_on(atom_key(word.atom))
    return any(number > 0 and number not in theory.background for number in numbers)


def rule(condition: Formula, conclusion: Formula, *, is_strict: bool) -> Formula:
    whole = f.Implies(condition, conclusion)
    short = {v: Variable(f"x{n}") for n, v in enumerate(f.free_variables(whole), 1)}
    return f.for_all(short.values(), f.substitute(whole, short), generic=not is_strict)
