"""Gives the trees of a question: as it stands, in plainer words, and as a statement."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from nelsp.executive.answering.entailment.normalising import (
    MAX_TOKENS,
    clause,
    is_whole,
)
from nelsp.executive.answering.entailment.phrases import Phrase, lemma_of, singular
from nelsp.executive.answering.entailment.word_orders import STAND_INS, plainer, statements
from nelsp.executive.answering.usual_senses import in_place
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.executive.workspace.memory import Memory
from nelsp.language.composition import questions
from nelsp.language.composition.repairs import repaired
from nelsp.language.composition.tree import Node
from nelsp.language.model import english_model
from nelsp.language.syntax.sentence import Analysed, analysed
from nelsp.language.words.tokens import left_out, tokenize

_LIGHT = """be do have many much type kind year place name call term example word know locate occur
    happen find reason"""
LIGHT = frozenset(_LIGHT.split())
"""A sentence may say in other ways what a question says with one of these."""


class Question(NamedTuple):
    words: Analysed
    root: Phrase
    wh: Node | None
    wants_name: bool


def forms(memory: Memory, first: Analysed, *, with_statements: bool) -> Iterator[Question]:
    """Each takes another parse, so they come one at a time."""
    plain, wants_name = plainer(first.text) or (None, False)
    thing = plain.split(" ", 2)[2].removesuffix("?") if plain else ""
    named = f"{thing[:1].upper()}{thing[1:]} are called what?" if wants_name else None
    texts = filter(None, (first.text, in_place(first.text), plain, named))
    yield from filter(None, (question_of(memory, text, wants_name=wants_name) for text in texts))
    others = statements(first) if with_statements else ()
    yield from filter(None, (_statement(memory, text, wants_name=wants_name) for text in others))


def content_words(question: Analysed) -> tuple[set[str], set[str]]:
    """Those that a sentence is likely to need, and the others.

    Of a name only the last word, as a sentence may have no more of it, or a pronoun.
    """
    nodes = list(repaired(question, english_model().classes).below())
    words = {lemma_of(node).split()[-1]: node.tag for node in nodes if node.tag[0] in "NVJCR"}
    needed = {word for word, tag in words.items() if tag[0] in "NVJ" or tag == "CD"} - LIGHT
    asked = (noun for word, noun in pairwise(question.lower) if word in ("what", "which"))
    needed -= word_class("anything").intersection(map(singular, asked))
    return needed, {word for word in words.keys() - needed - LIGHT if len(word) > 3}


def plainly_analysed(memory: Memory, text: str) -> Analysed | None:
    tokens = tokenize(text)
    is_plain = 1 < len(tokens) <= MAX_TOKENS and not left_out(text)
    return analysed(text, tokens, memory.resolver.is_name) if is_plain else None


def question_of(memory: Memory, text: str, *, wants_name: bool = False) -> Question | None:
    if (words := plainly_analysed(memory, text)) is None:
        return None
    classes = english_model().classes
    root, wh = repaired(words, classes), None
    if questions.is_question(words, root):
        root = questions.main_clause(root, classes)
        if wh := questions.asked_word(root):
            questions.put_in_place(root, wh, classes)
    is_plain = root.is_clause and is_whole(words, root)
    return Question(words, clause(root), wh, wants_name) if is_plain else None


def _statement(memory: Memory, text: str, *, wants_name: bool) -> Question | None:
    """For a question in the word order of a statement."""
    asking = [token for token in tokenize(text) if token.text.lower() in STAND_INS]
    asking = [t for t in asking if t.text.lower() in ("what", "how") or t.start == 0] or asking[-1:]
    if not (asking and text.endswith("?")):
        return question_of(memory, text, wants_name=wants_name)
    word, start, end = asking[0].text.lower(), asking[0].start, asking[0].end
    other = STAND_INS[word].capitalize() if start == 0 else STAND_INS[word]
    if (words := plainly_analysed(memory, f"{text[:start]}{other}{text[end:-1]}.")) is None:
        return None
    place = sum(token.start < start for token in words.tokens)
    root = repaired(words, english_model().classes)
    wh = next((n for n in root.below() if (n.start, n.end) == (place, place + 1)), None)
    if wh is None or not (root.is_clause and root.subject and is_whole(words, root)):
        return None
    if word in ("when", "where", "why") and wh not in root.children:
        return None
    wh.word, wh.tag = word, "WRB" if wh.tag == "RB" else "WP"
    words = replace(words, lower=(*words.lower[:place], word, *words.lower[place + 1 :]))
    return Question(words, clause(root), wh, wants_name)
