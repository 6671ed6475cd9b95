"""Gives one tree to each construction that the treebank analyses in several ways."""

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
    heads = heads_in(root)
    for node, head in heads.items():
        if node.relation == "iobj":
            _only_object(node, head)
        elif node.relation == "det" and node.word == "whose":
            node.relation, node.tag = "nmod:poss", "WP$"
        elif node.word == "rather" and head.phrase("cc") == "but" and not node.children:
            head.children.remove(node)  # "But rather" is "but".
        elif node.kind is Kind.NUMBER and head.kind is Kind.NAME and node.relation == "amod":
            _age(node, head)
        elif node.word == "her" and node.relation == "nmod:poss":
            _appointee(node, head, heads.get(head))
        elif node.word == "her" and head.word in _APPOINTING and head.first("xcomp"):
            node.doubt = 0.0
        elif node.relation == "advmod":
            _preposition(node, head)
        elif node.relation in ("parataxis", "dislocated"):
            _apposition(node, head)
        elif node.relation == "obl:unmarked":
            _measure(node, head)
        elif node.relation == "xcomp" and node.tag == "VBN" and head.word in _HAVE:
            _material(node, head)
        elif node.relation == "conj":
            _compound_in_list(node, head)
        elif node.relation == "mark" and node.first("ccomp"):
            node.relation, node.doubt = "advcl", 0.0  # "provided that it rains"
        elif node.relation == "nmod" and head.word in _POWERS and node.word in _POWERS:
            _large_number(node, head)
        elif node.relation == "advcl":
            _raised_infinitive(node, head)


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
    if noun.tag != "NN" or noun.children or noun not in first.children:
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
    first.children.remove(larger)
    first.children += (child for child in larger.children if child.start > larger.start)
    first.word = larger.word


def _material(participle: Node, verb: Node) -> None:
    """Who had a bridge built of stone had a bridge, whoever built it."""
    noun = verb.first("obj")
    if noun and noun.end == participle.start and participle.all("obl"):
        stuff = participle.all("obl")[0]
        if stuff.phrase("case") == "of" and stuff.kind is Kind.WORD and not stuff.first("det"):
            participle.move(verb, noun, "acl")


def _age(number: Node, name: Node) -> None:
    """As in "Moyo, 26, left"."""
    if number.start == name.end + 1 and not number.children:
        number.relation, number.doubt = "appos", 0.0


def _appointee(her: Node, post: Node, verb: Node | None) -> None:
    """Who "appointed her ambassador to Tolm" appointed her. Not so "her son as ambassador"."""
    if not (verb and verb.word in _APPOINTING and post.relation == "obj" and is_person(post)):
        return
    has_other_post = verb.first("xcomp") or any(c.phrase("case") == "as" for c in verb.children)
    is_held = any(phrase.phrase("case") in ("of", "to", "for") for phrase in post.all("nmod"))
    if is_held and post.tag == "NN" and not has_other_post:
        her.move(post, verb, "obj")
        her.tag, post.relation = "PRP", "xcomp"
