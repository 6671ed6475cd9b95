"""A question beside one sentence, and how far it has been fitted into that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nelsp.executive.answering.entailment.phrases import Link, Phrase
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

    @property
    def vocabulary(self) -> Vocabulary:
        return self.theory.vocabulary

    def is_slot(self, asked: Phrase) -> bool:
        """Whether it is the phrase whose place the answer takes."""
        own = (asked.node, *asked.modifiers, *asked.node.all("det"))
        return self.wh in own and not asked.is_clause

    def holds(self, clause: Phrase) -> bool:
        """Whether it is a plain fact."""
        return clause in self.asserted and not (clause.is_denied or clause.modal)


class Fit(NamedTuple):
    pairs: tuple[tuple[Phrase, Phrase], ...] = ()
    """Each has a phrase of the question, and one of the sentence."""
    used: tuple[Link, ...] = ()
    """The sentence's links that the question has too."""
    assumptions: tuple[str, ...] = ()
    value: str = ""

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

    def has(self, said: Phrase) -> bool:
        return any(other is said for _, other in self.pairs)
