"""Mends the trees of shares: "300 staff, half of them in Kell", and "one in five staff"."""

from dataclasses import replace

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.fragments import is_finite
from nelsp.language.composition.tree import Node, heads_in
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.numbers import is_number_word

_RATIOS = (("in",), ("in", "every"), ("out", "of"), ("out", "of", "every"))
_AMONG = ("of", "out", "among")
_WHOLES = frozenset(("them", "whom", "which"))


def mend_shares(root: Node, sentence: Analysed) -> None:
    if "CD" in sentence.analysis.tags:
        numbers = {node.end: node for node in root.below() if node.kind is Kind.NUMBER}
        for counted in [node for node in root.below() if node.tag[0] == "N"]:
            counts = counted.all("nummod")
            if last := counts[-1] if counts else numbers.get(counted.extent()[0]):
                _ratio(root, counted, last, sentence.lower)
    if sentence.lower[0] in _AMONG:
        _opening_whole(root)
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


def _ratio(root: Node, noun: Node, last: Node, lower: tuple[str, ...]) -> None:
    """As a subject, "three out of four doctors" are neither three nor four. `last` is the four."""
    links = (link for link in _RATIOS if lower[: last.start][-len(link) :] == link)
    start = last.start - len(next(links, lower)) - 1
    if start < 0 or not is_number_word(lower[start]):
        return
    heads = heads_in(root)
    parts = [node for node in heads if start <= node.start <= last.start]
    tops = [node for node in (*parts, noun) if heads.get(node) not in (*parts, noun)]
    tops.sort(key=lambda top: top.start)
    if root in tops or not tops or not tops[0].relation.startswith("nsubj"):
        return
    if noun.kind is not Kind.WORD or any(heads[top] is not heads[tops[0]] for top in tops):
        return
    for other in tops[1:]:
        heads[other].children.remove(other)
    rest = [c for part in (*parts, noun) for c in part.children if c not in (*parts, noun)]
    ratio = replace(last, start=start, kind=Kind.WORD, value=None, relation="nummod", doubt=0.0)
    ratio.word = " ".join(lower[start : last.end])
    ratio.children = [child for child in rest if child.start < start and child.relation == "advmod"]
    rest = [child for child in rest if child not in ratio.children and child.relation != "case"]
    tops[0].take_words(noun)
    tops[0].tag, tops[0].doubt = "NNS", 0.0
    tops[0].children = sorted((ratio, *rest), key=lambda child: child.start)


def _opening_whole(clause: Node) -> None:
    """In "Of the 60 patients, 45 recovered", the first phrase is no subject."""
    whole, *others = clause.all("nsubj", "nsubj:pass") or [clause]
    if others and whole.extent()[0] == 0 and whole.first("case"):
        whole.relation, whole.doubt, others[0].doubt = "obl", 0.0, 0.0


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
