"""Mends the clauses that give a price or another measure."""

from dataclasses import replace
from itertools import pairwise

from nelsp.language.composition.amounts import AMOUNTS
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import Node
from nelsp.language.words.morphology import tagged
from nelsp.logic.limits import TERMS

_CHANGES = ("up", "down")


def mend_figures(clause: Node, classes: WordClasses) -> None:
    _difference_to_comparative(clause)
    _date_of_earlier_figure(clause)
    _change_as_predicate(clause)
    _counted_noun(clause, classes)
    noun = clause.subject
    is_value = clause.kind is Kind.QUANTITY and clause.first("cop") and not clause.first("case")
    if is_value and noun and noun.kind is Kind.WORD and noun.tag in ("NN", "NNS"):
        _with_article(noun, classes)
        _settings_to_noun(clause, noun, classes)
    elif is_change(clause) and noun and noun.kind is Kind.WORD and noun.tag in ("NN", "NNS"):
        _with_article(noun, classes)


def with_extras(price: Node) -> None:
    """ "$40 plus tax" is one price, and no list."""
    for extra in price.all("conj") if price.kind is Kind.QUANTITY else ():
        if extra.phrase("cc") == "plus" and not extra.is_clause:
            extra.all("cc")[0].relation, extra.relation, extra.doubt = "case", "nmod", 0.0


def with_value_on_top(root: Node) -> Node:
    """In "Is the fee $50?", the network may take the sum for an appositive."""
    values = (c for c in root.all("appos") if any(be.start < root.start for be in c.all("cop")))
    if root.is_clause or (value := next(values, None)) is None:
        return root
    for phrase in [child for child in root.children if child.start > value.start]:
        phrase.move(root, value, phrase.relation, phrase.doubt)
    root.children.remove(value)
    root.relation, value.relation = "nsubj", "root"
    value.children = sorted((root, *value.children), key=lambda child: child.start)
    return value


def is_change(predicate: Node) -> bool:
    return predicate.word in _CHANGES and predicate.first("cop") is not None


def _change_as_predicate(size: Node) -> None:
    """What "was down 10%" was not 10%."""
    ways = (c for c in size.all("advmod", "case") if c.word in _CHANGES and not c.children)
    way = next((way for way in ways if way.end == size.start), None)
    if way and size.kind is Kind.QUANTITY and size.first("cop"):
        measure = replace(size, relation="obl:unmarked", doubt=0.0, children=[])
        size.children[size.children.index(way)] = measure
        size.take_words(way)
        size.tag = "JJ"


def _counted_noun(verb: Node, classes: WordClasses) -> None:
    """Who "opened twelve shops and closed four" closed four shops."""
    noun = verb.first("obj")
    if not (noun and noun.tag == "NNS" and noun.first("nummod")) or noun.first("nmod", "conj"):
        return
    for other in verb.all("conj"):
        is_figure = tagged(other.word, other.tag).concept in classes["measuring"]
        for number in () if is_figure else other.all("obj"):
            is_bare = all(child.relation == "advmod" for child in number.children)
            if number.kind is Kind.NUMBER and is_bare:
                words = [word.copy() for word in noun.all("compound")]
                own = replace(noun, start=number.start, end=number.end, doubt=number.doubt)
                own.children = [number, *words]
                other.children[other.children.index(number)] = own
                number.relation, number.doubt = "nummod", 0.0


def _with_article(noun: Node, classes: WordClasses) -> None:
    """ "Revenue was $4 million" is about the revenue in hand, and not about a substance."""
    is_bare = all(child.relation in ("amod", "compound") for child in noun.children)
    if is_bare and (noun.tag == "NN" or tagged(noun.word, noun.tag).concept in classes["figures"]):
        noun.children.insert(0, replace(noun, word="the", tag="DT", relation="det", children=[]))


def _settings_to_noun(value: Node, noun: Node, classes: WordClasses) -> None:
    """ "The fee is $5 for children" is about the fee for children. Not so "is 5 m in length"."""
    for phrase in value.all("obl", "nmod"):
        is_setting = phrase.phrase("case") in TERMS and phrase.kind in (Kind.WORD, Kind.NAME)
        is_setting &= phrase.word not in (*classes["dimensions"], *classes["measures_of_time"])
        if is_setting and phrase.start > value.start:
            phrase.move(value, noun, "nmod")


def _date_of_earlier_figure(verb: Node) -> None:
    """What "rose from $4 in 2020 to $6 in 2023" was not $6 in 2020."""
    figures = {n.phrase("case"): n for n in verb.all("obl") if n.kind in AMOUNTS}
    for date in figures["to"].all("nmod") if {"from", "to"} <= figures.keys() else ():
        if date.kind is Kind.TIME:
            date.move(figures["to"], verb, "obl")  # Either way it is the date of the last figure.
    dates = [date for date in verb.all("obl") if date.kind is Kind.TIME]
    for figure in verb.all("obl") if dates[1:] else ():
        if figure.phrase("case") == "from" and figure.kind in AMOUNTS:
            for date in (date for date in dates if date.extent()[0] == figure.end):
                date.move(verb, figure, "nmod")


def _difference_to_comparative(verb: Node) -> None:
    """What "costs $5 less than that" does not cost $5."""
    for size, word in pairwise(list(verb.children)):
        is_size = size.kind is Kind.QUANTITY and size.relation in ("obj", "obl:unmarked")
        if is_size and word.word in ("more", "less") and word.start == size.end:
            size.move(verb, word, "obl:unmarked")
