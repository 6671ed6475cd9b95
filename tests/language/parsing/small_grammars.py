"""Small grammars, and an enumeration of their derivations that shares nothing with the chart."""

from functools import cache
from itertools import combinations, product
from math import log

from nelsp.language.meanings import feature, merge
from nelsp.language.parsing.form_model import FormModel
from nelsp.language.parsing.generative import Derivation
from nelsp.language.parsing.grammar_files import parse_grammar
from nelsp.language.words.tokens import tokenize

ATTACHMENT = """
start S
concentration: 2 0.5
context VP: type arg2.type
context NP: type
words Noun: cats dogs hats
words Verb: see wear
words Prep: with near
S -> NP:arg1 VP 3 | VP {mood(question)}
VP -> Verb:type NP:arg2 4 | VP PP 2 | Verb:type | Verb:type NP:arg2 PP 0.5
NP -> Noun:type 5 | NP PP 2 | "the" NP {det(the)} | Noun:modifier NP 0.3
PP -> Prep:label NP:under
"""


def small_model(text=ATTACHMENT):
    return FormModel(parse_grammar(text))


def leaves_of(model, sentence):
    tokens = tokenize(sentence)
    return list(model.words(sentence, tokens, lambda _: False)), tokens


def all_derivations(model, words, length):
    @cache
    def of(symbol, start, end):
        found = [w for w in words if (w.category, w.start, w.end) == (symbol, start, end)]
        for number, rule in enumerate(model.grammar.rules):
            if rule.parent != symbol:
                continue
            for cuts in combinations(range(start + 1, end), len(rule.children) - 1):
                places = (start, *cuts, end)
                for children in product(*map(of, rule.children, places, places[1:])):
                    meaning = merge(rule.functions, rule.marks, [c.meaning for c in children])
                    found.append(Derivation(number, meaning, children))
        return found

    return of(model.grammar.start, 0, length)


def rule_draws(model, derivation):
    """From whole meanings, without signatures."""
    for step in derivation.steps():
        rule = model.grammar.rules[step.rule]
        values = (feature(step.meaning, path) for path in model.grammar.contexts[rule.parent])
        yield (rule.parent, *values), rule.text, rule.probability


def log_probability(model, derivation):
    rules = sum(log(model.hdp.probability(*draw)) for draw in rule_draws(model, derivation))
    return rules + sum(word.score for word in derivation.words())
