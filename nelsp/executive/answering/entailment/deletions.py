"""Says which of a sentence's phrases the question need not have."""

from nelsp.executive.answering.entailment import monotonicity, roles, slots, verbs
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    OBJECT,
    SUBJECT,
    UNKNOWN,
    Link,
    Phrase,
)
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.generality import is_joint_deed
from nelsp.language.model import english_model
from nelsp.language.words import senses
from nelsp.logic.limits import DUTIES, PERMISSIONS, RULING, SETTINGS
from nelsp.logic.objects import needs_object
from nelsp.translators.normal.conditions import OF_A_FIGURE, is_setting_adverb, may_be_condition

_CONTROLLED = ("xcomp", "advcl")


def can_delete(pair: Pair, link: Link, clause: Phrase, fit: Fit, *, is_exact: bool) -> bool:
    part, for_wh = link.target, pair.wh is not None
    is_subject = link.role == (OBJECT if clause.is_passive else SUBJECT)
    if is_subject and not clause.node.subject and clause.node.relation in _CONTROLLED:
        return True  # It is that of the clause above.
    if link.joined and any(o.role == link.role and o in clause.links for o in fit.used):
        # Another member of its list was used.
        is_joint = link.role == "between" or is_joint_deed(clause.node, english_model().classes)
        # "Ann and Bo own three shops", "Ann and Bo played Rex and Pip".
        objects = clause.all(OBJECT)
        sums = (part for part in clause.all("to", "for") if part.node.kind is Kind.QUANTITY)
        is_joint |= link.role == SUBJECT and (any(map(slots.has_figure, objects)) or any(sums))
        if objects[1:] and clause.all(SUBJECT)[1:] and link.role in (SUBJECT, OBJECT):
            return False
        if link.role not in (SUBJECT, OBJECT) and any(map(slots.has_figure, objects)):
            return False  # "Has 40 shops in Kell and Tolm"
        if for_wh:
            return not (is_joint and link.role == SUBJECT)
        return (link.joined == "or") == is_exact and not is_joint
    if (
        link.role == ADVERB
        and part.word in english_model().classes["connectives"]
        and not part.modifiers
    ):
        is_needed = is_exact and part.word in ("yet", "then", "later", "just", "simply")
        return monotonicity.can_go(part.node) and not is_needed
    if is_exact:
        return _is_outside_denial(link, clause)
    if link.role == OBJECT and clause.word == "vote":
        return slots.is_figure(part)  # "voted 8 to 3"
    if link.role == OBJECT and clause.word == "leave":
        return _is_departure(clause, part)
    if link.role == OBJECT and for_wh:
        is_needed = clause.word in pair.vocabulary.ergative or needs_object(clause.word)
        return not (is_needed or monotonicity.is_downward(part))
    if link.role == OBJECT and clause.word in ("begin", "start") and clause.all("as"):
        return any(o.role == "as" for o in fit.used)  # "began her career as a drummer"
    if not for_wh and _is_setting_of_rule(link, clause):
        return False
    return monotonicity.can_delete(link, clause, for_wh=for_wh) and not _limits(pair, link)


def _is_outside_denial(link: Link, clause: Phrase) -> bool:
    """A concession or a contrast, or a phrase that only stresses that there is no exception."""
    part = link.target
    if part.is_clause:
        is_conceded = link.role in monotonicity.CONCEDING
        return is_conceded or monotonicity.is_given_reason(link, clause)
    is_any = part.determiner == "any" and part.word in ("circumstance", "time", "reason")
    is_stress = (is_any and not (part.links or part.modifiers)) or "even" in part.modifying_words
    return link.role in ("unlike", "despite") or (is_stress and link.role not in roles.UNMARKED)


def _is_setting_of_rule(link: Link, clause: Phrase) -> bool:
    """As in "is banned indoors", "gets a discount on Mondays" and "weighs 9 kg on Mars"."""
    if clause.tense != "present":
        return False
    is_rule = clause.word in RULING or clause.modal == "may"
    if link.role == ADVERB:
        return is_rule and is_setting_adverb(link.target.word)
    others = (other.target for other in clause.links if other is not link and other.role != SUBJECT)
    has_figure = any(part.node.kind is Kind.QUANTITY for part in others) or (
        link.role != "at" and any(map(slots.has_figure, clause.all("at")))
    )
    return link.role in SETTINGS and (is_rule or (has_figure and clause.word != "be"))


def _is_departure(clause: Phrase, thing: Phrase) -> bool:
    """Who leaves a town or a firm leaves, but not who leaves it to an heir, or in ruins."""
    is_noun = not {"place", "group"}.isdisjoint(senses.categories(thing.word))
    is_left = slots.is_place(thing) if thing.is_name else is_noun
    others = (p for p in clause.all("to", "in", COMPLEMENT) if not slots.is_time(p))
    has_other = any(not (p.is_clause and p.node.phrase("mark") == "to") for p in others)
    return is_left and not (has_other or monotonicity.is_downward(thing))


def _limits(pair: Pair, link: Link) -> bool:
    """As "with permission" limits a rule, whichever word the tree puts it on."""
    part = link.target
    if link.role in ("per", "plus"):
        return pair.wh is None
    tense, modal = verbs.tense_of(part)
    is_rule = pair.wh is None and tense != "past"
    is_limited = not part.is_clause and link.role in OF_A_FIGURE and modal in PERMISSIONS
    is_limited |= part.is_clause and link.role == "to" and any(_is_needed(n) for n, _ in part.uses)
    is_limited |= link.role in OF_A_FIGURE and any(
        head.node.kind is Kind.QUANTITY and not head.is_clause for head, _ in part.uses
    )
    return is_rule and (is_limited or may_be_condition(link.role, part.word))


def _is_needed(noun: Phrase) -> bool:
    """As a permit is in "must have a permit to park", though only for parking."""
    heads = (head for head, use in noun.uses if use.role == OBJECT and not noun.is_clause)
    return any(head.modal in DUTIES or head.word in word_class("needing") for head in heads)


def can_leave(pair: Pair, link: Link) -> bool:
    """Of a phrase after a noun."""
    is_known = link.role != UNKNOWN or monotonicity.is_inert(link.target)
    return is_known and link.role not in ("except", "but") and not _limits(pair, link)
