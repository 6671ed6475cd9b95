"""Says which clauses a sentence asserts, and what can be deleted from one that stays true.

Only what is known to be safe is allowed.
"""

import re
from dataclasses import replace

from nelsp.executive.answering.entailment.lexicon import word_class
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    NAMELY,
    NEGATIONS,
    OBJECT,
    PREDICATE,
    RELATIVE,
    RIVAL,
    SECOND_OBJECT,
    SUBJECT,
    UNKNOWN,
    Link,
    Phrase,
    lemma_of,
)
from nelsp.language.composition.attachments import RULED_OUT
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.copulas import is_reason
from nelsp.language.composition.tree import Node
from nelsp.language.composition.walk import MAX_DOUBT
from nelsp.language.model import english_model
from nelsp.language.reference.likenesses import GOALS
from nelsp.language.words import senses
from nelsp.language.words.numbers import ORDINAL, WEEKDAYS


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


_PREPOSITIONS = _words(
    """aboard about above across after against along alongside amid among around as at atop because
    before behind below beneath beside between beyond by concerning despite during following for
    from in including into like near of off on onto opposite outside over past per regarding round
    since through throughout to toward under underneath until unlike via with ahead_of along_with
    as_of as_well_as close_to next_to prior_to such_as together_with north_of south_of east_of
    west_of regardless_of irrespective_of"""
) | {NAMELY}
"""A phrase after one of these adds to a clause, and takes nothing back."""
_CORE = (SUBJECT, OBJECT, SECOND_OBJECT, COMPLEMENT, PREDICATE)
_COMPARING = _words("in_place_of in_lieu_of in_comparison_to in_comparison_with in_terms_of")
_BOTH_HOLD = _words("because although though even_though whereas by despite")
"""A clause after one of these holds, and so does the main one."""
_BOTH_HELD = _words("when while after as since once on until")
"""So it is with these, in the past tense."""
_LIMITING = _words("for with during after before until under")
_OF_A_DEED = _words("by through via to so_that")
_SUPPOSING = _words("accord assume depend provide suppose bar")
_DOWNWARD = _words("no neither few little any either")
_NOTHING = _words("none nobody nothing zero 0")
_UNIVERSAL = _words("all every each most both many")
_WEAKENING = _words(
    """former formerly previously once originally too less least non nor only longer enough ever or
    late retired assistant associate acting interim student trainee apprentice"""
)
WANTING = _words(
    """want need seek require lack plan propose expect hope promise predict imagine dream await
    order request demand consider resemble depict portray describe fear prevent avoid forbid ban
    prohibit deny refuse reject cancel abandon look search wait call ask wish owe offer"""
)
"""The object of one of these need not exist."""
_KEEPING = _words("begin start continue manage force cause compel persuade convince come go_on")
_DECIDING = _words("decide choose agree vote refuse begin")
_UNDONE = _words("refuse decline fail neglect")
_SHOWING = _words(
    """show find discover prove demonstrate reveal confirm realize note notice point_out
    acknowledge know"""
)
_LIKENESSES = _words(
    "picture painting image statue model drawing film novel story plan search need"
)
_FACTS = _words("fact observation discovery finding realization")
_PRESUPPOSED = _words("tend enable serve help able lead prompt")
"""Where a wh-question takes an event for granted, the infinitive after one of these is about it."""
_RANKS = _words("last only most least sole main next")
_ORDINAL = re.compile(rf"\d+(st|nd|rd|th)|{ORDINAL}")


def asserted(root: Phrase, *, for_wh: bool) -> list[Phrase]:
    """The clauses that hold as they stand, and the noun phrases whose things then exist."""
    found = [root]
    for phrase in found:
        near = (
            _in_clause(phrase, for_wh=for_wh)
            if phrase.is_clause
            else _in_noun(phrase, for_wh=for_wh)
        )
        near += _presupposed(phrase) if phrase.is_clause else ()
        found += (other for other in dict.fromkeys(near) if other not in found)
    return found


