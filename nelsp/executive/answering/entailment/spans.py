"""Finds the words of a phrase in its sentence."""

from nelsp.executive.answering.entailment.phrases import Phrase
from nelsp.language.composition.amounts import extras
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words.numbers import WEEKDAYS

LONGEST_VALUE = 10
"""A noun phrase with more words is given without its clauses, and then without its phrases."""
_NOT_OF_A_NOUN = {"conj", "appos", "cop", "aux", "nsubj", "parataxis", "advcl", "mark", "expl"}


def as_written(
    phrase: Phrase, sentence: Analysed, *, with_marker: bool = False, is_short: bool = False
) -> str:
    """With `with_marker`, it has its preposition. With `is_short`, only "of" follows a noun."""
    is_occasion = phrase.word.lower() in WEEKDAYS and phrase.determiner  # "the first Sunday of May"
    if phrase.is_name and not (with_marker or is_occasion):
        return phrase.name
    if sentence.lower[phrase.node.start].startswith(f"{phrase.node.word}-"):  # "water-powered"
        return source(sentence, phrase.node.start, phrase.node.end).rpartition("-")[0]
    apart = _apart(phrase) | (set() if with_marker else {"case", "mark"})
    start, end = _span(phrase.node, apart, sentence)
    for relation in () if phrase.is_clause else ("acl:relcl", "acl", "nmod"):
        has_value = phrase.node.value is not None and not is_occasion
        if is_short or end - start > LONGEST_VALUE or has_value:
            apart.add(relation)
            start, end = _span(phrase.node, apart, sentence)
    end = max([end, *(extra.extent()[1] for extra in extras(phrase.node))])
    is_rate = sentence.lower[end:][:1] == ("per",) or any(
        unit.node.extent()[0] == end for unit in phrase.all("per")
    )
    is_rate &= phrase.node.value is not None
    return source(sentence, start, min(end + 2 * is_rate, len(sentence.lower)))


def of_all(members: list[Phrase], sentence: Analysed) -> str:
    """A list as a whole: "a diploma or three years of experience"."""
    spans = [_span(member.node, _apart(member) | {"case"}, sentence) for member in members]
    return source(sentence, min(spans)[0], max(spans)[1])


def from_verb(clause: Phrase, sentence: Analysed) -> str:
    """Its verb, with what follows that."""
    _, end = _span(clause.node, {"cc", "punct", "conj", "parataxis", "advcl"}, sentence)
    return source(sentence, clause.node.start, end)


def from_subject(clause: Phrase, sentence: Analysed) -> str:
    """Without the clauses before and after it."""
    _, end = _span(clause.node, {"cc", "punct", "conj", "parataxis", "advcl"}, sentence)
    return source(
        sentence, min((clause.node.subject or clause.node).extent()[0], clause.node.start), end
    )


def source(sentence: Analysed, start: int, end: int) -> str:
    text = sentence.source(start, end)
    text += '"' * (text.count('"') % 2)
    is_common = start == 0 and not sentence.analysis.tags[0].startswith("NNP")
    return text[0].lower() + text[1:] if is_common else text


def all_words(noun: Phrase, sentence: Analysed) -> tuple[str, ...]:
    """In lower case. None unless they are one run."""
    start, end = _span(noun.node, _apart(noun) | {"case"}, sentence)
    parts = (*(link.target for link in noun.links), *noun.same)
    return sentence.lower[start:end] if all(start <= p.node.start < end for p in parts) else ()


def _apart(phrase: Phrase) -> set[str]:
    """The relations of the dependents that are none of its own words."""
    if phrase.is_clause:
        return {"cc", "punct"}
    of_clause = {"obl", "advmod"} if phrase.node.first("cop") else set()
    return {"cc", "punct"} | _NOT_OF_A_NOUN | of_clause


def _span(node: Node, apart: set[str], sentence: Analysed) -> tuple[int, int]:
    """The words on both sides of the node, as far as no part that is left out comes between."""
    start, end = node.start, node.end
    for child in reversed([child for child in node.children if child.start < node.start]):
        if child.relation in apart:
            break
        start = min(start, child.extent()[0])
    for child in (child for child in node.children if child.start > node.start):
        first, last = child.extent()
        if child.relation in apart and child.phrase("case") == "of":
            return start, _span(child, apart, sentence)[1]
        if child.relation in apart or (sentence.lower[first - 1] == "," and not node.is_clause):
            break
        end = max(end, last)
    return start, end
