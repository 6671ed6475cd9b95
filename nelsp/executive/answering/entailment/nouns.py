"""Tells whether a noun of a question, with the words before it, is true of a stated thing."""

from collections.abc import Iterator

from nelsp.executive.answering.entailment import (
    bridging,
    derivations,
    monotonicity,
    sameness,
    scopes,
    slots,
    spans,
)
from nelsp.executive.answering.entailment.antecedents import PRONOUNS, agrees
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.heads import same_head
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    OBJECT,
    RELATIVE,
    SUBJECT,
    Link,
    Phrase,
    words_of,
)
from nelsp.executive.answering.entailment.roles import rival_heads
from nelsp.executive.answering.word_tables.lexicon import are_synonyms, implies, word_class
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.common_nouns import is_the_other
from nelsp.language.composition.limits import kinds_of_case
from nelsp.language.composition.tree import Node
from nelsp.language.model import english_model
from nelsp.language.reference.likenesses import imitates
from nelsp.language.reference.sorts import PERSON, noun_sort
from nelsp.language.words import senses
from nelsp.language.words.relatives import ADJECTIVE, NOUN, implied_by, relatives

_BEFORE_NOUN = ("compound", "amod", "nmod:poss")
_AFTER_NOUN = ("of", "for", "in", "on", "at", "from", "to")
"""A phrase after one of these may also stand before the noun."""
_ARTICLES = ("the", "a", "an")
_ROUGHLY = ("about", "approximately", "roughly")
_READER = {"i": ("you",), "me": ("you",), "we": ("we",), "you": ("you",), "my": ("your",)}
_PLAIN = ("total", "official", "current")
"""These leave a role or an attribute what it is. A wine capital is no capital."""


def has_determiner(pair: Pair, asked: Phrase, said: Phrase) -> bool:
    """Whether the sentence speaks of as many of them as the question does."""
    if monotonicity.is_downward(said) and said.determiner != "any":
        return asked.determiner == said.determiner and monotonicity.is_downward(asked)
    is_denial = monotonicity.is_downward(asked) and asked.determiner != "any"
    if is_denial or monotonicity.is_universal(asked):
        return asked.determiner == said.determiner
    if asked.determiner == "this" and asked.word in english_model().classes["measures_of_time"]:
        return said.determiner == "this"
    if pair.wh or said.is_pronoun or not asked.node.kind is said.node.kind is Kind.WORD:
        return True
    if monotonicity.is_definite(said) and pair.referents.topic.is_it(said):
        return True  # In an article on it, "the lyre" is the kind.
    is_of_all = monotonicity.is_general(said) and {"most", "many"}.isdisjoint(said.modifying_words)
    if asked.node.is_plural and monotonicity.is_definite(asked):
        # After "Governors voted", they are the governors.
        is_bare = said.node.relation == "nsubj" and not (said.determiner or said.modifiers)
        is_known = monotonicity.is_definite(said) or (is_bare and not said.links)
        return is_of_all or (said.node.is_plural and is_known)
    if monotonicity.is_general(asked):
        return is_of_all
    return said.node.is_plural or not asked.node.is_plural


def is_whole(pair: Pair, asked: Phrase, said: Phrase, *, is_slot: bool) -> bool:
    """Whether each of the sentence's words for the thing is needed."""
    if pair.wh and "many" in said.modifying_words and not monotonicity.is_ranked(asked):
        return False  # What many red wines have, many wines have.
    classes = english_model().classes
    if not pair.wh and said.node.relation == "nsubj" and _is_measured(said):
        return True  # The revenue in Spain is not the revenue.
    if not pair.wh and any(said.node in kinds_of_case(head.node, classes) for head, _ in said.uses):
        return True
    is_general = monotonicity.is_general(said) and not is_slot
    return is_general or monotonicity.is_universal(asked) or monotonicity.is_ranked(asked)


def _is_measured(subject: Phrase) -> bool:
    """Whether it is a figure, or its clause only gives it one: "The warranty lasts 8 years"."""
    if subject.word in english_model().classes["figures"]:
        return True
    clauses = (head for head, _ in subject.uses if head.tense == "present")
    sizes = (link.target for clause in clauses for link in clause.links)
    return subject.node.kind is Kind.WORD and any(s.node.kind is Kind.QUANTITY for s in sizes)


