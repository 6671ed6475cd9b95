"""Which of the things just mentioned a pronoun means.

The subject of the last sentence comes first, as in centering theory (Grosz, Joshi and Weinstein,
1995). But nothing is guessed: where another thing fits about as well, there is no antecedent.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from nelsp.language.reference.descriptions import name_of
from nelsp.language.reference.sorts import (
    ANY,
    FIRM_NOUNS,
    NEUTER,
    PERSON,
    PRONOUN_SORTS,
    Sort,
    is_agentive,
    is_firm_name,
    name_sort,
)
from nelsp.language.reference.traits import NO_TRAITS, Traits, clauses, object_of, referent_of
from nelsp.language.words import dictionary
from nelsp.language.words.senses import categories
from nelsp.logic.forms import Form, Target
from nelsp.logic.formulas import Constant, Entity, Variable
from nelsp.logic.quantities import Quantity
from nelsp.logic.vocabulary import CONTEXT

_PRESENTING = frozenset(("have", "contain", "include"))
"""The next sentence is often about the object of one of these."""
_SHOWING = ("show", "indicate", "reveal", "demonstrate", "confirm", "suggest", "prove", "find")
_OF_THE_LIVING = frozenset(
    """breathe eat drink graze hunt prey sleep hibernate migrate swim walk crawl climb mate breed
    nest marry live think believe decide want speak say""".split()  # noqa: SIM905
)
_PLURAL_VERB = re.compile(r"(,[^,]*,)? (are|were|have)\b")
_PEOPLES = ("ish", "ese", "nch", "tch")
_CLASSES = ("young", "elderly", "poor", "rich", "sick", "wounded", "homeless", "unemployed")
_COLLECTIVES = FIRM_NOUNS | {"band", "group", "duo", "trio", "team", "club", "couple", "family"}
_BESIDE = frozenset(
    ("arg1", "by", "near", "beside", "next_to", "behind", "opposite", "alongside", "facing")
)
"""The labels of a passive's agent and of neighbours, which are no mere setting."""
_PEERS = ({"artifact", "place"}, {"group"}, {"animal"}, {"plant"})
"""Much the same can be said of two things whose categories are in one of these."""
_NO_THINGS = frozenset(("time", "since", "until", "quality", "name", "named", "entity", "content"))
"""The labels of edges that lead to nothing that a pronoun could mean."""


class Rank(IntEnum):
    SUBJECT = 0
    OWNER = 1
    """Of the subject: "Tolm's capital is Ostrey"."""
    OBJECT = 2
    OTHER = 3


@dataclass(frozen=True)
class Candidate:
    """One mention of a thing."""

    referent: Target | None
    """None for one that cannot be referred to, but may be what a pronoun means."""
    rank: Rank
    traits: Traits = NO_TRAITS
    is_plural: bool = False
    is_pronoun: bool = False
    is_new: bool = False
    """It is indefinite, or presented as in "Velm contains Lake Orm", or an owner just met."""
    verb: str | None = None
    label: str = ""
    """Of the edge that leads to it, where it is neither subject nor object."""


@dataclass(frozen=True)
class Pronoun:
    word: str
    """he, she, it or they, in whatever case it stands."""
    label: str
    """Of the edge that leads to it: `of` for a possessive, `in` for "there"."""

    def fits(self, candidate: Candidate) -> bool:
        if self.word == "they":
            is_group = not _COLLECTIVES.isdisjoint(candidate.traits.nouns)
            is_plural = candidate.is_plural or candidate.traits.is_plural
            return is_plural or is_group or candidate.traits.pronoun == "they"
        # "The Romans" are no "it", though the Bahamas are.
        is_plural = candidate.is_plural or (
            candidate.traits.is_plural and candidate.traits.sort == ANY
        )
        return not is_plural and bool(candidate.traits.sort & self._sort)

    def surely_fits(self, candidate: Candidate) -> bool:
        return self.fits(candidate) and candidate.traits.sort in self._sort

    @property
    def is_personal(self) -> bool:
        return self._sort in PERSON

    @property
    def _sort(self) -> Sort:
        return PRONOUN_SORTS.get(self.word, ANY)


