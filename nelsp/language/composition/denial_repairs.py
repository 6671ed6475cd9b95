"""Mends the clauses whose "not" denies something other than their tree shows."""

from dataclasses import replace

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.titles import is_person
from nelsp.language.composition.tree import BE, Node
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.morphology import tagged

_NOT_CARRIED_OVER = ("nsubj", "nsubj:pass", "advmod", "advcl", "conj", "cc", "mark", "parataxis")
_SIMPLE_PAST = ("did", "was", "were")


def possible_denial(clause: Node, classes: WordClasses) -> None:
    """ "It may not work" forbids nothing."""
    is_open = clause.word in classes["involuntary"] and not clause.first("aux:pass")
    subject = clause.subject
    if clause.word == "work" and subject and (subject.kind is Kind.NAME or is_person(subject)):
        return
    for may in clause.all("aux") if is_open else ():
        if may.word == "may" and any(n.word == "not" for n in clause.all("advmod")):
            may.word = "might"


def possible_mishap(verb: Node, classes: WordClasses) -> None:
    """ "Children may choke" allows nothing."""
    is_open = verb.is_verb and verb.word in classes["undergoing"]
    for may in verb.all("aux") if is_open else ():
        may.word = "might" if may.word == "may" else may.word


def second_denial(noun: Node) -> None:
    """ "Is not a cat and not a dog" has two predicates."""
    be = noun.first("cop")
    for other in noun.all("conj") if be and "not" in noun.phrase("advmod").split() else ():
        if be and "not" in other.phrase("advmod").split() and not other.is_clause:
            other.children.insert(0, replace(be, children=[]))


def or_not(clause: Node) -> None:
    """It adds nothing to "whether"."""
    if clause.phrase("mark") == "whether" and clause.relation != "advcl":
        ends = [c for c in clause.all("conj") if [n.word for n in c.below()] == ["not", "or"]]
        clause.children = [child for child in clause.children if child not in ends]


def ended_state(clause: Node, sentence: Analysed, classes: WordClasses) -> None:
    """ "Was a nurse, but no longer" ends in "is not a nurse"."""
    is_past = clause.tag == "VBD" or clause.phrase("cop", "aux:pass") in ("was", "were")
    for end in clause.all("conj") if is_past and not clause.first("aux") else ():
        start, stop = end.extent()
        words = [word for word in sentence.lower[start:stop] if word not in BE]
        phrases = {" ".join(words[n:]) for n in (1, 1 + (words[1:2] == ["not"]))}
        if words[0] != "but" or phrases.isdisjoint(classes["ended"]) or words[1] == "any":
            continue
        own = (c for c in clause.children if c.relation not in _NOT_CARRIED_OVER and c is not end)
        parts = [child.copy() for child in own if child.kind is not Kind.TIME]
        for be in (part for part in parts if part.relation in ("cop", "aux:pass")):
            be.word, be.tag = "is", "VBZ"
        small = replace(end, start=start, end=start + 1, doubt=0.0, children=[])
        but = replace(small, word="but", tag="CC", relation="cc")
        denial = replace(small, word="not", tag="RB", relation="advmod")
        now = replace(clause, relation="conj", doubt=0.0, children=[but, denial, *parts])
        if clause.tag == "VBD":
            now.word, now.tag = tagged(clause.word, "VBD").concept, "VBP"
        clause.children[clause.children.index(end)] = now


def not_until(clause: Node) -> None:
    """ "She did not marry until 1990" says that she married, and then."""
    denial = next((child for child in clause.all("advmod") if child.word in ("not", "n't")), None)
    words = (word for child in clause.all("obl", "advcl") for word in child.all("case", "mark"))
    until = next((word for word in words if word.word in ("until", "till")), None)
    if denial and until and clause.is_verb and clause.phrase("aux", "aux:pass") in _SIMPLE_PAST:
        clause.children.remove(denial)
        until.word = "at" if until.relation == "case" else "when"
