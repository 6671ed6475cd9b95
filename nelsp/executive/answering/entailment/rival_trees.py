"""Gives the trees that differ from the likeliest one in the head of one word."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nelsp.language.syntax.analysis import Arc
from nelsp.language.syntax.network import shipped_network
from nelsp.language.syntax.sentence import Analysed

MAX_RIVALS, LEAST_RIVAL = 3, 0.2
"""So many words are moved, each to a second head that has at least this probability."""
_MODIFIERS = ("acl", "appos", "nmod", "obl", "advmod", "advcl")
"""No subject or object is made anew, and no phrase is given to a later word."""


class Rival(NamedTuple):
    sentence: Analysed
    word: int
    assumption: str


def rivals(sentence: Analysed) -> Iterator[Rival]:
    """The likeliest first."""
    analysis, size = sentence.analysis, len(sentence.tokens)
    places = [n for n, arc in enumerate(analysis.arcs[:size]) if _is_open(arc)]
    for place in sorted(places, key=lambda n: -analysis.arcs[n].rival_probability)[:MAX_RIVALS]:
        (first, second), arc = analysis.labelled[place], analysis.arcs[place]
        head = second if arc.head == first else first
        is_held = analysis.tags[arc.head].startswith(("V", "CD")) and _follows(
            analysis.arcs, place, arc.head
        )
        is_held |= head < arc.head < place and _has_subject(analysis.arcs, arc.head)
        # In "up from $6 in 2019", the date would pass from "up" to the whole clause.
        is_held |= 0 <= head < size and sentence.lower[head] in ("up", "down")
        if not is_held and 0 <= head < size and place not in _heads_above(analysis.arcs, head):
            scores = analysis.scores
            chances = (scores.relations if head == first else scores.other_relations)[place + 1]
            # It is assumed, and so is beyond doubt.
            moved = Arc(head, shipped_network().relations[chances.argmax()], 1.0, 0.0, 1.0)
            if not moved.relation.startswith(_MODIFIERS) or (
                head > place and moved.relation != "advmod"
            ):
                continue
            between = analysis.arcs[head + 1 : place]
            if moved.relation == "appos" and any(arc.relation == "nmod" for arc in between):
                continue  # That noun would be a third head.
            arcs = [*analysis.arcs[:place], moved, *analysis.arcs[place + 1 :]]
            word, other = sentence.tokens[place].text, sentence.tokens[head].text
            changed = replace(sentence, analysis=replace(analysis, arcs=arcs))
            yield Rival(changed, place, f"'{word}' goes with '{other}'.")


def _is_open(arc: Arc) -> bool:
    return arc.head >= 0 and arc.relation != "punct" and arc.rival_probability >= LEAST_RIVAL


def _has_subject(arcs: list[Arc], verb: int) -> bool:
    """A phrase at the end of its clause does not leave it: "said that Bo left in 1990"."""
    return any(arc.head == verb and arc.relation.startswith("nsubj") for arc in arcs)


def _heads_above(arcs: list[Arc], place: int) -> Iterator[int]:
    while place >= 0:
        yield place
        place = arcs[place].head


def _follows(arcs: list[Arc], place: int, head: int) -> bool:
    """Whether its phrase comes straight after the head, as in "a law passed in 1994"."""
    return head < place and place in _heads_above(arcs, head + 1)
