"""Finds a word of a claim for which a sentence has one that leaves no room for it.

If the claim follows with that word in its place, then the claim is false.
"""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from nelsp.executive.answering.entailment import monotonicity
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    PREDICATE,
    Phrase,
    lemma,
    words_of,
)
from nelsp.executive.answering.rivals import HAPPENED_ONCE
from nelsp.executive.answering.word_tables.lexicon import opposites, word_class
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import Node
from nelsp.language.syntax.sentence import Analysed
from nelsp.language.words import senses
from nelsp.language.words.dictionary import inflections, lemmas
from nelsp.language.words.numbers import MONTHS, ORDINAL
from nelsp.language.words.relatives import ADJECTIVE, relatives

SAME_TIME = "The claim is not about some other time."
_ONLY = ("only", "solely", "exclusively", "purely")


class Contrary(NamedTuple):
    text: str
    """The claim, with the sentence's word."""
    assumption: str


def contraries(
    claim: Analysed, root: Phrase, sentence: Analysed, said: Phrase, once: Collection[str]
) -> Iterator[Contrary]:
    """For a claim about one thing. The verbs in `once` are for what a thing undergoes just once."""
    only = [node for node in root.node.below() if node.word in _ONLY]
    subject = root.node.subject or root.node
    # In "only Ann", "the only film" and "not only", it does not exclude other things of her.
    if any(n.start < subject.end or claim.lower[n.start - 1] in ("the", "not") for n in only):
        return
    yield from _what_it_denies(claim)
    yield from _lower_rank(claim, root, sentence)
    if len(only) == 1 and not root.is_denied:
        yield from _other_members(claim, root, only[0], sentence, said)
    nodes = dict.fromkeys(
        node for phrase in said.below() for node in (phrase.node, *phrase.modifiers)
    )
    theirs = [node for node in nodes if node.word not in claim.lower]
    claimed = () if only and root.is_denied else _claimed(root, once, is_exclusive=bool(only))
    for own, test in ((own, test) for own, test in claimed if own.word not in sentence.lower):
        for other in theirs:
            if assumption := test(own, other):
                changes = [(own, sentence.source(other.start, other.end)), *((n, "") for n in only)]
                yield Contrary(_changed(claim, changes), assumption)


def _what_it_denies(claim: Analysed) -> Iterator[Contrary]:
    """Who is unable to sing does not sing."""
    unable = "|".join(sorted(word_class("inabilities")))
    if match := re.search(rf"\b(?P<be>is|are|was|were) (?:{unable}) (?P<verb>[a-z]+)", claim.text):
        verb = lemma(match["verb"], "VBG") if match["verb"].endswith("ing") else match["verb"]
        tag = {"is": "VBZ", "are": "VB"}.get(match["be"], "VBD")
        words = match["be"] if verb == "be" else inflections(verb).get(tag, (verb,))[0]
        text = claim.text[: match.start()] + words + claim.text[match.end() :]
        yield Contrary(text, SAME_TIME)


def _lower_rank(claim: Analysed, root: Phrase, sentence: Analysed) -> Iterator[Contrary]:
    """The second largest is not the largest."""
    words = (word for noun in root.all(PREDICATE) for word in noun.modifiers)
    for own in (w for w in words if w.tag in ("JJS", "RBS") and claim.lower[w.start - 1] == "the"):
        if rank := re.search(
            rf"\b(?!first|1st)(\d+[a-z]{{2}}|{ORDINAL})[ -]{re.escape(own.word)}\b", sentence.text
        ):
            yield Contrary(_changed(claim, [(own, rank[0])]), "Both count in the same series.")


def _other_members(
    claim: Analysed, root: Phrase, only: Node, sentence: Analysed, said: Phrase
) -> Iterator[Contrary]:
    """For "stars only Ann": whoever is listed with Ann, and any person of quite another name."""
    parts = [o.target for o in root.links if o.target.node not in (root.node.subject, only)]
    parts = [part for part in parts if part.word not in _ONLY]
    if len(parts) != 1 or (own := parts[0]).links or own.is_clause:
        return
    if any(word is not only for word in own.modifiers):
        return
    lists = (
        head.all(link.role) for head in said.below() for link in head.links if link.joined == "and"
    )
    listed = {
        other for members in lists if any(m.word == own.word for m in members) for other in members
    }
    people = (p for p in said.below() if p.node.mark == own.node.mark == "PER" and p.is_name)
    for other in sorted(listed.union(people), key=lambda phrase: phrase.node.start):
        if {*other.head_words}.isdisjoint(own.head_words) and not other.is_clause:
            words = sentence.source(other.node.start, other.node.end)
            text = _changed(claim, [(own.node, words), (only, "")])
            yield Contrary(text, f"'{words}' is another than '{own.name or own.word}'.")


