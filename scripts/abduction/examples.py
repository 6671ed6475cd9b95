"""Turns questions on paragraphs into the examples that train.py learns from."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nelsp.executive.abduction.alignment import Alignment
from nelsp.executive.abduction.costs import Candidates, Phrase, candidates
from nelsp.executive.abduction.graphs import Graph, graph_of
from nelsp.executive.abduction.questions import Question, question_of
from nelsp.executive.abduction.search import SentenceIndex, Stored, hits_for
from nelsp.language.syntax.network import Table
from nelsp.language.words.sentences import split_sentences

STRAY_EVERY = 4
"""One question in so many is also put to a paragraph that it was not written for."""


class Task(NamedTuple):
    text: str
    question: str
    answers: tuple[str, ...]
    """People's wordings. There are none if the text does not say."""
    is_trick: bool = False
    """It was written to look as if the text answered it."""


class Example(NamedTuple):
    task: Task
    found: Candidates
    fits: Table
    """For each phrase, the F1 of its words against the nearest wording."""


def read_tasks(answerable: Path, unanswerable: Path, first: int) -> list[Task]:
    """The first lines of one file, and those of the other that have the same paragraphs."""
    tasks = _tasks(answerable)[:first]
    texts = list(dict.fromkeys(task.text for task in tasks))
    following = dict(zip(texts, texts[2:] + texts[:2], strict=True))
    strays = [
        Task(following[task.text], task.question, ())
        for task in tasks[::STRAY_EVERY]
        if not any(answer in following[task.text] for answer in task.answers)
    ]
    tricks = (task._replace(is_trick=True) for task in _tasks(unanswerable))
    return tasks + [task for task in tricks if task.text in following] + strays


def examples_of(tasks: Sequence[Task]) -> Iterator[Example]:
    for task in tasks:
        graph = graph_of(task.question)
        question = question_of(graph) if graph else None
        if question and question.slot is not None and (some := alignments(question, task.text)):
            found = candidates(some)
            fits = [fit_of(phrase.text, task.answers) for phrase in found.phrases]
            yield Example(task, found, np.array(fits, np.float32))


def fit_of(text: str, answers: Sequence[str]) -> float:
    """The F1 of its words against the nearest wording."""
    return max((_overlap(_words(text), _words(answer)) for answer in answers), default=0)


def alignments(question: Question, text: str) -> list[Alignment]:
    passages = (hit.parsed() for hit in hits_for(question, [_index(text)]))
    return [Alignment(question, passage) for passage in passages if passage]


def claim_of(question: Question, answer: Phrase) -> Question:
    """The question with the answer in its gap."""
    words, slot = list(question.graph.words), question.slot
    assert slot is not None
    for n in question.phrase:
        words[n] = words[n]._replace(tag="WP")
    shift, gap = len(words) - answer.start, words[slot]
    for n in range(answer.start, answer.end):
        word = answer.alignment.passage.graph.words[n]
        if n == answer.head and gap.head >= 0 and slot in question.phrase:
            relation = "obl" if gap.relation == "advmod" else gap.relation
            words.append(word._replace(head=gap.head, relation=relation))
        elif n == answer.head:
            words.append(word._replace(head=slot, relation="appos"))
        else:
            head = word.head if answer.start <= word.head < answer.end else answer.head
            is_circle = head != answer.head and n in answer.alignment.passage.graph.above(
                answer.head
            )
            words.append(word._replace(head=shift + (answer.head if is_circle else head)))
    return Question(Graph(question.graph.text, tuple(words)))


def _tasks(path: Path) -> list[Task]:
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [Task(row["text"], row["question"], tuple(row["answer"]["any"])) for row in rows]


@cache
def _index(text: str) -> SentenceIndex:
    index = SentenceIndex()
    for number, sentence in enumerate(split_sentences(text), start=1):
        index.add(Stored(number, 1, sentence.text))
    return index


@cache
def _words(text: str) -> Counter[str]:
    words = re.findall(r"\w+", re.sub(r"(?<=\d),(?=\d{3})|'s\b", "", text.lower()))
    return Counter(word for word in words if word not in ("a", "an", "the", "and"))


def _overlap(ours: Counter[str], gold: Counter[str]) -> float:
    return 2 * (ours & gold).total() / max(ours.total() + gold.total(), 1)