def with_words(
    pair: Pair, asked: Phrase, said: Phrase, fit: Fit, *, needs_all: bool, is_slot: bool
) -> Fit | None:
    """The fit, if the head and the modifiers agree."""
    own = [n for n in asked.modifiers if n is not pair.wh]
    own = [n for n in own if n.word != "other" or is_the_other(asked.node)]
    if slots.is_figure(said) and not (said.modifiers or needs_all):
        own = [n for n in own if n.word not in _ROUGHLY]  # What is 50 is about 50.
    words = [word for node in own for word in words_of(node) if not (pair.wh and word == "both")]
    if ("non" in asked.head_words) != ("non" in said.head_words):
        return None
    assumption = pair.referents.same_thing(asked, said, is_presupposed=pair.wh is not None)
    if pair.wh and asked.is_pronoun and PRONOUNS.get(asked.word, "") == PRONOUNS.get(said.word):
        return fit.assuming(f"'{asked.word}' stands for the same as in the sentence.")
    if _is_same_party(asked, said):
        return fit if asked.is_pronoun else fit.assuming(f"'We' are the {asked.word}.")
    if pair.wh and assumption is None and _is_free_pronoun(pair, asked, said):
        return fit.assuming(f"'{asked.word}' means '{spans.as_written(said, pair.sentence)}'.")
    if assumption is not None and not said.is_name:  # a pronoun, or "the town"
        return None if words and asked.is_name else fit.assuming(assumption)
    if assumption is None:
        assumption = same_head(pair, asked, words, said, needs_all=needs_all, is_slot=is_slot)
    if assumption is None or _splits_word([*words, *asked.head_words], said):
        return None
    fit, stated = fit.assuming(assumption), {*said.modifying_words, *said.head_words}
    for other in sameness.in_apposition(pair, said):
        stated |= {*other.modifying_words, other.word}
    for other in sameness.same_as(pair, said)[1:] if pair.wh else ():
        # The main employer is an industry, but need not be the main industry.
        nodes = (
            n for n in (*other.modifiers, other.node) if n.tag[0] == "N" or senses.place_of(n.word)
        )
        stated |= {word for node in nodes for word in words_of(node)}
    topic, lacking = pair.referents.topic, [word for word in words if word not in stated]
    is_presupposed = pair.wh is not None
    if (
        lacking
        and topic.may_own(said, is_presupposed=is_presupposed)
        and topic.is_named_by(lacking)
    ):
        fit, lacking = fit.assuming(topic.assumption), []
    for name in (node for node in own if {*words_of(node)} <= {*lacking}):
        if bridging.is_unanchored(said) and (bridged := with_anchor(pair, name, fit)):
            fit, lacking = bridged, [word for word in lacking if word not in words_of(name)]
    for word in lacking:
        if (more := _with_modifier(pair, word, asked, said, fit)) is None:
            return None
        fit = more
    lost = [] if is_slot else deleted(asked, said)
    others = (*_other_superlatives(asked, said), *_other_options(asked, said))
    lost = [node for node in lost if node not in others]
    lost = [node for node in lost if not (pair.wh and node.word in ("or", "only"))]
    needed = (node for node in lost if node.word not in ("all", "both", "even"))
    is_role = said.word in (*pair.vocabulary.roles, *pair.vocabulary.attributes)
    is_role &= not (pair.wh and asked.uses and all(_is_event(head) for head, _ in asked.uses))
    is_changed = any(needs_all or (is_role and node.word not in _PLAIN) for node in needed)
    return fit if _can_lose(lost, asked) and not is_changed else None


def _is_same_party(asked: Phrase, said: Phrase) -> bool:
    """The reader asks with "I" about what a text tells "you". A company calls itself "we"."""
    if asked.is_pronoun:
        return asked.word in _READER and said.word in _READER[asked.word]
    is_body = asked.determiner == "the" and asked.word in word_class("organizations")
    return said.word == "we" and is_body and not (asked.modifiers or asked.links)


def _is_free_pronoun(pair: Pair, asked: Phrase, said: Phrase) -> bool:
    """Whether the question's "he", "her" or "they" can stand for the subject of the sentence.

    "It" can only if that is the topic of its text.
    """
    word = PRONOUNS.get(asked.word, "") if asked.is_pronoun else ""
    if word == "it":
        topic = pair.referents.topic
        is_topic = topic.is_it(said) or topic.is_meant_by(said, is_presupposed=True)
        return is_topic and agrees(said, word)
    is_subject = said.node.relation.startswith("nsubj") and not monotonicity.is_general(said)
    is_free = word in ("he", "she") or asked.word == "they"
    return (
        is_free and is_subject and (agrees(said, word) or (word, said.node.mark) == ("they", "ORG"))
    )


def with_anchor(pair: Pair, name: Node, fit: Fit) -> Fit | None:
    """For a name that a wh-question has, and that the sentence leaves to its context."""
    if not pair.wh or (number := pair.referents.anchor(name)) is None:
        return None
    fit = fit.assuming(f"The sentence is about '{pair.question.source(name.start, name.end)}'.")
    return fit._replace(cited=(*fit.cited, number))


