"""Tells whether the verb of a sentence implies that of a question, in the question's tense."""

from collections.abc import Iterator
from dataclasses import replace

from nelsp.executive.answering.entailment import derivations, modals, slots, word_senses
from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.phrases import (
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    RELATIVE,
    SECOND_OBJECT,
    SUBJECT,
    Link,
    Phrase,
)
from nelsp.executive.answering.word_tables import lexicon
from nelsp.executive.answering.word_tables.lexicon import implies, word_class
from nelsp.language.model import english_model
from nelsp.language.words import senses
from nelsp.language.words.relatives import VERB, implied_by, kind_of
from nelsp.logic.limits import DUTIES

NAMING = ("call", "know", "name", "term", "refer", "dub", "nickname", "entitle", "title", "label")
_STATING: tuple[str, ...] = (
    "say",
    "state",
    "argue",
    "claim",
    "believe",
    "think",
    "suggest",
    "note",
    "report",
)
_STATING += ("conclude", "write", "assert", "contend", "maintain", "point_out", "observe")
_STATING += ("feel", "hold", "propose", "declare", "insist", "explain", "theorize", "hypothesize")
_THOUGHT = ("think", "believe", "consider", "know", "say", "regard", "estimate")
_DOING = {"tend": COMPLEMENT, "able": COMPLEMENT, "manage": COMPLEMENT, "help": COMPLEMENT}
_DOING |= {"responsible": "for", "credit": "with"}
"""Each with the role of a clause that implies it: who built it was responsible for building it."""
_BEING = ("serve", "work", "function", "rule", "reign", "begin", "start")
_APPOINTING = ("name", "appoint", "elect", "hire", "employ", "crown")


def implying(pair: Pair, asked: Phrase, said: Phrase, *, is_exact: bool) -> str | None:
    """None unless it does. Otherwise the assumption that this takes, which may be empty."""
    one, other = asked.word.replace(" ", "_"), said.word.replace(" ", "_")
    # "Is licensed" may be read as a passive or as an adjective.
    is_spelled_so = asked.node.word == said.node.word and "_" not in one + other
    if one == other or (is_spelled_so and "be" not in (one, other)):
        return ""
    if (pair.wh or (asked.is_passive and said.is_passive)) and {asked.word, said.word} <= {*NAMING}:
        is_named = said.all(COMPLEMENT, SECOND_OBJECT, "as") and said.all(OBJECT)
        return "" if is_named and (asked.is_passive or asked.word != "know") else None
    if pair.vocabulary.are_synonyms(one, other):
        return ""
    if asks_for_quality(pair, asked, said):
        return ""
    if is_exact and lexicon.are_synonyms(one, other, VERB):
        return f"'{said.word}' implies '{asked.word}' here."
    if is_exact or not said.node.is_verb:
        return None
    if asks_for_event(pair, asked):
        return "" if said.node.subject and said.word not in ("be", "have") else None
    if asks_for_deed(pair, asked):
        return "" if _is_deed(said) else None
    is_report = {one, other} <= {*_STATING} and said.all(COMPLEMENT) and one != "write"
    if pair.wh and is_report and (asked.all(COMPLEMENT) or one in ("say", "state")):
        return f"'{said.word}' implies '{asked.word}' here."
    if "be" in (one, other):
        return "" if holder_role(asked, said) else None
    wider = implied_by(other, VERB)
    # A wh-question takes its event for granted, so a lesser sense will do.
    wider += senses.possibly_implied(other, VERB) if pair.wh else ()
    is_listed = implies(other, one, VERB) and word_senses.share_a_sense(said, asked)
    is_wider = one in wider and not word_senses.differ_by_object(said, asked)
    is_implied = is_wider or is_listed or _is_change_of_figure(asked, said)
    return f"'{said.word}' implies '{asked.word}' here." if is_implied else None


def _is_change_of_figure(asked: Phrase, said: Phrase) -> bool:
    """Shares that jumped 5% rose. A frog that jumped 2 m did not."""
    ways = {"rise": "rising", "increase": "rising", "fall": "falling", "decrease": "falling"}
    units = (getattr(link.target.node.value, "unit", "") for link in said.links)
    return asked.word in ways and said.word in word_class(ways[asked.word]) and "percent" in units


def asks_for_deed(pair: Pair, asked: Phrase) -> bool:
    """As "What did Ann do?" does."""
    return asked.word == "do" and any(part.node is pair.wh for part in asked.all(OBJECT))


def asks_for_event(pair: Pair, asked: Phrase) -> bool:
    """As "What happens when it rains?" does."""
    is_bare = any(part.node is pair.wh for part in asked.all(SUBJECT))
    has_clause = any(part.is_clause for part in asked.all("when", "if", "after", "once", "as"))
    return asked.word in ("happen", "occur") and is_bare and has_clause


