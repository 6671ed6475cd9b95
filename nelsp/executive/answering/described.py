"""Answers that the theory has no name for: descriptions, kinds, and places beside others."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice

from nelsp.executive.answering.coincidences import without_coincidences
from nelsp.executive.answering.constructions import MAX_DEFINING, within_limits
from nelsp.executive.answering.settling import deduced, screened, settled
from nelsp.executive.answering.wordings import Wording, wording
from nelsp.executive.results.descriptions import description
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.results.types import Answer, Value
from nelsp.executive.workspace.memory import Memory
from nelsp.language.composition.phrases import phrases_for, subject_phrase
from nelsp.language.model import english_model
from nelsp.language.words.morphology import analyses
from nelsp.language.words.numbers import numbers_from
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Variable
from nelsp.logic.vocabulary import concept_name, split_predicate
from nelsp.reasoning.aggregates import is_computed
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.statements.theory import Theory
from nelsp.reasoning.verdicts import Status, Verdict
from nelsp.store.texts import Row, Texts

LATEST_RULES = 2_000
"""A rule whose subject answers a question is looked for in so many of the last sentences."""
_STEM = 3  # letters
_BESIDE = ("near", "behind", "beside", "under", "above", "below", "outside", "along", "amongst")
_RELATIVES = ("that", "which", "who")


def described(memory: Memory, asked: f.Which, show: Presenter, reading: str) -> Answer | None:
    """The things with no name that fit, unless their words only repeat the question's."""
    # "What is a wren?" does not ask for a wren.
    is_kind = all(len(a.args) == 1 and "." not in a.predicate for a in f.parts_of(asked, f.Atom))
    if is_kind or is_computed(asked.body):
        return None
    verdict = deduced(memory, asked)
    if verdict.status is not Status.YES:
        return None
    for candidates in (_unnamed(memory, asked), _by_rule(memory, asked, verdict.proofs[0])):
        found = {
            f.Symbol(text): proof for text, proof in candidates if not repeats(asked, text, show)
        }
        if found:
            return show.settled(Verdict(Status.FOUND, (*found,), (*found.values(),)), reading)
    return None


def repeats(asked: f.Which, description: str, show: Presenter) -> bool:
    """Whether it has no word but those of the question."""
    predicates = " ".join(atom.predicate for atom in f.parts_of(asked, f.Atom)).replace(".", " ")
    names = (show.value(thing).text for thing in f.entities(asked))
    known = {*concept_name(" ".join((predicates, *names))).split("_"), "s"}
    known |= {*english_model().lexicon.reserved, *english_model().classes["vague"], "different"}
    words = concept_name(description).split("_")
    if words[1:] and words[-1].isalpha() and any(numbers_from(words, 0)) and "of" in words:
        words = words[1:]  # "three types of rock"
    if relative := next((n for n, word in enumerate(words) if word in _RELATIVES), 0):
        # "Which fire killed them?" is not answered by "the fire that killed them in a test".
        verbs = {a.concept for word in words[relative + 1 : relative + 2] for a in analyses(word)}
        words = words if verbs.isdisjoint(predicates.split()) else words[: relative + 2]
    return all(not known.isdisjoint({w, *(a.concept for a in analyses(w))}) for w in words)


def _unnamed(memory: Memory, asked: f.Which) -> Iterator[tuple[str, Proof]]:
    verdict = settled(memory, asked, has_name=lambda term: isinstance(term, Entity))
    verdict = without_coincidences(memory, asked, verdict)
    noun = asked.body.predicate.removesuffix(".of") if isinstance(asked.body, f.Atom) else ""
    for thing, proof in zip(verdict.values, verdict.proofs, strict=False):
        text = description(memory, thing) if isinstance(thing, Entity) else None
        # "The region's population" does not say what the population is.
        is_idle = noun in memory.theory.vocabulary.attributes and noun in (text or "")
        if text and verdict.status is Status.FOUND and not is_idle:
            yield text, proof


def _by_rule(memory: Memory, asked: f.Which, some: Proof) -> Iterator[tuple[str, Proof]]:
    """ "Employees wear a badge" gives no thing that Al wears, but it gives its kind."""
    rules = list(within_limits(memory.theory, asked))
    for number in (number for number in some.statements() if number > 0):
        if not (text := Texts(memory.tables.connection).text_of(number)):
            continue
        for there_is in f.parts_of(memory.theory.formulas[number], f.Exists):
            atoms = (part for part in f.conjuncts(there_is.body) if isinstance(part, f.Atom))
            for noun in (atom.predicate for atom in atoms if len(atom.args) == 1):
                phrases = phrases_for(noun, text, english_model().classes)
                body = f.conjoin((asked.body, f.Atom(noun, asked.variables)))
                claim = f.Exists(asked.variables, body)
                verdict = settled(memory, claim, given=rules) if phrases else None
                if verdict and verdict.status is Status.YES and len(phrases) == 1:
                    yield phrases[0], verdict.proofs[0]