def is_unconditional(clause: Phrase) -> bool:
    """It has no condition, frame or hedge, and is not just one of two cases."""
    is_plain = all(link.role in _CORE or _is_harmless(link, clause) for link in clause.links)
    return is_plain and not is_qualified(clause)


def _in_clause(clause: Phrase, *, for_wh: bool) -> list[Phrase]:
    if not is_unconditional(clause):
        others = (link.target for link in clause.joined if _is_independent(link, clause))
        reasons = (link.target for link in clause.links if is_given_reason(link, clause))
        return [*others, *reasons, *_made_impossible(clause)]
    is_modal = clause.modal and not (for_wh and clause.modal == "can")
    is_actual = not (clause.is_denied or is_modal or has_downward_argument(clause))
    # "Said that she came and left" may be one report.
    is_report = any(part.is_clause and part.node.subject for part in clause.all(COMPLEMENT))
    joined = (link for link in clause.joined if link.doubt < RULED_OUT)
    found = [link.target for link in joined if not is_report or link.role == ";"]
    for link in clause.links:
        part = link.target
        if not part.is_clause:
            is_real = is_actual and (link.role == SUBJECT or clause.word not in WANTING)
            is_real &= link.role != PREDICATE or all(
                s.word not in GOALS for s in clause.all(SUBJECT)
            )
            is_real &= link.role != RIVAL
            holds = is_definite(part) or (is_real and (for_wh or link.joined != "or"))
        elif link.role == COMPLEMENT:
            is_kept = clause.word in _KEEPING or (for_wh and clause.word in _PRESUPPOSED)
            is_own = part.node.subject is not None
            is_shown = clause.word in _SHOWING and (is_own or clause.is_passive)
            is_shown |= clause.word == "mean" and is_own and not clause.node.subject
            is_shown &= part.node.phrase("mark") not in ("whether", "if")
            holds = is_actual and (is_shown or (is_kept and not is_own))
        elif link.role == PREDICATE:  # "The reason is that it rained."
            nouns, classes = clause.all(SUBJECT), english_model().classes
            holds = is_actual and all(is_reason(noun.node, classes) for noun in nouns)
            holds &= part.node.subject is not None
        else:
            is_own = part.node.subject is not None
            is_own |= _is_opening_remark(link, clause)
            holds = _is_joined(link, clause) and (is_own or (is_actual and not clause.modal))
            # What one uses a lens to do, one does.
            is_habit = clause.word == "use" and link.role == "to" and clause.tense == "present"
            holds |= for_wh and is_habit and is_actual
            holds |= is_actual and _came_next(link, clause)
        found += [part] * holds
        if is_actual and link.role == COMPLEMENT and part.is_clause and _leaves_undone(clause):
            found += [replace(part, is_denied=True, tense=clause.tense)] * (not part.is_denied)
    return found


def is_given_reason(link: Link, clause: Phrase) -> bool:
    """A clause after ", since" holds, and no denial or modal verb covers it."""
    part = link.target
    is_own = link.role == "since" and part.is_clause and part.node.subject is not None
    limits = (o for o in clause.links if o.role in ("if", "unless"))
    return is_own and _is_aside(part, clause) and not any(limits) and not is_qualified(clause)


def _came_next(link: Link, clause: Phrase) -> bool:
    """Who studied law before moving did move. Who died before finishing did not finish."""
    part = link.target
    is_plain = link.role == "before" and _is_past(clause) and part.node.tag == "VBG"
    is_dated = any(o.role in ("in", "on") and o.target.node.kind is Kind.TIME for o in part.links)
    is_averted = any(n.word in english_model().classes["endings"] for n in clause.node.below())
    return is_plain and not is_averted and (is_dated or clause.word in word_class("preparing"))


