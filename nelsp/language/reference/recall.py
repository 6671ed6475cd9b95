"""Looks up the earlier thing that a description or a short name means."""

from nelsp.language.reference import themes
from nelsp.language.reference.discourse import Discourse, nouns_of
from nelsp.language.reference.likenesses import imitates
from nelsp.language.reference.salience import Candidate, Rank
from nelsp.language.reference.short_names import initials, is_short_for, mark_of, may_be_firm
from nelsp.language.reference.sorts import (
    ANY,
    BODY_NOUNS,
    FIRM_NOUNS,
    NEUTER,
    PERSON,
    Sort,
    is_firm_name,
    is_place_name,
    name_words,
)
from nelsp.language.reference.traits import NO_TRAITS, Traits, is_trader
from nelsp.language.words.dictionary import lemmas
from nelsp.language.words.relatives import NOUN, implied_by, relatives
from nelsp.language.words.senses import categories
from nelsp.logic.forms import Target
from nelsp.logic.formulas import Entity

_BUSINESS_NOUNS = ("maker", "manufacturer", "retailer", "insurer", "airline", "startup")
_PRODUCT_NOUNS = ("unit", "device", "product", "machine")


def long_named(
    discourse: Discourse, short: str, used: Traits, *, is_subject: bool
) -> Target | None:
    """The one thing for whose name this is short, given what the sentence says of it."""
    is_taken = bool(discourse.bearers(short))
    if (
        (topic := discourse.topic)
        and short != discourse.topic_name
        and (is_subject or not is_taken)
    ):
        is_initials = len(short) > 1 and short == initials(discourse.topic_name or "")
        if is_initials or is_short_for(short, used, discourse.traits.get(topic, NO_TRAITS)):
            return topic
    last = "".join(name_words(short)[-1:])
    found = [
        thing
        for thing, traits in discourse.traits.items()
        if short.isupper() or any(last in name for name in traits.names)
        if is_short_for(short, used, traits)
    ]
    others = (n for t, own in discourse.traits.items() if t not in found for n in own.names)
    if is_taken or not found:
        return None
    is_open = found[1:] or may_be_firm(short, used, others)
    return discourse.protagonist(found) if is_open else found[0]


def termed(discourse: Discourse, name: str) -> Target | None:
    """The one named thing that a noun with a capital stands for: "the Tenant", "the Act"."""
    if discourse.bearers(name) or not name.isalpha() or "NOUN" not in lemmas(name.lower()):
        return None
    named = (thing for thing, traits in discourse.traits.items() if traits.has_proper_name)
    fitting = [thing for thing in named if _answers_to(discourse, thing, [name.lower()])]
    return fitting[0] if len(fitting) == 1 and not is_place_name(name) else None


def described_as(discourse: Discourse, words: list[str]) -> list[Target]:
    """What "the" and these words may mean. Several things leave it unclear."""
    fitting = [thing for thing in discourse.traits if _answers_to(discourse, thing, words)]
    if discourse.topic and discourse.topic in fitting:
        return [discourse.topic]
    description = " ".join(("the", *words)).replace("_", " ")
    if called := discourse.bearers(description):
        return called[-1:]
    fitting += (thing for thing in _products(discourse, words) if thing not in fitting)
    main, nounless = discourse.protagonist(fitting), list[Target]()
    # The thing that the text is mainly about gives way only to one in the last sentence.
    for said in discourse.recent[:1] if main else discourse.recent:
        if main and any(c.referent == main and c.rank is Rank.SUBJECT for c in said):
            return [main]
        if near := [thing for thing in fitting if thing in (c.referent for c in said)]:
            return [*near, *nounless]
        nounless += (c.referent for c in said if c.referent and _is_nounless(discourse, c))
    fitting = fitting or _unclassified_firms(discourse, words) or _kinds(discourse, words)
    fitting = fitting or _only_firm(discourse, words)
    return [main] if main else fitting or _topic_as(discourse, words) or _theme_as(discourse, words)


def _is_nounless(discourse: Discourse, mention: Candidate) -> bool:
    """As "another" is, which may be of any kind that came before."""
    traits = discourse.updated(mention).traits
    return mention.is_new and mention.rank is Rank.OBJECT and not (traits.nouns or traits.names)


def _theme_as(discourse: Discourse, words: list[str]) -> list[Target]:
    if not (discourse.theme and discourse.is_on_theme) or words[1:]:
        return []
    traits = discourse.traits.get(discourse.theme, NO_TRAITS)
    is_it = traits.sort not in PERSON and themes.is_called(words[0], traits.nouns)
    # "The Dorn plant makes a pump. The device ..."
    objects = (c for said in discourse.mentioned()[:1] for c in said if c.rank is Rank.OBJECT)
    others = (c for c in objects if c.referent != discourse.theme and not c.is_plural)
    is_rivalled = any(themes.is_called(words[0], c.traits.nouns) for c in others)
    return [discourse.theme] if is_it and not is_rivalled else []