def plural_nouns(form: Form, text: str) -> frozenset[str]:
    """A form does not show number, so the nouns are looked for in the text."""
    words = set(re.findall(r"\w+", text.lower()))
    words |= {"persons"} if "people" in words else set()

    def is_plural(noun: str) -> bool:
        plurals = _plurals_of(noun)
        is_only_plural = noun in ("people", "police", "cattle")
        return is_only_plural or (noun not in words and not plurals.isdisjoint(words))

    return frozenset(noun for node in form.nodes() if (noun := node.concept()) and is_plural(noun))


def is_singular(noun: str, text: str) -> bool:
    """Whether the text has the noun, and never in the plural."""
    words = set(re.findall(r"\w+", text.lower()))
    return noun in words and not noun.endswith("s") and _plurals_of(noun).isdisjoint(words - {noun})


def _plurals_of(noun: str) -> set[str]:
    return {*dictionary.inflections(noun).get("NNS", ()), f"{noun}s", f"{noun}es"}


def plural_names(names: Iterable[str], text: str) -> Iterator[str]:
    """As in "the Normans", and "Ashanti are a nation"."""
    for name in names:
        before, _, after = text.partition(name)
        is_nation = name.endswith(_PEOPLES) and " " not in name
        has_article = before.lower().endswith("the ") and (name.endswith("s") or is_nation)
        if has_article or (before in ("", "The ") and _PLURAL_VERB.match(after)):
            yield name


def is_people(node: Form, text: str) -> bool:
    """As "the French" and "the poor" are, which have no noun."""
    word = node.concept("quality") or ""
    is_nation = word.endswith(_PEOPLES) and word.title() in text
    is_bare = node.concept("det") == "the" and not node.has("type", "top", "bottom")
    return is_bare and (is_nation or word in _CLASSES)


def is_plural(target: Target, plurals: Collection[str]) -> bool:
    if not isinstance(target, Form) or target.has("entity"):
        return False
    if (name := name_of(target)) and not name.islower():
        return False
    return target.has("set", "member") or target.concept() in plurals


def candidates_in(
    form: Form,
    plurals: Collection[str],
    pronouns: Collection[Target],
    measures: Collection[str],
) -> Iterator[Candidate]:
    """The things that a sentence mentions, without their traits.

    `pronouns` are the referents of its pronouns. `measures` are nouns such as "population".
    """

    def phrase(
        target: Target, rank: Rank, verb: str | None, label: str = ""
    ) -> Iterator[Candidate]:
        if not isinstance(target, Form | Constant | Entity | Variable):
            return
        node = target if isinstance(target, Form) else None
        if not (node and (_is_measure(node, measures) or node.has("arg1", "arg2"))):
            referent = referent_of(target)
            is_new = verb in _PRESENTING or bool(node and not node.has("det", "entity", "name"))
            plural, is_pronoun = is_plural(target, plurals), referent in pronouns
            yield Candidate(referent, rank, NO_TRAITS, plural, is_pronoun, is_new, verb, label)
        yield from parts(node, rank, verb) if node else ()

    def parts(node: Form, rank: Rank, verb: str | None) -> Iterator[Candidate]:
        for edge in node.edges:
            inner = edge.target
            if edge.label == "unread":
                yield Candidate(None, Rank.OTHER, verb=verb)
            elif edge.label in ("same", "set", "such") or edge.label.endswith("_of"):
                yield from parts(inner, Rank.OTHER, verb) if isinstance(inner, Form) else ()
            elif edge.label == "in" and node.has("name") and rank is Rank.OTHER:
                continue  # "Warsaw, Poland" is one place.
            elif edge.label not in _NO_THINGS:
                is_owner = edge.label == "of" and rank is Rank.SUBJECT
                yield from phrase(inner, Rank.OWNER if is_owner else Rank.OTHER, verb, edge.label)

    # A condition does not hide what a sentence is about.
    is_qualified = form.has("then") or form.concept() == CONTEXT
    main = (form.targets("then") or form.targets("content"))[-1] if is_qualified else form
    for clause, subject in clauses(main if isinstance(main, Form) else form):
        verb, other = clause.concept(), object_of(clause, subject)
        if subject is not None:
            yield from phrase(subject, Rank.SUBJECT, verb)
        if verb == "be" and isinstance(other, Form):
            yield from parts(other, Rank.OTHER, verb)  # It is the subject over again.
        elif verb != "be" and other is not None:
            yield from phrase(other, Rank.OBJECT, verb)
        is_shown = verb in _SHOWING and isinstance(subject, Form) and subject.has("type")
        for content in clause.targets("content"):
            if isinstance(content, Form):
                yield from _rivals_in(content, plurals, is_shown=is_shown)
        rest = tuple(e for e in clause.edges if e.target is not subject and e.target is not other)
        yield from parts(replace(clause, edges=rest), Rank.OTHER, verb)


