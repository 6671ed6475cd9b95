"""Answers for which the theory has no name or exact number: descriptions, bounds and kinds."""

from dataclasses import replace

from nelsp.executive.answering.contents import content_of
from nelsp.executive.answering.definitions import kinds
from nelsp.executive.answering.described import described, nearby, of_kind, repeats
from nelsp.executive.answering.embedded import from_contents
from nelsp.executive.answering.noun_kinds import may_be_job
from nelsp.executive.answering.other_names import other_names
from nelsp.executive.answering.rivals import HAPPENED_ONCE, rival_of
from nelsp.executive.answering.settling import settled
from nelsp.executive.entities.names import is_description
from nelsp.executive.results.descriptions import as_written, in_words
from nelsp.executive.results.presenting import Presenter
from nelsp.executive.results.types import Answer, Value
from nelsp.executive.workspace.memory import Memory
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Variable
from nelsp.logic.quantities import Quantity
from nelsp.reasoning.rules import TAKEN_FOR_GRANTED, Rule
from nelsp.reasoning.verdicts import Status, Verdict
from nelsp.translators.normal.times import NOT_BEFORE

_JOBS = ("job", "occupation", "profession")
_LATEST = "The latest figure still holds."


def improved(memory: Memory, asked: Formula | f.Which, answer: Answer, show: Presenter) -> Answer:
    """The answer itself, if there is nothing to add."""
    reading = answer.reading or ""
    if not isinstance(asked, f.Which):
        is_open = answer.status is Status.UNKNOWN
        if is_open and (verdict := from_contents(memory, asked)):
            return show.settled(verdict, reading)
        return _at_another_time(memory, asked, answer, show) if is_open else answer
    is_open = answer.status is Status.UNKNOWN and len(asked.variables) == 1
    if is_open and (verdict := other_names(memory, asked) or from_contents(memory, asked)):
        answer = show.settled(verdict, reading)
    match asked.body:
        case f.Compare("=", f.Aggregate(operator="count") as count, Variable()):
            return _counted(memory, count, answer, show)
        case f.And(
            (
                f.Atom(noun, (_, *sorts)),
                f.Compare("=", _, Entity() as thing) | f.Compare("=", Entity() as thing, _),
            )
        ):
            # "What kind of forest is it?"
            noun = show.value(sorts[0]).text if sorts else noun
            is_asked = all(repeats(asked, value.text, show) for value in answer.values)
            if is_asked and (kind := kinds(memory, thing, show, reading, lambda own: own == noun)):
                return kind
        case f.Compare("=", Variable(), Entity() as thing) if not (is_open and answer.values):
            return kinds(memory, thing, show, reading) or answer
        case f.Atom(noun, (Variable(), Entity() as thing)) if answer.status is Status.UNKNOWN:
            is_job = noun.removeprefix("past.").removesuffix(".of") in _JOBS
            if is_job and (job := kinds(memory, thing, show, reading, may_be_job)):
                return job
    texts = [value.text for value in answer.values]
    is_vague = texts and all(is_description(t) and repeats(asked, t, show) for t in texts)
    if is_vague and answer.status is Status.FOUND and not answer.complete:
        answer = Answer(Status.UNKNOWN, reading=reading)
    is_partial = answer.status is Status.FOUND and not answer.complete and len(answer.evidence) == 1
    are_common = all(is_description(text) or (text.isalpha() and text.islower()) for text in texts)
    if is_partial and texts and are_common and len(asked.variables) == 1:
        # "The pilot" and "water" have names of a kind, and "a nurse" beside them has none.
        others = described(memory, asked, show, reading)
        if (
            others
            and others.evidence == answer.evidence
            and {*others.values}.isdisjoint(answer.values)
        ):
            answer = replace(
                answer, values=answer.values + others.values, proofs=answer.proofs + others.proofs
            )
    if answer.status is not Status.UNKNOWN or len(asked.variables) > 1:
        return _as_written(answer)
    figure = _latest_figure(memory, asked, show, reading)
    found = figure or described(memory, asked, show, reading)
    found = found or content_of(memory, asked, show, reading)
    for indirectly in (of_kind, nearby):
        found = found or indirectly(memory, asked, show, reading)
    return found or answer


def _as_written(answer: Answer) -> Answer:
    values = (replace(v, text=as_written(v.text, answer.evidence)) for v in answer.values)
    return replace(answer, values=tuple(values))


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
