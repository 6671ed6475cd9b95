"""Answers a question from the stored sentences in which it is embedded."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nelsp.executive.answering.entailment import assertions, conditions, monotonicity, verbless
from nelsp.executive.answering.entailment.contraries import contraries
from nelsp.executive.answering.entailment.converses import converses
from nelsp.executive.answering.entailment.coverage import has_every_word
from nelsp.executive.answering.entailment.embedding import Embedder
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.forms import (
    Question,
    content_words,
    forms,
    plainly_analysed,
    question_of,
)
from nelsp.executive.answering.entailment.phrases import Phrase, lemma, singular
from nelsp.executive.answering.entailment.proving import BY_WORDING, proof_of
from nelsp.executive.answering.entailment.referents import Referents
from nelsp.executive.answering.entailment.remainders import Remainder, remainders
from nelsp.executive.answering.entailment.retrieval import Candidate, candidates
from nelsp.executive.answering.entailment.sentences import Reading, rival_readings, sentence_of
from nelsp.executive.answering.entailment.word_orders import plainer, uncounted
from nelsp.executive.answering.overridden import CAPITALISED
from nelsp.executive.answering.passing_denials import is_outdated
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.executive.results.citations import Citations
from nelsp.executive.results.types import Answer, Value
from nelsp.executive.workspace.memory import Memory
from nelsp.language.composition.chunks import Kind
from nelsp.language.model import english_model
from nelsp.language.words import senses
from nelsp.language.words.numbers import numbers_from
from nelsp.language.words.tokens import tokenize
from nelsp.reasoning.verdicts import Status
from nelsp.store.lessons import corrections

_MAX_RETRIED = 3
"""So many forms of a question are also tried with rival trees, or with contraries."""
_SOME = ("many", "several", "few", "certain", "other", "most")
_HOW_MANY = re.compile(r"how many\b", re.IGNORECASE)
_PAIR = re.compile(rf"{CAPITALISED.pattern} and {CAPITALISED.pattern}")


class _Found(NamedTuple):
    asked: Phrase
    number: int
    root: Phrase
    fit: Fit
    is_denial: bool


def by_wording(memory: Memory, text: str, reading: str | None) -> Answer | None:
    """None unless a sentence entails an answer. `reading` is any that the question has."""
    answer = _by_wording(memory, text, reading)
    if answer is None and (counted := uncounted(text.strip())):
        plain, count, is_all = counted
        answer = _by_wording(memory, plain, reading)
        size = len(answer.values) if answer else 0
        return answer if size == count or (size > count and not is_all) else None
    for remainder in remainders(text) if answer is None else ():
        if (whole := _by_wording(memory, remainder.question, reading)) is not None:
            return _without_known(whole, remainder)
    return answer


def _without_known(whole: Answer, remainder: Remainder) -> Answer | None:
    """None unless the list has both what the question names, and more."""
    pairs = zip(whole.values, whole.proofs, strict=False)
    rest = [(value, proof) for value, proof in pairs if not remainder.is_known(value.text)]
    if not 0 < len(rest) < len(whole.values):
        return None
    values, proofs = zip(*rest, strict=True)
    return replace(whole, values=values, proofs=proofs)


def reconsidered(memory: Memory, text: str, answer: Answer) -> Answer:
    """A formula may know a thing only by a description, where the sentence has its name.

    And it may take "only an actress" for a mere actress, where the sentence has more.
    """
    _, wants_name = plainer(text) or (None, False)
    is_yes = answer.status is Status.YES
    other = by_wording(memory, text, answer.reading) if wants_name or is_yes else None
    return answer if other is None or (is_yes and other.status is not Status.NO) else other


def _by_wording(memory: Memory, text: str, reading: str | None) -> Answer | None:
    if (first := plainly_analysed(memory, text)) is None:
        return None
    names = dict.fromkeys(
        (*(first.source(*span) for span in first.titles), *CAPITALISED.findall(text))
    )
    words = content_words(first)
    if not (sentences := candidates(memory, *words, names)):
        return None
    tried = []
    for question in forms(memory, first, with_statements=any(s.lacking <= 1 for s in sentences)):
        if found := [x for s in sentences for x in _found(memory, question, s)]:
            return _answer(memory, question, found, reading)
        tried.append(question)
    for question in (question for question in tried[:_MAX_RETRIED] if question.wh):
        nearest = (sentence for sentence in sentences[:1] if sentence.lacking <= 1)
        if found := [x for s in nearest for x in _by_rival_tree(memory, question, s)]:
            return _answer(memory, question, found, reading)
    stated = {word for s in sentences for word in re.findall(r"\w+", s.record.text.lower())}
    for claim in (claim for claim in tried[:_MAX_RETRIED] if not claim.wh):
        if found := [x for s in sentences for x in _against(memory, claim, s, stated)]:
            return _answer(memory, claim, found, reading)
    return None


def _against(
    memory: Memory, claim: Question, candidate: Candidate, stated: set[str]
) -> Iterator[_Found]:
    """The fits of the claims that exclude it. `stated` are the words of all the candidates."""
    if not (parsed := sentence_of(candidate.record.text)):
        return
    is_denied, once = claim.root.is_denied, memory.theory.vocabulary.once
    texts = contraries(claim.words, claim.root, *parsed, once)
    others = [(question_of(memory, text), assumption) for text, assumption in texts]
    turned = converses(claim.root, parsed.root, stated)
    others += ((claim._replace(root=root), assumption) for root, assumption in turned)
    for other, assumption in others:
        for one in _found(memory, other, candidate) if other else ():
            if one.is_denial == is_denied and _is_about_the_same(one.asked, one.fit):
                yield one._replace(fit=one.fit.assuming(assumption), is_denial=not is_denied)


def _by_rival_tree(memory: Memory, question: Question, candidate: Candidate) -> Iterator[_Found]:
    """What a wh-question takes for granted may show which reading of the sentence is meant."""
    for reading, assumption in rival_readings(candidate.record.text):
        if found := list(_found(memory, question, candidate, reading)):
            yield from (one._replace(fit=one.fit.assuming(assumption)) for one in found)
            return


def _found(
    memory: Memory, question: Question, candidate: Candidate, reading: Reading | None = None
) -> Iterator[_Found]:
    text = candidate.record.text
    stated = conditions.qualifiers(text)
    unasked = conditions.unasked(stated, question.words)
    names = frozenset(filter(memory.names.is_name, _PAIR.findall(text)))
    is_open = conditions.may_leave_a_clause(unasked)
    if not (is_open and (parsed := reading or sentence_of(text, names))):
        return
    sentence, root = parsed
    if "according to" in stated and root.word != "say":
        return
    asserted = assertions.asserted(root, for_wh=question.wh is not None)
    asserted = [p for p in asserted if not (p.is_clause and sentence.tokens[p.node.start].quoted)]
    referents = Referents(memory, candidate.number, candidate.record, root)
    words, wh, wants_name = question.words, question.wh, question.wants_name
    pair = Pair(words, wh, sentence, asserted, referents, memory.theory, wants_name)
    embedder = Embedder(pair)
    every = (*embedder.fits(question.root), *verbless.fits(embedder, question.root))
    fits = [fit for fit in every if not question.wh or _is_news(fit, question)]
    if is_denial := not (fits or question.wh):
        flipped = embedder.fits(question.root, flipped=True)
        fits = [fit for fit in flipped if _is_about_the_same(question.root, fit)]
    fits = [_with_brackets(fit) for fit in fits if has_every_word(pair, question.root, fit)]
    is_sound = fits and conditions.allow(candidate.record, root, fits, unasked, for_wh=bool(wh))
    if is_sound and text not in corrections(memory.tables.connection):
        yield from (_Found(question.root, candidate.number, root, fit, is_denial) for fit in fits)


def _with_brackets(fit: Fit) -> Fit:
    is_used = any(said.is_aside for _, said in fit.pairs)
    return fit.assuming("The words in brackets stand for the same as those before." * is_used)


def _is_about_the_same(question: Phrase, fit: Fit) -> bool:
    """That some wren does not sing leaves open whether one does. Not so "wrens do not sing"."""
    subjects = [link.target for link in question.links if link.target.node is question.node.subject]
    if len(subjects) != 1 or subjects[0].node.first("conj") or question.joined:
        return False
    own, said = subjects[0], fit.partner(subjects[0])
    is_kind = said is not None and not (own.determiner or said.determiner or said.all("of"))
    is_kind &= said is not None and own.modifying_words == said.modifying_words
    is_kind &= not any(word.kind is not Kind.WORD or word.word in _SOME for word in own.modifiers)
    is_whole = question.tense == "present" or question.word in word_class("trends")
    return monotonicity.is_definite(own) or (is_kind and is_whole)


def _is_news(fit: Fit, question: Question) -> bool:
    """Whether the value has a number, or a word that the question lacks."""
    known = {singular(word) for word in question.words.lower} | {*english_model().lexicon.reserved}
    words = [token.text.lower() for token in tokenize(fit.value)] if fit.value else []
    known |= {lemma(word, "VBD") for word in question.words.lower}
    new = [singular(word) for word in words if word[0].isalnum() and singular(word) not in known]
    # "The winner" does not say who won.
    is_new = any(known.isdisjoint(senses.roots(word)) for word in new)
    return is_new or (len(words) == 1 and (words == ["half"] or any(numbers_from(words, 0))))


def _answer(
    memory: Memory, question: Question, found: Sequence[_Found], reading: str | None
) -> Answer | None:
    """From the fits that have the fewest assumptions. None if the sentences disagree."""
    if len({one.is_denial for one in found}) > 1:
        return None
    status = Status.FOUND if question.wh else Status.NO if found[0].is_denial else Status.YES
    fewest = min(len(one.fit.assumptions) for one in found)
    best = {one.fit.value: one for one in reversed(found) if len(one.fit.assumptions) == fewest}
    is_count = bool(_HOW_MANY.match(question.words.text))
    if is_count and len({one.number for one in best.values()}) > 1:
        return None  # Each sentence may count only a part.
    texts, citations = sorted(best, key=str.casefold), Citations(memory.tables)
    proofs = (
        proof_of(
            best[text].asked,
            best[text].root,
            best[text].fit,
            citations.sentence(best[text].number),
            f"So the answer is {text or status}.",
        )
        for text in texts
    )
    numbers = {number for one in best.values() for number in (one.number, *one.fit.cited)}
    if status is Status.NO and any(is_outdated(memory, number) for number in numbers):
        return None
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