def _rivals_in(report: Form, plurals: Collection[str], *, is_shown: bool) -> Iterator[Candidate]:
    """What is only reported cannot be referred to, but "they" does not reach past its plurals.

    After "Tests show that the drug works", its subject is as likely to be meant as the tests.
    """
    subjects = [subject for _, subject in clauses(report) if subject is not None]
    for subject in subjects if is_shown else ():
        yield Candidate(None, Rank.SUBJECT, Traits(usage=NEUTER), is_plural(subject, plurals))
    if subjects and any(is_plural(node, plurals) for node in report.nodes()):
        yield Candidate(None, Rank.OTHER, is_plural=True)


def _is_measure(node: Form, measures: Collection[str]) -> bool:
    has_amount = any(isinstance(t, Quantity) for t in (*node.targets("of"), node.target("value")))
    return has_amount or node.concept() in measures


def may_do(candidate: Candidate, verb: str | None) -> bool:
    """Nostrils do not breathe. What was a subject may be said to, as an engine may drink."""
    if verb not in _OF_THE_LIVING or candidate.rank is Rank.SUBJECT:
        return True
    sorts = {sort for noun in candidate.traits.nouns for sort in categories(noun)}
    return not sorts or not sorts.isdisjoint(("person", "animal", "group", "plant"))


def antecedent(
    pronoun: Pronoun,
    sentences: Sequence[Sequence[Candidate]],
    topic: Candidate | None,
    is_free: Callable[[Target | None], bool],
) -> Target | None:
    """The one thing that a pronoun means, from the `sentences` before it, the last one first.

    `topic` is what an article is about. `is_free` rules out the subject of the pronoun's own verb.
    """
    fitting = [[c for c in s if pronoun.fits(c) and is_free(c.referent)] for s in sentences]
    if topic and pronoun.fits(topic) and is_free(topic.referent):
        last = fitting[0] if fitting else []
        # The sentence that defines the topic is followed by more about the topic.
        is_defined = len(fitting) == 1 and any(
            (c.referent, c.rank, c.verb) == (topic.referent, Rank.SUBJECT, "be") for c in last[:1]
        )
        is_defined &= all(c.rank is not Rank.OBJECT for c in last)
        return topic.referent if is_defined else _topic_unless_rivalled(pronoun, topic, last)
    nearest, *earlier = [found for found in fitting if found] or [[]]
    if not (chosen := most_salient(pronoun, nearest)):
        return None
    said = next(s for s, found in zip(sentences, fitting, strict=True) if found)
    if pronoun.word == "it" and chosen.rank is Rank.OTHER and any(map(_may_be_body, said)):
        return None
    if chosen.rank > Rank.OWNER and not (pronoun.is_personal and pronoun.surely_fits(chosen)):
        # "Ann is a cook. Tom works for Acme. She ..."
        subjects = (c for found in earlier[:1] for c in found if c.rank is Rank.SUBJECT)
        if any(c.referent != chosen.referent and pronoun.surely_fits(c) for c in subjects):
            return None
    return chosen.referent


def _may_be_body(mention: Candidate) -> bool:
    """A subject with a one-word name may be no person, though it is called an exporter."""
    traits = mention.traits
    is_unknown = traits.has_proper_name and all(
        " " not in name and name_sort(name) == ANY for name in traits.names
    )
    return mention.rank is Rank.SUBJECT and is_unknown and traits.sort == PERSON


def most_salient(pronoun: Pronoun, fitting: Sequence[Candidate]) -> Candidate | None:
    """Of the mentions in one sentence that fit a pronoun, the one that has no rival."""
    if not fitting:
        return None
    first = min(fitting, key=lambda candidate: candidate.rank)
    if pronoun.label == "of":
        # "Its capital is Ostrey. Its largest city is Kell."
        first = next((c for c in fitting if c.rank is Rank.OWNER and c.is_pronoun), first)
        if first.rank is Rank.OWNER and first.is_pronoun:
            return first
    others = (c for c in fitting if c is not first and c.referent != first.referent)
    return None if any(_rivals(pronoun, first, other) for other in others) else first


