"""Finds the ways in which the tree of a question is embedded in that of a sentence.

Throughout, `asked` is a phrase of the question and `said` one of the sentence. With `is_exact`,
as under a negation, nothing of the sentence may be deleted or made more general.
"""

from collections.abc import Iterator
from dataclasses import replace

from nelsp.executive.answering.entailment import (
    deletions,
    monotonicity,
    nouns,
    roles,
    sameness,
    slots,
    spans,
    values,
    verbs,
)
from nelsp.executive.answering.entailment.fits import Fit, Pair
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    NAMELY,
    OBJECT,
    PREDICATE,
    RELATIVE,
    SECOND_OBJECT,
    SUBJECT,
    Link,
    Phrase,
    words_of,
)
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.walk import MAX_CORE_DOUBT, MAX_DOUBT
from nelsp.language.model import english_model

MAX_STEPS = 2_000
"""A search compares so many pairs of phrases."""
_EMPTY_ADVERBS = ("ever", "also", "exactly", "actually", "really", "there", "about")
_COLLECTIONS = ("collection", "group", "series", "number", "variety", "range", "array", "set")
_PARTS = ("one", "part", "many", "some", "several", "most", "much", "all", "each", "both")
_SHARES = ("percentage", "percent", "proportion", "fraction", "share", "number", "amount")