def _other_superlatives(asked: Phrase, said: Phrase) -> list[Node]:
    """The largest and oldest park is the largest park, and the oldest."""
    for first in said.node.all("amod"):
        members = [first, *first.all("conj")]
        if all(map(_is_superlative, members)) and members[-1].phrase("cc") == "and":
            others = [m for m in members if not {*words_of(m)} <= {*asked.modifying_words}]
            words = [word for other in others for word in (other, *other.all("advmod"))]
            return words if len(others) < len(members) else []
    return []


def _other_options(asked: Phrase, said: Phrase) -> list[Node]:
    """A rule on a lost or stolen key is one on a stolen key."""
    for first in said.node.all("amod") if monotonicity.is_general(said) else ():
        members = [first, *first.all("conj")]
        others = [m for m in members if not {*words_of(m)} <= {*asked.modifying_words}]
        if members[-1].phrase("cc") == "or" and len(others) < len(members):
            return [*others, *members[-1].all("cc")]
    return []


def _is_superlative(word: Node) -> bool:
    degree = word.phrase("advmod")
    is_plain = word.tag == "JJS" or word.word.startswith("best-")
    return degree == "most" or (is_plain and not degree)


def _is_event(head: Phrase) -> bool:
    return head.is_clause and head.word not in ("be", "become", "have", "call", "name")


def _with_modifier(pair: Pair, word: str, asked: Phrase, said: Phrase, fit: Fit) -> Fit | None:
    """By a word like it before the noun, or by a phrase or a participle after the noun."""
    for other in said.modifying_words:
        wider = senses.possibly_implied(other, ADJECTIVE) if pair.wh else ()
        is_implied = word in (*implied_by(other, ADJECTIVE), *wider)
        is_implied |= implies(other, word, ADJECTIVE) or implies(other, word, NOUN)
        if (
            is_implied
            or pair.vocabulary.are_synonyms(word, other)
            or (pair.wh and derivations.are_cognate(word, other))
        ):
            return fit.assuming(f"'{other}' implies '{word}' here.")
    roles = _AFTER_NOUN if pair.wh else _AFTER_NOUN[:3]
    for link in said.links:
        part = link.target
        if link.role in roles and _names(part, word, is_loose=pair.wh is not None):
            phrase = f"{said.word} {link.role} {part.name or part.word}"
            return fit.using(link).assuming(f"'{word} {asked.word}' means '{phrase}' here.")
        is_plain = link.role == RELATIVE and not (part.is_denied or part.modal)
        if is_plain and part.node.word == word and said in part.all(SUBJECT, OBJECT):
            return fit.using(link) if all(map(monotonicity.is_inert, part.all(ADVERB))) else None
    if not pair.wh or (said.modifiers and word in _opposites(said)):
        return None
    if word in _shared_modifiers(said):
        return fit.assuming(f"'{word}' goes with '{said.word}' too.")
    for link in scopes.ties(pair, said):
        if any(_names(p, word, is_loose=False) for p in (link.target, *link.target.same)):
            return fit.assuming(f"'{word} {asked.word}' means the '{said.word}' of this sentence.")
    return None


def _opposites(noun: Phrase) -> Iterator[str]:
    entries = (relatives(word, ADJECTIVE) for word in noun.modifying_words)
    return (word for entry in entries if entry for word in entry.antonyms)


def _shared_modifiers(noun: Phrase) -> Iterator[str]:
    """Those of the first in its list, if it has none: "French traders and trappers"."""
    for head, use in () if noun.modifiers or noun.determiner or noun.is_name else noun.uses:
        first = next(link.target for link in head.links if link.role == use.role)
        yield from first.modifying_words if use.joined else ()


def verbatim(
    pair: Pair, asked: Phrase, said: Phrase, fit: Fit, *, needs_all: bool
) -> Iterator[Fit]:
    """The same run of words is the same phrase, whichever trees it got."""
    if any(node is pair.wh for node in asked.node.below()) or asked.is_pronoun:
        return
    words = [word for word in spans.all_words(asked, pair.question) if _counts(word)]
    places = [n for n, word in enumerate(pair.sentence.lower) if _counts(word)]
    runs = (places[n : n + len(words)] for n in range(len(places) - len(words) + 1))
    for run in (
        run for run in runs if words[1:] and [pair.sentence.lower[n] for n in run] == words
    ):
        span = range(run[0], run[-1] + 1)
        is_cut = any((n.start in span) != (n.end - 1 in span) for n in said.node.below())
        is_cut |= any(n.end == span.stop and n.relation in _BEFORE_NOUN for n in said.node.below())
        is_inner = any(head.node.start in span and not head.is_clause for head, _ in said.uses)
        is_head = {*asked.head_words} <= {*said.head_words} or not said.node.first("case")
        if said.node.start not in span or is_cut or is_inner or not is_head:
            continue
        links = (link for head in (said, *rival_heads(pair, said)) for link in head.links)
        inside = [o for o in links if o.target.node.start in span and o.target is not said]
        lost = [word for word in said.modifiers if word.start not in span]
        left = [link for link in said.links if link not in inside and restricts(pair, link)]
        is_role = said.word in (*pair.vocabulary.roles, *pair.vocabulary.attributes)
        if _can_lose(lost, asked) and not (
            (needs_all and left) or (lost and (needs_all or is_role))
        ):
            yield fit.using(*inside)


