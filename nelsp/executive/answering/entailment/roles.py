"""Finds the links of a sentence that can stand for a link of a question."""

from collections.abc import Iterator

from nelsp.executive.answering.entailment import (
    monotonicity,
    sameness,
    scopes,
    slots,
    verbs,
    word_senses,
)
from nelsp.executive.answering.entailment.fits import Pair
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    RELATIVE,
    SECOND_OBJECT,
    SUBJECT,
    UNKNOWN,
    Link,
    Phrase,
    lemma,
)
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.model import english_model
from nelsp.language.words import senses
from nelsp.language.words.relatives import VERB, kind_of

LEAST_DOUBT = 0.02
"""A phrase whose arc has less doubt goes with no other head."""
UNMARKED = (SUBJECT, OBJECT, SECOND_OBJECT, PREDICATE, COMPLEMENT, ADVERB, RELATIVE, UNKNOWN)
"""The roles that are no prepositions."""
_SAME = {"in": ("at", "throughout"), "at": ("in",), "to": ("into",), "into": ("to",)}
_SAME |= {"about": ("on", "regarding"), "regarding": ("about",), "following": ("after",)}
_SAME |= {
    "after": ("following",),
    "before": ("prior to",),
    "through": ("via",),
    "prior to": ("before",),
    "throughout": ("across",),
    "across": ("throughout",),
    "during": ("in", "throughout"),
    "via": ("through",),
    "with": ("together with", "along with"),
}
_AFTER_NOUNS = ("of", "in", "for", "to", "from", "on", "at")
_NAMES = (COMPLEMENT, "as", SECOND_OBJECT)
_HAPPENING = ("occur", "happen", "hold", "locate", "situate", "lie")
_SHARED = "The time that opens the sentence goes with both of its verbs."
MOVED = "A phrase may go with the verb or with its noun."

Offer = tuple[Link, str | None]
"""A link, and the assumption that it takes."""


def offered(
    pair: Pair, link: Link, asked: Phrase, said: Phrase, *, is_exact: bool
) -> Iterator[Offer]:
    """`link` is one of `asked`, which is being fitted to `said`."""
    roles, is_slot = _alike(pair, link, asked, said), pair.is_slot(link.target)
    own = [other for other in said.links if other.role in roles]
    yield from ((other, None) for other in own)
    if pair.wh and link.role == "in" and monotonicity.is_ranked(said) and not own:
        # "Kell's largest park" is the largest park in Kell.
        yield from ((o, None) for o in said.links if o.role == "of" and slots.is_place(o.target))
    if is_exact or link.role in UNMARKED or (own and is_slot):
        return
    is_loose = pair.wh and not (
        is_slot or link.is_main or said.is_clause or slots.may_be_someone(said)
    )
    for other in said.links if is_loose else ():
        labels = {link.role, other.role}
        if len(labels) == 2 and "of" in labels and labels <= {*_AFTER_NOUNS}:
            yield other, f"'{link.role}' means '{other.role}' here."
    if link.role == "with" and not said.is_clause:  # "a kiln that has two flues"
        having = (
            c for c in said.all(RELATIVE) if c.word == "have" and not (c.is_denied or c.modal)
        )
        yield from (
            (o, None) for c in having if said in c.all(SUBJECT) for o in c.links if o.role == OBJECT
        )
    if link.role == "using":
        tools = (c for c in said.all("while", "by") if c.word == "use" and not c.is_denied)
        yield from ((other, None) for c in tools for other in c.links if other.role == OBJECT)
    for head in () if said.is_clause else _about(pair, said):
        yield from ((other, None) for other in head.links if other.role in roles)
    if link.role == "of" and not said.is_clause:
        yield from ((owner, None) for owner in _owners(pair, said))
        return
    # What only helps a wh-question to pick out its event may stand anywhere in that.
    is_free = pair.wh is not None and not (is_slot or link.is_main)
    near = (*(link.target for link in said.links), *(head for head, _ in said.uses))
    least = 0 if pair.wh else LEAST_DOUBT  # A wh-question's own tree may be what is wrong.
    # In "a book about life in Kell", the phrase may belong to a word that the question lacks.
    words = {*map(lemma, pair.question.lower, pair.question.analysis.tags)}
    kept = [head for head in near if not words.isdisjoint((head.word, *head.head_words))]
    heads = (head for head in rival_heads(pair, said) if is_free or head in kept)
    # In "sold 900 in 2021, down from 1,200 in 2020", each figure has its own phrase.
    heads = (
        head for head in heads if not (slots.is_figure(head) and _has_other_figure(said, head))
    )
    if slots.is_time(link.target) and any(slots.is_time(other.target) for other in own):
        return
    for other in (other for head in heads for other in head.links if other.role in roles):
        is_later = said.is_clause or other.target.node.start > said.node.start
        if other.target is not said and (is_free or (is_later and other.doubt >= least)):
            yield other, MOVED