def asks_for_quality(pair: Pair, asked: Phrase, said: Phrase) -> bool:
    """As "The effect is what?" does. "What is the effect?" asks for more."""
    is_last = pair.wh is not None and pair.question.text.rstrip().endswith(" what?")
    is_bare = asked.node is pair.wh and asked.word == "be"
    return is_last and is_bare and said.node.tag[0] == "J" and said.word != "be"


def _is_deed(said: Phrase) -> bool:
    is_state = said.word in ("be", "have", "do", "include", "seem", "become", "remain", "consist")
    return not (is_state or said.is_passive or said.is_denied)


def lowered(pair: Pair, asked: Phrase) -> Iterator[Phrase]:
    """The infinitives that imply it. What owls do, they tend to do, and are thought to.

    What one cuts by means of a knife, one uses a knife to cut. What one must do, one has to do.
    What one does because of rain, rain causes one to do.
    """
    tools, purposes = [o for o in asked.links if o.role == OBJECT], asked.all("to", COMPLEMENT)
    if asked.word == "use" and tools and len(purposes) == 1 and purposes[0].is_clause:
        rest = [o for o in asked.links if o not in tools and o.target is not purposes[0]]
        own = [o for o in purposes[0].links if o.target not in asked.all(SUBJECT, OBJECT)]
        for role in () if asked.is_denied else ("through", "by means of", "using"):
            links = [*own, *rest, *(o._replace(role=role, is_main=True) for o in tools)]
            yield _as_main(purposes[0], links, asked)
    yield from _lacking(asked)
    yield from _in_a_time(asked) if pair.wh and not asked.is_denied else ()
    yield from _unlightened(asked) if pair.wh and not asked.is_denied else ()
    deeds = [part for part in asked.all(COMPLEMENT) if part.is_clause and not asked.is_denied]
    others = [link for link in asked.links if link.role not in (SUBJECT, OBJECT, COMPLEMENT)]
    is_bound = asked.word in ("have", "need") and not asked.all(OBJECT)
    if len(deeds) == 1 and (is_bound or (asked.word == "require" and not asked.all(SUBJECT))):
        yield replace(_as_main(deeds[0], [*deeds[0].links, *others], asked), modal="must")
    if len(deeds) == 1 and asked.word in ("cause", "lead", "make", "prompt"):
        causes = [
            o._replace(role="because", is_main=True) for o in asked.links if o.role == SUBJECT
        ]
        yield from [_as_main(deeds[0], [*deeds[0].links, *others, *causes], asked)] * bool(causes)
    is_raising = asked.word in _THOUGHT and asked.is_passive and not asked.all(SUBJECT)
    role = _DOING.get(asked.word, COMPLEMENT)
    parts = asked.all(role)
    if pair.wh and (is_raising or asked.word in _DOING) and len(parts) == 1:
        rest = [link for link in asked.links if link.role not in (SUBJECT, OBJECT, role)]
        for part in (part for part in parts if part.is_clause and not asked.is_denied):
            yield _as_main(part, [*part.links, *rest], asked)


def _lacking(asked: Phrase) -> Iterator[Phrase]:
    """What lacks wings has no wings."""
    things = [part for part in asked.all(OBJECT) if part.determiner == "no"]
    if asked.word == "have" and len(things) == len(asked.all(OBJECT)) == 1 and not asked.is_denied:
        bare = replace(things[0], determiner="")
        links = [o._replace(target=bare) if o.role == OBJECT else o for o in asked.links]
        yield replace(asked, word="lack", node=replace(asked.node, word="lack"), links=links)


def _in_a_time(asked: Phrase) -> Iterator[Phrase]:
    """What was done in three days took three days to do."""
    spans = [link for link in asked.links if link.target.word == "long"]
    deeds = [part for part in asked.all("to", COMPLEMENT) if part.is_clause]
    if asked.word == "take" and len(spans) == len(deeds) == 1 and len(asked.links) == 3:
        for role in (SUBJECT, OBJECT):
            own = [o._replace(role=role) if o.role == SUBJECT else o for o in deeds[0].links]
            within = replace(spans[0].target, word="soon")
            yield _as_main(deeds[0], [*own, spans[0]._replace(target=within)], asked)


def _unlightened(asked: Phrase) -> Iterator[Phrase]:
    """Who studied wrens made a study of wrens."""
    nouns = asked.all(OBJECT) if asked.word in word_class("performing") else []
    for noun in (noun for noun in nouns if len(nouns) == 1 and not noun.modifiers):
        for verb in derivations.verbs_of(noun) if derivations.is_event(noun) else ():
            own = [o._replace(role=OBJECT) if o.role == "of" else o for o in noun.links]
            links = [*(link for link in asked.links if link.target is not noun), *own]
            node = replace(asked.node, word=verb, start=noun.node.start, end=noun.node.end)
            yield replace(asked, node=node, word=verb, links=links)


def _as_main(part: Phrase, links: list[Link], main: Phrase) -> Phrase:
    node, tense = replace(part.node, relation="root"), part.tense or main.tense
    return replace(part, node=node, links=links, tense=tense, modal=main.modal)


