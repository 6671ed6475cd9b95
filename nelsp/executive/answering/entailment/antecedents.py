"""Finds the earlier phrase that a pronoun or a description stands for, where the reader did not."""

from collections.abc import Iterator
from typing import NamedTuple

from nelsp.executive.answering.entailment import monotonicity, slots
from nelsp.executive.answering.entailment.phrases import OBJECT, SUBJECT, Phrase
from nelsp.executive.answering.entailment.sentences import sentence_of
from nelsp.language.composition.chunks import Kind
from nelsp.language.reference.anaphora import EXPENSES, WEATHER
from nelsp.language.reference.sorts import (
    NEUTER,
    PERSON,
    PRONOUN_SORTS,
    name_sort,
    narrowed,
    noun_sort,
)
from nelsp.language.syntax.sentence import Analysed
from nelsp.store.records import Standing
from nelsp.store.tables import Tables
from nelsp.store.texts import Texts

MAX_DISTANCE = 3
"""An antecedent is looked for in so many sentences before."""
PRONOUNS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
PRONOUNS |= {"it": "it", "its": "it", "they": "they", "them": "they", "their": "they"}


class Antecedent(NamedTuple):
    number: int
    sentence: Analysed
    root: Phrase
    phrase: Phrase


def antecedent(
    tables: Tables, number: int, said: Phrase, *, is_presupposed: bool = False
) -> Antecedent | None:
    """For a pronoun, the subject before it, if that agrees. For "the theory", the last theory.

    No other phrase may agree with it, unless a question takes for granted what "it" or "they" is.
    """
    is_pronoun = points_back(said)
    is_pointing = said.determiner in ("the", "this", "these") and said.node.kind is Kind.WORD
    if not (is_pronoun or (is_pointing and not said.links)):
        return None
    for other, sentence, root in earlier_sentences(tables, number):
        before = (p for p in root.below() if other != number or p.node.start < said.node.start)
        nouns = sorted((p for p in before if not p.is_clause), key=lambda p: -p.node.start)
        if is_pronoun:
            nouns = [p for p in nouns if other != number or not _is_beside(p, said)]
            subjects = [p for p in nouns if _is_subject(p, root)]
            found = [p for p in subjects if PRONOUNS.get(p.word) != PRONOUNS[said.word]]
            agreeing = [p for p in nouns if is_rival(p, said)]
            if agreeing or (found and other != number):
                is_personal = PRONOUNS[said.word] in ("he", "she")
                if is_presupposed and not is_personal and any(p in found for p in agreeing):
                    agreeing = [p for p in agreeing if p in found or is_introduced(p)]
                # "She made a lamp and sold it." In an earlier sentence, the subject comes first.
                is_free = other == number or (is_presupposed and not found)
                is_sure = len(agreeing) == 1 and (agreeing[0] in found or is_free)
                # "His father is Tom. He ..." has two men.
                earlier = (PRONOUNS.get(p.word) for p in nouns if other != number and p.is_pronoun)
                is_sure &= not (is_personal and PRONOUNS[said.word] in earlier)
                return Antecedent(other, sentence, root, agreeing[0]) if is_sure else None
        elif found := [p for p in nouns if _has_noun(p, said) and _says_more(p, said)]:
            return Antecedent(other, sentence, root, found[0]) if len(found) == 1 else None
    return None


def points_back(said: Phrase) -> bool:
    """Whether it is a pronoun that may have an antecedent, unlike "it" in "it rains"."""
    is_dummy = said.word == "it" and any(_is_impersonal(head) for head, _ in said.uses)
    return said.is_pronoun and said.word in PRONOUNS and not is_dummy


def _is_impersonal(clause: Phrase) -> bool:
    """As are "it rains" and "it takes an hour to walk there"."""
    has_infinitive = any(part.phrase("mark") == "to" for part in clause.node.children)
    return clause.word in WEATHER or (clause.word in EXPENSES and has_infinitive)