def _made_impossible(clause: Phrase) -> list[Phrase]:
    """What is too faint to be seen cannot be seen. Who is only too glad to help, helps."""
    degrees, deeds = clause.all(ADVERB), [p for p in clause.all("to", COMPLEMENT) if p.is_clause]
    is_excess = [word.word for word in degrees] == ["too"] and not degrees[0].modifiers
    is_bare = len(clause.links) == len(clause.all(SUBJECT)) + 2 and clause.tense == "present"
    if not (is_excess and is_bare) or clause.is_denied or clause.modal or is_qualified(clause):
        return []
    passives = (deed for deed in deeds if deed.is_passive)
    return [replace(deed, is_denied=True, modal="can", tense="present") for deed in passives]


def _is_independent(joined: Link, clause: Phrase) -> bool:
    """In "Most recover when treated, but some die", the second clause has no condition."""
    other, subject = joined.target, clause.node.subject
    limits = [o for o in clause.links if o.role not in _CORE and not _is_harmless(o, clause)]
    is_own = other.node.subject is not None and other.tense and joined.doubt <= MAX_DOUBT
    is_inside = subject and all(
        subject.start < o.target.node.start < other.node.start for o in limits
    )
    is_report = any(part.is_clause and part.node.subject for part in clause.all(COMPLEMENT))
    is_supposed = any(o.target.is_clause and other.modal == "would" for o in limits)
    return bool(is_own and is_inside) and not (is_report or is_supposed or is_qualified(clause))


def _leaves_undone(clause: Phrase) -> bool:
    at_first = english_model().classes["at_first"]
    return clause.word in _UNDONE and all(word.word not in at_first for word in clause.all(ADVERB))


def _presupposed(clause: Phrase) -> list[Phrase]:
    """What a name or "the" takes for granted holds under a denial, a modal verb and a purpose too.

    It need not hold in a report or a frame.
    """
    if any(_is_frame(link, clause) for link in clause.links):
        return []
    found = []
    for link in (*clause.links, *clause.joined):
        part = link.target
        if not part.is_clause:
            found += [part] * (is_definite(part) and link.role != UNKNOWN)
        elif clause.word not in english_model().classes["reporting"] and link.role != UNKNOWN:
            is_known = link.role in ("after", "because", "when") and _is_past(part)
            is_known &= not clause.tense and clause.node.relation == "xcomp"
            found += [part] * (is_known and _is_decided(clause)) + _presupposed(part)
    return found


def _is_decided(infinitive: Phrase) -> bool:
    """Who decided to move after a storm struck, did so after a real storm."""
    return any(head.word in _DECIDING and _is_past(head) for head, _ in infinitive.uses)


def _in_noun(noun: Phrase, *, for_wh: bool) -> list[Phrase]:
    if is_downward(noun) or not all(can_go(word) or word.word == "or" for word in noun.modifiers):
        return []
    phrases = [part for part in noun.all(*_PREPOSITIONS) if not part.is_clause]
    # What a novel is about, or a picture is of, need not exist.
    is_work = senses.categories(noun.word)[:1] == ("work",) or noun.word in _LIKENESSES
    themes = noun.all("about", "against", "like", *["of", "on", "for"] * is_work)
    phrases = [part for part in phrases if part not in themes or is_definite(part)]
    relatives = (o.target for o in noun.links if o.role == RELATIVE and o.doubt < RULED_OUT)
    parts = (*phrases, *relatives)
    facts = noun.all("that") if noun.word in _FACTS and is_definite(noun) else []
    sure = [
        part for part in parts if is_definite(part) or not is_general(noun) or _is_aside(part, noun)
    ]
    return [*noun.same, *facts, *sure, *phrases * for_wh]


def _is_aside(part: Phrase, head: Phrase) -> bool:
    """Whether a comma comes before it."""
    start = part.node.extent()[0]
    return start > head.node.start and all(node.end != start for node in head.node.below())


def _is_joined(link: Link, clause: Phrase) -> bool:
    """Whether both clauses hold. "While" after a comma contrasts, and so does a bare participle."""
    part = link.target
    is_aside = link.role == "while" and (_is_aside(part, clause) or not part.node.first("mark"))
    is_aside |= is_given_reason(link, clause)
    return is_aside or link.role in _BOTH_HOLD or (link.role in _BOTH_HELD and _is_past(clause))


