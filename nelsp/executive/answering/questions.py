"""Answers a question in English, by trying its readings and their senses in turn."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.answering.choices import choose, split_options
from nelsp.executive.answering.definitions import definition
from nelsp.executive.answering.kind_questions import about_any, is_stand_in
from nelsp.executive.answering.presuppositions import past_sense
from nelsp.executive.answering.queries import SETTLED, Settle, by_exclusion, query
from nelsp.executive.answering.senses import (
    object_senses,
    other_senses,
    with_dates_in_month,
    with_full_names,
    with_greater_amount,
)
from nelsp.executive.answering.settling import screened, settled
from nelsp.executive.answering.spellings import with_stated_names
from nelsp.executive.answering.usual_senses import (
    amount_sense,
    in_place,
    plain_sense,
    uninverted,
    without_qualifier,
)
from nelsp.executive.entities.names import is_description
from nelsp.executive.reading.parsing import parser_of
from nelsp.executive.results.types import Answer, Missing
from nelsp.executive.workspace.memory import Memory
from nelsp.language.parsing.parser import Parse
from nelsp.logic.forms import Edge, Form
from nelsp.reasoning.verdicts import Status
from nelsp.translators.normal.amounts import with_opposite_bound, with_set_as_amount

_PRESENT = re.compile(r"\b(is|are|has|have|now)\b")
_MERE = re.compile(r"\b(only|just|merely|simply) an?\b", re.IGNORECASE)
_OPEN = (Status.UNKNOWN, Status.UNPARSED)
_ROUND_NUMBERS = ("dozens", "hundreds", "thousands", "millions")


def ask(memory: Memory, question: str) -> Answer:
    question, options = split_options(question)
    answer = _in_any_way(memory, question, with_wording=not options)
    if answer.status in _OPEN and (parts := without_qualifier(question)):
        answer = _of_qualified(memory, *parts, answer)
    if answer.status in _OPEN and memory.theory.classical and memory.background:
        answer = _with_other_spelling(memory, question, answer) if not options else answer
    is_described = answer.values and all(is_description(value.text) for value in answer.values)
    mere = _MERE.search(question) if answer.status is Status.YES else None
    if is_described or mere:
        answer = _reconsidered(memory, question, answer)
    if mere and answer and not any(_MERE.search(sentence.text) for sentence in answer.evidence):
        # "Only an actress" is read as "an actress", which is too little for a claim.
        unmet = Missing("goal", f'what "{mere[1]}" adds')
        answer = Answer(Status.UNKNOWN, reading=answer.reading, missing=(unmet,))
    return choose(memory, answer, options) if options else answer


def _in_any_way(memory: Memory, question: str, *, with_wording: bool = True) -> Answer:
    forms: list[Form] = []
    answer = _ask(memory, uninverted(question, memory.names.is_name) or question, forms)
    if answer.status in _OPEN and (other := in_place(question)):
        retried = _ask(memory, other, forms)
        is_better = bool(retried.values) or answer.status is Status.UNPARSED is not retried.status
        answer = retried if is_better else answer
    if answer.status not in _OPEN or not (memory.theory.classical and memory.background):
        return answer
    renamed = [with_stated_names(memory, form) for form in forms[:2]]
    for form, assumptions in (pair for pair in renamed if pair[1]):
        with suppress(NotUnderstood, InputError):
            found = _plain_answer(memory, form)
            if found.status is Status.UNKNOWN:
                found = next(_in_other_senses(memory, form, {form}), found)
            if found.values or found.status in (Status.YES, Status.NO):
                return _assuming(found, assumptions)
    from nelsp.executive.answering.entailment.asking import by_wording  # late: it slows start-up

    if with_wording and (entailed := by_wording(memory, question, answer.reading)) is not None:
        return entailed
    for form, assumptions in renamed:
        with suppress(NotUnderstood, InputError):
            if (excluded := by_exclusion(memory, form)) is not None:
                return _assuming(excluded, assumptions)
    return answer


def _reconsidered(memory: Memory, question: str, answer: Answer) -> Answer:
    from nelsp.executive.answering.entailment.asking import reconsidered  # late, as below

    is_on = memory.theory.classical and memory.background
    return reconsidered(memory, question, answer) if is_on else answer


def _with_other_spelling(memory: Memory, question: str, unsettled: Answer) -> Answer:
    from nelsp.executive.answering.entailment.slips import respelled  # late: it slows start-up

    if (other := respelled(memory, question)) is None:
        return unsettled
    answer = _in_any_way(memory, other[0])
    is_told = answer.values or answer.status in (Status.YES, Status.NO)
    return _assuming(answer, other[1]) if is_told else unsettled


def _of_qualified(memory: Memory, question: str, qualifier: str, unsettled: Answer) -> Answer:
    """ "Tides (2005 film) won" says that Tides is a 2005 film, and that it won."""
    kind = _in_any_way(memory, qualifier)
    if kind.status is not Status.YES:
        return unsettled
    answer = _in_any_way(memory, question)
    if answer.status not in SETTLED:
        return unsettled
    evidence = tuple(dict.fromkeys((*answer.evidence, *kind.evidence)))
    proofs = tuple(proof.after(kind.proofs[0]) for proof in answer.proofs)
    return _assuming(replace(answer, proofs=proofs, evidence=evidence), kind.assumptions)


def _assuming(answer: Answer, assumptions: Iterable[str]) -> Answer:
    return replace(answer, assumptions=tuple(dict.fromkeys((*answer.assumptions, *assumptions))))


def _ask(memory: Memory, question: str, forms: list[Form]) -> Answer:
    """Adds to `forms` the readings that are left open."""
    fault: Exception | None = None
    first: Answer | None = None
    vocabulary, tried = memory.theory.vocabulary, set[Form]()
    try:
        for parse in _readings(parser_of(memory).parses(question, fallbacks=True)):
            try:
                form = amount_sense(parse.form, vocabulary) or plain_sense(parse.form)
                answer = definition(memory, form) if _asks_what(question) else None
                answer = answer or _plain_answer(
                    memory, form, settled if first is None else screened
                )
            except (NotUnderstood, InputError) as error:
                fault = fault or error
                continue
            if answer.status is Status.UNKNOWN:
                tried.add(form)
                forms.append(form)
                answer = next(_in_other_senses(memory, form, tried), answer)
            # That a rival reading has no values says nothing of the first.
            is_empty = answer.status is Status.FOUND and not answer.values
            if answer.status in SETTLED and (first is None or not is_empty):
                return answer
            reported = {missing.text for missing in answer.missing}
            words = (
                Missing("word", w) for w in parse.unknown_words if w not in reported and w.islower()
            )
            if first is None:
                first = replace(answer, missing=(*words, *answer.missing))
            if answer.status is not Status.UNKNOWN:
                break
    except NotUnderstood as error:
        fault = fault or error
    if first is None:
        return Answer(Status.UNPARSED, missing=(Missing("reason", str(fault)),))
    return first


def _plain_answer(memory: Memory, question: Form, settle: Settle = screened) -> Answer:
    return _stated_amount(memory, question) or query(memory, question, settle=settle)


def _in_other_senses(memory: Memory, question: Form, tried: set[Form]) -> Iterator[Answer]:
    """But for those in `tried`, to which it adds. Two parses have many in common."""
    senses = list(other_senses(question, memory.theory))
    dated = with_dates_in_month(question, memory.names)
    senses += filter(None, [with_full_names(question, memory.discourse), dated])
    for other in (*senses, *object_senses(question, memory.theory)):
        if other in tried:
            continue
        tried.add(other)
        with suppress(NotUnderstood, InputError):
            answer = _plain_answer(memory, other)
            # That the boat is in Kell now does not say where it was bought.
            is_fair = other in senses or len(answer.evidence) == 1
            # A month has more days than those that were mentioned.
            is_fair &= other is not dated or answer.status is not Status.NO
            if is_fair and (answer.values or answer.status in (Status.YES, Status.NO)):
                yield answer
    for indirectly in (_claimed_amount, _said_in_passing, _said_of_any, _in_the_past):
        if (found := indirectly(memory, question)) is not None:
            yield found


def _asks_what(question: str) -> bool:
    return re.match(r"\s*what (is|are) (?!the |all |some )", question.lower()) is not None


def _readings(parses: Iterable[Parse]) -> Iterator[Parse]:
    """A wh-question presupposes an answer, so if one parse gives none, the next is tried.

    Other questions get no second sense, but only the composer's wording beside the grammar's.
    """
    sources: list[bool] = []
    for parse in parses:
        asks_which = any(node.concept("det") == "which" for node in parse.form.nodes())
        is_derived = parse.derivation is not None
        if asks_which or (is_derived not in sources and (not sources or parse.is_full)):
            yield parse
        sources.append(is_derived)
        if not asks_which and len({*sources}) > 1:
            return


def _stated_amount(memory: Memory, question: Form) -> Answer | None:
    """After "Ann bought three books", the books are one thing that has an amount."""
    counted = question.target("count")
    if not isinstance(counted, Form) or question.concept("det") != "which":
        return None
    answer = query(
        memory, counted.adding(Edge("amount", question.without("count"))), settle=screened
    )
    said = answer.values[0].text if len(answer.values) == 1 else ""
    is_number = any(map(str.isdigit, said)) or said in _ROUND_NUMBERS
    return answer if is_number and "_" not in said else None


def _claimed_amount(memory: Memory, claim: Form) -> Answer | None:
    """After "Ann bought three books", she bought more than two, and not fewer than three."""
    greater = with_greater_amount(claim)
    opposite = greater or with_opposite_bound(claim)
    other = greater or with_set_as_amount(opposite or claim)
    with suppress(NotUnderstood, InputError):
        answer = query(memory, other) if other else None
        if answer and answer.status is Status.YES:
            return replace(answer, status=Status.NO, probability=0.0) if opposite else answer
    return None


def _said_in_passing(memory: Memory, claim: Form) -> Answer | None:
    """After "Ann, a chemist, was born in Kell", she was a chemist."""
    is_plain = not claim.without("type", "arg1", "arg2", "tense", "mood").edges
    is_past = claim.concept() == "be" and claim.concept("tense") == "past"
    if not (is_plain and is_past) or any(n.negations or n.has("time") for n in claim.nodes()):
        return None
    with suppress(NotUnderstood, InputError):
        answer = query(memory, claim.without("tense"))
        is_tenseless = not any(_PRESENT.search(sentence.text) for sentence in answer.evidence)
        return answer if answer.status is Status.YES and is_tenseless else None
    return None


def _in_the_past(memory: Memory, question: Form) -> Answer | None:
    with suppress(NotUnderstood, InputError):
        if (sense := past_sense(memory, question)) and (answer := query(memory, sense[0])).values:
            return replace(answer, assumptions=(*answer.assumptions, sense[1]))
    return None


def _said_of_any(memory: Memory, question: Form) -> Answer | None:
    with suppress(NotUnderstood, InputError), about_any(memory, question) as questions:
        answers = (_plain_answer(memory, other) for other in questions)
        told = (a for a in answers if a.evidence and not any(map(is_stand_in, a.values)))
        return next((a for a in told if a.values or a.status in (Status.YES, Status.NO)), None)
    return None
