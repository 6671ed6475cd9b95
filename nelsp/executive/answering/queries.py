"""Answers a logical form or a formula."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from nelsp.errors import NotUnderstood
from nelsp.executive.answering import indirect
from nelsp.executive.answering.coincidences import without_coincidences
from nelsp.executive.answering.counts import with_stated_counts
from nelsp.executive.answering.exclusions import exclusions
from nelsp.executive.answering.homes import by_homes
from nelsp.executive.answering.name_kinds import kinds_assumed
from nelsp.executive.answering.nearest import nearest_places
from nelsp.executive.answering.passing_denials import without_passing_denials
from nelsp.executive.answering.rates import with_rates
from nelsp.executive.answering.settling import as_written, denied, screened, settled
from nelsp.executive.entities.marking import Marked, mark_form, mark_formula
from nelsp.executive.results.meanings import in_words
from nelsp.executive.results.presenting import Presenter, rank
from nelsp.executive.results.types import Answer, Missing, Value
from nelsp.executive.workspace.likelihood import estimate
from nelsp.executive.workspace.memory import Memory, represented
from nelsp.language.reference.anaphora import resolve
from nelsp.logic import formulas as f
from nelsp.logic.forms import Edge, Form
from nelsp.logic.formulas import Constant, Entity, Formula
from nelsp.logic.quantities import Quantity
from nelsp.logic.syntax import parse_logic
from nelsp.reasoning.proofs import steps_of
from nelsp.reasoning.verdicts import Status, Verdict, first_column
from nelsp.translators.normal import normalised
from nelsp.translators.plain import to_first_order

Settle = Callable[[Memory, Formula | f.Which, str], Verdict]
Knowledge = Callable[[Memory, Formula | f.Which, Mapping[Entity, str]], Mapping[Formula, str]]
"""For a question and its unknown names, it gives formulas, each with its assumption in words."""
SETTLED = (Status.YES, Status.NO, Status.FOUND)


def query_text(memory: Memory, text: str) -> Answer:
    cut_short = memory.theory.searches_cut_short
    answer = query(memory, parse_logic(text))
    return answer if memory.theory.searches_cut_short == cut_short else after_a_cut_off(answer)


def after_a_cut_off(answer: Answer) -> Answer:
    """A search for a less likely reading or namesake might have found an answer, had it ended."""
    return replace(answer, status=Status.UNDECIDED) if answer.status is Status.UNKNOWN else answer


def query(
    memory: Memory, logic: Form | Formula | f.Which, unit: str = "", settle: Settle = settled
) -> Answer:
    """The answer to a logical form or a formula.

    If a name could mean several entities, the likeliest one that gives an answer is taken. `unit`
    is the unit that the values will be converted to.
    """
    if isinstance(logic, Form) and (units := [t for n in logic.nodes() for t in n.targets("unit")]):
        unit = units[0].name if isinstance(units[0], Constant) else ""
        plain = logic.map_nodes(lambda node: node.without("unit"))
        return _in_unit(query(memory, plain, unit, settle), unit)
    question = logic if isinstance(logic, Form) else _closed(logic)
    if not isinstance(question, Form) and (asked := memory.resolver.only_reading(question)):
        return _answer(memory, asked, as_written(memory, asked, unit), {}, str(logic))
    answered = _answers(memory, question, str(logic), unit, settle)
    answers, may_mean = list(answered.values()), memory.resolver.namesakes.may_mean
    meant = (a for asked, a in answered.items() if may_mean(asked, next(iter(answered))))
    # A claim that is true of one bearer is not denied for being false of a namesake.
    best = next((a for a in meant if a.values or a.status is Status.YES), answers[0])
    others = tuple(a for a in answers if a is not best and a.status in SETTLED)
    return replace(best, alternatives=others) if others else best


def is_denied(memory: Memory, claim: Form) -> bool:
    """Whether a quick search shows that the answer is no."""
    _, marked, question, _ = _translated(memory, claim)
    asked, _ = next(_resolved(memory, question, marked))
    return without_passing_denials(memory, asked, denied(memory, asked)).status is Status.NO


def _answers(
    memory: Memory,
    logic: Form | Formula | f.Which,
    reading: str,
    unit: str,
    settle: Settle,
) -> dict[Formula | f.Which, Answer]:
    """For the formula with each choice of entities, the likeliest first."""
    theory = memory.theory

    def answers(
        question: Formula | f.Which, marked: Marked
    ) -> Iterator[tuple[Formula | f.Which, Answer]]:
        for n, (asked, names) in enumerate(_resolved(memory, question, marked)):
            with theory.budget.for_other_reading() if n else nullcontext():
                verdict = (screened if n and settle is settled else settle)(memory, asked, unit)
            present = _english_answer if isinstance(logic, Form) else _answer
            yield asked, present(memory, asked, verdict, names, reading)

    if not isinstance(logic, Form):
        return dict(answers(*mark_formula(logic, memory.names)))
    form, marked, question, is_literal = _translated(memory, logic)
    if isinstance(question, f.Which) and not f.free_variables(question.body):
        raise NotUnderstood("it says nothing of what it asks for")
    found = dict(answers(question, marked))
    is_open = all(answer.status is Status.UNKNOWN for answer in found.values())
    if is_open and (listed := by_homes(theory, question)) != question:
        other = dict(answers(listed, marked))
        if any(answer.status in SETTLED for answer in other.values()):
            return other
    if is_open and not is_literal:
        # A table or a theory file gives a date with no bounds, and a modal verb with its content.
        with suppress(NotUnderstood):
            literal = dict(answers(to_first_order(form, memory.theory.vocabulary), marked))
            return literal if any(a.status in SETTLED for a in literal.values()) else found
    return found


def by_exclusion(memory: Memory, claim: Form) -> Answer | None:
    """No, if a stated value leaves no room for a claimed one. For a denial, yes."""
    if claim.has("hedge") or any(node.concept("det") == "which" for node in claim.nodes()):
        return None
    form, marked, question, _ = _translated(memory, claim)
    asked, names = next(_resolved(memory, question, marked))
    if isinstance(asked := represented(asked, memory), f.Which):
        return None
    said = asked.body if isinstance(asked, f.Not) else asked
    nouns = {node.concept() for node in form.nodes()}
    for stated, claimed, assumption in islice(exclusions(memory, said, names, nouns), 1):
        verdict = settled(
            memory,
            asked,
            given=[f.Implies(stated, f.Not(f.exists(f.free_variables(claimed), claimed)))],
        )
        if verdict.status in (Status.YES, Status.NO):
            answer = Presenter(memory, names).settled(verdict, str(claim))
            return replace(answer, assumptions=(*answer.assumptions, assumption))
    return None


def by_granting(memory: Memory, form: Form, sources: Iterable[Knowledge]) -> Answer | None:
    """With what these know beyond the texts. An answer must still rest on a sentence."""
    _, marked, question, _ = _translated(memory, form)
    choices = list(_resolved(memory, question, marked))
    # A name that no text has may be short for one that a text has.
    asked, names = choices[-1] if choices[0][1] else choices[0]
    asked = represented(asked, memory)
    granted = {x: words for source in sources for x, words in source(memory, asked, names).items()}
    if not granted:
        return None
    with memory.theory.budget.for_other_reading():
        verdict = settled(memory, asked, given=[*granted])
    cited = ({n for n in proof.statements() if n > 0} for proof in verdict.proofs)
    is_read = all(numbers - memory.theory.background for numbers in cited)
    if not (is_read and (verdict.values or verdict.status in (Status.YES, Status.NO))):
        return None
    verdict = verdict._replace(complete=not verdict.values)
    answer = _english_answer(memory, asked, verdict, names, str(form))
    used = (granted.get(step.conclusion) for step in steps_of(verdict.proofs) if step.statement)
    assumptions = tuple(dict.fromkeys((*answer.assumptions, *filter(None, used))))
    return replace(answer, assumptions=assumptions) if answer.proofs else None


class _Translated(NamedTuple):
    """A question with a placeholder for each name."""

    form: Form
    marked: Marked
    formula: Formula | f.Which
    is_literal: bool
    """It has no time, amount or modal verb that the formula spells out."""


def _translated(memory: Memory, question: Form) -> _Translated:
    vocabulary, names = memory.theory.vocabulary, memory.names
    resolved = resolve(
        question.without("hedge"), memory.discourse, vocabulary, lambda n: bool(names.with_name(n))
    )
    form, marked = mark_form(resolved.form, names, memory.resolver.bearers_of, asking=True)
    if not form.has("mood"):  # A statement is judged as its question would be.
        form = form.adding(Edge("mood", f.Symbol("question")))
    normal = normalised(form, vocabulary, marked.names, asks=True)
    return _Translated(form, marked, to_first_order(normal, vocabulary), normal == form)


def _resolved(
    memory: Memory, question: Formula | f.Which, marked: Marked
) -> Iterator[tuple[Formula | f.Which, dict[Entity, str]]]:
    used = f.entities(question)
    for chosen in memory.resolver.readings(question, marked):
        unknown = (m for m in marked.mentions if chosen[m.entity] not in memory.names.bearers)
        names = {chosen[m.entity]: m.name for m in unknown if m.entity in used}
        yield with_stated_counts(memory.theory, f.substitute(question, chosen)), names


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


def _english_answer(
    memory: Memory,
    asked: Formula | f.Which,
    verdict: Verdict,
    unknown_names: dict[Entity, str],
    reading: str,
) -> Answer:
    """Without what holds of the formulas, but not of the sentences that they stand for."""
    verdict = without_passing_denials(memory, asked, without_coincidences(memory, asked, verdict))
    verdict = nearest_places(memory.theory, asked, verdict)
    answer = _answer(memory, asked, verdict, unknown_names, reading)
    return with_rates(memory.theory, asked, verdict, answer, Presenter(memory, unknown_names))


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
        if memory.background and (kinds := kinds_assumed(verdict)):
            said = dict.fromkeys(f"{in_words(memory, fact)}." for fact in kinds)
            answer = replace(answer, assumptions=(*answer.assumptions, *said))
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
        case f.Not(body) if not f.parts_of(body, (f.Atom, f.Aggregate, f.Extreme)):
            return True  # Nearly everything is not Ohio.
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
