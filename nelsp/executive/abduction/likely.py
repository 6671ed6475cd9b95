"""Adds to an answer what is likely but not proved, and the sentences that a user should see."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.abduction.alignment import Alignment, Passage
from nelsp.executive.abduction.articles import topics_of
from nelsp.executive.abduction.choosing import Option, likeliest, options_for
from nelsp.executive.abduction.claims import weighed
from nelsp.executive.abduction.constraints import can_answer
from nelsp.executive.abduction.costs import Phrase, candidates, cheapest, shipped_costs
from nelsp.executive.abduction.graphs import graph_of
from nelsp.executive.abduction.hypotheses import problem_for
from nelsp.executive.abduction.paraphrases import Rule
from nelsp.executive.abduction.questions import Question, question_of
from nelsp.executive.abduction.retrieval import (
    Match,
    is_believed,
    matches_of,
    rules_to,
    stored_hits,
)
from nelsp.executive.abduction.search import Hit, stems_of
from nelsp.executive.abduction.spans import has_spans
from nelsp.executive.answering.queries import is_denied
from nelsp.executive.results.citations import Citations
from nelsp.executive.results.flat_proofs import checked_proof
from nelsp.executive.results.types import Answer, Explanation, Sentence, Skipped, Value
from nelsp.executive.workspace.memory import Memory
from nelsp.logic.forms import Edge, Form, Target
from nelsp.logic.formulas import Constant
from nelsp.logic.syntax import parse_logic
from nelsp.reasoning.verdicts import Status
from nelsp.store.records import Standing

LEAST_PROBABILITY, LEAST_FOR_OTHERS = 0.03, 0.15
"""Less likely answers are not given: the best one, and those after it."""
LEAST_BEARING = 0.6
"""A skipped or disputed sentence bears on a question if it has this share of its words."""


def explained(memory: Memory, text: str, answer: Answer) -> Answer:
    """Its status and values stay as they are, and so does an estimate of the induced theories."""
    theory = memory.theory
    has_time = theory.budget.seconds_left > 0
    is_cut_off = answer.status is Status.UNDECIDED and not answer.values and has_time
    is_open = (
        answer.status in (Status.UNKNOWN, Status.UNPARSED) or is_cut_off
    ) and theory.classical
    if not (is_open or answer.disputed) or (graph := graph_of(text)) is None:
        return answer
    question = question_of(graph)
    if not is_open:
        return replace(answer, disputed=tuple(s for s in answer.disputed if _bears(s, question)))
    hits, citations = stored_hits(memory, question), Citations(memory.tables)
    records = {hit: memory.tables.sentence(hit.number) for hit in hits}
    unused = (hit for hit, r in records.items() if r.reason or r.status is Standing.DISPUTED)
    answer = _with_pointers(answer, matches_of(memory, question, unused), citations)
    believed = [hit for hit, record in records.items() if is_believed(record)]
    if answer.likely or not (believed or question.slot is not None):
        return answer
    if question.slot is None:
        if answer.probability is not None:
            return answer
        return _with_probability(answer, matches_of(memory, question, believed), citations)
    found = tuple(_explanations(memory, answer, _rated(memory, question, believed), citations))
    if not found:
        return answer
    likely = tuple((explanation.value, explanation.probability) for explanation in found)
    return replace(answer, likely=likely, probability=likely[0][1], explanations=found)


def _bears(sentence: Sentence, question: Question) -> bool:
    """For one that disputes the evidence, so that its pronouns mean what the question names."""
    graph, context = graph_of(sentence.text), stems_of(question.graph.text)
    return not graph or _shares_enough(Alignment(question, Passage(0, graph, context, 0)))


def _shares_enough(alignment: Alignment) -> bool:
    return bool(alignment.question.weights @ alignment.likeness.max(1) >= LEAST_BEARING)


def _with_pointers(answer: Answer, matches: Sequence[Match], citations: Citations) -> Answer:
    disputed, unread = [], []
    for match in (match for match in matches if _shares_enough(match.alignment)):
        sentence = citations.sentence(match.alignment.passage.number)
        if match.record.status is Standing.DISPUTED:
            disputed.append(sentence)
        elif match.record.reason:
            unread.append(Skipped(**asdict(sentence), reason=match.record.reason))
    return replace(answer, disputed=tuple(disputed), unread=tuple(unread))


def _with_probability(answer: Answer, matches: Sequence[Match], citations: Citations) -> Answer:
    if (weighing := weighed(matches)) is None:
        return answer
    alignment, objection = weighing.match.alignment, weighing.objection
    sentence, problem = citations.sentence(alignment.passage.number), problem_for(alignment)
    conclusion = f"So the sentence is about what is asked, and {objection or 'bears it out'}."
    hypotheses = [*dict.fromkeys(hypothesis.words for hypothesis in problem.hypotheses)]
    hypotheses += [f"it cannot be both ways: {objection}"] if objection else []
    explanation = Explanation(
        Value("no" if objection else "yes"),
        weighing.probability,
        tuple(hypotheses),
        (sentence,),
        checked_proof(problem, sentence, conclusion),
    )
    chance = 1 - weighing.probability if objection else weighing.probability
    return replace(answer, probability=chance, explanations=(explanation,))


def _rated(memory: Memory, question: Question, hits: Sequence[Hit]) -> list[tuple[Option, float]]:
    """The best phrases, each with its probability."""
    if topics := topics_of(memory, question):
        options = options_for(memory, question, topics, rules_to(memory, question), hits)
        return list(likeliest(options)) if options else []
    model, matches = shipped_costs(), matches_of(memory, question, hits)
    alignments = [m.alignment for m in matches if has_spans(m.alignment.passage.graph)]
    best = cheapest(candidates(alignments), model) if alignments else ()
    return [(Option(phrase, {}, None), model.probability(measures)) for phrase, measures in best]


def _explanations(
    memory: Memory, answer: Answer, rated: Sequence[tuple[Option, float]], citations: Citations
) -> Iterator[Explanation]:
    """The likeliest first."""
    least = LEAST_PROBABILITY
    for (phrase, _, rule), chance in sorted(rated, key=lambda pair: -pair[1]):
        if chance < least or not can_answer(phrase):
            continue
        if not _is_refuted(memory, answer.reading, phrase):
            sentence = citations.sentence(phrase.alignment.passage.number)
            problem, least = problem_for(phrase.alignment, phrase), LEAST_FOR_OTHERS
            proof = checked_proof(problem, sentence, f"So the answer is {phrase.text}.")
            hypotheses = tuple(dict.fromkeys(hypothesis.words for hypothesis in problem.hypotheses))
            hypotheses += (_rule_in_words(*rule, citations),) if rule else ()
            yield Explanation(Value(phrase.text), chance, hypotheses, (sentence,), proof)


def _rule_in_words(pattern: str, rule: Rule, citations: Citations) -> str:
    """A supporting sentence is a stored one, or one of the Simple English Wikipedia."""
    sentences = (citations.sentence(n) if isinstance(n, int) else n for n in rule.support)
    places = (f"{s.source}:{s.position}" if isinstance(s, Sentence) else str(s) for s in sentences)
    return (
        f"'{pattern}' gives '{rule.goal}' here, as it did in {rule.held} of {rule.tried} cases"
        f" (see {' and '.join(dict.fromkeys(places))})"
    )


def _is_refuted(memory: Memory, reading: str | None, phrase: Phrase) -> bool:
    """By its own sentence, or by the theory once the name is put in the question's gap."""
    if phrase.alignment.denies_verb:
        return True
    if reading and memory.names.is_name(phrase.text):
        with suppress(InputError, NotUnderstood):
            if isinstance(form := parse_logic(reading), Form):
                return is_denied(memory, _filled(form, phrase.text))
    return False


def _filled(form: Form, name: str) -> Form:
    def fill(target: Target) -> Target:
        return _filled(target, name) if isinstance(target, Form) else target

    if form.concept("det") == "which":
        return form.without("det").adding(Edge("name", Constant(name)))
    return form.map_targets(fill)
