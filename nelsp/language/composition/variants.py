"""Gives one tree to each construction that the treebank analyses in several ways."""

from collections.abc import Callable

from nelsp.language.composition.amounts import AMOUNTS
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.titles import is_person
from nelsp.language.composition.tree import Node, heads_in

_COMPLEMENTS = ("obj", "ccomp", "xcomp")
_SUPPOSED = ("thought", "believed", "considered", "said", "known", "assumed", "reported", "held")
_HAVE = ("have", "has", "had")
_APPOINTING = ("appointed", "named", "elected", "made", "crowned")
_POWERS = ("tens", "hundreds", "thousands", "millions")
_THRESHOLDS = ("over", "under", "above", "below")


def unify_variants(root: Node) -> None:
    for node, head in heads_in(root).items():
        if (unify := _BY_RELATION.get(node.relation)) and node in head.children:
            unify(node, head)


def _whose(word: Node, _: Node) -> None:
    if word.word == "whose":
        word.relation, word.tag = "nmod:poss", "WP$"


def _conjunction(word: Node, _: Node) -> None:
    """As "provided" is in "provided that it rains"."""
    if word.first("ccomp"):
        word.relation, word.doubt = "advcl", 0.0


def _adverb(word: Node, head: Node) -> None:
    if word.word == "rather" and head.phrase("cc") == "but" and not word.children:
        head.children.remove(word)  # "But rather" is "but".
    else:
        _preposition(word, head)


def _only_object(noun: Node, verb: Node) -> None:
    """In "Tam teaches Ivo", Ivo is the object, though he might be taught something."""
    if not verb.first(*_COMPLEMENTS, "aux:pass") and not verb.relation.endswith("relcl"):
        noun.relation = "obj"


def _preposition(word: Node, head: Node) -> None:
    """As in "instead of leaving" and "an expense over $500"."""
    if word.start > head.start or head.first("case", "mark"):
        return
    if word.phrase("fixed") in ("of", "than") and head.is_verb and head.relation == "advcl":
        word.relation = "mark"
    elif word.word in _THRESHOLDS and head.kind in AMOUNTS and head.relation == "nmod":
        word.relation = "case"


def _apposition(noun: Node, clause: Node) -> None:
    """As in "A keen sailor, Ann left" and "was born in Kell, the son of Bo"."""
    if noun.is_clause or noun.tag != "NN" or noun.first("case") or not noun.first("det"):
        return
    start, end = noun.extent()
    subject = clause.subject
    if subject and subject.extent()[0] == end + 1 and not start:
        noun.relation = subject.relation  # as a second subject, for the repair of those
    elif places := [n for n in clause.below() if n.end == start - 1 and n.mark == "LOC"]:
        noun.move(clause, places[0], "appos", noun.doubt)


def _measure(size: Node, head: Node) -> None:
    """In "at 92 years old", the preposition is that of the whole phrase."""
    case = size.first("case")
    if case and head.tag == "JJ" and size.kind is Kind.QUANTITY and size.end == head.start:
        case.move(size, head, "case")
        head.relation = "obl" if head.relation == "advcl" else head.relation


def _compound_in_list(noun: Node, first: Node) -> None:
    """Nothing parts the last two words of "apple and pear juice", so they are one member."""
    if noun.tag != "NN" or noun.children:
        return
    for other in first.all("conj"):
        if other.start == noun.end and other.tag[0] == "N" and other.kind is Kind.WORD:
            noun.move(first, other, "compound")
            return


def _raised_infinitive(clause: Node, verb: Node) -> None:
    """What "is thought by some to mark the spot" gives no purpose for thinking."""
    is_bare = clause.phrase("mark") == "to" and not clause.subject and clause.start > verb.start
    if is_bare and verb.word in _SUPPOSED and verb.first("aux:pass") and not verb.first("xcomp"):
        clause.relation = "xcomp"


def _large_number(larger: Node, first: Node) -> None:
    """ "Tens of thousands of plants" are thousands of them."""
    if first.word in _POWERS and larger.word in _POWERS:
        for child in [child for child in larger.children if child.start > larger.start]:
            child.move(larger, first, child.relation, child.doubt)
        first.children.remove(larger)
        first.word = larger.word


def _material(participle: Node, verb: Node) -> None:
    """Who had a bridge built of stone had a bridge, whoever built it."""
    noun, phrases = verb.first("obj"), participle.all("obl")
    if verb.word in _HAVE and participle.tag == "VBN" and noun and phrases:
        stuff = phrases[0]
        is_stuff = stuff.phrase("case") == "of" and stuff.kind is Kind.WORD
        if is_stuff and noun.end == participle.start and not stuff.first("det"):
            participle.move(verb, noun, "acl")


def _age(number: Node, name: Node) -> None:
    """As in "Moyo, 26, left"."""
    is_inset = number.start == name.end + 1 and not number.children
    if is_inset and number.kind is Kind.NUMBER and name.kind is Kind.NAME:
        number.relation, number.doubt = "appos", 0.0


def _appointee(noun: Node, verb: Node) -> None:
    """Who "appointed her ambassador to Tolm" appointed her. Not so "her son as ambassador"."""
    if verb.word not in _APPOINTING:
        return
    has_post = verb.first("xcomp") or any(c.phrase("case") == "as" for c in verb.children)
    is_held = any(phrase.phrase("case") in ("of", "to", "for") for phrase in noun.all("nmod"))
    is_held &= noun.tag == "NN" and is_person(noun)
    her = noun.first("nmod:poss")
    if noun.word == "her" and has_post:
        noun.doubt = 0.0
    elif her and her.word == "her" and is_held and not has_post:
        her.move(noun, verb, "obj")
        her.tag, noun.relation = "PRP", "xcomp"


_BY_RELATION: dict[str, Callable[[Node, Node], None]] = {
    "advcl": _raised_infinitive,
    "advmod": _adverb,
    "amod": _age,
    "conj": _compound_in_list,
    "det": _whose,
    "dislocated": _apposition,
    "iobj": _only_object,
    "mark": _conjunction,
    "nmod": _large_number,
    "obj": _appointee,
    "obl:unmarked": _measure,
    "parataxis": _apposition,
    "xcomp": _material,
}