class Embedder:
    def __init__(self, pair: Pair) -> None:
        self._pair, self._wh, self._classes = pair, pair.wh, english_model().classes
        self._steps = 0

    def fits(self, question: Phrase, *, flipped: bool = False) -> Iterator[Fit]:
        """With `flipped`, those in which just one of the two main clauses is denied."""
        for said in (said for said in self._pair.asserted if said.is_clause):
            if (said.is_denied != question.is_denied) == flipped:
                yield from self._clauses(question, said, Fit(), is_exact=said.is_denied)
        if not (flipped or question.is_denied or question.modal or question.joined):
            yield from self._without_verb(question)

    # Clauses

    def _clauses(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> list[Fit]:
        """With the clauses that the question joins to it."""
        found = list(self._clause(asked, said, fit, is_exact=is_exact))
        for role, joined, *_ in asked.joined:
            others = (c for c in self._pair.asserted if c.is_denied == joined.is_denied)
            found = [
                more
                for other in others
                if other.is_clause and role == "and" and not (is_exact or asked.is_denied)
                for so_far in found
                for more in self._clauses(joined, other, so_far, is_exact=other.is_denied)
            ]
        return found

    def _clause(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        self._steps += 1
        is_exact |= monotonicity.has_downward_argument(said) and not self._wh
        assumption = verbs.implying(self._pair, asked, said, is_exact=is_exact)
        if self._steps > MAX_STEPS or assumption is None or monotonicity.is_qualified(said):
            return
        if not verbs.is_in_time(self._pair, asked, said):
            return
        fit = fit.assuming(assumption).pairing(asked, said)
        for links in self._orders(asked, said):
            for more in self._links(links, asked, said, fit, is_exact=is_exact):
                left = (link for link in said.links if link not in more.used)
                if all(
                    deletions.can_delete(self._pair, link, said, more, is_exact=is_exact)
                    for link in left
                ):
                    yield more

    def _orders(self, asked: Phrase, said: Phrase) -> Iterator[list[Link]]:
        """The links to fit. "Who is the mayor?" is answered on either side of "is"."""
        links = _telling(asked)
        if asked.node.relation in ("xcomp", "advcl") and not asked.node.subject:
            links = [link for link in links if link.target.node in asked.node.below()]
        yield links
        # "What is a wren?" does not ask for what is a wren.
        is_definition = any(
            not (p.links or p.modifiers or monotonicity.is_definite(p) or p.node is self._wh)
            for p in asked.all(SUBJECT)
        )
        if asked.word == "be" and self._wh and asked.all(PREDICATE) and not is_definition:
            swap = {SUBJECT: PREDICATE, PREDICATE: SUBJECT}
            yield [link._replace(role=swap.get(link.role, link.role)) for link in links]

    # Links

    def _links(
        self, links: list[Link], asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool
    ) -> Iterator[Fit]:
        if not links:
            yield fit
            return
        options = links[:1]
        if links[0].joined == "or" and not is_exact:
            options = [o for o in links if o.role == links[0].role and o.joined == "or"]
        rest = [link for link in links if link not in options]
        for option in options:
            for more in self._link(option, asked, said, fit, is_exact=is_exact):
                yield from self._links(rest, asked, said, more, is_exact=is_exact)

    def _link(
        self, link: Link, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool
    ) -> Iterator[Fit]:
        part = link.target
        if link.role == RELATIVE:
            yield from self._relative(part, said, fit, is_exact=is_exact)
            return
        if word := self._wh_adverb(link):
            yield from self._adverbial(word, part, said, fit)
            return
        for other, assumption in roles.offered(self._pair, link, asked, said, is_exact=is_exact):
            if other in fit.used or not self._is_sure(link, other, is_exact=is_exact):
                continue
            step = fit.using(other).assuming(assumption)
            if not part.is_clause:
                is_lacked = link.role == OBJECT and said.word in self._classes["denying"]
                exact = is_exact or (is_lacked and not self._wh)
                yield from self._thing(part, other, step, is_exact=exact)
            elif other.target.is_clause and part.is_denied == other.target.is_denied:
                is_upward = link.role == COMPLEMENT and said.word in self._classes["upward"]
                is_upward |= other.target in self._pair.asserted or link.role in ("to", "for")
                exact = is_exact or part.is_denied or not is_upward
                yield from self._clauses(part, other.target, step, is_exact=exact)

    def _is_sure(self, link: Link, other: Link, *, is_exact: bool) -> bool:
        """Whether the sentence's link is beyond doubt, and no mere alternative."""
        is_slot = self._pair.is_slot(link.target)
        # "Live in woods or fields" gives two answers, and "born in 1410 or 1411" none.
        is_either = self._wh and (other.target.node.is_plural or not is_slot)
        if other.joined == "or" and not (is_exact or link.joined == "or" or is_either):
            return False
        if self._wh:
            return other.doubt <= MAX_DOUBT or not is_slot
        return other.doubt <= (MAX_CORE_DOUBT if other.role in roles.CORE else MAX_DOUBT)

    def _relative(self, asked: Phrase, noun: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        """A relative clause is met by any clause in which the thing has that role."""
        phrases = [link for link in asked.links if link.role not in roles.CORE]
        if asked.word in verbs.PLACING and len(phrases) == len(asked.links) - 1 > 0:
            is_plain = not (asked.is_denied or asked.modal or asked.joined)
            # "The cells that are found in blood" are the cells in blood.
            yield from self._links(phrases, asked, noun, fit, is_exact=is_exact) if is_plain else ()
        own = {link.target: link for link in noun.links if link.role == RELATIVE}
        things = () if is_exact else sameness.same_as(self._pair, noun)
        near = (head for thing in things for head, _ in thing.uses if head in self._pair.asserted)
        for said in dict.fromkeys((*own, *near)):
            if said.is_clause and said.is_denied == asked.is_denied:
                step = fit.using(own[said]) if said in own else fit
                yield from self._clauses(asked, said, step, is_exact=is_exact or said.is_denied)

    def _wh_adverb(self, link: Link) -> str | None:
        """ "In which year" asks when, and "in which place" where."""
        part = link.target
        if part.node is self._wh:
            is_adverb = part.word in ("when", "where", "why", "how")
            return part.word if is_adverb and link.role in (ADVERB, PREDICATE) else None
        is_bare = self._pair.is_slot(part) and not (part.modifiers or part.links)
        if is_bare and part.word in ("place", "location") and link.role in ("in", "at"):
            return "where"
        is_date = is_bare and part.word in slots.DATES
        is_adjunct = link.role in (*slots.AT_A_TIME, "for") or (link.role, part.word) == (
            OBJECT,
            "year",
        )
        return "when" if is_date and is_adjunct else None

    def _adverbial(self, word: str, asked: Phrase, said: Phrase, fit: Fit) -> Iterator[Fit]:
        for link, assumption in roles.adverbials(self._pair, word, said):
            part = link.target
            is_apt = asked.word not in ("year", "date") or part.node.kind is Kind.TIME
            is_sure = link.doubt <= MAX_DOUBT and link.joined != "or"
            if is_apt and is_sure and link not in fit.used and not fit.has(part):
                with_marker = slots.needs_preposition(link)
                value = spans.as_written(part, self._pair.sentence, with_marker=with_marker)
                yield fit.using(link).pairing(asked, part).assuming(assumption).giving(value)

    # "Is" and "is called", where the sentence has no such verb

    def _without_verb(self, question: Phrase) -> Iterator[Fit]:
        """An apposition will do, or a phrase after the noun."""
        links = _telling(question)
        is_naming = question.word in verbs.NAMING and question.is_passive
        if len(links) != 2 or not (is_naming or question.word in ("be", "locate")):
            return
        things = [said for said in self._pair.asserted if not said.is_clause]
        for first, second in (links, links[::-1]):
            is_subject = first.role in (SUBJECT, OBJECT) or self._wh is not None
            if is_subject and not (self._pair.is_slot(first.target) or first.target.is_clause):
                for said in (s for s in things if self._wh or not monotonicity.is_general(s)):
                    for fit in self._noun(first.target, said, Fit(), is_exact=False):
                        yield from self._said_of(question, first.target, second, said, fit)

    def _said_of(
        self, question: Phrase, asked: Phrase, link: Link, said: Phrase, fit: Fit
    ) -> Iterator[Fit]:
        if self._wh_adverb(link) in ("when", "where"):
            yield from self._link(link, question, said, fit, is_exact=False)
            return
        sides = (PREDICATE, SUBJECT, COMPLEMENT, "as", SECOND_OBJECT, OBJECT)
        if (
            link.role not in sides
            or question.word == "locate"
            or not self._is_current(question, said)
        ):
            return
        others = sameness.in_apposition(self._pair, said)
        if self._wh:  # "two towns, Kell and Tolm", "a height of 3 m"
            others += said.all(
                NAMELY, *sameness.EXAMPLES * (asked.determiner in ("a", "an", "some"))
            )
            others += (
                p for p in said.all("of") if slots.is_size(p, of_something=bool(asked.links))
            )
        for other in others:
            yield from self._noun(link.target, other, fit, is_exact=False)

    def _is_current(self, question: Phrase, noun: Phrase) -> bool:
        """ "Ann, the mayor, resigned" does not say who is the mayor."""
        vocabulary, things = self._pair.vocabulary, (noun, *noun.same)
        may_change = noun.word in (*vocabulary.roles, *vocabulary.attributes)
        may_change |= slots.may_be_someone(noun) or bool(noun.all("of") and not self._wh)
        tenses = (verbs.tense_of(thing)[0] for thing in things)
        return question.tense == "past" or not may_change or "past" not in tenses

    # Noun phrases

    def _thing(self, asked: Phrase, link: Link, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        """The filler of a role, by any phrase for it."""
        pair, said = self._pair, link.target
        if known := next((other for own, other in fit.pairs if own is asked), None):
            yield from [fit] * (said in sameness.same_as(pair, known))
        elif said.is_clause:
            if asked.node is self._wh and asked.word == "what":
                yield fit.pairing(asked, said).giving(spans.as_written(said, pair.sentence))
        elif asked.node is self._wh:
            things = filter(None, (values.best_named(pair, said, fit), said, *said.same))
            for other in [other for other in things if not fit.has(other)][:1]:
                yield from self._noun(asked, other, fit, is_exact=is_exact)
        else:
            yield from self._described_thing(asked, link, fit, is_exact=is_exact)
            for part in () if is_exact else self._members(asked, said):
                yield from self._thing(asked, part, fit, is_exact=False)

    def _described_thing(
        self, asked: Phrase, link: Link, fit: Fit, *, is_exact: bool
    ) -> Iterator[Fit]:
        pair, said = self._pair, link.target
        is_copular = any(head.word == "be" and use is link for head, use in said.uses)
        others = [said, *sameness.in_apposition(pair, said)]
        others = others if is_copular or is_exact else sameness.same_as(pair, said)
        is_which = pair.is_slot(asked) and not (_is_count(asked) or asked.word in _SHARES)
        named = values.best_named(pair, said, fit) if is_which else None
        if is_which and not is_exact:  # "Gases such as neon glow" says which gas glows.
            kinds = sameness.kinds_of(pair, said)
            others, named = [*others, *kinds], named or (said if kinds else None)
        for other in (other for other in others if not fit.has(other)):
            if named is None:
                yield from self._noun(asked, other, fit, is_exact=is_exact)
            elif not other.is_clause and (value := values.for_what(pair, "which", named)):
                step = fit.pairing(asked, other)
                fits = self._described(_kind(asked), other, step, is_exact=is_exact, is_slot=True)
                yield from (more.giving(value) for more in fits)

    def _members(self, asked: Phrase, said: Phrase) -> list[Link]:
        """What is said of "birds such as wrens", or of "a group of wrens", is said of wrens."""
        if monotonicity.is_downward(said):
            return []
        is_one = said.word == "one" and not (
            asked.node.is_plural or monotonicity.is_definite(asked)
        )
        is_part = (said.word in _PARTS if self._wh else is_one) and not monotonicity.is_ranked(
            asked
        )
        is_group = said.word in _COLLECTIONS or said.word in self._classes["sorts"]
        is_group &= all(map(monotonicity.can_go, said.modifiers))
        # But what is a series of novels is no novel.
        is_group &= (
            said.word not in _COLLECTIONS or not said.node.first("cop") or asked.node.is_plural
        )
        labels = (*sameness.EXAMPLES, NAMELY, *["of"] * (is_part or is_group))
        return [link for link in said.links if link.role in labels and link.doubt <= MAX_DOUBT]

    def _noun(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        self._steps += 1
        if self._steps > MAX_STEPS or said.is_clause or asked.is_clause:
            return
        pair, fit = self._pair, fit.pairing(asked, said)
        if asked.node is self._wh:
            yield from self._anything(asked, said, fit)
        elif pair.is_slot(asked) and (_is_count(asked) or asked.word in _SHARES):
            yield from self._amount(asked, said, fit, is_exact=is_exact)
        elif pair.is_slot(asked):
            noun = _kind(asked)
            for more in self._described(noun, said, fit, is_exact=is_exact, is_slot=True):
                yield from map(more.giving, values.for_which(pair, noun, said, more))
        elif nouns.has_determiner(pair, asked, said):
            found = list(self._described(asked, said, fit, is_exact=is_exact))
            needs_all = is_exact or nouns.is_whole(asked, said, is_slot=False)
            yield from found or nouns.verbatim(pair, asked, said, fit, needs_all=needs_all)

    def _described(
        self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool, is_slot: bool = False
    ) -> Iterator[Fit]:
        """By the head, the modifiers, and the phrases after them."""
        pair = self._pair
        needs_all = is_exact or nouns.is_whole(asked, said, is_slot=is_slot)
        step = nouns.with_words(pair, asked, said, fit, needs_all=needs_all, is_slot=is_slot)
        for other in (other for other in asked.same if other.node.start > asked.node.start):
            things = sameness.same_as(pair, said) if step else ()
            fits = (
                m for t in things if step for m in self._described(other, t, step, is_exact=False)
            )
            step = next(fits, None)
        if step is None:
            return
        links = [link for link in asked.links if not nouns.is_before_noun(pair, link, said)]
        topic = pair.referents.topic
        owners = (link for link in links if link.role in ("of", "in") and topic.may_own(said))
        if implied := next((link for link in owners if topic.is_it(link.target)), None):
            links, step = [o for o in links if o is not implied], step.assuming(topic.assumption)
        is_ranked = monotonicity.is_ranked(asked)
        exact = needs_all and (is_ranked or not self._wh)
        for more in self._links(links, asked, said, step, is_exact=exact):
            listed = {o.role for o in said.links if o in more.used and o.joined and not is_ranked}
            left = (o for o in said.links if o not in more.used and nouns.restricts(pair, o))
            left = (o for o in left if not (o.joined == "and" and o.role in listed))
            if all(not needs_all and deletions.can_leave(pair, o) for o in left):
                yield more

    # Values

    def _anything(self, asked: Phrase, said: Phrase, fit: Fit) -> Iterator[Fit]:
        value = values.for_what(self._pair, asked.word, said)
        for more in self._links(asked.links, asked, said, fit, is_exact=False) if value else ():
            yield more.giving(value or "")

    def _amount(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        """For "how many", "how much" and "what percentage"."""
        sentence = self._pair.sentence
        own = [n for n in asked.modifiers if n.word not in ("how", "many", "much", "about", "over")]
        noun, is_bare = replace(asked, modifiers=own), asked.word in ("many", "much", "money")
        if slots.is_figure(said):
            unit = {word.removesuffix("s") for word in said.word.split()}
            is_unit = {*noun.modifying_words, *noun.head_words} <= unit
            links = (
                asked.links if is_bare or is_unit or asked.word in _SHARES else [Link("of", noun)]
            )
            for more in self._links(links, asked, said, fit, is_exact=False):
                text = spans.as_written(said, sentence)
                is_named = all(o in more.used for o in said.links if o.role == "of")
                yield more.giving(text.partition(" of ")[0] if is_named else text)
            return
        figures = [n for n in said.node.all("nummod") if n.kind in (Kind.NUMBER, Kind.QUANTITY)]
        if not figures or asked.word in _SHARES:
            return
        end = figures[0].extent()[1]
        start = min(node.start for node in said.modifiers)
        later = [node for node in said.modifiers if node.start >= end]
        counted = replace(said, modifiers=later, determiner="some")
        noun = next(iter(asked.all("of")), noun) if is_bare else noun
        is_any = is_bare and not asked.links
        for more in [fit] if is_any else self._described(noun, counted, fit, is_exact=is_exact):
            # Three navigable rivers are not all the rivers.
            is_fewer = nouns.deleted(noun, counted) or noun.head_words != words_of(said.node)
            yield more.giving(spans.source(sentence, start, said.node.end if is_fewer else end))


def _telling(clause: Phrase) -> list[Link]:
    """Its links, but for the adverbs that change nothing in a question."""
    return [
        link
        for link in clause.links
        if link.role != ADVERB or link.target.word not in _EMPTY_ADVERBS or link.target.modifiers
    ]


def _kind(asked: Phrase) -> Phrase:
    """ "What kind of engine?" asks for an engine."""
    kinds = asked.all("of") if asked.word in english_model().classes["sorts"] else []
    return kinds[0] if kinds and len(asked.links) == 1 else asked


def _is_count(asked: Phrase) -> bool:
    return any(node.word in ("many", "much") for node in (asked.node, *asked.modifiers))
