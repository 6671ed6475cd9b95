"""Gives each sentence of a text its verdict. Nothing is stored."""

import re
from collections.abc import Iterator
from contextlib import suppress

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.abduction.graphs import graph_of
from nelsp.executive.abduction.likely import explained
from nelsp.executive.abduction.search import stems_of
from nelsp.executive.answering.questions import ask
from nelsp.executive.reading.interpreting import Meaning, pass_over
from nelsp.executive.reading.parsing import parser_of
from nelsp.executive.reading.pipeline import Pipeline, credible_parses
from nelsp.executive.results.types import Answer, Claim, Missing, Ruling
from nelsp.executive.workspace.garbage import seldom_collected
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words.sentences import Division, Sentence, divide
from nelsp.logic import formulas as f
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.verdicts import Status
from nelsp.store.records import SourceKind, SourceRecord

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CITATION_MARK = re.compile(r"\[[\d,–\s-]+\]")
_PERSONAL = ("he", "she", "it", "they", "him", "her", "them", "his", "its", "their")
_RULINGS = {Status.YES: Ruling.SUPPORTED, Status.NO: Ruling.CONTRADICTED}


@seldom_collected()
def verify(memory: Memory, text: str | Division, name: str) -> tuple[Claim, ...]:
    """A pronoun refers back within the text, and never to what was read."""
    pipeline = Pipeline(memory, SourceRecord(0, name, SourceKind.TEXT, "", None, Vocabulary()))
    outer, memory.discourse = memory.discourse, pipeline.drafter.discourse
    claims: list[Claim] = []
    try:
        for sentence in (divide(text) if isinstance(text, str) else text).sentences:
            answer = _answer(memory, sentence)
            meaning = _take_in(memory, pipeline, sentence.text)
            if answer.status is Status.UNPARSED and sentence.may_be_title:
                continue
            if _is_asserted(sentence):
                answer = explained(memory, _with_referent(memory, sentence.text, meaning), answer)
            place = name, len(claims) + 1, sentence.line, sentence.column
            claims.append(Claim(*place, sentence.text, _ruling(answer), answer))
    finally:
        memory.discourse = outer
    return tuple(claims)


def _is_asserted(sentence: Sentence) -> bool:
    return not (sentence.unasserted or sentence.text.endswith("?"))


def _answer(memory: Memory, sentence: Sentence) -> Answer:
    answer = ask(memory, sentence.text) if _is_asserted(sentence) else None
    if answer is None or answer.status is Status.FOUND:
        reason = sentence.unasserted or "it is a question"
        return Answer(Status.UNPARSED, missing=(Missing("reason", reason),))
    if answer.status is Status.YES and (asides := tuple(_unproved_asides(sentence.text, answer))):
        return Answer(Status.UNKNOWN, reading=answer.reading, missing=asides)
    return answer


def _unproved_asides(text: str, answer: Answer) -> Iterator[Missing]:
    """The brackets that the reading left out, unless the evidence has the very same."""
    read = stems_of((answer.reading or "").replace("_", " "))
    for aside in _BRACKETS.findall(_CITATION_MARK.sub("", text)):
        graph = graph_of(aside[1:-1])
        words = [word for word in graph.words if word.is_content] if graph else []
        is_read = all(stems_of(f"{word.text} {word.lemma}") & read for word in words)
        if not is_read and not any(aside in cited.text for cited in answer.evidence):
            yield Missing("goal", f"what is said in {aside}")


def _take_in(memory: Memory, pipeline: Pipeline, text: str) -> Meaning | None:
    """Lets later sentences refer back to this one."""
    with suppress(NotUnderstood), memory.consistency.statement_budget():
        for parse in credible_parses(text, parser_of(memory), in_article=False):
            with suppress(NotUnderstood, InputError):
                return pipeline.interpret(parse.form, text)
    pass_over(pipeline.drafter.discourse, text, None, opening=False)
    return None


def _with_referent(memory: Memory, text: str, meaning: Meaning | None) -> str:
    """With a name for its first pronoun, if the meaning has just one thing that it could be."""
    graph = graph_of(text)
    pronoun = next((w for w in graph.words if w.lemma in _PERSONAL), None) if graph else None
    if not (pronoun and meaning):
        return text
    things = set(f.entities(meaning.formula)) - {mention.entity for mention in meaning.mentions}
    names = [memory.names.bearers[thing].name for thing in things if memory.has_name(thing)]
    if len(names) != 1:
        return text
    name = f"{names[0]}'s" if pronoun.tag == "PRP$" else names[0]
    return text[: pronoun.start] + name + text[pronoun.end :]


def _ruling(answer: Answer) -> Ruling:
    if answer.status in _RULINGS:
        return _RULINGS[answer.status]
    if any(explanation.value.text == "no" for explanation in answer.explanations):
        return Ruling.DOUBTFUL
    return Ruling.UNPARSED if answer.status is Status.UNPARSED else Ruling.UNSUPPORTED
