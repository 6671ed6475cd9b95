"""Answers a question from the stored sentences in which it is embedded."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nelsp.executive.answering.entailment import monotonicity
from nelsp.executive.answering.entailment.embedding import Embedder
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.normalising import (
    MAX_TOKENS,
    clause,
    is_whole,
    sentence_of,
)
from nelsp.executive.answering.entailment.phrases import Phrase, lemma_of, singular
from nelsp.executive.answering.entailment.proving import BY_WORDING, proof_of
from nelsp.executive.answering.entailment.referents import Referents
from nelsp.executive.answering.entailment.retrieval import Candidate, candidates
from nelsp.executive.answering.entailment.word_orders import plainer, statements
from nelsp.executive.answering.usual_senses import in_place
from nelsp.executive.results.citations import Citations
from nelsp.executive.results.types import Answer, Value
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.language.composition import questions
from nelsp.language.composition.repairs import repaired
from nelsp.language.composition.tree import Node
from nelsp.language.model import english_model
from nelsp.language.syntax.sentence import Analysed, analysed
from nelsp.language.words.numbers import numbers_from
from nelsp.language.words.tokens import left_out, tokenize
from nelsp.logic import formulas as f
from nelsp.logic.vocabulary import CONTEXT
from nelsp.reasoning.verdicts import Status
from nelsp.store.lessons import corrections
from nelsp.store.records import SentenceRecord

_EMPTY = {
    "be",
    "do",
    "have",
    "many",
    "much",
    "type",
    "kind",
    "year",
    "place",
    "name",
    "call",
    "term",
}
_SUPPOSING = (" had ", " were ", " should ")
_NAME = re.compile(r"[A-Z]\w+(?: [A-Z]\w+)*")


class _Question(NamedTuple):
    words: Analysed
    root: Phrase
    wh: Node | None


class _Found(NamedTuple):
    number: int
    root: Phrase
    fit: Fit
    is_denial: bool


def by_wording(memory: Memory, text: str, reading: str | None) -> Answer | None:
    """None unless a sentence entails an answer. `reading` is any that the question has."""
    if (first := _analysed(memory, text)) is None:
        return None
    names = dict.fromkeys((*(first.source(*span) for span in first.titles), *_NAME.findall(text)))
    if not (sentences := candidates(memory, _key_words(first), names)):
        return None
    others = statements(first) if sentences[0].lacking <= 1 else ()
    for wording in filter(None, (text, in_place(text), plainer(text), *others)):
        question = _question(memory, wording)
        if question and (found := [x for s in sentences for x in _found(memory, question, s)]):
            return _answer(memory, question, found, reading)
    return None


def _key_words(question: Analysed) -> set[str]:
    """Of a name only the last word, as a sentence may have no more of it, or a pronoun."""
    nodes = repaired(question, english_model().classes).below()
    content = (node for node in nodes if node.tag[0] in "NVJ" or node.tag == "CD")
    return {lemma_of(node).split()[-1] for node in content} - _EMPTY


def _analysed(memory: Memory, text: str) -> Analysed | None:
    tokens = tokenize(text)
    is_plain = 1 < len(tokens) <= MAX_TOKENS and not left_out(text)
    return analysed(text, tokens, memory.resolver.is_name) if is_plain else None


def _question(memory: Memory, text: str) -> _Question | None:
    if (words := _analysed(memory, text)) is None:
        return None
    classes = english_model().classes
    root, wh = repaired(words, classes), None
    if questions.is_question(words, root):
        root = questions.main_clause(root, classes)
        if wh := questions.asked_word(root):
            questions.put_in_place(root, wh, classes)
    return _Question(words, clause(root), wh) if root.is_clause and is_whole(words, root) else None


def _may_be_qualified(text: str) -> bool:
    """By a condition, an exception or a retraction, wherever the tree puts that."""
    classes, lower = english_model().classes, (token.text.lower() for token in tokenize(text))
    spaced = f" {' '.join(lower)} "
    words = (*classes["restrictions"], *classes["retractions"])
    return any(f" {word} " in spaced for word in words) or spaced.startswith(_SUPPOSING)


def _is_read_plainly(memory: Memory, record: SentenceRecord) -> bool:
    """Whether neither the reader nor a user has found more in it than its tree shows."""
    for part in f.conjuncts(stored_formula(record.formula or "true")):
        is_context = isinstance(part, f.Atom) and part.predicate.startswith(CONTEXT)
        if isinstance(part, f.Implies) or (is_context and len(f.children(part)) > 2):
            return False
    return record.text not in corrections(memory.tables.connection)


def _found(memory: Memory, question: _Question, candidate: Candidate) -> Iterator[_Found]:
    text = candidate.record.text
    if _may_be_qualified(text) or not (parsed := sentence_of(text)):
        return
    sentence, root = parsed
    asserted = monotonicity.asserted(root, for_wh=question.wh is not None)
    asserted = [p for p in asserted if not (p.is_clause and sentence.tokens[p.node.start].quoted)]
    referents = Referents(memory, candidate.number, candidate.record, root)
    embedder = Embedder(
        Pair(question.words, question.wh, sentence, asserted, referents, memory.theory)
    )
    fits = [
        fit for fit in embedder.fits(question.root) if not question.wh or _is_news(fit, question)
    ]
    is_denial = not (fits or question.wh) and _is_about_one(question.root)
    fits = list(embedder.fits(question.root, flipped=True)) if is_denial else fits
    if fits and _is_read_plainly(memory, candidate.record):
        yield from (_Found(candidate.number, root, fit, is_denial) for fit in fits)


def _is_about_one(question: Phrase) -> bool:
    """That some wren does not sing leaves open whether one does."""
    subjects = [link.target for link in question.links if link.target.node is question.node.subject]
    is_single = len(subjects) == 1 and not subjects[0].node.first("conj") and not question.joined
    return is_single and monotonicity.is_definite(subjects[0])


def _is_news(fit: Fit, question: _Question) -> bool:
    """Whether the value has a number, or a word that the question lacks."""
    known = {singular(word) for word in question.words.lower} | {*english_model().lexicon.reserved}
    words = [token.text.lower() for token in tokenize(fit.value)] if fit.value else []
    is_new = any(word[0].isalnum() and singular(word) not in known for word in words)
    return is_new or (len(words) == 1 and (words == ["half"] or any(numbers_from(words, 0))))


def _answer(
    memory: Memory, question: _Question, found: Sequence[_Found], reading: str | None
) -> Answer | None:
    """From the fits that have the fewest assumptions. None if the sentences disagree."""
    if len({one.is_denial for one in found}) > 1:
        return None
    status = Status.FOUND if question.wh else Status.NO if found[0].is_denial else Status.YES
    fewest = min(len(one.fit.assumptions) for one in found)
    best = {one.fit.value: one for one in reversed(found) if len(one.fit.assumptions) == fewest}
    texts, citations = sorted(best, key=str.casefold), Citations(memory.tables)
    proofs = (
        proof_of(
            question.root,
            best[text].root,
            best[text].fit,
            citations.sentence(best[text].number),
            f"So the answer is {text or status}.",
        )
        for text in texts
    )
    numbers = {one.number for one in best.values()}
    assumptions = (assumption for text in texts for assumption in best[text].fit.assumptions)
    return Answer(
        status,
        tuple(Value(text) for text in texts if text),
        complete=question.wh is None,
        probability=0.0 if status is Status.NO else 1.0,
        proofs=tuple(proofs),
        evidence=citations.evidence(numbers),
        assumptions=(BY_WORDING, *dict.fromkeys(assumptions)),
        reading=reading,
        disputed=citations.disputing(numbers),
    )
