"""What the parts of the composer share as they go through one tree."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from nelsp.errors import NotUnderstood
from nelsp.language.composition.brackets import Bracket
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.classes import WordClasses
from nelsp.language.composition.tree import EVERY, Node
from nelsp.language.meanings import Edges, Word
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words import unread
from nelsp.language.words.morphology import tagged
from nelsp.logic.formulas import Constant
from nelsp.logic.vocabulary import concept_name

MAX_DOUBT = 0.5
"""An optional part is passed over if its arc is likelier than this to be wrong."""
MAX_CORE_DOUBT = 0.7
"""The same for a part that its clause cannot do without, so that the clause is not read."""
NEGATIONS = frozenset(("not", "n't", "never"))
_BE = ("is", "are", "was", "were", "been", "'s", "'re")
_QUANTIFIERS = frozenset((*EVERY, "any", "no"))
_LONGEST_PHRASE = 4
_SHOWN = 40


class Detail(IntEnum):
    """How much a reading says. One with less is tried where one with more cannot be used."""

    CORE = 0
    """No relative or adverbial clauses. In a question, unclear parts are opaque."""
    PLAIN = 1
    """No rules, exact counts or superlatives over a whole kind."""
    FULL = 2


class Place(NamedTuple):
    """Where in a sentence a phrase stands."""

    upward: bool = True
    """What is said stays true without a modifier here."""
    asserted: bool = True
    """No operator lies above, so a clause here can be stated by itself."""
    denied: bool = False
    past: bool = False
    role: str = ""
    """subject, object, oblique or predicate, for a phrase directly under its clause."""
    general: bool = False
    """A noun here with no determiner speaks of its whole kind."""
    countable: bool = False
    """A number here is the exact count of all that the clause is true of."""

    collective: bool = False
    """What is said of a list here holds of its members together."""
    free: bool = False
    """Each option of "or" here is open: who may pay by cash or card may pay by cash."""
    subject: Node | None = None
    """Of the clause, for its predicate."""

    def inner(self) -> "Place":
        return Place(self.upward, self.asserted, self.denied, self.past, free=self.free)

    def restricting(self) -> "Place":
        """Inside a condition, a denial or a report."""
        return Place(False, False, self.denied, self.past)


class Walk(ABC):
    def __init__(
        self,
        sentence: Analysed,
        classes: WordClasses,
        sense: Callable[[Word], Word],
        detail: Detail,
        asks: bool,
    ) -> None:
        self.sentence, self.classes, self._sense = sentence, classes, sense
        self.detail, self.asks = detail, asks
        self.asked: Node | None = None
        """The wh-word of a question."""
        self.counted: Edges | None = None
        """What "how many" asks to count. Its place in the clause is a gap."""
        self.gaps: set[Node] = set()
        """The relative pronouns."""
        self.antecedents: set[Node] = set()
        """The subjects that a rule binds a pronoun to: "If people sing, they dance"."""
        self.unreal: set[Node] = set()
        """The nouns for events that need not have happened."""
        self.narrowed: set[Node] = set()
        """The plurals that say in which cases a rule holds."""
        self.passed: list[Node] = []
        self.weakened = 0
        """How many words such as "every" were read as saying only that there are some."""
        self.hoisted: list[Edges] = []
        """Subordinate clauses that hold by themselves."""
        self.first_clause: Edges = ()
        """The one of them that opens the sentence."""
        self.heeded: list[Node] = []
        """The conditions and frames whose effect the meaning shows."""
        self.glossed: list[Bracket] = []
        self.words: dict[int, Word] = {}

    @abstractmethod
    def clause(
        self,
        node: Node,
        place: Place,
        *,
        given: bool = False,
        without: Collection[Node] = (),
        extra: Edges = (),
    ) -> Edges:
        """With `given`, the subject is supplied from above. `extra` are roles for a gap."""

    @abstractmethod
    def nominal(self, node: Node, place: Place, without: Collection[Node] = ()) -> Edges:
        """A noun phrase, with any that are joined to it."""

    @abstractmethod
    def conjoined(
        self,
        node: Node,
        place: Place,
        without: Collection[Node] = (),
        *,
        alternatives: bool = False,
    ) -> list[Edges]:
        """Each of the noun phrases that "and" joins. With `alternatives`, "or" is read so too."""

    @abstractmethod
    def glosses(self, noun: Node) -> Edges:
        """What the brackets after a noun say of its thing."""

    @abstractmethod
    def by_itself(self, node: Node, place: Place) -> Edges:
        """A statement for a part whose place in its sentence is unclear."""

    def hoist(self, clause: Node, without: Collection[Node] = ()) -> Edges:
        """Reads a subordinate clause as a statement of its own."""
        self.hoisted.append(said := self.clause(clause, Place(), without=without))
        self.first_clause = self.first_clause if clause.extent()[0] else said
        return said

    def lemma(self, word: str, tag: str) -> str:
        return "be" if word in _BE else tagged(word, tag).concept

    def name(self, node: Node) -> Constant:
        end = node.end
        while end > node.start + 2 and self.sentence.lower[end - 1] in self.classes["honours"]:
            end -= 1
        name = Constant(self.sentence.source(node.start, end))
        self.words[node.start] = self._sense(Word("Name", node.start, node.end, 0, name, True))
        return name

    def is_asked_in(self, node: Node) -> bool:
        return self.asked is not None and self.asked in node.below()

    def is_quoted(self, clause: Node) -> bool:
        tokens = self.sentence.tokens
        return all(tokens[node.start].quoted for node in (clause, clause.subject or clause))

    def token_after(self, node: Node) -> str:
        return "".join(self.sentence.lower[node.extent()[1] :][:1])

    def concept(self, node: Node, tag: str | None = None) -> str:
        if node.kind is not Kind.WORD:
            return concept_name(node.word)
        found = tagged(node.word, tag or node.tag)
        word = Word(found.category, node.start, node.end, 0, found.concept, not found.in_dictionary)
        self.words[node.start] = word = self._sense(word)
        return str(word.meaning)

    def text(self, node: Node) -> str:
        return self.sentence.source(*node.extent())

    def spelled(self, node: Node) -> str:
        """All the words of a phrase as one concept."""
        start, end = node.extent()
        return concept_name(" ".join(self.sentence.lower[start:end]))

    def opening(self, node: Node, name: str) -> str:
        """The longest phrase of a word class that the node's words start with, or none."""
        return next(self.phrases_at(node.extent()[0], name), "")

    def phrases_at(self, start: int, name: str) -> Iterator[str]:
        lower, phrases = self.sentence.lower, self.classes[name]
        if start >= len(lower) or lower[start] not in self.classes.openers(name):
            return
        for end in range(min(start + _LONGEST_PHRASE, len(lower)), start, -1):
            if (phrase := " ".join(lower[start:end])) in phrases:
                yield phrase

    def token_before(self, node: Node) -> str:
        start = node.extent()[0]
        return self.sentence.lower[start - 1] if start else ""

    def unclear(self, node: Node, reason: str = "it is unclear what {} means here") -> Exception:
        text = self.text(node)
        shown = text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"
        return NotUnderstood(reason.format(f"'{shown}'"))

    def needed(self, node: Node) -> Node:
        if node.doubt > MAX_CORE_DOUBT and not self.asks:
            raise self.unclear(node, "it is unclear where {} belongs")
        return node

    def optional(self, node: Node, place: Place, read: Callable[[Node], Edges]) -> Edges:
        """The meaning of a part that can be passed over, if it is in doubt or not understood."""
        is_left = self.detail is Detail.CORE and node.relation.startswith(("acl", "advcl", "appos"))
        is_light = node.word in self.classes["connectives"] or node.relation == "compound:prt"
        is_light &= not node.children
        if ((node.doubt > MAX_DOUBT and not is_light) or is_left) and not self.asks:
            return self.passed_over(node, place)
        return self.attempted(node, place, read)

    def attempted(self, node: Node, place: Place, read: Callable[[Node], Edges]) -> Edges:
        if self.asks and (self.detail > Detail.CORE or self.is_asked_in(node)):
            return read(node)
        found = self.tried(node, read)
        return self.passed_over(node, place) if found is None else found

    def tried(self, node: Node, read: Callable[[Node], Edges]) -> Edges | None:
        """None for a part that is not understood, which then leaves no trace."""
        lists: tuple[list[Any], ...] = self.passed, self.hoisted, self.heeded, self.glossed
        sizes = [len(items) for items in lists]
        try:
            return read(node)
        except NotUnderstood:
            for items, size in zip(lists, sizes, strict=True):
                del items[size:]
            return None

    def passed_over(self, node: Node, place: Place) -> Edges:
        """Where the rest may not hold without the part, it stays as an opaque restriction."""
        # A negation or a hedge that is passed over would leave the opposite of what was said.
        words = {part.word for part in node.below()}
        is_hedge = node.word in self.classes["hedges"] and not node.first("det")
        is_adverb = node.relation == "advmod" or (node.tag == "RB" and not node.is_clause)
        is_operator = node.word in NEGATIONS or is_hedge
        is_operator |= is_adverb and not words.isdisjoint(NEGATIONS)
        is_argument = node.relation.startswith(("ob", "nmod:poss"))
        is_operator |= is_argument and node.phrase("det") in ("no", "neither")
        # "Near a disputed border" takes nothing back, while "a disputed claim" does.
        inner = (part for child in node.children for part in child.below() if part is not child)
        words -= {part.word for part in inner if part.relation == "amod"}
        # Nor does a hedge that has a clause of its own: "..., whose son reportedly fled".
        below = (part for child in node.children for part in child.below())
        relatives = (part for part in below if part.relation == "acl:relcl")
        words -= {word.word for clause in relatives for word in clause.all("advmod")}
        if is_operator or not words.isdisjoint(self.classes["retractions"]):
            raise self.unclear(node, "{} may take back the rest")
        if self.detail is Detail.FULL and self._follows_quantifier(node):
            raise self.unclear(node, "{} may restrict the phrase before it")
        is_tried = not self.asks and self.detail > (Detail.CORE if place.upward else Detail.PLAIN)
        if is_tried and (alone := self.tried(node, lambda n: self.by_itself(n, place))):
            self.hoisted.append(alone)
            return self.left_out(node, place, unread.unplaced)
        return self.left_out(node, place)

    def _follows_quantifier(self, node: Node) -> bool:
        start, tags = node.extent()[0], self.sentence.analysis.tags
        breaks = (n for n in range(start) if tags[n] in ("VBZ", "VBP", "VBD", "MD", ",", ":"))
        return not _QUANTIFIERS.isdisjoint(self.sentence.lower[max(breaks, default=0) : start])

    def left_out(
        self,
        node: Node,
        place: Place,
        mark: Callable[[Sequence[str], int, int], str] = unread.marked,
    ) -> Edges:
        """In a question the part always stays, so that nothing is proved without it."""
        if self.asks and (self.detail > Detail.CORE or self.is_asked_in(node)):
            raise self.unclear(node)
        self.passed.append(node)
        label = "aside" if place.upward and not self.asks else "unread"
        return ((label, mark(self.sentence.lower, *node.extent())),)
