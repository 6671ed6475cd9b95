"""Drops the proofs that hold only because a logical form says less than its English."""

import re
from collections.abc import Iterable, Iterator, Sequence

from nelsp.executive.answering.misproofs import is_misproof
from nelsp.executive.answering.wordings import Wording, wording
from nelsp.executive.workspace.memory import Memory
from nelsp.language.model import english_model
from nelsp.language.words.relatives import kind_of
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula, Term
from nelsp.logic.limits import SETTINGS
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import GIVEN
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.verdicts import Status, Verdict
from nelsp.translators.normal.times import CHANGES

_NARROWING = re.compile(r"\.as\.|_|^(past\.)?(in|for|on|at|from|during)$")
_COMPLEMENTS = frozenset(
    f"{tense}{word}" for tense in ("", "past.") for word in ("to", "for", "against")
)
_WHOLE = frozenset(("past", "as", "of", "time", "total", "annual", "overall", "yearly"))


def without_coincidences(memory: Memory, asked: Formula | f.Which, verdict: Verdict) -> Verdict:
    if verdict.status is Status.NO:
        used = (n for proof in verdict.proofs for n in proof.statements() if n > 0)
        is_wrong = any(is_misproof(memory, asked, number) for number in used)
        return Verdict(Status.UNKNOWN) if is_wrong else verdict
    if verdict.status not in (Status.YES, Status.FOUND) or not verdict.proofs or verdict.rows:
        return verdict
    atoms = f.parts_of(asked, f.Atom)
    nouns = {atom.predicate for atom in atoms if len(atom.args) == 1}
    is_existence = isinstance(asked, f.Exists) and all(
        (a.predicate in nouns and ".arg" not in a.predicate) or a.predicate in SETTINGS
        for a in atoms
    )
    numbers = [[s for s in proof.statements() if s > 0] for proof in verdict.proofs]
    stated = [[memory.theory.formulas[s] for s in own] for own in numbers]
    is_part = [_is_part_of_figure(asked, premises) for premises in stated]
    kept = [
        n
        for n in range(len(stated))
        if not (nouns and _joins_sums(nouns, stated[n]))
        if not (_has_ended(atoms, stated[n]) or _has_other_threshold(asked, stated[n]))
        if not _moves_complement(atoms, verdict.proofs[n], stated[n])
        if not any(is_misproof(memory, asked, number) for number in numbers[n])
        if not is_part[n] or (verdict.values and all(is_part))
        if not (is_existence and _is_only_foreseen(nouns, stated[n]))
        if not (verdict.values and _repeats_owner(asked, verdict.values[n]))
    ]
    if len(kept) == len(verdict.proofs):
        return verdict
    if not (kept and verdict.values):
        return Verdict(Status.UNKNOWN)
    values, proofs = tuple(verdict.values[n] for n in kept), tuple(verdict.proofs[n] for n in kept)
    return Verdict(Status.FOUND, values, proofs)


def _joins_sums(nouns: set[str], premises: list[Formula]) -> bool:
    """ "A fine of $50" calls the sum a fine, but the $50 of another sentence need not be one."""
    stated = [{a for a in f.conjuncts(p) if isinstance(a, f.Atom)} for p in premises]
    said = (a for atoms in stated for a in atoms if a.predicate in nouns and len(a.args) == 1)
    return any(
        noun not in atoms and any(noun.args[0] in atom.args for atom in atoms)
        for noun in said
        if isinstance(noun.args[0], Quantity) and noun.args[0].unit
        for atoms in stated
    )


def _moves_complement(asked: Sequence[f.Atom], proof: Proof, premises: list[Formula]) -> bool:
    """A cure for gout that is also a poison for cats is no cure for cats."""
    ties = [atom for atom in asked if atom.predicate in _COMPLEMENTS]
    nouns = {a.predicate for a in asked if a.args in [tie.args[:1] for tie in ties]}
    if not nouns:
        return False
    used = {step.conclusion for step in proof.steps()}
    atoms = [atom for premise in premises for atom in f.parts_of(premise, f.Atom)]
    for tie, heads in (pair for premise in premises for pair in _complements(premise)):
        is_stated = any(atom.predicate in nouns and atom.args == tie.args[:1] for atom in atoms)
        if tie in used and is_stated and heads and nouns.isdisjoint(heads):
            return True
    return False


def _complements(premise: Formula) -> Iterator[tuple[f.Atom, list[str]]]:
    """Each with the nouns of its phrase. A formula has those just before it, as the text does."""
    heads: dict[Term, list[str]] = {}
    closed: set[Term] = set()
    for atom in f.parts_of(premise, f.Atom):
        thing = atom.args[0]
        if len(atom.args) == 1:
            heads[thing] = [*([] if thing in closed else heads.get(thing, [])), atom.predicate]
            closed.discard(thing)
        elif atom.predicate in _COMPLEMENTS:
            closed.add(thing)
            yield atom, heads.get(thing, [])