def earlier_sentences(tables: Tables, number: int) -> Iterator[tuple[int, Analysed, Phrase]]:
    """This one, and then those before it, as far as they are believed."""
    texts, source = Texts(tables.connection), tables.sentence(number).source
    for other in range(number, number - MAX_DISTANCE - 1, -1):
        rows = [text for n, own, text in texts.following(other, 1) if (n, own) == (other, source)]
        is_believed = rows and tables.sentence(other).status is Standing.ACCEPTED
        if not (is_believed and (parsed := sentence_of(rows[0]))):
            return
        yield other, *parsed


def _is_subject(noun: Phrase, root: Phrase) -> bool:
    """Of the main clause, or of one that is joined to it or comes before it."""
    clauses = [root, *(link.target for link in root.joined)]
    clauses += (o.target for o in root.links if o.target.node.start < root.node.start)
    return any(clause.is_clause and clause.node.subject is noun.node for clause in clauses)


def _is_beside(subject: Phrase, pronoun: Phrase) -> bool:
    """In "Ann saw her", she is another."""
    heads = (head for head, _ in pronoun.uses if head.is_clause)
    return any(p.node.start == subject.node.start for h in heads for p in h.all(SUBJECT, OBJECT))


def is_introduced(noun: Phrase) -> bool:
    """The next sentence is often about such an object: "Dorn opened a mill. It ..."."""
    return noun.determiner in ("a", "an") and noun.node.relation == "obj"


def is_called_apart(asked: Phrase, said: Phrase, root: Phrase) -> bool:
    """In "He died, leaving it to Lind", "he" is not Lind. Nor is "the device" the camera in "The
    device fires the camera"."""
    is_single = said.determiner == "the" and not (said.is_name or said.node.is_plural)
    is_open = is_single or (said.is_pronoun and PRONOUNS.get(said.word) != "they")
    if not is_open or asked.is_pronoun or said.word == asked.word or said.same:
        return False
    own = {*asked.modifying_words, *asked.head_words}
    later = (p for p in root.below() if p.node.start > said.node.start and not p.is_clause)
    others = (p for p in later if not p.node.first("cop") and p.node.relation != "xcomp")
    definite = (p for p in others if p.is_name or p.determiner == "the")
    return any({*p.modifying_words, *p.head_words} <= own for p in definite)


def is_rival(noun: Phrase, pronoun: Phrase) -> bool:
    """Any person may be "he", but only a subject or an object is likely to be "it"."""
    word, is_core = PRONOUNS[pronoun.word], noun.node.relation in ("nsubj", "nsubj:pass", "obj")
    is_repeated = any(other.node.start < noun.node.start for other in noun.same)
    is_predicate = noun.node.first("cop") is not None
    is_likely = (is_core or word in ("he", "she")) and not (is_repeated or is_predicate)
    is_owned = any(noun.node is head.node for head, _ in pronoun.uses)
    return is_likely and not is_owned and agrees(noun, word)


def agrees(noun: Phrase, pronoun: str) -> bool:
    if noun.node.tag[0] != "N" or noun.node.first("conj") or monotonicity.is_downward(noun):
        return False
    if pronoun == "they" or noun.node.is_plural:
        return pronoun == "they" and noun.node.is_plural
    sort = name_sort(noun.name) if noun.is_name else noun_sort(noun.word)
    if noun.is_name and noun.node.mark:
        sort = narrowed(PERSON, sort) if noun.node.mark == "PER" else sort & NEUTER
    return bool(sort & PRONOUN_SORTS[pronoun]) and (pronoun == "it" or slots.may_be_someone(noun))


def _has_noun(noun: Phrase, said: Phrase) -> bool:
    is_alike = (
        noun.head_words[-1:] == said.head_words and noun.node.is_plural == said.node.is_plural
    )
    return is_alike and {*said.modifying_words} <= {*noun.modifying_words, *noun.head_words}


def _says_more(noun: Phrase, said: Phrase) -> bool:
    return (
        noun.is_name or bool(noun.links or noun.same) or noun.modifiers[len(said.modifiers) :] != []
    )
