"""A grammar whose meanings are Datalog queries."""

from dataclasses import dataclass
from pathlib import Path

from nelsp.errors import InputError, NotUnderstood
from nelsp.executive.models.pair_files import read_pairs
from nelsp.executive.models.protocol import Meaning, Notation, Question, Reading
from nelsp.language.queries.model import Query, QueryModel
from nelsp.language.queries.phrases import is_denial
from nelsp.logic.forms import Form
from nelsp.translators.queries.datalog import BARE
from nelsp.translators.queries.datalog_questions import to_funql

_SURE = 0.7
"""Below this posterior, a Datalog query is more often wrong than right."""


@dataclass(frozen=True)
class DatalogGrammar:
    model: QueryModel

    @property
    def question_notation(self) -> Notation:
        """GeoQuery's Datalog, whose constants carry their kind, is answered as FunQL is."""
        return "datalog" if all(shape == BARE for shape in self.model.inventory.shapes) else "funql"

    def readings(self, sentence: str, k: int) -> list[Reading]:
        queries = self.model.queries(sentence, k)
        if k == 1 and queries[0].probability < _SURE:
            raise NotUnderstood("no reading of it is sure enough; ask for several to see them")
        return [Reading(q.term, q.probability, q.unknown_words) for q in queries]

    def question(self, text: str, k: int) -> Question:
        queries = self.model.queries(text, k)
        _refuse_if_outside_domain(queries[0])
        if self.question_notation == "datalog":
            return Question([Reading(q.term, q.probability, q.unknown_words) for q in queries])
        found: list[Reading] = []
        try:
            for query in queries:
                found.append(Reading(to_funql(query.term), query.probability, query.unknown_words))
        except NotUnderstood:
            # A reading that has no FunQL must not let a worse one take its place.
            if not found:
                raise
        return Question(found)

    def generate(self, logic: object) -> str:
        raise InputError("only a model of logical forms can generate")

    def gold_pairs(self, path: Path) -> list[tuple[str, Meaning]]:
        pairs = read_pairs(path)
        if isinstance(pairs[0].meaning, Form):
            reason = "the model gives Datalog, and these meanings are not"
            raise InputError(reason, source=str(path))
        return [(pair.sentence, pair.meaning) for pair in pairs]

    def stored_text(self) -> None:
        return None


def _refuse_if_outside_domain(best: Query) -> None:
    """Refuses a question with unknown words, as the model would parse nearly anything."""
    unknown = best.unknown_words
    if len(unknown) > 1:
        raise NotUnderstood(f"the model does not know the words {', '.join(unknown)}")
    if unknown and is_denial(unknown[0]):
        raise NotUnderstood(f"the model has not learned to deny, as {unknown[0]} does")
    if unknown and all(term.name != "const" for term in best.term.subterms()):
        raise NotUnderstood(f"the unknown word {unknown[0]} may name what it asks about")
