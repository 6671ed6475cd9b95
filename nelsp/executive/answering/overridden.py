"""Drops what a rule gives where a sentence just after it makes an exception, in plain words.

After "All staff get a pension", "This does not apply to interns" has no formula that limits the
rule. Nor has "Interns get 12 days" after "Staff get 25 days", as one may get both.
"""

import re
from functools import cache, partial

from nelsp.executive.answering.narrowing import with_only
from nelsp.executive.answering.spellings import nouns_of
from nelsp.executive.results.types import Answer, Sentence
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.language.composition.tree import EVERY
from nelsp.language.model import english_model
from nelsp.language.words.morphology import analyses
from nelsp.language.words.tokens import tokenize
from nelsp.logic import formulas as f
from nelsp.reasoning.verdicts import Status
from nelsp.store.records import SourceKind, SourceRecord
from nelsp.store.texts import Texts

MAX_FOLLOWING = 3
"""So many sentences after a rule may make an exception to it."""
_EXCEPTION = re.compile(
    r"\b(not|n't) (apply|eligible|covered|included|entitled)\b|\b(exempt|excluded|exceptions?)\b"
)
_CONTRAST = re.compile(r"(however|but|only)\b")
_DENIAL = re.compile(r"(\bnot|cannot|n't)\b")
_SHORT_DENIAL = re.compile(rf"{_DENIAL.pattern}\.$")
"""As in "Junior members cannot"."""
_WITHOUT_EXCEPTION = re.compile(rf"\b({'|'.join(EVERY)}|always)\b")
_FIGURE = re.compile(r"\d[\d,.]*|\b(?:free|one|two|three|four|five|six|seven|eight|nine|ten)\b")
CAPITALISED = re.compile(r"[A-Z]\w+(?: [A-Z]\w+)*")
"""A run of words that may be a name."""


def without_overridden(memory: Memory, question: str, answer: Answer) -> Answer:
    if not (answer or answer.status is Status.NO):
        return answer
    is_of_all = _WITHOUT_EXCEPTION.search(question.lower()) is not None
    words = cache(partial(_described, memory, question))
    source_named = cache(memory.tables.source)

    @cache
    def is_overridden(rule: Sentence) -> bool:
        others = _after_rule(memory, rule, source_named(rule.source))
        if is_of_all and answer and any(_is_counterexample(rule.text, o) for o in others):
            return True
        added = (
            _words(other) - _words(rule.text) for other in others if _differs(rule.text, other)
        )
        return any(not new.isdisjoint(words()) for new in added)

    used = ((step.sentence for step in proof.steps if step.sentence) for proof in answer.proofs)
    return with_only(answer, [not any(map(is_overridden, sentences)) for sentences in used])


def _after_rule(memory: Memory, sentence: Sentence, source: SourceRecord | None) -> list[str]:
    """None unless it is a rule of a text."""
    if source is None or source.kind is not SourceKind.TEXT:
        return []
    rows = Texts(memory.tables.connection).from_position(
        source.id, sentence.position, MAX_FOLLOWING + 1
    )
    if not rows or rows[0][2] != sentence.text:
        return []  # It is from a theory file, whose name a text has too.
    formula = stored_formula(memory.tables.sentence(rows[0][0]).formula or "true")
    is_rule = any(isinstance(part, f.ForAll) for part in f.conjuncts(formula))
    return [text for _, _, text in rows[1:] if is_rule]


def _differs(rule: str, other: str) -> bool:
    """By a word for an exception, or by another figure or name in much the same words."""
    words, others = _words(rule), _words(other)
    if _EXCEPTION.search(other.lower()) or _SHORT_DENIAL.search(other):
        return True
    if _CONTRAST.match(other.lower()):
        return not words.isdisjoint(others)
    own, theirs = (set(_FIGURE.findall(text.lower())) for text in (rule, other))
    # Its subject may be another noun. What is free has no verb in common with what costs $5.
    is_alike = len(words - others) <= 1 < len(words & others) + ("free" in own)
    return bool(own and theirs and not own <= theirs) and is_alike


def _is_counterexample(rule: str, other: str) -> bool:
    """As "Gift cards are not refundable" is, after "Cards are refundable"."""
    is_denial = bool(_DENIAL.search(other)) != bool(_DENIAL.search(rule))
    return _words(rule) < _words(other) and (is_denial or _differs(rule, other))


def _described(memory: Memory, question: str) -> set[str]:
    """Its words, and those for the things that it names."""
    names = (name.split() for name in CAPITALISED.findall(question))
    bearers = (
        thing
        for words in names
        for name in {" ".join(words), " ".join(words[1:])} - {""}
        for thing in memory.resolver.bearers_of(name)[:1]
    )
    nouns = (noun.replace("_", " ") for thing in bearers for noun in nouns_of(memory, thing))
    return _words(" ".join((question, *nouns)))


def _words(text: str) -> set[str]:
    """Each in one form, without figures and the small words."""
    reserved = english_model().lexicon.reserved
    words = (part for token in tokenize(text) for part in token.text.lower().split("-"))
    own = (word for word in words if word.isalpha() and word not in reserved)
    return {min((word, *(found.concept for found in analyses(word))), key=len) for word in own}
