"""Weighs a claim that the theory leaves open against the sentences that are most like it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from nelsp.executive.abduction.alignment import DERIVED, PRONOUN, RELATED, Alignment
from nelsp.executive.abduction.costs import probability, shipped_costs
from nelsp.executive.abduction.features import gap_features
from nelsp.executive.abduction.figures import figures_of
from nelsp.executive.abduction.graphs import Graph, Role
from nelsp.executive.abduction.retrieval import Match
from nelsp.executive.abduction.vocabulary import ONCE_DONE, ONCE_UNDERGONE
from nelsp.executive.answering.apartness import nation_of
from nelsp.language.words.senses import are_apart

LEAST_SUPPORT = 0.5
"""A sentence speaks for a claim, or against it, only from this probability."""
MAX_STRETCH = 2
"""The most arcs between the partners of a word and of its subject, its object or a name on it."""
_UNIVERSAL = ("all", "always", "every", "everyone", "everybody", "each", "any", "anyone")


class Weighing(NamedTuple):
    match: Match
    """If it speaks against the claim, the alignment leaves out the words that it opposes."""
    probability: float
    """That the sentence bears out the aligned words."""
    objection: str | None
    """How it differs from the claim, if it speaks against it."""


def weighed(matches: Sequence[Match]) -> Weighing | None:
    """None if no sentence speaks clearly for the claim or against it."""
    found = [w for m in matches if m.alignment.frame is None and (w := _weighing(m))]
    found = [w for w in found if w.probability >= LEAST_SUPPORT]
    # That it also happened at another time is nothing against a claim that a sentence bears out.
    return max(found, key=lambda w: (w.objection is None, w.probability), default=None)


def _weighing(match: Match) -> Weighing | None:
    alignment, objections = match.alignment, [*dict.fromkeys(_objections(match.alignment))]
    if len(objections) + alignment.is_denied > 1:
        return None
    objection = None
    if objections:
        (start, end), stated = objections[0]
        if alignment.question.graph.is_negative:
            return None
        objection = f"it has '{stated}', and not '{alignment.question.graph.source(start, end)}'"
        rest = replace(alignment.question, phrase=tuple(range(start, end)))
        relevance = float(rest.weights @ (alignment.likeness.max(1) >= DERIVED))
        alignment = Alignment(rest, alignment.passage._replace(relevance=relevance))
    elif alignment.is_denied:
        objection = f"it {'states' if alignment.question.graph.is_negative else 'denies'} this"
    match = match._replace(alignment=alignment)
    if not _is_about_the_same(match) or not _has_the_verb(alignment):
        return None
    if _mixes_roles(alignment) or (not objection and _claims_more(alignment)):
        return None
    return Weighing(match, probability(gap_features(alignment), shipped_costs().claims), objection)


def _has_the_verb(alignment: Alignment) -> bool:
    verb = alignment.question.verb
    return verb is None or verb in alignment.pairs


def _claims_more(alignment: Alignment) -> bool:
    """Whether it is about all cases, and the sentence does not say so."""
    asked, stated = (
        any(word.lemma in _UNIVERSAL for word in graph.words)
        for graph in (alignment.question.graph, alignment.passage.graph)
    )
    return asked and not stated


def _mixes_roles(alignment: Alignment) -> bool:
    """As "Ann mends the door" does, of "Ann mends the roof and Bo mends the door".

    Or "Bo lends it to Ann", of "Ann lends it to Bo".
    """
    stated, partners = alignment.passage.graph, [*alignment.pairs.values()]
    for (verb, role, _), head, word in alignment.paired_links():
        if not (stated.words[head].is_verb and alignment.is_same(verb, head)):
            continue
        filler, own = stated.words[word], stated.verb_above(word)
        is_elsewhere = not stated.roles[head, word] and own not in (head, word)
        is_joined = "conj" in (stated.words[own].relation, stated.words[head].relation)
        is_taken = role in stated.roles[head] and role in (Role.AGENT, Role.PATIENT)
        is_turned = stated.roles[head, word] == Role.OBLIQUE and role is Role.AGENT
        is_turned &= role in stated.roles[head, partners]
        if is_turned or (is_elsewhere and is_joined and (is_taken or filler.is_figure)):
            return True
    return False


def _is_about_the_same(match: Match) -> bool:
    """Whether the sentence has each name and figure of the claim, and in a like place."""
    alignment = match.alignment
    asked, stated, pairs = alignment.question.graph, alignment.passage.graph, alignment.pairs
    said = [n for n, weight in enumerate(alignment.question.weights) if weight]
    for n in (n for n in said if asked.words[n].is_name or asked.words[n].is_figure):
        name = range(*asked.chunk(n)) if asked.words[n].is_name else [n]
        is_stated = any(m in pairs and alignment.likeness[m, pairs[m]] >= RELATED for m in name)
        is_meant = any(alignment.likeness[m].max() == PRONOUN for m in name)
        is_known = any(asked.words[m].text in alignment.passage.referents for m in name)
        is_earlier = is_meant and not match.record.formula
        # "The Otter pump" may be "the device" of the next sentence.
        is_earlier |= alignment.in_context[n] and _is_described(alignment, asked.words[n].head)
        if not (is_stated or is_known or is_earlier):
            return False
    return (
        len(pairs) > 1
        and not alignment.swapped
        and all(
            stated.roles[head, word] or stated.distances[head, word] <= MAX_STRETCH
            for (_, role, _), head, word in alignment.paired_links()
            if role in (Role.AGENT, Role.PATIENT, Role.SAME) or stated.words[word].is_name
        )
    )


def _is_described(alignment: Alignment, noun: int) -> bool:
    stated, partner = alignment.passage.graph, alignment.pairs.get(noun)
    return (
        partner is not None and stated.words[partner].tag == "NN" and _is_definite(stated, partner)
    )


def _objections(alignment: Alignment) -> Iterator[tuple[tuple[int, int], str]]:
    """Each stretch of the claim for which the sentence has something else, with that."""
    asked, stated = alignment.question.graph, alignment.passage.graph
    for ours, theirs in alignment.opposites:
        yield (ours, ours + 1), stated.words[theirs].text
    given = list(figures_of(stated))
    for figure in figures_of(asked):
        partner = alignment.pairs.get(figure.anchor)
        others = [g for g in given if g.anchor == partner and g.sort == figure.sort]
        is_same = others and alignment.likeness[figure.anchor, others[0].anchor] >= RELATED
        if is_same and all(map(figure.excludes, others)):
            yield (figure.start, figure.end), stated.source(others[0].start, others[0].end)
    for ours, theirs in alignment.rivals:
        is_listed = stated.under(theirs, "conj") or stated.words[theirs].relation == "conj"
        if asked.words[ours].is_name and not is_listed and _has_one_filler(asked, ours):
            yield asked.chunk(ours), stated.source(*stated.chunk(theirs))
    yield from _other_nations(alignment)


def _other_nations(alignment: Alignment) -> Iterator[tuple[tuple[int, int], str]]:
    """Where the claim has one nationality, and the sentence only others."""
    asked, stated = (
        [
            (n, nation)
            for n, w in enumerate(g.words)
            if w.tag == "JJ" and (nation := nation_of(w.lemma))
        ]
        for g in (alignment.question.graph, alignment.passage.graph)
    )
    if len(asked) == 1 and stated and all(are_apart(asked[0][1], nation) for _, nation in stated):
        yield (asked[0][0], asked[0][0] + 1), alignment.passage.graph.words[stated[0][0]].text


def _has_one_filler(graph: Graph, name: int) -> bool:
    """So it is with "the director of X", the maker of a particular thing, and a place of birth."""
    for head, role, word in graph.links:
        if word == name and head not in range(*graph.chunk(name)):
            lemma = graph.words[head].lemma
            patients = [n for h, r, n in graph.links if (h, r) == (head, Role.PATIENT)]
            if role is Role.SAME:
                return _is_definite(graph, head) and not graph.words[head].is_name
            if role is Role.AGENT:
                return lemma in ONCE_DONE and any(_is_definite(graph, n) for n in patients)
            return lemma in ONCE_UNDERGONE and graph.preposition(name) in ("in", "at")
    return False


def _is_definite(graph: Graph, noun: int) -> bool:
    marks = [graph.words[n] for n in graph.under(noun, "det", "nmod:poss")]
    is_one = graph.words[noun].tag == "NN" and any(w.lemma not in ("a", "an") for w in marks)
    return is_one or graph.words[noun].is_name