def _topic_as(discourse: Discourse, words: list[str]) -> list[Target]:
    """In its article a racetrack is "the track", and a chain of shops is "the company"."""
    topic = discourse.topic_candidate()
    if not topic or not topic.referent or words[1:] or topic.traits.sort in PERSON:
        return []
    own = {
        *topic.traits.nouns,
        *name_words((discourse.title or "").partition(" of ")[0].lower())[-1:],
    }
    is_kind = words[0] in own or any(words[0] in implied_by(noun, NOUN) for noun in own)
    is_kind |= any(n.endswith(words[0]) and lemmas(n.removesuffix(words[0])) for n in own)
    is_group = topic.traits.sort & Sort.GROUP and not topic.traits.sort & Sort.THING
    return [topic.referent] if is_kind or (is_group and words[0] in BODY_NOUNS) else []


def _kinds(discourse: Discourse, words: list[str]) -> list[Target]:
    """As in "The filter was patented in 1961. The device ...". People are left out."""
    subjects = (c for said in discourse.recent[:1] for c in said if c.rank is Rank.SUBJECT)
    things = {c.referent for c in subjects if isinstance(c.referent, Entity)}

    def is_one(noun: str) -> bool:
        found = relatives(noun, NOUN)
        return found is not None and found.kind != "person" and words[0] in found.implied

    fitting = (thing for thing in things if any(map(is_one, discourse.words.get(thing, ()))))
    return [] if words[1:] or len(things) > 1 else [*fitting]


def _answers_to(discourse: Discourse, thing: Target, words: list[str]) -> bool:
    """Brightwell Systems is "the company", and Kell University is "the university"."""
    said = set(discourse.words.get(thing, ())) if isinstance(thing, Entity) else set()
    traits = discourse.traits[thing]
    if (
        words[-1] in said
        and traits.nouns
        and words[-1] not in traits.nouns
        and not {"ADJ", "VERB"}.isdisjoint(lemmas(words[-1]))
    ):
        return False  # Military stores are not "the military", nor is what bends "the bend".
    for *first, last in filter(None, map(name_words, traits.names)):
        is_thing = traits.sort in NEUTER or (traits.sort == ANY and last.endswith("s"))
        if first and is_thing and "of" not in first and not imitates(first[-1], last):
            is_firm = is_firm_name(" ".join((*first, last)))
            said.update(["company"] if is_firm else nouns_of(last.lower()))
    return set(words) <= (said if FIRM_NOUNS.isdisjoint(said) else said | FIRM_NOUNS)


def _unclassified_firms(discourse: Discourse, words: list[str]) -> list[Target]:
    """As in "Acme was founded in 1990. The company ..."."""
    subjects = (c for said in discourse.mentioned()[:1] for c in said if c.rank is Rank.SUBJECT)
    return [
        c.referent
        for c in subjects
        if c.referent and c.traits.names and not c.traits.nouns and c.verb != "be"
        if FIRM_NOUNS.issuperset(words) or words[-1] in _BUSINESS_NOUNS
        if c.traits.usage == NEUTER or c.traits.pronoun == "it"
    ]


def _only_firm(discourse: Discourse, words: list[str]) -> list[Target]:
    """The one organisation that the last sentences name, if it was a subject and may trade."""
    if discourse.title or words[1:] or words[0] not in FIRM_NOUNS:
        return []
    mentions = [c for said in discourse.mentioned() for c in said if c.referent]
    bodies = {c.referent: c.traits for c in mentions if _is_body(discourse, c.traits)}
    leading = {c.referent for c in mentions if c.rank <= Rank.OWNER}
    has_rival = any(c.is_new and any(map(_may_be_business, c.traits.nouns)) for c in mentions)
    is_clear = len(bodies) == 1 and not has_rival and all(map(is_trader, bodies.values()))
    return [thing for thing in bodies if thing and thing in leading and is_clear]


def _is_body(discourse: Discourse, traits: Traits) -> bool:
    pairs = ((name, text) for name in traits.names for text in discourse.texts if name in text)
    return any(not name.islower() and mark_of(name, text) == "ORG" for name, text in pairs)


def _products(discourse: Discourse, words: list[str]) -> list[Target]:
    """As in "The K400 is a power station. ... The unit weighs 11 kg"."""
    made = (thing for thing, said in discourse.words.items() if any(map(_is_artifact, said)))
    main = discourse.protagonist(made) if words[-1] in _PRODUCT_NOUNS and not words[1:] else None
    return [main] if main else []


def _may_be_business(noun: str) -> bool:
    return not {"group", "place"}.isdisjoint(categories(noun))


def _is_artifact(noun: str) -> bool:
    return "artifact" in implied_by(noun, NOUN)