def of_kind(memory: Memory, asked: f.Which, show: Presenter, reading: str) -> Answer | None:
    """ "Who must wear a badge?" may be answered by a rule about all visitors."""
    theory, classes = memory.theory, english_model().classes
    if is_computed(asked.body):
        return None
    found: dict[f.Term, Proof] = {}
    for number, conditions, member in _rules_for(memory, asked):
        nouns = [a.predicate.removesuffix(".of") for a in conditions if a.args[0] == member]
        text = memory.tables.sentence(number).text
        phrases = (subject_phrase(noun, text, classes) for noun in nouns)
        phrase = next(filter(None, phrases), None)
        if phrase is None or repeats(asked, phrase, show):
            continue
        things = {
            v: f.Symbol(f"any {phrase}, {v.name}") for v in f.free_variables(f.conjoin(conditions))
        }
        things[member] = f.Symbol(f"any of {phrase}")
        given = [
            *(f.substitute(atom, things) for atom in conditions),
            *within_limits(theory, asked),
        ]
        with theory.assuming(given):
            verdict = deduced(memory, f.instance(asked, (things[member],)))
        if verdict.status is Status.YES and number in verdict.proofs[0].statements():
            found[f.Symbol(phrase)] = verdict.proofs[0]
    verdict = Verdict(Status.FOUND, (*found,), (*found.values(),))
    return show.settled(verdict, reading) if found else None


def _latest_texts(memory: Memory) -> Callable[[int], list[Row]]:
    """By the number of the next sentence."""
    return lru_cache(maxsize=1)(lambda _: Texts(memory.tables.connection).latest(0, LATEST_RULES))


def _rules_for(memory: Memory, asked: f.Which) -> Iterator[tuple[int, list[f.Atom], Variable]]:
    """The stated rules with a word of the question, each with its conditions and its subject."""
    theory = memory.theory
    atoms = [a for a in f.parts_of(asked, f.Atom) if asked.variables[0] in a.args and a.args[1:]]
    words = {split_predicate(atom.predicate)[0].rpartition(".")[2] for atom in atoms}
    latest = memory.part(_latest_texts)(memory.tables.next_id("sentences")) if words else ()
    stems = [word.split("_")[0][:_STEM] for word in words]
    numbers = (n for n, _, text in latest if any(s in text for s in stems) and n in theory.premises)
    for number in islice(numbers, MAX_DEFINING):
        for part in f.conjuncts(theory.premises[number].formula):
            match part:
                case f.ForAll(variables, f.Implies(condition, said)):
                    conditions = [a for a in f.conjuncts(condition) if isinstance(a, f.Atom)]
                    concepts = (split_predicate(a.predicate)[0] for a in f.parts_of(said, f.Atom))
                    is_apt = not words.isdisjoint(c.rpartition(".")[2] for c in concepts)
                    is_plain = len(conditions) == len(f.conjuncts(condition))
                    if is_apt and is_plain and "unread" not in str(condition):
                        yield from ((number, conditions, variable) for variable in variables)


def nearby(memory: Memory, asked: f.Which, show: Presenter, reading: str) -> Answer | None:
    """ "Where is the valve?" may be answered by "behind the panel"."""
    theory, (place,) = memory.theory, asked.variables
    body = asked.body.body if isinstance(asked.body, f.Exists) else asked.body
    uses = [part for part in f.conjuncts(body) if place in f.free_variables(part)]
    atom = uses[0] if len(uses) == 1 and isinstance(uses[0], f.Atom) else None
    if atom is None or not (goal := wording(atom.predicate, len(atom.args))):
        return None
    for word, other in _beside(theory, atom, goal, place):
        claim = f.conjoin(other if part is atom else part for part in f.conjuncts(body))
        question = f.Which(
            (place,), f.exists([v for v in f.free_variables(claim) if v != place], claim)
        )
        verdict = screened(memory, question)
        answer = (
            show.settled(verdict, reading)
            if verdict.values
            else described(memory, question, show, reading)
        )
        if answer:
            return replace(
                answer, values=tuple(Value(f"{word} {value}") for value in answer.values)
            )
    return None


def _beside(
    theory: Theory, atom: f.Atom, goal: Wording, place: Variable
) -> Iterator[tuple[str, f.Atom]]:
    """The atom with each other preposition for its "in" that the theory has with its word."""
    predicates_of = partial(theory.indexer.predicates_of, vocabulary=theory.vocabulary)
    if goal.word == "in" and atom.args[-1] == place:
        plain = (
            (word, f.Atom(goal.predicate.removesuffix("in") + word, atom.args)) for word in _BESIDE
        )
        yield from ((word, x) for word, x in plain if (x.predicate, 2) in predicates_of(word))
    said = wording("locate.arg2.in", 2) if goal.word == "in" else goal
    given = dict(zip(said.roles, atom.args, strict=True)) if said else {}
    if said and given.get("in") == place:
        known = {role for p, _ in predicates_of(said.word) for role in p.split(".")}
        terms = {Variable(role): term for role, term in given.items()}
        for word in (word for word in _BESIDE if word in known):
            yield word, f.substitute(said.with_role("in", word), terms)
