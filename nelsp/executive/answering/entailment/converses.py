"""Gives the clauses that exclude a claim by their structure, where contraries.py changes a word."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from nelsp.executive.answering.entailment import derivations, monotonicity, slots
from nelsp.executive.answering.entailment.alternations import Variant
from nelsp.executive.answering.entailment.contraries import SAME_TIME
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    OBJECT,
    RIVAL,
    SUBJECT,
    Link,
    Phrase,
    with_roles_swapped,
    words_of,
)
from nelsp.executive.answering.entailment.word_senses import has_other_sense
from nelsp.executive.answering.word_tables.lexicon import opposites, word_class
from nelsp.language.words.dictionary import inflections
from nelsp.logic.limits import PERMISSIONS

_OCCASIONS = (*slots.AT_A_TIME, "after", "before", "since", "until", "between", "when", "while")


def converses(claim: Phrase, said: Phrase, words: Collection[str]) -> Iterator[Variant]:
    """`said` is the main clause of a sentence, and `words` are those of all that are tried."""
    if claim.is_denied or claim.joined:
        return
    yield from _with_opposite_verb(claim, said, words)
    yield from _on_other_side(claim)
    yield from _turned_round(claim)
    yield from _with_none(claim, said)
    yield from _as_rival(claim, said)


def _with_opposite_verb(claim: Phrase, said: Phrase, words: Collection[str]) -> Iterator[Variant]:
    """Who rejected the bid did not accept it. Who lost a match may still have won one."""
    forms = {claim.word, *(form for own in inflections(claim.word).values() for form in own)}
    things = [part for part in claim.all(SUBJECT, OBJECT) if part.determiner or part.node.is_plural]
    is_one = all(map(monotonicity.is_definite, things)) or (
        claim.tense == "present" and all(p.determiner in ("", "the") for p in things)
    )
    clauses = (p for p in said.below() if p.is_clause and not has_other_sense(p))
    clauses = (c for c in clauses if _is_final(c) or _occasion(c) <= _words(claim))
    stated = {clause.word for clause in clauses if claim.all(OBJECT) or not clause.all(OBJECT)}
    # "Did sales rise?" is about the sales, as "Did Ann win matches?" is not about the matches.
    is_one |= not claim.all(OBJECT) and claim.word in word_class("trends")
    for verb in opposites(claim.word) if is_one and claim.node.is_verb else ():
        if verb in stated and (forms.isdisjoint(words) or _contrasts(said, claim.word, verb)):
            other = replace(claim, word=verb, node=replace(claim.node, word=verb))
            yield Variant(other, f"'{verb}' and '{claim.word}' exclude each other. {SAME_TIME}")


def _contrasts(said: Phrase, one: str, other: str) -> bool:
    """As in "covers the motor but excludes the blades", where the verbs are about other things."""
    clauses = [said, *(link.target for link in said.joined)]
    if sorted(clause.word for clause in clauses) != sorted((one, other)):
        return False
    things = [clause.all(OBJECT) or clause.all(SUBJECT) for clause in clauses]
    is_named = all(own and not any(thing.is_pronoun for thing in own) for own in things)
    return is_named and {*things[0]}.isdisjoint(things[1])


def _is_final(clause: Phrase) -> bool:
    """A plan is rejected once, and a battle is won once. A price may rise and then fall."""
    things = clause.all(OBJECT)
    if clause.word in ("win", "lose"):
        return any(map(derivations.is_event, things))
    return bool(things) and clause.word in word_class("deciding")


def _occasion(clause: Phrase) -> set[str]:
    """The words that say when or where it was so."""
    parts = (link.target for link in clause.links if link.role not in (SUBJECT, OBJECT))
    times = [phrase for part in parts for phrase in part.below() if slots.is_time(phrase)]
    adverbs = (part for part in clause.all(ADVERB) if part.word not in word_class("degrees"))
    return {word for p in (*times, *clause.all(*_OCCASIONS), *adverbs) for word in _words(p)}


def _words(phrase: Phrase) -> set[str]:
    return {word for node in phrase.node.below() for word in words_of(node)}


def _on_other_side(claim: Phrase) -> Iterator[Variant]:
    """Who voted against the plan did not vote for it."""
    sides = claim.all("for", "against") if claim.word in word_class("siding") else []
    if len(sides) == 1 and monotonicity.is_definite(sides[0]):
        links = with_roles_swapped(claim.links, "for", "against")
        yield Variant(replace(claim, links=links), SAME_TIME)


def _turned_round(claim: Phrase) -> Iterator[Variant]:
    """If silk is stronger than nylon, then nylon is not stronger than silk."""
    degrees = [part.word for part in claim.all(ADVERB)]
    is_comparative = claim.node.tag == "JJR" or degrees in (["more"], ["less"])
    if is_comparative and len(claim.all(SUBJECT)) == len(claim.all("than")) == 1:
        links = with_roles_swapped(claim.links, SUBJECT, "than")
        yield Variant(replace(claim, links=links), SAME_TIME)


def _with_none(claim: Phrase, said: Phrase) -> Iterator[Variant]:
    """Who had no alphabet did not have an alphabet."""
    things = claim.all(OBJECT)
    is_open = len(things) == 1 and things[0].determiner in ("", "a", "an", "any")
    if is_open and not monotonicity.is_definite(things[0]) and not things[0].is_clause:
        denials = (p for p in said.below() if p.determiner == "no" and p.word == things[0].word)
        if any(denials):
            yield Variant(_with_link(claim, things[0], replace(things[0], determiner="no")), "")


def _as_rival(claim: Phrase, said: Phrase) -> Iterator[Variant]:
    """What used air instead of helium did not use helium."""
    for clause in (p for p in said.below() if p.is_clause and not p.is_denied):
        # Who can use air instead of helium can use helium too.
        is_choice = clause.modal in PERMISSIONS
        rivals = [r for r in clause.all(RIVAL) if not (is_choice and _is_replaced(r))]
        parts = [o for o in claim.links if any(_is_all_of(o.target, rival) for rival in rivals)]
        parts = [link for link in parts if link.role != SUBJECT]
        for own in parts[:1] if clause.word == claim.word else ():
            # A bare phrase after "instead of" has the role of the one before it.
            before = [o for o in clause.links if o.role not in (SUBJECT, RIVAL, ADVERB)]
            if own.role in (link.role for link in before[-2:]):
                links = [Link(RIVAL, own.target), *(o for o in claim.links if o is not own)]
                links += (o for o in before[-2:] if o.role == own.role)
                yield Variant(replace(claim, links=links), SAME_TIME)


def _is_replaced(rival: Phrase) -> bool:
    return any(word.word in ("instead", "rather") for word in rival.node.below())


def _is_all_of(asked: Phrase, rival: Phrase) -> bool:
    """Where large dogs are not allowed, dogs may be."""
    has_words = {*rival.modifying_words} <= {*asked.modifying_words}
    return asked.word == rival.word and has_words and len(asked.links) >= len(rival.links)


def _with_link(clause: Phrase, old: Phrase, new: Phrase) -> Phrase:
    links = [link._replace(target=new) if link.target is old else link for link in clause.links]
    return replace(clause, links=links)