def _is_opening_remark(link: Link, clause: Phrase) -> bool:
    """As in "Founded in 1900, the firm does not trade". "Dried, it can be stored" supposes."""
    part, subjects = link.target, clause.all(SUBJECT, OBJECT)[:1]
    is_first = link.role == "while" and not part.node.first("mark") and _opens(part, clause)
    figures = (n for n in part.node.below() if n.kind in (Kind.TIME, Kind.QUANTITY, Kind.NAME))
    is_plain = clause.modal in ("", "can") and all(map(is_definite, subjects))
    return is_first and is_plain and any(figures)


def _opens(part: Phrase, clause: Phrase) -> bool:
    return clause.node.subject is not None and part.node.start < clause.node.subject.start


def _is_past(clause: Phrase) -> bool:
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
    if not _is_harmless(link, clause):
        return False
    if link.role in ("after", "behind") and any(map(is_ranked, clause.all(PREDICATE))):
        return False  # "After Russia, it is the largest country"
    is_remark = link.role == "while" and _is_aside(link.target, clause) and clause.tense == "past"
    is_free = clause.modal in ("", "can", "could", "will") or is_remark
    # A deadline, a way or an aim belongs to a duty, and is no condition for it.
    is_purpose = link.role == "to" and link.target.is_clause
    is_part = (link.role in _OF_A_DEED and not is_purpose) or link.target.node.phrase(
        "case"
    ) == "within"
    is_free |= clause.modal in ("must", "should", "shall", "may") and is_part
    if clause.modal == "can" and link.role in ("through", "via"):
        return True
    if link.role in (SUBJECT, ADVERB) or (for_wh and is_free):
        return True
    is_remark = link.role == "with" and _is_aside(link.target, clause) and not clause.modal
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


def _is_harmless(link: Link, clause: Phrase) -> bool:
    """Whether it is no condition, frame, hedge or denial."""
    role, part, classes = link.role, link.target, english_model().classes
    if role in (ADVERB, UNKNOWN):
        return is_inert(part) or part.word == "regardless"
    if is_downward(part) and not (clause.modal in ("may", "can") and part.determiner == "any"):
        return (role, part.determiner) == ("at", "no") and part.word in ("charge", "cost")
    if part.is_clause:
        is_bare = role == "while" and not part.node.first("mark")
        is_placed = _is_past(part) and part.node.phrase("advmod").startswith("where")
        is_supposed = _supposes(part) or (part.tense and part.node.subject and not is_placed)
        is_supposed = is_bare and is_supposed
        is_earlier = _is_past(clause) and role in ("before", "until")
        is_purpose = role in ("to", "for") and clause.modal in ("", "will")
        is_purpose |= role == "so that"
        is_reported = role == "as" and part.word in classes["reporting"]
        is_added = _is_joined(link, clause) or is_earlier or is_purpose
        return is_added and not (is_supposed or is_reported)
    is_long = role in classes["long_prepositions"] and role not in _COMPARING
    is_added = (role in _PREPOSITIONS or is_long) and not _is_frame(link, clause)
    return role in (SUBJECT, OBJECT, RIVAL) or is_added


def _supposes(participle: Phrase) -> bool:
    """As "providing that" does, and "providing shelter" does not."""
    is_giving = participle.word == "provide" and participle.node.tag == "VBG"
    is_giving &= bool(participle.all(OBJECT)) and not participle.all(COMPLEMENT)
    return participle.word in _SUPPOSING and not is_giving


def _is_frame(link: Link, clause: Phrase) -> bool:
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


def is_general(noun: Phrase) -> bool:
    """Whether it may speak of all things that fit it, so that none of its words can be deleted."""
    if is_universal(noun) or is_downward(noun):
        return True
    is_counted = any(word.kind is Kind.NUMBER or word.word == "several" for word in noun.modifiers)
    is_open = noun.determiner in ("", "a", "an") and not (is_definite(noun) or is_counted)
    clauses = (head for head, _ in noun.uses if head.node.subject is noun.node)
    return is_open and any(c.tense != "past" and not c.node.first("expl") for c in clauses)
