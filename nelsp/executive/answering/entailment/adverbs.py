"""Tells where a sentence implies an adverb of the question, though it has another or none."""

from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    OBJECT,
    SUBJECT,
    Link,
    Phrase,
)

_USUALLY = {"usually", "normally", "typically", "generally", "mostly", "mainly", "primarily"}
_OFTEN = {"often", "commonly", "frequently", "regularly"}
_ALIKE = (
    {"only", "exclusively", "solely"},
    {"first", "originally", "initially"},
    {"now", "currently", "today", "presently"},
    {"later", "subsequently", "afterwards"},
    {"eventually", "finally", "ultimately"},
    {"quickly", "rapidly"},
    {"partly", "partially"},
    {"entirely", "completely", "fully", "totally"},
)


def is_implied(pair: Pair, link: Link, said: Phrase) -> bool:
    """What owls do, they usually do, and so they often do."""
    part = link.target
    if link.role != ADVERB or part.modifiers or part.links or not said.is_clause:
        return False
    stated = {adverb.word for adverb in said.all(ADVERB) if not adverb.modifiers}
    if part.word in stated:
        return False
    if any(part.word in words and stated & words for words in _ALIKE):
        return True
    is_habit = said.tense == "present" and not said.modal
    is_habit &= all(other.role in (SUBJECT, OBJECT, COMPLEMENT, "to") for other in said.links)
    if stated & {*_USUALLY, "always"} or (is_habit and pair.wh):
        return part.word in (*_USUALLY, *_OFTEN, "sometimes")
    return bool(stated & _OFTEN) and part.word in (*_OFTEN, "sometimes")