def holder_role(asked: Phrase, said: Phrase) -> str | None:
    """For "was the mayor", the role of that person in "served as the mayor" or the like."""
    if asked.word != "be" or not asked.all(PREDICATE) or not said.all("as"):
        return None
    if said.word in _BEING and not said.is_passive:
        return SUBJECT
    return OBJECT if said.word in _APPOINTING else None


def is_in_time(pair: Pair, asked: Phrase, said: Phrase) -> bool:
    tense, modal = tense_of(said)
    is_able = modals.meets(asked.modal, modal, is_wh=pair.wh is not None, is_denied=said.is_denied)
    is_able |= pair.wh is not None and (asked.modal, modal, tense) == ("will", "", "present")
    # "When does it open?" and "Who is buying it?" may be about what will happen.
    is_planned = asked.tense == "present" and (
        asked.is_progressive or "when" in pair.question.lower
    )
    is_able |= pair.wh is not None and is_planned and (asked.modal, modal) == ("", "will")
    is_able |= not asked.tense and tense_of(asked)[1] == modal  # "must knock before entering"
    is_mishap = said.word in english_model().classes["undergoing"] and not said.is_denied
    is_able |= is_mishap and (asked.modal, modal) == ("can", "might")
    is_able &= not (asked.tense == "past" and not asked.modal and modal in DUTIES)
    is_able &= not (asked.modal == "can" and word_senses.is_only_possible(said))
    if (asked.modal != modal and not is_able) or _is_unfinished(asked, said):
        return False
    if asked.tense and not said.tense and said.is_passive:
        # A film that is "directed by Ann" is not one that she directs.
        is_so_now = asked.is_passive if _lasts(pair, said) else tense == asked.tense
        is_so_now |= said.word in word_class("placing")
        return asked.tense == "past" or is_so_now
    if tense == asked.tense or not asked.tense:
        return True
    if asked.tense == "past" and asked.word == "be" and _is_work(said):
        return True  # What is a film, was one.
    if asked.tense == "past":
        return pair.wh is not None and not any(map(slots.is_time, asked.all(*slots.AT_A_TIME)))
    if pair.wh and said.word in english_model().classes["reporting"] and said.all(COMPLEMENT):
        return True  # What a writer argued, that writer argues.
    is_perfect = any(helper.word in ("has", "have") for helper in said.node.all("aux"))
    if is_perfect and ((pair.wh and said.is_passive) or _has_lasted(said)):
        return True
    is_first = any("first" in part.modifying_words for part in asked.all(SUBJECT, PREDICATE))
    return (asked.is_passive and _lasts(pair, said)) or (is_first and asked.word == "be")


def tense_of(clause: Phrase, seen: tuple[Phrase, ...] = ()) -> tuple[str, str]:
    """With its modal verb. A participle or an infinitive has those of the clause that it is in."""
    if clause.tense:
        return clause.tense, clause.modal
    for head, link in (use for phrase in (clause, *clause.same) for use in phrase.uses):
        if head not in seen and (found := tense_of(head, (*seen, clause)))[0]:
            return found[0], found[1] if head.is_clause and link.role != RELATIVE else ""
    # A participle that is joined to another has the same subject.
    nouns = (link.target for link in clause.links if clause.node.relation == "conj")
    firsts = (c for noun in nouns for c in noun.all(RELATIVE) if c not in seen)
    first = next((c for c in firsts if any(o.target is clause for o in c.joined)), None)
    return tense_of(first, (*seen, clause)) if first else ("", "")


def _is_unfinished(asked: Phrase, said: Phrase) -> bool:
    """Who was building a house, or began to, need not have built one."""
    heads = (head.word for head, link in said.uses if link.role == COMPLEMENT)
    is_under_way = said.is_progressive and (bool(said.tense) or said.node.relation == "acl")
    is_under_way |= not {"begin", "start"}.isdisjoint(heads)
    classes = english_model().classes
    has_end = said.word in classes["culminating"] or bool(said.all(OBJECT, "to", "into"))
    has_end &= said.word not in classes["continuous"]
    return is_under_way and has_end and asked.tense == "past" and not asked.is_progressive


def _has_lasted(said: Phrase) -> bool:
    """What has been so since 2004 still is. Who has won twice since then need not be winning."""
    is_state = not said.node.is_verb or said.word in word_class("states") or said.is_progressive
    return is_state and bool(said.all("since")) and not said.is_denied


def _is_work(said: Phrase) -> bool:
    kinds = [senses.categories(noun.word) for noun in said.all(PREDICATE)]
    return bool(kinds) and all("work" in own and "person" not in own for own in kinds)


def _lasts(pair: Pair, said: Phrase) -> bool:
    """What was named or built so, is."""
    if said.all("until", "before", "between"):
        return False
    is_made = kind_of(said.word, VERB) == "creation"
    return is_made or said.word in (
        *pair.vocabulary.once,
        *NAMING,
        "situate",
        *["locate"] * bool(pair.wh),
    )
