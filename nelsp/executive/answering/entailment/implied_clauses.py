"""Gives the clause that a noun phrase has in short: a tyre maker makes tyres."""

from collections.abc import Iterator
from dataclasses import replace

from nelsp.executive.answering.entailment import (
    derivations,
    events,
    measures,
    monotonicity,
    sameness,
    verbs,
)
from nelsp.executive.answering.entailment.alternations import Variant
from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.phrases import (
    COMPLEMENT,
    OBJECT,
    SUBJECT,
    Link,
    Phrase,
    lemma,
    lemma_of,
)
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.words.relatives import NOUN, implied_by

_PROFESSIONS = ("scientist", "professional", "employee", "official")
_Parts = Iterator[tuple[Node, list[Link]]]
"""The word that stands for the verb, and the links of its clause."""


def implied_clauses(pair: Pair, asked: Phrase, noun: Phrase) -> Iterator[Variant]:
    """Those that have the question's verb."""
    if asked.is_denied or asked.modal or not all(map(monotonicity.can_go, noun.modifiers)):
        return
    for find in (_from_participle, _from_doer, _from_post, _from_period, _from_state):
        for word, links in find(pair, asked, noun):
            if noun.is_name or events.is_actual(pair, noun):
                node = replace(word, word=asked.word, tag="VB", relation="root", children=[])
                tense = verbs.tense_of(noun)[0]
                clause = Phrase(node, asked.word, links, is_clause=True, tense=tense)
                yield Variant(clause, f"'{word.word}' implies the verb '{asked.word}' here.")


def _from_participle(pair: Pair, asked: Phrase, noun: Phrase) -> _Parts:
    """A water-powered loom is powered by water, and a Kell-based firm is based in Kell."""
    for word in noun.modifiers:
        first, _, verb = word.word.rpartition("-")
        if first and lemma(verb, "VBN") == asked.word and verb != asked.word:
            roles = [SUBJECT] * (asked.word in word_class("driving"))
            roles += ["in"] * (asked.word in ("base", "born"))
            part = Phrase(replace(word, word=first, tag="NN", children=[]), first)
            yield from ((word, [Link(OBJECT, noun), Link(role, part)]) for role in roles)


def _from_doer(pair: Pair, asked: Phrase, noun: Phrase) -> _Parts:
    """But a school teacher teaches no school, so only a maker's first noun answers "What?"."""
    is_asked = any(map(pair.is_slot, asked.all(OBJECT)))
    for doer in (noun.node, *noun.node.all("nmod:desc", "compound")):
        things = [n for n in doer.all("compound") if n.kind is Kind.WORD and n.end == doer.start]
        agent = Phrase(doer, lemma_of(doer))
        is_doer = derivations.is_agent(agent) and asked.word in derivations.verbs_of(agent)
        is_own = doer is noun.node or noun.is_name
        if things and is_doer and is_own and (agent.word in word_class("makers") or not is_asked):
            thing = Phrase(replace(things[0], tag="NNS"), lemma_of(things[0]))
            thing.modifiers = things[0].children
            yield doer, [Link(SUBJECT, noun), Link(OBJECT, thing)]


def _from_post(pair: Pair, asked: Phrase, noun: Phrase) -> _Parts:
    """An astronomer at an observatory works there. A guest or a student need not."""
    kinds = implied_by(noun.word, NOUN)
    is_post = noun.word in word_class("posts") or any(kind in kinds for kind in _PROFESSIONS)
    bodies = [o for o in noun.links if o.role == "at" and o.target.node.mark in ("ORG", "LOC")]
    # In "was treated by a nurse at Kell Stadium", the phrase may be the verb's.
    is_own = any(other.is_name for other in sameness.same_as(pair, noun))
    if asked.word == "work" and is_post and is_own and bodies:
        role = "for" if asked.all("for") else "at"
        yield noun.node, [Link(SUBJECT, noun), *(link._replace(role=role) for link in bodies)]


def _from_period(pair: Pair, asked: Phrase, noun: Phrase) -> _Parts:
    """A two-year renovation lasts two years."""
    is_lasting = asked.word in ("last", "take") and derivations.is_event(noun)
    if is_lasting and (period := measures.size_of("long", noun)):
        part = Phrase(replace(period, kind=Kind.QUANTITY), period.word.replace("-", " "))
        yield noun.node, [Link(SUBJECT, noun), Link("for", part)]


def _from_state(pair: Pair, asked: Phrase, noun: Phrase) -> _Parts:
    """What remains open is open."""
    for head, use in noun.uses:
        is_plain = use.role == SUBJECT and len(head.links) == 2 and pair.holds(head)
        for state in head.all(COMPLEMENT) if is_plain and head.word in ("remain", "stay") else ():
            if state.word == asked.word and state.node.tag == "JJ" and not state.node.children:
                yield head.node, [Link(SUBJECT, noun)]
