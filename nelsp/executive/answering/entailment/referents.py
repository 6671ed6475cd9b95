"""Tells what the names, pronouns and descriptions of a sentence stand for, as the reader found."""

from functools import cached_property

from nelsp.executive.answering.entailment.antecedents import PRONOUNS, Antecedent, antecedent
from nelsp.executive.answering.entailment.bridging import anchor, has_rival
from nelsp.executive.answering.entailment.phrases import Phrase, is_model_of
from nelsp.executive.answering.entailment.topics import Topic
from nelsp.executive.answering.spellings import is_same_name, nouns_of
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.executive.workspace.memory import Memory, stored_formula
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.reference.sorts import PERSON, name_sort, noun_sort
from nelsp.logic import formulas as f
from nelsp.logic.formulas import Entity
from nelsp.logic.vocabulary import concept_name
from nelsp.store.records import Mention, SentenceRecord

_UNRESOLVED = ("some person", "some thing")
"""What the reader calls the referent of a pronoun that it could not place."""
_PERSONAL = ("he", "she")


class Referents:
    def __init__(self, memory: Memory, number: int, record: SentenceRecord, root: Phrase) -> None:
        self._memory, self._record, self._root = memory, record, root
        self.number = number
        self.topic = Topic(memory, record.source, number, root)

    def same_thing(self, asked: Phrase, said: Phrase, *, is_presupposed: bool) -> str | None:
        """None unless both mean one thing. Otherwise the assumption that this takes, if any."""
        if asked.is_pronoun:
            return "" if self._points_to_subject(asked, said) else None
        if asked.is_name and said.is_name:
            same = self._same_name(asked.name, said)
            if same is None and self._is_surname(said, asked):
                return f"'{asked.name}' means '{said.name}'."
            is_topic = (
                same is None and self.topic.is_it(asked) and self.topic.is_named_by(said.head_words)
            )
            return self.topic.assumption if is_topic else same
        thing, topic = self._thing(said), self.topic
        if thing is not None and (same := self._is_called(thing, asked)) is not None:
            return same
        known = self._memory.names.bearers[thing].name if thing else _UNRESOLVED[0]
        is_open = known in _UNRESOLVED or (known.islower() and topic.is_a(known.split()[-1]))
        is_open &= not (said.word == asked.word and said.determiner == asked.determiner)
        is_topic = is_open and topic.is_it(asked)
        is_topic = is_topic and topic.is_meant_by(said, is_presupposed=is_presupposed)
        return topic.assumption if is_topic else None

    def _is_called(self, thing: Entity, asked: Phrase) -> str | None:
        """By its name, or by "the" and one of its nouns."""
        known = self._memory.names.bearers[thing].name
        if known in _UNRESOLVED or (asked.is_name and self._is_lesser_namesake(thing, asked.name)):
            return None
        if asked.is_name and self._bears(thing, asked.name):
            return ""
        nouns = nouns_of(self._memory, thing)
        is_model = is_model_of(asked.head_words, known.split()[:-1])
        if asked.is_name and (is_model or self._is_short_for(asked, known, nouns)):
            return f"'{asked.name}' means '{known}'."
        words = "_".join((*asked.modifying_words, *asked.head_words))
        if concept_name(known.removeprefix("the ").removeprefix("some ")) == words:
            return ""
        nouns += known.lower().partition(" of ")[0].split()[1:][-1:]  # "the Kell Tribunal"
        is_described = asked.determiner == "the" and not asked.is_name and words in nouns
        is_described &= not (asked.links or asked.node.is_plural)
        return f"'the {asked.word}' means '{known}'." if is_described else None

    def _is_short_for(self, asked: Phrase, known: str, nouns: list[str]) -> bool:
        """Where no other thing has that name, or that surname."""
        if self._memory.resolver.bearers_of(asked.name):
            return False
        is_person = asked.node.mark == "PER" or any(noun_sort(noun) in PERSON for noun in nouns)
        others = {name for _, name in self._memory.names.latest_with(asked.name)}
        is_surname = is_person and known.split()[1:][-1:] == [asked.name] and others <= {known}
        return is_surname or is_same_name(self._memory, asked.name, known, nouns)

    def name_of(self, said: Phrase) -> str | None:
        """Of the thing that a pronoun or a description points back to."""
        thing = self._thing(said)
        return (
            self._memory.names.bearers[thing].name
            if thing and self._memory.has_name(thing)
            else None
        )

    def antecedent(self, said: Phrase, *, is_presupposed: bool) -> Antecedent | None:
        """None where the reader has found what it points back to, and that has a name."""
        if said.is_pronoun and self.name_of(said):
            return None
        return antecedent(self._memory.tables, self.number, said, is_presupposed=is_presupposed)

    def anchor(self, name: Node) -> int | None:
        """The number of an earlier sentence that lets this one leave the name unsaid."""
        is_stated = any(name.word in p.word for p in self._root.below() if p.is_name)
        is_open = name.kind is Kind.NAME and not is_stated
        return anchor(self._memory.tables, self.number, name) if is_open else None

    def has_rival(self, said: Phrase) -> bool:
        return has_rival(self._memory.tables, self.number, said)

    def is_known(self, name: str) -> bool:
        return self._memory.resolver.is_name(name)

    def in_sentence(self, number: int, root: Phrase) -> "Referents":
        return Referents(self._memory, number, self._memory.tables.sentence(number), root)

    def nouns_of(self, said: Phrase) -> list[str]:
        """Those that the theory gives the bearer of a name."""
        things = (mention.entity for mention in self._mentions if mention.name == said.name)
        return [noun for thing in things for noun in nouns_of(self._memory, thing)]

    def _points_to_subject(self, asked: Phrase, said: Phrase) -> bool:
        """As both do in "Ann sold her car" and "Did Ann sell her car?"."""
        is_alike = said.is_pronoun and PRONOUNS.get(said.word, 0) == PRONOUNS.get(asked.word)
        subject = self._root.node.subject
        is_own = subject is not None and subject.tag == "PRP"
        return is_alike and asked.node.tag == "PRP$" and (is_own or self._thing(said) is None)

    def _same_name(self, name: str, said: Phrase) -> str | None:
        things = [mention.entity for mention in self._mentions if mention.name == said.name]
        if any(self._is_lesser_namesake(thing, name) for thing in things):
            return None
        if name.lower() == said.name.lower():
            return ""
        nouns = ["person"] if said.node.mark == "PER" else self.nouns_of(said)
        kind, _, own = said.name.partition(" of ")  # "the Republic of Tolm"
        is_same = own == name and kind.lower() in word_class("polities")
        is_same |= any(self._bears(thing, name) for thing in things)
        is_same = is_same or is_same_name(self._memory, name, said.name, nouns)
        return f"'{name}' means '{said.name}'." if is_same else None

    def _is_surname(self, short: Phrase, full: Phrase) -> bool:
        """Where the text has no other person of that surname, and not the full name."""
        words = full.name.split()
        is_person = (
            full.node.mark == "PER" == short.node.mark and words[1:] and words[-1] == short.name
        )
        others = (name for _, name in self._memory.names.latest_with(short.name))
        is_new = is_person and not self._memory.resolver.bearers_of(full.name)
        return bool(is_new) and all(name == short.name for name in others)

    def _bears(self, thing: Entity, name: str) -> bool:
        same = self._memory.theory.representative
        return same(thing) in map(same, self._memory.resolver.bearers_of(name))

    def _is_lesser_namesake(self, thing: Entity, name: str) -> bool:
        resolver = self._memory.resolver
        return any(resolver.namesakes.overshadows(x, thing) for x in resolver.bearers_of(name))

    def _thing(self, said: Phrase) -> Entity | None:
        """What it points back to, if the formula has just one such thing that is not named."""
        if said.is_pronoun and said.word in PRONOUNS:
            things = self._for_pronoun(PRONOUNS[said.word])
        elif said.determiner in ("the", "this", "these") and said.node.kind is Kind.WORD:
            is_bare = not (said.modifiers or said.all("of"))
            things = [
                t for t in self._unnamed if is_bare and said.word in nouns_of(self._memory, t)
            ]
        else:
            things = []
        return things[0] if len(things) == 1 else None

    def _for_pronoun(self, pronoun: str) -> list[Entity]:
        used = {PRONOUNS[p.word] for p in self._root.below() if p.is_pronoun and p.word in PRONOUNS}
        is_person, bearers = pronoun in _PERSONAL, self._memory.names.bearers
        others = (p for p in self._root.below() if p.determiner in ("the", "this", "these"))
        described = {p.word for p in others if not p.is_name}
        things = [t for t in self._unnamed if described.isdisjoint(nouns_of(self._memory, t))]
        if len(used) == len(things) == 1:
            return things
        is_alone = sum((other in _PERSONAL) == is_person for other in used) == 1
        return [
            t for t in things if is_alone and (name_sort(bearers[t].name) in PERSON) == is_person
        ]

    @cached_property
    def _mentions(self) -> list[Mention]:
        return list(self._memory.tables.mentions_in(self._record))

    @cached_property
    def _unnamed(self) -> list[Entity]:
        """The things of its formula that the sentence only points back to."""
        named = {mention.entity for mention in self._mentions}
        things = f.entities(stored_formula(self._record.formula or "true"))
        return [
            thing for thing in things if thing not in named and thing in self._memory.names.bearers
        ]
