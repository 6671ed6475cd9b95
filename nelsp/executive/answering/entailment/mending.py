"""Changes a dependency tree in place, where the normal form needs other heads or tags."""

from itertools import pairwise

from nelsp.executive.answering.entailment.phrases import in_order, singular
from nelsp.language.composition.amounts import AMOUNTS
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.model import english_model
from nelsp.language.words.dictionary import lemmas


def mend_clause(node: Node) -> None:
    """A participle is a verb, and what has a preposition and no verb is no clause."""
    is_participle = node.word.endswith("ed") and "VERB" in lemmas(node.word)
    if node.tag == "JJ" and is_participle and not node.first("det"):
        node.tag = "VBN"
    for child in node.all("advcl", "dep"):
        if child.first("case") and child.tag[0] in "NCWP" and not child.is_clause:
            child.relation = "obl"
    mend_bounds(node)
    _date_the_start(node)
    _join_offsets(node)


def mend_bounds(figure: Node) -> None:
    """A bound belongs to its figure."""
    for child in figure.all("advmod", "nmod", "obl"):
        child.relation = "amod" if _is_bound(child, figure) else child.relation


def _is_bound(child: Node, figure: Node) -> bool:
    """As "over" is in "The price is over 50 dollars"."""
    words = {child.word, " ".join(word.word for word in in_order(child))} - {"exactly"}
    is_figure = figure.kind in AMOUNTS or figure.first("nummod") is not None
    return (
        is_figure
        and child.start < figure.start
        and not words.isdisjoint(english_model().classes["bounds"])
    )


def _date_the_start(node: Node) -> None:
    """In "rose from 10 in 2020 to 18", the year is that of the first figure."""
    phrases = sorted(node.all("obl"), key=lambda phrase: phrase.start)
    for start, time, end in zip(phrases, phrases[1:], phrases[2:], strict=False):
        is_change = (start.phrase("case"), end.phrase("case")) == ("from", "to")
        if is_change and time.kind is Kind.TIME and start.kind in AMOUNTS:
            node.children.remove(time)
            time.relation = "nmod"
            start.children.append(time)


def _join_offsets(node: Node) -> None:
    """In "is kept for eight years after it closes", the clause says when the period starts."""
    units = english_model().classes["measures_of_time"]
    for period, start in pairwise(sorted(node.children, key=lambda child: child.start)):
        is_period = period.kind is Kind.QUANTITY and period.relation in ("obl", "obl:unmarked")
        is_start = start.phrase("mark") in ("after", "before") and start.relation == "advcl"
        is_next = is_period and is_start and start.extent()[0] == period.end
        if is_next and singular(period.word.split()[-1]) in units:
            start.move(node, period, "acl", start.doubt)