def is_before_noun(pair: Pair, link: Link, said: Phrase) -> bool:
    """Whether the sentence has "the oil price" for the question's "of oil"."""
    owner = link.target
    roles = _AFTER_NOUN if pair.wh and not link.is_main else _AFTER_NOUN[:2]
    if link.role not in roles or owner.links or pair.is_slot(owner):
        return False
    if said.all(link.role) and not pair.wh:
        return False
    own, words = [*owner.modifying_words, *owner.head_words], said.modifying_words
    places = () if slots.may_be_someone(said) else map(senses.place_of, words)
    stated = (*words, *said.head_words[:-1])
    if pair.wh and not slots.may_be_someone(said):
        return all(any(derivations.are_cognate(word, other) for other in stated) for word in own)
    return {*own} <= {*stated} or "_".join(own) in places


def asks_for_modifier(pair: Pair, link: Link, asked: Phrase, said: Phrase) -> bool:
    """As "the production of what" does, of "oil production"."""
    words = deleted(asked, said)
    is_bare = link.role == "of" and link.target.node is pair.wh and link.target.word == "what"
    is_bare &= not link.target.links
    return is_bare and not said.all("of") and bool(words) and words[-1].tag[0] == "N"


def restricts(pair: Pair, link: Link) -> bool:
    """Not so in "wrens, which sing" and "birds such as wrens"."""
    is_aside = (
        link.role == RELATIVE and pair.sentence.lower[link.target.node.extent()[0] - 1] == ","
    )
    return not (is_aside or link.role in ("such as", "including"))


def deleted(asked: Phrase, said: Phrase) -> list[Node]:
    """The modifiers that only the sentence has."""
    phrases = (asked, *asked.all("of", "for"))
    words = {word for p in phrases for word in (*p.modifying_words, *p.head_words)}
    lost = (node for node in said.modifiers if not {*words_of(node)} <= words)
    return [n for n in lost if not any(are_synonyms(n.word, word, ADJECTIVE) for word in words)]


def _counts(word: str) -> bool:
    return word[0].isalnum() and word not in _ARTICLES


def _names(phrase: Phrase, word: str, *, is_loose: bool) -> bool:
    words = phrase.head_words
    if phrase.is_clause or monotonicity.is_downward(phrase):
        return False
    others = (*words, *phrase.modifying_words) if is_loose else ()
    is_named = word in words or senses.place_of(word) == "_".join(words)
    return is_named or any(derivations.are_cognate(word, other) for other in others)


def _splits_word(words: list[str], said: Phrase) -> bool:
    """Whether they have only a part of one of its words, as "wife" is of "ex-wife"."""
    parts = [words_of(node) for node in (*said.modifiers, said.node) if node.kind is Kind.WORD]
    whole = {word for own in parts if {*own} <= {*words} for word in own}
    return any(word in words and word not in whole for own in parts for word in own)


def _can_lose(words: list[Node], asked: Phrase) -> bool:
    """ "About 40" is not 40, the second largest is not the largest, and a great aunt is no aunt.

    A word takes its own modifiers with it: a high school teacher is no high teacher.
    """
    has_figure = any(node.kind is not Kind.WORD for node in (asked.node, *asked.modifiers))
    bounds = {word for bound in english_model().classes["bounds"] for word in bound.split()}
    # A previously unknown wren is a wren.
    inner = [
        adverb
        for node in words
        for adverb in node.all("advmod")
        if node.tag in ("JJ", "VBN") and not monotonicity.is_rank(node)
    ]
    return all(
        (monotonicity.can_go(node) or node in inner)
        and not (has_figure and node.word in {*bounds, "dozen"} - {"exactly"})
        and not (monotonicity.is_ranked(asked) and monotonicity.is_rank(node))
        and not (
            monotonicity.is_ordinal(node) and any(n.word == "leading" for n in asked.modifiers)
        )
        and all(child in words for child in node.all("nummod", "amod"))
        and not imitates(node.word, asked.word)
        and not (node.word == "great" and noun_sort(asked.word) in PERSON)
        for node in words
    )
