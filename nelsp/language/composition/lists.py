"""Mends the trees of lists, whose middle members only a comma marks."""

from itertools import pairwise

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import Analysed

_FINITE = ("VBD", "VBZ")


def mend_list(first: Node, sentence: Analysed) -> None:
    """Each like phrase between the first member and the one after "and" is a member too."""
    _further_predicates(first)
    _one_member(first, sentence)
    _between_semicolons(first, sentence)
    last = next((other for other in reversed(first.all("conj")) if other.first("cc")), None)
    if last is None or not _are_alike(first, last):
        return
    for other in first.all("appos"):
        # An appositive would be closed by a comma: "the pilot, a nurse and two children".
        is_open = other.extent()[1] == last.extent()[0] and other.kind is Kind.WORD
        if is_open and sentence.lower[other.extent()[0] - 1] == "," and _are_alike(first, other):
            other.relation, other.doubt = "conj", last.doubt
    for other in first.all("conj", "advcl", "parataxis"):
        is_between = first.start < other.start < last.start
        if is_between and sentence.lower[other.extent()[0] - 1] == "," and _are_alike(first, other):
            other.relation, other.doubt = "conj", min(other.doubt, last.doubt)


def _one_member(first: Node, sentence: Analysed) -> None:
    """Nothing parts the last words of "jazz and bossa nova", so they are one member."""
    for one, other in pairwise(first.all("conj")):
        are_nouns = all(
            n.tag[0] in "NF" and sentence.source(n.start, n.end).islower() for n in (one, other)
        )
        if are_nouns and one.end == other.start == other.extent()[0] and one.tag != "NNS":
            other.children[:0], one.children = one.children, []
            other.doubt, other.tag = one.doubt, other.tag.replace("P", "")
            other.kind, other.value = Kind.WORD, None
            one.move(first, other, "compound")


def _between_semicolons(first: Node, sentence: Analysed) -> None:
    """In "Paris, Texas; Athens, Georgia; and Ulm", a comma parts no members."""
    members = [first, *first.all("conj")]
    if first.kind is not Kind.NAME or ";" not in sentence.lower[first.end : members[-1].start]:
        return
    for one, other in pairwise(members):
        if sentence.lower[one.end : other.extent()[0]] == (",",) and not other.first("cc"):
            other.move(first, one, "appos", other.doubt)


def _are_alike(first: Node, other: Node) -> bool:
    if other.subject or other.first("mark", "case", "cop"):
        return False
    if first.is_verb:
        return first.tag == other.tag in _FINITE
    return first.kind is other.kind and first.tag[0] == other.tag[0]


def _further_predicates(noun: Node) -> None:
    """In "was a poet, a critic and editor", nothing is in apposition."""
    if not noun.first("cop") or noun.kind is not Kind.WORD or noun.phrase("det") not in ("a", "an"):
        return
    for other in noun.all("appos"):
        members = other.all("conj")
        if members and all(n.kind is Kind.WORD and n.tag == "NN" for n in (other, *members)):
            other.relation = "conj"
            for member in members:
                member.move(other, noun, "conj", member.doubt)