def _is_only_foreseen(nouns: set[str], premises: list[Formula]) -> bool:
    """A strike that was called off is a thing of the theory, and so is a ban that was lifted."""
    classes = english_model().classes
    verbs = classes["unrealising"].keys() | classes["repealing"]
    atoms = [atom for premise in premises for atom in f.parts_of(premise, f.Atom)]
    events = {a.args[0] for a in atoms if a.predicate in nouns and _may_be_event(a.predicate)}
    objects = (said.word for said, role, x in _roles_in(atoms) if role == "arg2" and x in events)
    return any(verb in verbs or verb.replace("_", " ") in verbs for verb in objects)


def _has_ended(asked: Iterable[f.Atom], premises: list[Formula]) -> bool:
    """ "Sold her house" calls it hers, and "fired its chairman" calls him so, as they once were."""
    classes = english_model().classes
    predicates = {atom.predicate for atom in asked}
    posts = {p for p in predicates if p.endswith(".of") and p[:-3] in classes["posts"]}
    for premise in premises if posts or "have" in predicates else ():
        atoms = f.parts_of(premise, f.Atom)
        owned = {a.args[0]: a.predicate for a in atoms if a.predicate.endswith(".of")}
        for said, role, thing in _roles_in(atoms):
            is_lost = "have" in predicates and role == "arg2" and said.word in classes["parting"]
            is_out = owned.get(thing) in posts and classes["leaving"].get(said.word) == role
            if said.tense == "past" and thing in owned and (is_lost or is_out):
                return True
    return False


def _has_other_threshold(asked: Formula | f.Which, premises: list[Formula]) -> bool:
    """ "Free for children under 5" is stored as being so for some, who are also under 12."""

    def bounds(formula: f.Expression) -> set[tuple[str, Quantity]]:
        tests = ((c.operator, c.right) for c in f.parts_of(formula, f.Compare))
        return {(o, n) for o, n in tests if o != "=" and isinstance(n, Quantity) and n.unit}

    roles = _roles_in(f.parts_of(asked, f.Atom))
    if not any(role in ("for", GIVEN) and isinstance(x, f.Variable) for _, role, x in roles):
        return False
    stated = {bound for premise in premises for bound in bounds(premise)}
    return bool(stated) and not bounds(asked) <= stated


def _is_part_of_figure(claim: Formula | f.Which, premises: list[Formula]) -> bool:
    """The revenue in Spain, or the online revenue, is not the revenue."""
    nouns, asked = english_model().classes["figures"], _words_in(f.parts_of(claim, f.Atom))
    has_figure = isinstance(claim, f.Which) or any(n.unit for n in f.parts_of(claim, Quantity))
    has_figure |= not asked.isdisjoint(CHANGES)  # Where online sales rose, sales may have fallen.
    for premise in premises if has_figure else ():
        atoms = f.parts_of(premise, f.Atom)
        things = {a.args[0] for a in atoms if asked & _words_in([a]) & nouns.keys()}
        named = (a.args[0] for a in atoms if len(a.args) == 1 and a.predicate in asked)
        things |= {thing for thing in named if isinstance(thing, Quantity) and thing.unit}
        own = (a for a in atoms if a.args[0] in things and _NARROWING.search(a.predicate))
        if not _words_in(own) <= asked | _WHOLE:
            return True
    return False


def _words_in(atoms: Iterable[f.Atom]) -> set[str]:
    return {word for atom in atoms for word in re.split("[._]", atom.predicate)}


def _roles_in(atoms: Iterable[f.Atom]) -> Iterator[tuple[Wording, str, Term]]:
    for atom in atoms:
        if said := wording(atom.predicate, len(atom.args)):
            yield from ((said, *pair) for pair in zip(said.roles, atom.args, strict=True))


def _may_be_event(noun: str) -> bool:
    return kind_of(noun) not in ("person", "animal", "plant", "artifact", "location", "object")


def _repeats_owner(asked: Formula | f.Which, value: Term) -> bool:
    """ "Watt's improvements of what?" has "of" twice, and does not ask for Watt."""
    owned = [a for a in f.parts_of(asked, f.Atom) if a.predicate.endswith(".of") and a.args[1:]]
    return isinstance(asked, f.Which) and any(
        f.Atom(atom.predicate, (atom.args[0], value)) in owned
        for atom in owned
        if atom.args[1] in asked.variables
    )
