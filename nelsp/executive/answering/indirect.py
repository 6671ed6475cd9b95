"""Answers for which the theory has no name or exact number: descriptions, bounds and kinds."""

from collections.abc import Iterator
from dataclasses import replace

from nelsp.executive.answering.contents import content_of
from nelsp.executive.answering.definitions import kinds
from nelsp.executive.answering.rivals import HAPPENED_ONCE, rival_of
from nelsp.executive.answering.settling import deduced, settled
from nelsp.executive.entities.names import is_description
from nelsp.executive.results.descriptions import as_written, description, in_words
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.results.types import Answer, Value
from nelsp.executive.workspace.memory import Memory
from nelsp.language.composition.phrases import phrases_for
from nelsp.language.model import english_model
from nelsp.language.reference.sorts import PERSON
from nelsp.language.words.morphology import analyses
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import concept_name
from nelsp.reasoning.proofs import Proof
from nelsp.reasoning.rules import TAKEN_FOR_GRANTED, Rule
from nelsp.reasoning.verdicts import Status, Verdict
from nelsp.translators.normal.times import NOT_BEFORE

_MODAL = ("must.", "may.", "should.")
_JOBS = ("job", "occupation", "profession")
_LATEST = "The latest figure still holds."


def improved(memory: Memory, asked: Formula | f.Which, answer: Answer, show: Presenter) -> Answer:
    """The answer itself, if there is nothing to add."""
    reading = answer.reading or ""
    if not isinstance(asked, f.Which):
        is_open = answer.status is Status.UNKNOWN
        return _at_another_time(memory, asked, answer, show) if is_open else answer
    match asked.body:
        case f.Compare("=", f.Aggregate(operator="count") as count, Variable()):
            return _counted(memory, count, answer, show)
        case f.Compare("=", Variable(), Entity() as thing):
            return kinds(memory, thing, show, reading) or answer
        case f.Atom(noun, (Variable(), Entity() as thing)) if answer.status is Status.UNKNOWN:
            is_job = noun.removeprefix("past.").removesuffix(".of") in _JOBS
            if is_job and (job := kinds(memory, thing, show, reading, PERSON)):
                return job
    texts = [value.text for value in answer.values]
    is_vague = texts and all(is_description(t) and _repeats(asked, t, show) for t in texts)
    if is_vague and answer.status is Status.FOUND and not answer.complete:
        answer = Answer(Status.UNKNOWN, reading=reading)
    if answer.status is not Status.UNKNOWN or len(asked.variables) > 1:
        values = (replace(v, text=as_written(v.text, answer.evidence)) for v in answer.values)
        return replace(answer, values=tuple(values))
    figure = _latest_figure(memory, asked, show, reading)
    found = figure or _described(memory, asked, show, reading)
    found = found or content_of(memory, asked, show, reading)
    return found or _for_any(memory, asked, show, reading) or answer


def _at_another_time(memory: Memory, claim: Formula, answer: Answer, show: Presenter) -> Answer:
    """No, if the event is known to have happened at another time."""
    rival = rival_of(claim, memory.theory.vocabulary)
    if rival is None or settled(memory, rival).status is not Status.YES:
        return answer
    verdict = settled(memory, claim, given=[f.Implies(rival, f.Not(claim))])
    if verdict.status is not Status.NO:
        return answer
    denial = show.settled(verdict, answer.reading or "")
    return replace(denial, assumptions=(*denial.assumptions, HAPPENED_ONCE))


def _for_any(memory: Memory, asked: f.Which, show: Presenter, reading: str) -> Answer | None:
    """ "Who must approve requests?" is about any request, though none is known."""
    if not isinstance(body := asked.body, f.Exists):
        return None
    parts = f.conjuncts(body.body)
    atoms = [part for part in parts if isinstance(part, f.Atom)]
    if not any(atom.predicate.startswith(_MODAL) for atom in atoms):
        return None
    for variable in body.variables:
        nouns = [atom for atom in atoms if atom.args == (variable,) and "." not in atom.predicate]
        if nouns:
            any_one = {variable: f.Symbol(f"any {nouns[0].predicate}")}
            rest = f.substitute(f.conjoin(part for part in parts if part not in nouns), any_one)
            other = f.Which(
                asked.variables, f.exists([v for v in body.variables if v != variable], rest)
            )
            with memory.theory.assuming([f.substitute(kind, any_one) for kind in nouns]):
                verdict = settled(memory, other)
                if verdict.values and verdict.status is Status.FOUND:
                    return show.settled(verdict, reading)
                if answer := _described(memory, other, show, reading):
                    return answer
    return None


