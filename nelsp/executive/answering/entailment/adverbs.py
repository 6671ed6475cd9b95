"""Tells where a sentence implies an adverb of the question, though it has another or none."""

from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    SUBJECT,
    Link,
    Phrase,
)

_USUALLY = {"usually", "normally", "typically", "generally", "mostly", "mainly", "primarily"}
_OFTEN = {"often", "commonly", "frequently", "regularly"}
_UNLIMITING = (SUBJECT, OBJECT, COMPLEMENT, PREDICATE, "to", "as", "of", "from", "into", "by")
_ALIKE = (
    {"only", "exclusively", "solely"},
    {"first", "originally", "initially"},
    {"now", "currently", "today", "presently"},
    {"later", "subsequently", "afterwards"},
    {"eventually", "finally", "ultimately"},
    {"quickly", "rapidly"},
    {"partly", "partially", "somewhat"},
    {"mostly", "mainly", "primarily", "largely", "chiefly", "predominantly"},
    {"previously", "formerly"},
    {"greatly", "significantly", "substantially", "considerably"},
    {"officially", "formally"},
    {"entirely", "completely", "fully", "totally"},
)


def is_implied(pair: Pair, link: Link, said: Phrase, fit: Fit) -> bool:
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
    is_habit &= all(o.role in _UNLIMITING or (o in fit.used) for o in said.links)
    if stated & {*_USUALLY, "always"} or (is_habit and pair.wh):
        return part.word in (*_USUALLY, *_OFTEN, "sometimes")
    return bool(stated & _OFTEN) and part.word in (*_OFTEN, "sometimes")