def _rivals(pronoun: Pronoun, first: Candidate, other: Candidate) -> bool:
    if other.rank is Rank.OWNER and other.is_new and first.traits.names:
        # "The capital of Velm is Harnby. It ..." goes on about Harnby, if Velm was not spoken of.
        return pronoun.word != "it" or pronoun.label == "of"
    if other.rank in (first.rank, Rank.OWNER):
        return True
    if first.verb == "be" == other.verb:
        return False  # "Kell is a town in Tolm" is about Kell.
    if pronoun.is_personal:
        if first.is_pronoun and first.rank is Rank.SUBJECT and other.rank is Rank.OTHER:
            return False  # "She turned down a role that went to Ann. She ..."
        is_agent = other.label == "arg1" and other.traits.has_proper_name
        is_likely = other.rank is Rank.OBJECT or is_agent or other.traits.is_surname
        is_likely &= not first.is_pronoun
        return is_likely or pronoun.surely_fits(other) or _is_new_person(other)
    if other.rank is Rank.OBJECT:
        return other.is_new or not first.is_pronoun
    if is_new_peer(other, first):
        return True
    if any(map(is_firm_name, other.traits.names)) and not first.traits.has_proper_name:
        return True  # "The court fined Dorn Ltd. Its owner ..."
    # In "Tam lives in Kell" the subject is likely to be a person, and so no "it".
    may_be_person = bool(first.traits.sort & PERSON) and is_agentive(first.verb or "")
    return pronoun.word == "it" and (may_be_person or pronoun.label == "in")


def is_new_peer(other: Candidate, subject: Candidate) -> bool:
    """As the mill is, in "The abbey stands by a mill" and "The abbey was replaced by a mill"."""
    own, its = subject.traits.categories, other.traits.categories
    is_alike = any(kinds & its and (kinds & own or not own) for kinds in _PEERS)
    return other.is_new and other.label in _BESIDE and other.verb != "be" and is_alike


def _is_new_person(candidate: Candidate) -> bool:
    return candidate.is_new and candidate.rank is Rank.OBJECT and candidate.traits.sort in PERSON


def _is_topic(candidate: Candidate, topic: Candidate) -> bool:
    """A further name of the topic may have an entity of its own."""
    names = candidate.traits.names
    return candidate.referent == topic.referent or bool(names and names <= topic.traits.names)


def _topic_unless_rivalled(
    pronoun: Pronoun, topic: Candidate, last: Sequence[Candidate]
) -> Target | None:
    """An article keeps coming back to its topic, so it takes more to draw a pronoun away."""
    others = [c for c in last if not _is_topic(c, topic)]
    own = [c.rank for c in last if _is_topic(c, topic)]
    if pronoun.is_personal and own[:1] == [Rank.SUBJECT] and _is_topic(last[0], topic):
        # "She taught Ann and Bo, who became kings. She ..."
        others = [c for c in others if c.rank is not Rank.SUBJECT or pronoun.surely_fits(c)]
    # "People think that his style is good. He ..."
    others = [c for c in others if c.traits.names or c.traits.nouns != {"person"}]
    if pronoun.is_personal and pronoun.surely_fits(topic):
        others = [c for c in others if c.traits.names or c.traits.sort in PERSON]
    if subject := next((c for c in others if c.rank is Rank.SUBJECT), None):
        if Rank.OWNER in own and pronoun.label == "of":
            return topic.referent
        is_named = bool(subject.traits.names) and not own and not pronoun.is_personal
        chosen = most_salient(pronoun, others) if is_named else None
        return chosen.referent if chosen else None
    if pronoun.is_personal:
        is_rivalled = not pronoun.surely_fits(topic) and any(map(pronoun.surely_fits, others))
    else:
        is_rivalled = pronoun.label != "of" and any(
            (c.rank is Rank.OBJECT and c.is_new and c.verb not in ("become", "remain"))
            or is_new_peer(c, topic)
            for c in others
        )
    return None if is_rivalled else topic.referent