def _described(memory: Memory, asked: f.Which, show: Presenter, reading: str) -> Answer | None:
    """The things with no name that fit, unless their words only repeat the question's."""
    is_counted = any(part.operator != "that" for part in f.parts_of(asked, f.Aggregate))
    # "What is a wren?" does not ask for a wren.
    is_kind = all(len(a.args) == 1 and "." not in a.predicate for a in f.parts_of(asked, f.Atom))
    if is_counted or is_kind or f.has_part(asked, f.Extreme):
        return None
    verdict = deduced(memory, asked)
    if verdict.status is not Status.YES:
        return None
    for candidates in (_unnamed(memory, asked), _by_rule(memory, asked, verdict.proofs[0])):
        found = {
            f.Symbol(text): proof for text, proof in candidates if not _repeats(asked, text, show)
        }
        if found:
            return show.settled(Verdict(Status.FOUND, (*found,), (*found.values(),)), reading)
    return None


def _repeats(asked: f.Which, description: str, show: Presenter) -> bool:
    """Whether it has no word but those of the question."""
    predicates = " ".join(atom.predicate for atom in f.parts_of(asked, f.Atom)).replace(".", " ")
    names = (show.value(thing).text for thing in f.entities(asked))
    known = {*concept_name(" ".join((predicates, *names))).split("_"), "s"}
    known |= {*english_model().lexicon.reserved}
    words = concept_name(description).split("_")
    return all(not known.isdisjoint({w, *(a.concept for a in analyses(w))}) for w in words)


def _unnamed(memory: Memory, asked: f.Which) -> Iterator[tuple[str, Proof]]:
    verdict = settled(memory, asked, has_name=lambda term: isinstance(term, Entity))
    for thing, proof in zip(verdict.values, verdict.proofs, strict=False):
        text = description(memory, thing) if isinstance(thing, Entity) else None
        if text and verdict.status is Status.FOUND:
            yield text, proof


def _by_rule(memory: Memory, asked: f.Which, some: Proof) -> Iterator[tuple[str, Proof]]:
    """ "Employees wear a badge" gives no thing that Al wears, but it gives its kind."""
    for number in (number for number in some.statements() if number > 0):
        text = memory.tables.sentence(number).text
        for there_is in f.parts_of(memory.theory.formulas[number], f.Exists):
            atoms = (part for part in f.conjuncts(there_is.body) if isinstance(part, f.Atom))
            for noun in (atom.predicate for atom in atoms if len(atom.args) == 1):
                phrases = phrases_for(noun, text, english_model().classes)
                body = f.conjoin((asked.body, f.Atom(noun, asked.variables)))
                verdict = settled(memory, f.Exists(asked.variables, body)) if phrases else None
                if verdict and verdict.status is Status.YES and len(phrases) == 1:
                    yield phrases[0], verdict.proofs[0]


def _latest_figure(memory: Memory, asked: f.Which, show: Presenter, reading: str) -> Answer | None:
    """An attribute that was given "as of" some dates has the value of the last."""
    body = asked.body
    noun = body.predicate.removesuffix(".of") if isinstance(body, f.Atom) else ""
    if not isinstance(body, f.Atom) or noun not in memory.theory.vocabulary.attributes:
        return None
    time, day = Variable("_time"), Variable("_day")
    dated = f.And((f.Atom(f"{noun}.of.time", (*body.args, time)), f.Atom(NOT_BEFORE, (time, day))))
    days = settled(memory, f.Which((day,), f.Exists((*asked.variables, time), dated))).values
    last = max((d for d in days if isinstance(d, Quantity)), key=lambda d: d.value, default=None)
    if last is None:
        return None
    latest = f.Which(asked.variables, f.Exists((time,), f.substitute(dated, {day: last})))
    if (verdict := settled(memory, latest)).status is not Status.FOUND:
        return None
    answer = show.settled(verdict, reading)
    return replace(answer, assumptions=(*answer.assumptions, _LATEST))


def _counted(memory: Memory, count: f.Aggregate, answer: Answer, show: Presenter) -> Answer:
    """A count that is not complete is a lower bound. A bound that was read comes before it."""
    if answer.complete or answer.status not in (Status.FOUND, Status.UNKNOWN):
        return answer
    theory = memory.theory
    count = f.substitute(count, {e: theory.representative(e) for e in f.entities(count)})
    bounds: list[Formula] = [
        part
        for thing in f.entities(count)[:1]
        for number in list(theory.about.get(thing, ()))
        for part in f.conjuncts(theory.premises[number].formula)
        if f.children(part)[:1] == (count,)
    ]
    if any(f.has_part(f.children(bound)[-1], f.Aggregate) for bound in bounds):
        return Answer(Status.UNKNOWN, reading=answer.reading)  # "many"
    text, known = in_words(count, bounds), answer.values[0].number if answer.values else None
    least = [f.children(bound)[-1] for bound in bounds if not text or "at least" in text]
    is_passed = known and any(isinstance(n, Quantity) and n.value < known for n in least)
    if text and not is_passed and (proofs := settled(memory, f.conjoin(bounds)).proofs):
        return show.settled(Verdict(Status.FOUND, (f.Symbol(text),), proofs), answer.reading or "")
    if known is None or TAKEN_FOR_GRANTED[Rule.KNOWN] not in answer.assumptions:
        return answer
    return replace(answer, values=(Value(f"at least {known}", known),))
