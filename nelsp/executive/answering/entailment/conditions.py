"""Checks a fit against the conditions of its sentence, apart from the tree, which may be wrong.

Two things tell of a condition: a word such as "if", and the formula that the reader made.
"""

from collections.abc import Sequence

from nelsp.executive.answering.entailment import monotonicity, slots
from nelsp.executive.answering.entailment.fits import Fit
from nelsp.executive.answering.entailment.phrases import OBJECT, SUBJECT, Phrase, lemma
from nelsp.executive.workspace.memory import stored_formula
from nelsp.language.model import english_model
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.tokens import tokenize
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Formula
from nelsp.logic.vocabulary import CONTEXT, concept_name
from nelsp.store.records import SentenceRecord

_SUPPOSING = (" had ", " were ", " should ")
_OF_ONE_CLAUSE = {"if", "unless"}
"""One of these may limit just one of two joined clauses."""


def qualifiers(text: str) -> set[str]:
    """The words for a condition, an exception or a retraction, wherever the tree puts those."""
    classes, lower = english_model().classes, (token.text.lower() for token in tokenize(text))
    spaced = f" {' '.join(lower)} "
    words = (*classes["restrictions"], *classes["retractions"])
    opening = [word for word in _SUPPOSING if spaced.startswith(word) and not text.endswith("?")]
    return {word for word in words if f" {word} " in spaced}.union(opening)


def unasked(stated: set[str], question: Analysed) -> set[str]:
    """The qualifiers that the question lacks."""
    asked = {lemma(word, "VBD") for word in question.lower}
    left = stated - qualifiers(question.text) - {"according to"}
    return {word for word in left if not (word.endswith("ed") and lemma(word, "VBD") in asked)}


def may_leave_a_clause(words: set[str]) -> bool:
    return words <= _OF_ONE_CLAUSE


def allow(
    record: SentenceRecord, root: Phrase, fits: Sequence[Fit], words: set[str], *, for_wh: bool
) -> bool:
    """`root` is the main clause of the sentence, and `words` are its `unasked` qualifiers."""
    parts = f.conjuncts(stored_formula(record.formula or "true"))
    # The reader takes "A fee of $5 is due" for a rule.
    is_sum = any(map(monotonicity.is_stated_sum, root.all(SUBJECT, OBJECT)))
    limited = [p for p in parts if _is_in_context(p) or (isinstance(p, f.Implies) and not is_sum)]
    plain = _words([part for part in parts if part not in limited]) - _words(limited)
    if limited and all(_is_within(fit, root, plain) for fit in fits):
        return True
    has_condition = all(any(link.role in ("if", "when") for link in fit.used) for fit in fits)
    # And it takes any clause of time in the present for a condition.
    return not words and (not limited or has_condition or (for_wh and _has_only_deadlines(root)))


def _is_in_context(part: Formula) -> bool:
    is_context = isinstance(part, f.Atom) and part.predicate.startswith(CONTEXT)
    return is_context and len(f.children(part)) > 2


def _words(parts: Sequence[Formula]) -> set[str]:
    atoms = (atom for part in parts for atom in f.parts_of(part, f.Atom))
    return {word for atom in atoms for word in atom.predicate.split(".")}


def _is_within(fit: Fit, root: Phrase, plain: set[str]) -> bool:
    """Whether it has only the first of two clauses, and the reader put no condition on that.

    The second has a subject of its own. In "may go and stay if ...", the condition may cover both.
    """
    clauses = {said for _, said in fit.pairs if said.is_clause}
    is_apart = bool(root.joined) and all(link.target.node.subject for link in root.joined)
    return is_apart and clauses == {root} and concept_name(root.word) in plain


def _has_only_deadlines(root: Phrase) -> bool:
    """Whether it has a clause after "before" or after a period, and no other subordinate one."""
    links = ((head, link) for head in root.below() for link in head.links)
    clauses = [(head, o) for head, o in links if o.target.tense and o.target.node.first("mark")]
    return bool(clauses) and all(o.role == "before" or slots.is_figure(h) for h, o in clauses)
