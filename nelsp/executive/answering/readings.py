"""Answers a question by its formulas, trying its readings and their senses in turn."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.answering.definitions import definition
from nelsp.executive.answering.foreign_words import has_foreign_word
from nelsp.executive.answering.kind_questions import about_any, is_stand_in
from nelsp.executive.answering.presuppositions import past_sense
from nelsp.executive.answering.queries import SETTLED, Settle, query
from nelsp.executive.answering.senses import (
    object_senses,
    other_senses,
    with_dates_in_month,
    with_full_names,
    with_greater_amount,
)
from nelsp.executive.answering.settling import screened, settled
from nelsp.executive.answering.usual_senses import (
    amount_sense,
    plain_sense,
)
from nelsp.executive.reading.parsing import parser_of
from nelsp.executive.results.types import Answer, Missing
from nelsp.executive.workspace.memory import Memory
from nelsp.language.parsing.parser import Parse
from nelsp.language.reference.descriptions import with_owners
from nelsp.logic.forms import Edge, Form
from nelsp.reasoning.verdicts import Status
from nelsp.translators.normal.amounts import with_opposite_bound, with_set_as_amount

_PRESENT = re.compile(r"\b(is|are|has|have|now)\b")
_OPENS_WITH_WH = re.compile(r"\s*(what|which|who|whom|whose|when|where|why|how) [^,]*\?\s*", re.I)
_DENIAL = re.compile(r"\b(not|never|no)\b|n't\b")
_ROUND_NUMBERS = ("dozens", "hundreds", "thousands", "millions")


def by_readings(memory: Memory, question: str, forms: list[Form], *, is_wh: bool = False) -> Answer:
    """Adds to `forms` the readings that are left open. With `is_wh`, it surely asks for values."""
    is_wh = is_wh or _OPENS_WITH_WH.fullmatch(question) is not None
    fault: Exception | None = None
    first: Answer | None = None
    vocabulary, tried, is_hopeless = memory.theory.vocabulary, set[Form](), False
    try:
        for parse in _readings(parser_of(memory).parses(question, fallbacks=True)):
            try:
                if is_wh and not _asks_which(parse.form):
                    raise NotUnderstood("it is unclear what it asks for")
                form = with_owners(parse.form, question, vocabulary)
                form = amount_sense(form, vocabulary) or plain_sense(form)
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
                is_hopeless = first is None and has_foreign_word(memory, form)
            if answer.status is Status.UNKNOWN and not is_hopeless:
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
            if answer.status is not Status.UNKNOWN or is_hopeless:
                break
    except NotUnderstood as error:
        fault = fault or error
    if first is None:
        return Answer(Status.UNPARSED, missing=(Missing("reason", str(fault)),))
    return first


def by_form(memory: Memory, form: Form) -> Answer:
    """As it stands, or else in another sense."""
    answer = _plain_answer(memory, form)
    is_unknown = answer.status is Status.UNKNOWN
    return next(_in_other_senses(memory, form, {form}), answer) if is_unknown else answer


def is_told(answer: Answer) -> bool:
    """Whether it has values, or is yes or no."""
    return bool(answer.values) or answer.status in (Status.YES, Status.NO)


def _plain_answer(memory: Memory, question: Form, settle: Settle = screened) -> Answer:
    answer = _stated_amount(memory, question) or query(memory, question, settle=settle)
    if answer.status is Status.NO and _asks_for_naming(question) and not _denies_naming(answer):
        return Answer(Status.UNKNOWN, reading=answer.reading)
    return answer


def _asks_for_naming(question: Form) -> bool:
    said = question.target("arg2")
    return question.concept() == "be" and isinstance(said, Form) and said.has("named")


def _denies_naming(answer: Answer) -> bool:
    """Two names are taken for two things, but that does not show that Ann is never called Pip."""
    return any(_DENIAL.search(sentence.text) for sentence in answer.evidence)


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
            if is_fair and is_told(answer):
                yield answer
    for indirectly in (_claimed_amount, _said_in_passing, _said_of_any, _in_the_past):
        if (found := indirectly(memory, question)) is not None:
            yield found


def _asks_what(question: str) -> bool:
    return re.match(r"\s*what (is|are) (?!the |all |some )", question.lower()) is not None


def _asks_which(form: Form) -> bool:
    return any(node.concept("det") == "which" for node in form.nodes())


def _readings(parses: Iterable[Parse]) -> Iterator[Parse]:
    """A wh-question presupposes an answer, so if one parse gives none, the next is tried.

    Other questions get no second sense, but only the composer's wording beside the grammar's.
    """
    sources: list[bool] = []
    for parse in parses:
        asks_which = _asks_which(parse.form)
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
    asked = counted.adding(Edge("amount", question.without("count")))
    answer = query(memory, asked, settle=screened)
    clause = asked.target("such")
    if not answer.values and isinstance(clause, Form) and (place := clause.target("in")):
        # After "employs 50 people in Rome", it may be the people that are in Rome.
        moved = asked.without("such").adding(Edge("such", clause.without("in")), Edge("in", place))
        answer = query(memory, moved, settle=screened)
        if len(answer.evidence) > 1:
            return None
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
        return next(filter(is_told, told), None)
    return None
