"""A dependency tree in normal form, in which active, passive and participle give the same roles."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from nelsp.language.composition.amounts import AMOUNTS
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.words import senses
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.morphology import tagged

SUBJECT, OBJECT, SECOND_OBJECT = "arg1", "arg2", "object"
PREDICATE, COMPLEMENT, ADVERB = "predicate", "complement", "adverb"
RELATIVE, NAMELY, UNKNOWN = "relative", "namely", "unknown"
"""A noun's clause, a member of a list in apposition to it, and a dependent of unknown use."""
RIVAL = "instead of"
"""The role of what is set against another phrase, also by "rather than" or "not"."""
NEGATIONS = ("not", "n't", "never")
_BE = ("is", "are", "was", "were", "be", "been", "being", "am")


class Link(NamedTuple):
    role: str
    """One of those above, a preposition, or the word that opens a clause."""
    target: "Phrase"
    doubt: float = 0.0
    joined: str = ""
    """For a member of a list, "and" or "or"."""
    is_main: bool = False
    """Whether a question is about it, so that it does not just help to pick something out."""


@dataclass(eq=False)
class Phrase:
    """A clause or a noun phrase."""

    node: Node
    word: str
    """The lemma of its head, or a whole name or figure in lower case."""
    links: list[Link] = field(default_factory=list)
    modifiers: list[Node] = field(default_factory=list)
    """The words before a noun, but for its determiner and its owner."""
    determiner: str = ""
    same: list["Phrase"] = field(default_factory=list)
    """Those in apposition to it."""
    uses: list[tuple["Phrase", Link]] = field(default_factory=list)
    """Each phrase in which it has a role."""
    is_aside: bool = False
    """Whether it stands in brackets after the phrase that it is the same as."""
    is_clause: bool = False
    tense: str = ""
    """The past or the present. A participle or an infinitive has none."""
    modal: str = ""
    is_denied: bool = False
    is_passive: bool = False
    is_progressive: bool = False
    joined: list[Link] = field(default_factory=list)
    """The clauses that follow it, each with "and", "or" or ";" as its role."""

    def add(self, role: str, target: "Phrase", doubt: float = 0.0, joined: str = "") -> None:
        self.links.append(link := Link(role, target, doubt, joined))
        target.uses.append((self, link))

    def all(self, *roles: str) -> list["Phrase"]:
        return [link.target for link in self.links if link.role in roles]

    def below(self) -> list["Phrase"]:
        """Itself, and all that it leads to."""
        found = [self]
        for phrase in found:
            near = (*(link.target for link in (*phrase.links, *phrase.joined)), *phrase.same)
            found += (other for other in dict.fromkeys(near) if other not in found)
        return found

    @property
    def is_name(self) -> bool:
        return self.node.kind is Kind.NAME and not self.is_clause

    @property
    def is_pronoun(self) -> bool:
        return self.node.tag.startswith("PRP") and not self.is_clause

    @property
    def name(self) -> str:
        """As it was written. Only a name has one."""
        return getattr(self.node.value, "name", self.word) if self.is_name else ""

    @property
    def head_words(self) -> list[str]:
        return words_of(self.node)

    @property
    def modifying_words(self) -> list[str]:
        return [word for node in self.modifiers for word in words_of(node)]


def lemma(word: str, tag: str) -> str:
    if word in _BE and tag[0] != "N":
        return "be"
    if tag[0] not in "NV" or not word[-1:].isalpha() or " " in word:
        return word
    return tagged(word, tag.replace("NNP", "NN")).concept.replace("_", "-")


def lemma_of(node: Node) -> str:
    return lemma(node.word, node.tag) if node.kind is Kind.WORD else node.word


def words_of(node: Node) -> list[str]:
    """The same for "T-cells" and "T cell", and for "May 3rd" and "May 3"."""
    if node.kind in AMOUNTS and not node.high:
        return [str(node.value)]
    text = lemma_of(node)
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text) if node.kind is Kind.TIME else text
    words = re.findall(r"\w+", text)
    return [*words[:-1], *map(singular, words[-1:])]


def singular(noun: str) -> str:
    is_people = noun.endswith("s") and senses.place_of(noun[:-1]) is not None
    return noun[:-1] if is_people else lemmas(noun).get("NOUN", (noun,))[0]


def with_roles_swapped(links: list[Link], one: str, other: str) -> list[Link]:
    swap = {one: other, other: one}
    return [link._replace(role=swap.get(link.role, link.role)) for link in links]


def is_model_of(name: list[str], words: list[str]) -> bool:
    """As "the Lumo T2" and "the T2" are of the `words` before the noun in "the Lumo T2 kettle"."""
    is_model = any(word[0].isalpha() and not word.isalpha() for word in name[-1:])
    return is_model and words[-len(name) :] == name


def in_order(node: Node) -> list[Node]:
    """The words of a modifier, without "and"."""
    words = (n for n in node.below() if n.relation != "punct" and n.word not in ("and", "&"))
    return sorted(words, key=lambda word: word.start)
