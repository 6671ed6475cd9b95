"""Finds the ways in which the tree of a question is embedded in that of a sentence.

Throughout, `asked` is a phrase of the question and `said` one of the sentence. With `is_exact`,
as under a negation, nothing of the sentence may be deleted or made more general.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import chain

from nelsp.executive.answering.entailment import (
    adverbs,
    alternations,
    deletions,
    derivations,
    events,
    measures,
    monotonicity,
    nouns,
    roles,
    sameness,
    scopes,
    slots,
    spans,
    values,
    verbs,
    word_senses,
)
from nelsp.executive.answering.entailment.fits import Fit
from nelsp.executive.answering.entailment.implied_clauses import implied_clauses
from nelsp.executive.answering.entailment.phrases import (
    ADVERB,
    COMPLEMENT,
    OBJECT,
    PREDICATE,
    RELATIVE,
    SUBJECT,
    UNKNOWN,
    Link,
    Phrase,
    with_roles_swapped,
)
from nelsp.executive.answering.entailment.things import MAX_STEPS, NounEmbedder
from nelsp.executive.answering.word_tables.lexicon import word_class
from nelsp.language.composition.attachments import RULED_OUT
from nelsp.language.composition.chunks import Kind
from nelsp.language.composition.generality import is_joint_deed
from nelsp.language.composition.walk import MAX_CORE_DOUBT, MAX_DOUBT
from nelsp.logic.limits import DUTIES

_EMPTY_ADVERBS: tuple[str, ...] = (
    "ever",
    "also",
    "exactly",
    "actually",
    "really",
    "there",
    "about",
)
_EMPTY_ADVERBS += ("specifically", "approximately", "roughly")
_CONDITIONS = ("if", "unless", "when", "once", "without")


class Embedder(NounEmbedder):
    def fits(self, question: Phrase, *, flipped: bool = False) -> Iterator[Fit]:
        """With `flipped`, those in which just one of the two main clauses is denied."""
        for said in (said for said in self.pair.asserted if said.is_clause):
            if (said.is_denied != question.is_denied) == flipped:
                yield from self._clauses(question, said, Fit(), is_exact=said.is_denied)
            if not flipped:
                yield from self._instructed(question, said)
        for noun in (noun for noun in self.pair.asserted if not (flipped or noun.is_clause)):
            yield from self._nominalised(question, noun, Fit())
            for said, assumption in implied_clauses(self.pair, question, noun):
                yield from self._clauses(question, said, Fit().assuming(assumption), is_exact=False)
            yield from self._defining(question, noun) if self._wh else ()

    def _instructed(self, question: Phrase, said: Phrase) -> Iterator[Fit]:
        """ "To reset it, hold the button" says how to reset it."""
        asking = [link for link in question.links if self.wh_adverb(link) == "how"]
        is_told = said.modal in ("should", "must") and monotonicity.is_unconditional(
            replace(said, modal="")
        )
        if not (asking and is_told) or said.is_denied or question.is_denied:
            return
        rest = replace(question, links=[o for o in question.links if o not in asking], modal="")
        for aim in (part for part in said.all("to") if part.is_clause and not part.is_denied):
            value = spans.from_verb(said, self.pair.sentence)
            fit = Fit().pairing(asking[0].target, said).giving(value)
            yield from self._clause(replace(rest, tense=""), aim, fit, is_exact=False)

    def _defining(self, question: Phrase, noun: Phrase) -> Iterator[Fit]:
        """ "Staff who steal are dismissed" tells who steals, but not what staff do."""
        own = (o.target for o in noun.links if o.role == RELATIVE and o.doubt < RULED_OUT)
        for said in (said for said in own if said not in self.pair.asserted):
            fits = self._clauses(question, said, Fit(), is_exact=said.is_denied)
            for fit in fits if said.is_denied == question.is_denied else ():
                gaps = (other for own, other in fit.pairs if self.pair.is_slot(own))
                things = (*sameness.same_as(self.pair, noun), *sameness.kinds_of(self.pair, noun))
                is_named = values.best_named(self.pair, noun, Fit()) or things[1:]
                yield from [fit] * bool(is_named and any(gap in things for gap in gaps))

    # Clauses

    def _clauses(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> list[Fit]:
        """With the clauses that the question joins to it."""
        found = list(self._clause(asked, said, fit, is_exact=is_exact))
        for role, joined, *_ in asked.joined:
            others = (c for c in self.pair.asserted if c.is_denied == joined.is_denied)
            found = [
                more.using(*so_far.used)
                for other in others
                if other.is_clause and role == "and" and not (is_exact or asked.is_denied)
                for so_far in found
                # Two verbs may share a link.
                for more in self._clauses(
                    joined, other, so_far._replace(used=()), is_exact=other.is_denied
                )
            ]
        return found

    def _clause(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        """In the question's own wording, or else in one that implies it."""
        found = list(self._worded(asked, said, fit, is_exact=is_exact))
        is_open = not (found or is_exact or word_senses.has_other_construction(said, asked))
        others = alternations.variants(asked) if is_open else ()
        for other, assumption in (variant for variant in others if variant[0].word == said.word):
            step = fit.assuming(assumption).pairing(asked, said)
            fits = self._worded(other, said, step, is_exact=False)
            # "Includes all in the plan" is not "is included in the plan".
            found += (one for one in fits if self._wh or roles.MOVED not in one.assumptions)
        for inner in () if found or is_exact else verbs.lowered(self.pair, asked):
            found += self._clause(inner, said, fit.pairing(asked, said), is_exact=False)
        return iter(found)

    def _worded(self, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        is_exact |= monotonicity.has_downward_argument(said) and not self._wh
        assumption = verbs.implying(self.pair, asked, said, is_exact=is_exact)
        self._steps += assumption is not None
        if self._steps > MAX_STEPS or assumption is None or monotonicity.is_qualified(said):
            return
        if not verbs.is_in_time(self.pair, asked, said):
            return
        fit = fit.assuming(assumption).pairing(asked, said)
        if said.modal in DUTIES and asked.tense and not asked.modal:
            fit = fit.assuming("The question is about what is to be done.")
        is_open = verbs.asks_for_deed(self.pair, asked)
        is_open |= verbs.asks_for_quality(self.pair, asked, said)
        if is_open:
            fit = fit.giving(spans.from_verb(said, self.pair.sentence))
        if verbs.asks_for_event(self.pair, asked):
            is_open, fit = True, fit.giving(spans.from_subject(said, self.pair.sentence))
        for order in self._orders(asked, said):
            links = [link for link in order if not (is_open and link.target.node is self._wh)]
            for more in self.links(links, asked, said, fit, is_exact=is_exact):
                left = (link for link in said.links if link not in more.used)
                left = (
                    o for o in left if not (is_open and o.role == OBJECT)
                )  # It is in the value.
                if all(
                    deletions.can_delete(self.pair, link, said, more, is_exact=is_exact)
                    for link in left
                ):
                    yield more

    def _nominalised(self, asked: Phrase, noun: Phrase, fit: Fit) -> Iterator[Fit]:
        """A clause of the question, by a noun that is derived from its verb."""
        is_plain = not (asked.is_denied or asked.modal or asked.joined)
        if (
            is_plain
            and asked.word in derivations.verbs_of(noun)
            and events.is_actual(self.pair, noun)
        ):
            has_object = bool(asked.all(OBJECT))
            for said in derivations.clauses_of(noun, asked.word, is_transitive=has_object):
                step = fit.assuming(f"The noun '{noun.word}' implies the verb '{asked.word}'.")
                yield from self._worded(asked, said, step, is_exact=False)

    def _orders(self, asked: Phrase, said: Phrase) -> Iterator[list[Link]]:
        """The links to fit. "Who is the mayor?" is answered on either side of "is"."""
        # Whether an adverb is implied depends on the links that have been fitted.
        links = sorted(telling(asked), key=lambda link: link.role == ADVERB)
        is_reported = said.node.relation == "ccomp" and said.node.subject is not None
        if asked.node.relation in ("xcomp", "advcl") and not (asked.node.subject or is_reported):
            links = [link for link in links if link.target.node in asked.node.below()]
        yield links
        # "What is a wren?" does not ask for what is a wren.
        is_definition = any(
            not (p.links or p.modifiers or monotonicity.is_definite(p) or p.node is self._wh)
            for p in asked.all(SUBJECT)
        )
        is_equation = self._wh or all(map(monotonicity.is_definite, asked.all(SUBJECT, PREDICATE)))
        if asked.word == "be" and is_equation and asked.all(PREDICATE) and not is_definition:
            yield with_roles_swapped(links, SUBJECT, PREDICATE)

    # Links

    def links(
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
            for more in self.link(option, asked, said, fit, is_exact=is_exact):
                yield from self.links(rest, asked, said, more, is_exact=is_exact)

    def link(
        self, link: Link, asked: Phrase, said: Phrase, fit: Fit, *, is_exact: bool
    ) -> Iterator[Fit]:
        part = link.target
        if link.role == RELATIVE:
            yield from self._relative(part, said, fit, is_exact=is_exact)
            return
        if not is_exact and adverbs.is_implied(self.pair, link, said, fit):
            yield fit
            return
        if word := self.wh_adverb(link):
            yield from self._adverbial(word, part, said, fit)
            return
        offers = roles.offered(self.pair, link, asked, said, is_exact=is_exact)
        found = [
            more
            for other, assumption in offers
            if other not in fit.used and self._is_sure(link, other, is_exact=is_exact)
            for more in self._filler(link, other, said, fit.assuming(assumption), is_exact=is_exact)
        ]
        yield from found or (() if is_exact else self._tied(link, asked, said, fit))

    def _filler(
        self, link: Link, other: Link, said: Phrase, fit: Fit, *, is_exact: bool
    ) -> Iterator[Fit]:
        part, step = link.target, fit.using(other)
        if not part.is_clause:
            is_lacked = link.role == OBJECT and said.word in self._classes["denying"]
            # A phrase of unknown use may be a condition: "It is illegal to sell raw milk".
            exact = is_exact or ((is_lacked or link.role == UNKNOWN) and not self._wh)
            fits = self.thing(part, other, step, is_exact=exact)
            if part.node is self._wh and other.joined:
                fits = self._with_whole_list(other, said, fits)
            yield from fits
        elif other.target.is_clause and part.is_denied == other.target.is_denied:
            is_upward = link.role == COMPLEMENT and said.word in self._classes["upward"]
            is_upward |= other.target in self.pair.asserted or link.role in ("to", "for")
            is_upward |= self._wh is not None and link.role not in _CONDITIONS
            exact = is_exact or part.is_denied or not is_upward
            yield from self._clauses(part, other.target, step, is_exact=exact)
        elif not is_exact and other.target in self.pair.asserted:
            yield from self._nominalised(part, other.target, step)

    def _with_whole_list(self, member: Link, said: Phrase, fits: Iterator[Fit]) -> Iterator[Fit]:
        """One option is no answer by itself, nor is one of those who do something only together."""
        is_joint = member.role == SUBJECT and is_joint_deed(said.node, self._classes)
        if member.joined != "or" and not is_joint:
            return fits
        members = [o for o in said.links if (o.role, o.joined) == (member.role, member.joined)]
        whole = spans.of_all([o.target for o in members], self.pair.sentence) if members else ""
        return (fit.using(*members * is_joint).giving(whole) for fit in fits if whole)

    def _tied(self, link: Link, asked: Phrase, said: Phrase, fit: Fit) -> Iterator[Fit]:
        """A phrase that only helps a wh-question to pick something out."""
        part = link.target
        asks_what = any(other.node is self._wh for other in asked.all(OBJECT))
        if link.role in ("about", "regarding") and asks_what:
            # What Ann found about tides is what she found, if that has tides in it.
            inner = (p for content in said.all(OBJECT, COMPLEMENT) for p in content.below())
            themes = (p for p in inner if not p.is_clause and p.node.start > said.node.start)
            fits = (self.noun(part, theme, Fit(), is_exact=False) for theme in themes)
            if more := next(chain.from_iterable(fits), None):
                yield reduce(Fit.assuming, more.assumptions, fit)
            return
        is_vague = link.role in scopes.VAGUE and not (link.is_main or part.is_clause)
        if said.is_clause:
            is_vague &= link.role in (*slots.AT_A_TIME, "for")
        if not (self._wh and is_vague) or self._wh in part.node.below():
            return
        rivals = (o for o in said.all(link.role) if o.node.kind is part.node.kind is not Kind.WORD)
        for other in () if any(rivals) else scopes.ties(self.pair, said):
            for more in self.thing(part, other, fit, is_exact=False):
                words = f"{asked.word} {link.role} {part.name or part.word}"
                yield more.assuming(f"'{words}' means the '{said.word}' of this sentence.")
                return
        is_bare = link.role in ("in", "at") and not (part.links or part.modifiers)
        places = (p for p in self.pair.asserted if not p.is_clause and slots.is_place(p))
        if is_bare and said.is_clause and not any(place.is_name for place in places):
            yield from filter(None, [nouns.with_anchor(self.pair, part.node, fit)])

    def _is_sure(self, link: Link, other: Link, *, is_exact: bool) -> bool:
        """Whether the sentence's link is beyond doubt, and no mere alternative."""
        is_slot = self.pair.is_slot(link.target)
        # "What?" is answered by the whole choice. "Which year?" has no answer in "1410 or 1411".
        is_whole = link.target.node is self._wh and other.target.node.kind is not Kind.TIME
        is_kinds = other.target.node.is_plural and not slots.has_figure(other.target)
        is_either = self._wh and (is_whole or is_kinds or not is_slot)
        if other.joined == "or" and not (is_exact or link.joined == "or" or is_either):
            return False
        if self._wh:
            return other.doubt <= MAX_DOUBT or not is_slot
        if link.doubt == other.doubt == RULED_OUT:
            return True  # The question leaves its head open too.
        return other.doubt <= (MAX_CORE_DOUBT if other.role in roles.UNMARKED else MAX_DOUBT)

    def _relative(self, asked: Phrase, noun: Phrase, fit: Fit, *, is_exact: bool) -> Iterator[Fit]:
        """A relative clause is met by any clause in which the thing has that role."""
        phrases = [link for link in asked.links if link.role not in roles.UNMARKED]
        is_plain = not (asked.is_denied or asked.modal or asked.joined)
        if (
            asked.word in word_class("placing")
            and len(phrases) == len(asked.links) - 1 > 0
            and is_plain
        ):
            # "The cells that are found in blood" are the cells in blood.
            yield from self.links(phrases, asked, noun, fit, is_exact=is_exact)
        own = {link.target: link for link in noun.links if link.role == RELATIVE}
        things = [] if is_exact else sameness.same_as(self.pair, noun)
        things += (whole for thing in things[:] for whole in sameness.wholes(self.pair, thing))
        near = (head for thing in things for head, _ in thing.uses if self.pair.is_said(head))
        for said in dict.fromkeys((*own, *near)):
            if said.is_clause and said.is_denied == asked.is_denied:
                step = fit.using(own[said]) if said in own else fit
                yield from self._clauses(asked, said, step, is_exact=is_exact or said.is_denied)
        if self._wh and is_plain and asked.word == "have" and len(asked.links) == 2:
            # "The legs that wrens have" are the legs of wrens.
            is_owned = any(fit.partner(part) is noun for part in asked.all(OBJECT))
            role, other = ("of", SUBJECT) if is_owned else ("with", OBJECT)
            having = [o._replace(role=role, is_main=True) for o in asked.links if o.role == other]
            yield from self.links(having, asked, noun, fit, is_exact=is_exact) if having else ()

    def wh_adverb(self, link: Link) -> str | None:
        """ "In which year" asks when, and "in which place" where."""
        part = link.target
        if part.word in ("long", "soon", "often", *measures.ADVERBS) and self.pair.is_slot(part):
            return f"how {part.word}"
        is_extent = part.word == "much" and not part.links and self.pair.is_slot(part)
        if is_extent and link.role == ADVERB:
            return "how much"
        if part.node is self._wh:
            is_adverb = part.word in ("when", "where", "why", "how")
            return part.word if is_adverb and link.role in (ADVERB, PREDICATE) else None
        is_bare = self.pair.is_slot(part) and not (part.modifiers or part.links)
        if is_bare and part.word in ("place", "location") and link.role in ("in", "at"):
            return "where"
        is_date = is_bare and part.word in slots.DATES
        is_adjunct = link.role in (*slots.AT_A_TIME, "for") or (link.role, part.word) == (
            OBJECT,
            "year",
        )
        return "when" if is_date and is_adjunct else None

    def _adverbial(self, word: str, asked: Phrase, said: Phrase, fit: Fit) -> Iterator[Fit]:
        offers = roles.adverbials(self.pair, word, said)
        narrowing = slots.narrowing_times([link for link, _ in offers]) if word == "when" else {}
        for link, assumption in (offer for offer in offers if offer[0] not in narrowing.values()):
            part = link.target
            is_date = part.node.kind is Kind.TIME and link.role not in ("by", "before", "after")
            is_apt = asked.word not in ("year", "date") or is_date
            is_sure = link.doubt <= MAX_DOUBT and link.joined != "or"
            is_sure &= link.role != "between" or part.node.relation != "conj"
            year = (
                slots.year_of(part)
                if link.role in slots.AT_A_TIME and asked.word == "year"
                else None
            )
            if (is_apt or year) and is_sure and link not in fit.used and not fit.has(part):
                with_marker = slots.needs_preposition(link)
                value = spans.as_written(part, self.pair.sentence, with_marker=with_marker)
                value = year.word if year else value
                ends = {"between": part.node.all("conj"), "from": [p.node for p in part.all("to")]}
                for end in ends.get(link.role, [])[:1]:
                    value = spans.source(self.pair.sentence, part.node.extent()[0], end.extent()[1])
                if (hours := narrowing.get(link)) and not year:
                    value += " " + spans.source(self.pair.sentence, *hours.target.node.extent())
                yield fit.using(link).pairing(asked, part).assuming(assumption).giving(value)


def telling(clause: Phrase) -> list[Link]:
    """Its links, but for the adverbs that change nothing in a question."""
    return [
        link
        for link in clause.links
        if link.role != ADVERB or link.target.word not in _EMPTY_ADVERBS or link.target.modifiers
    ]
