"""Picks, from theories/everyday.theory, the rules that lead to the words of a question."""

from collections.abc import Iterator, Mapping
from functools import cache

from nelsp.executive.answering.constructions import things_near
from nelsp.executive.answering.presuppositions import traits_of
from nelsp.executive.answering.wordings import ITSELF, OWNED, rule, wordings_in
from nelsp.executive.workspace.memory import Memory
from nelsp.language.reference.sorts import Sort
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Variable
from nelsp.logic.theory_files import SHIPPED, read_theory
from nelsp.reasoning.statements.archive import family
from nelsp.reasoning.statements.theory import Theory
from nelsp.translators.normal.times import NOT_AFTER, NOT_BEFORE

_SEXES = {Sort.MALE: "male", Sort.FEMALE: "female"}


def everyday_knowledge(
    memory: Memory, question: Formula | f.Which, unknown: Mapping[Entity, str]
) -> dict[Formula, str]:
    """Each rule or fact, with the assumption that it is. A rule is none."""
    rules = _rules_for(memory.theory, question)
    granted = dict.fromkeys((*rules, *_to_other_forms(question)), "") if rules else {}
    if any(atom.predicate in _SEXES.values() for x in rules for atom in f.parts_of(x, f.Atom)):
        for thing in filter(memory.has_name, things_near(memory.theory, question)):
            if sex := _SEXES.get(traits_of(memory, thing).sort):
                granted[f.Atom(sex, (thing,))] = f"{memory.names.bearers[thing].name} is {sex}."
    return granted


def _rules_for(theory: Theory, question: Formula | f.Which) -> list[Formula]:
    """Those that conclude one of its words, those that conclude their conditions, and so on."""
    goals = [atom.predicate for atom in f.parts_of(question, f.Atom)]
    goals += [goal.removeprefix("past.") for goal in goals if goal.endswith(".of")]
    goals += [f"{goal}.of" for goal in goals if "." not in goal]
    goals += [other for goal in goals for other in _synonyms(theory, goal)]
    found: dict[Formula, None] = {}
    for goal in goals:
        for one, conditions in _rules_by_conclusion().get(goal, ()):
            if one not in found:
                found[one] = None
                goals += conditions
    return list(found)


def _synonyms(theory: Theory, predicate: str) -> Iterator[str]:
    word = family(predicate)
    for other in concluded_words():
        if other != word and theory.vocabulary.are_synonyms(word, other):
            yield predicate.replace(word, other, 1)


def _to_other_forms(question: Formula | f.Which) -> Iterator[Formula]:
    """From `aunt.of`, to the words of "Who was her aunt?" and "Has she an aunt?"."""
    for goal in wordings_in([question]):
        role = f.Atom(f"{goal.word}.of", (Variable("arg1"), Variable("of")))
        if role.predicate not in _rules_by_conclusion():
            continue
        if goal.tense == "past" and goal.roles == OWNED:
            yield rule(role, goal.atom, is_strict=True)
        elif not goal.tense and goal.roles == ITSELF:
            had = f.Atom(goal.word, role.args[:1]), f.Atom("have", role.args[::-1])
            yield rule(role, f.And(had), is_strict=True)


@cache
def _rules_by_conclusion() -> dict[str, list[tuple[Formula, list[str]]]]:
    """Each with the predicates of its conditions. The bounds of a time conclude nothing alone."""
    found: dict[str, list[tuple[Formula, list[str]]]] = {}
    for entry in read_theory(SHIPPED / "everyday.theory").statements:
        whole = entry.logic
        assert isinstance(whole, f.ForAll)
        assert isinstance(whole.body, f.Implies)
        conditions = [atom.predicate for atom in f.parts_of(whole.body.condition, f.Atom)]
        for atom in f.parts_of(whole.body.body, f.Atom):
            if atom.predicate not in (NOT_BEFORE, NOT_AFTER):
                found.setdefault(atom.predicate, []).append((whole, conditions))
    return found


@cache
def concluded_words() -> list[str]:
    return sorted(set(map(family, _rules_by_conclusion())))
