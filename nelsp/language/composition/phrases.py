"""Finds the words in which a sentence describes a thing."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.repairs import repaired
from nelsp.language.composition.tree import Node, heads_in
from nelsp.language.composition.walk import MAX_DOUBT
from nelsp.language.syntax.sentence import analysed
from nelsp.language.words.morphology import tagged
from nelsp.language.words.tokens import tokenize
from nelsp.logic.vocabulary import POSSIBLE

MAX_DESCRIPTION = 16
"""A phrase with more words is given without its clauses and prepositional phrases."""
_OWN = ("det", "amod", "compound", "nummod", "nmod:poss", "flat")


def phrases_for(noun: str, text: str, classes: WordClasses, *, whole: bool = False) -> list[str]:
    """Each phrase with this head, in order: its words before the noun, and any "of" after it.

    With `whole`, it also has what else restricts the noun, if that is short.
    """
    sentence = analysed(text, tokenize(text), lambda _: False)
    root = repaired(sentence, classes)
    heads = (node for node in root.below() if node.relation != "compound" and _is(node, noun))
    phrases = []
    spans = {node: _whole_span(node) if whole else _span(node) for node in heads}
    for node, above in heads_in(root).items():
        if node in spans and above.word in classes["parts"] and node.phrase("case") == "of":
            spans[node] = above.start, spans[node][1]  # "One of the towers" is not the towers.
    for start, end in sorted(spans.values()):
        phrase = sentence.source(start, end)
        is_common = start == 0 and not sentence.analysis.tags[0].startswith("NNP")
        phrases.append(phrase[0].lower() + phrase[1:] if is_common else phrase)
    return phrases


def subject_phrase(noun: str, text: str, classes: WordClasses) -> str | None:
    """All the words of the subject, if this is its head and nothing else qualifies the clause."""
    sentence = analysed(text, tokenize(text), lambda _: False)
    root = repaired(sentence, classes)
    subject = root.subject
    if subject is None or not _is(subject, noun) or root.first("advcl"):
        return None
    start, end = subject.extent()
    phrase = sentence.source(start, end)
    is_common = start == 0 and not sentence.analysis.tags[0].startswith("NNP")
    return phrase[0].lower() + phrase[1:] if is_common else phrase


def complements_of(verb: str, text: str, classes: WordClasses) -> list[str]:
    """The clause that each use of the verb takes: "that it rained", "to leave"."""
    sentence = analysed(text, tokenize(text), lambda _: False)
    nodes = repaired(sentence, classes).below()
    uses = (node for node in nodes if node.is_verb and tagged(node.word, node.tag).concept == verb)
    clauses = (clause for use in uses for clause in use.all("ccomp", "xcomp") if clause.is_clause)
    return [sentence.source(*clause.extent()) for clause in clauses]


def _is(node: Node, noun: str) -> bool:
    is_noun = node.kind is Kind.NAME or (node.kind is Kind.WORD and node.tag[0] == "N")
    word, noun = node.word.split()[-1], noun.removeprefix(f"{POSSIBLE}_")
    return is_noun and noun in (word, tagged(word, "NNS" if node.is_plural else "NN").concept)


def _span(node: Node) -> tuple[int, int]:
    starts = (child.extent()[0] for child in node.all(*_OWN) if child.start < node.start)
    owners = (child for child in node.all("nmod") if child.phrase("case") == "of")
    ends = (_span(owner)[1] for owner in owners if owner.extent()[0] == node.end)
    names = (name.end for name in node.all("appos") if name.start == node.end)
    return min(starts, default=node.start), max((*ends, *names), default=node.end)


def _whole_span(node: Node) -> tuple[int, int]:
    start, end = _span(node)
    later = ("nmod", "obl") if node.first("cop") else ("nmod",)
    is_picked_out = node.phrase("det") == "the" or node.first("cop") is not None
    for part in node.all(*later, *(("acl", "acl:relcl") if is_picked_out else ())):
        first, last = part.extent()
        if first == end and last - start <= MAX_DESCRIPTION and part.doubt <= MAX_DOUBT:
            end = last
    return start, end
