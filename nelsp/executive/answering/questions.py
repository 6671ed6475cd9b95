"""Answers a question in English or in logic."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.answering import indirect
from nelsp.executive.answering.choices import choose, split_options
from nelsp.executive.answering.coincidences import without_coincidences
from nelsp.executive.answering.counts import with_stated_counts
from nelsp.executive.answering.definitions import definition
from nelsp.executive.answering.kind_questions import about_any
from nelsp.executive.answering.name_kinds import kinds_assumed
from nelsp.executive.answering.presuppositions import past_sense
from nelsp.executive.answering.senses import (
    amount_sense,
    in_place,
    object_senses,
    other_senses,
    plain_sense,
    with_dates_in_month,
    with_full_names,
)
from nelsp.executive.answering.settling import denied, screened, settled
from nelsp.executive.entities.marking import Marked, mark_form, mark_formula
from nelsp.executive.reading.parsing import parser_of
from nelsp.executive.results.meanings import in_words
from nelsp.executive.results.presenting import Presenter, rank
from nelsp.executive.results.types import Answer, Missing, Value
from nelsp.executive.workspace.likelihood import estimate
from nelsp.executive.workspace.memory import Memory
from nelsp.language.parsing.parser import Parse
from nelsp.language.reference.anaphora import resolve
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Constant, Entity, Formula
from nelsp.logic.quantities import Quantity
from nelsp.logic.syntax import parse_logic
from nelsp.reasoning.verdicts import Status, Verdict, first_column
from nelsp.translators.normal import normalised
from nelsp.translators.normal.amounts import with_opposite_bound, with_set_as_amount
from nelsp.translators.plain import to_first_order

_Settle = Callable[[Memory, Formula | f.Which, str], Verdict]

_SETTLED = (Status.YES, Status.NO, Status.FOUND)
_PRESENT = re.compile(r"\b(is|are|has|have|now)\b")
_ROUND_NUMBERS = ("dozens", "hundreds", "thousands", "millions")


def ask(memory: Memory, question: str) -> Answer:
    question, options = split_options(question)
    answer = _ask(memory, question)
    if answer.status in (Status.UNKNOWN, Status.UNPARSED) and (other := in_place(question)):
        retried = _ask(memory, other)
        is_better = bool(retried.values) or answer.status is Status.UNPARSED is not retried.status
        answer = retried if is_better else answer
    return choose(memory, answer, options) if options else answer


def _ask(memory: Memory, question: str) -> Answer:
    fault: Exception | None = None
    first: Answer | None = None
    vocabulary = memory.theory.vocabulary
    try:
        for parse in _readings(parser_of(memory).parses(question, fallbacks=True)):
            try:
                form = amount_sense(parse.form, vocabulary) or plain_sense(parse.form)
                answer = definition(memory, form) if _asks_what(question) else None
                answer = answer or _plain_answer(memory, form, settled if first is None else screened)
            except (NotUnderstood, InputError) as error:
                fault = fault or error
                continue
            if answer.status is Status.UNKNOWN:
                answer = next(_in_other_senses(memory, form), answer)
            # That a rival reading has no values says nothing of the first.
            is_empty = answer.status is Status.FOUND and not answer.values
            if answer.status in _SETTLED and (first is None or not is_empty):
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


def _plain_answer(memory: Memory, question: Form, settle: _Settle = screened) -> Answer:
    return _stated_amount(memory, question) or query(memory, question, settle=settle)


def _in_other_senses(memory: Memory, question: Form) -> Iterator[Answer]:
    senses = list(other_senses(question, memory.theory))
    senses += filter(
        None,
        [with_full_names(question, memory.discourse), with_dates_in_month(question, memory.names)],
    )
    for other in (*senses, *object_senses(question, memory.theory)):
        with suppress(NotUnderstood, InputError):
            answer = _plain_answer(memory, other)
            # That the boat is in Kell now does not say where it was bought.
            is_fair = other in senses or len(answer.evidence) == 1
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
    answer = query(memory, counted.adding(Edge("amount", question.without("count"))), settle=screened)
    said = answer.values[0].text if len(answer.values) == 1 else ""
    is_number = any(map(str.isdigit, said)) or said in _ROUND_NUMBERS
    return answer if is_number and "_" not in said else None


def _claimed_amount(memory: Memory, claim: Form) -> Answer | None:
    """After "Ann bought three books", she bought more than two, and not fewer than three."""
    opposite = with_opposite_bound(claim)
    with suppress(NotUnderstood, InputError):
        answer = query(memory, other) if (other := with_set_as_amount(opposite or claim)) else None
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
        return next((a for a in answers if a.values or a.status in (Status.YES, Status.NO)), None)
    return None


def query_text(memory: Memory, text: str) -> Answer:
    return query(memory, parse_logic(text))


def query(
    memory: Memory, logic: Form | Formula | f.Which, unit: str = "", settle: _Settle = settled
) -> Answer:
    """The answer to a logical form or a formula.

    If a name could mean several entities, the likeliest one that gives an answer is taken. `unit`
    is the unit that the values will be converted to.
    """
    if isinstance(logic, Form) and (units := [t for n in logic.nodes() for t in n.targets("unit")]):
        unit = units[0].name if isinstance(units[0], Constant) else ""
        return _in_unit(query(memory, _without_unit(logic), unit, settle), unit)
    question = logic if isinstance(logic, Form) else _closed(logic)
    if not isinstance(question, Form) and (asked := memory.resolver.only_reading(question)):
        return _answer(memory, asked, settled(memory, asked, unit), {}, str(logic))
    answers = list(_answers(memory, question, str(logic), unit, settle))
    best = next((a for a in answers if a.values or a.status in (Status.YES, Status.NO)), answers[0])
    if best.status is Status.NO and answers[0].status is not Status.NO:
        best = answers[0]
    others = tuple(a for a in answers if a is not best and a.status in _SETTLED)
    return replace(best, alternatives=others) if others else best


def is_denied(memory: Memory, claim: Form) -> bool:
    """Whether a quick search shows that the answer is no."""
    return _answers(memory, claim, "", "", denied)[0].status is Status.NO


def _answers(
    memory: Memory,
    logic: Form | Formula | f.Which,
    reading: str,
    unit: str,
    settle: _Settle,
) -> list[Answer]:
    """One for each choice of entities."""

    def answers(question: Formula | f.Which, marked: Marked) -> Iterator[Answer]:
        used = f.entities(question)
        for chosen in memory.resolver.readings(question, marked):
            unknown = (m for m in marked.mentions if chosen[m.entity] not in memory.names.bearers)
            names = {chosen[m.entity]: m.name for m in unknown if m.entity in used}
            asked = with_stated_counts(memory.theory, f.substitute(question, chosen))
            verdict = settle(memory, asked, unit)
            if isinstance(logic, Form):
                verdict = without_coincidences(memory.theory, asked, verdict)
            yield _answer(memory, asked, verdict, names, reading)

    if not isinstance(logic, Form):
        return list(answers(*mark_formula(logic, memory.names)))
    vocabulary, names = memory.theory.vocabulary, memory.names
    resolved = resolve(
        logic.without("hedge"), memory.discourse, vocabulary, lambda n: bool(names.with_name(n))
    )
    form, marked = mark_form(resolved.form, names, memory.resolver.bearers_of, asking=True)
    if not form.has("mood"):  # A statement is judged as its question would be.
        form = form.adding(Edge("mood", f.Symbol("question")))
    normal = normalised(form, vocabulary, marked.names, asks=True)
    question = to_first_order(normal, vocabulary)
    if isinstance(question, f.Which) and not f.free_variables(question.body):
        raise NotUnderstood("it says nothing of what it asks for")
    found = list(answers(question, marked))
    if normal != form and all(answer.status is Status.UNKNOWN for answer in found):
        # A table or a theory file gives a date with no bounds, and a modal verb with its content.
        with suppress(NotUnderstood):
            literal = list(answers(to_first_order(form, vocabulary), marked))
            return literal if any(answer.status in _SETTLED for answer in literal) else found
    return found


def _without_unit(form: Form) -> Form:
    return form.without("unit").map_targets(
        lambda t: _without_unit(t) if isinstance(t, Form) else t
    )


def _in_unit(answer: Answer, unit: str) -> Answer:
    values = []
    for value in answer.values:
        said = Quantity(value.number or Fraction(0), value.unit or "")
        wanted = Quantity(Fraction(1), unit)
        if value.number is None or said.dimension != wanted.dimension:
            raise NotUnderstood(f"{value} cannot be given in {wanted.unit}")
        converted = said.in_unit(wanted.unit)
        values.append(Value(str(converted), converted.value, converted.unit))
    return replace(answer, values=tuple(values), alternatives=())


def _closed(formula: Formula | f.Which) -> Formula | f.Which:
    """Turns a formula with free variables, such as `X`, into a question for their values."""
    letters = f.free_variables(formula)
    if not letters:
        return formula
    if isinstance(formula, f.Which):
        return f.Which(formula.variables, f.Exists(letters, formula.body))
    return f.Which(letters, formula)


def _answer(
    memory: Memory,
    asked: Formula | f.Which,
    verdict: Verdict,
    unknown_names: dict[Entity, str],
    reading: str,
) -> Answer:
    show = Presenter(memory, unknown_names)
    if isinstance(asked, f.Which) and _is_trivial(asked := first_column(asked)):
        verdict = Verdict(Status.UNKNOWN)
    if verdict.proofs:
        answer = show.settled(verdict, reading)
        kinds = (f"{in_words(memory, fact)}." for fact in kinds_assumed(verdict))
        answer = replace(answer, assumptions=(*answer.assumptions, *dict.fromkeys(kinds)))
    else:
        answer = _unsettled(verdict, show, memory, unknown_names, reading)
    if not unknown_names:
        answer = indirect.improved(memory, asked, answer, show)
    is_open = answer.status is Status.UNKNOWN or (
        answer.status is Status.FOUND and not answer.complete
    )
    if not (is_open and (guess := estimate(memory, asked, verdict.values))):
        return answer
    return replace(
        answer,
        probability=1.0 if answer.values else guess.probability,
        likely=tuple((show.value(term), p) for term, p in guess.likely),
        likeliest=tuple(sorted(map(show.value, guess.likeliest), key=rank)),
    )


def _is_trivial(question: f.Which) -> bool:
    """Whether its only answer would be the name in it, as with "What is Ohio?"."""
    match question.body:
        case f.Compare("=", f.Variable(), Entity()) | f.Compare("=", Entity(), f.Variable()):
            return True
    # "What nationality are Ann and Bo?" does not ask for something that is both.
    equations = (part for part in f.conjuncts(question.body) if isinstance(part, f.Compare))
    return (
        sum(
            part.operator == "="
            and bool(f.entities(part))
            and question.variables[0] in f.children(part)
            and not f.has_part(part, f.Aggregate)
            for part in equations
        )
        > 1
    )


def _unsettled(
    verdict: Verdict,
    show: Presenter,
    memory: Memory,
    unknown_names: dict[Entity, str],
    reading: str,
) -> Answer:
    names = (
        Missing("name", name, tuple(memory.names.near(name))) for name in unknown_names.values()
    )
    goals = (
        Missing(
            "goal",
            in_words(memory, goal, verdict.open_goals, unknown_names),
            tuple(str(show.value(e)) for e in f.entities(goal)),
            show.text(goal),
        )
        for goal in verdict.open_goals
    )
    return Answer(verdict.status, reading=reading, missing=(*names, *goals))
