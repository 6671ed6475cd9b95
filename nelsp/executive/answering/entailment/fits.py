"""A question beside one sentence, and how far it has been fitted into that."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from nelsp.executive.answering.entailment.monotonicity import is_unconditional
from nelsp.executive.answering.entailment.phrases import RELATIVE, Link, Phrase
from nelsp.executive.answering.entailment.referents import Referents
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import Analysed
from nelsp.logic.vocabulary import Vocabulary
from nelsp.reasoning.statements.theory import Theory


@dataclass(frozen=True)
class Pair:
    question: Analysed
    wh: Node | None
    """The word that asks. A claim has none."""
    sentence: Analysed
    asserted: Sequence[Phrase]
    referents: Referents
    theory: Theory
    wants_name: bool = False
    """Whether the question asks what something is called."""

    @property
    def vocabulary(self) -> Vocabulary:
        return self.theory.vocabulary

    @property
    def is_past(self) -> bool:
        return "VBD" in self.question.analysis.tags

    def is_slot(self, asked: Phrase) -> bool:
        """Whether it is the phrase whose place the answer takes."""
        own = (asked.node, *asked.modifiers, *asked.node.all("det"))
        is_owner = self.wh is not None and self.wh.word == "whose" and self.wh is not asked.node
        return self.wh in own and not (asked.is_clause or is_owner)

    def is_said(self, clause: Phrase) -> bool:
        """Whether it is asserted, or is a relative clause, which is true of its own noun."""
        return (clause in self.asserted and is_unconditional(clause)) or any(
            link.role == RELATIVE and noun in self.asserted and self.wh
            for noun, link in clause.uses
        )

    def holds(self, clause: Phrase) -> bool:
        """Whether it is a plain fact."""
        is_actual = clause in self.asserted and not (clause.is_denied or clause.modal)
        return is_actual and is_unconditional(clause)


class Fit(NamedTuple):
    pairs: tuple[tuple[Phrase, Phrase], ...] = ()
    """Each has a phrase of the question, and one of the sentence."""
    used: tuple[Link, ...] = ()
    """The sentence's links that the question has too."""
    assumptions: tuple[str, ...] = ()
    value: str = ""
    cited: tuple[int, ...] = ()
    """The numbers of the earlier sentences that say what a phrase stands for."""

    def assuming(self, assumption: str | None) -> "Fit":
        if not assumption or assumption in self.assumptions:
            return self
        return self._replace(assumptions=(*self.assumptions, assumption))

    def using(self, *links: Link) -> "Fit":
        return self._replace(used=(*self.used, *links))

    def pairing(self, asked: Phrase, said: Phrase) -> "Fit":
        return self._replace(pairs=(*self.pairs, (asked, said)))

    def giving(self, value: str) -> "Fit":
        return self._replace(value=value)

    def partner(self, asked: Phrase) -> Phrase | None:
        """Also that of a noun phrase which is a copy of this one with other links."""
        pairs = (pair for pair in self.pairs if pair[0].is_clause == asked.is_clause)
        return next((other for own, other in pairs if own.node is asked.node), None)

    def has(self, said: Phrase) -> bool:
        return any(other is said for _, other in self.pairs)


class Fitter(Protocol):
    """What the rules for single constructions need of the search in embedding.py."""

    pair: Pair

    def links(
        self, links: list[Link], asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool
    ) -> Iterator[Fit]: ...

    def noun(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]: ...

    def described(
        self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool, is_slot: bool = False
    ) -> Iterator[Fit]: ...
