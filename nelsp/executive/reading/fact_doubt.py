"""How likely each fact of a sentence is not to follow from it. A doubtful one is withheld.

It is a logistic regression, which scripts/syntax/fact_doubt.py fits to model-labelled facts.
"""

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

from nelsp.errors import NotUnderstood
from nelsp.executive.reading.fact_features import of_formula, of_sentence, of_site
from nelsp.executive.reading.fact_sites import Sites
from nelsp.executive.reading.interpreting import unread_marks
from nelsp.language.composition.repairs import repaired
from nelsp.language.composition.vetoes import lists_bearings
from nelsp.language.model import english_model
from nelsp.language.parsing.prose import MAX_PLAIN_WORDS, MAX_SHORT_WORDS
from nelsp.language.reference.discourse import Resolved
from nelsp.language.syntax.sentence import analysed
from nelsp.language.words import unread
from nelsp.language.words.tokens import tokenize
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity, Formula, Symbol
from nelsp.logic.vocabulary import CONTEXT
from nelsp.translators.normal.times import NOT_AFTER, NOT_BEFORE
from nelsp.translators.plain import UNREAD

WEIGHTS = Path(__file__).with_name("fact_doubt.json")
MAX_FACT_DOUBT = 0.2
"""A fact is withheld if it is likelier than this not to follow."""
MAX_DOUBT_IN_PART = 0.1
"""The same in a sentence that is read only in part, unless that comes of wary reading."""


class Weighed(NamedTuple):
    fact: Formula
    features: dict[str, float]
    mark: str
    """Its words in their sentence."""


def doubt(features: Mapping[str, float]) -> float:
    weights = _weights()
    return 1 / (1 + exp(-sum(weights.get(name, 0.0) * size for name, size in features.items())))


def weighed_facts(
    formula: Formula, resolved: Resolved, names: Mapping[Entity, str], *, in_article: bool
) -> list[Weighed]:
    """None for a sentence in which the grammar may overrule the tree."""
    text = " ".join(resolved.text.split())
    tokens, classes = tokenize(text), english_model().classes
    if len(tokens) <= (MAX_SHORT_WORDS if in_article else MAX_PLAIN_WORDS):
        return []
    sentence = analysed(text, tokens, {*names.values()}.__contains__)
    is_rule = sentence.lower[0] == "if" and "then" in sentence.lower
    has_borders = not classes["bordering"].keys().isdisjoint(sentence.lower)
    if is_rule or has_borders or lists_bearings(sentence, classes):
        return []
    root, parts = repaired(sentence, classes), _claims(formula)
    sites = Sites(root, resolved, names)
    shared = dict(of_sentence(sentence, root, formula, in_article=in_article))
    found = []
    for fact in filter(is_fact, parts):
        site = sites.of(fact)
        features = shared | dict(of_formula(fact)) | dict(of_site(site, sentence))
        mark = unread.doubted(sentence.lower, site.nodes[0].start, site.nodes[-1].end)
        found.append(Weighed(fact, {name: +size for name, size in features.items() if size}, mark))
    return found


def without_doubtful(formula: Formula, facts: list[Weighed], *, in_article: bool) -> Formula:
    """Each doubtful fact is put in an unknown context, where it proves nothing."""
    limit = MAX_DOUBT_IN_PART if unread_marks(formula) and not in_article else MAX_FACT_DOUBT
    marks = {fact: mark for fact, features, mark in facts if doubt(features) > limit}
    if not marks:
        return formula
    parts = _claims(formula)
    if all(part in marks or _is_mark(part) for part in parts):
        raise NotUnderstood("its best reading is too likely to be wrong")
    kept = [_withheld(part) if part in marks else part for part in parts]
    kept += (f.Atom(UNREAD, (Symbol(mark),)) for mark in dict.fromkeys(marks.values()))
    return f.exists(formula.variables if isinstance(formula, f.Exists) else (), f.conjoin(kept))


def _withheld(fact: Formula) -> Formula:
    return f.Atom(f"{CONTEXT}.content", (Symbol("context"), f.Aggregate((), fact, "that")))


def _claims(formula: Formula) -> tuple[Formula, ...]:
    return f.conjuncts(formula.body if isinstance(formula, f.Exists) else formula)


def _is_mark(part: Formula) -> bool:
    return isinstance(part, f.Atom) and part.predicate == UNREAD


def is_fact(part: Formula) -> bool:
    """Not so "there is some force", nor a context, an amount or the bounds of a date."""
    if isinstance(part, f.Compare):
        return _is_named(part.left) or not isinstance(part.left, Entity | f.Variable)
    if not isinstance(part, f.Atom):
        return True
    if part.predicate in (UNREAD, NOT_BEFORE, NOT_AFTER) or "amount" in part.predicate:
        return False
    is_about_something = len(part.args) > 1 or any(map(_is_named, part.args))
    return is_about_something and not isinstance(part.args[0], Symbol)


def _is_named(term: f.Term) -> bool:
    return isinstance(term, Entity) and term.named


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights
