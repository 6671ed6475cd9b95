"""Mends the tree of a share that follows its whole: "300 staff, half of them in Kell"."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.fragments import is_finite
from nelsp.language.composition.tree import Node, heads_in
from nelsp.language.syntax.sentence import Analysed

_WHOLES = frozenset(("them", "whom", "which"))


def mend_shares(root: Node, sentence: Analysed) -> None:
    if _WHOLES.isdisjoint(sentence.lower):
        return
    for whole in [n for n in root.below() if n.word in _WHOLES and n.phrase("case") == "of"]:
        heads = heads_in(root)
        share = heads.get(whole)
        if share is None or share is root or share.is_clause or share.start > whole.start:
            continue
        comma = share.extent()[0] - 1
        noun = next((n for n in (root, *heads) if n.end == comma and n.is_plural), None)
        if noun is None or sentence.lower[comma] != ",":
            continue
        if whole.word != "them":
            _with_clause(noun, share, whole, heads)
        elif share.relation == "appos" and noun.kind is Kind.WORD:
            _with_phrase(noun, share, whole, heads)


def is_share(part: Node) -> bool:
    """What it says is not true of each of the things that are counted."""
    share = part.subject if part.relation == "acl:relcl" else part
    is_added = part.relation in ("acl:relcl", "appos") and share is not None
    return is_added and any(n.phrase("case") == "of" for n in (share or part).all("nmod"))


def _with_clause(noun: Node, share: Node, whole: Node, heads: dict[Node, Node]) -> None:
    """In ", 40 of whom work here", the share is the subject of a relative clause."""
    later = (n for n in heads if n.is_clause and not n.subject and n.extent()[0] == whole.end)
    is_subject = share.relation.startswith("nsubj")
    clause = heads[share] if is_subject else next(filter(is_finite, later), None)
    if clause is None or clause not in heads or noun in clause.below():
        return
    clause.move(heads[clause], noun, "acl:relcl")
    if not is_subject:
        share.move(heads[share], clause, "nsubj:pass" if clause.first("aux:pass") else "nsubj")


def _with_phrase(noun: Node, share: Node, them: Node, heads: dict[Node, Node]) -> None:
    """In ", half of them in Kell", only that half is in Kell."""
    for phrase, head in heads.items():
        if phrase.extent()[0] == them.end and phrase not in share.below() and phrase.first("case"):
            phrase.move(head, share, "nmod")
    them.word, them.tag = noun.word, noun.tag
    share.move(heads[share], noun, "appos")