def adverbials(pair: Pair, word: str, said: Phrase) -> list[Offer]:
    """Those that answer "when", "where", "why" or "how" of a clause or a noun."""
    heads = [said, *(h for h, o in said.uses if o.role == COMPLEMENT and said in pair.asserted)]
    heads += said.all(COMPLEMENT) if said.word in english_model().classes["transparent"] else ()
    heads += said.all(COMPLEMENT) if said.word in ("stop", "cease") and word == "when" else ()
    is_able = word == "why" and said.word in ("able", "unable", "fail", "refuse", "decide", "have")
    heads += said.all(COMPLEMENT) * is_able
    found = [link for head in heads for link in slots.adverbials(word, head)]
    if not found and not said.is_clause:
        found = [link for head in _about(pair, said) for link in slots.adverbials(word, head)]
    is_placing = said.word in pair.vocabulary.located or kind_of(said.word, VERB) == "creation"
    if not found and word == "where" and is_placing:
        return [(link, MOVED) for o in said.all(OBJECT) for link in slots.adverbials(word, o)]
    if not found and word == "when" and said.is_clause and said.node.relation == "conj":
        # "In 1702 she took the fort and burned it."
        is_next = any(link.target is said for link in pair.asserted[0].joined)
        times = (o for o in scopes.settings(pair, said) if is_next and slots.is_time(o.target))
        return [(o, _SHARED) for o in times if o in pair.asserted[0].links]
    if not found and word == "how":
        found = [tool for head, use in said.uses for tool in _means(pair, head, use)]
    dates = [link for link in found if slots.is_time(link.target)]
    return [(link, None) for link in dates or found]


def _means(pair: Pair, clause: Phrase, use: Link) -> list[Link]:
    """Who uses a lens to see it, sees it by the lens."""
    is_used = clause.word == "use" and use.role == "to" and pair.holds(clause)
    return [link for link in clause.links if is_used and link.role == OBJECT]


def rival_heads(pair: Pair, said: Phrase) -> list[Phrase]:
    """Those below it and above it, which one of its phrases could be attached to instead."""
    below, above = [said], [said]
    for head in below:
        parts = (
            link.target
            for link in head.links
            if not link.target.is_clause
            or (link.role == COMPLEMENT and link.target in pair.asserted)
        )
        below += (
            part for part in parts if part.node.start >= said.node.start and part not in below
        )
    for part in above:
        is_free = part.is_clause and part in pair.asserted
        heads = (
            h for h, o in part.uses if not part.is_clause or (is_free and o.role == COMPLEMENT)
        )
        above += (head for head in heads if pair.holds(head) and head not in above)
    return [*below[1:], *above[1:]]


def _alike(pair: Pair, link: Link, asked: Phrase, said: Phrase) -> set[str]:
    """The roles that say what that of the link does."""
    role, part = link.role, link.target
    if holder := verbs.holder_role(asked, said):
        return {{SUBJECT: holder, PREDICATE: "as"}.get(role, role)}
    roles = {role, *_SAME.get(role, ())}
    if role in slots.AT_A_TIME and (slots.is_time(part) or part.word in slots.DATES):
        roles.update(slots.AT_A_TIME)
    if role in ("to", "for", COMPLEMENT) and (part.is_clause or asked.word == "use"):
        roles.update(("to", "for") if role != COMPLEMENT or not part.node.subject else ())
        roles.update([COMPLEMENT] * (role == "to" and (part.is_clause or part.node is pair.wh)))
    is_told = all(c.is_clause and (c.tense or c.node.first("mark")) for c in said.all(COMPLEMENT))
    if role == OBJECT and part.node is pair.wh and (is_told or said.word == "become"):
        roles.add(COMPLEMENT)
    is_naming = said.word in verbs.NAMING and bool(said.all(OBJECT))
    is_linking = bool(said.all(OBJECT)) or said.word in ("become", "remain")
    if role in ("about", "of") and part.node is pair.wh and said.word in word_class("cautioning"):
        roles.add(COMPLEMENT)
    if part.node.relation == "nmod:poss" and senses.categories(said.word)[:1] == ("work",):
        roles.add("by")  # "Ann's novel" is a novel by Ann.
    if role == "to" and asked.word == "do":  # "What do they do to it?"
        roles.add(OBJECT)
    if role in (COMPLEMENT, "as") or (is_naming and role == SECOND_OBJECT):
        roles.update(_NAMES if is_naming else (COMPLEMENT, "as") * is_linking)
    is_ergative = said.word in pair.vocabulary.ergative or said.word in word_class("changes")
    if role == SUBJECT and is_ergative and not asked.all(OBJECT):
        roles = {OBJECT} if said.all(OBJECT) else roles
    if role == OBJECT and is_ergative and pair.wh and not (asked.all(SUBJECT) or said.all(OBJECT)):
        roles.add(SUBJECT)  # "When was it opened?" asks when it opened.
    return roles


def _about(pair: Pair, noun: Phrase) -> Iterator[Phrase]:
    """The other phrases for its thing, and the clauses that say where that is."""
    things = (
        sameness.same_as(pair, noun) if pair.wh else [noun, *sameness.in_apposition(pair, noun)]
    )
    yield from things[1:]
    for clause, link in (use for thing in things for use in thing.uses):
        is_placed = clause.word in (*_HAPPENING, "be", "find") and not clause.all(PREDICATE)
        is_placed &= not word_senses.has_other_sense(clause)
        if is_placed and link.target.node is not clause.node and link.role in (SUBJECT, OBJECT):
            is_so = pair.holds(clause) and (pair.is_past or verbs.tense_of(clause)[0] != "past")
            yield from [clause] * (is_so and len(clause.all(SUBJECT, OBJECT)) == 1)


def _owners(pair: Pair, noun: Phrase) -> Iterator[Link]:
    """Kell, in "Kell has a mayor" and in "Kell, with a mayor"."""
    for head, use in noun.uses:
        if head.word == "have" and use.role == OBJECT and pair.holds(head):
            yield from (link for link in head.links if link.role == SUBJECT)
        elif use.role == "with" and not head.is_clause:
            yield Link("of", head)


def _has_other_figure(said: Phrase, figure: Phrase) -> bool:
    return any(part is not figure and slots.has_figure(part) for part in said.below())
