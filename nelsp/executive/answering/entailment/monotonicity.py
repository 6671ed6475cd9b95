"""Says what can be deleted from a clause or a noun phrase, so that the sentence stays true.

Only what is known to be safe is allowed.
"""

import re

from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    NAMELY,
    NEGATIONS,
    OBJECT,
    PREDICATE,
    RIVAL,
    SECOND_OBJECT,
    SUBJECT,
    UNKNOWN,
    Link,
    Phrase,
    lemma_of,
)
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.tree import EVERY, Node
from nelsp.language.model import english_model
from nelsp.language.words.numbers import ORDINAL, WEEKDAYS
from nelsp.logic.limits import DUTIES


def words_in(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


PREPOSITIONS = words_in(
    """aboard about above across after against along alongside amid among around as at atop because
    before behind below beneath beside between beyond by concerning despite during following for
    from in including into like near of off on onto opposite outside over past per regarding round
    since through throughout to toward under underneath until unlike via with ahead_of along_with
    as_of as_well_as close_to next_to prior_to such_as together_with north_of south_of east_of
    west_of regardless_of irrespective_of"""
) | {NAMELY}
"""A phrase after one of these adds to a clause, and takes nothing back."""
CORE = (SUBJECT, OBJECT, SECOND_OBJECT, COMPLEMENT, PREDICATE)
_COMPARING = words_in("in_place_of in_lieu_of in_comparison_to in_comparison_with in_terms_of")
CONCEDING = words_in("although though even_though whereas")
_BOTH_HOLD = words_in("because although though even_though whereas by despite")
"""A clause after one of these holds, and so does the main one."""
_BOTH_HELD = words_in("when while after as since once on until")
"""So it is with these, in the past tense."""
_LIMITING = words_in("for with during after before until under")
_OF_A_DEED = words_in("by through via to so_that")
_SUPPOSING = words_in("accord assume depend provide suppose bar")
_DOWNWARD = words_in("no neither few little any either")
_NOTHING = words_in("none nobody nothing zero 0")
_UNIVERSAL = frozenset((*EVERY, "most", "both", "many"))
_WEAKENING = words_in(
    """former formerly previously once originally too less least non nor only longer enough ever or
    late retired assistant associate acting interim student trainee apprentice"""
)
WANTING = words_in(
    """want need seek require lack plan propose expect hope promise predict imagine dream await
    order request demand consider resemble depict portray describe fear prevent avoid forbid ban
    prohibit deny refuse reject cancel abandon look search wait call ask wish owe offer"""
)
"""The object of one of these need not exist."""
_RANKS = words_in("last only most least sole main next")
_ORDINAL = re.compile(rf"\d+(st|nd|rd|th)|{ORDINAL}")


def is_unconditional(clause: Phrase) -> bool:
    """It has no condition, frame or hedge, and is not just one of two cases."""
    is_plain = all(link.role in CORE or is_harmless(link, clause) for link in clause.links)
    return is_plain and not is_qualified(clause)


def is_given_reason(link: Link, clause: Phrase) -> bool:
    """A clause after ", since" or ", as" holds, and no denial or modal verb covers it."""
    part = link.target
    is_own = link.role in ("since", "as") and part.is_clause and part.node.subject is not None
    if link.role == "as":  # Not so in ", as Ann says" and ", as was expected".
        is_whole = not part.is_passive and len(part.links) > 1 and part.tense == "present"
        is_own &= is_whole and part.word not in english_model().classes["reporting"]
    limits = (o for o in clause.links if o.role in ("if", "unless"))
    return is_own and is_set_off(part, clause) and not any(limits) and not is_qualified(clause)


def is_set_off(part: Phrase, head: Phrase) -> bool:
    """Whether a comma comes before it."""
    start = part.node.extent()[0]
    return start > head.node.start and all(node.end != start for node in head.node.below())


def both_hold(link: Link, clause: Phrase) -> bool:
    """Whether both clauses hold. "While" after a comma contrasts, and so does a bare participle."""
    part = link.target
    is_aside = link.role == "while" and (is_set_off(part, clause) or not part.node.first("mark"))
    is_aside |= is_given_reason(link, clause)
    # "Will raise prices after a drought spoiled the harvest"
    verbs = (part.node, *part.node.all("aux", "aux:pass", "cop"))
    is_aside |= link.role == "after" and any(verb.tag == "VBD" for verb in verbs)
    return is_aside or link.role in _BOTH_HOLD or (link.role in _BOTH_HELD and is_in_past(clause))


def is_in_past(clause: Phrase) -> bool:
    return clause.tense == "past" and not clause.modal


def is_qualified(clause: Phrase) -> bool:
    """By a clause that follows: "It rained, she said", "It rained or it snowed"."""
    reporting = english_model().classes["reporting"]
    return any(
        role == "or" or (role == ";" and other.word in reporting and not other.all(COMPLEMENT))
        for role, other, *_ in clause.joined
    )


def has_downward_argument(clause: Phrase) -> bool:
    return any(map(is_downward, clause.all(SUBJECT, OBJECT)))


def can_delete(link: Link, clause: Phrase, *, for_wh: bool) -> bool:
    """Whether the clause holds without this part."""
    if link.role in (OBJECT, SECOND_OBJECT, COMPLEMENT, PREDICATE):
        return False
    if for_wh and _is_part_of_duty(link, clause):
        return True
    if not is_harmless(link, clause):
        return False
    if link.role in (*CONCEDING, "without") and link.target.is_clause:
        return True
    if link.role in ("after", "behind") and any(map(is_ranked, clause.all(PREDICATE))):
        return False  # "After Russia, it is the largest country"
    is_remark = link.role == "while" and is_set_off(link.target, clause) and clause.tense == "past"
    is_free = clause.modal in ("", "can", "could", "will") or is_remark
    # A deadline, a way or an aim belongs to a duty, and is no condition for it.
    is_purpose = link.role == "to" and link.target.is_clause
    is_deadline = link.target.node.phrase("case") == "within"
    is_part = is_deadline or (link.role in _OF_A_DEED and not is_purpose)
    is_free |= clause.modal in ("must", "should", "shall", "may") and is_part
    if clause.modal == "can" and link.role in ("through", "via"):
        return True
    if link.role in (SUBJECT, ADVERB) or (for_wh and is_free):
        return True
    is_remark = link.role == "with" and is_set_off(link.target, clause) and not clause.modal
    is_remark |= is_given_reason(link, clause)
    if is_remark or link.target.word in ("today", "nowadays"):
        return True
    # "May park with a permit", "is closed on Sundays", "is free for members".
    part, times = link.target, english_model().classes["measures_of_time"]
    is_time = part.node.kind is Kind.TIME or part.word in times or part.word.rstrip("s") in WEEKDAYS
    is_time |= part.is_name and (part.word.endswith(" day") or part.word in ("christmas", "easter"))
    is_limit = clause.tense == "present" and (is_time or link.role in _LIMITING)
    is_state = not clause.node.is_verb and clause.word != "be" and not part.is_clause
    return not (clause.modal or is_state or (is_limit and link.role != "since"))


def _is_part_of_duty(link: Link, clause: Phrase) -> bool:
    """Its place, deadline or aim, as in "must be approved before the term begins"."""
    if clause.modal not in DUTIES or clause.is_denied or is_downward(link.target):
        return False
    if link.target.is_clause:
        return link.role in ("before", "to")
    return link.role in ("in", "at", "on", "from", "before") and not is_frame(link, clause)


def is_harmless(link: Link, clause: Phrase) -> bool:
    """Whether it is no condition, frame, hedge or denial."""
    role, part, classes = link.role, link.target, english_model().classes
    if role in (ADVERB, UNKNOWN):
        return is_inert(part) or part.word == "regardless"
    if is_downward(part) and not (clause.modal in ("may", "can") and part.determiner == "any"):
        return (role, part.determiner) == ("at", "no") and part.word in ("charge", "cost")
    if part.is_clause:
        is_bare = role == "while" and not part.node.first("mark")
        is_placed = is_in_past(part) and part.node.phrase("advmod").startswith("where")
        is_supposed = _supposes(part) or (part.tense and part.node.subject and not is_placed)
        is_supposed = is_bare and is_supposed
        is_earlier = is_in_past(clause) and role in ("before", "until")
        is_purpose = role in ("to", "for") and clause.modal in ("", "will")
        is_purpose |= role == "so that" or (role == "without" and clause.modal in ("", "can"))
        is_reported = role == "as" and part.word in classes["reporting"]
        is_added = both_hold(link, clause) or is_earlier or is_purpose
        return is_added and not (is_supposed or is_reported)
    is_long = role in classes["long_prepositions"] and role not in _COMPARING
    is_added = (role in PREPOSITIONS or is_long) and not is_frame(link, clause)
    return role in (SUBJECT, OBJECT, RIVAL) or is_added


def _supposes(participle: Phrase) -> bool:
    """As "providing that" does, and "providing shelter" does not."""
    is_giving = participle.word == "provide" and participle.node.tag == "VBG"
    is_giving &= bool(participle.all(OBJECT)) and not participle.all(COMPLEMENT)
    return participle.word in _SUPPOSING and not is_giving


def is_frame(link: Link, clause: Phrase) -> bool:
    role, part, classes = link.role, link.target, english_model().classes
    is_frame = role in ("in", "under", "by", "for", "with", "to", "on")
    is_frame &= part.word in classes["frames"]
    if part.word in classes["opening_frames"]:
        is_frame &= part.node.start < clause.node.start
    is_frame |= role == "to" and part.node.start < clause.node.start  # "To Bo, she is a hero"
    return is_frame and not part.is_clause


def is_inert(phrase: Phrase) -> bool:
    """Whether none of its words could deny, suppose, hedge or report what stands around it."""
    classes = english_model().classes
    kinds = ("sufficient", "conditional", "framing", "frames", "reporting", "denying")
    return all(
        can_go(node)
        and node.tag != "MD"
        and node.word not in ("without", "instead", "rather", "but", "according")
        and not any(lemma_of(node) in classes[kind] for kind in kinds)
        for node in phrase.node.below()
    )


def can_go(word: Node) -> bool:
    """Of an adverb, or of a word before a noun."""
    classes = english_model().classes
    kinds = (_WEAKENING, _DOWNWARD, NEGATIONS, classes["hedges"], classes["Privative"])
    return not any(word.word in kind for kind in kinds)


def is_ordinal(word: Node) -> bool:
    return _ORDINAL.fullmatch(word.word) is not None


def is_rank(word: Node) -> bool:
    return word.word in _RANKS or is_ordinal(word)


def is_ranked(noun: Phrase) -> bool:
    """Whether it has a superlative or the like, whose field all its other words restrict."""
    return any(n.tag in ("JJS", "RBS") or is_rank(n) for n in (noun.node, *noun.modifiers))


def is_downward(noun: Phrase) -> bool:
    words = {noun.determiner, noun.word, *(word.word for word in noun.modifiers)}
    return not words.isdisjoint((*_DOWNWARD, *_NOTHING, *NEGATIONS))


def is_universal(noun: Phrase) -> bool:
    words = (noun.determiner, *(n.word for n in noun.modifiers[:1] if n.relation != "advmod"))
    return not _UNIVERSAL.isdisjoint(words)


def is_definite(noun: Phrase) -> bool:
    has_owner = any(link.target.node.relation == "nmod:poss" for link in noun.links)
    is_pointed = noun.determiner in ("the", "this", "that", "these", "those") or has_owner
    return (is_pointed and not noun.is_clause) or noun.is_name or noun.is_pronoun


def is_stated_sum(noun: Phrase) -> bool:
    """ "A deposit of $900 is due" gives the deposit. "A purchase of $900 is free" is a rule."""
    sums = (part for part in noun.all("of") if part.node.kind is Kind.QUANTITY)
    return noun.word in word_class("payments") and not noun.node.is_plural and any(sums)


def is_general(noun: Phrase) -> bool:
    """Whether it may speak of all things that fit it, so that none of its words can be deleted."""
    if is_universal(noun) or is_downward(noun):
        return True
    is_counted = any(word.kind is Kind.NUMBER or word.word == "several" for word in noun.modifiers)
    is_open = noun.determiner in ("", "a", "an") and not (is_definite(noun) or is_counted)
    is_open &= not is_stated_sum(noun)
    clauses = (head for head, _ in noun.uses if head.node.subject is noun.node)
    return is_open and any(c.tense != "past" and not c.node.first("expl") for c in clauses)
