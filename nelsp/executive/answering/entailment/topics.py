"""Tells where a sentence speaks of the topic of its text without naming it.

In a text on Kell, "the population" is that of Kell. The reader leaves this open, as it is not sure.
"""

from collections.abc import Iterator
from functools import cached_property

from nelsp.executive.answering.entailment import slots
from nelsp.executive.answering.entailment.antecedents import (
    PRONOUNS,
    agrees,
    is_introduced,
    is_rival,
    points_back,
)
from nelsp.executive.answering.entailment.phrases import (
    OBJECT,
    PREDICATE,
    SUBJECT,
    Phrase,
    is_model_of,
)
from nelsp.executive.answering.entailment.sentences import sentence_of
from nelsp.executive.answering.word_tables.lexicon import implies, word_class
from nelsp.executive.workspace.memory import Memory
from nelsp.language.composition.chunks import Kind
from nelsp.language.model import english_model
from nelsp.language.reference.sorts import PERSON, noun_sort
from nelsp.language.words import senses
from nelsp.language.words.relatives import NOUN, implied_by
from nelsp.store.records import Standing
from nelsp.store.texts import Texts

SHORTEST_ARTICLE, OPENING, LOOK_BACK = 10, 4, 6
"""A short text has a topic if its first sentence says what something is, or is about a name. In
one of so many sentences, the definition may be one of so many first ones, and a name must be in
half of them. A pronoun is followed back through so many."""


def last_topic(memory: Memory) -> str | None:
    """The words for the thing that the last text is about."""
    for number, source, text in Texts(memory.tables.connection).latest(0, 1):
        if parsed := sentence_of(text):
            return Topic(memory, source, number, parsed.root).thing
    return None


