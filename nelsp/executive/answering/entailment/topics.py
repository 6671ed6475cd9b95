"""Tells where a sentence of an article speaks of the article's topic without naming it.

In one on Kell, "the population" is that of Kell. The reader leaves this open, as it is not sure.
"""

from collections.abc import Iterator
from functools import cached_property

from nelsp.executive.answering.entailment import slots
from nelsp.executive.answering.entailment.antecedents import PRONOUNS
from nelsp.executive.answering.entailment.phrases import OBJECT, PREDICATE, SUBJECT, Phrase
from nelsp.executive.answering.entailment.sentences import sentence_of
from nelsp.executive.workspace.memory import Memory
from nelsp.language.composition.chunks import Kind
from nelsp.language.model import english_model
from nelsp.language.reference.sorts import PERSON, noun_sort
from nelsp.store.texts import Texts

SHORTEST_ARTICLE, OPENING, LOOK_BACK = 10, 4, 6
"""A text of so many sentences has a topic, if one of so many first ones says what something is,
or is about a name that half of those sentences have.
A pronoun is followed back through so many."""


class Topic:
    def __init__(self, memory: Memory, source: int, number: int, root: Phrase) -> None:
        """For the sentence that has this number and this tree."""
        self._texts, self._source = Texts(memory.tables.connection), source
        self._number, self._root = number, root

    @property
    def assumption(self) -> str:
        subject = _subject(self._definition) if self._definition else None
        name = (subject.name or subject.word) if subject else ""
        return f"The sentence is about the topic of its text, '{name}'."

    def is_named_by(self, words: list[str]) -> bool:
        """In full, with its noun as in "the Tolm language", or for a person by the surname."""
        if not (self._definition and (subject := _subject(self._definition))):
            return False
        own = [*(() if subject.is_name else subject.modifying_words), *subject.head_words]
        own = [word for word in own if word not in english_model().classes["honours"]]
        kinds = ([*own, kind.word] for kind in self._definition.all(PREDICATE))
        words = [word for word in words if word not in english_model().classes["honours"]]
        is_surname = self._is_person and words[-1:] == own[-1:] and {*words} <= {*own}
        return is_surname or words in (own, *kinds)

    def is_it(self, phrase: Phrase) -> bool:
        words = [*phrase.modifying_words, *phrase.head_words]
        is_plain = not (phrase.links or phrase.is_clause or phrase.determiner in ("what", "which"))
        return is_plain and self.is_named_by(words)

    def is_meant_by(self, said: Phrase) -> bool:
        """Whether the main subject is a pronoun for it, or "the" with the noun that defines it."""
        subject = _subject(self._root)
        if subject is None or not self._definition:
            return False
        if said.is_pronoun and said.word in PRONOUNS:
            pronoun = PRONOUNS[said.word]
            if pronoun in ("he", "she") and self._is_person and not self._has_other_person(said):
                return self.is_it(subject) or self._is_antecedent(pronoun)
            is_first = said is subject or said in subject.all("of")
            return is_first and self._is_antecedent(pronoun)
        nouns = [kind.word for kind in self._definition.all(PREDICATE)]
        is_bare = said.determiner == "the" and not (said.modifiers or said.links or said.same)
        before = (p for p in self._root.below() if p.node.start < said.node.start)
        has_rival = any((p.is_name or p.word == said.word) and not self.is_it(p) for p in before)
        return is_bare and said.word in nouns and self._is_unchanged and not has_rival

    def may_own(self, said: Phrase) -> bool:
        """Whether a main subject such as "the population" may be the topic's."""
        is_open = said.determiner == "the" and said.node.kind is Kind.WORD
        is_open &= not (said.all("of", "in") or self._root.all("in") or slots.may_be_someone(said))
        clauses = (self._root, *(link.target for link in self._root.joined))
        mains = (*map(_subject, clauses), *self._root.all(PREDICATE))
        is_subject = said in mains and self._definition is not None
        return is_subject and is_open and not self._is_person and self._is_unchanged

    @cached_property
    def _definition(self) -> Phrase | None:
        rows = self._texts.of_source(self._source, SHORTEST_ARTICLE)
        texts = (text for *_, text in rows[:OPENING] if len(rows) == SHORTEST_ARTICLE)
        # A note on the scope of the article may come first.
        roots = (parsed[1] for parsed in map(sentence_of, texts) if parsed)
        subjects = ((root, _subject(root)) for root in roots)
        first, subject = next(
            ((r, s) for r, s in subjects if s and s.word != "article"), (None, None)
        )
        if not (first and subject) or subject.is_pronoun or subject.all("of"):
            return None
        uses = sum(subject.head_words[-1] in text.lower() for *_, text in rows)
        is_defined = first.word == "be" and first.all(PREDICATE)
        return first if is_defined or (subject.is_name and 2 * uses >= len(rows)) else None

    @cached_property
    def _is_person(self) -> bool:
        kinds = self._definition.all(PREDICATE) if self._definition else ()
        return any(noun_sort(kind.word) in PERSON for kind in kinds)

    def _has_other_person(self, pronoun: Phrase) -> bool:
        """Whether one is mentioned before it in its sentence."""
        before = (p for p in self._root.below() if p.node.start < pronoun.node.start)
        people = (p for p in before if p.node.mark == "PER" or noun_sort(p.word) in PERSON)
        return not all(self.is_named_by(person.head_words) for person in people)

    def _earlier_subjects(self, count: int) -> Iterator[Phrase]:
        """Those of the sentences before this one, the nearest first."""
        rows = (self._texts.following(self._number - n, 1) for n in range(1, count + 1))
        texts = (text for row in rows for _, source, text in row if source == self._source)
        subjects = (_subject(parsed[1]) for parsed in map(sentence_of, texts) if parsed)
        return filter(None, subjects)

    @cached_property
    def _is_unchanged(self) -> bool:
        """Whether the sentence before has no subject that could be another topic."""
        return all(
            self.is_it(subject) or not (subject.is_name or self.is_named_by(subject.head_words))
            for subject in self._earlier_subjects(1)
        )

    def _is_antecedent(self, pronoun: str) -> bool:
        """Whether no other subject that the pronoun could go back to comes in between."""
        if (pronoun in ("he", "she")) != self._is_person:
            return False
        for subject in self._earlier_subjects(LOOK_BACK):
            if self.is_named_by(subject.head_words) and (subject.is_name or not subject.modifiers):
                return True
            if subject.word != pronoun and (slots.may_be_someone(subject) or not self._is_person):
                return False
        return self._is_person


def _subject(clause: Phrase) -> Phrase | None:
    own = (part for part in clause.all(SUBJECT, OBJECT) if part.node is clause.node.subject)
    return next(own, None)
