"""Tells whether the verb of a sentence implies that of a question, in the question's tense."""

from nelsp.executive.answering.entailment import slots
from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.phrases import (
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    RELATIVE,
    SECOND_OBJECT,
    SUBJECT,
    Phrase,
)
from nelsp.language.model import english_model
from nelsp.language.words import senses
from nelsp.language.words.relatives import VERB, kind_of, relatives

NAMING = ("call", "know", "name", "term", "refer", "dub", "nickname")
PLACING = ("be", "locate", "situate", "find")
_POSSIBLE = ("can", "could", "may", "might")
_BEING = ("serve", "work", "function", "rule", "reign", "begin", "start")
_APPOINTING = ("name", "appoint", "elect", "hire", "employ", "crown")


def implying(pair: Pair, asked: Phrase, said: Phrase, *, is_exact: bool) -> str | None:
    """None unless it does. Otherwise the assumption that this takes, which may be empty."""
    one, other = asked.word.replace(" ", "_"), said.word.replace(" ", "_")
    # "Is licensed" may be read as a passive or as an adjective.
    is_spelled_so = asked.node.word == said.node.word and "_" not in one + other
    if one == other or (is_spelled_so and "be" not in (one, other)):
        return ""
    if asked.is_passive and said.is_passive and {asked.word, said.word} <= {*NAMING}:
        return "" if said.all(COMPLEMENT, SECOND_OBJECT, "as") else None
    links = (link.split("|") for link in pair.vocabulary.links)
    if any(kind == "synonym" and one in words and other in words for kind, *words in links):
        return ""
    if is_exact or not said.node.is_verb:
        return None
    if "be" in (one, other):
        return "" if holder_role(asked, said) else None
    wider = entry.implied if (entry := relatives(other, VERB)) else ()
    # A wh-question takes its event for granted, so a lesser sense will do.
    wider += senses.possibly_implied(other, VERB) if pair.wh else ()
    return f"'{said.word}' implies '{asked.word}' here." if one in wider else None


def holder_role(asked: Phrase, said: Phrase) -> str | None:
    """For "was the mayor", the role of that person in "served as the mayor" or the like."""
    if asked.word != "be" or not asked.all(PREDICATE) or not said.all("as"):
        return None
    if said.word in _BEING and not said.is_passive:
        return SUBJECT
    return OBJECT if said.word in _APPOINTING else None


def is_in_time(pair: Pair, asked: Phrase, said: Phrase) -> bool:
    tense, modal = tense_of(said)
    # Who does something can do it. "How do they swim?" may be answered by how they can.
    is_able = (asked.modal, modal) == ("can", "") and not said.is_denied
    is_able |= pair.wh is not None and (asked.modal, modal) in (("", "can"), ("may", "might"))
    is_weaker = asked.modal in _POSSIBLE and modal in ("", *_POSSIBLE) and not said.is_denied
    is_able |= pair.wh is not None and is_weaker and asked.modal != "may"
    if (asked.modal != modal and not is_able) or _is_unfinished(asked, said):
        return False
    if asked.tense and not said.tense and said.is_passive:
        # A film that is "directed by Ann" is not one that she directs.
        is_so_now = asked.is_passive if _lasts(pair, said) else tense == asked.tense
        return asked.tense == "past" or is_so_now
    if tense == asked.tense or not asked.tense:
        return True
    if asked.tense == "past":
        return pair.wh is not None and not any(map(slots.is_time, asked.all(*slots.AT_A_TIME)))
    if pair.wh and said.word in english_model().classes["reporting"] and said.all(COMPLEMENT):
        return True  # What a writer argued, that writer argues.
    is_first = any("first" in part.modifying_words for part in asked.all(SUBJECT, PREDICATE))
    return (asked.is_passive and _lasts(pair, said)) or (is_first and asked.word == "be")


def tense_of(clause: Phrase, seen: tuple[Phrase, ...] = ()) -> tuple[str, str]:
    """With its modal verb. A participle or an infinitive has those of the clause that it is in."""
    if clause.tense:
        return clause.tense, clause.modal
    for head, link in clause.uses:
        if head not in seen and (found := tense_of(head, (*seen, clause)))[0]:
            return found[0], found[1] if head.is_clause and link.role != RELATIVE else ""
    return "", ""


def _is_unfinished(asked: Phrase, said: Phrase) -> bool:
    """Who was building a house, or began to, need not have built one."""
    heads = (head.word for head, link in said.uses if link.role == COMPLEMENT)
    is_under_way = said.is_progressive and (bool(said.tense) or said.node.relation == "acl")
    is_under_way |= not {"begin", "start"}.isdisjoint(heads)
    classes = english_model().classes
    has_end = said.word in classes["culminating"] or bool(said.all(OBJECT, "to", "into"))
    has_end &= said.word not in classes["continuous"]
    return is_under_way and has_end and asked.tense == "past" and not asked.is_progressive


def _lasts(pair: Pair, said: Phrase) -> bool:
    """What was named or built so, is."""
    is_made = kind_of(said.word, VERB) == "creation"
    return is_made or said.word in (*pair.vocabulary.once, *NAMING, "locate")
