"""Mends the trees that mistake the predicate of a clause, its voice or its subject."""

from dataclasses import replace
from itertools import pairwise

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.titles import is_bare_person, is_person
from nelsp.language.composition.tree import BE, BEFORE_A_NOUN, Node
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.morphology import dictionary_analyses, tagged

_VERB_TAGS = {"V[part]": "VBN", "V[s]": "VBZ", "V[past]": "VBD", "V[base]": "VBP"}
_EARLIER = ("ago", "last", "then", "once", "formerly", "previously", "originally", "yesterday")


def verb_tag(node: Node) -> None:
    """A word with a subject and no copula is a verb, whatever the tagger says."""
    if node.word in BE and node.tag[0] != "V":
        node.tag = "VBP"
    if node.is_verb or node.kind is not Kind.WORD:
        if (subject := node.first("nsubj:outer")) and not node.first("nsubj", "cop"):
            subject.relation = "nsubj"
        return
    if (subject := node.first("nsubj:outer")) and len(node.all("cop")) == 1:
        subject.relation = "nsubj:outer" if node.first("nsubj") else "nsubj"
    if node.first("cop") or not (node.subject or node.first("expl")):
        return
    found = {analysis.category for analysis in dictionary_analyses(node.word)}
    wanted = ("V[part]",) if node.first("aux:pass") else ("V[s]", "V[past]", "V[base]")
    if not node.first("det") and (category := next((c for c in wanted if c in found), None)):
        node.tag = _VERB_TAGS[category]
        for child in node.all("nmod"):
            child.relation = "obl"


def going_to(verb: Node) -> None:
    """Who "is going to write" will write."""
    deed, be = verb.first("xcomp"), verb.all("aux")
    if not (verb.word == "going" and deed and deed.phrase("mark") == "to" and len(be) == 1):
        return
    if be[0].word in ("is", "are", "am", "'s", "'re") and deed.extent()[0] == verb.end:
        be[0].word, be[0].tag = "will", "MD"
        own = (child for child in deed.children if child.relation != "mark")
        others = (child for child in verb.children if child is not deed)
        verb.children = sorted((*others, *own), key=lambda child: child.start)
        verb.take_words(deed)
        if verb.first("aux:pass") and (subject := verb.first("nsubj")):
            subject.relation = "nsubj:pass"


def present_price(verb: Node, sentence: Analysed) -> None:
    """ "Tickets cost $5" has the present tense, unless something else puts it in the past."""
    subject = verb.subject if (verb.word, verb.tag) == ("cost", "VBD") else None
    if subject and subject.tag == "NNS" and not subject.first("det", "nmod:poss", "nummod"):
        is_dated = any(node.kind is Kind.TIME or node.word in _EARLIER for node in verb.below())
        if not is_dated and sentence.analysis.tags.count("VBD") == 1:
            verb.tag = "VBP"


def perfect_passive(verb: Node) -> None:
    """ "Has been married to Bo" is a passive, though the tree may have a copula."""
    been, subject = verb.first("cop"), verb.first("nsubj")
    if verb.tag == "VBN" and been and been.word == "been" and subject:
        been.relation, subject.relation = "aux:pass", "nsubj:pass"


def subject_after_be(predicate: Node) -> None:
    """In "What is Ann famous for?" and "Was Ann mayor in 1863?", the name is the subject."""
    be = predicate.first("cop")
    if be and (predicate.tag == "JJ" or be.start == 0) and not predicate.subject:
        for name in predicate.children:
            is_between = name.extent() == (be.end, predicate.start)
            if is_between and name.kind is Kind.NAME and not name.first("case"):
                name.relation, name.doubt = "nsubj", 0.0


def adjective_after_participle(verb: Node) -> None:
    """Both have "is" in "is kept in Kell and open to all"."""
    small = verb.all("aux", "aux:pass")
    is_passive = verb.tag == "VBN" and len(small) == 1 and small[0].word in BE
    for other in verb.all("conj") if is_passive and not verb.first("advmod", "xcomp") else ():
        if other.tag == "JJ" and not (other.is_clause or other.first("det", "case")):
            other.children.insert(0, replace(small[0], relation="cop", children=[]))


def title_as_predicate(verb: Node) -> None:
    """In "She was managing director", nobody is managed."""
    title, be = verb.first("obj"), verb.all("aux")[-1:]
    if verb.tag == "VBG" and title and be and title.start == verb.end and is_bare_person(title):
        be[0].relation = "cop"
        word = replace(verb, relation="amod", children=[], doubt=0.0)
        others = (child for child in verb.children if child is not title)
        verb.children = sorted((*others, word, *title.children), key=lambda child: child.start)
        verb.take_words(title)


def noun_as_quality(word: Node) -> None:
    """ "Is liquid above 30 degrees" has an adjective."""
    is_bare = word.tag == "NN" and word.first("cop") and word.first("obl")
    if is_bare and not (word.first(*BEFORE_A_NOUN, "nmod") or is_person(word)):
        word.tag = "JJ" if "ADJ" in lemmas(word.word) else word.tag


def measured_phrase(measure: Node) -> None:
    """In "Kell is 12 m below the sea", the head is the sea, wherever the parser has put "is"."""
    phrase = next((child for child in measure.all("nmod") if child.first("cop")), None)
    if phrase and measure.kind is Kind.QUANTITY and (subject := measure.subject or phrase.subject):
        own = [child for child in measure.children if child not in (phrase, subject)]
        size = replace(measure, relation="nmod:unmarked", children=own, doubt=0.0)
        measure.take_words(phrase)
        measure.children = sorted({subject, size, *phrase.children}, key=lambda n: n.start)
        subject.doubt = 0.0


def prepositional_passive(verb: Node) -> None:
    """The last word of "was accounted for" and "is referred to as a wren" has no object."""
    subject = verb.first("nsubj:pass")
    is_gap = subject is None or subject.tag[0] == "W" or verb.relation.endswith("relcl")
    is_gap |= any(word.tag == "WP" and not word.children for word in verb.all("obl"))
    for word in verb.all("obl", "advmod") if not is_gap and verb.word != "referred" else ():
        if word.tag in ("IN", "TO") and word.start == verb.end and not word.children:
            word.relation, word.doubt = "compound:prt", 0.0
    for word, name in pairwise(list(verb.children)) if verb.word == "referred" else ():
        if word.word == "to" and not word.children and name.phrase("case") == "as":
            verb.children.remove(word)
            name.doubt = 0.0


def speaker(clause: Node, sentence: Analysed, classes: WordClasses) -> None:
    """In "It is cold, said Ann", the last verb reports the clause before it."""
    for verb in clause.all("acl", "advcl", "conj"):
        is_report = verb.is_verb and tagged(verb.word, verb.tag).concept in classes["reporting"]
        is_last = is_report and verb.extent()[1] == len(sentence.lower)
        is_bare = is_last and [child.relation for child in verb.children] == ["nsubj"]
        if is_bare and clause.subject and sentence.lower[verb.extent()[0] - 1] == ",":
            verb.relation, verb.doubt, verb.children[0].doubt = "parataxis", 0.0, 0.0
            verb.tag = "VBD" if verb.tag == "VBN" else verb.tag
