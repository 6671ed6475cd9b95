"""Finds the words in which a sentence describes a thing."""

from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.repairs import repaired
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import analysed
from nelsp.language.words.morphology import tagged
from nelsp.language.words.tokens import tokenize

_OWN = ("det", "amod", "compound", "nummod", "nmod:poss", "flat")


def phrases_for(noun: str, text: str, classes: WordClasses) -> list[str]:
    """Each phrase with this head, in order: its words before the noun, and any "of" after it."""
    sentence = analysed(text, tokenize(text), lambda _: False)
    root = repaired(sentence, classes)
    heads = (node for node in root.below() if node.relation != "compound" and _is(node, noun))
    phrases = []
    for start, end in sorted(map(_span, heads)):
        phrase = sentence.source(start, end)
        is_common = start == 0 and not sentence.analysis.tags[0].startswith("NNP")
        phrases.append(phrase[0].lower() + phrase[1:] if is_common else phrase)
    return phrases


def _is(node: Node, noun: str) -> bool:
    is_noun = node.kind is Kind.NAME or (node.kind is Kind.WORD and node.tag[0] == "N")
    word = node.word.split()[-1]
    return is_noun and noun in (word, tagged(word, "NNS" if node.is_plural else "NN").concept)


def _span(node: Node) -> tuple[int, int]:
    starts = (child.extent()[0] for child in node.all(*_OWN) if child.start < node.start)
    owners = (child for child in node.all("nmod") if child.phrase("case") == "of")
    ends = (_span(owner)[1] for owner in owners if owner.extent()[0] == node.end)
    return min(starts, default=node.start), max(ends, default=node.end)