class Topic:
    def __init__(self, memory: Memory, source: int, number: int, root: Phrase) -> None:
        """For the sentence that has this number and this tree."""
        self._texts, self._source = Texts(memory.tables.connection), source
        self._tables, self._number, self._root = memory.tables, number, root

    @property
    def assumption(self) -> str:
        name = (self._subject.name or self._subject.word) if self._subject else ""
        return f"The sentence is about the topic of its text, '{name}'."

    @property
    def thing(self) -> str | None:
        """Its words as the text has them, if it is one thing and no person."""
        subject = self._subject
        if subject is None or subject.node.is_plural or self._is_person:
            return None
        words = (*(() if subject.is_name else subject.modifiers), subject.node)
        article = "the " * (subject.determiner == "the")
        return article + " ".join(str(getattr(node.value, "name", node.word)) for node in words)

    def is_named_by(self, words: list[str]) -> bool:
        """In full, with its noun as in "the Tolm language", or for a person by the surname."""
        if not (subject := self._subject):
            return False
        own = [*(() if subject.is_name else subject.modifying_words), *subject.head_words]
        own = [word for word in own if word not in english_model().classes["honours"]]
        words = [word for word in words if word not in english_model().classes["honours"]]
        is_surname = self._is_person and words[-1:] == own[-1:] and {*words} <= {*own}
        is_surname = is_surname and (len(words) > 1 or self._is_article)
        # "Kell Athletic" is the Kell Athletic Football Club.
        is_start = subject.node.mark == "ORG" and len(words) > 1 and own[: len(words)] == words
        is_short = is_surname or is_start or is_model_of(words, own[:-1])
        return is_short or words in (own, *([*own, kind] for kind in self._kinds))

    def is_it(self, phrase: Phrase) -> bool:
        """By its name, or by "the" and a noun that the definition has."""
        words = [*phrase.modifying_words, *phrase.head_words]
        is_plain = not (phrase.links or phrase.is_clause or phrase.determiner in ("what", "which"))
        is_described = _is_bare(phrase) and phrase.word in self._nouns and not self._is_person
        return is_plain and (self.is_named_by(words) or (is_described and self._is_sole(phrase)))

    def is_a(self, noun: str) -> bool:
        kinds = self._kinds
        return noun in self._nouns or any(
            noun in _wider(k) or implies(k, noun, NOUN) for k in kinds
        )

    def is_meant_by(self, said: Phrase, *, is_presupposed: bool) -> bool:
        """Whether it is a pronoun for the topic, or "the" with a noun that is true of that.

        With `is_presupposed`, a question takes it for granted who is meant. A short text is
        too little to go by without that.
        """
        if self._subject is None:
            return False
        if said.is_pronoun:
            is_open = points_back(said) and (is_presupposed or self._is_article)
            return is_open and self._is_antecedent(said, is_presupposed)
        before = (p for p in self._root.below() if p.node.start < said.node.start)
        has_rival = any((p.is_name or p.word == said.word) and not self.is_it(p) for p in before)
        return self._describes(said) and self._is_unchanged and not has_rival

    def may_own(self, said: Phrase, *, is_presupposed: bool) -> bool:
        """Whether a main subject such as "the population" may be the topic's."""
        if not (is_presupposed or self._is_article):
            return False
        is_open = said.determiner == "the" and said.node.kind is Kind.WORD
        is_open &= not (said.all("of", "in") or self._root.all("in") or slots.may_be_someone(said))
        clauses = (self._root, *(link.target for link in self._root.joined))
        mains = (*map(_subject, clauses), *self._root.all(PREDICATE))
        is_subject = said in mains and self._definition is not None
        is_subject &= self._is_article or bool(self._definition and self._definition.all(PREDICATE))
        return is_subject and is_open and not self._is_person and self._is_unchanged

    @cached_property
    def _opening(self) -> list[str]:
        return [text for *_, text in self._texts.of_source(self._source, SHORTEST_ARTICLE)]

    @property
    def _is_article(self) -> bool:
        return len(self._opening) == SHORTEST_ARTICLE

    @cached_property
    def _definition(self) -> Phrase | None:
        texts = self._opening[: OPENING if self._is_article else 1]
        # A note on the scope of the article may come first.
        roots = (parsed[1] for parsed in map(sentence_of, texts) if parsed)
        subjects = ((root, _subject(root)) for root in roots)
        first, subject = next(
            ((r, s) for r, s in subjects if s and s.word != "article"), (None, None)
        )
        if not (first and subject) or subject.is_pronoun or subject.all("of"):
            return None
        uses = sum(subject.head_words[-1] in text.lower() for text in self._opening)
        is_defined = first.word == "be" and first.all(PREDICATE) and not first.is_denied
        is_frequent = self._is_article and subject.is_name and 2 * uses >= SHORTEST_ARTICLE
        has_name = any(node.kind is Kind.NAME for node in (subject.node, *subject.modifiers))
        is_opener = has_name and not (self._is_article or subject.node.first("conj"))
        return first if is_defined or is_frequent or is_opener else None

    @property
    def _subject(self) -> Phrase | None:
        return _subject(self._definition) if self._definition else None

    @property
    def _descriptions(self) -> tuple[Phrase, ...]:
        """The phrases for the topic in its definition."""
        if not (self._definition and self._subject):
            return ()
        return *self._definition.all(PREDICATE), *self._subject.same, self._subject

    @property
    def _kinds(self) -> list[str]:
        return [kind.word for kind in self._descriptions if not kind.is_name]

    @cached_property
    def _nouns(self) -> set[str]:
        """Those of the definition. A name may have one too."""
        name = self._subject.word.partition(" of ")[0].split() if self._subject else []
        is_noun = self._subject is not None and (len(name) > 1 or not self._subject.is_name)
        is_place = self._subject is not None and self._subject.node.mark == "LOC"
        return {*self._kinds, *name[-1:] * is_noun, *name[:-1][:1] * is_place}

    @cached_property
    def _is_person(self) -> bool:
        is_marked = self._subject is not None and self._subject.node.mark == "PER"
        return any(noun_sort(kind) in PERSON for kind in self._kinds) or (
            is_marked and not self._kinds
        )

    def _describes(self, said: Phrase) -> bool:
        """As "the team" may describe a club, and "the species" a rodent."""
        is_aside = all(link.target.node.start > said.node.end for link in said.links)
        if said.determiner != "the" or said.modifiers or said.same or not is_aside:
            return False
        if said.word in self._kinds:
            return True
        is_single = said.node.kind is Kind.WORD and (
            not said.node.is_plural or said.word == "species"
        )
        return is_single and self.is_a(said.word) and not self._is_person and self._is_sole(said)

    def _is_sole(self, noun: Phrase) -> bool:
        """Whether no earlier sentence brings in another thing with this noun."""
        others = (p for root in self._earlier(LOOK_BACK) for p in root.below() if not p.is_clause)
        own = self._descriptions
        alike = (p for p in others if p.head_words[-1:] == noun.head_words and p not in own)
        return all(_is_bare(p) or p.node.is_plural or p.node.first("cop") for p in alike)

    def _earlier(self, count: int) -> Iterator[Phrase]:
        """The sentences before this one, the nearest first."""
        return (parsed[1] for _, text in self._rows(count) if (parsed := sentence_of(text)))

    def _rows(self, count: int) -> Iterator[tuple[int, str]]:
        rows = (self._texts.following(self._number - n, 1) for n in range(1, count + 1))
        return ((n, text) for row in rows for n, source, text in row if source == self._source)

    @cached_property
    def _is_unchanged(self) -> bool:
        """Whether the sentence before has no subject that could be another topic."""
        return all(
            self.is_it(subject) or not (subject.is_name or self.is_named_by(subject.head_words))
            for subject in filter(None, map(_subject, self._earlier(1)))
        )

    def _is_antecedent(self, pronoun: Phrase, is_presupposed: bool) -> bool:
        """Whether nothing that the pronoun could go back to comes in between."""
        word = PRONOUNS[pronoun.word]
        is_plural = self._subject is not None and self._subject.node.is_plural
        # An article on the lyre goes on about lyres.
        is_kind = self._is_article and self._subject is not None and not self._subject.is_name
        has_number = is_kind or (word == "they") == is_plural
        if (word in ("he", "she")) != self._is_person or not has_number:
            return False
        before = [p for p in self._root.below() if p.node.start < pronoun.node.start]
        if rivals := [p for p in before if not p.is_clause and is_rival(p, pronoun)]:
            is_other = any(
                rival in head.all(SUBJECT) for head, _ in pronoun.uses for rival in rivals
            )
            return all(map(self._is_mentioned_by, rivals)) and not is_other
        with_owner = is_presupposed or pronoun.node.tag == "PRP$"
        for number, text in self._rows(LOOK_BACK):
            parsed = sentence_of(text)
            if not self._is_article and (not parsed or self._is_skipped(number)):
                return False  # It may have brought in what the pronoun goes back to.
            if not parsed:
                continue
            root = parsed[1]
            subject, others = _subject(root), _other_antecedents(root, pronoun, is_presupposed)
            if not (self._is_article or all(map(self._is_mentioned_by, others))):
                return False
            if subject is not None and self._is_mentioned_by(subject):
                return True
            is_continued = subject is not None and word in _pronouns(subject, with_owner)
            if subject is not None and not is_continued and agrees(subject, word):
                return False
        return self._is_person

    def _is_skipped(self, number: int) -> bool:
        return self._tables.sentence(number).status is Standing.SKIPPED

    def _is_mentioned_by(self, noun: Phrase) -> bool:
        is_named = self.is_named_by(noun.head_words) and (noun.is_name or not noun.modifiers)
        return noun is self._subject or is_named or self.is_it(noun) or self._describes(noun)


