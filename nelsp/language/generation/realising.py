"""Finds the likeliest sentences for a logical form, and keeps one that is read back as it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from heapq import nlargest
from math import log
from typing import NamedTuple

from nelsp.errors import NotUnderstood
from nelsp.language.generation.unscoping import meanings_of
from nelsp.language.learning.form_pairs import same_form
from nelsp.language.meanings import Leaf, Meaning, merge, splits
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.grammar import Rule
from nelsp.language.parsing.parser import NoKnowledge, parses
from nelsp.language.words import dictionary
from nelsp.language.words.tokens import tokenize
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Constant
from nelsp.logic.quantities import Quantity

MAX_NODES, MAX_EDGES = 40, 10
_CANDIDATES = 12
_MARGIN = 5.0
"""Further below the best sentence come the slips that the grammar forgives, but should not make."""
_PLURAL, _CLASH = -2.0, -6.0
"""A form does not hold number. The singular is plainer, but a noun must agree with "be"."""
_PARAPHRASE = -12.0
"""For words that stand for another, so that they are used only where that one will not do."""
_WORD, _CLITIC = -0.3, -3.0
"""For a word that says nothing, and for the possessive, which reads badly after a long phrase."""
_MANY = "\0"
"""Ends a plural noun, in a meaning or among words, until the sentence is written."""
_CLASHES = re.compile(
    r"\b(are|were) (not )?(a\b|1 )|\bthere (is|was) (\w+ ){0,2}(?!1 )\d"
    rf"|\b(is|was) (not )?([a-z]+ ){{0,2}}[a-z]+{_MANY}"
)


class _Phrase(NamedTuple):
    score: float
    words: tuple[str, ...]


def sentence_for(form: Form, model: FormModel) -> str:
    """Raises `NotUnderstood` if the grammar has no sentence whose best reading is the form."""
    nodes = list(form.nodes())
    if len(nodes) > MAX_NODES or any(len(node.edges) > MAX_EDGES for node in nodes):
        raise NotUnderstood(f"it has more than {MAX_NODES} nodes, or {MAX_EDGES} edges on one")
    realiser, knowledge = _Realiser(model), _Names(form)
    for meaning in meanings_of(form):
        is_question = "which" in {node.concept("det") for node in nodes} or form.has("mood")
        phrases = realiser.say(model.grammar.start, _with_number(meaning))
        scored = [(score + _clashes(words), words) for score, words in phrases]
        for score, words in sorted(scored, reverse=True):
            sentence = _written(words, knowledge) + ("?" if is_question else ".")
            if score > max(scored)[0] - _MARGIN and _reads_as(sentence, form, model, knowledge):
                return sentence
    raise NotUnderstood("the grammar has no sentence that is read as this form")


class _Names(NoKnowledge):
    def __init__(self, form: Form) -> None:
        targets = (edge.target for node in form.nodes() for edge in node.edges)
        self._names = {target.name for target in targets if isinstance(target, Constant)}

    def is_name(self, text: str) -> bool:
        return text in self._names


def _reads_as(sentence: str, form: Form, model: FormModel, knowledge: _Names) -> bool:
    try:
        return same_form(next(parses(sentence, model, 1, knowledge)).form, form)
    except NotUnderstood:
        return False


def _clashes(words: tuple[str, ...]) -> float:
    return _CLASH * len(_CLASHES.findall(" ".join(words)))


def _written(words: tuple[str, ...], knowledge: _Names) -> str:
    following = (*words[1:], "")
    vowel = re.compile(r"(?i)(?!uni|use|usu|eu|one\b|once)[aeiou]|hour|honest|honou?r|heir")
    fitted = (
        "an" if w == "a" and vowel.match(n) else w for w, n in zip(words, following, strict=True)
    )
    text = re.sub(r" (?=[,;)]|'s\b)|(?<=\() ", "", " ".join(fitted).replace(_MANY, "")).rstrip(",")
    return text[0].upper() + text[1:]


class _Realiser:
    def __init__(self, model: FormModel) -> None:
        self._model, self._rules = model, _rules_by_parent(model)
        self._known: dict[tuple[str, Meaning], list[_Phrase]] = {}

    def say(self, symbol: str, meaning: Meaning) -> list[_Phrase]:
        if symbol.startswith('"'):
            return [
                _Phrase(
                    _CLITIC if symbol.startswith("\"'") else _WORD,
                    (symbol[1:-1].partition("|")[0],),
                )
            ]
        if (symbol, meaning) not in self._known:
            self._known[symbol, meaning] = []  # a phrase that holds itself only adds idle words
            found = dict(sorted((words, score) for score, words in self._ways(symbol, meaning)))
            phrases = (_Phrase(score, words) for words, score in found.items())
            self._known[symbol, meaning] = nlargest(_CANDIDATES, phrases)
        return self._known[symbol, meaning]

    def _ways(self, symbol: str, meaning: Meaning) -> Iterator[_Phrase]:
        if not isinstance(meaning, tuple):
            yield from _words(self._model, meaning).get(symbol, ())
            if isinstance(meaning, Constant | Quantity) and symbol in self._rules:
                label = "name" if isinstance(meaning, Constant) else "value"
                yield from self.say(symbol, ((label, meaning),))
        labels = {label for label, _ in meaning} if isinstance(meaning, tuple) else set()
        for rule in (rule for rule in self._rules.get(symbol, ()) if rule.labels <= labels):
            for parts in splits(rule.functions, rule.marks, meaning):
                yield from self._applied(rule, parts, meaning)

    def _applied(self, rule: Rule, parts: tuple[Meaning, ...], meaning: Meaning) -> list[_Phrase]:
        if _by_label(merge(rule.functions, rule.marks, parts)) != _by_label(meaning):
            return []  # a computer science term is no science computer term
        phrases = [_Phrase(0.0, ())]
        for child, part in zip(rule.children, parts, strict=True):
            options = self.say(child, part)
            joined = (
                _Phrase(a.score + b.score, a.words + b.words) for a in phrases for b in options
            )
            if not (phrases := nlargest(_CANDIDATES, joined)):
                return []
        (draw,) = self._model.step(rule, [self._model.signature(part) for part in parts])[1]
        own = log(self._model.hdp.probability(*draw))
        return [_Phrase(score + own, words) for score, words in phrases]


def _by_label(meaning: Meaning) -> object:
    return sorted(meaning, key=lambda edge: edge[0]) if isinstance(meaning, tuple) else meaning


def _with_number(meaning: Meaning, *, counted: bool = False) -> Meaning:
    """Marks the nouns that are counted, other than by one, as plural."""
    if not isinstance(meaning, tuple):
        return meaning
    several = Quantity(Fraction(1)) not in dict(meaning).values()
    return tuple(
        (label, f"{part}{_MANY}")
        if counted and label == "type"
        else (label, _with_number(part, counted=several and label in ("set", "count")))
        for label, part in meaning
    )


@lru_cache(maxsize=4)
def _rules_by_parent(model: FormModel) -> dict[str, list[Rule]]:
    rules = defaultdict(list)
    for rule in model.grammar.rules:
        rules[rule.parent].append(rule)
    return dict(rules)


@lru_cache(maxsize=10_000)
def _words(model: FormModel, meaning: Leaf) -> dict[str, list[_Phrase]]:
    """By category, the best spelling that the lexicon reads as the meaning."""
    found: dict[str, list[_Phrase]] = {}
    disliked, penalty = "N[pl]", _PLURAL
    if isinstance(meaning, str) and meaning.endswith(_MANY):
        meaning, disliked, penalty = meaning.removesuffix(_MANY), "N[sg]", 10 * _PLURAL
    for text, cost in _wordings(model, meaning):
        sentence = f"if {text}"  # so a capital is not the sentence's, and a letter is a variable
        tokens = tokenize(sentence)
        for word in model.lexicon.words(sentence, tokens, lambda _: isinstance(meaning, Constant)):
            is_stuff = isinstance(meaning, Constant) and word.meaning == meaning.name
            if (word.start, word.end) == (1, len(tokens)) and (word.meaning == meaning or is_stuff):
                score = word.score + cost + penalty * (word.category == disliked)
                phrase = _Phrase(score, (text + _MANY * (word.category == "N[pl]"),))
                if word.category not in found or phrase.score > found[word.category][0].score:
                    found[word.category] = [phrase]
    return found


def _wordings(model: FormModel, meaning: Leaf) -> Iterator[tuple[str, float]]:
    yield from ((text, 0.0) for text in _spellings(meaning))
    for phrases in model.grammar.word_lists.values():
        for written, _, concept in (phrase.partition("=") for phrase in phrases):
            if concept == meaning:
                # "Out of" and "north of" are the only way to say their concepts.
                yield written, 0.0 if written.split()[0] == concept else _PARAPHRASE


def _spellings(meaning: Leaf) -> Iterator[str]:
    if not isinstance(meaning, str):
        yield meaning.name if isinstance(meaning, Constant) else str(meaning)
        return
    lemma = meaning.replace("_", " ")
    yield from (lemma, meaning.replace("_", "-"), lemma.capitalize())
    if lemma == "person":
        yield "people"
    if not lemma.isalpha():
        return
    tables = dictionary.inflections(lemma)
    yield from (spellings[0] for spellings in tables.values())
    # Rules would also give "populousest"; only a word that is not in the tables needs them.
    parts = {"NOUN": "NN", "VERB": "VB"} | ({} if dictionary.lemmas(lemma) else {"ADJ": "JJ"})
    for part in (part for part, tag in parts.items() if tag not in tables):
        import lemminflect  # late: its model of unseen words loads NumPy

        yield from (texts[0] for texts in lemminflect.getAllInflectionsOOV(lemma, part).values())
