"""Says which clauses a sentence asserts, and which of its things then exist."""

from dataclasses import replace

from nelsp.executive.answering.entailment.monotonicity import (
    CORE,
    PREPOSITIONS,
    WANTING,
    both_hold,
    can_go,
    has_downward_argument,
    is_definite,
    is_downward,
    is_frame,
    is_general,
    is_given_reason,
    is_harmless,
    is_in_past,
    is_qualified,
    is_set_off,
    is_unconditional,
    words_in,
)
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    RELATIVE,
    RIVAL,
    SUBJECT,
    UNKNOWN,
    Link,
    Phrase,
)
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.attachments import RULED_OUT
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.copulas import is_reason
from nelsp.language.composition.walk import MAX_DOUBT
from nelsp.language.model import english_model
from nelsp.language.reference.likenesses import GOALS
from nelsp.language.words import senses

_KEEPING = words_in("begin start continue manage force cause compel persuade convince come go_on")
_DECIDING = words_in("decide choose agree vote refuse begin")
_UNDONE = words_in("refuse decline fail neglect")
_SHOWING = words_in(
    """show find discover prove demonstrate reveal confirm realize note notice point_out
    acknowledge know"""
)
_LIKENESSES = words_in(
    "picture painting image statue model drawing film novel story plan search need"
)
_FACTS = words_in("fact observation discovery finding realization")
_PRESUPPOSED = words_in("tend enable serve help able lead prompt")
"""Where a wh-question takes an event for granted, the infinitive after one of these is about it."""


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


def _in_clause(clause: Phrase, *, for_wh: bool) -> list[Phrase]:
    if not is_unconditional(clause):
        others = (link.target for link in clause.joined if _is_independent(link, clause))
        reasons = (link.target for link in clause.links if is_given_reason(link, clause))
        return [*others, *reasons, *_made_impossible(clause)]
    is_modal = clause.modal and not (for_wh and clause.modal == "can")
    is_actual = not (clause.is_denied or is_modal or has_downward_argument(clause))
    joined = (link for link in clause.joined if link.doubt < RULED_OUT)
    found = [link.target for link in joined if not _is_report(clause) or link.role == ";"]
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
            holds = both_hold(link, clause) and (is_own or (is_actual and not clause.modal))
            # What one uses a lens to do, one does.
            is_habit = clause.word == "use" and link.role == "to" and clause.tense == "present"
            holds |= for_wh and is_habit and is_actual
            holds |= is_actual and _came_next(link, clause)
        found += [part] * holds
        if is_actual and link.role == COMPLEMENT and part.is_clause and _leaves_undone(clause):
            found += [replace(part, is_denied=True, tense=clause.tense)] * (not part.is_denied)
    return found


def _is_report(clause: Phrase) -> bool:
    """Then a joined clause may be a part of it: "said that she came and left"."""
    return any(part.is_clause and part.node.subject for part in clause.all(COMPLEMENT))


def _came_next(link: Link, clause: Phrase) -> bool:
    """Who studied law before moving did move. Who died before finishing did not finish."""
    part = link.target
    is_plain = link.role == "before" and is_in_past(clause) and part.node.tag == "VBG"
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
    limits = [o for o in clause.links if o.role not in CORE and not is_harmless(o, clause)]
    is_own = other.node.subject is not None and other.tense and joined.doubt <= MAX_DOUBT
    is_inside = subject and all(
        subject.start < o.target.node.start < other.node.start for o in limits
    )
    is_supposed = any(o.target.is_clause and other.modal == "would" for o in limits)
    is_bound = _is_report(clause) or is_supposed or is_qualified(clause)
    return bool(is_own and is_inside) and not is_bound


def _leaves_undone(clause: Phrase) -> bool:
    at_first = english_model().classes["at_first"]
    return clause.word in _UNDONE and all(word.word not in at_first for word in clause.all(ADVERB))


def _presupposed(clause: Phrase) -> list[Phrase]:
    """What a name or "the" takes for granted holds under a denial, a modal verb and a purpose too.

    It need not hold in a report or a frame.
    """
    if any(is_frame(link, clause) for link in clause.links):
        return []
    found = []
    for link in (*clause.links, *clause.joined):
        part = link.target
        if not part.is_clause:
            found += [part] * (is_definite(part) and link.role != UNKNOWN)
        elif clause.word not in english_model().classes["reporting"] and link.role != UNKNOWN:
            is_known = link.role in ("after", "because", "when") and is_in_past(part)
            is_known &= not clause.tense and clause.node.relation == "xcomp"
            found += [part] * (is_known and _is_decided(clause)) + _presupposed(part)
    return found


def _is_decided(infinitive: Phrase) -> bool:
    """Who decided to move after a storm struck, did so after a real storm."""
    return any(head.word in _DECIDING and is_in_past(head) for head, _ in infinitive.uses)


def _in_noun(noun: Phrase, *, for_wh: bool) -> list[Phrase]:
    if is_downward(noun) or not all(can_go(word) or word.word == "or" for word in noun.modifiers):
        return []
    phrases = [part for part in noun.all(*PREPOSITIONS) if not part.is_clause]
    # What a novel is about, or a picture is of, need not exist.
    is_work = senses.categories(noun.word)[:1] == ("work",) or noun.word in _LIKENESSES
    themes = noun.all("about", "against", "like", *["of", "on", "for"] * is_work)
    phrases = [part for part in phrases if part not in themes or is_definite(part)]
    relatives = (o.target for o in noun.links if o.role == RELATIVE and o.doubt < RULED_OUT)
    parts = (*phrases, *relatives)
    facts = noun.all("that") if noun.word in _FACTS and is_definite(noun) else []
    sure = [
        part
        for part in parts
        if is_definite(part) or not is_general(noun) or is_set_off(part, noun)
    ]
    return [*noun.same, *facts, *sure, *phrases * for_wh]


def _is_opening_remark(link: Link, clause: Phrase) -> bool:
    """As in "Founded in 1900, the firm does not trade". "Dried, it can be stored" supposes."""
    part, subjects = link.target, clause.all(SUBJECT, OBJECT)[:1]
    is_first = link.role == "while" and not part.node.first("mark") and _opens(part, clause)
    figures = (n for n in part.node.below() if n.kind in (Kind.TIME, Kind.QUANTITY, Kind.NAME))
    is_plain = clause.modal in ("", "can") and all(map(is_definite, subjects))
    return is_first and is_plain and any(figures)


def _opens(part: Phrase, clause: Phrase) -> bool:
    return clause.node.subject is not None and part.node.start < clause.node.subject.start
