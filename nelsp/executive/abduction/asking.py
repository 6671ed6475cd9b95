"""Answers a user's question: what is proved, and then what is likely."""

from nelsp.executive.abduction.likely import explained
from nelsp.executive.answering import questions as answering
from nelsp.executive.answering.choices import split_options
from nelsp.executive.results.types import Answer, Missing
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words.sentences import split_sentences
from nelsp.reasoning.verdicts import Status

_SEVERAL = "it has several sentences; ask one at a time, or use verify to check a text"


def ask(memory: Memory, question: str) -> Answer:
    stem, _ = split_options(question)
    if len(split_sentences(" ".join(stem.split()))) > 1:
        return Answer(Status.UNPARSED, missing=(Missing("reason", _SEVERAL),))
    return with_likely(memory, question, answering.ask(memory, question))


def with_likely(memory: Memory, question: str, answer: Answer) -> Answer:
    return explained(memory, " ".join(split_options(question)[0].split()), answer)
