"""Tells which name a sentence leaves unsaid, as the sentences before have made it their subject.

After "Kell lies on the coast", "the harbour" is Kell's harbour, and "the town" is Kell.
"""

import re
from itertools import islice

from nelsp.executive.answering.entailment.antecedents import (
    PRONOUNS,
    agrees,
    earlier_sentences,
    is_introduced,
)
from nelsp.executive.answering.entailment.phrases import OBJECT, SUBJECT, Phrase, words_of
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.words import senses
from nelsp.store.tables import Tables
from nelsp.store.texts import Texts

LONGEST_PASSAGE, LEAST_MENTIONS = 12, 2
"""A text of at most so many sentences is about a name that so many have, and half of them."""


def anchor(tables: Tables, number: int, name: Node) -> int | None:
    """The sentence that makes this name the subject, with no other name in a subject since."""
    for other, _, root in earlier_sentences(tables, number):
        if names := _subject_names(root):
            return other if all(_is_same(name, own) for own in names) else None
    source = tables.sentence(number).source
    rows = Texts(tables.connection).of_source(source, LONGEST_PASSAGE + 1)
    pattern = re.compile(rf"\b{re.escape(name.word)}\b")
    having = [n for n, _, text in rows if pattern.search(text.lower())]
    is_topic = len(having) >= max(LEAST_MENTIONS, len(rows) / 2) and having[0] < number
    return having[0] if is_topic and len(rows) <= LONGEST_PASSAGE else None


def has_rival(tables: Tables, number: int, pronoun: Phrase) -> bool:
    """Whether the sentence before has another thing than its subject that the pronoun fits."""
    roots = [root for _, _, root in islice(earlier_sentences(tables, number), 1, 2)]
    nouns = (p for root in roots for p in root.below() if p.node is not root.node.subject)
    others = (p for p in nouns if not (p.is_clause or p.is_pronoun or p.node.first("cop")))
    word = PRONOUNS.get(pronoun.word)
    rivals = (other for other in others if word in ("he", "she") or is_introduced(other))
    return word is not None and any(agrees(other, word) for other in rivals)


def is_unanchored(said: Phrase) -> bool:
    """Of a description: nothing in its own sentence says whose or where it is."""
    near = (head.all("in", "at") for head, _ in said.uses)
    is_placed = any(place.is_name for places in near for place in places)
    has_name = any(node.kind is Kind.NAME for p in said.below() for node in (p.node, *p.modifiers))
    has_owner = any(not p.is_clause for p in said.all("of", "in", "at"))
    return said.determiner == "the" and not (is_placed or has_name or has_owner)


def may_stand_for(said: Phrase, name: Node) -> bool:
    """As "the town" and "it" may for a place, and "the firm" and "they" for an organization."""
    if said.is_pronoun:
        fitting = {"PER": ("he", "she"), "ORG": ("it", "they")}.get(name.mark, ("it",))
        return PRONOUNS.get(said.word) in fitting
    is_bare = said.determiner in ("the", "this") and not (said.modifiers or said.links or said.same)
    known = senses.place(name.word)
    is_kind = said.word in (*(known.kinds if known else ()), *words_of(name)[1:][-1:])
    is_kind |= name.mark == "ORG" and said.word in word_class("organizations")
    return is_bare and is_kind and not said.node.is_plural


def _subject_names(root: Phrase) -> list[Node]:
    subjects = (p for p in root.all(SUBJECT, OBJECT) if p.node is root.node.subject)
    phrases = (p for subject in subjects for p in (subject, *subject.all("of", "in")))
    return [node for p in phrases for node in (p.node, *p.modifiers) if node.kind is Kind.NAME]


def _is_same(asked: Node, said: Node) -> bool:
    """A person may go by any part of the name."""
    own, theirs = words_of(asked), words_of(said)
    is_short = said.mark == "PER" and {*own} <= {*theirs}
    return own == theirs or is_short or senses.place_of(asked.word) == "_".join(theirs)
