"""Finds how a sentence can have a given logical form.

A form no longer shows its sentence's voice, gaps or marks of scope, so it cannot be split from the
top. The parser looks for it instead, steered towards the concepts that are in it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import log

from nelsp.errors import NotUnderstood
from nelsp.language.learning.forests import Pair
from nelsp.language.meanings import Meaning, Word, leaves
from nelsp.language.parsing.form_model import FormModel, sense_draw
from nelsp.language.parsing.generative import Derivation
from nelsp.language.parsing.hdp import Draw
from nelsp.language.parsing.parser import Derivations, checked_tokens
from nelsp.language.parsing.scoping import to_form
from nelsp.language.words.morphology import WORD_CATEGORIES
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant, Symbol

MAX_DERIVATIONS = 3000
_ASTRAY = -25.0
"""For a word or name whose meaning is not in the form."""


def same_form(first: Form, second: Form) -> bool:
    """Whether they are equal but for the order of unlike edges and the letter case of names."""
    return _normal(first) == _normal(second)


def derive(model: FormModel, sentence: str, form: Form) -> tuple[Derivation, Pair, list[Draw]]:
    """The best derivation, the pair for the sampler, and the draws of that derivation's senses."""
    tokens, goal = checked_tokens(sentence), _normal(form)
    names = {t.name for n in goal.nodes() for _, t in _edges(n) if isinstance(t, Constant)}
    plain = list(model.lexicon.words(sentence, tokens, lambda name: name.casefold() in names))
    concepts = {t.name for n in form.nodes() for _, t in _edges(n) if isinstance(t, Symbol)}
    concepts |= {edge.label for node in form.nodes() for edge in node.edges}
    unspelled = sorted(concepts - {word.meaning for word in plain} - _grammatical(model))
    wanted = concepts | names | {name.replace(" ", "_") for name in names}

    options: dict[Word, tuple[Word, list[Draw]]] = {}
    for word in plain:
        for sense, draws in _senses(word, () if word.meaning in wanted else tuple(unspelled)):
            key = sense.name.casefold() if isinstance(sense, Constant) else sense
            score = word.score + sum(log(model.hdp.probability(*draw)) for draw in draws)
            if word.category in (*WORD_CATEGORIES, "Name") and key not in wanted:
                score += _ASTRAY
            options[word._replace(score=score, meaning=sense)] = word._replace(meaning=sense), draws

    tried: set[Meaning] = set()
    for _, found in islice(Derivations(model, options, tokens), MAX_DERIVATIONS):
        if found.meaning not in tried and _gives(found.meaning, goal):
            pair = Pair(len(tokens), found.meaning, list(options.values()))
            return found, pair, [draw for word in found.words() for draw in options[word][1]]
        tried.add(found.meaning)
    raise NotUnderstood("the grammar reads the sentence, but not with this form")


def _senses(word: Word, others: tuple[str, ...]) -> Iterator[tuple[Meaning, list[Draw]]]:
    if not isinstance(word.meaning, str):
        yield word.meaning, []
        return
    for sense in (word.meaning, *others):
        yield sense, [sense_draw(word, sense)]


def _grammatical(model: FormModel) -> set[object]:
    """The labels and marks that rules supply, so that no word has to."""
    rules = model.grammar.rules
    marks = {leaf for rule in rules for label, leaf in leaves(rule.marks) if label != "type"}
    return {*marks, *(label for rule in rules for label in rule.labels), "arg2_of", "be", "exist"}


def _gives(meaning: Meaning, goal: Form) -> bool:
    try:
        return _normal(to_form(meaning)) == goal
    except NotUnderstood:
        return False


def _edges(node: Form) -> Iterator[tuple[str, Target]]:
    return ((edge.label, edge.target) for edge in node.edges)


def _normal(form: Form) -> Form:
    def normal(target: Target) -> Target:
        if isinstance(target, Constant):
            return Constant(target.name.casefold())
        return _normal(target) if isinstance(target, Form) else target

    edges = sorted(form.map_targets(normal).edges, key=lambda edge: edge.label)
    return replace(form, edges=tuple(edges))