def _claimed(
    root: Phrase, once: Collection[str], *, is_exclusive: bool
) -> Iterator[tuple[Node, Callable[[Node, Node], str]]]:
    """The words that say what the thing is, each with the test for its contraries."""
    if is_exclusive:
        # In "visited France only in 1990", it is about the year.
        parts = [link.target for link in root.links if link.target.word not in _ONLY]
        if len(parts) <= 2 and not any(part.links for part in parts):
            yield from ((node, _other_place) for node in root.node.below())
        return
    if (root.word in once and root.is_passive) or root.word == "die":
        yield from ((date.node, _other_date) for date in root.all("in", "on"))
    if root.word in ("open", "begin", "start") and root.tense == "past" and len(root.links) == 2:
        yield from ((date.node, _other_year) for date in root.all("in"))
    is_now = root.tense == "present"  # What was small may later have been large.
    if root.word in ("finish", "come", "place", "rank") and root.all("in", "at"):
        yield from ((place.node, _other_rank) for place in root.all(ADVERB))
    if root.node.tag[0] == "J" or root.is_passive:
        yield root.node, _with_un
        yield from [(root.node, _opposite)] * is_now
    for noun in root.all(PREDICATE, COMPLEMENT, "as") if not root.modal else ():
        for word in () if noun.is_clause else noun.modifiers:
            yield word, _other_rank
            yield from [(word, _opposite)] * is_now
            yield from [(word, _other_year)] * ("work" in senses.categories(noun.word))


def _other_place(own: Node, other: Node) -> str:
    one, two = (senses.place(senses.place_of(n.word) or n.word) for n in (own, other))
    is_alike = (senses.place_of(own.word) is None) == (senses.place_of(other.word) is None)
    is_apart = one and two and is_alike and senses.are_apart(one, two)
    return f"'{own.word.title()}' and '{other.word.title()}' are of two places." if is_apart else ""


def _opposite(own: Node, other: Node) -> str:
    one, two = (lemmas(node.word).get("ADJ", (node.word,))[0] for node in (own, other))
    entry = relatives(one, ADJECTIVE)
    is_opposite = own.tag == other.tag and entry is not None and two in entry.antonyms
    is_opposite |= other.word in opposites(own.word)
    return f"'{own.word}' and '{other.word}' exclude each other." if is_opposite else ""


def _with_un(own: Node, other: Node) -> str:
    """Who was unhurt was not hurt. But what was unloaded had been loaded."""
    is_denial = other.word == f"un{own.word}" and "VERB" not in lemmas(other.word)
    return SAME_TIME if is_denial else ""


def _other_rank(own: Node, other: Node) -> str:
    are_ordinals = all(map(monotonicity.is_ordinal, (own, other)))
    is_apart = are_ordinals and own.word[0].isdigit() == other.word[0].isdigit()
    return f"'{own.word}' and '{other.word}' count in the same series." if is_apart else ""


def _other_date(own: Node, other: Node) -> str:
    """Each has a part that the other lacks, of the same grain: a year, a month or a day."""
    if not (own.kind is other.kind is Kind.TIME) or own.high or other.high:
        return ""
    ours, theirs = ({_grain(word): word for word in words_of(node)} for node in (own, other))
    is_plain = all(len(parts) == len(words_of(n)) for parts, n in ((ours, own), (theirs, other)))
    is_other = any(ours[grain] != theirs[grain] for grain in ours.keys() & theirs.keys())
    return HAPPENED_ONCE if is_plain and is_other and "" not in (*ours, *theirs) else ""


def _grain(word: str) -> str:
    if word.isdecimal() and word[0] != "0":
        return "day" if len(word) <= 2 else "year"
    return "month" if word in MONTHS and len(word) > 3 else ""


def _other_year(own: Node, other: Node) -> str:
    are_years = all(len(n.word) == 4 and n.word.isdecimal() for n in (own, other))
    return HAPPENED_ONCE if are_years else ""


def _changed(claim: Analysed, changes: list[tuple[Node, str]]) -> str:
    text = claim.text
    for node, words in sorted(changes, key=lambda change: -change[0].start):
        text = (
            text[: claim.tokens[node.start].start] + words + text[claim.tokens[node.end - 1].end :]
        )
    return " ".join(text.split())
