"""Tells whether the thing of a noun is real, and whether the event of one took place."""

from nelsp.executive.answering.entailment import derivations, monotonicity, sameness, slots, verbs
from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.phrases import OBJECT, RELATIVE, SUBJECT, Link, Phrase
from nelsp.executive.answering.word_tables.lexicon import word_class

_AFTER = ("after", "following", "since", "because", "during", "despite")
_EFFECTS = """cause lead result end shock anger mark trigger force make leave bring kill destroy
    create prompt occur happen last"""


def is_actual(pair: Pair, noun: Phrase) -> bool:
    """One that is only planned, discussed or blocked may still be "the attack"."""
    if noun not in pair.asserted or monotonicity.is_downward(noun):
        return False
    own = noun.uses or [use for other in noun.same for use in other.uses]
    uses = [(head, link) for head, link in own if head not in noun.all(RELATIVE)]
    is_dated = derivations.is_event(noun) and _is_dated(pair, noun)
    if is_dated and not any(_may_undo(head, link) for head, link in uses):
        return True
    if derivations.is_event(noun):
        return any(head.is_clause and pair.holds(head) and _shows_it(head, o) for head, o in uses)
    return any(
        pair.holds(head) if head.is_clause else is_actual(pair, head)
        for head, link in uses
        if link.role != OBJECT or head.word not in monotonicity.WANTING
    )


def _is_dated(pair: Pair, noun: Phrase) -> bool:
    """Whether a question takes it for granted and asks when, of an event with a date of its own."""
    dates = (*noun.all("in", "on"), *noun.all("of", "from"))
    is_past = verbs.tense_of(noun)[0] == "past" and monotonicity.is_definite(noun)
    is_asked = pair.wh is not None and pair.wh.word == "when"
    return is_asked and is_past and any(map(slots.is_time, dates))


def _may_undo(head: Phrase, link: Link) -> bool:
    """The object of a verb may be only planned or blocked, and that of "about" only spoken of."""
    ends = () if head.is_clause else ("from", "to", *sameness.EXAMPLES)
    return link.role not in ("in", "at", *_AFTER, *ends)


def _shows_it(clause: Phrase, link: Link) -> bool:
    """What had effects took place, and so did that which something came after."""
    has_effects = clause.word in (*_EFFECTS.split(), "take place") and link.role == SUBJECT
    is_there = clause.node.first("expl") is not None and link.role == SUBJECT
    is_brought = link.role == OBJECT and clause.word in (
        *word_class("bringing"),
        *word_class("performing"),
    )
    is_brought |= (clause.word, link.role) in (("lead", "to"), ("result", "in"))
    return clause.tense == "past" and (is_brought or has_effects or is_there or link.role in _AFTER)
