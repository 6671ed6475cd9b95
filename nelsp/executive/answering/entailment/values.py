"""Words the answer, from the phrase of the sentence that stands in the question's gap."""

from nelsp.executive.answering.entailment import monotonicity, nouns, sameness, slots, spans
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.phrases import NAMELY, OBJECT, RELATIVE, SUBJECT, Phrase
from nelsp.language.composition.chunks import Kind
from nelsp.language.model import english_model
from nelsp.language.words import senses

_POINTING = ("this", "these", "that", "those", "such")


def best_named(pair: Pair, said: Phrase, fit: Fit) -> Phrase | None:
    """The phrase that says best which thing it is: a name, or the term that it defines."""
    if said.is_name:
        return said
    others = [other for other in sameness.same_as(pair, said)[1:] if not fit.has(other)]
    return next((o for o in others if o.is_name or sameness.is_term_for(o, said)), None)


def is_term(pair: Pair, term: Phrase, noun: Phrase) -> bool:
    """Whether it may be what the noun's thing is called, and is no further description of it."""
    is_short = not (term.links or monotonicity.is_ranked(term)) and len(term.modifiers) < 3
    is_bare = is_short or not any(link.role in ("of", RELATIVE) for link in term.links)
    return term.is_name or sameness.is_term_for(term, noun) or (is_bare and term.node.tag[0] == "N")


def modifiers(pair: Pair, asked: Phrase, said: Phrase) -> str:
    """ "Free radical", for "the production of what" and "free radical production"."""
    words = nouns.deleted(asked, said)
    return spans.source(pair.sentence, words[0].start, words[-1].end)


def for_what(pair: Pair, word: str, said: Phrase, fit: Fit) -> str | None:
    """For "what" and "who"."""
    is_person = word in ("who", "whom", "whose")
    if not (is_person or word in ("what", "which")) or monotonicity.is_downward(said):
        return None
    if said.node.tag[:2] in ("PR", "DT", "WD", "WP", "EX") or said.determiner in _POINTING:
        return pair.referents.name_of(said)
    is_apt = not is_person or slots.may_be_someone(said) or _are_people(said)
    is_apt |= "group" in senses.categories(said.word) and _is_agent(said)
    if said.determiner == "the" and is_apt and (name := pair.referents.name_of(said)):
        return name
    is_echo = any(fit.has(clause) for clause in said.all(RELATIVE))
    return spans.as_written(said, pair.sentence, is_short=is_echo) if is_apt else None


def _is_agent(noun: Phrase) -> bool:
    return any(use.role == SUBJECT and head.all(OBJECT) for head, use in noun.uses)


def _are_people(noun: Phrase) -> bool:
    """As "the French" and "the troops" are."""
    is_many = noun.node.is_plural and {*senses.categories(noun.word)} <= {"person", "group"}
    return (is_many and bool(senses.categories(noun.word))) or senses.place_of(
        noun.word
    ) is not None


def for_which(pair: Pair, asked: Phrase, said: Phrase, fit: Fit) -> list[str]:
    """For "which engine": the phrase, if it says more than the question does."""
    sentence = pair.sentence
    if members := said.all(NAMELY):
        if any(link.joined == "or" for link in said.links if link.role == NAMELY):
            return [spans.of_all(members, sentence)]
        return [spans.as_written(member, sentence) for member in members]
    if monotonicity.is_downward(said) or said.determiner in _POINTING:
        return []
    words = (
        n for n in nouns.deleted(asked, said) if n.word not in english_model().classes["vague"]
    )
    is_told = any(word.kind is not Kind.NUMBER for word in words) or said.word != asked.word
    is_told |= any(link.role == "of" and link not in fit.used for link in said.links)
    # "The fire that killed the crew" does not say which fire did so.
    more = (link for link in said.links if link not in fit.used and not fit.has(link.target))
    has_more = any(not (link.role == RELATIVE and asked.node.relation == "nmod") for link in more)
    return [spans.as_written(said, sentence, is_short=is_told)] * (is_told or has_more)
