"""Turns a noun that is derived from a verb into a clause: "the seizure of the fort by Ann"."""

from collections.abc import Iterator
from dataclasses import replace

from nelsp.executive.answering.entailment import monotonicity
from nelsp.executive.answering.entailment.phrases import (
    OBJECT,
    RELATIVE,
    SUBJECT,
    Link,
    Phrase,
)
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.words import senses
from nelsp.language.words.dictionary import lemmas

_AGENTS = ("er", "or")
_CAUSING = (("lead", "to"), ("result", "in"), ("cause", OBJECT), ("prompt", OBJECT))


def verbs_of(noun: Phrase) -> tuple[str, ...]:
    """If it stands for an event, or for the one who does that."""
    if noun.is_clause or noun.is_name:
        return ()
    if noun.word.endswith("ing") and (verbs := lemmas(noun.word).get("VERB")):
        return verbs
    if noun.word in word_class("doers"):
        return (noun.word,)
    is_done = any(o.role == OBJECT and c.word in word_class("conducting") for c, o in noun.uses)
    return senses.roots(noun.word) if is_agent(noun) or is_event(noun) or is_done else ()


def is_agent(noun: Phrase) -> bool:
    is_derived = noun.word.endswith(_AGENTS) and noun.word not in senses.roots(noun.word)
    is_person = is_derived and "person" in senses.categories(noun.word)
    return is_person or noun.word in word_class("doers")


def is_event(noun: Phrase) -> bool:
    return "event" in senses.categories(noun.word) or noun.word.endswith(("ion", "ment", "ing"))


def clauses_of(noun: Phrase, verb: str, *, is_transitive: bool) -> Iterator[Phrase]:
    """It has no tense. "The defeat of Kell" gives the object, but "Kell's defeat" may not."""
    if monotonicity.is_downward(noun) or not all(map(monotonicity.can_go, noun.modifiers)):
        return
    owners = [link for link in noun.links if link.role == "of" and _is_before(link, noun)]
    objects = [link for link in noun.links if link.role == "of" and link not in owners]
    if is_transitive and not objects:  # "Ann's attack on Kell"
        objects = [link for link in noun.links if link.role in ("on", "to")][:1]
    agents = [link for link in noun.links if link.role == "by"]
    rest = [o for o in noun.links if o not in (*owners, *objects, *agents) and o.role != RELATIVE]
    if is_agent(noun):
        subjects, objects = [Link(SUBJECT, noun)], objects + owners
    elif agents:
        subjects, objects = agents, objects + owners
    elif is_transitive or (owners and objects):
        subjects = owners if objects else []
        rest += owners if not objects else ()
    else:
        subjects, objects = objects + owners, []
    for head, use in noun.uses:  # "Ann made a study of wrens in 1990"
        if use.role == OBJECT and head.word in word_class("performing") and not is_agent(noun):
            subjects = subjects or [link for link in head.links if link.role == SUBJECT]
            rest += (link for link in head.links if link.role in ("in", "on", "at", "during"))
        if (head.word, use.role) in _CAUSING and not (head.is_denied or head.modal):
            rest += (o._replace(role="because") for o in head.links if o.role == SUBJECT)
    links = [
        *(link._replace(role=SUBJECT) for link in subjects),
        *(link._replace(role=OBJECT) for link in objects),
        *rest,
    ]
    node = replace(noun.node, word=verb, tag="VB", relation="root", children=[])
    yield Phrase(node, verb, links, uses=noun.uses, is_clause=True)


def _is_before(link: Link, noun: Phrase) -> bool:
    return link.target.node.start < noun.node.start


def are_cognate(one: str, other: str) -> bool:
    """As "bacterial" and "bacteria" are, "Danish" and "Denmark", or "use" and "usage"."""
    return not _roots(one).isdisjoint(_roots(other))


def _roots(word: str) -> set[str]:
    is_doer = word.endswith(_AGENTS)
    verbs = lemmas(word).get("VERB", ()) if word.endswith(("ing", "ed")) else ()
    return {word, *(() if is_doer else senses.roots(word)), *verbs, senses.place_of(word) or word}