def _subject(clause: Phrase) -> Phrase | None:
    own = (part for part in clause.all(SUBJECT, OBJECT) if part.node is clause.node.subject)
    return next(own, None)


def _other_antecedents(clause: Phrase, pronoun: Phrase, is_presupposed: bool) -> list[Phrase]:
    """Besides its subject: an object that agrees, or for "he" and "she" anyone."""
    objects = [p for c in (clause, *(o.target for o in clause.joined)) for p in c.all(OBJECT)]
    is_personal = PRONOUNS[pronoun.word] in ("he", "she")
    nouns = (p for p in (clause.below() if is_personal else objects) if not p.is_clause)
    rivals = (p for p in nouns if p is not _subject(clause) and is_rival(p, pronoun))
    return [p for p in rivals if p.is_name or is_introduced(p) or not is_presupposed]


def _is_bare(noun: Phrase) -> bool:
    is_word = noun.node.kind is Kind.WORD and noun.determiner == "the"
    return is_word and not (noun.modifiers or noun.links or noun.same)


def _pronouns(subject: Phrase, with_owner: bool) -> list[str | None]:
    """After "its roof", "its" is the same again, but "it" may be the roof."""
    owners = subject.all("of") if with_owner else []
    return [PRONOUNS.get(phrase.word) for phrase in (subject, *owners)]


def _wider(noun: str) -> set[str]:
    is_living = not {"animal", "plant"}.isdisjoint(senses.categories(noun)[:1])
    return {
        *implied_by(noun, NOUN),
        *senses.possibly_implied(noun, NOUN),
        *(word_class("taxa") if is_living else ()),
    }
