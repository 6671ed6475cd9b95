"""Tells that no reading of a wh-question can be proved, as one of its words is new to the texts."""

from collections.abc import Iterator

from nelsp.executive.answering.entailment.retrieval import LATEST, latest_texts
from nelsp.executive.answering.everyday import concluded_words
from nelsp.executive.answering.unstated import unstated
from nelsp.executive.workspace.memory import Memory
from nelsp.language.words.relatives import words_related_to
from nelsp.logic.forms import Form
from nelsp.logic.formulas import Symbol

_STEM = 4  # letters
_OF_CONSTRUCTIONS = """be have do exist happen occur locate call name know mean say type kind sort
    example time year date day month decade century age old long place location number amount
    percentage percent thing person people other many much can could may might must should would
    job occupation profession nationality company firm organization husband wife top located
    stand short abbreviation acronym term capacity"""
"""A question may be answered without these: "in which year" asks when."""


def has_foreign_word(memory: Memory, question: Form) -> bool:
    """Whether it has one that no statement has, in any form or by any relative."""
    texts, vocabulary = latest_texts(memory).values(), memory.theory.vocabulary
    if len(texts) == LATEST or all(node.concept("det") != "which" for node in question.nodes()):
        return False
    declared = " ".join((*vocabulary.links, *vocabulary.loosely, *vocabulary.counts))
    for word in dict.fromkeys(_words(question)):
        is_known = (
            word in _OF_CONSTRUCTIONS.split() or word in declared or word in vocabulary.scales
        ) or word in concluded_words()
        stem = word.removeprefix("un").removeprefix("in")[:_STEM]
        if word.isalpha() and not (is_known or any(stem in text for text in texts)):
            words = {word, *words_related_to(word)}
            if unstated(memory, words) == words:
                return True
    return False


def _words(question: Form) -> Iterator[str]:
    """But for the noun that is asked for, which a name may supply."""
    for node in question.nodes():
        labels = ("modifier", "quality", *["type"] * (node.concept("det") != "which"))
        targets = (edge.target for edge in node.edges if edge.label in labels)
        yield from (target.name for target in targets if isinstance(target, Symbol))
