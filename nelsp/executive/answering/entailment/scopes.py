"""Finds what a sentence ties to a thing or an event, though not by a phrase of its own.

A wh-question may pick out "the fort of Marin" or "the juveniles in Beroe", where the sentence says
that Marin built a fort, or that in Beroe the juveniles swim.
"""

from collections.abc import Iterator

from nelsp.executive.answering.entailment import monotonicity, sameness, slots
from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    NAMELY,
    OBJECT,
    RELATIVE,
    SUBJECT,
    Link,
    Phrase,
)
from nelsp.language.words.relatives import VERB, kind_of

VAGUE = ("of", "in", "on", "at", "for", "during", "among", "from", "with")
"""These prepositions may do no more than tie two things together."""
_SETTING = ("in", "on", "at", "during", "among", "of", "throughout", "under")
_HAVING = ("have", "possess", "own", "contain", "include", "comprise", "bear")
MAX_DEPTH = 3
"""So many phrases may stand between the two."""


def ties(pair: Pair, said: Phrase) -> Iterator[Link]:
    """None for a person, a role or an attribute, whose "of" has a sense of its own."""
    roles, attributes = pair.vocabulary.roles, pair.vocabulary.attributes
    if said.is_clause:
        yield from settings(pair, said)
        yield from (link for part in said.all(OBJECT) for link in _inside(part, _SETTING, 2))
    elif not (slots.may_be_someone(said) or said.word in (*roles, *attributes)):
        for thing in sameness.same_as(pair, said):
            # The cost of the repair of a roof is not the cost of the roof.
            yield from (o for o in _inside(thing, VAGUE) if o.role != "of" or o in thing.links)
            yield from _around(pair, thing)


def _inside(noun: Phrase, roles: tuple[str, ...], depth: int = MAX_DEPTH) -> Iterator[Link]:
    for link in noun.links if depth and not monotonicity.is_downward(noun) else ():
        part = link.target
        if link.role in roles and not part.is_clause:
            yield link
            yield from _inside(part, roles, depth - 1)
        elif link.role == RELATIVE and not (part.is_denied or part.modal) and depth == MAX_DEPTH:
            yield from _inside(part, _SETTING, depth - 1)


def _around(pair: Pair, noun: Phrase, depth: int = MAX_DEPTH) -> Iterator[Link]:
    """Its owner or maker, and the setting of the clause that it is in."""
    for head, use in noun.uses if depth else ():
        if head.is_clause and pair.is_said(head) and not head.is_denied:
            is_owned = head.word in _HAVING or kind_of(head.word, VERB) == "creation"
            for owner in (o for o in head.links if o.role == SUBJECT and o.target is not noun):
                if is_owned and use.role in (OBJECT, "with"):
                    yield owner
                    yield from _inside(owner.target, ("of",), 1)
            yield from (link for link in settings(pair, head) if link.target is not noun)
        elif not head.is_clause and use.role in ("of", "with", NAMELY, *sameness.EXAMPLES):
            yield from [Link("of", head)] * (use.role == "with")
            yield from _around(pair, head, depth - 1)


def settings(pair: Pair, clause: Phrase) -> Iterator[Link]:
    """Its own, and any of another sort that open the sentence, if it shares the subject."""
    own = [link for link in clause.links if link.role in _SETTING and not link.target.is_clause]
    root = pair.asserted[0]
    first = min((part.node.start for part in root.all(SUBJECT, OBJECT)), default=root.node.start)
    opening = [
        link
        for link in root.links
        if link.role in _SETTING and link.target.node.start < first and not link.target.is_clause
        if all(slots.is_time(o.target) != slots.is_time(link.target) for o in own)
    ]
    is_later = clause.node.subject is not None or clause.node.relation == "acl:relcl"
    is_later |= any(word.word in ("later", "then", "afterwards") for word in clause.all(ADVERB))
    # What happened while something else did, happened at its time.
    heads = (head for head, use in clause.uses if use.role in ("while", "as") and clause.tense)
    times = (
        o for head in heads for o in head.links if o.role == "during" or slots.is_time(o.target)
    )
    shared = [
        o for o in times if o.role in _SETTING and not any(slots.is_time(p.target) for p in own)
    ]
    for link in (*own, *shared, *(() if is_later else opening)):
        yield link
        yield from _inside(link.target, (*_SETTING, *sameness.EXAMPLES), MAX_DEPTH - 1)
    # "A tax in which the rate rises"
    yield from (
        Link("in", o.target)
        for o in clause.links
        if clause in o.target.all(RELATIVE) and o.role == "by"
    )
